package access

import (
	"testing"
)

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
