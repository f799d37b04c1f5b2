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
func typed(t *testing.T, gap time.Duration, packets ...string) (keys []Key) {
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
		delivered := make(chan Key, 2*keyBurst)
		ReadKeys(r, func(k Key) { delivered <- k })
		for len(delivered) > 0 {
			keys = append(keys, <-delivered)
		}
	})
	return keys
}

// codesOf leaves out the keys that only warn of another.
func codesOf(keys []Key) (codes []Code) {
	for _, key := range keys {
		if key.Code != MaybeEscape {
			codes = append(codes, key.Code)
		}
	}
	return codes
}

func TestKeys(t *testing.T) {
	for name, c := range map[string]struct {
		packets []string
		want    []Code
	}{
		"two letters in a packet":    {[]string{"wD"}, []Code{'w', 'd'}},
		"both forms of arrows":       {[]string{"\x1b[A\x1bOB\x1b[1;2C"}, []Code{Up, Down, Right}},
		"an arrow split after ESC":   {[]string{"\x1b", "[A"}, []Code{Up}},
		"an arrow split twice":       {[]string{"\x1b", "[", "D"}, []Code{Left}},
		"a lone ESC":                 {[]string{"\x1b"}, []Code{Escape}},
		"Alt and a letter":           {[]string{"\x1bx", "\x1bч", "\x1bQ", "\x1b\x7fw"}, []Code{Alt, Alt, Alt, Alt, 'w'}},
		"Esc, then a letter":         {[]string{"\x1b", "x", "w"}, []Code{Escape, 'x', 'w'}},
		"ESC, then an arrow":         {[]string{"\x1b\x1b[A", "\x1b", "\x1b[B"}, []Code{Alt, Escape, Down}},
		"Alt and Enter":              {[]string{"\x1b\r", "\x1b\x03"}, []Code{Alt, Alt, CtrlC}},
		"Esc twice at once":          {[]string{"\x1b\x1b"}, []Code{Alt, Escape}},
		"answers split early":        {[]string{"\x1b]", "11;rgb:dddd\a", "\x1bP", ">|x\x1b\\w"}, []Code{'w'}},
		"Alt and an answer's start":  {[]string{"\x1bPa", "\x1b]", "w"}, []Code{'a', 'w'}},
		"every line ending":          {[]string{"\r\n\n\r"}, []Code{Enter, Enter, Enter}},
		"both backspaces":            {[]string{"\x7f\b"}, []Code{Backspace, Backspace}},
		"a split character":          {[]string{"\xc3", "\xa9\xff\xc3a"}, []Code{'é', 'a'}},
		"the Linux console's F1":     {[]string{"\x1b[[Aw"}, []Code{'w'}},
		"the keypad":                 {[]string{"8\x1bOx\x1bOt\x1bOk\x1bOM"}, []Code{'8', '8', '4', '+', Enter}},
		"Home":                       {[]string{"\x1b[H\x1b[1~\x1b[7~"}, []Code{Home, Home, Home}},
		"End and Delete":             {[]string{"\x1bOF\x1b[4~\x1b[3~"}, []Code{End, End, Delete}},
		"rxvt's modified keys":       {[]string{"\x1b[3$w\x1b[11^s\x1b[a"}, []Code{'w', 's', Up}},
		"function keys":              {[]string{"\x1bOP\x1bOS\x1b[15~\x1b[1;2Qw"}, []Code{'w'}},
		"a letter as a sequence":     {[]string{"\x1b[120;3u\x1b[27;3;120~w"}, []Code{'w'}},
		"mouse and focus reports":    {[]string{"\x1b[M ad\x1b[M \xe0x\x1b[<0;1;1m\x1b[I\x1b[Ow"}, []Code{'w'}},
		"a split colour report":      {[]string{"\x1b]11;rgb:dada/", "0a0a/ffff\aw"}, []Code{'w'}},
		"answers to another program": {[]string{"\x1bP>|xterm\x1b\\\x1b[?2026;2$yw"}, []Code{'w'}},
		"an unterminated paste":      {[]string{"\x1b[200~w"}, []Code{'w'}},
		"an endless sequence":        {[]string{"\x1b[" + strings.Repeat("1;", 5000), "\x03"}, []Code{CtrlC}},
	} {
		if got := codesOf(typed(t, 200*time.Millisecond, c.packets...)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAltAndALetterMayComeInTwoPackets(t *testing.T) {
	if got := codesOf(typed(t, time.Millisecond, "\x1b", "x", "w")); !slices.Equal(got, []Code{Escape, 'w'}) {
		t.Errorf("got %v", got)
	}
}

func TestASequenceIsNoLetterHoweverLateItComes(t *testing.T) {
	for _, sequence := range []string{"\x1b[D", "\x1bOD", "\x1b[1;5D"} {
		for cut := 1; cut < len(sequence); cut++ {
			want := []Code{Left}
			if cut == 1 {
				want = []Code{Escape, Left}
			}
			if got := codesOf(typed(t, time.Minute, sequence[:cut], sequence[cut:])); !slices.Equal(got, want) {
				t.Errorf("%q cut at %d: got %v, want %v", sequence, cut, got, want)
			}
		}
	}
}

func TestAnAnswerThatNeverEndsGivesTheKeysBack(t *testing.T) {
	if got := codesOf(typed(t, time.Minute, "\x1b]8", "w")); !slices.Equal(got, []Code{'w'}) {
		t.Errorf("got %v", got)
	}
}

func TestEscapeHasTheTimeOfItsArrival(t *testing.T) {
	keys := typed(t, time.Second, "w", "\x1b", "P")
	arrival := keys[0].At.Add(time.Second)
	want := []Key{
		keys[0],
		{Code: MaybeEscape, At: arrival},
		{Code: Escape, At: arrival},
		{Code: 'p', Char: 'P', At: arrival.Add(time.Second)},
	}
	if !slices.Equal(keys, want) {
		t.Errorf("got %v, want %v", keys, want)
	}
}

func TestLettersMeanTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"цфывзйчь": "wasdpqxm", "ЦФЫВЗ": "wasdp", "цфів": "wasd", "њасдп": "wasdp", "ςασδπ;": "wasdpq", "ש'דגפ/": "awsdpq",
		"صشسيح": "wasdp", "صشسیح": "wasdp", "ㅈㅁㄴㅇㅔ": "wasdp", "ไฟหกย": "wasdp", "წასდპ": "wasdp", "ｗａｓｄ": "wasd",
		";/é?": ";/é?", "πp;": "pp;", "bob'/": "bob'/",
	} {
		var got, chars []rune
		for _, key := range typed(t, 0, text) {
			got, chars = append(got, rune(key.Code)), append(chars, key.Char)
		}
		if string(got) != want || string(chars) != text {
			t.Errorf("%s is the keys %s and types %s; want the keys %s", text, string(got), string(chars), want)
		}
	}
	for _, layout := range layouts {
		distinct := slices.Compact(slices.Sorted(slices.Values(layout)))
		if len(distinct) != len(usLetters) || len(layout) != len(usLetters) {
			t.Errorf("%s has not one letter to each key", string(layout))
		}
	}
}

func TestAPastedLineEndIsMarked(t *testing.T) {
	for _, c := range []struct {
		gap     time.Duration
		packets []string
		want    []bool
	}{
		{0, []string{"ann\r"}, []bool{false}},
		{0, []string{"one\r\ntwo\n", "\r"}, []bool{true, true, false}},
		{0, []string{"\x1b[200~one", "\r", "\x1b[201~", "\r"}, []bool{true, false}},
		{time.Minute, []string{"\x1b[200~one", "\r"}, []bool{false}},
	} {
		var got []bool
		for _, key := range typed(t, c.gap, c.packets...) {
			if key.Code == Enter {
				got = append(got, key.Pasted)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q: got %v, want %v", c.packets, got, c.want)
		}
	}
}

func TestAFloodIsDroppedButNotCtrlC(t *testing.T) {
	got := codesOf(typed(t, 0, strings.Repeat("w", 10*keyBurst)+"\x03"))
	if len(got) != keyBurst+1 || got[keyBurst] != CtrlC {
		t.Errorf("%d keys came through, the last %v", len(got), got[len(got)-1])
	}
}

func FuzzKeys(f *testing.F) {
	for _, seed := range []string{
		"\x1b[A", "\x1bO", "\x1b[1;5H", "\x1b[M", "\x1b[<0;1;1M", "\x1b[97;;97u", "\xe8\x9b", "\x1b[;;;;;;_",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		var last Code
		d := decoder{emit: func(key Key) { last = key.Code }}
		for packet := range slices.Chunk(append(input, byte(CtrlC)), 1+len(input)%7) {
			d.feed(packet, time.Now())
			if len(d.pending) > maxSequence {
				t.Fatalf("%d bytes are held", len(d.pending))
			}
		}
		if last != CtrlC {
			t.Fatalf("Ctrl+C was swallowed; the last key is %v", last)
		}
	})
}
