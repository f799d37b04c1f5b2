package db

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

var (
	// ErrNameTaken means that another player has the name, or one that looks like it.
	ErrNameTaken = errors.New("the name is taken")
	// ErrNameLocked means that a moderator chose the player's name, and has not unlocked it.
	ErrNameLocked = errors.New("the name is locked")
)

// lookOf is what is left of a name once characters that can pass for each other are made the same.
// The index players_by_look is on this very expression.
func lookOf(name string) string {
	look := "lower(" + name + ")"
	for _, pair := range [][2]string{
		{"i", "l"}, {"1", "l"}, {"0", "o"}, {"2", "z"}, {"5", "s"}, {"8", "b"}, {"_", "-"}, {"rn", "m"}, {"vv", "w"},
	} {
		look = fmt.Sprintf("replace(%s, '%s', '%s')", look, pair[0], pair[1])
	}
	return "rtrim(" + look + ", '-')"
}

// nameLock is the reason that a player's name is locked for, or empty.
const nameLock = `CASE WHEN name_locked THEN name_reason ELSE '' END`

// These match a name in lower case, as $1.
var (
	nameLooksLike    = lookOf("name") + ` = ` + lookOf("CAST($1 AS TEXT)")
	oldNameLooksLike = lookOf("old_name") + ` = ` + lookOf("CAST($1 AS TEXT)")
)

// checkNameFree lets a player change the letter case of their own name, even if another's looks like it.
func (t txn) checkNameFree(name string, except PlayerID) error {
	taken, err := one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM players WHERE `+nameLooksLike+` AND id <> $2)
		AND NOT EXISTS (SELECT 1 FROM players WHERE id = $2 AND lower(name) = $1)`, strings.ToLower(name), except)
	if taken {
		return ErrNameTaken
	}
	return err
}

// checkNameNotRemoved refuses a name that a moderator replaced, unless that was undone.
// What an undo replaces counts only if the undo does a rename over again.
func (t txn) checkNameNotRemoved(name string) error {
	removal := `SELECT 1 FROM renames n WHERE ` + oldNameLooksLike + ` AND NOT EXISTS (SELECT 1 FROM log_links k WHERE `
	removed, err := one(t, single[bool], `SELECT EXISTS (`+removal+`k.undoes = n.log_id))
		AND EXISTS (`+removal+`k.log_id = n.log_id AND k.undoes <> 0))`, strings.ToLower(name))
	if removed {
		return ErrNameTaken
	}
	return err
}

// freeName returns the first of a new key's names that fits and is free. The last need only be free.
func (t txn) freeName(who Identity) (name string, err error) {
	for i := range who.Names {
		name = who.Names[i]
		if who.Fits != nil && i < len(who.Names)-1 && !who.Fits(name) {
			continue
		}
		if err = t.checkNameFree(name, 0); !errors.Is(err, ErrNameTaken) {
			break
		}
	}
	return name, err
}

func (t txn) rename(id PlayerID, name string) error {
	if err := t.checkNameFree(name, id); err != nil {
		return err
	}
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
		} else if !strings.EqualFold(name, p.Name) {
			if err := t.checkNameNotRemoved(name); err != nil {
				return err
			}
		}
		return t.rename(p.ID, name)
	})
}
