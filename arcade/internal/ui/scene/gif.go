package scene

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
	"strconv"

	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/engine"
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

// WriteGIF writes a replay as an animation without any name in it. It opens on the run's end, which a preview shows.
func WriteGIF(w io.Writer, replay *engine.Replay) error {
	replay.Seek(engine.MaxTicks)
	var (
		animation gif.GIF
		solo      Solo
		ticks     = replay.Game().Tick()
		stride    = max(1, (ticks+maxGIFFrames-3)/(maxGIFFrames-2))
		shown     *image.Paletted
	)
	add := func(delay int) {
		next := solo.picture(replay)
		animation.Image, animation.Delay = append(animation.Image, changes(shown, next)), append(animation.Delay, delay)
		shown = next
	}
	add(holdDelay)
	for replay.Seek(0); !replay.Done(); replay.Seek(replay.Game().Tick() + stride) {
		if stride > 1 {
			add(fastDelay)
		} else {
			add(int(replay.Game().Interval().Milliseconds() / 10))
		}
	}
	add(holdDelay)
	animation.Config = image.Config{ColorModel: shown.Palette, Width: shown.Rect.Dx(), Height: shown.Rect.Dy()}
	return gif.EncodeAll(w, &animation)
}

// gifColors end in the one that lets the last frame show through.
var gifColors = append(slices.Clone(theme.All()[0].Colors), color.Transparent)

func (s *Solo) picture(replay *engine.Replay) *image.Paletted {
	s.lay(ReplayMoment(replay), false)
	picture := image.NewPaletted(image.Rect(0, 0, s.grid.width*cellPixels, s.grid.height*cellPixels), gifColors)
	fill := func(r image.Rectangle, ink term.Ink) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				picture.Pix[y*picture.Stride+x] = uint8(ink)
			}
		}
	}
	for i, cell := range s.grid.cells {
		square := image.Rect(0, 0, cellPixels, cellPixels).Add(image.Pt(i%s.grid.width, i/s.grid.width).Mul(cellPixels))
		switch ink, shows := cell.next.pixel(); {
		case cell.next.shape == dot:
			fill(square.Inset(cellPixels/2-1), cell.next.ink)
		case cell.next.shape == apple:
			fill(square.Inset(3).Union(square.Inset(3).Add(image.Pt(0, 1))), ink)
			fill(image.Rect(8, 0, 11, 3).Add(square.Min), theme.Body)
		case shows:
			fill(square, ink)
		}
		for _, eye := range eyes[cell.next.shape] {
			fill(image.Rect(0, 0, 3, 3).Add(square.Min).Add(eye), 0)
		}
	}
	for i, digit := range strconv.Itoa(replay.Game().Score()) {
		for pixel := range 15 {
			if column, row := pixel%3, pixel/3; digitHas(digit, column, row) {
				corner := image.Pt(cellPixels+(4*i+column)*digitPixels, 3+row*digitPixels)
				fill(image.Rect(0, 0, digitPixels, digitPixels).Add(corner), theme.Flash)
			}
		}
	}
	return picture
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
			patch.Pix[i], changed = ink, changed.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1)
	}
	return patch.SubImage(changed).(*image.Paletted)
}
