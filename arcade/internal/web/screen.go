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
	// Next is a contest that is about to start.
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
	if asked.OfRatings() || asked.Page != 0 || asked.Around != "" {
		return response{}, refusal.New(refusal.Invalid, "the screen shows the top of a solo mode or of a contest")
	}
	var page screenPage
	query := asked.Query()
	if !asked.namesBoard() {
		featured, err := s.Contests.Featured(r.Context())
		if err != nil {
			return response{}, err
		}
		query = cmp.Or(boardToShow(featured), query)
		page.Result = resultToHold(featured)
		page.Next = nextToStart(featured)
	}
	rows := min(cmp.Or(asked.limit, screenRows), screenRows)
	page.Board, err = s.readTable(r.Context(), query, db.First(rows))
	if err != nil {
		return response{}, err
	}
	if contest := page.Board.Contest; contest != nil && asked.namesBoard() {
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

// boardToShow is the first contest's that can be played or has been, or nil.
func boardToShow(featured []db.ContestResult) boards.Query {
	for _, contest := range featured {
		if contest.State == db.Running || contest.Players > 0 {
			return boards.OfContest(contest.Name)
		}
	}
	return nil
}

// resultToHold is the latest result, until it has had its turn. So a contest that starts as another ends does not take
// that one's moment.
func resultToHold(featured []db.ContestResult) *result {
	played := slices.DeleteFunc(slices.Clone(featured), func(c db.ContestResult) bool {
		return c.State == db.Ended && c.Players == 0
	})
	for _, contest := range played {
		if contest.State == db.Ended && !contests.IsSuperseded(contest.Ends, played, time.Now()) {
			return resultOf(contest)
		}
	}
	return nil
}

func nextToStart(featured []db.ContestResult) *db.ContestResult {
	for _, contest := range featured {
		if contest.State == db.Upcoming {
			return &contest
		}
	}
	return nil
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
