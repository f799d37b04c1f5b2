package web

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

const (
	screenRows = 10
	// rowsBelowWinner leave room for the winner's name.
	rowsBelowWinner = 5
	winnersNamed    = 3
)

// screenPage is what the projector shows beside the game.
type screenPage struct {
	// While there is a Final, it has the whole screen.
	Final *finalNews
	// Result, if there is one, takes the game's place.
	Result *result
	Board  table
	// Next is a contest that is about to start, unless the board is that one's.
	Next *db.ContestResult
	// Replay is the run to show while nobody is playing.
	Replay db.RunID
}

// result is who won a contest, and with what.
type result struct {
	Contest, Winners string
	Points           db.Points
}

func resultOf(c db.ContestResult) *result {
	if len(c.Winners) == 0 {
		return nil
	}
	return &result{c.Name, wording.JoinNames(c.Winners, winnersNamed), c.Leader.Points()}
}

func (s *Site) screen(r *http.Request) (response, error) {
	asked, err := readBoardRequest(r)
	if err != nil {
		return response{}, err
	}
	if asked.OfRatings() {
		return response{}, refusal.New(refusal.Invalid, "the screen shows a solo mode or a contest")
	}
	var page screenPage
	query := asked.Query()
	if !asked.namesBoard() {
		featured, err := s.Contests.Featured(r.Context())
		if err != nil {
			return response{}, err
		}
		query = page.follow(featured, query)
	}
	page.Board, err = s.readTable(r.Context(), query, db.First(cmp.Or(asked.limit, screenRows)))
	if err != nil {
		return response{}, err
	}
	if contest := page.Board.Contest; contest != nil && page.Result == nil {
		page.Result = resultOf(*contest)
	}
	if page.Result != nil {
		page.Board.Entries = page.Board.Entries[:min(len(page.Board.Entries), rowsBelowWinner)]
	}
	bulletin := s.Node.Roster.Bulletin()
	page.Final = newsOf(bulletin.Final)
	page.Replay = replayFor(page.Board, bulletin.Records)
	return render(s, r, "screen", "Snake over SSH", page)
}

// follow takes what it needs from the featured contests. It returns the board to show: the first contest's that has
// one worth showing, or else the usual one.
func (page *screenPage) follow(featured []db.ContestResult, usual boards.Query) boards.Query {
	var shown boards.Query
	for _, contest := range featured {
		if contest.State == db.Upcoming {
			page.Next = &contest
			break
		}
		if shown == nil && (contest.State == db.Running || contest.Players > 0) {
			shown = boards.OfContest(contest.Name)
		}
		// Without this, a contest that starts as another ends would take that one's moment.
		if page.Result == nil && time.Since(contest.Ends) < contests.ResultHeld {
			page.Result = resultOf(contest)
		}
	}
	return cmp.Or(shown, usual)
}

// replayFor picks the latest run on the board, or else the latest record. It returns 0 if there is neither.
func replayFor(board table, records []db.Run) db.RunID {
	switch {
	case len(board.Entries) > 0:
		return slices.MaxFunc(board.Entries, func(a, b db.Entry) int { return cmp.Compare(a.Run, b.Run) }).Run
	case len(records) > 0:
		return records[0].ID
	}
	return 0
}
