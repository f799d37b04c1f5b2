package keyfile

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

var (
	// harmless options are about what the arcade never offers, or about a terminal, which gives no power.
	harmless = regexp.MustCompile(`^(restrict|no-verify-required|(no-)?(pty|user-rc|(agent|port|x11)-forwarding)|` +
		`(permitopen|permitlisten|tunnel)="[^"]+")$`)
	// enforced options take a value, which sshd reads only in quotes.
	enforced = regexp.MustCompile(`^(from|expiry-time|principals)="([^"]+)"$`)
	timespec = regexp.MustCompile(`^(\d{8}|\d{12}|\d{14})(z|utc)?$`)
)

// apply narrows the grant by one option, in any letter case.
func (g *Grant) apply(written string) error {
	option := strings.ToLower(written)
	name, value, _ := strings.Cut(option, "=")
	value = strings.Trim(value, `"`)
	switch {
	case harmless.MatchString(option):
		return nil
	case option == "no-touch-required", option == "touch-required":
		g.noTouch = option == "no-touch-required"
		return nil
	case option == "cert-authority":
		g.authority = true
		return nil
	case name != "from" && name != "expiry-time" && name != "principals":
		return fmt.Errorf("%.40q is not an option that the arcade enforces", name)
	case !enforced.MatchString(option):
		return fmt.Errorf(`%s needs a value in quotes, as in %[1]s="…"`, name)
	case name == "expiry-time":
		return g.applyExpiry(value)
	case name == "principals":
		return g.applyPrincipals(written)
	case g.from != "":
		return errors.New("it has from twice: put the addresses in one, between commas")
	}
	g.from = addresses(value)
	return g.from.check()
}

// applyPrincipals takes the option as it was written, since a principal's letter case matters.
func (g *Grant) applyPrincipals(written string) error {
	if g.principals != "" {
		return errors.New("it has principals twice: put them in one, between commas")
	}
	_, value, _ := strings.Cut(written, "=")
	g.principals = strings.Trim(value, `"`)
	return nil
}

func (g *Grant) applyExpiry(value string) error {
	if parts := timespec.FindStringSubmatch(value); parts != nil {
		zone := time.UTC
		if parts[2] == "" {
			zone = time.Local
		}
		digits := parts[1]
		layout := "20060102150405"[:len(digits)]
		if last, err := time.ParseInLocation(layout, digits, zone); err == nil {
			g.endBy(last.Unix() + 1) // sshd accepts the key during that second
			return nil
		}
	}
	return fmt.Errorf("expiry-time %.40q is not YYYYMMDD or YYYYMMDDHHMM[SS], with Z after it for UTC", value)
}

// applyCertificate narrows the grant as the certificate does. Its signer is not checked: being in the file is enough.
func (g *Grant) applyCertificate(certificate *gossh.Certificate) error {
	if certificate.CertType != gossh.UserCert {
		return errors.New("it is a host's certificate: list the person's own key")
	}
	g.start = int64(min(certificate.ValidAfter, math.MaxInt64))
	g.endBy(int64(min(certificate.ValidBefore, math.MaxInt64)))
	if len(certificate.CriticalOptions) == 0 {
		return nil
	}
	value, limited := certificate.CriticalOptions[sourceAddress]
	if len(certificate.CriticalOptions) > 1 || !limited {
		return errors.New("its certificate has a critical option, and the arcade enforces only source-address")
	}
	g.source = addresses(value)
	return g.source.check()
}
