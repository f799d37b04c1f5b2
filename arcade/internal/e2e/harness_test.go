package e2e

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade"
)

const ms = time.Millisecond

// What docs/operating.md tells operators.
const (
	hostKeyFile       = "host_key"
	keyFilesCheck     = time.Second
	maxKeyFileBytes   = 1 << 20
	newPlayersPerHour = 300
)

// opening is when each test starts: noon on a Wednesday.
var opening = time.Date(2026, 12, 23, 12, 0, 0, 0, time.UTC)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.Cleanup(func(status int) {
		removeBinaries()
		os.Exit(status)
	}))
}

// must is for calls that a test does not expect to fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// skipIfShort is for long work that has nothing new for the race detector, which runs with -short.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("too long for -short")
	}
}

// sharedBuffer is written by the server while a test reads it.
type sharedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *sharedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *sharedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

// site is a running server with a real database file. The key named "root" is its admin.
type site struct {
	*testing.T
	data, adminKeys string
	// members is the file of a site that [withMembers] has closed.
	members  string
	ssh, web *network
	log      sharedBuffer
	signals  chan os.Signal
	exited   chan struct{}
	status   int
	// successor is set by reopen.
	successor *site
	lan
}

// inBubble runs a test on a fake clock. It fails if any goroutine is left at the end.
func inBubble(t *testing.T, test func(t *testing.T)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(opening))
		test(t)
	})
}

func withSite(t *testing.T, flags string, test func(s *site)) {
	inBubble(t, func(t *testing.T) { test(serve(t, newData(t), flags)) })
}

func serve(t *testing.T, data, flags string) *site {
	s := &site{T: t, data: data, adminKeys: filepath.Join(t.TempDir(), "admins"), ssh: newNetwork(), web: newNetwork(),
		signals: make(chan os.Signal, 2), exited: make(chan struct{})}
	ok(t, os.WriteFile(s.adminKeys, gossh.MarshalAuthorizedKey(keyNamed("root").PublicKey()), 0o600))
	go func() {
		defer close(s.exited)
		listen := func(address string) (net.Listener, error) {
			if address == ":2222" {
				return s.ssh, nil
			}
			return s.web, nil
		}
		s.status = arcade.Run(context.Background(), arcade.Process{
			Args:   append([]string{"serve", "--data", data, "--admin-keys", s.adminKeys}, strings.Fields(flags)...),
			Stdout: &s.log, Stderr: &s.log, Signals: s.signals, Seeds: seedsFor(t).next, Listen: listen, Dial: s.dialNode,
		})
	}()
	t.Cleanup(func() {
		s.stop()
		if strings.Contains(s.log.String(), "from a panic") && !strings.Contains(t.Name(), "Panic") {
			t.Errorf("the log:\n%s", &s.log)
		}
	})
	synctest.Wait()
	if !strings.Contains(s.log.String(), "the arcade is open") {
		t.Fatalf("the server did not start:\n%s", &s.log)
	}
	return s
}

// reopen stops the site, and serves its data again after a while. That takes no polling, unlike [pass].
// Users who were made before can go on to connect.
func (s *site) reopen(after time.Duration, flags string) {
	s.stop()
	pass(after)
	s.successor = serve(s.T, s.data, flags)
}

// dial connects to the SSH port of the site, or of the one that has taken its place.
func (s *site) dial(r route) (net.Conn, error) {
	if s.successor != nil {
		return s.successor.dial(r)
	}
	return s.ssh.dial(r)
}

// listenUnreached is for a server that nobody will connect to.
func listenUnreached(string) (net.Listener, error) { return newNetwork(), nil }

// otherNode serves the same database from a data folder of its own.
func (s *site) otherNode(flags string) *site {
	data := s.TempDir()
	for _, name := range []string{"arcade.db", hostKeyFile} {
		ok(s, os.Symlink(filepath.Join(s.data, name), filepath.Join(data, name)))
	}
	return serve(s.T, data, flags)
}

// crash stops the site, and leaves its data folder as kill -9 would have at this moment. It returns the folder.
func (s *site) crash() string {
	synctest.Wait()
	image := filepath.Join(s.TempDir(), "image")
	ok(s, os.CopyFS(image, os.DirFS(s.data)))
	s.stop()
	ok(s, errors.Join(os.RemoveAll(s.data), os.Rename(image, s.data)))
	return s.data
}

// logged checks that the log holds each text.
func (s *site) logged(texts ...string) *site {
	s.Helper()
	outcome{tb: s.T, command: "the log", out: s.log.String()}.wants(0, texts...)
	return s
}

func (s *site) stop() {
	for {
		select {
		case s.signals <- syscall.SIGTERM:
		case <-s.exited:
			time.Sleep(time.Second) // for packets still on their way
			return
		}
	}
}

// pass lets time go by, and everything come to rest.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// sql opens the database behind the server's back.
func (s *site) sql() *sql.DB {
	database := must(sql.Open("sqlite", filepath.Join(s.data, "arcade.db")+"?_pragma=busy_timeout(5000)"))
	s.Cleanup(func() { ok(s, database.Close()) })
	return database
}

func (s *site) count(table string) (rows int) {
	ok(s, s.sql().QueryRow(`SELECT COUNT(*) FROM `+table).Scan(&rows))
	return rows
}

// outcome is how a command ended.
type outcome struct {
	tb          testing.TB
	command     string
	out, errors string
	status      int
}

// wants checks the exit status, and that the output or the error holds each text.
func (o outcome) wants(status int, texts ...string) outcome {
	o.tb.Helper()
	where := map[bool]string{true: o.out, false: o.errors}[status == 0]
	for _, text := range append(texts, "") {
		if o.status != status || !strings.Contains(where, text) {
			o.tb.Fatalf("`%.200s`: want status %d and %q; got %d:\n%s%s", o.command, status, text, o.status, o.out, o.errors)
		}
	}
	return o
}

