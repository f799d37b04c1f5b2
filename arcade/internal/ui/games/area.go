// Package games holds the screens that show a board: playing alone, in a match or in the world, watching, and replays.
package games

import (
	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/service/groups"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/settings"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Area opens these screens for one session, and holds what they share.
type Area struct {
	Page        tui.Page
	Session     *session.Session
	Boards      *boards.Service
	Groups      *groups.Service
	Runs        *runs.Service
	Roster      *presence.Roster
	Carrier     session.Carrier
	Destination Destination
	// These lead to other areas, from the end of a run.
	OpenLeaderboard func(boards.Query)
	AskName         func()
}

// Play starts a ranked run. The contest may be nil.
func (a *Area) Play(mode engine.Mode, contest *db.Contest) {
	a.closeGame()
	a.Session.Play(mode, contest)
	a.showRun()
}

// Practise starts a practice run.
func (a *Area) Practise() {
	a.Session.Practise()
	a.showRun()
}

// closeGame closes any game's screen, with those that were opened from it, since a session has only one game.
func (a *Area) closeGame() {
	a.Page.BackThrough(func(s tui.Screen) bool {
		switch s.(type) {
		case *playScreen, *matchScreen, *worldScreen:
			return true
		}
		return false
	})
}

// PlayMaze starts a run on a day's maze. Only today's is ranked.
func (a *Area) PlayMaze(day db.Day) error {
	a.closeGame()
	if err := a.Session.PlayMaze(day); err != nil {
		return err
	}
	a.showRun()
	return nil
}

// Race starts a run against another's ghost.
func (a *Area) Race(rival runs.Replay) error {
	a.closeGame()
	if err := a.Session.Race(&rival); err != nil {
		return err
	}
	a.showRun()
	return nil
}

// Resume goes on with a run that has been fetched.
func (a *Area) Resume(fetched session.Fetched) error {
	if err := a.Session.Resume(fetched); err != nil {
		return err
	}
	a.showRun()
	return nil
}

func (a *Area) showRun() {
	specOf := func(game.Variant) session.Spec { return a.Session.Run().Spec }
	a.Page.Push(&playScreen{soloLayout: a.soloLayout(specOf)})
}

// World joins the shared world.
func (a *Area) World() { a.Go(presence.Errand{Goal: presence.ToWorld}) }

func (a *Area) joinWorld() {
	layout := worldLayout{Page: a.Page, skin: settings.Skin(a.Session.Settings())}
	a.Page.Push(&worldScreen{worldLayout: layout, session: a.Session, player: a.Session.JoinWorld()})
}

// LiveGames lists what can be watched.
func (a *Area) LiveGames() { a.Page.Push(&liveGames{Page: a.Page, area: a}) }

func (a *Area) listLiveGames() []presence.LiveGame { return a.Roster.LiveGames(a.Session.Self().Role) }

// Watch follows a live game.
func (a *Area) Watch(live presence.LiveGame) {
	if live.Node == "" {
		a.watchHere(live)
	} else {
		a.Go(presence.Errand{Goal: presence.ToWatch, Name: live.Handle()})
	}
}

func noGameOf(player string) error {
	return refusal.New(refusal.NotFound, "there is no game of %s to watch", player)
}

func (a *Area) watchHere(live presence.LiveGame) {
	screen := &spectator{framed: framed{Page: a.Page}, area: a}
	screen.watch(live)
	a.Page.Push(screen)
}

// TellOfMissedChallenge tells of one that came and went during a game. Someone who is leaving takes the news along.
func (a *Area) TellOfMissedChallenge(challenger string) {
	if exit, isLeaving := a.Page.Top().(*exit); isLeaving {
		exit.news.Missed = challenger
	} else {
		a.Page.Answer(widget.Gold(challenger + " asked for a match while you played"))
	}
}

// showRefusal is for refusals, whose text anyone may read. Someone who is leaving takes it along.
func (a *Area) showRefusal(err error) {
	if exit, isLeaving := a.Page.Top().(*exit); isLeaving {
		exit.news.Why, _ = refusal.In(err)
	} else if err != nil {
		a.Page.ShowError(err.Error())
	}
}
