package ir

import "slices"

// Stmt is a statement's index in [Procedure.Quads]. The index after the last is the exit.
type Stmt int32

// Nowhere is no statement: the target of a jump to an undefined label, for one.
const Nowhere Stmt = -1

// Quad is one statement. The list of operations says which fields each uses.
type Quad struct {
	Op      Op
	Rel     Op   // If: the comparison, or Nop to test A alone
	Negated bool // If, Choose: jump when the test fails, as ifFalse does
	ByRef   bool // Arg: A is the address of a variable passed by reference
	Dst     Var
	A, B, C Operand
	// Target is where a jump goes. For a Call or Throw inside try it is the handler's Catch, and otherwise 0.
	// For a Catch it is the statement after the handler.
	Target Stmt
	List   *List // set for every Call, Write and Phi, and for nothing else
}

// List is the operands of a Call, a Write or a Phi. Quads share it, so it never changes.
type List struct {
	Callee  string
	Defined bool      // the file defines the callee
	Args    []Operand // those written in the statement itself
	// Stacked is the number of arguments that Arg statements have pushed, or Uncounted.
	// A Write has them where it is spelled as a call.
	Stacked   int
	LastFirst bool // the last argument pushed is the first parameter, as in NJU IR and CS143
	// Format, if not empty, makes a Write print C's printf of its arguments and nothing else. See [Format].
	Format string
}

func (l *List) equal(other *List) bool {
	return l.Callee == other.Callee && l.Defined == other.Defined && slices.Equal(l.Args, other.Args) &&
		l.Stacked == other.Stacked && l.LastFirst == other.LastFirst && l.Format == other.Format
}

// Uncounted stands for as many pushed arguments as the callee has parameters or, where it declares none
// because it is open, undefined or built in, for all that the caller has pushed.
const Uncounted = -1

// Slots is the number of operands, absent ones included: A, B and C, or the arguments of a List.
func (q *Quad) Slots() int {
	if q.List != nil {
		return len(q.List.Args)
	}
	return 3
}

// Operand gives the operand in a slot.
func (q *Quad) Operand(slot int) Operand {
	switch {
	case q.List != nil:
		return q.List.Args[slot]
	case slot == 0:
		return q.A
	case slot == 1:
		return q.B
	}
	return q.C
}

// MapOperands gives the statement with change applied to each operand that is present.
func (q *Quad) MapOperands(change func(slot int, o Operand) Operand) Quad {
	mapped := *q
	if q.List != nil {
		list := *q.List
		list.Args = slices.Clone(list.Args)
		for slot, o := range list.Args {
			list.Args[slot] = change(slot, o)
		}
		mapped.List = &list
		return mapped
	}
	for slot, o := range [...]*Operand{&mapped.A, &mapped.B, &mapped.C} {
		if o.Kind != Absent {
			*o = change(slot, *o)
		}
	}
	return mapped
}

// Derefs reports whether an operand has the form *x.
func (q *Quad) Derefs() bool {
	if q.List != nil {
		return slices.ContainsFunc(q.List.Args, func(o Operand) bool { return o.Kind == DerefOperand })
	}
	return q.A.Kind == DerefOperand || q.B.Kind == DerefOperand || q.C.Kind == DerefOperand
}

// Overwrites gives the variable that q is sure to assign. A call that may throw to a handler is sure of none.
func (q *Quad) Overwrites() Var {
	if _, caught := q.Handler(); caught {
		return NoVar
	}
	return q.Dst
}

// Handler gives the Catch that an exception from this statement goes to.
func (q *Quad) Handler() (catch Stmt, ok bool) {
	return q.Target, (q.Op == Call || q.Op == Throw) && q.Target > 0
}

// FirstRead gives the first statement that reads a variable, or 0.
func FirstRead(quads []Quad, x Var) Stmt {
	for s := range quads {
		for slot := range quads[s].Slots() {
			if quads[s].Operand(slot).Reads() == x {
				return Stmt(s)
			}
		}
	}
	return 0
}
