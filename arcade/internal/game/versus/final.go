package versus

import (
	"slices"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

const (
	// finalCode makes a final's room private, and so its match unrated. It is no code that anyone can type.
	finalCode Code = "-"
	// finalLeadIn gives those who sat down early the time to look up.
	finalLeadIn = 5 * time.Second
	// finalWaits is how long a final waits for its players.
	finalWaits = 30 * time.Minute
)

// Finalist is a player who has a seat in a final.
type Finalist struct {
	ID   db.PlayerID
	Name string
}

// Call tells one final from any other, on every node.
type Call struct {
	// Contest is the name of the one that it is the final of.
	Contest string
	// Entry is the moderator's, in the log.
	Entry db.LogID
}

// Final is one match between the best of a contest, which anyone may watch. It is safe for concurrent use.
type Final struct {
	Call
	finalists atomic.Pointer[[]Finalist]
	room      *room
}

// finalState is what changes in a final. The room's lock guards it.
type finalState struct {
	// hurried is set once a moderator has said not to wait for those who are missing.
	hurried, calledOff bool
	// calledAt is when it was opened. endedAt is zero until it has a result.
	calledAt, endedAt time.Time
}

// OpenFinal returns a final that waits for its finalists.
func (rs *Rooms) OpenFinal(call Call, finalists []Finalist) *Final {
	f := &Final{Call: call, room: newRoom(finalCode, rs)}
	f.finalists.Store(&finalists)
	f.room.update(func(now time.Time) {
		f.room.final = f
		f.room.calledAt = now
	})
	return f
}

// Finalists lists them, the contest's best first. The caller must not change the list.
func (f *Final) Finalists() []Finalist { return *f.finalists.Load() }

// Rename takes the same finalists, under the names that they have by now. They may have left, but are still on show.
func (f *Final) Rename(finalists []Finalist) { f.finalists.Store(&finalists) }

func (f *Final) find(player db.PlayerID) (_ Finalist, found bool) {
	for _, finalist := range f.Finalists() {
		if finalist.ID == player {
			return finalist, true
		}
	}
	return Finalist{}, false
}

// Live is the final as a game to watch, from its call to its result.
func (f *Final) Live() game.Live { return &f.room.feed }

// CheckSeat says why a player cannot take a seat, if they cannot.
func (f *Final) CheckSeat(player db.PlayerID) error {
	latest := f.room.feed.Latest()
	_, isFinalist := f.find(player)
	switch {
	case !isFinalist:
		return refusal.New(refusal.Denied, "you are not in the final of %s", f.Contest).WithAdvice("`watch` shows it")
	case latest.phase == game.Over || latest.calledOff:
		return refusal.New(refusal.Conflict, "the final of %s is over", f.Contest)
	case latest.phase.InProgress() && latest.memberFor(player) == nil:
		return refusal.New(refusal.Conflict, "the final of %s has started without you", f.Contest).
			WithAdvice("`watch` shows it")
	}
	return nil
}

// Awaited lists the finalists who can still sit down, and have not.
func (f *Final) Awaited() (players []db.PlayerID) {
	latest := f.room.feed.Latest()
	for _, finalist := range f.Finalists() {
		if latest.phase == game.Waiting && !latest.calledOff && latest.memberFor(finalist.ID) == nil {
			players = append(players, finalist.ID)
		}
	}
	return players
}

func (s *snapshot) memberFor(player db.PlayerID) *Member {
	for _, state := range s.members {
		if state.member.finalist == player {
			return state.member
		}
	}
	return nil
}

// Sit gives a finalist their seat, ready to play. If another of their windows has it, this one takes it over.
func (f *Final) Sit(player db.PlayerID, entrant Entrant) (m *Member, err error) {
	r, rs := f.room, f.room.rooms
	rs.mu.Lock()
	defer rs.mu.Unlock()
	m = &Member{Entrant: entrant, rooms: rs, room: r, finalist: player}
	var old *Member
	r.update(func(time.Time) {
		old = r.feed.Latest().memberFor(player)
		err = f.CheckSeat(player)
		m.ready = r.phase == game.Waiting
		if err == nil && old == nil {
			r.members = append(r.members, m)
		}
	})
	if err != nil {
		return nil, err
	}
	if old != nil {
		r.replace(old, m)
	}
	if !slices.Contains(rs.rooms, r) { // A room is dropped whenever it is left empty.
		rs.rooms = append(rs.rooms, r)
	}
	return m, nil
}

// Hurry starts the match with those who are seated, if they are two or more.
func (f *Final) Hurry() { f.room.update(func(time.Time) { f.room.hurried = true }) }

// CallOff ends a final that has no result yet. A match that is under way counts for nobody.
func (f *Final) CallOff() {
	f.room.update(func(time.Time) {
		if f.room.phase != game.Over {
			f.room.match = match{}
			f.room.calledOff = true
		}
	})
}

// SavedMatch is the ID of the final's match, or 0 unless that is stored.
func (f *Final) SavedMatch() db.MatchID { return f.room.feed.Latest().savedMatch() }

// EndedAt is zero until the final has a result.
func (f *Final) EndedAt() time.Time { return f.room.feed.Latest().endedAt }

// HasWaitedEnough reports whether the final has still not started, long after it was called.
func (f *Final) HasWaitedEnough(now time.Time) bool {
	latest := f.room.feed.Latest()
	return latest.phase == game.Waiting && now.Sub(latest.calledAt) >= finalWaits
}

// finalLineup allows one match, and no bots.
func (r *room) finalLineup() lineup {
	r.hurried = r.hurried && len(r.members) >= 2 // The moderator meant those who were seated, not whoever comes next.
	allSeated := len(r.members) == len(r.final.Finalists())
	if r.phase != game.Waiting || r.calledOff || !allSeated && !r.hurried {
		return lineup{}
	}
	return lineup{players: r.members, wait: finalLeadIn}
}

// fillFinal adds the finalists who are still awaited to a frame's room.
func (s *snapshot) fillFinal(room *game.Room) {
	room.Final = s.final.Contest
	room.CalledOff = s.calledOff
	for _, finalist := range s.final.Finalists() {
		if s.phase == game.Waiting && s.memberFor(finalist.ID) == nil {
			room.Members = append(room.Members, game.RoomMember{Name: finalist.Name, Awaited: true})
		}
	}
}
