package db

import (
	"context"
	"net/netip"
	"strings"
	"time"
)

// PlayerID identifies a player through renames and erasure. 0 is nobody.
type PlayerID int64

// Fingerprint is a public key's SHA-256 fingerprint, as OpenSSH prints it.
type Fingerprint string

// Identity is a key, with what to store if it turns out to be new.
type Identity struct {
	Key Fingerprint
	// Names are tried in order until one is free.
	Names []string
	// Fits, if set, says which of the names may be used.
	Fits func(name string) bool
	// Trusted keeps the player from being held as new.
	Trusted bool
	// MemberName, unless empty, is the only name whose player the key may join by a link.
	MemberName string
	Now        time.Time
	// Since, unless zero, is when the key's session began. If its player was erased later, calls fail with [ErrForgotten].
	Since time.Time
}

// Player is an account.
type Player struct {
	ID        PlayerID
	Name      string // empty once forgotten
	CreatedAt time.Time
	Moderator bool
	// BanReason is empty unless banned. A zero BannedUntil means for good.
	BanReason   string
	BannedUntil time.Time
	// Restriction is the reason that the player is off the boards, if they are.
	// A zero RestrictedUntil means for good.
	Restriction     string
	RestrictedUntil time.Time
	// Held keeps a new player off the boards.
	Held bool
	// OffBoards and sanctioned go by what is stored, so they include a sanction that has run out but is yet to be lifted.
	// Both are false for a player who is not stored.
	OffBoards, sanctioned bool
	// NameLocked is set while a moderator's choice of name holds, for NameReason.
	NameLocked bool
	NameReason string
	// Settings is a JSON object, or empty.
	Settings string
	// Longest is the player's greatest length in the shared world.
	Longest int
}

var (
	playerFields = `id, COALESCE(name, ''), created_at, moderator, ban_reason, banned_until,
		restriction, restricted_until, settings, held, name_locked, name_reason, longest,
		` + isOffBoards + `, ` + isSanctioned
	selectPlayer = `SELECT ` + playerFields + ` FROM players`
)

func playerColumns(p *Player) []any {
	return []any{&p.ID, &p.Name, instant{&p.CreatedAt}, &p.Moderator, &p.BanReason, instant{&p.BannedUntil},
		&p.Restriction, instant{&p.RestrictedUntil}, &p.Settings,
		&p.Held, &p.NameLocked, &p.NameReason, &p.Longest, &p.OffBoards, &p.sanctioned}
}

// PlayerFilter selects players. Zero fields match everyone.
type PlayerFilter struct {
	ID     PlayerID
	Name   string // in any letter case
	Key    Fingerprint
	Member MemberID
	// Search is part of a name.
	Search string
	// Address is a range that the player has played from. Since leaves out players who were first stored before it.
	Address netip.Prefix
	Since   time.Time
	Held    bool
	Before  PlayerID
	Limit   int
}

// Players lists players, newest first. A forgotten player is left out, unless
// asked for by ID or kept for a ban or restriction.
func (d *DB) Players(ctx context.Context, want PlayerFilter) ([]Player, error) {
	var f filter
	if want.ID == 0 {
		f.require(`(name IS NOT NULL OR ` + isSanctioned + `)`)
	}
	match(&f, `id = ?`, want.ID)
	match(&f, `lower(name) = ?`, strings.ToLower(want.Name))
	match(&f, `id = (SELECT player_id FROM player_keys WHERE fingerprint = ?)`, want.Key)
	match(&f, isMembersPlayer, want.Member)
	match(&f, `name `+d.dialect.like+` '%' || ? || '%' ESCAPE '\'`, escapeWildcards.Replace(want.Search))
	match(&f, `id < ?`, want.Before)
	match(&f, `created_at >= ?`, millis(want.Since))
	if want.Held {
		f.require(`held`)
	}
	list := func(t txn) ([]Player, error) {
		if want.Address.IsValid() {
			return t.playersAt(want.Address, f, want.Limit)
		}
		return all(t, playerColumns, selectPlayer+f.clause("id DESC", want.Limit), f.args...)
	}
	if want.ID != 0 || want.Name != "" || want.Key != "" || want.Member != "" {
		return read(ctx, d, list)
	}
	return search(ctx, d, list)
}

