package presence

import (
	"fmt"
	"math/rand/v2"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/versus"
	"arcade.example/snake/engine"
)

// JoinMatch seats the visitor in a room on this node.
func (v *Visit) JoinMatch(code versus.Code) (_ *versus.Member, err error) {
	v.LeaveMatch()
	me := v.Self()
	standIn := fmt.Sprint("unlisted-", 100+rand.IntN(900))
	name := func() string {
		if self := v.Self(); !self.OffBoards() {
			return self.Name
		}
		return standIn
	}
	entrant := versus.Entrant{Name: name, Wake: v.Wake, Tally: func(won bool) {
		v.follow(Save{Receipt: v.roster.options.Saver.Match(v.owner(), won)})
	}}
	// A new key has no ID yet, and linked keys share one.
	if v.Actor.Key != "" {
		entrant.Accounts = append(entrant.Accounts, string(v.Actor.Key))
	}
	if me.ID != 0 {
		entrant.Accounts = append(entrant.Accounts, fmt.Sprint(me.ID))
	}
	if v.member, err = v.roster.rooms.Join(code, entrant); err != nil {
		return nil, refusal.Error(err.Error())
	}
	return v.member, nil
}

// LeaveMatch leaves the room, if there is one, and forfeits a match that is under way.
func (v *Visit) LeaveMatch() { v.leaveMatch(engine.EndQuit) }

func (v *Visit) leaveMatch(why engine.End) {
	if v.member == nil {
		return
	}
	if why == engine.EndShutdown {
		v.member.CallOff()
	}
	v.member.Leave()
	v.member = nil
}
