package boards

import (
	"cmp"
	"context"
	"time"

	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Query asks for a board of runs. It is an [OfMode] or an [OfContest].
type Query interface {
	// find returns the board, and its contest if it has one.
	find(context.Context, *contests.Service) (db.Board, *db.ContestResult, error)
}

// OfMode asks for a mode's board over the period that holds a day.
type OfMode struct {
	Mode engine.Mode
	// An empty Period is that of the mode's [db.HomeBoard], and a Day of 0 is the day on which the board is read.
	Period db.Period
	Day    db.Day
}

// PeriodOrDefault returns the period that is asked for.
func (q OfMode) PeriodOrDefault() db.Period {
	return cmp.Or(q.Period, db.HomeBoard(q.Mode, 0).Period())
}

func (q OfMode) find(context.Context, *contests.Service) (db.Board, *db.ContestResult, error) {
	period := q.PeriodOrDefault()
	day := cmp.Or(q.Day, db.DayOf(time.Now()))
	return db.Board{Mode: q.Mode, Scope: period.Around(day)}, nil, access.CheckBegun(period, day)
}

// OfContest asks for the board of the contest with that name.
type OfContest string

func (name OfContest) find(ctx context.Context, all *contests.Service) (db.Board, *db.ContestResult, error) {
	contest, err := all.Find(ctx, string(name))
	return contest.Board(), &contest, err
}
