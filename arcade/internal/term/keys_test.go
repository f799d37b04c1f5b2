package term

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// typed sends each packet after a gap, and returns the keys that came out.
func typed(t *testing.T, gap time.Duration, packets ...string) (codes []Code) {
	synctest.Test(t, func(*testing.T) {
		r, w := io.Pipe()
		go func() {
			for _, packet := range packets {
				_, _ = io.WriteString(w, packet)
				time.Sleep(gap)
			}
			time.Sleep(time.Second)
			_ = w.Close()
		}()
		keys := make(chan Code, 2*keyBurst)
		Pump(r, func(k Key) { keys <- k.Code })
		for len(keys) > 0 {
			codes = append(codes, <-keys)
		}
	})
	return codes
}

func TestKeys(t *testing.T) {
	for name, c := range map[string]struct {
		packets []string
		want    []Code
	}{
		"two letters in a packet":  {[]string{"wD"}, []Code{'w', 'D'}},
		"both forms of arrows":     {[]string{"\x1b[A\x1bOB\x1b[1;2C"}, []Code{Up, Down, Right}},
		"an arrow split after ESC": {[]string{"\x1b", "[A"}, []Code{Up}},
		"an arrow split twice":     {[]string{"\x1b", "[", "D"}, []Code{Left}},
		"a lone ESC":               {[]string{"\x1b"}, []Code{Escape}},
		"ESC, then a letter":       {[]string{"\x1b", "p"}, []Code{Escape, 'p'}},
		"ESC, then an arrow":       {[]string{"\x1b\x1b[A"}, []Code{Escape, Up}},
		"every line ending":        {[]string{"\r\n\n\r"}, []Code{Enter, Enter, Enter}},
		"both backspaces":          {[]string{"\x7f\b"}, []Code{Backspace, Backspace}},
		"a split character":        {[]string{"\xc3", "\xa9\xff\xc3a"}, []Code{'é', 'a'}},
		"the Linux console's F1":   {[]string{"\x1b[[Aw"}, []Code{'w'}},
		"an unterminated paste":    {[]string{"\x1b[200~w"}, []Code{'w'}},
		"an endless sequence":      {[]string{"\x1b[" + strings.Repeat("1;", 5000), "\x03"}, []Code{CtrlC}},
	} {
		if got := typed(t, 200*time.Millisecond, c.packets...); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAFloodIsDroppedButNotCtrlC(t *testing.T) {
	got := typed(t, 0, strings.Repeat("w", 10*keyBurst)+"\x03")
	if len(got) != keyBurst+1 || got[keyBurst] != CtrlC {
		t.Errorf("%d keys came through, the last %v", len(got), got[len(got)-1])
	}
}

func FuzzKeys(f *testing.F) {
	for _, seed := range []string{"\x1b[A", "\x1bO", "\x1b[1;5H", "\x1b[M", "\x1b[<0;1;1M", "\x1b[97;;97u", "\xe8\x9b", "\x1b[;;;;;;_"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		var d decoder
		var last Code
		for _, b := range append(input, byte(CtrlC)) {
			if d.feed(b, func(c Code) { last = c }); len(d.pending) > maxSequence {
				t.Fatalf("%d bytes are held", len(d.pending))
			}
		}
		if last != CtrlC {
			t.Fatalf("Ctrl+C was swallowed; the last key is %v", last)
		}
	})
}
