package e2e

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
)

func lineOf(key gossh.Signer) string {
	return strings.TrimSpace(string(gossh.MarshalAuthorizedKey(key.PublicKey())))
}

func keyLine(name string) string { return lineOf(keyNamed(name)) }

// saveAdmins rewrites the keys file, and waits for the server to notice.
func (s *site) saveAdmins(lines ...string) {
	ok(s, os.WriteFile(s.adminKeys, []byte(strings.Join(lines, "\n")), 0o600))
	pass(keyFilesCheck)
}

func (s *site) holder(key gossh.Signer) *user {
	u := s.guest()
	u.key = key
	return u
}

func (u *user) wantRole(role, when string) {
	u.Helper()
	if got := decode[struct{ Role string }](u.run("whoami --json")).Role; got != role {
		u.Errorf("%s: the role is %s, want %s", when, got, role)
	}
}

// wantWarning looks for one log line, above INFO, that holds every text.
func (s *site) wantWarning(texts ...string) {
	s.Helper()
	for line := range strings.Lines(s.log.String()) {
		lacks := func(text string) bool { return !strings.Contains(line, text) }
		if lacks("level=INFO") && !slices.ContainsFunc(texts, lacks) {
			return
		}
	}
	s.Errorf("no warning with %q in:\n%s", texts, &s.log)
}

func TestADisabledAdminLineGrantsNothingAndTheOthersApply(t *testing.T) {
	withSite(t, "", func(s *site) {
		for front, cause := range map[string]string{
			"; ": ";", "@revoked ": "@revoked", "Cert-Authority ": "own key", "disabled ": "disabled",
			`no-pty,command="a b" `: "command", "verify-required ": "verify-required", ";": "in front",
			"left in May ": "in front", `from="10.0.0.1/8" `: "10.0.0.1/8", `expiry-time="soon" `: "YYYYMMDD",
		} {
			s.saveAdmins(keyLine("root"))
			s.saveAdmins(keyLine("other"), front+keyLine("root"))
			s.admin().wantRole("player", front)
			s.stranger("other").wantRole("admin", front)
			s.wantWarning(s.adminKeys, "line 2", cause)
		}
		logged := s.log.String()
		pass(time.Minute)
		if s.log.String() != logged {
			s.Errorf("a warning is repeated:\n%s", &s.log)
		}
	})
}

func TestAKeysFileThatGoesBadLeavesNoAdmin(t *testing.T) {
	withSite(t, "", func(s *site) {
		for cause, spoil := range map[string]func(){
			"no such file":     func() { ok(s, os.Remove(s.adminKeys)) },
			"not a public key": func() { s.saveAdmins("half a li") },
			"names no admin":   func() { s.saveAdmins() },
			"1 MB":             func() { s.saveAdmins(keyLine("root"), strings.Repeat("#", maxKeyFileBytes)) },
		} {
			s.saveAdmins(keyLine("root"))
			s.admin().wantRole("admin", "before "+cause)
			spoil()
			pass(keyFilesCheck)
			s.admin().wantRole("player", cause)
			s.wantWarning(s.adminKeys, cause)
		}
	})
}

func TestAnAdminComesOnlyFromWhereTheLineSays(t *testing.T) {
	withSite(t, "--proxy-from 192.0.2.1", func(s *site) {
		s.saveAdmins(`restrict,from="203.0.113.*,!203.0.113.9,2001:db8::/32,192.0.2.1" ` + keyLine("root"))
		for address, role := range map[string]string{
			"203.0.113.1": "admin", "2001:db8::7": "admin", "203.0.113.9": "player", "198.51.100.7": "player",
		} {
			s.admin().at(address).wantRole(role, address)
		}
		for client, role := range map[string]string{"203.0.113.1": "admin", "198.51.100.7": "player"} {
			root := s.admin().at("192.0.2.1")
			root.dial = func(r route) (net.Conn, error) {
				conn, err := s.ssh.dial(r)
				fmt.Fprintf(conn, "PROXY TCP4 %s 192.0.2.100 50000 2222\r\n", client)
				return conn, err
			}
			root.wantRole(role, client+" through the proxy")
		}
	})
}

func TestAnAdminKeyExpiresOnAnOpenConnection(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.saveAdmins(`expiry-time="202612231201Z" ` + keyLine("root"))
		root := s.admin()
		console := root.open("admin").shows("Queue")
		pass(50 * time.Second)
		connection := root.connect()
		root.runIn(must(connection.NewSession()), "admin log").wants(0)
		pass(11 * time.Second)
		root.runIn(must(connection.NewSession()), "admin log").wants(1, "permission denied")
		console.shows("no longer a moderator")
		s.wantWarning("line 1", "expired")
	})
}

func certified(key gossh.Signer, from, until time.Duration, extensions map[string]string) gossh.Signer {
	certificate := &gossh.Certificate{Key: key.PublicKey(), CertType: gossh.UserCert, ValidPrincipals: []string{"any"},
		ValidAfter: uint64(opening.Add(from).Unix()), ValidBefore: uint64(opening.Add(until).Unix()),
		Permissions: gossh.Permissions{Extensions: extensions}}
	if err := certificate.SignCert(rand.Reader, keyNamed("authority")); err != nil {
		panic(err)
	}
	return must(gossh.NewCertSigner(certificate, key))
}

