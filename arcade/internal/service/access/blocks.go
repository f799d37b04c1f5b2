package access

import (
	"context"
	"net/netip"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

type block struct {
	addresses netip.Prefix
	reason    string
	until     time.Time
}

// ParseRange takes a CIDR range or a single address.
func ParseRange(text string) (netip.Prefix, error) {
	prefix, err := netip.ParsePrefix(text)
	if address, notAddress := netip.ParseAddr(text); notAddress == nil {
		prefix, err = address.Prefix(address.BitLen())
	}
	if err != nil {
		return netip.Prefix{}, refusal.New(refusal.Invalid, "%q is not an address range", text).
			WithAdvice("write 203.0.113.7, 203.0.113.0/24 or 2001:db8::/48")
	}
	const mappedBits = 96
	if prefix.Addr().Is4In6() && prefix.Bits() >= mappedBits {
		prefix = netip.PrefixFrom(prefix.Addr().Unmap(), prefix.Bits()-mappedBits)
	}
	return prefix.Masked(), nil
}

// IsWideRange reports whether the text is a range that may hold many people's networks: wider than /16, or /32 in IPv6.
func IsWideRange(text string) bool {
	const (
		widestIPv4 = 16
		widestIPv6 = 32
	)
	within, err := ParseRange(text)
	if err != nil {
		return false
	}
	if within.Addr().Is4() {
		return within.Bits() < widestIPv4
	}
	return within.Bits() < widestIPv6
}

// LoadBlocks reads the blocked ranges that [Guard.CheckAddress] goes by.
func (g *Guard) LoadBlocks(ctx context.Context) error {
	stored, err := g.db.Blocks(ctx)
	if err != nil {
		return err
	}
	var blocks []block
	for _, b := range stored {
		addresses, _ := ParseRange(b.Range) // A range that was edited into nonsense holds no address.
		blocks = append(blocks, block{addresses: addresses, reason: b.Reason, until: b.Until})
	}
	g.blocks.Store(&blocks)
	return nil
}

// CheckAddress refuses an actor from a blocked range. Those who moderate are let through, or one of them could lock
// the others out.
func (g *Guard) CheckAddress(ctx context.Context, actor identity.Actor) error {
	for _, b := range *g.blocks.Load() {
		if !b.addresses.Contains(actor.Address) || db.RanOut(b.until, time.Now()) {
			continue
		}
		me, _ := g.Self(ctx, actor) // An admin is known even if the database fails.
		if me.Role.Moderates() {
			return nil
		}
		g.metrics.Refused(metrics.Blocked)
		blocked := g.Zone().WithEnd("blocked", b.until)
		reason := identity.WithContact(b.reason, g.Contact())
		return refusal.New(refusal.Denied, "your address is %s: %s", blocked, reason)
	}
	return nil
}
