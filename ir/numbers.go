package ir

import (
	"math"
	"slices"
)

// Numbers is a file's arithmetic. The zero value means that none was chosen.
type Numbers uint8

// The number modes.
const (
	Reals Numbers = iota + 1 // one kind of number, as in school: nothing wraps
	Int64                    // integers and doubles, as in C
	Int32
)

var numbersNames = []string{Reals: "real", Int64: "int64", Int32: "int32"}

func (m Numbers) String() string { return numbersNames[m] }

// ParseNumbers reads the name of a mode.
func ParseNumbers(name string) (mode Numbers, ok bool) {
	i := slices.Index(numbersNames, name)
	return Numbers(max(i, 0)), i > 0
}

// Width is the number of bits in an integer.
func (m Numbers) Width() int64 {
	if m == Int32 {
		return 32
	}
	return 64
}

// Wrap cuts an integer to the mode's width.
func (m Numbers) Wrap(n int64) int64 {
	if m == Int32 {
		return int64(int32(n))
	}
	return n
}

// Fit gives a constant or an input the form in which the mode holds it.
func (m Numbers) Fit(v Value) Value {
	switch {
	case v.Kind == IntKind:
		return Int(m.Wrap(v.N))
	case v.Kind == RealKind && m == Reals:
		if n, ok := v.Whole(); ok {
			return Int(n)
		}
	}
	return v
}

// Type is what a variable was declared as.
type Type uint8

// The declared types.
const (
	Undeclared Type = iota
	IntType
	RealType
	Real32Type // a real that is rounded to 32 bits, as C's float
)

var typeNames = [...]string{IntType: "int", RealType: "real", Real32Type: "real32"}

// String gives the word that declares the type.
func (t Type) String() string { return typeNames[t] }

// IsReal reports whether the type is a real of either size.
func (t Type) IsReal() bool { return t == RealType || t == Real32Type }

// Convert gives what a variable of type t holds once v is assigned to it. It never faults: a real too large
// for an integer gives the nearest one, NaN gives 0, and addresses and text pass unchanged.
func (m Numbers) Convert(t Type, v Value) Value {
	switch {
	case t == RealType && v.Kind == IntKind && m != Reals:
		return Real(v.Float())
	case t == Real32Type && (v.Kind == IntKind || v.Kind == RealKind):
		return m.Fit(Real(v.Float32()))
	case t == IntType && v.Kind == RealKind:
		return m.truncate(v.Float())
	case t != Undeclared && v.Kind == TextKind:
		v.N |= AsNumber
	}
	return v
}

// AsNumber marks the N of a text that a variable declared as a number has held. Rewrites trust the declaration,
// so such a text cannot be joined.
const AsNumber = 1 << 62

func (m Numbers) truncate(f float64) Value {
	largest := int64(math.MaxInt64) >> (64 - m.Width())
	switch {
	case math.IsNaN(f):
		return Int(0)
	case m == Reals:
		return m.Fit(Real(math.Trunc(f)))
	case f >= float64(largest):
		return Int(largest)
	case f <= float64(-largest-1):
		return Int(-largest - 1)
	}
	return Int(int64(f))
}
