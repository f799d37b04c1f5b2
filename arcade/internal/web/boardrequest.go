package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

const maxRows = 100

// boardRequest is what an address asks for: the options of the command `top`.
type boardRequest struct {
	boards.Choice
	// limit is 0 for the route's own number of rows.
	limit int
}

// readBoardRequest reads the path and the query. An option without a value is left out, as a form sends those.
func readBoardRequest(r *http.Request) (asked boardRequest, err error) {
	values := r.URL.Query()
	asked.Contest = asName(cmp.Or(r.PathValue("name"), values.Get("contest")))
	asked.Around = asName(values.Get("around"))
	asked.Game = strings.ToLower(cmp.Or(r.PathValue("mode"), values.Get("mode")))
	if asked.Game != "" && !slices.Contains(wording.LeaderboardNames(), asked.Game) {
		return boardRequest{}, refusal.New(refusal.NotFound, "there is no mode %.20q", asked.Game)
	}
	err = cmp.Or(
		readOption(values, "period", &asked.Period, boards.ParsePeriod),
		readOption(values, "date", &asked.Day, boards.ParseDay),
		readOption(values, "page", &asked.Page, boards.ParsePage),
		readOption(values, "limit", &asked.limit, parseLimit),
	)
	return asked, cmp.Or(err, asked.Check())
}

func readOption[T any](values url.Values, name string, value *T, parse func(string) (T, error)) (err error) {
	text := strings.TrimSpace(values.Get(name))
	if text == "" {
		return nil
	}
	*value, err = parse(text)
	if err != nil {
		return refusal.New(refusal.Invalid, "the %s cannot be %.20q: %v", name, text, err)
	}
	return nil
}

func parseLimit(text string) (int, error) {
	rows, err := strconv.Atoi(text)
	if err != nil || rows < 1 || rows > maxRows {
		return 0, fmt.Errorf("give a number from 1 to %d", maxRows)
	}
	return rows, nil
}

// asName gives a name one spelling. It replaces bad UTF-8 and NUL, which PostgreSQL rejects.
func asName(text string) string {
	valid := strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "?"), "?")
	return strings.ToLower(strings.TrimSpace(valid))
}

// namesBoard reports whether it asks for a particular board.
func (b boardRequest) namesBoard() bool {
	return b.Game != "" || b.Period != "" || b.Day != 0 || b.Contest != ""
}

func (b boardRequest) window(usualRows int) db.Window { return b.Window(cmp.Or(b.limit, usualRows)) }

// options are all but the mode and the contest, which a board's page has in its path.
func (b boardRequest) options() url.Values {
	values := url.Values{}
	if b.Period != "" {
		values.Set("period", string(b.Period))
	}
	if b.Day != 0 {
		values.Set("date", b.Day.Date())
	}
	if b.Page > 1 {
		values.Set("page", strconv.Itoa(b.Page))
	}
	if b.Around != "" {
		values.Set("around", b.Around)
	}
	if b.limit != 0 {
		values.Set("limit", strconv.Itoa(b.limit))
	}
	return values
}

func (b boardRequest) path() string {
	if b.Contest != "" {
		return "/contest/" + url.PathEscape(b.Contest)
	}
	return "/top/" + b.Game
}

// address is that of the board's own page.
func (b boardRequest) address() string { return withQuery(b.path(), b.options()) }

func withQuery(path string, values url.Values) string {
	return strings.TrimSuffix(path+"?"+values.Encode(), "?")
}

func canonicalBoard(r *http.Request) string {
	asked, err := readBoardRequest(r)
	if err != nil {
		return err.Error()
	}
	if r.PathValue("mode") != "" || r.PathValue("name") != "" {
		return asked.address()
	}
	values := asked.options()
	if asked.Game != "" {
		values.Set("mode", asked.Game)
	}
	if asked.Contest != "" {
		values.Set("contest", asked.Contest)
	}
	return withQuery(r.URL.Path, values)
}
