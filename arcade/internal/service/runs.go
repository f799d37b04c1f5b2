package service

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"
	"unicode/utf8"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/plaintext"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const (
	// MaxReason is the longest reason or announcement, in characters.
	MaxReason      = 200
	reportsPerHour = 5
	runsPerPage    = 200
)

// MyRuns lists the actor's runs, newest first.
func (s *Service) MyRuns(ctx context.Context, actor identity.Actor, before db.RunID, limit int) ([]db.Run, error) {
	me, err := s.Self(ctx, actor)
	if err != nil || me.ID == 0 {
		return []db.Run{}, err
	}
	runs, err := s.db.Runs(ctx, db.RunFilter{Player: me.ID, Before: before, Limit: limit})
	return convert(runs, marked), err
}

// eachRun walks runs a page at a time, so memory stays flat.
func (s *Service) eachRun(ctx context.Context, filter db.RunFilter) iter.Seq2[db.Run, error] {
	return func(yield func(db.Run, error) bool) {
		for filter.Limit = runsPerPage; ; {
			page, err := s.db.Runs(ctx, filter)
			if err != nil {
				yield(db.Run{}, err)
			}
			if len(page) == 0 {
				return
			}
			for _, run := range page {
				filter.Before = run.ID
				if !yield(run, nil) {
					return
				}
			}
		}
	}
}

func noSuchRun(id db.RunID) error {
	return refusal.New(refusal.NotFound, "there is no run %d", id).WithAdvice("`top` and `runs` show run IDs")
}

// visibleRun answers alike for a run that is hidden from me and one that does not exist.
func (s *Service) visibleRun(ctx context.Context, me identity.Self, id db.RunID) (db.Run, error) {
	runs, err := s.db.Runs(ctx, db.RunFilter{ID: id, Limit: 1})
	if err != nil {
		return db.Run{}, err
	}
	if len(runs) == 0 || runs[0].ID != id || runs[0].Status != db.StatusRanked && !seesAllOf(me, runs[0]) {
		return db.Run{}, noSuchRun(id)
	}
	return runs[0], nil
}

func seesAllOf(me identity.Self, run db.Run) bool {
	return me.ID == run.PlayerID || me.Role.Moderates()
}

func (s *Service) recording(ctx context.Context, id db.RunID) (solo.Result, error) {
	stored, err := s.db.Recording(ctx, id)
	if err != nil {
		return solo.Result{}, err
	}
	return solo.Decode(stored.Record, stored.Evidence)
}

// Replay is a run with its record.
type Replay struct {
	ID     db.RunID  `json:"run"`
	Player string    `json:"player"`
	Score  int       `json:"score"`
	MS     int       `json:"ms,omitempty"`
	Status db.Status `json:"status"`
	At     time.Time `json:"at"`
	// Continues is the run that this one was resumed from, if any.
	Continues db.RunID `json:"continues,omitempty"`
	engine.Record
	Pauses []solo.Pause `json:"pauses"`
	// Evidence is for the run's player and moderators: a round trip hints at where someone lives.
	Evidence *solo.Evidence `json:"evidence,omitempty"`
}

// Start returns the run at its first tick.
func (r Replay) Start() (*engine.Replay, error) {
	replay, err := engine.NewReplay(r.Record)
	if err != nil {
		return nil, refusal.New(refusal.Internal, "run %d cannot be replayed: %v", r.ID, err)
	}
	return replay, nil
}

// Race returns the run as one to play against.
func (r Replay) Race() *presence.Race {
	rival := db.Entry{Rank: 1, Player: r.Player, Score: r.Score, MS: r.MS, Run: r.ID}
	return &presence.Race{Entry: rival, Record: r.Record}
}

// Run returns a run that the actor may see, without its record.
func (s *Service) Run(ctx context.Context, actor identity.Actor, id db.RunID) (db.Run, error) {
	me, err := s.Self(ctx, actor)
	if err != nil {
		return db.Run{}, err
	}
	return s.visibleRun(ctx, me, id)
}

// Replay returns a run that the actor may see.
func (s *Service) Replay(ctx context.Context, actor identity.Actor, id db.RunID) (Replay, error) {
	me, err := s.Self(ctx, actor)
	if err != nil {
		return Replay{}, err
	}
	run, err := s.visibleRun(ctx, me, id)
	if err != nil {
		return Replay{}, err
	}
	return s.replayOf(ctx, actor, me, run)
}

