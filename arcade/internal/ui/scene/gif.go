package scene

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
	"strconv"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
)

const (
	// maxGIFFrames is what a longer run is sped up to fit.
	maxGIFFrames = 300
	cellPixels   = 16
	// The score is written on the top wall, in squares of digitPixels.
	digitPixels = 2
	// Delays are in hundredths of a second.
	fastDelay, holdDelay = 7, 150
)

// WriteGIF writes a recording as an animation without any name in it. It opens on the end, which is what a preview
// shows.
func WriteGIF(w io.Writer, recording game.Recording) error {
	var (
		animation gif.GIF
		board     Board
		shown     *image.Paletted
	)
	add := func(delay int) {
		next := board.picture(recording.Frame())
		animation.Image = append(animation.Image, changes(shown, next))
		animation.Delay = append(animation.Delay, delay)
		shown = next
	}
	game.SeekEnd(recording)
	add(holdDelay)
	const framesBetweenEnds = maxGIFFrames - 2
	stride := max(1, (recording.Position()+framesBetweenEnds-1)/framesBetweenEnds)
	for recording.Seek(0); !recording.Done(); recording.Seek(recording.Position() + stride) {
		if stride > 1 {
			add(fastDelay)
		} else {
			add(int(recording.Hold().Milliseconds() / 10))
		}
	}
	add(holdDelay)
	animation.Config = image.Config{ColorModel: shown.Palette, Width: shown.Rect.Dx(), Height: shown.Rect.Dy()}
	return gif.EncodeAll(w, &animation)
}

// gifColors end in the transparent one, which lets the last picture show through.
var gifColors = append(slices.Clone(theme.All()[0].Colors), color.Transparent)

// gifLook has colours, so that no snake is drawn as it would be in plain text.
var gifLook = term.Look{Palette: theme.All()[0].Palette(term.Colors256)}

func (b *Board) picture(f *game.Frame) *image.Paletted {
	b.lay(f, Style{}, gifLook, Full)
	g := &b.grid
	picture := image.NewPaletted(image.Rect(0, 0, g.width*cellPixels, g.height*cellPixels), gifColors)
	for i, cell := range g.cells {
		paintTile(picture, image.Pt(i%g.width, i/g.width).Mul(cellPixels), cell.next)
	}
	paintScore(picture, f.Score)
	return picture
}

func paintTile(picture *image.Paletted, corner image.Point, t tile) {
	square := image.Rect(0, 0, cellPixels, cellPixels).Add(corner)
	switch ink, shows := t.pixel(); {
	case t.shape == dot:
		fill(picture, square.Inset(cellPixels/2-1), t.ink)
	case t.shape == apple:
		fruit, leaf := image.Rect(3, 3, 13, 14), image.Rect(8, 0, 11, 3)
		fill(picture, fruit.Add(corner), ink)
		fill(picture, leaf.Add(corner), theme.Body)
	case shows:
		fill(picture, square, ink)
	}
	for _, eye := range eyes[t.shape] {
		fill(picture, image.Rect(0, 0, 3, 3).Add(corner).Add(eye), 0)
	}
}

func paintScore(picture *image.Paletted, score int) {
	for i, digit := range strconv.Itoa(score) {
		for pixel := range digitWidth * digitHeight {
			column, row := pixel%digitWidth, pixel/digitWidth
			if digitHas(digit, column, row) {
				corner := image.Pt(cellPixels+(i*(digitWidth+1)+column)*digitPixels, 3+row*digitPixels)
				fill(picture, image.Rect(0, 0, digitPixels, digitPixels).Add(corner), theme.Flash)
			}
		}
	}
}

func fill(picture *image.Paletted, r image.Rectangle, ink term.Ink) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			picture.Pix[y*picture.Stride+x] = uint8(ink)
		}
	}
}

var eyes = [shapes][]image.Point{
	headUp: {{3, 3}, {10, 3}}, headDown: {{3, 10}, {10, 10}}, headLeft: {{3, 3}, {3, 10}}, headRight: {{10, 3}, {10, 10}},
}

// changes is the least rectangle that turns one picture into the next, and is clear where they agree.
func changes(shown, next *image.Paletted) *image.Paletted {
	if shown == nil {
		return next
	}
	changed, patch := image.Rectangle{}, image.NewPaletted(next.Rect, gifColors)
	for i, ink := range next.Pix {
		patch.Pix[i] = uint8(len(gifColors) - 1)
		if ink != shown.Pix[i] {
			x, y := i%next.Stride, i/next.Stride
			patch.Pix[i] = ink
			changed = changed.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1)
	}
	return patch.SubImage(changed).(*image.Paletted)
}
