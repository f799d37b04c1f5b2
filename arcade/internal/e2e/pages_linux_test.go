//go:build !race

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// begin opens a screen as a player of that name.
func (d *daemon) begin(name, command string) *terminal {
	u := d.user(name)
	u.run("name %s", name).wants(0)
	return u.attach(u.connect(), plainTerminal, command)
}

// mustShow is [terminal.shows] with the patience that a real clock on a busy machine needs.
func (t *terminal) mustShow(tb testing.TB, pattern string) string {
	tb.Helper()
	found, shown := t.awaitText(pattern)
	if !shown {
		tb.Fatalf("%q never showed:\n%s", pattern, t.text())
	}
	return found
}

// saveRun plays a run of at least so many apples, and returns its ID.
func (t *terminal) saveRun(tb testing.TB, apples int) string {
	tb.Helper()
	if !t.scoreAtLeast(apples) {
		tb.Fatal(t.text())
	}
	t.send("px")
	return t.mustShow(tb, `Saved as run (\d+)`)
}

func TestPagesFitAndWorkInChromium(t *testing.T) {
	t.Parallel()
	const name = "A_rather_long-16"
	data := t.TempDir()
	fillBoard(t, data, 251)
	d := startDaemon(t, data, "--data", data, "--web", "127.0.0.1:0")
	b := openChromium(t, d.web)
	run := "/run/" + d.begin(name, "play wrap").saveRun(t, 1)

	for _, look := range []struct {
		scheme        string
		width, height int64
	}{{"light", 390, 750}, {"dark", 1280, 800}} {
		b.sized(look.width, look.height)
		must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: look.scheme}}}))
		for title, path := range map[string]string{"front": "/", "missing": "/run/0", "player": "/player/" + name} {
			b.visit(path).look(title + "-" + look.scheme)
		}
		b.visit("/top/wrap").await(`$(".name a").getClientRects().length == 1`).look("top-" + look.scheme)
		b.await(`document.body.innerText.includes("an SSH app") == (innerWidth == 390)`)
	}
	for _, size := range [][2]int64{{844, 390}, {1280, 800}} {
		b.sized(size[0], size[1]).visit(run).shows("Again").shows("Run ended · Score")
		b.inSight("canvas", 0).inSight(".controls", 0).inSight(".command", 0)
	}

	b.await(`$("canvas").getContext("2d").getImageData(0, 0, 200, 200).data.some((byte) => byte)`)
	b.press(kb.Home).shows("Score 0").shows("Play").lacks("Run ended")
	b.press(kb.ArrowRight).await(`$("input").value == 1`)
	b.press(kb.ArrowUp).shows("2×").click("[data-speed]").shows("4×")
	b.press(kb.Home).click("[data-pause]").shows("Again").lacks("Score 0")

	b.visit("/").click("#lookup input").press("P251" + kb.Enter).shows("#250 of 251")
	b.click("a.rank").inSight("#found", 0).await(`$("#found").innerText.includes("p251")`)
	b.visit("/top/classic").click("[name=around]").press("p150" + kb.Enter).shows("Rows 145 to 155")

	tokyo := emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Tokyo"}
	must(chromedp.Call(b.ctx, emulation.SetTimezoneOverride, tokyo))
	adminOf(t, data)("contest spring --for 1h --at " + time.Now().UTC().AddDate(0, 0, 40).Format(time.DateOnly) + "T03:00")
	b.visit("/contest/spring").shows(" 12:00 to ").shows("Asia/Tokyo")
	b.await(`/starts in \d\dd \d+:\d\d:\d\d/.test($("h1").innerText)`)
}

func TestPagesThatAreLeftOpenFollowTwoContestsAndAFinal(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	d, admin := startDaemon(t, data, "--data", data, "--web", "127.0.0.1:0"), adminOf(t, data)
	admin("contest third --for 1h --at " + time.Now().UTC().Add(2*time.Hour).Format("2006-01-02T15:04"))
	admin("contest first --mode wrap --for 1h")
	screen := openChromium(t, d.web).sized(1920, 1080).visit("/screen").shows("contest first").shows("third starts in")
	front := screen.window().visit("/").shows("first wrap, ends in")
	contest := screen.window().visit("/contest/first").shows("No scores yet")

	ann := d.begin("ann", "contest first")
	ann.saveRun(t, 1)
	contest.shows("1 ann")
	bob := d.begin("bob", "contest first")
	// A program plays these runs, so one may be flagged, and a result would then wait for its verdict.
	admin("approve " + bob.saveRun(t, ann.number("Score")+1))
	admin("end-contest first")
	contest.shows("won by bob").shows("2 ann").lacks("ssh -t")
	screen.shows("first, won by bob").inSight(".winner", 150).lacks("ssh").look("screen-result")

	admin("contest second --mode wrap --for 1h")
	screen.shows("contest second").inSight(".join", 30).inSight(".next", 30).look("screen-both")
	admin("approve " + d.begin("cat", "contest second").saveRun(t, 1))
	admin("end-contest second")
	screen.shows("second, won by cat").shows("third starts in").lacks("bob")
	front.await(`/second\s+wrap, won by cat[^]*first\s+wrap, won by bob/.test(document.body.innerText)`)

	admin("final first")
	screen.shows("Waiting for bob and ann")
	ann.mustShow(t, "y accepts")
	bob.mustShow(t, "y accepts")
	ann.send("y")
	bob.send("y")
	screen.shows("Final of first · Round").inSight(".seats li:last-child .who", 40).look("screen-final")
	bob.send(ctrlC)
	screen.shows("the final").inSight(".verdict", 60).shows("Watch the replay").lacks("cat").look("screen-champion")
	front.shows("the final")
}

