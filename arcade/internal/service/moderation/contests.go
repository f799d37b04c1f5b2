package moderation

import (
	"context"
	"errors"
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/arcade/internal/zone"
	"arcade.example/snake/db"
)

// OpenContest stores a new contest.
func (s *Service) OpenContest(ctx context.Context, actor identity.Actor, plan contests.Plan) ([]LogEntry, error) {
	me, err := s.guard.RequireModerator(ctx, actor)
	if err != nil {
		return nil, err
	}
	now := time.Now()
	in := s.guard.ReadZone(ctx)
	contest, err := plan.NewContest(now, in)
	if err != nil {
		return nil, err
	}
	act := contestAct(db.ActionContest, contest, now, in)
	logged, err := s.commit(ctx, me, []db.Act{act}, func(moderator db.PlayerID) ([]db.LogEntry, error) {
		act.Actor = moderator
		return s.db.OpenContest(ctx, act, contest)
	})
	switch {
	case errors.Is(err, db.ErrContestTaken):
		return nil, refusal.New(refusal.Conflict,
			"the name %s is taken by another contest, whose result stays", contest.Name).
			WithAdvice("choose another")
	case errors.Is(err, db.ErrTooManyContests):
		return nil, refusal.New(refusal.TooMany,
			"%d contests are running or to come, which is the limit", db.MaxContestsAhead)
	}
	return logged, err
}

// EditContest changes a contest that has not started, or the length of one that is running.
func (s *Service) EditContest(ctx context.Context, actor identity.Actor, plan contests.Plan) ([]LogEntry, error) {
	me, err := s.guard.RequireModerator(ctx, actor)
	if err != nil {
		return nil, err
	}
	was, err := s.contests.Find(ctx, plan.Name)
	if err != nil {
		return nil, err
	}
	now := time.Now()
	in := s.guard.ReadZone(ctx)
	edited, err := plan.Edit(was.Contest, now, in)
	if err != nil {
		return nil, err
	}
	act := contestAct(db.ActionEditContest, edited, now, in)
	logged, err := s.commit(ctx, me, []db.Act{act}, func(moderator db.PlayerID) ([]db.LogEntry, error) {
		act.Actor = moderator
		return s.db.EditContest(ctx, act, was.Contest, edited)
	})
	if errors.Is(err, db.ErrContestChanged) {
		return nil, refusal.New(refusal.Conflict, "someone else has just changed %s", was.Name).
			WithAdvice("`contests` shows how it stands")
	}
	return logged, err
}

func contestAct(name db.Action, c db.Contest, now time.Time, in zone.Zone) db.Act {
	summary := fmt.Sprintf("%s, from %s", c.Mode, in.Moment(c.Starts))
	return db.Act{At: now, Action: name, Subject: c.Name, Until: c.Ends, Reason: summary}
}
