package contests

import (
	"cmp"
	"context"
	"slices"
	"time"

	"arcade.example/snake/db"
)

const (
	// ResultShown is how long a result is news for.
	ResultShown = time.Hour
	// resultHeld is how long it keeps the projector even from a running contest.
	resultHeld = 3 * time.Minute
	// startShown is how long before its start a contest is news.
	startShown = 24 * time.Hour
)

// Featured is [Featured] of all contests, as they stand now.
func (s *Service) Featured(ctx context.Context) ([]db.ContestResult, error) {
	now := time.Now()
	recent, err := s.db.ContestResults(ctx, db.ContestFilter{EndsAfter: now.Add(-ResultShown)}, now)
	return Featured(recent, now), err
}

// Featured picks the contests that are news: those that are running, then results of the last hour, then those that
// start within a day. In each of the three, the one whose end or start is nearest comes first.
func Featured(all []db.ContestResult, now time.Time) []db.ContestResult {
	order := []db.ContestState{db.Running, db.Ended, db.Upcoming}
	place := func(c db.ContestResult) int { return slices.Index(order, c.StateAt(now)) }
	distance := func(c db.ContestResult) time.Duration {
		if c.StateAt(now) == db.Upcoming {
			return c.Starts.Sub(now)
		}
		return c.Ends.Sub(now).Abs()
	}
	news := slices.DeleteFunc(slices.Clone(all), func(c db.ContestResult) bool {
		return c.Cancelled || c.Starts.Sub(now) > startShown || now.Sub(c.Ends) >= ResultShown
	})
	slices.SortStableFunc(news, func(a, b db.ContestResult) int {
		return cmp.Or(place(a)-place(b), cmp.Compare(distance(a), distance(b)))
	})
	return news
}

// IsSuperseded reports whether a result of that time has had its turn on a projector. A later result replaces it at
// once, and a running contest after resultHeld.
func IsSuperseded(resultAt time.Time, all []db.ContestResult, now time.Time) bool {
	age := now.Sub(resultAt)
	return age >= ResultShown || slices.ContainsFunc(all, func(c db.ContestResult) bool {
		state := c.StateAt(now)
		return state == db.Ended && c.Ends.After(resultAt) || state == db.Running && age >= resultHeld
	})
}
