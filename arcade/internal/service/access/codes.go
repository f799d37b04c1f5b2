package access

import (
	"crypto/rand"
	"strings"
)

// codeLength makes 60 bits, which nobody can guess at the rate that tries are allowed.
const codeLength = 12

// NewCode returns a secret for a person to pass on, such as ABCD-EFGH-JKLM.
func NewCode() string { return TidyCode(rand.Text()[:codeLength]) }

// TidyCode returns a typed code as [NewCode] wrote it. It forgives letter case, dashes, spaces, and digits that look
// like letters.
func TidyCode(typed string) string {
	code := strings.NewReplacer("-", "", " ", "", "0", "O", "1", "I", "8", "B").Replace(strings.ToUpper(typed))
	if letters := []rune(code); len(letters) == codeLength {
		return string(letters[:4]) + "-" + string(letters[4:8]) + "-" + string(letters[8:])
	}
	return code
}
