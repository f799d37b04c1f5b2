package moderation

import (
	"context"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// checkFinal refuses an act on a contest's final that could not be carried out. A final is in a server's memory, which
// hears of these acts from the log. So all that can be known of it here is who sits in it.
func (s *Service) checkFinal(ctx context.Context, act db.Act) error {
	switch act.Action {
	case db.ActionFinal:
		return s.checkMayCallFinal(ctx, act.Subject)
	case db.ActionStartFinal:
		return s.checkMayStartFinal(ctx, act.Subject)
	case db.ActionEndFinal:
		called, err := s.db.Log(ctx, db.LogFilter{Action: db.ActionFinal, Limit: 1})
		if err == nil && (len(called) == 0 || called[0].Subject != act.Subject) {
			return refusal.New(refusal.Conflict, "%s has no final to end", act.Subject)
		}
		return err
	default:
		return nil
	}
}

func (s *Service) checkMayCallFinal(ctx context.Context, contest string) error {
	if _, err := s.contests.Finalists(ctx, contest); err != nil {
		return err
	}
	if _, err := s.seatedInFinal(ctx, contest); err != nil {
		return err
	}
	servers, err := s.db.Nodes(ctx)
	if err == nil && len(servers) == 0 {
		return refusal.New(refusal.Unavailable, "no server is running to hold the final")
	}
	return err
}

func (s *Service) checkMayStartFinal(ctx context.Context, contest string) error {
	seated, err := s.seatedInFinal(ctx, contest)
	if err == nil && seated < 2 {
		return refusal.New(refusal.Conflict, "the final of %s takes two finalists, and has %d seated", contest, seated).
			WithAdvice("`admin final %s` invites them", contest)
	}
	return err
}

// seatedInFinal counts those who wait for a contest's final to start. It refuses while any final is being played.
func (s *Service) seatedInFinal(ctx context.Context, contest string) (seated int, err error) {
	s.node.AwaitReports(ctx)
	online, err := s.online(ctx)
	for _, v := range online {
		if v.Final.Playing {
			return 0, refusal.New(refusal.Conflict, "the final of %s is being played", v.Final.Contest).
				WithAdvice("wait for its end, or call it off with `admin end-final %s`", v.Final.Contest)
		}
		if v.Final.Contest == contest {
			seated++
		}
	}
	return seated, err
}
