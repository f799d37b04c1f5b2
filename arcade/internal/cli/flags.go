package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/length"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/db"
)

// choice is a flag that takes one of a few words, in any letter case.
type choice[T ~string] struct {
	value   *T
	options []T
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return "name" }

func (c choice[T]) Set(text string) (err error) {
	*c.value, err = parseChoice(text, c.options)
	return err
}

func parseChoice[T ~string](text string, options []T) (T, error) {
	word := T(strings.ToLower(text))
	if !slices.Contains(options, word) {
		return "", fmt.Errorf("choose from %s", joined(options))
	}
	return word, nil
}

func joined[T ~string](words []T) string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = string(word)
	}
	return strings.Join(texts, ", ")
}

// ChoiceFlag adds a flag that takes one of a few words, in any letter case.
func ChoiceFlag[T ~string](cmd *cobra.Command, name string, value *T, options []T) {
	cmd.Flags().Var(choice[T]{value: value, options: options}, name, "one of "+joined(options))
}

// parsed is a flag whose text a function reads. It has no default.
type parsed[T any] struct {
	value *T
	parse func(string) (T, error)
	// kind stands for the value in the help.
	kind string
}

func (p parsed[T]) String() string { return "" }
func (p parsed[T]) Type() string   { return p.kind }

func (p parsed[T]) Set(text string) (err error) {
	*p.value, err = p.parse(text)
	return err
}

// dateFlag adds --date, which takes a UTC day.
func dateFlag(cmd *cobra.Command, day *db.Day, usage string) {
	cmd.Flags().Var(parsed[db.Day]{day, boards.ParseDay, "date"}, "date", usage)
}

// lengthValue is a flag that takes a length of time.
type lengthValue time.Duration

func (l *lengthValue) Type() string { return "length" }

// String gives a zero length as "0", because pflag then leaves the default out of the help.
func (l *lengthValue) String() string {
	if *l == 0 {
		return "0"
	}
	return time.Duration(*l).String()
}

func (l *lengthValue) Set(text string) error {
	parsed, err := length.Parse(text)
	*l = lengthValue(parsed)
	return err
}

// singleLength is a length flag that refuses to be repeated, where pflag would silently take the last value.
type singleLength struct {
	lengthValue
	given bool
}

func (l *singleLength) Set(text string) error {
	if l.given {
		return errors.New("give it once, and a mix as one word, as in 1d12h")
	}
	l.given = true
	return l.lengthValue.Set(text)
}

func (l *singleLength) duration() time.Duration { return time.Duration(l.lengthValue) }

// ago returns the time that long before now, or the zero time if the flag was not given.
func (l *singleLength) ago() time.Time {
	if !l.given {
		return time.Time{}
	}
	return time.Now().Add(-l.duration())
}

// LengthFlag adds a flag that takes a length of time, such as 90s or 7d.
func LengthFlag(cmd *cobra.Command, name string, value *time.Duration, initial time.Duration, usage string) {
	*value = initial
	cmd.Flags().Var((*lengthValue)(value), name, usage)
}

// limit is a flag that takes a number of rows.
type limit int

func (l *limit) String() string { return strconv.Itoa(int(*l)) }
func (l *limit) Type() string   { return "int" }

func (l *limit) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > access.MaxListing {
		return fmt.Errorf("give a number from 1 to %d", access.MaxListing)
	}
	*l = limit(n)
	return nil
}

func limitFlag(cmd *cobra.Command, value *int, initial int) {
	*value = initial
	cmd.Flags().Var((*limit)(value), "limit", "the most rows to list")
}

const pageSize = 50

// paged adds --limit, --before and --json to a listing.
func paged(cmd *cobra.Command, rows *int, before *int64) *cobra.Command {
	limitFlag(cmd, rows, pageSize)
	cmd.Flags().Int64Var(before, "before", 0, "list from below this ID, for the next page")
	return withJSON(cmd)
}

func parseID[ID ~int64](text string) (ID, bool) {
	id, err := strconv.ParseInt(strings.TrimPrefix(text, "#"), 10, 64)
	return ID(id), err == nil && id > 0
}

func parseRunID(text string) (db.RunID, error) {
	id, isID := parseID[db.RunID](text)
	if !isID {
		return 0, Usage("%q is not a run ID, which is a number such as 17", text)
	}
	return id, nil
}

// parseRunIDs reads "17" or "17,18,19".
func parseRunIDs(text string) ([]db.GameID, error) {
	if strings.HasSuffix(text, ",") {
		return nil, Usage("%q ends in a comma: write run IDs without spaces, as in 17,18,19", text)
	}
	var ids []db.GameID
	for part := range strings.SplitSeq(text, ",") {
		id, err := parseRunID(part)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id.Game())
	}
	return ids, nil
}
