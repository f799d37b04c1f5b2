package db

import (
	"context"
	"errors"
	"math"
	"time"
)

// ErrAlreadyReported means that the player has reported the run before.
var ErrAlreadyReported = errors.New("already reported")

// ErrTooManyReports means that the player has made as many reports in the last hour as they may.
var ErrTooManyReports = errors.New("too many reports")

// Outcome is what became of a reported run.
type Outcome string

// A report's outcome follows the run, so it changes if a moderator undoes a verdict.
const (
	OutcomePending Outcome = "pending"
	OutcomeKept    Outcome = "kept"
	OutcomeRemoved Outcome = "removed"
)

// Report is a player's doubt about a run.
type Report struct {
	Run      RunID     `json:"run"`
	Reporter string    `json:"reporter"`
	Reason   string    `json:"reason"`
	Outcome  Outcome   `json:"outcome"`
	At       time.Time `json:"at"`
}

// ReportFilter selects reports. Zero fields match every report.
type ReportFilter struct {
	Run      RunID
	Reporter PlayerID
	Since    time.Time
	Limit    int
}

// Report files a report and puts the run in the moderators' queue.
func (d *DB) Report(ctx context.Context, who Identity, id RunID, reason string) error {
	return d.ReportWithin(ctx, who, id, reason, math.MaxInt)
}

// ReportWithin is [DB.Report] for a player who may make only so many in an hour.
func (d *DB) ReportWithin(ctx context.Context, who Identity, id RunID, reason string, perHour int) error {
	return d.writeAs(ctx, who, func(t txn, reporter Player) error {
		recent, err := one(t, single[int], `SELECT COUNT(*) FROM reports WHERE reporter_id = $1 AND at >= $2`,
			reporter.ID, millis(who.Now.Add(-time.Hour)))
		if err != nil {
			return err
		} else if recent >= perHour {
			return ErrTooManyReports
		}
		if err := t.change(ErrNotFound, `UPDATE runs SET review = 'queued' WHERE id = $1`, id); err != nil {
			return err
		}
		return t.change(ErrAlreadyReported, `INSERT INTO reports (run_id, reporter_id, reason, at)
			VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, id, reporter.ID, reason, millis(who.Now))
	})
}

// Reports lists reports, newest first.
func (d *DB) Reports(ctx context.Context, want ReportFilter) ([]Report, error) {
	var f filter
	match(&f, `x.run_id IN `+partsOf("?"), want.Run)
	match(&f, `x.reporter_id = ?`, want.Reporter)
	match(&f, `x.at >= ?`, millis(want.Since))
	const query = `SELECT x.run_id, (SELECT name FROM players WHERE id = x.reporter_id), x.reason,
		CASE WHEN ` + runStatus + ` <> 'ranked' THEN '` + string(OutcomeRemoved) + `'
		WHEN r.review = 'queued' THEN '` + string(OutcomePending) + `' ELSE '` + string(OutcomeKept) + `' END,
		x.at` + fromRuns + ` JOIN reports x ON x.run_id = r.id`
	return read(ctx, d, func(t txn) ([]Report, error) {
		return all(t, func(r *Report) []any { return []any{&r.Run, &r.Reporter, &r.Reason, &r.Outcome, instant{&r.At}} },
			query+f.clause("x.at DESC, x.run_id DESC", want.Limit), f.args...)
	})
}
