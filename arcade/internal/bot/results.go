package bot

import (
	"context"
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

// savingTime is longer than the saver takes to say that the database is failing.
const savingTime = 2 * time.Second

func (s *seat) tellStart() {
	if s.position.Room.OfBots {
		s.say("A match begins: %s.", s.position.Title())
	} else {
		s.say("A challenge begins: %s.", s.position.Title())
	}
}

// tellRound says how a round has ended for the bot.
func (s *seat) tellRound() {
	own := s.position.Snakes[s.position.Own]
	switch {
	case own.Dead:
		fate, hasKiller := wording.Fate(own.Fate)
		if hasKiller {
			fate += " " + s.position.Snakes[own.Fate.Killer].Name
		}
		s.say("Round %d: your snake %s on turn %d.", s.position.Round, fate, own.Fate.Tick-1)
	case s.position.Phase == game.RoundOver:
		s.say("Round %d: your snake takes it.", s.position.Round)
	}
}

// tellResult gives the result of the match that has just ended, and where to see it again.
func (s *seat) tellResult() {
	ctx, cancel := context.WithTimeout(s.ctx, savingTime)
	defer cancel()
	own := s.position.Snakes[s.position.Own]
	outcome := fmt.Sprintf("your bot came #%d of %d", own.Rank, len(s.position.Snakes))
	var id db.MatchID
	isSaved := s.changes.Until(ctx, func() bool {
		id = s.member.SavedMatch()
		return id != 0
	})
	if !isSaved {
		s.say("The match is over: %s. It is not stored, or not yet.", outcome)
		return
	}
	s.say("Match %d: %s. %s. Replay: %s", id, outcome, s.rating(id), s.replay(id))
}

// rating says what a match has done to the bot's rating.
func (s *seat) rating(match db.MatchID) string {
	rating, err := s.node.Bots.RatingOf(s.ctx, s.visitor.Bot)
	switch {
	case err != nil:
		return "Its rating cannot be read just now"
	case s.isAloneWithHouseBots():
		return "Unrated, as no other player's bot was there"
	case rating.Latest.Match != match:
		return "Unrated"
	}
	return "Rating: " + wording.RatingAfter(match, rating, "->")
}

// replay leads to the website only for a ladder match, as a challenge is private.
func (s *seat) replay(match db.MatchID) string {
	if s.Web != "" && s.position.Room.OfBots {
		return wording.ReplayURL(s.Web, match.Game())
	}
	return fmt.Sprintf("ssh -t %s match %d", s.SSH, match)
}
