package e2e

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"syscall"
	"testing"
	"time"
)

// spread is the longest that it takes one node to hear what has changed on another.
const spread = 2 * time.Second

// lan is a site's part in the network between nodes.
type lan struct {
	// nodes has every site by the address that it advertises. They all share the map.
	nodes   map[string]*site
	address string
	// inward is how the other nodes reach this one.
	inward route
}

const (
	firstAddress  = "one.example:2222"
	secondAddress = "two.example:2222"
	// lanAddress is where every node's connections come from.
	lanAddress = "10.0.0.1"
)

// withNodes runs a test on two nodes that know of each other.
func withNodes(t *testing.T, flags string, test func(one, two *site)) {
	withSite(t, flags+" --advertise "+firstAddress, func(one *site) { test(one, one.addNode(secondAddress, flags)) })
}

// addNode is for a site that advertises firstAddress.
func (s *site) addNode(address, flags string) *site {
	if s.nodes == nil {
		s.joinLAN(map[string]*site{}, firstAddress)
	}
	added := s.otherNode(flags + " --advertise " + address)
	added.joinLAN(s.nodes, address)
	pass(spread)
	return added
}

func (s *site) joinLAN(nodes map[string]*site, address string) {
	inward := route{from: netip.MustParseAddr(lanAddress), delay: func() time.Duration { return ms }}
	inward.out, inward.back = &valve{}, &valve{}
	s.lan = lan{nodes: nodes, address: address, inward: inward}
	nodes[address] = s
	s.Cleanup(s.mendLAN)
}

func (s *site) dialNode(_ context.Context, address string) (net.Conn, error) {
	host := s.nodes[address]
	if host == nil {
		return nil, fmt.Errorf("no route to %s", address)
	}
	return host.ssh.dial(host.inward)
}

// cutLAN loses all that other nodes send to this one, and its answers. It can still reach the database.
func (s *site) cutLAN() {
	s.inward.out.shut()
	s.inward.back.shut()
}

func (s *site) mendLAN() {
	s.inward.out.open()
	s.inward.back.open()
}

// fallSilent makes the site look dead to the other nodes, and keeps it from claiming anything.
func (s *site) fallSilent() (mend func()) {
	var id string
	ok(s, s.sql().QueryRow(`SELECT id FROM nodes WHERE instr(report, $1) > 0`, []byte(s.address)).Scan(&id))
	s.cutLAN()
	mendBeat := s.breaks(fmt.Sprintf("UPDATE ON nodes WHEN NEW.id = '%s'", id))
	must(s.sql().Exec(`CREATE TRIGGER silent BEFORE INSERT ON claims WHEN NEW.node = '` + id + `'
		BEGIN SELECT RAISE(FAIL, 'silent'); END`))
	return func() {
		s.mendLAN()
		mendBeat()
		must(s.sql().Exec(`DROP TRIGGER silent`))
	}
}

func (s *site) beginToStop() {
	s.signals <- syscall.SIGTERM
	pass(0)
}

// wantPlayers counts those on this node, with any who have been carried to it. The site needs --metrics.
func (s *site) wantPlayers(count int) {
	s.Helper()
	outcome{tb: s.T, command: "/metrics", out: s.get("/metrics")}.wants(0, fmt.Sprintf("\narcade_players %d\n", count))
}
