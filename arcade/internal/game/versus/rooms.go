// Package versus runs matches: rooms, rounds, the house bots that fill them, and the ladder of players' own bots.
package versus

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// maxRooms is for each node.
const maxRooms = 1000

// Code names a private room, in capitals. The empty code is any public room.
type Code string

var codeForm = regexp.MustCompile(`^[A-Za-z0-9]{3,16}$`)

// ParseCode takes a code in any letter case.
func ParseCode(text string) (Code, error) {
	if !codeForm.MatchString(text) {
		return "", fmt.Errorf("%+.20q is not a room code, which is 3 to 16 letters or digits", text)
	}
	return Code(strings.ToUpper(text)), nil
}

// NewCode makes one up.
func NewCode() Code { return Code(rand.Text()[:6]) }

// Rooms are those of one node. Its lock is taken before any room's.
type Rooms struct {
	Seeds game.Seeds
	// OnPanic hears of a panic in a room's clock, which ends only that match.
	OnPanic func(cause any)
	// OnTick, if set, hears how late each tick is played.
	OnTick func(now time.Time, late time.Duration)
	// OnStart hears of each match that begins. What it returns hears of its end, unless it is cancelled.
	// These and OnAway are called under the room's lock, and must not wait.
	OnStart func(Seats) (onResult func(Result) SavedAs)
	// OnAway, if set, hears when a place begins to be kept for a key, and when that ends.
	OnAway func(key db.Fingerprint, away bool)

	mu    sync.Mutex
	rooms []*room
	// queue holds the bots that wait for a match on their ladder.
	queue []*Member
}

// Request says which room someone wants.
type Request struct {
	Code Code
	// WontWait passes over the public rooms that are in mid-match.
	WontWait bool
}

// Join puts an entrant in the room of that code, opening it if need be. Without a code, that is a public room which is
// waiting for players, or else one whose player has only bots for company. Someone who has a seat goes back to it,
// unless they ask for another room by its code.
func (rs *Rooms) Join(want Request, entrant Entrant) (*Member, error) {
	code, wanted := want.Code, []vacancy{openVacancy, afterHouseBots}
	if want.WontWait {
		wanted = []vacancy{openVacancy}
	}
	rs.mu.Lock()
	defer rs.mu.Unlock()
	m := &Member{Entrant: entrant, rooms: rs}
	if old := rs.rejoinable(entrant.rejoinKey()); old != nil && (code == "" || code == old.room.code) {
		old.room.replace(old, m)
		return m, nil
	}
	hasCode := func(r *room) bool { return r.code == code }
	for _, vacancy := range wanted {
		for _, r := range rs.rooms {
			if hasCode(r) && r.admit(m, vacancy) {
				return m, nil
			}
		}
	}
	switch {
	case code != "" && slices.ContainsFunc(rs.rooms, hasCode):
		return nil, refusal.New(refusal.Conflict, "room %s is full, with %d players", code, engine.MaxSnakes).
			WithAdvice("choose another code")
	case len(rs.rooms) >= maxRooms:
		return nil, refusal.New(refusal.Unavailable, "too many rooms are open").
			WithAdvice("join a friend's, or try again in a few minutes")
	}
	r := newRoom(code, rs)
	rs.rooms = append(rs.rooms, r)
	r.admit(m, openVacancy)
	return m, nil
}

// Public returns the public matches under way.
func (rs *Rooms) Public() (matches []game.Live) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for _, r := range rs.rooms {
		if r.code == "" && r.feed.Latest().phase.InProgress() {
			matches = append(matches, &r.feed)
		}
	}
	return matches
}

// Overview is what someone who looks for a room needs to know of a node's.
type Overview struct {
	// Codes has every private room's, and the empty code if a public room would take a newcomer.
	Codes []Code
	// Waiting is set while a public room is looking for players.
	Waiting bool
	// Seated has each key that has a seat to go back to.
	Seated []Seated
}

// Seated is a key's seat in the room of a code.
type Seated struct {
	Key  db.Fingerprint
	Code Code
}

// LeadsBack reports whether asking for a code would take a key back to a seat, as in [Rooms.Join].
func (o Overview) LeadsBack(key db.Fingerprint, code Code) bool {
	return slices.ContainsFunc(o.Seated, func(s Seated) bool { return s.Key == key && (code == "" || code == s.Code) })
}

// Overview describes the rooms as they are just now.
func (rs *Rooms) Overview() (overview Overview) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for _, r := range rs.rooms {
		latest := r.feed.Latest()
		isPublic := r.code == ""
		isPrivate := !isPublic && r.code != finalCode
		hasPublicVacancy := isPublic && latest.vacancy() != noVacancy
		if isPrivate || hasPublicVacancy {
			overview.Codes = append(overview.Codes, r.code)
		}
		if isPublic && latest.vacancy() == openVacancy {
			overview.Waiting = true
		}
		for _, state := range latest.members {
			if key := state.member.rejoinKey(); key != "" && latest.keepsPlaceOf(state) {
				overview.Seated = append(overview.Seated, Seated{Key: key, Code: r.code})
			}
		}
	}
	return overview
}
