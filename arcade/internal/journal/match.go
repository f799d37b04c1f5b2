package journal

import (
	"context"
	"crypto/rand"
	"sync/atomic"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/throttle"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

// Seating is who sat down to a match. It is looked up as the match begins, since a key can leave its player
// before the end.
type Seating struct {
	// players is nil until the lookup.
	players atomic.Pointer[[]db.PlayerID]
}

// Seat hands over the start of a match.
func (s *Saver) Seat(seats versus.Seats) *Seating {
	seating := &Seating{}
	s.runErrand(func(ctx context.Context) error {
		players, err := s.playersIn(ctx, seats)
		if err == nil {
			seating.players.Store(&players)
		}
		return err
	})
	return seating
}

func (s *Saver) playersIn(ctx context.Context, seats versus.Seats) ([]db.PlayerID, error) {
	players := make([]db.PlayerID, len(seats))
	for i, seat := range seats {
		if seat.Member == nil || seat.Member.Actor.Key == "" {
			continue
		}
		found, err := s.DB.Players(ctx, db.PlayerFilter{Key: seat.Member.Actor.Key})
		if err != nil {
			return nil, err
		}
		// Being forgotten ends a hold, so a held player who kept their seat through that would make the match count.
		if len(found) > 0 && found[0].Name != "" && !found[0].Held {
			players[i] = found[0].ID
		}
	}
	return players, nil
}

type match struct {
	Token  string
	Public bool
	Seats  []seat
	Record versus.Record
}

// seat has a name that stands in for a bot or a guest. One whose player is 0 goes to whoever has its key at the end.
type seat struct {
	StandIn string
	Actor   identity.Actor
	Player  db.PlayerID
}

func (match) kind() Kind  { return Match }
func (match) weight() int { return 20 * leastWeight }

// Match hands over a finished match. Its receipt is for all who played in it.
func (s *Saver) Match(seating *Seating, result versus.Result) *Receipt {
	m := match{Token: rand.Text(), Public: result.Code == "", Record: result.Record}
	players := seating.players.Load()
	var wakers []*wake.Waker
	for i, sat := range result.Seats {
		var taken seat
		switch {
		case sat.Member == nil:
			taken.StandIn = sat.Name()
		case sat.Member.Actor.Key == "":
			taken.StandIn = "guest"
		default:
			taken.Actor = sat.Member.Actor
		}
		if players != nil {
			taken.Player = (*players)[i]
		}
		if sat.Member != nil {
			wakers = append(wakers, sat.Member.Waker)
		}
		m.Seats = append(m.Seats, taken)
	}
	receipt := newReceipt(Owner{}, m)
	receipt.wakers = wakers
	return s.enqueue(receipt)
}

// store keeps the result that the record replays to.
func (m match) store(ctx context.Context, s *Saver, r *Receipt) error {
	replayed := m.Record.Result()
	for i := len(r.seats); i < len(m.Seats); i++ {
		row, err := s.newSeat(ctx, m.Seats[i])
		if err != nil {
			return err
		}
		row.SeatResult = replayed.Result(i)
		r.seats = append(r.seats, row)
	}
	id, err := s.DB.SaveMatch(ctx,
		db.NewMatch{Token: m.Token, At: r.entry.At, Public: m.Public, Seats: r.seats, Record: m.Record.Encode()})
	if err == nil {
		r.tell(Status{State: Saved, Match: id})
	}
	return err
}

// newSeat gives a player who is refused a seat without their name.
func (s *Saver) newSeat(ctx context.Context, taken seat) (db.NewSeat, error) {
	if taken.StandIn != "" {
		return db.NewSeat{StandIn: taken.StandIn}, nil
	}
	address := taken.Actor.Address
	row := db.NewSeat{PlayerID: taken.Player, Address: address.String(), Network: throttle.Name(address)}
	if taken.Player != 0 {
		return row, nil
	}
	who, err := s.Admit(ctx, taken.Actor)
	if _, refused := identity.Refusal(err); refused {
		return db.NewSeat{}, nil
	}
	row.Player = who
	return row, err
}
