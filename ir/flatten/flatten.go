// Package flatten makes quadruples of the terms of a line, with hidden temporaries for the parts of an expression.
package flatten

import (
	"strings"

	"quad/internal/bit"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/dialect"
	"quad/ir/token"
)

var (
	expectedResult = message.New("expected.result", "the name of a variable for the result")
	expectedTarget = message.New("expected.target", "a label or the number of a statement")
	someNamed      = message.New("syntax.phi-some-named", "name the block of every operand, as in 'φ(B1: x1, B4: x2)', or of none")
	chained        = message.New("ambiguous.chained", "the second '=' may assign or compare")
	maySkip        = message.New("syntax.may-skip", "'{sign}' may skip its right side or not: write the jumps")
	callTwice      = message.New("syntax.call-twice", "compute the call into a temporary first")
)

// Line is a line that a pattern has matched.
type Line struct {
	Grammar      *dialect.Grammar
	Pattern      *dialect.Pattern
	Tokens       []token.Token
	Terms        []*ast.Term // what it means
	Body, Assign ast.Run
	TypeWord     string // the type that it has for T

	// Flatten fills these in.
	Stmts     []ast.Stmt
	Hidden    int    // how many temporaries the statements need
	Variables uint64 // the bits of the yielding words that are names here
	Flaw      *ast.Flaw
}

type flattener struct {
	*Line
	temps  map[string]ast.Part // those that the pattern's meaning names
	risky  int                 // calls, loads and divisions so far
	labels map[string]int      // the statement at each label that only the meaning has
	skips  int                 // numbers the jumps within the line, below 0, until their place is known
	failed bool
}

// Flatten makes the statements, and reports whether the terms can stand where they do.
func (l *Line) Flatten() bool {
	f := &flattener{Line: l}
	for _, t := range l.Terms {
		actions[t.Text].do(f, ast.Spread(t.Args))
	}
	for i := range l.Stmts {
		if to := &l.Stmts[i].Target; to.Kind == ast.Variable && !to.InLine() {
			*to = ast.Part{Kind: ast.Skip, Slot: f.labels[to.Fixed]}
		}
	}
	if len(l.Stmts) == 0 {
		f.emit(ast.Stmt{Kind: ast.Nothing})
	}
	if len(l.Stmts) == 1 {
		l.Stmts[0].Run = ast.Run{}
	}
	return !f.failed
}

func (f *flattener) emit(s ast.Stmt) { f.Stmts = append(f.Stmts, s) }

func (f *flattener) refuse(t *ast.Term, cause ast.Cause, why message.Text) ast.Part {
	at := f.Body
	if t.InLine() {
		at = t.Run
	}
	f.failed = true
	f.Flaw = f.Flaw.Worse(&ast.Flaw{Run: at, Message: why, Cause: cause})
	return ast.Part{}
}

func (f *flattener) misplaced(t *ast.Term, what *message.Message) ast.Part {
	return f.refuse(t, ast.Misplaced, ast.ExpectedFound.With(what.With(), t.Run))
}

func (f *flattener) hidden() ast.Part {
	f.Hidden++
	return ast.Part{Kind: ast.Hidden, Slot: f.Hidden - 1}
}

// variable gives the part for a name. The name true is a variable's if something assigns it.
func (f *flattener) variable(t *ast.Term) ast.Part {
	if !t.InLine() && token.IsTemporary(t.Text) && f.isOwn(t.Text) {
		if f.temps == nil {
			f.temps = map[string]ast.Part{}
		}
		if f.temps[t.Text].Kind == ast.Absent {
			f.temps[t.Text] = f.hidden()
		}
		return f.temps[t.Text]
	}
	p := ast.LeafPart(t, f.Tokens)
	p.Kind = ast.Variable
	if t.InLine() {
		f.Variables |= f.Grammar.YieldingBit(f.Tokens[t.Token].Word)
	} else {
		f.Variables |= f.Grammar.YieldingBit(strings.ToLower(t.Text))
	}
	if t.Piece != nil && t.Piece.Type != "" {
		p.Declaration = &ast.Declaration{TypeName: f.typeOf(t.Piece.Type)}
		p.Boolean = f.Grammar.Types[p.TypeName].Boolean
	}
	return p
}

