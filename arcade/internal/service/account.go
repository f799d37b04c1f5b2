package service

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// LinkLifetime is how long a link code works.
const LinkLifetime = 10 * time.Minute

// Keys lists the actor's keys.
func (s *Service) Keys(ctx context.Context, actor identity.Actor) ([]db.Key, error) {
	me, err := s.keyHolder(ctx, actor)
	if err != nil {
		return nil, err
	}
	if me.ID == 0 {
		return []db.Key{{Fingerprint: actor.Key, AddedAt: time.Now().UTC().Truncate(time.Second)}}, nil
	}
	return s.db.Keys(ctx, me.ID)
}

// linkDigest forgives letter case, dashes, and the digits that look like the code's letters.
func (s *Service) linkDigest(code string) string {
	code = strings.NewReplacer("-", "", " ", "", "0", "O", "1", "I", "8", "B").Replace(strings.ToUpper(code))
	return hex.EncodeToString(s.derive("link", code)[:16])
}

// OfferLink returns a code of 60 bits with which another key can join the actor's player, once.
func (s *Service) OfferLink(ctx context.Context, actor identity.Actor) (string, error) {
	who, err := s.enrolling(ctx, actor)
	if err != nil {
		return "", err
	}
	random := rand.Text()
	code := random[:4] + "-" + random[4:8] + "-" + random[8:12]
	return code, explainLink(s.db.OfferLink(ctx, who, s.linkDigest(code), who.Now.Add(LinkLifetime)))
}

// Link joins the actor's key, and any runs it has, to the player who offered the code.
func (s *Service) Link(ctx context.Context, actor identity.Actor, code string) (owner string, err error) {
	if me, err := s.keyHolder(ctx, actor); err != nil {
		return "", err
	} else if me.Role.Moderates() { // a stranger's code must not gain them a moderator's standing
		return "", refusal.New(refusal.Denied, "a key that moderates cannot join another player").
			WithAdvice("get a code with this key, and use it with the other")
	}
	if !s.linkTries.Allow(actor.Address) {
		return "", refusal.New(refusal.TooMany, "too many codes were tried from your address").
			WithAdvice("wait a minute")
	}
	defer s.refreshVisits(ctx, actor.Key)
	player, err := s.db.Link(ctx, s.identify(actor), s.linkDigest(code))
	if errors.Is(err, db.ErrNotFound) {
		return "", refusal.New(refusal.Invalid, "that code is wrong, used or expired").
			WithAdvice("run `link` with your first key for a new one")
	}
	return player.Name, explainLink(err)
}

// Unlink takes one of the actor's keys away.
func (s *Service) Unlink(ctx context.Context, actor identity.Actor, key db.Fingerprint) error {
	me, err := s.keyHolder(ctx, actor)
	if err != nil {
		return err
	}
	if me.ID == 0 && key == actor.Key {
		return explainLink(db.ErrLastKey)
	}
	defer s.refreshVisits(ctx, key)
	if err = s.db.Unlink(ctx, me.ID, key, time.Now()); errors.Is(err, db.ErrNotFound) {
		return refusal.New(refusal.NotFound, "you have no key %q", key).WithAdvice("`keys` lists yours")
	}
	return explainLink(err)
}

func explainLink(err error) error {
	switch {
	case errors.Is(err, db.ErrSanctioned), errors.Is(err, db.ErrHeld):
		return refusal.New(refusal.Denied, "%v", err)
	case errors.Is(err, db.ErrNameLocked):
		return refusal.New(refusal.Denied, "a player whose name is locked cannot join another").
			WithAdvice("link the other way round")
	case errors.Is(err, db.ErrAlreadyLinked):
		return refusal.New(refusal.Conflict, "this key already belongs to that player").
			WithAdvice("use the code with your other key")
	case errors.Is(err, db.ErrHasOtherKeys):
		return refusal.New(refusal.Conflict, "this key's player has other keys").
			WithAdvice("unlink those first, or link the other way round")
	case errors.Is(err, db.ErrLastKey):
		return refusal.New(refusal.Conflict, "that is your last key").
			WithAdvice("link another first, or use `forget`")
	}
	return err
}

// Forget erases the actor's player, if confirmation is their name.
func (s *Service) Forget(ctx context.Context, actor identity.Actor, confirmation string) error {
	me, err := s.keyHolder(ctx, actor)
	switch confirmed := strings.EqualFold(confirmation, me.Name); {
	case err != nil:
		return err
	case !confirmed && me.ID == 0:
		return refusal.New(refusal.Invalid,
			"nothing is stored on this key, but for any run that is being played or saved. "+
				"To drop that, run: forget --confirm %s", me.Name)
	case !confirmed:
		return refusal.New(refusal.Invalid,
			"this erases your name, keys, runs and settings for good, and `export` saves a copy first. "+
				"To go ahead, run: forget --confirm %s", me.Name)
	}
	defer s.pollNow.Send() // which ends their visits, as it does on the other nodes
	if me.ID != 0 {
		return s.db.Forget(ctx, me.ID, time.Now())
	}
	if err := s.checkRoomFor(me, actor); err != nil { // this too leaves a row behind
		return err
	}
	return s.db.ForgetKey(ctx, actor.Key, time.Now())
}

func fingerprints(keys []db.Key) []db.Fingerprint {
	all := make([]db.Fingerprint, len(keys))
	for i, key := range keys {
		all[i] = key.Fingerprint
	}
	return all
}
