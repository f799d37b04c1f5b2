package service

import (
	"context"
	"fmt"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/db"
)

// LogEntry is a line of the moderators' log.
type LogEntry struct {
	ID     db.LogID  `json:"id"`
	At     time.Time `json:"at"`
	Actor  string    `json:"actor"`
	Action db.Action `json:"action"`
	Target string    `json:"target"`
	Reason string    `json:"reason"`
	// Detail is whose run it is, how long a sanction lasts, or both names of a rename.
	Detail string    `json:"detail,omitempty"`
	Run    db.RunID  `json:"run,omitempty"`
	Until  time.Time `json:"until,omitzero"`
	// Undoes is the entry that this one took back.
	Undoes db.LogID `json:"undoes,omitempty"`
}

func describe(e db.LogEntry) LogEntry {
	entry := LogEntry{ID: e.ID, At: e.At, Actor: "operator", Action: e.Action, Reason: e.Reason,
		Target: displayName(e.Player, e.PlayerName), Run: e.Run, Until: e.Until, Undoes: e.Undoes}
	if e.Actor != 0 {
		entry.Actor = displayName(e.Actor, e.ActorName)
	}
	switch {
	case e.Run != 0:
		entry.Target, entry.Detail = fmt.Sprint("run ", e.Run), "by "+entry.Target
	case action.Named(e.Action).On == action.Everyone:
		entry.Target = "everyone"
	case e.Action == db.ActionAnswer:
		entry.Target, entry.Detail = e.Subject, "by "+entry.Target
	case e.Player == 0:
		entry.Target = e.Subject
	case e.NewName != "":
		entry.Detail = "from " + e.OldName + " to " + e.NewName
	}
	if e.Action == db.ActionBan || !e.Until.IsZero() {
		entry.Detail = identity.Term(e.Until)
	}
	if e.Action == db.ActionSweep || e.Action == db.ActionUnsweep {
		members := fmt.Sprint("(players: ", e.Swept, map[bool]string{true: ", and a block"}[e.Blocks], ") ")
		entry.Detail = strings.TrimSpace(members + entry.Detail)
	}
	return entry
}

// LogQuery narrows the log to what was done to a player, or by one. By may also be "operator".
type LogQuery struct {
	To, By string
	db.LogFilter
}

// Log lists the log, newest first. A sweep is one entry, except in a player's own history.
func (s *Service) Log(ctx context.Context, actor identity.Actor, q LogQuery) (_ []LogEntry, err error) {
	if q.Player, err = s.staffAbout(ctx, actor, q.To); err != nil {
		return nil, err
	}
	q.Folded, q.ByOperator = q.To == "", strings.EqualFold(q.By, "operator")
	if q.By != "" && !q.ByOperator {
		by, err := s.findPlayer(ctx, q.By)
		q.Actor = by.ID
		if err != nil {
			return nil, err
		}
	}
	return s.logEntries(ctx, q.LogFilter)
}

func (s *Service) logEntries(ctx context.Context, filter db.LogFilter) ([]LogEntry, error) {
	entries, err := s.db.Log(ctx, filter)
	return convert(entries, describe), err
}
