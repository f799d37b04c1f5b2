package names

import (
	"crypto/sha512"
	"fmt"
	"testing"

	goaway "github.com/TwiN/go-away"
)

func TestGenerateReadsFourBytesForEachName(t *testing.T) {
	secret := make([]byte, 64)
	secret[7] = 2
	copy(secret[56:], "\xb0\x0b\x14\x88\xaa")
	got := Generate(secret)
	if len(got) != 15 || got[0] != "agile-adder-0" || got[1] != "amber-adder-0" || got[14] != "snake-b00b1488aa" {
		t.Errorf("got %v", got)
	}
}

func TestNearlyAllGeneratedNamesPass(t *testing.T) {
	tried, refused := 0, 0
	for i := range 500 {
		secret := sha512.Sum512(fmt.Append(nil, i))
		all := Generate(secret[:])
		for _, name := range all[:len(all)-1] {
			tried++
			if Check(name, nil) != nil {
				refused++
			}
		}
	}
	t.Logf("%d of %d refused", refused, tried)
	if refused*100 > tried {
		t.Error("that is more than 1%")
	}
}

// The library's own detector, which ignores hyphens, is a second opinion on each pair of words.
func TestNoGeneratedNameOffendsAcrossItsHyphens(t *testing.T) {
	for _, adjective := range adjectives {
		for _, noun := range nouns {
			pair := adjective + "-" + noun
			if goaway.IsProfane(pair) && Check(pair+"-2", nil) == nil {
				t.Errorf("%s passes, and holds %q", pair, goaway.ExtractProfanity(pair))
			}
		}
	}
}

func TestNoGeneratedNumberIsReadAsLetters(t *testing.T) {
	for i, noun := range nouns {
		for number := range 1000 {
			if testing.Short() && number%len(nouns) != i {
				continue
			}
			if name := fmt.Sprintf("calm-%s-%d", noun, number); Check(name, nil) != nil {
				t.Errorf("%s is refused", name)
			}
		}
	}
}
