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
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// opener gives each screen what it uses. No screen holds one.
type opener struct {
	*Terminal
	page    tui.Page
	session *session.Session
}

// menuItems are the menu's two groups: games, and everything else. A new screen needs only a row here.
func (o opener) menuItems() (games, more []menuItem) {
	if offer := o.session.Offer(); offer != nil {
		games = append(games, menuItem{name: "Resume", about: describeOffer(*offer), open: func() { o.fetchRun(*offer) }})
	}
	for _, mode := range engine.Modes() {
		games = append(games, menuItem{widget.Capitalised(mode), mode.Summary(), mode, func() { o.play(mode, nil) }})
	}
	item := func(name, about string, open func()) menuItem { return menuItem{name: name, about: about, open: open} }
	page := o.page
	games = append(games, item("Practice", "Your own speed, board and apples", func() {
		page.Push(&practice{Page: page, session: o.session, play: o.practise})
	}))
	for _, contest := range contests.Featured(o.session.Bulletin().Contests, page.Now) {
		open := func() { o.contest(contest.Contest) }
		games = append(games, item(contest.Name, fmt.Sprint("A contest in ", contest.Mode), open))
	}
	more = []menuItem{
		item("World", "One field for everyone who is here", o.world),
		item("Versus", "Up to six snakes on one board", o.publicMatch),
		item("With friends", "Versus in a private room", func() { page.Ask(roomPrompt(o.match)) }),
		item("Leaderboard", "The best runs, each with its replay", func() { o.leaderboard(boards.Query{}) }),
		item("Watch", "Follow a game as it is played", o.liveGames),
		item("My runs", "Your runs, reports and matches", func() {
			page.Push(&myRuns{Page: page, session: o.session, service: o.Node.Runs, openReplay: o.fetchReplay, openMatch: o.fetchMatch})
		}),
		item("Profile", "Your bests, ranks and form", func() { o.profile("") }),
		item("Rename", "Choose the name on the boards", o.askName),
		item("Settings", "Theme, colours, keys, effects", func() { page.Push(&settings{Page: page, session: o.session}) }),
		item("Help", "Keys, rules and commands", o.help),
	}
	if o.session.Self().Role.Moderates() {
		more = append(more, item("Console", "Review runs and players", o.console))
	}
	return games, more
}

func (o opener) menu() {
	o.page.Push(&menu{Page: o.page, session: o.session, list: o.menuItems, openHelp: o.help,
		menuNews: menuNews{loadOverview: o.Node.Boards.Overview, seen: o.session.Settings().NewsSeen}})
}

func (o opener) askName() { askName(o.page.UI, o.session, o.Node.Accounts) }

func (o opener) leaderboard(query boards.Query) {
	if query.Contest == "" && !slices.Contains(engine.Modes(), query.Mode) {
		query.Board = db.Board{Mode: engine.Classic}
	}
	if query.Period == db.PeriodAll || query.Day == db.DayOf(o.page.Now) {
		query.Day = 0
	}
	o.page.Push(&leaderboard{Page: o.page, session: o.session, service: o.Node.Boards, openReplay: o.fetchReplay,
		openProfile: o.profile, query: query})
}

func (o opener) profile(name string) {
	o.page.Push(&profile{Page: o.page, session: o.session, service: o.Node.Boards, openReplay: o.fetchReplay, name: name})
}

func (o opener) soloLayout(specOf func(engine.Mode) session.Spec) soloLayout {
	load := func(ctx context.Context, query boards.Query) (boards.Leaderboard, error) {
		return o.Node.Boards.Top(ctx, o.Actor, query)
	}
	boardFor := func(mode engine.Mode) boards.Query { return specOf(mode).Query(topTenRows) }
	return soloLayout{Page: o.page, session: o.session, topTen: topTen{boardFor: boardFor, loadTop: load}}
}

func (o opener) help() {
	o.page.Push(&help{Page: o.page, destination: o.Destination, contact: o.session.Bulletin().Contact})
}

func (o opener) console() {
	o.page.Push(o.NewConsole(o.page.UI, o.session, o.fetchReplay, o.fetchMatch))
}

func (o opener) play(mode engine.Mode, contest *db.Contest) {
	o.session.Play(mode, contest)
	o.showRun()
}

func (o opener) practise() {
	o.session.Practise()
	o.showRun()
}

// contest shows the leaderboard of one that cannot be played.
func (o opener) contest(contest db.Contest) {
	if contest.StateAt(o.page.Now) == db.Running {
		o.play(contest.Mode, &contest)
	} else {
		o.leaderboard(boards.Query{Contest: contest.Name})
	}
}

// race first closes any game that it was reached from, since a visit has one run.
func (o opener) race(run runs.Replay) error {
	o.page.BackThrough(func(s tui.Screen) bool { _, isGame := s.(*playScreen); return isGame })
	err := o.session.Race(&run)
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

func (o opener) resume(fetched session.Fetched) error {
	err := o.session.Resume(fetched)
	if err == nil {
		o.showRun()
	}
	return err
}

// fetchRun keeps the visitor on a screen of its own until the run has come, since nobody else can have it by then.
func (o opener) fetchRun(offer resume.Offer) {
	o.page.Push(&fetching{Page: o.page})
	tui.Attempt(o.page.UI, tui.ForDetail, o.session.Fetcher(offer.Token),
		func(fetched session.Fetched) { o.page.Back(); o.complainOf(o.resume(fetched)) },
		func(why string) { o.page.Back(); o.page.Complain(why) })
	o.page.HoldPaint()
}

func (o opener) showRun() {
	o.page.Push(&playScreen{soloLayout: o.soloLayout(func(engine.Mode) session.Spec { return o.session.Run().Spec }),
		service: o.Node.Boards, destination: o.Destination,
		afterRun: afterRun{openReplay: o.showReplay, askName: o.askName,
			openLeaderboard: func(spec session.Spec) { o.leaderboard(spec.Query(0)) }}})
}

func (o opener) match(code versus.Code) error {
	if window, least := o.page.Window(), matchNeeds(o.page.Look()); !window.Holds(least) {
		return refusal.New(refusal.Invalid,
			"versus needs a window of %dx%d, and yours is %dx%d", least.Width, least.Height, window.Width, window.Height)
	}
	member, err := o.session.JoinMatch(code)
	if err == nil {
		o.page.Push(&matchScreen{matchLayout: matchLayout{Page: o.page}, session: o.session, destination: o.Destination,
			member: member, playAgain: o.publicMatch,
			openReplay: o.fetchMatch,
			loadRating: func(ctx context.Context) (boards.Ratings, error) { return o.Node.Boards.Ratings(ctx, o.Actor, 0) }})
	}
	return err
}

func (o opener) world() {
	layout := worldLayout{Page: o.page, skin: skinOf(o.session.Settings())}
	o.page.Push(&worldScreen{worldLayout: layout, session: o.session, player: o.session.JoinWorld()})
}

func (o opener) publicMatch() { o.complainOf(o.match("")) }

func (o opener) liveGames() {
	list := func() []presence.LiveGame { return o.Node.Roster.LiveGames(o.session.Self().Role) }
	o.page.Push(&liveGames{Page: o.page, list: list, watch: o.watch})
}

func (o opener) watch(live presence.LiveGame) {
	screen := &spectator{framed: framed{Page: o.page}, session: o.session, list: o.Node.Roster.LiveGames, newLayout: o.layoutFor}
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
		return new(o.soloLayout(func(mode engine.Mode) session.Spec { return session.Spec{Variant: game.SoloIn(mode)} }))
	}
}
