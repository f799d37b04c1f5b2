package db

import (
	"context"
	"errors"
	"time"
)

// Reasons that an appeal is not taken.
var (
	ErrNoSanction     = errors.New("there is nothing to appeal against")
	ErrAppealOpen     = errors.New("an appeal is open")
	ErrTooManyAppeals = errors.New("too many appeals")
)

// AppealID identifies an appeal.
type AppealID int64

// Appeal is a player's objection to a sanction.
type Appeal struct {
	ID       AppealID `json:"id"`
	PlayerID PlayerID `json:"-"`
	Player   string   `json:"player"`
	// Against is a ban, restrict, rename or hide. For a hide, Run is the hidden run.
	Against Action    `json:"against"`
	Run     RunID     `json:"run,omitempty"`
	Text    string    `json:"text"`
	At      time.Time `json:"at"`
	// InForce is false once the sanction has been lifted, or has run out.
	InForce bool   `json:"in_force"`
	Answer  string `json:"answer,omitempty"`
}

// sanctionsOf is a query for the sanctions in force on an SQL list of players. Gravity 1 is the gravest.
func sanctionsOf(players string) string {
	const columns = `SELECT id AS player, CAST(0 AS BIGINT) AS run, `
	of := ` FROM players WHERE id IN ` + players + ` AND `
	return columns + `1 AS gravity, 'ban' AS sanction` + of + isBanned +
		` UNION ALL ` + columns + `2, 'restrict'` + of + isRestricted +
		` UNION ALL ` + columns + `3, 'rename'` + of + `name_locked
		UNION ALL SELECT player_id, id, 4, 'hide' FROM runs r
		WHERE player_id IN ` + players + ` AND ` + isHidden + ` AND ` + isLastPart
}

// Appeal files an appeal against the player's gravest sanction that has no open appeal, and fewer than limit in all. If
// the appeal names a run, it is against the hiding of that run.
func (d *DB) Appeal(ctx context.Context, a Appeal, limit int) (filed Appeal, err error) {
	type sanction struct {
		Appeal
		open, made int
	}
	const countAppeals = `(SELECT COUNT(*) FROM appeals a
		WHERE a.player_id = $1 AND a.sanction = s.sanction AND a.run_id = s.run AND in_force`
	err = d.write(ctx, func(t txn) error {
		sanctions, err := all(t, func(s *sanction) []any { return []any{&s.Against, &s.Run, &s.open, &s.made} },
			`SELECT sanction, run, `+countAppeals+` AND answer = ''), `+countAppeals+`)
			FROM (`+sanctionsOf(`(SELECT CAST($1 AS BIGINT))`)+`) s
			WHERE CAST($2 AS BIGINT) = 0 OR run IN `+partsOf("$2")+` ORDER BY gravity, run DESC`, a.PlayerID, a.Run)
		if err != nil {
			return err
		}
		refused := ErrNoSanction
		for _, s := range sanctions {
			switch {
			case s.open > 0:
				refused = ErrAppealOpen
			case s.made >= limit && errors.Is(refused, ErrNoSanction):
				refused = ErrTooManyAppeals
			case s.made < limit:
				filed = a
				filed.Against = s.Against
				filed.Run = s.Run
				filed.InForce = true
				return t.exec(`INSERT INTO appeals (player_id, sanction, run_id, text, at) VALUES ($1, $2, $3, $4, $5)`,
					a.PlayerID, s.Against, s.Run, a.Text, millis(a.At))
			}
		}
		return refused
	})
	return filed, err
}

// closeAppeals is a statement that closes the listed players' appeals against sanctions that are no longer in force.
func closeAppeals(players string) string {
	return `UPDATE appeals SET in_force = FALSE, closed_by = (SELECT COALESCE(MAX(id), 0) FROM log)
		WHERE in_force AND player_id IN ` + players + `
		AND (player_id, sanction, run_id) NOT IN (SELECT player, sanction, run FROM (` + sanctionsOf(players) + `) s)`
}

// reopenAppeals reopens the appeals that were closed by the action with log entries first to last, before it is undone.
// [txn.rerank] closes an appeal again if its sanction does not come back.
func (t txn) reopenAppeals(first, last LogID) error {
	return t.exec(`UPDATE appeals SET in_force = TRUE
		WHERE closed_by = $2 AND player_id IN (SELECT player_id FROM log WHERE id BETWEEN $1 AND $2)`, first, last)
}

// AppealFilter selects appeals. Zero fields match every appeal.
type AppealFilter struct {
	ID     AppealID
	Player PlayerID
	// Open selects appeals that are in force and have no answer.
	Open  bool
	Limit int
}

// Appeals lists appeals, newest first.
func (d *DB) Appeals(ctx context.Context, want AppealFilter) ([]Appeal, error) {
	var f filter
	match(&f, `id = ?`, want.ID)
	match(&f, `player_id = ?`, want.Player)
	if want.Open {
		f.require(`in_force AND answer = ''`)
	}
	return read(ctx, d, func(t txn) ([]Appeal, error) {
		return all(t, func(a *Appeal) []any {
			return []any{&a.ID, &a.PlayerID, &a.Player, &a.Against, &a.Run, &a.Text,
				instant{&a.At}, &a.InForce, &a.Answer}
		}, `SELECT id, player_id, COALESCE((SELECT name FROM players WHERE id = player_id), ''), sanction, run_id, text,
			at, in_force, answer FROM appeals`+f.clause("id DESC", want.Limit), f.args...)
	})
}
