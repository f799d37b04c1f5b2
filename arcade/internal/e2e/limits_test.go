package e2e

import (
	"bufio"
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

func TestAFullArcadeSaysSoAndLetsAnAdminIn(t *testing.T) {
	withSite(t, "--max-sessions 3 --max-per-address 2", func(s *site) {
		first := s.guest().at("2001:db8::1").open("")
		s.guest().at("2001:db8::2").open("")
		s.guest().at("2001:db8::3").run("top").wants(1, "from your address", "limit is 2")
		s.guest().open("")
		s.guest().at("203.0.113.1").open("").ends(time.Second, 1, "the arcade is full")
		s.admin().at("2001:db8::4").open("admin").shows("Queue").press(ctrlC)
		first.press(ctrlC)
		s.guest().at("2001:db8::3").run("top").wants(0)
	})
}

func TestConnectingTooOftenIsRefusedBeforeTheHandshake(t *testing.T) {
	withSite(t, "--connect-rate 2", func(s *site) {
		s.guest().connect()
		s.guest().connect()
		if _, err := s.guest().tryConnect(); err == nil || !strings.Contains(err.Error(), "wait a minute") {
			s.Errorf("got %v", err)
		}
		s.guest().at("203.0.113.1").connect()
		pass(30 * time.Second)
		s.guest().connect()
	})
}

func TestWhatOneConnectionMayAskFor(t *testing.T) {
	withSite(t, "", func(s *site) {
		guest := s.guest()
		guest.run("top %s", strings.Repeat("x", 9000)).wants(1, "8192 bytes")

		client := guest.connect()
		session := must(client.NewSession())
		_ = session.Setenv("LC_BIG", strings.Repeat("x", 20_000))
		guest.runIn(session, "top").wants(1, "too much environment")
		for range 4 {
			must(client.NewSession())
		}
		if _, err := client.NewSession(); err == nil || !strings.Contains(err.Error(), "4 sessions") {
			s.Errorf("a fifth channel gave %v", err)
		}
		if _, err := client.Dial("tcp", s.ssh.Addr().String()); err == nil {
			s.Error("a port was forwarded")
		}

		busy := guest.at("203.0.113.1").connect()
		for range 300 {
			guest.runIn(must(busy.NewSession()), "whoami").wants(0)
			pass(0)
		}
		guest.runIn(must(busy.NewSession()), "whoami").wants(1, "20 a second")
	})
}

func TestIdlenessIsTimeSinceTheLastKey(t *testing.T) {
	withSite(t, "--idle-timeout 20s", func(s *site) {
		screen := s.player("ann").open("play wrap").eat(1, nil)
		pass(19 * time.Second)
		screen.press("x")
		pass(19 * time.Second)
		if screen.over() {
			s.Error("a key did not count")
		}
		screen.ends(2*time.Second, 1, "idle for 20s")
		s.local("admin runs").wants(0, "disconnect")
	})
}

func TestOneAddressCannotFillTheDatabaseWithPlayers(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		for i := range newPlayersPerHour {
			s.player(fmt.Sprint("farm", i))
		}
		pass(time.Second)
		s.stranger("extra").run("name extra").wants(1, "too many new players")
		s.stranger("farm0").run("name mine").wants(0)
		s.stranger("extra").at("203.0.113.1").run("name extra").wants(0)
	})
}

func TestConnectingAndLeavingWritesNothing(t *testing.T) {
	withSite(t, "", func(s *site) {
		log, wal := s.log.String(), must(os.ReadFile(filepath.Join(s.data, "arcade.db-wal")))
		for i := range 20 {
			s.stranger(fmt.Sprint(i)).open("play").press(ctrlC)
			scanner := must(s.ssh.dial(s.guest().route))
			fmt.Fprint(scanner, "GET / HTTP/1.0\r\n\r\n")
			ok(s, scanner.Close())
		}
		pass(5 * time.Second)
		if s.log.String() != log || string(must(os.ReadFile(filepath.Join(s.data, "arcade.db-wal")))) != string(wal) {
			s.Errorf("the database or the log grew:\n%s", &s.log)
		}
	})
}

