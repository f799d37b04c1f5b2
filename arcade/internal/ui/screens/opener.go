package screens

import (
	"context"
	"fmt"
	"slices"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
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
		games = append(games, menuItem{widget.Capitalised(mode), mode.Summary(), mode, func() { o.game(game.SoloIn(mode), nil) }})
	}
	item := func(name, about string, open func()) menuItem { return menuItem{name: name, about: about, open: open} }
	page, visit, svc := o.page, o.visit, o.Service
	games = append(games, item("Practice", "Your own speed, board and apples", func() {
		page.Push(&practice{Page: page, visit: visit, play: func() { o.game(game.Variant{Kind: game.Practice}, nil) }})
	}))
	for _, contest := range service.Featured(visit.Bulletin().Contests, page.Now) {
		open := func() { o.contest(contest.Contest) }
		games = append(games, item(contest.Name, fmt.Sprint("A contest in ", contest.Mode), open))
	}
	more = []menuItem{
		item("World", "One field for everyone who is here", o.world),
		item("Versus", "Up to six snakes on one board", o.publicMatch),
		item("With friends", "Versus in a private room", func() { page.Ask(roomPrompt(o.match)) }),
		item("Leaderboard", "The best runs, each with its replay", func() { o.leaderboard(service.BoardQuery{}) }),
		item("Watch", "Follow a game as it is played", o.liveGames),
		item("My runs", "Your runs, reports and matches", func() {
			page.Push(&myRuns{Page: page, visit: visit, service: svc, openReplay: o.fetchReplay, openMatch: o.fetchMatch})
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

func (o opener) leaderboard(query service.BoardQuery) {
	if query.Contest == "" && !slices.Contains(engine.Modes(), query.Mode) {
		query.Board = db.Board{Mode: engine.Classic}
	}
	if query.Period == db.PeriodAll || query.Day == db.DayOf(o.page.Now) {
		query.Day = 0
	}
	o.page.Push(&leaderboard{Page: o.page, visit: o.visit, service: o.Service, openReplay: o.fetchReplay,
		openProfile: o.profile, query: query})
}

func (o opener) profile(name string) {
	o.page.Push(&profile{Page: o.page, visit: o.visit, service: o.Service, openReplay: o.fetchReplay, name: name})
}

func (o opener) soloLayout(dealOf func(engine.Mode) presence.Deal) soloLayout {
	load := func(ctx context.Context, query service.BoardQuery) (service.Leaderboard, error) {
		return o.Service.Top(ctx, o.Actor, query)
	}
	boardFor := func(mode engine.Mode) service.BoardQuery { return service.QueryFor(dealOf(mode), topTenRows) }
	return soloLayout{Page: o.page, visit: o.visit, topTen: topTen{boardFor: boardFor, loadTop: load}}
}

func (o opener) help() {
	o.page.Push(&help{Page: o.page, destination: o.Destination, contact: o.visit.Bulletin().Contact})
}

func (o opener) console() { o.page.Push(o.NewConsole(o.page.UI, o.visit, o.fetchReplay, o.fetchMatch)) }

func (o opener) game(variant game.Variant, contest *db.Contest) {
	o.visit.Play(variant, contest)
	o.showRun()
}

// contest shows the leaderboard of one that cannot be played.
func (o opener) contest(contest db.Contest) {
	if contest.StateAt(o.page.Now) == db.Running {
		o.game(game.SoloIn(contest.Mode), &contest)
	} else {
		o.leaderboard(service.BoardQuery{Contest: contest.Name})
	}
}

// race first closes any game that it was reached from, since a visit has one run.
func (o opener) race(run service.Replay) error {
	o.page.BackThrough(func(s tui.Screen) bool { _, isGame := s.(*playScreen); return isGame })
	err := o.visit.Race(run.Race())
	if err == nil {
		o.showRun()
	}
	return err
}

func (o opener) complainOf(err error) {
	if err != nil {
		o.page.Complain(err.Error())
	}
}

func (o opener) resumed() {
	o.visit.ResumeRun()
	o.showRun()
}

// fetchRun keeps the visitor on a screen of its own until the run has come, since nobody else can have it by then.
func (o opener) fetchRun(offer resume.Offer) {
	o.page.Push(&fetching{Page: o.page})
	load := func(ctx context.Context) (struct{}, error) {
		return struct{}{}, o.Service.Resume(ctx, o.visit, offer.Token)
	}
	tui.Attempt(o.page.UI, tui.ForDetail, load,
		func(struct{}) { o.page.Back(); o.resumed() },
		func(why string) { o.page.Back(); o.page.Complain(why) })
	o.page.HoldPaint()
}

func (o opener) showRun() {
	o.page.Push(&playScreen{soloLayout: o.soloLayout(func(engine.Mode) presence.Deal { return o.visit.Run().Deal }),
		service: o.Service, destination: o.Destination,
		afterRun: afterRun{openReplay: o.showReplay, askName: o.askName,
			openLeaderboard: func(deal presence.Deal) { o.leaderboard(service.QueryFor(deal, 0)) }}})
}

func (o opener) match(code versus.Code) error {
	if window, least := o.page.Window(), matchNeeds(o.page.Look()); !window.Holds(least) {
		return refusal.New(refusal.Invalid,
			"versus needs a window of %dx%d, and yours is %dx%d", least.Width, least.Height, window.Width, window.Height)
	}
	member, err := o.visit.JoinMatch(code)
	if err == nil {
		o.page.Push(&matchScreen{matchLayout: matchLayout{Page: o.page}, visit: o.visit, destination: o.Destination,
			member: member, playAgain: o.publicMatch,
			openReplay: o.fetchMatch,
			loadRating: func(ctx context.Context) (service.Ratings, error) { return o.Service.Ratings(ctx, o.Actor, 0) }})
	}
	return err
}

func (o opener) world() {
	layout := worldLayout{Page: o.page, skin: skinOf(o.visit.Settings())}
	o.page.Push(&worldScreen{worldLayout: layout, visit: o.visit, player: o.visit.JoinWorld()})
}

func (o opener) publicMatch() { o.complainOf(o.match("")) }

func (o opener) liveGames() {
	list := func() []presence.LiveGame { return o.Service.Roster.LiveGames(o.visit.Self().Role) }
	o.page.Push(&liveGames{Page: o.page, list: list, watch: o.watch})
}

func (o opener) watch(live presence.LiveGame) {
	screen := &spectator{framed: framed{Page: o.page}, visit: o.visit, list: o.Service.Roster.LiveGames, newLayout: o.layoutFor}
	screen.watch(live)
	o.page.Push(screen)
}

// layoutFor is for a spectator, who is shown the leaders of the mode's present board.
func (o opener) layoutFor(variant game.Variant) layout {
	switch variant.Kind {
	case game.Versus:
		return &matchLayout{Page: o.page}
	case game.World:
		return &worldLayout{Page: o.page}
	default:
		return new(o.soloLayout(func(mode engine.Mode) presence.Deal { return presence.Deal{Variant: game.SoloIn(mode)} }))
	}
}
