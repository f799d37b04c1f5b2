package e2e

import (
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	osuser "os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// account is a folder, and a user other than root who owns it.
type account struct {
	*testing.T
	home  string
	owner *syscall.Credential
}

// newAccount takes on the user of that name only if the tests run as root.
func newAccount(t *testing.T, name string) account {
	a := account{T: t, home: shortFolder(t)}
	if os.Getuid() == 0 {
		user := must(osuser.Lookup(name))
		uid, gid := must(strconv.Atoi(user.Uid)), must(strconv.Atoi(user.Gid))
		a.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
		ok(t, os.Chown(a.home, uid, gid))
	}
	return a
}

func (a account) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(a.Context(), program, args...)
	cmd.Dir, cmd.SysProcAttr = a.home, &syscall.SysProcAttr{Credential: a.owner}
	return cmd
}

// postgres is a server of the test's own, with its socket in its home.
type postgres struct{ account }

func needCluster(t *testing.T) {
	if os.Getenv("ARCADE_TEST_CLUSTER") == "" || testing.Short() {
		t.Skip("set ARCADE_TEST_CLUSTER=1 to run PostgreSQL, PgBouncer and HAProxy")
	}
}

func newPostgres(t *testing.T) postgres {
	needCluster(t)
	p := postgres{newAccount(t, "postgres")}
	t.Cleanup(func() {
		stop := exec.Command("pg_ctl", "stop", "-m", "immediate", "-D", "data")
		stop.Dir, stop.SysProcAttr = p.home, &syscall.SysProcAttr{Credential: p.owner}
		_ = stop.Run() // the test may have stopped it
	})
	return p
}

func startPostgres(t *testing.T) postgres {
	p := newPostgres(t)
	p.control("init", "-o", "--no-sync --auth trust --username postgres --encoding UTF8")
	p.start()
	return p
}

func (p postgres) run(program string, args ...string) {
	p.Helper()
	if out, err := p.command(program, append(args, "-D", "data")...).CombinedOutput(); err != nil {
		p.Fatalf("%s %s: %v\n%s", program, args, err, out)
	}
}

func (p postgres) control(args ...string) { p.run("pg_ctl", args...) }

func (p postgres) start() { p.control("start", "-l", "log", "-o", "-h '' -k "+p.home) }

func (p postgres) exec(statements ...string) {
	p.Helper()
	database := must(sql.Open("pgx", urlOf(p.home)))
	defer database.Close()
	for _, statement := range statements {
		_, err := database.Exec(statement)
		ok(p, err)
	}
}

// startStandby returns a server that has every commit before the primary confirms it.
func (p postgres) startStandby() postgres {
	standby := newPostgres(p.T)
	standby.run("pg_basebackup", "--host", p.home, "--username", "postgres", "--write-recovery-conf", "--checkpoint",
		"fast", "--no-sync")
	standby.start()
	p.exec(`ALTER SYSTEM SET synchronous_standby_names = '*'`, `SELECT pg_reload_conf()`)
	return standby
}

// startPgBouncer sets only where it listens, whom it lets in and its kind of pooling.
func (p postgres) startPgBouncer(pooling string) (socket string, process *os.Process) {
	a := newAccount(p.T, "postgres")
	ok(p, os.WriteFile(filepath.Join(a.home, "users"), []byte(`"postgres" ""`+"\n"), 0o644))
	ok(p, os.WriteFile(filepath.Join(a.home, "pgbouncer.ini"), fmt.Appendf(nil, "[databases]\n* = host=%s\n[pgbouncer]\n"+
		"unix_socket_dir = %s\nlisten_port = 5432\nauth_type = trust\nauth_file = users\npool_mode = %s\n", p.home, a.home,
		pooling), 0o644))
	cmd := a.command("pgbouncer", "pgbouncer.ini")
	start(p, cmd)
	database := must(sql.Open("pgx", urlOf(a.home)))
	defer database.Close()
	eventually(p.T, "PgBouncer", 20*time.Second, func() bool { return database.Ping() == nil })
	return a.home, cmd.Process
}

func urlOf(sockets ...string) string {
	return "postgres://postgres@/postgres?host=" + strings.Join(sockets, ",")
}

func TestSavingFollowsAFailover(t *testing.T) {
	for name, demote := range map[string]func(postgres){
		"the primary turns read-only": func(p postgres) {
			p.exec(`ALTER SYSTEM SET default_transaction_read_only = on`, `SELECT pg_reload_conf()`)
		},
		"the primary comes back as a standby": func(p postgres) {
			p.control("stop", "-m", "immediate")
			ok(p, os.WriteFile(filepath.Join(p.home, "data", "standby.signal"), nil, 0o644))
			p.start()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			primary := startPostgres(t)
			standby := primary.startStandby()
			ann := startDaemon(t, t.TempDir(), "--db", urlOf(primary.home, standby.home)).user("ann")
			screen := ann.attach(ann.connect(), plainTerminal, "play wrap")
			screen.finishRun()
			screen.shows("Saved as run 1")

			demote(primary)
			screen.finishRun()
			screen.shows("Not saved yet")
			standby.control("promote")
			promoted := time.Now()
			screen.shows("Saved as run")
			t.Logf("saved %v after the promotion", time.Since(promoted).Round(10*ms))
			// Reads must move too: the old primary knows nothing of this.
			ann.run("name moved").wants(0)
			ann.run("whoami").wants(0, "moved")
			runLocally(t, nil, "admin", "verify", "--db", urlOf(standby.home)).wants(0, "checked: 2")
		})
	}
}

