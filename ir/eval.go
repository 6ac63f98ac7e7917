package ir

import (
	"cmp"
	"math"

	"quad/internal/message"
)

// The faults of arithmetic. They are pointers, so that [errors.Is] can tell them apart.
var (
	ErrDivisionByZero error = new(message.New("fault.division-by-zero", "division by zero").With())
	ErrNotWhole       error = new(message.New("fault.not-whole", "a whole number is needed").With())
	ErrText           error = new(message.New("fault.text", "this operation cannot take a text").With())
	ErrTextAsNumber   error = new(message.New("fault.text-as-number", "a text that was in a variable declared as a number cannot be joined").With())
)

// Eval computes a op b, or op a for a unary operation, for which b must be the zero Value.
// The interpreter and every rewrite that folds call it, so they agree.
func Eval(m Numbers, op Op, a, b Value) (Value, error) {
	switch {
	case op == Copy:
		return a, nil
	case a.Kind == TextKind || b.Kind == TextKind:
		return Value{}, ErrText
	case op.IsComparison():
		return Bool(Compare(m, op, a, b)), nil
	}
	switch op {
	case Not:
		return Bool(!a.True()), nil
	case And:
		return Bool(a.True() && b.True()), nil
	case Or:
		return Bool(a.True() || b.True()), nil
	case ToInt:
		return m.Convert(IntType, a), nil
	case ToReal:
		return m.Convert(RealType, a), nil
	case Sqrt:
		return m.Fit(Real(math.Sqrt(a.Float()))), nil
	case Complement, Shl, Shr, BitAnd, BitOr, BitXor:
		return evalBits(m, op, a, b)
	}
	if moved, ok := moveAddress(m, op, a, b); ok {
		return moved, nil
	}
	if a.Kind == RealKind || b.Kind == RealKind {
		return evalReals(m, op, a.Float(), b.Float())
	}
	return evalInts(m, op, a.numeric(), b.numeric())
}

// Compare reports whether the comparison op holds of a and b.
func Compare(m Numbers, op Op, a, b Value) bool {
	order := cmp.Compare(a.N, b.N)
	switch {
	case a.Kind == RealKind || b.Kind == RealKind:
		x, y := a.Float(), b.Float()
		if math.IsNaN(x) || math.IsNaN(y) {
			return op == Ne
		}
		order = cmp.Compare(x, y)
		if order == 0 && m == Reals {
			order = cmp.Compare(a.Kind, b.Kind) // an exact integer that rounds up to 2^63 is below it
		}
	case a.Object != b.Object:
		order = cmp.Compare(a.Object, b.Object)
	}
	switch op {
	case Lt:
		return order < 0
	case Le:
		return order <= 0
	case Gt:
		return order > 0
	case Ge:
		return order >= 0
	case Eq:
		return order == 0
	}
	return order != 0
}

// moveAddress adds a whole number to an address, or takes one from it.
func moveAddress(m Numbers, op Op, a, b Value) (Value, bool) {
	if op == Add && b.Kind == AddressKind {
		a, b = b, a
	}
	if a.Kind != AddressKind || b.Kind == AddressKind || op != Add && op != Sub {
		return a, false
	}
	offset, whole := b.Whole()
	if op == Sub {
		offset = -offset
	}
	a.N = m.Wrap(a.N + offset)
	return a, whole
}

func evalInts(m Numbers, op Op, x, y int64) (Value, error) {
	if y == 0 && (op == Quo || op == Div || op == Mod) {
		return Value{}, ErrDivisionByZero
	}
	var n int64
	exact := true
	switch op {
	case Neg:
		n, exact = -x, x != math.MinInt64
	case Abs:
		n, exact = max(x, -x), x != math.MinInt64
	case Pow:
		return powerOfInts(m, x, y)
	case Add:
		n = x + y
		exact = (n > x) == (y > 0)
	case Sub:
		n = x - y
		exact = (n < x) == (y > 0)
	case Mul:
		n = x * y
		exact = m != Reals || x == 0 || n/x == y && (x != -1 || y != math.MinInt64)
	case Quo, Div:
		n = x / y
		exact = (op == Div || n*y == x) && (x != math.MinInt64 || y != -1)
	case Mod:
		n = x % y
	}
	if m == Reals && !exact {
		return evalReals(m, op, float64(x), float64(y))
	}
	return Int(m.Wrap(n)), nil
}

func evalReals(m Numbers, op Op, x, y float64) (Value, error) {
	if m == Reals && (y == 0 && (op == Quo || op == Div || op == Mod) || op == Pow && x == 0 && y < 0) {
		return Value{}, ErrDivisionByZero
	}
	var f float64
	switch op {
	case Neg:
		f = -x
	case Abs:
		f = math.Abs(x)
	case Pow:
		f = powerOfReals(x, y)
	case Add:
		f = x + y
	case Sub:
		f = x - y
	case Mul:
		f = x * y
	case Quo:
		f = x / y
	case Div:
		f = math.Trunc(x / y)
	case Mod:
		f = math.Mod(x, y)
	}
	return m.Fit(Real(f)), nil
}

func evalBits(m Numbers, op Op, a, b Value) (Value, error) {
	x, wholeA := a.Whole()
	y, wholeB := b.Whole()
	if !wholeA || !wholeB {
		return Value{}, ErrNotWhole
	}
	x = m.Wrap(x)
	count := y & (m.Width() - 1)
	var n int64
	switch op {
	case Complement:
		n = ^x
	case Shl:
		n = x << count
		if m == Reals && n>>count != x {
			return m.Fit(Real(math.Ldexp(float64(x), int(count)))), nil
		}
	case Shr:
		n = x >> count
	case BitAnd:
		n = x & y
	case BitOr:
		n = x | y
	case BitXor:
		n = x ^ y
	}
	return Int(m.Wrap(n)), nil
}
