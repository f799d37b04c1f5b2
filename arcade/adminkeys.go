package arcade

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"strings"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"arcade.example/snake/arcade/internal/server"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/db"
)

const (
	maxKeyFileBytes = 1 << 20
	adminKeysCheck  = 2 * time.Second
)

// readKeyFile returns UTF-8, also for the UTF-16 that PowerShell writes.
func readKeyFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxKeyFileBytes+1))
	if len(text) > maxKeyFileBytes {
		return nil, fmt.Errorf("%s is larger than the limit of 1 MB", path)
	}
	return text, err
}

func readAdminKeys(path string) ([]db.Fingerprint, error) {
	text, err := readKeyFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the admin keys: %w: give --admin-keys a file of public keys, one a line", err)
	}
	var keys []db.Fingerprint
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n") {
		// Joining files with cat leaves their byte order marks in the middle.
		if line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); line == "" || line[0] == '#' {
			continue
		}
		key, err := parseAdminKey(line)
		if err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, i+1, err)
		}
		keys = append(keys, key)
	}
	return keys, nil
}

// parseAdminKey never quotes the line, which may be part of a private key.
func parseAdminKey(line string) (db.Fingerprint, error) {
	key, comment, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
	switch {
	case err == nil && slices.Contains(options, "cert-authority"):
		return "", errors.New("cert-authority is not supported: list each admin's own key")
	case err == nil && strings.Contains(comment, " AAAA"):
		return "", errors.New("it holds two keys: put each on a line of its own")
	case err == nil:
		return server.Fingerprint(key), nil
	case strings.Contains(line, "PRIVATE KEY"):
		return "", errors.New("this is a private key: use the .pub file beside it, or the line that `ssh-keygen -y -f KEY` prints")
	case strings.HasPrefix(line, "PuTTY-User-Key-File"):
		return "", errors.New("this is a PuTTY private key: use the line that `puttygen -L KEY.ppk` prints, or that PuTTYgen shows for authorized_keys")
	case strings.Contains(line, "BEGIN SSH2 PUBLIC KEY"):
		return "", errors.New("this is PuTTY's public key format: convert it with `ssh-keygen -i -f FILE`")
	}
	return "", errors.New("this is not a public key: paste the one line of a .pub file, such as `ssh-ed25519 AAAA… name`")
}

// followAdminKeys applies edits to the file while serving. A file that has gone bad changes nothing.
func followAdminKeys(ctx context.Context, path string, current []db.Fingerprint, svc *service.Service, log *slog.Logger) {
	ticker := time.NewTicker(adminKeysCheck)
	defer ticker.Stop()
	for complained := false; ; {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		keys, err := readAdminKeys(path)
		if err != nil && !complained {
			log.Error("keeping the admin keys as they were", "error", err)
		}
		if complained = err != nil; err == nil && !slices.Equal(keys, current) {
			current = keys
			svc.SetAdmins(ctx, keys)
			log.Info("the admin keys changed", "admins", len(keys))
		}
	}
}
