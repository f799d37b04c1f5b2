package presence

import (
	"crypto/rand"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Deal is a run's variant and seed, and the day that it was dealt on.
type Deal struct {
	game.Variant
	Seed uint64
	Day  db.Day
	// Contest is set for a run that was begun through one, and Race for a race.
	Contest *db.Contest
	Race    *Race
}

// Race is a run to play against, on its own board and apples. Its Run is 0 if it is not stored.
type Race struct {
	db.Entry
	Record engine.Record
}

// Daily reports whether the run is on the day's shared maze.
func (d Deal) Daily() bool { return d.Ranked() && d.Mode.Daily() }

// Board is the leaderboard that the run is played for. An unranked run has none.
func (d Deal) Board() db.Board {
	switch {
	case d.Contest != nil:
		return d.Contest.Board()
	case !d.Ranked():
		return db.Board{}
	case d.Daily():
		return db.HomeBoard(d.Mode, d.Day)
	}
	return db.HomeBoard(d.Mode, 0)
}

// BestKey is the same for all runs that share a best.
type BestKey struct {
	board db.Board
	raced engine.Setup
}

// Key says which runs this one is compared with.
func (d Deal) Key() BestKey {
	if d.Race != nil {
		return BestKey{raced: d.Race.Record.Setup}
	}
	return BestKey{board: d.Board()}
}

// Play starts a run that waits for its first key, in place of any other. The contest may be nil.
func (v *Visit) Play(variant game.Variant, contest *db.Contest) {
	deal := v.roster.options.Deal(variant)
	deal.Contest = contest
	if variant.Kind == game.Practice {
		v.playUnranked(deal, v.Settings().Practice.Rules().NewGame(deal.Seed))
		return
	}
	run, err := solo.NewRun(engine.Setup{Rules: engine.Rules, Mode: deal.Mode, Seed: deal.Seed})
	if err != nil {
		panic(err) // only modes and rules that exist are dealt
	}
	v.begin(&Run{Run: *run, Deal: deal, Token: db.RunToken(rand.Text())})
}

// Race is [Visit.Play] for a race.
func (v *Visit) Race(race *Race) error {
	first, err := engine.NewRace(race.Record)
	if err != nil {
		return refusal.New(refusal.Internal, "run %d cannot be raced: %v", race.Run, err)
	}
	deal := v.roster.options.Deal(game.Variant{Kind: game.Race, Mode: race.Record.Mode})
	deal.Race = race
	v.playUnranked(deal, first)
	return nil
}

func (v *Visit) playUnranked(deal Deal, first *engine.Game) {
	v.begin(&Run{Run: *solo.NewUnrankedRun(deal.Variant, first), Deal: deal})
}

// PlayAgain starts another run like the present one. If its contest is over, that is an ordinary run.
func (v *Visit) PlayAgain(now time.Time) {
	deal := v.run.Deal
	if deal.Race != nil {
		_ = v.Race(deal.Race) // it has been raced before
		return
	}
	if contest, found := v.Contest(deal); found && contest.StateAt(now) == db.Running {
		v.Play(deal.Variant, &contest.Contest)
	} else {
		v.Play(deal.Variant, nil)
	}
}
