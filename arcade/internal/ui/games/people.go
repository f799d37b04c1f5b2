package games

import (
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

const peopleListed = 200

var peopleColumns = []widget.Column{
	widget.NameColumn("PLAYER", db.MaxMemberName), widget.TextColumn("DOING", 20), widget.TextColumn("", 16),
}

// people lists who else is here, to challenge or to watch.
type people struct {
	tui.Page
	widget.Table
	area *Area

	mates db.Groupmates
	crowd presence.Crowd
	// listed are the crowd's people and bots.
	listed []presence.Person
	// crowdOf is the bulletin's crowd that this one was picked from.
	crowdOf *presence.Crowd
}

// People lists who is here.
func (a *Area) People() { a.Page.Push(&people{Page: a.Page, area: a}) }

func (p *people) MaxSize() term.Size { return widget.TallPage }
func (p *people) Passive() bool      { return true }

func (p *people) Show() {
	tui.FetchOr(p.UI, tui.ForPage, p.area.loadMates, func(mates db.Groupmates) {
		p.mates = mates
		p.relist()
		p.Selected = 0
	}, tui.IgnoreFailure)
}

func (a *Area) loadMates(ctx context.Context) (db.Groupmates, error) {
	return a.Groups.Mates(ctx, a.Session.Actor)
}

func (p *people) Advance() time.Time {
	if p.crowdOf != p.area.Session.Bulletin().Crowd {
		p.relist()
	}
	return time.Time{}
}

// relist keeps the selection on its player, as others come and go above them.
func (p *people) relist() {
	chosen, _ := p.chosen()
	p.crowdOf = p.area.Session.Bulletin().Crowd
	p.crowd = p.area.Session.Others(p.mates, peopleListed)
	p.listed = p.crowd.PeopleAndBots()
	isChosen := func(person presence.Person) bool { return person.Player == chosen.Player }
	p.Selected = max(0, slices.IndexFunc(p.listed, isChosen))
}

func (p *people) chosen() (presence.Person, bool) {
	if p.Selected >= len(p.listed) {
		return presence.Person{}, false
	}
	return p.listed[p.Selected], true
}

func (p *people) Key(key term.Key) {
	switch person, found := p.chosen(); {
	case widget.IsBack(key.Code):
		p.Back()
	case p.Move(p.Steering.Arrow(key), len(p.listed)):
	case key.Code == term.Enter && found:
		// The groups are read again, as they say who may be challenged.
		fetchToOpen(p.Page, p.area.loadMates, func(mates db.Groupmates) {
			p.area.Go(presence.Errand{Goal: presence.ToChallenge, Name: person.Player, Mates: mates})
		})
	case key.Code == 'v' && found:
		p.watch(person.Player)
	}
}

func (p *people) watch(player string) {
	live, err := p.area.Roster.LiveGame(p.area.Session.Self().Role, player)
	if err != nil {
		p.area.showRefusal(noGameOf(player))
		return
	}
	p.area.Watch(live)
}

func (p *people) Draw() {
	p.Heading("Who is here")
	row := func(person presence.Person) widget.Row {
		if person.Groupmate {
			return widget.Cells(person.Player, wording.Doing(person), "in your groups").In(widget.Accent)
		}
		return widget.Cells(person.Player, wording.Doing(person), "")
	}
	columns := p.Narrowed(peopleColumns, min(16, p.Width-12), 20, 0)
	none := "Nobody to challenge just now. To bring a friend: ssh " + p.area.Destination.SSH
	p.Table.Draw(p.Sheet, widget.PageList(p.Sheet, 1, columns, p.listed, row, none))
	p.Put(p.Margin()+2, p.Height-3, widget.Dim(wording.OnlyCounted(p.crowd)).Clipped(p.Width-p.Margin()-2))
	if len(p.listed) == 0 {
		p.KeyBar(widget.BackKey)
		return
	}
	p.KeyBar(widget.Key("Enter", "challenge"), widget.Key("v", "watch"), widget.MoveKeys, widget.BackKey)
}
