package keyfile

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// MaxLines is how many lines a file may have, apart from comments and blank ones.
const MaxLines = 20_000

// Rules are what differs between one kind of file and another.
type Rules struct {
	// CheckKey returns an error for a key that the server would never let log in.
	CheckKey func(gossh.PublicKey) error
	// Authorities is true if a line may be a cert-authority.
	Authorities bool
}

// File is the result of parsing a keys file at a given time.
type File struct {
	// Grants holds the lines that are in force at that time.
	Grants List
	// Problems each name a line and a cause. None quotes the line, which may be part of a private key.
	Problems []string
	// nextChange is when a line next comes into force or expires, in Unix seconds, or 0 for never.
	nextChange int64
}

// OutOfDate reports whether the same text would give another result by now.
func (f File) OutOfDate(now time.Time) bool { return f.nextChange != 0 && now.Unix() >= f.nextChange }

// Parse reads a file's text. It fails if the file is too long, or if it has lines and none holds a public key.
func Parse(text string, now time.Time, rules Rules) (File, error) {
	lines := linesOf(text)
	if len(lines) > MaxLines {
		return File{}, fmt.Errorf("line %d: the limit is %d keys", lines[MaxLines].number, MaxLines)
	}
	var file File
	anyKey := false
	for _, line := range lines {
		anyKey = anyKey || holdsKey(line.text)
		grant, err := parseLine(line.text, rules)
		grant.line = line.number
		err = cmp.Or(line.problem, err)
		if err == nil {
			err = file.add(grant, now)
		}
		if err != nil {
			file.Problems = append(file.Problems, fmt.Sprintf("line %d: %v", line.number, err))
		}
	}
	if !anyKey && len(file.Problems) > 0 {
		return File{}, errors.New(file.Problems[0])
	}
	return file, nil
}

// add takes a grant if it is in force. The error says why all or part of it is not.
func (f *File) add(grant Grant, now time.Time) error {
	if grant.expired(now) {
		return errors.New("it has expired")
	}
	if grant.early(now) {
		f.changesAt(grant.start)
		return errors.New("its certificate is not valid yet")
	}
	f.changesAt(grant.end)
	f.Grants = append(f.Grants, grant)
	if grant.from.namesAHost() {
		return errors.New("a host name in from matches nobody, as names are not looked up: give addresses")
	}
	return nil
}

func (f *File) changesAt(at int64) {
	if at != 0 && (f.nextChange == 0 || at < f.nextChange) {
		f.nextChange = at
	}
}

func parseLine(line string, rules Rules) (grant Grant, err error) {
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
	certificate, isCertificate := key.(*gossh.Certificate)
	switch {
	case grant.authority && !rules.Authorities:
		return grant, errors.New("cert-authority is only for members: list each admin's own key")
	case grant.authority && isCertificate:
		return grant, errors.New("cert-authority needs the authority's own public key, not a certificate")
	case grant.principals != "" && !grant.authority:
		return grant, errors.New("principals goes only with cert-authority")
	case isCertificate:
		if err := grant.applyCertificate(certificate); err != nil {
			return grant, err
		}
		key = certificate.Key
	}
	grant.Fingerprint = gossh.FingerprintSHA256(key)
	grant.comment = comment
	return grant, rules.CheckKey(key)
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