// isOwn reports whether a temporary of the meaning only carries a value from one of its statements to later ones,
// or is a triple's result. Any other is one of the file's, such as a register.
func (f *flattener) isOwn(name string) bool {
	set := false
	for _, t := range f.Terms {
		mentions := 0
		t.Walk(func(t *ast.Term) { mentions += int(bit.Of(t.Kind == ast.Name && !t.InLine() && t.Text == name)) })
		if mentions > 0 && (set || mentions > 1 || t.Args[0].Text != name) {
			return set
		}
		set = set || mentions > 0
	}
	return f.Grammar.Triples
}

// typeOf gives the type that a hole's pattern says, with what the line has for T.
func (f *flattener) typeOf(name string) string {
	if f.TypeWord == "" && strings.Contains(name, "T") {
		return ""
	}
	return strings.ReplaceAll(name, "T", f.TypeWord)
}

func (f *flattener) isName(t *ast.Term) bool {
	return t.Kind == ast.Name || t.Kind == ast.Const && t.InLine() && t.To-t.From == 1 && f.Tokens[t.Token].Kind == token.Name
}

// name gives the part for the name of a procedure, a label or a node.
func (f *flattener) name(t *ast.Term) ast.Part {
	if !f.isName(t) {
		return f.misplaced(t, ast.ExpectedName)
	}
	p := ast.LeafPart(t, f.Tokens)
	p.Kind = ast.Variable
	return p
}

// operand gives a term as an operand, and first computes it into a hidden temporary if it is none.
func (f *flattener) operand(t *ast.Term) ast.Part {
	switch {
	case t.Kind == ast.Name:
		return f.variable(t)
	case t.Kind == ast.Width && t.Args[0].Kind == ast.Name && t.Args[0].InLine():
		return ast.Part{Kind: ast.RowLength, Token: t.Args[0].Token}
	case t.Kind == ast.Width:
		return ast.Part{Kind: ast.RowLength, Slot: -1}
	case t.Kind == ast.Const && t.InLine() && f.Tokens[t.Token].Kind == token.Primed:
		return f.misplaced(t, ast.ExpectedOperand)
	case t.IsLeaf():
		return ast.LeafPart(t, f.Tokens)
	case t.IsOperand():
		p := f.variable(t.Args[0])
		if p.Kind == ast.Hidden {
			break
		}
		p.Kind, p.Run = ast.Address, t.Run
		if t.Kind == ast.Deref {
			p.Kind = ast.Pointee
			f.risky++
		}
		return p
	}
	s := f.value(t)
	s.Dst = f.hidden()
	f.emit(s)
	return s.Dst
}

// value gives the statement that computes a term, but for its Dst.
func (f *flattener) value(t *ast.Term) ast.Stmt {
	s := ast.Stmt{Op: t.Op, Run: t.Run}
	switch t.Kind {
	case ast.Unary:
		s.A = f.operand(t.Args[0])
	case ast.Binary:
		s.A = f.operand(t.Args[0])
		risky := f.risky
		s.B = f.operand(t.Args[1])
		if (t.Op == ir.And || t.Op == ir.Or) && f.risky > risky && !t.Args[1].IsOperand() {
			f.refuse(t, ast.Malformed, maySkip.With(t.Sign))
		}
		if t.Op == ir.Quo || t.Op == ir.Div || t.Op == ir.Mod {
			f.risky++
		}
	case ast.Index, ast.Field, ast.Deref:
		s = f.cell(t)
		s.Op = ir.Load
	case ast.Addr:
		s = f.address(t)
	case ast.Call, ast.Action:
		s = f.call(t)
	case ast.Name, ast.Const, ast.Text:
		s.Op, s.A = ir.Copy, f.operand(t)
	default:
		f.misplaced(t, ast.ExpectedOperand)
	}
	return s
}

func (f *flattener) address(t *ast.Term) (s ast.Stmt) {
	switch of := t.Args[0]; of.Kind {
	case ast.Name:
		s.Op, s.A = ir.Copy, f.operand(t)
	case ast.Index, ast.Field:
		s = f.cell(of)
		s.Op, s.Run = ir.Add, t.Run
	default:
		f.misplaced(of, ast.ExpectedName)
	}
	return s
}