func TestTheFirstWriteAfterASwitchoverSucceeds(t *testing.T) {
	t.Parallel()
	primary := startPostgres(t)
	standby := primary.startStandby()
	ann := startDaemon(t, t.TempDir(), "--db", urlOf(primary.home, standby.home)).user("ann")
	ann.run("name before").wants(0)
	primary.exec(`ALTER SYSTEM SET default_transaction_read_only = on`, `SELECT pg_reload_conf()`)
	standby.control("promote")
	ann.run("name after").wants(0)
	runLocally(t, nil, "admin", "players", "--db", urlOf(standby.home)).wants(0, "after")
}

func TestNodesWorkBehindPgBouncer(t *testing.T) {
	for _, pooling := range []string{"session", "transaction"} {
		t.Run(pooling, func(t *testing.T) {
			t.Parallel()
			server, folder := startPostgres(t), t.TempDir()
			socket, _ := server.startPgBouncer(pooling)
			url := urlOf(socket)
			nodes := []*daemon{startDaemon(t, folder, "--db", url), startDaemon(t, t.TempDir(), "--db", url)}
			// Calls at once make the pooler pass each client from one server connection to another.
			outcomes := make([][]outcome, 12)
			var crowd sync.WaitGroup
			for i := range outcomes {
				crowd.Go(func() {
					u := nodes[i%2].user(fmt.Sprint(i))
					outcomes[i] = []outcome{u.run("name player%d", i), u.run("top"), u.run("link"), u.run("export")}
				})
			}
			crowd.Wait()
			for _, o := range slices.Concat(outcomes...) {
				o.wants(0)
			}
			ann := nodes[1].user("ann")
			screen := ann.attach(ann.connect(), plainTerminal, "play wrap")
			screen.finishRun()
			screen.shows("Saved as run 1")
			runLocally(t, nil, "admin", "ban", "--for", "1d", "--db", url, ann.fingerprint(), "rude").wants(0)
			screen.ends(5*time.Second, 1, "banned")

			server.exec(`CREATE DATABASE copied`)
			target := strings.Replace(url, "/postgres?", "/copied?", 1)
			ok(t, os.WriteFile(filepath.Join(folder, "arcade.db"), must(os.ReadFile(releasedDatabases[0])), 0o600))
			runLocally(t, nil, "copy-db", "--data", folder, "--to", target).wants(0, "the counts match")
			runLocally(t, nil, "copy-db", "--data", folder, "--to", target).wants(1, "already holds data")
			runLocally(t, nil, "admin", "verify", "--db", target).wants(0, "checked: 19")
		})
	}
}

func TestCommandsAnswerWhileTheDatabaseHangs(t *testing.T) {
	t.Parallel()
	socket, pooler := startPostgres(t).startPgBouncer("session")
	ann := startDaemon(t, t.TempDir(), "--db", urlOf(socket)).user("ann")
	ann.run("name ann").wants(0)
	// A stopped process keeps its connections open, and answers on none.
	ok(t, pooler.Signal(syscall.SIGSTOP))
	lines := []string{"top", "whoami", "name bob", "profile", "runs", "keys", "link", "link ABCD-EFGH-IJKL",
		"unlink SHA256:a", "export",
		"forget --confirm ann", "replay 1 --json", "report 1 odd", "reports", "withdraw 1", "admin runs", "admin online",
		"admin ban ann --for forever rude"}
	answers, limit := make(chan outcome, len(lines)), time.After(15*time.Second)
	for _, line := range lines {
		go func() { answers <- ann.run("%s", line) }()
	}
	for range lines {
		select {
		case answer := <-answers:
			answer.wants(1, "database")
		case <-limit:
			t.Fatal("a command has not answered in 15 s")
		}
	}
	ok(t, pooler.Signal(syscall.SIGCONT))
	ann.run("name bob").wants(0)
}

func TestSavingLeavesAPrimaryThatHangs(t *testing.T) {
	t.Parallel()
	primary := startPostgres(t)
	standby := primary.startStandby()
	socket, pooler := primary.startPgBouncer("session")
	ann := startDaemon(t, t.TempDir(), "--db", urlOf(socket, standby.home)+"&connect_timeout=2").user("ann")
	screen := ann.attach(ann.connect(), plainTerminal, "play wrap").shows("Score")
	ok(t, pooler.Signal(syscall.SIGSTOP))
	standby.control("promote")
	promoted := time.Now()
	screen.finishRun()
	if _, saved := screen.awaitText("Saved as run"); !saved {
		t.Fatalf("the screen:\n%s", screen.text())
	}
	t.Logf("saved %v after the promotion", time.Since(promoted).Round(10*ms))
}
