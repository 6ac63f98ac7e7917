// Package ast has what a line says before its names are bound: terms as they are written, and the statements made of them.
package ast

import (
	"quad/ir"
	"quad/ir/token"
)

// Kind is what a statement is.
type Kind uint8

// The kinds of statement. Only a Quad, a Broken line and a Catch become quadruples.
const (
	Quad       Kind = iota
	Broken          // it cannot be read
	Decoration      // a rule, or a bracket around a list of rows
	Nothing         // it means nothing
	Labelled        // LABEL Name :
	Word            // a Name alone: a procedure or a label, if the file uses it as one
	Node            // of a sketch: Name -> List
	Perform         // runs the indirect triple Name
	Declare         // the List
	Formal          // receives the parameters of the List

	// These go with the statement after or before them.
	Receive // par Dst RET: where the next call's result goes
	Compare // A Rel B on a line of its own, for the next jump
	Fetch   // Dst = RET: takes the result of the call before
	Pop     // Dst = popparam: takes that, or else a parameter
	Popped  // PopParams 4

	Heading   // #start_function: it belongs to the procedure that follows
	Begin     // opens the procedure Name, with the parameters of the List
	Displayed // f: func(L0, L1, int, @1), whose List names displays and whose Dst is the result
	Prologue  // BeginFunc: makes a procedure of the label before it
	End       // end_block
	Display   // Name: display {
	Aside     // opens text that runs to a line with only its Name
	Above     // all above is text
	Below     // all below is text
	Open      // {
	Close     // }
	Try       // try {
	Catch     // catch() {
	Loop      // wh
	EndIf     // ie
)

// Marker is the part that a jump plays in structured code, where it has no target of its own.
type Marker uint8

// The markers that are jumps. [Loop] and [EndIf] are the other two.
const (
	While   Marker = iota + 1 // do
	EndLoop                   // we
	Then                      // if
	Else                      // el
)

// Stmt is one thing that a line says. A Quad has the fields of an [ir.Quad], with tokens in place of variables.
type Stmt struct {
	Kind    Kind
	Op, Rel ir.Op
	Marker  Marker
	Flags
	Row          bool // it starts a line or a row that counts, where jumps name rows by their position
	Dst, A, B, C Part
	Target       Part
	Name         Part // of the callee, the procedure, the label, the display or the node
	Count        Part // of the arguments that were pushed for a call, or of a procedure's numbered parameters
	List         []Part
	From         []Part // of a φ: the block that each of its List names, if they do
	Run          Run    // where the line has several
}

// Flags refine a statement.
type Flags struct {
	Negated   bool // If: it jumps when the test fails
	OnFlag    bool // If: its test is the comparison before it
	ByRef     bool // Arg
	LastFirst bool // Call: the last argument pushed is the first parameter
	Listed    bool // Call, Begin, Prologue: it has a list in brackets, even an empty one
	Indirect  bool // Call: its one listed operand is the callee's address
	Indexed   bool // Load, Store, Add: A is written with the index B
}

// PartKind is the way in which a part is written.
type PartKind uint8

// The kinds of part.
const (
	Absent    PartKind = iota
	Variable           // x; also the name of a label or a procedure
	Address            // &x or addr(x)
	Pointee            // *x
	Hidden             // a temporary that the line does not show; Slot says which
	Constant           // 5, #5 or 2.5
	Truth              // true or false
	Char               // 'a'
	String             // "text"
	Sentence           // the words of a cell, which are a text without quotes
	Offset             // the f of p->f
	RowLength          // of the array that it names
	Numeral            // a statement's number
	Skip               // a jump within the line, to its statement Slot
	Blank              // a target that is not filled in
)

// Part is an operand, a label or another name in a line.
type Part struct {
	Kind     PartKind
	Negative bool
	Real     bool
	Slot     int    // among the line's tokens that have a text; -1 if Fixed is the text
	Token    int    // among all its tokens
	Run      Run    // all of it: &x, #5 or (3)
	Fixed    string // the text, where the pattern's meaning gave it
	*Declaration
	Length, Width *Part // of an array that is declared with them
}

// Names reports whether the part names a variable.
func (p *Part) Names() bool { return Variable <= p.Kind && p.Kind <= Pointee }

// InLine reports whether the part is a token of the line.
func (p *Part) InLine() bool {
	return p.Kind != Absent && p.Kind != Hidden && p.Kind != Sentence && p.Kind < Skip && p.Slot >= 0
}

// Parts visits each part of the statement.
func (s *Stmt) Parts(visit func(*Part)) {
	for _, p := range [...]*Part{&s.Dst, &s.A, &s.B, &s.C, &s.Target, &s.Name, &s.Count} {
		if p.Kind != Absent {
			visit(p)
		}
	}
	for i := range s.From {
		visit(&s.From[i])
	}
	for i := range s.List {
		visit(&s.List[i])
		if s.List[i].Length != nil {
			visit(s.List[i].Length)
		}
		if s.List[i].Width != nil {
			visit(s.List[i].Width)
		}
	}
}

// LeafPart gives the part that a name, a constant or a text is.
func LeafPart(t *Term, tokens []token.Token) Part {
	p := Part{Kind: Variable, Token: t.Token, Run: t.Run, Negative: t.Negative, Real: t.Real}
	written := token.Token{Kind: token.Name}
	switch {
	case !t.InLine():
		p.Slot, p.Fixed = -1, t.Text
		if t.Kind == Const && t.Text[0] <= '9' {
			written.Kind = token.Number
		}
	case t.Token < 0:
		p.Kind = Sentence
		return p
	default:
		written = tokens[t.Token]
	}
	switch {
	case t.Kind == Text:
		p.Kind = String
	case t.Kind == Name:
	case written.Kind == token.Name:
		p.Kind = Truth
	case written.Kind == token.Char:
		p.Kind = Char
	default:
		p.Kind, p.Real = Constant, p.Real || written.Kind == token.Dotted
	}
	return p
}