func TestAPageRestsWhileHiddenAndSaysWhenItHasLostTheServer(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	d := startDaemon(t, folder, "--web", "127.0.0.3:0")
	b := openChromium(t, d.web)
	ann := d.begin("ann", "play wrap")
	ann.saveRun(t, 1)
	ann.send(enter)
	watchers := func(want string) {
		t.Helper()
		eventually(t, want, time.Minute, func() bool { return strings.Contains(d.user("x").run("watch --json").out, want) })
	}
	b.visit("/live/ann")
	watchers(`"watchers":1`)
	must(chromedp.Call(b.ctx, target.CreateTarget, target.CreateTargetParams{URL: "about:blank"}))
	b.await("document.hidden")
	watchers(`"watchers":0`)
	must(chromedp.Call(b.ctx, page.BringToFront, cdp.Empty{}))
	watchers(`"watchers":1`)

	// A browser has six connections to a host, and a page that was left must not keep one.
	for i := range 8 {
		b.visit("/screen?mode=wrap&n=" + string(rune('0'+i))).await(`!$("canvas").hidden`)
	}
	b.shows("Replay: ann")
	ok(t, d.Process.Kill())
	_ = d.Wait()
	b.shows("Lost the arcade").shows("1 ann").look("screen-lost")
	startDaemon(t, folder, "--web", d.web).begin("bob", "play wrap").saveRun(t, 1)
	b.await(`$("main").innerText.includes("bob")`).lacks("Lost the arcade")
}

func TestALiveGameOfEachKindEndsBehindNginx(t *testing.T) {
	t.Parallel()
	d := startDaemon(t, t.TempDir(), "--web", "127.0.0.1:0")
	front := startNginx(t, proxyHost, d.web)
	b := openChromium(t, strings.Replace(front, proxyHost, "arcade.test", 1)).sized(1280, 800)
	b.visit("/live/ann").shows("No game to watch")

	ann := d.begin("ann", "play wrap")
	b.shows("ann · wrap · Score 0")
	if !ann.scoreOnce() {
		t.Fatal(ann.text())
	}
	ann.send(ctrlC)
	b.shows("Run ended · Score").await(`$(".ending a").pathname == "/run/1"`).look("live-solo")
	b.click(".command code").await(`!navigator.clipboard && /^ssh .* watch ann\s*$/.test(getSelection())`)

	ann = d.begin("ann", "world")
	b.shows("ann · world · Length")
	ann.send(ctrlC)
	b.await(`/^ann .* Length \d+$/.test($(".cause").innerText)`).lacks("Watch the replay").look("live-world")

	ann, bob := d.begin("ann", "versus"), d.begin("bob", "versus")
	ann.mustShow(t, "bob")
	ann.send(enter)
	bob.send(enter)
	b.shows("Versus · Round").inSight(".seats li:last-child", 0).look("live-match")
	bob.send(ctrlC)
	b.shows("the match").await(`$(".ending a").pathname == "/match/1"`)
	b.click(".ending a").shows("Match 1").await(`!$(".controls").hidden`)
	b.press(kb.End).shows("the match").shows("2. ").look("match")
}

func TestChromiumRemembersAMembersLink(t *testing.T) {
	t.Parallel()
	folder, name := t.TempDir(), strings.Repeat("w", 32)
	members := filepath.Join(folder, "members")
	ok(t, os.WriteFile(members, []byte(memberLine("ann", name)), 0o600))
	d := startDaemon(t, folder, "--web", "127.0.0.1:0", "--members", members)
	b := openChromium(t, d.web).sized(360, 720)
	b.visit("/").shows("This arcade is closed").look("closed")

	b.do(chromedp.Navigate(strings.TrimSpace(d.user("ann").run("web").wants(0).out))).shows("Today's leaders")
	b.await(`location.pathname == "/" && document.cookie == ""`)
	b.visit("/player/" + name).shows("Day boards won").look("member")
	b.visit("/screen").shows("No game just now")
	ok(t, os.WriteFile(members, nil, 0o600))
	b.shows("This arcade is closed")
	ok(t, os.WriteFile(members, []byte(memberLine("ann", name)), 0o600))
	b.shows("Members play with")
}
