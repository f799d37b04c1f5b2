package cli

import (
	"bufio"
	"fmt"

	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/arcade/internal/ui/scene"
)

// castChunk is how many bytes of an asciicast are drawn in one turn at the processor.
const castChunk = 32 << 10

func (c call) printCast(run runs.Replay) error {
	recording, err := run.Recording()
	if err != nil {
		return err
	}
	out := &turnWriter{call: c}
	if err := out.takeTurn(); err != nil {
		return err
	}
	defer out.endTurn()
	chunks := bufio.NewWriterSize(out, castChunk)
	title := fmt.Sprintf("%s, %s, run %d", run.Player, run.Mode, run.ID)
	if err := scene.WriteCast(chunks, recording, title, run.At); err != nil {
		return err
	}
	return chunks.Flush()
}

// turnWriter holds a turn from [runs.Service.TakeTurn], but gives it up during each write, so that a slow reader
// holds up nobody else at the same address.
type turnWriter struct {
	call
	// done ends the turn. It is nil while no turn is held.
	done func()
}

func (w *turnWriter) takeTurn() (err error) {
	w.done, err = w.node.Runs.TakeTurn(w.ctx, w.Actor)
	return err
}

func (w *turnWriter) endTurn() {
	if w.done != nil {
		w.done()
		w.done = nil
	}
}

func (w *turnWriter) Write(p []byte) (int, error) {
	w.endTurn()
	n, err := w.Out.Write(p)
	if err != nil {
		return n, err
	}
	return n, w.takeTurn()
}
