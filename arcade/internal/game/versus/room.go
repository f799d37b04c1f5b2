package versus

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/engine"
)

const (
	// publicWait is how long a public room waits for company.
	publicWait = 10 * time.Second
	// stragglerWait is how long two who are ready wait for those who are not.
	stragglerWait = 30 * time.Second
)

// room has a clock of its own and never waits for a member.
type room struct {
	code  Code
	feed  solo.Feed[Frame]
	rooms *Rooms

	mu            sync.Mutex
	members       []*Member
	bots          int
	due, tickedAt time.Time
	count         int
	calledOff     bool
	onResult      func(Result)
	alarm         *time.Timer
	random        *rand.Rand
	match
}

func newRoom(code Code, rooms *Rooms) *room {
	r := &room{code: code, rooms: rooms, random: rooms.Seeds.NewRand()}
	r.alarm = time.AfterFunc(publicWait, r.onAlarm)
	return r
}

// update makes a change under the lock, and tells everyone.
func (r *room) update(change func(now time.Time)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	change(now)
	if !r.phase.InMatch() {
		r.gather(now)
	}
	if r.due.IsZero() {
		r.alarm.Stop()
	} else {
		r.alarm.Reset(r.due.Sub(now))
	}
	r.publish()
}

func (r *room) onAlarm() {
	defer func() {
		if cause := recover(); cause != nil {
			r.rooms.OnPanic(cause)
			r.update(func(time.Time) { r.match, r.due = match{}, time.Time{} })
		}
	}()
	r.update(func(now time.Time) {
		if r.phase.InMatch() && !now.Before(r.due) {
			r.advance(now)
		}
	})
}

func (r *room) publish() {
	frame := r.frame()
	frame.Code, frame.Bots, frame.Count, frame.Due = r.code, r.bots, r.count, r.due
	for _, m := range r.members {
		// Turns are only ever added, so these stay as they are.
		frame.Present = append(frame.Present, Attendee{m, m.ready, m.turns})
	}
	r.feed.Publish(frame)
	for _, m := range r.members {
		m.Waker.Wake()
	}
}

// gather starts a match when it is time to, and otherwise sets when that will be.
func (r *room) gather(now time.Time) {
	ready := slices.DeleteFunc(slices.Clone(r.members), func(m *Member) bool { return !m.ready })
	players, wait := ready, stragglerWait
	possible, eager := len(ready) > 0 && len(ready)+r.bots >= 2, len(ready) == len(r.members)
	if r.code == "" { // it holds one match, for whoever has come
		players, wait = r.members, publicWait
		possible, eager = r.phase == Lobby && len(r.members) > 0, eager || len(r.members) == engine.MaxSnakes
	}
	switch {
	case !possible:
		r.due = time.Time{}
	case eager || !r.due.IsZero() && !now.Before(r.due):
		r.startMatch(players, now)
	case r.due.IsZero():
		r.due = now.Add(wait)
	}
}

func (r *room) admit(m *Member) (admitted bool) {
	open := func(members int, phase Phase) bool {
		return members < engine.MaxSnakes && (r.code != "" || phase == Lobby)
	}
	// A look at the last frame spares every running match a lock and a redraw.
	if last := r.feed.Latest(); last != nil && !open(len(last.Present), last.Phase) {
		return false
	}
	r.update(func(time.Time) {
		admitted = open(len(r.members), r.phase)
		if admitted {
			// A latecomer came to play, so they are ready for the next match.
			m.room, m.ready, r.members = r, r.phase.InMatch(), append(r.members, m)
			r.bots = min(r.bots, engine.MaxSnakes-len(r.members)) // a person comes before a bot
		}
	})
	return admitted
}

func (r *room) ready(m *Member) {
	r.update(func(time.Time) { m.ready = !r.phase.InMatch() || r.seatOf(m) == Nobody })
}

func (r *room) addBot() {
	r.update(func(time.Time) {
		if r.code != "" && !r.phase.InMatch() {
			r.bots = (r.bots + 1) % (engine.MaxSnakes - len(r.members) + 1)
			for _, m := range r.members { // they agreed to another match, and a lone one may want more bots yet
				m.ready = false
			}
		}
	})
}

func (r *room) callOff(m *Member) {
	r.update(func(time.Time) { r.calledOff = r.calledOff || r.seatOf(m) != Nobody && !r.decided() })
}

func (r *room) dismiss(m *Member) (empty bool) {
	r.update(func(time.Time) {
		r.members = slices.DeleteFunc(r.members, func(other *Member) bool { return other == m })
		if seat := r.seatOf(m); seat != Nobody && r.phase.InMatch() {
			r.forfeit(seat)
		}
		empty = len(r.members) == 0
	})
	return empty
}

func (r *room) steer(m *Member, direction engine.Direction, marker solo.Marker) {
	r.mu.Lock()
	defer r.mu.Unlock()
	seat := r.seatOf(m)
	if seat == Nobody || r.phase != Fighting && r.phase != Countdown {
		return
	}
	seen := r.arena.Tick()
	if r.phase == Fighting {
		seen = marker.Aim(seen, time.Since(r.tickedAt))
	}
	m.turns.Add(direction, r.arena.Snake(seat).Heading(), seen)
}
