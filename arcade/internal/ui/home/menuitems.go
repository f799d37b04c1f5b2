package home

import (
	"fmt"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// menuItem is a row of the menu.
type menuItem struct {
	name, about string
	// mode is set for an item that plays one.
	mode engine.Mode
	// isContest tells a contest from an item that has the same name.
	isContest bool
	// open is nil for a heading, and for the blank row between two sections.
	open func()
	// topic is the news that the item brings up in a window that has one row for news.
	topic newsTopic
}

func item(name, about string, open func()) menuItem {
	return menuItem{name: name, about: about, open: open}
}

func heading(name string) menuItem { return menuItem{name: name} }

func (i menuItem) canBeMarked() bool { return i.open != nil }
func (i menuItem) isGap() bool       { return i.name == "" }

// is recognises an item after the menu has been listed again.
func (i menuItem) is(other menuItem) bool {
	return other.canBeMarked() && i.name == other.name && i.isContest == other.isContest
}

// menuColumns are two sections each. A new screen needs only a row in one of them.
func (n *navigator) menuColumns() [2][]menuItem {
	gap := []menuItem{{}}
	return [2][]menuItem{
		slices.Concat(n.todayItems(), gap, n.soloItems()),
		slices.Concat(n.togetherItems(), gap, n.ownItems()),
	}
}

// todayItems start with whatever waits for the visitor.
func (n *navigator) todayItems() []menuItem {
	items := []menuItem{heading("TODAY")}
	if n.session.CanRejoin() {
		items = append(items, item("Rejoin", "Go back to your match", n.games.PublicMatch))
	}
	if final, invited := n.session.Invitation(); invited {
		items = append(items, item("Final", "Take your seat in the final of "+final.Contest, n.games.AcceptFinal))
	}
	if offer := n.session.Offer(); offer != nil {
		items = append(items, item("Resume", describeOffer(*offer), func() { n.games.FetchRun(offer.Token) }))
	}
	daily := n.modeItem(engine.Daily)
	daily.topic = ofPodium
	items = append(items, daily)
	for _, contest := range featuredContests(n.session, n.page.Now) {
		open := func() { n.contest(contest.Contest) }
		about := fmt.Sprint("A contest in ", contest.Mode)
		items = append(items, menuItem{name: contest.Name, about: about, isContest: true, open: open})
	}
	return items
}

// featuredContests are those that the menu has room for.
func featuredContests(s *session.Session, now time.Time) []db.ContestResult {
	const most = 2
	featured := contests.Featured(s.Bulletin().Contests, now)
	return featured[:min(len(featured), most)]
}

func (n *navigator) soloItems() []menuItem {
	items := []menuItem{heading("SOLO")}
	for _, mode := range engine.Modes() {
		if mode != engine.Daily {
			items = append(items, n.modeItem(mode))
		}
	}
	return append(items,
		item("Practice", "Your own speed, board and apples", n.practice),
		item("Leaderboard", "The best runs, each with its replay", n.boards.AnyLeaderboard),
	)
}

func (n *navigator) togetherItems() []menuItem {
	return []menuItem{
		heading("TOGETHER"),
		item("World", "One field for everyone who is here", n.games.World),
		item("Versus", "Up to six snakes on one board", n.games.PublicMatch),
		item("With friends", "Versus in a private room", n.games.AskRoomCode),
		{name: "Who is here", about: "Challenge someone to a match", open: n.games.People, topic: ofPeople},
		{name: "Groups", about: "A weekly table with people you know", open: n.groups.List, topic: ofGroups},
		item("Watch", "Follow a game as it is played", n.games.LiveGames),
	}
}

func (n *navigator) ownItems() []menuItem {
	items := []menuItem{
		heading("ME"),
		item("Profile", "Your name, bests and ranks", func() { n.boards.Profile("") }),
		item("My runs", "Your runs, reports and matches", n.boards.MyRuns),
		item("Settings", "Theme, colours, keys, effects", n.settings),
		item("Help", "Keys, rules and commands", n.help),
	}
	if n.session.Self().Role.Moderates() {
		items = append(items, item("Console", "Review runs and players", n.console))
	}
	return items
}

func (n *navigator) modeItem(mode engine.Mode) menuItem {
	play := item(widget.Capitalised(mode), mode.Summary(), func() { n.games.Play(mode, nil) })
	play.mode = mode
	return play
}

func describeOffer(offer resume.Offer) string {
	if offer.Elsewhere {
		return "Take over your run from another window"
	}
	return fmt.Sprintf("Go on with your %d in %s", offer.Score, offer.Mode)
}
