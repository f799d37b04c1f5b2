package e2e

import (
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

// drop closes the connection, as killing ssh does.
func (t *terminal) drop() {
	_ = t.client.Close()
	t.wait(100 * ms)
}

// goOn ends a pause, and plays until the score is reached.
func (t *terminal) goOn(score int) *terminal {
	t.Helper()
	t.shows("PAUSED").press("p").shows("Get ready").send(arrows[t.view().towardApple()])
	return t.keepEating(score, nil)
}

func TestARunIsResumedAfterARestartFromALinkedKey(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.run("resume").wants(1, "no run to resume")
		s.stranger("laptop").run("link %s", ann.linkCode()).wants(0)
		screen := ann.open("play").eat(3, nil)
		before := screen.view()
		screen.drop()
		ann.run("runs --json").wants(0, `"end":"disconnect"`, `"resumable":true`)
		ann.run("resume").wants(2, "ssh -t")
		s.stop()

		s = serve(s.T, s.data, "")
		laptop := s.stranger("laptop")
		screen = laptop.open("").shows("> Resume", "your 3 in classic").press(enter).shows("PAUSED", "Score 3")
		if after := screen.press("p").view(); after.head != before.head || after.apple != before.apple {
			s.Errorf("it was cut at %v, and resumed at %v", before, after)
		}
		screen.press("p").goOn(5).press("p", "x").shows("Saved as run 2")
		pass(time.Second)
		screen.press("m").shows("> Classic").lacks("Resume")

		first, whole := decode[fullRun](laptop.run("replay 1 --json")), laptop.latestRun()
		if whole.Continues != 1 || !slices.Equal(whole.Turns[:len(first.Turns)], first.Turns) ||
			!slices.Equal(whole.Evidence.Resumes, []int{first.LastTick}) {
			s.Errorf("%+v does not continue %+v", whole, first)
		}
		if listed := laptop.run("runs --json").wants(0, `"continues":1`).out; strings.Contains(listed, "resumable") {
			s.Error(listed)
		}
		laptop.run("profile --json").wants(0, `"runs":1,"recent":[5]`)
		laptop.run("resume").wants(1, "you ended it yourself")
		laptop.run("resume 1").wants(1, "went on as run 2")
		s.wantTop("", "1 ann 5")
		s.local("admin verify").wants(0)
	})
}

func TestEveryKindOfCutCanBeResumed(t *testing.T) {
	for name, cut := range map[string]func(*site, *user, *terminal){
		"idleness": func(_ *site, _ *user, screen *terminal) {
			screen.press("p").ends(31*time.Second, 1, "for 24 hours. To go on with it: ssh -t -p 2222 192.0.2.100 resume")
		},
		"later": func(_ *site, _ *user, screen *terminal) {
			screen.press("p").shows("m later").press("m").shows("> Resume").press(enter).shows("PAUSED").press("m", ctrlC)
		},
		"leaving a pause": func(_ *site, _ *user, screen *terminal) {
			screen.press("p", ctrlC).ends(time.Second, 0, "To go on with it")
		},
		"a stall for good": func(_ *site, u *user, _ *terminal) {
			u.freeze()
			pass(25 * time.Second)
			u.thaw()
			u.run("runs --json").wants(0, `"resumable":true`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			withSite(t, "--idle-timeout 30s", func(s *site) {
				ann := s.player("ann").onTrain()
				cut(s, ann, ann.open("play").eat(3, nil))
				ann.open("resume").goOn(4).press(ctrlC).ends(time.Second, 0, "Your 4 in classic")
				ann.run("profile --json").wants(0, `"runs":1,"recent":[4]`)
			})
		})
	}
}

func TestAShutdownSaysHowToResumeAndWaitsForNoPausedRun(t *testing.T) {
	withSite(t, "", func(s *site) {
		paused := s.player("ann").open("play wrap").eat(1, nil).press("p")
		guest := s.guest().open("play wrap").eat(1, nil)
		playing := s.player("bob").open("play wrap").eat(1, nil)
		s.signals <- syscall.SIGTERM
		paused.ends(time.Second, 1, "ssh -t -p 2222 192.0.2.100 resume")
		playing.shows("Pause, and resume later").press("p").ends(time.Second, 1, "To go on with it")
		guest.shows("Finish this game").ends(31*time.Second, 1, "With a key, the run would have been kept")
		s.stop()
		serve(s.T, s.data, "").stranger("ann").open("resume").shows("PAUSED", "WRAP", "Score 1")
	})
}

