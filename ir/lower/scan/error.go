// Package scan holds what the C and Pascal front ends share below the tree: places, errors and tokens.
package scan

import "fmt"

// Pos is a place in the source. Both count from 0, and Col in bytes.
type Pos struct{ Line, Col int }

// Error is the reason why a source cannot be lowered.
type Error struct {
	Pos
	Message string
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line+1, e.Col+1, e.Message)
}

// Fail gives up on the source. The first error ends a parse, so it unwinds to [Recover].
func Fail(at Pos, format string, args ...any) {
	panic(&Error{at, fmt.Sprintf(format, args...)})
}

// Refuse fails on something that the language has and the subset has not.
func Refuse(at Pos, what string) { Fail(at, "%s is not supported", what) }

// Recover, when deferred, stores the error of a [Fail].
func Recover(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		*err = cause
	default:
		panic(cause)
	}
}
