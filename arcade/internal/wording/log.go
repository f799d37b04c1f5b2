package wording

import (
	"cmp"
	"fmt"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/db"
)

// Deed says what a log entry did.
func Deed(e moderation.LogEntry) string {
	deed := fmt.Sprint(e.Action, " ", e.Target)
	if e.Detail != "" {
		deed += " " + e.Detail
	}
	if e.Undoes != 0 {
		deed += fmt.Sprint(", undoing entry ", e.Undoes)
	}
	return deed
}

// Receipt tells whoever acted what was done to whom, until when, and the reason as stored.
func Receipt(e moderation.LogEntry) string {
	a := action.Named(e.Action)
	if a.TakesLength {
		e.Detail = identity.Term(e.Until)
	}
	switch {
	case e.Action == db.ActionSet && e.Undoes == 0:
		return fmt.Sprintf("Done: %s. Value: %s", Deed(e), cmp.Or(e.Reason, moderation.NoValue))
	case e.Action == db.ActionContest || e.Action == db.ActionEditContest:
		return fmt.Sprintf("Done: %s %s, %s %s", e.Action, e.Target, e.Reason, e.Detail)
	case a.Speaks && e.Undoes == 0:
		return fmt.Sprintf("Done: %s. Text: %s", Deed(e), e.Reason)
	case e.Reason != "":
		return fmt.Sprintf("Done: %s. Reason: %s", Deed(e), e.Reason)
	}
	return "Done: " + Deed(e)
}
