package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"
)

// txn is a transaction with the context that it runs in.
type txn struct {
	ctx context.Context
	tx  *sql.Tx
	// deferred is nil unless this is a concurrent write.
	deferred *deferredChanges
}

func transact(ctx context.Context, pool *sql.DB, options *sql.TxOptions, work func(txn) error) error {
	tx, err := pool.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // does nothing after a commit
	if err := work(txn{ctx: ctx, tx: tx}); err != nil {
		return err
	}
	return tx.Commit()
}

// attempt runs one transaction within the timeout. If PostgreSQL is late or read-only, it drops the connections.
func (d *DB) attempt(ctx context.Context, run func(context.Context) error) error {
	if d.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, d.timeout)
		defer cancel()
	}
	err := run(ctx)
	late := err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded)
	if isReadOnly(err) || late && d.dialect == postgresDialect {
		d.dropConnections()
	}
	if late {
		return fmt.Errorf("%s did not answer in time: %w", d.name, err)
	}
	return d.explainDamage(err)
}

func (d *DB) explainDamage(err error) error {
	if isDamage(err) {
		return fmt.Errorf("cannot use %s: %w", d.name, errDamaged)
	}
	return err
}

// raiseRevision is part of every write. That row stays locked until the commit, so revisions commit in order.
const raiseRevision = `UPDATE arcade SET revision = revision + 1`

// write runs work with no other writer, so that what it reads stays true, and the log's IDs commit in order.
func (d *DB) write(ctx context.Context, work func(txn) error) error {
	return d.writeWith(ctx, d.dialect.beginWrite, work)
}

// writeWith commits work, and returns only once the journal has the new watermark. So no user is told of a write that a
// restore could undo unnoticed.
func (d *DB) writeWith(ctx context.Context, begin string, work func(txn) error) error {
	if err := d.commit(ctx, begin, work); err != nil {
		return err
	}
	_ = d.SyncJournal(ctx) // the write is done, and a server's poll tries this again
	return nil
}

func (d *DB) commit(ctx context.Context, begin string, work func(txn) error) error {
	run := func(ctx context.Context) error {
		return transact(ctx, d.writer, &d.dialect.writes, func(t txn) error {
			if err := t.exec(begin); err != nil {
				return err
			}
			return work(t)
		})
	}
	err := d.attempt(ctx, run)
	if isReadOnly(err) { // nothing was written, and a new connection may find the new primary
		err = d.attempt(ctx, run)
	}
	return err
}

// read runs work against one snapshot.
func read[T any](ctx context.Context, d *DB, work func(txn) (T, error)) (result T, err error) {
	err = d.attempt(ctx, func(ctx context.Context) error {
		result, err = snapshot(ctx, d, work)
		return err
	})
	return result, err
}

// snapshot is [read] without the timeout.
func snapshot[T any](ctx context.Context, d *DB, work func(txn) (T, error)) (result T, err error) {
	err = transact(ctx, d.readers, &d.dialect.reads, func(t txn) error {
		result, err = work(t)
		return err
	})
	return result, err
}

// readRow is [read] for a single row, which needs no transaction.
func (d *DB) readRow(ctx context.Context, into []any, query string, args ...any) error {
	return d.attempt(ctx, func(ctx context.Context) error {
		return scanRow(d.readers.QueryRowContext(ctx, query, args...), into)
	})
}

func scanRow(row *sql.Row, into []any) error {
	if err := row.Scan(into...); !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	return ErrNotFound
}

func unlessNotFound(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

func (t txn) exec(query string, args ...any) error {
	_, err := t.tx.ExecContext(t.ctx, query, args...)
	return err
}

// execEach runs statements that all take the same arguments.
func (t txn) execEach(queries []string, args ...any) error {
	for _, query := range queries {
		if err := t.exec(query, args...); err != nil {
			return err
		}
	}
	return nil
}

// change is exec for a statement that must touch a row. It returns ifNone if the statement touches none.
func (t txn) change(ifNone error, query string, args ...any) error {
	result, err := t.tx.ExecContext(t.ctx, query, args...)
	if err != nil {
		return err
	}
	rows, err := result.RowsAffected()
	if err != nil {
		return err
	}
	if rows == 0 {
		return ifNone
	}
	return nil
}

// columns points at the fields that a row is scanned into.
type columns[T any] func(*T) []any

func single[T any](value *T) []any { return []any{value} }

// one returns the first row of a query, or [ErrNotFound].
func one[T any](t txn, into columns[T], query string, args ...any) (value T, err error) {
	err = scanRow(t.tx.QueryRowContext(t.ctx, query, args...), into(&value))
	return value, err
}

// all returns every row of a query. An empty list is not nil, so that it is [] in JSON.
func all[T any](t txn, into columns[T], query string, args ...any) ([]T, error) {
	rows, err := t.tx.QueryContext(t.ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	values := []T{}
	// Every row is scanned into one value, which saves two allocations. It is emptied first, so rows share no slice.
	var value, empty T
	fields := into(&value)
	for rows.Next() {
		value = empty
		if err := rows.Scan(fields...); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// filter builds a WHERE clause. Conditions are constants with ? for their value.
type filter struct {
	conditions []string
	args       []any
}

func (f *filter) require(condition string) { f.conditions = append(f.conditions, condition) }

// match adds the condition unless value is its type's zero.
func match[T comparable](f *filter, condition string, value T) {
	var zero T
	if value != zero {
		f.require(strings.ReplaceAll(condition, "?", f.bind(value)))
	}
}

// among requires an expression to have one of the values.
func among[T any](f *filter, expression string, values []T) {
	slots := make([]string, len(values))
	for i, value := range values {
		slots[i] = f.bind(value)
	}
	f.require(expression + " IN (" + strings.Join(slots, ", ") + ")")
}

// bind adds an argument, and returns its placeholder.
func (f *filter) bind(value any) string {
	f.args = append(f.args, value)
	return fmt.Sprint("$", len(f.args))
}

// clause returns the WHERE, ORDER BY and LIMIT that end a query. A limit of 0 means every row.
func (f *filter) clause(order string, limit int) string {
	clause := " WHERE " + strings.Join(append(f.conditions, "TRUE"), " AND ") + " ORDER BY " + order
	if limit > 0 {
		clause += fmt.Sprint(" LIMIT ", limit)
	}
	return clause
}

// millis returns a time as it is stored: Unix milliseconds, or 0 for the zero time.
func millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

// instant scans what millis stored, to the second, in UTC.
type instant struct{ *time.Time }

func (i instant) Scan(value any) error {
	ms, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", value)
	}
	if ms != 0 {
		*i.Time = time.Unix(ms/1000, 0).UTC()
	}
	return nil
}
