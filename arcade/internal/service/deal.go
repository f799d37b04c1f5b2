package service

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// deal sets up a new run. It does not touch the database.
func (s *Service) deal(mode engine.Mode) presence.Deal {
	setup := engine.Setup{Rules: engine.Rules, Mode: mode, Seed: s.seeds()}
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
	if err != nil || !deal.Ranked() {
		return s.raceTargets(ctx, me, deal.Race), err
	}
	board := deal.Board()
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
		if result.Record.Seed == deal.Seed { // a contest may span several mazes
			targets.Ghost = &result.Record
		}
	}
	targets.Streak, err = s.db.Streak(ctx, me.ID, deal.Mode, deal.Day)
	return targets, err
}

// raceTargets leave the rival's name out once their run is out of sight.
func (s *Service) raceTargets(ctx context.Context, me identity.Self, race *presence.Race) Targets {
	if race == nil {
		return Targets{}
	}
	targets := Targets{Leader: race.Entry, Ghost: &race.Record}
	if race.Run != 0 {
		run, _ := s.visibleRun(ctx, me, race.Run)
		targets.Leader.Player = cmp.Or(run.Player, "the ghost")
	}
	return targets
}

// Overview is what the menu shows of a player.
type Overview struct {
	Places []db.Place
	// Streak is in the daily.
	Streak int
}

// Overview tells the actor of what has happened since they last played, or since seen.
func (s *Service) Overview(ctx context.Context, actor identity.Actor, seen time.Time) (o Overview, err error) {
	me, err := s.Self(ctx, actor)
	id, today := me.ID, db.DayOf(time.Now())
	if err == nil {
		o.Places, err = s.db.Places(ctx, id, today, seen)
	}
	for _, mode := range engine.Modes() {
		if err == nil && mode.Daily() {
			o.Streak, err = s.db.Streak(ctx, id, mode, today)
		}
	}
	return o, err
}
