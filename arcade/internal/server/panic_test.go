package server

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"io"
	"log/slog"
	"net"
	"path/filepath"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/db"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// trap panics on any game's first tick.
type trap struct{ prometheus.Histogram }

func (trap) Observe(float64) { panic("boom") }

func TestAPanicEndsOnlyItsOwnSession(t *testing.T) {
	database := must(db.Open(t.Context(), db.Options{Path: filepath.Join(t.TempDir(), "arcade.db"), Create: true}))
	defer database.Close()
	var log bytes.Buffer
	m := metrics.New()
	m.TickLateness = trap{}
	logger := slog.New(slog.NewTextHandler(&log, nil))
	server := must(New(Options{
		Service: service.New(service.Options{DB: database, Metrics: m, Log: logger}), Metrics: m,
		HostKeyPEM: pem.EncodeToMemory(must(gossh.MarshalPrivateKey(ed25519.NewKeyFromSeed(make([]byte, 32)), ""))),
	}))
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	go func() { _ = server.Serve(listener) }()

	open := func(command string) (session *gossh.Session, keys io.Writer, output *bytes.Buffer) {
		client := must(gossh.Dial("tcp", listener.Addr().String(), &gossh.ClientConfig{
			HostKeyCallback: gossh.InsecureIgnoreHostKey(), Auth: []gossh.AuthMethod{gossh.KeyboardInteractive(nil)},
		}))
		session, output = must(client.NewSession()), &bytes.Buffer{}
		keys, session.Stdout = must(session.StdinPipe()), output
		if err := errors.Join(session.RequestPty("vt100", 24, 80, nil), session.Start(command)); err != nil {
			t.Fatal(err)
		}
		return session, keys, output
	}
	bystander, bystanderKeys, _ := open("")
	victim, victimKeys, output := open("play turbo")
	must(io.WriteString(victimKeys, "d"))
	exit, _ := errors.AsType[*gossh.ExitError](victim.Wait())
	_, afterRestoring, _ := strings.Cut(output.String(), "\x1b[?1049l")
	if exit == nil || exit.ExitStatus() != 1 || !strings.Contains(afterRestoring, "on our side") {
		t.Errorf("it ended with %v, saying %q", exit, afterRestoring)
	}
	must(io.WriteString(bystanderKeys, "q"))
	if err := bystander.Wait(); err != nil {
		t.Errorf("the bystander ended with %v", err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if server.Drain(stopped); !strings.Contains(log.String(), "boom") {
		t.Errorf("the log is %q", &log)
	}
}
