package world

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

func named(name string) func() string { return func() string { return name } }

func look(p *Player) *game.Frame {
	p.look(game.Size{})
	return &p.frame
}

func join(ws *Worlds, people int) (players []*Player) {
	for i := range people {
		players = append(players, ws.Join(named(fmt.Sprint("p", i))))
	}
	return players
}

func leave(players []*Player) {
	for _, p := range players {
		p.Close()
	}
}

func anySafe(f *game.Frame) bool {
	return slices.ContainsFunc(f.Snakes, func(s game.Snake) bool { return s.Safe })
}

// onField returns the field's cell for one of a frame's.
func onField(f *game.Frame, p engine.Point) engine.Point {
	corner, size := f.Field.Corner, f.Field.Size
	return engine.Point{X: (corner.X + p.X) % size.Width, Y: (corner.Y + p.Y) % size.Height}
}

func TestTheFieldIsAsCrowdedForFewAsForMany(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ws := Worlds{Seeds: rand.NewPCG(1, 2).Uint64}
		crowd := join(&ws, 600)
		for _, people := range []int{600, 100, 2} {
			leave(crowd[people:])
			crowd = crowd[:people]
			time.Sleep(time.Minute + Interval/2)
			v := look(crowd[0]).Field
			room := v.Size.Width * v.Size.Height / (v.Standings.People + v.Standings.Bots)
			if v.Standings.People != people || room < cellsPerSnake*9/10 || room > cellsPerSnake*11/10 {
				t.Errorf("%d people: %+v, on %v", people, v.Standings, v.Size)
			}
		}
		leave(crowd)
	})
}

func TestAnEmptyWorldStopsAndAFullOneOpensAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ws := Worlds{Seeds: rand.NewPCG(1, 2).Uint64}
		crowd := join(&ws, MaxPeople+1)
		first, last := crowd[0].member.world, crowd[MaxPeople].member.world
		leave(crowd)
		time.Sleep(time.Minute)
		if first == last || len(ws.worlds) != 0 || first.field.Tick() != 0 || ws.Standings().People != 0 {
			t.Errorf("%d worlds are left, and the first is at tick %d", len(ws.worlds), first.field.Tick())
		}
	})
}

func TestTheViewFollowsTheHead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ws := Worlds{Seeds: rand.NewPCG(1, 2).Uint64}
		m, random := ws.Join(named("ann")), rand.New(rand.NewPCG(1, 2))
		defer m.Close()
		spectator := m.Member().Watch()
		defer spectator.Close()
		time.Sleep(Interval / 2)
		inMiddleThird := func(position, size int) bool { return 3*position >= size && 3*position < 2*size }
		for range 3000 {
			before := *look(m)
			if random.IntN(9) == 0 {
				m.Steer(engine.Direction("UDLR"[random.IntN(4)]))
			}
			if before.Phase == game.Over {
				m.Respawn()
			}
			time.Sleep(Interval)
			small, _ := spectator.Next(time.Now(), game.Size{Width: 26, Height: 12})
			for _, f := range []*game.Frame{look(m), small} {
				own := f.Snakes[f.Own]
				centred := inMiddleThird(own.Head.X, f.Board.Width) && inMiddleThird(own.Head.Y, f.Board.Height)
				if !centred || !own.Dead && own.Body[0] != own.Head {
					t.Fatalf("the head is at %v of %v", own.Head, f.Board)
				}
			}
			f := look(m)
			from, to := before.Field.Corner, f.Field.Corner
			onward := m.member.world.field.Wrap(from.Toward(f.Snakes[f.Own].Heading))
			if before.Phase == game.Running && to != from && to != onward {
				t.Fatalf("the view jumped from %v to %v", from, to)
			}
		}
	})
}

func TestBotsNeverShareANameAndPeopleAreAlwaysListed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ws := Worlds{Seeds: rand.NewPCG(1, 2).Uint64}
		crowd := join(&ws, 3)
		defer leave(crowd)
		w := crowd[0].member.world
		time.Sleep(Interval / 2)
		for range 60 {
			for _, p := range crowd {
				p.Respawn()
			}
			time.Sleep(rankTicks * Interval)
			listed := ws.Standings().Listed
			if len(listed) != listedRows {
				t.Fatalf("%d are listed", len(listed))
			}
			taken := map[string]bool{}
			w.mu.RLock()
			for m := range w.living {
				onList := slices.ContainsFunc(listed, func(l game.Leader) bool { return l.Player == m.name() })
				if taken[m.name()] || !m.bot && !onList {
					t.Errorf("%s is taken twice, or is missing from %v", m.name(), listed)
				}
				taken[m.name()] = true
			}
			w.mu.RUnlock()
		}
	})
}

func TestATurnLandsOnTheMarker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ws := Worlds{Seeds: rand.NewPCG(1, 2).Uint64}
		m := ws.Join(named("ann"))
		defer m.Close()
		landed := 0
		for try := 0; landed < 60; try++ {
			m.Marker = game.Marker{RoundTrip: time.Duration(50+try%3*95) * time.Millisecond, Interval: Interval}
			m.Respawn()
			look(m)
			time.Sleep(time.Until(m.due))
			f := look(m)
			before := f.Snakes[f.Own]
			if before.Dead {
				continue
			}
			want, safe := onField(f, f.Marker), anySafe(f)
			turn := engine.Left
			if engine.Up.Crosses(before.Heading) {
				turn = engine.Up
			}
			time.Sleep(m.Marker.RoundTrip + time.Duration(try%19+1)*Interval/21)
			m.Steer(turn)
			look(m)
			time.Sleep(time.Until(m.due) + 3*Interval)
			// A snake that met a new one may have had to wait.
			f = look(m)
			after := f.Snakes[f.Own]
			if after.ID != before.ID || safe || anySafe(f) {
				continue
			}
			got := onField(f, after.Head)
			landed++
			if turn == engine.Up && got.X != want.X || turn == engine.Left && got.Y != want.Y {
				t.Fatalf("at %v, a turn %v for %v led to %v", m.Marker.RoundTrip, turn, want, got)
			}
		}
	})
}

func TestAPanicStartsOnlyThatWorldAfresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		panics := make(chan struct{}, 1)
		ws := Worlds{Seeds: rand.NewPCG(1, 2).Uint64, OnPanic: func(any) { panics <- struct{}{} }}
		m := ws.Join(named("ann"))
		defer m.Close()
		m.member.world.mu.Lock()
		m.member.world.members = append(m.member.world.members, &Member{id: engine.MaxWorldSnakes})
		m.member.world.mu.Unlock()
		<-panics
		m.Respawn()
		time.Sleep(time.Second + Interval/2)
		if f := look(m); f.Phase != game.Running || f.Tick != 10 || f.Field.Standings.Bots == 0 {
			t.Errorf("got %+v", f)
		}
	})
}
