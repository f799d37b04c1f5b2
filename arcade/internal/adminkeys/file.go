package adminkeys

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// File is what a keys file comes to at one moment.
type File struct {
	// Grants are in force at that moment.
	Grants List
	// Problems each name a line and a cause. None quotes the line, which may be part of a private key.
	Problems []string
	// WrongKind is true if there are lines, and none holds a public key. The first problem says what it is instead.
	WrongKind bool
}

// Parse reads a file's text. checkKey says why a key could never log in.
func Parse(text string, now time.Time, checkKey func(gossh.PublicKey) error) File {
	var file File
	anyKey := false
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		// Joining files with cat leaves their byte order marks in the middle.
		if line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); line == "" || line[0] == '#' {
			continue
		}
		anyKey = anyKey || holdsKey(line)
		grant, err := parseLine(line, checkKey)
		switch {
		case err != nil:
		case grant.expired(now):
			err = errors.New("it has expired")
		case grant.early(now):
			err = errors.New("its certificate is not valid yet")
		default:
			if file.Grants = append(file.Grants, grant); grant.from.namesAHost() {
				err = errors.New("a host name in from matches nobody, as names are not looked up: give addresses")
			}
		}
		if err != nil {
			file.Problems = append(file.Problems, fmt.Sprintf("line %d: %v", i+1, err))
		}
	}
	file.WrongKind = !anyKey && len(file.Problems) > 0
	return file
}

func parseLine(line string, checkKey func(gossh.PublicKey) error) (grant Grant, err error) {
	key, comment, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		return grant, whyNoKey(line)
	} else if strings.Contains(comment, " AAAA") {
		return grant, errors.New("it holds two keys: put each on a line of its own")
	}
	for _, option := range options {
		if err := grant.apply(option); err != nil {
			return grant, err
		}
	}
	if certificate, ok := key.(*gossh.Certificate); ok {
		if err := grant.applyCertificate(certificate); err != nil {
			return grant, err
		}
		key = certificate.Key
	}
	grant.Fingerprint = gossh.FingerprintSHA256(key)
	return grant, checkKey(key)
}

var keyText = regexp.MustCompile(`(sk|ssh|ecdsa)-[\w@.-]+\s+AAAA\S+`)

// holdsKey finds a public key behind anything.
func holdsKey(line string) bool {
	_, _, _, _, err := gossh.ParseAuthorizedKey([]byte(keyText.FindString(line)))
	return err == nil
}

func whyNoKey(line string) error {
	switch {
	case holdsKey(line):
		return errors.New("what stands in front of the key is not a list of options")
	case strings.Contains(line, "PRIVATE KEY"):
		return errors.New("this is a private key: use the .pub file beside it, " +
			"or the line that `ssh-keygen -y -f KEY` prints")
	case strings.HasPrefix(line, "PuTTY-User-Key-File"):
		return errors.New("this is a PuTTY private key: use the line that `puttygen -L KEY.ppk` prints, " +
			"or that PuTTYgen shows for authorized_keys")
	case strings.Contains(line, "BEGIN SSH2 PUBLIC KEY"):
		return errors.New("this is PuTTY's public key format: convert it with `ssh-keygen -i -f FILE`")
	}
	return errors.New("this is not a public key: paste the one line of a .pub file, such as `ssh-ed25519 AAAA… name`")
}
