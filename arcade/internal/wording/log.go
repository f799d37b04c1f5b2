package wording

import (
	"cmp"
	"fmt"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/db"
)

// LoggedAction says what a log entry did.
func LoggedAction(e moderation.LogEntry) string {
	text := fmt.Sprint(e.Action, " ", e.Target)
	if e.Detail != "" {
		text += " " + e.Detail
	}
	if e.Undoes != 0 {
		text += fmt.Sprint(", undoing entry ", e.Undoes)
	}
	return text
}

// Receipt tells whoever acted what was done to whom, until when, and the reason as stored.
func Receipt(e moderation.LogEntry) string {
	a := action.Named(e.Action)
	if a.TakesLength {
		e.Detail = identity.Term(e.Until)
	}
	switch {
	case e.Action == db.ActionSet && e.Undoes == 0:
		return fmt.Sprintf("Done: %s. Value: %s", LoggedAction(e), cmp.Or(e.Reason, moderation.NoValue))
	case e.Action == db.ActionContest || e.Action == db.ActionEditContest:
		return fmt.Sprintf("Done: %s %s, %s %s", e.Action, e.Target, e.Reason, e.Detail)
	case a.TakesText && e.Undoes == 0:
		return fmt.Sprintf("Done: %s. Text: %s", LoggedAction(e), e.Reason)
	case e.Reason != "":
		return fmt.Sprintf("Done: %s. Reason: %s", LoggedAction(e), e.Reason)
	}
	return "Done: " + LoggedAction(e)
}
