package ast

import (
	"cmp"
	"strings"

	"quad/ir"
	"quad/ir/dialect"
)

// Run is some consecutive tokens of a line, up to the one before To.
type Run struct{ From, To int }

// Empty reports whether the run has no token.
func (r Run) Empty() bool { return r.From == r.To }

// TermKind is what a term is.
type TermKind uint8

// The kinds of term, with their Args.
const (
	Unfilled TermKind = iota // a target that was left blank
	Name
	Const
	Text
	Unary    // a
	Binary   // a, b
	Index    // a[b]
	Field    // a->b
	Deref    // *a
	Addr     // &a
	Call     // the callee, and then the arguments
	List     // what a hole such as {args...} took
	Declared // the name, and then its first value if it is given one
	Type
	Width  // the length of a row of the array a
	Action // one of quad's own meanings, such as @goto; Text says which
	Hole   // in a pattern's meaning; Text says which
)

// Term is a tree of what a line says. Its nodes come from the line itself, or from the meaning of its pattern.
type Term struct {
	Kind TermKind
	Op   ir.Op
	Args []*Term

	Run          // its tokens; none if the pattern's meaning gave it
	Token    int // of a name, a constant or a text in the line
	Sign     Run // of an operator in the line
	Text     string
	Negative bool // a minus sign belongs to the constant
	Real     bool // the constant is a real, even without a point
	// Piece is the hole that this whole term filled.
	Piece *dialect.Piece
	*Declaration
}

// Declaration is what is said of a name where it is declared.
type Declaration struct {
	dialect.Declarator
	TypeName string // as it is written, with [] after that of an array
	Size     *Term
	Row      *Term // the second size, of an array that has two
}

// ArrayOf gives what [size] says. The size may be nil.
func ArrayOf(size *Term) *Declaration {
	return &Declaration{Declarator: dialect.Declarator{Traits: ir.Array}, TypeName: "[]", Size: size}
}

// InLine reports whether the line itself has the term.
func (t *Term) InLine() bool { return !t.Empty() }

// IsLeaf reports whether the term is a name, a constant or a text.
func (t *Term) IsLeaf() bool { return t.Kind == Name || t.Kind == Const || t.Kind == Text }

// IsOperand reports whether a quadruple can hold the term as it is.
func (t *Term) IsOperand() bool {
	return t.IsLeaf() || (t.Kind == Addr || t.Kind == Deref) && t.Args[0].Kind == Name
}

// Walk visits the term and all below it.
func (t *Term) Walk(visit func(*Term)) {
	visit(t)
	for _, arg := range t.Args {
		arg.Walk(visit)
	}
}

// With gives what two declarations say together.
func (d *Declaration) With(other *Declaration) *Declaration {
	if d == nil || other == nil {
		return cmp.Or(d, other)
	}
	both := &Declaration{Declarator: d.Declarator, TypeName: d.TypeName + other.TypeName, Size: cmp.Or(d.Size, other.Size)}
	both.Type, both.Traits, both.Boolean = max(d.Type, other.Type), d.Traits|other.Traits, d.Boolean || other.Boolean
	if strings.Count(both.TypeName, "[]") == 2 {
		both.Row = cmp.Or(d.Row, other.Row, other.Size)
	}
	return both
}

// Spread puts the items of each list in the list's place.
func Spread(terms []*Term) (all []*Term) {
	for _, t := range terms {
		if t.Kind == List {
			all = append(all, Spread(t.Args)...)
		} else {
			all = append(all, t)
		}
	}
	return all
}
