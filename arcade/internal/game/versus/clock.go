package versus

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/engine"
)

const (
	// standIns play someone whom nobody has joined in public.
	standIns = 3

	countdownFrom = 3
	countdownStep = 800 * time.Millisecond
	roundBreak    = 2500 * time.Millisecond
	// Nobody wants to watch bots finish a round at a person's pace.
	botsOnlyInterval = Interval / 3
)

var botNames = [engine.MaxSnakes - 1]string{"asp", "boa", "cobra", "krait", "mamba"}

// Result is a finished match that is worth keeping.
type Result struct {
	*Frame
	Record Record
	// Walkover is true if it was left before anyone who stayed had won a round.
	Walkover bool
}

func (r *room) seatOf(m *Member) int { return (&Frame{Seats: r.seats}).SeatOf(m) }

func (r *room) startMatch(players []*Member, now time.Time) {
	r.match, r.calledOff = match{}, false
	for _, m := range players {
		r.seats, m.ready = append(r.seats, Seat{Member: m}), false
	}
	bots := r.bots
	if r.code == "" && len(players) == 1 {
		bots = standIns
	}
	for _, name := range botNames[:bots] {
		r.seats = append(r.seats, Seat{name: solo.BotPrefix + name})
	}
	r.onResult = r.rooms.OnStart(slices.Clone(r.seats))
	r.begin(engine.Rules, r.rooms.Seeds())
	r.countDown(now)
}

func (r *room) countDown(now time.Time) {
	for _, m := range r.members {
		m.turns = nil
	}
	r.count, r.due = countdownFrom, now.Add(countdownStep)
}

func (r *room) advance(now time.Time) {
	switch {
	case r.phase == Countdown && r.count > 1:
		r.count, r.due = r.count-1, now.Add(countdownStep)
	case r.phase != RoundOver:
		r.count = 0
		if r.rooms.OnTick != nil {
			r.rooms.OnTick(now, now.Sub(r.due))
		}
		r.tick(now)
	case len(r.record.Rounds) == maxRounds || r.decided():
		r.endMatch()
	default:
		r.newRound()
		r.countDown(now)
	}
}

func (r *room) tick(now time.Time) {
	var turns [engine.MaxSnakes]engine.Direction
	interval := botsOnlyInterval
	for seat, s := range r.seats {
		switch m := s.Member; {
		case !r.arena.Alive(seat):
		case m == nil:
			turns[seat] = botTurn(r.arena, seat, r.random)
		default:
			interval, turns[seat] = Interval, m.turns.At(r.arena.Tick()+1)
		}
	}
	r.step(turns)
	r.tickedAt, r.due = now, solo.NextTick(r.due, now, interval)
	if r.phase == RoundOver {
		r.due = now.Add(roundBreak)
	}
}

// skip plays a round out at once, if only bots are left in it. The closing walls see to it that it ends.
func (r *room) skip(now time.Time) {
	for r.phase == Fighting && !personAlive(r.seats, r.arena) {
		r.tick(now)
	}
}

// forfeit puts whoever leaves last, unless the match was already decided.
func (r *room) forfeit(seat int) {
	if !r.decided() {
		r.leave(seat)
	}
	staying := slices.DeleteFunc(slices.Clone(r.seats), func(s Seat) bool { return s.Gone })
	if r.decided() || len(staying) < 2 || !slices.ContainsFunc(staying, func(s Seat) bool { return s.Member != nil }) {
		r.endMatch()
	}
}

func (r *room) endMatch() {
	left := func(s Seat) bool { return s.Gone }
	earned := func(s Seat) bool { return !s.Gone && s.Wins > 0 }
	walkover := slices.ContainsFunc(r.seats, left) && !slices.ContainsFunc(r.seats, earned)
	r.finish()
	r.due = (time.Time{})
	if !r.calledOff {
		frame := r.frame()
		frame.Code = r.code
		r.onResult(Result{frame, r.record, walkover})
	}
}
