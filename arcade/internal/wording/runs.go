package wording

import "arcade.example/snake/engine"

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

// ModeWidth is the length of the longest mode's name.
func ModeWidth() (width int) {
	for _, mode := range engine.Modes() {
		width = max(width, len(mode))
	}
	return width
}
