package db

import (
	"context"
	"strings"
)

// GroupID identifies a group through renames.
type GroupID int64

// GroupCode lets a player join a group.
type GroupCode string

// Group is some players who compare their scores.
type Group struct {
	ID   GroupID `json:"id"`
	Name string  `json:"group"`
	// Owner is empty while no member is on the boards. Members counts those who are off them too.
	Owner   string `json:"owner"`
	Members int    `json:"members"`
	// Code is set only for the owner.
	Code GroupCode `json:"code,omitempty"`
	// ClosedFor is a moderator's reason, and is empty for a group that is open.
	ClosedFor string `json:"closed,omitempty"`
}

// ownerOf is a subquery for a column of a group's owner, who is its longest-standing member on the boards. So no
// leaving, erasure or sanction has to hand a group on.
func ownerOf(group, column string) string {
	return `(SELECT ` + column + ` FROM memberships m JOIN players p ON p.id = m.player_id
		WHERE m.group_id = ` + group + ` AND NOT ` + isOffBoards + ` ORDER BY m.id LIMIT 1)`
}

// GroupFilter selects groups. Zero fields match every group.
type GroupFilter struct {
	Name   string // in any letter case
	Member PlayerID
	// Viewer is given the codes of the open groups that they own.
	Viewer PlayerID
	Before GroupID
	Limit  int

	id GroupID
}

// Groups lists groups, newest first.
func (d *DB) Groups(ctx context.Context, want GroupFilter) ([]Group, error) {
	return read(ctx, d, func(t txn) ([]Group, error) { return t.groups(want) })
}

func (t txn) groups(want GroupFilter) ([]Group, error) {
	var f filter
	seesCode := `closed_for = '' AND ` + ownerOf("g.id", "p.id") + ` = ` + f.bind(want.Viewer)
	match(&f, `g.id = ?`, want.id)
	match(&f, `lower(g.name) = ?`, strings.ToLower(want.Name))
	match(&f, `g.id IN (SELECT group_id FROM memberships WHERE player_id = ?)`, want.Member)
	match(&f, `g.id < ?`, want.Before)
	columns := func(g *Group) []any { return []any{&g.ID, &g.Name, &g.Owner, &g.Members, &g.Code, &g.ClosedFor} }
	return all(t, columns, `SELECT g.id, g.name, COALESCE(`+ownerOf("g.id", "p.name")+`, ''),
		(SELECT COUNT(*) FROM memberships WHERE group_id = g.id), CASE WHEN `+seesCode+` THEN code ELSE '' END,
		closed_for FROM player_groups g`+f.clause("g.id DESC", want.Limit), f.args...)
}

// groupAsSeenBy returns [ErrNotFound] unless the player is a member.
func (t txn) groupAsSeenBy(member PlayerID, id GroupID) (Group, error) {
	found, err := t.groups(GroupFilter{id: id, Member: member, Viewer: member})
	if err != nil {
		return Group{}, err
	}
	if len(found) == 0 {
		return Group{}, ErrNotFound
	}
	return found[0], nil
}

// Groupmates are the players with whom someone shares a group that is open.
type Groupmates map[PlayerID]bool

// Groupmates returns a player's, which include the player if they have any group.
func (d *DB) Groupmates(ctx context.Context, id PlayerID) (Groupmates, error) {
	players, err := read(ctx, d, func(t txn) ([]PlayerID, error) {
		return all(t, single[PlayerID], `SELECT other.player_id FROM memberships own
			JOIN player_groups g ON g.id = own.group_id JOIN memberships other ON other.group_id = g.id
			WHERE own.player_id = $1 AND closed_for = ''`, id)
	})
	mates := Groupmates{}
	for _, player := range players {
		mates[player] = true
	}
	return mates, err
}

// checkGroupNameFree returns [ErrNameTaken] if the name looks like another group's.
func (t txn) checkGroupNameFree(name string, except GroupID) error {
	taken, err := one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM player_groups WHERE `+nameLooksLike+` AND id <> $2)`,
		strings.ToLower(name), except)
	if taken {
		return ErrNameTaken
	}
	return err
}

// checkGroupNameNotRemoved refuses a name that a moderator replaced, or whose group they closed and did not reopen.
func (t txn) checkGroupNameNotRemoved(name string) error {
	const reopened = `EXISTS (SELECT 1 FROM log later
		WHERE later.group_id <> 0 AND later.group_id = l.group_id AND later.id > l.id AND later.action = 'reopen-group')`
	removed, err := one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM log l
		WHERE group_id <> 0 AND `+looksLikeName("subject")+`
		AND (action = 'rename-group' OR action = 'close-group' AND NOT `+reopened+`))`, strings.ToLower(name))
	if removed {
		return ErrNameTaken
	}
	return err
}

func (t txn) renameGroup(a Act) error {
	if err := t.checkGroupNameFree(a.NewName, a.Group); err != nil {
		return err
	}
	return t.change(&NoChangeError{a}, `UPDATE player_groups SET name = $2 WHERE id = $1 AND name <> $2`,
		a.Group, a.NewName)
}

// setGroupClosed closes a group for a reason, or opens it again if the reason is empty.
func (t txn) setGroupClosed(a Act, reason string) error {
	return t.change(&NoChangeError{a},
		`UPDATE player_groups SET closed_for = $2 WHERE id = $1 AND (closed_for = '') <> ($2 = '')`, a.Group, reason)
}
