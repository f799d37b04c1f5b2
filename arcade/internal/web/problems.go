package web

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"arcade.example/snake/arcade/internal/refusal"
)

// problem is a refusal in the words of a web page.
type problem struct {
	Code        refusal.Code
	Title, Text string
	advice
	// MayPass is set if the same address may work later. The page then looks again by itself.
	MayPass bool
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
	errTooMany = problem{refusal.TooMany, "Too many requests", "Your address has asked for a lot at once.",
		aboutWaiting, true}
	errBusy   = problem{refusal.Unavailable, "The arcade is busy", "It has a lot to answer just now.", aboutWaiting, true}
	errBroken = problem{refusal.Internal, "Something went wrong", "It has been logged.", aboutWaiting, false}
)

func (p problem) Error() string { return p.Title }

// or gives advice to something that is missing, and has none.
func (p problem) or(ifMissing advice) problem {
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
		return problem{Code: refusal.Unavailable, Title: "Out of order", Text: sentence(s.Node.Explain(err)), MayPass: true}
	}
	return problem{Code: why.Code, Title: cmp.Or(titles[why.Code], "That cannot be shown"), Text: sentence(why.Message)}
}

// sentence takes a refusal's words, which start with an ASCII character.
func sentence(words string) string { return strings.ToUpper(words[:1]) + words[1:] + "." }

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
