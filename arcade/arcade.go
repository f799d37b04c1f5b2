// Package arcade is the whole program behind [Run]. It reads flags and the environment, opens the data folder and the
// database, and wires a node to its SSH server, website and webhook. It also has the commands that work on the database
// as a whole: backup, restore and copy-db.
package arcade

import (
	"context"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"slices"
	"strings"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"arcade.example/snake/arcade/internal/cli"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/db"
)

// Process is what the program takes from the operating system.
type Process struct {
	// Args are the arguments after the program's name.
	Args           []string
	Stdout, Stderr io.Writer
	// LookupEnv finds environment variables. If it is nil, there are none.
	LookupEnv func(name string) (value string, found bool)
	// The first signal asks the program to stop, and the second to stop at once.
	Signals <-chan os.Signal
	// Seeds gives the seed of each run, match, world and bot, and is called from many goroutines.
	// If it is nil they come from the runtime's generator, whose outputs give away no later one.
	Seeds func() uint64
	// Listen opens a listener. If it is nil, that is on TCP. A test with a simulated clock needs one in memory.
	Listen func(address string) (net.Listener, error)
	// Dial connects to another node, and is as Listen.
	Dial func(ctx context.Context, address string) (net.Conn, error)
}

// program is the state of one call of [Run].
type program struct {
	Process
	env     cli.Env
	storage storage
	// hurry ends at the second signal.
	hurry context.Context
	// opened and folderLock are nil until a command needs them. Run releases both.
	opened     *db.DB
	folderLock *os.File
	// retractionsAtStart is the database's version of its retractions when it was opened. It is 0 unless the command has
	// a database but no journal.
	retractionsAtStart int64
}

// Run runs the program and returns its exit status: 0 done, 1 failed, 2 wrong usage.
func Run(ctx context.Context, process Process) int {
	hurry, forceStop := context.WithCancel(ctx)
	defer forceStop()
	ctx, stop := context.WithCancel(hurry)
	defer stop()
	go func() {
		for _, onSignal := range []func(){stop, forceStop} {
			select {
			case <-process.Signals:
				onSignal()
			case <-hurry.Done():
			}
		}
	}()

	if process.Listen == nil {
		process.Listen = listenTCP
	}
	if process.Dial == nil {
		process.Dial = dialTCP
	}
	if process.Seeds == nil {
		process.Seeds = rand.Uint64
	}
	p := &program{Process: process, hurry: hurry}
	stderr, isFile := process.Stderr.(*os.File)
	p.env = cli.Env{
		Out:      process.Stdout,
		Err:      process.Stderr,
		Terminal: isFile && term.IsTerminal(stderr.Fd()),
		Actor:    identity.Operator(),
		Node:     p.localNode,
		Explain:  error.Error,
	}
	defer p.close()
	defer p.warnIfRetractionsNotJournalled(ctx)
	return cli.Execute(ctx, p.env, p.commands(), process.Args)
}

func (p *program) close() {
	if p.opened != nil {
		_ = p.opened.Close() // Every write has been committed.
	}
	if p.folderLock != nil {
		_ = unlockFolder(p.folderLock) // The lock ends with the process anyway.
	}
}

func (p *program) commands() *cobra.Command {
	root := &cobra.Command{
		Use: "arcade", Args: cli.Arguments(0, 0),
		Long: "Snake over SSH.\n\n" +
			"Each flag is also an environment variable: --max-per-address is ARCADE_MAX_PER_ADDRESS. The flag wins.",
		RunE:              func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		PersistentPreRunE: p.readEnvironment,
	}
	upkeep := []*cobra.Command{p.backup(), p.restore(), p.copyDB()}
	for _, cmd := range slices.Concat([]*cobra.Command{p.serve()}, cli.Local(p.env), upkeep) {
		p.storage.addFlags(cmd)
		root.AddCommand(cmd)
	}
	root.AddCommand(cli.Sim(), versionCommand())
	return root
}

func variableFor(flag string) string {
	return "ARCADE_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// readEnvironment fills in the flags that were not given.
func (p *program) readEnvironment(cmd *cobra.Command, _ []string) (err error) {
	if p.LookupEnv == nil {
		return nil
	}
	// --data names a SQLite arcade, and must not lose to an ARCADE_DB left in the shell.
	localData := cmd.Flags().Changed("data") && cmd.Name() != "serve"
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		value, found := p.LookupEnv(variableFor(flag.Name))
		if err != nil || flag.Changed || flag.Name == "db" && localData {
			return
		}
		// An empty variable means the default. An empty ARCADE_DATA is more likely a script's mistake, and is refused later.
		if !found || value == "" && flag.Name != "data" {
			return
		}
		if problem := cmd.Flags().Set(flag.Name, strings.TrimSpace(value)); problem != nil {
			err = cli.Usage("%s: %v", variableFor(flag.Name), problem)
		}
	})
	return err
}

// open opens an existing database for as long as the command runs.
func (p *program) open(ctx context.Context) (*db.DB, error) {
	if err := p.storage.check(); err != nil {
		return nil, err
	}
	database, err := db.Open(ctx, p.storage.database(logText.logger(p.Stderr)))
	if err != nil {
		return nil, err
	}
	p.opened = database
	if err := database.ShareJournal(ctx, p.storage.folder); err != nil {
		return nil, err
	}
	if !database.HasJournal() {
		state, err := database.Poll(ctx, "")
		if err != nil {
			return nil, err
		}
		p.retractionsAtStart = state.Retractions
	}
	return database, nil
}

// warnIfRetractionsNotJournalled warns if the command made a retraction, such as a forget, that no journal will record.
// That can happen on PostgreSQL, where a local command may run far from any node's data folder.
func (p *program) warnIfRetractionsNotJournalled(ctx context.Context) {
	if p.retractionsAtStart == 0 {
		return
	}
	state, err := p.opened.Poll(ctx, "")
	if err != nil || state.Retractions == p.retractionsAtStart {
		return
	}
	// A running node copies the retractions to its own journal.
	if nodes, err := p.opened.Nodes(ctx); err == nil && len(nodes) == 0 {
		cli.PrintError(p.Stderr, "warning: no node is running, and --data has no journal, so a restore would undo this. "+
			"Start a node before you restore")
	}
}

func (p *program) localNode(ctx context.Context) (*node.Node, error) {
	database, err := p.open(ctx)
	if err != nil {
		return nil, err
	}
	return node.New(node.Options{DB: database, Log: logText.logger(p.Stderr), Metrics: metrics.New()}), nil
}