func TestACertificateMakesAnAdminOnlyWhileItIsValid(t *testing.T) {
	withSite(t, "", func(s *site) {
		key := certified(keyNamed("root"), time.Minute, 2*time.Minute, nil)
		for _, role := range []string{"player", "admin", "player"} {
			s.saveAdmins(keyLine("root"))
			s.holder(key).wantRole(role, "showing it for a listed key")
			s.saveAdmins(lineOf(key))
			s.holder(key).wantRole(role, "with it on the line")
			s.admin().wantRole(role, "with it on the line, and showing the bare key")
			pass(time.Minute)
		}
		s.saveAdmins()
		s.holder(key).run("whoami --json").wants(0, s.admin().fingerprint())
	})
}

// securityKey signs as a FIDO token does (OpenSSH's PROTOCOL.u2f).
type securityKey struct{ touched bool }

var tokenSecret = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

func (securityKey) PublicKey() gossh.PublicKey {
	return must(gossh.ParsePublicKey(gossh.Marshal(struct{ Type, Key, Application string }{
		gossh.KeyAlgoSKED25519, string(tokenSecret[ed25519.SeedSize:]), "ssh:"})))
}

func (k securityKey) Sign(_ io.Reader, data []byte) (*gossh.Signature, error) {
	flagsAndCounter := []byte{0, 0, 0, 0, 1}
	if k.touched {
		flagsAndCounter[0] = 1
	}
	application, message := sha256.Sum256([]byte("ssh:")), sha256.Sum256(data)
	return &gossh.Signature{Format: gossh.KeyAlgoSKED25519, Rest: flagsAndCounter,
		Blob: ed25519.Sign(tokenSecret, slices.Concat(application[:], flagsAndCounter, message[:]))}, nil
}

func TestASecurityKeyNeedsATouchOnlyIfAnAdminLineAsksForOne(t *testing.T) {
	withSite(t, "", func(s *site) {
		untouched := s.holder(securityKey{})
		untouched.run("whoami --json").wants(0, `"guest":false`)
		early := untouched.connect()

		s.saveAdmins(lineOf(securityKey{}))
		s.holder(securityKey{touched: true}).wantRole("admin", "touched")
		if _, err := untouched.tryConnect(); err == nil {
			s.Error("it got in without a touch")
		}
		untouched.runIn(must(early.NewSession()), "admin log").wants(1, "permission denied")
		waiver := certified(securityKey{}, 0, time.Hour, map[string]string{"no-touch-required": ""})
		s.holder(waiver).wantRole("player", "with a certificate that waives the touch")

		s.saveAdmins("no-touch-required " + lineOf(securityKey{}))
		untouched.wantRole("admin", "with no-touch-required")
	})
}

func TestSeveralKeysFilesAreReadAndWarnedOfAtStart(t *testing.T) {
	weak := must(gossh.NewSignerFromKey(must(rsa.GenerateKey(rand.Reader, 1024))))
	inBubble(t, func(t *testing.T) {
		folder, flags := t.TempDir(), ""
		for name, content := range map[string]string{
			"more": keyLine("other") + "\n" + lineOf(weak), "blank": "", "off": "; " + keyLine("gone"),
		} {
			ok(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
			flags += " --admin-keys " + filepath.Join(folder, name)
		}
		s := serve(t, newData(t), flags)
		s.admin().wantRole("admin", "in the first file")
		s.stranger("other").wantRole("admin", "in another")
		s.wantWarning("more, line 2", "1024")
		s.wantWarning("blank", "names no admin")
		s.wantWarning("off, line 1")
		if !strings.Contains(s.log.String(), "admins=2") {
			t.Errorf("the log:\n%s", &s.log)
		}
		ok(t, os.Remove(s.adminKeys))
		pass(keyFilesCheck)
		s.stranger("other").wantRole("admin", "with another file gone")
	})
}

func TestAdminKeysAsPeopleSaveThem(t *testing.T) {
	withSite(t, "", func(s *site) {
		windows := keyLine("a") + " zoë@pc\r\n" + keyLine("b") + "\r\n"
		utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows))
		for name, content := range map[string]string{
			"CRLF": windows, "CR": strings.ReplaceAll(windows, "\n", ""), "BOM": "\ufeff" + windows, "UTF-16": utf16,
			"joined with their BOMs": "\ufeff" + keyLine("a") + "\n\ufeff" + keyLine("b"),
			"comments and options":   "# ours\n\n  " + keyLine("a") + " \n\t\nno-pty " + keyLine("b"),
		} {
			s.saveAdmins()
			s.saveAdmins(content)
			s.stranger("a").wantRole("admin", name)
			s.stranger("b").wantRole("admin", name)
		}
	})
}

func TestAFileOfTheWrongKindStopsTheStart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "keys")
	for content, fix := range map[string]string{
		string(pem.EncodeToMemory(must(gossh.MarshalPrivateKey(tokenSecret, "")))): "ssh-keygen -y",

		"---- BEGIN SSH2 PUBLIC KEY ----\nAAAA": "ssh-keygen -i", "PuTTY-User-Key-File-3: ssh-ed25519": "puttygen",
		keyLine("b")[:40]: ".pub file",
	} {
		ok(t, os.WriteFile(path, []byte("# ours\n"+content), 0o600))
		environment := map[string]string{"ARCADE_ADMIN_KEYS": path, "ARCADE_DATA": t.TempDir()}
		runLocally(t, environment, "serve", "--listen", "127.0.0.1:0").wants(1, "line 2: ", fix)
	}
}
