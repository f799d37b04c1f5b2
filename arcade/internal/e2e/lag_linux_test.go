package e2e

import (
	"fmt"
	"net"
	"os"
	"slices"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// farPort returns a port on loopback that leads to the server with a round trip's delay.
func (d *daemon) farPort(roundTrip time.Duration) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	d.tb.Cleanup(func() { _ = listener.Close() })
	far := route{delay: func() time.Duration { return roundTrip / 2 }}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			server := must(net.Dial("tcp", d.address))
			go far.carry(client, server, nil)
			go far.carry(server, client, nil)
		}
	}()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return port
}

// BenchmarkTurnsOfOpenSSH is [TestTurnsLandWhereTheHeadWasShown] on the real clock, with a client that holds keys back
// to hide their timing, and with that turned off. It gives its columns of the table in docs/performance.md.
func BenchmarkTurnsOfOpenSSH(b *testing.B) {
	const turns = 40
	for _, roundTrip := range []time.Duration{0, 50 * ms, 150 * ms, 240 * ms} {
		for _, obscure := range []string{"yes", "no"} {
			b.Run(fmt.Sprintf("%v/obscure=%s", roundTrip, obscure), func(b *testing.B) {
				d, key := startDaemon(b, b.TempDir()), newKeyFile(b, "ed25519")
				ann := d.user("ann")
				ann.key = must(gossh.ParsePrivateKey(must(os.ReadFile(key.key))))
				line := openSSHLine(b, currentSSH, d.farPort(roundTrip), key)
				line = slices.Insert(line, 1, "-o", "ObscureKeystrokeTiming="+obscure)
				hits := 0
				for b.Loop() {
					client := clientCommand(b, key, append(line, "play wrap"))
					hits += turnsOnTarget(ann, onTerminal(b, client), turns, time.Sleep)
				}
				b.ReportMetric(float64(hits)/float64(b.N), fmt.Sprint("hits-of-", turns))
			})
		}
	}
}
