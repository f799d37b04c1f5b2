package db

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"

	"modernc.org/sqlite"
)

// maxKept is more statements than writers or players use. Only moderators' filters come in more kinds.
const maxKept = 200

// keepingPool opens connections that keep their statements, as compiling one costs SQLite more than running it.
// database/sql cannot do that for the one writer: it would need a second connection to prepare on.
func keepingPool(path, settings string, size int) *sql.DB {
	connector, _ := sqlite.NewConnector(sqliteSource(path, settings)) // fails only on malformed settings
	return newPool(sql.OpenDB(keepingConnector{connector}), size)
}

type keepingConnector struct{ driver.Connector }

func (k keepingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := k.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &keepingConn{conn.(sqliteConn), map[string]driver.Stmt{}}, nil
}

// sqliteConn leaves out the driver's ways of running a statement without preparing it, so that all come to Prepare.
type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.SessionResetter
	driver.Validator
}

type sqliteStatement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

type keepingConn struct {
	sqliteConn
	kept map[string]driver.Stmt
}

func (c *keepingConn) Prepare(query string) (driver.Stmt, error) {
	if c.kept[query] == nil {
		statement, err := c.sqliteConn.Prepare(query)
		if err != nil {
			return nil, err
		}
		c.kept[query] = statement
	}
	return keptStatement{c.kept[query].(sqliteStatement)}, nil
}

// ResetSession comes between transactions, when no statement is in use.
func (c *keepingConn) ResetSession(ctx context.Context) error {
	if len(c.kept) > maxKept {
		return driver.ErrBadConn // the pool opens another
	}
	return c.sqliteConn.ResetSession(ctx)
}

func (c *keepingConn) Close() (err error) {
	for _, statement := range c.kept {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, c.sqliteConn.Close())
}

// keptStatement is closed with its connection.
type keptStatement struct{ sqliteStatement }

func (keptStatement) Close() error { return nil }
