package db

import (
	"context"
	"errors"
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

// IdentifyMember is [DB.Identify] for a member. It first gives their key to their player, whom it stores if they are
// new, so that all other calls can go by the key. listed says whether a member has a line of their own.
func (d *DB) IdentifyMember(
	ctx context.Context, who Identity, member Member, listed func(MemberID) bool,
) (Player, error) {
	settled := false
	player, err := read(ctx, d, func(t txn) (Player, error) {
		holder, stored, err := t.identify(who)
		if err != nil {
			return holder, err
		}
		owner, err := t.playerOfMember(member.ID)
		settled = stored && holder.ID == owner.ID
		return holder, err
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

func (t txn) enrolMember(who Identity, member Member, listed func(MemberID) bool) (Player, error) {
	holder, _, err := t.identify(who)
	if err != nil {
		return Player{}, err
	}
	owner, err := t.playerOfMember(member.ID)
	if err != nil {
		return Player{}, err
	}
	if holder.ID != 0 && holder.ID != owner.ID {
		err = t.takeOver(who.Key, holder, owner, listed)
	}
	if errors.Is(err, ErrSanctioned) {
		return holder, nil
	}
	if err != nil {
		return Player{}, err
	}
	if owner.ID != 0 {
		if err := t.giveKey(owner.ID, who); err != nil {
			return Player{}, err
		}
	}
	player, err := t.enrol(who)
	if err != nil {
		return Player{}, err
	}
	if member.Certified {
		if err := t.keepCertifiedKey(player.ID, who.Key); err != nil {
			return Player{}, err
		}
	}
	if owner.Name != "" {
		return player, nil
	}
	if err := t.makeMember(player.ID, who, member); err != nil {
		return Player{}, err
	}
	return t.player(player.ID)
}

// takeOver decides what a member gets of the player who holds their key. From another member they get only the key.
// Any other holder is the member's own past, and becomes their player, or joins the owner if they have one. That join
// would end a sanction, so it waits with [ErrSanctioned].
func (t txn) takeOver(key Fingerprint, holder, owner Player, listed func(MemberID) bool) error {
	identities, err := all(t, single[MemberID], `SELECT digest FROM member_identities WHERE player_id = $1`, holder.ID)
	if err != nil {
		return err
	}
	certified, err := one(t, single[bool],
		`SELECT EXISTS (SELECT 1 FROM player_keys WHERE player_id = $1 AND certified)`, holder.ID)
	if err != nil {
		return err
	}
	if certified || slices.ContainsFunc(identities, listed) {
		return t.exec(`DELETE FROM player_keys WHERE fingerprint = $1`, key)
	}
	if owner.ID != 0 && holder.sanctioned {
		return ErrSanctioned
	}
	err = t.exec(`DELETE FROM member_identities WHERE player_id = $1`, holder.ID)
	if err != nil || owner.ID == 0 {
		return err
	}
	return t.merge(holder.ID, owner.ID)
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
