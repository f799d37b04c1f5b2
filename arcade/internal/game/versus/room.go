package versus

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

const (
	// publicWait is how long a public room waits for company.
	publicWait = 10 * time.Second
	// stragglerWait is how long the members who are ready wait for those who are not.
	stragglerWait = 30 * time.Second
)

// room has a clock of its own and never waits for a member.
type room struct {
	code  Code
	feed  game.Feed[snapshot]
	rooms *Rooms

	// mu guards the rest.
	mu      sync.Mutex
	members []*Member
	bots    int
	match
	// random is for the bots.
	random    *rand.Rand
	countdown int
	cancelled bool
	onResult  func(Result)
	// due is when the timer next has something to do: start a match, count down, tick or end a round's break.
	timer         *time.Timer
	due, tickedAt time.Time
}

func newRoom(code Code, rooms *Rooms) *room {
	r := &room{code: code, rooms: rooms, random: rooms.Seeds.NewRand()}
	r.timer = time.AfterFunc(publicWait, r.onTimer)
	return r
}

// update makes a change under the lock, and publishes the result.
func (r *room) update(change func(now time.Time)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	change(now)
	if !r.phase.InProgress() {
		r.scheduleMatch(now)
	}
	if r.due.IsZero() {
		r.timer.Stop()
	} else {
		r.timer.Reset(r.due.Sub(now))
	}
	r.publish()
}

func (r *room) onTimer() {
	defer func() {
		if cause := recover(); cause != nil {
			r.rooms.OnPanic(cause)
			r.update(func(time.Time) { r.match, r.due = match{}, time.Time{} })
		}
	}()
	r.update(func(now time.Time) {
		if r.phase.InProgress() && !now.Before(r.due) {
			r.advance(now)
		}
	})
}

func (r *room) publish() {
	s := r.snapshot()
	s.code = r.code
	s.bots = r.bots
	s.countdown = r.countdown
	s.due = r.due
	for _, m := range r.members {
		// Turns are only ever appended, so the snapshot can share them.
		s.members = append(s.members, memberState{member: m, ready: m.ready, turns: m.turns})
	}
	r.feed.Publish(s)
	for _, m := range r.members {
		m.Waker.Wake()
	}
}

// scheduleMatch starts a match if it is time to, and otherwise sets when that will be.
func (r *room) scheduleMatch(now time.Time) {
	players := slices.DeleteFunc(slices.Clone(r.members), func(m *Member) bool { return !m.ready })
	possible := len(players) > 0 && len(players)+r.bots >= 2
	atOnce := len(players) == len(r.members)
	wait := stragglerWait
	if r.code == "" { // A public room holds one match, for everyone who has come.
		players = r.members
		possible = r.phase == game.Waiting && len(r.members) > 0
		atOnce = atOnce || len(r.members) == engine.MaxSnakes
		wait = publicWait
	}
	switch {
	case !possible:
		r.due = time.Time{}
	case atOnce || !r.due.IsZero() && !now.Before(r.due):
		r.startMatch(players, now)
	case r.due.IsZero():
		r.due = now.Add(wait)
	}
}

func (r *room) admit(m *Member) (admitted bool) {
	open := func(members int, phase game.Phase) bool {
		return members < engine.MaxSnakes && (r.code != "" || phase == game.Waiting)
	}
	// Asking the last snapshot first spares every running match a lock and a redraw.
	if last := r.feed.Latest(); last != nil && !open(len(last.members), last.phase) {
		return false
	}
	r.update(func(time.Time) {
		admitted = open(len(r.members), r.phase)
		if !admitted {
			return
		}
		m.room = r
		m.ready = r.phase.InProgress() // A latecomer came to play, so they are ready for the next match.
		r.members = append(r.members, m)
		r.bots = min(r.bots, engine.MaxSnakes-len(r.members)) // A person takes a bot's place.
	})
	return admitted
}

func (r *room) ready(m *Member) {
	r.update(func(time.Time) { m.ready = !r.phase.InProgress() || r.seats.of(m) == game.Nobody })
}

func (r *room) addBot() {
	r.update(func(time.Time) {
		if r.code != "" && !r.phase.InProgress() {
			r.bots = (r.bots + 1) % (engine.MaxSnakes - len(r.members) + 1)
			for _, m := range r.members { // Whoever was ready had agreed to a match with fewer bots.
				m.ready = false
			}
		}
	})
}

func (r *room) cancel(m *Member) {
	r.update(func(time.Time) { r.cancelled = r.cancelled || r.seats.of(m) != game.Nobody && !r.decided() })
}

func (r *room) dismiss(m *Member) (empty bool) {
	r.update(func(time.Time) {
		r.members = slices.DeleteFunc(r.members, func(other *Member) bool { return other == m })
		if seat := r.seats.of(m); seat != game.Nobody && r.phase.InProgress() {
			r.forfeit(seat)
		}
		empty = len(r.members) == 0
	})
	return empty
}

func (r *room) steer(m *Member, direction engine.Direction) {
	r.mu.Lock()
	defer r.mu.Unlock()
	seat := r.seats.of(m)
	if seat == game.Nobody || r.phase != game.Running && r.phase != game.Countdown {
		return
	}
	seen := r.arena.Tick()
	if r.phase == game.Running {
		seen = m.Marker.Aim(seen, time.Since(r.tickedAt))
	}
	m.turns.Add(direction, r.arena.Snake(seat).Heading(), seen)
}
