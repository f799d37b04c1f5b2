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

// home identifies this machine's data folder, so that a new server can take over the leases of the last one there. It
// is not kept in the journal, because the journal may be damaged.
func (s *storage) home() db.Home {
	// If either call fails, the home differs, and the last server's leases are left to expire.
	machine, _ := os.Hostname()
	folder, _ := filepath.Abs(s.folder)
	digest := sha256.Sum256([]byte(machine + ":" + folder))
	return db.Home(hex.EncodeToString(digest[:8]))
}

var errFolderInUse = errors.New("a server is running on the data folder")

// lockDataFolder makes the data folder if it is missing, and keeps servers out of it for as long as the command runs.
func (p *program) lockDataFolder() (err error) {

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
	err = s.lockDataFolder()
	if errors.Is(err, errFolderInUse) {
		return nil, fmt.Errorf("%w %s already: stop that one, or give this one a folder of its own with --data",
			err, s.storage.folder)
	}
	if err != nil {
		return nil, err
	}
	s.hostKey = cmp.Or(s.hostKey, filepath.Join(s.storage.folder, hostKeyFile))
	s.key, err = readHostKey(s.hostKey)
	keyless := errors.Is(err, errNoHostKey)
	if err != nil && !keyless {
		return nil, err
	}
	options := s.storage.database(s.log)
	options.Timeout = databaseTimeout
	options.Create = true
	// A host key shows that an arcade has run here, so its SQLite file should be neither missing nor empty.
	if options.URL == "" && !keyless {
		file, err := os.Stat(options.Path)
		if errors.Is(err, fs.ErrNotExist) {
			s.log.Warn("there is a host key but no database, so this is a new arcade. If it had one, stop and check --data",
				"file", options.Path)
		}
		if err == nil && file.Size() == 0 {
			options.Create = false // Open then refuses the empty file.
		}
	}
	s.opened, err = db.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	if keyless {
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
			if err != nil {
				return err
			}
			if err := database.Backup(cmd.Context(), args[0]); err != nil {
				return err
			}
			fmt.Fprintf(p.Stdout, "Wrote %s. The host key is not in it: keep a copy of %s too.\n", args[0], hostKeyFile)
			return nil
		},
	}
}

func (p *program) copyDB() *cobra.Command {
	var target string
	cmd := &cobra.Command{
		Use: "copy-db --to URL", Short: "Move an arcade from SQLite to PostgreSQL", Args: cli.Arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return p.copyTo(cmd.Context(), target) },
	}
	cmd.Flags().StringVar(&target, "to", "", "the postgres:// `URL` of an empty database")
	return cmd
}

func (p *program) copyTo(ctx context.Context, target string) error {
	if target == "" {
		return cli.Usage("--to is missing: give the postgres:// URL of an empty database")
	}
	database, err := p.open(ctx)
	if err != nil {
		return err
	}
	nodes, _ := database.Nodes(ctx) // If the database cannot be read, the copy says so.
	if len(nodes) > 0 {
		cli.PrintError(p.Stderr, "warning: a server seems to be running on this arcade, "+
			"and what it stores from now on is not copied")
	}
	progress := cli.NewProgress(p.env)
	copied := 0
	err = database.CopyTo(ctx, target, func(step db.Progress) {
		progress.Show(step.Table, step.Done, step.Total)
		if step.Done == step.Total {
			progress.Clear()
			copied += step.Total
			fmt.Fprintf(p.Stderr, "table %s: %d\n", step.Table, step.Total)
		}
	})
	progress.Clear()
	if err != nil {
		return err
	}
	fmt.Fprintf(p.Stdout, "Copied %d rows, and the counts match. Serve with --db from now on.\n", copied)
	return nil
}
