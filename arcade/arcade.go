// Package arcade is the whole program: its settings, and the wiring of its parts.
package arcade

import (
	"context"
	"io"
	"math/rand/v2"
	"os"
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
	// SteerGC lets a server set the garbage collector's percentage, which is the whole process's.
	SteerGC bool
	// Seeds gives the seed of each run, match, world and bot, and is called from many goroutines.
	// If it is nil they come from the runtime's generator, whose outputs give away no later one.
	Seeds func() uint64
}

// program is one run of it.
type program struct {
	Process
	env     cli.Env
	storage storage
	// hurry ends at the second signal.
	hurry context.Context
	// opened is closed when the command is done, and then the data folder is let go of.
	opened     *db.DB
	folderLock *os.File
	// retractionsAtStart is their version, and 0 unless the command has a database but no journal.
	retractionsAtStart int64
}

// Run runs the program and returns its exit status: 0 done, 1 failed, 2 wrong usage.
func Run(ctx context.Context, process Process) int {
	hurry, hurryUp := context.WithCancel(ctx)
	defer hurryUp()
	ctx, stop := context.WithCancel(hurry)
	defer stop()
	go func() {
		for _, next := range []func(){stop, hurryUp} {
			select {
			case <-process.Signals:
				next()
			case <-hurry.Done():
			}
		}
	}()

	if process.Seeds == nil {
		process.Seeds = rand.Uint64
	}
	p := &program{Process: process, hurry: hurry}
	stderr, isFile := process.Stderr.(*os.File)
	p.env = cli.Env{Out: process.Stdout, Err: process.Stderr, Terminal: isFile && term.IsTerminal(stderr.Fd()),
		Actor: identity.Operator(), Node: p.localNode, Explain: error.Error}
	defer p.close()
	defer p.warnOfUnnotedRetractions(ctx)
	return cli.Execute(ctx, p.env, p.commands(), process.Args)
}

func (p *program) close() {
	if p.opened != nil {
		_ = p.opened.Close() // every write has been committed
	}
	if p.folderLock != nil {
		_ = unlockFolder(p.folderLock) // it goes with the process anyway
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
	for _, cmd := range append(cli.Local(p.env), p.serve(), p.backup(), p.restore(), p.copyDB()) {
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
		// A blank line in a settings file means the default. A blank folder is more likely a script's mistake.
		if !found || value == "" && flag.Name != "data" || flag.Changed || err != nil || flag.Name == "db" && localData {
			return
		}
		if problem := cmd.Flags().Set(flag.Name, strings.TrimSpace(value)); problem != nil {
			err = cli.Usage("%s: %v", variableFor(flag.Name), problem)
		}
	})
	return err
}

// open opens an existing database for as long as the command runs.
func (p *program) open(ctx context.Context) (_ *db.DB, err error) {
	if err := p.storage.check(); err != nil {
		return nil, err
	}
	if p.opened, err = db.Open(ctx, p.storage.database(logText.logger(p.Stderr))); err != nil {
		return nil, err
	}
	if err := p.opened.ShareJournal(ctx, p.storage.folder); err != nil || p.opened.HasJournal() {
		return p.opened, err
	}
	pulse, err := p.opened.Pulse(ctx, "")
	p.retractionsAtStart = pulse.Retractions
	return p.opened, err
}

// warnOfUnnotedRetractions is for a local command on PostgreSQL, which may have no journal near it.
func (p *program) warnOfUnnotedRetractions(ctx context.Context) {
	if p.retractionsAtStart == 0 {
		return
	}
	pulse, err := p.opened.Pulse(ctx, "")
	if err != nil || pulse.Retractions == p.retractionsAtStart {
		return
	}
	// A node that is running notes them in its own journal.
	if nodes, err := p.opened.Nodes(ctx); err == nil && len(nodes) == 0 {
		cli.Complain(p.Stderr, "warning: no node is running, and --data has no journal, so a restore would undo this. "+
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
