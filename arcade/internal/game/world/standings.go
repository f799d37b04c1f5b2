package world

import (
	"cmp"
	"slices"

	"arcade.example/snake/engine"
)

const (
	rankTicks = 10
	topRows   = 10
)

// Standings are a world's crowd and its longest snakes. They never change once made.
type Standings struct {
	People int      `json:"people"`
	Bots   int      `json:"bots"`
	Top    []Leader `json:"top"`
}

// Leader is one of the longest. Equal lengths share a rank.
type Leader struct {
	Rank   int            `json:"rank"`
	Player string         `json:"player"`
	Length int            `json:"length"`
	Bot    bool           `json:"bot"`
	Head   engine.Point   `json:"-"`
	ID     engine.SnakeID `json:"-"`
}

func (w *world) rank() {
	all := slices.AppendSeq(make([]*Member, 0, len(w.members)), w.living)
	slices.SortFunc(all, func(a, b *Member) int { return cmp.Or(b.length-a.length, int(a.id)-int(b.id)) })
	standings := &Standings{People: w.people, Bots: w.bots, Top: make([]Leader, 0, topRows)}
	for i, m := range all {
		m.rank = i + 1
		if i > 0 && m.length == all[i-1].length {
			m.rank = all[i-1].rank
		}
		if i < topRows {
			standings.Top = append(standings.Top, Leader{m.rank, m.name(), m.length, m.bot, m.head, m.id})
		}
	}
	w.standings, w.unranked = standings, false
}
