package e2e

import (
	"testing"
	"time"
)

func TestTheTimeZoneIsWhatPeopleReadAndType(t *testing.T) {
	withSite(t, "--web :80", func(s *site) {
		ann, root := s.player("ann"), s.admin()
		ann.score("daily", 1)
		menu := ann.open("")
		s.local("admin set time-zone pacific/auckland").wants(0, "Pacific/Auckland")

		// It is one in the morning there, a day later.
		root.run("admin contest cup --for 2h --at 09:00").wants(0, "from 2026-12-24 09:00 NZDT until 2026-12-24 11:00 NZDT")
		root.run("admin contest utc --for 2h --at 18:00Z").wants(0, "from 2026-12-24 07:00 NZDT")
		root.run("admin contest past --for 2h --at 00:30").wants(1, "it is 2026-12-24 01:00 NZDT now")
		ann.run("contests").wants(0, "STARTS (Auckland)", "2026-12-24 09:00")
		ann.run("contests --json").wants(0, `"starts":"2026-12-23T20:00:00Z"`)
		ann.run("contest cup").wants(1, "at 2026-12-24 09:00 NZDT")
		ann.run("top daily --date 2026-12-23").wants(0, "AT (Auckland)", "2026-12-24 01:00")
		ann.run("top daily --date 2026-12-24").wants(1, "still to come")
		s.local("admin runs").wants(0, "AT (Auckland)", "2026-12-24 01:00")
		pass(time.Second)
		menu.choose("My runs").shows("WHEN, Auckland", "2026-12-24 01:00")
		s.browser("203.0.113.9").reads("/contest/cup").wants(0, "From 2026-12-24 09:00 NZDT", "Times are Pacific/Auckland")

		root.run("admin restrict ann --for 1d a bot").wants(0, "until 2026-12-25 01:00 NZDT")
		ann.run("whoami").wants(0, "until 2026-12-25 01:00 NZDT")
		root.run("admin player ann").wants(0, "restricted until 2026-12-25 01:00 NZDT")
		root.run("admin log --json").wants(0, `"detail":"until 2026-12-24 12:00 UTC"`)
		root.open("admin").press(left).shows("Auckland", "12-24 01:00", "until 2026-12-25 01:00 NZDT")
		root.run("admin block 192.0.2.0/24 --for 1h a farm").wants(0)
		pass(time.Second)
		s.guest().at("192.0.2.9").run("top").wants(1, "until 2026-12-24 02:00 NZDT")

		root.run("admin settings --json").wants(0, `"time_zone":"Pacific/Auckland"`)
		root.run("admin set time-zone none").wants(0)
		ann.run("contests").wants(0, "STARTS (UTC)", "2026-12-23 20:00")
	})
}

func TestATimeZoneOrATimeInItIsRefusedForAClearReason(t *testing.T) {
	withSite(t, "", func(s *site) {
		root := s.admin()
		for _, name := range []string{"Berlin", "Local", "localtime", "+01:00", "../UTC", "Europe", "posix/UTC"} {
			root.run("admin set time-zone %s", name).wants(1, "no time zone", "Europe/Berlin")
		}
		root.run("admin set time-zone America/Port-au-Prince").wants(0)
		root.run("admin set time-zone Europe/Berlin").wants(0)
		root.run("admin contest cup --for 1h --at 2027-03-28T02:30").wants(2, "the clocks change")
		root.run("admin contest cup --for 1h --at 2027-10-31T02:30").wants(2, "the clocks change")
		root.run("admin contest cup --for 1h --at 2027-10-31T02:30+02:00").wants(0, "02:30 CEST until 2027-10-31 02:30 CET")
		root.run("admin contest autumn --for 1h --at 2027-10-31 02:30 CET").wants(0, "from 2027-10-31 02:30 CET")
		root.run("admin contest other --for 1h --at 23:00 CEST").wants(2, "not understood")
		root.run("admin contest spring --for 1h --at 2027-03-28T03:00").wants(0, "from 2027-03-28 03:00 CEST")
	})
}
