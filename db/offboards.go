package db

import "strings"

// exclusion is a reason to be off the boards: a condition in SQL, and the status that it gives a run.
type exclusion struct {
	when   string
	status Status
}

var (
	// playerExclusions keep a player off the boards, and their name out of public sight. Keep them in step with
	// Sanctions.OffBoards in package identity, which states the same rule but also follows the clock.
	playerExclusions = []exclusion{{isBanned, StatusBanned}, {isRestricted, StatusRestricted}, {`held`, StatusHeld}}
	// runExclusions apply to a run r joined to its player. The run has the status of the first exclusion that applies.
	runExclusions = append([]exclusion{{isHidden, StatusHidden}, {isWithdrawn, StatusWithdrawn}}, playerExclusions...)

	isOffBoards = `(` + joinConditions(playerExclusions, ` OR `) + `)`
	isRanked    = isShown + ` AND NOT ` + isOffBoards
	// playersOffBoards has a query for each reason, so that each can use its own index.
	playersOffBoards = `SELECT id FROM players WHERE ` +
		joinConditions(playerExclusions, ` UNION ALL SELECT id FROM players WHERE `)
)

func joinConditions(exclusions []exclusion, separator string) string {
	var conditions []string
	for _, e := range exclusions {
		conditions = append(conditions, e.when)
	}
	return strings.Join(conditions, separator)
}

// runStatus is an expression for the [Status] of a run r.
func runStatus() string {
	cases := `CASE`
	for _, e := range runExclusions {
		cases += ` WHEN ` + e.when + ` THEN '` + string(e.status) + `'`
	}
	return cases + ` ELSE 'ranked' END`
}

// hasStatus is an SQL condition: a run r has that status. Unlike a comparison with [runStatus], it can use an index.
func hasStatus(status Status) string {
	if status == StatusRanked {
		return isRanked
	}
	noEarlier := ``
	for _, e := range runExclusions {
		if e.status == status {
			return noEarlier + e.when
		}
		noEarlier += `NOT ` + e.when + ` AND `
	}
	return `FALSE`
}
