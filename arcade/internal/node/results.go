package node

import (
	"context"
	"time"

	"arcade.example/snake/db"
)

// reportSaved lets a contest that has ended have its result, once this node has no more runs to bring to it.
func (p *poller) reportSaved(ctx context.Context) error {
	until := p.savedUntil
	for _, contest := range p.Roster.Bulletin().Contests {
		if contest.StateAt(time.Now()) != db.Ended || !contest.Ends.After(p.savedUntil) {
			continue
		}
		// A run goes from its session to the saver, so in this order none slips between them.
		if p.Roster.HasRunIn(contest.ID) || p.Saver.HasRunIn(contest.ID) {
			return nil
		}
		if contest.Ends.After(until) {
			until = contest.Ends
		}
	}
	if until.Equal(p.savedUntil) {
		return nil
	}
	if err := p.db.ReportSaved(ctx, p.id, until); err != nil {
		return err
	}
	p.savedUntil = until
	p.nextBulletin = time.Time{}
	p.pollNow.Send()
	return nil
}

// announce claims what is due even if nobody listens, so that a webhook that is added later hears no old news.
func (p *poller) announce(ctx context.Context, revision int64) error {
	if revision == p.announced {
		return nil
	}
	take := p.onAnnouncements
	if take == nil {
		take = func(db.Announcements) error { return nil }
	}
	if err := p.db.ClaimAnnouncements(ctx, time.Now(), take); err != nil {
		return err
	}
	p.announced = revision
	return nil
}
