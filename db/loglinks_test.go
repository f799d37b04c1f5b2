package db

import (
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// pairsOfFormat10 are the actions that such a log can hold.
var pairsOfFormat10 = slices.DeleteFunc(slices.Clone(actionPairs), func(pair actionPair) bool {
	return pair.action == ActionCloseGroup
})

// randomModerator acts at random on two players, four runs, two matches, two ranges and two settings.
type randomModerator struct {
	t      *testing.T
	d      *DB
	random *rand.Rand
	now    time.Time
	// entries has gaps on PostgreSQL, where a refused act uses up IDs.
	entries []LogID
}

func newRandomModerator(t *testing.T, d *DB, seed uint64) *randomModerator {
	save(t, d, "ann", 1)
	save(t, d, "bob", 2)
	// Runs 3 and 4 are the parts of one game.
	cut := newRun("ann", 3, noon)
	cut.Cut = CutKept
	resumed := newRun("ann", 4, noon)
	resumed.Continues = must(d.SaveRuns(t.Context(), []NewRun{cut}))[0].Run
	must(d.SaveRuns(t.Context(), []NewRun{resumed}))
	must(d.SaveMatch(t.Context(), newMatch("ann", "bob")))
	must(d.SaveMatch(t.Context(), newMatch("bob", "ann")))
	return &randomModerator{t: t, d: d, random: rand.New(rand.NewPCG(seed, 0)), now: noon}
}

// choose returns the acts of one action.
func (m *randomModerator) choose(action Action) []Act {
	which := m.random.IntN(2)
	act := Act{At: m.now, Action: action, Reason: fmt.Sprint("reason ", m.random.IntN(3))}
	if m.random.IntN(2) == 0 {
		act.Until = m.now.Add(time.Duration(1+m.random.IntN(60)) * time.Minute)
	}
	switch action {
	case ActionHide, ActionRestore, ActionApprove, ActionReopen:
		other := act
		act.Player, act.Run = 1, []RunID{1, 3, 4}[m.random.IntN(3)]
		other.Player, other.Run = 2, 2
		return []Act{act, other}[:1+which]
	case ActionSweep, ActionUnsweep:
		act.Action, act.Subject = ActionSweep, fmt.Sprintf("192.0.2.%d/32", which)
		acts := []Act{act, act, act, act}
		acts[1].Action = ActionBlock
		acts[2] = Act{At: act.At, Action: ActionRestrict, Player: 1, Reason: act.Reason, Until: act.Until}
		acts[3] = Act{At: act.At, Action: ActionRestrict, Player: 2, Reason: act.Reason, Until: act.Until}
		return acts
	case ActionBlock, ActionUnblock:
		act.Subject = fmt.Sprintf("192.0.2.%d/32", which)
	case ActionVoid, ActionUnvoid:
		act.Match = MatchID(1 + which)
	case ActionSet:
		act.Subject = []string{"contact", "welcome"}[which]
	case ActionRename:
		act.Player, act.NewName = PlayerID(1+which), fmt.Sprint("name-", len(m.entries))
	default:
		act.Player = PlayerID(1 + which)
	}
	return []Act{act}
}

func (m *randomModerator) anyAction() Action {
	if m.random.IntN(20) == 0 {
		return ActionKick
	}
	pair := pairsOfFormat10[m.random.IntN(len(pairsOfFormat10))]
	return []Action{pair.action, pair.opposite}[m.random.IntN(2)]
}

func (m *randomModerator) act(action Action) {
	m.note(m.d.Moderate(m.t.Context(), m.choose(action)...))
}

// undo favours the latest entries, so that undos are undone in turn.
func (m *randomModerator) undo() {
	age := int(m.random.ExpFloat64() * 6)
	entry := m.entries[max(0, len(m.entries)-1-age)]
	m.note(m.d.Undo(m.t.Context(), UndoRequest{Entry: entry, Act: Act{At: m.now, Reason: "oops"}}))
}

// note accepts a refusal, as random acts often change nothing.
func (m *randomModerator) note(logged []LogEntry, err error) {
	m.now = m.now.Add(time.Minute)
	_, unchanged := errors.AsType[*NoChangeError](err)
	_, stale := errors.AsType[*StaleError](err)
	if unchanged || stale {
		return
	}
	ok(m.t, err)
	for _, entry := range logged {
		m.entries = append(m.entries, entry.ID)
	}
}

// copyRows copies some columns of the rows that meet a condition.
func copyRows(source, target *sql.DB, table, columns, where string) {
	rows := must(source.Query(`SELECT ` + columns + ` FROM ` + table + ` WHERE ` + where))
	defer rows.Close()
	types := must(rows.ColumnTypes())
	for {
		values := must(scanBatch(rows, types))
		if len(values) == 0 {
			return
		}
		must(target.Exec(insertStatement(table, types, len(values)), values...))
	}
}

type link struct {
	entry, first, undoes, replaces LogID
	topic                          string
}

func linksOf(t *testing.T, d *DB) []link {
	return must(read(t.Context(), d, func(t txn) ([]link, error) {
		return all(t, func(l *link) []any { return []any{&l.entry, &l.first, &l.undoes, &l.replaces, &l.topic} },
			`SELECT log_id, first_id, undoes, replaces, topic FROM log_links ORDER BY log_id`)
	}))
}

// inFormat10 copies a log to a database of format 10. Entries up to unlinked get no links, as before format 4.
func inFormat10(t *testing.T, d *DB, options Options, unlinked LogID) {
	inFormat(t, 10, options)
	old, _ := openRaw(options)
	defer old.Close()
	copyRows(d.readers, old, "players", "id, name, created_at", "TRUE")
	copyRows(d.readers, old, "runs",
		"id, token, player_id, mode, score, ending, day, at, review, flags, record, evidence", "TRUE")
	copyRows(d.readers, old, "run_parts", "run_id, first_id, continues, cut", "TRUE")
	copyRows(d.readers, old, "log", `id, at, actor_id, action, player_id, run_id, reason, until,
		CASE WHEN match_id = 0 THEN subject ELSE 'match ' || match_id END AS subject`, "TRUE")
	copyRows(d.readers, old, "log_links", "log_id, first_id, undoes, was_review", fmt.Sprint("log_id > ", unlinked))
}

func TestTheUpgradeLinksOldEntriesAsNewOnesAreLinked(t *testing.T) {
	skipIfShort(t)
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		kindsReplaced := map[string]bool{}
		for seed := range uint64(3) {
			d := open(t, fresh(t))
			m := newRandomModerator(t, d, seed)
			// Before format 4 there was no undo and no sweep.
			for range 30 {
				if action := m.anyAction(); !action.isSweep() {
					m.act(action)
				}
			}
			unlinked := slices.Max(m.entries)
			for range 150 {
				m.act(m.anyAction())
				for range m.random.IntN(4) {
					m.undo()
				}
			}
			options := fresh(t)
			inFormat10(t, d, options, unlinked)
			stored, migrated := linksOf(t, d), linksOf(t, open(t, options))
			if len(stored) != len(m.entries) || len(migrated) != len(stored) {
				t.Fatalf("seed %d: %d entries have %d links, and %d after an upgrade",
					seed, len(m.entries), len(stored), len(migrated))
			}
			for i, want := range stored {
				if migrated[i] != want {
					t.Fatalf("seed %d: the upgrade gives %+v, want %+v", seed, migrated[i], want)
				}
				if kind, _, _ := strings.Cut(want.topic, " "); want.replaces != 0 {
					kindsReplaced[kind] = true
				}
			}
		}
		if len(kindsReplaced) != len(pairsOfFormat10) {
			t.Errorf("the histories replace only %v", kindsReplaced)
		}
	})
}
