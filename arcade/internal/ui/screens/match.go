package screens

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// matchScreen shows a versus room to a member, or to a spectator.
type matchScreen struct {
	tui.Page
	visit       *presence.Visit
	destination Destination
	// member is nil for a spectator.
	member *versus.Member
	feed   *solo.Feed[versus.Frame]
	// next is for a spectator.
	leave, playAgain, next func()
	openReplay             func(db.MatchID)
	loadRating             func(context.Context) (service.Ratings, error)
	// rating is the visitor's after the match ratedFor.
	rating   db.Rating
	ratedFor db.MatchID

	frame         *versus.Frame
	arena         scene.Arena
	ping          ping
	drawn         matchState
	drawnLengths  [engine.MaxSnakes]int
	backPressedAt time.Time
}

func roomPrompt(join func(versus.Code) error) *widget.Prompt {
	return &widget.Prompt{
		Title: "Room code",
		Help:  "A friend's code, or any 3 to 16 letters or digits. Leave it empty to have one made up.",
		Limit: 16,
		Submit: func(p *widget.Prompt, text string) {
			code, err := versus.ParseCode(cmp.Or(text, rand.Text()[:6]))
			if err == nil {
				err = join(code)
			}
			if err != nil {
				p.Reject(err.Error())
				return
			}
			p.Accept()
		},
	}
}

func (m *matchScreen) Activity() presence.Activity {
	if m.member == nil {
		return presence.Watching
	}
	return presence.InVersus
}

func (m *matchScreen) Show()  { m.frame = m.feed.Latest() }
func (m *matchScreen) Close() { m.leave() }

func (m *matchScreen) own() int { return m.frame.SeatOf(m.member) }

// saved is the match that the member has just played, once it is stored.
func (m *matchScreen) saved() db.MatchID {
	if m.frame.Phase != versus.MatchOver || m.own() == versus.Nobody ||
		m.frame.Code != "" && m.visit.Self().Guest { // who could not be told from a stranger
		return 0
	}
	return m.visit.LastMatch().Status().Match
}

func (m *matchScreen) marker() solo.Marker { return markerOf(m.visit, versus.Interval) }

// markerOf has no lead for someone who has turned compensation off.
func markerOf(visit *presence.Visit, interval time.Duration) solo.Marker {
	if !visit.Settings().Compensation {
		return solo.Marker{}
	}
	return solo.Marker{RoundTrip: visit.RoundTrip(), Interval: interval}
}

func (m *matchScreen) Busy() bool {
	latest := m.feed.Latest()
	return latest.Phase.InMatch() && latest.SeatOf(m.member) != versus.Nobody
}

func (m *matchScreen) Needs() term.Size { return matchNeeds(m.Look()) }

func (m *matchScreen) Passive() bool { return m.member == nil }

func (m *matchScreen) Key(key term.Key) {
	switch code := key.Code; {
	case m.Busy() && direction(m.Steering, key) != engine.Straight:
		m.member.Steer(direction(m.Steering, key), m.marker())
	case m.Busy() && widget.IsBack(code):
		// No one key, however often it is pressed, forfeits a match.
		m.backPressedAt = m.Now
		m.Answer(widget.Gold("There is no pause. " + m.Either("Press x now to leave the match.", "x now leaves.")))
	case widget.IsBack(code) || code == 'x' && m.Now.Sub(m.backPressedAt) < tui.AnswerTime:
		m.DropAnswer()
		m.Back()
	case m.member == nil:
		if isNext(code) {
			m.next()
		}
	case code == 'r' && m.frame.Phase == versus.MatchOver && m.saved() != 0:
		if !m.frame.Attendee(m.member).Ready { // or the next match could start behind it
			m.openReplay(m.saved())
		}
	case code == 'b':
		m.member.AddBot()
	case code != term.Enter:
	case m.Busy():
		m.member.Skip()
	case m.frame.Code == "" && m.frame.Phase == versus.MatchOver:
		m.Back()
		m.playAgain()
	default:
		m.member.Ready()
	}
}

func (m *matchScreen) Advance() time.Time {
	m.frame = m.feed.Latest()
	if id := m.saved(); id != m.ratedFor && id != 0 && m.frame.Code == "" {
		m.ratedFor = id
		tui.Attempt(m.UI, tui.ForPage, m.loadRating, func(r service.Ratings) { m.rating = r.Own }, func(string) {})
	}
	switch {
	case m.member == nil:
		return nextLook(m.Now, m.frame.Due)
	case m.frame.Phase.InMatch():
		m.visit.MeasureRoundTrip(nil)
	case m.frame.Due.After(m.Now): // the seconds to the start are counted down
		return m.frame.Due.Add(-time.Duration(m.secondsLeft()-1) * time.Second)
	}
	return time.Time{}
}

func (m *matchScreen) secondsLeft() int {
	return int((m.frame.Due.Sub(m.Now) + time.Second - 1) / time.Second)
}
