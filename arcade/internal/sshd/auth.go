package sshd

import (
	"cmp"
	"crypto/rsa"
	"fmt"
	"strings"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/keyfile"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/db"
)

func secureAlgorithms(ssh.Context) *gossh.ServerConfig {
	secure := gossh.SupportedAlgorithms()
	return &gossh.ServerConfig{
		Config:                  gossh.Config{KeyExchanges: secure.KeyExchanges, Ciphers: secure.Ciphers, MACs: secure.MACs},
		PublicKeyAuthAlgorithms: secure.PublicKeyAuths,
		MaxAuthTries:            maxAuthTries,
	}
}

// CheckKey says why a key is too weak to log in with, if it is.
func CheckKey(key gossh.PublicKey) error {
	if plain, ok := key.(gossh.CryptoPublicKey); ok {
		if rsaKey, ok := plain.CryptoPublicKey().(*rsa.PublicKey); ok && rsaKey.N.BitLen() < minRSABits {
			return fmt.Errorf("an RSA key of %d bits cannot log in: the least is %d", rsaKey.N.BitLen(), minRSABits)
		}
	}
	return nil
}

// acceptKey also sees keys that a client offers but cannot sign with, so it must not remember them.
// Identity comes from the session, which holds the key that signed.
func (s *Server) acceptKey(ctx ssh.Context, key ssh.PublicKey) bool {
	if s.isNodeKey(key) {
		return s.acceptNode(ctx)
	}
	if CheckKey(bareKey(key)) != nil {
		return false
	}
	conn := connectionOf(ctx)
	actor, problem := s.Node.Access.Present(identity.Actor{Key: Fingerprint(key), Address: conn.address}, key)
	if problem != nil {
		conn.certificateProblem = problem
	}
	// After a refusal the client offers its next key, such as the certificate of this one, or the other way round.
	listing := s.Node.Access.ListingOf(actor)
	if !listing.Listed() && s.Node.Access.Closed() {
		return false
	}
	certificate, isCertificate := key.(*gossh.Certificate)
	if listing.Listed() && isCertificate && !validNow(certificate) {
		return false
	}
	// Only a line of a keys file can demand that a security key is touched. So the touch is waived if the files would make
	// the same of the key without it.
	actor.Untouched = true
	touchWaived := s.Node.Access.ListingOf(actor) == listing
	if isCertificate {
		// The library lets any certificate waive the touch, so the session must learn of that too.
		_, waivedByCertificate := certificate.Extensions[keyfile.NoTouch]
		touchWaived = touchWaived || waivedByCertificate
	}
	if touchWaived && strings.HasPrefix(key.Type(), "sk-") {
		ctx.Permissions().Extensions = map[string]string{keyfile.NoTouch: ""}
	}
	return true
}

func validNow(certificate *gossh.Certificate) bool {
	now := uint64(time.Now().Unix())
	return certificate.ValidAfter <= now && now < certificate.ValidBefore
}

// untouched reports whether the client signed with a security key that need not have been touched.
func untouched(conn *gossh.ServerConn) bool {
	_, waived := conn.Permissions.Extensions[keyfile.NoTouch]
	return waived
}

// acceptGuest asks no questions, so a client without a key gets in unprompted. A closed arcade takes guests too, but
// only to tell them so.
func acceptGuest(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }

// bareKey returns the key inside a certificate, so that a player stays the same when their certificate is renewed.
func bareKey(key gossh.PublicKey) gossh.PublicKey {
	if certificate, ok := key.(*gossh.Certificate); ok {
		return certificate.Key
	}
	return key
}

// Fingerprint returns what the arcade knows a key by. It is empty for no key.
func Fingerprint(key gossh.PublicKey) db.Fingerprint {
	if key == nil {
		return ""
	}
	return db.Fingerprint(gossh.FingerprintSHA256(bareKey(key)))
}

// whyKeptOut explains an actor whom a closed arcade does not let in. One who has a key was listed at the handshake.
func whyKeptOut(conn *connection, actor identity.Actor) error {
	if actor.Key != "" {
		return access.ErrNoLongerListed
	}
	return cmp.Or(conn.certificateProblem, access.ErrNotListed)
}
