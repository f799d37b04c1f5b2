package home

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// menuNews is the visitor's own reasons to play: their bests, their streak, and who has passed them.
type menuNews struct {
	boards *boards.Service
	// seen is when they last saw such news before this session, so that it stays for the whole of this one.
	seen       time.Time
	overview   boards.Overview
	overviewOf overviewKey
}

// overviewKey is what must change for the overview to be loaded again. It leaves the database's revision out, as
// thousands of open menus must not each ask after every save.
type overviewKey struct {
	// lastRun is the session's, once it is saved.
	lastRun db.RunID
	day     db.Day
}

func (m *menu) followNews() {
	key := overviewKey{day: db.DayOf(m.Now)}
	if run := m.session.LastScored(); run != nil {
		key.lastRun = run.Receipt.Status().Run
	}
	if m.session.Self().Guest || m.session.KeyIsNew() || key == m.overviewOf {
		return
	}
	m.overviewOf = key
	load := func(ctx context.Context) (boards.Overview, error) {
		return m.boards.Overview(ctx, m.session.Actor, m.seen)
	}
	tui.FetchOr(m.UI, tui.ForPage, load, func(overview boards.Overview) {
		m.overview = overview
		if m.Top() == m && slices.ContainsFunc(overview.Places, func(p db.Place) bool { return p.PassedBy != "" }) {
			m.session.ChangeSettings(func(s *identity.Settings) { s.NewsSeen = m.Now.UTC() })
		}
	}, tui.IgnoreFailure)
}

// best is the stored one, or one from this session that is not stored. It is 0 for none.
func (m *menu) best(mode engine.Mode) db.Points {
	best := m.session.Best(session.Spec{Variant: game.SoloIn(mode), Day: db.DayOf(m.Now)})
	for _, place := range m.overview.Places {
		if place.Mode == mode {
			best = best.Or(place.Points())
		}
	}
	return best
}

// headlines are the reasons to play that will not wait, the most pressing first.
func (m *menu) headlines() (lines []widget.Line) {
	if m.session.Bulletin().Waiting {
		lines = append(lines, widget.Gold("Someone is waiting in Versus"))
	}
	for _, contest := range featuredContests(m.session, m.Now) {
		clock, _ := wording.ContestClock(contest, m.Now)
		if contest.Decided() { // The winners may take several rows.
			lines = append(lines, widget.Wrap(newsWidth, widget.Gold(contest.Name+": "+clock))...)
		} else {
			lines = append(lines, widget.Gold(widget.Normal(contest.Name).Clipped(newsWidth-len(clock)-2).Text+": "+clock))
		}
	}
	lines = append(lines, m.ownPodiumLines()...)
	const mostPassings = 2
	passings := slices.DeleteFunc(slices.Clone(m.overview.Places), func(p db.Place) bool { return p.PassedBy == "" })
	for _, place := range passings[:min(len(passings), mostPassings)] {
		lines = append(lines, widget.Gold(fmt.Sprintf("%s beat your %s", place.PassedBy, place.Mode)))
	}
	return lines
}

func (m *menu) dailyLines() []widget.Line {
	today := "unplayed"
	if best := m.best(engine.Daily); best > 0 {
		today = widget.Plural(int(best), "apple")
	}
	lines := []widget.Line{widget.Normal("Today's maze: " + today)}
	if m.overview.Streak > 0 {
		lines = append(lines, widget.Normal("Streak: "+widget.Plural(m.overview.Streak, "day")))
	}
	return lines
}

// newsTopic is a part of the news that belongs to one of the menu's items.
type newsTopic uint8

const (
	ofPodium newsTopic = iota + 1
	ofPeople
	ofGroups
)

// briefNews stands in for the column of news: the chosen item's topic, or else the visitor's standing, or else the one
// line that matters most.
func (m *menu) briefNews(topic newsTopic, standing []widget.Line) []widget.Line {
	podium, here := m.podiumLine(), m.hereLine()
	switch {
	case topic == ofPodium && podium.Text != "":
		return []widget.Line{podium}
	case topic == ofPeople && here.Text != "":
		return []widget.Line{here}
	case topic == ofGroups && len(m.groupNews.places) > 0:
		return m.groupNews.places[:2]
	case len(standing) > 0:
		return standing
	}
	lines := m.headlines()
	if here.Text != "" {
		lines = append(lines, here)
	}
	return append(lines, m.dailyLines()...)[:1]
}

// drawNews fills a column beside the items with as much as it holds. It always has room for who is here.
func (m *menu) drawNews(room widget.Rect) {
	const leastHereRows = 2
	lines := slices.Concat(m.headlines(), m.dailyLines(), m.groupNews.places)
	lines = lines[:min(len(lines), room.Height-2-leastHereRows)]
	lines = append(lines, widget.Line{}, widget.Dim("HERE NOW"))
	lines = append(lines, m.hereLines(min(peopleShown, room.Height-len(lines)))...)
	records := []widget.Line{widget.Normal("All still to be set")}
	for i, run := range m.session.Bulletin().Records {
		points := wording.Points(run.Points())
		name := names.Shorten(run.Player, names.Max)
		records = append(records[:i], widget.Normal(fmt.Sprintf("♦ %-16s %s %s", name, points, run.Mode)))
	}
	if len(lines)+2 < room.Height {
		lines = append(append(lines, widget.Line{}, widget.Dim("LATEST RECORDS")), records...)
	}
	for i, l := range lines[:min(len(lines), room.Height)] {
		m.Put(room.X, room.Y+i, l.Clipped(room.Width))
		if strings.HasPrefix(l.Text, "♦") {
			m.Put(room.X, room.Y+i, widget.Gold("♦"))
		}
	}
}
