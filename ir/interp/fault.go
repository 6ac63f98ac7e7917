package interp

import (
	"errors"
	"fmt"
)

// Fault is why a run stopped at a statement.
type Fault struct {
	Place
	Cause error
}

func (f *Fault) Error() string { return f.Cause.Error() }
func (f *Fault) Unwrap() error { return f.Cause }

// Limit is the cause of a fault that says nothing about the program but that it needs more.
type Limit struct {
	Max  int64
	Unit Unit
}

// Unit is what a limit counts.
type Unit string

// The units.
const (
	Statements Unit = "statements"
	Calls      Unit = "nested calls"
	Cells      Unit = "cells of memory"
)

func (l *Limit) Error() string { return fmt.Sprintf("stopped at the limit of %d %s", l.Max, l.Unit) }

// Causes that callers tell apart.
var (
	ErrUncaught = errors.New("an exception is thrown, and nothing catches it")
	ErrNoEntry  = errors.New("there is no main and no top-level code")
	ErrSketch   = errors.New("a sketch is a flow graph without code, so it cannot be run")
)

var (
	errOutOfFuel = errors.New("out of fuel")
	errNoInput   = errors.New("no input is left to read")
	errFreed     = errors.New("the memory was already freed")
	errNotHeap   = errors.New("only an address that alloc gave can be freed")
	errInvalid   = errors.New("this statement has an error")
)
