package presence

import (
	"crypto/rand"
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// These stand for a mode in runs that are neither ranked nor stored.
const (
	Practice engine.Mode = "practice"
	Racing   engine.Mode = "race"
)

// Deal is a run's setup and the day that it was dealt on.
type Deal struct {
	engine.Setup
	Day db.Day
	// Contest is set for a run that was begun through one, and Race for a race.
	Contest *db.Contest
	Race    *Race
}

// Race is a run to play against, on its own board and apples. Its Run is 0 if it is not stored.
type Race struct {
	db.Entry
	Record engine.Record
}

// Ranked reports whether a run of it can be stored.
func (d Deal) Ranked() bool { return d.Mode != Practice && d.Mode != Racing }

// Played is the mode whose rules apply.
func (d Deal) Played() engine.Mode {
	if d.Race != nil {
		return d.Race.Record.Mode
	}
	return d.Mode
}

// Board is the one that the run is played for. A race has one of its own, which is never stored.
func (d Deal) Board() db.Board {
	home := db.HomeBoard(d.Mode, d.Day)
	switch {
	case d.Contest != nil:
		return d.Contest.Board()
	case d.Race != nil:
		return db.Board{Mode: Racing, Period: db.Period(fmt.Sprint(d.Race.Record.Setup))}
	case home.Period == db.PeriodAll:
		home.Day = 0
	}
	return home
}

// Play starts a run that waits for its first key, in place of any other. The contest may be nil.
func (v *Visit) Play(mode engine.Mode, contest *db.Contest) {
	deal := v.roster.options.Deal(mode)
	deal.Contest = contest
	if mode == Practice {
		practice := v.Settings().Practice.Rules()
		v.playUnranked(deal, func() *engine.Game { return practice.NewGame(deal.Seed) })
		return
	}
	run, err := solo.NewRun(deal.Setup)
	if err != nil {
		panic(err) // only modes and rules that exist are dealt
	}
	v.begin(&Run{Run: *run, Deal: deal, Token: db.RunToken(rand.Text())})
}

// Race is [Visit.Play] for a race.
func (v *Visit) Race(race *Race) error {
	game, err := engine.NewRace(race.Record)
	if err != nil {
		return refusal.New(refusal.Internal, "run %d cannot be raced: %v", race.Run, err)
	}
	deal := v.roster.options.Deal(Racing)
	deal.Race = race
	v.playUnranked(deal, game.Clone)
	return nil
}

func (v *Visit) playUnranked(deal Deal, begin func() *engine.Game) {
	v.begin(&Run{Run: *solo.NewRunOn(deal.Setup, begin), Deal: deal})
}

// PlayAgain starts another run like the present one. If its contest is over, that is an ordinary run.
func (v *Visit) PlayAgain(now time.Time) {
	deal := v.run.Deal
	if deal.Race != nil {
		_ = v.Race(deal.Race) // it has been raced before
		return
	}
	if contest, found := v.Contest(deal); found && contest.StateAt(now) == db.Running {
		v.Play(deal.Mode, &contest.Contest)
	} else {
		v.Play(deal.Mode, nil)
	}
}
