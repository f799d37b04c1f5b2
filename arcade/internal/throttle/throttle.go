// Package throttle limits how often each address may do something, and how much at once.
package throttle

import (
	"maps"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// maxAddresses bounds memory. A sweep that leaves more than half as many buckets resets them all.
const maxAddresses = 100_000

// Group returns the range that counts as one address: a single IPv4 address, or an IPv6 /64,
// since anyone with IPv6 has at least a /64.
func Group(address netip.Addr) netip.Prefix {
	address = address.Unmap()
	prefix, _ := address.Prefix(min(address.BitLen(), 64)) // the length fits the address
	return prefix
}

// Name is an address's [Group] as people write it.
func Name(address netip.Addr) string { return strings.TrimSuffix(Group(address).String(), "/32") }

// PerAddress is a token bucket for each address. A nil one allows everything.
type PerAddress struct {
	refill rate.Limit
	burst  int

	mu      sync.Mutex
	buckets map[netip.Prefix]*rate.Limiter
	sweepAt int
}

// New allows count events at once, and as many again each period. A count of 0 means no limit.
func New(count int, period time.Duration) *PerAddress {
	if count == 0 {
		return nil
	}
	refill := rate.Limit(float64(count) / period.Seconds())
	return &PerAddress{refill: refill, burst: count, buckets: map[netip.Prefix]*rate.Limiter{}}
}

// Allow takes a token if there is one.
func (p *PerAddress) Allow(address netip.Addr) bool {
	if p == nil {
		return true
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	group := Group(address)
	if p.buckets[group] == nil {
		p.sweep()
		p.buckets[group] = rate.NewLimiter(p.refill, p.burst)
	}
	return p.buckets[group].Allow()
}

// Refund gives back a token that Allow took.
func (p *PerAddress) Refund(address netip.Addr) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if bucket := p.buckets[Group(address)]; bucket != nil {
		bucket.AllowN(time.Now(), -1) // Taking a negative number adds them, up to the burst.
	}
}

// Exhausted reports whether Allow would refuse, and takes no token.
func (p *PerAddress) Exhausted(address netip.Addr) bool {
	if p == nil {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	bucket := p.buckets[Group(address)]
	return bucket != nil && bucket.Tokens() < 1
}

// sweep drops full buckets, which are as good as new, each time the map doubles.
func (p *PerAddress) sweep() {
	if len(p.buckets) < p.sweepAt {
		return
	}
	maps.DeleteFunc(p.buckets, func(_ netip.Prefix, bucket *rate.Limiter) bool {
		return bucket.Tokens() >= float64(p.burst)
	})
	if len(p.buckets) > maxAddresses/2 {
		clear(p.buckets)
	}
	p.sweepAt = 2*len(p.buckets) + 100
}
