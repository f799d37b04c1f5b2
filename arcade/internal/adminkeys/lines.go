package adminkeys

import (
	"encoding/base64"
	"errors"
	"regexp"
	"slices"
	"strings"

	gossh "golang.org/x/crypto/ssh"
)

// line is one that is neither blank nor a comment.
type line struct {
	number int
	text   string
	// doubt says why it can grant nothing, whatever it holds.
	doubt error
}

var errAfterCR = errors.New("a carriage return stands between the key and what is in front of it: " +
	"put the key on a line of its own")

// linesOf splits a file. To sshd a lone CR ends no line, so it ends one here only after a key:
// anything else in front may be meant to switch the next key off.
func linesOf(text string) (lines []line) {
	for i, whole := range strings.Split(text, "\n") {
		var doubt error
		for part := range strings.SplitSeq(whole, "\r") {
			// Joining files with cat leaves their byte order marks in the middle.
			part = strings.TrimSpace(strings.TrimPrefix(part, "\ufeff"))
			if part == "" {
				continue
			}
			comment := part[0] == '#'
			if !comment && (doubt == nil || holdsKey(part)) {
				lines = append(lines, line{i + 1, part, doubt})
			}
			if comment || !holdsKey(part) {
				doubt = errAfterCR
			}
		}
	}
	return lines
}

var keyText = regexp.MustCompile(`\s(AAAA\S+)`)

// holdsKey finds a public key behind anything.
func holdsKey(text string) bool {
	return slices.ContainsFunc(keyText.FindAllStringSubmatch(text, -1), func(match []string) bool {
		blob, _ := base64.StdEncoding.DecodeString(match[1]) // what is not base64 is no key either
		_, err := gossh.ParsePublicKey(blob)
		return err == nil
	})
}

// skipsNothing reports whether the options are all that stands in front of the key. The parser drops empty ones.
func skipsNothing(text string, options []string) bool {
	rest, found := strings.CutPrefix(text, strings.Join(options, ","))
	words := strings.Fields(rest)
	return found && len(words) > 1 && strings.HasPrefix(words[1], "AAAA") && !strings.Contains(words[0], ",")
}
