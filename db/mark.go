package db

import (
	"fmt"
	"strings"
)

// numberedTables are those whose IDs people see and type.
var numberedTables = [...]string{"players", "runs", "matches", "log", "appeals", "contests"}

// idMargin is how far IDs move past a mark. A journal can lag behind other nodes, or lose its end in a power cut.
const idMargin = 1000

// mark is how far a database has got.
type mark struct {
	revision int64
	// retractions is a random version, which changes with each new one.
	retractions int64
	// lastIDs are the highest that were given out, in the order of numberedTables.
	lastIDs [len(numberedTables)]int64
}

func (m *mark) columns() []any {
	fields := []any{&m.revision, &m.retractions}
	for i := range m.lastIDs {
		fields = append(fields, &m.lastIDs[i])
	}
	return fields
}

// selectMark finds no row on a standby, which may lag, and whose sequences run ahead.
func (d dialect) selectMark() string {
	fields := []string{"revision", "retractions_version"}
	for _, table := range numberedTables {
		fields = append(fields, fmt.Sprintf(d.lastID, table))
	}
	return `SELECT ` + strings.Join(fields, ", ") + ` FROM arcade WHERE ` + d.isPrimary
}

// behind reports whether a database that was once at the other mark has gone back in time.
func (m mark) behind(other mark) bool {
	for i, last := range m.lastIDs {
		if last < other.lastIDs[i] {
			return true
		}
	}
	return m.revision < other.revision
}

// movePast makes sure that nothing up to a mark is given out again. It reports false if that was so already.
func (d dialect) movePast(t txn, known mark) (bool, error) {
	present, err := one(t, (*mark).columns, d.selectMark())
	if err != nil {
		return false, err
	}
	// This write began by raising the revision, as every write does. What counts is where it was before.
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