func TestEachRefusalToResumeSaysWhy(t *testing.T) {
	for why, spoil := range map[string]func(*site, *terminal){
		"by a crash":        func(_ *site, screen *terminal) { screen.shows("Saved as run").drop() },
		"ended it yourself": func(_ *site, screen *terminal) { screen.press(ctrlC) },
		"a kick or a ban":   func(s *site, screen *terminal) { screen.press("p"); s.local("admin kick ann rude").wants(0) },
		"by a kick or a ban": func(s *site, screen *terminal) {
			screen.press("p")
			s.local("admin ban ann --for 5s rude").wants(0)
			pass(6 * time.Second)
		},
		"hidden":    func(s *site, screen *terminal) { screen.drop(); s.local("admin hide 1 a bot").wants(0) },
		"withdrawn": func(s *site, screen *terminal) { screen.drop(); s.stranger("ann").run("withdraw 1").wants(0) },
	} {
		t.Run(why, func(t *testing.T) {
			withSite(t, "", func(s *site) {
				ann := s.player("ann")
				spoil(s, ann.open("play").eat(1, nil))
				pass(time.Second)
				ann.open("resume").ends(time.Second, 1, why)
				ann.open("").shows("> Classic")
				s.player("bob").run("resume 1").wants(1, "you have no run 1")
				s.guest().run("resume").wants(1, "ssh-keygen")
			})
		})
	}
}

func TestACutRunWaitsADayAndADailyUntilMidnight(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("ann").open("play").eat(1, nil).drop()
		s.player("bob").open("play daily").eat(1, nil).drop()
		s.stop()
		pass(23 * time.Hour)
		s = serve(s.T, s.data, "")
		s.stranger("ann").run("runs").wants(0, "resumable")
		s.stranger("bob").run("resume").wants(1, "its day is over")
		s.stop()
		pass(time.Hour)
		serve(s.T, s.data, "").stranger("ann").run("resume").wants(1, "more than 24 hours ago")
	})
}

func TestThePartsOfARunAreOneInModeration(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.open("play").eat(2, nil).drop()
		s.player("bob").run("report 1 too smooth").wants(0)
		screen := ann.open("resume").goOn(3).press("p")
		s.local("admin hide 1 a bot").wants(0)
		screen.press("x").shows("Saved as run 2", "off the boards")
		s.wantTop("", "")

		s.local("admin restore 2 my mistake").wants(0)
		s.wantTop("", "1 ann 3")
		if queue := runsIn(s.local("admin queue --json")); len(queue) != 1 || queue[0].Run != 2 {
			s.Errorf("the queue is %+v", queue)
		}
		s.local("admin run 2").wants(0, "too smooth", "resumes: 1")
		s.local("admin undo 1 stale").wants(1, "overtaken")
		s.local("admin undo 2 a bot after all").wants(0)
		s.wantTop("", "")
		s.local("admin restore 1,2 no").wants(0)
		s.local("admin approve 2").wants(0)
		s.local("admin queue --json").wants(0, `"runs":[]`)
		ann.run("withdraw 2").wants(0)
		s.wantTop("", "")
		ann.run("forget --confirm ann").wants(0)
		if left := s.count("run_parts") + s.count("leases"); left != 0 {
			s.Errorf("%d rows outlast their player", left)
		}
	})
}

func TestRescuesAreNotRenewedByResuming(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann").onTrain()
		screen := ann.open("play").eat(3, nil)
		ann.stall(screen, 6*time.Second)
		screen.shows("Rescues left: 2").drop()
		screen = ann.open("resume").shows("PAUSED").press("p")
		ann.stall(screen, 6*time.Second)
		screen.shows("Rescues left: 1").press("x")
		if run := ann.latestRun(); run.End != engine.EndQuit || len(run.Evidence.Rescues) != 2 {
			s.Errorf("got %+v", run)
		}
	})
}
