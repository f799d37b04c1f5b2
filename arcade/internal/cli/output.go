package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/plaintext"
)

// row is a line of a table: values of any printable type.
type row []any

func withJSON(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().Bool("json", false, "print JSON")
	return cmd
}

func (c call) wantsJSON() bool {
	wanted, _ := c.cmd.Flags().GetBool("json") // A command without the flag gets false.
	return wanted
}

func (c call) printJSON(value any) error { return printJSON(c.Out, value) }

func printJSON(w io.Writer, value any) error {
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	return out.Encode(value)
}

func (c call) say(format string, args ...any) error {
	_, err := fmt.Fprintf(c.Out, format+"\n", args...)
	return err
}

// table prints rows under a header of tab-separated titles, which may be empty.
func (c call) table(header string, rows []row) error {
	out := tabwriter.NewWriter(c.Out, 0, 0, 2, ' ', 0)
	if header != "" {
		fmt.Fprintln(out, c.nameZone(header))
	}
	for _, r := range rows {
		cells := make([]string, len(r))
		for i, value := range r {
			cells[i] = c.cellText(value)
		}
		fmt.Fprintln(out, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
	}
	return out.Flush()
}

// nameZone puts the arcade's time zone into titles such as "AT (zone)".
func (c call) nameZone(titles string) string {
	return strings.ReplaceAll(titles, "(zone)", "("+c.zone().Place()+")")
}

func (c call) cellText(value any) string {
	if at, isTime := value.(time.Time); isTime {
		return c.zone().Stamp(at)
	}
	return plaintext.Clean(fmt.Sprint(value))
}

func rowsOf[T any](items []T, each func(T) row) []row {
	rows := make([]row, len(items))
	for i, item := range items {
		rows[i] = each(item)
	}
	return rows
}

// list prints items as a table, or as JSON under one key.
func list[T any](c call, key string, items []T, ifEmpty, header string, each func(T) row) error {
	switch {
	case c.wantsJSON():
		return c.printJSON(map[string][]T{key: items})
	case len(items) == 0:
		return c.say("%s", ifEmpty)
	}
	return c.table(header, rowsOf(items, each))
}

func orDash(text string) string { return cmp.Or(text, "-") }

// Progress keeps one line up to date on a terminal, and prints nothing elsewhere.
type Progress struct {
	out  io.Writer
	next time.Time
}

// NewProgress reports on the environment's standard error.
func NewProgress(env Env) *Progress {
	if !env.Terminal {
		return &Progress{out: io.Discard}
	}
	return &Progress{out: env.Err}
}

// Show replaces the line, ten times a second at most.
func (p *Progress) Show(what string, done, total int) {
	now := time.Now()
	if now.Before(p.next) {
		return
	}
	p.next = now.Add(100 * time.Millisecond)
	fmt.Fprintf(p.out, "\r%s: %d of %d%s", what, done, total, ansi.EraseLineRight)
}

// Clear removes the line.
func (p *Progress) Clear() { fmt.Fprint(p.out, "\r"+ansi.EraseLineRight) }
