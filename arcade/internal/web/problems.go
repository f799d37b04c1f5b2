package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"arcade.example/snake/arcade/internal/refusal"
)

// problem is a refusal in the words of a web page.
type problem struct {
	Code  refusal.Code
	Title string
	Text  string
}

func (p problem) Error() string { return p.Title }

var (
	errTooMany = problem{refusal.TooMany, "Too many requests",
		"Your address has asked for a lot at once. Wait a few seconds, and try again."}
	errBusy   = problem{refusal.Unavailable, "The arcade is busy", "Try again in a few seconds."}
	errBroken = problem{refusal.Internal, "Something went wrong", "It has been logged. Try again."}
)

var statuses = map[refusal.Code]int{
	refusal.NotFound:    http.StatusNotFound,
	refusal.Invalid:     http.StatusBadRequest,
	refusal.Denied:      http.StatusForbidden,
	refusal.Conflict:    http.StatusConflict,
	refusal.TooMany:     http.StatusTooManyRequests,
	refusal.Unavailable: http.StatusServiceUnavailable,
	refusal.Internal:    http.StatusInternalServerError,
}

func badRequest(format string, args ...any) error {
	return problem{refusal.Invalid, "That address has a mistake", fmt.Sprintf(format, args...)}
}

func noSuchPage(*http.Request) (response, error) {
	return response{}, refusal.New(refusal.NotFound, "there is no such page")
}

// problemOf words any error for a browser. It leaves out a refusal's advice, which names terminal commands.
func (s *Site) problemOf(err error) problem {
	if p, worded := errors.AsType[problem](err); worded {
		return p
	}
	why, refused := refusal.In(err)
	switch {
	case !refused:
		return problem{refusal.Unavailable, "Out of order", "Sorry, " + s.Node.Explain(err) + "."}
	case why.Code == refusal.NotFound:
		return problem{why.Code, "Not here", "Sorry, " + why.Message + ". The leaderboards link to all that there is."}
	default:
		return problem{why.Code, "That cannot be shown", "Sorry, " + why.Message + "."}
	}
}

// refuse answers a request that failed, with the status for the error's code.
func (s *Site) refuse(w http.ResponseWriter, r *http.Request, err error) {
	p := s.problemOf(err)
	if p.Code == refusal.TooMany || p.Code == refusal.Unavailable {
		w.Header().Set("Retry-After", "5")
	}
	var resp response
	if isAPI(r) {
		resp.contentType = "application/json"
		resp.body, _ = json.Marshal(map[string]string{"error": p.Text})
	} else {
		resp.contentType = htmlType
		resp.body, _ = fill(s, r, "problem", p.Title, p) // This template calls nothing that can fail.
	}
	resp.write(w, r, statuses[p.Code])
}
