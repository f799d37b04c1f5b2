package arcade

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	gossh "golang.org/x/crypto/ssh"
)

const hostKeyFile = "host_key"

type hostKey struct {
	pem         []byte
	fingerprint string
	isNew       bool
}

// loadHostKey reads the key, and makes one first if there is none. Wish could
// too, but it would change the mode of the folder that the key is in.
func loadHostKey(path string) (key hostKey, err error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := writeHostKey(path); err != nil && !errors.Is(err, fs.ErrExist) {
			return key, fmt.Errorf("cannot write the host key %s: %w: choose a folder that this user may write to", path, err)
		}
		key.isNew = true
	}
	if key.pem, err = readKeyFile(path); err != nil {
		return key, fmt.Errorf("cannot read the host key: %w", err)
	}
	signer, err := gossh.ParsePrivateKey(key.pem)
	if err != nil {
		return key, fmt.Errorf("the host key %s is not a private key without a passphrase (%w): "+
			"restore it from a backup, or move it away for a new one, which players will be warned of", path, err)
	}
	key.fingerprint = gossh.FingerprintSHA256(signer.PublicKey())
	return key, nil
}

// writeHostKey leaves a whole key or none, and never replaces one.
func writeHostKey(path string) error {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	block, err := gossh.MarshalPrivateKey(private, "arcade")
	if err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(path), ".host-key-*")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	if err := errors.Join(pem.Encode(partial, block), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Link(partial.Name(), path)
}
