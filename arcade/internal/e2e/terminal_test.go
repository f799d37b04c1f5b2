package e2e

import (
	"cmp"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	gossh "golang.org/x/crypto/ssh"
)

const (
	up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	enter, tab, ctrlC     = "\r", "\t", "\x03"
)

// terminal is an emulator at the other end of a session.
type terminal struct {
	testing.TB
	client  *gossh.Client
	session *gossh.Session
	keys    io.Writer
	// painted is signalled by each write, and ended closed when the session is over.
	painted chan struct{}
	ended   chan struct{}
	status  int
	// wait lets time go by.
	wait func(time.Duration)

	mu       sync.Mutex
	emulator *vt.Emulator
	received strings.Builder
	writes   int
}

type terminalOptions struct {
	term          string
	width, height int
	environment   map[string]string
}

var (
	plainTerminal  = terminalOptions{term: "vt100", width: 80, height: 24}
	colourTerminal = terminalOptions{term: "xterm-256color", width: 80, height: 24}
	leastTerminal  = terminalOptions{term: "xterm-direct", width: 26, height: 14}
	largeTerminal  = terminalOptions{term: "xterm-direct", width: 200, height: 55}
	asciiPane      = terminalOptions{"xterm-direct", 40, 20, map[string]string{"LANG": "C"}}
)

// open starts a command in the plain look, and waits for its first screen.
func (u *user) open(command string) *terminal { return u.openOn(plainTerminal, command) }

func (u *user) openOn(options terminalOptions, command string) *terminal {
	u.Helper()
	t := u.attach(u.connect(), options, command)
	t.wait = pass
	pass(50 * ms)
	return t
}

func (u *user) attach(client *gossh.Client, options terminalOptions, command string) *terminal {
	u.Helper()
	session := must(client.NewSession())
	t := newTerminal(u.TB, min(cmp.Or(options.width, 80), 250), min(cmp.Or(options.height, 24), 100))
	t.client, t.session, t.keys = client, session, must(session.StdinPipe())
	session.Stdout, session.Stderr = t, t
	for name, value := range options.environment {
		ok(u, session.Setenv(name, value))
	}
	ok(u, session.RequestPty(options.term, options.height, options.width, nil))
	ok(u, session.Start(command))
	go func() {
		t.status = statusOf(session.Wait())
		_ = client.Close()
		close(t.ended)
	}()
	return t
}

func newTerminal(tb testing.TB, width, height int) *terminal {
	t := &terminal{TB: tb, emulator: vt.NewEmulator(width, height), painted: make(chan struct{}, 1),
		ended: make(chan struct{})}
	// On a real clock, waiting ends early when something is painted.
	t.wait = func(d time.Duration) {
		select {
		case <-t.painted:
		case <-time.After(d):
		}
	}
	return t
}

func (t *terminal) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.received.Write(p)
	t.writes++
	select {
	case t.painted <- struct{}{}:
	default:
	}
	return t.emulator.Write(p)
}

func (t *terminal) text() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.emulator.String()
}

// traffic returns all that has arrived, and in how many writes.
func (t *terminal) traffic() (string, int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.received.String(), t.writes
}

func (t *terminal) resize(width, height int) *terminal {
	t.mu.Lock()
	t.emulator.Resize(width, height)
	t.mu.Unlock()
	ok(t, t.session.WindowChange(height, width))
	t.wait(70 * ms)
	return t
}

func (t *terminal) send(keys string) { _, _ = io.WriteString(t.keys, keys) }

// press sends each string as a packet, and lets the screen settle after it.
func (t *terminal) press(packets ...string) *terminal {
	for _, keys := range packets {
		t.send(keys)
		t.wait(70 * ms)
	}
	return t
}

func (t *terminal) until(what string, limit time.Duration, done func() bool) *terminal {
	t.Helper()
	for deadline := time.Now().Add(limit); !done(); t.wait(25 * ms) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v for %s; the screen:\n%s", limit, what, t.text())
		}
	}
	return t
}

func (t *terminal) has(text string) bool { return strings.Contains(t.text(), text) }

// loses waits until a text has gone from the screen.
func (t *terminal) loses(text string, within time.Duration) *terminal {
	t.Helper()
	return t.until(strconv.Quote(text)+" to go", within, func() bool { return !t.has(text) })
}

// shows waits until every text is on the screen.
func (t *terminal) shows(texts ...string) *terminal {
	t.Helper()
	for _, text := range texts {
		t.until(strconv.Quote(text), 20*time.Second, func() bool { return t.has(text) })
	}
	return t
}

func (t *terminal) lacks(text string) *terminal {
	t.Helper()
	if t.has(text) {
		t.Fatalf("%q is on the screen:\n%s", text, t.text())
	}
	return t
}

// choose opens a menu item by its name.
func (t *terminal) choose(item string) *terminal {
	t.Helper()
	return t.mark(item).press(enter)
}

// mark moves the marker down to an item.
func (t *terminal) mark(item string) *terminal {
	t.Helper()
	marked := regexp.MustCompile(`[>►] ` + item)
	for tries := 0; !marked.MatchString(t.text()); tries++ {
		t.press(down)
		if tries > 25 {
			t.Fatalf("no item %q:\n%s", item, t.text())
		}
	}
	return t
}

// atCursor is the rest of the cursor's row, which is what a screen reader would say.
func (t *terminal) atCursor() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	cursor := t.emulator.CursorPosition()
	return string([]rune(strings.Split(t.emulator.String(), "\n")[cursor.Y])[cursor.X:])
}

func (t *terminal) over() bool {
	select {
	case <-t.ended:
		return true
	default:
		return false
	}
}

// ends waits for the session's end, and checks its last words and that the terminal is as it was.
func (t *terminal) ends(within time.Duration, status int, lastWords string) {
	t.Helper()
	t.until("the session to end", within, t.over)
	_, _ = t.Write([]byte("?"))
	cursor := t.emulator.CursorPosition()
	if mark := t.emulator.CellAt(cursor.X-1, cursor.Y); t.emulator.IsAltScreen() || t.emulator.CursorHidden() ||
		!mark.Style.IsZero() {
		t.Errorf("the terminal was not restored")
	}
	if text := strings.ReplaceAll(t.text(), "\n", ""); t.status != status || !strings.Contains(text, lastWords) {
		t.Errorf("want status %d and %q; got %d:\n%s", status, lastWords, t.status, t.text())
	}
}

func (t *terminal) number(label string) int {
	t.Helper()
	found := regexp.MustCompile(label + ` (\d+)`).FindStringSubmatch(t.text())
	if found == nil {
		t.Fatalf("no number after %q:\n%s", label, t.text())
	}
	return must(strconv.Atoi(found[1]))
}
