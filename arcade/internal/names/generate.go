package names

import (
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// An adjective has at most five letters and a noun six, so that a generated name is no longer than [Max].
var (
	adjectives = strings.Fields(`agile amber azure bold brave brisk calm coral crisp deft dizzy dusky eager early
		fancy fast fiery fleet glad grand happy hardy icy ivory jade jazzy jolly keen kind lithe lucky lunar
		merry mild minty misty neat neon nifty noble olive perky plush proud quick quiet rapid regal rosy ruby
		sandy sharp shiny silky sleek sly snug solar spry sunny swift tidy vivid witty`)
	nouns = strings.Fields(`adder agama anole apple asp berry boa caiman cobra coil comet dragon eel fang fern gecko
		habu hydra iguana krait lizard loop mamba mango maple melon naga newt otter peach pear pixel
		plum python racer ribbon river scale skink spark spiral sprite taipan tegu turtle viper wyrm wyvern`)
)

// Generate turns 64 secret bytes into names to try in order. The last is for when [Check] has refused the rest.
func Generate(secret []byte) []string {
	var names []string
	for chunk := range slices.Chunk(secret[:56], 4) {
		n := int(binary.BigEndian.Uint32(chunk) >> 1)
		adjective := adjectives[n%len(adjectives)]
		n /= len(adjectives)
		noun := nouns[n%len(nouns)]
		n /= len(nouns)
		names = append(names, fmt.Sprintf("%s-%s-%d", adjective, noun, n%1000))
	}
	return append(names, fmt.Sprintf("snake-%x", secret[56:61]))
}

var generatedForm = regexp.MustCompile(`^(snake-[0-9a-f]{10}|(` +
	strings.Join(adjectives, "|") + `)-(` + strings.Join(nouns, "|") + `)-\d+)$`)

// Generated reports whether a name is one that [Generate] gives.
func Generated(name string) bool { return generatedForm.MatchString(name) }
