package adminkeys

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// File is the result of parsing a keys file at a given time.
type File struct {
	// Grants holds the lines that are in force at that time.
	Grants List
	// Problems each name a line and a cause. None quotes the line, which may be part of a private key.
	Problems []string
	// WrongKind is true if there are lines, and none holds a public key. The first problem says what it is instead.
	WrongKind bool
}

// Parse reads a file's text. checkKey returns an error for a key that the server would never let log in.
func Parse(text string, now time.Time, checkKey func(gossh.PublicKey) error) File {
	var file File
	anyKey := false
	for _, line := range linesOf(text) {
		anyKey = anyKey || holdsKey(line.text)
		grant, err := parseLine(line.text, checkKey)
		err = cmp.Or(line.problem, err)
		switch {
		case err != nil:
		case grant.expired(now):
			err = errors.New("it has expired")
		case grant.early(now):
			err = errors.New("its certificate is not valid yet")
		default:
			file.Grants = append(file.Grants, grant)
			if grant.from.namesAHost() {
				err = errors.New("a host name in from matches nobody, as names are not looked up: give addresses")
			}
		}
		if err != nil {
			file.Problems = append(file.Problems, fmt.Sprintf("line %d: %v", line.number, err))
		}
	}
	file.WrongKind = !anyKey && len(file.Problems) > 0
	return file
}

func parseLine(line string, checkKey func(gossh.PublicKey) error) (grant Grant, err error) {
	key, comment, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
	if err != nil || !onlyOptionsPrecedeKey(line, options) {
		return grant, whyNoKey(line)
	}
	if holdsKey(" " + comment) {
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

func whyNoKey(line string) error {
	switch {
	case holdsKey(line):
		return errors.New("what stands in front of the key is not a list of options")
	case strings.Contains(line, "ssh-dss"): // The library no longer reads such a key.
		return errors.New("a DSA key cannot log in: make another with `ssh-keygen -t ed25519`")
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
