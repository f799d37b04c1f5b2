package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
)

// longList prints a JSON object with one list that may be too long to hold, an item at a time.
// Nothing is printed before the first item or the end, so an early error leaves no half of an object.
type longList struct {
	out  io.Writer
	name string
	// before, unless nil, holds the members that come before the list.
	before  any
	started bool
}

func (l *longList) add(item any) error {
	if err := l.start(","); err != nil {
		return err
	}
	return printJSON(l.out, item)
}

// end closes the list, and the object with the members of after, unless that is nil.
func (l *longList) end(after any) error {
	if err := l.start(""); err != nil {
		return err
	}
	rest, err := members(after, ",%s")
	if err == nil {
		_, err = fmt.Fprintf(l.out, "]%s}\n", rest)
	}
	return err
}

// start opens the list, or else prints the separator.
func (l *longList) start(separator string) error {
	if !l.started {
		head, err := members(l.before, "%s,")
		if err != nil {
			return err
		}
		l.started, separator = true, fmt.Sprintf("{%s%q:[", head, l.name)
	}
	_, err := io.WriteString(l.out, separator)
	return err
}

// members encodes each member of a struct or a map, and lays it out in a format.
func members(object any, format string) (text []byte, err error) {
	encoded, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	in := json.NewDecoder(bytes.NewReader(encoded))
	for _, err = in.Token(); err == nil && in.More(); {
		var value json.RawMessage
		name, _ := in.Token() // Decode fails too if this does
		err = in.Decode(&value)
		text = fmt.Appendf(text, format, fmt.Sprintf("%q:%s", name, value))
	}
	return text, err
}