var escapeWildcards = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// Identify returns the key's player and stores nothing. For a new key the ID
// is 0, and the name is the one that [DB.Enrol] would give it.
func (d *DB) Identify(ctx context.Context, who Identity) (Player, error) {
	return read(ctx, d, func(t txn) (Player, error) {
		player, _, err := t.identify(who)
		return player, err
	})
}

// Enrol returns the key's player, storing one if there is none.
func (d *DB) Enrol(ctx context.Context, who Identity) (player Player, err error) {
	err = d.write(ctx, func(t txn) error {
		player, err = t.enrol(who)
		return err
	})
	return player, err
}

func (t txn) player(id PlayerID) (Player, error) {
	return one(t, playerColumns, selectPlayer+` WHERE id = $1`+t.lockPlayer(), id)
}

// identify returns the key's player. For a new key, or a forgotten player's, stored is false and the player has the
// name and the hold that enrolling would give them.
func (t txn) identify(who Identity) (player Player, stored bool, err error) {
	if err := t.checkNotForgotten(who); err != nil {
		return player, false, err
	}
	player, err = one(t, playerColumns,
		selectPlayer+` WHERE id = (SELECT player_id FROM player_keys WHERE fingerprint = $1)`+t.lockPlayer(), who.Key)
	if unlessNotFound(err) != nil {
		return player, false, err
	}
	if player.Name != "" {
		return player, true, nil
	}
	player.Name, err = t.freeName(who)
	if err != nil || who.Trusted {
		return player, false, err
	}
	player.Held, err = t.holdsNewPlayers()
	return player, false, err
}

func (t txn) enrol(who Identity) (Player, error) {
	player, stored, err := t.identify(who)
	if stored || err != nil {
		return player, err
	}
	if player.ID != 0 { // They were forgotten under a ban or restriction, and have come back.
		if err := t.exec(`UPDATE players SET held = $2 WHERE id = $1`, player.ID, player.Held); err != nil {
			return player, err
		}
		if err := t.rename(player.ID, player.Name); err != nil {
			return player, err
		}
		return t.player(player.ID)
	}
	player, err = one(t, playerColumns, `INSERT INTO players (name, created_at, held) VALUES ($1, $2, $3)
		RETURNING `+playerFields, player.Name, millis(who.Now), player.Held)
	if err != nil {
		return player, err
	}
	// A new key has no row to lock, so this is where two writes that store it at once collide.
	return player, t.exec(insertKey, who.Key, player.ID, millis(who.Now))
}

// enrolled wraps work so that it gets the key's player, who is stored first if they are new.
func enrolled(who Identity, work func(txn, Player) error) func(txn) error {
	return func(t txn) error {
		player, err := t.enrol(who)
		if err != nil {
			return err
		}
		return work(t, player)
	}
}

// writeAs is [DB.write] for work on behalf of a key's player.
func (d *DB) writeAs(ctx context.Context, who Identity, work func(txn, Player) error) error {
	return d.write(ctx, enrolled(who, work))
}

// writeOwn is [DB.writeAs] for work that concerns no other player, and so can run concurrently.
func (d *DB) writeOwn(ctx context.Context, who Identity, work func(txn, Player) error) error {
	return d.writeConcurrently(ctx, enrolled(who, work))
}

// SaveLongest keeps a length from the shared world, if it is the player's greatest.
func (d *DB) SaveLongest(ctx context.Context, who Identity, length int) error {
	return d.writeOwn(ctx, who, func(t txn, p Player) error {
		return t.exec(`UPDATE players SET longest = $2 WHERE id = $1 AND longest < $2`, p.ID, length)
	})
}