func TestSilentConnectionsKeepNobodyOutAndAreClosed(t *testing.T) {
	withSite(t, "--max-sessions 2 --connect-rate 0 --metrics :9222", func(s *site) {
		// This one is older than any, and sits at a host key prompt.
		slow := must(s.ssh.dial(s.guest().at("203.0.113.1").route))
		for range 2100 {
			conn := must(s.ssh.dial(s.guest().route))
			go func() { _, _ = io.Copy(io.Discard, conn); _ = conn.Close() }()
		}
		pass(time.Second)
		s.guest().open("play").shows("Score").press(ctrlC)
		patient := s.guest()
		patient.dial = func(route) (net.Conn, error) { return slow, nil }
		patient.run("top").wants(0)
		s.guest().connect() // and never asks for anything
		pass(time.Minute + time.Second)
		if page := s.get("/metrics"); !strings.Contains(page, "arcade_connections 0\n") ||
			!strings.Contains(page, `{cause="handshakes"} 54`) {
			s.Error(page)
		}
	})
}

func TestWeakKeysAndAlgorithmsAreNotAccepted(t *testing.T) {
	weak, strong := must(rsa.GenerateKey(rand.Reader, 1024)), must(rsa.GenerateKey(rand.Reader, 2048))
	withSite(t, "", func(s *site) {
		sha1 := must(gossh.NewSignerWithAlgorithms(must(gossh.NewSignerFromKey(strong)).(gossh.AlgorithmSigner),
			[]string{gossh.KeyAlgoRSA}))
		for key, guest := range map[gossh.Signer]bool{must(gossh.NewSignerFromKey(weak)): true, sha1: true,
			must(gossh.NewSignerFromKey(strong)): false} {
			u := s.guest()
			u.key = key
			u.run("whoami --json").wants(0, fmt.Sprint(`"guest":`, guest))
		}
	})
}

func TestOnlyAProxyMaySayWhoTheClientIs(t *testing.T) {
	withSite(t, "--proxy-from 192.0.2.0/28", func(s *site) {
		claiming := func(peer string) *user {
			u := s.guest().at(peer)
			u.dial = func(r route) (net.Conn, error) {
				conn, err := s.ssh.dial(r)
				fmt.Fprint(conn, "PROXY TCP4 203.0.113.9 192.0.2.100 50000 2222\r\n")
				return conn, err
			}
			return u
		}
		s.local("admin block 203.0.113.9 --for forever spam").wants(0)
		pass(time.Second)
		claiming("192.0.2.1").run("top").wants(1, "blocked")
		claiming("198.51.100.7").open("")
		s.admin().run("admin online").wants(0, "198.51.100.7")
		if _, err := s.guest().at("192.0.2.1").tryConnect(); err == nil {
			s.Error("a proxy got in without naming its client")
		}
	})
}

func TestMetricsHealthAndJSONLogs(t *testing.T) {
	withSite(t, "--metrics :9222 --log-format json", func(s *site) {
		s.player("ann").score("classic", 1)
		s.guest().open("play wrap").press("d")
		page := s.get("/metrics")
		for _, want := range []string{"arcade_players 1\n", `arcade_runs_total{end="quit",mode="classic"} 1`,
			"arcade_save_seconds_count 1\n",
			"arcade_tick_lateness_seconds_bucket", "arcade_round_trip_seconds_bucket", `arcade_refusals_total{cause="full"} 0`} {
			if !strings.Contains(page, want) {
				s.Errorf("no %q in the metrics", want)
			}
		}
		s.wantHealth("200 OK")
		must(s.sql().Exec(`ALTER TABLE arcade RENAME TO lost`))
		s.wantHealth("503", "the database")
		must(s.sql().Exec(`ALTER TABLE lost RENAME TO arcade`))
		s.signals <- os.Interrupt
		pass(time.Second)
		s.wantHealth("503", "draining")
		for lines := bufio.NewScanner(strings.NewReader(s.log.String())); lines.Scan(); {
			if !json.Valid(lines.Bytes()) {
				s.Errorf("not JSON: %s", lines.Text())
			}
		}
	})
}

func (s *site) wantHealth(texts ...string) {
	s.Helper()
	outcome{tb: s.T, command: "/healthz", out: s.get("/healthz")}.wants(0, texts...)
}
