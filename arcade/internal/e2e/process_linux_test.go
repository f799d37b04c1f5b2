package e2e

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

func TestSavingRecoversFromAFullDisk(t *testing.T) {
	t.Parallel()
	d := startDaemon(t, t.TempDir())
	ann := d.user("ann")
	// To the server, a limit of no bytes on files is a disk with no room.
	limitFiles := func(bytes uint64) {
		ok(t, unix.Prlimit(d.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	limitFiles(0)
	screen := ann.attach(ann.connect(), plainTerminal, "play wrap")
	screen.finishRun()
	screen.shows("Not saved yet")
	ann.run("name ann").wants(1, "cannot use its database")
	limitFiles(unix.RLIM_INFINITY)
	screen.shows("Saved as run 1")
}

func TestADiskTooFullToOpenTheDatabaseIsNamed(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	d := startDaemon(t, folder)
	ok(t, d.Process.Signal(syscall.SIGTERM))
	ok(t, d.Wait())
	cmd := exec.Command("prlimit", "--fsize=1024", binary(t, "arcade"), "serve", "--listen", "127.0.0.1:0")
	cmd.Dir, cmd.Env = folder, []string{}
	said, _ := cmd.CombinedOutput() // its status is checked below
	refusal := outcome{tb: t, command: "serve", errors: string(said), status: cmd.ProcessState.ExitCode()}
	refusal.wants(1, "its disk is full")
}

func TestSIGTERMLeavesAGameToFinish(t *testing.T) {
	t.Parallel()
	d := startDaemon(t, t.TempDir(), "--drain", "5m")
	ann := d.user("ann")
	screen := ann.attach(ann.connect(), plainTerminal, "play wrap").shows("Score").press("d", "p").shows("PAUSED")
	screen.press("p").shows("Get ready")
	ok(t, d.Process.Signal(syscall.SIGTERM))
	screen.shows("Shutting down soon").press("p").ends(20*time.Second, 1, "shutting down")
	ok(t, d.Wait())
}

func TestBackupWhilePlayingAndRestore(t *testing.T) {
	t.Parallel()
	old, restored, told := t.TempDir(), t.TempDir(), newLedger()
	d := startDaemon(t, old, "--data", ".")
	ended := make(chan struct{}, 100)
	for _, name := range []string{"ann", "bob", "cat"} {
		told.keepPlaying(d.user(name), name, func() { ended <- struct{}{} })
	}
	for told.count() == 0 {
		<-ended
	}
	backup := filepath.Join(restored, "arcade.db")
	runLocally(t, nil, "backup", "--data", old, backup).wants(0, hostKeyFile)
	runLocally(t, nil, "backup", "--data", old, backup).wants(1, "already exists")
	name := d.user("new").run("whoami").out
	ok(t, d.Process.Kill())
	told.players.Wait()

	ok(t, os.WriteFile(filepath.Join(restored, hostKeyFile), must(os.ReadFile(filepath.Join(old, hostKeyFile))), 0o600))
	again := startDaemon(t, restored, "--data", ".")
	again.user("new").run("whoami").wants(0, name)
	if top := runsIn(again.user("ann").run("top --mode wrap --json")); len(top) == 0 || again.hostKey != d.hostKey {
		t.Errorf("restored %v with host key %s", top, again.hostKey)
	}
	runLocally(t, nil, "admin", "verify", "--data", restored).wants(0)
}

// BenchmarkBadClients sets 200 of one kind on the server, and reports its peak
// growth, and its CPU once it has had 30 seconds to settle.
func BenchmarkBadClients(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(misbehaviours)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				d := startDaemon(b, b.TempDir())
				process := must(procfs.NewProc(d.Process.Pid))
				good := d.user("good")
				screen, before := good.attach(good.connect(), plainTerminal, "play wrap").shows("Score").press("d"),
					must(process.NewStatus())
				for i := range 200 {
					misbehaviours[name](d.user(fmt.Sprint(i)))
				}
				time.Sleep(30 * time.Second)
				const window = 5 * time.Second
				cpu := must(process.Stat()).CPUTime()
				_, frames := screen.traffic()
				time.Sleep(window)
				_, later := screen.traffic()
				b.ReportMetric(100*(must(process.Stat()).CPUTime()-cpu)/window.Seconds(), "%core")
				b.ReportMetric(float64(must(process.NewStatus()).VmHWM-before.VmRSS)/1e6, "MB-grown")
				b.ReportMetric(float64(later-frames)/window.Seconds(), "good-frames/s")
			}
		})
	}
}
