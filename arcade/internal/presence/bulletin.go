package presence

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/arcade/internal/zone"
	"arcade.example/snake/db"
)

const (
	keptAnnouncements = 4
	wokenAtOnce       = 25
	wakingGap         = 10 * time.Millisecond
	// menusPerSecond is how many, on average, are woken to be told who has come and gone.
	menusPerSecond = 50
)

// Bulletin is what every screen on a node may show. A published one never changes.
type Bulletin struct {
	News
	// Crowd is who is here. The pointer changes when that does.
	Crowd *Crowd
	// Waiting is set while a public match looks for players.
	Waiting bool
	// Final is the one that this node holds, until it is taken down, or nil.
	Final *versus.Final

	// Welcome and Contact are the moderators' own words, if they have set any.
	Welcome, Contact string
	Zone             zone.Zone
	// Announcements holds the latest few, oldest first.
	Announcements []Announcement
	// Closing is set once the server has been told to stop.
	Closing bool
}

// News is the part of a bulletin that comes from the database.
type News struct {
	// Revision changes when a leaderboard may have.
	Revision int64
	Day      db.Day
	// Records are the latest runs that took first place.
	Records []db.Run
	// Contests are those to come, running, or just over, the soonest first.
	Contests []db.ContestResult
	// Podium is the first three places of the maze of the day before, with all who share them.
	Podium []db.Entry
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
func (r *Roster) PostSettings(welcome, contact string, in zone.Zone) {
	r.post(false, func(b *Bulletin) {
		b.Welcome = welcome
		b.Contact = contact
		b.Zone = in
	})
}

// Announce passes a moderator's line to every visitor.
func (r *Roster) Announce(news Announcement) {
	r.post(true, func(b *Bulletin) {
		kept := b.Announcements[max(0, len(b.Announcements)-keptAnnouncements):]
		b.Announcements = append(slices.Clone(kept), news)
	})
}

// UpdateBulletin takes the database's news, looks who is here, and posts a bulletin if any of that has changed.
func (r *Roster) UpdateBulletin(news News) {
	r.challenges.expire(time.Now())
	r.participants.expire(time.Now())
	last := r.Bulletin()
	crowd := r.recount(last.Crowd)
	waiting := r.someoneWaits()
	if news.Revision == last.Revision && news.Day == last.Day && waiting == last.Waiting && crowd == last.Crowd {
		return
	}
	// A run in a contest must hear of a new end at once, even while it is paused.
	urgent := !slices.EqualFunc(news.Contests, last.Contests, sameButForScores)
	r.post(urgent, func(b *Bulletin) {
		b.News = news
		b.Crowd = crowd
		b.Waiting = waiting
	})
}

// recount returns the same crowd unless it has changed, and it is time to say so.
func (r *Roster) recount(last *Crowd) *Crowd {
	now := time.Now()
	if now.Before(r.nextCount) {
		return last
	}
	crowd := r.Crowd()
	if crowd.equal(last) {
		return last
	}
	r.nextCount = now.Add(crowd.NewsGap())
	return crowd
}

// NewsGap is how far apart to keep news that each menu must act on. It grows with the crowd, so that such news costs a
// node the same however many are on it.
func (c *Crowd) NewsGap() time.Duration {
	return time.Duration(c.Size()) * time.Second / menusPerSecond
}

func sameButForScores(a, b db.ContestResult) bool {
	return a.Contest == b.Contest && a.WaitsFor == b.WaitsFor && slices.Equal(a.Winners, b.Winners)
}
