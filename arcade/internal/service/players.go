package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/throttle"
	"arcade.example/snake/db"
)

// PlayerRef names a player by ID, wherever a name or fingerprint would do.
func PlayerRef(id db.PlayerID) string { return fmt.Sprint("id:", id) }

func displayName(id db.PlayerID, name string) string {
	if name == "" {
		return PlayerRef(id)
	}
	return name
}

func (s *Service) player(ctx context.Context, id db.PlayerID) (db.Player, error) {
	return s.findPlayer(ctx, PlayerRef(id))
}

func noSuchPlayer(ref string) error {
	return refusal.New(refusal.NotFound, "there is no player %q", ref).
		WithAdvice("`admin players` and `admin online` list them")
}

// findPlayer takes a name, a fingerprint or a [PlayerRef].
func (s *Service) findPlayer(ctx context.Context, ref string) (db.Player, error) {
	var filter db.PlayerFilter
	if id, isID := strings.CutPrefix(ref, "id:"); isID {
		n, _ := strconv.ParseInt(id, 10, 64) // a bad number finds nobody
		filter.ID = db.PlayerID(n)
	} else if strings.HasPrefix(ref, "SHA256:") {
		filter.Key = db.Fingerprint(ref)
	} else {
		filter.Name = ref
	}
	if filter == (db.PlayerFilter{}) {
		return db.Player{}, noSuchPlayer(ref)
	}
	found, err := s.db.Players(ctx, filter)
	if err != nil {
		return db.Player{}, err
	} else if len(found) == 0 {
		return db.Player{}, noSuchPlayer(ref)
	}
	return found[0], nil
}

// findTarget also looks among those online, who may never have been stored. A
// guest comes back with a name and no ID.
func (s *Service) findTarget(ctx context.Context, me identity.Self, order Order) (db.Player, error) {
	player, notStored := s.findPlayer(ctx, order.Target)
	kick := action.Named(order.Action).On == action.Visitor
	if notStored == nil && !kick || notStored != nil && !errors.Is(notStored, noSuchPlayer(order.Target)) {
		return player, notStored
	}
	keys, keysErr := s.db.Keys(ctx, player.ID)
	online, err := s.online(ctx)
	if err := errors.Join(keysErr, err); err != nil {
		return player, err
	}
	targets := append(fingerprints(keys), db.Fingerprint(order.Target))
	i := slices.IndexFunc(online, func(v Visitor) bool {
		return strings.EqualFold(v.Player, order.Target) || !v.Guest && slices.Contains(targets, v.Fingerprint)
	})
	switch {
	case i < 0 && notStored == nil:
		offline := refusal.New(refusal.NotFound,
			"%s is not online, so there is nobody to kick", displayName(player.ID, player.Name))
		return player, cmp.Or[error](s.checkMayTouch(ctx, me, db.Act{Player: player.ID}), offline)
	case i < 0 || notStored == nil:
		return player, notStored
	case !online[i].Guest:
		return s.db.Enrol(ctx, s.identify(identity.Actor{Key: online[i].Fingerprint}))
	case !kick:
		guest := online[i]
		return player, refusal.New(refusal.Conflict, "%s has no key to act on", guest.Player).
			WithAdvice("kick them, or block %s", guest.Address)
	}
	return db.Player{Name: online[i].Player}, nil
}

// PlayerSummary is a row of the players' list.
type PlayerSummary struct {
	ID        db.PlayerID `json:"id"`
	Player    string      `json:"player"`
	Moderator bool        `json:"moderator"`
	CreatedAt time.Time   `json:"created_at,omitzero"`
	identity.Sanctions
}

func summarise(p db.Player) PlayerSummary {
	return PlayerSummary{ID: p.ID, Player: displayName(p.ID, p.Name), Moderator: p.Moderator,
		CreatedAt: p.CreatedAt, Sanctions: identity.SanctionsOf(p)}
}

