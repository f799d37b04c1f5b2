package access

import (
	"context"
	"crypto/hmac"
	"encoding/base64"
	"net/netip"
	"slices"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/keyfile"
	"arcade.example/snake/db"
)

const (
	// PassPath comes before a pass in a link to the website.
	PassPath      = "/enter/"
	passSealBytes = 16
)

// Pass lets a browser see a closed arcade's website. It is a login that the arcade has sealed, and is judged again each
// time that it is shown. So nothing is stored, and it works for just as long as that login would.
type Pass string

// passContents is a login in a form that SSH's wire format can hold, which is shorter than JSON.
type passContents struct {
	Key, Address string
	Untouched    bool
	// Authority is empty if the login had no certificate.
	Authority  string
	Principals []string
	End        uint64
	NoTouch    bool
}

// IssuePass returns the actor's pass.
func (g *Guard) IssuePass(ctx context.Context, actor identity.Actor) (Pass, error) {
	me, err := g.RequireKey(ctx, actor)
	if err != nil {
		return "", err
	}
	if err := CheckNotBanned(me); err != nil {
		return "", err
	}
	contents := passContents{Key: string(actor.Key), Address: actor.Address.String(), Untouched: actor.Untouched}
	if c := actor.Certificate; c != nil {
		contents.Authority = c.Authority
		contents.Principals = c.Principals
		contents.End = uint64(c.End)
		contents.NoTouch = c.NoTouch
	}
	body := gossh.Marshal(contents)
	return Pass(base64.RawURLEncoding.EncodeToString(slices.Concat(g.seal(body), body))), nil
}

func (g *Guard) seal(body []byte) []byte { return g.Derive("pass", string(body))[:passSealBytes] }

// Honours reports whether a pass's holder could connect just now. It stores nothing.
func (g *Guard) Honours(ctx context.Context, pass Pass) bool {
	holder, genuine := g.holderOf(pass)
	if !genuine {
		return false
	}
	listing := g.ListingOf(holder)
	if listing.Admin || !listing.Listed() {
		return listing.Admin
	}
	// The key may not have been given to the member's player yet, and a ban on either would keep them out.
	own, keyHolder := db.PlayerFilter{Member: listing.Member.ID}, db.PlayerFilter{Key: holder.Key}
	return !g.isBanned(ctx, own) && !g.isBanned(ctx, keyHolder)
}

// isBanned is false if the database fails, which keeps no member out over SSH either.
func (g *Guard) isBanned(ctx context.Context, player db.PlayerFilter) bool {
	found, _ := g.db.Players(ctx, player)
	return len(found) > 0 && found[0].Banned(time.Now())
}

func (g *Guard) holderOf(pass Pass) (holder identity.Actor, genuine bool) {
	sealed, err := base64.RawURLEncoding.Strict().DecodeString(string(pass))
	if err != nil || len(sealed) < passSealBytes {
		return holder, false
	}
	seal, body := sealed[:passSealBytes], sealed[passSealBytes:]
	var contents passContents
	if !hmac.Equal(seal, g.seal(body)) || gossh.Unmarshal(body, &contents) != nil {
		return holder, false
	}
	holder.Key = db.Fingerprint(contents.Key)
	holder.Address, _ = netip.ParseAddr(contents.Address) // IssuePass wrote it.
	holder.Untouched = contents.Untouched
	certificate := &keyfile.Certificate{
		Authority:  contents.Authority,
		Principals: contents.Principals,
		End:        int64(contents.End),
		NoTouch:    contents.NoTouch,
	}
	if certificate.Authority != "" && !certificate.Expired(time.Now()) {
		holder.Certificate = certificate
	}
	return holder, true
}
