package keyfile

import (
	"encoding/base64"
	"errors"
	"regexp"
	"slices"
	"strings"

	gossh "golang.org/x/crypto/ssh"
)

// line is a line of the file that is neither blank nor a comment.
type line struct {
	number int
	text   string
	// problem, if set, is why the line grants nothing even if its key is valid.
	problem error
}

var errAfterCR = errors.New("a carriage return stands between the key and what is in front of it: " +
	"put the key on a line of its own")

// linesOf splits a file into lines. sshd does not take a lone CR for the end of a line, so a comment or options before
// a CR may be meant to disable or restrict the key after it. Such a key is returned with errAfterCR.
func linesOf(text string) (lines []line) {
	for i, whole := range strings.Split(text, "\n") {
		var problem error
		for part := range strings.SplitSeq(whole, "\r") {
			// Joining files with cat leaves their byte order marks in the middle.
			part = strings.TrimSpace(strings.TrimPrefix(part, "\ufeff"))
			if part == "" {
				continue
			}
			comment := part[0] == '#'
			if !comment && (problem == nil || holdsKey(part)) {
				lines = append(lines, line{i + 1, part, problem})
			}
			if comment || !holdsKey(part) {
				problem = errAfterCR
			}
		}
	}
	return lines
}

var keyText = regexp.MustCompile(`\s(AAAA\S+)`)

// holdsKey reports whether there is a public key anywhere in the text.
func holdsKey(text string) bool {
	return slices.ContainsFunc(keyText.FindAllStringSubmatch(text, -1), func(match []string) bool {
		blob, _ := base64.StdEncoding.DecodeString(match[1]) // what is not base64 is no key either
		_, err := gossh.ParsePublicKey(blob)
		return err == nil
	})
}

// onlyOptionsPrecedeKey reports whether the parsed options are all that stands in front of the key.
// The library's parser silently drops empty options, and such a line must be refused.
func onlyOptionsPrecedeKey(text string, options []string) bool {
	rest, found := strings.CutPrefix(text, strings.Join(options, ","))
	words := strings.Fields(rest)
	return found && len(words) > 1 && strings.HasPrefix(words[1], "AAAA") && !strings.Contains(words[0], ",")
}
