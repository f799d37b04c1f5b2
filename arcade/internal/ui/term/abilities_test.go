package term

import (
	"strings"
	"testing"
)

func describe(client string) Capabilities {
	words := strings.Split(client, " ")
	return Detect(words[0], words[1:])
}

func TestDepthFollowsTheClient(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	for want, clients := range map[Depth][]string{
		Plain: {"vt100", "vt220", "sun", "wy50", "ansi-mini", "dumb", "", "xterm-mono", "linux-m", "putty-m1",
			"xterm-256color NO_COLOR=yes", "vt100 COLORTERM=truecolor"},
		Colors16: {"xterm", "linux", "screen", "putty", "vte", "rxvt-unicode", "nsterm-16color",
			"../../etc/passwd", "xterm COLORTERM=rxvt"},
		Colors256: {"xterm-256color", "tmux-256color", "vte-256color", "nsterm", "iTerm2.app", "mintty",
			"xterm-256color NO_COLOR=", "screen-256color COLORTERM=truecolor", "screen COLORTERM=24bit", "screen.xterm-kitty"},
		TrueColor: {"xterm-kitty", "xterm-direct", "foot", "tmux-256color COLORTERM=truecolor", "xterm COLORTERM=24bit"},
	} {
		for _, client := range clients {
			if got := describe(client); got.Depth != want || got.Dumb != (client == "dumb") {
				t.Errorf("%q is %+v, want depth %d", client, got, want)
			}
		}
	}
}

func TestCharsetFollowsTheLocale(t *testing.T) {
	for want, locales := range map[Charset][]string{
		Unicode: {"", "LANG=", "LANG=C.UTF-8", "LANG=en_IN", "LANG=sr_RS@latin", "LANG=es_419", "LANG=de_DE.utf8@euro",
			"LANG=C LC_CTYPE=UTF-8", "LC_ALL= LANG=kok_IN.UTF-8", "LC_TIME=C"},
		Unambiguous: {"LANG=ja_JP.UTF-8", "LC_CTYPE=zh_TW.UTF-8 LANG=en_US.UTF-8", "LANG=ko_KR.utf8", "LANG=zh_HK"},
		ASCII: {"LANG=C", "LANG=POSIX", "LANG=de_DE.ISO-8859-1", "LC_CTYPE=US-ASCII", "LANG=ja_JP.eucJP",
			"LC_ALL=C LANG=en_US.UTF-8"},
	} {
		for _, locale := range locales {
			if got := describe("xterm-256color " + locale); got != (Capabilities{Depth: Colors256, Charset: want}) {
				t.Errorf("%q is %+v, want charset %d in colour", locale, got, want)
			}
		}
	}
}
