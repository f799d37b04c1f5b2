package node

import (
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const (
	// Each bulletin redraws every open menu, so they are kept apart.
	bulletinInterval = 2 * time.Second
	latestRecords    = 3
	// contestKept is how long a contest that is over keeps its tab among the leaderboards.
	contestKept  = 24 * time.Hour
	podiumPlaces = 3
	// mostOnPodium bounds a tie.
	mostOnPodium = 100
)

func (p *poller) updateBulletin(ctx context.Context, revision int64) (err error) {
	now := time.Now()
	news := p.Roster.Bulletin().News
	if revision != news.Revision || db.DayOf(now) != news.Day {
		if news, err = p.readNews(ctx, revision, now); err != nil {
			return err
		}
	}
	p.Roster.UpdateBulletin(news)
	return nil
}

func (p *poller) readNews(ctx context.Context, revision int64, now time.Time) (news presence.News, err error) {
	news = presence.News{Revision: revision, Day: db.DayOf(now)}
	news.Records, err = p.db.Runs(ctx, db.RunFilter{TookFirst: true, Status: db.StatusRanked, Limit: latestRecords})
	if err != nil {
		return news, err
	}
	news.Contests, err = p.db.ContestResults(ctx, db.ContestFilter{EndsAfter: now.Add(-contestKept)}, now)
	if err != nil {
		return news, err
	}
	slices.Reverse(news.Contests)
	yesterday, err := p.db.Top(ctx, db.HomeBoard(engine.Daily, news.Day-1), mostOnPodium, 0)
	news.Podium = slices.DeleteFunc(yesterday.Entries, func(e db.Entry) bool { return e.Rank > podiumPlaces })
	return news, err
}
