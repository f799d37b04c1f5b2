// Package service wires together the services for each subject, which are the packages below it, and runs a node's
// life: its visits, and its following of the database.
package service

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"arcade.example/snake/arcade/internal/adminkeys"
	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/accounts"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/arcade/internal/service/export"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

// Options are a service's parts and limits.
type Options struct {
	DB *db.DB
	// Journal and Home are a server's. A local command needs neither.
	Journal *db.Journal
	Home    db.Home
	Log     *slog.Logger
	Metrics *metrics.Metrics
	// Seeds are a server's too.
	Seeds game.Seeds
	// NewPlayersPerHour is for each address. 0 means no limit.
	NewPlayersPerHour int
	// OnAnnouncements, if set, hears of first places and contests' results, each on one node only.
	// They stay due if it fails.
	OnAnnouncements func(db.Announcements) error
}

// Service is one process's view of an arcade.
type Service struct {
	Access     *access.Guard
	Accounts   *accounts.Service
	Boards     *boards.Service
	Contests   *contests.Service
	Export     *export.Service
	Moderation *moderation.Service
	Runs       *runs.Service
	bridge

	db      *db.DB
	log     *slog.Logger
	metrics *metrics.Metrics
	home    db.Home
	node    db.NodeID
	seeds   game.Seeds

	onAnnouncements func(db.Announcements) error

	// Roster is who is on this node.
	Roster *presence.Roster
	saver  *journal.Saver
	keeper *resume.Keeper
	// enforced counts the acts applied to visits, which one that is just entering may have missed.
	enforced atomic.Int64
	// These hurry the next poll and the next upkeep after a change made here.
	pollNow, upkeepNow wake.Signal
	stop               context.CancelFunc
	background         sync.WaitGroup
}

// New returns a service that answers commands. A server also calls [Service.Start].
func New(options Options) *Service {
	s := &Service{
		db: options.DB, log: options.Log, metrics: options.Metrics,
		home: options.Home, node: db.NewNodeID(options.Home), seeds: options.Seeds,
		pollNow: wake.New(), upkeepNow: wake.New(), onAnnouncements: options.OnAnnouncements,
	}
	s.wireSubjects(options)
	s.saver = journal.New(journal.Options{
		DB: s.db, Journal: options.Journal, Node: s.node, Log: s.log, Metrics: s.metrics,
		Admit: s.admit, OnPanic: s.ReportPanic,
	})
	s.keeper = resume.NewKeeper(s.db, s.saver, s.node)
	s.Roster = presence.NewRoster(presence.Options{
		Saver: s.saver, Keeper: s.keeper, Metrics: s.metrics, Seeds: s.seeds, Deal: s.deal, OnPanic: s.ReportPanic,
	})
	return s
}

func (s *Service) wireSubjects(options Options) {
	s.Access = access.New(access.Options{DB: s.db, Metrics: s.metrics, NewPlayersPerHour: options.NewPlayersPerHour})
	archive := runs.NewArchive(s.db)
	s.Accounts = accounts.New(s.db, s.Access, accounts.Node{RefreshVisits: s.refreshVisits, PollNow: s.pollNow.Send})
	s.Contests = contests.New(s.db, s.settleBoardsIfUnattended)
	s.Runs = runs.New(s.db, s.Access, archive, s.refreshVisits)
	s.Boards = boards.New(s.db, s.Access, archive, s.Contests, s.settleBoardsIfUnattended)
	s.Moderation = moderation.New(s.db, s.Access, archive, s.Contests, moderation.Node{
		Online: s.online,
		Changed: func() {
			s.pollNow.Send()
			s.upkeepNow.Send()
		},
	})
	s.Export = export.New(s.db, s.Access, archive, s.Moderation)
	s.bridge = bridge{s.Accounts, s.Boards, s.Runs}
}

// SetAdmins replaces the lines that make admins.
func (s *Service) SetAdmins(ctx context.Context, grants adminkeys.List) {
	s.refreshVisits(ctx, s.Access.SetAdmins(grants)...)
}

// Healthy returns an error if new players should go to another node.
func (s *Service) Healthy(ctx context.Context) error {
	if s.Roster.Bulletin().Closing {
		return refusal.New(refusal.Unavailable, "draining")
	}
	if s.saver.Failing() {
		return refusal.New(refusal.Unavailable, "runs cannot be saved")
	}
	_, err := s.db.Pulse(ctx, s.node)
	return err
}

// Explain returns what a remote user may be told of an error. Anything but a
// refusal may hold paths or hosts, and goes to the log instead.
func (s *Service) Explain(err error) string {
	if why, ok := identity.Refusal(err); ok {
		return why.Error()
	}
	if !errors.Is(err, context.Canceled) {
		s.log.Error("a request failed", "error", err)
	}
	return "the arcade cannot use its database just now: try again in a moment"
}

// ReportPanic logs a panic that was recovered from, with the stack that led to it.
func (s *Service) ReportPanic(cause any) {
	s.metrics.Panics.Inc()
	s.log.Error("recovered from a panic", "panic", cause, "stack", string(debug.Stack()))
}

// convert maps a list. It never returns nil, so that an empty list is [] in JSON.
func convert[From, To any](from []From, each func(From) To) []To {
	to := make([]To, len(from))
	for i, value := range from {
		to[i] = each(value)
	}
	return to
}
