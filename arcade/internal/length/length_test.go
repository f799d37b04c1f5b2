package length

import (
	"strings"
	"testing"
	"time"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"0": 0, "0d": 0, "500ms": 500 * time.Millisecond, "500MS": 500 * time.Millisecond, "90s": 90 * time.Second,
		"1h30m": 90 * time.Minute, "1H30M": 90 * time.Minute, "+.5h": 30 * time.Minute, "3µs": 3 * time.Microsecond,
		"7D": 7 * Day, "2w": 14 * Day, "1.5d": 36 * time.Hour, "1w2d12h": 9*Day + 12*time.Hour, "3650d": 3650 * Day,
	} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("%q is %v, %v; want %v", text, got, err, want)
		}
	}
	for text, advice := range map[string]string{
		"1M": "minute or month?", "1M2d": "minute or month?", "7": "7d", "-1h": "0 or more", "-1d": "0 or more",
		"3days": "such as", "1y": "such as", "30501w": "too long",
		"": "such as", "d": "such as", "1..5d": "such as", "soon": "such as", "1e3d": "such as",
	} {
		if got, err := Parse(text); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%q is %v, %v; want %q", text, got, err, advice)
		}
	}
}
