package home

import (
	"context"
	"errors"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/games"
	"arcade.example/snake/arcade/internal/ui/settings"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/engine"
)

// app drives a session from a terminal's program, whichever screen is on show, and puts its news into notices.
type app struct {
	ui           *tui.UI
	session      *session.Session
	games        *games.Area
	capabilities term.Capabilities
	// settings are those that the UI has been set up for.
	settings identity.Settings
	challengeNews
}

// active is a screen that moderators see as something other than the menu.
type active interface{ Activity() presence.Activity }

func (a *app) Advance() time.Time {
	activity := presence.InMenu
	if screen, isActive := a.ui.Top().(active); isActive {
		activity = screen.Activity()
	}
	a.session.SetActivity(activity, a.ui.Top().Busy())
	a.ui.Zone = a.session.Bulletin().Zone
	due := a.session.Advance(a.ui.Now, a)
	if a.session.Settings() != a.settings {
		a.applySettings()
	}
	a.followInvitations()
	return due
}

func (a *app) applySettings() {
	a.settings = a.session.Settings()
	a.ui.Steering = settings.Steering(a.settings)
	if look := settings.Look(a.capabilities, a.settings); look != a.ui.Look() {
		a.ui.UseLook(look)
	}
}

func (a *app) Close() {
	switch why := context.Cause(a.session.Context()); {
	case errors.Is(why, tui.ErrLeft):
		a.session.Close(engine.EndQuit)
	case errors.Is(why, session.ErrClosing):
		a.session.Close(engine.EndShutdown)
	default:
		a.session.Close(engine.EndDisconnect)
	}
}

func (a *app) SelfChanged(before *identity.Self) {
	me := a.session.Self()
	if standing := me.Standing(); standing != "" && standing != before.Standing() {
		a.ui.Announce(widget.Danger("You are " + standing))
	} else if before.Held && !me.OffBoards() {
		a.ui.Announce(widget.Gold("You are approved, and your runs are on the boards"))
	}
	if me.Name != before.Name {
		a.ui.ShowSuccess("You are now " + me.Name)
	}
	a.ui.Redraw()
	a.ui.Top().Refresh()
}

func (a *app) BoardsChanged() { a.ui.Top().Refresh() }

func (a *app) Announced(text string) { a.ui.Announce(widget.Gold(text)) }

func (a *app) Closing() {
	advice := a.ui.ByWidth("Shutting down soon. Finish this game!", "Closing: finish the game")
	if a.session.MayKeep(a.ui.Now) && a.session.SavingWorks() {
		advice = a.ui.ByWidth("Shutting down soon. Pause, and resume later", "Closing: pause to save")
	}
	a.ui.ShowLasting(widget.Gold(advice))
}

// SaveChanged speaks only of trouble, and of its end. The run that is on show has its own card to say that on.
func (a *app) SaveChanged(save session.Save, status journal.Status) {
	if save.Run != nil && save.Run == a.session.Run() {
		return
	}
	text := games.DescribeSave(save, status)
	if status.State != journal.Saved {
		a.ui.ShowError(text)
	} else if save.Was != journal.Saving {
		a.ui.ShowSuccess(text)
	}
}
