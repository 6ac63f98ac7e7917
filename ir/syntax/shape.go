package syntax

import "quad/ir"

// Span is a run of bytes in one line.
type Span struct{ Start, End int }

// Empty reports whether the span holds nothing.
func (s Span) Empty() bool { return s.Start == s.End }

// Of gives the span's part of its line.
func (s Span) Of(line string) string { return line[s.Start:s.End] }

// On places the span on a line.
func (s Span) On(line int) Range { return Range{Pos{line, s.Start}, Pos{line, s.End}} }

// Kind is what the body of a line is.
type Kind uint8

// The kinds of line. Only a Statement or a Broken line is a Quad, and a Catch.
const (
	Empty       Kind = iota // nothing but a number, labels or a comment
	Statement               // see [Meaning]
	Broken                  // it cannot be read
	Prose                   // it cannot be read and is like no statement: a title, if it stands around the code
	Decoration              // a rule, or a bracket around a list of tuples
	HeaderRow               // op, arg1, arg2, result
	Directive               // .numbers real
	Declaration             // int i, n: the names are the List
	Formal                  // receives the parameter Dst
	Receiver                // par Dst RET: where the next call's result goes
	Ignored                 // PopParams 4
	Word                    // a Name alone: a procedure or a label, if the file uses it as one
	Node                    // of a sketch: Name -> List
	Header                  // opens the procedure Name; its parameters or displays are the List
	Prologue                // BeginFunc: makes a procedure of the label before it
	Footer                  // end_block
	Display                 // Name: display {
	VTable                  // opens a list that runs to a line with only ";"
	Open                    // {
	Close                   // }
	Try                     // try {
	Catch                   // } catch() {
	LoopStart               // wh
	BranchEnd               // ie
)

// Family is a way to lay out a statement.
type Family uint8

// The families.
const (
	Statements Family = iota // x := a + b
	Tuples                   // (+, a, b, x)
	Table                    // +  a  b  x
	families
)

// Role is what a part of a statement is for. The first four are the fields of an [ir.Quad].
type Role uint8

// The roles.
const (
	Dst Role = iota
	A
	B
	C
	Target // of a jump
	Name   // of the callee, the procedure, the display or the node
	Count  // of the arguments pushed for a call
	roles
)

// Form is the way in which a part is written.
type Form uint8

// The forms.
const (
	Missing  Form = iota
	Plain         // x
	Address       // &x or addr(x)
	Pointee       // *x
	Constant      // 5, #5, 2.5 or true
	Quoted        // "text"
	Numeral       // a statement's number: (3), 3: or 3'
)

// Part is an operand, a label or another name in a line.
type Part struct {
	Span        // all of it: &x, #5, (3), L1:
	Core Span   // the name or the number alone: x, 5, 3, L1
	Text string // the core with look-alikes made plain, or the string that a Quoted part stands for
	Form Form
}

// Declared is a part of a list, with what a declaration or a header says of it.
type Declared struct {
	Part
	Type   ir.Type
	Traits ir.Traits
}

// Marker is the part that a jump plays in structured code.
type Marker uint8

// The markers that are jumps. [LoopStart] and [BranchEnd] are the other two.
const (
	LoopTest   Marker = iota + 1 // do
	LoopEnd                      // we
	BranchTest                   // if
	BranchElse                   // el
	FlagTest                     // a == b, on a line of its own: it skips the next line, which is one of these two
	FlagClear                    // BZ L
	FlagSet                      // BNZ L
)

// Meaning is what a line says, apart from its operands.
type Meaning struct {
	Kind    Kind
	Op, Rel ir.Op
	Marker  Marker
	Flags   Flags
}

// Flags refine a [Meaning].
type Flags uint16

// The flags.
const (
	Negated    Flags = 1 << iota // If: it jumps when the test fails
	ByRef                        // Arg: by reference
	LastFirst                    // Call: the last argument pushed is the first parameter
	Listed                       // Call, Header, Prologue: it has a list in brackets, even an empty one
	Indirect                     // Call: ACall, whose one listed operand is the callee's address
	Indexed                      // Load, Store, Add: A is written with the index B
	MayReceive                   // Arg: it is spelled "param", which receives in NJU IR
	MayJump                      // a comparison or a copy that is a jump where the file's comparisons are
	Braced                       // Header: it ends with {
	Displayed                    // Header: the notes' func(L0, L1, int, @1); the result is Dst
	Function                     // Header: FUNCTION name :
	Closes                       // Catch: the line starts with the } of its try
	Closed                       // the line ends with the } of what it opens
	Fetches                      // Copy: GETRETVAL x, which takes the result of the call before it
)

// Has reports whether any of the flags is in the set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Shape is one line, taken apart. It is what the line says by itself: the file may yet make a built-in of a call,
// a jump of a comparison or a procedure of a label. Spans that the line lacks are empty.
type Shape struct {
	Meaning
	Indent    Span
	Number    Part   // it lies inside the body where it is a cell of a bracketed or piped row
	Labels    []Part // LABEL L : and (label, _, _, L) are Empty lines with one label, whose Span is the body
	Body      Span
	Semicolon Span
	Comment   Span // from its // or # to the end of the line

	Parts    [roles]Part // by Role; a row may fill several from one cell, or one from no cell
	List     []Declared
	Assign   Span    // := or = or <-
	Operator Span    // of an infix statement, or the word that leads a row or a call
	Keywords []Span  // the words that are no names, in order
	Result   ir.Type // of the Dst of a Header or a Formal

	Family    Family
	Row       *Row   // the spelling of a body that is an operator and its fields; nil for infix
	Cells     []Cell // such a body's cells, the operator first, blank ones included
	Separator byte   // between the cells: ',', ';', '|', '~', '\t' or ' '

	flaw flaw
}

// Cell is one field of a row as it is written, with its quotes if it has any.
type Cell struct {
	Span
	Blank bool
	from  int // where its content lies in the folded line
	to    int
}

// flaw is why a line cannot be read, or has two readings.
type flaw struct {
	Span
	message string
	cause   cause
}

// cause tells the flaws that have fixes apart.
type cause uint8

const (
	malformed cause = iota
	unknownOperator
	resultNotLast
	targetFirst // jf 17 t4
	prose
	tooMuch     // it needs several statements
	chained     // a = b = 0; this and the causes below are ambiguous, not wrong
	storeOrder  // []= with three plain fields
	cellOrValue // [] may give the value of a cell or a reference to it
	fieldOrder  // add x, a, b
	slashes     // x = a // b
	ifSense     // (if, t, _, 9) beside ie
	unknownFirst
	implicitResult // x = RET
)
