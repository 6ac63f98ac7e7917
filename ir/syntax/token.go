package syntax

import (
	"slices"
	"strings"

	"quad/ir"
	"quad/ir/ast"
	"quad/ir/bind"
	"quad/ir/dialect"
	"quad/ir/parse"
	"quad/ir/token"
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

// A Tokenizer takes one line after another apart. It uses its memory again, so what it gives is good until the next line.
type Tokenizer struct {
	file  *File
	lexer token.Lexer
	tokenizer
}

// A tokenizer collects the tokens of one line.
type tokenizer struct {
	*bind.Binding
	line        parse.Line
	index, proc int
	from, to    ir.Stmt // the line's own statements
	namesOnly   bool
	tokens      []Token
	spare       Token // stands for one that is not added
}

// Tokenizer makes one for the file. With namesOnly, it may leave out what is no name or number.
func (f *File) Tokenizer(namesOnly bool) *Tokenizer {
	return &Tokenizer{file: f, tokenizer: tokenizer{Binding: f.Binding(), namesOnly: namesOnly}}
}

// Tokens takes a line apart, from left to right. Brackets, commas and blank fields are left out.
func (f *File) Tokens(line int) []Token { return f.Tokenizer(false).Tokens(line) }

// Tokens is [File.Tokens].
func (all *Tokenizer) Tokens(line int) []Token {
	f, t := all.file, &all.tokenizer
	if line < 0 || line >= f.LineCount() {
		return nil
	}
	t.LexWith(&all.lexer, f.Line(line))
	t.line, t.index, t.tokens = *parse.NewLine(f.Line(line), &all.lexer, f.form(line)), line, t.tokens[:0]
	proc, own, _ := t.UnitAt(line)
	t.proc, t.from = proc, t.Units[proc].StmtFrom(own)
	t.to = t.Units[proc].StmtAfter(own, t.from)
	switch {
	case t.IsDirective(line):
		t.directive()
	case f.IsText(line):
		t.add(Span{Start: t.line.Indent().End, End: len(t.line.Text)}, CommentToken)
	default:
		t.code()
	}
	slices.SortStableFunc(t.tokens, func(x, y Token) int { return x.Range.Start.Col - y.Range.Start.Col })
	merged := t.tokens[:0]
	for _, next := range t.tokens {
		if n := len(merged) - 1; n >= 0 && next.Range.Start.Col < merged[n].Range.End.Col {
			merged[n].Use |= next.Use
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

func (t *tokenizer) add(at Span, kind TokenKind) *Token {
	if at.Empty() {
		return &t.spare
	}
	t.tokens = append(t.tokens, Token{Range: at.On(t.index), Kind: kind, Proc: t.proc, Stmt: ir.Nowhere})
	return &t.tokens[len(t.tokens)-1]
}

func (t *tokenizer) named(p *ast.Part, kind TokenKind, use Use) *Token {
	if !p.InLine() {
		return &t.spare
	}
	added := t.add(t.line.Tokens[p.Token].Span, kind)
	added.Text, added.Use = t.line.Tokens[p.Token].Text, use
	return added
}

func (t *tokenizer) code() {
	line, display := &t.line, t.DisplayAt(t.index)
	if display != nil {
		t.proc = display.Proc
	}
	t.place(&line.Number, Declares, t.from)
	for i := range line.Labels {
		if display != nil {
			t.operand(&line.Labels[i].Part, Declares)
		} else {
			t.definition(&line.Labels[i].Part)
		}
	}
	for i := range line.Stmts {
		t.statement(i)
	}
	if t.namesOnly && line.Flaw == nil {
		return
	}
	if line.Row != nil {
		t.add(line.Span(line.Row.Note), CommentToken)
	}
	t.add(line.Comment(), CommentToken)
	for i, literal := range line.Literals {
		if line.Rule.Pieces[i].Hole == "" {
			t.word(literal)
		}
	}
	for _, term := range line.Terms {
		term.Walk(func(term *ast.Term) { t.word(term.Sign) })
	}
	for i := line.Body.From; i < line.Body.To; i++ { // what no part has named
		written := &line.Tokens[i]
		switch _, isType := t.Dialect.Types[written.Word]; {
		case isType:
			t.add(written.Span, TypeToken)
		case written.Is("addr"):
			t.add(written.Span, KeywordToken)
		case written.Kind == token.String || written.Kind == token.Unclosed:
			t.add(written.Span, StringToken)
		case line.Flaw != nil && written.Kind == token.Name && t.Units[t.proc].Var(written.Text) != ir.NoVar && t.Units[t.proc].Proc.Sketch == nil:
			t.operand(&ast.Part{Kind: ast.Variable, Token: i}, Reads)
		}
	}
}

// word adds a keyword or an operator.
func (t *tokenizer) word(run ast.Run) {
	switch text := t.line.Of(run); {
	case run.Empty() || strings.Trim(token.Plain(text), "()[]{},:;") == "" && text != "[]":
	case t.line.Tokens[run.From].Kind == token.Sign:
		t.add(t.line.Span(run), OperatorToken)
	default:
		t.add(t.line.Span(run), KeywordToken)
	}
}

// definition adds a label, or the name that opens a procedure.
func (t *tokenizer) definition(name *ast.Part) {
	u := &t.Units[t.proc]
	if t.proc > 0 && t.from == 0 && name.InLine() && t.line.Tokens[name.Token].Text == strings.TrimRight(u.Proc.Name, "'") {
		t.procedure(name, Declares)
	} else {
		t.place(name, Declares, t.from)
	}
}

func (t *tokenizer) statement(i int) {
	s, u := &t.line.Stmts[i], &t.Units[t.proc]
	var quad ir.Quad
	for own := t.from; own < t.to && u.Proc.Sketch == nil; own++ {
		if int(u.Origins[own].Part) == i && !u.Proc.IsImplied(own) {
			quad = u.Proc.Quads[own]
		}
	}
	aUse, listUse := Reads, Reads
	switch s.Kind {
	case ast.Node:
		use := Declares
		for _, node := range append([]ast.Part{s.Name}, s.List...) {
			if u.Proc.Sketch != nil {
				t.place(&node, use, ir.Stmt(u.Var(t.line.Tokens[node.Token].Text)))
			} else {
				t.block(&node)
			}
			use = Reads
		}
		return
	case ast.Labelled, ast.Word:
		t.definition(&s.Name)
	case ast.Display:
		t.place(&s.Name, Declares, ir.Nowhere)
	case ast.Begin, ast.Displayed, ast.Prologue, ast.Declare, ast.Formal:
		t.procedure(&s.Name, Declares)
		listUse = Declares
	default:
		t.procedure(&s.Name, Reads)
	}
	if quad.Op == ir.Read || quad.Op == ir.ReadChar {
		listUse = Writes
	}
	if s.Op == ir.Reserve || s.Op == ir.Arg && t.from == t.to {
		aUse = Declares
	}
	t.operand(&s.Dst, Writes)
	t.operand(&s.A, aUse)
	for _, p := range [...]*ast.Part{&s.B, &s.C, &s.Count} {
		t.operand(p, Reads)
	}
	t.place(&s.Target, Reads, t.target(s, &quad))
	for j := range s.From {
		t.block(&s.From[j])
	}
	for j := range s.List {
		if entry := &s.List[j]; s.Kind == ast.Displayed && !strings.HasPrefix(t.line.Tokens[entry.Token].Text, "@") {
			if _, isType := t.Dialect.Types[t.line.Tokens[entry.Token].Word]; !isType {
				t.place(entry, Reads, ir.Nowhere)
			}
		} else {
			t.operand(entry, listUse)
		}
	}
}

// target gives the statement that a jump names. Of two targets, one may be the next statement and have no jump of its own.
func (t *tokenizer) target(s *ast.Stmt, own *ir.Quad) ir.Stmt {
	switch quads := t.Units[t.proc].Proc.Quads; {
	case !s.Op.IsJump() || t.from == t.to:
		return ir.Nowhere
	case own.Op == s.Op && own.Negated == s.Negated || s.OnFlag || len(t.line.Stmts) == 1:
		return own.Target
	case s.Op == ir.Goto && quads[t.to-1].Negated != t.line.Stmts[len(t.line.Stmts)-2].Negated:
		return quads[t.to-1].Target
	}
	return t.to
}

func (t *tokenizer) place(p *ast.Part, use Use, s ir.Stmt) {
	kind := LabelToken
	if p.Kind == ast.Numeral {
		kind = StatementNumberToken
	}
	t.named(p, kind, use).Stmt = s
}

// block adds the name of a block in an edge or a φ.
func (t *tokenizer) block(name *ast.Part) {
	if at, labelled := t.Units[t.proc].Label(t.line.Tokens[name.Token].Text); labelled {
		t.place(name, Reads, at)
	} else { // the entry, the exit, or a block that quad has numbered
		t.named(name, KeywordToken, Reads)
	}
}

func (t *tokenizer) procedure(p *ast.Part, use Use) {
	added := t.named(p, ProcedureToken, use)
	if use != Declares {
		added.Proc = t.procedureNamed(added.Text)
	}
}

func (t *tokenizer) procedureNamed(name string) int {
	if proc, defined := t.Procedure(name, &t.Units[t.proc]); defined {
		return proc
	}
	return -1
}

func (t *tokenizer) operand(p *ast.Part, use Use) {
	switch {
	case p.Kind == ast.Sentence:
		t.add(t.line.Span(p.Run), StringToken)
	case !p.InLine():
	case p.Kind == ast.String || p.Kind == ast.Char:
		t.add(t.line.Span(p.Run), StringToken)
	case p.Names() && t.line.Tokens[p.Token].Kind != token.Integer: // which names a triple
		t.variable(t.named(p, VariableToken, use))
	case p.Kind != ast.Offset:
		t.add(t.line.Span(p.Run), NumberToken).Text = t.line.Tokens[p.Token].Text
	}
}

// variable binds a name. It looks among the variables of the line's own statements first, which spares a large
// procedure its index. Of a field p.f, the token is the p, which is only read.
func (t *tokenizer) variable(name *Token) {
	u := &t.Units[t.proc]
	if base := token.FieldBase(name.Text); base != "" && u.Proc.Vars[u.Var(name.Text)].Is(ir.Temp) && u.Var(base) != ir.NoVar {
		name.Text, name.Use, name.Range.End.Col = base, Reads, name.Range.Start.Col+len(base)
	}
	for s := t.from; s < min(t.to, t.from+4) && t.DisplayAt(t.index) == nil && u.Proc.Sketch == nil; s++ {
		q := &u.Proc.Quads[s]
		name.Var = q.Dst
		if u.Proc.Vars[name.Var].Name == name.Text {
			return
		}
		for slot := range q.Slots() {
			name.Var = q.Operand(slot).Mentions()
			if u.Proc.Vars[name.Var].Name == name.Text {
				return
			}
		}
	}
	name.Var = ir.NoVar
	if u.Proc.Sketch == nil {
		name.Var = u.Var(name.Text)
	}
}

// directive binds the names in .live-out, .params and the like, so that renaming reaches them.
func (t *tokenizer) directive() {
	directive, _ := dialect.Cut(t.line.Text)
	lexer := t.Lex(t.line.Text)
	words := slices.DeleteFunc(lexer.Tokens, func(w token.Token) bool { return w.Kind != token.Name })
	name := words[:1+strings.Count(directive.Name, "-")]
	t.add(Span{Start: name[0].Start, End: name[len(name)-1].End}, DirectiveToken)
	t.proc, t.from, t.to, t.line = 0, 0, 0, parse.Line{Text: t.line.Text, Tokens: words[len(name):]}
	for i := range t.line.Tokens {
		switch word := (&ast.Part{Kind: ast.Variable, Token: i}); {
		case directive.Name == ".procedure", directive.Name == ".main", directive.Name == ".params" && i == 0:
			t.procedure(word, Reads)
			t.proc = max(t.tokens[len(t.tokens)-1].Proc, 0)
		case directive.Name == ".params":
			t.operand(word, Declares)
		case directive.Name == ".live-out", directive.Name == ".shared":
			t.operand(word, Reads)
		}
	}
	if !directive.Repeats() || directive.Name == ".params" {
		t.add(lexer.Comment, CommentToken)
	}
}
