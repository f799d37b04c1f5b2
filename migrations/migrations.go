// Package migrations embeds the schema as goose migrations, a folder per
// dialect. Both folders hold the same versions. A released file never changes.
package migrations

import "embed"

// Files holds the folders "sqlite" and "postgres".
//
//go:embed sqlite/*.sql postgres/*.sql
var Files embed.FS
