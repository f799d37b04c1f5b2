package sshd

import (
	"crypto/rsa"
	"fmt"
	"strings"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade/internal/identity"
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

// noTouch is the extension that makes the library take a security key's signature without a touch.
const noTouch = "no-touch-required"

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
	if CheckKey(bareKey(key)) != nil {
		return false
	}
	actor := identity.Actor{Key: Fingerprint(key), Address: connectionOf(ctx).address}
	// Only a line of the admin keys can demand that a security key is touched.
	touchWaived := true
	if s.Node.Access.IsAdmin(actor) {
		actor.Untouched = true
		touchWaived = s.Node.Access.IsAdmin(actor)
		if certificate, isCertificate := key.(*gossh.Certificate); isCertificate {
			if !validNow(certificate) {
				return false // The client then offers its bare key if it has that, as it does to OpenSSH.
			}
			// The library lets any certificate waive the touch, so the session must learn of that too.
			_, waivedByCertificate := certificate.Extensions[noTouch]
			touchWaived = touchWaived || waivedByCertificate
		}
	}
	if touchWaived && strings.HasPrefix(key.Type(), "sk-") {
		ctx.Permissions().Extensions = map[string]string{noTouch: ""}
	}
	return true
}

func validNow(certificate *gossh.Certificate) bool {
	now := uint64(time.Now().Unix())
	return certificate.ValidAfter <= now && now < certificate.ValidBefore
}

// untouched reports whether the client signed with a security key that need not have been touched.
func untouched(conn *gossh.ServerConn) bool {
	_, waived := conn.Permissions.Extensions[noTouch]
	return waived
}

// acceptGuest asks no questions, so a client without a key gets in unprompted.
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
