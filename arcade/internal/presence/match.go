package presence

import (
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/versus"
	"arcade.example/snake/engine"
)

// JoinMatch seats the visitor in a room on this node.
func (v *Visit) JoinMatch(code versus.Code) (_ *versus.Member, err error) {
	v.LeaveMatch()
	entrant := versus.Entrant{Name: v.Self().Name, Wake: v.Wake}
	if v.Actor.Key != "" {
		entrant.Tally = func(won bool) { v.follow(Save{Receipt: v.roster.options.Saver.Match(v.owner(), won)}) }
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
