package e2e

import (
	"errors"
	"iter"
	"os"
	"strings"
	"testing"
)

// transcript reads a released file of questions and their answers. A question is a line that starts with "$ ".
func transcript(t *testing.T, path string) iter.Seq2[string, string] {
	t.Helper()
	text, found := strings.CutPrefix(withAcceptedBreaks(string(must(os.ReadFile(path)))), "$ ")
	if !found {
		t.Fatalf("%s does not start with a question", path)
	}
	return func(yield func(question, answer string) bool) {
		for entry := range strings.SplitSeq(strings.ReplaceAll(text, "\n$ ", "\n\x00"), "\x00") {
			if question, answer, _ := strings.Cut(entry, "\n"); !yield(question, answer) {
				return
			}
		}
	}
}

// writeOnce fails if the file exists, so that no flag can rewrite a promise.
func writeOnce(t *testing.T, path, text string) {
	t.Helper()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	ok(t, err)
	_, err = file.WriteString(text)
	ok(t, errors.Join(err, file.Close()))
}
