package bot

import (
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/battlesnake"
	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/wake"
)

// noticeTime is how long a program may take over the start or the end of a round. With the first move, it fits into
// the countdown.
const noticeTime = time.Second

// seat is a bot's place in one room.
type seat struct {
	*Session
	member  *versus.Member
	changes wake.Waiter
	// position is the room as it was last looked at.
	position versus.Position
	// answered is set once a move has been taken.
	answered bool
}

// newSeat returns one that has no member yet.
func (s *Session) newSeat() *seat { return &seat{Session: s, changes: wake.NewWaiter(new(wake.Waker))} }

// await looks at the room until a condition holds. It reports false if ctx ends first.
func (s *seat) await(ctx context.Context, holds func() bool) bool {
	return s.changes.Until(ctx, func() bool {
		s.position = s.member.Position()
		return holds()
	})
}

func (s *seat) isAloneWithHouseBots() bool {
	isConnected := func(snake game.Snake) bool { return !snake.Bot && snake.ID != s.position.Own }
	return !slices.ContainsFunc(s.position.Snakes, isConnected)
}

// leave forfeits a match that is under way, unless that is cut short by the server's stopping.
func (s *seat) leave() {
	if s.serverIsStopping() {
		s.member.Cancel()
	}
	s.member.Close()
}

// callOff makes a match that is left for a challenge count for nothing. One that the session's end cuts is forfeited.
func (s *seat) callOff() {
	if s.ctx.Err() == nil {
		s.member.Cancel()
		s.say("The match is called off for a challenge.")
	}
}

// playMatch plays the match that has just begun, and tells its result. It reports false if ctx ends first.
func (s *seat) playMatch(ctx context.Context) (finished bool) {
	s.tellStart()
	isOver := func() bool { return !s.position.Phase.InProgress() }
	for s.await(ctx, func() bool { return isOver() || s.position.InPlay() }) && !isOver() {
		s.playRound(ctx)
	}
	if s.position.Phase == game.Over && !s.serverIsStopping() {
		s.tellResult()
	}
	return isOver()
}

// playRound is one Battlesnake game. A snake that has died is asked for no more moves, but hears of the end.
func (s *seat) playRound(ctx context.Context) {
	id, number := s.position.ID, s.position.Round
	round := battlesnake.NewGame(string(id), s.position.Timeout, s.position.Frame)
	s.notify(round, battlesnake.Start, number)
	asked := -1
	isOver := func() bool { return s.position.ID != id || !s.position.InPlay() }
	needsMove := func() bool { return s.position.Tick > asked && !s.position.Snakes[s.position.Own].Dead }
	for s.await(ctx, func() bool { return isOver() || needsMove() }) && !isOver() {
		asked = s.position.Tick
		s.move(round)
	}
	if s.position.ID == id && ctx.Err() == nil {
		s.tellRound()
	}
	s.notify(round, battlesnake.End, number)
}

func (s *seat) notify(round *battlesnake.Game, kind battlesnake.Kind, number int) {
	ctx, cancel := context.WithTimeout(s.ctx, noticeTime)
	defer cancel()
	if _, err := s.program.Send(ctx, kind, round.Request(s.position.Frame)); err != nil && s.ctx.Err() == nil {
		s.say("Round %d, %s: %s.", number, kind, describeFailure(err, noticeTime))
	}
}

// move tells the room nothing of a bad answer, so the tick waits out its time. A program that has printed a stray line
// then gives its real answer during this turn, and not during the next.
func (s *seat) move(round *battlesnake.Game) {
	began := time.Now()
	err := s.askForMove(round)
	round.Latency = time.Since(began)
	if err == nil {
		s.answered = true
	} else if s.ctx.Err() == nil {
		at := s.position
		s.say("Round %d, turn %d: %s. Going straight on.", at.Round, at.Tick, describeFailure(err, at.Timeout))
	}
}

func (s *seat) askForMove(round *battlesnake.Game) error {
	ctx, cancel := context.WithDeadline(s.ctx, s.position.Deadline)
	defer cancel()
	answer, err := s.program.Send(ctx, battlesnake.Move, round.Request(s.position.Frame))
	if err != nil {
		return err
	}
	direction, err := answer.Direction()
	if err != nil {
		return err
	}
	if inTime := s.member.Move(s.position, direction); !inTime {
		return context.DeadlineExceeded
	}
	return nil
}
