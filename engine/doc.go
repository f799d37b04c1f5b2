// Package engine holds the rules of Snake. It has no clock and does no I/O, so
// the same rules version, mode, seed and turns give the same run everywhere.
//
// [SnakeGame] is the scripted game, [Game] a solo run, [Record] and [Replay] a
// run as data, [Arena] a round of versus and [World] a shared field.
// All of them move a [Snake].
package engine
