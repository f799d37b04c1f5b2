package saver

import (
	"context"
	"crypto/rand"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/versus"
	"arcade.example/snake/db"
)

type match struct {
	result versus.Result
	db.NewMatch
}

func (*match) weight() int { return 20 * leastWeight }

// Match hands over a finished match. Its receipt is for all who played in it.
func (s *Saver) Match(result versus.Result) *Receipt {
	row := db.NewMatch{Token: rand.Text(), At: time.Now(), Public: result.Code == "", Walkover: result.Walkover}
	receipt := newReceipt(Match, Owner{}, &match{result, row})
	for _, seat := range result.Seats {
		if seat.Member != nil {
			receipt.others = append(receipt.others, seat.Member.Wake)
		}
	}
	return s.enqueue(receipt)
}

// storeMatch keeps the result that the record replays to. A player who is refused has a seat without their name.
func (s *Saver) storeMatch(ctx context.Context, m *match) (db.MatchID, error) {
	for replayed := m.result.Record.Result(); len(m.Seats) < len(replayed.Seats); {
		i := len(m.Seats)
		seat := db.NewSeat{SeatResult: replayed.Result(i), Left: replayed.Seats[i].Gone, Won: replayed.Winner == i}
		switch member := m.result.Seats[i].Member; {
		case member == nil:
			seat.StandIn = m.result.Seats[i].Name()
		case member.Actor.Key == "":
			seat.StandIn = "guest"
		default:
			who, err := s.Admit(ctx, member.Actor)
			if _, refused := identity.Refusal(err); err == nil {
				seat.Player = who
			} else if !refused {
				return 0, err
			}
		}
		m.Seats = append(m.Seats, seat)
	}
	m.Record = m.result.Record.Encode()
	return s.DB.StoreMatch(ctx, m.NewMatch)
}
