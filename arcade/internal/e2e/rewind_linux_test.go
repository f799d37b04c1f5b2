package e2e

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// tool runs a client program on the server's database.
func (p postgres) tool(program string, args ...string) {
	p.Helper()
	args = append([]string{"--host", p.home, "--username", "postgres", "--dbname", "postgres"}, args...)
	if out, err := p.command(program, args...).CombinedOutput(); err != nil {
		p.Fatalf("%s %s: %v\n%s", program, args, err, out)
	}
}

// saveRun plays one on the real clock, and returns its ID.
func (u *user) saveRun() int {
	u.Helper()
	screen := u.attach(u.connect(), plainTerminal, "play wrap")
	screen.finishRun()
	id := screen.shows("Saved as run").number("Saved as run")
	screen.send(ctrlC)
	return id
}

func (d *daemon) stop() { ok(d.tb, errors.Join(d.Process.Signal(syscall.SIGTERM), d.Wait())) }

func TestRetractionsAndIDsOutlivePgRestore(t *testing.T) {
	t.Parallel()
	server, folder := startPostgres(t), t.TempDir()
	url := urlOf(server.home)
	operator := map[string]string{"ARCADE_DB": url, "ARCADE_DATA": filepath.Join(folder, "data")}
	node := startDaemon(t, folder, "--db", url)
	for _, name := range []string{"ann", "bob", "cat", "maud"} {
		node.user(name).run("name %s", name).wants(0)
	}
	node.user("stolen").run("link %s", node.user("bob").linkCode()).wants(0)
	withdrawn := node.user("bob").saveRun()
	runLocally(t, operator, "admin", "grant", "maud").wants(0)
	server.tool("pg_dump", "--format", "custom", "--file", "dump")

	last := node.user("ann").saveRun()
	node.user("ann").run("forget --confirm ann").wants(0)
	node.user("bob").run("withdraw %d", withdrawn).wants(0)
	node.user("bob").run("unlink %s", node.user("stolen").fingerprint()).wants(0)
	node.stop()
	runLocally(t, operator, "admin", "revoke", "maud").wants(0)
	unnoted := runLocally(t, nil, "admin", "forget", "cat", "--db", url).wants(0)
	if !strings.Contains(unnoted.errors, "no journal") {
		t.Errorf("with no journal and no node, a forget says %q", unnoted.errors)
	}
	server.tool("pg_restore", "--clean", "dump")

	node = startDaemon(t, folder, "--db", url)
	runLocally(t, nil, "admin", "player", "ann", "--db", url).wants(1)
	node.user("bob").run("runs --json").wants(0, `"status":"withdrawn"`)
	node.user("maud").run("whoami --json").wants(0, `"role":"player"`)
	if next := node.user("bob").saveRun(); next <= last || node.user("stolen").name() == "bob" {
		t.Errorf("run %d followed run %d, or the key is back", next, last)
	}
}

func TestARunningNodePutsALaggingStandbyRight(t *testing.T) {
	t.Parallel()
	primary, standby := startPostgres(t), newPostgres(t)
	node := startDaemon(t, t.TempDir(), "--db", urlOf(primary.home, standby.home))
	ann, bob := node.user("ann"), node.user("bob")
	ann.run("name ann").wants(0)
	// This copy follows the primary no further.
	standby.run("pg_basebackup", "--host", primary.home, "--username", "postgres", "--checkpoint", "fast", "--no-sync")
	primary.exec(`SELECT setval('runs_id_seq', 500)`)
	last := bob.saveRun()
	ann.run("forget --confirm ann").wants(0)

	primary.control("stop", "-m", "immediate")
	screen := bob.attach(bob.connect(), plainTerminal, "play wrap")
	screen.finishRun()
	screen.shows("Not saved yet")
	standby.start()
	if next := screen.shows("Saved as run").number("Saved as run"); next <= last {
		t.Errorf("run %d followed run %d", next, last)
	}
	runLocally(t, nil, "admin", "player", "ann", "--db", urlOf(standby.home)).wants(1)
}

func TestAStopWhileTheDatabaseHangsSaysGoodbyeAndLosesNothing(t *testing.T) {
	t.Parallel()
	socket, pooler := startPostgres(t).startPgBouncer("session")
	folder := t.TempDir()
	node := startDaemon(t, folder, "--db", urlOf(socket))
	ann := node.user("ann")
	screen := ann.attach(ann.connect(), plainTerminal, "play wrap")
	screen.scoreOnce()
	score := screen.press("p").shows("PAUSED").number("Score")

	ok(t, pooler.Signal(syscall.SIGSTOP))
	signalled := time.Now()
	ok(t, errors.Join(node.Process.Signal(syscall.SIGTERM), node.Process.Signal(syscall.SIGINT), node.Wait()))
	t.Logf("it exited %v after the signals", time.Since(signalled).Round(10*ms))
	screen.ends(20*time.Second, 1, "but is kept")

	ok(t, pooler.Signal(syscall.SIGCONT))
	ann = startDaemon(t, folder, "--db", urlOf(socket)).user("ann")
	ann.attach(ann.connect(), plainTerminal, "resume").shows("PAUSED", fmt.Sprint("Score ", score))
}
