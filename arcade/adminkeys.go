package arcade

import (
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

	"arcade.example/snake/arcade/internal/adminkeys"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/sshd"
)

const (
	maxKeyFileBytes = 1 << 20
	// maxKeyWarnings is for each file.
	maxKeyWarnings = 100
	adminKeysPoll  = 2 * time.Second
)

// readKeyFile returns UTF-8, also for the UTF-16 that PowerShell writes.
func readKeyFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, maxKeyFileBytes+1))
	if len(text) > maxKeyFileBytes {
		return nil, fmt.Errorf("%s is larger than the limit of 1 MB", path)
	}
	return text, err
}

// admins is one reading of the admin keys files.
type admins struct {
	grants   adminkeys.List
	warnings []string
}

// readAdmins returns what the good lines grant, even with an error. The error names the files that could not be used.
func readAdmins(paths []string) (found admins, err error) {
	for _, path := range paths {
		file, fileErr := readAdminKeys(path)
		if fileErr != nil {
			err = errors.Join(err, fileErr)
			found.warnings = append(found.warnings, fileErr.Error())
			continue
		}
		found.grants = append(found.grants, file.Grants...)
		for _, problem := range file.Problems[:min(len(file.Problems), maxKeyWarnings)] {
			found.warnings = append(found.warnings, path+", "+problem)
		}
		if more := len(file.Problems) - maxKeyWarnings; more > 0 {
			found.warnings = append(found.warnings, fmt.Sprintf("%s has %d more bad lines", path, more))
		}
		if len(file.Grants) == 0 {
			found.warnings = append(found.warnings, path+" names no admin")
		}
	}
	return found, err
}

func readAdminKeys(path string) (file adminkeys.File, err error) {
	text, err := readKeyFile(path)
	if err != nil {
		return file, fmt.Errorf("cannot read the admin keys: %w: "+
			"give --admin-keys a file of public keys, one a line", err)
	}
	file = adminkeys.Parse(string(text), time.Now(), sshd.CheckKey)
	if file.WrongKind {
		return file, fmt.Errorf("%s, %s", path, file.Problems[0])
	}
	return file, nil
}

// warn logs each warning that the reading before did not have.
func (a admins) warn(log *slog.Logger, before admins) {
	for _, warning := range a.warnings {
		if !slices.Contains(before.warnings, warning) {
			log.Warn("part of the admin keys grants nothing", "cause", warning)
		}
	}
}

func (a admins) count() int { return len(a.grants.Fingerprints()) }

// followAdminKeys reads the files again and again, so that edits and expiries take effect. A line or a file that has
// gone bad grants nothing.
func followAdminKeys(ctx context.Context, paths []string, current admins, n *node.Node, log *slog.Logger) {
	ticker := time.NewTicker(adminKeysPoll)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		next, _ := readAdmins(paths) // The warnings hold the error too.
		next.warn(log, current)
		if !slices.Equal(next.grants, current.grants) {
			n.SetAdmins(ctx, next.grants)
			log.Info("the admin keys changed", "admins", next.count())
		}
		current = next
	}
}
