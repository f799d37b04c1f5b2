package saver

import (
	"context"
	"crypto/rand"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/throttle"
	"arcade.example/snake/arcade/internal/versus"
	"arcade.example/snake/db"
)

// Seating is who sat down to a match. It is looked up as the match begins, since a key can leave its player
// before the end.
type Seating struct {
	seats []versus.Seat
	// players is nil until the lookup. A seat that has 0 there goes to whoever has its key at the end.
	players []db.PlayerID
}

func (*Seating) weight() int { return leastWeight }

// Seat hands over the start of a match.
func (s *Saver) Seat(seats []versus.Seat) *Seating {
	seating := &Seating{seats: seats}
	s.enqueue(newReceipt(Lookup, Owner{}, seating))
	return seating
}

func (seating *Seating) handle(ctx context.Context, s *Saver) (Status, error) {
	if seating.players != nil {
		return Status{State: Saved}, nil
	}
	players := make([]db.PlayerID, len(seating.seats))
	for i, seat := range seating.seats {
		if seat.Member == nil || seat.Member.Actor.Key == "" {
			continue
		}
		found, err := s.DB.Players(ctx, db.PlayerFilter{Key: seat.Member.Actor.Key})
		if err != nil {
			return Status{}, err
		}
		// Being forgotten ends a hold, so a held player who kept their seat through that would make the match count.
		if len(found) > 0 && found[0].Name != "" && !found[0].Held {
			players[i] = found[0].ID
		}
	}
	seating.players = players
	return Status{State: Saved}, nil
}

type match struct {
	seating *Seating
	result  versus.Result
	db.NewMatch
}

func (*match) weight() int { return 20 * leastWeight }

// Match hands over a finished match. Its receipt is for all who played in it.
func (s *Saver) Match(seating *Seating, result versus.Result) *Receipt {
	row := db.NewMatch{Token: rand.Text(), At: time.Now(), Public: result.Code == ""}
	receipt := newReceipt(Match, Owner{}, &match{seating, result, row})
	for _, seat := range result.Seats {
		if seat.Member != nil {
			receipt.others = append(receipt.others, seat.Member.Wake)
		}
	}
	return s.enqueue(receipt)
}

// handle keeps the result that the record replays to.
func (m *match) handle(ctx context.Context, s *Saver) (Status, error) {
	if _, err := m.seating.handle(ctx, s); err != nil { // a failure may have put the lookup behind the match
		return Status{}, err
	}
	replayed := m.result.Record.Result()
	for i := len(m.Seats); i < len(replayed.Seats); i++ {
		seat, err := s.newSeat(ctx, m.result.Seats[i], m.seating.players[i])
		if err != nil {
			return Status{}, err
		}
		seat.SeatResult = replayed.Result(i)
		m.Seats = append(m.Seats, seat)
	}
	m.Record = m.result.Record.Encode()
	id, err := s.DB.SaveMatch(ctx, m.NewMatch)
	return Status{State: Saved, Match: id}, err
}

// newSeat gives a player who is refused a seat without their name.
func (s *Saver) newSeat(ctx context.Context, seat versus.Seat, player db.PlayerID) (db.NewSeat, error) {
	if seat.Member == nil {
		return db.NewSeat{StandIn: seat.Name()}, nil
	}
	actor := seat.Member.Actor
	if actor.Key == "" {
		return db.NewSeat{StandIn: "guest"}, nil
	}
	row := db.NewSeat{PlayerID: player, Address: actor.Address.String(), Network: throttle.Name(actor.Address)}
	if player != 0 {
		return row, nil
	}
	who, err := s.Admit(ctx, actor)
	if _, refused := identity.Refusal(err); refused {
		return db.NewSeat{}, nil
	}
	row.Player = who
	return row, err
}
