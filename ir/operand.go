package ir

// OperandKind tells the sorts of [Operand] apart.
type OperandKind uint8

// The kinds of operand.
const (
	Absent       OperandKind = iota
	NameOperand              // x
	ConstOperand             // 5 or 2.5
	AddrOperand              // &x or addr(x); also the bare name of an array, which stands for its address
	DerefOperand             // *x inside a larger statement, as NJU IR allows; plain x := *p is a Load
	TextOperand              // "text"
)

// Operand is a value that a statement reads. It is comparable, and the zero Operand is absent.
type Operand struct {
	Kind      OperandKind
	valueKind Kind
	low, high uint32 // two halves, so that a Quad packs tightly
}

// Name makes the operand x.
func Name(x Var) Operand { return Operand{Kind: NameOperand, low: uint32(x)} }

// Addr makes the operand &x.
func Addr(x Var) Operand { return Operand{Kind: AddrOperand, low: uint32(x)} }

// Deref makes the operand *x.
func Deref(x Var) Operand { return Operand{Kind: DerefOperand, low: uint32(x)} }

// Text makes the operand for the string at an index of [Procedure.Texts].
func Text(index int) Operand { return Operand{Kind: TextOperand, low: uint32(index)} }

// Const makes the operand for a number, which must have been through [Numbers.Fit] or come from [Eval].
func Const(v Value) Operand {
	return Operand{Kind: ConstOperand, valueKind: v.Kind, low: uint32(v.N), high: uint32(v.N >> 32)}
}

// IntConst makes the operand for an integer.
func IntConst(n int64) Operand { return Const(Int(n)) }

// Var is the variable of a name, address or dereference.
func (o Operand) Var() Var { return Var(o.low) }

// TextIndex is the index of a text in [Procedure.Texts].
func (o Operand) TextIndex() int { return int(o.low) }

// Value is the number of a constant. An absent operand gives the zero Value, as [Eval] wants it.
func (o Operand) Value() Value {
	return Value{Kind: o.valueKind, N: int64(o.high)<<32 | int64(o.low)}
}

// Reads gives the variable whose value the operand reads, or NoVar.
func (o Operand) Reads() Var {
	if o.Kind == NameOperand || o.Kind == DerefOperand {
		return o.Var()
	}
	return NoVar
}

// Mentions gives the variable that the operand names in any way, or NoVar.
func (o Operand) Mentions() Var {
	if o.Kind == AddrOperand {
		return o.Var()
	}
	return o.Reads()
}
