// Package ir is the one form of a program that every notation is read into, and its meaning.
// It knows no text: ir/syntax maps statements to lines and back.
package ir

// Op is what a statement does.
type Op uint8

// The operations, with the fields of [Quad] that each uses.
const (
	Nop Op = iota

	Copy       // Dst := A
	Neg        // Dst := -A
	Not        // Dst := not A
	Complement // Dst := ~A
	ToInt      // Dst := int A
	ToReal     // Dst := real A
	Sqrt       // Dst := sqrt(A), which is a real, and NaN below 0
	Abs        // Dst := abs(A)

	Add // Dst := A + B, and so on down to Ne
	Sub
	Mul
	Quo // "/", whose meaning depends on the number mode
	Div // "div", which always truncates
	Mod
	Pow // "**"; whole powers of integers are exact, and wrap as Mul does
	Shl
	Shr
	BitAnd
	BitOr
	BitXor
	And
	Or
	Lt
	Le
	Gt
	Ge
	Eq
	Ne

	Load    // Dst := A[B], or Dst := *A without B
	Store   // A[B] := C, or *A := C without B
	Alloc   // Dst := alloc A
	Free    // free A
	Reserve // DEC x n, with A the address of x and B the size
	Phi     // Dst := φ(List.Args), with an operand for each predecessor of its block, in their order

	Goto   // goto Target
	If     // if A Rel B goto Target, or if A goto Target when Rel is Nop
	Choose // if ? goto Target: an If whose A is the next number of the input
	Arg    // push A for a later call
	Call   // Dst := call List.Callee(List.Args); Dst may be NoVar
	Return // return A; A may be absent
	Throw
	Halt
	Catch // opens a handler; see [Procedure.Land]

	Read     // read Dst
	ReadChar // Dst := the next byte of the input that Read also takes from, or -1 at its end
	Write    // write List.Args; spelled as a call it may have a Dst, which gets 0 or, with a Format, the count of bytes

	Invalid // a line that could not be read
)

var opNames = [...]string{
	Nop: "nop", Copy: ":=", Neg: "minus", Not: "not", Complement: "~", ToInt: "int", ToReal: "real",
	Sqrt: "sqrt", Abs: "abs", Pow: "**", ReadChar: "getchar",
	Add: "+", Sub: "-", Mul: "*", Quo: "/", Div: "div", Mod: "mod", Shl: "<<", Shr: ">>",
	BitAnd: "&", BitOr: "|", BitXor: "^", And: "and", Or: "or",
	Lt: "<", Le: "<=", Gt: ">", Ge: ">=", Eq: "==", Ne: "!=",
	Load: "=[]", Store: "[]=", Alloc: "alloc", Free: "free", Reserve: "DEC",
	Phi: "φ", Choose: "if", Goto: "goto", If: "if", Arg: "param", Call: "call", Return: "return", Throw: "throw", Halt: "halt",
	Catch: "catch", Read: "read", Write: "write", Invalid: "?",
}

func (op Op) String() string { return opNames[op] }

// Computes reports whether [Eval] gives the operation's result.
func (op Op) Computes() bool { return Copy <= op && op <= Ne }

// OnlyAssigns reports whether the statement does nothing but assign its Dst, and perhaps fault.
func (op Op) OnlyAssigns() bool { return Copy <= op && op <= Load || op == Alloc }

// IsUnary reports whether the operation computes from A alone. Copy does.
func (op Op) IsUnary() bool { return Copy <= op && op <= Abs }

// IsBinary reports whether the operation computes from A and B.
func (op Op) IsBinary() bool { return Add <= op && op <= Ne }

// IsComparison reports whether the operation is one of Lt to Ne.
func (op Op) IsComparison() bool { return Lt <= op && op <= Ne }

// IsJump reports whether the statement goes to its Target.
func (op Op) IsJump() bool { return Goto <= op && op <= Choose }

// IsBranch reports whether the statement is a jump that may also fall through.
func (op Op) IsBranch() bool { return op == If || op == Choose }

// FallsThrough reports whether the next statement can follow this one.
func (op Op) FallsThrough() bool { return op != Goto && op != Return && op != Throw && op != Halt }

// Commutes reports whether A and B may change places, if they are no texts.
func (op Op) Commutes() bool {
	switch op {
	case Add, Mul, BitAnd, BitOr, BitXor, And, Or, Eq, Ne:
		return true
	}
	return false
}

// Mirrored gives the comparison that holds of (b, a) when op holds of (a, b).
func (op Op) Mirrored() Op { return [...]Op{Gt, Ge, Lt, Le, Eq, Ne}[op-Lt] }

// Inverted gives the opposite comparison. For an order that is only right where neither side is NaN.
func (op Op) Inverted() Op { return [...]Op{Ge, Gt, Le, Lt, Ne, Eq}[op-Lt] }
