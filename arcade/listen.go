package arcade

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"time"

	"github.com/pires/go-proxyproto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/refusal"
)

const healthTimeout = 2 * time.Second

func listenTCP(address string) (net.Listener, error) { return net.Listen("tcp", address) }

func dialTCP(ctx context.Context, address string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "tcp", address)
}

func (p *program) listenOn(address, flag string) (net.Listener, error) {
	listener, err := p.Listen(address)
	if err != nil {
		return nil, fmt.Errorf("%w: stop what is using that address, or choose another with --%s", err, flag)
	}
	return listener, nil
}

// behindProxies takes the client's address from a PROXY header, which the
// proxies must send. From anyone else, a header is never read.
func behindProxies(listener net.Listener, proxies []netip.Prefix) net.Listener {
	if len(proxies) == 0 {
		return listener
	}
	policy := func(conn proxyproto.ConnPolicyOptions) (proxyproto.Policy, error) {
		peer, _ := netip.ParseAddrPort(conn.Upstream.String()) // An address that does not parse is in no range.
		if slices.ContainsFunc(proxies, func(p netip.Prefix) bool { return p.Contains(peer.Addr().Unmap()) }) {
			return proxyproto.REQUIRE, nil
		}
		return proxyproto.SKIP, nil
	}
	return &proxyproto.Listener{Listener: listener, ConnPolicy: policy}
}

// newMonitor returns the server of /metrics and /healthz.
func newMonitor(m *metrics.Metrics, n *node.Node) *http.Server {
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(m.Registry, promhttp.HandlerOpts{}))
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), healthTimeout)
		defer cancel()
		err := n.Healthy(ctx)
		why, refused := refusal.In(err)
		switch {
		case refused:
			http.Error(w, why.Message, http.StatusServiceUnavailable)
		case err != nil:
			http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		default:
			fmt.Fprintln(w, "ok")
		}
	})
	return &http.Server{
		Handler: routes, ReadHeaderTimeout: 5 * time.Second, WriteTimeout: 30 * time.Second,
		IdleTimeout: 2 * time.Minute,
	}
}
