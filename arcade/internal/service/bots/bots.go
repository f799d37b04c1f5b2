// Package bots holds what players do with their bots: adding, listing and removing them.
package bots

import (
	"context"
	"errors"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/db"
)

// ErrGone ends the session of a bot that its key's player no longer has.
var ErrGone = refusal.New(refusal.NotFound, "this bot has been removed, or your key has gone to another player").
	WithAdvice("`bots` lists yours")

// Service holds the use cases.
type Service struct {
	db     *db.DB
	guard  *access.Guard
	roster *presence.Roster
}

// New returns the service.
func New(database *db.DB, guard *access.Guard, roster *presence.Roster) *Service {
	return &Service{db: database, guard: guard, roster: roster}
}

// Bot is a bot as its owner sees it.
type Bot struct {
	db.Bot
	// Player is its full name, as everyone sees it.
	Player    string `json:"player"`
	Connected bool   `json:"connected"`
	// Today counts its matches on the ladder. Resting is set once it may play no more of them until tomorrow.
	Today   int       `json:"today"`
	Resting bool      `json:"resting"`
	Rating  db.Rating `json:"rating,omitzero"`
}

// Enrol returns the actor's bot of that name, which it adds if it is new.
func (s *Service) Enrol(ctx context.Context, actor identity.Actor, name string) (db.Bot, error) {
	who, err := s.guard.RequirePlayer(ctx, actor)
	if err != nil {
		return db.Bot{}, err
	}
	settings, err := s.guard.ReadSettings(ctx)
	if err != nil {
		return db.Bot{}, err
	}
	if err := names.CheckBot(name, settings.BlockedWords); err != nil {
		return db.Bot{}, err
	}
	bot, err := s.db.EnrolBot(ctx, who, name)
	if errors.Is(err, db.ErrTooManyBots) {
		return db.Bot{}, refusal.New(refusal.TooMany, "you may have %d bots, and %s would be one more", db.MaxBots, name).
			WithAdvice("`bots` lists yours, and `bots remove NAME` makes room")
	}
	return bot, err
}

// Mine lists the actor's bots.
func (s *Service) Mine(ctx context.Context, actor identity.Actor) ([]Bot, error) {
	me, err := s.guard.RequireKey(ctx, actor)
	if err != nil {
		return nil, err
	}
	return s.Of(ctx, me)
}

// Of lists a player's bots, for another service. It trusts its caller to have checked who asks.
func (s *Service) Of(ctx context.Context, owner identity.Self) ([]Bot, error) {
	stored, err := s.db.Bots(ctx, owner.ID)
	if err != nil || len(stored) == 0 {
		return []Bot{}, err
	}
	today, err := s.db.BotsToday(ctx, owner.ID, db.DayOf(time.Now()))
	if err != nil {
		return nil, err
	}
	ratings, err := s.db.BotRatings(ctx, owner.ID)
	var bots []Bot
	for _, bot := range stored {
		bots = append(bots, Bot{
			Bot:       bot,
			Player:    bot.FullName(owner.Name),
			Connected: s.roster.IsBotConnected(bot.ID),
			Today:     today[bot.ID],
			Resting:   today.IsOverFor(bot.ID),
			Rating:    ratings[bot.ID],
		})
	}
	return bots, err
}

// MayPlayToday reports whether a bot has ladder matches left. If it is no longer the actor's, as after its removal on
// another node, it is dismissed with [ErrGone].
func (s *Service) MayPlayToday(ctx context.Context, actor identity.Actor, bot db.Bot) (bool, error) {
	me, err := s.guard.RequireKey(ctx, actor)
	if err != nil {
		return false, err
	}
	stored, err := s.db.Bots(ctx, me.ID)
	if err != nil {
		return false, err
	}
	if present, _ := db.FindBot(stored, bot.Name); present.ID != bot.ID {
		s.roster.DismissBot(bot.ID, ErrGone)
		return false, ErrGone
	}
	today, err := s.db.BotsToday(ctx, me.ID, db.DayOf(time.Now()))
	return !today.IsOverFor(bot.ID), err
}

// RatingOf is zero for a bot that has no rated match.
func (s *Service) RatingOf(ctx context.Context, bot db.Bot) (db.Rating, error) {
	ratings, err := s.db.BotRatings(ctx, bot.Owner)
	return ratings[bot.ID], err
}

// Remove gives up one of the actor's bots for good, and returns it.
func (s *Service) Remove(ctx context.Context, actor identity.Actor, name string) (db.Bot, error) {
	me, err := s.guard.RequireKey(ctx, actor)
	if err != nil {
		return db.Bot{}, err
	}
	if err := access.CheckNotBanned(me); err != nil {
		return db.Bot{}, err
	}
	stored, err := s.db.Bots(ctx, me.ID)
	if err != nil {
		return db.Bot{}, err
	}
	bot, found := db.FindBot(stored, name)
	if !found {
		return db.Bot{}, refusal.New(refusal.NotFound, "you have no bot %.40q", name).WithAdvice("`bots` lists yours")
	}
	if err := s.db.RemoveBot(ctx, bot); err != nil {
		return db.Bot{}, err
	}
	s.roster.DismissBot(bot.ID, ErrGone)
	return bot, nil
}
