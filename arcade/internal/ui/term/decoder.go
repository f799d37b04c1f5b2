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
	// escapeWait outlasts a lost packet in the middle of an arrow's sequence.
	escapeWait = 300 * time.Millisecond
	// endWait is how long the closing mark of a paste, or of a terminal's answer, is waited for.
	endWait = 2 * time.Second
	// maxSequence is longer than any key's escape sequence.
	maxSequence = 32
)

var (
	// rxvtShifted ends in a byte that elsewhere has another after it.
	rxvtShifted = regexp.MustCompile(`^\x1b\[\d+\$$`)
	// answer is how a terminal's answer to some earlier program starts. It runs up to a control character.
	answer = regexp.MustCompile(`^\x1b(\][0-9]|P[0-9>!]|_G)`)
	// sequenceKeys are all that a sequence may stand for, besides the keypad: never a letter.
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
	// chord means that the next key follows an ESC too closely to be one of its own.
	chord                    bool
	afterCR                  bool
	markedPaste, packetPaste bool
}

// feed takes a packet, and emits each key that it completes.
func (d *decoder) feed(packet []byte, now time.Time) {
	d.markedPaste = d.markedPaste && now.Sub(d.now) < endWait
	d.now, d.packetPaste = now, severalLines(packet)
	for i, b := range packet {
		if d.atEscape() {
			d.followEscape(packet, i)
		} else if len(d.pending) > 0 && !d.continuedBy(b) {
			d.pending, d.chord = d.pending[:0], false
		}
		d.take(b)
	}
	if len(packet) > 0 && d.atEscape() {
		d.escapedAt, d.chord = now, false
		d.emit(Key{Code: MaybeEscape, At: now})
	}
}

// severalLines gives a paste away in a terminal that does not mark them.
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
	b, together := packet[i], i > 0
	soon := together || !d.escapedAt.IsZero()
	if b == '[' || b == 'O' || soon && bytes.IndexByte([]byte("]P_"), b) >= 0 {
		d.escapedAt = time.Time{}
		return
	}
	if !together {
		d.confirmEscape()
	} else if b != '\\' { // which ends an answer
		d.emit(Key{Code: Alt, At: d.now})
	}
	d.pending, d.chord = d.pending[:0], together || soon && b >= ' '
}

func (d *decoder) continuedBy(b byte) bool {
	switch p := d.pending; {
	case p[0] != ansi.ESC:
		return !utf8.RuneStart(b)
	case p[1] != '[' && p[1] != 'O' && (!answer.Match(append(p[:len(p):len(p)], b)) || d.now.Sub(d.beganAt) > endWait):
		return false
	}
	return b >= ' ' && (b <= '~' || d.inMouseReport())
}

// inMouseReport is true for the oldest kind, whose last three bytes can be any letters.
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
	d.pending, d.chord = d.pending[:0], false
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
		d.markedPaste = string(p) == ansi.BracketedPasteStart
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
	case char != ansi.BEL: // the other way to end an answer
		d.press(Code(char), 0)
	}
}

func (d *decoder) press(code Code, char rune) {
	if !d.chord || code == CtrlC {
		d.emit(Key{Code: code, Char: char, At: d.now, Pasted: d.markedPaste || d.packetPaste})
	}
}
