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

var errNoHostKey = errors.New("there is no host key")

func readHostKey(path string) (key hostKey, err error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return key, errNoHostKey
	}
	wayOut := "restore it from a backup, or move it away for a new one, which players will be warned of"
	switch key.pem, err = readKeyFile(path); {
	case errors.Is(err, fs.ErrPermission):
		err, wayOut = fs.ErrPermission, "run as a user who may read it, or put it right with chown or chmod"
	case errors.Is(err, fs.ErrNotExist):
		err = errors.New("it is a link to nothing")
	case err == nil && len(key.pem) == 0:
		err = errors.New("it is empty")
	case err == nil:
		signer, problem := gossh.ParsePrivateKey(key.pem)
		if problem == nil {
			key.fingerprint = gossh.FingerprintSHA256(signer.PublicKey())
			return key, nil
		}
		err = fmt.Errorf("it is not a private key without a passphrase (%w)", problem)
	}
	return key, fmt.Errorf("cannot use the host key %s: %w: %s", path, err, wayOut)
}

// makeHostKey takes another node's key if that one is quicker. Wish could make
// one too, but it would change the mode of the folder that the key is in.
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
