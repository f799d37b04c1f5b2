package web

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/wording"
)

// impliedProxies is loopback for a site that listens nowhere else, as its visitors all come through a proxy there.
func impliedProxies(listener net.Listener) []netip.Prefix {
	local, _ := netip.ParseAddrPort(listener.Addr().String()) // A TCP listener's address always parses.
	if !local.Addr().IsLoopback() {
		return nil
	}
	return []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8"), netip.MustParsePrefix("::1/128")}
}

func (s *Site) isProxy(address netip.Addr) bool {
	return slices.ContainsFunc(s.Proxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

// addressOf returns the client's address. It reads X-Forwarded-For from the end, and believes an entry only if one of
// our proxies added it.
func (s *Site) addressOf(r *http.Request) netip.Addr {
	address := parseAddress(r.RemoteAddr)
	forwardedFor := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	isNearby := address.IsPrivate() || address.IsLoopback()
	if forwardedFor != "" && isNearby && !s.isProxy(address) {
		s.warnOfProxy()
	}
	for _, hop := range slices.Backward(strings.Split(forwardedFor, ",")) {
		forwarded := parseAddress(strings.TrimSpace(hop))
		if !forwarded.IsValid() || !s.isProxy(address) {
			break
		}
		address = forwarded
	}
	return address
}

// parseAddress takes an address with or without a port. It returns the zero address for anything else.
func parseAddress(text string) netip.Addr {
	if host, _, err := net.SplitHostPort(text); err == nil {
		text = host
	}
	address, _ := netip.ParseAddr(strings.Trim(text, "[]"))
	return address.Unmap().WithZone("")
}

// plainHost matches a host and port with nothing that a shell would act on, since visitors paste the ssh command.
var plainHost = regexp.MustCompile(`^(\w[\w.-]*|\[[0-9a-fA-F:]+\])(:\d{1,5})?$`)

// addresses returns the site's own URL, and the arguments to ssh that reach the arcade.
func (s *Site) addresses(r *http.Request) (site, destination string) {
	site = s.URL
	if site == "" && plainHost.MatchString(r.Host) {
		site = "http://" + r.Host
	}
	public, _ := url.Parse(site) // Both the flag and the request's host have been checked.
	host := net.JoinHostPort(cmp.Or(public.Hostname(), "HOST"), strconv.Itoa(s.SSHPort))
	return site, wording.Destination(cmp.Or(s.Advertise, host))
}
