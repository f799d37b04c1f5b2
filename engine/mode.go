package engine

import (
	"fmt"
	"strings"
	"time"
)

// Mode names a way to play solo. Each has its own leaderboards.
type Mode string

// Classic is the default mode. [Modes] lists them all.
const Classic Mode = "classic"

type modeRules struct {
	mode    Mode
	summary string
	// A tick starts at interval and shortens by speedUp an apple, down to fastest.
	interval, speedUp, fastest time.Duration
	wraps                      bool
	// A daily mode has a maze, and apples whose order does not depend on the snake.
	daily bool
}

// modes may gain rows. A row's numbers are part of rules version 1.
var modes = []modeRules{
	{mode: Classic, summary: "Four walls and a steady pace", interval: 200 * time.Millisecond},
	{mode: "turbo", summary: "Faster with every apple", interval: 140 * time.Millisecond,
		speedUp: 2 * time.Millisecond, fastest: 70 * time.Millisecond},
	{mode: "wrap", summary: "No walls: out one side, in the other", interval: 100 * time.Millisecond, wraps: true},
	{mode: "daily", summary: "One maze a day, the same for everyone", interval: 160 * time.Millisecond, daily: true},
}

// Modes returns every mode, in the order that menus show them.
func Modes() []Mode {
	all := make([]Mode, len(modes))
	for i, rules := range modes {
		all[i] = rules.mode
	}
	return all
}

// ParseMode finds a mode by name, in any letter case.
func ParseMode(name string) (Mode, error) {
	mode := Mode(strings.ToLower(name))
	if _, known := mode.rules(); !known {
		return "", unknownMode(name)
	}
	return mode, nil
}

func unknownMode(name string) error {
	names := make([]string, len(modes))
	for i, rules := range modes {
		names[i] = string(rules.mode)
	}
	return fmt.Errorf("there is no mode %q: choose from %s", name, strings.Join(names, ", "))
}

func (m Mode) rules() (modeRules, bool) {
	for _, rules := range modes {
		if rules.mode == m {
			return rules, true
		}
	}
	return modeRules{}, false
}

// Summary describes the mode in a few words.
func (m Mode) Summary() string {
	rules, _ := m.rules()
	return rules.summary
}

// Daily reports whether everyone is meant to play the same seed each day.
func (m Mode) Daily() bool {
	rules, _ := m.rules()
	return rules.daily
}
