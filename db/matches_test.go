package db

import (
	"crypto/rand"
	"math"
	"sync"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

func TestRatingFollowsThePaper(t *testing.T) {
	first := skill{firstMu, firstSigma}
	two, three := rate([]skill{first, first}, []int{1, 2}), rate([]skill{first, first, first}, []int{1, 2, 3})
	drawn := rate([]skill{first, first}, []int{1, 1})
	for got, want := range map[*float64]float64{
		&two[0].mu: 27.63523138, &two[1].mu: 22.36476862, &two[0].sigma: 8.06550632, &drawn[0].mu: firstMu,
		&three[0].mu: 27.86887655, &three[1].mu: 25.71721914, &three[2].mu: 21.41390431,
	} {
		if math.Abs(*got-want) > 1e-8 {
			t.Errorf("got %.8f, want %.8f", *got, want)
		}
	}
}

// newMatch is public, with the names in order of their places. An empty name is a guest.
func newMatch(names ...string) NewMatch {
	m := NewMatch{Token: rand.Text(), At: noon, Public: true, Record: []byte("record")}
	for i, name := range names {
		seat := NewSeat{StandIn: "guest", SeatResult: SeatResult{Place: i + 1}, Won: i == 0}
		if name != "" {
			seat.Player, seat.StandIn = keyOf(name), ""
		}
		m.Seats = append(m.Seats, seat)
	}
	return m
}

func ratingOf(t *testing.T, d *DB, name string) Rating {
	return must(d.Ratings(t.Context(), 0, idOf(t, d, name))).Own
}

func TestOnlyPublicMatchesBetweenListedPlayersAreRated(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		private, walkover := newMatch("ann", "bob"), newMatch("ann", "leaver")
		private.Public, walkover.Walkover, walkover.Seats[1].Left = false, true, true
		save(t, d, "farm", 1)
		ok(t, d.Moderate(t.Context(), Act{At: noon, Action: ActionRestrict, Player: idOf(t, d, "farm"), Reason: "x"}))
		for _, m := range []NewMatch{private, walkover, newMatch("ann", ""), newMatch("ann", "ann"),
			newMatch("ann", "farm")} {
			must(d.StoreMatch(t.Context(), m))
		}
		if ann, leaver := ratingOf(t, d, "ann"), ratingOf(t, d, "leaver"); ann.Matches != 0 || leaver.Rating >= 0 {
			t.Errorf("ann has %+v, and the leaver %+v", ann, leaver)
		}
		must(d.StoreMatch(t.Context(), newMatch("", "cat", "dan")))
		if cat := ratingOf(t, d, "cat"); math.Abs(cat.Rating-(27.635-3*8.066)) > 0.01 || cat.Rank != 0 {
			t.Errorf("a guest's win changed cat's rating: %+v", cat)
		}
	})
}

func TestRematchesCountForLessAndLessAndFiveListAPlayer(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		var last, gain float64
		for i := range 12 {
			must(d.StoreMatch(t.Context(), newMatch("ann", "bob")))
			ann := ratingOf(t, d, "ann")
			if i > 0 && ann.Rating-last > rematchWeight*gain || (ann.Rank == 1) != (i >= 4) {
				t.Fatalf("match %d gave %+v, after a gain of %f", i+1, ann, gain)
			}
			last, gain = ann.Rating, ann.Rating-last
		}
		later := newMatch("ann", "bob")
		later.At = noon.Add(rematchMemory)
		must(d.StoreMatch(t.Context(), later))
		if top := must(d.Ratings(t.Context(), 10, 0)); top.Players != 2 || top.Entries[0].Rating-last < 1 {
			t.Errorf("a week later, from %f: %+v", last, top)
		}
	})
}

