package runs

import (
	"context"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// Match is a match with its record.
type Match struct {
	db.Match
	versus.Record
}

// Recording plays the match back.
func (m Match) Recording() game.Recording {
	var names []string
	for _, seat := range m.Seats {
		names = append(names, seat.Player)
	}
	return versus.NewRecording(m.Record, names)
}

// MatchResult returns a match that the actor may see, without its record.
func (s *Service) MatchResult(ctx context.Context, actor identity.Actor, id db.MatchID) (db.Match, error) {
	me, err := s.guard.Self(ctx, actor)
	if err != nil {
		return db.Match{}, err
	}
	return s.archive.VisibleMatch(ctx, me, id)
}

// Match returns a match that the actor may see.
func (s *Service) Match(ctx context.Context, actor identity.Actor, id db.MatchID) (Match, error) {
	match, err := s.MatchResult(ctx, actor, id)
	if err != nil {
		return Match{}, err
	}
	done, err := s.archive.takeTurn(ctx, actor)
	if err != nil {
		return Match{}, err
	}
	defer done()
	stored, err := s.db.MatchRecord(ctx, id)
	if err != nil {
		return Match{}, err
	}
	record, problem := decodeMatch(match, stored)
	if problem != nil {
		return Match{}, refusal.New(refusal.Internal, "match %d cannot be replayed: %v", id, problem)
	}
	return Match{Match: match, Record: record}, nil
}

// MyMatches lists the actor's matches, newest first.
func (s *Service) MyMatches(ctx context.Context, actor identity.Actor, page db.MatchFilter) ([]db.Match, error) {
	me, err := s.guard.Self(ctx, actor)
	if err != nil || me.ID == 0 {
		return []db.Match{}, err
	}
	return s.archive.MatchesOf(ctx, me, page)
}
