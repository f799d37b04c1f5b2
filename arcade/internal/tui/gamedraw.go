package tui

import (
	"fmt"
	"strconv"
	"time"

	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/engine"
)

// gameState is all that the playing screen shows outside the board. While it
// stays the same, a tick repaints only the board's changed cells.
type gameState struct {
	phase                  play.Phase
	score, count, watchers int
	pingMS                 int64
	ghost                  bool
}

func (g *game) state() gameState {
	frame := g.run.Frame()
	state := gameState{phase: frame.Phase, score: frame.Score, count: frame.Count, pingMS: g.pingMS(), ghost: g.settings.Ghost}
	if g.settings.Spectators {
		state.watchers = g.visit.Feed.Watchers()
	}
	return state
}

// pingMS rounds up, so that only an unknown round trip is 0. It sits still
// through small changes, which would only distract and cost a redraw.
func (a *app) pingMS() int64 {
	const steadyMS = 5
	ms := (a.Client.RoundTrip() + time.Millisecond - 1).Milliseconds()
	if a.shownPingMS == 0 || max(ms-a.shownPingMS, a.shownPingMS-ms) >= steadyMS {
		a.shownPingMS = ms
	}
	return a.shownPingMS
}

func (g *game) retouch() bool {
	if state := g.state(); state != g.drawn || state.phase != play.Running {
		return false
	}
	g.drawBoard(g.moment())
	return true
}

func (g *game) moment() scene.Moment {
	frame := g.run.Frame()
	moment := momentOf(frame)
	if g.ghost != nil && g.settings.Ghost && frame.Game != nil {
		if g.ghost.Seek(frame.Game.Tick()); g.ghost.Game().Tick() == frame.Game.Tick() {
			moment.Ghost = g.ghost.Game()
		}
	}
	if moment.Crashed {
		moment.Wilted = g.over.wilted(frame.Game.Snake().Len())
	}
	return moment
}

func momentOf(frame play.Frame) scene.Moment {
	return scene.Moment{Game: frame.Game, HideApple: frame.HideApple, Crashed: frame.End == engine.EndWall || frame.End == engine.EndSelf}
}

func (g *game) draw() {
	g.drawn = g.state()
	g.drawBoard(g.moment())
	g.drawBilling(g.billing())
	switch frame := g.run.Frame(); frame.Phase {
	case play.Paused:
		g.card(nil, []line{{"PAUSED", gold}, {}}, hint{"p", "resume"}, hint{"x", "end the run"})
	case play.Over:
		at, _ := g.layout()
		g.over.drawConfetti(at)
		g.card(frame.Game, g.over.lines(), hint{"Enter", "play again"}, hint{"m", "menu"})
	default:
	}
}

func (g *game) billing() billing {
	state := g.drawn
	b := billing{
		mode: g.deal.Mode, score: state.score, second: line{fmt.Sprint("Best ", max(g.best(), state.score)), normal},
		right: []line{{g.self.Name, strong}, g.pingLine(state.pingMS)},
		hints: []hint{{"←↑↓→", "steer"}, {g.steeringName(), "steer"}, {"p", "pause"}},
	}
	if state.score > g.best() {
		b.second.style = gold
	}
	if leader := g.stakes.Leader; leader.Rank > 0 {
		b.left = []line{{}, {fmt.Sprint("Record ", leader.Score), dim}, {leader.Player, dim}}
	}
	if state.watchers > 0 {
		b.right = append(b.right, line{fmt.Sprint(state.watchers, " watching"), gold})
	}
	b.aside = b.right[len(b.right)-1]
	if g.ghost != nil {
		b.hints = append(b.hints, hint{"g", "ghost " + onOff(state.ghost)})
	}
	b.hints = append(b.hints, hint{"Ctrl+C", "leave"})
	switch state.phase {
	case play.Ready:
		b.hints[2] = hint{"m", "menu"}
		b.message = line{g.either("Press a direction key to start", "Press a direction key"), gold}
		if g.deal.Mode.Daily() {
			b.note = line{g.nextMaze(), dim}
		}
		if g.keyIsNew() {
			b.left = append(b.left, line{})
			b.left = append(b.left, wrapAll([]line{g.newKeyLine(panelWidth + len("New key ")), {"Wrong key? Use ssh -i KEY, or link this one", dim}}, panelWidth)...)
		}
	case play.Countdown:
		b.message = line{"Get ready: " + strconv.Itoa(state.count), gold}
	case play.Over:
		b.hints = []hint{{"Enter", "again"}, {"m", "menu"}, {"Ctrl+C", "leave"}}
		if g.Width >= wideStage { // cut short it is of no use, and it is printed on leaving
			b.message = line{g.over.shareLine(), normal}
		}
	default:
	}
	if _, around := g.layout(); around == betweenBars && g.narrow() && state.phase != play.Over {
		b.hints = b.hints[2:] // anyone finds the arrows
	}
	return b
}

func (a *app) pingLine(ms int64) line {
	switch {
	case ms == 0:
		return line{"Ping unknown", dim}
	case ms > play.MaxRewind.Milliseconds():
		return line{fmt.Sprintf("Ping %d ms", ms), danger}
	}
	return line{fmt.Sprintf("Ping %d ms", ms), dim}
}
