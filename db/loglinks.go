package db

// Each log entry has a row in log_links, which holds what an undo needs:
//
//   - first_id is the first entry of the same action.
//   - undoes is the entry that it took back, or 0.
//   - topic is the same for entries that do an action or its opposite to one target.
//   - replaces is the entry of its topic that was in effect until then, or 0. That entry is never an undo.
//   - was_review is its run's review until then, which players' reports change too.
//
// The name that a rename replaced is in the table renames, so that it can be erased.

// topicOfRow is the topic of a row of [txn.linkEntries]. All the parts of a resumed run are one target.
var topicOfRow = `CASE WHEN ` + textIn("Kind") + ` = '' THEN '' ELSE (` + textIn("Kind") + `) || ' ' || CASE
	WHEN ` + numberIn("Run") + ` <> 0 THEN CAST(COALESCE(
		(SELECT first_id FROM run_parts WHERE run_id = ` + numberIn("Run") + `), ` + numberIn("Run") + `) AS TEXT)
	WHEN ` + numberIn("Match") + ` <> 0 THEN ` + textIn("Match") + `
	WHEN ` + numberIn("Group") + ` <> 0 THEN ` + textIn("Group") + `
	WHEN ` + numberIn("Player") + ` <> 0 THEN ` + textIn("Player") + `
	ELSE ` + textIn("Subject") + ` END END`

// storeReplaced fills in replaces for the action whose first entry is $1. An entry replaces the previous entry of its
// topic or, if that was an undo, the entry that the undo brought back.
const storeReplaced = `UPDATE log_links SET replaces = COALESCE((
		SELECT COALESCE(undone.replaces, previous.log_id)
		FROM log_links previous LEFT JOIN log_links undone ON undone.log_id = previous.undoes
		WHERE previous.topic = log_links.topic AND previous.log_id < log_links.log_id
		ORDER BY previous.log_id DESC LIMIT 1), 0)
	WHERE first_id = $1 AND topic <> ''`

// linkEntries stores the rows of log_links for one action. Entries and steps correspond by index.
func (t txn) linkEntries(entries []LogID, steps []step) error {
	type row struct {
		ID, Undoes LogID
		Kind       Action
		Act
	}
	rows := make([]row, len(steps))
	for i, s := range steps {
		rows[i] = row{ID: entries[i], Undoes: s.undoes, Kind: s.logged.Action.pair().action, Act: s.logged}
	}
	err := t.exec(`INSERT INTO log_links (log_id, first_id, undoes, topic, was_review)
		SELECT `+numberIn("ID")+`, CAST($2 AS BIGINT), `+numberIn("Undoes")+`, `+topicOfRow+`,
		COALESCE((SELECT review FROM runs WHERE runs.id = `+numberIn("Run")+`), '')`+fromRows, rowsOf(rows), entries[0])
	if err != nil {
		return err
	}
	return t.exec(storeReplaced, entries[0])
}
