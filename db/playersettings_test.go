package db

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
)

func TestAClockThatWasAheadFreezesNoSetting(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ann, now := keyOf("ann"), time.Now()
		ok(t, d.SaveSetting(t.Context(), ann, "theme", json.RawMessage(`"night"`), now.Add(time.Hour)))
		ok(t, d.SaveSetting(t.Context(), ann, "theme", json.RawMessage(`"light"`), now))
		if settings := must(d.Identify(t.Context(), ann)).Settings; !strings.Contains(settings, `"theme":"light"`) {
			t.Errorf("the settings are %s", settings)
		}
	})
}
