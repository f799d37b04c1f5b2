package db

import "context"

// LogID numbers the log's entries in the order that they were committed.
type LogID int64

// LogEntry is a logged act, with the names that its players have now. A
// forgotten player's name is empty.
type LogEntry struct {
	Act
	ID                    LogID
	ActorName, PlayerName string
	// OldName is what a rename replaced.
	OldName string
}

// LogFilter selects log entries. Zero fields match every entry.
type LogFilter struct {
	// Player is who was acted on, or a player that they have since merged with.
	Player        PlayerID
	Action        Action
	After, Before LogID
	Limit         int
}

func (t txn) appendLog(a Act) (LogID, error) {
	return one(t, single[LogID], `INSERT INTO log (at, actor_id, action, player_id, run_id, subject, reason, until)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id`,
		millis(a.At), a.Actor, a.Action, a.Player, a.Run, a.Subject, a.Reason, millis(a.Until))
}

// Log lists log entries, newest first.
func (d *DB) Log(ctx context.Context, want LogFilter) ([]LogEntry, error) {
	var f filter
	match(&f, `l.player_id IN (SELECT id FROM players WHERE id = ? OR merged_into = ?)`, want.Player)
	match(&f, `l.action = ?`, want.Action)
	match(&f, `l.id > ?`, want.After)
	match(&f, `l.id < ?`, want.Before)
	query := `SELECT l.id, l.at, l.actor_id, l.action, l.player_id, l.run_id, l.subject, l.reason, l.until,
		COALESCE(n.old_name, ''), COALESCE(n.new_name, ''), COALESCE((SELECT name FROM players WHERE id = l.actor_id), ''),
		COALESCE((SELECT name FROM players WHERE id = (SELECT COALESCE(merged_into, id) FROM players WHERE id = l.player_id)), '')
		FROM log l LEFT JOIN renames n ON n.log_id = l.id`
	return read(ctx, d, func(t txn) ([]LogEntry, error) {
		return all(t, func(e *LogEntry) []any {
			return []any{&e.ID, instant{&e.At}, &e.Actor, &e.Action, &e.Player, &e.Run, &e.Subject, &e.Reason, instant{&e.Until},
				&e.OldName, &e.NewName, &e.ActorName, &e.PlayerName}
		}, query+f.clause("l.id DESC", want.Limit), f.args...)
	})
}
