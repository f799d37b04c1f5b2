package sshd

import (
	"context"
	"net"
)

// Network opens a listener on an address.
type Network func(address string) (net.Listener, error)

type networkKey struct{}

// WithNetwork makes [Listen] use a network other than the machine's. Tests with a simulated clock need one in memory.
func WithNetwork(ctx context.Context, network Network) context.Context {
	return context.WithValue(ctx, networkKey{}, network)
}

// Listen opens a TCP listener.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	if network, given := ctx.Value(networkKey{}).(Network); given {
		return network(address)
	}
	return new(net.ListenConfig).Listen(ctx, "tcp", address)
}
