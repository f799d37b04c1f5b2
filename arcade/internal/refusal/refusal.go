// Package refusal holds the one kind of error whose text is safe to show to anyone.
package refusal

import (
	"errors"
	"fmt"
)

// Code is the kind of a refusal. A front end chooses its status by the code, and never reads the text.
type Code int

const (
	// NotFound means that the thing does not exist, or that the caller may not see it.
	NotFound Code = iota + 1
	// Invalid means that the request itself has a mistake.
	Invalid
	// Denied means that the caller may not do this.
	Denied
	// Conflict means that the request does not fit the present state of things.
	Conflict
	// TooMany means that the caller has reached a limit.
	TooMany
	// Unavailable means that the arcade cannot serve the request just now.
	Unavailable
	// Internal means a fault in the arcade, which trying again may not cure.
	Internal
)

// Error says why the arcade will not do something. Other errors may hold paths or hosts, and go to the log.
// Errors compare by value, so one that is kept in a variable works with [errors.Is].
type Error struct {
	Code Code
	// Message says what is wrong, and makes sense without the advice.
	Message string
	// Advice, if there is any, says what someone at a terminal can do about it.
	Advice string
}

// New returns a refusal with a formatted message and no advice.
func New(code Code, format string, args ...any) Error {
	return Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// WithAdvice returns a copy of the refusal with formatted advice.
func (e Error) WithAdvice(format string, args ...any) Error {
	e.Advice = fmt.Sprintf(format, args...)
	return e
}

// Error returns the message and the advice as one sentence.
func (e Error) Error() string {
	if e.Advice == "" {
		return e.Message
	}
	return e.Message + ": " + e.Advice
}

// In finds the refusal that err is or wraps.
func In(err error) (Error, bool) { return errors.AsType[Error](err) }
