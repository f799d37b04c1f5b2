package service

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// deal sets up a new run. It does not touch the database.
func (s *Service) deal(mode engine.Mode) presence.Deal {
	// The runtime's generator is ChaCha8, so published seeds give away no later one.
	setup := engine.Setup{Rules: engine.Rules, Mode: mode, Seed: rand.Uint64()}
	deal := presence.Deal{Setup: setup, Day: db.DayOf(time.Now())}
	if mode.Daily() {
		deal.Seed = binary.BigEndian.Uint64(s.derive(string(mode), fmt.Sprint(deal.Day)))
	}
	return deal
}

// Targets are what a run is played against.
type Targets struct {
	// Own is the actor's entry, among so many Players. Next is the one above it.
	Own, Next, Leader db.Entry
	Players           int
	// Ghost is the leader's run, and Streak the actor's, in a daily mode.
	Ghost  *engine.Record
	Streak int
}

// Targets returns the scores to beat.
func (s *Service) Targets(ctx context.Context, actor identity.Actor, deal presence.Deal) (Targets, error) {
	me, err := s.Self(ctx, actor)
	if err != nil {
		return Targets{}, err
	}
	board := db.HomeBoard(deal.Mode, deal.Day)
	top, err := s.db.Top(ctx, board, 1, me.ID)
	targets := Targets{Own: top.Own, Players: top.Players}
	if len(top.Entries) > 0 {
		targets.Leader = top.Entries[0]
	}
	if top.Own.Rank > 1 {
		targets.Next, err = s.db.NextAbove(ctx, board, top.Own)
	}
	if err != nil || !deal.Mode.Daily() {
		return targets, err
	}
	if targets.Leader.Run != 0 {
		result, err := s.recording(ctx, targets.Leader.Run)
		if err != nil {
			return targets, err
		}
		targets.Ghost = &result.Record
	}
	targets.Streak, err = s.db.Streak(ctx, me.ID, deal.Mode, deal.Day)
	return targets, err
}

// Overview is what the menu shows of a player.
type Overview struct {
	Places []db.Place
	// Streak is in the daily.
	Streak int
}

// Overview tells a stored player of what has happened since they last played, or since seen.
func (s *Service) Overview(ctx context.Context, id db.PlayerID, seen time.Time) (o Overview, err error) {
	today := db.DayOf(time.Now())
	o.Places, err = s.db.Places(ctx, id, today, seen)
	for _, mode := range engine.Modes() {
		if err == nil && mode.Daily() {
			o.Streak, err = s.db.Streak(ctx, id, mode, today)
		}
	}
	return o, err
}
