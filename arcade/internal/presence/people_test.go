package presence

import (
	"fmt"
	"testing"

	"arcade.example/snake/db"
)

func TestAViewerSeesGroupmatesFirstAndTheRestCounted(t *testing.T) {
	crowd := Crowd{Guests: 2}
	for i, name := range []string{"ann", "Bob", "cat", "dan", "eve"} {
		crowd.People = append(crowd.People, Person{ID: db.PlayerID(i + 1), Player: name})
	}
	for want, viewer := range map[string]Viewer{
		"[ann Bob cat] of 7": {Name: "newcomer"},
		"[ann cat dan] of 6": {Name: "Bob"},
		"[eve ann Bob] of 6": {Name: "dan", Mates: db.Groupmates{4: true, 5: true}},
	} {
		seen := crowd.SeenBy(viewer, 3)
		var names []string
		for _, person := range seen.People {
			names = append(names, person.Player)
		}
		if got := fmt.Sprint(names, " of ", seen.Size()); got != want {
			t.Errorf("%s sees %s, want %s", viewer.Name, got, want)
		}
	}
}
