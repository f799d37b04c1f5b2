package screens

import (
	"context"
	"slices"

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
		games = append(games, menuItem{widget.Capitalised(mode), mode.Summary(), mode, func() { o.game(mode) }})
	}
	item := func(name, about string, open func()) menuItem { return menuItem{name: name, about: about, open: open} }
	page, visit, svc := o.page, o.visit, o.Service
	games = append(games,
		item("Versus", "Up to six snakes on one board", o.publicMatch),
		item("With friends", "Versus in a private room", func() { page.Ask(roomPrompt(o.match)) }),
	)
	more = []menuItem{
		item("Leaderboard", "The best runs, each with its replay", func() { o.leaderboard(engine.Classic) }),
		item("Watch", "Follow a game as it is played", o.liveGames),
		item("My runs", "Your runs and your reports", func() {
			page.Push(&myRuns{Page: page, visit: visit, service: svc, openReplay: o.fetchReplay})
		}),
		item("Profile", "Your bests, ranks and form", func() { o.profile("") }),
		item("Rename", "Choose the name on the boards", o.askName),
		item("Settings", "Theme, colours, keys, effects", func() { page.Push(&settings{Page: page, visit: visit}) }),
		item("Help", "Keys, rules and commands", o.help),
	}
	if visit.Self().Role.Moderates() {
		more = append(more, item("Console", "Review runs and players", o.console))
	}
	return games, more
}

func (o opener) menu() {
	o.page.Push(&menu{Page: o.page, visit: o.visit, list: o.menuItems, openHelp: o.help,
		menuNews: menuNews{loadOverview: o.Service.Overview, seen: o.visit.Settings().NewsSeen}})
}

func (o opener) askName() { askName(o.page.UI, o.visit, o.Service) }

func (o opener) leaderboard(mode engine.Mode) {
	o.page.Push(&leaderboard{Page: o.page, visit: o.visit, service: o.Service, openReplay: o.fetchReplay,
		openProfile: o.profile, mode: slices.Index(engine.Modes(), mode)})
}

func (o opener) profile(name string) {
	o.page.Push(&profile{Page: o.page, visit: o.visit, service: o.Service, openReplay: o.fetchReplay, name: name})
}

func (o opener) stage() stage {
	load := func(ctx context.Context, mode engine.Mode) (service.Leaderboard, error) {
		return o.Service.Top(ctx, o.Actor, mode, "", topTenRows)
	}
	return stage{Page: o.page, topTen: topTen{loadTop: load}}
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
	o.page.Push(&game{stage: o.stage(), visit: o.visit, service: o.Service, destination: o.Destination,
		afterRun: afterRun{openReplay: o.showReplay, askName: o.askName,
			openLeaderboard: func(deal presence.Deal) { o.leaderboard(deal.Mode) }}})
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
	next := func() { o.watchAfter(game) }
	if game.Match != nil {
		o.page.Push(&matchScreen{Page: o.page, visit: o.visit, feed: game.Match, leave: game.Match.Watch(), next: next})
		return
	}
	o.page.Push(&spectator{stage: o.stage(), game: game, leave: game.Solo.Watch(), next: next,
		find: o.Service.Roster.LiveGame, visit: o.visit})
}

// watchAfter goes on down the list of live games, and round its end.
func (o opener) watchAfter(game presence.LiveGame) {
	games := o.Service.Roster.LiveGames(o.visit.Self().Role)
	i := slices.IndexFunc(games, func(g presence.LiveGame) bool { return g.Solo == game.Solo && g.Match == game.Match })
	if len(games) == 0 || len(games) == 1 && i == 0 {
		o.page.Complain("there is no other game just now")
		return
	}
	o.page.Replace(func() { o.watch(games[(i+1)%len(games)]) })
}

func (o opener) replay(run service.Replay) error {
	replay, err := run.Start()
	if err != nil {
		return err
	}
	replay.Seek(run.LastTick)
	length := replay.Game().Elapsed()
	replay.Seek(0)
	o.page.Push(&replayer{stage: o.stage(), visit: o.visit, service: o.Service, run: run, length: length,
		projector: play.Projector{Replay: replay, Speed: 1}})
	return nil
}

func (o opener) showReplay(run service.Replay) {
	if err := o.replay(run); err != nil {
		o.page.Complain(err.Error())
	}
}

// fetchReplay opens a run when it has come, unless the visitor has moved on.
func (o opener) fetchReplay(id db.RunID) {
	from := o.page.Top()
	load := func(ctx context.Context) (service.Replay, error) { return o.Service.Replay(ctx, o.Actor, id) }
	tui.Fetch(o.page.UI, tui.ForDetail, load, func(run service.Replay) {
		if o.page.Top() == from {
			o.showReplay(run)
		}
	})
}
