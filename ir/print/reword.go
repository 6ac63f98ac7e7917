package print

import (
	"slices"
	"strings"

	"quad/ir"
	"quad/ir/ast"
	"quad/ir/dialect"
	"quad/ir/parse"
	"quad/ir/token"
)

// A rewording finds the least that must change in a line for it to say something else.
type rewording struct {
	*Printer
	line    *parse.Line
	loose   bool // a field of a copy may become a cell, such as a[i]
	splices []Splice
	typed   []typedHole
	t       string // the type that T stands for
}

// A typedHole is a hole with a type, and what is to fill it.
type typedHole struct {
	pattern string
	*node
}

// reword gives the line with the changes that make it say some actions, if that can be done and reads back.
func (p *Printer) reword(line *parse.Line, want []*node, loose bool, m Margins) (*parse.Line, bool) {
	w := rewording{Printer: p, line: line, loose: loose}
	lead := 0
	if m.Block {
		lead = BlockLead(line)
	}
	if !w.terms(line.Terms[lead:], want) || !w.types() {
		return nil, false
	}
	w.margins(m)
	if len(w.splices) == 0 {
		return line, true
	}
	result := p.read(splice(line.Text, w.splices, p.aligned))
	check := rewording{Printer: p, line: result}
	alike := result.Rule == line.Rule && len(result.Parts) == 0 && check.terms(result.Terms[lead:], want) && len(check.splices) == 0
	if alike && p.inferred != nil {
		w.infer()
	}
	return result, alike
}

func (w *rewording) terms(old []*ast.Term, want []*node) bool {
	old = ast.Spread(old)
	if len(old) != len(want) {
		return false
	}
	for i := range old {
		if !w.term(old[i], want[i]) {
			return false
		}
	}
	return true
}

func (w *rewording) term(old *ast.Term, want *node) bool {
	if old.Piece != nil && old.Piece.Type != "" {
		w.typed = append(w.typed, typedHole{old.Piece.Type, want})
	}
	if w.same(old, want) {
		return true
	}
	kept := len(w.splices)
	if w.within(old, want) {
		return true
	}
	w.splices = w.splices[:kept]
	if !old.InLine() || !w.mayReplace(old, want) {
		return false
	}
	at, text := w.line.Span(old.Run), w.text(want)
	switch {
	case want.target && old.Kind == ast.Const && isNumeral(want.text):
		at, text = w.line.Tokens[old.Token].Span, want.text // it keeps its brackets
	case want.kind == ast.Const && old.Piece != nil:
		text = w.constantFor(old.Piece, want.value)
	}
	w.replace(Splice{at, text})
	return true
}

func (w *rewording) replace(s Splice) {
	if !slices.Contains(w.splices, s) { // x += a has its x twice
		w.splices = append(w.splices, s)
	}
}

// same reports whether a leaf stays as it is.
func (w *rewording) same(old *ast.Term, want *node) bool {
	if want.array && old.Kind == ast.Addr {
		old = old.Args[0]
	}
	if !old.IsLeaf() || !want.isLeaf() {
		return want.kind == ast.Field && old.Kind == ast.Name && w.leafText(old) == w.text(want)
	}
	text := w.leafText(old)
	switch want.kind {
	case ast.Const:
		return old.Kind == ast.Const && w.valueOf(old, text) == want.value
	case ast.Text:
		return old.Kind != ast.Name && text == want.text && (old.Kind == ast.Text || w.line.Tokens[old.Token].Kind == token.Char)
	}
	return old.Kind != ast.Text && !old.Negative && (text == want.text || text == want.alias)
}

func (w *rewording) leafText(t *ast.Term) string {
	switch {
	case !t.InLine():
		return t.Text
	case t.Token < 0:
		return w.line.Of(t.Run)
	}
	return w.line.Tokens[t.Token].Text
}

func (w *rewording) valueOf(t *ast.Term, text string) ir.Value {
	part := ast.Part{Kind: ast.Constant, Negative: t.Negative, Real: t.Real}
	if t.InLine() {
		part = ast.LeafPart(t, w.line.Tokens)
	}
	v, _ := w.Constant(&part, text)
	return v
}

