// Arcade serves Snake over SSH. Run `arcade --help` for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"arcade.example/snake/arcade"
)

func main() {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // nohup ignores SIGHUP, and Notify would undo that
		signal.Notify(signals, syscall.SIGHUP)
	}
	os.Exit(arcade.Run(context.Background(), arcade.Process{
		Args: os.Args[1:], Stdout: os.Stdout, Stderr: os.Stderr, LookupEnv: os.LookupEnv, Signals: signals,
		SteerGC: os.Getenv("GOGC") == "",
	}))
}
