package world

import (
	"cmp"
	"slices"

	"arcade.example/snake/arcade/internal/game"
)

const (
	// rankTicks is how often the standings are made.
	rankTicks = 10
	topRows   = 10
	// listedRows fit beside the field, with the map.
	listedRows = 12
)

// rank gives every snake its rank and its latest name, and makes new standings.
func (w *world) rank() {
	all := slices.AppendSeq(make([]*Member, 0, len(w.members)), w.living)
	slices.SortFunc(all, func(a, b *Member) int { return cmp.Or(b.length-a.length, int(a.id)-int(b.id)) })
	standings := &game.Standings{People: w.people, Bots: w.bots, Top: make([]game.Leader, 0, topRows)}
	livingPeople := len(all) - w.bots
	botRows := listedRows - livingPeople
	for i, m := range all {
		m.shownName = m.name()
		m.rank = i + 1
		if i > 0 && m.length == all[i-1].length {
			m.rank = all[i-1].rank
		}
		leader := game.Leader{Rank: m.rank, Player: m.shownName, Length: m.length, Bot: m.bot, Head: m.head, ID: int(m.id)}
		if i < topRows {
			standings.Top = append(standings.Top, leader)
		}
		if len(standings.Listed) < listedRows && (!m.bot || botRows > 0) {
			standings.Listed = append(standings.Listed, leader)
		}
		if m.bot {
			botRows--
		}
	}
	w.standings = standings
	w.crowdChanged = false
}
