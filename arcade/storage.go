package arcade

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/command"
	"arcade.example/snake/db"
)

// storage is where an arcade is kept.
type storage struct {
	folder, url string
}

func (s *storage) addFlags(cmd *cobra.Command) {
	cmd.PersistentFlags().StringVar(&s.folder, "data", "./data", "the `folder` of arcade.db and the host key")
	cmd.PersistentFlags().StringVar(&s.url, "db", "", "a postgres:// `URL` to use in place of arcade.db")
}

func (s *storage) check() error {
	if s.folder == "" {
		return command.Usage("--data is empty: name a folder, or leave it out for ./data")
	}
	if strings.Contains(s.folder, "://") {
		return command.Usage("--data takes a folder: give a database's URL with --db")
	}
	return nil
}

// file returns the path of a file in the data folder. A folder that exists is left as it is.
func (s *storage) file(name string, create bool) (string, error) {
	if create {
		if err := os.MkdirAll(s.folder, 0o700); err != nil {
			return "", fmt.Errorf("cannot make the data folder: %w: choose another with --data", err)
		}
	}
	return filepath.Join(s.folder, name), nil
}

func (s *storage) database(create bool) (options db.Options, err error) {
	options = db.Options{URL: s.url, Create: create}
	if err = s.check(); err == nil && s.url == "" {
		options.Path, err = s.file("arcade.db", create)
	}
	return options, err
}

func (p *program) backup() *cobra.Command {
	return &cobra.Command{
		Use: "backup FILE", Short: "Write a consistent copy of the SQLite database, while serving", Args: command.Arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			database, err := p.open(cmd.Context(), false)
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
		Use: "copy-db --to URL", Short: "Move an arcade from SQLite to PostgreSQL", Args: command.Arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if target == "" {
				return command.Usage("--to is missing: give the postgres:// URL of an empty database")
			}
			database, err := p.open(cmd.Context(), false)
			if err != nil {
				return err
			}
			if nodes, _ := database.Nodes(cmd.Context()); len(nodes) > 0 { // the copy reports any error
				command.Complain(p.Stderr, "warning: a server seems to be running on this arcade, and what it stores from now on is not copied")
			}
			progress, copied := command.NewProgress(p.env), 0
			err = database.CopyTo(cmd.Context(), target, func(step db.Progress) {
				if progress.Show(step.Table, step.Done, step.Total); step.Done == step.Total {
					progress.Clear()
					copied += step.Total
					fmt.Fprintf(p.Stderr, "%s: %d\n", step.Table, step.Total)
				}
			})
			if progress.Clear(); err == nil {
				fmt.Fprintf(p.Stdout, "Copied %d rows, and the counts match. Serve with --db from now on.\n", copied)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&target, "to", "", "the postgres:// `URL` of an empty database")
	return cmd
}
