package db

import (
	"fmt"
	"net/netip"
	"strings"
	"time"
)

func (t txn) recordAddress(id PlayerID, address string, at time.Time) error {
	return t.exec(`INSERT INTO addresses (player_id, address, seen_at) VALUES ($1, $2, $3)
		ON CONFLICT (player_id, address) DO UPDATE SET seen_at = $3`, id, address, millis(at))
}

// playersAt lists the players who match the filter and lately saved a run or a match from an address range. Addresses
// are stored as text, so SQL narrows them down by their first characters, and Go checks the range.
func (t txn) playersAt(within netip.Prefix, f filter, limit int) ([]Player, error) {
	type sighting struct {
		Player
		address string
	}
	match(&f, `address LIKE ?`, commonStart(within)+"%")
	f.require(`id = player_id`)
	seen, err := all(t, func(s *sighting) []any { return append(playerColumns(&s.Player), &s.address) },
		`SELECT `+playerFields+`, address FROM addresses CROSS JOIN players`+f.clause("id + 0 DESC", 0), f.args...)
	if err != nil {
		return nil, err
	}
	players := []Player{}
	for _, s := range seen {
		address, _ := netip.ParseAddr(s.address) // an invalid address is in no range
		alreadyListed := len(players) > 0 && players[len(players)-1].ID == s.ID
		if alreadyListed || !within.Contains(address) {
			continue
		}
		players = append(players, s.Player)
		if len(players) == limit {
			break
		}
	}
	return players, nil
}

// commonStart is text that every address of a range starts with.
func commonStart(within netip.Prefix) string {
	if within.IsSingleIP() {
		return within.Addr().String()
	}
	var start strings.Builder
	bytes := within.Addr().AsSlice()[:within.Bits()/8]
	if within.Addr().Is4() {
		for _, b := range bytes {
			fmt.Fprintf(&start, "%d.", b)
		}
		return start.String()
	}
	// Stop at the first group of zeros, which IPv6 text may shorten to "::".
	for ; len(bytes) >= 2 && bytes[0]|bytes[1] != 0; bytes = bytes[2:] {
		fmt.Fprintf(&start, "%x:", int(bytes[0])<<8|int(bytes[1]))
	}
	return start.String()
}
