package db

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// postgresDialect sets nothing for a whole session: PgBouncer refuses such a setting at startup, and would pass a later
// one on to other clients.
var postgresDialect = dialect{
	folder:          "postgres",
	reads:           sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead},
	writes:          sql.TxOptions{Isolation: sql.LevelReadCommitted},
	beginWrite:      limitStalls + `LOCK TABLE arcade IN EXCLUSIVE MODE;` + raiseRevision,
	beginConcurrent: limitStalls + `LOCK TABLE arcade IN ROW EXCLUSIVE MODE`,
	beginQuiet:      limitStalls,
	beginUpgrade:    limitStalls + lockSchema,
	like:            "ILIKE",
	listTables:      `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`,
	lastID:          `(SELECT CASE WHEN is_called THEN last_value ELSE 0 END FROM %s_id_seq)`,
	setLastID:       `SELECT setval('%s_id_seq', %d)`,
	isPrimary:       `NOT pg_is_in_recovery()`,
}

// limitStalls keeps a node that dies with a lock from holding the others up for long.
const limitStalls = `SET LOCAL idle_in_transaction_session_timeout = '10s';`

// lockSchema must keep its number, as every release takes this lock before it changes the schema.
const lockSchema = `SELECT pg_advisory_xact_lock(4097083626)`

const (
	postgresReaders = 6
	postgresWriters = 2
	// connectionLifetime is how long a node that only reads can stay with a server that was replaced.
	connectionLifetime = 5 * time.Minute
	connectTimeout     = 5 * time.Second
)

// parsePostgresURL also returns a name for messages that holds no password.
func parsePostgresURL(url string) (config *pgx.ConnConfig, name string, err error) {
	// The parser's own errors quote the URL, so they are not passed on.
	config, err = pgx.ParseConfig(url)
	isURL := strings.HasPrefix(url, "postgres://") || strings.HasPrefix(url, "postgresql://")
	// A slash in the password would make the rest of it the database's name.
	if err != nil || !isURL || strings.Contains(config.Database, "@") {
		return nil, "", errors.New("the database URL is not valid: write postgres://USER:PASSWORD@HOST:PORT/NAME, " +
			"with any special characters percent-encoded")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	// Connect only to a primary, unless the URL says otherwise. Once parsed, "any" looks the same as no choice.
	if config.ValidateConnect == nil && !strings.Contains(url, "target_session_attrs=") {
		config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	}
	keepOpen := config.OnPgError
	config.OnPgError = func(conn *pgconn.PgConn, err *pgconn.PgError) bool {
		return !isReadOnly(err) && keepOpen(conn, err)
	}
	return config, fmt.Sprintf("the PostgreSQL database %q on %s:%d", config.Database, config.Host, config.Port), nil
}

// isReadOnly reports whether a server refused to write, as a primary does once it has been replaced.
func isReadOnly(err error) bool {
	cause, ok := errors.AsType[*pgconn.PgError](err)
	return ok && cause.Code == "25006"
}

// isCollision reports whether a write failed only because another was on the same row or key.
func isCollision(err error) bool {
	const locked, duplicate, deadlock = "55P03", "23505", "40P01"
	cause, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (cause.Code == locked || cause.Code == duplicate || cause.Code == deadlock)
}

// adaptToPooler turns named prepared statements off if the server is behind a pooler, where the next transaction may
// run on another connection. They stay on otherwise, as saving is much slower without them.
func adaptToPooler(ctx context.Context, config *pgx.ConnConfig) error {
	conn, err := pgx.ConnectConfig(ctx, config)
	if errors.Is(err, pgconn.ErrReadOnlyConnection) {
		return fmt.Errorf("%w: name the primary in the URL, or add target_session_attrs=any to read from a standby", err)
	}
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	ctx, cancel := context.WithTimeout(ctx, config.ConnectTimeout)
	defer cancel()
	// A pooler gives its clients a process ID of its own, which differs from the server's.
	var process uint32
	err = conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeExec).Scan(&process)
	if process != conn.PgConn().PID() && !strings.Contains(config.ConnString(), "default_query_exec_mode=") {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return err
}

func openPostgres(ctx context.Context, options Options) (*DB, error) {
	config, name, err := parsePostgresURL(options.URL)
	if err != nil {
		return nil, err
	}
	if err := adaptToPooler(ctx, config); err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", name, err)
	}
	d := newDB(postgresDialect, name, options)
	d.readers = newPool(d.connect(config), postgresReaders)
	d.writer = newPool(d.connect(config), postgresWriters)
	d.readers.SetConnMaxLifetime(connectionLifetime)
	d.writer.SetConnMaxLifetime(connectionLifetime)
	err = d.migrate(ctx, upgrade{dialect: d.dialect, files: d.dialect.migrations(), create: options.Create})
	if err != nil {
		_ = d.Close()
		return nil, fmt.Errorf("cannot open %s: %w", name, err)
	}
	return d, nil
}

// connect returns a pool that drops a connection rather than use it again after [DB.dropConnections].
func (d *DB) connect(config *pgx.ConnConfig) *sql.DB {
	const key = "poolGeneration"
	return stdlib.OpenDB(*config,
		stdlib.OptionAfterConnect(func(_ context.Context, conn *pgx.Conn) error {
			conn.PgConn().CustomData()[key] = d.poolGeneration.Load()
			return nil
		}),
		stdlib.OptionResetSession(func(_ context.Context, conn *pgx.Conn) error {
			if conn.PgConn().CustomData()[key] != d.poolGeneration.Load() {
				return driver.ErrBadConn
			}
			return nil
		}))
}

// dropConnections closes the idle connections, and the rest once they are done, so that new ones look for the primary
// afresh. It includes the readers' connections, which on a replaced primary would never fail, only fall behind.
func (d *DB) dropConnections() {
	d.poolGeneration.Add(1)
	for _, pool := range []*sql.DB{d.readers, d.writer} {
		pool.SetMaxIdleConns(0)
		pool.SetMaxIdleConns(pool.Stats().MaxOpenConnections)
	}
}
