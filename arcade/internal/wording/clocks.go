package wording

import (
	"fmt"
	"time"

	"arcade.example/snake/db"
)

// firstMaze is the day of maze number 1, in every arcade.
var firstMaze = db.DayOf(time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC))

// MazeTitle names a day's maze by its number.
func MazeTitle(day db.Day) string { return fmt.Sprint("Snake #", int(day-firstMaze)+1) }

// NextMaze says how long today's maze lasts. It rounds up, so it never says 0m.
func NextMaze(now time.Time) string {
	midnight := (db.DayOf(now) + 1).Start()
	minutes := int(midnight.Sub(now.Truncate(time.Minute)) / time.Minute)
	return fmt.Sprintf("Next maze in %dh %dm", minutes/60, minutes%60)
}

// NextMinute is when NextMaze changes.
func NextMinute(now time.Time) time.Time { return now.Truncate(time.Minute).Add(time.Minute) }

// SecondsLeft rounds up.
func SecondsLeft(now, until time.Time) int {
	return int((until.Sub(now) + time.Second - 1) / time.Second)
}

// TimeLeft rounds up. It counts seconds only in the last minute, since each change repaints thousands of menus.
func TimeLeft(now, until time.Time) string {
	left := until.Sub(now)
	switch minutes := int((left + time.Minute - 1) / time.Minute); {
	case left <= time.Minute:
		return fmt.Sprintf("%d s", SecondsLeft(now, until))
	case minutes < 60:
		return fmt.Sprintf("%dm", minutes)
	case minutes < 48*60:
		return fmt.Sprintf("%dh %dm", minutes/60, minutes%60)
	default:
		return fmt.Sprintf("%dd %dh", minutes/(24*60), minutes/60%24)
	}
}

// ContestClock says how a contest stands, and when that text next changes. The time is zero once the contest is over.
func ContestClock(c db.ContestResult, now time.Time) (text string, changes time.Time) {
	switch state := c.StateAt(now); {
	case state == db.Upcoming:
		return "starts in " + TimeLeft(now, c.Starts), NextCountdownStep(now, c.Starts)
	case state == db.Running:
		return TimeLeft(now, c.Ends) + " left", NextCountdownStep(now, c.Ends)
	case c.Decided():
		return ContestOutcome(c), time.Time{}
	default:
		return string(state), time.Time{}
	}
}

// NextCountdownStep is when a countdown next changes, or zero once it has run out. Its last minute goes by seconds.
func NextCountdownStep(now, until time.Time) time.Time {
	left := until.Sub(now)
	if left <= 0 {
		return time.Time{}
	}
	step := time.Minute
	if left <= time.Minute {
		step = time.Second
	}
	return now.Add((left-1)%step + 1)
}
