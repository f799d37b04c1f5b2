package moderation

import (
	"context"
	"fmt"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/zone"
	"arcade.example/snake/db"
)

// operatorName is who the log says made a change with the local program.
const operatorName = "operator"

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

	stored db.LogEntry
}

// DetailIn is Detail with its time, if it has one, in another zone than UTC.
func (e LogEntry) DetailIn(in zone.Zone) string { return detailOf(e.stored, in) }

// Describe puts a stored entry into words.
func Describe(e db.LogEntry) LogEntry {
	entry := LogEntry{
		ID:     e.ID,
		At:     e.At,
		Actor:  operatorName,
		Action: e.Action,
		Target: targetOf(e),
		Reason: e.Reason,
		Detail: detailOf(e, zone.Zone{}),
		Run:    e.Run,
		Until:  e.Until,
		Undoes: e.Undoes,
		stored: e,
	}
	if e.Actor != 0 {
		entry.Actor = displayName(e.Actor, e.ActorName)
	}
	return entry
}

func targetOf(e db.LogEntry) string {
	switch {
	case !e.Game().IsZero():
		return e.Game().String()
	case e.Appeal != 0:
		return fmt.Sprint("appeal ", e.Appeal)
	case action.Named(e.Action).On == action.Everyone:
		return "everyone"
	case e.Action == db.ActionAnswer || e.Player == 0:
		return e.Subject
	}
	return displayName(e.Player, e.PlayerName)
}

func detailOf(e db.LogEntry, in zone.Zone) string {
	switch {
	case e.Action == db.ActionSweep || e.Action == db.ActionUnsweep:
		return sweepDetail(e, in)
	case e.Action == db.ActionBan || !e.Until.IsZero():
		return in.Term(e.Until)
	case e.Run != 0 || e.Action == db.ActionAnswer:
		return "by " + displayName(e.Player, e.PlayerName)
	case e.Action == db.ActionRenameGroup:
		return "to " + e.NewName
	case e.Player != 0 && e.NewName != "":
		return "from " + e.OldName + " to " + e.NewName
	}
	return ""
}

func sweepDetail(e db.LogEntry, in zone.Zone) string {
	detail := fmt.Sprintf("(players: %d)", e.Swept)
	if e.Blocks {
		detail = fmt.Sprintf("(players: %d, and a block)", e.Swept)
	}
	return in.WithEnd(detail, e.Until)
}

// LogQuery narrows the log to what was done to a player, or by one. By may also be "operator".
type LogQuery struct {
	To, By string
	db.LogFilter
}

// Log lists the log, newest first. A sweep is one entry, except in a player's own history.
func (s *Service) Log(ctx context.Context, actor identity.Actor, q LogQuery) ([]LogEntry, error) {
	target, err := s.beginListing(ctx, actor, q.To)
	if err != nil {
		return nil, err
	}
	q.Player = target
	q.Folded = q.To == ""
	q.ByOperator = strings.EqualFold(q.By, operatorName)
	if q.By != "" && !q.ByOperator {
		moderator, err := s.findPlayer(ctx, q.By)
		if err != nil {
			return nil, err
		}
		q.Actor = moderator.ID
	}
	return s.logEntries(ctx, q.LogFilter)
}

func (s *Service) logEntries(ctx context.Context, filter db.LogFilter) ([]LogEntry, error) {
	entries, err := s.db.Log(ctx, filter)
	return convert(entries, Describe), err
}
