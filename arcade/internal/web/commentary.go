package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/engine"
)

// commentary is what is said of a frame, live or in a replay. Unlike the cells, it seldom changes.
type commentary struct {
	// Note is shown over the board.
	Note    string  `json:"note,omitempty"`
	Seats   []seat  `json:"seats,omitempty"`
	Crashes []int   `json:"crashes,omitempty"`
	Ending  *ending `json:"ending,omitempty"`
}

// seat is a row in the list of a match's players.
type seat struct {
	Name string `json:"name"`
	// Seat picks a colour, as a snake's does.
	Seat int `json:"seat"`
	Wins int `json:"wins"`
	// Place is 0 until the match is over.
	Place int `json:"place,omitzero"`
	// Out says why they are not on the board, if they are not.
	Out string `json:"out,omitempty"`
}

// ending is how a game ended. Its Verdict follows the Winner's name, if there is one.
type ending struct {
	Winner  string `json:"winner,omitempty"`
	Long    bool   `json:"long,omitempty"`
	Verdict string `json:"verdict"`
	Cause   string `json:"cause"`
	// Replay is an address, once the game is stored.
	Replay string `json:"replay,omitempty"`
}

// isLong reports whether a winner's name needs smaller letters to fit a projector.
func isLong(name string) bool { return len(name) > names.Max }

func (e ending) String() string { return strings.TrimSpace(e.Winner + " " + e.Verdict) }

func commentaryOf(f *game.Frame) commentary {
	c := commentary{Note: noteOn(f), Seats: seatsOf(f)}
	for _, s := range f.Snakes {
		if s.Dead && s.Fate.End != engine.EndQuit || game.IsCrash(f.End) {
			c.Crashes = append(c.Crashes, outlineOf(f.Board).cell(s.Head))
		}
	}
	if f.Phase == game.Over {
		c.Ending = new(endingOf(f))
	}
	return c
}

func captionOf(f *game.Frame) string {
	switch {
	case f.Variant.Kind == game.World:
		return fmt.Sprintf("%s · %s · Length %d", f.Player, f.Variant, f.Score)
	case f.Variant.Kind != game.Versus:
		return fmt.Sprintf("%s · %s · Score %d", f.Player, f.Variant, f.Score)
	}
	title := "Versus"
	if f.Room.Final != "" {
		title = f.Title()
	}
	if !f.Phase.InProgress() {
		return title
	}
	return fmt.Sprint(title, " · Round ", f.Round)
}

// noteOn says why a board stands still, unless the game is over.
func noteOn(f *game.Frame) string {
	switch awaited := f.Room.Awaited(); {
	case f.Room.CalledOff:
		return "Called off"
	case len(awaited) > 0 && f.Room.StartsAt.IsZero():
		return "Waiting for " + wording.ShortList(awaited)
	case f.Phase == game.Waiting:
		return "Getting ready"
	case f.Phase == game.Paused:
		return "Paused"
	case f.Phase == game.Countdown && f.Round > 0:
		return fmt.Sprint("Round ", f.Round)
	case f.Phase == game.RoundOver && f.Winner == game.Nobody:
		return "A drawn round"
	case f.Phase == game.RoundOver:
		return f.Snakes[f.Winner].Name + " takes the round"
	}
	return ""
}

// seatsOf lists a match's players: before it starts, those who are in the room or awaited, and at its end by place.
func seatsOf(f *game.Frame) (seats []seat) {
	if f.Variant.Kind != game.Versus {
		return nil
	}
	if f.Phase == game.Waiting {
		for i, member := range f.Room.Members {
			row := seat{Name: member.Name, Seat: 1 + i}
			if member.Awaited {
				row.Out = "invited"
			}
			seats = append(seats, row)
		}
		return seats
	}
	for i, s := range f.Snakes {
		row := seat{Name: s.Name, Seat: seatOf(f, i), Wins: s.Wins, Out: fateOf(f, s)}
		if f.Phase == game.Over {
			row.Place = s.Rank
		}
		seats = append(seats, row)
	}
	slices.SortStableFunc(seats, func(a, b seat) int { return a.Place - b.Place })
	return seats
}

// fateOf says how a snake on a shared board went out, after its name. It is empty for one that lives.
func fateOf(f *game.Frame, s game.Snake) string {
	fate := s.Fate
	if s.Left {
		fate.End = engine.EndQuit
	} else if !s.Dead {
		return ""
	}
	words, hasKiller := wording.Fate(fate)
	if hasKiller {
		words += " " + f.Snakes[fate.Killer].Name
	}
	return words
}

func endingOf(f *game.Frame) (e ending) {
	switch f.Variant.Kind {
	case game.Versus:
		e = endOfMatch(f)
	case game.World:
		fate := cmp.Or(fateOf(f, f.Snakes[f.Own]), "left the world")
		e = ending{Verdict: "Game over", Cause: fmt.Sprintf("%s %s · Length %d", f.Player, fate, f.Score)}
	default:
		e = endOfRun(f)
	}
	e.Long = isLong(e.Winner)
	if !f.Saved.IsZero() {
		e.Replay = wording.ReplayURL("", f.Saved)
	}
	return e
}

func endOfRun(f *game.Frame) ending {
	switch {
	case f.End == engine.EndWin:
		return ending{Winner: f.Player, Verdict: "wins", Cause: wording.RunEnd(f.End, f.Score, f.RankedTime())}
	case f.TimeUp:
		return ending{Verdict: "Game over", Cause: wording.TimeUp(f.Score)}
	}
	return ending{Verdict: "Game over", Cause: wording.RunEnd(f.End, f.Score, 0)}
}

// endOfMatch gives the rounds as its cause. The seats say how each snake went out.
func endOfMatch(f *game.Frame) ending {
	what := "the match"
	if f.Room.Final != "" {
		what = "the final"
	}
	if f.Winner == game.Nobody {
		return ending{Verdict: "Nobody wins " + what, Cause: "First place is shared"}
	}
	winner := f.Snakes[f.Winner]
	cause := fmt.Sprintf("Rounds won: %d of %d", winner.Wins, f.Round)
	othersLeft := !slices.ContainsFunc(f.Snakes, func(s game.Snake) bool { return s.ID != winner.ID && !s.Left })
	if othersLeft {
		cause = "Everyone else left"
	}
	return ending{Winner: winner.Name, Verdict: "wins " + what, Cause: cause}
}
