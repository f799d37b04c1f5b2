package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

const (
	maxContestDays = 90
	// maxContestsAhead is how many may be running or still to come.
	maxContestsAhead = 20
	furthestContest  = 366 * 24 * time.Hour
	// resultShown is how long the menu keeps a contest that is over.
	resultShown = 24 * time.Hour
)

var contestName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{1,23}$`)

// OpenContest takes a zero start for now.
func (s *Service) OpenContest(
	ctx context.Context, actor identity.Actor, contest db.Contest, lasts time.Duration,
) ([]LogEntry, error) {
	me, err := s.staff(ctx, actor)
	if err != nil {
		return nil, err
	}
	now := time.Now().Truncate(time.Second)
	ahead, err := s.db.Contests(ctx, db.ContestFilter{EndsAfter: now})
	switch start := cmp.Or(contest.Starts, now); {
	case err != nil:
		return nil, err
	case !contestName.MatchString(contest.Name):
		return nil, refusal.Errorf("%+.30q is not a contest's name, which is 2 to 24 letters, digits, - and _", contest.Name)
	case start.Before(now.Truncate(time.Minute)):
		return nil, refusal.Errorf("%s is in the past: it is %s now. Give --at a later date, or leave it out",
			start.UTC().Format(identity.MinuteUTC), now.UTC().Format(identity.MinuteUTC))
	case start.Sub(now) > furthestContest:
		return nil, refusal.Error("a contest starts within a year")
	case lasts < time.Second || lasts > maxContestDays*24*time.Hour:
		return nil, refusal.Errorf("a contest lasts from 1s to %dd", maxContestDays)
	case len(ahead) >= maxContestsAhead:
		return nil, refusal.Errorf("%d contests are running or to come, which is the limit", len(ahead))
	case start.Before(now):
		contest.Starts = now
	default:
		contest.Starts = start
	}
	contest.Ends = contest.Starts.Add(lasts).Truncate(time.Second)
	act := db.Act{At: time.Now(), Action: db.ActionContest, Subject: contest.Name, Until: contest.Ends,
		Reason: fmt.Sprintf("%s, from %s", contest.Mode, contest.Starts.UTC().Format(identity.MinuteUTC))}
	logged, err := s.carryOut(ctx, me, []db.Act{act}, func(signer db.PlayerID) ([]db.LogEntry, error) {
		act.Actor = signer
		return s.db.OpenContest(ctx, act, contest)
	})
	if errors.Is(err, db.ErrContestTaken) {
		err = refusal.Errorf("the name %s is taken by another contest, whose result stays: choose another", contest.Name)
	}
	return logged, err
}

// Contest finds one by its name.
func (s *Service) Contest(ctx context.Context, name string) (db.Contest, error) {
	found, err := s.db.Contests(ctx, db.ContestFilter{Name: name, Limit: 1})
	if err != nil {
		return db.Contest{}, err
	} else if name == "" || len(found) == 0 {
		return db.Contest{}, refusal.Errorf("there is no contest %.40q: `contests` lists them", name)
	}
	return found[0], nil
}

// ContestState is where a contest is in its life.
type ContestState string

// The states of a contest.
const (
	Upcoming  ContestState = "upcoming"
	Running   ContestState = "running"
	Ended     ContestState = "ended"
	Cancelled ContestState = "cancelled"
)

// StateOf returns a contest's.
func StateOf(c db.Contest, now time.Time) ContestState {
	switch {
	case c.Cancelled:
		return Cancelled
	case c.Running(now):
		return Running
	case now.Before(c.Starts):
		return Upcoming
	}
	return Ended
}

// ContestSummary is a contest with how it stands. A cancelled one has no Leader.
type ContestSummary struct {
	db.Contest
	State   ContestState `json:"state"`
	Players int          `json:"players"`
	Leader  db.Entry     `json:"leader,omitzero"`
}

// Contests lists them, the latest start first.
func (s *Service) Contests(ctx context.Context, limit int) ([]ContestSummary, error) {
	contests, err := s.db.Contests(ctx, db.ContestFilter{Limit: limit})
	summaries := make([]ContestSummary, len(contests))
	for i := 0; err == nil && i < len(contests); i++ {
		summaries[i], err = s.Summarise(ctx, contests[i])
	}
	return summaries, err
}

// Summarise says how a contest stands.
func (s *Service) Summarise(ctx context.Context, c db.Contest) (ContestSummary, error) {
	top, err := s.db.Top(ctx, c.Board(), 1, 0)
	summary := ContestSummary{Contest: c, State: StateOf(c, time.Now()), Players: top.Players}
	if len(top.Entries) > 0 && !c.Cancelled {
		summary.Leader = top.Entries[0]
	}
	return summary, err
}

// RunningContest finds one that can be played, or says why it cannot.
func (s *Service) RunningContest(ctx context.Context, name string) (db.Contest, error) {
	c, err := s.Contest(ctx, name)
	switch state := StateOf(c, time.Now()); {
	case err != nil || state == Running:
		return c, err
	case state == Upcoming:
		return c, refusal.Errorf("%s has not started: it does at %s", c.Name, c.Starts.Format(identity.MinuteUTC))
	default:
		return c, refusal.Errorf("%s is over (%s): `top --contest %[1]s` shows its result", c.Name, state)
	}
}

// tellResults waits a little after each end, for the last runs to be saved.
func (p *poller) tellResults(ctx context.Context) error {
	const lastSaves = 3 * time.Second
	for _, contest := range p.Roster.Bulletin().Contests {
		if p.onResult == nil || p.resultsSeen[contest.ID] || contest.Cancelled || time.Since(contest.Ends) < lastSaves {
			continue
		}
		summary, err := p.Summarise(ctx, contest)
		if err != nil {
			return err
		}
		claimed, err := p.db.ClaimResult(ctx, contest.ID)
		if err != nil {
			return err
		}
		if p.resultsSeen[contest.ID] = true; claimed {
			p.onResult(summary)
		}
	}
	return nil
}

// Featured returns two at most: running ones before those to come, and those before any that has just ended.
func Featured(all []db.Contest, now time.Time) []db.Contest {
	const most = 2
	order := []ContestState{Running, Upcoming, Ended}
	place := func(c db.Contest) int { return slices.Index(order, StateOf(c, now)) }
	all = slices.DeleteFunc(slices.Clone(all), func(c db.Contest) bool { return place(c) < 0 })
	slices.SortStableFunc(all, func(a, b db.Contest) int { return cmp.Or(place(a)-place(b), a.Ends.Compare(b.Ends)) })
	return all[:min(len(all), most)]
}
