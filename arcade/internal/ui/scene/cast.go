package scene

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/charmbracelet/x/ansi"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
)

// castHeader is the first line of an asciicast.
type castHeader struct {
	Version   int    `json:"version"`
	Width     int    `json:"width"`
	Height    int    `json:"height"`
	Timestamp int64  `json:"timestamp"`
	Title     string `json:"title"`
}

// WriteCast writes a recording as an asciicast v2 file.
func WriteCast(w io.Writer, recording game.Recording, title string, at time.Time) error {
	size := term.DefaultSize
	out := json.NewEncoder(w)
	var elapsed time.Duration
	emit := func(output string) error { return out.Encode([]any{elapsed.Seconds(), "o", output}) }

	header := castHeader{Version: 2, Width: size.Width, Height: size.Height, Timestamp: at.Unix(), Title: title}
	if err := out.Encode(header); err != nil {
		return err
	}
	if err := emit(ansi.HideCursor); err != nil {
		return err
	}
	p := term.NewPainter(size, term.Look{Palette: theme.All()[0].Palette(term.Colors256)})
	place := Place{X: (size.Width - Full.Room(recording.Frame().Board).Width) / 2, Y: 1, Scale: Full}
	p.Text(place.X, 0, title, term.Style{FG: theme.Dim})
	var board Board
	for frame := range game.EveryFrame(recording) {
		board.Draw(p, place, frame, Style{})
		p.Text(place.X, size.Height-1, fmt.Sprint("Score ", frame.Score), term.Style{Bold: true})
		if err := emit(string(p.Frame())); err != nil {
			return err
		}
		if !recording.Done() {
			elapsed += recording.Hold()
		}
	}
	elapsed += time.Second
	return emit(ansi.ResetStyle + ansi.CursorPosition(1, size.Height) + ansi.ShowCursor + "\r\n")
}