func TestNodesThatStoreMatchesAtOnceRateEachOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		options, alone := fresh(t), open(t, fresh(t))
		nodes := []*DB{open(t, options), open(t, options)}
		var group sync.WaitGroup
		for range 6 {
			m := newMatch("ann", "bob")
			must(alone.StoreMatch(t.Context(), m))
			for _, node := range nodes {
				group.Go(func() { must(node.StoreMatch(t.Context(), m)) })
			}
		}
		if group.Wait(); ratingOf(t, nodes[0], "ann") != ratingOf(t, alone, "ann") {
			t.Errorf("two nodes give %+v, and one %+v", ratingOf(t, nodes[0], "ann"), ratingOf(t, alone, "ann"))
		}
	})
}

func TestVoidingAndForgettingReachMatches(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx := t.Context()
		id := must(d.StoreMatch(ctx, newMatch("ann", "bob")))
		won := ratingOf(t, d, "ann")
		ok(t, d.ReportMatch(ctx, keyOf("bob"), id, "a bot", 5))
		ok(t, d.Moderate(ctx, Act{At: noon, Action: ActionVoid, Subject: id.Subject(), Reason: "a bot"}))
		reports := must(d.Reports(ctx, ReportFilter{Reporter: idOf(t, d, "bob")}))
		after := ratingOf(t, d, "ann")
		if after.Matches != 0 || math.Abs(after.Rating) > 1e-9 || reports[0].Outcome != OutcomeRemoved {
			t.Errorf("once void: %+v and %+v", after, reports)
		}
		ok(t, d.Moderate(ctx, Act{At: noon, Action: ActionUnvoid, Subject: id.Subject()}))
		if ann := ratingOf(t, d, "ann"); math.Abs(ann.Rating-won.Rating) > 1e-9 {
			t.Errorf("got %+v back, for %+v", ann, won)
		}

		ann := idOf(t, d, "ann")
		ok(t, d.Forget(ctx, ann, noon))
		seat := must(d.Matches(ctx, MatchFilter{}))[0].Seats[0]
		if seat.Player != unlistedName || seat.PlayerID != 0 || must(d.Ratings(ctx, 0, ann)).Own.Matches != 0 {
			t.Errorf("left %+v", seat)
		}
		ok(t, d.Forget(ctx, idOf(t, d, "bob"), noon))
		if left := must(d.Matches(ctx, MatchFilter{})); len(left) > 0 {
			t.Errorf("nobody's match stays: %+v", left)
		}
	})
}

func TestLinkingKeepsTheRatingWithMoreMatches(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		ctx := t.Context()
		for _, names := range [][]string{{"ann", "cat"}, {"cat", "bob"}, {"cat", "bob"}} {
			must(d.StoreMatch(ctx, newMatch(names...)))
		}
		want := ratingOf(t, d, "bob")
		ok(t, d.OfferLink(ctx, keyOf("ann"), "code", noon.Add(time.Hour)))
		must(d.Link(ctx, keyOf("bob"), "code"))
		if got := ratingOf(t, d, "ann"); got.Rating != want.Rating || got.Matches != 2 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func TestMatchesAndContestsAreCopiedToPostgres(t *testing.T) {
	ctx, target, source := t.Context(), postgresOptions(t), open(t, sqliteOptions(t))
	must(source.StoreMatch(ctx, newMatch("ann", "bob")))
	cup := Contest{ID: 1, Name: "cup", Mode: engine.Classic, Starts: noon, Ends: noon.Add(time.Hour)}
	must(source.OpenContest(ctx, Act{At: noon, Action: ActionContest}, cup))
	ok(t, source.CopyTo(ctx, target.URL, func(Progress) {}))
	copied := open(t, target)
	if ratingOf(t, copied, "ann") != ratingOf(t, source, "ann") || string(must(copied.MatchRecord(ctx, 1))) != "record" ||
		must(copied.Contests(ctx, ContestFilter{}))[0] != cup || must(copied.StoreMatch(ctx, newMatch("ann", ""))) != 2 {
		t.Error("the copy differs")
	}
}
