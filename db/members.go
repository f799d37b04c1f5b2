package db

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

const (
	// MaxMemberName is the longest name of a member, and so of any player.
	MaxMemberName = 32
	// certifiedKeysKept bounds the keys of a member who gets a new one with each certificate.
	certifiedKeysKept = "10"
)

// MemberID is a digest of who a closed arcade's member is: their certificate's principal, or their line's comment.
type MemberID string

// Member is someone whom a closed arcade has let in. The zero Member is nobody.
type Member struct {
	ID MemberID
	// Name is empty if they have no usable one.
	Name string
	// Certified is true if they came with a certificate, rather than with a key that has its own line.
	Certified bool
}

// ListedKeys returns the keys that have a line for a member. One who has only certificates has none.
type ListedKeys func(MemberID) []Fingerprint

// IdentifyMember is [DB.Identify] for a member. It first gives their key to their player, whom it stores if they are
// new, so that all other calls can go by the key.
func (d *DB) IdentifyMember(ctx context.Context, who Identity, member Member, listed ListedKeys) (Player, error) {
	settled := false
	player, err := read(ctx, d, func(t txn) (Player, error) {
		keyHolder, stored, err := t.identify(who)
		if err != nil {
			return keyHolder, err
		}
		own, err := t.playerOfMember(member.ID)
		settled = stored && keyHolder.ID == own.ID
		return keyHolder, err
	})
	if settled || err != nil {
		return player, err
	}
	err = d.write(ctx, func(t txn) error {
		player, err = t.enrolMember(who, member, listed)
		return err
	})
	return player, err
}

const isMembersPlayer = `id = (SELECT player_id FROM member_identities WHERE digest = ?)`

// playerOfMember returns a zero Player if the member has none.
func (t txn) playerOfMember(id MemberID) (Player, error) {
	var f filter
	match(&f, isMembersPlayer, id)
	player, err := one(t, playerColumns, selectPlayer+f.clause("id", 1), f.args...)
	return player, unlessNotFound(err)
}

func (t txn) enrolMember(who Identity, member Member, listed ListedKeys) (Player, error) {
	own, err := t.playerOfMember(member.ID)
	if err != nil {
		return Player{}, err
	}
	needsName := own.Name == "" // They are new, or were forgotten under a sanction.
	if own.ID == 0 {
		if own, err = t.sanctionedBeforeClosing(listed(member.ID)); err != nil {
			return Player{}, err
		}
	}
	keyIsTheirs, err := t.claimKey(who, own.ID, listed)
	if err != nil {
		return Player{}, err
	}
	player, err := t.enrol(who)
	if err != nil || !keyIsTheirs {
		return player, err
	}
	if member.Certified {
		if err := t.keepCertifiedKey(player.ID, who.Key); err != nil {
			return Player{}, err
		}
	}
	if needsName {
		if err := t.makeMember(player.ID, who, member); err != nil {
			return Player{}, err
		}
	}
	return t.player(player.ID)
}

// sanctionedBeforeClosing returns a player who holds one of the keys, is under a sanction and is no member yet, or else
// a zero Player. They become a new member's own, whichever of those keys the member comes with.
func (t txn) sanctionedBeforeClosing(keys []Fingerprint) (Player, error) {
	if len(keys) == 0 {
		return Player{}, nil
	}
	var f filter
	among(&f, `fingerprint`, keys)
	player, err := one(t, playerColumns, selectPlayer+` WHERE id IN
		(SELECT player_id FROM player_keys`+f.clause("player_id", 0)+`) AND `+isSanctioned+`
		AND NOT EXISTS (SELECT 1 FROM member_identities WHERE player_id = players.id) ORDER BY id LIMIT 1`, f.args...)
	return player, unlessNotFound(err)
}

