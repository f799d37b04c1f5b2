package term

import (
	"time"
	"unicode"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// Code is a key: one of the constants, or what it types on a US keyboard, in lower case.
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
	Delete    = Code(uv.KeyDelete)
	Enter     = Code(uv.KeyEnter)
	Tab       = Code(uv.KeyTab)
	Escape    = Code(uv.KeyEscape)
	Backspace = Code(uv.KeyBackspace)
	CtrlA     = Code(ansi.SOH)
	CtrlC     = Code(ansi.ETX)
	CtrlD     = Code(ansi.EOT)
	CtrlE     = Code(ansi.ENQ)
	CtrlL     = Code(ansi.FF)
	CtrlU     = Code(ansi.NAK)
	CtrlW     = Code(ansi.ETB)

	// MaybeEscape is an ESC that could still be the start of a sequence. If it
	// proves not to be, an Escape with the same time follows.
	MaybeEscape Code = -1
	// Alt is any character typed with Alt held.
	Alt Code = -2
)

// Key is a key press.
type Key struct {
	Code Code
	// Char is the character that it types, or 0.
	Char rune
	// WithAlt is, for an Alt, the first byte of what was typed with it.
	WithAlt byte
	// At is when it reached the server.
	At     time.Time
	Pasted bool
}

// Foreign reports whether the key typed a character of another layout. Code is then its position on a US keyboard.
func (k Key) Foreign() bool { return k.Char != 0 && Code(unicode.ToLower(k.Char)) != k.Code }
