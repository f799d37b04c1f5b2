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
	// listed has the keys of everyone who has a line of their own.
	listed map[db.MemberID][]db.Fingerprint
}

// NewMembers indexes the lines.
func NewMembers(grants List) *Members {
	m := &Members{
		keys:        map[string]List{},
		authorities: map[string]List{},
		listed:      map[db.MemberID][]db.Fingerprint{},
	}
	for _, g := range grants {
		if g.authority {
			m.authorities[g.Fingerprint] = append(m.authorities[g.Fingerprint], g)
			continue
		}
		m.keys[g.Fingerprint] = append(m.keys[g.Fingerprint], g)
		id := g.member().ID
		m.listed[id] = append(m.listed[id], db.Fingerprint(g.Fingerprint))
	}
	return m
}

// Find returns the member that a login is, or the zero Member. A line for its own key comes before its certificate, so
// that the order in which a client offers the two does not matter. It does not look at the certificate's end: as with
// sshd, a visit outlasts that.
func (m *Members) Find(login Login, now time.Time) db.Member {
	for _, g := range m.keys[login.Fingerprint] {
		if g.allows(login, now) {
			return g.member()
		}
	}
	if login.Certificate == nil {
		return db.Member{}
	}
	for _, g := range m.authorities[login.Certificate.Authority] {
		if g.allows(login, now) && g.accepts(login) {
			member := memberKnownAs(login.Certificate.Principals[0])
			member.Certified = true
			return member
		}
	}
	return db.Member{}
}

// KeysOf is a [db.ListedKeys]. An open arcade's nil Members list nobody.
func (m *Members) KeysOf(id db.MemberID) []db.Fingerprint {
	if m == nil {
		return nil
	}
	return m.listed[id]
}

// People counts those who have lines of their own.
func (m *Members) People() int { return len(m.listed) }

// Unnamed returns the numbers of the lines whose comments give a member no usable name.
func (l List) Unnamed() (lines []int) {
	for _, g := range l {
		if !g.authority && g.member().Name == "" {
			lines = append(lines, g.line)
		}
	}
	return lines
}

// member is whom a line for a person's own key stands for. Without a comment, that is whoever has the key.
func (g Grant) member() db.Member { return memberKnownAs(cmp.Or(g.comment, g.Fingerprint)) }

func memberKnownAs(identity string) db.Member {
	member := db.Member{ID: db.MemberID(fmt.Sprintf("%x", sha256.Sum256([]byte(identity))))}
	if name, _, _ := strings.Cut(identity, "@"); names.SuitsMember(name) {
		member.Name = name
	}
	return member
}
