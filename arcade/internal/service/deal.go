package service

import (
	"encoding/binary"
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// deal sets up a new run. It does not touch the database.
func (s *Service) deal(mode engine.Mode) presence.Deal {
	setup := engine.Setup{Rules: engine.Rules, Mode: mode, Seed: s.seeds()}
	deal := presence.Deal{Setup: setup, Day: db.DayOf(time.Now())}
	if mode.Daily() {
		deal.Seed = binary.BigEndian.Uint64(s.Access.Derive(string(mode), fmt.Sprint(deal.Day)))
	}
	return deal
}
