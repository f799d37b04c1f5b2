package refusal

import (
	"errors"
	"fmt"
	"io"
	"testing"
)

func TestAdviceFollowsTheMessage(t *testing.T) {
	plain := New(NotFound, "there is no match %d", 7)
	advised := plain.WithAdvice("`%s` lists yours", "matches")
	if got := plain.Error(); got != "there is no match 7" {
		t.Errorf("without advice: got %q", got)
	}
	if got := advised.Error(); got != "there is no match 7: `matches` lists yours" {
		t.Errorf("with advice: got %q", got)
	}
}

func TestAWrappedRefusalIsFound(t *testing.T) {
	errFull := New(Unavailable, "the arcade is full").WithAdvice("try again")
	wrapped := fmt.Errorf("entering: %w", errFull)
	if got, found := In(wrapped); !found || got != errFull {
		t.Errorf("got %#v, want %#v", got, errFull)
	}
	if !errors.Is(wrapped, errFull) {
		t.Error("errors.Is does not find the refusal")
	}
	if errors.Is(wrapped, New(Unavailable, "the arcade is closed")) {
		t.Error("errors.Is takes one refusal for another with the same code")
	}
	if _, found := In(io.EOF); found {
		t.Error("an ordinary error was taken for a refusal")
	}
}
