package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// eventually polls, since other processes are not on any clock of ours.
func eventually(t *testing.T, what string, within time.Duration, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(within); !done(); time.Sleep(50 * ms) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v for %s", within, what)
		}
	}
}

// freeAddressOn stays free until it is wanted, if no other test uses that loopback host.
func freeAddressOn(host string) string {
	listener := must(net.Listen("tcp", host+":0"))
	defer listener.Close()
	return listener.Addr().String()
}

func freePort() string {
	_, port, _ := net.SplitHostPort(freeAddressOn("127.0.0.1"))
	return port
}

// cluster is two nodes on PostgreSQL, behind the supplied HAProxy configuration.
type cluster struct {
	*testing.T
	postgres postgres
	folder   string
	// front leads to either node.
	front  string
	places [2]place
	nodes  [2]*daemon
}

// place has a node's addresses: through HAProxy, behind it, and the port of its health check.
type place struct{ public, own, health string }

// startCluster copies a released database, and returns once the nodes can be reached.
func startCluster(t *testing.T) *cluster {
	c := &cluster{T: t, postgres: startPostgres(t), folder: t.TempDir(), front: "127.0.0.1:" + freePort()}
	ok(t, os.WriteFile(filepath.Join(c.folder, "arcade.db"), must(os.ReadFile(releasedDatabases[0])), 0o600))
	runLocally(t, nil, "copy-db", "--data", c.folder, "--to", urlOf(c.postgres.home)).wants(0, "the counts match")

	proxy := exec.Command(tool(t, "haproxy"), "-db", "-f", "../../../deploy/haproxy.cfg")
	proxy.Env = []string{"KEEP_USER=1", "ARCADE_PUBLIC=" + c.front}
	for i := range c.places {
		p := place{"127.0.0.1:" + freePort(), "127.0.0.1:" + freePort(), freePort()}
		proxy.Env = append(proxy.Env, fmt.Sprintf("NODE%d_PUBLIC=%s", i+1, p.public),
			fmt.Sprintf("NODE%d=%s", i+1, p.own), fmt.Sprintf("NODE%d_HEALTH_PORT=%s", i+1, p.health))
		c.places[i] = p
		c.startNode(i)
	}
	start(t, proxy)
	eventually(t, "HAProxy", 20*time.Second, func() bool { _, err := c.on(1, "probe").tryConnect(); return err == nil })
	return c
}

func (c *cluster) startNode(i int) {
	p := c.places[i]
	c.nodes[i] = startDaemon(c.T, c.folder, "--db", urlOf(c.postgres.home), "--data", p.health, "--host-key", "key",
		"--listen", p.own, "--advertise", p.public, "--metrics", "127.0.0.1:"+p.health, "--proxy-from", "127.0.0.1/32",
		"--drain", "1s")
}

func (c *cluster) isHealthy(node int) bool {
	response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).
		Get("http://127.0.0.1:" + c.places[node].health + "/healthz")
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

func (c *cluster) on(node int, name string) *user { return userAt(c.T, c.places[node].public, name) }

func (c *cluster) open(node int, name, command string) *terminal {
	u := c.on(node, name)
	return u.attach(u.connect(), plainTerminal, command)
}

// Run with -v to see how soon the player is back.
func TestAMatchAcrossTwoNodesBehindHAProxyAndTheDeathOfOne(t *testing.T) {
	c := startCluster(t)
	c.on(0, "hostess").run("name hostess").wants(0)
	c.on(1, "visitor").run("name visitor").wants(0)
	menu := c.open(1, "visitor", "").shows("SOLO")
	host := c.open(0, "hostess", "versus pals").shows("Room PALS").press(enter)
	menu.shows("hostess          in versus") // The room's claim is written with that report.

	carried := c.open(1, "visitor", "versus pals").shows("hostess").press(enter)
	for round := 1; !carried.has("the match"); round++ {
		// On a busy machine a key may come late, so this takes as many rounds as it must.
		carried.shows(fmt.Sprintf("Round %d in", round), "@@").turnBack()
		carried.shows("the round").until("the break's end", 20*time.Second, func() bool { return !carried.has("the round") })
	}
	carried.shows("r replay")
	c.on(1, "visitor").run("matches").wants(0, "hostess", "visitor")

	host.shows("rematch").press(enter)
	carried.press(enter).shows("Round 1 in")
	ok(t, c.nodes[0].Process.Kill())
	killedAt := time.Now()
	carried.shows(hostLost, "SOLO")
	t.Log("back in the menu after", time.Since(killedAt))

	menu.loses("hostess", 20*time.Second)
	c.open(1, "hostess", "versus pals").shows("Waiting for a second player")
}

