package service

import (
	"crypto/sha512"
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
		if checkName(name) == nil && !allowed.MatchString(name) {
			t.Errorf("%q was accepted", name)
		}
		secret := sha512.Sum512([]byte(name))
		for _, generated := range generatedNames(secret[:]) {
			if err := checkName(generated); err != nil {
				t.Errorf("generated %q: %v", generated, err)
			}
		}
	})
}

func TestRanges(t *testing.T) {
	for text, want := range map[string]string{
		"203.0.113.7": "203.0.113.7/32", "203.0.113.7/24": "203.0.113.0/24", "::ffff:203.0.113.7": "203.0.113.7/32",
		"2001:DB8::1/48": "2001:db8::/48", "example.invalid": "invalid Prefix",
	} {
		if got, _ := ParseRange(text); got.String() != want {
			t.Errorf("%q is %v, want %s", text, got, want)
		}
	}
}
