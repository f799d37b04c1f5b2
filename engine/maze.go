package engine

// maze marks the inner walls of a solo board.
type maze struct {
	width, height int
	cells         []bool
	count         int
}

func (m *maze) has(p Point) bool { return m.cells[p.Y*m.width+p.X] }

const (
	mazeAttempts = 60
	mazePieces   = 4
)

// newMaze drops bars and corners into one quadrant and repeats it four times.
// No piece touches another, the frame or the two middle rows and columns, even
// diagonally. So every free cell can be reached and none is a dead end.
func newMaze(seed uint64, width, height int) *maze {
	d := newDice(seed, mazeStream)
	m := &maze{width: width, height: height, cells: make([]bool, width*height)}
	pinwheel := d.below(2) == 0 && width == height
	for attempt, placed := 0, 0; attempt < mazeAttempts && placed < mazePieces; attempt++ {
		piece := m.rollPiece(&d)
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

// room is the part of a quadrant that pieces may take. It starts one cell in.
func (m *maze) room() (width, height int) { return m.width/2 - 2, m.height/2 - 2 }

func (m *maze) rollPiece(d *dice) []Point {
	width, height := m.room()
	p := Point{1 + d.below(width), 1 + d.below(height)}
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
		if !(Point{p.X - 1, p.Y - 1}).within(m.room()) {
			return false
		}
		for i := range 9 {
			if m.has(Point{p.X - 1 + i%3, p.Y - 1 + i/3}) {
				return false
			}
		}
	}
	return true
}

// raise builds p and its three images.
func (m *maze) raise(p Point, pinwheel bool) {
	opposite := Point{m.width - 1 - p.X, m.height - 1 - p.Y}
	images := [...]Point{p, opposite, {opposite.X, p.Y}, {p.X, opposite.Y}}
	if pinwheel {
		images[2], images[3] = Point{opposite.Y, p.X}, Point{p.Y, opposite.X}
	}
	for _, image := range images {
		m.cells[image.Y*m.width+image.X] = true
	}
	m.count += len(images)
}
