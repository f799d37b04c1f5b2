// Package game holds what every kind of game shares: the frames that front ends show, the sources that give them,
// and the timing of turns. The kinds themselves are in solo, versus and world.
package game
