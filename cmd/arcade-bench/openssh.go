package main

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	"sync/atomic"

	"github.com/creack/pty"
	"golang.org/x/crypto/ssh"
)

// obscureTiming is the default of OpenSSH 9.5 and later. An older one refuses the option.
const obscureTiming = "-oObscureKeystrokeTiming=yes"

// checkOpenSSH makes sure that a program sends the decoy keystrokes that the scenario is there to measure.
func checkOpenSSH(ctx context.Context, program string) error {
	err := exec.CommandContext(ctx, program, "-F", os.DevNull, obscureTiming, "-G", "localhost").Run()
	if err != nil {
		return fmt.Errorf("%s failed (%w): the scenario openssh needs OpenSSH 9.5 or later, named with --ssh", program, err)
	}
	return nil
}

// connectOpenSSH runs a real client on a terminal of its own, and returns once the first screen has begun to arrive.
func (b *bench) connectOpenSSH(ctx context.Context, address, command string, measuring *atomic.Bool) (*player, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	keyFile, err := b.newKeyFile()
	if err != nil {
		return nil, err
	}
	client := exec.CommandContext(ctx, b.ssh, "-F", os.DevNull, obscureTiming, "-oLogLevel=ERROR",
		"-oStrictHostKeyChecking=no", "-oUserKnownHostsFile="+os.DevNull,
		fmt.Sprint("-oConnectTimeout=", connectTimeout.Seconds()), "-i", keyFile, "-t", "-p", port, host, command)
	client.Env = []string{"TERM=" + colourTerminal}
	var stderr bytes.Buffer
	client.Stderr = &stderr
	terminal, err := pty.StartWithSize(client, &pty.Winsize{Rows: 24, Cols: 80})
	if err != nil {
		return nil, err
	}
	cleanUp := func() {
		_ = client.Wait() // Its status is either our own kill, or says less than what it printed.
		_ = terminal.Close()
	}
	if _, err := terminal.Read(make([]byte, 1)); err != nil {
		cleanUp()
		return nil, fmt.Errorf("the client showed no screen, and said %q", stderr.String())
	}
	context.AfterFunc(ctx, cleanUp)
	return &player{keys: terminal, screen: terminal, measuring: measuring}, nil
}

func (b *bench) newKeyFile() (path string, err error) {
	_, private, _ := ed25519.GenerateKey(nil) // The system's randomness never fails.
	block, err := ssh.MarshalPrivateKey(private, "")
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp(b.scratch, "key")
	if err != nil {
		return "", err
	}
	defer file.Close()
	return file.Name(), pem.Encode(file, block)
}
