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
}

func transact(ctx context.Context, pool *sql.DB, options *sql.TxOptions, work func(txn) error) error {
	tx, err := pool.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // does nothing after a commit
	if err := work(txn{ctx, tx}); err != nil {
		return err
	}
	return tx.Commit()
}

// write starts by raising the revision. On PostgreSQL that row's lock makes
// writers take turns as they do on SQLite, so IDs commit in order.
func (d *DB) write(ctx context.Context, work func(txn) error) error {
	return transact(ctx, d.writer, nil, func(t txn) error {
		if err := t.exec(`UPDATE arcade SET revision = revision + 1`); err != nil {
			return err
		}
		return work(t)
	})
}

// read runs work against one snapshot.
func read[T any](ctx context.Context, d *DB, work func(txn) (T, error)) (result T, err error) {
	err = transact(ctx, d.readers, &sql.TxOptions{ReadOnly: true, Isolation: d.dialect.snapshot}, func(t txn) error {
		result, err = work(t)
		return err
	})
	return result, err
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

// change is exec for a statement that must touch a row; otherwise it returns ifNone.
func (t txn) change(ifNone error, query string, args ...any) error {
	result, err := t.tx.ExecContext(t.ctx, query, args...)
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n > 0 {
		return err
	}
	return ifNone
}

// columns points at the fields that a row is scanned into.
type columns[T any] func(*T) []any

func single[T any](value *T) []any { return []any{value} }

func one[T any](t txn, into columns[T], query string, args ...any) (value T, err error) {
	err = t.tx.QueryRowContext(t.ctx, query, args...).Scan(into(&value)...)
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotFound
	}
	return value, err
}

// all never returns nil with success, so that an empty list is [] in JSON.
func all[T any](t txn, into columns[T], query string, args ...any) ([]T, error) {
	rows, err := t.tx.QueryContext(t.ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	values := []T{}
	for rows.Next() {
		var value T
		if err := rows.Scan(into(&value)...); err != nil {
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
		f.args = append(f.args, value)
		f.require(strings.ReplaceAll(condition, "?", fmt.Sprint("$", len(f.args))))
	}
}

// clause ends a query. A limit of 0 means every row.
func (f *filter) clause(order string, limit int) string {
	clause := " WHERE " + strings.Join(append(f.conditions, "TRUE"), " AND ") + " ORDER BY " + order
	if limit > 0 {
		clause += fmt.Sprint(" LIMIT ", limit)
	}
	return clause
}

// millis stores the zero time as 0.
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
