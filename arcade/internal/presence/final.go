package presence

import (
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// FinalSeat is a visitor's seat in a final that has no result yet. The zero FinalSeat is none.
type FinalSeat struct {
	Contest string `json:"contest"`
	Playing bool   `json:"playing"`
}

// FinalNews is what every node knows of a final. The zero FinalNews is of none.
type FinalNews struct {
	versus.Call
	// Node is empty for this one.
	Node    db.NodeID
	Awaited []db.PlayerID
}

// IsCalled is false if there is no final.
func (f FinalNews) IsCalled() bool { return f.Entry != 0 }

// Final returns the latest that has been called, on whichever node it is.
func (r *Roster) Final() FinalNews {
	here, elsewhere := r.finalHere(), r.finalElsewhere()
	if elsewhere.Entry > here.Entry {
		return elsewhere
	}
	return here
}

func (r *Roster) finalHere() FinalNews {
	final := r.Bulletin().Final
	if final == nil {
		return FinalNews{}
	}
	return FinalNews{Call: final.Call, Awaited: final.Awaited()}
}

func (r *Roster) finalElsewhere() (latest FinalNews) {
	for _, peer := range r.Peers() {
		if !peer.Closing && peer.Final.Entry > latest.Entry {
			latest = peer.Final
			latest.Node = peer.ID
		}
	}
	return latest
}

// CallFinal invites the finalists to a final on this node, in place of any other.
func (r *Roster) CallFinal(call versus.Call, finalists []versus.Finalist) {
	r.replaceFinal(r.rooms.OpenFinal(call, finalists))
}

// EndFinal calls the final off, or takes its result down.
func (r *Roster) EndFinal() { r.replaceFinal(nil) }

func (r *Roster) replaceFinal(next *versus.Final) {
	if last := r.Bulletin().Final; last != nil {
		last.CallOff()
	}
	r.post(true, func(b *Bulletin) { b.Final = next })
}

// CheckFinalSeat says why a player cannot take a seat in a final. One on another node says so when they come.
func (r *Roster) CheckFinalSeat(player db.PlayerID) error {
	if r.Final().Node != "" {
		return nil
	}
	_, err := r.finalFor(player)
	return err
}

// finalFor returns this node's final if a player can take a seat in it, or says why not.
func (r *Roster) finalFor(player db.PlayerID) (*versus.Final, error) {
	final := r.Bulletin().Final
	if final == nil {
		return nil, refusal.New(refusal.NotFound, "no final has been called").
			WithAdvice("a moderator calls one when a contest has ended")
	}
	return final, final.CheckSeat(player)
}

// JoinFinal gives a visitor their seat.
func (r *Roster) JoinFinal(v *Visitor) (*versus.Member, error) {
	player := v.Self().ID
	final, err := r.finalFor(player)
	if err != nil {
		return nil, err
	}
	return final.Sit(player, v.entrant(v.Waker))
}
