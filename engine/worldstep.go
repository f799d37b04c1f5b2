package engine

// Death is a snake's running into another, or itself. Both IDs may be free again by now.
type Death struct {
	Snake, Killer SnakeID
	Length        int
}

// claim is the heads that are about to enter one cell: the first two, and whether any is safe.
type claim struct {
	first, second SnakeID
	safe          bool
}

// Step moves every snake at once, and then those in a boost once more. It returns who died.
func (w *World) Step() (deaths []Death) {
	deaths = w.move(deaths, func(SnakeID) bool { return true })
	deaths = w.move(deaths, func(id SnakeID) bool { return w.Boosted(id) > 0 })
	w.tick++
	for id := range w.living {
		if w.snakes[id].safeUntil == w.tick {
			w.lay(id)
		}
	}
	w.restock()
	return deaths
}

func (w *World) living(yield func(SnakeID) bool) {
	for id := range w.snakes {
		if w.snakes[id].length > 0 && !yield(SnakeID(id)) {
			return
		}
	}
}

// move finds every collision before it applies any, so that the order of the snakes decides none.
func (w *World) move(deaths []Death, moves func(SnakeID) bool) []Death {
	clear(w.claims)
	for id := range w.living {
		if moves(id) {
			w.aim(id)
		}
	}
	before := len(deaths)
	for id := range w.living {
		if s := &w.snakes[id]; moves(id) {
			if killer, harmless := w.obstacle(id); harmless {
				s.to = s.Head()
			} else if killer != 0 {
				deaths = append(deaths, Death{id, killer, s.Length()})
			}
		}
	}
	for _, death := range deaths[before:] {
		w.Remove(death.Snake)
	}
	for id := range w.living {
		if moves(id) {
			w.arrive(id)
		}
	}
	return deaths
}

// aim lets the tail leave before any head arrives. The cell is owed back, so a snake that has to wait loses no length.
func (w *World) aim(id SnakeID) {
	s := &w.snakes[id]
	if s.owed == 0 {
		w.put(s.At(s.length-1), 0)
		s.shed()
		s.owed++
	}
	s.to, s.turn = w.Wrap(s.steer(s.turn)), Straight
	c := w.claims[s.to]
	if c.first == 0 {
		c.first = id
	} else {
		c.second = id
	}
	c.safe = c.safe || w.safe(id)
	w.claims[s.to] = c
}

// obstacle is the snake in a head's way, or 0. If either is safe, they do each other no harm.
func (w *World) obstacle(id SnakeID) (other SnakeID, harmless bool) {
	to := w.snakes[id].to
	other = w.At(to).Snake()
	if other != 0 {
		return other, w.safe(id) || w.safe(other)
	}
	c := w.claims[to]
	other = c.first
	if other == id {
		other = c.second
	}
	return other, other != 0 && c.safe
}

func (w *World) arrive(id SnakeID) {
	s := &w.snakes[id]
	if s.to != s.Head() {
		s.owed--
		if w.At(s.to).Food() {
			s.owed++
		}
		w.put(s.Head(), w.bodyOf(id))
		s.advance(s.to, true)
	}
	w.put(s.Head(), w.headOf(id))
}

// restock brings a tenth of the food that is lacking, so that an empty field fills in a few seconds.
func (w *World) restock() {
	for ; len(w.drops) > 0 && w.drops[0].rots <= w.tick; w.drops = w.drops[1:] {
		if p := w.drops[0].at; p.within(w.width, w.height) && w.At(p).Food() {
			w.put(p, 0)
		}
	}
	for range (len(w.cells)/cellsPerFood - w.food + 9) / 10 {
		if p := (Point{w.dice.below(w.width), w.dice.below(w.height)}); w.At(p) == 0 {
			w.put(p, foodCell)
		}
	}
}