// within changes the operator and the operands of a term, and keeps the rest.
func (w *rewording) within(old *ast.Term, want *node) bool {
	if old.Kind != want.kind || want.isLeaf() || old.Kind == ast.Action && old.Text != want.text {
		return false
	}
	if old.Op != want.op {
		if old.Kind != ast.Binary || !old.InLine() {
			return false
		}
		w.replace(Splice{w.line.Span(old.Sign), w.operator(want.op, w.line.Assign.To-w.line.Assign.From == 1)})
	}
	if old.Kind == ast.Binary && old.InLine() && !w.same(old.Args[0], want.args[0]) && w.same(old.Args[0], want.args[1]) && w.same(old.Args[1], want.args[0]) {
		a, b := old.Args[0].Run, old.Args[1].Run // they change places as they are typed
		w.splices = append(w.splices, Splice{w.line.Span(a), w.line.Of(b)}, Splice{w.line.Span(b), w.line.Of(a)})
		return true
	}
	return w.terms(old.Args, want.args)
}

// mayReplace reports whether a node can stand where a term does, and still be one quadruple in the file's style.
func (w *rewording) mayReplace(old *ast.Term, want *node) bool {
	kind := dialect.Term
	if old.Piece != nil {
		kind = old.Piece.Kind
	}
	switch {
	case want.kind == ast.Action || want.habit, want.kind == ast.Const && kind == dialect.Name: // true would read as one
		return false
	case want.isLeaf() || want.kind == ast.Addr && want.args[0].isLeaf():
		return old.IsOperand() || kind == dialect.Expression || w.loose
	case kind == dialect.Expression && w.line.Row == nil:
		return true
	case want.kind == ast.Deref && kind == dialect.Term:
		return true
	}
	isCell := want.kind == ast.Index || want.kind == ast.Deref || want.kind == ast.Field
	return w.loose && isCell && kind == dialect.Operand && w.line.Rule.Copies()
}

// types checks the holes that have types, and writes the one that T stands for, which is no array. A variable without one fits any.
func (w *rewording) types() bool {
	t := ""
	for _, hole := range w.typed {
		before, after, generic := strings.Cut(hole.pattern, "T")
		have := hole.typeName
		if hole.kind == ast.Const {
			have = constantType(hole.value, hole.pattern)
		}
		inner, fits := strings.CutPrefix(have, before)
		inner, closes := strings.CutSuffix(inner, after)
		switch {
		case have == "":
		case !generic && have != hole.pattern, generic && (!fits || !closes || t != "" && t != inner || strings.HasSuffix(inner, "]")):
			return false
		case generic:
			t = inner
		}
	}
	if t != "" && !w.line.Type.Empty() && strings.ReplaceAll(w.line.Of(w.line.Type), " ", "") != t {
		w.replace(Splice{w.line.Span(w.line.Type), t})
	}
	w.t = t
	return true
}

// infer notes the types that the holes give to the variables that have none.
func (w *rewording) infer() {
	for _, hole := range w.typed {
		if hole.variable != ir.NoVar && hole.typeName == "" && (w.t != "" || !strings.Contains(hole.pattern, "T")) {
			w.inferred[hole.variable] = strings.ReplaceAll(hole.pattern, "T", w.t)
		}
	}
}

func constantType(v ir.Value, wanted string) string {
	switch {
	case v.Kind == ir.RealKind:
		return "float"
	case wanted == "bool" && (v.N == 0 || v.N == 1):
		return "bool"
	}
	return "int"
}

// Margins are what a row holds among its cells besides its statement.
type Margins struct {
	Number string
	Note   string // as it is written, with the separators between its cells
	Block  bool   // its own line keeps the label that the body holds, as [x := a]^1 does
}

// BlockLead gives how many terms of a labelled block come before its statement, and 0 for any other line.
func BlockLead(line *parse.Line) int {
	if len(line.Parts) > 0 || len(line.Terms) < 2 || line.Terms[len(line.Terms)-2].Text != "label" || !line.Terms[len(line.Terms)-2].Args[0].InLine() {
		return 0
	}
	return len(line.Terms) - 1
}

func (w *rewording) margins(m Margins) {
	row := w.line.Row
	if row == nil {
		return
	}
	if number := w.line.Number.Token; !row.Number.Empty() && m.Number != "" && w.line.Tokens[number].Text != m.Number {
		w.replace(Splice{w.line.Tokens[number].Span, m.Number})
	}
	if at, has := w.line.LabelCell(); has && !row.Label.Blank { // it stays with the place, and not with the statement
		w.replace(Splice{Span: at})
	}
	switch old := w.line.Of(row.Note); {
	case old == m.Note:
	case row.Note == ast.Run{}:
		end := w.line.Span(row.Cells[len(row.Cells)-1].Outer).End
		w.replace(Splice{textSpan(end, end), string(row.Separator) + " " + m.Note})
	default:
		w.replace(Splice{w.line.Span(row.Note), m.Note})
	}
}
