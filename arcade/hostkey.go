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

const (
	hostKeyFile         = "host_key"
	maxHostKeyMegabytes = 1
)

type hostKey struct {
	pem         []byte
	fingerprint string
	isNew       bool
}

var errNoHostKey = errors.New("there is no host key")

func readHostKey(path string) (hostKey, error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return hostKey{}, errNoHostKey
	}
	key, err := parseHostKeyFile(path)
	if err == nil {
		return key, nil
	}
	advice := "restore it from a backup, or move it away for a new one, which players will be warned of"
	if errors.Is(err, fs.ErrPermission) {
		err = fs.ErrPermission // The original would repeat the path.
		advice = "run as a user who may read it, or put it right with chown or chmod"
	}
	return hostKey{}, fmt.Errorf("cannot use the host key %s: %w: %s", path, err, advice)
}

func parseHostKeyFile(path string) (hostKey, error) {
	text, err := readKeyFile(path, maxHostKeyMegabytes)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return hostKey{}, errors.New("it is a link to nothing")
	case err != nil:
		return hostKey{}, err
	case len(text) == 0:
		return hostKey{}, errors.New("it is empty")
	}
	signer, err := gossh.ParsePrivateKey(text)
	if err != nil {
		return hostKey{}, fmt.Errorf("it is not a private key without a passphrase (%w)", err)
	}
	return hostKey{pem: text, fingerprint: gossh.FingerprintSHA256(signer.PublicKey())}, nil
}

// makeHostKey writes a new key, or uses the one that another node has just written to the same path. Wish could make a
// key too, but it would change the mode of the key's folder.
func makeHostKey(path string) (hostKey, error) {
	if err := writeHostKey(path); err != nil && !errors.Is(err, fs.ErrExist) {
		const advice = "choose a folder that this user may write to"
		return hostKey{}, fmt.Errorf("cannot write the host key %s: %w: %s", path, err, advice)
	}
	key, err := readHostKey(path)
	key.isNew = true
	return key, err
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
