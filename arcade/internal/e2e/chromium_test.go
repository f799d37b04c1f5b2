//go:build !race

package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// chromium is a page in a real Chromium.
type chromium struct {
	*testing.T
	ctx context.Context
}

func openChromium(t *testing.T) chromium {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(tool(t, "chromium")),
		chromedp.NoSandbox, // containers seldom allow one, and it opens only our pages
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true),
		chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	return chromium{t, ctx}
}

func (b chromium) do(steps ...chromedp.Action[chromedp.Void]) chromium {
	b.Helper()
	ok(b, chromedp.Do(b.ctx, steps...))
	return b
}

// await waits for an expression to be true. In it, $ finds an element.
func (b chromium) await(format string, args ...any) chromium {
	b.Helper()
	expression := fmt.Sprintf(format, args...)
	script := fmt.Sprintf("(($) => Boolean(%s))((s) => document.querySelector(s))", expression)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * ms) {
		if holds, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](script)); holds {
			return b
		} else if time.Now().After(deadline) {
			text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText"))
			b.Fatalf("%s never held (%v):\n%s", expression, err, text)
		}
	}
}

func (b chromium) shows(text string) chromium {
	b.Helper()
	return b.await("document.body.innerText.includes(%q)", text)
}

// look checks that the page fits its width, and leaves a picture in ARCADE_TEST_PICTURES, if that is set.
func (b chromium) look(name string) {
	b.Helper()
	b.await("getComputedStyle(document.body).fontFamily.includes('monospace')")
	b.await("document.documentElement.scrollWidth <= innerWidth")
	if folder := os.Getenv("ARCADE_TEST_PICTURES"); folder != "" {
		picture := must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100)))
		ok(b, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o600))
	}
}

func TestTheWebsiteInChromium(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	d, b := startDaemon(t, folder, "--web", "127.0.0.1:0"), openChromium(t)
	visit := func(path string) chromium { return b.do(chromedp.Navigate("http://" + d.web + path)) }
	ann := d.user("ann")
	ann.run("name A_rather_long-16").wants(0)
	player := ann.attach(ann.connect(), plainTerminal, "play wrap")
	if !player.finishRun() {
		t.Fatal(player.text())
	}
	run, _ := player.awaitText(`Saved as run (\d+)`)

	for i, scheme := range []string{"light", "dark"} {
		b.do(chromedp.EmulateViewport([]int64{360, 1280}[i], 720))
		must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}))
		for name, path := range map[string]string{"front": "/", "top": "/top/wrap?period=week", "missing": "/run/0",
			"player": "/player/A_rather_long-16", "screen": "/screen?mode=wrap"} {
			visit(path).look(name + "-" + scheme)
		}
		visit("/run/" + run).shows("Again").look("run-" + scheme)
	}

	b.await(`$("canvas").getContext("2d").getImageData(0, 0, 200, 200).data.some((byte) => byte)`)
	b.do(chromedp.KeyEvent(kb.Home)).shows("Score 0").shows("Play")
	b.do(chromedp.KeyEvent(kb.ArrowRight)).await(`$("input").value == 1`)
	b.do(chromedp.Click("[data-speed]")).shows("2×").do(chromedp.Tap("[data-speed]")).shows("4×")
	b.do(chromedp.KeyEvent(kb.Home), chromedp.Click("[data-pause]")).shows("Again").
		await(`!/Score 0/.test($(".caption").innerText)`)

	visit("/screen?mode=wrap").shows("Replay: A_rather_long-16")
	ok(t, d.Process.Kill())
	_ = d.Wait()
	b.await(`$("canvas").ariaLabel == "Reconnecting"`).shows("A_rather_long-16")
	bob := startDaemon(t, folder, "--web", d.web).user("bob")
	bob.run("name bob").wants(0)
	player = bob.attach(bob.connect(), plainTerminal, "play wrap")
	if _, found := player.awaitText("Press a direction"); !found {
		t.Fatal(player.text())
	}
	visitor := make(chan struct{})
	defer close(visitor)
	go func() { // a busy machine can pause the game
		for tick := time.Tick(time.Second); ; player.send(enter + right) {
			select {
			case <-tick:
			case <-visitor:
				return
			}
		}
	}()
	b.shows("bob · wrap").look("screen-live")
}

func TestChromiumRemembersAMembersLink(t *testing.T) {
	t.Parallel()
	folder, name := t.TempDir(), strings.Repeat("w", 32)
	members := filepath.Join(folder, "members")
	ok(t, os.WriteFile(members, []byte(memberLine("ann", name)), 0o600))
	d, b := startDaemon(t, folder, "--web", "127.0.0.1:0", "--members", members), openChromium(t)
	visit := func(path string) chromium { return b.do(chromedp.Navigate("http://" + d.web + path)) }
	b.do(chromedp.EmulateViewport(360, 720))
	visit("/").shows("This arcade is closed").look("closed")

	b.do(chromedp.Navigate(strings.TrimSpace(d.user("ann").run("web").wants(0).out))).shows("Today's leaders")
	b.await(`location.pathname == "/" && document.cookie == ""`)
	visit("/player/" + name).shows("Day boards won").look("member")
	visit("/screen").await(`$("canvas").ariaLabel == "No game just now"`)
	ok(t, os.WriteFile(members, nil, 0o600))
	b.await(`$("canvas").ariaLabel == "Reconnecting"`)
	visit("/screen").shows("This arcade is closed")
}
