// Package scan holds what the C and Pascal front ends share below the tree: places, errors and tokens.
package scan

import "fmt"

// Pos is a place in the source. Both count from 0, and Col in bytes.
type Pos struct{ Line, Col int }

// Error is the reason why a source cannot be lowered.
type Error struct {
	Pos
	Message string
	Limit   bool // the source may be sound, but it is past a limit
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line+1, e.Col+1, e.Message)
}

// Fail gives up on the source. The first error ends a parse, so it unwinds to [Recover].
func Fail(at Pos, format string, args ...any) {
	panic(&Error{Pos: at, Message: fmt.Sprintf(format, args...)})
}

// Exceed fails on a source that is past a limit, which the format names with one %d.
func Exceed(at Pos, format string, limit int) {
	panic(&Error{Pos: at, Message: fmt.Sprintf(format, limit), Limit: true})
}

// Refuse fails on something that the language has and the subset has not.
func Refuse(at Pos, what string) { Fail(at, "%s is not supported", what) }

// Recover stores the error of a [Fail]. It must be deferred.
func Recover(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		*err = cause
	default:
		panic(cause)
	}
}
