package ir

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// Program is the procedures of one file. The first is always the top level, even when that is empty.
type Program struct {
	Procedures []*Procedure
	// Library is the Declared procedures that the file's dialect supplies. A call that is not Defined runs
	// the one of its name. Analyses do not look into them.
	Library []*Procedure
}

// WithLibrary lists the file's procedures and then the library's.
func (p *Program) WithLibrary() []*Procedure { return slices.Concat(p.Procedures, p.Library) }

// Entry gives the procedure that runs after the top level, or 0 for none. That is main; or, where the top level
// is empty, the only procedure or the only one that holds a halt.
func (p *Program) Entry() int {
	if main := p.Find(p.Procedures[0].MainName()); main > 0 || len(p.Procedures[0].Quads) > 0 {
		return main
	}
	if len(p.Procedures) == 2 {
		return 1
	}
	halts := func(proc *Procedure) bool {
		return slices.ContainsFunc(proc.Quads, func(q Quad) bool { return q.Op == Halt })
	}
	first := slices.IndexFunc(p.Procedures, halts)
	if first < 0 || slices.ContainsFunc(p.Procedures[first+1:], halts) {
		return 0
	}
	return first
}

// Find gives the index of the procedure with a name, or 0.
func (p *Program) Find(name string) int {
	return max(0, slices.IndexFunc(p.Procedures, func(proc *Procedure) bool { return proc.Name == name }))
}

// Form says how a procedure came about, and so what its names mean.
type Form uint8

// The forms of procedure.
const (
	TopLevel Form = iota
	Declared      // its parameters are known, and its names are local unless global
	Open          // it declares nothing, so it shares all but temporaries with the top level and other open ones
)

// Procedure is a list of statements and the names that they use. It never changes once it is bound, and holds
// no line numbers: successive versions of a file share each procedure that is the same in both.
type Procedure struct {
	Name      string // "" for the top level
	Form      Form
	Quads     []Quad
	Vars      []Variable // indexed by Var; Vars[NoVar] is a placeholder
	Params    []Var
	Result    Var      // a display's @1, whose value is returned at the end; or NoVar
	Labels    []Label  // in the order of the text; statement numbers are not listed
	Texts     []string // the string constants, unquoted
	Sketch    []Node   // set, in place of Quads, for a flow graph without code
	Broken    bool     // it has an error, so it is not rewritten
	HasFields bool     // it names a field, such as p.f
	Drawn     bool     // lines such as "B1 -> B2, B3" give its edges
	HasPhis   bool
	// Implied marks the statements that no line spells: the jumps that edges stand for, and the nop of an empty block.
	// It is nil if there are none.
	Implied []bool
	// Guards are the jumps, returns and halts without which the author's machine would run on into the text of
	// another procedure. They are in order. Falls counts the places where it does run on.
	Guards []Stmt
	Falls  int
	Reading
	Notation Notation // nil for a program that was not read from text
}

// Equal reports whether two procedures differ in nothing.
func (p *Procedure) Equal(other *Procedure) bool {
	sameQuad := func(q, r Quad) bool {
		lists := q.List != nil && r.List != nil && q.List.equal(r.List)
		if lists {
			q.List = r.List
		}
		return q == r
	}
	if p.Notation != other.Notation || !slices.EqualFunc(p.Quads, other.Quads, sameQuad) || !slices.Equal(p.Vars, other.Vars) || !slices.Equal(p.Labels, other.Labels) {
		return false
	}
	rest := *p // the long lists are too slow to compare by reflection
	rest.Quads, rest.Vars, rest.Labels = other.Quads, other.Vars, other.Labels
	return reflect.DeepEqual(&rest, other)
}

// Reading is what the whole file decides about the meaning of each procedure.
type Reading struct {
	Numbers      Numbers
	OnlyIntegers bool   // no value is ever a real, as in NJU IR
	Writes       bool   // the file has a write
	HoldsTexts   bool   // a variable or a cell may hold a text, which + joins
	HasOpen      bool   // the file has an open procedure
	PassesByRef  bool   // the file passes something by REF
	LiveOutGiven bool   // a directive or an option names what is live at the end
	Main         string // what the dialect calls main, such as Eeyore's f_main; "" for main itself
}

// FirstField is the least offset of a field such as p.f. No file says how its records are laid out, so fields lie far
// from any index, and every object has room for them.
const FirstField = 1 << 30

// MainName is the name of the procedure that runs after the top level.
func (r *Reading) MainName() string { return cmp.Or(r.Main, "main") }

// Notation is all that a rewrite may ask about the text of a procedure.
type Notation interface {
	// Spells reports whether q can be written in p's notation, as one statement that reads back as q.
	// Variables past the end of p.Vars are new temporaries.
	Spells(p *Procedure, q *Quad) bool
}

// Label is a name for a statement or for the exit.
type Label struct {
	Name  string
	At    Stmt
	Used  bool // some jump names it
	Block bool // it starts a block and names it, even if no jump does
}

// IsBlockName reports whether a label is spelled as the books name blocks: B0, B7.
func IsBlockName(label string) bool {
	return len(label) > 1 && label[0] == 'B' && strings.Trim(label[1:], "0123456789") == ""
}

// IsImplied reports whether no line spells s.
func (p *Procedure) IsImplied(s Stmt) bool { return s >= 0 && int(s) < len(p.Implied) && p.Implied[s] }

// IsGuard reports whether s is one of the Guards.
func (p *Procedure) IsGuard(s Stmt) bool {
	_, found := slices.BinarySearch(p.Guards, s)
	return found
}

// Node is one block of a sketch. The first is the entry.
type Node struct {
	Name string
	Succ []int32 // indexes of nodes
}

// End is the exit: the index after the last statement.
func (p *Procedure) End() Stmt { return Stmt(len(p.Quads)) }

// Land gives the statement that runs when control falls or jumps to s. Only an exception enters a handler,
// so all else that arrives at a Catch goes on after the handler.
func (p *Procedure) Land(s Stmt) Stmt {
	for s >= 0 && s < p.End() && p.Quads[s].Op == Catch {
		s = p.Quads[s].Target
	}
	return s
}

// Spells reports whether the procedure's notation can write q.
func (p *Procedure) Spells(q Quad) bool { return p.Notation == nil || p.Notation.Spells(p, &q) }
