package screens

import (
	"fmt"
	"time"

	"arcade.example/snake/db"
)

// nextMaze says how long today's maze lasts. It rounds up, so it never says 0m.
func nextMaze(now time.Time) string {
	minutes := int((db.DayOf(now) + 1).Start().Sub(now.Truncate(time.Minute)) / time.Minute)
	return fmt.Sprintf("Next maze in %dh %dm", minutes/60, minutes%60)
}

// nextMinute is when nextMaze changes.
func nextMinute(now time.Time) time.Time { return now.Truncate(time.Minute).Add(time.Minute) }
