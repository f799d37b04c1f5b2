// Package webhook tells a chat of new first places and of contests' results.
package webhook

import (
	"encoding/json"
	"fmt"
	"regexp"
	"time"

	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// event is a POST's body. Discord shows Content, and Slack Text.
type event struct {
	Event   string `json:"event"`
	Contest string `json:"contest,omitempty"`
	Player  string `json:"player,omitempty"`
	// Winners are all who share the first place, of whom Player got there first.
	Winners []string    `json:"winners"`
	Mode    engine.Mode `json:"mode"`
	Period  db.Period   `json:"period,omitempty"`
	Date    string      `json:"date,omitempty"`
	Score   int         `json:"score"`
	MS      int         `json:"ms,omitempty"`
	Run     db.RunID    `json:"run,omitempty"`
	URL     string      `json:"url,omitempty"`
	// Corrects is true if the event replaces an earlier event.
	Corrects bool `json:"corrects,omitempty"`

	Content  string `json:"content"`
	Text     string `json:"text"`
	Mentions struct {
		Parse [0]string `json:"parse"`
	} `json:"allowed_mentions"`
}

// notInNames matches the characters that no name should hold. Removing them keeps a name from mentioning anyone
// in the chat, or ending its code span.
var notInNames = regexp.MustCompile(`[^\w-]`)

func quoted(name string) string { return "`" + notInNames.ReplaceAllString(name, "") + "`" }

// maxNames keeps a message within the 2,000 characters that Discord takes.
const maxNames = 60

func quotedNames(names []string) string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = quoted(name)
	}
	return wording.JoinNames(all, maxNames)
}

// Announce puts an event in the journal for each piece of news.
func (s *Sender) Announce(news db.Announcements) error {
	var events []db.Event
	for _, first := range news.FirstPlaces {
		e := event{Event: "first-place", Mode: first.Board.Mode, Period: first.Board.Period(), Date: first.Board.Date(),
			Corrects: first.Corrects}
		events = append(events, s.encode(e, first.Leaders, firstPlaceText(first)))
	}
	for _, result := range news.Results {
		e := event{Event: "contest-result", Contest: result.Name, Mode: result.Mode, Corrects: result.Corrects}
		events = append(events, s.encode(e, result.Leaders, resultText(result.ContestResult)))
	}
	defer s.arrived.Send()
	return s.Journal.AddEvents(events, time.Now())
}

func firstPlaceText(first db.FirstPlace) string {
	period := "of " + first.Board.Date()
	if first.Board.Period() == db.PeriodAll {
		period = "of all time"
	} else if first.Board.Holds(db.DayOf(time.Now())) {
		period = "of the day"
	}
	place := fmt.Sprintf("first place %s in %s", period, first.Board.Mode)
	if len(first.Leaders) == 0 {
		return place + " is free again."
	}
	verb := "takes"
	if len(first.Leaders) > 1 {
		verb = "share"
	}
	return fmt.Sprintf("%s %s %s, with %s.", quotedNames(db.NamesIn(first.Leaders)), verb, place,
		wording.Points(first.Leaders[0].Points()))
}

func resultText(r db.ContestResult) string {
	verb := "wins"
	switch {
	case r.Cancelled:
		return quoted(r.Name) + " is cancelled, and has no winner."
	case len(r.Winners) == 0:
		return quoted(r.Name) + " is over, and nobody scored."
	case len(r.Winners) > 1:
		verb = "win"
	}
	return fmt.Sprintf("%s %s %s, with %s in %s. Players: %d.", quotedNames(r.Winners), verb, quoted(r.Name),
		wording.Points(r.Leader.Points()), r.Mode, r.Players)
}

// encode adds the leaders and the text to an event, and returns it ready for the journal.
func (s *Sender) encode(e event, leaders []db.Entry, text string) db.Event {
	e.Winners = db.NamesIn(leaders)
	if len(leaders) > 0 {
		first := leaders[0]
		e.Player = first.Player
		e.Score = first.Score
		e.MS = first.MS
		e.Run = first.Run
	}
	if e.Corrects {
		text = "Correction: " + text
	}
	if s.WebURL != "" && e.Run != 0 {
		e.URL = wording.ReplayURL(s.WebURL, e.Run.Game())
		text += " " + e.URL
	}
	e.Content, e.Text = text, text
	body, _ := json.Marshal(e) // An event holds only plain values, so this cannot fail.
	return db.Event{Body: body, Leaders: leaders}
}
