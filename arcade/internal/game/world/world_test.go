package world

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/engine"
)

func named(name string) func() string { return func() string { return name } }

func look(m *Member) *View {
	v := &View{Width: ViewWidth, Height: ViewHeight}
	m.Look(v, solo.Marker{})
	return v
}

func join(ws *Worlds, people int) (members []*Member) {
	for i := range people {
		members = append(members, ws.Join(named(fmt.Sprint("p", i))))
	}
	return members
}

func leave(members []*Member) {
	for _, m := range members {
		m.Leave()
	}
}

func TestTheFieldIsAsCrowdedForFewAsForMany(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ws := Worlds{Seeds: rand.NewPCG(1, 2).Uint64}
		crowd := join(&ws, 600)
		for _, people := range []int{600, 100, 2} {
			leave(crowd[people:])
			crowd = crowd[:people]
			time.Sleep(time.Minute + Interval/2)
			v := look(crowd[0])
			room := v.Field.X * v.Field.Y / (v.Standings.People + v.Standings.Bots)
			if v.Standings.People != people || room < cellsPerSnake*9/10 || room > cellsPerSnake*11/10 {
				t.Errorf("%d people: %+v, on %v", people, v.Standings, v.Field)
			}
		}
		leave(crowd)
	})
}

func TestAnEmptyWorldStopsAndAFullOneOpensAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ws := Worlds{Seeds: rand.NewPCG(1, 2).Uint64}
		crowd := join(&ws, MaxPeople+1)
		first, last := crowd[0].world, crowd[MaxPeople].world
		leave(crowd)
		time.Sleep(time.Minute)
		if first == last || len(ws.worlds) != 0 || first.field.Tick() != 0 || ws.Standings().People != 0 {
			t.Errorf("%d worlds are left, and the first is at tick %d", len(ws.worlds), first.field.Tick())
		}
	})
}

func TestTheViewNeverLosesSightOfWhatIsAhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ws := Worlds{Seeds: rand.NewPCG(1, 2).Uint64}
		m, random := ws.Join(named("ann")), rand.New(rand.NewPCG(1, 2))
		defer m.Leave()
		views := []*View{{Width: ViewWidth, Height: ViewHeight}, {Width: 26, Height: 12}}
		time.Sleep(Interval / 2)
		for range 3000 {
			m.Respawn()
			if random.IntN(9) == 0 {
				m.Steer(engine.Direction("UDLR"[random.IntN(4)]), solo.Marker{})
				m.Boost()
			}
			time.Sleep(Interval)
			for _, v := range views {
				m.Look(v, solo.Marker{})
				if !v.Alive {
					continue
				}
				head, ahead := v.Cells[v.Head.Y*v.Width+v.Head.X], v.Head
				for range 6 {
					ahead = ahead.Toward(head.Heading())
				}
				inView := min(ahead.X, ahead.Y) >= 0 && ahead.X < v.Width && ahead.Y < v.Height
				if head.Snake() != v.ID || ahead == v.Head || !inView {
					t.Fatalf("the head is at %v of %d by %d, heading %v", v.Head, v.Width, v.Height, head.Heading())
				}
			}
		}
	})
}

func TestATurnLandsOnTheMarker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ws := Worlds{Seeds: rand.NewPCG(1, 2).Uint64}
		m := ws.Join(named("ann"))
		defer m.Leave()
		landed := 0
		for try := 0; landed < 60; try++ {
			marker := solo.Marker{RoundTrip: time.Duration(50+try%3*95) * time.Millisecond, Interval: Interval}
			m.Respawn()
			v := look(m)
			time.Sleep(time.Until(v.Due))
			m.Look(v, marker)
			if !v.Alive {
				continue
			}
			want, life := engine.Point{X: v.Corner.X + v.Marker.X, Y: v.Corner.Y + v.Marker.Y}, v.ID
			heading := v.Cells[v.Head.Y*v.Width+v.Head.X].Heading()
			turn := map[bool]engine.Direction{true: engine.Up, false: engine.Left}[engine.Up.Crosses(heading)]
			safe := slices.ContainsFunc(v.Cells[:], func(c engine.Cell) bool { return c.Safe() })
			time.Sleep(marker.RoundTrip + time.Duration(try%19+1)*Interval/21)
			m.Steer(turn, marker)
			time.Sleep(time.Until(look(m).Due) + 3*Interval)
			// One that met a new snake may have had to wait.
			v = look(m)
			if v.ID != life || safe || slices.ContainsFunc(v.Cells[:], engine.Cell.Safe) {
				continue
			}
			got := engine.Point{X: (v.Corner.X + v.Head.X) % v.Field.X, Y: (v.Corner.Y + v.Head.Y) % v.Field.Y}
			landed++
			if turn == engine.Up && got.X != want.X%v.Field.X || turn == engine.Left && got.Y != want.Y%v.Field.Y {
				t.Fatalf("at %v, a turn %v for %v led to %v", marker.RoundTrip, turn, want, got)
			}
		}
	})
}

func TestAPanicStartsOnlyThatWorldAfresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		panics := make(chan struct{}, 1)
		ws := Worlds{Seeds: rand.NewPCG(1, 2).Uint64, OnPanic: func(any) { panics <- struct{}{} }}
		m := ws.Join(named("ann"))
		defer m.Leave()
		m.world.mu.Lock()
		m.world.members = append(m.world.members, &Member{id: engine.MaxWorldSnakes})
		m.world.mu.Unlock()
		<-panics
		m.Respawn()
		time.Sleep(time.Second + Interval/2)
		if v := look(m); !v.Alive || v.Tick != 10 || v.Standings.Bots == 0 {
			t.Errorf("at tick %d: %+v", v.Tick, v.Status)
		}
	})
}
