package console

import (
	"context"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/db"
)

// Service is what the console uses of [service.Service].
type Service interface {
	Runs(context.Context, identity.Actor, service.RunQuery) ([]service.ReviewedRun, error)
	Players(context.Context, identity.Actor, db.PlayerFilter) ([]service.PlayerSummary, error)
	Online(context.Context, identity.Actor) ([]service.Visitor, error)
	Log(context.Context, identity.Actor, service.LogQuery) ([]service.LogEntry, error)
	Matters(context.Context, identity.Actor) (service.Matters, error)
	PlanSweep(context.Context, identity.Actor, service.Sweep) (service.Catch, error)
	Sweep(context.Context, identity.Actor, service.Sweep) (service.Catch, []service.LogEntry, error)
	RunFile(context.Context, identity.Actor, db.RunID) (service.RunFile, error)
	PlayerFile(context.Context, identity.Actor, string) (service.PlayerFile, error)
	Moderate(context.Context, identity.Actor, service.Order) ([]service.LogEntry, error)
	Undo(context.Context, identity.Actor, db.LogID, string) ([]service.LogEntry, error)
}
