package e2e

import (
	"crypto/rand"
	"crypto/rsa"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

const closedToThem = "this arcade is closed"

func memberLine(key, comment string) string { return keyLine(key) + " " + comment }

// authorityLine takes any further options, each after a comma.
func authorityLine(options string) string {
	return "cert-authority" + options + " " + keyLine("authority")
}

func serveClosed(t *testing.T, data, flags string, lines ...string) *site {
	members := filepath.Join(t.TempDir(), "members")
	ok(t, os.WriteFile(members, []byte(strings.Join(lines, "\n")), 0o600))
	s := serve(t, data, flags+" --members "+members)
	s.members = members
	return s
}

func withMembers(t *testing.T, flags string, lines []string, test func(s *site)) {
	inBubble(t, func(t *testing.T) { test(serveClosed(t, newData(t), flags, lines...)) })
}

// saveMembers rewrites the members file, and waits for the server to notice.
func (s *site) saveMembers(lines ...string) {
	ok(s, os.WriteFile(s.members, []byte(strings.Join(lines, "\n")), 0o600))
	pass(keyFilesCheck)
}

// signed returns a key with a certificate that lasts for the opening's first hour, unless edit says otherwise.
func signed(key, authority gossh.Signer, edit func(*gossh.Certificate)) gossh.Signer {
	certificate := &gossh.Certificate{Key: key.PublicKey(), CertType: gossh.UserCert, ValidPrincipals: []string{"ann"},
		ValidAfter: uint64(opening.Unix()), ValidBefore: uint64(opening.Add(time.Hour).Unix())}
	edit(certificate)
	if err := certificate.SignCert(rand.Reader, authority); err != nil {
		panic(err)
	}
	return must(gossh.NewCertSigner(certificate, key))
}

func issued(key string, principals ...string) gossh.Signer {
	return signed(keyNamed(key), keyNamed("authority"), func(c *gossh.Certificate) { c.ValidPrincipals = principals })
}

// altered returns a certificate that was changed after it was signed.
func altered(edit func(*gossh.Certificate)) gossh.Signer {
	certificate := *issued("eve", "eve", "staff").PublicKey().(*gossh.Certificate)
	edit(&certificate)
	return must(gossh.NewCertSigner(&certificate, keyNamed("eve")))
}

func (u *user) wantName(want string) {
	u.Helper()
	if got := u.name(); got != want {
		u.Errorf("the name is %q, want %q", got, want)
	}
}

func (u *user) wantRuns(want int) {
	u.Helper()
	if got := len(runsIn(u.run("runs --json"))); got != want {
		u.Errorf("%s has %d runs, want %d", u.name(), got, want)
	}
}

func TestEachWayOfNotBeingAMember(t *testing.T) {
	oldAuthority := must(gossh.NewSignerFromKey(must(rsa.GenerateKey(rand.Reader, 2048))))
	withSHA1 := must(gossh.NewSignerWithAlgorithms(oldAuthority.(gossh.AlgorithmSigner), []string{gossh.KeyAlgoRSA}))
	lines := []string{
		memberLine("ann", "ann"), authorityLine(`,principals="staff,Interns"`), "cert-authority " + lineOf(oldAuthority),
		`from="203.0.113.0/24" ` + keyLine("away"), `expiry-time="20261222Z" ` + keyLine("gone"), "# " + keyLine("off"),
		`command="x" ` + keyLine("odd"), `principals="staff" ` + keyLine("lone"),
		`cert-authority,from="203.0.113.0/24" ` + keyLine("far authority"),
	}
	withMembers(t, "", lines, func(s *site) {
		staff := func(edit func(*gossh.Certificate)) gossh.Signer {
			return signed(keyNamed("eve"), keyNamed("authority"), func(c *gossh.Certificate) {
				c.ValidPrincipals = []string{"eve", "staff"}
				edit(c)
			})
		}
		critical := func(name, value string) gossh.Signer {
			return staff(func(c *gossh.Certificate) { c.CriticalOptions = map[string]string{name: value} })
		}
		asItIs := func(*gossh.Certificate) {}
		const unlisted = "none of your keys is listed"
		s.guest().run("top").wants(1, "ask whoever runs it")
		s.admin().run("admin set contact it@example.org").wants(0)
		pass(time.Second)
		for way, c := range map[string]struct {
			key gossh.Signer
			why string
		}{
			"no key":                 {nil, unlisted},
			"another key":            {keyNamed("eve"), unlisted},
			"only its public half":   {impostor{keyNamed("ann")}, unlisted},
			"from elsewhere":         {keyNamed("away"), unlisted},
			"an expired line":        {keyNamed("gone"), unlisted},
			"a comment":              {keyNamed("off"), unlisted},
			"an unknown option":      {keyNamed("odd"), unlisted},
			"principals on a key":    {keyNamed("lone"), unlisted},
			"the authority's key":    {keyNamed("authority"), unlisted},
			"another authority":      {signed(keyNamed("eve"), keyNamed("eve"), asItIs), unlisted},
			"a member as authority":  {signed(keyNamed("eve"), keyNamed("ann"), asItIs), unlisted},
			"an admin as authority":  {signed(keyNamed("eve"), keyNamed("root"), asItIs), unlisted},
			"an authority's from":    {signed(keyNamed("eve"), keyNamed("far authority"), asItIs), unlisted},
			"another principal":      {issued("eve", "eve", "interns"), unlisted},
			"no principal":           {altered(func(c *gossh.Certificate) { c.ValidPrincipals = nil }), "no principal"},
			"a forged principal":     {altered(func(c *gossh.Certificate) { c.ValidPrincipals[0] = "ann" }), "signature"},
			"a SHA-1 signature":      {signed(keyNamed("eve"), withSHA1, asItIs), "too weak"},
			"expired":                {staff(func(c *gossh.Certificate) { c.ValidBefore = c.ValidAfter }), "has expired"},
			"early":                  {staff(func(c *gossh.Certificate) { c.ValidAfter += 600 }), "not yet valid"},
			"a host's":               {staff(func(c *gossh.Certificate) { c.CertType = gossh.HostCert }), "a host's"},
			"another source-address": {critical("source-address", "203.0.113.0/24"), "does not allow 198.51.100.7"},
			"no source-address":      {critical("source-address", ""), "source-address"},
			"a forced command":       {critical("force-command", "true"), "force-command"},
			"an unknown critical":    {critical("x@example.org", ""), "x@example.org"},
		} {
			for _, command := range []string{"", "top", "export", "web", "--help"} {
				o := s.holder(c.key).run("%s", command)
				o.command = way + ": " + command
				o.wants(1, closedToThem, c.why, "ask it@example.org")
				if o.out != "" {
					s.Errorf("%s printed %q", o.command, o.out)
				}
			}
		}
		s.guest().open("").ends(time.Second, 1, closedToThem)

		s.holder(staff(asItIs)).wantName("eve")
		s.holder(critical("source-address", "192.0.2.1,198.51.100.0/24")).wantName("eve")
		s.holder(issued("ivy", "ivy", "Interns")).wantName("ivy")
		s.holder(signed(keyNamed("ann"), oldAuthority, asItIs)).wantName("ann")
		s.stranger("away").at("203.0.113.5").run("top").wants(0)
		s.wantWarning("line 8", "cert-authority")
	})
}

func TestAMemberGetsInWithWhicheverKeyIsListed(t *testing.T) {
	withMembers(t, "", []string{memberLine("ann", "ann"), authorityLine("")}, func(s *site) {
		ann, bob := s.stranger("ann"), s.holder(issued("bob", "bob"))
		ann.offeredFirst = []gossh.Signer{keyNamed("private"), altered(func(c *gossh.Certificate) { c.Serial++ })}
		bob.offeredFirst = []gossh.Signer{keyNamed("bob")}
		ann.wantName("ann")
		bob.wantName("bob")

		s.saveAdmins(authorityLine(""))
		bob.wantRole("player", "with the authority among the admin keys")
		s.holder(keyNamed("authority")).run("admin log").wants(1, closedToThem)
	})
}

func TestAMembersSecurityKeyNeedsATouchUnlessTheirLineWaivesIt(t *testing.T) {
	withMembers(t, "", []string{lineOf(securityKey{}) + " ann"}, func(s *site) {
		s.holder(securityKey{touched: true}).wantName("ann")
		if _, err := s.holder(securityKey{}).tryConnect(); err == nil {
			s.Error("it got in without a touch")
		}
		waiver := certified(securityKey{}, 0, time.Hour, map[string]string{"no-touch-required": ""})
		s.saveMembers(authorityLine(""))
		s.holder(waiver).run("top").wants(1, closedToThem)
		s.saveMembers(authorityLine(",no-touch-required"))
		s.holder(waiver).wantName("any")
		if _, err := s.holder(certified(securityKey{}, 0, time.Hour, nil)).tryConnect(); err == nil {
			s.Error("it got in with a certificate that asks for a touch")
		}
	})
}

func TestMembersNames(t *testing.T) {
	long := strings.Repeat("abcdefgh", 4)
	members := []struct{ comment, name string }{
		{"john@laptop", "john"}, {"john@work", "john-2"}, {"John@home", "John-3"}, {"john@laptop", "john"},
		{"j.doe@example.org", "j.doe"}, {"li", "li"}, {"ll", "ll"}, {"0xann", "0xann"}, {"dick", "dick"},
		{"admin", "admin"}, {long, long}, {long + "@b", long[:30] + "-2"},
		{"", ""}, {"", ""}, {"x", ""}, {long + "x", ""}, {"Zoë", ""}, {"John Smith", ""}, {"..", ""}, {"a\x00\xff", ""},
		{"\x1b[31mred", ""}, {"<b>", ""},
	}
	var lines []string
	for i, m := range members {
		lines = append(lines, memberLine(fmt.Sprint("key", i), m.comment))
	}
	withMembers(t, "", lines, func(s *site) {
		generated := map[string]bool{}
		for i, m := range members {
			u := s.stranger(fmt.Sprint("key", i))
			name := u.name()
			if m.name == "" && (strings.Count(name, "-") != 2 || generated[name]) || m.name != "" && name != m.name {
				s.Errorf("%q is called %q", m.comment, name)
			}
			generated[name] = true
			u.run("name other").wants(1, "list of members")
		}
		s.wantWarning("generated name", s.members, "[13 14 15 16 17 18 19 20 21 22]")
		john := s.stranger("key0")
		john.open("").choose("Profile").lacks("rename").press("n").shows("list of members")
		s.admin().run("name keeper").wants(0)
		s.admin().run("admin rename john johnny asked for it").wants(0)
		s.stranger("key3").wantName("johnny")
	})
}

func TestACertificateOnANewKeyEachDayKeepsItsRunsAndItsBan(t *testing.T) {
	withMembers(t, "", []string{authorityLine("")}, func(s *site) {
		day := func(n int) *user { return s.holder(issued(fmt.Sprint("day", n), "ann@example.org", "staff")) }
		day(0).score("classic", 2)
		for n := range 15 {
			day(n).wantName("ann")
		}
		day(15).wantRuns(1)
		if keys := s.count("player_keys"); keys != 11 {
			s.Errorf("%d keys are stored", keys)
		}
		// A shared machine's key is certified for one person after another.
		s.holder(issued("day15", "bob")).wantRuns(0)
		day(15).wantRuns(1)

		playing := day(16).open("")
		s.admin().run("admin ban ann --for 1d rude").wants(0)
		playing.ends(time.Second, 1, "banned")
		day(17).run("forget --confirm ann").wants(0)
		pass(time.Second)
		day(18).open("").ends(time.Second, 1, "banned")
		s.admin().run("admin unban ann sorry").wants(0)
		day(19).run("forget --confirm ann").wants(0)
		if identities := s.count("member_identities"); identities != 1 {
			s.Errorf("%d identities are stored, want only bob's", identities)
		}
	})
}

func TestClosingAnArcadeKeepsEachMembersRunsAndNoStrangers(t *testing.T) {
	withSite(t, "", func(open *site) {
		open.player("Ann").score("classic", 5)
		open.stranger("real ann").score("classic", 1)
		open.stranger("ann's desk").score("wrap", 1)
		open.player("bob").score("classic", 3)
		open.stranger("linked").run("link %s", open.stranger("bob").linkCode()).wants(0)
		open.player("cat").score("classic", 2)
		open.player("rude").score("wrap", 2)
		open.admin().run("admin ban rude --for forever rude").wants(0)
		open.stop()

		lines := []string{
			memberLine("real ann", "ann"), memberLine("ann's desk", "ann"),
			memberLine("bob", "robert@laptop"), memberLine("cat", ""), memberLine("real cat", "cat"),
		}
		s := serveClosed(open.T, open.data, "", lines...)
		s.stranger("real ann").wantRuns(1)
		s.stranger("ann's desk").wantRuns(2)
		s.saveMembers(append(lines, memberLine("rude", "ann"))...)
		s.stranger("rude").open("").ends(time.Second, 1, "banned")
		s.stranger("bob").wantName("robert")
		s.stranger("linked").run("whoami").wants(1, closedToThem)
		s.stranger("cat").wantName("cat")
		s.stranger("real cat").wantRuns(0)
		s.stranger("cat").wantRuns(1)
		top := runsIn(s.admin().run("top --json"))
		if len(top) != 4 || top[0].Score != 5 || strings.Count(top[0].Player, "-") != 2 || top[3].Player != "ann" {
			s.Errorf("the board is %+v", top)
		}

		s.saveMembers(memberLine("bob", "bob"))
		s.stranger("bob").wantName("bob")
		s.stranger("bob").wantRuns(1)
		s.reopen(0, "")
		s.stranger("ann's desk").wantName("ann")
	})
}

func TestLinkingLetsNobodyInAndChangesNoName(t *testing.T) {
	lines := []string{
		memberLine("laptop", "john@laptop"), memberLine("work", "john@work"), memberLine("bob", "bob"),
		memberLine("desk", "john@work"),
	}
	withMembers(t, "", lines, func(s *site) {
		laptop, work := s.stranger("laptop"), s.stranger("work")
		code := laptop.linkCode()
		work.score("classic", 1)
		s.stranger("desk").wantName("john-2")
		s.stranger("eve").run("link %s", code).wants(1, closedToThem)
		s.stranger("bob").run("link %s", code).wants(1, "their own name")
		work.run("link %s", code).wants(0)
		s.stranger("desk").wantName("john")
		laptop.wantRuns(1)
		laptop.run("unlink %s", work.fingerprint()).wants(1, "list of members")
		s.saveMembers(lines[0])
		work.run("whoami").wants(1, closedToThem)
	})
}

func TestRemovingALineEndsThatMembersVisits(t *testing.T) {
	lines := []string{memberLine("ann", "ann"), memberLine("bob", "bob"), authorityLine("")}
	withMembers(t, "--idle-timeout 0", lines, func(s *site) {
		ann := s.stranger("ann")
		connection := ann.connect()
		playing, menu := ann.open("play wrap").eat(1, nil).press("p"), s.stranger("bob").open("")
		brief := signed(keyNamed("cat"), keyNamed("authority"), func(c *gossh.Certificate) {
			c.ValidPrincipals = []string{"cat"}
			c.ValidBefore = uint64(time.Now().Unix() + 5)
		})
		cat := s.holder(brief)
		certified, catsConnection, console := cat.open(""), cat.connect(), s.admin().open("admin")

		s.saveMembers(lines[1:]...)
		playing.ends(time.Second, 1, closedToThem)
		ann.runIn(must(connection.NewSession()), "top").wants(1, "no longer")
		pass(10 * time.Second)
		cat.runIn(must(catsConnection.NewSession()), "top").wants(1, "no longer")
		if menu.over() || certified.over() {
			s.Error("a visit ended, though its line is there")
		}
		s.saveMembers(lines[:2]...)
		certified.ends(time.Second, 1, closedToThem)
		ann.open("resume").shows("PAUSED")
		s.saveAdmins()
		console.ends(time.Second, 1, closedToThem)
	})
}

func TestAMembersFileThatGoesBadAdmitsOnlyAdmins(t *testing.T) {
	withMembers(t, "", nil, func(s *site) {
		ann := memberLine("ann", "ann")
		for cause, spoil := range map[string]func(){
			"no such file":        func() { ok(s, os.Remove(s.members)) },
			"not a public key":    func() { s.saveMembers("half a li") },
			"names no member":     func() { s.saveMembers() },
			"limit is 20000 keys": func() { s.saveMembers(ann, strings.Repeat("x\n", 20_000)) },
		} {
			s.saveMembers(ann)
			visit := s.stranger("ann").open("")
			spoil()
			visit.ends(2*time.Second, 1, closedToThem)
			s.guest().run("top").wants(1, closedToThem)
			s.admin().wantRole("admin", cause)
			s.wantWarning(s.members, cause)
		}
	})
}

func TestMembersFilesAtTheStart(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		other := filepath.Join(t.TempDir(), "other")
		serveOn := func(file string) outcome {
			return runLocally(t, nil, "serve", "--data", t.TempDir(), "--listen", "127.0.0.1:0", "--members", file)
		}
		serveOn("").wants(2, "--members is empty")
		serveOn(other).wants(1, "no such file", "--members")

		full := strings.Repeat(memberLine("bob", "bob")+"\r\n", 19_999) + memberLine("cat", "cat")
		ok(t, os.WriteFile(other, []byte("\ufeff"+full), 0o600))
		s := serveClosed(t, newData(t), "--members "+other, memberLine("ann", "ann"))
		s.stranger("ann").wantName("ann")
		s.stranger("cat").wantName("cat")
	})
}

