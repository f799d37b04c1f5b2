package tui

import (
	"fmt"
	"time"

	"arcade.example/snake/db"
)

// nextMaze says how long today's maze lasts. It rounds up, so it never says 0m.
func (a *app) nextMaze() string {
	minutes := int((db.DayOf(a.now) + 1).Start().Sub(a.now.Truncate(time.Minute)) / time.Minute)
	return fmt.Sprintf("Next maze in %dh %dm", minutes/60, minutes%60)
}

// nextMinute is when nextMaze changes.
func (a *app) nextMinute() time.Time { return a.now.Truncate(time.Minute).Add(time.Minute) }
