package term

import (
	"cmp"
	"regexp"
	"strings"
)

// Depth is how many colours a terminal has.
type Depth uint8

// The depths. Plain is ASCII without any colour or attribute.
const (
	Plain Depth = iota
	Colors16
	Colors256
	TrueColor
)

// Charset is the set of characters that a terminal can be trusted to show at the expected width.
type Charset uint8

// The charsets. Unambiguous leaves out lines, arrows and blocks, which East Asian terminals may make two columns wide.
const (
	Unicode Charset = iota
	Unambiguous
	ASCII
)

// Capabilities are what a terminal can show.
type Capabilities struct {
	Depth   Depth
	Charset Charset
	// Dumb means that it cannot move its cursor, and so has no screen to draw on.
	Dumb bool
}

// These patterns match values of TERM. A terminal's depth is that of its terminfo entry, unless it is known to do more.
var (
	dumbTerminal = regexp.MustCompile(`^(dumb|unknown|glasstty)\b`)
	monochrome   = regexp.MustCompile(`^$|^(vt|wy|att|hp|tvi|adm|tek|qvt)\d|^(sun|aaa|ansi-mini|xterm-(old|r5|r6))$|` +
		`-(m|m1|m2|mono|nc)(-|$)`)
	trueColor = regexp.MustCompile(`direct|truecolor|24bit|kitty|ghostty|alacritty|wezterm|^(foot|contour|rio)\b`)
	colors256 = regexp.MustCompile(`256col|^(nsterm|iterm2?|mintty|ms-terminal|vscode|` +
		`terminator|terminology|termite|scrt|securecrt|absolute|domterm)(\.app)?$`)

	// unicodeLocale names UTF-8, or only a language: such a locale is nearly always UTF-8 too.
	unicodeLocale   = regexp.MustCompile(`utf-?8|^[a-z]{2,3}(_[a-z0-9]+)?(@.*)?$`)
	eastAsianLocale = regexp.MustCompile(`^(ja|ko|zh)([_.]|$)`)
)

// Detect works out a terminal's capabilities from the client's TERM and environment alone. Asking the
// terminal would cost a round trip, and put its answers among the keys.
func Detect(name string, environment []string) Capabilities {
	variables := map[string]string{}
	for _, variable := range environment {
		key, value, _ := strings.Cut(variable, "=")
		variables[key] = strings.ToLower(value)
	}
	name = strings.ToLower(name)
	can := Capabilities{Depth: Colors16, Dumb: dumbTerminal.MatchString(name)}
	claimsTrueColor := trueColor.MatchString(name) || trueColor.MatchString(variables["COLORTERM"])
	// GNU screen passes on the claim of the terminal around it, but before version 5 it garbles true colour.
	inScreen := strings.HasPrefix(name, "screen")
	switch {
	case can.Dumb || variables["NO_COLOR"] != "" || monochrome.MatchString(name):
		can.Depth = Plain
	case claimsTrueColor && !inScreen:
		can.Depth = TrueColor
	case claimsTrueColor || colors256.MatchString(name):
		can.Depth = Colors256
	}
	// Many clients send no locale, and nearly all of those speak UTF-8.
	locale := cmp.Or(variables["LC_ALL"], variables["LC_CTYPE"], variables["LANG"], "utf-8")
	switch {
	case !unicodeLocale.MatchString(locale):
		can.Charset = ASCII
	case eastAsianLocale.MatchString(locale):
		can.Charset = Unambiguous
	}
	return can
}
