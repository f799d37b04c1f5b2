package db

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

var (
	// ErrNameTaken means that another player, or another group, has the name, or one that looks like it.
	ErrNameTaken = errors.New("the name is taken")
	// ErrNameLocked means that a moderator chose the player's name, and has not unlocked it.
	ErrNameLocked = errors.New("the name is locked")
)

// skeletonOf is an SQL expression for a name with its look-alike characters made the same. It must stay identical to
// the expression of the indexes players_by_look and groups_by_look.
func skeletonOf(name string) string {
	skeleton := "lower(" + name + ")"
	for _, pair := range [][2]string{
		{"i", "l"}, {"1", "l"}, {"0", "o"}, {"2", "z"}, {"5", "s"}, {"8", "b"}, {"_", "-"}, {"rn", "m"}, {"vv", "w"},
	} {
		skeleton = fmt.Sprintf("replace(%s, '%s', '%s')", skeleton, pair[0], pair[1])
	}
	return "rtrim(" + skeleton + ", '-')"
}

// nameLock is an SQL expression for the reason that a player's name is locked. It is empty for an unlocked name.
const nameLock = `CASE WHEN name_locked THEN name_reason ELSE '' END`

// looksLikeName is a condition that compares a column with the name in $1, which must be in lower case.
func looksLikeName(column string) string {
	return skeletonOf(column) + ` = ` + skeletonOf("CAST($1 AS TEXT)")
}

var (
	nameLooksLike    = looksLikeName("name")
	oldNameLooksLike = looksLikeName("old_name")
)

// checkNameFree returns [ErrNameTaken] if the name looks like another player's. It always lets a player change the
// letter case of their own name.
func (t txn) checkNameFree(name string, except PlayerID) error {
	taken, err := one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM players WHERE `+nameLooksLike+` AND id <> $2)
		AND NOT EXISTS (SELECT 1 FROM players WHERE id = $2 AND lower(name) = $1)`, strings.ToLower(name), except)
	if taken {
		return ErrNameTaken
	}
	return err
}

// checkNameNotRemoved refuses a name that a moderator replaced, unless that was undone. A name that an undo replaced is
// refused only if that undo brought an earlier rename back.
func (t txn) checkNameNotRemoved(name string) error {
	removal := `SELECT 1 FROM renames n WHERE ` + oldNameLooksLike + ` AND NOT EXISTS (SELECT 1 FROM log_links k WHERE `
	removed, err := one(t, single[bool], `SELECT EXISTS (`+removal+`k.undoes = n.log_id))
		AND EXISTS (`+removal+`k.log_id = n.log_id AND k.undoes <> 0))`, strings.ToLower(name))
	if removed {
		return ErrNameTaken
	}
	return err
}

// freeName returns the first of a new key's names that passes [Identity.Fits] and is free. The last name need only be
// free.
func (t txn) freeName(who Identity) (name string, err error) {
	for i := range who.Names {
		name = who.Names[i]
		isLast := i == len(who.Names)-1
		if !isLast && who.Fits != nil && !who.Fits(name) {
			continue
		}
		err = t.checkNameFree(name, 0)
		if !errors.Is(err, ErrNameTaken) {
			break
		}
	}
	return name, err
}

func (t txn) rename(id PlayerID, name string) error {
	if err := t.checkNameFree(name, id); err != nil {
		return err
	}
	return t.setName(id, name)
}

func (t txn) setName(id PlayerID, name string) error {
	if err := t.changeBoardsOf(id); err != nil {
		return err
	}
	return t.exec(`UPDATE players SET name = $2 WHERE id = $1`, id, name)
}

// Rename gives the key's player a new name, or returns [ErrNameLocked] or [ErrNameTaken]. A name
// that a moderator replaced counts as taken.
func (d *DB) Rename(ctx context.Context, who Identity, name string) error {
	return d.writeAs(ctx, who, func(t txn, p Player) error {
		if p.NameLocked {
			return ErrNameLocked
		}
		if !strings.EqualFold(name, p.Name) {
			if err := t.checkNameNotRemoved(name); err != nil {
				return err
			}
		}
		return t.rename(p.ID, name)
	})
}
