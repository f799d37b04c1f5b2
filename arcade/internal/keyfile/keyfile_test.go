package keyfile

import (
	"crypto/ed25519"
	"crypto/rand"
	"net/netip"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

var (
	noon      = time.Date(2026, 12, 23, 12, 0, 0, 0, time.UTC)
	signer, _ = gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	keyLine   = strings.TrimSpace(string(gossh.MarshalAuthorizedKey(signer.PublicKey())))
)

func anyKey(gossh.PublicKey) error { return nil }

// parse reads admin keys. It counts the refusal of a whole file as a problem.
func parse(text string) File {
	file, err := Parse(text, noon, Rules{CheckKey: anyKey})
	if err != nil {
		return File{Problems: []string{err.Error()}}
	}
	return file
}

func admits(text, address string, at time.Time) bool {
	login := Login{Fingerprint: gossh.FingerprintSHA256(signer.PublicKey()), Address: netip.MustParseAddr(address)}
	return parse(text).Grants.Admits(login, at)
}

func TestOptions(t *testing.T) {
	for options, problem := range map[string]string{
		"restrict,pty,No-X11-Forwarding,no-agent-forwarding,port-forwarding,no-user-rc": "",
		`permitopen="a:1",permitlisten="2",tunnel="0",touch-required`:                   "",

		`environment="A=b"`: "environment", `principals="a"`: "principals", "no-pty=1": "no-pty", "#": "",
		"no-restrict": "no-restrict", "from=192.0.2.1": "quotes", `from=""`: "quotes", `from="*"x`: "quotes",
		`from="*",from="*"`: "twice", `from="*,"`: "not an address", `from="*,!192.0.2.0/33"`: "not an address",
		`from="*,!bad.example"`: "host names", `from="good.example"`: "host name", `from="*`: "in front",
		`expiry-time="20271301"`: "YYYYMMDD", `expiry-time="2027010112"`: "YYYYMMDD", `expiry-time="19700101Z"`: "expired",
		keyLine + " me": "two keys",
	} {
		line := options + " " + keyLine
		file, want := parse(line), problem == "" && options != "#"
		said := strings.Join(file.Problems, "")
		if admits(line, "192.0.2.1", noon) != want || !strings.Contains(said, problem) || want && said != "" {
			t.Errorf("%s gave %+v, want the problem %q", options, file, problem)
		}
	}
}

func TestFrom(t *testing.T) {
	for _, c := range []struct{ list, in, out string }{
		{"192.0.2.1", "192.0.2.1", "192.0.2.10"},
		{"192.0.2.?", "192.0.2.9", "192.0.2.10"},
		{"!192.0.2.128/25,192.0.2.0/24", "192.0.2.127", "192.0.2.128"},
		{"*,!2001:DB8:0::1", "2001:db8::2", "2001:db8::1"},
		{"2001:DB8:*", "2001:db8::2", "2001:db9::2"},
		{"::/0", "2001:db8::2", "192.0.2.1"},
		{"*.example,[0-9]*,192.0.2.1", "192.0.2.1", "192.0.2.2"},
	} {
		if line := `FROM="` + c.list + `" ` + keyLine; !admits(line, c.in, noon) || admits(line, c.out, noon) {
			t.Errorf("%s must admit %s and not %s", c.list, c.in, c.out)
		}
	}
	if admits(`from="!192.0.2.1" `+keyLine, "192.0.2.2", noon) {
		t.Error("a negation alone admits")
	}
	if !admits(`from="192.0.2.1" `+keyLine+"\n"+`from="192.0.2.2" `+keyLine, "192.0.2.2", noon) {
		t.Error("a key's second line is not read")
	}
}

func TestExpiryTime(t *testing.T) {
	defer func(zone *time.Location) { time.Local = zone }(time.Local)
	time.Local = time.FixedZone("east", 3*60*60)
	for value, left := range map[string]time.Duration{
		"20261224Z": 12 * time.Hour, "20261224": 9 * time.Hour, "202612231601": 61 * time.Minute,
		"20261223120030UTC": 30 * time.Second, `202612231201z",expiry-time="20300101`: time.Minute,
	} {
		line, last := `expiry-time="`+value+`" `+keyLine, noon.Add(left)
		if !admits(line, "192.0.2.1", last) || admits(line, "192.0.2.1", last.Add(time.Second)) {
			t.Errorf("%s must last until %v", value, last)
		}
	}
}

func TestACertificatesCriticalOptions(t *testing.T) {
	line := func(kind uint32, critical map[string]string) string {
		certificate := &gossh.Certificate{Key: signer.PublicKey(), CertType: kind, ValidPrincipals: []string{"any"},
			ValidBefore: gossh.CertTimeInfinity, Permissions: gossh.Permissions{CriticalOptions: critical}}
		if err := certificate.SignCert(rand.Reader, signer); err != nil {
			t.Fatal(err)
		}
		return string(gossh.MarshalAuthorizedKey(certificate))
	}
	limited := line(gossh.UserCert, map[string]string{"source-address": "192.0.2.0/24"})
	if !admits(limited, "192.0.2.1", noon) || admits(limited, "203.0.113.1", noon) {
		t.Error("source-address is not enforced")
	}
	forced := line(gossh.UserCert, map[string]string{"force-command": "x"})
	for _, text := range []string{line(gossh.HostCert, nil), forced} {
		if file, err := Parse(text, noon, Rules{CheckKey: anyKey}); len(file.Grants) != 0 || len(file.Problems) != 1 {
			t.Errorf("got %+v, %v", file, err)
		}
	}
}

func TestADSAKeyIsToldThatItCannotLogIn(t *testing.T) {
	for _, options := range []string{"", "restrict "} {
		file := parse(keyLine + "\n" + options + "ssh-dss AAAAB3NzaC1kc3MAAACBAP ann@old")
		if len(file.Grants) != 1 || !strings.Contains(strings.Join(file.Problems, ""), "line 2: a DSA key cannot log in") {
			t.Errorf("got %+v", file)
		}
	}
}
