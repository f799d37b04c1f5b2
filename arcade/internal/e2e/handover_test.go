package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestAHangingConnectionGivesItsRunUp(t *testing.T) {
	for name, node := range map[string]func(*site) *site{
		"here":      func(s *site) *site { return s },
		"elsewhere": func(s *site) *site { return s.otherNode("") },
	} {
		t.Run(name, func(t *testing.T) {
			withSite(t, "", func(s *site) {
				other := node(s)
				// The key is new, and its line has only just stopped.
				train := s.stranger("ann").onTrain()
				old := train.open("play wrap").eat(3, nil)
				train.freeze()
				began := time.Now()
				screen := other.stranger("ann").open("resume").shows("PAUSED")
				if took := time.Since(began); took > 700*ms {
					s.Errorf("taking over took %v", took)
				}
				train.thaw()
				old.ends(time.Second, 1, "moved to another window")

				screen.goOn(4).press("p")
				pass(5 * time.Second)
				s.stranger("ann").open("").shows("> Resume", "another window").press(enter).goOn(5).press(ctrlC)
				screen.ends(time.Second, 1, "moved to another window")
				s.stranger("ann").run("profile --json").wants(0, `"runs":1,"recent":[5]`)
			})
		})
	}
}

func TestOnlyTheRunThatIsAskedForChangesWindows(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, laptop := s.player("ann"), s.stranger("laptop")
		laptop.run("link %s", ann.linkCode()).wants(0)
		menu := ann.open("")
		earlier := ann.open("play wrap").eat(1, nil).press("p")
		pass(time.Second)
		laptop.open("play").eat(2, nil).drop()
		pass(time.Second)
		later := laptop.open("resume").shows("PAUSED")
		ann.run("unlink %s", laptop.fingerprint()).wants(0)
		pass(6 * time.Second)
		ann.open("resume").shows("PAUSED", "Score 2")
		later.ends(time.Second, 1, "moved to another window")
		earlier.shows("PAUSED")
		menu.shows("Resume", "> Classic")
		if runs := runsIn(ann.run("runs --json")); len(runs) != 2 || s.count("players") != 1 {
			s.Errorf("ann has %+v", runs)
		}
	})
}

func TestLeavingWhileARunIsFetchedGivesItBack(t *testing.T) {
	withSite(t, "", func(s *site) {
		other, train := s.otherNode(""), s.player("ann").onTrain()
		train.open("play").eat(2, nil).press("p")
		train.freeze()
		other.stranger("ann").open("").shows("> Resume").send(enter + ctrlC)
		pass(time.Second)
		s.stranger("ann").open("resume").shows("PAUSED", "Score 2")
	})
}

func TestADailyIsNotOfferedForLaterOnceItsDayIsOver(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		pass(12*time.Hour - time.Minute)
		ann := serve(t, newData(t), "").player("ann")
		screen := ann.open("play daily").eat(1, nil).press("p").shows("until midnight")
		pass(time.Minute)
		screen.press("m").shows("PAUSED").lacks("later")
		ann.open("").lacks("Resume")
		screen.press(ctrlC).ends(time.Second, 0, "is saved as run 1")
		screen.lacks("To go on")
	})
}

func TestARunResumesOnce(t *testing.T) {
	for name, lose := range map[string]func(*user, *terminal){
		"dropped": func(_ *user, screen *terminal) { screen.drop() },
		"hanging": func(u *user, screen *terminal) { screen.press("p"); u.freeze() },
	} {
		t.Run(name, func(t *testing.T) {
			withSite(t, "", func(s *site) {
				other, ann := s.otherNode(""), s.player("ann").onTrain()
				lose(ann, ann.open("play").eat(2, nil))
				var windows []*terminal
				for _, node := range []*site{s, other, s, other} {
					u := node.stranger("ann")
					windows = append(windows, u.attach(u.connect(), plainTerminal, "resume"))
				}
				pass(10 * time.Second)
				open := slices.DeleteFunc(slices.Clone(windows), (*terminal).over)
				if len(open) != 1 || s.count("runs") != 1 {
					s.Fatalf("%d windows are open, and %d runs stored", len(open), s.count("runs"))
				}
				for _, window := range windows {
					if window != open[0] {
						window.ends(0, 1, "just been resumed in another window")
					}
				}
				open[0].shows("PAUSED", "Score 2")
			})
		})
	}
}

// stopsWithUnsaved stops a node whose database takes no runs, and then mends that.
func (s *site) stopsWithUnsaved(end func()) {
	mend := s.breaks("INSERT ON runs")
	end()
	s.stop()
	mend()
}

