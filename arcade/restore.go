package arcade

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/cli"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/db"
)

func (p *program) restore() *cobra.Command {
	return &cobra.Command{
		Use: "restore FILE", Short: "Put a backup in the SQLite database's place, and keep what was there",
		Args: cli.Arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return p.restoreFrom(cmd.Context(), args[0]) },
	}
}

func (p *program) restoreFrom(ctx context.Context, backup string) error {
	if err := p.storage.check(); err != nil {
		return err
	}
	if p.storage.url != "" {
		return errors.New("restore is for SQLite: stop every node, and use pg_restore for PostgreSQL")
	}
	err := p.lockDataFolder()
	if errors.Is(err, errFolderInUse) {
		return p.errStillServing()
	}
	if err != nil {
		return err
	}
	restoration, err := db.PrepareRestoration(ctx, backup, p.storage.path())
	if err != nil {
		return err
	}
	defer restoration.Discard()
	if err := p.updateJournal(ctx); err != nil {
		return err
	}
	aside, err := restoration.Apply(time.Now())
	if aside != "" {
		fmt.Fprintf(p.Stdout, "Moved the database that was there to %s. Nothing was deleted.\n", aside)
	}
	if err != nil {
		return fmt.Errorf("cannot put the backup in place: %w", err)
	}
	p.describeRestoration(backup, restoration)
	return nil
}

func (p *program) errStillServing() error {
	return fmt.Errorf("%w %s: stop it first. Nothing was changed", errFolderInUse, p.storage.folder)
}

// updateJournal copies the latest retractions and IDs into the journal from the database that is about to be replaced.
// That database may well be damaged or missing, which is no error. An older server that is still running is one: it
// takes no lock on the folder, so it shows only here.
func (p *program) updateJournal(ctx context.Context) error {
	database, err := db.Open(ctx, p.storage.database(logText.logger(p.Stderr)))
	if errors.Is(err, db.ErrOlderServer) {
		return p.errStillServing()
	}
	if err == nil {
		_, _ = database.OpenJournal(ctx, p.storage.folder) // describeRestoration says what the journal lacks.
		_ = database.Close()
	}
	return ctx.Err()
}

func (p *program) describeRestoration(backup string, r *db.Restoration) {
	fmt.Fprintf(p.Stdout, "Restored %s as %s. It has %s and %s.\n", backup, p.storage.path(),
		widget.Plural(r.Players, "player"), widget.Plural(r.Runs, "run"))
	fmt.Fprintf(p.Stdout, "Its file was written %s.\n", ago(r.Written))
	if !r.LatestRun.IsZero() {
		fmt.Fprintf(p.Stdout, "Its last run was played %s.\n", ago(r.LatestRun))
	}
	fmt.Fprintln(p.Stdout, whatStillHolds(r))
	fmt.Fprintln(p.Stdout, "Runs, bans and other changes since the backup are gone.")
	if _, err := os.Lstat(filepath.Join(p.storage.folder, hostKeyFile)); errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintf(p.Stdout, "This folder has no %s: copy the old one here, or players' clients will warn of a new one.\n",
			hostKeyFile)
	}
}

func whatStillHolds(r *db.Restoration) string {
	const how = "the journal sees to that when this version or a later one opens the database."
	switch {
	case !r.HasJournal():
		return "This folder has no sound journal of that arcade, so any forget, withdraw, unlink or revoke " +
			"since the backup is undone, and IDs from since then will be given out again."
	case r.PredatesJournal:
		return "The backup is older than the journal, so a withdraw or unlink between it and the upgrade is undone, " +
			"and so is a forget over 7 days before the upgrade.\n" +
			fmt.Sprintf("Any other of the last %d days still holds, as does a revoke, and no ID is given out again: %s",
				db.RetractionDays, how)
	}
	return fmt.Sprintf("Each forget, withdraw, unlink and revoke of the last %d days still holds, "+
		"and no ID is given out again: %s", db.RetractionDays, how)
}

// ago formats a time with its age, in the largest unit of which the age has at least two.
func ago(t time.Time) string {
	const day = 24 * time.Hour
	age := max(0, time.Since(t))
	unit, name := time.Second, "second"
	switch {
	case age >= 2*day:
		unit, name = day, "day"
	case age >= 2*time.Hour:
		unit, name = time.Hour, "hour"
	case age >= 2*time.Minute:
		unit, name = time.Minute, "minute"
	}
	return fmt.Sprintf("%s ago, at %s", widget.Plural(int(age/unit), name), t.UTC().Format(time.RFC3339))
}
