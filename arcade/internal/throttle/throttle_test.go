package throttle

import (
	"net/netip"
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
		if time.Sleep(time.Minute); !limit.Allow(netip.MustParseAddr("192.0.2.1")) {
			t.Error("no token came back")
		}
	})
}

func TestMemoryIsBounded(t *testing.T) {
	limit, address := New(5, time.Hour), netip.MustParseAddr("198.18.0.0")
	for range maxAddresses * 5 / 4 {
		address = address.Next()
		if limit.Allow(address); len(limit.buckets) > maxAddresses+100 {
			t.Fatalf("%d buckets", len(limit.buckets))
		}
	}
}
