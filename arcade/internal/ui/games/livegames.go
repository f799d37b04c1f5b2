package games

import (
	"slices"
	"strconv"
	"time"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
)

const (
	listingInterval = 2 * time.Second
	liveGamesListed = 100
)

var liveColumns = []widget.Column{
	widget.NumberColumn("SCORE", 5), widget.TextColumn("MODE", wording.ModeWidth()), widget.TextColumn("PLAYER", 44),
	widget.NumberColumn("WATCHING", 8),
}

type liveGames struct {
	tui.Page
	widget.Table
	area *Area

	games []presence.LiveGame
	due   time.Time
}

func (l *liveGames) MaxSize() term.Size { return widget.TallPage }
func (l *liveGames) Passive() bool      { return true }
func (l *liveGames) Show()              { l.due = l.Now }

func (l *liveGames) Advance() time.Time {
	if l.Now.Before(l.due) {
		return l.due
	}
	games := l.area.listLiveGames()
	games = slices.Clone(games[:min(len(games), liveGamesListed)])
	if l.Selected > 0 && l.Selected < len(l.games) { // The selection follows its player, as the order changes.
		chosen := l.games[l.Selected].Player
		l.Selected = max(0, slices.IndexFunc(games, func(g presence.LiveGame) bool { return g.Player == chosen }))
	}
	l.games = games
	l.due = l.Now.Add(listingInterval)
	return l.due
}

func (l *liveGames) Key(key term.Key) {
	switch {
	case widget.IsBack(key.Code):
		l.Back()
	case l.Move(l.Steering.Arrow(key), len(l.games)):
	case key.Code == term.Enter && l.Selected < len(l.games):
		l.area.Watch(l.games[l.Selected])
	}
}

func (l *liveGames) Draw() {
	l.Heading("Watch")
	row := func(g presence.LiveGame) widget.Row {
		return widget.Cells(strconv.Itoa(g.Score), g.Mode.String(), g.Title(), strconv.Itoa(g.Watchers))
	}
	l.Table.Draw(l.Sheet, widget.PageList(l.Sheet, 0, l.Narrowed(liveColumns, 3, 7, l.Width-14, 0), l.games, row,
		"Nobody is playing just now. Games show here as they start."))
	l.KeyBar(widget.Key("Enter", "watch"), widget.MoveKeys, widget.BackKey)
}
