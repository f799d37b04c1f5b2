package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/stdlib"
)

// copiedTables is every table but nodes and their claims. Each comes after the tables that it refers to.
var copiedTables = []string{"arcade", "players", "player_keys", "link_codes", "addresses", "runs",
	"boards", "bests", "score_counts", "reports", "blocks", "log", "log_links", "renames", "retractions",
	"run_parts", "leases", "settings", "newcomers", "appeals", "contests", "matches", "seats", "match_reports",
	"relists", "player_groups", "memberships", "member_identities", "bots"}

const copyBatchRows = 200

// Progress says how much of a table has been copied.
type Progress struct {
	Table       string
	Done, Total int
}

// CopyTo copies a SQLite arcade into an empty PostgreSQL database and checks
// the row counts. It is one transaction, schema included, so a failure changes nothing.
func (d *DB) CopyTo(ctx context.Context, url string, report func(Progress)) error {
	if d.dialect != sqliteDialect {
		return errors.New("only a SQLite arcade can be copied: use pg_dump for PostgreSQL")
	}
	config, name, err := parsePostgresURL(url)
	if err != nil {
		return err
	}
	if err := adaptToPooler(ctx, config); err != nil {
		return fmt.Errorf("cannot copy to %s: %w", name, err)
	}
	pool := stdlib.OpenDB(*config)
	defer pool.Close()
	err = transact(ctx, d.readers, &sqliteDialect.reads, func(source txn) error {
		return transact(ctx, pool, &postgresDialect.writes, func(target txn) error {
			if err := copyArcade(source, target, report); err != nil {
				return err
			}
			return d.checkUnchangedSince(source)
		})
	})
	if err != nil {
		return fmt.Errorf("cannot copy to %s: %w", name, d.explainDamage(err))
	}
	return nil
}

func (d *DB) checkUnchangedSince(snapshot txn) error {
	const query = `SELECT revision FROM arcade`
	then, err := one(snapshot, single[int64], query)
	if err != nil {
		return err
	}
	var now int64
	if err := d.readers.QueryRowContext(snapshot.ctx, query).Scan(&now); err != nil {
		return err
	}
	if now != then {
		return errors.New("the arcade changed during the copy: stop its server, and copy again")
	}
	return nil
}

func copyArcade(source, target txn, report func(Progress)) error {
	version, err := sqliteDialect.schemaVersion(source)
	if err != nil {
		return err
	}
	if err := target.prepareForCopy(version); err != nil {
		return err
	}
	for _, table := range copiedTables {
		if err := copyTable(source, target, table, report); err != nil {
			return fmt.Errorf("table %s: %w", table, err)
		}
	}
	return copySequences(source, target)
}

// copySequences copies the last ID that each table gave out, so that the ID of an erased row is never used again.
func copySequences(source, target txn) error {
	type sequence struct {
		table string
		last  int64
	}
	sequences, err := all(source, func(s *sequence) []any { return []any{&s.table, &s.last} },
		`SELECT name, seq FROM sqlite_sequence WHERE seq > 0`)
	if err != nil {
		return err
	}
	for _, s := range sequences {
		if !slices.Contains(copiedTables, s.table) {
			continue
		}
		if err := target.exec(`SELECT setval(pg_get_serial_sequence($1, 'id'), $2)`, s.table, s.last); err != nil {
			return err
		}
	}
	return nil
}

func (t txn) prepareForCopy(version int64) error {
	if err := t.exec(lockSchema); err != nil {
		return err
	}
	current, err := postgresDialect.schemaVersion(t)
	switch {
	case err != nil:
		return err
	case current == 0:
		return upgrade{dialect: postgresDialect, files: postgresDialect.migrations(), create: true}.apply(t)
	case current != version:
		return fmt.Errorf("it has format %d, not %d: use an empty database", current, version)
	}
	// A server that was started there and never played on left only its secret.
	if err := t.exec(`DELETE FROM arcade`); err != nil {
		return err
	}
	for _, table := range append([]string{"nodes"}, copiedTables...) {
		rows, err := t.countRows(table)
		if err != nil {
			return err
		}
		if rows > 0 {
			return fmt.Errorf("it already holds data (%s: %d): use an empty database", table, rows)
		}
	}
	return nil
}

func (t txn) countRows(table string) (int, error) {
	return one(t, single[int], `SELECT COUNT(*) FROM `+table)
}

func copyTable(source, target txn, table string, report func(Progress)) error {
	total, err := source.countRows(table)
	if err != nil {
		return err
	}
	progress := Progress{Table: table, Total: total}
	rows, err := source.tx.QueryContext(source.ctx, `SELECT * FROM `+table) //nolint:gosec // one of copiedTables
	if err != nil {
		return err
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	for {
		values, err := scanBatch(rows, types)
		if err != nil {
			return err
		}
		if len(values) == 0 {
			break
		}
		if err := target.exec(insertStatement(table, types, len(values)), values...); err != nil {
			return err
		}
		progress.Done += len(values) / len(types)
		report(progress)
	}
	copied, err := target.countRows(table)
	if err != nil {
		return err
	}
	if copied != total {
		return fmt.Errorf("%d rows arrived of %d", copied, total)
	}
	return nil
}

// scanBatch returns the values of the next rows as one flat list, with SQLite's 0 and 1 turned into booleans.
func scanBatch(rows *sql.Rows, types []*sql.ColumnType) (values []any, err error) {
	row := make([]any, len(types))
	pointers := make([]any, len(types))
	for i := range row {
		pointers[i] = &row[i]
	}
	for len(values) < copyBatchRows*len(types) && rows.Next() {
		if err := rows.Scan(pointers...); err != nil {
			return nil, err
		}
		for i, value := range row {
			if types[i].DatabaseTypeName() == "BOOLEAN" {
				value = value != int64(0)
			}
			values = append(values, value)
		}
	}
	return values, rows.Err()
}

func insertStatement(table string, types []*sql.ColumnType, values int) string {
	names := make([]string, len(types))
	for i, column := range types {
		names[i] = column.Name()
	}
	var tuples []string
	for first := 0; first < values; first += len(types) {
		slots := make([]string, len(types))
		for i := range slots {
			slots[i] = fmt.Sprint("$", first+i+1)
		}
		tuples = append(tuples, "("+strings.Join(slots, ", ")+")")
	}
	return "INSERT INTO " + table + " (" + strings.Join(names, ", ") + ") VALUES " + strings.Join(tuples, ", ")
}
