package service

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
		return prefix, refusal.New(refusal.Invalid, "%q is not an address range", text).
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
	const widestIPv4, widestIPv6 = 16, 32
	within, err := ParseRange(text)
	if err != nil {
		return false
	}
	if within.Addr().Is4() {
		return within.Bits() < widestIPv4
	}
	return within.Bits() < widestIPv6
}

// Blocks lists the blocked ranges.
func (s *Service) Blocks(ctx context.Context, actor identity.Actor) ([]db.Block, error) {
	if _, err := s.staffAbout(ctx, actor, ""); err != nil {
		return nil, err
	}
	return s.db.Blocks(ctx)
}

func (s *Service) loadBlocks(ctx context.Context) error {
	stored, err := s.db.Blocks(ctx)
	if err != nil {
		return err
	}
	blocks := convert(stored, func(b db.Block) block {
		addresses, _ := ParseRange(b.Range) // a range that was edited into nonsense holds no address
		return block{addresses, b.Reason, b.Until}
	})
	s.blocks.Store(&blocks)
	return nil
}

// CheckAddress refuses an actor from a blocked range. Those who moderate are
// let through, or one of them could lock the others out.
func (s *Service) CheckAddress(ctx context.Context, actor identity.Actor) error {
	for _, b := range *s.blocks.Load() {
		if !b.addresses.Contains(actor.Address) || db.RanOut(b.until, time.Now()) {
			continue
		}
		if me, _ := s.Self(ctx, actor); me.Role.Moderates() { // admins are known without the database
			return nil
		}
		s.metrics.Refused(metrics.Blocked)
		return refusal.New(refusal.Denied,
			"your address is %s: %s", identity.WithEnd("blocked", b.until), identity.WithContact(b.reason, s.Contact()))
	}
	return nil
}
