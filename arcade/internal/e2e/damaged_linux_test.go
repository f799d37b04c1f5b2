package e2e

import (
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade"
)

// inventory describes everything in a folder, contents included.
func inventory(folder string) (listing string) {
	for _, entry := range must(os.ReadDir(folder)) {
		content, _ := os.ReadFile(filepath.Join(folder, entry.Name())) // a folder has none
		listing += fmt.Sprintf("%s %v %.4x\n", entry.Name(), must(entry.Info()).Mode(), sha256.Sum256(content))
	}
	return listing
}

// opensTheDatabase is a command of each kind that does, with the server first.
var opensTheDatabase = []string{"serve --listen 127.0.0.1:0", "top", "admin verify", "backup copy.db",
	"copy-db --to postgres:///none?host=/none"}

// runArcade runs the real program on the account's home. A server that starts after all is stopped.
func (a account) runArcade(line string) outcome {
	program := binary(a, "arcade")
	ok(a, os.Chmod(filepath.Dir(program), 0o755))
	cmd := a.command(program, append(strings.Fields(line), "--data", a.home)...)
	var out, complaints strings.Builder
	cmd.Stdout, cmd.Stderr = &out, &complaints
	ok(a, cmd.Start())
	defer time.AfterFunc(20*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
	_ = cmd.Wait() // the status tells
	return outcome{a.T, line, out.String(), complaints.String(), cmd.ProcessState.ExitCode()}
}

func (a account) write(name string, content []byte) string {
	path := filepath.Join(a.home, name)
	ok(a, os.WriteFile(path, content, 0o600))
	if a.owner != nil {
		ok(a, os.Chown(path, int(a.owner.Uid), int(a.owner.Gid)))
	}
	return path
}

func (a account) refuses(lines []string, texts ...string) {
	a.Helper()
	before := inventory(a.home)
	for _, line := range lines {
		a.runArcade(line).wants(1, texts...)
		if after := inventory(a.home); after != before {
			a.Fatalf("`%s` changed\n%sinto\n%s", line, before, after)
		}
	}
}

func aHostKey() []byte {
	return pem.EncodeToMemory(must(gossh.MarshalPrivateKey(ed25519.NewKeyFromSeed(make([]byte, 32)), "")))
}

func TestAReadOnlyFileIsNamedAndChmodCuresIt(t *testing.T) {
	for _, name := range []string{"arcade.db", "arcade.db-wal", "arcade.db-shm", "."} {
		t.Run(name, func(t *testing.T) {
			a := newAccount(t, "nobody")
			a.write("arcade.db", must(os.ReadFile(releasedDatabases[0])))
			a.runArcade("top").wants(0)
			if strings.Contains(name, "-") {
				a.write(name, nil)
			}
			path := filepath.Join(a.home, name)
			mode := must(os.Stat(path)).Mode()
			ok(t, os.Chmod(path, mode&^0o222))
			a.refuses(opensTheDatabase, "cannot write to "+path+": permission denied", "chmod")
			ok(t, os.Chmod(path, mode))
			a.runArcade("admin announce hello").wants(0)
		})
	}
}

func TestAnUnwritableDataFolderIsNamed(t *testing.T) {
	a := newAccount(t, "nobody")
	ok(t, os.Chmod(a.home, 0o555))
	a.refuses(opensTheDatabase[:1], a.home, "permission denied", "run as a user who may write")
}

func TestAnEmptiedDatabaseIsNotTakenForANewOne(t *testing.T) {
	a := newAccount(t, "nobody")
	path := a.write("arcade.db", nil)
	a.refuses([]string{opensTheDatabase[0] + " --host-key " + a.write("other_key", aHostKey())}, path, "is empty")
	a.write(hostKeyFile, aHostKey())
	a.refuses(opensTheDatabase, path, "is empty", "restore a backup", "move it away")
}

func TestAFirstStartThatWasCutOffRecovers(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		folder := t.TempDir()
		ok(t, os.WriteFile(filepath.Join(folder, "arcade.db"), nil, 0o600))
		serve(t, folder, "").player("ann")

		// An operator may bring the host key, so a start that is cut off must leave no empty file beside it.
		folder = t.TempDir()
		ok(t, os.WriteFile(filepath.Join(folder, hostKeyFile), aHostKey(), 0o600))
		cutOff, cancel := context.WithCancel(t.Context())
		cancel()
		if status := arcade.Run(cutOff, arcade.Process{Args: []string{"serve", "--data", folder},
			Stderr: io.Discard, Listen: listenUnreached}); status != 1 {
			t.Errorf("status %d", status)
		}
		serve(t, folder, "").player("ann")
	})
}

func TestABadHostKeyIsNamedAndNoDatabaseIsMade(t *testing.T) {
	for cause, spoil := range map[string]func(path string) error{
		"is empty":          func(path string) error { return os.Truncate(path, 0) },
		"not a private key": func(path string) error { return os.Truncate(path, 200) },
		"permission denied": func(path string) error { return os.Chmod(path, 0) },
		"is a directory":    func(path string) error { return errors.Join(os.Remove(path), os.Mkdir(path, fs.ModePerm)) },
		"a link to nothing": func(path string) error { return errors.Join(os.Remove(path), os.Symlink("elsewhere", path)) },
	} {
		t.Run(cause, func(t *testing.T) {
			a := newAccount(t, "nobody")
			path := a.write(hostKeyFile, aHostKey())
			ok(t, spoil(path))
			a.refuses(opensTheDatabase[:1], path, cause,
				map[bool]string{true: "chmod", false: "restore it"}[cause == "permission denied"])
		})
	}
}

func TestADatabaseThatIsGoneBesideItsHostKeyIsWarnedOf(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		const warning = "WARN msg=\"there is a host key but no database"
		first := serve(t, t.TempDir(), "")
		first.stop()
		ok(t, os.Remove(filepath.Join(first.data, "arcade.db")))
		second := serve(t, first.data, "")
		if strings.Contains(first.log.String(), warning) || !strings.Contains(second.log.String(), warning) {
			t.Errorf("the logs are\n%s\n%s", &first.log, &second.log)
		}
	})
}

func TestWhatRootMakesInTheDataFolderIsItsOwners(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can make another user's files")
	}
	a, backup := newAccount(t, "nobody"), filepath.Join(t.TempDir(), "backup.db")
	ok(t, os.WriteFile(backup, must(os.ReadFile(releasedDatabases[len(releasedDatabases)-1])), 0o600))
	runLocally(t, nil, "restore", "--data", a.home, backup).wants(0)
	runLocally(t, nil, "admin", "announce", "--data", a.home, "hello").wants(0)
	if o := a.runArcade("admin announce again").wants(0); o.errors != "" {
		t.Error(o.errors)
	}
}