func TestMembersOfOneNetworkAreNoFlood(t *testing.T) {
	withMembers(t, "", []string{authorityLine("")}, func(s *site) {
		for i := range 5 {
			s.holder(issued(fmt.Sprint(i), fmt.Sprint("staff", i))).score("classic", 1)
		}
		s.admin().run("admin queue --json").wants(0, `"floods":[]`)
	})
}

func TestScreensMakeRoomForALongNameOrShortenIt(t *testing.T) {
	const long, short = "maximiliane.von-und-zu.hohenberg", "maximiliane.v~rg"
	lines := []string{memberLine("max", long), memberLine("twin", long+"@home")}
	withMembers(t, "", lines, func(s *site) {
		first, second := s.stranger("max"), s.stranger("twin")
		first.score("classic", 2)
		second.score("classic", 1)
		playing := first.open("")
		menu := second.open("").shows(short + " in the menu")
		menu.choose("Leaderboard").shows(long+"         2", long[:30]+"-2         1").press("q")
		menu.choose("Who is here").shows(long + "  in the menu").press(enter)
		playing.shows(long[:30] + "-2 challenges you").press("y")
		menu.throwRound(1)
		menu.shows(long+" takes the round", "maximiliane.v~-2 hit the wall")
		first.openOn(asciiPane, "").choose("Profile").shows("maximiliane.von-und-zu.hohen~rg")
	})
}

