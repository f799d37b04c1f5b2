package games

import (
	"cmp"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// retryGap is how long a spectator leaves a node alone that would not take them.
const retryGap = 30 * time.Second

var (
	nextGameKey    = widget.Key("n", "next game")
	spectatorHints = []widget.Hint{nextGameKey, widget.BackKey}
)

// spectator shows a live game of any kind. If that is one player's, it follows them from game to game.
type spectator struct {
	framed
	area *Area

	watched presence.LiveGame
	source  game.Source
	// followed is that player's latest name, or empty for a spectator who chose a match of people.
	followed string
	// nextSearch is the earliest time to look for them again.
	nextSearch time.Time
}

func (s *spectator) Activity() presence.Activity { return presence.Watching }
func (s *spectator) Passive() bool               { return true }
func (s *spectator) Close()                      { s.source.Close() }
func (s *spectator) Draw()                       { s.layout.drawLive() }
func (s *spectator) DrawChanges() bool           { return s.layout.drawLiveChanges() }

func (s *spectator) role() identity.Role { return s.area.Session.Self().Role }

func (s *spectator) watch(live presence.LiveGame) {
	if s.source != nil {
		s.source.Close()
	}
	if live.OfBots { // A ladder room has only one match, so the spectator goes on with one of its bots.
		s.followed = live.Handle()
	}
	s.watched = live
	s.source = live.Watch(s.role)
	s.layout = s.layoutFor(live.Mode.Kind)
	s.show(s.source)
	s.Redraw()
}

// switchTo is watch for a game that may be on another node, whose spectator then takes this one's place.
func (s *spectator) switchTo(live presence.LiveGame) {
	if live.Node == "" {
		s.watch(live)
	} else {
		s.nextSearch = s.Now.Add(retryGap) // This one goes on only if that node is out of reach.
		s.area.Watch(live)
	}
}

func (s *spectator) layoutFor(kind game.Kind) layout {
	switch kind {
	case game.Versus:
		return &matchLayout{Page: s.Page}
	case game.World:
		return &worldLayout{Page: s.Page}
	default:
		// Without a day or a contest, a spec leads to its mode's present board.
		return new(s.area.soloLayout(func(v game.Variant) session.Spec { return session.Spec{Variant: v} }))
	}
}

func (s *spectator) Key(key term.Key) {
	switch {
	case widget.IsBack(key.Code):
		s.Back()
	case key.Code == 'n' || key.Code == term.Tab:
		s.watchNext()
	}
}

// watchNext goes on down the list of live games, and round its end.
func (s *spectator) watchNext() {
	games := s.area.listLiveGames()
	i := slices.IndexFunc(games, s.watched.Is)
	if len(games) == 0 || len(games) == 1 && i == 0 {
		s.ShowError("there is no other game just now")
		return
	}
	s.followed = ""
	s.switchTo(games[(i+1)%len(games)])
}

func (s *spectator) Advance() time.Time {
	frame, due := s.show(s.source)
	s.followed = cmp.Or(frame.Player, s.followed)
	matchIsOver := frame.Variant.Kind == game.Versus && !frame.Phase.InProgress()
	switch {
	case frame.Room.CalledOff:
		s.moveOnTo(presence.FinalHandle)
	case frame.Phase == game.Away || matchIsOver:
		s.moveOnTo(s.followed)
	}
	return due
}

// moveOnTo moves to a player's next game, or to the next final, if that has begun.
func (s *spectator) moveOnTo(name string) {
	if name == "" || s.Now.Before(s.nextSearch) {
		return
	}
	s.nextSearch = s.Now.Add(listingInterval)
	if live, found := presence.GameOf(name, s.area.listLiveGames()); found && !live.Is(s.watched) {
		s.switchTo(live)
	}
}

// awayLines tell a spectator that the player has left a place, or may no longer be seen.
func awayLines(f *game.Frame, place string) []widget.Line {
	return []widget.Line{widget.Gold("AWAY"), widget.Normal(cmp.Or(f.Player, "The player") + " left the " + place)}
}
