package home

import (
	"context"
	"fmt"

	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/arcade/internal/session"
	boardscreens "arcade.example/snake/arcade/internal/ui/boards"
	"arcade.example/snake/arcade/internal/ui/console"
	"arcade.example/snake/arcade/internal/ui/games"
	"arcade.example/snake/arcade/internal/ui/groups"
	"arcade.example/snake/arcade/internal/ui/settings"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// navigator joins the areas of screens up for one session, and lists the ways into them.
type navigator struct {
	page    tui.Page
	session *session.Session
	node    *node.Node
	games   games.Area
	boards  boardscreens.Area
	groups  groups.Area
}

func newNavigator(page tui.Page, s *session.Session, n *node.Node, destination games.Destination) *navigator {
	nav := &navigator{page: page, session: s, node: n}
	nav.games = games.Area{
		Page:            page,
		Session:         s,
		Boards:          n.Boards,
		Groups:          n.Groups,
		Runs:            n.Runs,
		Roster:          n.Roster,
		Destination:     destination,
		OpenLeaderboard: nav.boards.Leaderboard,
		AskName:         nav.askName,
	}
	nav.boards = boardscreens.Area{
		Page:       page,
		Session:    s,
		Boards:     n.Boards,
		Groups:     n.Groups,
		Runs:       n.Runs,
		OpenReplay: nav.games.FetchReplay,
		PlayMaze:   nav.games.PlayMaze,
	}
	nav.groups = groups.Area{
		Page:            page,
		Session:         s,
		Groups:          n.Groups,
		Destination:     destination.SSH,
		OpenLeaderboard: nav.boards.GroupLeaderboard,
		OpenProfile:     nav.boards.Profile,
	}
	return nav
}

func item(name, about string, open func()) menuItem {
	return menuItem{name: name, about: about, open: open}
}

// menuItems are the menu's two columns: runs, and everything else. A new screen needs only a row here.
func (n *navigator) menuItems() (runs, more []menuItem) {
	if n.session.CanRejoin() {
		runs = append(runs, item("Rejoin", "Go back to your match", n.games.PublicMatch))
	}
	if offer := n.session.Offer(); offer != nil {
		runs = append(runs, item("Resume", describeOffer(*offer), func() { n.games.FetchRun(offer.Token) }))
	}
	for _, mode := range engine.Modes() {
		play := item(widget.Capitalised(mode), mode.Summary(), func() { n.games.Play(mode, nil) })
		play.mode = mode
		if mode.Daily() {
			play.topic = ofPodium
		}
		runs = append(runs, play)
	}
	runs = append(runs, item("Practice", "Your own speed, board and apples", n.practice))
	runs = append(runs, item("World", "One field for everyone who is here", n.games.World))
	for _, contest := range contests.Featured(n.session.Bulletin().Contests, n.page.Now) {
		open := func() { n.contest(contest.Contest) }
		runs = append(runs, item(contest.Name, fmt.Sprint("A contest in ", contest.Mode), open))
	}
	more = []menuItem{
		item("Versus", "Up to six snakes on one board", n.games.PublicMatch),
		item("With friends", "Versus in a private room", n.games.AskRoomCode),
		{name: "Who is here", about: "Challenge someone to a match", open: n.games.People, topic: ofPeople},
		{name: "Groups", about: "A weekly table with people you know", open: n.groups.List, topic: ofGroups},
		item("Leaderboard", "The best runs, each with its replay", func() { n.boards.Leaderboard(boards.OfMode{}) }),
		item("Watch", "Follow a game as it is played", n.games.LiveGames),
		item("My runs", "Your runs, reports and matches", n.boards.MyRuns),
		item("Profile", "Your bests, ranks and form", func() { n.boards.Profile("") }),
		item("Rename", "Choose the name on the boards", n.askName),
		item("Settings", "Theme, colours, keys, effects", n.settings),
		item("Help", "Keys, rules and commands", n.help),
	}
	if n.session.Self().Role.Moderates() {
		more = append(more, item("Console", "Review runs and players", n.console))
	}
	return runs, more
}

func describeOffer(offer resume.Offer) string {
	if offer.Elsewhere {
		return "Take over your run from another window"
	}
	return fmt.Sprintf("Go on with your %d in %s", offer.Score, offer.Mode)
}

func (n *navigator) menu() {
	n.page.Push(&menu{
		Page:        n.page,
		session:     n.session,
		list:        n.menuItems,
		openHelp:    n.help,
		menuNews:    menuNews{boards: n.node.Boards, seen: n.session.Settings().NewsSeen},
		menuCompany: menuCompany{groups: n.node.Groups},
	})
}

func (n *navigator) practice() {
	n.page.Push(settings.NewPractice(n.page, n.session, n.games.Practise))
}
func (n *navigator) settings() { n.page.Push(settings.New(n.page, n.session)) }

func (n *navigator) help() {
	n.page.Push(&help{Page: n.page, destination: n.games.Destination, contact: n.session.Bulletin().Contact})
}

func (n *navigator) console() {
	n.page.Push(console.New(n.page, n.session, n.node.Moderation, n.games.FetchReplay))
}

// contest plays one that is running, and otherwise shows its leaderboard.
func (n *navigator) contest(contest db.Contest) {
	if contest.StateAt(n.page.Now) == db.Running {
		n.games.Play(contest.Mode, &contest)
	} else {
		n.boards.Leaderboard(boards.OfContest(contest.Name))
	}
}

func (n *navigator) askName() {
	if n.session.Self().Guest {
		n.page.ShowError("a name needs a key: run ssh-keygen, then reconnect")
		return
	}
	n.page.Ask(&widget.Prompt{
		Title: "A new name for " + n.session.Self().Name,
		Help:  "3 to 16 letters, digits, - and _, starting with a letter.",
		Limit: names.Max,
		Submit: func(p *widget.Prompt, name string) {
			rename := func(ctx context.Context) error { return n.node.Accounts.Rename(ctx, n.session.Actor, name) }
			tui.Act(n.page.UI, rename, p.Accept, p.Reject)
		},
	})
}
