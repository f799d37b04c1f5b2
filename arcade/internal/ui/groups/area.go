// Package groups holds the screens of a player's groups: the list of them, and each one's table.
package groups

import (
	"arcade.example/snake/arcade/internal/service/groups"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/tui"
)

// Area opens these screens for one session, and holds what they share.
type Area struct {
	Page    tui.Page
	Session *session.Session
	Groups  *groups.Service
	// Destination is what follows `ssh` for a friend to get here.
	Destination string
	// These lead to other areas.
	OpenLeaderboard func(group string)
	OpenProfile     func(player string)
}

// List opens the visitor's groups.
func (a *Area) List() {
	if a.Session.Self().Guest {
		a.Page.ShowError("a group needs a key: run ssh-keygen, then reconnect")
		return
	}
	a.Page.Push(&list{Page: a.Page, area: a})
}

func (a *Area) openTable(group string) { a.Page.Push(&table{Page: a.Page, area: a, name: group}) }
