package web

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// problem is a refusal in the words of a web page.
type problem struct {
	Code        refusal.Code
	Title, Text string
	advice
	// Temporary is set if the same address may work later. The page then looks again by itself.
	Temporary bool
}

// advice is what a visitor can do about a problem. A refusal's own advice names terminal commands, so it is left out.
type advice struct {
	Advice string
	// A link, or a command to type, may follow.
	URL, Label string
	Command    string
}

func linkTo(url, label, why string) advice { return advice{Advice: why, URL: url, Label: label} }

var (
	aboutPages    = linkTo("/", "To the front page", "Check the address for a slip.")
	aboutBoards   = linkTo("/top/classic", "To the leaderboards", "Each mode has boards up to today, by UTC.")
	aboutContests = linkTo("/contests", "To the contests", "It may have been cancelled before it started.")
	aboutPlayers  = linkTo("/#lookup", "Look up another name", "Check the spelling. Players can change their names.")
	aboutRuns     = linkTo("/top/classic", "To the leaderboards", "It may have been withdrawn, or hidden by a moderator.")
	aboutMatches  = linkTo("/top/versus", "To the ratings", "Only public matches and finals have replays here.")
	aboutScreen   = linkTo("/screen", "To the projector", "Without a choice, the projector follows the contests.")
	aboutWaiting  = advice{Advice: "Wait a few seconds, and try again."}
)

var (
	errTooMany = problem{Code: refusal.TooMany, Title: "Too many requests",
		Text: "Your address has asked for a lot at once.", advice: aboutWaiting, Temporary: true}
	errBusy = problem{Code: refusal.Unavailable, Title: "The arcade is busy",
		Text: "It has a lot to answer just now.", advice: aboutWaiting, Temporary: true}
	errBroken = problem{Code: refusal.Internal, Title: "Something went wrong",
		Text: "It has been logged.", advice: aboutWaiting}
)

func (p problem) Error() string { return p.Title }

// withAdvice adds a route's advice to a "not found" that has none of its own.
func (p problem) withAdvice(ifMissing advice) problem {
	if p.Code == refusal.NotFound && p.advice == (advice{}) {
		p.advice = ifMissing
	}
	return p
}

var statuses = map[refusal.Code]int{
	refusal.NotFound:    http.StatusNotFound,
	refusal.Invalid:     http.StatusBadRequest,
	refusal.Denied:      http.StatusForbidden,
	refusal.Conflict:    http.StatusConflict,
	refusal.TooMany:     http.StatusTooManyRequests,
	refusal.Unavailable: http.StatusServiceUnavailable,
	refusal.Internal:    http.StatusInternalServerError,
}

var titles = map[refusal.Code]string{
	refusal.NotFound: "Not here",
	refusal.Invalid:  "That address has a mistake",
}

func noSuchPage(*http.Request) (response, error) {
	return response{}, refusal.New(refusal.NotFound, "there is no such page")
}

func (s *Site) blocked(why error) problem {
	return problem{Code: refusal.Denied, Title: "Blocked", Text: sentence(s.Node.Explain(why))}
}

// problemOf words any error for a browser.
func (s *Site) problemOf(err error) problem {
	if p, worded := errors.AsType[problem](err); worded {
		return p
	}
	why, refused := refusal.In(err)
	if !refused {
		text := sentence(s.Node.Explain(err))
		return problem{Code: refusal.Unavailable, Title: "Out of order", Text: text, Temporary: true}
	}
	return problem{Code: why.Code, Title: cmp.Or(titles[why.Code], "That cannot be shown"), Text: sentence(why.Message)}
}

func sentence(words string) string { return widget.Capitalised(words) + "." }

// refuse answers a request that failed, with the status for the error's code.
func (s *Site) refuse(w http.ResponseWriter, r *http.Request, err error) {
	p := s.problemOf(err)
	if p.Code == refusal.TooMany || p.Code == refusal.Unavailable {
		w.Header().Set("Retry-After", "5")
	}
	var resp response // Neither way of making it calls anything that can fail.
	if isAPI(r) {
		text := strings.TrimSpace(p.Text + " " + p.Advice + " " + p.Command)
		resp, _ = asJSON(map[string]string{"error": text}, nil)
	} else {
		resp, _ = render(s, r, "problem", p.Title, p)
	}
	resp.status = statuses[p.Code]
	resp.write(w, r)
}
