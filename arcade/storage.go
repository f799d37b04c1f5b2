package arcade

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/cli"
	"arcade.example/snake/db"
)

// databaseTimeout is how long a server waits for one transaction. Local commands wait for as long as their user does.
const databaseTimeout = 10 * time.Second

// storage is where an arcade is kept.
type storage struct {
	folder, url string
}

func (s *storage) addFlags(cmd *cobra.Command) {
	cmd.PersistentFlags().StringVar(&s.folder, "data", "./data", "the `folder` of arcade.db, the journal and the host key")
	cmd.PersistentFlags().StringVar(&s.url, "db", "", "a postgres:// `URL` to use in place of arcade.db")
}

func (s *storage) check() error {
	if s.folder == "" {
		return cli.Usage("--data is empty: name a folder, or leave it out for ./data")
	}
	if strings.Contains(s.folder, "://") {
		return cli.Usage("--data takes a folder: give a database's URL with --db")
	}
	return nil
}

func (s *storage) path() string { return filepath.Join(s.folder, "arcade.db") }

func (s *storage) database(log *slog.Logger) db.Options {
	return db.Options{URL: s.url, Path: s.path(), Log: log}
}

// home does not depend on the journal, so that a server clears up after the last even if that is damaged.
func (s *storage) home() db.Home {
	// Without either, the last server's leases are left to run out.
	machine, _ := os.Hostname()
	folder, _ := filepath.Abs(s.folder)
	digest := sha256.Sum256([]byte(machine + ":" + folder))
	return db.Home(hex.EncodeToString(digest[:8]))
}

var errFolderInUse = errors.New("a server is running on the data folder")

// takeFolder makes the data folder if it is missing, and keeps servers out of it for as long as the command runs.
func (p *program) takeFolder() (err error) {
	// A folder that exists is left as it is.
	if err := os.MkdirAll(p.storage.folder, 0o700); err != nil {
		return fmt.Errorf("cannot make the data folder: %w: choose another with --data", err)
	}
	p.folderLock, err = lockFolder(p.storage.folder)
	if err != nil && !errors.Is(err, errFolderInUse) {
		return fmt.Errorf("cannot lock the data folder: %w: run as a user who may write there, or choose another with --data",
			err)
	}
	return err
}

// openStorage opens a server's database and host key, and makes those that are
// missing. A fault in one of them is found before the other is made.
func (s *server) openStorage(ctx context.Context) (_ *db.DB, err error) {
	if err := s.takeFolder(); errors.Is(err, errFolderInUse) {
		return nil, fmt.Errorf("%w %s already: stop that one, or give this one a folder of its own with --data",
			err, s.storage.folder)
	} else if err != nil {
		return nil, err
	}
	s.hostKey = cmp.Or(s.hostKey, filepath.Join(s.storage.folder, hostKeyFile))
	s.key, err = readHostKey(s.hostKey)
	keyless := errors.Is(err, errNoHostKey)
	if err != nil && !keyless {
		return nil, err
	}
	options := s.storage.database(s.log)
	// An empty file without a key is from a first start that was cut off. Beside one, it once held an arcade.
	file, err := os.Stat(options.Path)
	options.Create = options.URL != "" || keyless || err != nil || file.Size() > 0
	if options.URL == "" && !keyless && errors.Is(err, fs.ErrNotExist) {
		s.log.Warn("there is a host key but no database, so this is a new arcade. If it had one, stop and check --data",
			"file", options.Path)
	}
	options.Timeout = databaseTimeout
	if s.opened, err = db.Open(ctx, options); err == nil && keyless {
		s.key, err = makeHostKey(s.hostKey)
	}
	return s.opened, err
}

func (p *program) backup() *cobra.Command {
	return &cobra.Command{
		Use: "backup FILE", Short: "Write a consistent copy of the SQLite database, while serving",
		Args: cli.Arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			database, err := p.open(cmd.Context())
			if err == nil {
				err = database.Backup(cmd.Context(), args[0])
			}
			if err == nil {
				fmt.Fprintf(p.Stdout, "Wrote %s. The host key is not in it: keep a copy of %s too.\n", args[0], hostKeyFile)
			}
			return err
		},
	}
}

func (p *program) copyDB() *cobra.Command {
	var target string
	cmd := &cobra.Command{
		Use: "copy-db --to URL", Short: "Move an arcade from SQLite to PostgreSQL", Args: cli.Arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if target == "" {
				return cli.Usage("--to is missing: give the postgres:// URL of an empty database")
			}
			database, err := p.open(cmd.Context())
			if err != nil {
				return err
			}
			if nodes, _ := database.Nodes(cmd.Context()); len(nodes) > 0 { // the copy reports any error
				cli.Complain(p.Stderr, "warning: a server seems to be running on this arcade, "+
					"and what it stores from now on is not copied")
			}
			progress, copied := cli.NewProgress(p.env), 0
			err = database.CopyTo(cmd.Context(), target, func(step db.Progress) {
				progress.Show(step.Table, step.Done, step.Total)
				if step.Done == step.Total {
					progress.Clear()
					copied += step.Total
					fmt.Fprintf(p.Stderr, "table %s: %d\n", step.Table, step.Total)
				}
			})
			progress.Clear()
			if err == nil {
				fmt.Fprintf(p.Stdout, "Copied %d rows, and the counts match. Serve with --db from now on.\n", copied)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&target, "to", "", "the postgres:// `URL` of an empty database")
	return cmd
}
