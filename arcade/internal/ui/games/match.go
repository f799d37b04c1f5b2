package games

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// matchScreen is a member's view of their versus room, and their controls.
type matchScreen struct {
	matchLayout
	session *session.Session
	member  *versus.Member
	area    *Area

	// rating is the visitor's after the match ratedFor.
	rating   db.Rating
	ratedFor db.MatchID
	// ping is the latest, and drawnPing the one on show.
	ping, drawnPing ping
	backPressedAt   time.Time
}

// AskRoomCode asks which private room to join.
func (a *Area) AskRoomCode() {
	a.Page.Ask(&widget.Prompt{
		Title: "Room code",
		Help:  "A friend's code, or any 3 to 16 letters or digits. Leave it empty to have one made up.",
		Limit: 16,
		Submit: func(p *widget.Prompt, text string) {
			code, err := versus.ParseCode(cmp.Or(text, rand.Text()[:6]))
			if err == nil {
				err = a.Versus(code)
			}
			if err != nil {
				p.Reject(err.Error())
				return
			}
			p.Accept()
		},
	})
}

func (m *matchScreen) Activity() presence.Activity { return presence.InVersus }
func (m *matchScreen) Busy() bool                  { return m.member.Playing() }
func (m *matchScreen) Show()                       { m.takeFrame() }
func (m *matchScreen) Close()                      { m.session.LeaveMatch() }

func (m *matchScreen) takeFrame() {
	m.member.Marker = m.session.Marker(versus.Interval)
	m.frame, _ = m.member.Next(m.Now, m.limit())
}

func (m *matchScreen) isPublic() bool { return m.frame.Room.Code == "" }

// saved is the match that the member has just played, once it is stored and they may see it. A guest may not see a
// private one, since they could not be told from a stranger.
func (m *matchScreen) saved() db.MatchID {
	if m.frame.Phase != game.Over || m.frame.Own == game.Nobody || !m.isPublic() && m.session.Self().Guest {
		return 0
	}
	return m.session.LastMatch().Status().Match
}

func (m *matchScreen) Key(key term.Key) {
	switch code, toward := key.Code, direction(m.Steering, key); {
	case m.Busy() && toward != engine.Straight:
		m.member.Steer(toward)
	case m.Busy() && widget.IsBack(code):
		// No one key, however often it is pressed, forfeits a match.
		m.backPressedAt = m.Now
		m.Answer(widget.Gold("There is no pause. " + m.ByWidth("Press x now to leave the match.", "x now leaves.")))
	case widget.IsBack(code) || code == 'x' && m.Now.Sub(m.backPressedAt) < tui.AnswerTime:
		m.DropAnswer()
		m.Back()
	case code == 'r' && m.saved() != 0 && !m.frame.Room.Ready(): // The next match must not start behind the replay.
		m.area.FetchReplay(m.saved().Game())
	case code == 'b':
		m.member.AddBot()
	case code == term.Enter:
		m.goOn()
	}
}

// goOn skips the rest of a round, or asks for the next match.
func (m *matchScreen) goOn() {
	switch {
	case m.Busy():
		m.member.Skip()
	case m.isPublic() && m.frame.Phase == game.Over:
		m.Back()
		m.area.PublicMatch()
	default:
		m.member.Ready()
	}
}

func (m *matchScreen) Advance() time.Time {
	m.takeFrame()
	m.ping.follow(m.session.RoundTrip())
	if id := m.saved(); id != m.ratedFor && id != 0 && m.isPublic() {
		m.ratedFor = id
		load := func(ctx context.Context) (boards.Ratings, error) {
			return m.area.Boards.Ratings(ctx, m.session.Actor, 0)
		}
		tui.FetchOr(m.UI, tui.ForPage, load, func(r boards.Ratings) { m.rating = r.Own }, tui.IgnoreFailure)
	}
	if m.frame.Phase.InProgress() {
		m.session.MeasureRoundTrip(nil)
	}
	if start := m.frame.Room.StartsAt; start.After(m.Now) { // The lobby counts the seconds down.
		return start.Add(-time.Duration(m.secondsLeft()-1) * time.Second)
	}
	return time.Time{}
}

func (m *matchScreen) secondsLeft() int {
	return int((m.frame.Room.StartsAt.Sub(m.Now) + time.Second - 1) / time.Second)
}

func (m *matchScreen) DrawChanges() bool { return m.ping == m.drawnPing && m.drawLiveChanges() }

