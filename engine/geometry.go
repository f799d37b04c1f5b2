package engine

import "fmt"

// Point is a cell. X grows to the right and Y downwards, both from 0.
type Point struct{ X, Y int }

// Toward returns the neighbouring cell in direction d.
func (p Point) Toward(d Direction) Point {
	switch d {
	case Up:
		p.Y--
	case Down:
		p.Y++
	case Left:
		p.X--
	case Right:
		p.X++
	}
	return p
}

func (p Point) within(width, height int) bool {
	return p.X >= 0 && p.X < width && p.Y >= 0 && p.Y < height
}

// Direction is one of the letters U, D, L and R.
type Direction byte

// The four directions. Straight is no direction: the snake keeps its heading.
const (
	Straight Direction = 0
	Up       Direction = 'U'
	Down     Direction = 'D'
	Left     Direction = 'L'
	Right    Direction = 'R'
)

// Crosses reports whether d is a right angle from heading, which makes it a turn.
func (d Direction) Crosses(heading Direction) bool {
	return d.valid() && d.vertical() != heading.vertical()
}

func (d Direction) vertical() bool { return d == Up || d == Down }

func (d Direction) valid() bool { return d.vertical() || d == Left || d == Right }

// String returns the direction's letter.
func (d Direction) String() string { return string(rune(d)) }

// MarshalText writes the direction's letter.
func (d Direction) MarshalText() ([]byte, error) { return []byte{byte(d)}, nil }

// UnmarshalText accepts U, D, L or R.
func (d *Direction) UnmarshalText(text []byte) error {
	if len(text) != 1 || !Direction(text[0]).valid() {
		return badDirection(string(text))
	}
	*d = Direction(text[0])
	return nil
}

func badDirection(text string) error {
	return fmt.Errorf("direction %q is not one of U, D, L and R", text)
}
