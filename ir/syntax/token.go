package syntax

import (
	"slices"

	"quad/ir"
)

// TokenKind is what a token is.
type TokenKind uint8

// The kinds of token.
const (
	KeywordToken TokenKind = iota
	OperatorToken
	NumberToken // a constant
	StringToken
	CommentToken // also a title, a header row or a rule
	TypeToken
	VariableToken
	LabelToken           // also a node of a sketch, and a display
	StatementNumberToken // before a statement, or as a jump's target
	ProcedureToken
	DirectiveToken
)

// Use is what a token does with the thing that it names. A token may both read and write: x++.
type Use uint8

// The uses.
const (
	Declares Use = 1 << iota
	Writes
	Reads
)

// Token is a word or a sign of a line, with what it is bound to.
type Token struct {
	Range Range
	Kind  TokenKind
	Use   Use
	Text  string  // of a name or a number, with look-alikes made plain
	Proc  int     // in which Var or Stmt is; for a ProcedureToken the one that it names, or -1 if the file has none
	Var   ir.Var  // of a VariableToken; NoVar for one that no procedure uses
	Stmt  ir.Stmt // that a label or a number stands before, or the node; otherwise Nowhere
}

// A tokenizer collects the tokens of one line.
type tokenizer struct {
	*binding
	*Shape
	line, proc int
	stmt       ir.Stmt
	quad       ir.Quad // the line's own, if it has one
	tokens     []Token
}

// Tokens takes a line apart, from left to right. Brackets, commas and blank fields are left out.
func (f *File) Tokens(line int) []Token {
	if line < 0 || line >= f.lineCount() {
		return nil
	}
	r := f.borrow(line)
	defer readers.Put(r)
	t := tokenizer{binding: f.bound(), Shape: &r.Shape, line: line, tokens: make([]Token, 0, 6)}
	t.proc, t.stmt, _ = f.At(line)
	if p := t.units[t.proc].proc; t.stmt < p.End() && f.LineOf(t.proc, t.stmt) == line {
		t.quad = p.Quads[t.stmt]
	}
	switch {
	case f.IsText(line):
		t.add(Span{r.Indent.End, len(f.line(line))}, CommentToken)
		return t.tokens
	case r.Kind == Directive:
		t.directive(r)
	default:
		t.code()
	}
	t.add(r.Comment, CommentToken)
	slices.SortStableFunc(t.tokens, func(x, y Token) int { return x.Range.Start.Col - y.Range.Start.Col })
	merged := t.tokens[:0]
	for _, token := range t.tokens {
		if n := len(merged) - 1; n >= 0 && token.Range.Start.Col < merged[n].Range.End.Col {
			merged[n].Use |= token.Use
		} else {
			merged = append(merged, token)
		}
	}
	return merged
}

func (t *tokenizer) add(at Span, kind TokenKind) *Token {
	if at.Empty() {
		return &Token{}
	}
	t.tokens = append(t.tokens, Token{Range: at.On(t.line), Kind: kind, Proc: t.proc, Stmt: ir.Nowhere})
	return &t.tokens[len(t.tokens)-1]
}

func (t *tokenizer) named(p Part, kind TokenKind, use Use) *Token {
	token := t.add(p.Core, kind)
	token.Text, token.Use = p.Text, use
	return token
}

func (t *tokenizer) code() {
	aside := t.asideAt(t.line)
	if aside.kind == Display {
		t.proc = aside.proc
	}
	t.place(t.Number, Declares, t.stmt)
	for _, label := range t.Labels {
		switch {
		case aside.kind == Display:
			t.operand(label, Declares)
		case t.opensProcedure(label):
			t.procedure(label, Declares)
		default:
			t.place(label, Declares, t.stmt)
		}
	}
	t.parts()
	for _, keyword := range t.Keywords {
		if t.Kind == Declaration || t.Kind == Header && keyword != t.Keywords[0] {
			t.add(keyword, TypeToken)
		} else {
			t.add(keyword, KeywordToken)
		}
	}
	t.add(t.Assign, OperatorToken)
	if text := t.Operator.Of(t.document.line(t.line)); text != "" && inName(text[0]) && text[0] < 0x80 {
		t.add(t.Operator, KeywordToken)
	} else {
		t.add(t.Operator, OperatorToken)
	}
	if t.Row != nil && len(t.Row.Fields) > 1 && t.Row.Fields[1].Literal != "" {
		t.add(t.Cells[slices.IndexFunc(t.Cells[2:], func(c Cell) bool { return !c.Blank })+2].Span, KeywordToken)
	}
}

