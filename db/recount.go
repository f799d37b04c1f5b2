package db

import "context"

// Ratings and tallies are not stored. Each process keeps a [ledger], and enters the matches that are new whenever it is
// asked. A write that changes what earlier matches count for only says so, and every ledger then starts again.

// ledgerPage is how many matches one transaction reads.
const ledgerPage = 2000

// keptLedger is a ledger, with how far it has got.
type keptLedger struct {
	ledger
	position ledgerPosition
}

// ledgerPosition no longer holds once the version has changed. Nor does it if the last match that was entered has
// another token, which is how a database shows that it has gone back in time.
type ledgerPosition struct {
	version int64
	last    MatchID
	token   string
}

// recountMatches has every ledger start again.
func (t txn) recountMatches() error {
	return t.exec(`UPDATE arcade SET ratings_version = $1`, newVersion())
}

// recountMatchesOf is recountMatches for a change to players. It does nothing if they have no match.
func (t txn) recountMatchesOf(players ...PlayerID) error {
	return t.exec(`UPDATE arcade SET ratings_version = $2
		WHERE EXISTS (SELECT 1 FROM seats WHERE player_id IN `+playerList+`)`, idsOf(players), newVersion())
}

// withLedger brings the ledger up to date, and lends it. A caller who gives up leaves their work to the next.
func (d *DB) withLedger(ctx context.Context, use func(*ledger)) error {
	var kept *keptLedger
	select {
	case kept = <-d.ledger:
		defer func() { d.ledger <- kept }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for {
		upToDate, err := read(ctx, d, kept.readOn)
		if err != nil {
			return err
		}
		if upToDate {
			use(&kept.ledger)
			return nil
		}
	}
}

// newLedgerShelf returns a channel that holds the ledger while nobody uses it.
func newLedgerShelf() chan *keptLedger {
	shelf := make(chan *keptLedger, 1)
	shelf <- &keptLedger{ledger: newLedger()}
	return shelf
}

// readOn enters the next page of matches.
func (k *keptLedger) readOn(t txn) (upToDate bool, err error) {
	now, newest, err := t.ledgerPositionAt(k.position.last)
	if err != nil {
		return false, err
	}
	if now != k.position {
		*k = keptLedger{newLedger(), ledgerPosition{version: now.version}}
	}
	if k.position.last >= newest {
		return true, nil
	}
	next, _, err := t.ledgerPositionAt(min(newest, k.position.last+ledgerPage))
	if err != nil {
		return false, err
	}
	rows, err := all(t, (*seatRow).columns, `SELECT `+seatFields+` FROM matches m`+joinSeats+`
		WHERE m.id > $1 AND m.id <= $2 AND match_id > $1 AND match_id <= $2 AND void_for = '' ORDER BY match_id, seat`,
		k.position.last, next.last)
	if err != nil {
		return false, err
	}
	for _, m := range groupSeats(rows) {
		k.enter(m)
	}
	k.position = next
	return next.last == newest, nil
}

// ledgerPositionAt also returns the newest match of all.
func (t txn) ledgerPositionAt(last MatchID) (position ledgerPosition, newest MatchID, err error) {
	position.last = last
	row := t.tx.QueryRowContext(t.ctx, `SELECT ratings_version, COALESCE((SELECT token FROM matches WHERE id = $1), ''),
		(SELECT COALESCE(MAX(id), 0) FROM matches) FROM arcade`, last)
	err = row.Scan(&position.version, &position.token, &newest)
	return position, newest, err
}
