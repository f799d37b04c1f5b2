package db

import "strings"

// pastEntry is a log entry with what it replaced, and what has become of its target.
type pastEntry struct {
	LogEntry
	// replaced is the act that was in effect until this entry. It is zero if the log has none.
	replaced Act
	// wasReview is the run's review before this entry. It is empty for an entry from before format 4.
	wasReview string
	// nameLock is the lock that a rename replaced, unless the name has been locked or unlocked since.
	nameLock string
	// owner is the player whom the entry is about, or who owns its run today. It is 0 if the run is erased.
	owner PlayerID
	// named and sanctioned describe the owner. A player who is forgotten or merged has no name.
	named, sanctioned bool
	// reported is true if the run is in the queue for a report that came after the entry.
	reported bool
	// later lists the later entries of the same topic, newest first.
	later []laterEntry
}

type laterEntry struct {
	id, undoes LogID
	action     Action
}

const selectPastEntries = `SELECT ` + logFields + `,
	COALESCE(was.action, ''), COALESCE(was.reason, ''), COALESCE(was.at, 0), COALESCE(was.until, 0), k.was_review,
	CASE WHEN n.log_id IS NULL THEN ''
		WHEN EXISTS (SELECT 1 FROM log WHERE player_id = p.id AND id > l.id AND action IN ('lock', 'unlock'))
		THEN ` + nameLock + ` ELSE n.old_lock END,
	COALESCE(p.id, 0), p.name IS NOT NULL, COALESCE(` + isSanctioned + `, FALSE),
	EXISTS (SELECT 1 FROM reports x
		WHERE x.run_id = r.id AND r.review = 'queued' AND (x.at > l.at OR l.action = 'approve'))` +
	fromLog + `
	LEFT JOIN log was ON was.id = k.replaces
	LEFT JOIN runs r ON r.id = l.run_id
	LEFT JOIN players p ON p.id = CASE WHEN l.run_id = 0 THEN l.player_id ELSE r.player_id END`

func (e *pastEntry) columns() []any {
	return append(logColumns(&e.LogEntry),
		&e.replaced.Action, &e.replaced.Reason, instant{&e.replaced.At}, instant{&e.replaced.Until}, &e.wasReview,
		&e.nameLock, &e.owner, &e.named, &e.sanctioned, &e.reported)
}

// entriesToUndo lists all the entries of the same action as id, oldest first. It takes two queries, even for a sweep.
func (t txn) entriesToUndo(id LogID) ([]pastEntry, error) {
	ofAction := strings.ReplaceAll(sameAction, "?", "$1")
	entries, err := all(t, (*pastEntry).columns, selectPastEntries+` WHERE `+ofAction+` ORDER BY l.id`, id)
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, ErrNotFound
	}
	later, err := t.laterEntries(entries[0].ID)
	for i, e := range entries {
		entries[i].later = later[e.ID]
	}
	return entries, err
}

// laterEntries returns [pastEntry.later] for each entry of the action that begins with first.
func (t txn) laterEntries(first LogID) (map[LogID][]laterEntry, error) {
	type row struct {
		laterEntry
		after LogID
	}
	rows, err := all(t, func(r *row) []any { return []any{&r.after, &r.id, &r.undoes, &r.action} },
		`SELECT own.log_id, later.log_id, later.undoes, (SELECT action FROM log WHERE id = later.log_id)
		FROM log_links own JOIN log_links later ON later.topic = own.topic AND later.log_id > own.log_id
		WHERE own.first_id = $1 AND own.topic <> '' ORDER BY later.log_id DESC`, first)
	later := map[LogID][]laterEntry{}
	for _, r := range rows {
		later[r.after] = append(later[r.after], r.laterEntry)
	}
	return later, err
}
