// Package refusal holds the one kind of error whose text is safe to show to anyone.
package refusal

import (
	"errors"
	"fmt"
)

// Error says why the arcade will not do something. Other errors may hold paths or hosts, and go to the log.
type Error string

func (e Error) Error() string { return string(e) }

// Errorf formats an [Error].
func Errorf(format string, args ...any) error { return Error(fmt.Sprintf(format, args...)) }

// In finds the refusal that err is or wraps.
func In(err error) (Error, bool) { return errors.AsType[Error](err) }
