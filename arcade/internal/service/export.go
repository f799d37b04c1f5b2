package service

import (
	"context"
	"iter"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/db"
)

// Export is all that is stored on a player.
type Export struct {
	identity.Self
	CreatedAt time.Time         `json:"created_at,omitzero"`
	Settings  identity.Settings `json:"settings"`
	// SettingsChanged has each setting's time, under its name.
	SettingsChanged map[string]time.Time `json:"settings_changed,omitempty"`
	db.Tally
	Longest    int           `json:"longest"`
	MatchList  []db.Match    `json:"match_list"`
	Keys       []db.Key      `json:"keys"`
	Addresses  []db.Sighting `json:"addresses"`
	Reports    []db.Report   `json:"reports"`
	Appeals    []db.Appeal   `json:"appeals"`
	Moderation []LogEntry    `json:"moderation"`
	// Runs is read as it is walked, since there may be many.
	Runs iter.Seq2[ExportedRun, error] `json:"-"`
}

// ExportedRun is a run with all that is stored beside it.
type ExportedRun struct {
	Replay
	HiddenFor string   `json:"reason,omitempty"`
	Flags     []string `json:"flags"`
}

// Export returns all that is stored on the actor.
func (s *Service) Export(ctx context.Context, actor identity.Actor) (Export, error) {
	me, err := s.keyHolder(ctx, actor)
	if err != nil {
		return Export{}, err
	}
	return s.export(ctx, actor, me)
}

// ExportOf is [Service.Export] for an admin to pass on, and is logged.
func (s *Service) ExportOf(ctx context.Context, actor identity.Actor, ref string) (Export, error) {
	if _, err := s.Moderate(ctx, actor, Order{Action: db.ActionExport, Target: ref}); err != nil {
		return Export{}, err
	}
	player, err := s.findPlayer(ctx, ref)
	if err != nil {
		return Export{}, err
	}
	keys, err := s.db.Keys(ctx, player.ID)
	if err != nil {
		return Export{}, err
	}
	them := selfOf(player)
	them.Role = s.roleHeld(player, keys)
	if len(keys) > 0 {
		them.Fingerprint = keys[0].Fingerprint
	}
	return s.export(ctx, actor, them)
}

func (s *Service) export(ctx context.Context, actor identity.Actor, me identity.Self) (Export, error) {
	e := Export{Self: me, Settings: me.Settings, Keys: []db.Key{}, Addresses: []db.Sighting{}, Reports: []db.Report{},
		MatchList: []db.Match{}, Appeals: []db.Appeal{}, Moderation: []LogEntry{},
		Runs: func(func(ExportedRun, error) bool) {}}
	if me.ID == 0 {
		return e, nil
	}
	player, err := s.player(ctx, me.ID)
	if err != nil {
		return e, err
	}
	e.CreatedAt, e.Longest = player.CreatedAt, player.Longest
	e.SettingsChanged = player.SettingsChanged()
	if e.Keys, e.Addresses, err = s.keysAndAddresses(ctx, me.ID); err != nil {
		return e, err
	}
	if e.Tally, err = s.db.Tally(ctx, me.ID); err != nil {
		return e, err
	}
	if e.MatchList, err = s.matchesOf(ctx, me, db.MatchFilter{}); err != nil {
		return e, err
	}
	if e.Reports, err = s.reportsBy(ctx, me.ID); err != nil {
		return e, err
	}
	if e.Appeals, err = s.db.Appeals(ctx, db.AppealFilter{Player: me.ID}); err != nil {
		return e, err
	}
	if e.Moderation, err = s.logEntries(ctx, db.LogFilter{Player: me.ID}); err != nil {
		return e, err
	}
	for i := range e.Moderation {
		e.Moderation[i].Actor = "a moderator"
	}
	e.Runs = func(yield func(ExportedRun, error) bool) {
		for run, err := range s.eachRun(ctx, db.RunFilter{Player: me.ID}) {
			exported := ExportedRun{HiddenFor: run.HiddenFor, Flags: run.Flags}
			if err == nil {
				exported.Replay, err = s.replayOf(ctx, actor, me, run)
			}
			if !yield(exported, err) {
				return
			}
		}
	}
	return e, nil
}
