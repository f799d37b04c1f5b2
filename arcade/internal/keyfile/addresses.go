package keyfile

import (
	"fmt"
	"net/netip"
	"path"
	"regexp"
	"slices"
	"strings"
)

// addresses is a pattern list of ssh_config(5): addresses, ranges and wildcards
// between commas, each of which a ! may negate.
type addresses string

func (a addresses) patterns() []string { return strings.Split(strings.ToLower(string(a)), ",") }

// isHostName reports whether a pattern has characters that no address has. Like sshd by default, we look up no names.
func isHostName(pattern string) bool { return strings.Trim(pattern, "0123456789abcdef.:*?/!") != "" }

var (
	// Wildcards are matched against an address as it is printed: no leading zeros, and IPv4 in four parts.
	wildIPv4   = regexp.MustCompile(`^([\d?]{1,3}\.){3}[\d?]{1,3}$|^[\d.?]*\*[\d.?*]*$`)
	notPrinted = regexp.MustCompile(`(^|[.:])0[\da-f?]|\.\.|(\..*){4}|:0:0:|^::ffff:|:.*\.`)
)

// canMatch reports whether any client could match a pattern. No client's address is printed as 127.1 or
// ::ffff:127.0.0.1, for instance.
func canMatch(pattern string) bool {
	if !strings.ContainsAny(pattern, "*?") {
		written, _, _ := strings.Cut(pattern, "/")
		address, err := netip.ParseAddr(written)
		return err == nil && !address.Is4In6()
	}
	return (strings.Contains(pattern, ":") || wildIPv4.MatchString(pattern)) && !notPrinted.MatchString(pattern)
}

// check refuses a malformed pattern, and a negated one that matches nobody, which would let in whom it should keep out.
func (a addresses) check() error {
	for _, written := range a.patterns() {
		pattern, negated := strings.CutPrefix(written, "!")
		prefix, err := netip.ParsePrefix(pattern)
		malformed := pattern == "" || strings.ContainsAny(pattern, "! \t")
		badRange := strings.Contains(pattern, "/") && (err != nil || prefix != prefix.Masked())
		excludesNobody := negated && !isHostName(pattern) && !canMatch(pattern)
		switch {
		case malformed, badRange, excludesNobody:
			return fmt.Errorf("%.60q is not an address or a range: write 192.0.2.7, 192.0.2.* or 192.0.2.0/24", written)
		case negated && isHostName(pattern):
			return fmt.Errorf("%.60q cannot be enforced, as host names are not looked up: give addresses", written)
		}
	}
	return nil
}

func (a addresses) namesAHost() bool { return slices.ContainsFunc(a.patterns(), isHostName) }

func (a addresses) allow(address netip.Addr) bool {
	allowed := a == ""
	for _, written := range a.patterns() {
		pattern, negated := strings.CutPrefix(written, "!")
		if !matches(pattern, address) {
			continue
		}
		if negated {
			return false
		}
		allowed = true
	}
	return allowed
}

func matches(pattern string, address netip.Addr) bool {
	if prefix, err := netip.ParsePrefix(pattern); err == nil {
		return prefix.Contains(address)
	}
	if one, err := netip.ParseAddr(pattern); err == nil {
		return one == address
	}
	matched, _ := path.Match(pattern, address.String()) // only a host name can be malformed
	return matched && !isHostName(pattern)
}
