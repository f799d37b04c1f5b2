//go:build ruleguard

// Package gorules holds the project's own lint rules. golangci-lint reads this file, and the program never builds it.
package gorules

import "github.com/quasilyte/go-ruleguard/dsl"

// ifHeader keeps assignments out of the header of an if, where a reader looks only for a condition. A header may
// declare what its if uses, or assign the err that it checks. gocritic's initClause keeps other statements out.
func ifHeader(m dsl.Matcher) {
	m.Match(`$*_ = $*_`, `$_ += $_`, `$_ -= $_`, `$_ |= $_`).
		Where(m["$$"].Node.Parent().Is("IfStmt") && !m["$$"].Text.Matches(`^([^=]*, )?err = `)).
		Report(`put this assignment on a line of its own, before the if`)
}
