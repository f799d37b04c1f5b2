package service

import (
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/accounts"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/arcade/internal/service/runs"
)

// This file is temporary. It keeps ui/screens and parts of web compiling until they take the subject services.

//nolint:revive // Each is documented in its own package.
type (
	BoardQuery  = boards.Query
	Leaderboard = boards.Leaderboard
	ModeBest    = boards.ModeBest
	Overview    = boards.Overview
	Profile     = boards.Profile
	Ratings     = boards.Ratings
	Targets     = boards.Targets
	Match       = runs.Match
	Replay      = runs.Replay
)

//nolint:revive // Each is documented in its own package.
const (
	MaxReason = access.MaxReason
	Versus    = boards.Versus
)

//nolint:revive // Each is documented in its own package.
var (
	Featured = contests.Featured
	QueryFor = boards.QueryFor
)

type (
	bridgedAccounts = accounts.Service
	bridgedBoards   = boards.Service
	bridgedRuns     = runs.Service
)

// bridge gives [Service] the methods of three subject services. Two lines in service.go go with it.
type bridge struct {
	*bridgedAccounts
	*bridgedBoards
	*bridgedRuns
}
