package db

import "time"

// Day counts UTC days since 1970.
type Day int

const (
	secondsPerDay = 24 * 60 * 60
	daysInWeek    = 7
)

// DayOf returns the UTC day that t falls in.
func DayOf(t time.Time) Day { return Day(t.Unix() / secondsPerDay) }

// Start returns the day's first instant.
func (d Day) Start() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// Date returns the day as YYYY-MM-DD.
func (d Day) Date() string { return d.Start().Format(time.DateOnly) }

// Weekday counts from 0 on Monday. Day 0 was a Thursday.
func (d Day) Weekday() int { return int(d+3) % daysInWeek }

// monday starts the day's ISO week.
func (d Day) monday() Day { return d - Day(d.Weekday()) }

// Period is a kind of [Scope], by the name that users know.
type Period string

// A week is an ISO week, and both it and a day are in UTC.
const (
	PeriodAll     Period = "all"
	PeriodWeek    Period = "week"
	PeriodDay     Period = "day"
	PeriodContest Period = "contest"
)

// Periods returns the periods in which every mode has boards, longest first.
func Periods() []Period { return []Period{PeriodAll, PeriodWeek, PeriodDay} }

// Scope says which runs a board takes: all of them, or those of a day, a week or a contest.
// The zero Scope is all time. The others come from [Period.Around] and [Contest.Board].
type Scope struct {
	// days is 0, unless the scope is a day or a week that begins on first.
	first, days Day
	contest     ContestID
}

// Around returns the day or the week that holds a day. For any other period it returns all time.
func (p Period) Around(day Day) Scope {
	switch p {
	case PeriodDay:
		return Scope{first: day, days: 1}
	case PeriodWeek:
		return Scope{first: day.monday(), days: daysInWeek}
	default:
		return Scope{}
	}
}

// Period says which kind of scope it is.
func (s Scope) Period() Period {
	switch {
	case s.contest != 0:
		return PeriodContest
	case s.days == 0:
		return PeriodAll
	case s.days == 1:
		return PeriodDay
	}
	return PeriodWeek
}

// Contest is 0 unless the scope is a contest.
func (s Scope) Contest() ContestID { return s.contest }

// First is the first day of a day or a week, and otherwise 0.
func (s Scope) First() Day { return s.first }

// Date is the first day of a day or a week as YYYY-MM-DD, and otherwise empty.
func (s Scope) Date() string {
	if s.days == 0 {
		return ""
	}
	return s.first.Date()
}

// Holds reports whether a day is in the scope. All time and a contest hold every day.
func (s Scope) Holds(day Day) bool { return s.days == 0 || s.Period().Around(day) == s }

// Shifted moves a day or a week on by a number of days or weeks. Any other scope stays as it is.
func (s Scope) Shifted(steps int) Scope {
	s.first += Day(steps) * s.days
	return s
}
