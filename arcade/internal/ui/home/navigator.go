package home

import (
	"context"

	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/service/accounts"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/session"
	boardscreens "arcade.example/snake/arcade/internal/ui/boards"
	"arcade.example/snake/arcade/internal/ui/console"
	"arcade.example/snake/arcade/internal/ui/games"
	"arcade.example/snake/arcade/internal/ui/groups"
	"arcade.example/snake/arcade/internal/ui/settings"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/db"
)

// navigator joins the areas of screens up for one session, and opens them for the menu.
type navigator struct {
	page    tui.Page
	session *session.Session
	node    *node.Node
	games   games.Area
	boards  boardscreens.Area
	groups  groups.Area
}

func (t *Terminal) newNavigator(page tui.Page, s *session.Session) *navigator {
	n, destination := t.Node, t.Destination
	nav := &navigator{page: page, session: s, node: n}
	nav.games = games.Area{
		Page:            page,
		Session:         s,
		Boards:          n.Boards,
		Groups:          n.Groups,
		Runs:            n.Runs,
		Roster:          n.Roster,
		Carrier:         t.Carrier,
		Destination:     destination,
		OpenLeaderboard: nav.boards.Leaderboard,
		AskName:         nav.askName,
	}
	nav.boards = boardscreens.Area{
		Page:        page,
		Session:     s,
		Boards:      n.Boards,
		Groups:      n.Groups,
		Runs:        n.Runs,
		Destination: destination.SSH,
		OpenReplay:  nav.games.FetchReplay,
		Play:        nav.games.Play,
		PlayMaze:    nav.games.PlayMaze,
		AskName:     nav.askName,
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

func (n *navigator) menu() {
	n.page.Push(&menu{
		Page:     n.page,
		session:  n.session,
		list:     n.menuColumns,
		openHelp: n.help,
		menuNews: menuNews{boards: n.node.Boards, seen: n.session.Settings().NewsSeen},
		groups:   n.node.Groups,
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
	if n.session.Actor.IsMember() {
		n.page.ShowError(accounts.ErrMembersName.Error())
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
