package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"github.com/prometheus/procfs"
)

type serverKind string

const (
	arcade serverKind = "arcade"
	// floor does the least that any SSH game must, and stock is Snake written the usual Bubble Tea way.
	floor serverKind = "floor"
	stock serverKind = "stock"
)

// server is a process under load. One that was already running has no cmd.
type server struct {
	address, web string
	cmd          *exec.Cmd
}

// These find the addresses in a starting server's log.
var (
	listening = regexp.MustCompile(`address=(\S+)`)
	website   = regexp.MustCompile(`web=(\S+)`)
)

func (b *bench) start(ctx context.Context, kind serverKind) (server, error) {
	if b.address != "" {
		return server{address: b.address}, nil
	}
	cmd, err := b.command(ctx, kind)
	if err != nil {
		return server{}, err
	}
	log, err := cmd.StderrPipe()
	if err != nil {
		return server{}, err
	}
	if err := cmd.Start(); err != nil {
		return server{}, err
	}
	var message, web string
	lines := bufio.NewScanner(log)
	for lines.Scan() {
		if found := listening.FindStringSubmatch(lines.Text()); found != nil {
			go func() { _, _ = io.Copy(b.progress, log) }()
			return server{found[1], web, cmd}, nil
		}
		if found := website.FindStringSubmatch(lines.Text()); found != nil {
			web = found[1]
		}
		message = lines.Text()
	}
	err = cmd.Wait()
	return server{}, fmt.Errorf("the server did not start: %s: %w", message, err)
}

func (b *bench) command(ctx context.Context, kind serverKind) (*exec.Cmd, error) {
	if kind != arcade {
		self, err := os.Executable()
		return exec.CommandContext(ctx, self, "reference", string(kind)), err
	}
	if b.arcade == "" {
		fmt.Fprintln(b.progress, "building the arcade")
		b.arcade = filepath.Join(b.scratch, "arcade")
		build := exec.CommandContext(ctx, "go", "build", "-o", b.arcade, "arcade.example/snake/cmd/arcade")
		if out, err := build.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("cannot build the arcade (%w): run from its checkout, or give --arcade\n%s", err, out)
		}
	}
	data, err := os.MkdirTemp(b.scratch, "data")
	if err != nil {
		return nil, err
	}
	// Flags win over any ARCADE_ variables, which could point at a real database.
	cmd := exec.CommandContext(ctx, b.arcade, "serve", "--listen", "127.0.0.1:0", "--data", data,
		"--db=", "--metrics=", "--log-format=text", "--max-sessions", "0", "--max-per-address", "0")
	// These are variables so that a release without the flags can still be measured.
	cmd.Env = append(os.Environ(), "ARCADE_WEB=127.0.0.1:0", "ARCADE_WEBHOOK=")
	return cmd, nil
}

func (s server) stop() {
	if s.cmd != nil {
		_ = s.cmd.Process.Kill()
		_ = s.cmd.Wait() // it reports the kill
	}
}

// usage is what a process has used so far.
type usage struct {
	cpu      time.Duration
	resident int
	// writes counts system calls, nearly all of which send a packet.
	writes uint64
}

func (s server) usage() (usage, error) {
	if s.cmd == nil {
		return usage{}, nil
	}
	process, err := procfs.NewProc(s.cmd.Process.Pid)
	if err != nil {
		return usage{}, err
	}
	stat, err := process.Stat()
	if err != nil {
		return usage{}, err
	}
	calls, err := process.IO()
	return usage{time.Duration(stat.CPUTime() * float64(time.Second)), stat.ResidentMemory(), calls.SyscW}, err
}
