package presence

import (
	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/engine"
)

// WorldStandings are those of this node's world.
func (r *Roster) WorldStandings() *game.Standings { return r.worlds.Standings() }

// JoinWorld gives the visitor a snake in this node's world.
func (v *Visit) JoinWorld() *world.Player {
	v.LeaveWorld()
	v.player = v.roster.worlds.Join(v.publicName())
	v.player.OnTick = v.Ticked
	v.shy.Store(!v.Settings().Spectators)
	v.inWorld.Store(v.player.Member())
	return v.player
}

// liveGame is nil if they have none, or have turned spectators off.
func (v *Visit) liveGame() game.Live {
	if member := v.inWorld.Load(); member != nil && !v.shy.Load() {
		return member
	}
	if v.feed.Latest() != nil {
		return &v.feed
	}
	return nil
}

// LeaveWorld does nothing unless they are in it.
func (v *Visit) LeaveWorld() {
	if member := v.inWorld.Swap(nil); member != nil {
		v.player.Close()
		v.keepLongest(member)
	}
}

// Longest is the visitor's best in the world, up to their last death.
func (v *Visit) Longest() int { return max(v.longest, v.Self().Longest, engine.WorldStartLength) }

// followWorld saves a new best when its snake has died, so that a crowd does not write for each meal.
func (v *Visit) followWorld() {
	if member := v.inWorld.Load(); member != nil && member.Longest() > v.Longest() {
		if member.Summary().Phase != game.Running {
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
