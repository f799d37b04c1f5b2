package service

import (
	"crypto/sha512"
	"regexp"
	"testing"
	"time"
)

func FuzzNames(f *testing.F) {
	for _, seed := range []string{"viper", "vip\u0435r", "--help", "a\x1b[2J", "Admin", "a_9", "\u212aelvin", "a`b", "abc\n", "a\xffb"} {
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

func TestBanLengths(t *testing.T) {
	const day = 24 * time.Hour
	for text, want := range map[string]time.Duration{
		"90s": 90 * time.Second, "1h30m": 90 * time.Minute, "7D": 7 * day, "2w": 14 * day, "3650d": 3650 * day,
		"": 0, "7": 0, "0d": 0, "-1h": 0, "1.5d": 0, "3651d": 0, "30501w": 0, "d": 0,
	} {
		if got, err := ParseBanLength(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q is %v, %v; want %v", text, got, err, want)
		}
	}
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
