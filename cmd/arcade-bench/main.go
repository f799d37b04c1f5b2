// Arcade-bench measures the arcade beside two reference servers, through real
// SSH connections on loopback. It reads /proc, so it runs on Linux.
package main

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

const (
	maxPlayers  = 15_000
	maxDuration = 10 * time.Minute
	maxRuns     = 25
)

type options struct {
	arcade, ssh       string
	address, scenario string
	servers           []string
	players           []int
	duration          time.Duration
	runs              int
}

func main() {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // nohup ignores SIGHUP, and asking for it would undo that.
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	err := newCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

func newCommand() *cobra.Command {
	var o options
	root := &cobra.Command{
		Use: "arcade-bench", Args: cobra.NoArgs, SilenceUsage: true,
		Long: "Measures the arcade beside two reference servers. " +
			"Without --players, it runs the loads that have targets, and judges them.",
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	flags := root.Flags()
	flags.StringVar(&o.arcade, "arcade", "", "the arcade `program` (default: build it from this module)")
	flags.StringVar(&o.ssh, "ssh", "ssh", "the `program` for the scenario openssh: OpenSSH 9.5 or later")
	flags.IntSliceVar(&o.players, "players", nil, "numbers of players to measure")
	compared := []string{string(arcade), string(floor)}
	flags.StringSliceVar(&o.servers, "servers", compared, "with --players: arcade, floor, stock")
	flags.StringVar(&o.scenario, "scenario", wrap.name, "with --players: "+scenarioNames)
	flags.StringVar(&o.address, "address", "", "with --players: load a server already running at this loopback `address`")
	flags.DurationVar(&o.duration, "duration", 10*time.Second, "how long to measure each load")
	flags.IntVar(&o.runs, "runs", 1, "measure every load so many times, in turn, and give the medians")
	root.CompletionOptions.DisableDefaultCmd = true
	root.AddCommand(referenceCommand())
	return root
}

func (o options) plan() ([]load, error) {
	if o.duration < time.Second || o.duration > maxDuration {
		return nil, fmt.Errorf("--duration must be from 1s to %v", maxDuration)
	}
	if o.runs < 1 || o.runs > maxRuns {
		return nil, fmt.Errorf("--runs must be from 1 to %d", maxRuns)
	}
	if o.address != "" {
		at, err := netip.ParseAddrPort(o.address)
		if err != nil || !at.Addr().IsLoopback() || len(o.players) == 0 {
			return nil, errors.New("--address needs --players, and a loopback address such as 127.0.0.1:2222")
		}
		o.servers = []string{string(arcade)}
	}
	if len(o.players) == 0 && o.scenario != wrap.name {
		return nil, errors.New("--scenario needs --players")
	}
	if len(o.players) == 0 {
		return targetLoads, nil
	}
	chosen := slices.IndexFunc(scenarios, func(s *scenario) bool { return s.name == o.scenario })
	if chosen < 0 {
		return nil, fmt.Errorf("there is no scenario %q: choose from %s", o.scenario, scenarioNames)
	}
	var loads []load
	for _, players := range o.players {
		for _, name := range o.servers {
			l := load{serverKind(name), scenarios[chosen], players}
			switch {
			case players < 1 || players > maxPlayers:
				return nil, fmt.Errorf("--players must be from 1 to %d", maxPlayers)
			case !slices.Contains([]serverKind{arcade, floor, stock}, l.server):
				return nil, fmt.Errorf("there is no server %q: choose from arcade, floor, stock", name)
			case webLoads[l.scenario] != nil && o.address != "":
				return nil, errors.New("the website's scenarios start their own server: leave out --address")
			case l.server == floor && l.scenario == world: // the floor has no world, but wrap has the same tick
				l.scenario = wrap
			case l.server != arcade && !slices.Contains([]*scenario{wrap, openSSH, rush}, l.scenario):
				return nil, errors.New("the reference servers play only wrap, openssh and rush: add --servers arcade")
			}
			loads = append(loads, l)
		}
	}
	return loads, nil
}

func (o options) run(cmd *cobra.Command) error {
	loads, err := o.plan()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(loads, func(l load) bool { return l.scenario == openSSH }) {
		if err := checkOpenSSH(cmd.Context(), o.ssh); err != nil {
			return err
		}
	}
	b := &bench{options: o, progress: cmd.ErrOrStderr()}
	if b.scratch, err = os.MkdirTemp("", "arcade-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	taken := map[load][]result{}
	results := map[load]result{}
	for _, l := range slices.Repeat(loads, o.runs) {
		r, err := b.measure(cmd.Context(), l)
		if err != nil {
			return fmt.Errorf("%s: %w", l, err)
		}
		taken[l] = append(taken[l], r)
		results[l] = medians(taken[l])
	}
	printResults(cmd.OutOrStdout(), loads, results)
	if len(o.players) == 0 {
		printTargets(cmd.OutOrStdout(), results)
	}
	return nil
}
