// Arcade serves Snake over SSH. Run `arcade --help` for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"arcade.example/snake/arcade"
)

// gcPercent is GOGC. Players hold their memory for long and make little garbage, so the heap need not double between
// collections: a full node still has only about one a minute.
const gcPercent = 40

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // nohup ignores SIGHUP, and Notify would undo that
		signal.Notify(signals, syscall.SIGHUP)
	}
	os.Exit(arcade.Run(context.Background(), arcade.Process{
		Args: os.Args[1:], Stdout: os.Stdout, Stderr: os.Stderr, LookupEnv: os.LookupEnv, Signals: signals,
	}))
}