// replayOf takes the actor's turn, and returns the run as me sees it.
func (s *Service) replayOf(ctx context.Context, actor identity.Actor, me identity.Self, run db.Run) (Replay, error) {
	done, err := s.TakeTurn(ctx, actor)
	if err != nil {
		return Replay{}, err
	}
	defer done()
	result, err := s.recording(ctx, run.ID)
	replay := Replay{ID: run.ID, Player: run.Player, Score: run.Score, MS: run.MS, Status: run.Status, At: run.At,
		Continues: run.Continues, Record: result.Record, Pauses: result.Evidence.Pauses}
	if seesAllOf(me, run) {
		replay.Evidence = &result.Evidence
	}
	if errors.Is(err, solo.ErrUnreadable) {
		err = refusal.New(refusal.Internal, "run %d cannot be replayed: %v", run.ID, err)
	}
	return replay, err
}

// Withdraw takes one of the actor's runs off the boards, for good.
func (s *Service) Withdraw(ctx context.Context, actor identity.Actor, id db.RunID) error {
	me, err := s.keyHolder(ctx, actor)
	if err != nil {
		return err
	}
	defer s.refreshVisits(ctx, actor.Key) // a menu may offer it
	if err = s.db.Withdraw(ctx, id, me.ID, time.Now()); errors.Is(err, db.ErrNotFound) {
		return noRunOfYours(id)
	}
	return err
}

func noRunOfYours(id db.RunID) error {
	return refusal.New(refusal.NotFound, "you have no run %d", id).WithAdvice("`runs` lists yours")
}

// checkText returns a reason or an announcement as it will be stored.
func checkText(text, kind string) (string, error) { return checkTextWithin(text, kind, MaxReason) }

func checkTextWithin(text, kind string, limit int) (string, error) {
	text = strings.TrimSpace(plaintext.Clean(text))
	if length := utf8.RuneCountInString(text); length > limit {
		return "", refusal.New(refusal.Invalid, "the %s has %d characters, and the limit is %d", kind, length, limit)
	} else if length == 0 {
		return "", refusal.New(refusal.Invalid, "the %s is empty", kind).WithAdvice("say it in a few words")
	}
	return text, nil
}

// Report asks the moderators to look at a run.
func (s *Service) Report(ctx context.Context, actor identity.Actor, id db.RunID, reason string) error {
	reason, err := checkText(reason, "reason")
	if err != nil {
		return err
	}
	me, err := s.keyHolder(ctx, actor)
	if err != nil {
		return err
	}
	if run, err := s.visibleRun(ctx, me, id); err != nil {
		return err
	} else if run.PlayerID == me.ID {
		return refusal.New(refusal.Conflict, "run %d is your own", id).
			WithAdvice("`withdraw %d` takes it off the boards", id)
	}
	who, err := s.enrolling(ctx, actor)
	if err != nil {
		return err
	}
	return explainReport(s.db.Report(ctx, who, id, reason, reportsPerHour), fmt.Sprint("run ", id))
}

func explainReport(err error, subject string) error {
	switch {
	case errors.Is(err, db.ErrTooManyReports):
		return refusal.New(refusal.TooMany, "you have made %d reports in the last hour, which is the limit", reportsPerHour).
			WithAdvice("try again later")
	case errors.Is(err, db.ErrAlreadyReported):
		return refusal.New(refusal.Conflict, "you have already reported %s", subject).
			WithAdvice("`reports` shows the outcome")
	}
	return err
}

// MyReports lists the actor's reports with their outcomes.
func (s *Service) MyReports(ctx context.Context, actor identity.Actor) ([]db.Report, error) {
	me, err := s.Self(ctx, actor)
	if err != nil {
		return nil, err
	}
	return s.reportsBy(ctx, me.ID)
}

func (s *Service) reportsBy(ctx context.Context, id db.PlayerID) ([]db.Report, error) {
	if id == 0 {
		return []db.Report{}, nil
	}
	return s.db.Reports(ctx, db.ReportFilter{Reporter: id})
}
