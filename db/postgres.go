package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

var postgresDialect = dialect{
	name:       goose.DialectPostgres,
	folder:     "postgres",
	snapshot:   sql.LevelRepeatableRead,
	listTables: `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`,
}

const postgresReaders = 6

// parsePostgresURL also returns a name for messages that holds no password.
func parsePostgresURL(url string) (config *pgx.ConnConfig, name string, err error) {
	// The parser's own errors quote the URL, so they are not passed on.
	config, err = pgx.ParseConfig(url)
	// A slash in the password would make the rest of it the database's name.
	if err != nil || strings.Contains(config.Database, "@") || !strings.HasPrefix(url, "postgres://") && !strings.HasPrefix(url, "postgresql://") {
		return nil, "", errors.New("the database URL is not valid: write postgres://USER:PASSWORD@HOST:PORT/NAME, " +
			"with any special characters percent-encoded")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 5 * time.Second
	}
	return config, fmt.Sprintf("%q on %s:%d", config.Database, config.Host, config.Port), nil
}

func openPostgres(ctx context.Context, options Options) (*DB, error) {
	config, name, err := parsePostgresURL(options.URL)
	if err != nil {
		return nil, err
	}
	d := &DB{dialect: postgresDialect, readers: stdlib.OpenDB(*config)}
	// A node that dies inside a write must not hold the others up for long.
	writerConfig := config.Copy()
	writerConfig.RuntimeParams["idle_in_transaction_session_timeout"] = "10s"
	d.writer = stdlib.OpenDB(*writerConfig)
	d.writer.SetMaxOpenConns(2)
	d.readers.SetMaxOpenConns(postgresReaders)
	d.readers.SetMaxIdleConns(postgresReaders)
	if err := d.migrateAlone(ctx, options.Create); err != nil {
		_ = d.Close()
		return nil, fmt.Errorf("cannot open the PostgreSQL database %s: %w", name, err)
	}
	return d, nil
}

// migrateAlone holds goose's lock from before the schema is first looked at,
// so nodes that start together migrate once.
func (d *DB) migrateAlone(ctx context.Context, create bool) error {
	return transact(ctx, d.readers, nil, func(t txn) error {
		if err := t.lockSchema(); err != nil {
			return err
		}
		return d.migrate(ctx, upgrade{files: postgresDialect.migrations(), create: create})
	})
}

func (t txn) lockSchema() error {
	return t.exec(`SELECT pg_advisory_xact_lock($1)`, lock.DefaultLockID)
}
