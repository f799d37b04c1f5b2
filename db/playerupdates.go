package db

import "slices"

// playerUpdate is what an action does to a player's row. Its arguments count from $2.
type playerUpdate struct {
	set string
	// differs is true of a player to whom it makes a difference.
	differs string
	args    []any
}

// playerUpdateFor reports false for an act that does anything else.
func playerUpdateFor(a Act) (playerUpdate, bool) {
	sanction := []any{a.Reason, millis(a.Until)}
	switch a.Action {
	case ActionBan:
		return playerUpdate{`ban_reason = $2, banned_until = $3`, `TRUE`, sanction}, true
	case ActionUnban:
		return playerUpdate{`ban_reason = '', banned_until = 0`, isBanned, nil}, true
	case ActionRestrict:
		const differs = `(restriction = '' OR restricted_until <> $3)`
		return playerUpdate{`restriction = $2, restricted_until = $3`, differs, sanction}, true
	case ActionUnrestrict:
		return playerUpdate{`restriction = '', restricted_until = 0`, isRestricted, nil}, true
	case ActionLock:
		const set = `name_locked = TRUE, name_reason = COALESCE(NULLIF($2, ''), name_reason)`
		return playerUpdate{set, `NOT name_locked`, []any{a.Reason}}, true
	case ActionUnlock:
		return playerUpdate{`name_locked = FALSE`, `name_locked`, nil}, true
	case ActionHold, ActionAdmit:
		return playerUpdate{`held = $2`, `held <> $2`, []any{a.Action == ActionHold}}, true
	case ActionGrant, ActionRevoke:
		return playerUpdate{`moderator = $2`, `moderator <> $2`, []any{a.Action == ActionGrant}}, true
	default:
		return playerUpdate{}, false
	}
}

// updatePlayers does an act to each of the players. It fails if any of them is that way already.
func (t txn) updatePlayers(a Act, update playerUpdate, players []PlayerID) error {
	changed, err := all(t, single[PlayerID],
		`UPDATE players SET `+update.set+` WHERE id IN `+playerList+` AND `+update.differs+` RETURNING id`,
		append([]any{idsOf(players)}, update.args...)...)
	if err != nil {
		return err
	}
	for _, id := range players {
		if !slices.Contains(changed, id) {
			a.Player = id
			return &NoChangeError{a}
		}
	}
	switch a.Action {
	case ActionLock, ActionUnlock, ActionGrant, ActionRevoke: // these take nobody on or off the boards
		return nil
	default:
		return t.recountMatchesOf(players...)
	}
}
