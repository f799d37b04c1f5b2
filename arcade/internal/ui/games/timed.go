package games

import (
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// clockOf is what the run's clock shows, so it changes only each second.
func clockOf(f *game.Frame) time.Duration { return f.RankedTime().Truncate(time.Second) }

// addClock shows a timed run's time, and how near it is to its goal.
func (h *hud) addClock(f *game.Frame) {
	h.aside = widget.Strong("Time " + widget.Clock(clockOf(f)))
	h.left = append(h.left, widget.Line{}, h.aside, progressLine(f.Score, f.Variant.Mode.Goal()))
}

// addSplits lists a run's splits beside those of the player's best. A window without panels shows the latest in place
// of the clock, while it is fresh and there is a best.
func (h *hud) addSplits(own, best solo.Splits, fresh bool) {
	rows := max(len(own), len(best))
	if rows == 0 {
		return
	}
	h.left = append(h.left, widget.Dim("     now   best"))
	for i := range rows {
		tone := widget.Dim
		switch {
		case i >= len(own):
		case i >= len(best) || own[i] == best[i]:
			tone = widget.Normal
		case own[i] < best[i]:
			tone = widget.Accent
		default:
			tone = widget.Danger
		}
		now, before := splitText(own, i), splitText(best, i)
		h.left = append(h.left, tone(fmt.Sprintf("%2d%6s %6s", (i+1)*solo.SplitApples, now, before)))
		if fresh && i == len(own)-1 && i < len(best) {
			h.aside = tone(now + " vs " + before)
		}
	}
}

// splitText is in tenths of a second, which are finer than a tick.
func splitText(splits solo.Splits, i int) string {
	if i >= len(splits) {
		return "-"
	}
	return fmt.Sprintf("%.1f", splits[i].Seconds())
}
