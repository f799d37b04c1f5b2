package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"arcade.example/snake/arcade"
)

// facts runs a call, "WHO: LINE", and lists what a script could rely on. Wording is left out.
// WHO is "local", "guest" or the name of a key.
func (s *site) facts(call string) []string {
	who, line, _ := strings.Cut(call, ": ")
	var (
		o     outcome
		facts []string
	)
	switch who {
	case "local":
		o, facts = s.localWithVariables(line)
	case "guest":
		o = s.guest().run("%s", line)
	default:
		o = s.stranger(who).run("%s", line)
	}
	facts = append(facts, fmt.Sprint("exits ", o.status))
	if o.status != 0 && o.errors != "" {
		facts = append(facts, "explains on standard error")
	}
	var object map[string]any
	if strings.HasSuffix(line, "--help") {
		facts = append(facts, helpFacts(o.out)...)
	} else if json.NewDecoder(strings.NewReader(o.out)).Decode(&object) == nil {
		facts = append(facts, jsonFacts("", object)...)
	}
	slices.Sort(facts)
	return slices.Compact(facts)
}

// localWithVariables runs a line that may start with variables, as in a shell, and may use $DATA.
// It also tells which variables were read, but for those that a flag overrode.
func (s *site) localWithVariables(line string) (outcome, []string) {
	args := strings.Fields(strings.ReplaceAll(line, "$DATA", s.data))
	environment := map[string]string{"ARCADE_DATA": s.data}
	for ; strings.HasPrefix(args[0], "ARCADE_"); args = args[1:] {
		name, value, _ := strings.Cut(args[0], "=")
		environment[name] = value
	}
	var facts []string
	lookup := func(name string) (string, bool) {
		flag := "--" + strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(name, "ARCADE_"), "_", "-"))
		if flag != "--help" && !slices.Contains(args, flag) {
			facts = append(facts, "reads "+name)
		}
		value, found := environment[name]
		return value, found
	}
	var out, complaints bytes.Buffer
	status := arcade.Run(s.Context(), arcade.Process{Args: args, Stdout: &out, Stderr: &complaints, LookupEnv: lookup})
	return outcome{s.T, line, out.String(), complaints.String(), status}, facts
}

var (
	helpCommand = regexp.MustCompile(`(?m)^  ([a-z][a-z-]*)  +[A-Z]|^  ([a-z][a-z-]*) [A-Z][a-z]`)
	helpFlag    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S+)?  .*?(?:\(default (\S+)\))?$`)
)

func helpFacts(help string) (facts []string) {
	for _, found := range helpCommand.FindAllStringSubmatch(help, -1) {
		facts = append(facts, "has the command "+found[1]+found[2])
	}
	for _, found := range helpFlag.FindAllStringSubmatch(help, -1) {
		short, name, value, usual := found[1], found[2], found[3], found[4]
		facts = append(facts, name+map[bool]string{true: " is a switch", false: " takes a value"}[value == ""])
		if short != "" {
			facts = append(facts, name+" is also "+short)
		}
		if usual != "" {
			facts = append(facts, name+" defaults to "+usual)
		}
	}
	return facts
}

// choiceField matches the fields whose values are names that a script would compare with.
var choiceField = regexp.MustCompile(`\.(action|direction|end|mode|outcome|period|role|status)$`)

func jsonFacts(path string, value any) (facts []string) {
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			facts = append(facts, jsonFacts(path+"."+name, field)...)
		}
		return facts
	case []any:
		for _, item := range value {
			facts = append(facts, jsonFacts(path+"[]", item)...)
		}
		return append(facts, path+" is a list")
	case string:
		if choiceField.MatchString(path) {
			return []string{fmt.Sprintf("%s can be %q", path, value)}
		} else if _, err := time.Parse(time.RFC3339, value); err == nil {
			return []string{path + " is a time"}
		}
		return []string{path + " is a string"}
	case float64:
		return []string{path + " is a number"}
	case bool:
		return []string{path + " is true or false"}
	}
	return []string{path + " is null"}
}
