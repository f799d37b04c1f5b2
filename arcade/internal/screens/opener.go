package screens

import (
	"context"

	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/tui"
	"arcade.example/snake/arcade/internal/versus"
	"arcade.example/snake/arcade/internal/widget"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// opener gives each screen what it uses. No screen holds one.
type opener struct {
	*Session
	page  tui.Page
	visit *presence.Visit
}

// menuItems are the menu's two groups: games, and everything else. A new screen needs only a row here.
func (o opener) menuItems() (games, more []menuItem) {
	if offer := o.visit.Offer(); offer != nil {
		games = append(games, menuItem{name: "Resume", about: describeOffer(*offer), open: func() { o.fetchRun(*offer) }})
	}
	for _, mode := range engine.Modes() {
		games = append(games, menuItem{widget.Capitalised(mode), mode.Summary(), mode.Daily(), func() { o.game(mode) }})
	}
	item := func(name, about string, open func()) menuItem { return menuItem{name: name, about: about, open: open} }
	page, visit, svc := o.page, o.visit, o.Service
	games = append(games,
		item("Versus", "Up to six snakes on one board", o.publicMatch),
		item("With friends", "Versus in a private room", func() { page.Ask(roomPrompt(o.match)) }),
	)
	more = []menuItem{
		item("Leaderboard", "The best runs, each with its replay", func() {
			page.Push(&leaderboard{Page: page, visit: visit, service: svc, openReplay: o.fetchReplay})
		}),
		item("Watch", "Follow a game as it is played", o.liveGames),
		item("My runs", "Your runs and your reports", func() {
			page.Push(&myRuns{Page: page, visit: visit, service: svc, openReplay: o.fetchReplay})
		}),
		item("Profile", "Your bests, ranks and form", func() {
			page.Push(&profile{Page: page, visit: visit, service: svc})
		}),
		item("Rename", "Choose the name on the boards", func() { askName(page.UI, visit, svc) }),
		item("Settings", "Theme, keyboard, ghost, lag", func() { page.Push(&settings{Page: page, visit: visit}) }),
		item("Help", "Keys, rules and commands", o.help),
	}
	if visit.Self().Role.Moderates() {
		more = append(more, item("Console", "Review runs and players", o.console))
	}
	return games, more
}

func (o opener) menu() {
	o.page.Push(&menu{Page: o.page, visit: o.visit, list: o.menuItems, openHelp: o.help})
}

func (o opener) help() {
	o.page.Push(&help{Page: o.page, destination: o.Destination, contact: o.visit.Bulletin().Contact})
}

func (o opener) console() { o.page.Push(o.NewConsole(o.page.UI, o.visit, o.fetchReplay)) }

func (o opener) game(mode engine.Mode) {
	o.visit.StartRun(mode)
	o.showRun()
}

func (o opener) resumed() {
	o.visit.ResumeRun()
	o.showRun()
}

// fetchRun keeps the visitor on a screen of its own until the run has come, since nobody else can have it by then.
func (o opener) fetchRun(offer presence.Offer) {
	o.page.Push(&fetching{Page: o.page})
	load := func(ctx context.Context) (struct{}, error) {
		return struct{}{}, o.Service.Resume(ctx, o.visit, offer.Run)
	}
	tui.Attempt(o.page.UI, tui.ForDetail, load,
		func(struct{}) { o.page.Back(); o.resumed() },
		func(why string) { o.page.Back(); o.page.Complain(why) })
	o.page.HoldPaint()
}

func (o opener) showRun() {
	o.page.Push(&game{stage: stage{Page: o.page}, visit: o.visit, service: o.Service, destination: o.Destination})
}

func (o opener) match(code versus.Code) error {
	if window, least := o.page.Window(), matchNeeds(o.page.Look()); !window.Holds(least) {
		return refusal.Errorf("versus needs a window of %dx%d, and yours is %dx%d",
			least.Width, least.Height, window.Width, window.Height)
	}
	member, err := o.visit.JoinMatch(code)
	if err == nil {
		o.page.Push(&matchScreen{Page: o.page, visit: o.visit, destination: o.Destination,
			member: member, feed: member.Feed(), leave: o.visit.LeaveMatch, playAgain: o.publicMatch})
	}
	return err
}

func (o opener) publicMatch() {
	if err := o.match(""); err != nil {
		o.page.Complain(err.Error())
	}
}

func (o opener) liveGames() {
	list := func() []presence.LiveGame { return o.Service.Roster.LiveGames(o.visit.Self().Role) }
	o.page.Push(&liveGames{Page: o.page, list: list, watch: o.watch})
}

func (o opener) watch(game presence.LiveGame) {
	if game.Match != nil {
		o.page.Push(&matchScreen{Page: o.page, visit: o.visit, feed: game.Match, leave: game.Match.Watch()})
		return
	}
	o.page.Push(&spectator{stage: stage{Page: o.page}, game: game, leave: game.Solo.Watch(),
		find: o.Service.Roster.LiveGame, visit: o.visit})
}

func (o opener) replay(run service.Replay) error {
	replay, err := run.Start()
	if err == nil {
		o.page.Push(&replayer{stage: stage{Page: o.page}, visit: o.visit, service: o.Service,
			run: run, projector: play.Projector{Replay: replay, Speed: 1}})
	}
	return err
}

// fetchReplay opens a run when it has come, unless the visitor has moved on.
func (o opener) fetchReplay(id db.RunID) {
	from := o.page.Top()
	load := func(ctx context.Context) (service.Replay, error) { return o.Service.Replay(ctx, o.Actor, id) }
	tui.Fetch(o.page.UI, tui.ForDetail, load, func(run service.Replay) {
		if o.page.Top() != from {
			return
		}
		if err := o.replay(run); err != nil {
			o.page.Complain(err.Error())
		}
	})
}
