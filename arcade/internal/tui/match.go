package tui

import (
	"cmp"
	"crypto/rand"
	"time"

	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/arcade/internal/versus"
	"arcade.example/snake/engine"
)

// matchScreen shows a versus room to a member, or to a spectator.
type matchScreen struct {
	page
	// member is nil for a spectator.
	member *versus.Member
	feed   *play.Feed[versus.Frame]
	leave  func()

	frame         *versus.Frame
	arena         scene.Arena
	drawn         matchState
	backPressedAt time.Time
}

func (a *app) joinMatch(code versus.Code) error {
	if window, least := a.Window(), matchNeeds(a.Look()); !window.Holds(least) {
		return refusal.Errorf("versus needs a window of %dx%d, and yours is %dx%d", least.Width, least.Height, window.Width, window.Height)
	}
	member, err := a.visit.JoinMatch(code)
	if err == nil {
		a.push(&matchScreen{page: page{a}, member: member, feed: member.Feed(), frame: member.Feed().Latest(), leave: member.Leave})
	}
	return err
}

func (a *app) joinPublicMatch() {
	if err := a.joinMatch(""); err != nil {
		a.complain(err.Error())
	}
}

func (a *app) askRoomCode() {
	a.ask(&prompt{title: "Room code", help: "A friend's code, or any 3 to 16 letters or digits. Leave it empty to have one made up.", limit: 16,
		submit: func(p *prompt, text string) {
			code, err := versus.ParseCode(cmp.Or(text, rand.Text()[:6]))
			if err == nil {
				err = a.joinMatch(code)
			}
			if err != nil {
				p.reject(err.Error())
				return
			}
			p.accept()
		}})
}

func (m *matchScreen) show() {
	if m.member == nil {
		m.visit.SetActivity(service.Watching)
	} else {
		m.visit.SetActivity(service.InVersus)
	}
}

func (m *matchScreen) close(engine.End) { m.leave() }

func (m *matchScreen) own() int { return m.frame.SeatOf(m.member) }

func (m *matchScreen) busy() bool { return m.frame.Phase.InMatch() && m.own() != versus.Nobody }

func (m *matchScreen) needs() term.Size { return matchNeeds(m.Look()) }

func (m *matchScreen) passive() bool { return m.member == nil }

func (m *matchScreen) key(key term.Key) {
	switch code := key.Code; {
	case m.busy() && m.direction(key) != engine.Straight:
		m.member.Steer(m.direction(key))
	case m.busy() && isBack(code):
		// No one key, however often it is pressed, forfeits a match.
		m.backPressedAt = m.now
		m.answer(m.either("There is no pause. Press x now to leave the match.", "There is no pause. x now leaves."), theme.Gold)
	case isBack(code) || code == 'x' && m.now.Sub(m.backPressedAt) < noticeTime:
		m.dropAnswer()
		m.back()
	case key.Code != term.Enter || m.member == nil || m.busy():
	case m.frame.Code == "" && m.frame.Phase == versus.MatchOver:
		m.back()
		m.joinPublicMatch()
	default:
		m.member.Ready()
	}
}

func (m *matchScreen) advance() time.Time {
	m.frame = m.feed.Latest()
	switch {
	case m.member == nil:
		return m.nextLook(m.frame.Due)
	case m.frame.Phase.InMatch():
		m.Client.MeasureRoundTrip(nil)
	case m.frame.Due.After(m.now): // the seconds to the start are counted down
		return m.frame.Due.Add(-time.Duration(m.secondsLeft()-1) * time.Second)
	}
	return time.Time{}
}

func (m *matchScreen) secondsLeft() int {
	return int((m.frame.Due.Sub(m.now) + time.Second - 1) / time.Second)
}
