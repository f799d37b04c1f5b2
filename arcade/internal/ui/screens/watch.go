package screens

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/engine"
)

const (
	listingInterval = 2 * time.Second
	liveGamesListed = 100
	// A spectator looks a little after each frame is due, which leaves the player the processor.
	spectatorDelay = 15 * time.Millisecond
	spectatorPoll  = 200 * time.Millisecond
)

var liveColumns = []widget.Column{
	widget.Numbers("SCORE", 5), modeColumn, widget.Words("PLAYER", 44),
	widget.Numbers("WATCHING", 8),
}

type liveGames struct {
	tui.Page
	widget.Table
	list  func() []presence.LiveGame
	watch func(presence.LiveGame)

	games []presence.LiveGame
	due   time.Time
}

func (l *liveGames) Room() term.Size { return widget.TallPage }
func (l *liveGames) Passive() bool   { return true }
func (l *liveGames) Show()           { l.due = l.Now }

func (l *liveGames) Advance() time.Time {
	if l.Now.Before(l.due) {
		return l.due
	}
	games := l.list()
	games = slices.Clone(games[:min(len(games), liveGamesListed)])
	if l.Selected > 0 && l.Selected < len(l.games) { // the order changes with the scores
		chosen := l.games[l.Selected].Player
		l.Selected = max(0, slices.IndexFunc(games, func(g presence.LiveGame) bool { return g.Player == chosen }))
	}
	l.games, l.due = games, l.Now.Add(listingInterval)
	return l.due
}

func (l *liveGames) Key(key term.Key) {
	switch {
	case widget.IsBack(key.Code):
		l.Back()
	case l.Move(l.Steering.Arrow(key), len(l.games)):
	case key.Code == term.Enter && l.Selected < len(l.games):
		l.watch(l.games[l.Selected])
	}
}

func (l *liveGames) Draw() {
	l.Heading("Watch")
	row := func(g presence.LiveGame) widget.Row {
		return widget.Cells(strconv.Itoa(g.Score), string(g.Mode), g.Player, strconv.Itoa(g.Watchers))
	}
	l.Table.Draw(l.Sheet, widget.PageList(l.Sheet, 0, l.Narrowed(liveColumns, 3, 7, l.Width-14, 0), l.games, row,
		"Nobody is playing just now. Games show here as they start."))
	l.KeyBar(widget.Key("Enter", "watch"), widget.MoveKeys, widget.BackKey)
}

// nextLook is when a spectator should look for the frame that is due then.
func nextLook(now, due time.Time) time.Time {
	if late := now.Sub(due); due.IsZero() || late > spectatorPoll {
		return now.Add(spectatorPoll)
	} else if late > 0 {
		return now.Add(spectatorDelay)
	}
	return due.Add(spectatorDelay)
}

// spectator follows one player from run to run.
type spectator struct {
	stage
	game        presence.LiveGame
	leave, next func()
	find        func(identity.Role, string) (presence.LiveGame, error)
	visit       *presence.Visit

	// name is empty while the player is out of public sight.
	name       string
	frame      *solo.Frame
	drawn      gameState
	nextSearch time.Time
}

func (s *spectator) Activity() presence.Activity { return presence.Watching }
func (s *spectator) Passive() bool               { return true }
func (s *spectator) Close()                      { s.leave() }

func (s *spectator) Key(key term.Key) {
	if widget.IsBack(key.Code) {
		s.Back()
	} else if isNext(key.Code) {
		s.next()
	}
}

var nextGameKey = widget.Key("n", "next game")

func isNext(code term.Code) bool { return code == 'n' || code == term.Tab }

func (s *spectator) Advance() time.Time {
	before := s.frame
	if name := s.game.NameFor(s.visit.Self().Role); name != s.name {
		s.name = name
		s.Redraw()
	}
	s.frame = s.game.Solo.Latest()
	if s.frame == nil || s.name == "" {
		s.frame = nil
		s.lookForReturn()
		return nextLook(s.Now, time.Time{})
	}
	s.followLeaders(presence.Deal{Setup: engine.Setup{Mode: s.frame.Mode}})
	s.solo.Follow(s.frame.Outline)
	if before == nil || before.Mode != s.frame.Mode {
		s.Redraw()
	}
	return nextLook(s.Now, s.frame.Due)
}

// lookForReturn finds the player again if they have reconnected.
func (s *spectator) lookForReturn() {
	if s.Now.Before(s.nextSearch) {
		return
	}
	s.nextSearch = s.Now.Add(listingInterval)
	if game, err := s.find(s.visit.Self().Role, cmp.Or(s.name, s.game.Player)); err == nil && game.Solo != nil {
		s.leave()
		s.game, s.leave = game, game.Solo.Watch()
	}
}

func (s *spectator) state() gameState {
	return gameState{phase: s.frame.Phase, score: s.frame.Score, watchers: s.game.Solo.Watchers(),
		scored: momentOf(*s.frame, s.visit.Settings()).JustScored()}
}

func (s *spectator) Retouch() bool {
	if s.frame == nil || s.frame.Phase != solo.Running || s.state() != s.drawn {
		return false
	}
	s.drawBoard(momentOf(*s.frame, s.visit.Settings()))
	return true
}

func (s *spectator) Draw() {
	frame := solo.Frame{Mode: s.game.Mode}
	news := []widget.Line{widget.Gold("AWAY"), widget.Normal(cmp.Or(s.name, "The player") + " left the board")}
	if s.frame != nil {
		frame, s.drawn = *s.frame, s.state()
		news = map[solo.Phase][]widget.Line{
			solo.Ready:  {widget.Gold("NOT STARTED"), widget.Normal(s.name + " is getting ready")},
			solo.Paused: {widget.Gold("PAUSED"), {}},
			solo.Over:   {verdict(frame.End), widget.Normal(endings[frame.End])},
		}[frame.Phase]
	}
	s.drawBoard(momentOf(frame, s.visit.Settings()))
	player, watchers := widget.Strong(s.name), widget.Dim(fmt.Sprint(s.game.Solo.Watchers(), " watching"))
	h := hud{mode: frame.Mode, score: frame.Score, player: s.name, aside: player,
		right: []widget.Line{player, watchers}, hints: []widget.Hint{nextGameKey, widget.BackKey}}
	if s.frame != nil && frame.Phase != solo.Ready {
		h.second, h.scored = widget.Danger("• LIVE"), s.drawn.scored
	}
	s.drawHUD(h)
	if news != nil {
		s.card(frame.Game, news, h.hints...)
	}
}
