// Package webhook tells a chat of new first places and of contests' results.
package webhook

import (
	"encoding/json"
	"fmt"
	"regexp"

	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// event is a POST's body. Discord shows Content, and Slack Text.
type event struct {
	Event   string      `json:"event"`
	Contest string      `json:"contest,omitempty"`
	Player  string      `json:"player,omitempty"`
	Mode    engine.Mode `json:"mode"`
	Period  db.Period   `json:"period,omitempty"`
	Score   int         `json:"score"`
	MS      int         `json:"ms,omitempty"`
	Run     db.RunID    `json:"run,omitempty"`
	URL     string      `json:"url,omitempty"`

	Content  string `json:"content"`
	Text     string `json:"text"`
	Mentions struct {
		Parse [0]string `json:"parse"`
	} `json:"allowed_mentions"`
}

// notInNames is all that no name should hold. Without it, nothing can mention anyone or end a code span.
var notInNames = regexp.MustCompile(`[^\w-]`)

func quoted(name string) string { return "`" + notInNames.ReplaceAllString(name, "") + "`" }

// FirstPlace queues the news of one.
func (s *Sender) FirstPlace(board db.Board, entry db.Entry) {
	period := map[db.Period]string{db.PeriodAll: "of all time", db.PeriodDay: "of the day"}[board.Period]
	s.queue(event{Event: "first-place", Mode: board.Mode, Period: board.Period}, entry,
		fmt.Sprintf("%s takes first place %s in %s, with %s.", quoted(entry.Player), period, board.Mode,
			wording.Points(entry.Points())))
}

// Result queues the news of a contest's.
func (s *Sender) Result(contest service.ContestSummary) {
	text, winner := quoted(contest.Name)+" is over, and nobody scored.", contest.Leader
	if winner.Run != 0 {
		text = fmt.Sprintf("%s wins %s, with %s in %s. Players: %d.", quoted(winner.Player), quoted(contest.Name),
			wording.Points(winner.Points()), contest.Mode, contest.Players)
	}
	s.queue(event{Event: "contest-result", Contest: contest.Name, Mode: contest.Mode}, winner, text)
}

func (s *Sender) queue(e event, entry db.Entry, text string) {
	if e.Player, e.Score, e.MS, e.Run = entry.Player, entry.Score, entry.MS, entry.Run; s.WebURL != "" && e.Run != 0 {
		e.URL = wording.RunURL(s.WebURL, e.Run)
		text += " " + e.URL
	}
	e.Content, e.Text = text, text
	body, _ := json.Marshal(e) // it holds only strings and numbers
	select {
	case s.waiting <- body:
	default:
		s.Log.Warn("the webhook is too far behind, so an event was dropped")
	}
}
