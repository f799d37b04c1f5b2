package db

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrAlreadyReported means that the player has reported the run or the match before.
var ErrAlreadyReported = errors.New("already reported")

// ErrTooManyReports means that the player has made as many reports in the last hour as they may.
var ErrTooManyReports = errors.New("too many reports")

// Outcome is what became of a reported run or match.
type Outcome string

// A report's outcome follows the run, so it changes if a moderator undoes a verdict.
const (
	OutcomePending Outcome = "pending"
	OutcomeKept    Outcome = "kept"
	OutcomeRemoved Outcome = "removed"
)

// Report is a player's complaint about a run or a match.
type Report struct {
	Run      RunID     `json:"run"`
	Reporter string    `json:"reporter"`
	Reason   string    `json:"reason"`
	Outcome  Outcome   `json:"outcome"`
	At       time.Time `json:"at"`
	// Match is set in place of Run for a report of a match.
	Match MatchID `json:"match,omitempty"`
}

// ReportFilter selects reports. Zero fields match every report.
type ReportFilter struct {
	Game     GameID
	Reporter PlayerID
	Limit    int
}

// Report files a report, which puts the run or the match in the moderators' queue. A player may file perHour in an
// hour.
func (d *DB) Report(ctx context.Context, who Identity, game GameID, reason string, perHour int) error {
	return d.writeAs(ctx, who, func(t txn, reporter Player) error {
		const lately = ` WHERE reporter_id = $1 AND at >= $2)`
		recent, err := one(t, single[int], `SELECT (SELECT COUNT(*) FROM reports`+lately+` +
			(SELECT COUNT(*) FROM match_reports`+lately, reporter.ID, millis(who.Now.Add(-time.Hour)))
		if err != nil {
			return err
		}
		if recent >= perHour {
			return ErrTooManyReports
		}
		const values = `, reporter_id, reason, at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`
		if !game.IsRun() {
			return t.change(ErrAlreadyReported, `INSERT INTO match_reports (match_id`+values,
				game.Match, reporter.ID, reason, millis(who.Now))
		}
		// A run can be in the queue without a report, so the queue goes by the column review and not by reports.
		if err := t.change(ErrNotFound, `UPDATE runs SET review = 'queued' WHERE id = $1`, game.Run); err != nil {
			return err
		}
		return t.change(ErrAlreadyReported, `INSERT INTO reports (run_id`+values,
			game.Run, reporter.ID, reason, millis(who.Now))
	})
}

func outcome(removed, pending string) string {
	return fmt.Sprintf(`CASE WHEN %s THEN '%s' WHEN %s THEN '%s' ELSE '%s' END AS outcome`,
		removed, OutcomeRemoved, pending, OutcomePending, OutcomeKept)
}

// Reports lists reports, newest first.
func (d *DB) Reports(ctx context.Context, want ReportFilter) ([]Report, error) {
	var f filter
	match(&f, `run_id IN `+partsOf("?"), want.Game.Run)
	match(&f, `match_id = ?`, want.Game.Match)
	match(&f, `reporter_id = ?`, want.Reporter)
	query := `SELECT run_id, match_id, (SELECT name FROM players WHERE id = reporter_id), reason, outcome, at FROM (
		SELECT run_id, CAST(0 AS BIGINT) AS match_id, reporter_id, reason, x.at, ` +
		outcome(`NOT (`+isRanked+`)`, `r.review = 'queued'`) + fromRuns + ` JOIN reports x ON x.run_id = r.id
		UNION ALL SELECT CAST(0 AS BIGINT), match_id, reporter_id, reason, x.at, ` + outcome(`void_for <> ''`, `pending`) + `
		FROM match_reports x JOIN matches ON id = match_id) every_report`
	return read(ctx, d, func(t txn) ([]Report, error) {
		return all(t, func(r *Report) []any {
			return []any{&r.Run, &r.Match, &r.Reporter, &r.Reason, &r.Outcome, instant{&r.At}}
		}, query+f.clause("at DESC, run_id DESC", want.Limit), f.args...)
	})
}
