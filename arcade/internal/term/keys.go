package term

import (
	"bytes"
	"time"
	"unicode"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// Code is a key: the character that it types, or one of the constants.
type Code rune

// Keys that type nothing.
const (
	Up        = Code(uv.KeyUp)
	Down      = Code(uv.KeyDown)
	Left      = Code(uv.KeyLeft)
	Right     = Code(uv.KeyRight)
	Home      = Code(uv.KeyHome)
	End       = Code(uv.KeyEnd)
	PageUp    = Code(uv.KeyPgUp)
	PageDown  = Code(uv.KeyPgDown)
	Enter     = Code(uv.KeyEnter)
	Tab       = Code(uv.KeyTab)
	Escape    = Code(uv.KeyEscape)
	Backspace = Code(uv.KeyBackspace)
	CtrlC     = Code(ansi.ETX)
	CtrlL     = Code(ansi.FF)
	CtrlU     = Code(ansi.NAK)
)

// Lower ignores Shift and Caps Lock.
func (c Code) Lower() Code { return Code(unicode.ToLower(rune(c))) }

// Printable reports whether the key types a character.
func (c Code) Printable() bool { return unicode.IsGraphic(rune(c)) }

// Key is a key press and when it reached the server.
type Key struct {
	Code Code
	At   time.Time
}

// maxSequence is longer than any key's escape sequence.
const maxSequence = 32

// decoder splits bytes into keys. The arcade asks the terminal no questions and
// turns on no paste mode, so only keys' sequences are expected. It frames them
// itself, since the library cannot tell an unfinished one from a finished one.
type decoder struct {
	events  uv.EventDecoder
	pending []byte
	afterCR bool
}

// feed takes one byte and calls emit for each key that it completes.
func (d *decoder) feed(b byte, emit func(Code)) {
	if len(d.pending) > 0 && !d.continuedBy(b) {
		d.flush(emit)
	}
	wasCR := d.afterCR
	d.afterCR = b == '\r'
	switch {
	case len(d.pending) > 0 || b == ansi.ESC || b >= utf8.RuneSelf:
		if len(d.pending) == maxSequence {
			d.pending = d.pending[:maxSequence-1]
		}
		if d.pending = append(d.pending, b); d.complete() {
			d.decode(emit)
		}
	case b == '\n' && wasCR:
	case b == '\n':
		emit(Enter)
	case b == '\b':
		emit(Backspace)
	default:
		emit(Code(b))
	}
}

func (d *decoder) continuedBy(b byte) bool {
	switch {
	case d.pending[0] != ansi.ESC:
		return !utf8.RuneStart(b)
	case len(d.pending) == 1:
		return b == '[' || b == 'O'
	}
	return b >= ' ' && b <= '~'
}

func (d *decoder) complete() bool {
	if d.pending[0] != ansi.ESC {
		return utf8.FullRune(d.pending)
	}
	// The Linux console's F1 is ESC [ [ A, whose last letter must not steer.
	return len(d.pending) > 2 && d.pending[len(d.pending)-1] >= '@' && !bytes.Equal(d.pending, []byte("\x1b[["))
}

func (d *decoder) decode(emit func(Code)) {
	if d.pending[0] != ansi.ESC {
		if r, _ := utf8.DecodeRune(d.pending); r != utf8.RuneError {
			emit(Code(r))
		}
	} else if _, event := d.events.Decode(d.pending); event != nil {
		if key, isKey := event.(uv.KeyPressEvent); isKey {
			emit(Code(key.Code))
		}
	}
	d.pending = d.pending[:0]
}

// flush gives up on an unfinished sequence. A lone ESC was the Escape key.
func (d *decoder) flush(emit func(Code)) {
	if len(d.pending) == 1 && d.pending[0] == ansi.ESC {
		emit(Escape)
	}
	d.pending = d.pending[:0]
}
