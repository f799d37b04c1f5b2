package db

import (
	"fmt"
	"sync"
	"testing"
)

func nobodyIsListed(MemberID) []Fingerprint { return nil }

func TestMembersWhoArriveAtOnceGetOnePlayerEach(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		save(t, d, "john", 9)
		save(t, d, "key0", 5)
		save(t, d, "key2", 3)
		var arrivals sync.WaitGroup
		for i := range 30 {
			member := Member{ID: MemberID(fmt.Sprint(i % 2)), Name: "john", Certified: i > 2}
			arrivals.Go(func() {
				if _, err := d.IdentifyMember(t.Context(), keyOf(fmt.Sprint("key", i)), member, nobodyIsListed); err != nil {
					t.Error(err)
				}
			})
		}
		arrivals.Wait()

		first := must(d.Players(t.Context(), PlayerFilter{Member: "0"}))[0]
		second := must(d.Players(t.Context(), PlayerFilter{Member: "1"}))[0]
		if names := first.Name + " " + second.Name; names != "john john-2" && names != "john-2 john" {
			t.Errorf("the members are %s", names)
		}
		everyone := must(d.Players(t.Context(), PlayerFilter{}))
		runs := must(d.Runs(t.Context(), RunFilter{Player: first.ID}))
		keys := must(d.Keys(t.Context(), second.ID))
		if len(everyone) != 3 || len(runs) != 2 || len(keys) != 12 {
			t.Errorf("there are %d players, %d runs of the first and %d keys of the second", len(everyone), len(runs), len(keys))
		}
	})
}

func TestANewMemberIsTheSanctionedPlayerOfAnyOfTheirKeys(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		save(t, d, "old", 5)
		must(d.Moderate(t.Context(), Act{At: noon, Action: ActionBan, Player: idOf(t, d, "old"), Reason: "rude"}))
		both := func(MemberID) []Fingerprint { return []Fingerprint{keyOf("new").Key, keyOf("old").Key} }
		player := must(d.IdentifyMember(t.Context(), keyOf("new"), Member{ID: "gail", Name: "gail"}, both))
		if player.ID != idOf(t, d, "old") || player.Name != "gail" || player.BanReason != "rude" {
			t.Errorf("the member is %+v", player)
		}
	})
}
