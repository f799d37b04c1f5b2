package service

import (
	"context"
	"slices"
	"time"

	"arcade.example/snake/db"
)

const (
	latestRecords     = 3
	keptAnnouncements = 4
	namesShown        = 3
)

// Bulletin is what every screen on a node may show. A published one never changes.
type Bulletin struct {
	// Playing counts those in a game, and Names holds the first few who may be watched.
	Playing int
	Names   []string
	// Records are the latest runs that took first place.
	Records []db.Run
	// Revision changes when a leaderboard may have.
	Revision int64
	Day      db.Day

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
func (s *Service) Bulletin() *Bulletin { return s.hall.bulletin.Load() }

// post publishes a changed bulletin. Unless it is urgent, those in a game are not woken for it.
func (s *Service) post(urgent bool, change func(*Bulletin)) {
	s.hall.mu.Lock()
	defer s.hall.mu.Unlock()
	next := *s.Bulletin()
	change(&next)
	s.hall.bulletin.Store(&next)
	for v := range s.hall.visits {
		if urgent || !v.activity.Load().inGame() {
			v.Wake.Send()
		}
	}
}

// AnnounceClosing tells every visitor that the server is stopping.
func (s *Service) AnnounceClosing() { s.post(true, func(b *Bulletin) { b.Closing = true }) }

func (s *Service) updateBulletin(ctx context.Context, revision int64) (err error) {
	now := *s.Bulletin()
	records, playing, names, today := now.Records, 0, []string{}, db.DayOf(time.Now())
	if revision != now.Revision {
		records, err = s.db.Runs(ctx, db.RunFilter{TookFirst: true, Status: db.StatusRanked, Limit: latestRecords})
		if err != nil {
			return err
		}
	}
	for _, v := range s.hall.all() {
		if v.activity.Load().inGame() {
			playing++
		}
		if v.Feed.Latest() != nil {
			names = append(names, v.Self().Name)
		}
	}
	slices.Sort(names)
	names = slices.Clone(names[:min(len(names), namesShown)])
	if revision != now.Revision || playing != now.Playing || today != now.Day || !slices.Equal(names, now.Names) {
		s.post(false, func(b *Bulletin) {
			b.Records, b.Revision, b.Playing, b.Names, b.Day = records, revision, playing, names, today
		})
	}
	return nil
}
