// Package service holds every use case, with its permission check and its log
// entry. Screens, SSH commands and local commands all call these methods.
package service

import (
	"context"
	"crypto/hmac"
	"crypto/sha512"
	"errors"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/adminkeys"
	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/throttle"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

const linkTriesPerMinute = 10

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
	db      *db.DB
	log     *slog.Logger
	metrics *metrics.Metrics
	home    db.Home
	node    db.NodeID
	seeds   game.Seeds

	onAnnouncements func(db.Announcements) error

	admins     atomic.Pointer[adminkeys.List]
	blocks     atomic.Pointer[[]block]
	settings   atomic.Pointer[Settings]
	newPlayers *throttle.PerAddress
	linkTries  *throttle.PerAddress
	// turns are for work that grows with the length of a run or a match.
	turns    throttle.Turns
	rankings rankings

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
		newPlayers: throttle.New(options.NewPlayersPerHour, time.Hour),
		linkTries:  throttle.New(linkTriesPerMinute, time.Minute),
		pollNow:    wake.New(), upkeepNow: wake.New(), onAnnouncements: options.OnAnnouncements,
	}
	s.saver = journal.New(journal.Options{
		DB: s.db, Journal: options.Journal, Node: s.node, Log: s.log, Metrics: s.metrics,
		Admit: s.admit, OnPanic: s.ReportPanic,
	})
	s.keeper = resume.NewKeeper(s.db, s.saver, s.node)
	s.Roster = presence.NewRoster(presence.Options{
		Saver: s.saver, Keeper: s.keeper, Metrics: s.metrics, Seeds: s.seeds, Deal: s.deal, OnPanic: s.ReportPanic,
	})
	s.admins.Store(&adminkeys.List{})
	s.settings.Store(&Settings{})
	s.blocks.Store(&[]block{})
	return s
}

// SetAdmins replaces the lines that make admins.
func (s *Service) SetAdmins(ctx context.Context, grants adminkeys.List) {
	concerned := slices.Concat(*s.admins.Swap(&grants), grants).Fingerprints()
	s.refreshVisits(ctx, convert(concerned, func(key string) db.Fingerprint { return db.Fingerprint(key) })...)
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

// TakeTurn waits until the actor's address has no other costly work under way, so that none can keep more than one
// processor busy. The turn lasts until done is called, and must not be held while waiting for the client.
func (s *Service) TakeTurn(ctx context.Context, actor identity.Actor) (done func(), err error) {
	done, err = s.turns.Take(ctx, actor.Address)
	if errors.Is(err, context.DeadlineExceeded) {
		err = refusal.New(refusal.TooMany, "your address has asked for too many replays at once").
			WithAdvice("try again in a moment")
	}
	return done, err
}

// derive returns bytes that every node agrees on, and that nobody can work out
// without the database.
func (s *Service) derive(purpose, subject string) []byte {
	mac := hmac.New(sha512.New, s.db.Secret())
	mac.Write([]byte(purpose + "\x00" + subject))
	return mac.Sum(nil)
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
