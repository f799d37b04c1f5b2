package keyfile

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/db"
)

// Members are the lines that say who may enter a closed arcade. They never change.
type Members struct {
	// keys and authorities have their lines by fingerprint.
	keys, authorities map[string]List
	// listed has everyone who has a line of their own.
	listed  map[db.MemberID]bool
	unnamed int
}

// NewMembers indexes the lines.
func NewMembers(grants List) *Members {
	m := &Members{keys: map[string]List{}, authorities: map[string]List{}, listed: map[db.MemberID]bool{}}
	for _, g := range grants {
		if g.authority {
			m.authorities[g.Fingerprint] = append(m.authorities[g.Fingerprint], g)
			continue
		}
		m.keys[g.Fingerprint] = append(m.keys[g.Fingerprint], g)
		member := g.member()
		m.listed[member.ID] = true
		if member.Name == "" {
			m.unnamed++
		}
	}
	return m
}

// Find says which member a login is. Their certificate comes before a line for their own key. It was valid when it was
// checked, and stays good for that visit, as it would for sshd.
func (m *Members) Find(login Login, now time.Time) (_ db.Member, found bool) {
	if login.Certificate != nil {
		for _, g := range m.authorities[login.Certificate.Authority] {
			if g.allows(login, now) && g.accepts(login) {
				member := memberKnownAs(login.Certificate.Principals[0])
				member.Certified = true
				return member, true
			}
		}
	}
	for _, g := range m.keys[login.Fingerprint] {
		if g.allows(login, now) {
			return g.member(), true
		}
	}
	return db.Member{}, false
}

// Lists reports whether a member has a line of their own. An open arcade's nil list has nobody.
func (m *Members) Lists(id db.MemberID) bool { return m != nil && m.listed[id] }

// Unnamed counts the lines whose comment gives no usable name.
func (m *Members) Unnamed() int { return m.unnamed }

// member is whom a line for a person's own key stands for. Without a comment, that is whoever has the key.
func (g Grant) member() db.Member { return memberKnownAs(cmp.Or(g.comment, g.Fingerprint)) }

func memberKnownAs(identity string) db.Member {
	member := db.Member{ID: db.MemberID(fmt.Sprintf("%x", sha256.Sum256([]byte(identity))))}
	if name, _, _ := strings.Cut(identity, "@"); names.SuitsMember(name) {
		member.Name = name
	}
	return member
}
