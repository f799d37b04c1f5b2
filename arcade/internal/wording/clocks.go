package wording

import (
	"fmt"
	"time"

	"arcade.example/snake/db"
)

// NextMaze says how long today's maze lasts. It rounds up, so it never says 0m.
func NextMaze(now time.Time) string {
	minutes := int((db.DayOf(now) + 1).Start().Sub(now.Truncate(time.Minute)) / time.Minute)
	return fmt.Sprintf("Next maze in %dh %dm", minutes/60, minutes%60)
}

// NextMinute is when NextMaze changes.
func NextMinute(now time.Time) time.Time { return now.Truncate(time.Minute).Add(time.Minute) }

// timeLeft rounds up, and counts seconds only in the last minute, since thousands of menus may show it.
func timeLeft(now, until time.Time) string {
	left := until.Sub(now)
	switch minutes := int((left + time.Minute - 1) / time.Minute); {
	case left <= time.Minute:
		return fmt.Sprintf("%d s", (left+time.Second-1)/time.Second)
	case minutes < 60:
		return fmt.Sprintf("%dm", minutes)
	case minutes < 48*60:
		return fmt.Sprintf("%dh %dm", minutes/60, minutes%60)
	default:
		return fmt.Sprintf("%dd %dh", minutes/(24*60), minutes/60%24)
	}
}

// ContestClock says how a contest stands, and when that next changes with the time.
func ContestClock(c db.ContestResult, now time.Time) (text string, changes time.Time) {
	until, format := c.Ends, "%s left"
	switch state := c.StateAt(now); {
	case state == db.Upcoming:
		until, format = c.Starts, "starts in %s"
	case state == db.Running:
	case c.Decided():
		return ContestOutcome(c), changes
	default:
		return string(state), changes
	}
	step := time.Minute
	if until.Sub(now) <= time.Minute {
		step = time.Second
	}
	return fmt.Sprintf(format, timeLeft(now, until)), now.Add((until.Sub(now)-1)%step + 1)
}
