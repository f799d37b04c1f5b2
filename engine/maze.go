package engine

// maze marks the inner walls of a solo board.
type maze [Side][Side]bool

const (
	mazeAttempts = 60
	mazePieces   = 4
	quadrant     = Side / 2
)

// newMaze drops bars and corners into one quadrant and repeats it four times.
// No piece touches another, the frame or the two middle rows and columns, even
// diagonally. So every free cell can be reached and none is a dead end.
func newMaze(seed uint64) *maze {
	d := newDice(seed, mazeStream)
	m := &maze{}
	pinwheel := d.below(2) == 0
	for attempt, placed := 0, 0; attempt < mazeAttempts && placed < mazePieces; attempt++ {
		piece := rollPiece(&d)
		if !m.fits(piece) {
			continue
		}
		placed++
		for _, p := range piece {
			m.raise(p, pinwheel)
		}
	}
	return m
}

func rollPiece(d *dice) []Point {
	p := Point{1 + d.below(quadrant-2), 1 + d.below(quadrant-2)}
	arms := [2]Direction{[]Direction{Left, Right}[d.below(2)], []Direction{Up, Down}[d.below(2)]}
	first := d.below(2)
	piece := []Point{p}
	for i, length := range [2]int{2 + d.below(3), d.below(3)} {
		for range length {
			p = p.Toward(arms[(first+i)%2])
			piece = append(piece, p)
		}
	}
	return piece
}

func (m *maze) fits(piece []Point) bool {
	for _, p := range piece {
		if !(Point{p.X - 1, p.Y - 1}).within(quadrant-2, quadrant-2) {
			return false
		}
		for i := range 9 {
			if m[p.Y-1+i/3][p.X-1+i%3] {
				return false
			}
		}
	}
	return true
}

// raise builds p and its three images.
func (m *maze) raise(p Point, pinwheel bool) {
	const last = Side - 1
	m[p.Y][p.X], m[last-p.Y][last-p.X] = true, true
	if pinwheel {
		m[p.X][last-p.Y], m[last-p.X][p.Y] = true, true
	} else {
		m[p.Y][last-p.X], m[last-p.Y][p.X] = true, true
	}
}