func TestBothEndingsOfARunAreKeptIfItsNodeWasSilent(t *testing.T) {
	withSite(t, "", func(s *site) {
		other, ann := s.otherNode(""), s.player("ann")
		ann.open("play wrap").eat(2, nil).drop()
		screen := ann.open("resume").goOn(5)
		s.stopsWithUnsaved(func() { screen.press("p", "x").shows("Not saved yet") })
		pass(5 * time.Second) // for so long after a resume, nothing can take it

		other.stranger("ann").open("resume").shows("Score 2").goOn(3).press("p", "x").shows("Saved as run 2")
		s = serve(s.T, s.data, "")
		s.wantTop("wrap", "1 ann 5")
		queue := runsIn(s.local("admin queue --json"))
		if len(queue) != 1 || queue[0].Score != 5 || !strings.Contains(fmt.Sprint(queue[0].Flags), "two endings") {
			s.Errorf("the queue is %+v", queue)
		}
	})
}

func TestARunOnASilentNodeIsResumedOnceThatIsBack(t *testing.T) {
	withSite(t, "", func(s *site) {
		other, ann := s.otherNode(""), s.player("ann")
		ann.open("play").eat(1, nil).drop()
		screen := ann.open("play wrap").eat(3, nil)
		s.stopsWithUnsaved(func() { screen.press("p") })
		other.stranger("ann").open("resume").ends(6*time.Second, 1, "does not answer")
		serve(s.T, s.data, "")
		other.stranger("ann").open("resume").shows("PAUSED", "Score 3")
	})
}

func TestASecondWindowCannotTakeBackACrashThatWaitsToBeSaved(t *testing.T) {
	withSite(t, "", func(s *site) {
		other, ann := s.otherNode(""), s.player("ann")
		ann.open("play").eat(2, nil).drop()
		screen, mend := ann.open("resume").shows("PAUSED"), s.breaks("INSERT ON runs")
		screen.press("p").shows("GAME OVER", "Not saved yet")
		pass(5 * time.Second)
		var windows []*terminal
		for _, line := range []string{"resume", "resume 1", "resume", "resume 1"} {
			windows = append(windows, other.stranger("ann").open(line), ann.open(line))
			pass(1600 * ms)
		}
		for _, window := range windows {
			window.ends(6*time.Second, 1, "not saved yet")
		}
		mend()
		screen.shows("Saved as run 2")
		other.stranger("ann").run("resume").wants(1, "by a crash")
	})
}

func TestARunInPlayIsTakenFromAnotherNodeButNotOffered(t *testing.T) {
	withSite(t, "", func(s *site) {
		other, ann := s.otherNode(""), s.player("ann")
		ann.open("play").eat(1, nil).drop()
		pass(time.Second)
		playing := ann.open("play wrap").eat(3, nil)
		other.stranger("ann").open("").shows("your 1 in classic")
		other.stranger("ann").open("resume").shows("PAUSED", "WRAP")
		playing.ends(time.Second, 1, "moved to another window")
	})
}

func TestANodeThatAnotherTookForItsOwnPastMakesItselfKnownAgain(t *testing.T) {
	withSite(t, "", func(s *site) {
		other := s.otherNode("")
		paused := s.player("ann").open("play").eat(2, nil).press("p")
		must(s.sql().Exec(`DELETE FROM nodes; UPDATE leases SET node = 'twin', state = 'ended';
			UPDATE arcade SET revision = revision + 1`))
		pass(time.Second)
		s.local("admin online").wants(0, "ann")
		other.stranger("ann").open("resume").shows("PAUSED", "Score 2")
		paused.ends(time.Second, 1, "moved to another window")
	})
}

func TestADeadNodesCheckpointDoesNotTakeBackACrashOnAnother(t *testing.T) {
	withSite(t, "", func(s *site) {
		other, ann := s.otherNode(""), s.player("ann")
		ann.open("play").eat(2, nil).drop()
		ann.open("resume").shows("PAUSED")
		s.stopsWithUnsaved(func() { pass(5 * time.Second) })
		other.stranger("ann").open("resume").shows("PAUSED").press("p").shows("GAME OVER", "Saved as run 2")
		ann = serve(s.T, s.data, "").stranger("ann")
		ann.run("resume").wants(1, "run 3 cannot be resumed", "ended as run 2")
		ann.open("").lacks("Resume")
	})
}

func TestANodeStartedOnACopyOfALiveFolderCostsNoRunItsEnding(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		screen := ann.open("play").eat(2, nil).press("p")
		copied := s.TempDir()
		ok(s, os.Symlink(filepath.Join(s.data, "arcade.db"), filepath.Join(copied, "arcade.db")))
		journal := journalIn(s, s.data)
		ok(s, os.WriteFile(filepath.Join(copied, filepath.Base(journal)), must(os.ReadFile(journal)), 0o600))
		serve(s.T, copied, "").logged("runs_cut=1")

		screen.goOn(4).shows("GAME OVER", "Saved as run 2")
		ann.run("resume").wants(1, "by a crash")
		ann.run("profile --json").wants(0, `"runs":1,`)
	})
}

func TestAnUnlinkedKeysRunIsNotOfferedToItsLastPlayer(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, laptop := s.player("ann"), s.stranger("laptop")
		laptop.run("link %s", ann.linkCode()).wants(0)
		laptop.open("play").eat(1, nil).press("p")
		ann.run("unlink %s", laptop.fingerprint()).wants(0)
		ann.open("").shows("> Classic").lacks("Resume")
	})
}
