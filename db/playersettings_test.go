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

func TestAChangeOfSettingIsHeardOfOnce(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx := t.Context()
		ok(t, d.SaveSetting(ctx, keyOf("bob"), "ghost", []byte("false"), noon))
		before := must(d.Poll(ctx, "")).Revision
		ok(t, d.SaveSetting(ctx, keyOf("ann"), "ghost", []byte("false"), noon))
		save(t, d, "bob", 1)
		if keys := must(d.KeysWithNewSettings(ctx, before)); len(keys) != 1 || keys[0] != keyOf("ann").Key {
			t.Errorf("the keys are %v", keys)
		}
	})
}
