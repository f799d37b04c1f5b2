package engine

// Death records that a snake ran into another, or into itself. The killer may have died in the same tick.
type Death struct {
	Snake, Killer SnakeID
	Length        int
}

// claim holds two of the snakes whose heads are about to enter one cell, and whether any that enters it is safe.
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

// aim claims the cell that a head will enter, and lifts the tail so that another head may follow it. The tail's cell
// counts as growth still to come, so a snake that then has to wait loses no length.
func (w *World) aim(id SnakeID) {
	s := &w.snakes[id]
	if s.toGrow == 0 {
		w.put(s.At(s.length-1), 0)
		s.dropTail()
		s.toGrow++
	}
	s.to = w.Wrap(s.steer(s.turn))
	s.turn = Straight
	c := w.claims[s.to]
	if c.first == 0 {
		c.first = id
	} else {
		c.second = id
	}
	c.safe = c.safe || w.safe(id)
	w.claims[s.to] = c
}

// obstacle returns the snake in a head's way, or 0. If either is safe, they do each other no harm.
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
		s.toGrow--
		if w.At(s.to).Food() {
			s.toGrow++
		}
		w.put(s.Head(), w.bodyOf(id))
		s.advance(s.to, true)
	}
	w.put(s.Head(), w.headOf(id))
}

// restock removes rotten food, and adds a tenth of the food that is missing. An empty field fills in a few seconds.
func (w *World) restock() {
	for len(w.drops) > 0 && w.drops[0].expires <= w.tick {
		if p := w.drops[0].at; p.within(w.width, w.height) && w.At(p).Food() {
			w.put(p, 0)
		}
		w.drops = w.drops[1:]
	}
	missing := len(w.cells)/cellsPerFood - w.food
	for range (missing + 9) / 10 {
		p := Point{w.rng.intN(w.width), w.rng.intN(w.height)}
		if w.At(p) == 0 {
			w.put(p, foodCell)
		}
	}
}
