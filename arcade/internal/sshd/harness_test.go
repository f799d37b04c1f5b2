package sshd

import (
	"bytes"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"io"
	"log/slog"
	"net"
	"path/filepath"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/db"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// testServer is a server on loopback, for tests that must reach inside it.
type testServer struct {
	*Server
	address string
	log     *bytes.Buffer
}

func startNode(t *testing.T, adjust func(*Server)) testServer {
	database := must(db.Open(t.Context(), db.Options{Path: filepath.Join(t.TempDir(), "arcade.db"), Create: true}))
	log, m := &bytes.Buffer{}, metrics.New()
	key := must(gossh.MarshalPrivateKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), ""))
	server := must(New(Options{
		Node: node.New(node.Options{
			DB: database, Metrics: m, Log: slog.New(slog.NewTextHandler(log, nil)), Seeds: func() uint64 { return 1 },
		}),
		Metrics: m, HostKeyPEM: pem.EncodeToMemory(key),
	}))
	adjust(server)
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = errors.Join(listener.Close(), database.Close()) })
	go func() { _ = server.Serve(listener) }()
	return testServer{server, listener.Addr().String(), log}
}

var asGuest = gossh.KeyboardInteractive(nil)

func (n testServer) dial(auth gossh.AuthMethod) (*gossh.Client, error) {
	return gossh.Dial("tcp", n.address,
		&gossh.ClientConfig{HostKeyCallback: gossh.InsecureIgnoreHostKey(), Auth: []gossh.AuthMethod{auth}})
}

// run returns what a command printed, or why it could not be run.
func (n testServer) run(auth gossh.AuthMethod, command string) string {
	client, err := n.dial(auth)
	if err != nil {
		return err.Error()
	}
	defer client.Close()
	output, _ := must(client.NewSession()).CombinedOutput(command)
	return string(output)
}

func (n testServer) open(t *testing.T, command string) (session *gossh.Session, keys io.Writer, output *bytes.Buffer) {
	session, output = must(must(n.dial(asGuest)).NewSession()), &bytes.Buffer{}
	keys, session.Stdout = must(session.StdinPipe()), output
	if err := errors.Join(session.RequestPty("vt100", 24, 80, nil), session.Start(command)); err != nil {
		t.Fatal(err)
	}
	return session, keys, output
}