// ARCADE_TEST_CLUSTER_PLAYERS sets the benchmark's load.
func TestTwoNodesBehindHAProxySurviveRestarts(t *testing.T) {
	c := startCluster(t)
	operator := map[string]string{"ARCADE_DB": urlOf(c.postgres.home)}

	// What is shared between nodes.
	c.on(1, "phone").run("link %s", c.on(0, "linker").linkCode()).wants(0)
	here := c.open(0, "here", "play daily").shows("Ctrl+C leave", "to start")
	there := c.open(1, "there", "play daily").shows("Ctrl+C leave", "to start")
	if fmt.Sprint(here.view()) != fmt.Sprint(there.view()) || c.nodes[0].hostKey != c.nodes[1].hostKey {
		t.Error("the nodes differ in their maze or their host key")
	}
	runLocally(t, operator, "admin", "online").wants(0, c.on(0, "here").name(), c.on(1, "there").name())
	runLocally(t, operator, "admin", "announce", "hello both").wants(0)
	here.shows("hello both")
	runLocally(t, operator, "admin", "ban", "--for", "1d", c.on(1, "there").fingerprint(), "rude").wants(0)
	there.ends(5*time.Second, 1, "banned")
	_, port, _ := net.SplitHostPort(c.places[1].public)
	c.open(1, "host", "versus abc").shows("-p " + port + " 127.0.0.1 versus ABC").press(ctrlC)

	var report bytes.Buffer
	load := exec.Command(binary(t, "arcade-bench"), "--address", c.front, "--players",
		strconv.Itoa(setting("ARCADE_TEST_CLUSTER_PLAYERS", 100)), "--duration", "20s")
	load.Stdout = &report
	progress := must(load.StderrPipe())
	start(t, load)
	meter := newTerminal(t, 80, 24)
	go func() { _, _ = io.Copy(meter, progress) }()
	told, steady := newLedger(), []*terminal{}
	for i := range 6 {
		told.keepPlaying(c.on(0, fmt.Sprint("first", i)), fmt.Sprint("first", i), func() {})
		steady = append(steady, told.keepPlaying(c.on(1, fmt.Sprint("second", i)), fmt.Sprint("second", i), func() {}))
	}
	moreSaves := func(when string) {
		before := told.count()
		eventually(t, "runs to be saved "+when, time.Minute, func() bool { return told.count() >= before+6 })
	}
	meter.until("the load", 2*time.Minute, func() bool {
		received, _ := meter.traffic()
		return strings.Contains(received, "measuring")
	})

	ok(t, errors.Join(c.nodes[0].Process.Signal(syscall.SIGTERM), c.nodes[0].Wait()))
	userAt(t, c.front, "newcomer").run("top").wants(0)
	moreSaves("with one node down")
	c.startNode(0)

	c.postgres.control("stop", "-m", "immediate")
	steady[0].shows("Not saved yet")
	if c.isHealthy(1) {
		t.Error("a node without its database is healthy")
	}
	c.postgres.start()
	moreSaves("after PostgreSQL came back")
	eventually(t, "both nodes' health", 20*time.Second, func() bool { return c.isHealthy(0) && c.isHealthy(1) })
	ok(t, load.Wait())
	for _, screen := range steady {
		if screen.over() {
			t.Errorf("a game on the other node ended:\n%s", screen.text())
		}
		screen.send(ctrlC)
	}
	told.check(t, operator)
	t.Logf("%d runs were reported as saved, under this load:\n%s", told.count(), &report)
}

func TestHAProxyPassesOnClientsOfBothFamilies(t *testing.T) {
	needCluster(t)
	if probe, err := net.Listen("tcp", "[::1]:0"); err != nil {
		t.Skip("this machine has no IPv6:", err)
	} else {
		ok(t, probe.Close())
	}
	folder, ports := t.TempDir(), []string{freePort(), freePort(), freePort()}
	node := startDaemon(t, folder, "--proxy-from", "127.0.0.1/32")
	// The addresses that it binds are the file's own, on free ports.
	config := strings.NewReplacer(":2222", ":"+ports[0], ":2223", ":"+ports[1], ":2224", ":"+ports[2]).
		Replace(string(must(os.ReadFile("../../../deploy/haproxy.cfg"))))
	ok(t, os.WriteFile(filepath.Join(folder, "haproxy.cfg"), []byte(config), 0o600))
	proxy, health := exec.Command(tool(t, "haproxy"), "-db", "-f", filepath.Join(folder, "haproxy.cfg")), freePort()
	proxy.Env = []string{"KEEP_USER=1", "NODE1=" + node.address, "NODE2=" + node.address, "NODE1_HEALTH_PORT=" + health,
		"NODE2_HEALTH_PORT=" + health}
	start(t, proxy)
	eventually(t, "HAProxy", 20*time.Second, func() bool {
		_, err := userAt(t, "127.0.0.1:"+ports[2], "probe").tryConnect()
		return err == nil
	})

	hosts := []string{"127.0.0.1", "::1"}
	for _, port := range ports {
		for _, host := range hosts {
			u := userAt(t, net.JoinHostPort(host, port), "ann")
			u.attach(u.connect(), plainTerminal, "play").shows("Score")
		}
	}
	online := runLocally(t, nil, "admin", "online", "--json", "--data", filepath.Join(folder, "data")).wants(0).out
	for _, host := range hosts {
		if seen := strings.Count(online, strconv.Quote(host)); seen != len(ports) {
			t.Errorf("%d visitors are from %s:\n%s", seen, host, online)
		}
	}
}
