package service

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

const lookupTimeout = 3 * time.Second

// Activity is what a visitor is doing.
type Activity string

// Everything but a game, watching one, and the console counts as the menu.
const (
	InMenu     Activity = "menu"
	Playing    Activity = "playing"
	InVersus   Activity = "versus"
	Watching   Activity = "watching"
	Moderating Activity = "console"
)

func (a Activity) inGame() bool { return a == Playing || a == InVersus }

// Visit is someone with a screen open on this node.
type Visit struct {
	Actor identity.Actor
	// Feed carries their solo games to spectators.
	Feed play.Feed[play.Frame]
	// Wake is signalled when something that their screen shows may have changed.
	Wake wake.Signal

	service  *Service
	since    time.Time
	eject    func(why error)
	self     atomic.Pointer[identity.Self]
	activity atomic.Pointer[Activity]
	// unchecked is set while self may be out of date, and forgotten once nothing more may be stored.
	unchecked, forgotten atomic.Bool
}

// hall holds this node's visits.
type hall struct {
	mu       sync.Mutex
	visits   map[*Visit]struct{}
	bulletin atomic.Pointer[Bulletin]
	// enforced counts the acts applied to visits, which one that is just entering may have missed.
	enforced atomic.Int64
}

func (h *hall) all() []*Visit {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Keys(h.visits))
}

// Enter begins a visit, unless the actor is banned. Calling eject must end it
// without waiting. If the database is down, they may play, and are checked when it is back.
func (s *Service) Enter(ctx context.Context, actor identity.Actor, eject func(why error)) (*Visit, error) {
	v := &Visit{Actor: actor, Wake: wake.New(), service: s, since: time.Now(), eject: eject}
	v.SetActivity(InMenu)
	v.Feed.Audience = v.Wake
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	enforced := s.hall.enforced.Load()
	me, lookupErr := s.Self(ctx, actor)
	if err := checkNotBanned(me); err != nil {
		s.metrics.Refused(metrics.Banned)
		return nil, err
	}
	if me.Guest {
		me.Name = fmt.Sprint("guest-", 100_000+rand.IntN(900_000))
	}
	v.self.Store(&me)
	s.hall.mu.Lock()
	defer s.hall.mu.Unlock()
	s.hall.visits[v] = struct{}{}
	s.metrics.Players.Inc()
	v.unchecked.Store(lookupErr != nil || enforced != s.hall.enforced.Load())
	return v, nil
}

// Leave ends the visit.
func (v *Visit) Leave() {
	v.Feed.Publish(nil)
	v.service.hall.mu.Lock()
	defer v.service.hall.mu.Unlock()
	delete(v.service.hall.visits, v)
	v.service.metrics.Players.Dec()
}

// Self returns who the visitor is, for display. The pointer changes when they do.
func (v *Visit) Self() *identity.Self { return v.self.Load() }

// KeyIsNew reports whether the visitor came with a key that no player has.
func (v *Visit) KeyIsNew() bool { return v.Actor.Key != "" && v.Self().ID == 0 && !v.unchecked.Load() }

// SetActivity records what the visitor is doing.
func (v *Visit) SetActivity(activity Activity) { v.activity.Store(&activity) }

// refreshVisits brings the visits of some keys up to date.
func (s *Service) refreshVisits(ctx context.Context, keys ...db.Fingerprint) {
	for _, v := range s.hall.all() {
		if slices.Contains(keys, v.Actor.Key) {
			v.check(ctx)
		}
	}
}

// check looks the visitor up again, and ends the visit if they may no longer be here.
func (v *Visit) check(ctx context.Context) {
	me, err := v.service.Self(ctx, v.Actor)
	if v.unchecked.Store(err != nil); err != nil {
		return
	}
	if why := cmp.Or(checkNotBanned(me), v.service.CheckAddress(ctx, v.Actor)); why != nil {
		v.eject(why)
	}
	if !me.Guest { // a guest keeps the name that they were given
		v.self.Store(&me)
		v.Wake.Send()
	}
}
