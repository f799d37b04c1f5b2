package sshd

import (
	"net"
	"net/netip"
	"net/url"
	"strconv"
)

// Website is where the arcade's website is. The zero Website is none.
type Website struct {
	// Public is its public URL, if the operator has given one.
	Public string
	// Listener is where this node serves it, if it does.
	Listener netip.AddrPort
}

// URL returns the website's address for a client who reaches this node over SSH at a host, or "" if there is none.
func (w Website) URL(sshAddress string) string {
	switch {
	case w.Public != "" || !w.Listener.IsValid():
		return w.Public
	case !w.Listener.Addr().IsUnspecified():
		return "http://" + w.Listener.String()
	}
	host := (&url.URL{Host: sshAddress}).Hostname()
	return "http://" + net.JoinHostPort(host, strconv.Itoa(int(w.Listener.Port())))
}
