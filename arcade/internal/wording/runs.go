package wording

import (
	"fmt"
	"strings"
	"time"

	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

var endings = map[engine.End]string{
	engine.EndWall:       "Hit the wall",
	engine.EndSelf:       "Bit its own tail",
	engine.EndWin:        "Ate every apple",
	engine.EndQuit:       "Run ended",
	engine.EndDisconnect: "Connection lost",
	engine.EndShutdown:   "The arcade closed",
}

// Ending says how a run ended.
func Ending(end engine.End) string { return endings[end] }

// RunEnd says how a run ended, and with what. took is 0 unless it is a timed run that was won.
func RunEnd(end engine.End, score int, took time.Duration) string {
	if took > 0 {
		return fmt.Sprintf("Score %d in %s", score, Points(db.PointsOf(score, int(took.Milliseconds()))))
	}
	return fmt.Sprint(Ending(end), " · Score ", score)
}

// TimeUp is [RunEnd] for a run that the end of its contest stopped.
func TimeUp(score int) string { return fmt.Sprint("Time is up · Score ", score) }

// Fate says how a snake on a shared board went out, after its name. If another is to blame, that one's name follows.
func Fate(fate engine.Fate) (words string, hasKiller bool) {
	switch fate.End {
	case "":
		return "was killed by", true
	case engine.EndQuit:
		return "left the game", false
	default:
		return strings.ToLower(Ending(fate.End)), false
	}
}

// ModeWidth is the length of the longest mode's name.
func ModeWidth() (width int) {
	for _, mode := range engine.Modes() {
		width = max(width, len(mode))
	}
	return width
}
