package throttle

import (
	"context"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestAddressesShareABucketOnlyWithinTheirGroup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limit := New(1, time.Minute)
		for _, step := range []struct {
			address string
			want    bool
		}{
			{"192.0.2.1", true}, {"::ffff:192.0.2.1", false}, {"192.0.2.2", true},
			{"2001:db8::1", true}, {"2001:db8::ffff:2", false}, {"2001:db8:0:1::1", true},
		} {
			if got := limit.Allow(netip.MustParseAddr(step.address)); got != step.want {
				t.Errorf("%s allowed: %v", step.address, got)
			}
		}
		time.Sleep(time.Minute)
		if !limit.Allow(netip.MustParseAddr("192.0.2.1")) {
			t.Error("no token came back")
		}
	})
}

func TestMemoryIsBounded(t *testing.T) {
	limit, address := New(5, time.Hour), netip.MustParseAddr("198.18.0.0")
	for range maxAddresses * 5 / 4 {
		address = address.Next()
		limit.Allow(address)
		if len(limit.buckets) > maxAddresses+100 {
			t.Fatalf("%d buckets", len(limit.buckets))
		}
	}
}

func TestAnAddressHasOneTurnAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var turns Serialiser
		waited := func(address string) time.Duration {
			began := time.Now()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			if done, err := turns.Take(ctx, netip.MustParseAddr(address)); err == nil {
				done()
			}
			return time.Since(began)
		}
		done, _ := turns.Take(t.Context(), netip.MustParseAddr("2001:db8::1"))
		time.AfterFunc(90*time.Second, done)
		got := []time.Duration{waited("2001:db8:1::1"), waited("2001:db8::2"), waited("2001:db8::2")}
		if want := []time.Duration{0, time.Minute, 30 * time.Second}; !slices.Equal(got, want) || len(turns.queues) != 0 {
			t.Errorf("they waited %v, want %v, and %d queues are left", got, want, len(turns.queues))
		}
	})
}
