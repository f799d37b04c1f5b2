package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	"charm.land/wish/v2/bubbletea"
	"github.com/spf13/cobra"
)

// referenceCommand is how the benchmark runs a reference server in a process of its own.
func referenceCommand() *cobra.Command {
	return &cobra.Command{Use: "reference floor|stock", Hidden: true, Args: cobra.ExactArgs(1), RunE: serveReference}
}

func serveReference(cmd *cobra.Command, args []string) error {
	middleware := func(ssh.Handler) ssh.Handler { return serveFloor }
	if serverKind(args[0]) == stock {
		middleware = bubbletea.Middleware(newStockModel)
	}
	server, err := wish.NewServer(
		func(s *ssh.Server) error { s.AddHostKey(newKey()); return nil },
		wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }),
		wish.WithMiddleware(middleware),
	)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	context.AfterFunc(cmd.Context(), func() { _ = server.Close() })
	fmt.Fprintf(cmd.ErrOrStderr(), "address=%s\n", listener.Addr())
	return server.Serve(listener)
}

// floorFrame is the size of a frame of Snake: a head, a neck and a tail.
var floorFrame = []byte("\x1b[12;40H\x1b[38;5;77m██\x1b[7m :\x1b[27m\x1b[12;34H  ")

// serveFloor is the least that any server must do: read keys, and write once a tick.
func serveFloor(session ssh.Session) {
	_, _ = session.Write(floorFrame)
	key := make([]byte, 16)
	if session.RawCommand() == "" { // a probe, which times the answer to each key
		for {
			if _, err := session.Read(key); err != nil {
				return
			}
			_, _ = session.Write(floorFrame)
		}
	}
	// As in the arcade, the first key starts the clock, which keeps players out of step.
	_, err := session.Read(key)
	go func() { _, _ = io.Copy(io.Discard, session) }()
	ticker := time.NewTicker(wrap.tick)
	defer ticker.Stop()
	for err == nil {
		<-ticker.C
		_, err = session.Write(floorFrame)
	}
}
