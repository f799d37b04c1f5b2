package arcade

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"arcade.example/snake/arcade/internal/keyfile"
	"arcade.example/snake/arcade/internal/sshd"
)

const (
	// maxKeyWarnings is for each file.
	maxKeyWarnings = 100
	keyFilesPoll   = time.Second
)

// keyKind is what a list of keys files is for.
type keyKind struct {
	// flag gives the files, title names them in messages, and holder is what a line makes someone.
	flag, title, holder string
	maxMegabytes        int
	rules               keyfile.Rules
}

var (
	adminKind = keyKind{
		flag: "admin-keys", title: "admin keys", holder: "admin", maxMegabytes: 1,
		rules: keyfile.Rules{CheckKey: sshd.CheckKey},
	}
	memberKind = keyKind{
		flag: "members", title: "members' keys", holder: "member", maxMegabytes: 32,
		rules: keyfile.Rules{CheckKey: sshd.CheckKey, Authorities: true},
	}
)

// readKeyFile returns UTF-8, also for the UTF-16 that PowerShell writes.
func readKeyFile(path string, maxMegabytes int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	limit := maxMegabytes << 20
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, int64(limit)+1))
	if len(text) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", path, maxMegabytes)
	}
	return text, err
}

// keyFile is the latest reading of one file. With an error, it grants nothing.
type keyFile struct {
	keyfile.File
	path string
	// text is nil if the file could not be read.
	text []byte
	err  error
}

// reload reports whether it parsed the file. A long one takes a while, so it does that only if the result may differ.
func (f *keyFile) reload(kind keyKind) bool {
	now := time.Now()
	text, err := readKeyFile(f.path, kind.maxMegabytes)
	if err != nil {
		*f = keyFile{path: f.path}
		f.err = fmt.Errorf("cannot read the %s: %w: give --%s a file of public keys, one a line", kind.title, err, kind.flag)
		return true
	}
	if f.text != nil && bytes.Equal(text, f.text) && !f.OutOfDate(now) {
		return false
	}
	f.text = text
	f.File, f.err = keyfile.Parse(string(text), now, kind.rules)
	if f.err != nil {
		f.err = fmt.Errorf("%s, %w", f.path, f.err)
	}
	return true
}

func (f *keyFile) warnings(kind keyKind) (warnings []string) {
	if f.err != nil {
		return []string{f.err.Error()}
	}
	for _, problem := range f.Problems[:min(len(f.Problems), maxKeyWarnings)] {
		warnings = append(warnings, f.path+", "+problem)
	}
	if more := len(f.Problems) - maxKeyWarnings; more > 0 {
		warnings = append(warnings, fmt.Sprintf("%s has %d more bad lines", f.path, more))
	}
	if len(f.Grants) == 0 {
		warnings = append(warnings, f.path+" names no "+kind.holder)
	}
	return warnings
}

// keyFiles are all those of one kind.
type keyFiles struct {
	kind   keyKind
	files  []*keyFile
	grants keyfile.List
	// warned has the warnings that have been logged, and still hold.
	warned []string
}

// readKeyFiles fails if any of them cannot be used at all.
func readKeyFiles(kind keyKind, paths []string) (_ *keyFiles, err error) {
	k := &keyFiles{kind: kind}
	for _, path := range paths {
		k.files = append(k.files, &keyFile{path: path})
	}
	k.reload()
	for _, file := range k.files {
		err = errors.Join(err, file.err)
	}
	return k, err
}

// reload reports whether the grants have changed.
func (k *keyFiles) reload() bool {
	parsed := false
	for _, file := range k.files {
		if file.reload(k.kind) {
			parsed = true
		}
	}
	if !parsed {
		return false
	}
	before := k.grants
	k.grants = nil
	for _, file := range k.files {
		k.grants = append(k.grants, file.Grants...)
	}
	return !slices.Equal(k.grants, before)
}

// warn logs each warning that is new.
func (k *keyFiles) warn(log *slog.Logger) {
	var warnings []string
	for _, file := range k.files {
		warnings = append(warnings, file.warnings(k.kind)...)
	}
	for _, warning := range warnings {
		if !slices.Contains(k.warned, warning) {
			log.Warn("part of the "+k.kind.title+" grants nothing", "cause", warning)
		}
	}
	k.warned = warnings
}

func (k *keyFiles) count() int { return len(k.grants.Fingerprints()) }

// closeToOthers gives the node its members.
func (s *server) closeToOthers() {
	members := keyfile.NewMembers(s.members.grants)
	s.node.Access.SetMembers(members)
	s.log.Info("only members and admins get in", "keys", s.members.count(), "people", members.People())
	for _, file := range s.members.files {
		if lines := file.Grants.Unnamed(); len(lines) > 0 {
			s.log.Warn("a member whose comment is no usable name gets a generated name",
				"file", file.path, "lines", lines[:min(len(lines), maxKeyWarnings)])
		}
	}
}

// followKeyFiles reads the files again and again, so that edits and expiries take effect. A line or a file that has
// gone bad grants nothing.
func (s *server) followKeyFiles(ctx context.Context) {
	ticker := time.NewTicker(keyFilesPoll)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		if s.admins.reload() {
			s.node.SetAdmins(ctx, s.admins.grants)
			s.log.Info("the admin keys changed", "admins", s.admins.count())
		}
		if s.members.reload() {
			s.closeToOthers()
		}
		s.admins.warn(s.log)
		s.members.warn(s.log)
		s.node.EjectNonMembers()
	}
}
