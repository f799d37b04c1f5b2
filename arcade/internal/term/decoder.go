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
	// pasteWait is the silence that ends a paste whose closing mark never came.
	pasteWait = 2 * time.Second
	// maxSequence is longer than any key's escape sequence.
	maxSequence = 32
)

var (
	// severalLines gives a paste away in a terminal that does not mark them.
	severalLines = regexp.MustCompile(`[\r\n][^\x00-\x1f]`)
	// rxvtShifted ends in a byte that elsewhere has another after it.
	rxvtShifted = regexp.MustCompile(`^\x1b\[\d+\$$`)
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
	// chord means that the next character follows an ESC too closely to be a key of its own.
	chord                    bool
	afterCR                  bool
	markedPaste, packetPaste bool
}

// feed takes a packet, and emits each key that it completes.
func (d *decoder) feed(packet []byte, now time.Time) {
	d.markedPaste = d.markedPaste && now.Sub(d.now) < pasteWait
	d.now, d.packetPaste = now, severalLines.Match(packet)
	for i, b := range packet {
		if d.atEscape() {
			d.followEscape(packet, i)
		} else if len(d.pending) > 0 && !d.continuedBy(b) {
			d.pending, d.chord = d.pending[:0], false
		}
		d.take(b)
	}
	if len(packet) > 0 && d.atEscape() {
		d.escapedAt = now
		d.emit(Key{Code: MaybeEscape, At: now})
	}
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
	b, together, awaited := packet[i], i > 0, !d.escapedAt.IsZero()
	// A terminal's answer to some earlier program opens like Alt with a letter, but has more after it.
	if b == '[' || b == 'O' || bytes.IndexByte([]byte("]P_"), b) >= 0 && i+1 < len(packet) && (together || awaited) {
		d.escapedAt = time.Time{}
		return
	}
	d.pending, d.chord = d.pending[:0], b >= ' ' && (together || awaited)
	switch {
	case !together:
		d.confirmEscape()
	case b == '\\': // the end of such an answer
	case d.chord:
		d.press(Alt)
	default:
		d.press(Escape)
	}
}

func (d *decoder) continuedBy(b byte) bool {
	if d.pending[0] != ansi.ESC {
		return !utf8.RuneStart(b)
	}
	return b >= ' ' && (b <= '~' || d.inMouseReport())
}

// inMouseReport is true for the oldest kind, whose last three bytes can be any letters.
func (d *decoder) inMouseReport() bool { return bytes.HasPrefix(d.pending, []byte("\x1b[M")) }

func (d *decoder) take(b byte) {
	wasCR := d.afterCR
	if d.afterCR = b == '\r'; b == '\n' && wasCR {
		return
	}
	d.pending = append(d.pending[:min(len(d.pending), maxSequence-1)], b)
	if !d.complete() {
		return
	}
	if d.pending[0] == ansi.ESC {
		d.decodeSequence()
	} else if char, _ := utf8.DecodeRune(d.pending); !d.chord && char != utf8.RuneError {
		d.decodeCharacter(char)
	}
	d.pending, d.chord = d.pending[:0], false
}

func (d *decoder) complete() bool {
	switch p := d.pending; {
	case p[0] != ansi.ESC:
		return utf8.FullRune(p)
	case len(p) < 3 || p[1] != '[' && p[1] != 'O': // an answer runs up to a control character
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
			d.press(Code(key.Code))
		}
	}
}

func (d *decoder) decodeCharacter(char rune) {
	switch {
	case unicode.IsGraphic(char):
		d.emit(Key{Code: d.keyboard.keyOf(char), Char: char, At: d.now, Pasted: d.markedPaste || d.packetPaste})
	case char == '\n':
		d.press(Enter)
	case char == '\b':
		d.press(Backspace)
	case char != ansi.BEL: // the other way to end an answer
		d.press(Code(char))
	}
}

func (d *decoder) press(code Code) {
	d.emit(Key{Code: code, At: d.now, Pasted: d.markedPaste || d.packetPaste})
}
