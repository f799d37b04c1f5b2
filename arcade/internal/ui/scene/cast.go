package scene

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/charmbracelet/x/ansi"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/engine"
)

// ReplayMoment is a replay's present moment.
func ReplayMoment(replay *engine.Replay) Moment {
	game := replay.Game()
	return Moment{Game: game, Crashed: Crashed(game.End())}
}

// Crashed reports whether a run ended with the snake hitting something.
func Crashed(end engine.End) bool { return end == engine.EndWall || end == engine.EndSelf }

// WriteCast writes a replay as an asciicast v2 recording.
func WriteCast(w io.Writer, replay *engine.Replay, title string, at time.Time) error {
	size := term.Usual
	out := json.NewEncoder(w)
	err := out.Encode(struct {
		Version   int    `json:"version"`
		Width     int    `json:"width"`
		Height    int    `json:"height"`
		Timestamp int64  `json:"timestamp"`
		Title     string `json:"title"`
	}{2, size.Width, size.Height, at.Unix(), title})
	var elapsed time.Duration
	emit := func(output string) {
		if err == nil {
			err = out.Encode([]any{elapsed.Seconds(), "o", output})
		}
	}
	var picture Solo
	picture.Follow(solo.OutlineOf(replay.Game()))
	p := term.NewPainter(size, term.Look{Palette: theme.All()[0].Palette(term.Colors256)})
	left := (size.Width - picture.Room(Full).Width) / 2
	p.Text(left, 0, title, term.Style{FG: theme.Dim})
	for emit(ansi.HideCursor); err == nil; replay.Step() {
		picture.Draw(p, Place{left, 1, Full}, ReplayMoment(replay))
		p.Text(left, size.Height-1, fmt.Sprint("Score ", replay.Game().Score()), term.Style{Bold: true})
		emit(string(p.Frame()))
		if replay.Done() {
			break
		}
		elapsed += replay.Game().Interval()
	}
	elapsed += time.Second
	emit(ansi.ResetStyle + ansi.CursorPosition(1, size.Height) + ansi.ShowCursor + "\r\n")
	return err
}
