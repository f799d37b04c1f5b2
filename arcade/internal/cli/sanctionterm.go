package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/length"
)

const (
	maxSanctionDays = 3650
	forever         = "forever"
)

// sanctionTerm is the flag --for. It has no default, so that no sanction is permanent by accident.
type sanctionTerm struct {
	singleLength
	forever bool
}

func termFlag(cmd *cobra.Command, value *sanctionTerm) {
	cmd.Flags().Var(value, "for", "how long, as in 30m, 12h, 7d or 2w, or forever (required)")
}

func (t *sanctionTerm) Set(text string) error {
	if strings.EqualFold(text, forever) {
		t.forever = true
		return t.singleLength.Set("0")
	}
	if err := t.singleLength.Set(text); err != nil {
		return err
	}
	if lasts := t.duration(); lasts < time.Second || lasts > maxSanctionDays*length.Day {
		return fmt.Errorf("it takes 1s to %dd, or %s", maxSanctionDays, forever)
	}
	return nil
}

// end returns when the sanction runs out, or the zero time if it never does.
func (t *sanctionTerm) end() (time.Time, error) {
	switch {
	case !t.given:
		return time.Time{}, Usage("say how long it lasts: add `--for 7d`, or `--for forever`")
	case t.forever:
		return time.Time{}, nil
	}
	return time.Now().Add(t.duration()), nil
}
