package versus

import (
	"math/rand/v2"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/engine"
)

const (
	// Interval is the length of a tick.
	Interval = 120 * time.Millisecond
	// WinsNeeded take a match. After maxRounds, which only draws can reach, it goes to the leader.
	WinsNeeded = 2
	maxRounds  = 9

	// standIns play someone whom nobody has joined in public.
	standIns = 3

	countdownFrom = 3
	countdownStep = 800 * time.Millisecond
	roundBreak    = 2500 * time.Millisecond
	// Nobody wants to watch bots finish a round at a person's pace.
	botsOnlyInterval = Interval / 3
)

// BotPrefix starts every bot's name.
const BotPrefix = "bot-"

var botNames = [engine.MaxSnakes - 1]string{"asp", "boa", "cobra", "krait", "mamba"}

// match is the state of a room's latest match.
type match struct {
	seats                []Seat
	arena                *engine.Arena
	round, count, winner int
	// counts is true of a match between different players with keys. Anyone can open a guest to beat.
	counts bool
}

func (r *room) seatOf(m *Member) int { return (&Frame{Seats: r.seats}).SeatOf(m) }

func (r *room) startMatch(players []*Member, now time.Time) {
	r.match = match{}
	for _, m := range players {
		r.seats = append(r.seats, Seat{Member: m})
		m.ready = false
		r.counts = r.counts || slices.ContainsFunc(players, func(other *Member) bool { return m.rivals(other.Entrant) })
	}
	bots := r.bots
	if r.code == "" && len(players) == 1 {
		bots = standIns
	}
	for _, name := range botNames[:bots] {
		r.seats = append(r.seats, Seat{bot: BotPrefix + name})
	}
	r.startRound(now)
}

func (r *room) startRound(now time.Time) {
	r.arena, _ = engine.NewArena(len(r.seats), rand.Uint64()) // a match has two to six seats
	for seat, s := range r.seats {
		if s.Gone {
			r.arena.Forfeit(seat)
		} else if s.Member != nil {
			s.Member.turns = nil
		}
	}
	r.phase, r.round, r.count, r.due = Countdown, r.round+1, countdownFrom, now.Add(countdownStep)
}

func (r *room) advance(now time.Time) {
	switch {
	case r.phase == Countdown && r.count > 1:
		r.count, r.due = r.count-1, now.Add(countdownStep)
	case r.phase != RoundOver:
		r.phase, r.count = Fighting, 0
		r.tick(now)
	case r.round == maxRounds || r.decided():
		r.endMatch()
	default:
		r.startRound(now)
	}
}

func (m *match) decided() bool {
	return slices.ContainsFunc(m.seats, func(s Seat) bool { return s.Wins == WinsNeeded })
}

func (r *room) tick(now time.Time) {
	var turns [engine.MaxSnakes]engine.Direction
	interval := botsOnlyInterval
	for seat, s := range r.seats {
		switch m := s.Member; {
		case !r.arena.Alive(seat):
		case m == nil:
			turns[seat] = botTurn(r.arena, seat)
		default:
			interval, turns[seat] = Interval, m.turns.At(r.arena.Tick()+1)
		}
	}
	r.arena.Step(turns)
	for seat := range r.seats {
		if fate := r.arena.Fate(seat); fate.Tick == r.arena.Tick() && fate.End == "" {
			r.seats[fate.Killer].Kills++
		}
	}
	if r.due = play.NextTick(r.due, now, interval); !r.arena.Over() {
		return
	}
	r.phase, r.winner, r.due = RoundOver, Nobody, now.Add(roundBreak)
	for seat := range r.seats {
		if r.arena.Alive(seat) {
			r.winner = seat
			r.seats[seat].Wins++
		}
	}
}

// skip plays a round out at once, if only bots are left in it. The closing walls see to it that it ends.
func (r *room) skip(now time.Time) {
	for r.phase == Fighting && !personAlive(r.seats, r.arena) {
		r.tick(now)
	}
}

// forfeit is a lost match for whoever leaves, unless they had already won it.
func (r *room) forfeit(seat int) {
	if r.seats[seat].Wins == WinsNeeded {
		r.endMatch()
		return
	}
	r.tally(seat, false)
	r.seats[seat].Gone = true
	r.arena.Forfeit(seat)
	staying := slices.DeleteFunc(slices.Clone(r.seats), func(s Seat) bool { return s.Gone })
	if len(staying) < 2 || !slices.ContainsFunc(staying, func(s Seat) bool { return s.Member != nil }) {
		r.endMatch()
	}
}

func (r *room) endMatch() {
	if r.round == 1 && r.phase != RoundOver { // a walkover before any round was played is nobody's win
		r.counts = false
	}
	r.phase, r.due, r.winner = MatchOver, time.Time{}, Nobody
	most := -1
	for seat, s := range r.seats {
		if !s.Gone && s.Wins > most {
			most, r.winner = s.Wins, seat
		} else if !s.Gone && s.Wins == most {
			r.winner = Nobody
		}
	}
	for seat := range r.seats {
		r.tally(seat, seat == r.winner)
	}
}

func (r *room) tally(seat int, won bool) {
	if s := r.seats[seat]; r.counts && !s.Gone && len(s.Member.Accounts) > 0 {
		s.Member.Tally(won)
	}
}
