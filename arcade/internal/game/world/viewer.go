package world

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

// The most cells that anyone sees, in any window.
const (
	ViewWidth  = 30
	ViewHeight = 22
)

var variant = game.Variant{Kind: game.World}

// tickPatience is how long a viewer waits for a tick before looking anyway. A world stops when its last person leaves.
const tickPatience = 3 * Interval

// viewer is the [game.Source] of a member's surroundings, for them or for a spectator.
type viewer struct {
	// Marker makes up for a player's lag, and OnTick hears how late they see each tick. A spectator has neither.
	Marker game.Marker
	OnTick func(now time.Time, late time.Duration)

	member *Member
	frame  game.Frame
	// bodies holds the cells of all the frame's snakes.
	bodies []engine.Point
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
	ticked := v.hasNewTick(now)
	if ticked && v.OnTick != nil && !v.due.IsZero() {
		v.OnTick(now, now.Sub(v.due))
	}
	if ticked || v.frame.Board.Size != viewSize(limit) {
		v.look(limit)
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

// look brings the frame up to date.
func (v *viewer) look(limit game.Size) {
	m, f := v.member, &v.frame
	w := m.world
	w.mu.RLock()
	defer w.mu.RUnlock()
	v.due = w.due.Add(m.delay())

	f.Reset(variant, game.Board{Size: viewSize(limit), Edge: game.Open})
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
	f.Field.Standings = w.standings
	f.Field.Size.Width, f.Field.Size.Height = w.field.Size()

	marker := m.delayed(v.Marker)
	if f.Phase == game.Running && marker.Lead() > 0 {
		own := f.Snakes[f.Own]
		f.Marker = marker.Cell(own.Head, w.field.Snake(m.id).Heading(), f.Tick, w.field.Boosted(m.id), m.turns)
		f.HasMarker = true
	}
}

// addOwnSnake centres the view on the member's head, or on where it died, so that nobody has to look for their snake.
// Its cells are added with everyone's.
func (v *viewer) addOwnSnake() {
	m, f := v.member, &v.frame
	f.Own = 0
	own := f.AddSnake(int(m.id))
	own.Length = m.length
	own.Rank = m.rank
	own.Head = engine.Point{X: f.Board.Width / 2, Y: f.Board.Height / 2}
	f.Field.Corner = m.world.field.Wrap(engine.Point{X: m.head.X - own.Head.X, Y: m.head.Y - own.Head.Y})
	if m.id != 0 {
		return
	}
	own.Dead = true
	if m.killer == nil || m.killer == m {
		own.Fate.End = engine.EndSelf
		return
	}
	own.Fate.Killer = len(f.Snakes)
	f.AddSnake(0).Name = m.killer.name()
}

// addCells adds the food and the snakes that are in view.
func (v *viewer) addCells() {
	size := v.frame.Board.Size
	var buffer [ViewWidth * ViewHeight]engine.Cell
	cells := buffer[:size.Width*size.Height]
	v.member.world.field.Copy(cells, v.frame.Field.Corner, size.Width)

	parts := make([]part, 0, 256) // Few views hold more, so this stays on the stack.
	for y := range size.Height {
		for x, cell := range cells[y*size.Width:][:size.Width] {
			switch {
			case cell == 0:
			case cell.Food():
				v.frame.Food = append(v.frame.Food, engine.Point{X: x, Y: y})
			default:
				parts = append(parts, part(cell)<<16|part(y)<<8|part(x))
			}
		}
	}
	slices.Sort(parts)
	v.addSnakes(parts)
}

// part is a cell of a snake, and below that its row and column in the view. It is packed so that a plain sort brings
// each snake's parts together, with its head last.
type part uint32

func (p part) cell() engine.Cell   { return engine.Cell(p >> 16) }
func (p part) point() engine.Point { return engine.Point{X: int(p & 0xff), Y: int(p >> 8 & 0xff)} }

// addSnakes takes sorted parts. All bodies share one list, as a list for each would cost every player several KB.
func (v *viewer) addSnakes(parts []part) {
	v.bodies = slices.Grow(v.bodies[:0], len(parts))
	var snake *game.Snake
	start := 0
	for _, part := range slices.Backward(parts) {
		cell := part.cell()
		if snake == nil || snake.ID != int(cell.Snake()) {
			snake = v.snakeWithID(cell.Snake())
			start = len(v.bodies)
		}
		p := part.point()
		v.bodies = append(v.bodies, p)
		snake.Body = v.bodies[start:]
		snake.Safe = snake.Safe || cell.Safe()
		if cell.Heading() != engine.Straight {
			snake.Head = p
			snake.Heading = cell.Heading()
		}
	}
}

// snakeWithID adds a snake to the frame, unless it is the member's own, which is there already.
func (v *viewer) snakeWithID(id engine.SnakeID) *game.Snake {
	snake := &v.frame.Snakes[v.frame.Own]
	if id != v.member.id {
		snake = v.frame.AddSnake(int(id))
	}
	member := v.member.world.members[id]
	snake.Name = member.shownName
	snake.Bot = member.bot
	return snake
}
