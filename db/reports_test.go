package db

import (
	"errors"
	"sync"
	"testing"
	"time"
)

func TestReportsInParallelKeepToTheLimit(t *testing.T) {
	onBoth(t, func(t *testing.T, fresh func(testing.TB) Options) {
		ctx, options := t.Context(), fresh(t)
		nodes := []*DB{open(t, options), open(t, options)}
		var group sync.WaitGroup
		for i := range 8 {
			run := save(t, nodes[0], "ann", 1).Run
			group.Go(func() {
				if err := nodes[i%2].Report(ctx, keyOf("bob"), run.Game(), "odd", 5); !errors.Is(err, ErrTooManyReports) {
					ok(t, err)
				}
			})
		}
		group.Wait()
		if reports := must(nodes[0].Reports(ctx, ReportFilter{})); len(reports) != 5 {
			t.Errorf("got %+v", reports)
		}
		later := keyOf("bob")
		later.Now = noon.Add(time.Hour + time.Second)
		ok(t, nodes[0].Report(ctx, later, save(t, nodes[0], "ann", 1).Run.Game(), "odd", 5))
	})
}
