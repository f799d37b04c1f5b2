package names

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestOrdinaryWordsAndFirstNamesPass(t *testing.T) {
	dictionary, err := os.ReadFile("/usr/share/dict/words")
	if err != nil {
		t.Skipf("install Debian's wamerican to test against a dictionary: %v", err)
	}
	pinned, err := os.ReadFile("testdata/refused.txt")
	if err != nil {
		t.Fatal(err)
	}
	refused := strings.Fields(string(pinned))
	tried := 0
	for i, word := range strings.Fields(string(dictionary)) {
		if testing.Short() && i%20 != 0 || checkForm(word) != nil {
			continue
		}
		tried++
		if err, want := Check(word, nil), slices.Contains(refused, word); (err != nil) != want {
			t.Errorf("%s: got %v, and listed as refused is %t", word, err, want)
		}
	}
	if tried < 3000 {
		t.Errorf("only %d words were tried", tried)
	}
	t.Logf("tried %d words; %d are listed as refused", tried, len(refused))
}
