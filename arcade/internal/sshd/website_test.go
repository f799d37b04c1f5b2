package sshd

import (
	"net/netip"
	"testing"
)

func TestAWebsiteWithoutAPublicURLIsOnTheHostThatSSHReached(t *testing.T) {
	for _, c := range []struct{ listener, ssh, want string }{
		{"[::]:8080", "arcade.example:2222", "http://arcade.example:8080"},
		{"0.0.0.0:8080", "arcade.example", "http://arcade.example:8080"},
		{"[::]:8080", "[2001:db8::1]:2222", "http://[2001:db8::1]:8080"},
		{"192.0.2.1:8080", "arcade.example:2222", "http://192.0.2.1:8080"},
	} {
		website := Website{Listener: netip.MustParseAddrPort(c.listener)}
		if got := website.URL(c.ssh); got != c.want {
			t.Errorf("%s beside %s gave %s, want %s", c.listener, c.ssh, got, c.want)
		}
	}
}