// cell gives the base and the index of a[i], p->f or *p.
func (f *flattener) cell(t *ast.Term) ast.Stmt {
	f.risky++
	if t.Kind == ast.Index && t.Args[0].Kind == ast.Index && t.InLine() && f.Tokens[t.To-1].Is("]") {
		t = f.oneIndex(t, t.Args[0].Args[0])
	}
	s := ast.Stmt{A: f.operand(t.Args[0]), Run: t.Run}
	switch t.Kind {
	case ast.Index:
		s.B, s.Indexed = f.operand(t.Args[1]), true
	case ast.Field:
		s.B = ast.LeafPart(t.Args[1], f.Tokens)
		s.B.Kind = ast.Offset
	}
	return s
}

// oneIndex gives a[i * n + j] for a[i][j], where n is the length of a row of the array.
func (f *flattener) oneIndex(t, array *ast.Term) *ast.Term {
	row := t.Args[0]
	if row.Args[0].Kind == ast.Index {
		row = f.oneIndex(row, array)
	}
	start := &ast.Term{Kind: ast.Binary, Op: ir.Mul, Run: t.Run, Args: []*ast.Term{row.Args[1], {Kind: ast.Width, Args: []*ast.Term{array}}}}
	index := &ast.Term{Kind: ast.Binary, Op: ir.Add, Run: t.Run, Args: []*ast.Term{start, t.Args[1]}}
	return &ast.Term{Kind: ast.Index, Run: t.Run, Args: []*ast.Term{row.Args[0], index}}
}

// call gives the statement for f(a, b), or for one of the actions that take pushed arguments.
func (f *flattener) call(t *ast.Term) ast.Stmt {
	f.risky++
	args := ast.Spread(t.Args)
	s := ast.Stmt{Op: ir.Call, Run: t.Run}
	s.Listed, s.LastFirst, s.Indirect = t.Kind == ast.Call, t.Text == "lcall" || t.Text == "acall", t.Text == "acall"
	switch {
	case t.Kind == ast.Action && t.Text != "call" && !s.LastFirst || len(args) == 0:
		f.misplaced(t, ast.ExpectedOperand)
	case s.Indirect:
		s.Name, s.List = ast.Part{Kind: ast.Variable, Slot: -1, Fixed: "ACall"}, []ast.Part{f.operand(args[0])}
	case s.Listed:
		s.Name, s.List = f.name(args[0]), f.operands(args[1:])
	case len(args) > 1:
		s.Name, s.Count = f.name(args[0]), f.whole(args[1])
	default:
		s.Name = f.name(args[0])
	}
	return s
}

func (f *flattener) operands(terms []*ast.Term) (list []ast.Part) {
	for _, t := range terms {
		list = append(list, f.operand(t))
	}
	return list
}

func (f *flattener) whole(t *ast.Term) ast.Part {
	if t.Kind != ast.Const || t.Negative || t.InLine() && f.Tokens[t.Token].Kind != token.Integer {
		return f.misplaced(t, ast.ExpectedWhole)
	}
	return ast.LeafPart(t, f.Tokens)
}

// assign emits a statement that gives its result to a variable or, through a hidden temporary, to a cell.
func (f *flattener) assign(to *ast.Term, s ast.Stmt) {
	if to.Kind == ast.Addr && to.Args[0].Kind == ast.Index { // &a[i] := x is (&a)[i] := x
		index := *to.Args[0]
		index.Args = []*ast.Term{{Kind: ast.Addr, Args: index.Args[:1], Run: to.Run}, index.Args[1]}
		to = &index
	}
	switch {
	case f.isName(to):
		s.Dst, s.Run = f.variable(to), ast.Run{}
		f.emit(s)
	case to.Kind == ast.Index || to.Kind == ast.Field || to.Kind == ast.Deref:
		value := s.A
		if s.Op != ir.Copy || s.Kind != ast.Quad {
			s.Dst = f.hidden()
			value = s.Dst
			f.emit(s)
		}
		store := f.cell(to)
		store.Op, store.C, store.Run = ir.Store, value, ast.Run{}
		f.emit(store)
	default:
		f.misplaced(to, expectedResult)
	}
}

