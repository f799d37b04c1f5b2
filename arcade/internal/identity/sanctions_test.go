package identity

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"arcade.example/snake/db"
)

func TestOffBoardsAgreesWithTheDatabase(t *testing.T) {
	ctx := t.Context()
	check := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	database, err := db.Open(ctx, db.Options{Path: filepath.Join(t.TempDir(), "arcade.db"), Create: true})
	check(database, err)
	defer database.Close()

	// Each player has another combination of the actions, by the bits of their number.
	actions := []db.Action{db.ActionBan, db.ActionRestrict, db.ActionHold, db.ActionLock}
	for number := range 1 << len(actions) {
		name := fmt.Sprint("player-", number)
		who := db.Identity{Key: db.Fingerprint(name), Names: []string{name}, Now: time.Now()}
		player, err := database.Enrol(ctx, who)
		check(player, err)
		for bit, action := range actions {
			if number&(1<<bit) != 0 {
				check(database.Moderate(ctx, db.Act{At: who.Now, Action: action, Player: player.ID, Reason: "x"}))
			}
		}
		player, err = database.Identify(ctx, who)
		check(player, err)
		if got := SanctionsOf(player).OffBoards(); got != player.OffBoards {
			t.Errorf("OffBoards is %v for %+v", got, player)
		}
	}
}
