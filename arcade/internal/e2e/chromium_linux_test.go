//go:build !race

package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// chromium is a page in a real Chromium.
type chromium struct {
	*testing.T
	ctx context.Context
	// site is what [chromium.visit] puts before a path.
	site string
}

// proxyHost is where a test's nginx listens. To Chromium it is arcade.test, which is as insecure as a name on a LAN.
const proxyHost = "127.0.0.2"

func openChromium(t *testing.T, host string) chromium {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(tool(t, "chromium")),
		chromedp.NoSandbox, // containers seldom allow one, and it opens only our pages
		chromedp.Flag("host-resolver-rules", "MAP arcade.test "+proxyHost+", MAP * ~NOTFOUND, EXCLUDE 127.0.0.*"),
		chromedp.Flag("no-proxy-server", true),
		chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	return chromium{t, ctx, "http://" + host}.do()
}

// window opens another, which leaves the first in sight.
func (b chromium) window() chromium {
	ctx, stop := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext())
	b.Cleanup(stop)
	b.ctx = ctx
	return b
}

func (b chromium) visit(path string) chromium {
	b.Helper()
	return b.do(chromedp.Navigate(b.site + path))
}

func (b chromium) sized(width, height int64) chromium {
	return b.do(chromedp.EmulateViewport(width, height))
}

func (b chromium) do(steps ...chromedp.Action[chromedp.Void]) chromium {
	b.Helper()
	ok(b, chromedp.Do(b.ctx, steps...))
	return b
}

func (b chromium) press(keys string) chromium { return b.do(chromedp.KeyEvent(keys)) }

// click goes by the element's place. chromedp's own goes by a node, which may be of the page before.
func (b chromium) click(selector string) chromium {
	b.Helper()
	b.await("document.readyState == 'complete' && $(%q).checkVisibility()", selector)
	middle := must(chromedp.Run(b.ctx, chromedp.Evaluate[[2]float64](fmt.Sprintf(`{
		const element = document.querySelector(%q);
		element.scrollIntoView({ block: "nearest" });
		const [box] = element.getClientRects();
		[box.x + box.width / 2, box.y + box.height / 2];
	}`, selector))))
	return b.do(chromedp.MouseClickXY(middle[0], middle[1]))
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
	return b.await(`document.body.innerText.replace(/\s+/g, " ").includes(%q)`, text)
}

func (b chromium) lacks(text string) chromium {
	b.Helper()
	return b.await("!document.body.innerText.includes(%q)", text)
}

// inSight waits for an element to lie wholly in the window, in letters of at least so many pixels.
func (b chromium) inSight(selector string, fontPixels int) chromium {
	b.Helper()
	return b.await(`((box) => box.height > 0 && box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth)`+
		`($(%[1]q).getBoundingClientRect()) && parseFloat(getComputedStyle($(%[1]q)).fontSize) >= %[2]d`,
		selector, fontPixels)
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