// Players lists players, newest first.
func (s *Service) Players(ctx context.Context, actor identity.Actor, want db.PlayerFilter) ([]PlayerSummary, error) {
	if _, err := s.staff(ctx, actor); err != nil {
		return nil, err
	}
	players, err := s.db.Players(ctx, want)
	return convert(players, summarise), err
}

// PlayerFile is what a moderator sees of a player.
type PlayerFile struct {
	PlayerSummary
	Role      identity.Role `json:"role"`
	Keys      []db.Key      `json:"keys"`
	Addresses []db.Sighting `json:"addresses"`
	RunCount  int           `json:"run_count"`
	Hidden    int           `json:"hidden"`
	db.Tally
	WonFrom []Defeated `json:"won_from"`
	// Runs and Log hold the latest of each.
	Runs []ReviewedRun `json:"runs"`
	Log  []LogEntry    `json:"log"`
	// Appeals are those that wait for an answer.
	Appeals []db.Appeal `json:"appeals"`
	// Neighbours are the newest of the others who played from the player's latest addresses.
	Neighbours []string `json:"neighbours"`
}

const (
	historyLength     = 10
	addressesCompared = 3
)

// PlayerFile returns a player's history.
func (s *Service) PlayerFile(ctx context.Context, actor identity.Actor, ref string) (PlayerFile, error) {
	if _, err := s.staff(ctx, actor); err != nil {
		return PlayerFile{}, err
	}
	player, err := s.findPlayer(ctx, ref)
	if err != nil {
		return PlayerFile{}, err
	}
	file := PlayerFile{PlayerSummary: summarise(player)}
	if file.Keys, file.Addresses, err = s.keysAndAddresses(ctx, player.ID); err != nil {
		return file, err
	}
	file.Role = s.roleHeld(player, file.Keys)
	if file.RunCount, err = s.db.CountRuns(ctx, db.RunFilter{Player: player.ID, Whole: true}); err != nil {
		return file, err
	}
	hidden := db.RunFilter{Player: player.ID, Status: db.StatusHidden, Whole: true}
	if file.Hidden, err = s.db.CountRuns(ctx, hidden); err != nil {
		return file, err
	}
	file.Runs, err = s.reviewedRuns(ctx, db.RunFilter{Player: player.ID, Whole: true, Limit: historyLength})
	if err != nil {
		return file, err
	}
	file.Appeals, err = s.db.Appeals(ctx, db.AppealFilter{Player: player.ID, Open: true, Limit: historyLength})
	if err != nil {
		return file, err
	}
	if file.Tally, err = s.db.Tally(ctx, player.ID); err != nil {
		return file, err
	}
	if file.WonFrom, err = s.wonFrom(ctx, player.ID); err != nil {
		return file, err
	}
	if file.Neighbours, err = s.neighbours(ctx, player.ID, file.Addresses); err != nil {
		return file, err
	}
	file.Log, err = s.logEntries(ctx, db.LogFilter{Player: player.ID, Limit: historyLength})
	return file, err
}

func (s *Service) neighbours(ctx context.Context, id db.PlayerID, seen []db.Sighting) ([]string, error) {
	names := []string{}
	for _, sighting := range seen[:min(len(seen), addressesCompared)] {
		address, err := netip.ParseAddr(sighting.Address)
		if err != nil {
			continue
		}
		players, err := s.db.Players(ctx, db.PlayerFilter{Address: throttle.Group(address), Limit: MaxListing})
		if err != nil {
			return nil, err
		}
		for _, p := range players {
			if p.ID != id && !slices.Contains(names, p.Name) {
				names = append(names, p.Name)
			}
		}
	}
	return names, nil
}

func (s *Service) keysAndAddresses(ctx context.Context, id db.PlayerID) ([]db.Key, []db.Sighting, error) {
	keys, err := s.db.Keys(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	addresses, err := s.db.Addresses(ctx, id, time.Now())
	return keys, addresses, err
}

// convert never returns nil, so that an empty list is [] in JSON.
func convert[From, To any](from []From, each func(From) To) []To {
	to := make([]To, len(from))
	for i, value := range from {
		to[i] = each(value)
	}
	return to
}
