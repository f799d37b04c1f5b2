package web

import (
	"bytes"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

const gifType = "image/gif"

// parseGamePath reads the number of a run or a match from the path. A run's page may be asked for as a GIF.
func parseGamePath(r *http.Request, kind string) (number int64, wantsGIF bool, err error) {
	text := r.PathValue("id")
	if r.Pattern == "GET "+runPattern {
		text, wantsGIF = strings.CutSuffix(text, ".gif")
	}
	number, err = strconv.ParseInt(text, 10, 64)
	if err != nil || number < 1 {
		return 0, false, refusal.New(refusal.NotFound, "there is no %s %.20q", kind, text)
	}
	return number, wantsGIF, nil
}

func canonicalGame(r *http.Request) string {
	number, wantsGIF, err := parseGamePath(r, "game")
	if err != nil {
		return err.Error()
	}
	address := fmt.Sprint(path.Dir(r.URL.Path), "/", number)
	if wantsGIF {
		address += ".gif"
	}
	return address
}

func (s *Site) apiRun(r *http.Request) (response, error) {
	id, _, err := parseGamePath(r, "run")
	if err != nil {
		return response{}, err
	}
	return asJSON(s.Runs.Replay(r.Context(), guest, db.RunID(id)))
}

// findRun does not read the run's record, which is costly for a long run.
func (s *Site) findRun(r *http.Request) (run db.Run, wantsGIF bool, err error) {
	id, wantsGIF, err := parseGamePath(r, "run")
	if err != nil {
		return db.Run{}, false, err
	}
	run, err = s.Runs.Run(r.Context(), guest, db.RunID(id))
	return run, wantsGIF, err
}

// run serves a run's page or its GIF.
func (s *Site) run(r *http.Request) (response, error) {
	run, wantsGIF, err := s.findRun(r)
	if err != nil {
		return response{}, err
	}
	if !wantsGIF {
		return render(s, r, "run", fmt.Sprintf("%s: %s in %s", run.Player, wording.Points(run.Points()), run.Mode), run)
	}
	return s.renderRun(r, run, "gif", func(recording game.Recording) (response, error) {
		var picture bytes.Buffer
		err := scene.WriteGIF(&picture, recording)
		return newResponse(gifType, picture.Bytes()), err
	})
}

func (s *Site) runFrames(r *http.Request) (response, error) {
	run, _, err := s.findRun(r)
	if err != nil {
		return response{}, err
	}
	return s.renderRun(r, run, "frames", func(recording game.Recording) (response, error) {
		return asJSON(replayOf(recording, run.Player, ""), nil)
	})
}

func (s *Site) renderRun(
	r *http.Request, run db.Run, kind string, render func(game.Recording) (response, error),
) (response, error) {
	return s.renderOnce(r, fmt.Sprintln(kind, run.ID.Game(), run.Player), func() (response, error) {
		replay, err := s.Runs.Replay(r.Context(), guest, run.ID)
		if err != nil {
			return response{}, err
		}
		recording, err := replay.Recording()
		if err != nil {
			return response{}, err
		}
		return render(recording)
	})
}