func (f *flattener) isLoneEquals(t *ast.Term) bool {
	return t.Kind == ast.Binary && t.Sign.To-t.Sign.From == 1 && f.Tokens[t.Sign.From].Is("=")
}

func (f *flattener) set(to, value *ast.Term) {
	if sign := f.Assign; sign.To-sign.From == 1 && f.isLoneEquals(value) && value.From == value.Args[0].From {
		f.refuse(&ast.Term{}, ast.Chained, chained.With())
	}
	if value.Kind == ast.Binary && value.Args[0] == to {
		to.Walk(func(t *ast.Term) {
			if t.Kind == ast.Call {
				f.refuse(t, ast.Malformed, callTwice.With())
			}
		})
	}
	if !f.isName(to) && value.IsOperand() {
		f.assign(to, ast.Stmt{Op: ir.Copy, A: f.operand(value)})
		return
	}
	f.assign(to, f.value(value))
}

// target gives the part for a label or a statement's number.
func (f *flattener) target(t *ast.Term) ast.Part {
	switch {
	case t.Kind == ast.Unfilled:
		return ast.Part{Kind: ast.Blank, Run: t.Run}
	case t.Kind == ast.Const && t.InLine() && (t.Negative || f.Tokens[t.From].Is("+")): // it would count from here
	case t.IsLeaf() && t.InLine() && t.Token >= 0 && (f.Tokens[t.Token].Kind == token.Integer || f.Tokens[t.Token].Kind == token.Primed):
		return ast.Part{Kind: ast.Numeral, Token: t.Token, Run: t.Run}
	case f.isName(t) && t.InLine() && f.Tokens[t.Token].Is("goto"): // the line is not finished
		f.failed = true
		return ast.Part{}
	case f.isName(t):
		return f.name(t)
	}
	return f.misplaced(t, expectedTarget)
}

// label emits a label of the line, and notes the place of one that only the pattern's meaning has.
func (f *flattener) label(t *ast.Term) {
	switch {
	case t.InLine():
		f.emit(ast.Stmt{Kind: ast.Labelled, Name: f.target(t)})
	case f.labels == nil:
		f.labels = map[string]int{}
		fallthrough
	default:
		f.labels[t.Text] = len(f.Stmts)
	}
}

// branch emits the jumps that go to a target when a condition holds, or when it fails. As in C and in the
// Dragon book's jumping code, the right side of && and || is only tested if the left does not decide.
func (f *flattener) branch(condition *ast.Term, holds bool, target ast.Part) {
	s := ast.Stmt{Op: ir.If, Target: target, Run: condition.Run}
	s.Negated = !holds
	switch op := condition.Op; {
	case condition.Kind == ast.Unary && op == ir.Not:
		f.branch(condition.Args[0], !holds, target)
		return
	case condition.Kind == ast.Binary && (op == ir.Or && holds || op == ir.And && !holds):
		f.branch(condition.Args[0], holds, target)
		f.branch(condition.Args[1], holds, target)
		return
	case condition.Kind == ast.Binary && (op == ir.Or || op == ir.And):
		f.skips--
		past, from := ast.Part{Kind: ast.Skip, Slot: f.skips}, len(f.Stmts)
		f.branch(condition.Args[0], !holds, past)
		f.branch(condition.Args[1], holds, target)
		for i := from; i < len(f.Stmts); i++ {
			if to := &f.Stmts[i].Target; to.Kind == ast.Skip && to.Slot == past.Slot {
				to.Slot = len(f.Stmts)
			}
		}
		return
	case condition.Kind == ast.Name && condition.InLine() && f.Tokens[condition.Token].Is("goto"): // the condition is left out
		f.misplaced(condition, ast.ExpectedOperand)
	case condition.Kind == ast.Binary && op.IsComparison() && isFlag(condition.Args[0]):
		s.Rel, s.OnFlag = op, true
	case isFlag(condition):
		s.OnFlag = true
	case condition.Kind == ast.Binary && op.IsComparison():
		s.Rel, s.A, s.B = op, f.operand(condition.Args[0]), f.operand(condition.Args[1])
	default:
		s.A = f.operand(condition)
	}
	f.emit(s)
}

func isFlag(t *ast.Term) bool { return t.Kind == ast.Name && !t.InLine() && t.Text == "flag" }
