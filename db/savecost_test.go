package db

import (
	"fmt"
	"io"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// slowWriter puts a network's delay before each write.
type slowWriter struct{ io.Writer }

func (w slowWriter) Write(p []byte) (int, error) {
	time.Sleep(time.Millisecond)
	return w.Writer.Write(p)
}

// farAway returns options that reach the same PostgreSQL with a round trip of 1 ms.
func farAway(b *testing.B, options Options) Options {
	config, listener := must(pgconn.ParseConfig(options.URL)), must(net.Listen("tcp", "127.0.0.1:0"))
	network, direct := pgconn.NetworkAddress(config.Host, config.Port)
	b.Cleanup(func() { _ = listener.Close() })
	go func() {
		for node, err := listener.Accept(); err == nil; node, err = listener.Accept() {
			server := must(net.Dial(network, direct))
			go func() { _, _ = io.Copy(slowWriter{server}, node); _ = server.Close() }()
			go func() { _, _ = io.Copy(node, server); _ = node.Close() }()
		}
	}()
	address := must(url.Parse(options.URL))
	query := address.Query()
	query.Del("host")
	address.Host, address.RawQuery = listener.Addr().String(), query.Encode()
	return Options{URL: address.String()}
}

// BenchmarkNodesSaving has each node save batches of 32 for 200 players of its own. Three runs in ten are a best.
func BenchmarkNodesSaving(b *testing.B) {
	const players, size = 200, 32
	for _, nodes := range []int{1, 4, 18} {
		for _, way := range []string{"in turn", "side by side"} {
			b.Run(fmt.Sprintf("%d nodes %s", nodes, way), func(b *testing.B) {
				options := postgresOptions(b)
				near, played := open(b, options), make([]int, nodes)
				save(b, near, "champion", 1_000_000)
				next := func(node, runs int) (batch []NewRun) {
					for range runs {
						player, round := played[node]%players, played[node]/players
						batch = append(batch, newRun(fmt.Sprint("n", node, "p", player), 1+player%60+(round+player)*3/10, noon))
						played[node]++
					}
					return batch
				}
				far, all := farAway(b, options), make([]*DB, nodes)
				for node := range all {
					must(near.SaveRuns(b.Context(), next(node, players)))
					all[node] = open(b, far)
					must(all[node].OpenJournal(b.Context(), b.TempDir()))
					if way == "in turn" {
						all[node].dialect.beginConcurrent = ""
					}
				}
				must(near.writer.Exec(`ANALYZE`))
				var saved atomic.Int64
				for b.Loop() {
					var group sync.WaitGroup
					for node, until := 0, time.Now().Add(3*time.Second); node < nodes; node++ {
						d, own := all[node], node
						group.Go(func() {
							for time.Now().Before(until) {
								saved.Add(int64(len(must(d.SaveRuns(b.Context(), next(own, size))))))
							}
						})
					}
					group.Wait()
				}
				b.ReportMetric(float64(saved.Load())/b.Elapsed().Seconds(), "runs/s")
			})
		}
	}
}
