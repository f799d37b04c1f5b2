// Package plaintext keeps users' text from acting on a terminal or a log.
package plaintext

import (
	"strings"
	"unicode"
)

// Clean returns s as one line of visible text. Tabs and line breaks become
// spaces; other control and format characters (escapes, bidi marks,
// zero-width characters) are dropped, and bad UTF-8 becomes U+FFFD.
func Clean(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsGraphic(r):
			return r
		case unicode.IsSpace(r):
			return ' '
		}
		return -1
	}, s)
}
