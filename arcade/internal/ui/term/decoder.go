package term

import (
	"bytes"
	"regexp"
	"slices"
	"time"
	"unicode"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

const (
	// escapeWait is how long a lone ESC waits for the rest of a sequence. That lets a lost packet be resent.
	escapeWait = 300 * time.Millisecond
	// altWait is how soon after an ESC a character counts as typed with Alt. Nobody presses two keys so fast.
	altWait = 20 * time.Millisecond
	// endWait is how long the closing mark of a paste, or of a terminal's reply, is waited for.
	endWait = 2 * time.Second
	// maxSequence is longer than any key's escape sequence.
	maxSequence = 32
)

var (
	// rxvtShifted matches rxvt's shifted keys. They end in $, which ends no standard sequence.
	rxvtShifted = regexp.MustCompile(`^\x1b\[\d+\$$`)
	// terminalReply matches the start of a terminal's reply to an earlier program's query. A control character ends it.
	terminalReply = regexp.MustCompile(`^\x1b(\][0-9]|P[0-9>!]|_G)`)
	// sequenceKeys are the only keys that an escape sequence may produce, apart from those of the keypad.
	sequenceKeys = []Code{Up, Down, Left, Right, Home, End, PageUp, PageDown, Delete, Tab}
)

// decoder splits bytes into keys. It frames sequences itself, since the library
// cannot tell an unfinished one from a finished one. However long one takes, it
// stays a sequence: only a byte that cannot belong to it cuts it off.
type decoder struct {
	emit     func(Key)
	events   uv.EventDecoder
	keyboard keyboard

	// now is when the latest packet came.
	now     time.Time
	pending []byte
	// escapedAt is when a pending ESC came at the end of a packet. It is zero once that has been given out as Escape.
	escapedAt time.Time
	// beganAt is when the pending bytes began.
	beganAt time.Time
	// withAlt means that the next key came straight after an ESC, so it was typed with Alt and is dropped.
	withAlt bool
	afterCR bool
	// bracketedPaste is set inside a bracketed paste, and packetPaste for a packet that looks pasted.
	bracketedPaste, packetPaste bool
}

// feed takes a packet, and emits each key that it completes.
func (d *decoder) feed(packet []byte, now time.Time) {
	d.bracketedPaste = d.bracketedPaste && now.Sub(d.now) < endWait
	d.now = now
	d.packetPaste = severalLines(packet)
	for i, b := range packet {
		if d.atEscape() {
			d.followEscape(packet, i)
		} else if len(d.pending) > 0 && !d.continuedBy(b) {
			d.reset()
		}
		d.take(b)
	}
	if len(packet) > 0 && d.atEscape() {
		d.escapedAt = now
		d.withAlt = false
		d.emit(Key{Code: MaybeEscape, At: now})
	}
}

// severalLines reports whether text follows a line break, which reveals a paste in a terminal without bracketed paste.
func severalLines(packet []byte) bool {
	for i := 1; i < len(packet); i++ {
		if packet[i] >= ' ' && (packet[i-1] == '\r' || packet[i-1] == '\n') {
			return true
		}
	}
	return false
}

func (d *decoder) atEscape() bool { return len(d.pending) == 1 && d.pending[0] == ansi.ESC }

// confirmEscape takes an ESC that nothing has followed for the Escape key. It
// stays pending, so that a very late "[A" is still no letter.
func (d *decoder) confirmEscape() {
	if !d.escapedAt.IsZero() {
		d.emit(Key{Code: Escape, At: d.escapedAt})
		d.escapedAt = time.Time{}
	}
}

// followEscape decides what the ESC before packet[i] was.
func (d *decoder) followEscape(packet []byte, i int) {
	b := packet[i]
	together := i > 0
	soon := together || !d.escapedAt.IsZero()
	startsKey := b == '[' || b == 'O'
	startsReply := soon && (b == ']' || b == 'P' || b == '_')
	if startsKey || startsReply {
		d.escapedAt = time.Time{}
		return
	}
	typedWithAlt := together || d.now.Sub(d.escapedAt) < altWait && b >= ' '
	if !together {
		d.confirmEscape()
	} else if b != '\\' { // ESC \ ends a terminal's reply
		d.emit(Key{Code: Alt, WithAlt: b, At: d.now})
	}
	d.pending = d.pending[:0]
	d.withAlt = typedWithAlt
}

// continuedBy reports whether b can be the next byte of the pending character or sequence.
func (d *decoder) continuedBy(b byte) bool {
	p := d.pending
	if p[0] != ansi.ESC {
		return !utf8.RuneStart(b)
	}
	if p[1] != '[' && p[1] != 'O' {
		isReply := terminalReply.Match(append(slices.Clip(p), b))
		if !isReply || d.now.Sub(d.beganAt) > endWait {
			return false
		}
	}
	return b >= ' ' && (b <= '~' || d.inMouseReport())
}

// inMouseReport reports whether an X10 mouse report is pending. Its last three bytes can be any characters.
func (d *decoder) inMouseReport() bool { return bytes.HasPrefix(d.pending, []byte("\x1b[M")) }

func (d *decoder) take(b byte) {
	wasCR := d.afterCR
	d.afterCR = b == '\r'
	if b == '\n' && wasCR {
		return
	}
	if len(d.pending) == 0 {
		d.beganAt = d.now
	}
	d.pending = append(d.pending[:min(len(d.pending), maxSequence-1)], b)
	if !d.complete() {
		return
	}
	if d.pending[0] == ansi.ESC {
		d.decodeSequence()
	} else if char, _ := utf8.DecodeRune(d.pending); char != utf8.RuneError {
		d.decodeCharacter(char)
	}
	d.reset()
}

func (d *decoder) reset() {
	d.pending = d.pending[:0]
	d.withAlt = false
}

func (d *decoder) complete() bool {
	switch p := d.pending; {
	case p[0] != ansi.ESC:
		return utf8.FullRune(p)
	case len(p) < 3 || p[1] != '[' && p[1] != 'O':
		return false
	case d.inMouseReport():
		return len(p) == 6
	case string(p) == "\x1b[[": // the Linux console's F1 is ESC [ [ A
		return false
	default:
		return p[len(p)-1] >= '@' || rxvtShifted.Match(p)
	}
}

func (d *decoder) decodeSequence() {
	p := d.pending
	switch last := p[len(p)-1]; {
	case string(p) == ansi.BracketedPasteStart || string(p) == ansi.BracketedPasteEnd:
		d.bracketedPaste = string(p) == ansi.BracketedPasteStart
	case p[1] == 'O' && (last == 'M' || last >= 'j' && last <= 'y'):
		// In application mode, the keypad sends each of its characters 64 higher.
		d.decodeCharacter(rune(last - '@'))
	case last != '$':
		_, event := d.events.Decode(p)
		if key, isKey := event.(uv.KeyPressEvent); isKey && slices.Contains(sequenceKeys, Code(key.Code)) {
			d.press(Code(key.Code), 0)
		}
	}
}

func (d *decoder) decodeCharacter(char rune) {
	switch {
	case unicode.IsGraphic(char):
		d.press(d.keyboard.keyOf(char), char)
	case char == '\n':
		d.press(Enter, 0)
	case char == '\b':
		d.press(Backspace, 0)
	case char != ansi.BEL: // BEL ends a terminal's reply
		d.press(Code(char), 0)
	}
}

func (d *decoder) press(code Code, char rune) {
	if !d.withAlt || code == CtrlC {
		d.emit(Key{Code: code, Char: char, At: d.now, Pasted: d.bracketedPaste || d.packetPaste})
	}
}
