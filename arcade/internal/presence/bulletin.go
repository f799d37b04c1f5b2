package presence

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

const (
	keptAnnouncements = 4
	namesShown        = 3
	wokenAtOnce       = 25
	wakingGap         = 10 * time.Millisecond
)

// Bulletin is what every screen on a node may show. A published one never changes.
type Bulletin struct {
	// Playing counts those in a game, and Names holds the first few who may be watched.
	Playing int
	Names   []string
	// Waiting is set while a public match looks for players.
	Waiting bool
	// Records are the latest runs that took first place.
	Records []db.Run
	// Contests are those to come, running, or just over, the soonest first.
	Contests []db.ContestResult
	// Revision changes when a leaderboard may have.
	Revision int64
	Day      db.Day

	// Welcome and Contact are the moderators' own words, if they have set any.
	Welcome, Contact string
	// Announcements holds the latest few, oldest first.
	Announcements []Announcement
	// Closing is set once the server has been told to stop.
	Closing bool
}

// Announcement is a moderator's line to everyone.
type Announcement struct {
	ID   db.LogID
	Text string
}

// Bulletin returns the latest bulletin.
func (r *Roster) Bulletin() *Bulletin { return r.bulletin.Load() }

// post publishes a changed bulletin. Unless it is urgent, those in a game are not woken for it.
func (r *Roster) post(urgent bool, change func(*Bulletin)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	next := *r.Bulletin()
	change(&next)
	r.bulletin.Store(&next)
	var wakers []*wake.Waker
	for v := range r.visitors {
		if urgent || !v.Status().Activity.inGame() {
			wakers = append(wakers, v.Waker)
		}
	}
	wakeInTurn(wakers)
}

// wakeInTurn spreads the redrawing out, as a thousand menus at once would hold ticks up.
func wakeInTurn(wakers []*wake.Waker) {
	now := min(len(wakers), wokenAtOnce)
	for _, waker := range wakers[:now] {
		waker.Wake()
	}
	if now < len(wakers) {
		time.AfterFunc(wakingGap, func() { wakeInTurn(wakers[now:]) })
	}
}

// AnnounceClosing tells every visitor that the server is stopping.
func (r *Roster) AnnounceClosing() { r.post(true, func(b *Bulletin) { b.Closing = true }) }

// PostSettings shows the arcade's settings to every visitor.
func (r *Roster) PostSettings(welcome, contact string) {
	r.post(false, func(b *Bulletin) { b.Welcome, b.Contact = welcome, contact })
}

// Announce passes a moderator's line to every visitor.
func (r *Roster) Announce(news Announcement) {
	r.post(true, func(b *Bulletin) {
		kept := b.Announcements[max(0, len(b.Announcements)-keptAnnouncements):]
		b.Announcements = append(slices.Clone(kept), news)
	})
}

// UpdateBulletin takes the database's news, counts who is playing, and posts a bulletin if any of that has changed.
func (r *Roster) UpdateBulletin(revision int64, records []db.Run, contests []db.ContestResult) {
	playing, names := r.whoIsPlaying()
	today := db.DayOf(time.Now())
	waiting := r.rooms.Waiting()
	last := r.Bulletin()
	same := revision == last.Revision && today == last.Day && waiting == last.Waiting &&
		playing == last.Playing && slices.Equal(names, last.Names)
	if same {
		return
	}
	// A run in a contest must hear of a new end at once, even while it is paused.
	urgent := !slices.EqualFunc(contests, last.Contests, sameButForScores)
	r.post(urgent, func(b *Bulletin) {
		b.Revision = revision
		b.Day = today
		b.Records = records
		b.Contests = contests
		b.Playing = playing
		b.Names = names
		b.Waiting = waiting
	})
}

// whoIsPlaying counts the visitors in a game, and names the first few whom anyone may watch.
func (r *Roster) whoIsPlaying() (playing int, names []string) {
	for _, v := range r.Visitors() {
		status := v.Status()
		if status.Activity.inGame() {
			playing++
		}
		if name := v.nameFor(identity.Player); status.Live != nil && name != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return playing, slices.Clone(names[:min(len(names), namesShown)])
}

func sameButForScores(a, b db.ContestResult) bool {
	return a.Contest == b.Contest && a.WaitsFor == b.WaitsFor && slices.Equal(a.Winners, b.Winners)
}
