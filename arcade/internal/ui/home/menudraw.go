package home

import (
	"slices"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

const (
	// A game's row ends in the visitor's best.
	gameItemWidth = 19
	menuItemWidth = 17
	mostMenuRows  = 14
	newsWidth     = 33
	// footerRows lie below the items: two of text, and the keys.
	footerRows = 3
	// fullMenuRows is the height of the full menu, without its logo.
	fullMenuRows = 19
)

// logoScale is larger in a window with room for that.
func (m *menu) logoScale() scene.Scale {
	return scene.Largest(m.Look(), func(scale scene.Scale) bool {
		return scale == scene.Full || m.Window().Holds(menuRoom(scale))
	})
}

func menuRoom(scale scene.Scale) term.Size {
	logo := scale.Logo()
	height := logo.Height + fullMenuRows + 4*(scale.Zoom()-1)
	return term.Size{Width: max(logo.Width, term.DefaultSize.Width), Height: height}
}

func (m *menu) MaxSize() term.Size { return menuRoom(m.logoScale()) }

func (m *menu) Draw() {
	if m.Holds(scene.Full.Room(game.UsualBoard)) {
		m.drawFull()
	} else {
		m.drawCompact()
	}
	leave := widget.Key("q", "leave")
	if m.Steering.Arrow(term.Key{Code: 'q'}) != 'q' {
		leave.Key = "Ctrl+C"
	}
	m.KeyBar(widget.Key("Enter", "choose"), widget.Key("←↑↓→", "move"), widget.Key("?", "help"), leave)
}

// itemRows is how many rows the columns take, in a window that has room for them.
func (m *menu) itemRows() int { return min(mostMenuRows, max(len(m.columns[0]), len(m.columns[1]))) }

func (m *menu) drawFull() {
	const gap = 2
	scale := m.logoScale()
	y := max(0, min(1, m.Height-term.DefaultSize.Height+1))
	m.drawLogo(y, scale)
	y += scale.Logo().Height + scale.Zoom()
	rows := min(m.itemRows(), m.Height-y-footerRows)
	const itemsWidth = gameItemWidth + gap + menuItemWidth
	left := (m.Width - itemsWidth) / 2
	if m.Wide() {
		left -= (newsWidth + gap) / 2
		x := left + itemsWidth + gap
		m.Centre(y-1, m.podiumLine())
		m.Put(x, y, m.identity(m.Width-x)...)
		m.drawNews(widget.Rect{X: x, Y: y + 1, Width: newsWidth, Height: rows - 1})
	} else {
		m.centreIdentity(y - 1)
	}
	m.drawColumn(0, widget.Rect{X: left, Y: y, Width: gameItemWidth, Height: rows})
	m.drawColumn(1, widget.Rect{X: left + gameItemWidth + gap, Y: y, Width: menuItemWidth, Height: rows})
	m.drawFooter(y + rows)
}

// drawCompact spends the rows that it has on the items first, then the logo, then gaps.
func (m *menu) drawCompact() {
	const gaps, leastRows = 3, 7
	scale := scene.Compact(m.Look())
	logoRows := scale.Logo().Height
	leastLogoRows := scene.Half.Logo().Height
	itemRows := min(m.itemRows(), max(leastRows, m.Height-leastLogoRows-1-footerRows))
	spare := m.Height - logoRows - 1 - itemRows - footerRows
	gap := 0
	if spare >= gaps {
		gap = 1
	}
	y := max(0, spare-gaps*gap-1) / 2
	if spare >= 0 || scale == scene.Half {
		m.drawLogo(y, scale)
	} else {
		m.Centre(y, widget.Accent("S N A K E"))
		logoRows = 2
	}
	y += logoRows + gap
	m.centreIdentity(y)
	width := min(menuItemWidth, m.Width/2)
	for column := range m.columns {
		m.drawColumn(column, widget.Rect{X: m.Width/2 + (column-1)*width, Y: y + 1 + gap, Width: width, Height: itemRows})
	}
	m.drawFooter(y + 1 + itemRows + 2*gap)
}

func (m *menu) drawLogo(y int, scale scene.Scale) {
	scene.DrawLogo(m.Painter, scene.Place{X: (m.Width - scale.Logo().Width) / 2, Y: y, Scale: scale})
}

// drawColumn does without the gap between sections if it is short of rows, and scrolls if that is not enough.
func (m *menu) drawColumn(column int, room widget.Rect) {
	items, marked := m.columns[column], -1
	if len(items) > room.Height {
		items = slices.DeleteFunc(slices.Clone(items), menuItem.isGap)
	}
	if column == m.column {
		marked = slices.IndexFunc(items, m.marked.is)
	}
	first := max(0, marked+1-room.Height)
	for row := first; row < min(len(items), first+room.Height); row++ {
		line := widget.Rect{X: room.X, Y: room.Y + row - first, Width: room.Width, Height: 1}
		m.drawItem(items[row], line, row == marked)
	}
	// The sign that there is more gives way to a name that needs its column.
	if last := first + room.Height - 1; last+1 < len(items) && len("  "+items[last].name) != room.Width {
		m.Put(room.X+room.Width-1, room.Y+room.Height-1, widget.Dim("↓"))
	}
}

func (m *menu) drawItem(item menuItem, room widget.Rect, marked bool) {
	if !item.canBeMarked() {
		m.Put(room.X, room.Y, widget.Dim(item.name))
		return
	}
	name, best := widget.Normal("  "+item.name), widget.Dim("")
	if len(name.Text) > room.Width { // "With friends" becomes "Friends".
		name.Text = "  " + widget.Capitalised(item.name[strings.IndexByte(item.name, ' ')+1:])
	}
	if points := m.best(item.mode); points != 0 {
		best.Text = wording.Points(points)
	} else if item.topic == ofPeople && m.othersHere > 0 {
		best.Text = strconv.Itoa(m.othersHere)
	}
	if marked {
		chosen := term.Style{FG: theme.Accent, BG: theme.Panel, Bold: true}
		name = widget.Line{Text: "►" + name.Text[1:], Style: chosen}
		best.Style = chosen
		m.FillRect(room, widget.Line{Text: " ", Style: chosen})
		m.Focus(room.X+2, room.Y)
	}
	nameEnd := m.Put(room.X, room.Y, name.Clipped(room.Width))
	if end := room.X + room.Width - 1; nameEnd+len(best.Text) < end {
		m.PutRight(end, room.Y, best)
	}
}

// drawFooter describes the chosen item and the visitor's standing. If only one fits, it is the one that changes.
func (m *menu) drawFooter(y int) {
	item, standing := m.marked, m.standing()
	about := widget.Normal(item.about)
	if item.mode.Daily() {
		about.Text += " · " + wording.NextMaze(m.Now)
	}
	if welcome := m.session.Bulletin().Welcome; welcome != "" {
		standing = append(standing, widget.Accent(welcome))
	}
	if hasNewsColumn := m.Wide() && m.Holds(scene.Full.Room(game.UsualBoard)); !hasNewsColumn {
		standing = m.briefNews(item.topic, standing)
	}
	lines := append([]widget.Line{about}, standing...)
	switch rows := len(widget.Wrap(m.Width, lines...)); {
	case y+rows+1 < m.Height && m.Holds(scene.Full.Room(game.UsualBoard)):
		y++
	case y+rows < m.Height:
	case item.mode.Daily():
		lines = append([]widget.Line{widget.Normal(wording.NextMaze(m.Now))}, standing...)
	case len(standing) > 0:
		lines = widget.Wrap(m.Width, standing...)
	}
	m.CentreLines(y, lines...)
}

func (m *menu) standing() []widget.Line {
	advice := func(text string) widget.Line { return widget.Inked(theme.Gold, text) }
	switch me := m.session.Self(); {
	case me.Guest:
		return []widget.Line{advice("To be ranked: ssh-keygen, then reconnect")}
	case me.MostSevere() == db.ActionHold:
		return []widget.Line{advice("You are " + me.Standing())}
	case me.MostSevere() != "":
		return []widget.Line{widget.Danger("You are " + me.Standing())}
	}
	return nil
}

// identity says who the visitor is, within a width.
func (m *menu) identity(width int) []widget.Line {
	me, before, after := m.session.Self(), "Playing as ", ""
	if me.Guest {
		after = ", unranked"
	} else if me.Role.Moderates() {
		after = ", " + string(me.Role)
	}
	if len(before+me.Name+after) > width {
		before = ""
	}
	name := names.Shorten(me.Name, max(names.Max, width-len(after)))
	return []widget.Line{widget.Dim(before), widget.Strong(name), widget.Dim(after)}
}

func (m *menu) centreIdentity(y int) {
	parts, spare := m.identity(m.Width), m.Width
	for _, part := range parts {
		spare -= len(part.Text)
	}
	m.Put(max(0, spare)/2, y, parts...)
}
