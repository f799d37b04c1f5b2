package presence

import (
	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/engine"
)

// World stands for a mode in the list of live games.
const World engine.Mode = "world"

// WorldStandings are those of this node's world.
func (r *Roster) WorldStandings() *world.Standings { return r.worlds.Standings() }

// JoinWorld gives the visitor a snake in this node's world.
func (v *Visit) JoinWorld() *world.Member {
	v.LeaveWorld()
	member := v.roster.worlds.Join(v.publicName())
	v.shy.Store(!v.Settings().Spectators)
	v.inWorld.Store(member)
	return member
}

// watchableInWorld returns their snake, or nil if they have none or have turned spectators off.
func (v *Visit) watchableInWorld() *world.Member {
	if v.shy.Load() {
		return nil
	}
	return v.inWorld.Load()
}

// LeaveWorld does nothing unless they are in it.
func (v *Visit) LeaveWorld() {
	if member := v.inWorld.Swap(nil); member != nil {
		member.Leave()
		v.keepLongest(member)
	}
}

// Longest is the visitor's best in the world, up to their last death.
func (v *Visit) Longest() int { return max(v.longest, v.Self().Longest, engine.WorldStartLength) }

// followWorld saves a new best when its snake has died, so that a crowd does not write for each meal.
func (v *Visit) followWorld() {
	if member := v.inWorld.Load(); member != nil && member.Longest() > v.Longest() {
		if _, alive := member.Length(); !alive {
			v.keepLongest(member)
		}
	}
}

func (v *Visit) keepLongest(member *world.Member) {
	if member.Longest() <= v.Longest() {
		return
	}
	v.longest = member.Longest()
	if v.Actor.Key != "" {
		v.follow(Save{Receipt: v.roster.options.Saver.Longest(v.owner(), v.longest)})
	}
}
