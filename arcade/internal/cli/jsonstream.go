package cli

import (
	"encoding/json"
	"fmt"
	"io"
)

// jsonStream prints a JSON object with one list that may be too long for memory, an item at a time.
// Nothing is printed before the first item or the end, so an early error leaves no half of an object.
type jsonStream struct {
	out io.Writer
	// name is the key of the list.
	name string
	// before is nil, or a struct with the members that come before the list.
	before  any
	started bool
}

func (s *jsonStream) add(item any) error {
	var err error
	if s.started {
		_, err = io.WriteString(s.out, ",")
	} else {
		err = s.start()
	}
	if err != nil {
		return err
	}
	return printJSON(s.out, item)
}

// end closes the list and the object. after is nil, or a struct with the members that follow the list.
func (s *jsonStream) end(after any) error {
	if !s.started {
		if err := s.start(); err != nil {
			return err
		}
	}
	tail, err := jsonMembers(after)
	if err != nil {
		return err
	}
	if tail != "" {
		tail = "," + tail
	}
	_, err = fmt.Fprintf(s.out, "]%s}\n", tail)
	return err
}

func (s *jsonStream) start() error {
	head, err := jsonMembers(s.before)
	if err != nil {
		return err
	}
	if head != "" {
		head += ","
	}
	s.started = true
	_, err = fmt.Fprintf(s.out, "{%s%q:[", head, s.name)
	return err
}

// jsonMembers encodes a struct without its outer braces.
func jsonMembers(object any) (string, error) {
	if object == nil {
		return "", nil
	}
	encoded, err := json.Marshal(object)
	if err != nil {
		return "", err
	}
	return string(encoded[1 : len(encoded)-1]), nil
}
