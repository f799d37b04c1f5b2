package keyfile

import (
	"errors"
	"fmt"
	"math"
	"net/netip"
	"slices"
	"strings"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

const (
	sourceAddress = "source-address"
	// NoTouch is the extension that lets a security key sign without being touched.
	NoTouch = "no-touch-required"
)

// ErrUnknownAuthority means that no line names the key that signed a certificate.
var ErrUnknownAuthority = errors.New("its authority is not listed")

// Certificate is what is left to know of a user's certificate, once it has been checked.
type Certificate struct {
	// Authority is the fingerprint of the key that signed it.
	Authority string
	// Principals is never empty.
	Principals []string
	// End is when it stops being valid, in Unix seconds.
	End     int64
	NoTouch bool
}

// Expired reports whether its holder could no longer log in with it.
func (c *Certificate) Expired(now time.Time) bool { return now.Unix() >= c.End }

// Check verifies a certificate that a client presents. Whether its authority's line admits it is for [Members.Find].
func (m *Members) Check(presented *gossh.Certificate, from netip.Addr, now time.Time) (*Certificate, error) {
	authority := gossh.FingerprintSHA256(presented.SignatureKey)
	switch {
	case len(m.authorities[authority]) == 0:
		return nil, ErrUnknownAuthority
	case presented.CertType != gossh.UserCert:
		return nil, errors.New("it is a host's")
	case len(presented.ValidPrincipals) == 0:
		return nil, errors.New("it names no principal")
	case !slices.Contains(gossh.SupportedAlgorithms().PublicKeyAuths, presented.Signature.Format):
		return nil, fmt.Errorf("its signature is %.20q, which is too weak", presented.Signature.Format)
	}
	checker := gossh.CertChecker{
		SupportedCriticalOptions: []string{sourceAddress},
		Clock:                    func() time.Time { return now },
	}
	if err := checker.CheckCert(presented.ValidPrincipals[0], presented); err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "ssh: "))
	}
	if value, limited := presented.CriticalOptions[sourceAddress]; limited {
		if source := addresses(value); source.check() != nil || !source.allow(from) {
			return nil, fmt.Errorf("its source-address does not allow %s", from)
		}
	}
	_, noTouch := presented.Extensions[NoTouch]
	return &Certificate{
		Authority:  authority,
		Principals: presented.ValidPrincipals,
		End:        int64(min(presented.ValidBefore, math.MaxInt64)),
		NoTouch:    noTouch,
	}, nil
}

// accepts reports whether an authority's line takes the certificate of a login.
func (g Grant) accepts(login Login) bool {
	if login.Untouched && !login.Certificate.NoTouch {
		return false
	}
	isHeld := func(principal string) bool { return slices.Contains(login.Certificate.Principals, principal) }
	return g.principals == "" || slices.ContainsFunc(strings.Split(g.principals, ","), isHeld)
}
