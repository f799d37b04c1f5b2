package db

import (
	"cmp"
	"context"
)

// Rating is a player's rating in versus. Rank is 0 unless they are listed, and equal ratings share a rank.
type Rating struct {
	Rank   int    `json:"rank"`
	Player string `json:"player"`
	Rating int    `json:"rating"`
	// Matches counts only rated matches.
	Matches int          `json:"matches"`
	Latest  RatingChange `json:"-"`
}

// RatingChange is a match, and what a rating was before it.
type RatingChange struct {
	Match  MatchID
	Before int
}

// Ratings is a part of the versus board.
type Ratings struct {
	Entries []Rating `json:"entries"`
	// Offset is how many entries come before these.
	Offset  int    `json:"offset,omitzero"`
	Players int    `json:"players"`
	Own     Rating `json:"you,omitzero"`
}

// Ratings returns some ratings, the highest first, and the asking player's own.
func (d *DB) Ratings(ctx context.Context, want Window, asker PlayerID) (Ratings, error) {
	middle, err := d.middleOf(ctx, want)
	if err != nil {
		return Ratings{}, err
	}
	top := Ratings{Entries: []Rating{}}
	var (
		listed     []PlayerID
		notOnBoard error
	)
	err = d.withLedger(ctx, func(l *ledger) {
		var rows []*account
		rows, top.Offset, notOnBoard = cutOut(want, l.board(), func(a *account) bool { return a.player == middle })
		for _, row := range rows {
			listed = append(listed, row.player)
			top.Entries = append(top.Entries, l.ratingOf(row.player))
		}
		top.Players = len(l.board())
		top.Own = l.ratingOf(asker)
	})
	if err := cmp.Or(err, notOnBoard); err != nil {
		return top, err
	}
	names, err := d.namesOf(ctx, append(listed, asker))
	for i, id := range listed {
		top.Entries[i].Player = names[id]
	}
	if top.Own.Matches > 0 {
		top.Own.Player = names[asker]
	}
	return top, err
}

// middleOf returns the player whom a window is around, or 0.
func (d *DB) middleOf(ctx context.Context, want Window) (PlayerID, error) {
	if want.Around == "" {
		return 0, nil
	}
	found, err := d.Players(ctx, PlayerFilter{Name: want.Around})
	if len(found) == 0 {
		return 0, err
	}
	return found[0].ID, err
}

func (d *DB) namesOf(ctx context.Context, ids []PlayerID) (map[PlayerID]string, error) {
	players, err := read(ctx, d, func(t txn) ([]Player, error) {
		return all(t, func(p *Player) []any { return []any{&p.ID, &p.Name} },
			`SELECT id, COALESCE(name, '') FROM players WHERE id IN `+playerList, idsOf(ids))
	})
	names := make(map[PlayerID]string, len(players))
	for _, p := range players {
		names[p.ID] = p.Name
	}
	return names, err
}

// Tally is how a player has done in versus, in the matches that count.
type Tally struct {
	Matches int    `json:"matches"`
	Wins    int    `json:"wins"`
	Rating  Rating `json:"rating,omitzero"`
}

// Tally returns a player's tally. It includes the totals from the formats that did not store matches.
func (d *DB) Tally(ctx context.Context, id PlayerID) (tally Tally, err error) {
	var name string
	err = d.readRow(ctx, []any{&name, &tally.Matches, &tally.Wins},
		`SELECT COALESCE(name, ''), earlier_matches, earlier_wins FROM players WHERE id = $1`, id)
	if err != nil {
		return tally, err
	}
	err = d.withLedger(ctx, func(l *ledger) {
		if own := l.accounts[id]; own != nil {
			tally.Matches += own.matches
			tally.Wins += own.wins
		}
		tally.Rating = l.ratingOf(id)
	})
	if tally.Rating.Matches > 0 {
		tally.Rating.Player = name
	}
	return tally, err
}
