package names

import (
	"regexp"
	"testing"
)

func FuzzNames(f *testing.F) {
	for _, seed := range []string{
		"viper", "vip\u0435r", "--help", "a\x1b[2J", "Admin", "a_9", "\u212aelvin", "a`b", "abc\n", "a\xffb",
	} {
		f.Add(seed)
	}
	allowed := regexp.MustCompile(`\A[A-Za-z][A-Za-z0-9_-]{2,15}\z`)
	f.Fuzz(func(t *testing.T, name string) {
		if Check(name, nil) == nil && !allowed.MatchString(name) {
			t.Errorf("%q was accepted", name)
		}
	})
}
