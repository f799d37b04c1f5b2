package db

import (
	"context"
	"slices"
)

// LogID numbers the log's entries in the order that they were committed.
type LogID int64

// LogEntry is a logged act, with the names that its players have now. A
// forgotten player's name is empty. A group too has its present name, except in the entry of a rename.
type LogEntry struct {
	Act
	ID                    LogID
	ActorName, PlayerName string
	// OldName is what a rename replaced.
	OldName string
	// Undoes is the entry that this entry took back, if any.
	Undoes LogID
	// Swept counts the players of a sweep or its undo. Blocks is true if it also blocked or unblocked an address range.
	Swept  int
	Blocks bool
}

// LogFilter selects log entries. Zero fields match every entry.
type LogFilter struct {
	// Player selects the acts on a player, and on any player who was merged into them.
	Player PlayerID
	// Actor is who acted. ByOperator selects what the operator did.
	Actor      PlayerID
	ByOperator bool
	// Folded lists only the first entry of a sweep, or of its undo.
	Folded        bool
	Action        Action
	After, Before LogID
	// With selects an entry and all the others of the same action, such as one for each run that a hide named.
	With  LogID
	Limit int
}

// appendLog logs steps as one action, and returns the new entries' IDs. Call it before applying the steps, as it stores
// what they replace.
func (t txn) appendLog(steps []step) ([]LogID, error) {
	type row struct {
		Act
		// These are the act's times as they are stored.
		At, Until int64
		// GroupName is a group's new name. A player's is kept out of the log, which is never erased.
		GroupName string
	}
	rows := make([]row, len(steps))
	for i, s := range steps {
		rows[i] = row{Act: s.logged, At: millis(s.logged.At), Until: millis(s.logged.Until)}
		if s.logged.Action == ActionRenameGroup {
			rows[i].GroupName = s.logged.NewName
		}
	}
	ids, err := all(t, single[LogID], `INSERT INTO log
		(at, actor_id, action, player_id, run_id, match_id, appeal_id, subject, reason, until, group_id, group_name)
		SELECT `+numberIn("At")+`, `+numberIn("Actor")+`, `+textIn("Action")+`, `+numberIn("Player")+`,
		`+numberIn("Run")+`, `+numberIn("Match")+`, `+numberIn("Appeal")+`, `+textIn("Subject")+`,
		`+textIn("Reason")+`, `+numberIn("Until")+`, `+numberIn("Group")+`,
		`+textIn("GroupName")+fromRows+inGivenOrder+` RETURNING id`, rowsOf(rows))
	if err != nil {
		return nil, err
	}
	slices.Sort(ids) // SQLite returns rows in any order
	return ids, t.linkEntries(ids, steps)
}

const (
	fromLog      = ` FROM log l LEFT JOIN renames n ON n.log_id = l.id LEFT JOIN log_links k ON k.log_id = l.id`
	isSweep      = `action IN ('sweep', 'unsweep')`
	countMembers = `SELECT COUNT(*) FROM log_links m JOIN log x ON x.id = m.log_id WHERE m.first_id = l.id AND x.`
	logFields    = `l.id, l.at, l.actor_id, l.action, l.player_id, l.run_id, l.match_id, l.appeal_id, l.group_id,
		COALESCE((SELECT name FROM player_groups WHERE id = l.group_id AND l.group_name = ''), l.subject),
		l.reason, l.until, COALESCE(n.old_name, ''), COALESCE(n.new_name, l.group_name),
		COALESCE(k.undoes, 0), COALESCE((SELECT name FROM players WHERE id = l.actor_id), ''),
		COALESCE((SELECT name FROM players WHERE id =
			(SELECT COALESCE(merged_into, id) FROM players WHERE id = l.player_id)), ''),
		CASE WHEN l.` + isSweep + ` THEN (` + countMembers + `player_id <> 0) ELSE 0 END,
		CASE WHEN l.` + isSweep + ` THEN (` + countMembers + `player_id = 0) > 1 ELSE FALSE END`
	selectLog = `SELECT ` + logFields + fromLog

	// An entry that voids a match names no player, but is about each of the match's players.
	aboutPlayer = `l.id IN (
		SELECT id FROM log WHERE player_id IN (SELECT id FROM players WHERE id = ? OR merged_into = ?)
		UNION ALL SELECT id FROM log WHERE action IN ('void', 'unvoid')
			AND match_id IN (SELECT match_id FROM seats WHERE player_id = ?))`

	sameAction = `l.id IN (SELECT log_id FROM log_links
		WHERE first_id = (SELECT first_id FROM log_links WHERE log_id = ?))`
)

func logColumns(e *LogEntry) []any {
	return []any{&e.ID, instant{&e.At}, &e.Actor, &e.Action, &e.Player, &e.Run, &e.Match, &e.Appeal, &e.Group,
		&e.Subject, &e.Reason, instant{&e.Until}, &e.OldName, &e.NewName, &e.Undoes,
		&e.ActorName, &e.PlayerName, &e.Swept, &e.Blocks}
}

// Log lists log entries, newest first.
func (d *DB) Log(ctx context.Context, want LogFilter) ([]LogEntry, error) {
	list := func(t txn) ([]LogEntry, error) { return t.log(want) }
	if want.Player != 0 || want.Action != "" || want.Folded {
		return search(ctx, d, list)
	}
	return read(ctx, d, list)
}

func (t txn) log(want LogFilter) ([]LogEntry, error) {
	var f filter
	match(&f, aboutPlayer, want.Player)
	match(&f, `l.actor_id IN (SELECT id FROM players WHERE id = ? OR merged_into = ?)`, want.Actor)
	if want.ByOperator {
		f.require(`l.actor_id = 0`)
	}
	if want.Folded {
		f.require(`NOT EXISTS (SELECT 1 FROM log head
			WHERE head.id = k.first_id AND head.id <> l.id AND head.` + isSweep + `)`)
	}
	match(&f, `l.action = ?`, want.Action)
	match(&f, `l.id > ?`, want.After)
	match(&f, `l.id < ?`, want.Before)
	match(&f, sameAction, want.With)
	return all(t, logColumns, selectLog+f.clause("l.id DESC", want.Limit), f.args...)
}