func (m *matchScreen) Draw() {
	m.drawnPing = m.ping
	if m.frame.Phase.InProgress() {
		m.drawRound(m.status())
	} else {
		m.drawLobby(m.lobbyText())
	}
}

// status is what the member should know and can do during a round.
func (m *matchScreen) status() roundStatus {
	f := m.frame
	with := func(note widget.Line, hints ...widget.Hint) roundStatus {
		return roundStatus{note: note, hints: append(hints, leaveMatchKey)}
	}
	switch {
	case f.Room.Ready():
		return with(widget.Gold("You join the next match"))
	case f.Own == game.Nobody:
		return with(widget.Gold("Watching"), widget.Key("Enter", "join the next match"))
	case onlyBotsLeft(f) && m.Wide():
		return with(widget.Danger("You are out"), widget.Key("Enter", "skip to the result"))
	case onlyBotsLeft(f):
		return with(widget.Danger("You are out. Enter skips"))
	case f.Snakes[f.Own].Dead:
		return with(widget.Danger("You are out"))
	}
	var hints []widget.Hint
	if f.Phase != game.RoundOver {
		hints = append(hints, widget.Key("←↑↓→", "steer"))
		if m.member.Marker.Lead() > 0 {
			hints = append(hints, markerKey)
		}
	}
	status := with(m.ping.line(), hints...)
	status.noteIsMinor = true
	return status
}

var markerKey = widget.Key("<>", "where a turn will land")

func onlyBotsLeft(f *game.Frame) bool {
	personAlive := func(s game.Snake) bool { return !s.Bot && !s.Dead }
	return f.Phase == game.Running && !slices.ContainsFunc(f.Snakes, personAlive)
}

func (m *matchScreen) lobbyText() lobbyText {
	text := lobbyText{outlook: widget.Normal(m.outlook()), hints: m.lobbyHints()}
	if !m.isPublic() {
		command := fmt.Sprintf("ssh -t %s versus %s", m.area.Destination, m.frame.Room.Code)
		text.invitation = []widget.Line{widget.Dim("Invite a friend:"), widget.Accent(command)}
	}
	return text
}

func (m *matchScreen) lobbyHints() []widget.Hint {
	enter := "ready"
	if m.frame.Phase == game.Over {
		enter = "rematch"
	} else if m.isPublic() {
		enter = "ready to start now"
	}
	hints := []widget.Hint{widget.Key("Enter", enter)}
	if room := m.frame.Room; !m.isPublic() && len(room.Members)+room.Bots < engine.MaxSnakes {
		hints = append(hints, widget.Key("b", "add a bot"))
	} else if room.Bots > 0 {
		hints = append(hints, widget.Key("b", "no bots"))
	}
	if m.saved() != 0 {
		hints = append(hints, widget.Key("r", "replay"))
	}
	return append(hints, widget.Key("q", "leave"))
}

// outlook says what the room is waiting for.
func (m *matchScreen) outlook() string {
	room := m.frame.Room
	switch public, alone := m.isPublic(), len(room.Members) == 1; {
	case public && m.saved() != 0 && m.rating.Matches > 0:
		return fmt.Sprintf("Saved as match %d · Your rating: %s", m.saved(), m.ratingChange())
	case public && m.saved() != 0:
		return fmt.Sprint("Saved as match ", m.saved())
	case public && room.StartsAt.IsZero():
		return ""
	case public && alone:
		return fmt.Sprintf("Looking for players. Bots fill in after %d s.", m.secondsLeft())
	case public:
		return fmt.Sprintf("Starting in %d s.", m.secondsLeft())
	case alone && room.Bots == 0:
		return "Waiting for a second player."
	case room.StartsAt.IsZero():
		return "The match starts when everyone is ready."
	}
	return fmt.Sprintf("Starting in %d s, with those who are ready.", m.secondsLeft())
}

// ratingChange is the visitor's rating, after what it was before this match if that was rated.
func (m *matchScreen) ratingChange() string {
	now := wording.Rating(m.rating)
	if m.rating.Latest.Match != m.saved() {
		return now
	}
	arrow := " → "
	if look := m.Look(); look.Plain() || look.Charset != term.Unicode { // Its stand-in would read as "greater than".
		arrow = " -> "
	}
	return fmt.Sprint(m.rating.Latest.Before, arrow, now)
}
