// Package access decides who and what is let in: who an actor is, which role they have, whether a ban or a block
// keeps them out, and whether their text may be stored. Every other service starts each use case here.
package access

import (
	"crypto/hmac"
	"crypto/sha512"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/keyfile"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/throttle"
	"arcade.example/snake/db"
)

// MaxListing is the most rows that one listing returns.
const MaxListing = 1000

// Options are a guard's parts and limits.
type Options struct {
	DB      *db.DB
	Metrics *metrics.Metrics
	// NewPlayersPerHour is for each address. 0 means no limit.
	NewPlayersPerHour int
}

// Guard makes the checks. It keeps the admins, the members, the blocks and the settings in memory, so that they apply
// while the database is down.
type Guard struct {
	db         *db.DB
	metrics    *metrics.Metrics
	newPlayers *throttle.PerAddress

	admins atomic.Pointer[keyfile.List]
	// members is nil while the arcade is open to all.
	members  atomic.Pointer[keyfile.Members]
	blocks   atomic.Pointer[[]block]
	settings atomic.Pointer[Settings]
}

// New returns a guard that knows of no admin, block or setting yet.
func New(options Options) *Guard {
	g := &Guard{
		db:         options.DB,
		metrics:    options.Metrics,
		newPlayers: throttle.New(options.NewPlayersPerHour, time.Hour),
	}
	g.admins.Store(&keyfile.List{})
	g.blocks.Store(&[]block{})
	g.settings.Store(&Settings{})
	return g
}

// Derive returns bytes that every node agrees on, and that nobody can work out without the database.
func (g *Guard) Derive(purpose, subject string) []byte {
	mac := hmac.New(sha512.New, g.db.Secret())
	mac.Write([]byte(purpose + "\x00" + subject))
	return mac.Sum(nil)
}
