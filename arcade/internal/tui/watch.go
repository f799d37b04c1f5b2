package tui

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/engine"
)

const (
	listingInterval = 2 * time.Second
	liveGamesListed = 100
	// A spectator looks a little after each frame is due, which leaves the player the processor.
	spectatorDelay = 15 * time.Millisecond
	spectatorPoll  = 200 * time.Millisecond
)

var liveColumns = []column{{"SCORE", 5, true}, {"MODE", 7, false}, {"PLAYER", 44, false}, {"WATCHING", 8, true}}

type liveGames struct {
	page
	table
	games []service.LiveGame
	due   time.Time
}

func newLiveGames(a *app) *liveGames { return &liveGames{page: page{a}} }

func (l *liveGames) passive() bool { return true }

func (l *liveGames) show() {
	l.page.show()
	l.due = l.now
}

func (l *liveGames) advance() time.Time {
	if l.now.Before(l.due) {
		return l.due
	}
	games := l.Service.LiveGames()
	games = slices.Clone(games[:min(len(games), liveGamesListed)])
	if l.selected > 0 && l.selected < len(l.games) { // the order changes with the scores
		chosen := l.games[l.selected].Player
		l.selected = max(0, slices.IndexFunc(games, func(g service.LiveGame) bool { return g.Player == chosen }))
	}
	l.games, l.due = games, l.now.Add(listingInterval)
	return l.due
}

func (l *liveGames) key(key term.Key) {
	switch {
	case isBack(key.Code):
		l.back()
	case l.move(l.app, key, len(l.games)):
	case key.Code == term.Enter && l.selected < len(l.games):
		l.watch(l.games[l.selected])
	}
}

func (l *liveGames) draw() {
	l.heading("Watch")
	l.table.draw(l.app, l.listArea(0), l.narrowed(liveColumns, 3, 7, l.Width-14, 0), len(l.games), func(i int) tableRow {
		g := l.games[i]
		return tableRow{cells: []string{strconv.Itoa(g.Score), string(g.Mode), g.Player, strconv.Itoa(g.Watchers)}}
	}, "Nobody is playing just now. Games show here as they start.")
	l.keyBar(hint{"Enter", "watch"}, hintMove, hintBack)
}

func (a *app) watch(game service.LiveGame) {
	if game.Match != nil {
		a.push(&matchScreen{page: page{a}, feed: game.Match, frame: game.Match.Latest(), leave: game.Match.Watch()})
		return
	}
	a.push(&spectator{stage: stage{page: page{a}}, game: game, leave: game.Solo.Watch()})
}

// nextLook is when a spectator should look for the frame that is due then.
func (a *app) nextLook(due time.Time) time.Time {
	if late := a.now.Sub(due); due.IsZero() || late > spectatorPoll {
		return a.now.Add(spectatorPoll)
	} else if late > 0 {
		return a.now.Add(spectatorDelay)
	}
	return due.Add(spectatorDelay)
}

// spectator follows one player from run to run.
type spectator struct {
	stage
	game       service.LiveGame
	leave      func()
	frame      *play.Frame
	drawn      gameState
	nextSearch time.Time
}

func (s *spectator) show()            { s.visit.SetActivity(service.Watching) }
func (s *spectator) passive() bool    { return true }
func (s *spectator) close(engine.End) { s.leave() }

func (s *spectator) key(key term.Key) {
	if isBack(key.Code) {
		s.back()
	}
}

func (s *spectator) advance() time.Time {
	before := s.frame
	if s.frame = s.game.Solo.Latest(); s.frame == nil {
		s.lookForReturn()
		return s.nextLook(time.Time{})
	}
	s.stale = s.stale || before == nil || before.Mode != s.frame.Mode
	return s.nextLook(s.frame.Due)
}

// lookForReturn finds the player again if they have reconnected.
func (s *spectator) lookForReturn() {
	if s.now.Before(s.nextSearch) {
		return
	}
	s.nextSearch = s.now.Add(listingInterval)
	if game, err := s.Service.LiveGame(s.game.Player); err == nil && game.Solo != nil {
		s.leave()
		s.game, s.leave = game, game.Solo.Watch()
	}
}

func (s *spectator) state() gameState {
	return gameState{phase: s.frame.Phase, score: s.frame.Score, watchers: s.game.Solo.Watchers()}
}

func (s *spectator) retouch() bool {
	if s.frame == nil || s.frame.Phase != play.Running || s.state() != s.drawn {
		return false
	}
	s.drawBoard(momentOf(*s.frame))
	return true
}

func (s *spectator) draw() {
	frame, news := play.Frame{Mode: s.game.Mode}, []line{{"AWAY", gold}, {s.game.Player + " left the board", normal}}
	if s.frame != nil {
		frame, s.drawn = *s.frame, s.state()
		news = map[play.Phase][]line{
			play.Paused: {{"PAUSED", gold}, {}},
			play.Over:   {verdict(frame.End), {endings[frame.End], normal}},
		}[frame.Phase]
	}
	s.drawBoard(momentOf(frame))
	s.drawBilling(billing{mode: frame.Mode, score: frame.Score, second: line{"• LIVE", danger}, hints: []hint{hintBack},
		aside: line{s.game.Player, strong},
		right: []line{{s.game.Player, strong}, {fmt.Sprint(s.game.Solo.Watchers(), " watching"), dim}}})
	if news != nil {
		s.card(frame.Game, news, hintBack)
	}
}