// claimKey gives a key to the member's own player. If own is 0 they have none yet, and the key is left with the player
// who is to become theirs, or with nobody. It reports false if the key must stay with someone else.
func (t txn) claimKey(who Identity, own PlayerID, listed ListedKeys) (claimed bool, err error) {
	holder, _, err := t.identify(who)
	if err != nil {
		return false, err
	}
	if holder.ID != 0 && holder.ID != own {
		taken, err := t.takeKeyFrom(holder, who.Key, own, listed)
		if err != nil || !taken {
			return false, err
		}
	}
	if own == 0 {
		return true, nil
	}
	return true, t.giveKey(own, who)
}

// takeKeyFrom deals with another player who holds a member's key. Another member gives up the key and nothing else.
// Anyone else is who the member was before, and brings their runs along. It takes nothing if that would part the key
// from a sanction.
func (t txn) takeKeyFrom(holder Player, key Fingerprint, own PlayerID, listed ListedKeys) (taken bool, err error) {
	isOtherMember, err := t.isCurrentMember(holder.ID, listed)
	if err != nil {
		return false, err
	}
	becomesOwn := !isOtherMember && own == 0
	switch {
	case holder.sanctioned && !becomesOwn:
		return false, nil
	case isOtherMember:
		return true, t.exec(`DELETE FROM player_keys WHERE fingerprint = $1`, key)
	}
	// Their old comment is dropped, as somebody else may get it one day.
	err = t.exec(`DELETE FROM member_identities WHERE player_id = $1`, holder.ID)
	if err != nil || becomesOwn {
		return true, err
	}
	return true, t.merge(holder.ID, own)
}

// isCurrentMember reports whether a player is a member who still has a line, or who may get another certificate.
func (t txn) isCurrentMember(id PlayerID, listed ListedKeys) (bool, error) {
	identities, err := all(t, single[MemberID], `SELECT digest FROM member_identities WHERE player_id = $1`, id)
	if err != nil {
		return false, err
	}
	if slices.ContainsFunc(identities, func(member MemberID) bool { return len(listed(member)) > 0 }) {
		return true, nil
	}
	return one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM player_keys WHERE player_id = $1 AND certified)`, id)
}

func (t txn) keepCertifiedKey(id PlayerID, key Fingerprint) error {
	const others = ` FROM player_keys WHERE player_id = $1 AND certified AND fingerprint <> $2`
	return t.execEach([]string{
		`UPDATE player_keys SET certified = TRUE WHERE player_id = $1 AND fingerprint = $2`,
		`DELETE` + others + ` AND fingerprint NOT IN
			(SELECT fingerprint` + others + ` ORDER BY added_at DESC LIMIT ` + certifiedKeysKept + `)`,
	}, id, key)
}

// makeMember ties a player to a member, and gives them the member's name. A player who only chose that name gets a
// generated one, but an earlier member keeps it, and the later gets a suffix. Names that only look alike can stand side
// by side, as members do not choose theirs.
func (t txn) makeMember(id PlayerID, who Identity, member Member) error {
	err := t.exec(`INSERT INTO member_identities (digest, player_id, named) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		member.ID, id, member.Name != "")
	if err != nil || member.Name == "" {
		return err
	}
	if err := t.displace(member.Name, id, who); err != nil {
		return err
	}
	name := member.Name
	for number := 2; ; number++ {
		taken, err := one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM players WHERE lower(name) = $1 AND id <> $2)`,
			strings.ToLower(name), id)
		if err != nil {
			return err
		}
		if !taken {
			return t.setName(id, name)
		}
		suffix := fmt.Sprint("-", number)
		name = member.Name[:min(len(member.Name), MaxMemberName-len(suffix))] + suffix
	}
}

// displace takes a name from anyone but a named member. They get one of those that were generated for the member's key.
func (t txn) displace(name string, except PlayerID, who Identity) error {
	return t.forEachPlayer(func(stranger PlayerID) error {
		generated, err := t.freeName(who)
		if err != nil {
			return err
		}
		return t.setName(stranger, generated)
	}, `SELECT id FROM players p WHERE lower(name) = $1 AND id <> $2
		AND NOT EXISTS (SELECT 1 FROM member_identities WHERE player_id = p.id AND named)`, strings.ToLower(name), except)
}
