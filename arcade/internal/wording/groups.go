package wording

import (
	"fmt"
	"strconv"

	"arcade.example/snake/db"
)

// Weekdays head the scores of a group's table.
func Weekdays() []string { return []string{"MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN"} }

// DayScore is a score in a group's table, or a dash for a day without one.
func DayScore(score int) string {
	if score == 0 {
		return "-"
	}
	return strconv.Itoa(score)
}

// GroupFacts says whose a group is, and gives its owner the code.
func GroupFacts(g db.Group) string {
	facts := fmt.Sprintf("Members: %d.", g.Members)
	if g.Owner != "" {
		facts += " Owner: " + g.Owner + "."
	}
	if g.Code != "" {
		facts += " Code: " + string(g.Code)
	}
	return facts
}

// Closure is empty for a group that is open.
func Closure(g db.Group) string {
	if g.ClosedFor == "" {
		return ""
	}
	return "closed by a moderator: " + g.ClosedFor
}

// LeftGroup tells someone who has left a group, which is given as it was before.
func LeftGroup(g db.Group) string {
	if g.Members == 1 {
		return "You were the last in " + g.Name + ", so it is gone"
	}
	return "You have left " + g.Name
}
