package db

import "testing"

func TestAConnectionInUseLeavesAReplacedServerToo(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		if d.dialect != postgresDialect {
			t.Skip("a file has no server")
		}
		process := func(meanwhile func()) int {
			return must(read(t.Context(), d, func(t txn) (int, error) {
				meanwhile()
				return one(t, single[int], `SELECT pg_backend_pid()`)
			}))
		}
		old, next, last := process(d.dropConnections), process(func() {}), process(func() {})
		if next == old || last != next {
			t.Errorf("read from process %d, and then from %d and %d", old, next, last)
		}
	})
}
