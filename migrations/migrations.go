// Package migrations embeds the schema as numbered SQL scripts, a folder per dialect. Both folders hold the same
// versions. A released file never changes. Package db runs each script whole, and ignores its "+goose" comments.
package migrations

import "embed"

// Files holds the folders "sqlite" and "postgres".
//
//go:embed sqlite/*.sql postgres/*.sql
var Files embed.FS
