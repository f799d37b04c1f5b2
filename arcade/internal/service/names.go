package service

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// The limits of a name's length.
const (
	minName = 3
	MaxName = 16
)

// At most five and six letters, so that a generated name fits the limit.
var (
	adjectives = strings.Fields(`agile amber azure bold brave brisk calm coral crisp deft dizzy dusky eager early
		fancy fast fiery fleet glad grand happy hardy icy ivory jade jazzy jolly keen kind lithe lucky lunar
		merry mild minty misty neat neon nifty noble olive perky plush proud quick quiet rapid regal rosy ruby
		sandy sharp shiny silky sleek sly snug solar spry sunny swift tidy vivid witty`)
	nouns = strings.Fields(`adder agama anole apple asp berry boa caiman cobra coil comet dragon eel fang fern gecko
		habu hydra iguana krait lizard loop mamba mango maple melon naga newt otter peach pear pixel
		plum python racer ribbon river scale skink spark spiral sprite taipan tegu turtle viper wyrm wyvern`)

	reservedNames = strings.Fields(`admin administrator anonymous arcade bot everyone forgotten ghost guest mod
		moderator nobody operator root server staff system you`)
	// Guests and bots are named like this.
	reservedPattern = regexp.MustCompile(`^(guest|bot)-`)
)

// generatedNames turns 64 secret bytes into names to try in order.
func generatedNames(secret []byte) []string {
	var names []string
	for chunk := range slices.Chunk(secret[:56], 4) {
		n := int(binary.BigEndian.Uint32(chunk) >> 1)
		adjective, n := adjectives[n%len(adjectives)], n/len(adjectives)
		names = append(names, fmt.Sprintf("%s-%s-%d", adjective, nouns[n%len(nouns)], n/len(nouns)%1000))
	}
	return append(names, fmt.Sprintf("snake-%x", secret[56:61]))
}

func checkName(name string) error {
	letter := func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }
	if length := utf8.RuneCountInString(name); length < minName || length > MaxName {
		return refusal.Errorf("a name has %d to %d characters, and that one has %d", minName, MaxName, length)
	}
	for i, r := range name {
		if !letter(r) && !strings.ContainsRune("0123456789-_", r) {
			return refusal.Errorf("a name takes only ASCII letters, digits, - and _, not %+q", r)
		}
		if i == 0 && !letter(r) {
			return refusal.Errorf("a name starts with a letter, not %q", r)
		}
	}
	if lower := strings.ToLower(name); slices.Contains(reservedNames, lower) || reservedPattern.MatchString(lower) {
		return refusal.Errorf("the name %s is reserved: choose another", name)
	}
	return nil
}

func explainTaken(err error, name string) error {
	if errors.Is(err, db.ErrNameTaken) {
		return refusal.Errorf("the name %s is taken in some letter case, or was removed by a moderator: choose another", name)
	}
	return err
}

// Rename gives the actor a new name.
func (s *Service) Rename(ctx context.Context, actor identity.Actor, name string) error {
	if err := checkName(name); err != nil {
		return err
	}
	who, err := s.enrolling(ctx, actor)
	if err != nil {
		return err
	}
	defer s.refreshVisits(ctx, actor.Key)
	return explainTaken(s.db.Rename(ctx, who, name), name)
}
