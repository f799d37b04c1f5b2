package world

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

var variant = game.Variant{Kind: game.World}

// tickPatience is how long a viewer waits for a tick before looking anyway. A world stops when its last person leaves.
const tickPatience = 3 * Interval

// viewer is the [game.Source] of a member's surroundings, for them or for a spectator.
type viewer struct {
	member *Member
	camera camera
	frame  game.Frame
	// due is when the next tick should be there to see. It is zero before the first frame.
	due time.Time
}

// Watch counts a spectator until the source is closed.
func (m *Member) Watch() game.Source {
	m.watchers.Add(1)
	return &viewer{member: m}
}

func (v *viewer) Close() { v.member.watchers.Add(-1) }

func (v *viewer) Next(now time.Time, limit game.Size) (*game.Frame, time.Time) {
	if v.hasNewTick(now) || v.camera.size != viewSize(limit) {
		v.look(limit, game.Marker{})
	}
	return &v.frame, game.NextPoll(now, v.due)
}

// hasNewTick takes no lock, so that a key or a wait for a late tick costs little.
func (v *viewer) hasNewTick(now time.Time) bool {
	late := now.Sub(v.due)
	moved := int(v.member.world.ticked.Load()) != v.frame.Tick
	return late >= tickPatience || late >= 0 && moved
}

func viewSize(limit game.Size) game.Size {
	if limit == (game.Size{}) {
		return game.Size{Width: ViewWidth, Height: ViewHeight}
	}
	return game.Size{Width: min(limit.Width, ViewWidth), Height: min(limit.Height, ViewHeight)}
}

// look brings the frame up to date. Only the member themselves may give a marker.
func (v *viewer) look(limit game.Size, marker game.Marker) {
	m, f := v.member, &v.frame
	w := m.world
	w.mu.RLock()
	defer w.mu.RUnlock()
	v.due = w.due.Add(m.delay())
	v.camera.size = viewSize(limit)

	f.Reset(variant, game.Board{Size: v.camera.size, Edge: game.Open})
	f.Phase = m.phase()
	f.Tick = w.field.Tick()
	f.Interval = Interval
	f.Watchers = int(m.watchers.Load())
	if f.Hidden() {
		return
	}
	f.Score = m.length
	v.addOwnSnake()
	v.addCells()
	f.Field = game.Field{Corner: v.camera.corner, Standings: w.standings}
	f.Field.Size.Width, f.Field.Size.Height = w.field.Size()

	marker = m.delayed(marker)
	if f.Phase == game.Running && marker.Lead() > 0 {
		own := f.Snakes[f.Own]
		f.Marker = marker.Cell(own.Head, w.field.Snake(m.id).Heading(), f.Tick, w.field.Boosted(m.id), m.turns)
		f.HasMarker = true
	}
}

// addOwnSnake points the camera at the member's snake, or at where it died. Its cells are added with everyone's.
func (v *viewer) addOwnSnake() {
	m, f := v.member, &v.frame
	field := m.world.field
	f.Own = 0
	own := f.AddSnake(int(m.id))
	own.Length = m.length
	own.Rank = m.rank
	if m.id != 0 {
		own.Head = v.camera.follow(field, m.head, field.Snake(m.id).Heading())
		return
	}
	own.Head = v.camera.follow(field, m.head, engine.Straight)
	own.Dead = true
	if m.killer == nil || m.killer == m {
		own.Fate.End = engine.EndSelf
		return
	}
	own.Fate.Killer = len(f.Snakes)
	f.AddSnake(0).Name = m.killer.name()
}

// addCells adds the food and the parts of snakes that are in view.
func (v *viewer) addCells() {
	f, w := &v.frame, v.member.world
	width := v.camera.size.Width
	var buffer [ViewWidth * ViewHeight]engine.Cell
	cells := buffer[:width*v.camera.size.Height]
	w.field.Copy(cells, v.camera.corner, width)
	for i, cell := range cells {
		if cell == 0 {
			continue
		}
		p := engine.Point{X: i % width, Y: i / width}
		if cell.Food() {
			f.Food = append(f.Food, p)
			continue
		}
		snake := snakeWithID(f, int(cell.Snake()))
		snake.Safe = snake.Safe || cell.Safe()
		if cell.Heading() == engine.Straight {
			snake.Body = append(snake.Body, p)
			continue
		}
		snake.Body = slices.Insert(snake.Body, 0, p)
		snake.Head = p
		snake.Heading = cell.Heading()
		if member := w.members[cell.Snake()]; member != nil {
			snake.Name = member.name()
			snake.Bot = member.bot
		}
	}
}

// snakeWithID adds the snake if the frame does not have it yet.
func snakeWithID(f *game.Frame, id int) *game.Snake {
	for i := range f.Snakes {
		if f.Snakes[i].ID == id {
			return &f.Snakes[i]
		}
	}
	return f.AddSnake(id)
}
