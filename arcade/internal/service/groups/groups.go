// Package groups holds what players do with their groups: making, joining and leaving one, and reading its table.
// Only its members and the moderators see a group.
package groups

import (
	"cmp"
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/throttle"
	"arcade.example/snake/db"
)

// Service holds the use cases.
type Service struct {
	db    *db.DB
	guard *access.Guard
	// refreshVisits brings the visits of some keys up to date.
	refreshVisits func(context.Context, ...db.Fingerprint)
	wrongCodes    *throttle.PerAddress
}

// New returns the service.
func New(database *db.DB, guard *access.Guard, refreshVisits func(context.Context, ...db.Fingerprint)) *Service {
	return &Service{
		db:            database,
		guard:         guard,
		refreshVisits: refreshVisits,
		wrongCodes:    throttle.New(wrongCodesPerMinute, time.Minute),
	}
}

// Mine lists the actor's groups, newest first, with any that are closed.
func (s *Service) Mine(ctx context.Context, actor identity.Actor) ([]db.Group, error) {
	me, err := s.guard.RequireKey(ctx, actor)
	if err != nil {
		return nil, err
	}
	return s.groupsOf(ctx, me, "")
}

// MineOpen is Mine without those that are closed.
func (s *Service) MineOpen(ctx context.Context, actor identity.Actor) ([]db.Group, error) {
	mine, err := s.Mine(ctx, actor)
	return slices.DeleteFunc(mine, func(g db.Group) bool { return g.ClosedFor != "" }), err
}

// groupsOf returns a player's groups, or only the one with that name.
func (s *Service) groupsOf(ctx context.Context, me identity.Self, name string) ([]db.Group, error) {
	if me.ID == 0 {
		return []db.Group{}, nil
	}
	return s.db.Groups(ctx, db.GroupFilter{Member: me.ID, Viewer: me.ID, Name: name})
}

// Mates returns the players who share a group with the actor. A guest has none.
func (s *Service) Mates(ctx context.Context, actor identity.Actor) (db.Groupmates, error) {
	me, err := s.guard.Self(ctx, actor)
	if err != nil {
		return nil, err
	}
	return s.db.Groupmates(ctx, me.ID)
}

// Visible returns a group that the viewer may look into. It trusts the viewer, and so is for other services.
func (s *Service) Visible(ctx context.Context, viewer identity.Self, name string) (db.Group, error) {
	if err := access.CheckNotBanned(viewer); err != nil {
		return db.Group{}, err
	}
	found, err := s.groupsOf(ctx, viewer, name)
	if err == nil && len(found) == 0 && viewer.Role.Moderates() {
		found, err = s.db.Groups(ctx, db.GroupFilter{Name: name, Limit: 1})
	}
	switch {
	case err != nil:
		return db.Group{}, err
	case name == "" || len(found) == 0:
		return db.Group{}, noSuchGroup(name)
	case found[0].ClosedFor != "" && !viewer.Role.Moderates():
		reason := identity.WithContact(found[0].ClosedFor, s.guard.Contact())
		return db.Group{}, refusal.New(refusal.Denied, "a moderator has closed %s: %s", found[0].Name, reason)
	}
	return found[0], nil
}

// noSuchGroup is the same for a group that does not exist and for one that is somebody else's.
func noSuchGroup(name string) error {
	return refusal.New(refusal.NotFound, "you are in no group %.40q", name).WithAdvice("`groups` lists yours")
}

// Table is a group's week of daily mazes.
type Table struct {
	db.Group
	// Week is the date of its Monday.
	Week string        `json:"week"`
	Rows []db.TableRow `json:"table"`
}

// RowOf returns a player's row. Its Rank is 0 if they have none.
func (t Table) RowOf(player string) db.TableRow {
	if i := slices.IndexFunc(t.Rows, func(row db.TableRow) bool { return row.Player == player }); i >= 0 {
		return t.Rows[i]
	}
	return db.TableRow{}
}

// YetToPlay names the members who have no score on a day of the table's week.
func (t Table) YetToPlay(day db.Day) (players []string) {
	for _, row := range t.Rows {
		if row.Scores[day.Weekday()] == 0 {
			players = append(players, row.Player)
		}
	}
	return players
}

// Table returns a group's table for the week that holds a day. A day of 0 is today.
func (s *Service) Table(ctx context.Context, actor identity.Actor, name string, day db.Day) (Table, error) {
	me, err := s.guard.Self(ctx, actor)
	if err != nil {
		return Table{}, err
	}
	group, err := s.Visible(ctx, me, name)
	if err != nil {
		return Table{}, err
	}
	day = cmp.Or(day, db.DayOf(time.Now()))
	if err := access.CheckBegun(db.PeriodWeek, day); err != nil {
		return Table{}, err
	}
	return s.table(ctx, group, day)
}

func (s *Service) table(ctx context.Context, group db.Group, day db.Day) (Table, error) {
	rows, err := s.db.GroupTable(ctx, group.ID, day)
	return Table{Group: group, Week: db.PeriodWeek.Around(day).Date(), Rows: rows}, err
}

// Tables returns the tables of the actor's newest open groups, up to a limit, for the week that holds a day.
func (s *Service) Tables(ctx context.Context, actor identity.Actor, day db.Day, limit int) ([]Table, error) {
	mine, err := s.MineOpen(ctx, actor)
	if err != nil {
		return nil, err
	}
	var tables []Table
	for _, group := range mine[:min(len(mine), limit)] {
		table, err := s.table(ctx, group, day)
		if err != nil {
			return nil, err
		}
		tables = append(tables, table)
	}
	return tables, nil
}
