package service

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Deal is a run's setup and the day that it was dealt on.
type Deal struct {
	engine.Setup
	Day db.Day
}

// Deal sets up a new run. It does not touch the database.
func (s *Service) Deal(mode engine.Mode) Deal {
	// The runtime's generator is ChaCha8, so published seeds give away no later one.
	deal := Deal{engine.Setup{Rules: engine.Rules, Mode: mode, Seed: rand.Uint64()}, db.DayOf(time.Now())}
	if mode.Daily() {
		deal.Seed = binary.BigEndian.Uint64(s.derive(string(mode), fmt.Sprint(deal.Day)))
	}
	return deal
}

// Stakes are what a run is played against.
type Stakes struct {
	Best   int
	Leader db.Entry
	// Ghost is the leader's run, and Streak the actor's, in a daily mode.
	Ghost  *engine.Record
	Streak int
}

// Stakes returns the scores to beat.
func (s *Service) Stakes(ctx context.Context, actor identity.Actor, deal Deal) (Stakes, error) {
	me, err := s.Self(ctx, actor)
	if err != nil {
		return Stakes{}, err
	}
	top, err := s.db.Top(ctx, db.HomeBoard(deal.Mode, deal.Day), 1, me.ID)
	if err != nil {
		return Stakes{}, err
	}
	stakes := Stakes{Best: top.Own.Score}
	if len(top.Entries) > 0 {
		stakes.Leader = top.Entries[0]
	}
	if !deal.Mode.Daily() {
		return stakes, nil
	}
	if stakes.Leader.Run != 0 {
		result, err := s.recording(ctx, stakes.Leader.Run)
		if err != nil {
			return stakes, err
		}
		stakes.Ghost = &result.Record
	}
	stakes.Streak, err = s.db.Streak(ctx, me.ID, deal.Mode, deal.Day)
	return stakes, err
}
