package db

import (
	"encoding/json"
	"fmt"
	"slices"
)

// A long list goes to the database as one JSON argument, since a round trip for each item would hold saves up. The JSON
// is an object, not an array, as only an object can be read by json_each in both databases.

// playerList is an SQL list, for IN, of the players in $1. Make that argument with [idsOf].
const playerList = `(SELECT CAST(key AS BIGINT) FROM json_each($1))`

func idsOf(players []PlayerID) string {
	set := make(map[PlayerID]bool, len(players))
	for _, id := range players {
		set[id] = true
	}
	encoded, _ := json.Marshal(set) // it holds only numbers
	return string(encoded)
}

// fromRows selects from the structs in $1. Make that argument with [rowsOf]. SQLite needs the WHERE before an ON
// CONFLICT.
const fromRows = ` FROM json_each($1) WHERE TRUE`

// inGivenOrder keeps the rows of [fromRows] in the order of the slice.
const inGivenOrder = ` ORDER BY CAST(key AS INTEGER)`

func rowsOf[T any](rows []T) string {
	numbered := make(map[int]T, len(rows))
	for i, row := range rows {
		numbered[i] = row
	}
	encoded, _ := json.Marshal(numbered) // rows hold only numbers and strings
	return string(encoded)
}

// textIn and numberIn select a struct's field, by its Go name, in a query that uses [fromRows].
func textIn(field string) string   { return fmt.Sprintf(`value->>'%s'`, field) }
func numberIn(field string) string { return `CAST(` + textIn(field) + ` AS BIGINT)` }

// without returns the items of a list that are not among the others, in their order.
func without[List ~[]T, T comparable](list, others List) List {
	isOther := make(map[T]bool, len(others))
	for _, item := range others {
		isOther[item] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return isOther[item] })
}
