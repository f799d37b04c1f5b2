package wording

import (
	"fmt"
	"math"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/db"
)

const (
	namesShown = 8
	// maxPasted limits the targets in a suggested command. The console deals with larger groups.
	maxPasted = 60
)

// Item is an entry of the queue that is not a run. Steps are commands that would settle it.
type Item struct {
	Headline, Detail string
	Steps            []string
}

// Items lists floods, then appeals, then reported matches, then held players.
func Items(m moderation.Pending) (items []Item) {
	for _, g := range m.Floods {
		items = append(items, FloodItem(g))
	}
	for _, a := range m.Appeals {
		items = append(items, appealItem(a))
	}
	for _, match := range m.Matches {
		items = append(items, MatchItem(match))
	}
	for _, g := range m.Held {
		items = append(items, HeldItem(g))
	}
	return items
}

func appealItem(a db.Appeal) Item {
	return Item{
		Headline: fmt.Sprintf("Appeal %d by %s against %s", a.ID, a.Player, AppealedSanction(a)),
		Detail:   a.Text,
		Steps: []string{
			fmt.Sprintf("To answer: admin answer %d TEXT", a.ID),
			fmt.Sprintf("To end the sanction too: admin answer %d --lift TEXT", a.ID),
		},
	}
}

// FloodItem describes new players who entered top tens or played public matches together.
func FloodItem(g moderation.Group) Item {
	var causes, accept []string
	if len(g.Runs) > 0 {
		causes = append(causes, "entered a top ten")
		accept = append(accept, "If they are a classroom: admin approve "+commaList(g.Runs))
	}
	if len(g.Matches) > 0 {
		causes = append(causes, "played a public match")
		accept = append(accept, "If they are a classroom: admin dismiss "+commaList(g.Matches))
	}
	headline := fmt.Sprintf("Flood: %d new players from %s %s", len(g.Players), g.Address, strings.Join(causes, " or "))
	return groupItem(g, headline, fmt.Sprintf("--since %.0fh", SweepAge(g).Hours()), accept...)
}

// MatchItem describes a reported match.
func MatchItem(m moderation.ReportedMatch) Item {
	var reasons []string
	for _, report := range m.Reports {
		reasons = append(reasons, report.Reporter+": "+report.Reason)
	}
	return Item{
		Headline: fmt.Sprintf("Match %d, %s: %s", m.ID, MatchKind(m.Match), MatchPlaces(m.Match)),
		Detail:   strings.Join(reasons, "; "),
		Steps: []string{
			fmt.Sprint("To watch it, with ssh -t: match ", m.ID),
			fmt.Sprintf("If it is sound: admin dismiss %d. If not: admin void %[1]d REASON", m.ID),
		},
	}
}

// HeldItem describes new players who wait to be admitted.
func HeldItem(g moderation.Group) Item {
	headline := fmt.Sprintf("Held: new players from %s who wait to be admitted: %d", g.Address, len(g.Players))
	return groupItem(g, headline, "--held", "To let them on the boards: admin admit "+commaList(g.Players))
}

func groupItem(g moderation.Group, headline, sweepFlag string, accept ...string) Item {
	if g.Flagged > 0 {
		headline += fmt.Sprintf(", %d with a flagged run", g.Flagged)
	}
	sweep := fmt.Sprintf("To take them off: admin sweep --address %s %s --for forever REASON", g.Address, sweepFlag)
	return Item{Headline: headline, Detail: ShortList(g.Players), Steps: append([]string{sweep}, accept...)}
}

// SweepAge is the --since for sweeping a flood. It reaches at least an hour before the first player who was noticed,
// to catch those who came earlier but entered no top ten.
func SweepAge(g moderation.Group) time.Duration {
	return time.Duration(math.Ceil(time.Since(g.Since).Hours())+1) * time.Hour
}

func commaList[T any](items []T) string {
	texts := make([]string, min(len(items), maxPasted))
	for i := range texts {
		texts[i] = fmt.Sprint(items[i])
	}
	return strings.Join(texts, ",")
}

// ShortList lists the first few names, and counts the rest.
func ShortList(names []string) string { return JoinNames(names, namesShown) }

// AppealedSanction names the sanction of an appeal.
func AppealedSanction(a db.Appeal) string {
	if a.Run != 0 {
		return fmt.Sprint("the hiding of run ", a.Run)
	}
	if a.Against == db.ActionRestrict {
		return "a restriction"
	}
	return "a " + string(a.Against)
}