func decode[T any](o outcome) (value T) {
	o.tb.Helper()
	ok(o.tb, json.Unmarshal([]byte(o.wants(0).out), &value))
	return value
}

func runLocally(tb testing.TB, environment map[string]string, args ...string) outcome {
	var out, complaints bytes.Buffer
	status := arcade.Run(tb.Context(), arcade.Process{Args: args, Stdout: &out, Stderr: &complaints,
		LookupEnv: func(name string) (string, bool) {
			value, found := environment[name]
			return value, found
		}})
	return outcome{tb, strings.Join(args, " "), out.String(), complaints.String(), status}
}

// local runs the local program on the site's database.
func (s *site) local(format string, args ...any) outcome {
	return runLocally(s, map[string]string{"ARCADE_DATA": s.data}, strings.Fields(fmt.Sprintf(format, args...))...)
}

// adminOf returns a function that runs a local admin command on a data folder, and wants it to succeed.
func adminOf(t *testing.T, data string) func(string) {
	return func(line string) {
		t.Helper()
		runLocally(t, map[string]string{"ARCADE_DATA": data}, strings.Fields("admin "+line)...).wants(0)
	}
}

func keyNamed(name string) gossh.Signer {
	seed := sha256.Sum256([]byte(name))
	return must(gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed[:])))
}

// user is someone with an SSH client.
type user struct {
	testing.TB
	key gossh.Signer
	// login is the SSH user name, if that matters.
	login string
	// offeredFirst are other keys in their agent.
	offeredFirst []gossh.Signer
	route
	dial func(route) (net.Conn, error)
	// deaf clients never answer keepalives.
	deaf bool
}

func (s *site) guest() *user {
	return &user{TB: s.T, route: route{from: netip.MustParseAddr("198.51.100.7")}, dial: s.dial}
}

// stranger has a key that the arcade has never stored.
func (s *site) stranger(name string) *user {
	u := s.guest()
	u.key = keyNamed(name)
	return u
}

func (s *site) player(name string) *user {
	u := s.stranger(name)
	u.run("name %s", name).wants(0)
	return u
}

func (s *site) admin() *user { return s.stranger("root") }

func (u *user) at(address string) *user {
	moved := *u
	moved.from = netip.MustParseAddr(address)
	return &moved
}

func (u *user) fingerprint() string { return gossh.FingerprintSHA256(u.key.PublicKey()) }

func (u *user) name() string { return decode[struct{ Player string }](u.run("whoami --json")).Player }

func noQuestions(_, _ string, questions []string, _ []bool) ([]string, error) {
	if len(questions) > 0 {
		return nil, errors.New("a guest was asked something")
	}
	return nil, nil
}

func (u *user) tryConnect() (*gossh.Client, error) {
	conn, err := u.dial(u.route)
	if err != nil {
		return nil, err
	}
	u.Cleanup(func() { _ = conn.Close() })
	config := &gossh.ClientConfig{User: cmp.Or(u.login, "jane.doe"), HostKeyCallback: gossh.InsecureIgnoreHostKey(),
		Auth: []gossh.AuthMethod{gossh.KeyboardInteractive(noQuestions)}}
	if u.key != nil {
		config.Auth = append([]gossh.AuthMethod{gossh.PublicKeys(append(u.offeredFirst, u.key)...)}, config.Auth...)
	}
	secured, channels, requests, err := gossh.NewClientConn(conn, "arcade", config)
	if err != nil {
		return nil, err
	}
	if u.deaf {
		none := make(chan *gossh.Request)
		close(none)
		requests = none
	}
	return gossh.NewClient(secured, channels, requests), nil
}

func (u *user) connect() *gossh.Client {
	u.Helper()
	client, err := u.tryConnect()
	ok(u, err)
	return client
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*gossh.ExitError](err); ok {
		return exit.ExitStatus()
	} else if err != nil {
		return -1
	}
	return 0
}

func (u *user) run(format string, args ...any) outcome {
	u.Helper()
	client := u.connect()
	defer client.Close()
	return u.runIn(must(client.NewSession()), fmt.Sprintf(format, args...))
}

func (u *user) runIn(session *gossh.Session, line string) outcome {
	var out, complaints bytes.Buffer
	session.Stdout, session.Stderr = &out, &complaints
	status := statusOf(session.Run(line))
	return outcome{u.TB, line, out.String(), complaints.String(), status}
}

// listedRun is a run in any listing's JSON.
type listedRun struct {
	Run, Score, Rank          int
	Player, Mode, End, Status string
	Flags                     []string
	At                        time.Time
}

func runsIn(o outcome) []listedRun {
	o.tb.Helper()
	listing := decode[struct{ Runs, Entries []listedRun }](o)
	return append(listing.Runs, listing.Entries...)
}

func (s *site) wantTop(flags, want string) {
	s.Helper()
	var rows []string
	for _, e := range runsIn(s.guest().run("top --json %s", flags)) {
		rows = append(rows, fmt.Sprint(e.Rank, " ", e.Player, " ", e.Score))
	}
	if got := strings.Join(rows, ", "); got != want {
		s.Errorf("top %s is %q, want %q", flags, got, want)
	}
}

// get fetches a page from the --metrics address.
func (s *site) get(path string) string {
	conn := must(s.web.dial(s.guest().route))
	defer conn.Close()
	fmt.Fprintf(conn, "GET %s HTTP/1.0\r\n\r\n", path)
	return string(must(io.ReadAll(conn)))
}
