package screens

import (
	"fmt"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/engine"
)

const standingsWidth = 30

// drawLobby is also where a match ends, with its result on top.
func (m *matchScreen) drawLobby() {
	f, room := m.frame, "Public match"
	if f.Code != "" {
		room = "Room " + string(f.Code)
	}
	m.Put(m.Heading("Versus")+3, 1, widget.Strong(room))
	var outlook widget.Line
	var invitation []widget.Line
	switch {
	case m.member == nil:
		m.KeyBar(widget.BackKey)
	case f.Phase == versus.MatchOver:
		m.KeyBar(m.lobbyHints("rematch")...)
	case f.Code == "":
		m.KeyBar(m.lobbyHints("ready to start now")...)
	default:
		m.KeyBar(m.lobbyHints("ready")...)
	}
	if m.member != nil {
		outlook = widget.Normal(m.outlook())
		if f.Code != "" {
			command := fmt.Sprintf("ssh -t %s versus %s", m.destination, f.Code)
			invitation = []widget.Line{widget.Dim("Invite a friend:"), widget.Accent(command)}
		}
	}
	if !m.scale().Small() {
		m.drawFullLobby()
		m.CentreLines(15, outlook)
		m.CentreLines(18, invitation...)
	} else {
		m.CentreLines(m.CentreLines(m.drawCompactLobby(), outlook), invitation...)
	}
}

func (m *matchScreen) lobbyHints(enter string) []widget.Hint {
	hints := []widget.Hint{widget.Key("Enter", enter)}
	if f := m.frame; f.Code != "" && len(f.Present)+f.Bots < engine.MaxSnakes {
		hints = append(hints, widget.Key("b", "add a bot"))
	} else if f.Bots > 0 {
		hints = append(hints, widget.Key("b", "no bots"))
	}
	if m.saved() != 0 {
		hints = append(hints, widget.Key("r", "replay"))
	}
	return append(hints, widget.Key("q", "leave"))
}

func (m *matchScreen) drawFullLobby() {
	const left, right, top = 6, 40, 6
	if m.frame.Phase == versus.MatchOver {
		m.CentreLines(4, m.result("the match"))
		m.Put(right, top, widget.Dim("LAST MATCH"))
		m.drawStandings(right, top+1)
	} else {
		m.Put(right, top, widget.Dim("THE RULES"))
		for i, rule := range []string{
			"The last snake takes the round.", "Two rounds take the match.", "Head to head, the longer wins.",
			"The dead leave food.", "The walls close in.",
		} {
			m.Put(right, top+1+i, widget.Normal(rule))
		}
	}
	m.Put(left, top, widget.Dim("IN THE ROOM"))
	for y := m.drawAttendees(left, top+1); y <= top+engine.MaxSnakes; y++ {
		m.Put(left, y, widget.Inked(theme.Wall, "∙"))
	}
}

// drawCompactLobby returns the next free row.
func (m *matchScreen) drawCompactLobby() int {
	const width, wordRows = standingsWidth, 4
	x, y := (m.Width-width)/2, 3
	if m.frame.Phase == versus.MatchOver {
		y = m.CentreLines(y, m.result("the match"))
		if y+len(m.frame.Seats)+1+len(m.frame.Present)+wordRows < m.Height {
			y = m.drawStandings(x, y) + 1
		}
	}
	y = m.drawAttendees(x, y)
	if y+wordRows < m.Height-1 {
		y++
	}
	return y
}

func (m *matchScreen) drawStandings(x, y int) (next int) {
	for _, i := range m.frame.Standings() {
		seat := m.frame.Seats[i]
		end := m.drawSeat(m.Put(x, y, widget.Gold(winMarks(seat.Wins)))+1, y, i)
		note := widget.Counted(seat.Kills, "kill")
		if seat.Gone {
			note = "left"
		}
		m.Put(end+1, y, widget.Dim(note))
		y++
	}
	return y
}

func (m *matchScreen) drawAttendees(x, y int) (next int) {
	for i, attendee := range m.frame.Present {
		tone := widget.Normal
		if attendee.Member == m.member {
			tone = widget.Strong
		}
		m.Put(x, y+i, tone(attendee.Member.Name()))
		if attendee.Ready {
			m.Put(x+18, y+i, widget.Accent("• ready"))
		}
	}
	y += len(m.frame.Present)
	if m.frame.Bots > 0 {
		m.Put(x, y, widget.Dim("and "+widget.Counted(m.frame.Bots, "bot")))
		y++
	}
	return y
}

// outlook says what the room is waiting for.
func (m *matchScreen) outlook() string {
	switch f, alone := m.frame, len(m.frame.Present) == 1; {
	case f.Code == "" && m.saved() != 0 && m.rating.Matches > 0:
		return fmt.Sprintf("Saved as match %d · Your rating: %s", m.saved(), m.ratingNews())
	case f.Code == "" && m.saved() != 0:
		return fmt.Sprint("Saved as match ", m.saved())
	case f.Code == "" && f.Due.IsZero():
		return ""
	case f.Code == "" && alone:
		return fmt.Sprintf("Looking for players. Bots fill in after %d s.", m.secondsLeft())
	case f.Code == "":
		return fmt.Sprintf("Starting in %d s.", m.secondsLeft())
	case alone && f.Bots == 0:
		return "Waiting for a second player."
	case f.Due.IsZero():
		return "The match starts when everyone is ready."
	}
	return fmt.Sprintf("Starting in %d s, with those who are ready.", m.secondsLeft())
}

// ratingNews is the visitor's rating, and what it was before this match if that was rated.
func (m *matchScreen) ratingNews() string {
	now := wording.Rating(m.rating)
	if m.rating.Latest.Match != m.saved() {
		return now
	}
	arrow := " → "
	if look := m.Look(); look.Plain() || look.Charset != term.Unicode { // its stand-in would read as "greater than"
		arrow = " -> "
	}
	return fmt.Sprint(m.rating.Latest.Before, arrow, now)
}
