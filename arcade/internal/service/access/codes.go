package access

import (
	"crypto/rand"
	"regexp"
	"strings"
)

// codeLength makes 60 bits, which nobody can guess at the rate that tries are allowed.
const codeLength = 12

var (
	notInCodes = regexp.MustCompile(`[^A-Z0-9]`)
	lookalikes = strings.NewReplacer("0", "O", "1", "I", "8", "B")
)

// NewCode returns a secret for a person to pass on, such as ABCD-EFGH-JKLM.
func NewCode() string { return TidyCode(rand.Text()[:codeLength]) }

// TidyCode returns a typed or pasted code as [NewCode] wrote it. The code is the last letters and digits of the text,
// so a whole invitation will do. Letter case does not matter, nor do digits that were typed for letters.
func TidyCode(text string) string {
	code := notInCodes.ReplaceAllString(strings.ToUpper(text), "")
	if len(code) < codeLength {
		return code
	}
	code = lookalikes.Replace(code[len(code)-codeLength:])
	return code[:4] + "-" + code[4:8] + "-" + code[8:]
}
