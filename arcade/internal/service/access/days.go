package access

import (
	"time"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// CheckBegun refuses a day whose period is still to come, so that nobody sees a board or a maze early.
func CheckBegun(period db.Period, day db.Day) error {
	if today := db.DayOf(time.Now()); period.Around(day).First() > today {
		return refusal.New(refusal.NotFound, "%s is still to come", day.Date()).
			WithAdvice("today is %s, in UTC", today.Date())
	}
	return nil
}
