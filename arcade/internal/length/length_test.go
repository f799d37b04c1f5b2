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
		"3days": "as 3d", "2mo": "as 60d", "1y": "as 365d", "45min": "as 45m", "30501w": "too long",
		"": "such as", "d": "such as", "1..5d": "such as", "soon": "such as", "1e3d": "such as",
	} {
		if got, err := Parse(text); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%q is %v, %v; want %q", text, got, err, advice)
		}
	}
}

func TestFind(t *testing.T) {
	for sentence, want := range map[string]Stray{
		"for 7d rude": {"7d", "7d", true}, "FOR7D rude": {"7D", "7d", true}, "7  days, rude": {"7 days", "7d", true},
		"rude (24hrs)": {"24hrs", "24h", true}, "rude, 3-day ban": {"3-day", "3d", false},
		"1h30m x": {"1h30m", "", true}, "rude, a week": {"a week", "1w", false}, "x for today": {"today", "", true},
		"a week: rude": {"a week", "1w", true}, "rude for an hour": {"an hour", "1h", false}, "1M x": {"1M", "", true},
		"two months x": {"two months", "60d", true}, "x for a few days": {"a few days", "", false},
		"until Monday x": {"until Monday", "", true}, "till 2027-01-01": {"till 2027-01-01", "", true},
		"300 apples in 20s so 2w off": {"2w", "2w", false}, "duration=10min x": {"10min", "10m", false},

		"for cheating": {}, "for good": {}, "3 strikes": {}, "for a second offence": {}, "100 apples a minute": {},
		"2nd warning": {}, "warned 2 days ago": {}, "turns within 4 ms": {}, "until further notice": {},
		"run 17 was a bot": {}, "5 hacks, 2 spams": {}, "same as r2d2": {}, "third time today": {},
	} {
		if got, found := Find(sentence); got != want || found != (want != Stray{}) {
			t.Errorf("%q gave %+v, want %+v", sentence, got, want)
		}
	}
}
