package access

import (
	"context"
	"strings"
	"unicode/utf8"

	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/plaintext"
	"arcade.example/snake/arcade/internal/refusal"
)

// MaxReason is the longest reason or announcement, in characters.
const MaxReason = 200

// CheckReason returns a reason as it will be stored.
func CheckReason(text string) (string, error) { return CheckText(text, "reason", MaxReason) }

// CheckText returns text as it will be stored: clean, trimmed, and of 1 to limit characters. A refusal calls the
// text by its kind, such as "appeal".
func CheckText(text, kind string, limit int) (string, error) {
	text = strings.TrimSpace(plaintext.Clean(text))
	length := utf8.RuneCountInString(text)
	switch {
	case length > limit:
		return "", refusal.New(refusal.Invalid, "the %s has %d characters, and the limit is %d", kind, length, limit)
	case length == 0:
		return "", refusal.New(refusal.Invalid, "the %s is empty", kind).WithAdvice("say it in a few words")
	}
	return text, nil
}

// CheckName refuses a name that no player may choose. Only the database can tell whether the name is free.
func (g *Guard) CheckName(ctx context.Context, name string) error {
	settings, err := g.ReadSettings(ctx)
	if err != nil {
		return err
	}
	return names.Check(name, settings.BlockedWords)
}

// NameTaken is the refusal for [db.ErrNameTaken].
func NameTaken(name string) error {
	return refusal.New(refusal.Conflict,
		"the name %s is taken, looks like one that is, or was removed by a moderator", name).
		WithAdvice("choose another")
}
