package boards

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// sharedRows is how much of each board its viewers share: all that a screen shows.
const sharedRows = 100

// rankings keeps what was last read of each board. The zero value is ready.
type rankings struct {
	mu     sync.Mutex
	boards map[rankingKey]*sharedRanking
}

// rankingKey is a board without its date, so that today's board replaces yesterday's.
type rankingKey struct {
	mode    engine.Mode
	period  db.Period
	contest db.ContestID
}

func (r *rankings) of(board db.Board) *sharedRanking {
	key := rankingKey{board.Mode, board.Period(), board.Contest()}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.boards == nil {
		r.boards = map[rankingKey]*sharedRanking{}
	}
	if r.boards[key] == nil {
		r.boards[key] = &sharedRanking{turn: make(chan struct{}, 1)}
	}
	return r.boards[key]
}

type sharedRanking struct {
	// reads counts the reads of the ranking that have begun.
	reads atomic.Int64
	// turn guards latest. Unlike a mutex, it lets a viewer give up waiting.
	turn   chan struct{}
	latest rankingRead
}

type rankingRead struct {
	db.Ranking
	board  db.Board
	number int64
}

// standings returns the top of the board and the viewer's entry. They are never stale, as each viewer asks the
// database for the board's version, and the ranking is read again if that has changed.
func (r *sharedRanking) standings(
	ctx context.Context, database *db.DB, board db.Board, limit int, viewer db.Fingerprint,
) (db.Standings, error) {
	readsBefore := r.reads.Load()
	version, own, err := database.VersionAndEntry(ctx, board, viewer)
	if err != nil {
		return db.Standings{}, err
	}
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return db.Standings{}, ctx.Err()
	}
	// A read that began after the viewer asked is new enough, even if the board has changed again since.
	fresh := r.latest.Version == version || r.latest.number > readsBefore
	if r.latest.board != board || !fresh {
		next := rankingRead{board: board, number: r.reads.Add(1)}
		if next.Ranking, err = database.Ranking(ctx, board, sharedRows); err != nil {
			return db.Standings{}, err
		}
		r.latest = next
	}
	return r.latest.standings(limit, own), nil
}

func (r rankingRead) standings(limit int, own db.Entry) db.Standings {
	if own.Run != 0 {
		own.Rank = r.RankOf(int(own.Points()))
	}
	return db.Standings{Entries: slices.Clone(r.Entries[:min(limit, len(r.Entries))]), Own: own, Players: r.Players}
}
