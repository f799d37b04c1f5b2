package db

import "slices"

// playerUpdate is what an action does to a player's row. Its arguments count from $2.
type playerUpdate struct {
	set string
	// differs is an SQL condition that is true of a player whom the update would change.
	differs string
	args    []any
	// movesOnBoards is true if the update can take a player off the boards, or put them back.
	movesOnBoards bool
}

// playerUpdateFor returns an act's update, or false if the act is more than an update of a player's row.
func playerUpdateFor(a Act) (playerUpdate, bool) {
	sanction := []any{a.Reason, millis(a.Until)}
	switch a.Action {
	case ActionBan:
		return playerUpdate{set: `ban_reason = $2, banned_until = $3`, args: sanction,
			differs: `TRUE`, movesOnBoards: true}, true
	case ActionUnban:
		return playerUpdate{set: `ban_reason = '', banned_until = 0`, differs: isBanned, movesOnBoards: true}, true
	case ActionRestrict:
		return playerUpdate{set: `restriction = $2, restricted_until = $3`, args: sanction,
			differs: `(restriction = '' OR restricted_until <> $3)`, movesOnBoards: true}, true
	case ActionUnrestrict:
		return playerUpdate{set: `restriction = '', restricted_until = 0`, differs: isRestricted, movesOnBoards: true}, true
	case ActionHold, ActionAdmit:
		return playerUpdate{set: `held = $2`, args: []any{a.Action == ActionHold},
			differs: `held <> $2`, movesOnBoards: true}, true
	case ActionLock:
		return playerUpdate{set: `name_locked = TRUE, name_reason = COALESCE(NULLIF($2, ''), name_reason)`,
			args: []any{a.Reason}, differs: `NOT name_locked`}, true
	case ActionUnlock:
		return playerUpdate{set: `name_locked = FALSE`, differs: `name_locked`}, true
	case ActionGrant, ActionRevoke:
		return playerUpdate{set: `moderator = $2`, args: []any{a.Action == ActionGrant}, differs: `moderator <> $2`}, true
	default:
		return playerUpdate{}, false
	}
}

// updatePlayers does an act to each of the players. It returns a [NoChangeError] if that leaves any of them unchanged.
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
		if a.Action != ActionRevoke {
			continue
		}
		if err := t.recordRetraction(retraction{kind: retractRevoke, at: millis(a.At), player: id}); err != nil {
			return err
		}
	}
	if !update.movesOnBoards {
		return nil
	}
	return t.recountMatchesOf(players...)
}
