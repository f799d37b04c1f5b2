// Package botcheck looks for signs that a program played a run. Each sign is a
// sentence that a moderator can check against the replay and its evidence.
package botcheck

import (
	"cmp"
	"slices"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/engine"
)

// Flags returns the signs in a run, if any.
func Flags(result solo.Result) ([]string, error) {
	replay, err := engine.NewReplay(result.Record)
	if err != nil {
		return nil, err
	}
	var (
		keys         []key
		game         = replay.Game()
		sharedApples = result.Record.Mode.Daily()
		loops        = newLoopFinder(game)
		reactions    []*reactionFinder
		routes       []*routeFinder
	)
	for _, board := range boardsOf(game) {
		for _, graceMS := range []int{0, noticeMS} {
			routes = append(routes, &routeFinder{board: board, graceMS: graceMS, sharedApples: sharedApples})
		}
		// Apples that can be learnt by heart need not be seen.
		if !sharedApples {
			reactions = append(reactions, &reactionFinder{board: board})
		}
	}
	for step := range steps(replay, result) {
		loops.visit(game)
		if step.key != nil {
			keys = append(keys, *step.key)
		}
		for _, finder := range reactions {
			finder.visit(step)
		}
		for _, finder := range routes {
			finder.visit(step)
		}
	}
	flags := []string{steadiness(keys), loops.flag(), firstFlag(reactions), firstFlag(routes)}
	return slices.DeleteFunc(flags, func(flag string) bool { return flag == "" }), nil
}

func firstFlag[F interface{ flag() string }](finders []F) (flag string) {
	for _, finder := range finders {
		flag = cmp.Or(flag, finder.flag())
	}
	return flag
}
