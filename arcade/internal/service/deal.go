package service

import (
	"encoding/binary"
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/db"
)

// deal sets up a new run. It does not touch the database.
func (s *Service) deal(variant game.Variant) presence.Deal {
	deal := presence.Deal{Variant: variant, Seed: s.seeds(), Day: db.DayOf(time.Now())}
	if deal.Daily() {
		deal.Seed = binary.BigEndian.Uint64(s.Access.Derive(string(deal.Mode), fmt.Sprint(deal.Day)))
	}
	return deal
}
