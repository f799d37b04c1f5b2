package groups

import (
	"context"
	"fmt"

	"arcade.example/snake/arcade/internal/service/groups"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/db"
)

// table shows a group's week, and gives its owner their controls.
type table struct {
	tui.Page
	widget.Table
	area *Area

	name     string
	weeksAgo int
	shown    groups.Table
}

func (t *table) MaxSize() term.Size { return widget.TallPage }
func (t *table) Passive() bool      { return true }

// Refresh goes back to the list if it fails, as the group may have another name, or the visitor no place in it.
func (t *table) Refresh() {
	day := db.PeriodWeek.Around(db.DayOf(t.Now)).Shifted(-t.weeksAgo).First()
	load := func(ctx context.Context) (groups.Table, error) {
		return t.area.Groups.Table(ctx, t.area.Session.Actor, t.name, day)
	}
	tui.FetchOr(t.UI, tui.ForPage, load, func(loaded groups.Table) { t.shown = loaded }, func(why string) {
		if t.Top() == t {
			t.Back()
		}
		t.ShowError(why)
	})
}

func (t *table) isOwner() bool { return t.shown.Code != "" }

// chosen is the selected member's name, or empty.
func (t *table) chosen() string {
	if t.Selected >= len(t.shown.Rows) {
		return ""
	}
	return t.shown.Rows[t.Selected].Player
}

func (t *table) mayRemoveChosen() bool {
	return t.isOwner() && t.chosen() != "" && t.chosen() != t.shown.Owner
}

func (t *table) Key(key term.Key) {
	switch code, player := key.Code, t.chosen(); {
	case widget.IsBack(code):
		t.Back()
	case t.Move(t.Steering.Arrow(key), len(t.shown.Rows)):
	case t.Steering.Sideways(key) != 0:
		t.weeksAgo = max(0, t.weeksAgo-t.Steering.Sideways(key))
		t.Refresh()
		t.HoldPaint()
	case (code == term.Enter || code == 'p') && player != "":
		t.area.OpenProfile(player)
	case code == 't':
		t.area.OpenLeaderboard(t.name)
	case code == 'c' && t.isOwner():
		t.Copy(t.invitation())
		t.ShowSuccess("Copied, if your terminal allows that")
	case code == 'n' && t.isOwner():
		t.Confirm("End the present code?", t.renewCode)
	case code == 'x' && t.mayRemoveChosen():
		t.Confirm("Remove "+player+"?", func() { t.remove(player) })
	}
}

func (t *table) invitation() string {
	return fmt.Sprintf("ssh %s group join %s", t.area.Destination, t.shown.Code)
}

func (t *table) renewCode() {
	t.change("The old code no longer works", func(ctx context.Context) (db.Group, error) {
		return t.area.Groups.RenewCode(ctx, t.area.Session.Actor, t.name)
	})
}

func (t *table) remove(player string) {
	t.change(player+" is out, and the code is new", func(ctx context.Context) (db.Group, error) {
		return t.area.Groups.Remove(ctx, t.area.Session.Actor, t.name, player)
	})
}

func (t *table) change(success string, call func(context.Context) (db.Group, error)) {
	tui.Fetch(t.UI, tui.ForAction, call, func(db.Group) {
		t.ShowSuccess(success)
		t.Top().Refresh()
	})
}
