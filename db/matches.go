package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// MatchID identifies a versus match.
type MatchID int64

const matchSubject = "match "

// Subject is how an [Act] names the match.
func (id MatchID) Subject() string { return fmt.Sprint(matchSubject, int64(id)) }

// MatchIn is the opposite of [MatchID.Subject].
func MatchIn(subject string) MatchID {
	id, _ := strconv.ParseInt(strings.TrimPrefix(subject, matchSubject), 10, 64) // no match has 0
	return MatchID(id)
}

// unlistedName stands in for a player who is forgotten, or off the boards.
const unlistedName = "unlisted"

// SeatResult is how a seat did. Places count from 1, and may be shared.
type SeatResult struct {
	Place int `json:"place"`
	Wins  int `json:"wins"`
	Kills int `json:"kills"`
}

// NewSeat is a seat of a [NewMatch].
type NewSeat struct {
	// Player has no key for a guest or a bot, and StandIn is then their name.
	Player  Identity
	StandIn string
	SeatResult
	Left, Won bool
}

// NewMatch is a finished match to store.
type NewMatch struct {
	// Token is unique to the match, so that storing it again does nothing.
	Token string
	At    time.Time
	// Public matches are rated. A Walkover, where nobody who stayed won a round, counts only for those who left.
	Public, Walkover bool
	Seats            []NewSeat
	Record           []byte
}

type takenSeat struct {
	NewSeat
	number int
	player Player
}

// StoreMatch stores a match, its players' tallies and their new ratings, in one transaction.
func (d *DB) StoreMatch(ctx context.Context, match NewMatch) (id MatchID, err error) {
	err = d.writeBeside(ctx, func(t txn) error {
		id, err = one(t, single[MatchID], `SELECT id FROM matches WHERE token = $1`, match.Token)
		if !errors.Is(err, ErrNotFound) {
			return err
		}
		id, err = one(t, single[MatchID], `INSERT INTO matches (token, at, public, record) VALUES ($1, $2, $3, $4)
			RETURNING id`, match.Token, millis(match.At), match.Public, match.Record)
		if err != nil {
			return err
		}
		players, err := t.seatPlayers(id, match.Seats)
		if err != nil || len(players) < 2 {
			return err
		}
		for _, seat := range players {
			if err == nil && (!match.Walkover || seat.Left) {
				err = t.countMatch(seat.player, seat.Won)
			}
		}
		players = slices.DeleteFunc(players, func(s takenSeat) bool { return !s.player.listed() })
		if err != nil || !match.Public || len(players) < 2 {
			return err
		}
		return t.rateSeats(id, players, match)
	})
	return id, err
}

// seatPlayers stores every seat, and returns one for each player. Someone with several has their worst.
func (t txn) seatPlayers(id MatchID, seats []NewSeat) (players []takenSeat, err error) {
	for i, each := range seats {
		seat := takenSeat{NewSeat: each, number: i}
		if seat.Player.Key != "" {
			if seat.player, err = t.enrol(seat.Player); err != nil && !errors.Is(err, ErrForgotten) {
				return nil, err
			}
		}
		err = t.exec(`INSERT INTO seats (match_id, seat, player_id, stand_in, place, wins, kills)
			VALUES ($1, $2, $3, $4, $5, $6, $7)`,
			id, i, seat.player.ID, cmp.Or(seat.StandIn, unlistedName), seat.Place, seat.Wins, seat.Kills)
		if err != nil {
			return nil, err
		}
		twin := slices.IndexFunc(players, func(s takenSeat) bool { return s.player.ID == seat.player.ID })
		if twin < 0 && seat.player.ID != 0 {
			players = append(players, seat)
		} else if twin >= 0 && seat.Place > players[twin].Place {
			players[twin] = seat
		}
	}
	return players, nil
}

// Match is a stored match, without its record.
type Match struct {
	ID     MatchID   `json:"match"`
	At     time.Time `json:"at"`
	Public bool      `json:"public"`
	// VoidFor is the moderator's reason, while the match is void.
	VoidFor string `json:"void,omitempty"`
	Seats   []Seat `json:"entrants"`
}

// Seat is a seat of a [Match].
type Seat struct {
	// PlayerID is 0 for a guest or a bot. Unlisted, if set, is to be shown to the public in place of the name.
	PlayerID PlayerID `json:"-"`
	Player   string   `json:"player"`
	Unlisted string   `json:"-"`
	SeatResult
	Rated bool `json:"rated"`
}

// MatchFilter selects matches. Zero fields match every one.
type MatchFilter struct {
	ID     MatchID
	Player PlayerID
	// Reported selects those that wait for a verdict.
	Reported bool
	Before   MatchID
	Limit    int
}

// Matches lists matches, newest first.
func (d *DB) Matches(ctx context.Context, want MatchFilter) ([]Match, error) {
	var f filter
	match(&f, `id = ?`, want.ID)
	match(&f, `id IN (SELECT match_id FROM seats WHERE player_id = ?)`, want.Player)
	if match(&f, `id < ?`, want.Before); want.Reported {
		f.require(`void_for = '' AND id IN (SELECT match_id FROM match_reports WHERE pending)`)
	}
	type row struct {
		Match
		Seat
	}
	return read(ctx, d, func(t txn) ([]Match, error) {
		rows, err := all(t, func(r *row) []any {
			return []any{&r.ID, instant{&r.At}, &r.Public, &r.VoidFor, &r.PlayerID, &r.Player, &r.Unlisted,
				&r.Place, &r.Wins, &r.Kills, &r.Rated}
		}, `SELECT m.id, m.at, public, void_for, player_id, COALESCE(name, stand_in),
			CASE WHEN `+isUnlisted+` THEN stand_in ELSE '' END, place, s.wins, kills, rated
			FROM (SELECT id, at, public, void_for FROM matches`+f.clause("id DESC", want.Limit)+`) m
			JOIN seats s ON match_id = m.id LEFT JOIN players p ON p.id = player_id ORDER BY m.id DESC, seat`, f.args...)
		matches := []Match{}
		for _, r := range rows {
			if len(matches) == 0 || matches[len(matches)-1].ID != r.ID {
				matches = append(matches, r.Match)
			}
			last := &matches[len(matches)-1]
			last.Seats = append(last.Seats, r.Seat)
		}
		return matches, err
	})
}

// MatchRecord returns a match's, as it was stored.
func (d *DB) MatchRecord(ctx context.Context, id MatchID) (record []byte, err error) {
	err = d.readRow(ctx, []any{&record}, `SELECT record FROM matches WHERE id = $1`, id)
	return record, err
}