func TestNoSecondWayInEscapesABan(t *testing.T) {
	withSite(t, "", func(open *site) {
		open.player("gail").score("classic", 1)
		open.admin().run("admin ban gail --for forever rude").wants(0)
		open.stop()

		lines := []string{
			authorityLine(""), memberLine("gail", "gail"), memberLine("gail's other", "gail"),
			memberLine("eve", "eve@laptop"), memberLine("ivy", "ivy"), memberLine("ivy's other", "ivy"),
		}
		s := serveClosed(open.T, open.data, closedSite, lines...)
		s.holder(issued("eve", "eve")).wantName("eve")
		s.stranger("eve").wantName("eve")
		s.holder(issued("carol", "carol")).wantName("carol")
		s.stranger("ivy").wantName("ivy")
		browser := s.browser("203.0.113.9").enteredBy(s.stranger("ivy's other"))
		s.admin().run("admin ban eve,carol,ivy --for forever rude").wants(0)
		s.saveMembers(append(lines[:5], memberLine("ivy's other", "ivy@work"), memberLine("carol", "carol@home"))...)

		browser.page("/").wants(403)
		for _, key := range []gossh.Signer{
			keyNamed("gail's other"), issued("eve", "eve"), keyNamed("carol"), keyNamed("ivy's other"),
		} {
			s.holder(key).run("whoami --json").wants(0, `"banned":"rude"`)
		}
	})
}
