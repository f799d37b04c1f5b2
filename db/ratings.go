package db

import (
	"cmp"
	"context"
	"math"
	"time"
)

// RatedToBeListed is how many rated matches put a player on the board.
const RatedToBeListed = 5

// Each rated match that two players had within rematchMemory multiplies the weight of their next by rematchWeight.
const (
	rematchMemory = 7 * 24 * time.Hour
	rematchWeight = 0.7
)

// Rating is a player's in versus. Rank is 0 unless they are listed.
type Rating struct {
	Rank   int    `json:"rank"`
	Player string `json:"player"`
	// Rating is a cautious estimate: the mean less three deviations.
	Rating  float64 `json:"rating"`
	Matches int     `json:"matches"`
}

// Ratings is the top of the versus board.
type Ratings struct {
	Entries []Rating `json:"entries"`
	Players int      `json:"players"`
	Own     Rating   `json:"you,omitzero"`
}

const (
	shownRating   = `(mu - 3 * sigma)`
	selectRating  = `SELECT COALESCE(name, ''), ` + shownRating + `, rated`
	fromRatings   = ` FROM ratings CROSS JOIN players p WHERE p.id = player_id`
	isListedRated = ` AND rated >= $1 AND NOT ` + isUnlisted
)

func ratingColumns(r *Rating) []any { return []any{&r.Player, &r.Rating, &r.Matches} }

// Ratings returns the best, and where a player stands.
func (d *DB) Ratings(ctx context.Context, limit int, asker PlayerID) (Ratings, error) {
	return read(ctx, d, func(t txn) (r Ratings, err error) {
		r.Entries, err = all(t, ratingColumns, selectRating+fromRatings+isListedRated+`
			ORDER BY `+shownRating+` DESC, player_id LIMIT $2`, RatedToBeListed, limit)
		for i := range r.Entries {
			if r.Entries[i].Rank = i + 1; i > 0 && r.Entries[i].Rating == r.Entries[i-1].Rating {
				r.Entries[i].Rank = r.Entries[i-1].Rank
			}
		}
		if err == nil {
			r.Players, err = one(t, single[int], `SELECT COUNT(*)`+fromRatings+isListedRated, RatedToBeListed)
		}
		if err == nil {
			r.Own, err = t.rating(asker)
		}
		return r, err
	})
}

func (t txn) rating(id PlayerID) (Rating, error) {
	r, err := one(t, func(r *Rating) []any { return append(ratingColumns(r), &r.Rank) }, selectRating+`,
		CASE WHEN TRUE`+isListedRated+` THEN (SELECT 1 + COUNT(*)`+fromRatings+isListedRated+`
		AND `+shownRating+` > own.mu - 3 * own.sigma) ELSE 0 END
		FROM ratings own CROSS JOIN players WHERE id = player_id AND player_id = $2`, RatedToBeListed, id)
	return r, unlessNotFound(err)
}

// rateSeats moves the ratings of players who each have one seat, and records by how much.
func (t txn) rateSeats(id MatchID, seats []takenSeat, match NewMatch) error {
	before, drifted, places := make([]skill, len(seats)), make([]skill, len(seats)), make([]int, len(seats))
	for i, seat := range seats {
		s, err := one(t, func(s *skill) []any { return []any{&s.mu, &s.sigma} },
			`SELECT mu, sigma FROM ratings WHERE player_id = $1`, seat.player.ID)
		if unlessNotFound(err) != nil {
			return err
		}
		before[i] = cmp.Or(s, skill{firstMu, firstSigma})
		drifted[i], places[i] = before[i].drifted(), seat.Place
	}
	for i, full := range rate(drifted, places) {
		seat := seats[i]
		if match.Walkover && !seat.Left { // or a player's spare keys could each hand them a win in a second
			continue
		}
		weight, err := t.novelty(id, seat, seats, match.At)
		if err != nil {
			return err
		}
		after := before[i].toward(full, weight)
		err = t.exec(`INSERT INTO ratings (player_id, mu, sigma, rated) VALUES ($1, $2, $3, 1)
			ON CONFLICT (player_id) DO UPDATE SET mu = $2, sigma = $3, rated = ratings.rated + 1`,
			seat.player.ID, after.mu, after.sigma)
		if err == nil {
			err = t.exec(`UPDATE seats SET rated = TRUE, gain = $3, narrowing = $4 WHERE match_id = $1 AND seat = $2`,
				id, seat.number, after.mu-before[i].mu, before[i].sigma-after.sigma)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// novelty is the mean weight of a player's meetings with the others.
func (t txn) novelty(id MatchID, own takenSeat, seats []takenSeat, now time.Time) (weight float64, err error) {
	for _, other := range seats {
		if other.number == own.number || err != nil {
			continue
		}
		var met float64
		met, err = one(t, single[float64], `SELECT COUNT(*) FROM seats a CROSS JOIN seats b CROSS JOIN matches m
			WHERE a.player_id = $1 AND b.match_id = a.match_id AND b.player_id = $2
			AND (a.rated OR b.rated) AND m.id = a.match_id AND m.id <> $3 AND m.at > $4`,
			own.player.ID, other.player.ID, id, millis(now.Add(-rematchMemory)))
		weight += math.Pow(rematchWeight, met) / float64(len(seats)-1)
	}
	return weight, err
}

// void takes back what a match gave and took, or for its opposite gives it again.
func (t txn) void(a Act) error {
	id, reason, sign := MatchIn(a.Subject), a.Reason, -1
	if a.Action == ActionUnvoid {
		reason, sign = "", +1
	}
	err := t.change(&NoChangeError{a}, `UPDATE matches SET void_for = $2 WHERE id = $1 AND (void_for = '') = $3`,
		id, reason, a.Action == ActionVoid)
	if err != nil {
		return err
	}
	return t.exec(`UPDATE ratings SET mu = mu + CAST($2 AS INTEGER) * gain, sigma = sigma - $2 * narrowing,
		rated = ratings.rated + $2 FROM seats
		WHERE match_id = $1 AND seats.rated AND seats.player_id = ratings.player_id`, id, sign)
}
