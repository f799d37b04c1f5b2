package db

import (
	"database/sql"
	"path/filepath"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/engine"
)

// registerInFormat1 is what a server of the first release runs as it starts, and to answer a probe.
const registerInFormat1 = `INSERT INTO nodes (id, roll_call, visitors)
	SELECT 'old', roll_call, '' FROM arcade WHERE TRUE
	ON CONFLICT (id) DO UPDATE SET roll_call = excluded.roll_call, visitors = ''`

const startArcade = `INSERT INTO arcade (id, secret) VALUES (1, 'secret')`

// withFormat1 gives a test an old arcade on a simulated clock, and a way into it.
func withFormat1(t *testing.T, test func(t *testing.T, options Options, old *sql.DB)) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		options := fresh(t)
		options.Create = false
		format1(t, options, startArcade)
		synctest.Test(t, func(t *testing.T) {
			old, _ := openRaw(options)
			defer old.Close()
			test(t, options, old)
		})
	})
}

func TestAnUpgradeIsRefusedWhileAnOlderServerRuns(t *testing.T) {
	withFormat1(t, func(t *testing.T, options Options, old *sql.DB) {
		must(old.Exec(registerInFormat1))
		time.AfterFunc(500*time.Millisecond+time.Microsecond, func() { must(old.Exec(registerInFormat1)) })
		_, err := Open(t.Context(), options)
		wantError(t, err, "an older version is serving it")
		must(old.Exec(`SELECT span FROM bests`))
		if backups := must(filepath.Glob(filepath.Join(filepath.Dir(options.Path), "*.bak"))); len(backups) > 0 {
			t.Errorf("backups: %v", backups)
		}
		must(old.Exec(`DELETE FROM nodes`))
		began := time.Now()
		save(t, open(t, options), "ann", 1)
		if time.Since(began) > 0 {
			t.Error("the upgrade waited for nobody")
		}
	})
}

func TestAnOlderServerThatCrashedDoesNotPreventAnUpgrade(t *testing.T) {
	withFormat1(t, func(t *testing.T, options Options, old *sql.DB) {
		must(old.Exec(registerInFormat1))
		save(t, open(t, options), "ann", 1)
	})
}

func TestAnOlderServerThatStartsDuringTheProbeIsNoticed(t *testing.T) {
	withFormat1(t, func(t *testing.T, options Options, old *sql.DB) {
		must(old.Exec(`INSERT INTO nodes VALUES ('crashed', 0, '')`))
		time.AfterFunc(time.Second+time.Microsecond, func() { must(old.Exec(`INSERT INTO nodes VALUES ('late', 0, '')`)) })
		_, err := Open(t.Context(), options)
		wantError(t, err, "an older version is serving it")
	})
}

func TestAnOlderServerCannotRegisterAfterAnUpgrade(t *testing.T) {
	withFormat1(t, func(t *testing.T, options Options, old *sql.DB) {
		d := open(t, options)
		_, err := old.Exec(registerInFormat1)
		wantError(t, err, "visitors")
		must(old.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, TRUE)`))
		wantError(t, d.RegisterNode(t.Context(), "this", noon), "format 99, from a newer version")
	})
}

func TestBoardsOfFormat1AreWhatTheirRunsMakeThem(t *testing.T) {
	skipIfShort(t)
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		const runs = 2000
		ctx, options := t.Context(), fresh(t)
		format1(t, options, crowd(runs)...)
		d := open(t, options)
		rankings := func() (all []Ranking) {
			for _, mode := range engine.Modes() {
				for _, period := range Periods() {
					for day := DayOf(noon) - 370; day <= DayOf(noon); day += 5 {
						all = append(all, must(d.Ranking(ctx, Board{mode, period.Around(day)}, runs)))
					}
				}
			}
			return all
		}
		upgraded := rankings()
		ok(t, d.write(ctx, func(t txn) (err error) {
			for id := PlayerID(1); err == nil && id <= runs/10; id++ {
				err = t.rebuildBests([]PlayerID{id})
			}
			return err
		}))
		for i, rebuilt := range rankings() {
			if got := upgraded[i]; !reflect.DeepEqual(got, rebuilt) || got.Players != len(got.Entries) {
				t.Fatalf("the upgrade gave %+v, and the runs give %+v", got, rebuilt)
			}
		}
		if first := must(d.SaveRuns(ctx, []NewRun{newRun("ann", 399, noon.AddDate(0, 0, 7))}))[0]; !first.TookFirst {
			t.Errorf("a run on new boards was saved as %+v", first)
		}
	})
}
