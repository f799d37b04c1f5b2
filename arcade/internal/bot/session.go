// Package bot is the session of a player's program: it takes the program's seats on the ladder and in challenges, asks
// it for its moves, and tells its author what happens.
package bot

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"arcade.example/snake/arcade/internal/battlesnake"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/wake"
)

const (
	// greetingTime leaves a server the time to start, if it was started together with ssh.
	greetingTime = 5 * time.Second
	greetingGap  = 500 * time.Millisecond
)

var errInputEnded = refusal.New(refusal.Invalid, "standard input has ended, so no move can come").
	WithAdvice("keep your program running, or reach a Battlesnake server with `ssh -R 8000:localhost:8000`")

// Client is the way to a program and its author.
type Client struct {
	// Forward is nil unless the client asked for one. The program is then on In and Out.
	Forward battlesnake.Dial
	In      io.Reader
	Out     io.Writer
	// Log is for the author.
	Log io.Writer
	// SSH is what follows `ssh` to reach the arcade, and Web is its website's public address, if it has one.
	SSH, Web string
	// OnPanic must end the session.
	OnPanic func(cause any)
}

// Session is one connection of a bot. It plays one match at a time.
type Session struct {
	Client
	*authorLog
	node    *node.Node
	visitor *presence.Visitor
	program battlesnake.Program
	// ctx ends when the bot must go, and its cause says why.
	ctx   context.Context
	eject context.CancelCauseFunc
	// interrupt tells the ladder that a challenger waits.
	interrupt atomic.Pointer[context.CancelFunc]
}

// Run connects the actor's bot of that name, and plays until it must go. It returns why.
func Run(ctx context.Context, n *node.Node, arrival presence.Arrival, name string, client Client) error {
	s := &Session{Client: client, authorLog: newAuthorLog(client.Log), node: n}
	s.ctx, s.eject = context.WithCancelCause(ctx)
	defer s.authorLog.close()
	defer s.eject(nil)

	if s.Forward != nil {
		server := battlesnake.NewServer(s.Forward)
		defer server.Close()
		s.program = server
		// This comes first, so that a server that is not there adds no bot, and ends no other connection of one.
		if err := s.awaitServer(server); err != nil {
			return err
		}
	}
	bot, err := n.Bots.Enrol(s.ctx, arrival.Actor, name)
	if err != nil {
		return err
	}
	s.visitor, err = n.EnterBot(s.ctx, arrival, bot, s.eject)
	if err != nil {
		return err
	}
	defer n.Roster.Drop(s.visitor)
	s.welcome()
	if s.Forward == nil {
		s.listenToLines()
	}
	go s.runJob(s.followNews)
	why := s.play()
	s.eject(why) // If the session has ended already, it keeps that cause.
	return context.Cause(s.ctx)
}

// listenToLines takes the program to be on In and Out, and ends the session when In does.
func (s *Session) listenToLines() {
	lines := battlesnake.NewLines(s.Out, func(complaint string) { s.say("%s", complaint) })
	s.program = lines
	go s.runJob(func() error {
		lines.Listen(s.In)
		return errInputEnded
	})
}

// runJob ends the session when a job returns or panics.
func (s *Session) runJob(job func() error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.OnPanic(cause)
		}
	}()
	s.eject(job())
}

// awaitServer tries again until the server answers, or greetingTime is up.
func (s *Session) awaitServer(server *battlesnake.Server) error {
	giveUpAt := time.Now().Add(greetingTime)
	for {
		ctx, cancel := context.WithTimeout(s.ctx, greetingTime)
		err := server.Greet(ctx)
		cancel()
		switch {
		case err == nil:
			return nil
		case errors.Is(err, battlesnake.ErrNotVersion1):
			s.say("Warning: %v.", err)
			return nil
		case !time.Now().Before(giveUpAt):
			cause := describeFailure(err, greetingTime)
			return refusal.New(refusal.Unavailable, "no Battlesnake server answers through your forward: %s", cause).
				WithAdvice("start it, and check that the last number after -R is its port")
		}
		if !wake.Sleep(s.ctx, greetingGap) {
			return context.Cause(s.ctx)
		}
	}
}

func (s *Session) welcome() {
	way := "on standard input and output"
	if s.Forward != nil {
		way = "through your forward"
	}
	s.say("%s is connected, %s.", s.visitor.Name(), way)
	if owner := s.visitor.Self(); owner.OffBoards() {
		s.say("It plays unnamed and unrated, as you are %s.", owner.Standing())
		return
	}
	s.say("To watch it: ssh -t %s watch %s", s.SSH, s.visitor.Name())
}

// followNews passes challenges on, and returns as soon as the server begins to stop. A bot always has another match to
// play, so waiting for bots would make every restart take the whole drain.
func (s *Session) followNews() error {
	wake.NewWaiter(s.visitor.Waker).Until(s.ctx, func() bool {
		if interrupt := s.interrupt.Load(); interrupt != nil && s.waitingChallenge() != nil {
			(*interrupt)()
		}
		return s.serverIsStopping()
	})
	return session.ErrClosing
}

func (s *Session) serverIsStopping() bool { return s.node.Roster.IsClosingFor(s.visitor) }

// play puts challenges before the ladder, until the bot must go.
func (s *Session) play() (err error) {
	onLadder := ladder{Session: s}
	for err == nil && s.ctx.Err() == nil {
		unchallenged, interrupt := context.WithCancel(s.ctx)
		s.interrupt.Store(&interrupt) // This comes before looking for a challenge, so that none is missed.
		if challenge := s.waitingChallenge(); challenge != nil {
			s.accept(challenge)
		} else {
			err = onLadder.playNext(unchallenged)
		}
		interrupt()
	}
	return err
}
