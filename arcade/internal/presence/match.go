package presence

import (
	"fmt"
	"math/rand/v2"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/engine"
)

// JoinMatch seats the visitor in a room on this node.
func (v *Visit) JoinMatch(code versus.Code) (_ *versus.Member, err error) {
	v.LeaveMatch()
	entrant := versus.Entrant{Name: v.publicName(), Actor: v.Actor, Waker: v.Waker}
	if v.member, err = v.roster.rooms.Join(code, entrant); err != nil {
		return nil, err
	}
	return v.member, nil
}

// publicName gives the visitor's name as it is by then, or a stand-in while they are off the boards.
func (v *Visit) publicName() func() string {
	standIn := fmt.Sprint("unlisted-", 100+rand.IntN(900))
	return func() string {
		if self := v.Self(); !self.OffBoards() {
			return self.Name
		}
		return standIn
	}
}

// LeaveMatch leaves the room, if there is one, and forfeits a match that is under way.
func (v *Visit) LeaveMatch() { v.leaveMatch(engine.EndQuit) }

func (v *Visit) leaveMatch(why engine.End) {
	if v.member == nil {
		return
	}
	if why == engine.EndShutdown {
		v.member.Cancel()
	}
	v.member.Close()
	v.member = nil
}

// LastMatch follows the visitor's latest match to the database. It is nil if that is not kept.
func (v *Visit) LastMatch() *journal.Receipt { return v.lastMatch.Load() }

func (r *Roster) followMatch(seats versus.Seats) func(versus.Result) {
	seating := r.options.Saver.Seat(seats)
	return func(result versus.Result) { r.keepMatch(seating, result) }
}

// keepMatch stores any that a player with a key has seen a round of. A walkover matters only between two of them.
func (r *Roster) keepMatch(seating *journal.Seating, result versus.Result) {
	keyed, seated := 0, map[*wake.Waker]bool{}
	for _, seat := range result.Seats {
		if seat.Member != nil {
			seated[seat.Member.Waker] = true
			if seat.Member.Actor.Key != "" {
				keyed++
			}
		}
	}
	var receipt *journal.Receipt
	if keyed > 1 || keyed == 1 && (len(result.Record.Rounds) > 1 || !result.Walkover) {
		receipt = r.options.Saver.Match(seating, result)
	}
	for _, v := range r.Visits() {
		if !seated[v.Waker] {
			continue
		}
		v.lastMatch.Store(receipt)
		if receipt != nil && v.Actor.Key != "" {
			v.follow(Save{Receipt: receipt})
		}
	}
}
