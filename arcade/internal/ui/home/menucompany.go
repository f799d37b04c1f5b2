package home

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service/groups"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

const (
	tablesShown = 2
	peopleShown = 4
	// leastTableGap keeps a menu from reading its tables again after every save.
	leastTableGap = 10 * time.Second
)

// menuCompany is what the menu tells of other people: who is here, and how the visitor's groups stand.
type menuCompany struct {
	groupNews groupNews
	// groupNewsOf and revision say what the news was read for. A new revision has it read again, but not before nextRead.
	groupNewsOf groupNewsKey
	revision    int64
	nextRead    time.Time

	// people are the first few others who are here, out of othersHere. They were picked from the crowd peopleOf.
	people     []presence.Person
	othersHere int
	peopleOf   *presence.Crowd
}

// groupNews is what the menu keeps of the visitor's groups.
type groupNews struct {
	mates db.Groupmates
	// places has two lines for each group.
	places []widget.Line
}

// groupNewsKey changes with whatever the visitor does to their own groups and tables.
type groupNewsKey struct {
	overviewKey
	// self is looked up again whenever they make, join or leave a group.
	self *identity.Self
}

// followPeople picks the people to name, whenever the crowd has changed.
func (m *menu) followPeople() {
	if crowd := m.session.Bulletin().Crowd; crowd != m.peopleOf {
		others := m.session.Others(m.groupNews.mates, peopleShown)
		m.people = others.People
		m.othersHere = others.Size()
		m.peopleOf = crowd
	}
}

// followGroups reads the groups' news at once after the visitor's own doings, and now and then after anyone else's.
// It returns when to call it again, or zero.
func (m *menu) followGroups() time.Time {
	self, news := m.session.Self(), m.session.Bulletin()
	if self.ID == 0 {
		return time.Time{}
	}
	key := groupNewsKey{m.overviewOf, self}
	if key == m.groupNewsOf {
		if len(m.groupNews.mates) == 0 || news.Revision == m.revision {
			return time.Time{}
		}
		if m.Now.Before(m.nextRead) {
			return m.nextRead
		}
	}
	m.groupNewsOf = key
	m.revision = news.Revision
	m.nextRead = m.Now.Add(leastTableGap + news.Crowd.NewsGap())
	m.readGroupNews(self.Name, key.day)
	return time.Time{}
}

func (m *menu) readGroupNews(player string, today db.Day) {
	load := func(ctx context.Context) (news groupNews, err error) {
		news.mates, err = m.groups.Mates(ctx, m.session.Actor)
		if err != nil || len(news.mates) == 0 {
			return news, err
		}
		tables, err := m.groups.Tables(ctx, m.session.Actor, today, tablesShown)
		for _, table := range tables {
			news.places = append(news.places, placeIn(table, player), yetToPlay(table, player, today))
		}
		return news, err
	}
	tui.FetchOr(m.UI, tui.ForAside, load, func(news groupNews) {
		m.groupNews = news
		m.peopleOf = nil
	}, tui.IgnoreFailure)
}

func placeIn(table groups.Table, player string) widget.Line {
	own := table.RowOf(player)
	if own.Rank == 0 {
		return widget.Normal(table.Name + ": unlisted")
	}
	if own.Points == 0 {
		return widget.Normal(table.Name + ": no points yet")
	}
	place := fmt.Sprintf("%s: #%d of %d", table.Name, own.Rank, len(table.Rows))
	if withPoints := place + ", " + widget.Plural(own.Points, "point"); len(withPoints) <= newsWidth {
		place = withPoints
	}
	return widget.Normal(place)
}

func yetToPlay(table groups.Table, player string, today db.Day) widget.Line {
	others := slices.DeleteFunc(table.YetToPlay(today), func(name string) bool { return name == player })
	switch {
	case table.Members == 1 && table.Code != "":
		return widget.Dim("Pass its code on: see Groups")
	case len(others) == 0:
		return widget.Dim("The others have played today")
	}
	return widget.Dim(namesWithin(newsWidth, "Yet to play: ", others, len(others)))
}

// namesWithin lists as many names after a label as fit a width, and counts the rest of a total.
func namesWithin(width int, label string, names []string, total int) string {
	for shown := len(names); shown > 0; shown-- {
		text := label + strings.Join(names[:shown], ", ")
		if shown < total {
			text += fmt.Sprint(" +", total-shown)
		}
		if len(text) <= width {
			return text
		}
	}
	return label + widget.Plural(total, "other")
}

// hereLine is empty if nobody else is here.
func (m *menu) hereLine() widget.Line {
	if m.othersHere == 0 {
		return widget.Line{}
	}
	var here []string
	for _, person := range m.people {
		here = append(here, person.Player)
	}
	return widget.Normal(namesWithin(m.Width, "Here now: ", here, m.othersHere))
}

// hereLines name who is here, on at most so many rows.
func (m *menu) hereLines(rows int) (lines []widget.Line) {
	if bots := m.session.Bulletin().Crowd.Bots; m.othersHere == 0 && len(bots) > 0 {
		return []widget.Line{widget.Normal(widget.Plural(len(bots), "bot") + " to challenge")}
	}
	if m.othersHere == 0 {
		return []widget.Line{widget.Normal("Nobody else just now")}
	}
	named := min(len(m.people), rows)
	if named == rows && named < m.othersHere {
		named--
	}
	for _, person := range m.people[:named] {
		tone := widget.Normal
		if person.Groupmate {
			tone = widget.Accent
		}
		lines = append(lines, tone(fmt.Sprintf("%-16s %s", names.Shorten(person.Player, names.Max), wording.Doing(person))))
	}
	if rest := m.othersHere - named; rest > 0 && named > 0 {
		lines = append(lines, widget.Dim(fmt.Sprintf("and %d more", rest)))
	} else if rest > 0 {
		lines = append(lines, widget.Normal(widget.Plural(rest, "other")))
	}
	return lines
}

// podiumLine has as much of yesterday's podium as fits a row, and is empty if nobody scored then.
func (m *menu) podiumLine() widget.Line {
	podium := m.session.Bulletin().Podium
	if len(podium) == 0 {
		return widget.Line{}
	}
	text := "Yesterday: #1 " + names.Shorten(podium[0].Player, names.Max)
	for _, entry := range podium[1:] {
		longer := fmt.Sprintf("%s, #%d %s", text, entry.Rank, entry.Player)
		if len(longer) > m.Width {
			break
		}
		text = longer
	}
	return widget.Inked(theme.Gold, text)
}

// ownPodiumLines tell a visitor who is on yesterday's podium.
func (m *menu) ownPodiumLines() []widget.Line {
	for _, entry := range m.session.Bulletin().Podium {
		switch {
		case entry.Player != m.session.Self().Name:
		case entry.Rank == 1:
			return []widget.Line{widget.Gold("You won yesterday's maze")}
		default:
			return []widget.Line{widget.Gold(fmt.Sprintf("Yesterday you came #%d", entry.Rank))}
		}
	}
	return nil
}
