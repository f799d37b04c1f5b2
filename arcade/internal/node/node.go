// Package node is one process's part in an arcade. It wires the services together with the journal and the roster, and
// on a server it follows the database, which is how it learns what other nodes and local commands have done.
package node

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/keyfile"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/accounts"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/service/bots"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/arcade/internal/service/export"
	"arcade.example/snake/arcade/internal/service/groups"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

// Options are a node's parts and limits.
type Options struct {
	DB *db.DB
	// Journal and Home are a server's. A local command needs neither.
	Journal *db.Journal
	Home    db.Home
	Log     *slog.Logger
	Metrics *metrics.Metrics
	// Seeds and Endpoint are a server's too.
	Seeds    game.Seeds
	Endpoint presence.Endpoint
	// NewPlayersPerHour is for each address. 0 means no limit.
	NewPlayersPerHour int
	// MaxBots is the most that may be connected at once, or 0 for no limit.
	MaxBots int
	// OnAnnouncements, if set, hears of first places and contests' results, each on one node only.
	// They stay due if it fails.
	OnAnnouncements func(db.Announcements) error
}

// Node holds the parts. All are safe for concurrent use.
type Node struct {
	Access     *access.Guard
	Accounts   *accounts.Service
	Boards     *boards.Service
	Bots       *bots.Service
	Contests   *contests.Service
	Export     *export.Service
	Groups     *groups.Service
	Moderation *moderation.Service
	Runs       *runs.Service

	Roster  *presence.Roster
	Saver   *journal.Saver
	Keeper  *resume.Keeper
	Metrics *metrics.Metrics

	id              db.NodeID
	home            db.Home
	endpoint        presence.Endpoint
	db              *db.DB
	log             *slog.Logger
	seeds           game.Seeds
	onAnnouncements func(db.Announcements) error

	// enforced counts the times that moderators' acts were applied to visitors. One who is just entering may miss them.
	enforced atomic.Int64
	// logApplied is the latest log entry that the poll has applied.
	logApplied atomic.Int64
	// polled is what the poll last read.
	polled atomic.Pointer[db.PollState]
	// outOfService are the other nodes that have lapsed or are stopping, and so lose a venue to whoever asks for it.
	outOfService atomic.Pointer[[]db.NodeID]
	// These bring the next round forward.
	pollNow, upkeepNow, exchangeNow wake.Signal
	stop                            context.CancelFunc
	background                      sync.WaitGroup
}

// New returns a node that answers commands. A server also calls [Node.Start].
func New(options Options) *Node {
	n := &Node{
		Metrics:         options.Metrics,
		id:              db.NewNodeID(options.Home),
		home:            options.Home,
		endpoint:        options.Endpoint,
		db:              options.DB,
		log:             options.Log,
		seeds:           options.Seeds,
		onAnnouncements: options.OnAnnouncements,
		pollNow:         wake.New(),
		upkeepNow:       wake.New(),
		exchangeNow:     wake.New(),
	}
	n.polled.Store(&db.PollState{})
	n.outOfService.Store(new([]db.NodeID))
	n.Saver = journal.New(journal.Options{
		DB: n.db, Journal: options.Journal, Node: n.id, Log: n.log, Metrics: n.Metrics,
		Identify: n.identify, OnPanic: n.ReportPanic,
	})
	n.Keeper = resume.NewKeeper(n.db, n.Saver, n.id)
	n.Roster = presence.NewRoster(presence.Options{
		Saver: n.Saver, Metrics: n.Metrics, Seeds: n.seeds, OnPanic: n.ReportPanic, MaxBots: options.MaxBots,
	})
	n.wireServices(options)
	return n
}

func (n *Node) wireServices(options Options) {
	n.Access = access.New(access.Options{DB: n.db, Metrics: n.Metrics, NewPlayersPerHour: options.NewPlayersPerHour})
	archive := runs.NewArchive(n.db)
	n.Accounts = accounts.New(n.db, n.Access, accounts.Node{RefreshVisits: n.refreshVisitors, PollNow: n.pollNow.Send})
	n.Bots = bots.New(n.db, n.Access, n.Roster)
	n.Contests = contests.New(n.db, n.settleBoardsIfUnattended)
	n.Runs = runs.New(n.db, n.Access, archive, n.refreshVisitors)
	n.Groups = groups.New(n.db, n.Access, n.refreshVisitors)
	n.Boards = boards.New(n.db, n.Access, archive, n.Contests, n.Groups, n.settleBoardsIfUnattended)
	n.Moderation = moderation.New(n.db, n.Access, archive, n.Contests, moderation.Node{
		Online:       n.online,
		AwaitApplied: n.awaitApplied,
		AwaitReports: n.awaitReports,
		Changed: func() {
			n.pollNow.Send()
			n.upkeepNow.Send()
		},
	})
	n.Export = export.New(n.db, n.Access, archive, n.Moderation, n.Bots)
}

// Seed returns a new run's. Everyone gets the same for a day's maze, on every node. It does not touch the database.
func (n *Node) Seed(variant game.Variant, day db.Day) uint64 {
	if variant.Ranked() && variant.Mode.Daily() {
		return binary.BigEndian.Uint64(n.Access.Derive(string(variant.Mode), fmt.Sprint(day)))
	}
	return n.seeds()
}

// SetAdmins replaces the lines that make admins.
func (n *Node) SetAdmins(ctx context.Context, grants keyfile.List) {
	n.refreshVisitors(ctx, n.Access.SetAdmins(grants)...)
}

// EjectNonMembers ends the visits of those whom a closed arcade no longer lists. Their runs can be resumed, in case the
// list was wrong.
func (n *Node) EjectNonMembers() {
	for _, v := range n.Roster.Visitors() {
		if !n.Access.MayStay(v.Actor) {
			v.Eject(n.Access.KeptOut(access.ErrNoLongerListed))
		}
	}
}

// Healthy returns an error if new players should go to another node.
func (n *Node) Healthy(ctx context.Context) error {
	if n.Roster.Bulletin().Closing {
		return refusal.New(refusal.Unavailable, "draining")
	}
	if n.Saver.DatabaseFailing() {
		return refusal.New(refusal.Unavailable, "runs cannot be saved")
	}
	_, err := n.db.Poll(ctx, n.id)
	return err
}

// Explain is [Node.Refusal] in words.
func (n *Node) Explain(err error) string { return n.Refusal(err).Error() }

// Refusal returns what a remote user may be told of an error. Anything but a refusal may hold paths or hosts, and goes
// to the log instead.
func (n *Node) Refusal(err error) refusal.Error {
	if why, ok := identity.Refusal(err); ok {
		return why
	}
	if !errors.Is(err, context.Canceled) {
		n.log.Error("a request failed", "error", err)
	}
	return refusal.New(refusal.Unavailable, "the arcade cannot use its database just now").
		WithAdvice("try again in a moment")
}

// ReportPanic logs a panic that was recovered from, with the stack that led to it.
func (n *Node) ReportPanic(cause any) {
	n.Metrics.Panics.Inc()
	n.log.Error("recovered from a panic", "panic", cause, "stack", string(debug.Stack()))
}
