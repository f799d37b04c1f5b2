package server

import (
	"crypto/rsa"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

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

// acceptKey sees keys that are only offered, so it must not remember them.
// Identity comes from the session, which holds the key that signed.
func acceptKey(_ ssh.Context, key ssh.PublicKey) bool {
	if plain, ok := bareKey(key).(gossh.CryptoPublicKey); ok {
		if rsaKey, ok := plain.CryptoPublicKey().(*rsa.PublicKey); ok {
			return rsaKey.N.BitLen() >= minRSABits
		}
	}
	return true
}

// acceptGuest asks no questions, so a client without a key gets in unprompted.
func acceptGuest(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }

// bareKey looks inside a certificate, so that renewing it keeps the player.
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
