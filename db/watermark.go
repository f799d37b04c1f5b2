package db

import (
	"fmt"
	"strings"
)

// numberedTables are the tables whose IDs people see and type, and which must never give an ID out twice.
var numberedTables = [...]string{"players", "runs", "matches", "log", "appeals", "contests"}

// idMargin is how far IDs are moved past the journal's watermark after a restore. A journal can lag behind other nodes,
// or lose its last writes in a power cut.
const idMargin = 1000

// watermark is the high-water mark of a database: its revision and last IDs. They fall only if it goes back in time.
type watermark struct {
	revision int64
	// retractions is a random version, which changes with each new retraction.
	retractions int64
	// lastIDs are the highest IDs that were given out, in the order of numberedTables.
	lastIDs [len(numberedTables)]int64
}

func (m *watermark) columns() []any {
	fields := []any{&m.revision, &m.retractions}
	for i := range m.lastIDs {
		fields = append(fields, &m.lastIDs[i])
	}
	return fields
}

// selectWatermark is the query for a watermark. It finds no row on a standby, whose revision may lag and whose
// sequences run ahead.
func (d dialect) selectWatermark() string {
	fields := []string{"revision", "retractions_version"}
	for _, table := range numberedTables {
		fields = append(fields, fmt.Sprintf(d.lastID, table))
	}
	return `SELECT ` + strings.Join(fields, ", ") + ` FROM arcade WHERE ` + d.isPrimary
}

// behind reports whether a database that was once at the other watermark has gone back in time.
func (m watermark) behind(other watermark) bool {
	for i, last := range m.lastIDs {
		if last < other.lastIDs[i] {
			return true
		}
	}
	return m.revision < other.revision
}

// movePast raises the revision and the IDs past a watermark. It reports false if the database was not behind it.
func (d dialect) movePast(t txn, known watermark) (bool, error) {
	present, err := one(t, (*watermark).columns, d.selectWatermark())
	if err != nil {
		return false, err
	}
	// This write began by raising the revision, as every write does, so compare the revision from before that.
	present.revision--
	if !present.behind(known) {
		return false, nil
	}
	for i, table := range numberedTables {
		last := max(present.lastIDs[i], known.lastIDs[i]+idMargin)
		if err := t.exec(fmt.Sprintf(d.setLastID, table, last)); err != nil {
			return false, err
		}
	}
	// Ratings that are kept in memory may count matches that are gone.
	err = t.exec(`UPDATE arcade SET revision = $1, ratings_version = $2`,
		max(present.revision, known.revision)+1, newVersion())
	return true, err
}
