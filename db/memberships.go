package db

import (
	"context"
	"errors"
	"strings"
)

// The limits of groups.
const (
	MaxGroupMembers = 200
	MaxGroupsEach   = 10
)

// Reasons that a group's members cannot change.
var (
	ErrOffBoards     = errors.New("the player is off the boards")
	ErrGroupFull     = errors.New("the group is full")
	ErrTooManyGroups = errors.New("the player would be in too many groups")
	ErrNotOwner      = errors.New("the player does not own the group")
)

// NewGroup makes a group whose only member is the key's player.
func (d *DB) NewGroup(ctx context.Context, who Identity, name string, code GroupCode) (group Group, err error) {
	err = d.writeAs(ctx, who, func(t txn, p Player) error {
		if err := t.checkGroupNameFree(name, 0); err != nil {
			return err
		}
		if err := t.checkGroupNameNotRemoved(name); err != nil {
			return err
		}
		id, err := one(t, single[GroupID], `INSERT INTO player_groups (name, code) VALUES ($1, $2) RETURNING id`,
			name, code)
		if err != nil {
			return err
		}
		group, err = t.addMember(id, p)
		return err
	})
	return group, err
}

// JoinGroup adds the key's player to the open group that has the code, or returns [ErrNotFound]. Joining again changes
// nothing.
func (d *DB) JoinGroup(ctx context.Context, who Identity, code GroupCode) (group Group, err error) {
	err = d.writeAs(ctx, who, func(t txn, p Player) error {
		id, err := one(t, single[GroupID], `SELECT id FROM player_groups WHERE code = $1 AND closed_for = ''`, code)
		if err != nil {
			return err
		}
		group, err = t.addMember(id, p)
		return err
	})
	return group, err
}

// addMember checks the limits afterwards, and relies on the transaction to take the member out again.
func (t txn) addMember(id GroupID, p Player) (Group, error) {
	if p.OffBoards {
		return Group{}, ErrOffBoards
	}
	err := t.exec(`INSERT INTO memberships (group_id, player_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, id, p.ID)
	if err != nil {
		return Group{}, err
	}
	if err := t.checkGroupsOf(p.ID); err != nil {
		return Group{}, err
	}
	group, err := t.groupAsSeenBy(p.ID, id)
	if group.Members > MaxGroupMembers {
		return Group{}, ErrGroupFull
	}
	return group, err
}

func (t txn) checkGroupsOf(id PlayerID) error {
	groups, err := one(t, single[int], `SELECT COUNT(*) FROM memberships WHERE player_id = $1`, id)
	if groups > MaxGroupsEach {
		return ErrTooManyGroups
	}
	return err
}

// dropGroupsLeftEmpty deletes the groups whose only member is the player $1. Their memberships go with them.
const dropGroupsLeftEmpty = `DELETE FROM player_groups
	WHERE id IN (SELECT group_id FROM memberships WHERE player_id = $1)
	AND NOT EXISTS (SELECT 1 FROM memberships WHERE group_id = player_groups.id AND player_id <> $1)`

// LeaveGroup takes a player out of a group. The group ends with its last member.
func (d *DB) LeaveGroup(ctx context.Context, player PlayerID, group GroupID) error {
	return d.write(ctx, func(t txn) error {
		return t.execEach([]string{
			dropGroupsLeftEmpty + ` AND id = $2`,
			`DELETE FROM memberships WHERE player_id = $1 AND group_id = $2`,
		}, player, group)
	})
}

// RenewGroupCode gives a group another code, or returns [ErrNotOwner].
func (d *DB) RenewGroupCode(ctx context.Context, owner PlayerID, group GroupID, code GroupCode) error {
	return d.write(ctx, func(t txn) error { return t.renewGroupCode(owner, group, code) })
}

func (t txn) renewGroupCode(owner PlayerID, group GroupID, code GroupCode) error {
	return t.change(ErrNotOwner, `UPDATE player_groups SET code = $3 WHERE id = $2 AND `+ownerOf("$2", "p.id")+` = $1`,
		owner, group, code)
}

// RemoveMember takes a member out by their name, and renews the code, which they know. It returns [ErrNotFound] unless
// they joined after the owner, so that whoever stands in during a sanction cannot keep the group by removing them.
func (d *DB) RemoveMember(ctx context.Context, owner PlayerID, group GroupID, name string, code GroupCode) error {
	return d.write(ctx, func(t txn) error {
		if err := t.renewGroupCode(owner, group, code); err != nil {
			return err
		}
		return t.change(ErrNotFound, `DELETE FROM memberships WHERE group_id = $2
			AND player_id = (SELECT id FROM players WHERE lower(name) = $3)
			AND id > (SELECT id FROM memberships WHERE player_id = $1 AND group_id = $2)`,
			owner, group, strings.ToLower(name))
	})
}

// mergeMemberships gives one player another's groups. In a group that had both, the earlier place is kept.
func (t txn) mergeMemberships(from, into PlayerID) error {
	err := t.execEach([]string{
		`DELETE FROM memberships WHERE player_id IN ($1, $2) AND EXISTS (SELECT 1 FROM memberships earlier
			WHERE earlier.player_id IN ($1, $2) AND earlier.group_id = memberships.group_id AND earlier.id < memberships.id)`,
		`UPDATE memberships SET player_id = $2 WHERE player_id = $1`,
	}, from, into)
	if err != nil {
		return err
	}
	return t.checkGroupsOf(into)
}
