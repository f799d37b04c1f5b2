package games

import (
	"fmt"

	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/db"
)

// FetchRun takes a run that was offered, and goes on with it. The visitor waits on a screen of its own meanwhile, as
// nobody else can have the run by then.
func (a *Area) FetchRun(token db.RunToken) {
	a.Page.Push(&fetching{Page: a.Page})
	fetched := func(run session.Fetched) {
		a.Page.Back()
		a.showRefusal(a.Resume(run))
	}
	failed := func(why string) {
		a.Page.Back()
		a.Page.ShowError(why)
	}
	tui.FetchOr(a.Page.UI, tui.ForDetail, a.Session.Fetcher(token), fetched, failed)
	a.Page.HoldPaint()
}

// fetching is the wait for a run to resume. It takes no key, and lasts no longer than a job.
type fetching struct{ tui.Page }

func (*fetching) Key(term.Key) {}
func (*fetching) Busy() bool   { return true }
func (f *fetching) Draw()      { f.Centre(f.Height/2, widget.Dim("Fetching your run...")) }

// pauseCard says why the run is paused, if its player did not ask for that.
func (p *playScreen) pauseCard() (lines []widget.Line, hints []widget.Hint) {
	run := p.session.Run()
	lines = []widget.Line{widget.Gold("PAUSED"), {}}
	if run.Rescued() {
		lines = append(lines, widget.Normal("Your connection stalled."), widget.Normal("Back to what you last saw."),
			widget.Dim(fmt.Sprint("Rescues left: ", run.RescuesLeft())), widget.Line{})
	} else if run.Continues != 0 && !p.unpaused {
		lines = append(lines, widget.Normal("Your snake is as you left it."), widget.Line{})
	}
	goOn := widget.Key(widget.KeyName(p.Steering.Pause()), "resume")
	if !p.session.MayKeep(p.Now) {
		return lines, []widget.Hint{goOn, widget.Key("x", "end the run")}
	}
	promise := widget.Dim("m keeps it " + keptFor(run))
	if !p.session.SavingWorks() {
		promise = widget.Danger("Saving has trouble just now")
	}
	return append(lines, promise), []widget.Hint{goOn, widget.Key("m", "later"), widget.Key("x", "end")}
}

// resumeAdvice is for someone whose run was cut.
func resumeAdvice(run *session.Run, destination Destination) string {
	if run.Receipt == nil {
		return "With a key, the run would have been kept for you to resume."
	}
	return fmt.Sprintf("It is kept %s. To go on with it: ssh -t %s resume", keptFor(run), destination)
}

func keptFor(run *session.Run) string {
	if run.Daily() {
		return "until midnight UTC"
	}
	return fmt.Sprintf("for %d hours", resume.KeptHours)
}