func (t *tokenizer) opensProcedure(name Part) bool {
	u := &t.units[t.proc]
	return t.proc > 0 && u.name == name.Text && u.runs[0].from == t.line
}

func (t *tokenizer) parts() {
	dstUse, listUse := Writes, Reads
	switch name := t.Parts[Name]; {
	case t.Kind == Node:
		t.nodes()
		return
	case t.Kind == Header, t.Kind == Word && t.opensProcedure(name):
		t.procedure(name, Declares)
	case t.Kind == Word:
		t.place(name, Declares, t.stmt)
	case t.Kind == Display:
		t.place(name, Declares, ir.Nowhere)
	default:
		t.procedure(name, Reads)
	}
	switch {
	case t.Kind != Statement && t.Kind != Broken && t.Kind != Receiver:
		dstUse, listUse = Declares, Declares
	case t.quad.Op == ir.Read:
		listUse = Writes
	}
	aUse := Reads
	if t.Op == ir.Reserve || t.Op == ir.Arg && t.quad.Op != ir.Arg {
		aUse = Declares
	}
	if t.quad.Op == ir.If && t.Op.IsComparison() {
		t.place(t.Parts[Dst], Reads, t.quad.Target)
	} else {
		t.operand(t.Parts[Dst], dstUse)
	}
	t.operand(t.Parts[A], aUse)
	for _, role := range [...]Role{B, C, Count} {
		t.operand(t.Parts[role], Reads)
	}
	if t.quad.Op.IsJump() {
		t.place(t.Parts[Target], Reads, t.quad.Target)
	} else {
		t.place(t.Parts[Target], Reads, ir.Nowhere)
	}
	for _, entry := range t.List {
		if t.Flags.Has(Displayed) {
			t.place(entry.Part, Reads, ir.Nowhere)
		} else {
			t.operand(entry.Part, listUse)
		}
	}
}

func (t *tokenizer) nodes() {
	u := &t.units[t.proc]
	t.place(t.Parts[Name], Declares, u.nodeNamed(t.Parts[Name].Text))
	for _, entry := range t.List {
		t.place(entry.Part, Reads, u.nodeNamed(entry.Text))
	}
}

func (t *tokenizer) place(p Part, use Use, s ir.Stmt) {
	kind := LabelToken
	if p.Form == Numeral {
		kind = StatementNumberToken
	}
	t.named(p, kind, use).Stmt = s
}

func (t *tokenizer) procedure(p Part, use Use) {
	proc, defined := t.byName[p.Text]
	if use == Declares {
		proc = t.proc
	} else if !defined {
		proc = unknown
	}
	t.named(p, ProcedureToken, use).Proc = proc
}

func (t *tokenizer) operand(p Part, use Use) {
	switch p.Form {
	case Constant:
		t.add(p.Span, NumberToken).Text = p.Text
	case Quoted:
		t.add(p.Span, StringToken)
	case Plain, Address, Pointee:
		t.named(p, VariableToken, use).Var = t.varNamed(p.Text)
	}
}

// varNamed looks among the variables of the line's own statement first, which spares a large procedure its index.
func (t *tokenizer) varNamed(name string) ir.Var {
	u := &t.units[t.proc]
	if u.proc.Vars[t.quad.Dst].Name == name {
		return t.quad.Dst
	}
	for slot := range t.quad.Slots() {
		if x := t.quad.Operand(slot).Mentions(); u.proc.Vars[x].Name == name {
			return x
		}
	}
	return u.varNamed(name)
}

// directive binds the names in .live-out, .params and .procedure, so that renaming reaches them.
func (t *tokenizer) directive(r *reader) {
	t.add(t.Parts[Name].Span, DirectiveToken)
	directive := directiveNamed(t.Parts[Name].Text)
	if directive == nil {
		return
	}
	t.proc = 0
	var name Part
	for first := true; r.name(&name); first = false {
		switch {
		case directive.Name == ".procedure", directive.Name == ".params" && first:
			t.procedure(name, Reads)
			t.proc = t.byName[name.Text]
		case directive.Name == ".params":
			t.operand(name, Declares)
		case directive.Name == ".live-out":
			t.operand(name, Reads)
		}
		r.take(',')
	}
}
