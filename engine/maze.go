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
	random := newRNG(seed, mazeStream)
	m := &maze{width: width, height: height, cells: make([]bool, width*height)}
	pinwheel := random.intN(2) == 0 && width == height
	for attempt, placed := 0, 0; attempt < mazeAttempts && placed < mazePieces; attempt++ {
		piece := m.randomPiece(&random)
		if !m.fits(piece) {
			continue
		}
		placed++
		for _, p := range piece {
			m.addWalls(p, pinwheel)
		}
	}
	return m
}

// pieceArea returns the size of the part of a quadrant that pieces may take, which starts at cell (1, 1).
func (m *maze) pieceArea() (width, height int) { return m.width/2 - 2, m.height/2 - 2 }

// randomPiece returns a bar or a corner. Released runs depend on the order in which it draws its numbers.
func (m *maze) randomPiece(random *rng) []Point {
	width, height := m.pieceArea()
	p := Point{1 + random.intN(width), 1 + random.intN(height)}
	horizontal := [2]Direction{Left, Right}[random.intN(2)]
	vertical := [2]Direction{Up, Down}[random.intN(2)]
	arms := [2]Direction{horizontal, vertical}
	first := random.intN(2)
	lengths := [2]int{2 + random.intN(3), random.intN(3)}
	piece := []Point{p}
	for i, length := range lengths {
		for range length {
			p = p.Toward(arms[(first+i)%2])
			piece = append(piece, p)
		}
	}
	return piece
}

func (m *maze) fits(piece []Point) bool {
	for _, p := range piece {
		if !(Point{p.X - 1, p.Y - 1}).within(m.pieceArea()) {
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

// addWalls puts a wall on p and on its image in each other quadrant: rotated for a pinwheel, and otherwise mirrored.
func (m *maze) addWalls(p Point, pinwheel bool) {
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
