package presence

import (
	"cmp"
	"slices"
	"strings"

	"arcade.example/snake/db"
)

// Person is a player whom anyone may know to be here.
type Person struct {
	ID     db.PlayerID `json:"-"`
	Player string      `json:"player"`
	Doing  Activity    `json:"doing"`
	// Mode is the one that they are playing alone, if any.
	Mode string `json:"mode,omitempty"`
	// Groupmate is set if they share a group with the viewer.
	Groupmate bool `json:"groupmate,omitempty"`
}

// Crowd is who is here. Someone with several windows counts once.
type Crowd struct {
	People []Person `json:"players"`
	// The others are only counted. Unlisted are the players who have Spectators off, or are off the boards.
	Guests   int `json:"guests"`
	Unlisted int `json:"unlisted"`
	// Bots are the full names of those that can be challenged. They are no part of the crowd's size.
	Bots []string `json:"bots"`
	// More counts the people whom [Crowd.SeenBy] had no room for.
	More int `json:"-"`
}

// Size counts everyone.
func (c *Crowd) Size() int { return len(c.People) + c.More + c.Guests + c.Unlisted }

// PeopleAndBots lists all who can be challenged.
func (c *Crowd) PeopleAndBots() []Person {
	all := slices.Clone(c.People)
	for _, name := range c.Bots {
		all = append(all, Person{Player: name, Doing: AsBot})
	}
	return all
}

func (c *Crowd) equal(other *Crowd) bool {
	return c.Guests == other.Guests && c.Unlisted == other.Unlisted &&
		slices.Equal(c.People, other.People) && slices.Equal(c.Bots, other.Bots)
}

// Viewer is someone who looks at a crowd.
type Viewer struct {
	// Name, unless empty, is left out of what they see.
	Name  string
	Mates db.Groupmates
}

// SeenBy returns a copy of the crowd with the viewer's groupmates first, and at most limit people named. Every menu
// asks at once, so it copies no more than that.
func (c *Crowd) SeenBy(viewer Viewer, limit int) Crowd {
	seen := Crowd{People: []Person{}, Guests: c.Guests, Unlisted: c.Unlisted, Bots: c.Bots}
	take := func(groupmates bool) {
		for _, person := range c.People {
			if len(seen.People) == limit {
				return
			}
			person.Groupmate = viewer.Mates[person.ID]
			if person.Groupmate == groupmates && !strings.EqualFold(person.Player, viewer.Name) {
				seen.People = append(seen.People, person)
			}
		}
	}
	if len(viewer.Mates) > 0 {
		take(true)
	}
	take(false)
	seen.More = len(c.People) - len(seen.People)
	if _, isListed := slices.BinarySearchFunc(c.People, Person{Player: viewer.Name}, byName); isListed {
		seen.More--
	}
	return seen
}

func byName(a, b Person) int { return compareNames(a.Player, b.Player) }

func compareNames(a, b string) int { return cmp.Compare(strings.ToLower(a), strings.ToLower(b)) }

// Crowd lists the people on every node by their names.
func (r *Roster) Crowd() *Crowd {
	crowd := &Crowd{Bots: []string{}} // JSON shows an empty list as [].
	players := map[string][]Window{}
	for _, w := range r.unsortedWindows() {
		switch {
		case w.Guest:
			crowd.Guests++
		case w.Bot == 0:
			players[w.Name] = append(players[w.Name], w)
		case w.Listed:
			crowd.Bots = append(crowd.Bots, w.Name)
		}
	}
	for _, windows := range players {
		if areListed(windows) {
			crowd.People = append(crowd.People, personIn(windows))
		} else {
			crowd.Unlisted++
		}
	}
	slices.SortFunc(crowd.People, byName)
	slices.SortFunc(crowd.Bots, compareNames)
	crowd.Bots = slices.Compact(crowd.Bots) // A bot's new connection takes a moment to end its last.
	return crowd
}

// publicActivities are those that others may know of, the least engaging first. So the console passes for the menu.
var publicActivities = []Activity{InMenu, Watching, Playing, InWorld, InVersus}

// personIn describes a player by their most engaging window.
func personIn(windows []Window) Person {
	person := Person{ID: windows[0].Player, Player: windows[0].Name, Doing: InMenu}
	for _, w := range windows {
		if slices.Index(publicActivities, w.Activity) > slices.Index(publicActivities, person.Doing) {
			person.Doing = w.Activity
			person.Mode = w.Mode
		}
	}
	return person
}
