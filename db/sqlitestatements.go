package db

import (
	"context"
	"database/sql/driver"
	"errors"
)

// maxCachedStatements is more statements than writers or players use. Only moderators' filters can exceed it.
const maxCachedStatements = 200

// cachingConnector opens connections that cache their statements, as compiling a statement costs SQLite more than
// running it. database/sql cannot do that for the one writer: it would need a second connection to prepare on.
type cachingConnector struct{ driver.Connector }

func (c cachingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &cachingConn{conn.(sqliteConn), map[string]driver.Stmt{}}, nil
}

// sqliteConn hides the driver's ways of running a statement without preparing it, so that every query calls Prepare.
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

type cachingConn struct {
	sqliteConn
	cache map[string]driver.Stmt
}

func (c *cachingConn) Prepare(query string) (driver.Stmt, error) {
	if c.cache[query] == nil {
		statement, err := c.sqliteConn.Prepare(query)
		if err != nil {
			return nil, err
		}
		c.cache[query] = statement
	}
	return cachedStatement{c.cache[query].(sqliteStatement)}, nil
}

// ResetSession discards a connection whose cache is too large. It runs between transactions, when no statement is in
// use.
func (c *cachingConn) ResetSession(ctx context.Context) error {
	if len(c.cache) > maxCachedStatements {
		return driver.ErrBadConn // the pool opens another
	}
	return c.sqliteConn.ResetSession(ctx)
}

func (c *cachingConn) Close() (err error) {
	for _, statement := range c.cache {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, c.sqliteConn.Close())
}

// cachedStatement ignores Close, as its connection closes it.
type cachedStatement struct{ sqliteStatement }

func (cachedStatement) Close() error { return nil }
