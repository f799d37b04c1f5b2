package service

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Versus stands for a mode in listings of matches and ratings.
const Versus engine.Mode = "versus"

// Ratings is the versus leaderboard.
type Ratings struct {
	Mode   engine.Mode `json:"mode"`
	Period db.Period   `json:"period"`
	db.Ratings
}

// Ratings returns the best players, and where the actor stands.
func (s *Service) Ratings(ctx context.Context, actor identity.Actor, limit int) (Ratings, error) {
	if err := s.liftEndedIfUnattended(ctx, actor); err != nil {
		return Ratings{}, err
	}
	me, err := s.Self(ctx, actor)
	if err != nil {
		return Ratings{}, err
	}
	ratings, err := s.db.Ratings(ctx, limit, me.ID)
	return Ratings{Versus, db.PeriodAll, ratings}, err
}

// Match is a match with its record.
type Match struct {
	db.Match
	versus.Record
}

// asSeenBy leaves out the names that are out of public sight. A private or void match is for its players alone.
func asSeenBy(me identity.Self, m db.Match) (_ db.Match, visible bool) {
	if me.Role.Moderates() {
		return m, true
	}
	visible = m.Public && m.VoidFor == ""
	for i, seat := range m.Seats {
		if me.ID != 0 && seat.PlayerID == me.ID {
			visible = true
		} else if seat.OffBoards {
			m.Seats[i].Player = db.UnlistedName
		}
	}
	return m, visible
}

func (s *Service) visibleMatch(ctx context.Context, me identity.Self, id db.MatchID) (db.Match, error) {
	found, err := s.db.Matches(ctx, db.MatchFilter{ID: id, Limit: 1})
	if err != nil {
		return db.Match{}, err
	}
	if len(found) > 0 && found[0].ID == id {
		if match, visible := asSeenBy(me, found[0]); visible {
			return match, nil
		}
	}
	if me.Role.Moderates() {
		return db.Match{}, refusal.New(refusal.NotFound, "there is no match %d", id).
			WithAdvice("`admin matches` lists them")
	}
	return db.Match{}, refusal.New(refusal.NotFound, "there is no match %d", id).
		WithAdvice("`matches` lists yours")
}

// Match returns a match that the actor may see.
func (s *Service) Match(ctx context.Context, actor identity.Actor, id db.MatchID) (m Match, err error) {
	me, err := s.Self(ctx, actor)
	if err == nil {
		m.Match, err = s.visibleMatch(ctx, me, id)
	}
	if err != nil {
		return m, err
	}
	done, err := s.TakeTurn(ctx, actor)
	if err != nil {
		return m, err
	}
	defer done()
	var problem string
	m.Record, problem, err = s.matchRecord(ctx, m.Match)
	if problem != "" {
		err = refusal.New(refusal.Internal, "match %d cannot be replayed: %s", id, problem)
	}
	return m, err
}

// matchRecord also says why the stored result does not follow from the record, if it does not.
func (s *Service) matchRecord(ctx context.Context, m db.Match) (_ versus.Record, problem string, err error) {
	stored, err := s.db.MatchRecord(ctx, m.ID)
	if err != nil {
		return versus.Record{}, "", err
	}
	record, err := versus.Decode(stored)
	if err != nil {
		return record, err.Error(), nil
	} else if record.Size != len(m.Seats) {
		return record, fmt.Sprintf("it has %d seats, but its record has %d", len(m.Seats), record.Size), nil
	}
	replayed := record.Result()
	for i, seat := range m.Seats {
		if result := replayed.Result(i); result != seat.SeatResult {
			return record, fmt.Sprintf("seat %d has %+v, but its record replays to %+v", i, seat.SeatResult, result), nil
		}
	}
	return record, "", nil
}

// verifyMatches goes on from the last run's verdict.
func (s *Service) verifyMatches(ctx context.Context, verdict Verdict, report func(Verdict)) error {
	for verdict.Run = 0; ; {
		page, err := s.db.Matches(ctx, db.MatchFilter{Before: verdict.Match, Limit: runsPerPage})
		if err != nil || len(page) == 0 {
			return err
		}
		for _, m := range page {
			if _, verdict.Problem, err = s.matchRecord(ctx, m); err != nil && !errors.Is(err, db.ErrNotFound) {
				return err
			}
			verdict.Match = m.ID
			report(verdict)
		}
	}
}

// MyMatches lists the actor's matches, newest first.
func (s *Service) MyMatches(ctx context.Context, actor identity.Actor, page db.MatchFilter) ([]db.Match, error) {
	me, err := s.Self(ctx, actor)
	if err != nil || me.ID == 0 {
		return []db.Match{}, err
	}
	return s.matchesOf(ctx, me, page)
}

