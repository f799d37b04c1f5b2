package screens

import (
	"context"
	"errors"
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// backstage keeps the visit going behind whichever screen is on show, and tells the visitor its news.
type backstage struct {
	ctx       context.Context
	ui        *tui.UI
	visit     *presence.Visit
	abilities term.Abilities
	activity  presence.Activity

	// What the visitor has been shown so far.
	self        *identity.Self
	settings    identity.Settings
	bulletin    *presence.Bulletin
	announced   db.LogID
	toldClosing bool
}

func newBackstage(ctx context.Context, ui *tui.UI, visit *presence.Visit, can term.Abilities) *backstage {
	b := &backstage{ctx: ctx, ui: ui, visit: visit, abilities: can, self: visit.Self(), bulletin: visit.Bulletin()}
	for _, past := range b.bulletin.Announcements {
		b.announced = past.ID
	}
	b.followSettings()
	return b
}

// active is a screen that moderators see as something other than the menu.
type active interface{ Activity() presence.Activity }

func (b *backstage) Advance() time.Time {
	activity := presence.InMenu
	if screen, isActive := b.ui.Top().(active); isActive {
		activity = screen.Activity()
	}
	if activity != b.activity {
		b.activity = activity
		b.visit.SetActivity(activity)
	}
	b.followSelf()
	b.followSettings()
	due := b.visit.Advance(b.ui.Now)
	b.visit.SaveNews(b.tellOfSave)
	b.followBulletin()
	return due
}

func (b *backstage) Close() {
	switch why := context.Cause(b.ctx); {
	case errors.Is(why, tui.ErrLeft):
		b.visit.Leave(engine.EndQuit)
	case errors.Is(why, ErrClosing):
		b.visit.Leave(engine.EndShutdown)
	default:
		b.visit.Leave(engine.EndDisconnect)
	}
}

func (b *backstage) followSelf() {
	me := b.visit.Self()
	if me == b.self {
		return
	}
	if status := me.Standing(); status != "" && status != b.self.Standing() {
		b.ui.Announce(widget.Danger("You are " + status))
	} else if b.self.Held && !me.OffBoards() {
		b.ui.Announce(widget.Gold("You are approved, and your runs are on the boards"))
	}
	if me.Name != b.self.Name {
		b.ui.Tell("You are now " + me.Name)
	}
	b.self = me
	b.ui.Redraw()
	b.ui.Top().Refresh()
}

func (b *backstage) followSettings() {
	if settings := b.visit.Settings(); settings != b.settings {
		b.settings, b.ui.Steering = settings, steeringFor(settings)
		if look := lookFor(b.abilities, settings); look != b.ui.Look() {
			b.ui.UseLook(look)
		}
	}
}

func (b *backstage) followBulletin() {
	before := b.bulletin
	b.bulletin = b.visit.Bulletin()
	if b.bulletin.Revision != before.Revision || b.bulletin.Day != before.Day {
		b.ui.Top().Refresh()
	}
	for _, news := range b.bulletin.Announcements {
		if news.ID > b.announced {
			b.announced = news.ID
			b.ui.Announce(widget.Gold(news.Text))
		}
	}
	if !b.bulletin.Closing {
		return
	}
	if !b.toldClosing {
		b.toldClosing = true
		b.ui.Pin(widget.Gold(b.closingAdvice()))
	}
	if !b.ui.Top().Busy() || b.safelyPaused() || b.activity == presence.InWorld { // which has no end to wait for
		b.visit.Eject(ErrClosing)
	}
}

func (b *backstage) closingAdvice() string {
	if b.visit.MayKeep(b.ui.Now) && b.visit.CanKeep() {
		return b.ui.Either("Shutting down soon. Pause, and resume later", "Closing: pause to save")
	}
	return b.ui.Either("Shutting down soon. Finish this game!", "Closing: finish the game")
}

// safelyPaused is true of a paused run that loses nothing by being cut.
func (b *backstage) safelyPaused() bool {
	run := b.visit.Run()
	return run != nil && run.Phase() == game.Paused && (b.visit.MayKeep(b.ui.Now) || run.Score() == 0)
}

// tellOfSave speaks only of trouble, and of its end. The run that is on show speaks for itself.
func (b *backstage) tellOfSave(save presence.Save, status journal.Status) {
	text := fmt.Sprint("Your ", save.Kind, saveOutcome(status))
	switch {
	case save.Run == nil:
	case save.Run == b.visit.Run():
		return
	default:
		text = summary(save.Run, status)
	}
	if status.State != journal.Saved {
		b.ui.Complain(text)
	} else if save.Was != journal.Saving {
		b.ui.Tell(text)
	}
}
