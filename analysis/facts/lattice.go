package facts

import "quad/ir"

// Lattice is an element of the lattice of constant propagation: what is sure about a value.
type Lattice struct {
	n     int64 // the bits of a constant, or the Object of an address
	shape shape
	kinds kinds
}

// grade is a Lattice without its n, which most have no use for.
type grade struct {
	shape shape
	kinds kinds
}

// shape runs from most known to least.
type shape uint8

const (
	unseen   shape = iota // no run has been found to produce the value
	constant              // one number
	number                // some number, and no address
	address               // an address within one object
	anything
)

// kinds is the set of kinds that a value may have. An address counts as an integer.
type kinds uint8

const (
	integers kinds = 1 << iota
	reals32        // the reals that 32 bits can hold
	otherReals
	texts // only where a text of the procedure itself is seen to arrive
	reals = reals32 | otherReals
	both  = integers | reals
)

// Object is something in memory: a variable or an array, or all that one alloc statement makes.
type Object int32

// NoObject is no object, or one that is not known.
const NoObject Object = 0

// Named gives the object of a variable or array.
func Named(x ir.Var) Object { return Object(x) }

// Allocated gives the object of an alloc statement.
func Allocated(s ir.Stmt) Object { return Object(-1 - s) }

// Var gives the variable of a named object, and otherwise NoVar.
func (o Object) Var() ir.Var { return ir.Var(max(o, 0)) }

// Alloc gives the statement that makes an object that has no name.
func (o Object) Alloc() ir.Stmt { return ir.Stmt(-1 - o) }

func constantOf(v ir.Value) Lattice {
	if v.IsReal32() {
		return Lattice{v.N, constant, reals32}
	}
	if v.Kind == ir.RealKind {
		return Lattice{v.N, constant, reals}
	}
	return Lattice{v.N, constant, integers}
}

func addressOf(o Object) Lattice { return Lattice{int64(o), address, integers} }

// What is known of an unknown number, and of a text.
var (
	anyNumber    = Lattice{0, anything, both}
	textConstant = Lattice{0, anything, both | texts}
)

// Const gives the value if it is always the same number.
func (k Lattice) Const() (ir.Value, bool) {
	if k.IsReal() {
		return ir.Value{Kind: ir.RealKind, N: k.n}, k.shape == constant
	}
	return ir.Int(k.n), k.shape == constant
}

// Is reports whether the value is always that integer.
func (k Lattice) Is(n int64) bool { return k == Lattice{n, constant, integers} }

// IsInt reports whether the value is always an integer or an address, and so never a real.
func (k Lattice) IsInt() bool { return k.kinds == integers }

// IsReal reports whether the value is always a real.
func (k Lattice) IsReal() bool { return k.kinds == reals || k.kinds == reals32 }

// IsNumber reports whether the value is never an address.
func (k Lattice) IsNumber() bool { return k.shape == constant || k.shape == number }

// Object gives the object that the value always points into, or NoObject.
func (k Lattice) Object() Object {
	if k.shape == address {
		return Object(k.n)
	}
	return NoObject
}

// Fits reports whether assigning the value to a variable of type t leaves it as it is.
func (k Lattice) Fits(m ir.Numbers, t ir.Type) bool {
	return t == ir.Undeclared || t == ir.IntType && k.IsInt() || t == ir.RealType && (k.IsReal() || m == ir.Reals) ||
		t == ir.Real32Type && k.kinds == reals32
}

// meet gives what is sure of a value that is either k or other.
func (k Lattice) meet(other Lattice) Lattice {
	switch {
	case k == other || other.shape == unseen:
		return k
	case k.shape == unseen:
		return other
	case k.IsNumber() && other.IsNumber():
		return Lattice{0, number, k.kinds | other.kinds}
	case k.shape == address && k.Object() == other.Object():
		return Lattice{k.n, address, k.kinds | other.kinds}
	}
	return Lattice{0, anything, k.kinds | other.kinds}
}

// converted gives what a variable of type t holds once k is assigned to it.
func (k Lattice) converted(m ir.Numbers, t ir.Type) Lattice {
	if k.Fits(m, t) {
		return k
	}
	if v, ok := k.Const(); ok {
		return constantOf(m.Convert(t, v))
	}
	switch {
	case k.kinds&texts != 0:
	case m == ir.Reals || t.IsReal() && k.shape == address:
		k.kinds = both // a number past 64 bits stays a double, and an address stays whole
	case t == ir.IntType:
		k.kinds = integers
	case t == ir.Real32Type:
		k.kinds = reals32
	default:
		k.kinds = reals
	}
	return k
}

// compute gives what is sure of a op b. For a unary operation b is the constant 0.
func compute(m ir.Numbers, op ir.Op, a, b Lattice) Lattice {
	if a.shape == constant && b.shape == constant {
		x, _ := a.Const()
		y, _ := b.Const()
		if v, err := ir.Eval(m, op, x, y); err == nil {
			return constantOf(v)
		}
	}
	switch op {
	case ir.Copy:
		return a
	case ir.ToInt:
		return a.converted(m, ir.IntType)
	case ir.ToReal:
		return a.converted(m, ir.RealType)
	case ir.Add, ir.Sub:
		return sum(m, op, a, b)
	case ir.Sqrt:
		return Lattice{0, number, both}.converted(m, ir.RealType)
	case ir.Neg, ir.Abs, ir.Mul, ir.Quo, ir.Div, ir.Mod, ir.Pow:
		return Lattice{0, number, arithmeticKinds(m, op, a, b)}
	case ir.Shl:
		if m == ir.Reals {
			return Lattice{0, number, both}
		}
	}
	return Lattice{0, number, integers}
}

func arithmeticKinds(m ir.Numbers, op ir.Op, a, b Lattice) kinds {
	if m == ir.Reals && (op != ir.Mod || a.kinds|b.kinds != integers) {
		return both // a whole result may pass 64 bits, and two fractions may give a whole number
	}
	if (a.kinds|b.kinds)&reals != 0 {
		return a.kinds&b.kinds&integers | reals
	}
	return a.kinds & b.kinds & integers
}

// sum follows addresses through + and -. The sum of two addresses means nothing, so what is added to one is a number.
func sum(m ir.Numbers, op ir.Op, a, b Lattice) Lattice {
	result := Lattice{0, anything, arithmeticKinds(m, op, a, b) | (a.kinds|b.kinds)&texts}
	if op == ir.Add && b.shape == address {
		a, b = b, a
	}
	switch {
	case a.IsNumber() && b.IsNumber(), op == ir.Sub && b.shape == address:
		result.shape = number
	case a.shape == address && (op == ir.Add || b.IsNumber()):
		return Lattice{a.n, address, a.kinds | b.kinds}
	}
	return result
}
