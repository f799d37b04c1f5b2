package e2e

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// freezable is a connection whose client can stop reading.
type freezable struct {
	net.Conn
	frozen atomic.Bool
	thaw   <-chan struct{}
}

func (c *freezable) Read(p []byte) (int, error) {
	if c.frozen.Load() {
		<-c.thaw
	}
	return c.Conn.Read(p)
}

// startPlaying opens a game whose output is thrown away.
func (u *user) startPlaying() (*gossh.Session, io.Writer) {
	session := must(u.connect().NewSession())
	keys := must(session.StdinPipe())
	ok(u, session.RequestPty("xterm-256color", 24, 80, nil))
	ok(u, session.Start("play wrap"))
	must(io.WriteString(keys, "d"))
	return session, keys
}

func flood(start, filler string) func(*user) {
	return func(u *user) {
		_, keys := u.startPlaying()
		chunk := bytes.Repeat([]byte(filler), 16<<10/len(filler))
		go func() {
			_, err := io.WriteString(keys, start)
			for sent := 0; err == nil && sent < 64<<20; sent += len(chunk) {
				_, err = keys.Write(chunk)
			}
		}()
	}
}

// misbehaviours each start one bad client and return.
var misbehaviours = map[string]func(*user){
	"stops reading": func(u *user) {
		conn := &freezable{Conn: must(u.dial(u.route)), thaw: u.Context().Done()}
		frozen := *u
		frozen.dial = func(route) (net.Conn, error) { return conn, nil }
		session, _ := frozen.startPlaying()
		go func() {
			time.Sleep(time.Second)
			conn.frozen.Store(true)
			_ = session.Wait()
		}()
	},
	"never finishes the handshake": func(u *user) {
		conn := must(u.dial(u.route))
		u.Cleanup(func() { _ = conn.Close() })
		must(io.WriteString(conn, "SSH-2.0-slow\r\n\x00\x00"))
	},
	"closes the channel and keeps the connection": func(u *user) {
		session, _ := u.startPlaying()
		ok(u, session.Close())
	},
	"resizes without end": func(u *user) {
		session, _ := u.startPlaying()
		go func() {
			for i := 0; session.WindowChange(24+i%900, 80+i%700) == nil; i++ {
				time.Sleep(ms / 2)
			}
		}()
	},
	"sends 64 MB of keys":            flood("", "wasd"),
	"sends 64 MB of escape sequence": flood("\x1b[200~\x1b[", "1;"),
}

func TestBadClientsAreDroppedAndDisturbNobody(t *testing.T) {
	for name, misbehave := range misbehaviours {
		t.Run(name, func(t *testing.T) {
			withSite(t, "--metrics :9222", func(s *site) {
				good := s.guest().open("play wrap").cruise()
				_, before := good.traffic()
				bad := s.guest()
				bad.extraRoom = 10_000
				misbehave(bad)
				pass(65 * time.Second)
				if _, after := good.traffic(); after-before != 650 {
					s.Errorf("the good game got %d frames in 650 ticks", after-before)
				}
				outcome{tb: s.T, out: s.get("/metrics")}.wants(0, "arcade_connections 1\n", "arcade_players 1\n")
			})
		})
	}
}

func TestAFloodIsToldWhy(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().open("")
		screen.send(strings.Repeat("x", 120<<10))
		screen.ends(time.Second, 1, "too much input")
	})
}

func TestResizingDuringACommandBlocksNothing(t *testing.T) {
	withSite(t, "", func(s *site) {
		session := must(s.guest().connect().NewSession())
		ok(s, session.RequestPty("xterm", 24, 80, nil))
		for range 40 {
			ok(s, session.WindowChange(30, 100))
		}
		s.guest().runIn(session, "top").wants(0, "No classic scores")
	})
}

func TestStoppingLetsGamesFinishAndSavesTheRest(t *testing.T) {
	withSite(t, "--drain 20s", func(s *site) {
		idle, endless := s.guest().open(""), s.player("ann").open("play wrap").eat(1, nil)
		finishing := s.player("bob").open("play").eat(1, nil)
		s.signals <- os.Interrupt
		idle.ends(time.Second, 1, "shutting down")
		if _, err := s.guest().tryConnect(); err == nil {
			s.Error("someone got in")
		}
		endless.shows("Shutting down soon")
		finishing.ends(5*time.Second, 1, "is saved as run 1")
		pass(14 * time.Second)
		if endless.over() {
			s.Error("the game was cut short")
		}
		endless.ends(7*time.Second, 1, "is saved as run 2")
		<-s.exited
		if runs := runsIn(s.local("admin runs --json")); s.status != 0 || runs[0].End != "shutdown" || runs[1].End != "wall" {
			s.Errorf("status %d, runs %+v", s.status, runs)
		}
	})
}

func TestASecondSignalSavesAndExitsAtOnce(t *testing.T) {
	withSite(t, "--drain 1h", func(s *site) {
		screen := s.player("ann").open("play wrap").eat(1, nil)
		misbehaviours["stops reading"](s.guest())
		pass(2 * time.Second)
		started := time.Now()
		s.signals <- os.Interrupt
		s.signals <- os.Interrupt
		<-s.exited
		if time.Since(started) > time.Second || s.status != 0 {
			s.Errorf("status %d after %v", s.status, time.Since(started))
		}
		screen.ends(time.Second, 1, "is saved as run 1")
		s.local("admin runs").wants(0, "shutdown")
	})
}

func TestALockedDatabaseDelaysSavingButNotPlay(t *testing.T) {
	withSite(t, "--metrics :9222", func(s *site) {
		ann := s.player("ann")
		lock := must(s.sql().Begin())
		must(lock.Exec(`UPDATE arcade SET revision = revision`))
		screen := ann.open("play wrap").eat(1, nil).press("p", "x").shows("Not saved yet").lacks("Saved as")
		s.wantHealth("503", "cannot be saved")
		screen.press(enter).shows("Best 1")
		ok(s, lock.Rollback())
		screen.shows("Your 1 in wrap is saved as run 1")
		s.wantHealth("200 OK")
		s.wantTop("--mode wrap", "1 ann 1")
	})
}

func TestAClientThatLeavesItsOutputUnreadIsDropped(t *testing.T) {
	withSite(t, "--metrics :9222", func(s *site) {
		session := must(s.guest().connect().NewSession())
		keys, _ := must(session.StdinPipe()), must(session.StdoutPipe())
		ok(s, errors.Join(session.RequestPty("xterm-direct", 24, 80, nil), session.Shell()))
		// Redraws use up the 2 MB that the client's window allows.
		for range 700 {
			_, _ = io.WriteString(keys, "\x0c")
			pass(10 * ms)
		}
		pass(20 * time.Second)
		outcome{tb: s.T, out: s.get("/metrics")}.wants(0, "arcade_players 0\n", `{cause="slow_reader"} 1`)
	})
}
