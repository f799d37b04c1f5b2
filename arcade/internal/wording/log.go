package wording

import (
	"cmp"
	"fmt"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/arcade/internal/zone"
	"arcade.example/snake/db"
)

// LoggedAction says what a log entry did.
func LoggedAction(e moderation.LogEntry, in zone.Zone) string { return actionWith(e, e.DetailIn(in)) }

func actionWith(e moderation.LogEntry, detail string) string {
	text := fmt.Sprint(e.Action, " ", e.Target)
	if detail != "" {
		text += " " + detail
	}
	if e.Undoes != 0 {
		text += fmt.Sprint(", undoing entry ", e.Undoes)
	}
	return text
}

// Receipt tells whoever acted what was done to whom, until when, and the reason as stored.
func Receipt(e moderation.LogEntry, in zone.Zone) string {
	a := action.Named(e.Action)
	detail := e.DetailIn(in)
	if a.TakesLength {
		detail = in.Term(e.Until)
	}
	done := "Done: " + actionWith(e, detail)
	switch {
	case e.Action == db.ActionSet && e.Undoes == 0:
		return done + ". Value: " + cmp.Or(e.Reason, moderation.NoValue)
	case e.Action == db.ActionContest || e.Action == db.ActionEditContest:
		return fmt.Sprintf("Done: %s %s, %s %s", e.Action, e.Target, e.Reason, detail)
	case a.TakesText && e.Undoes == 0:
		return done + ". Text: " + e.Reason
	case e.Reason != "":
		return done + ". Reason: " + e.Reason
	}
	return done
}