// Matches lists anyone's matches, or one player's, for a moderator.
func (s *Service) Matches(
	ctx context.Context, actor identity.Actor, ref string, page db.MatchFilter,
) (_ []db.Match, err error) {
	if page.Player, err = s.staffAbout(ctx, actor, ref); err != nil {
		return nil, err
	}
	return s.db.Matches(ctx, page)
}

func (s *Service) matchesOf(ctx context.Context, me identity.Self, page db.MatchFilter) ([]db.Match, error) {
	page.Player = me.ID
	matches, err := s.db.Matches(ctx, page)
	return convert(matches, func(m db.Match) db.Match { m, _ = asSeenBy(me, m); return m }), err
}

// Defeated is an opponent whom a player has placed above in rated matches.
type Defeated struct {
	Player string `json:"player"`
	Times  int    `json:"times"`
}

// wonFrom lists whom a player's rating was won from in their latest matches, the most often first.
func (s *Service) wonFrom(ctx context.Context, id db.PlayerID) ([]Defeated, error) {
	matches, err := s.db.Matches(ctx, db.MatchFilter{Player: id, Limit: MaxListing})
	times := map[string]int{}
	for _, m := range matches {
		own := slices.IndexFunc(m.Seats, func(seat db.Seat) bool { return seat.PlayerID == id && seat.Rated })
		if own < 0 {
			continue
		}
		for _, seat := range m.Seats {
			if !seat.Rated || seat.Place <= m.Seats[own].Place {
				continue
			}
			if seat.Forgotten {
				seat.Player = PlayerRef(seat.PlayerID)
			}
			times[seat.Player]++
		}
	}
	defeated := convert(slices.Sorted(maps.Keys(times)), func(name string) Defeated { return Defeated{name, times[name]} })
	slices.SortStableFunc(defeated, func(a, b Defeated) int { return b.Times - a.Times })
	return defeated, err
}

// ReportMatch asks the moderators to look at a match.
func (s *Service) ReportMatch(ctx context.Context, actor identity.Actor, id db.MatchID, reason string) error {
	reason, err := checkText(reason, "reason")
	if err != nil {
		return err
	}
	me, err := s.keyHolder(ctx, actor)
	if err == nil {
		_, err = s.visibleMatch(ctx, me, id)
	}
	if err != nil {
		return err
	}
	who, err := s.enrolling(ctx, actor)
	if err != nil {
		return err
	}
	return explainReport(s.db.ReportMatch(ctx, who, id, reason, reportsPerHour), id.Subject())
}

// ReportedMatch is a match in the queue.
type ReportedMatch struct {
	db.Match
	Reports []db.Report `json:"reports"`
}

func (s *Service) reportedMatches(ctx context.Context) ([]ReportedMatch, error) {
	const mostListed = 100
	matches, err := s.db.Matches(ctx, db.MatchFilter{Reported: true, Limit: mostListed})
	reported := make([]ReportedMatch, len(matches))
	for i := 0; err == nil && i < len(matches); i++ {
		reported[i].Match = matches[i]
		reported[i].Reports, err = s.db.Reports(ctx, db.ReportFilter{Match: matches[i].ID, Limit: historyLength})
	}
	return reported, err
}

func (s *Service) aimAtMatches(ctx context.Context, me identity.Self, list string, act db.Act) ([]db.Act, error) {
	var acts []db.Act
	for ref := range strings.SplitSeq(list, ",") {
		id, err := strconv.ParseInt(ref, 10, 64)
		if err != nil || len(acts) == MaxBatch {
			return nil, refusal.New(refusal.Invalid,
				"give 1 to %d matches by their IDs, as in 17,18, not %.40q", MaxBatch, list)
		}
		match, err := s.visibleMatch(ctx, me, db.MatchID(id))
		act.Subject = match.ID.Subject()
		if err != nil {
			return nil, err
		} else if !slices.Contains(acts, act) {
			acts = append(acts, act)
		}
	}
	return acts, nil
}

// checkMayJudge holds a verdict on a match to the rules for each of its players.
func (s *Service) checkMayJudge(ctx context.Context, me identity.Self, subject string) error {
	match, err := s.visibleMatch(ctx, me, db.MatchIn(subject))
	for i := 0; err == nil && i < len(match.Seats); i++ {
		err = s.checkMayTouch(ctx, me, db.Act{Player: match.Seats[i].PlayerID})
	}
	return err
}
