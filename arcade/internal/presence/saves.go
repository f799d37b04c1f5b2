package presence

import (
	"slices"

	"arcade.example/snake/arcade/internal/journal"
)

// Save is a piece of a visitor's work on its way to the database.
type Save struct {
	*journal.Receipt
	// Run is nil for other work.
	Run *Run
	// Was is the state that SaveNews last found it in.
	Was journal.State
}

func (v *Visit) owner() journal.Owner { return journal.Owner{Actor: v.Actor, Waker: v.Waker} }

func (v *Visit) follow(save Save) {
	v.savesMu.Lock()
	defer v.savesMu.Unlock()
	if !slices.ContainsFunc(v.saves, func(s Save) bool { return s.Receipt == save.Receipt }) {
		v.saves = append(v.saves, save)
	}
}

// SaveNews reports each save whose state has changed since the last call.
func (v *Visit) SaveNews(report func(Save, journal.Status)) {
	v.savesMu.Lock()
	defer v.savesMu.Unlock()
	for i, save := range v.saves {
		if status := save.Status(); status.State != save.Was {
			v.saves[i].Was = status.State
			report(save, status)
		}
	}
	v.saves = slices.DeleteFunc(v.saves, func(s Save) bool { return s.Was.Final() })
}

// AllRanked reports whether the leaderboards can know of every score of this visit.
func (v *Visit) AllRanked() bool {
	v.savesMu.Lock()
	defer v.savesMu.Unlock()
	return len(v.saves) == 0 && v.Actor.Key != "" && !v.Self().OffBoards()
}
