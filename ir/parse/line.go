package parse

import (
	"cmp"
	"slices"

	"quad/internal/bit"
	"quad/internal/message"
	"quad/ir/ast"
	"quad/ir/dialect"
	"quad/ir/token"
)

// Form is what all lines of one shape say. It speaks of their tokens by index, and never changes.
type Form struct {
	Number    ast.Part // of the statement
	NumberRun ast.Run  // with its brackets or its colon
	Labels    []Label
	Body      ast.Run
	Semicolon ast.Run
	Remark    ast.Run // a comment that only parsing could tell from code: "; why", or [line 3]
	Ignored   ast.Run // what a list took that the meaning of a taught pattern leaves out
	Divisor   ast.Part
	Tagged    bool // its remark is one of the dialect's, which goes with the statement
	Hashed    bool // its comment starts with #
	Question  bool // it starts with ?, and is all a remark

	Stmts    []ast.Stmt
	Terms    []*ast.Term
	Rule     *Rule     // of the first statement
	Literals []ast.Run // of each of the rule's pieces
	Row      *Row      // set where the body was read as cells
	Parts    []ast.Run // the bodies on a line of several statements or rows
	Hidden   int       // how many temporaries its statements need
	Assign   ast.Run   // the := of an assignment
	Type     ast.Run   // what filled a hole for a type
	Flaw     *ast.Flaw

	Asks        Asks
	Unsure      bool   // its layout does not suggest where the result stands
	Receives    bool   // it is a 'param x', which at the start of a procedure may receive x
	ColonEquals bool   // it assigns with :=
	Loose       bool   // it has another word where its pattern has a literal
	Variables   uint64 // see [Choices]
}

// Label is a name before a colon.
type Label struct {
	ast.Part
	Run ast.Run // with its colon
}

// Family gives the way in which the line is laid out.
func (f *Form) Family() Family {
	if f.Row == nil {
		return Statements
	}
	return f.Row.Family
}

var (
	expectedAfter     = message.New("syntax.expected-after", "expected {what} after '{text}'")
	expectedStrange   = message.New("syntax.expected-strange", "expected {what}, found a character that has no meaning here")
	unknownOperator   = message.New("syntax.unknown-operator", "unknown operator '{word}'")
	remarkOrStatement = message.New("syntax.remark-or-statement", "this may be a comment or a second statement: write '//' for a comment, or no blank before ';'")
	splitAssign       = message.New("syntax.split-assign", "expected ':=' without a blank in it")
	countOrResult     = message.New("syntax.count-or-result", "expected the number of arguments; the result of a call stands in the last field")
)

// A reader parses one line.
type reader struct {
	*Parser
	*Choices
	tokens    []token.Token
	template  bool // it reads a pattern's meaning
	primitive bool // by the patterns that mean actions only
	form      *Form
	asks      Asks

	body    ast.Run
	row     *Row
	at, end int

	next             *dialect.Piece // the literal after the hole that is being read
	inCell           bool
	depth, recursion int

	committed bool // the pattern that is being tried has matched a literal
	furthest  int
	wanted    message.Text // at that token
	worst     *ast.Flaw
}

// expect notes what the line lacks, if no other pattern got as far.
func (r *reader) expect(what message.Text) {
	if r.committed && (r.at > r.furthest || r.wanted.Empty()) {
		r.furthest, r.wanted = r.at, what
	}
}

// fail notes a flaw that says more than what was expected.
func (r *reader) fail(at ast.Run, cause ast.Cause, why message.Text) {
	r.worst = r.worst.Worse(&ast.Flaw{Run: at, Message: why, Cause: cause})
}

// isPlainlyRow reports whether the body is laid out as no statement is, or stands among rows.
func (r *reader) isPlainlyRow() bool {
	return r.row != nil && r.row.Family != Statements && (r.Tabular || r.row.Separator != ' ' || r.row.Family == Tuples)
}

func (r *reader) flaw(body ast.Run) *ast.Flaw {
	at := ast.Run{From: r.furthest, To: r.furthest + 1}
	switch {
	case r.worst != nil && (r.worst.Cause > ast.OtherFields || r.wanted.Empty() || r.isPlainlyRow() && r.worst.Cause == ast.OtherFields):
		return r.worst
	case r.wanted.Empty():
		word := ast.Run{From: body.From, To: body.From + 1}
		if r.row != nil && !r.row.Cells[r.row.order[0]].Empty() {
			word = r.row.Cells[r.row.order[0]].Run
			if r.row.Family == Statements {
				word.To = r.cellEnd(word.From, word.To, " ")
			}
		}
		return &ast.Flaw{Run: word, Message: unknownOperator.With(word), Cause: ast.UnknownOperator}
	case r.furthest >= body.To:
		at = ast.Run{From: body.To - 1, To: body.To}
		return &ast.Flaw{Run: at, Message: expectedAfter.With(r.wanted, at), Cause: ast.Expected}
	case r.tokens[r.furthest].Kind == token.Strange:
		return &ast.Flaw{Run: at, Message: expectedStrange.With(r.wanted), Cause: ast.Expected}
	}
	return &ast.Flaw{Run: at, Message: ast.ExpectedFound.With(r.wanted, at), Cause: ast.Expected}
}

// parse reads the tokens of a line.
func (p *Parser) parse(tokens []token.Token, c *Choices) *Form {
	r := &reader{Parser: p, Choices: c, tokens: tokens, form: &Form{}}
	r.readLine()
	r.form.Asks = r.asks
	r.numberSlots()
	return r.form
}

func (r *reader) readLine() {
	f := r.form
	r.end = len(r.tokens)
	if r.peek(0).Is("?") {
		f.Question, f.Remark = true, ast.Run{From: 0, To: r.end}
		return
	}
	r.cutEnd()
	start, end := 0, r.end
	if end == 1 && r.tokens[0].Kind == token.TooLong {
		r.broken(ast.Run{From: 0, To: 1}, &ast.Flaw{Run: ast.Run{From: 0, To: 1}, Message: tooLong.With(), Cause: ast.Limit})
		return
	}
	if r.isRule(end) {
		f.Body, f.Stmts = ast.Run{From: 0, To: end}, []ast.Stmt{{Kind: ast.Decoration}}
		return
	}
	if r.peek(0).Is("|") && r.peek(1).Kind == token.Integer && r.peek(2).Is("-") && r.peek(3).Is("(") { // the side of a drawn box
		start++
	}
	r.at, r.end = 0, end
	if r.grammar.Triples && end > len("(1)") && r.peek(0).Is("(") && r.peek(2).Is(")") && r.margin() { // it is no operand
		start = r.at
	}
	// The margins come off one at a time, since a pattern may start as they do: x: int = add a b.
	for start < end {
		r.body, r.wanted, r.worst = ast.Run{From: start, To: end}, message.Text{}, nil
		if r.readBody(f.Number.Kind != ast.Absent) || r.readParts() {
			f.Body = r.body
			return
		}
		flaw := r.flaw(r.body)
		r.at, r.end = start, end
		if flaw.Cause == ast.Refused || !r.margin() {
			r.broken(r.body, flaw)
			return
		}
		start = r.at
	}
	f.Body = ast.Run{From: end, To: end}
}

func (r *reader) broken(body ast.Run, flaw *ast.Flaw) {
	r.form.Body, r.form.Row, r.form.Flaw, r.form.Stmts = body, r.row, flaw, []ast.Stmt{{Kind: ast.Broken, Row: true}}
	r.setMargins(r.row)
}

// cutEnd leaves out what may follow the body: the sign of a comment, a remark and a semicolon.
func (r *reader) cutEnd() {
	f := r.form
	if last := r.end - 1; last >= 0 && (r.tokens[last].Kind == token.Hash || r.tokens[last].Kind == token.Divisor) {
		r.end, f.Hashed = last, r.tokens[last].Kind == token.Hash
		if !f.Hashed {
			f.Divisor = ast.Part{Kind: ast.Variable, Token: last}
		}
	}
	for _, remark := range r.grammar.Remarks {
		for from := 1; from < r.end; from++ {
			if r.leads(&remark.Pieces[0], from) && r.probe(ast.Run{From: from, To: r.end}).plainly(remark).asText() {
				f.Remark, f.Tagged, r.end = ast.Run{From: from, To: max(r.end, f.Remark.To)}, true, from
			}
		}
	}
	for i := 1; i < r.end-1; i++ {
		if rest := (ast.Run{From: i + 1, To: r.end}); r.tokens[i].Is(";") && r.tokens[i].Gap == token.Tab && r.tokens[i+1].Gap != token.Touches && !r.mayBeCode(rest) {
			f.Remark, r.end = ast.Run{From: i, To: r.end}, i
		}
	}
	if r.end > 0 && r.tokens[r.end-1].Is(";") {
		f.Semicolon, f.Divisor = ast.Run{From: r.end - 1, To: r.end}, ast.Part{}
		r.end--
	}
}

func (r *reader) mayBeCode(run ast.Run) bool {
	probe := r.probe(run)
	return slices.ContainsFunc(r.tokens[run.From:run.To], func(t token.Token) bool { return t.Is(";") || t.Is("=") }) ||
		probe.readBody(true) && probe.form.Stmts[0].Kind == ast.Quad
}

// probe gives a reader for a part of the line.
func (r *reader) probe(body ast.Run) *reader {
	return &reader{Parser: r.Parser, Choices: r.Choices, tokens: r.tokens, form: &Form{Hidden: r.form.Hidden}, body: body}
}

// isRule reports whether the line is a rule, the fence of a Markdown block, or the bracket around a list of rows.
func (r *reader) isRule(end int) bool {
	tokens := r.tokens[:end]
	only := func(signs ...string) bool {
		return end > 0 && !slices.ContainsFunc(tokens, func(t token.Token) bool { return !slices.Contains(signs, t.Word) })
	}
	return only("-", "=", "_", "*", "+", "|", ":", "~") && (end >= 3 || end == 1 && tokens[0].Is("_")) || only(",", "|") || end == 1 && only("[", "]") ||
		end >= 3 && tokens[0].Is("`") && tokens[2].Is("`")
}

// margin takes a number or a label.
func (r *reader) margin() bool {
	from := r.at
	if r.peek(0).Is("label") && r.peek(1).Is(":") && r.peek(2).Kind == token.Integer && r.at+3 < r.end { // label: 3 jump 7
		r.at += 2
	}
	label := r.blockColumn()
	if label.Empty() {
		label = r.label()
	}
	if label.Empty() {
		label = r.letter()
	}
	if !label.Empty() {
		if r.tokens[from].Is("(") {
			from++
		}
		r.form.Labels = append(r.form.Labels, Label{ast.Part{Kind: ast.Variable, Token: from}, label})
		return true
	}
	if !r.number() || r.form.Number.Kind != ast.Absent {
		return false
	}
	r.setNumber(ast.Run{From: from, To: r.at})
	return true
}

func (r *reader) setNumber(run ast.Run) {
	digits := run.From + slices.IndexFunc(r.tokens[run.From:run.To], func(t token.Token) bool { return t.Kind != token.Sign && t.Kind != token.Name })
	r.form.Number, r.form.NumberRun = ast.Part{Kind: ast.Numeral, Token: digits}, run
}

// label takes "L:".
func (r *reader) label() ast.Run {
	from := r.at
	if r.peek(0).Kind == token.Name && r.peek(1).Is(":") && (!r.peek(2).Is("=") || r.peek(2).Gap != token.Touches) {
		r.at += 2
	}
	return ast.Run{From: from, To: r.at}
}

// letter takes the (a) or a) that starts a line of an exercise.
func (r *reader) letter() ast.Run {
	name := int(bit.Of(r.peek(0).Is("(")))
	if r.at > 0 || r.peek(name).Kind != token.Name || !r.peek(name+1).Is(")") || name+2 >= r.end {
		return ast.Run{}
	}
	r.at = name + 2
	return ast.Run{To: r.at}
}

// number takes a statement's number, in any of (3) [3] #3 3) 3. 3: 3 --> 3-( and 3.
func (r *reader) number() bool {
	r.take("#")
	bracketed := r.take("(") || r.take("[")
	kind := r.peek(0).Kind
	if kind != token.Integer && kind != token.Primed && kind != token.Dotted {
		return false
	}
	r.at++
	next := r.peek(0)
	_, two := r.touching()
	switch {
	case bracketed:
		found := r.take(")") || r.take("]")
		_, two = r.touching()
		if two != ":=" {
			r.take(":")
		}
		return found
	case kind == token.Dotted:
		if two != ":=" {
			r.take(":")
		}
	case next.Is(")") || next.Is(":") && (next.Gap == token.Touches || two != ":="):
		r.at++
	case two == "--" && r.peek(2).Is(">"):
		r.at += 3
	case two == "=>" || two == "->" && r.peek(2).Is("("):
		r.at += 2
	case next.Is("-") && r.peek(1).Is("(") && r.tokens[r.end-1].Is(")") && r.count(",", r.at+2, r.end) == 3:
		r.at++
	default:
		return next.Gap != token.Touches && !next.Is(",") || next.Is("(")
	}
	return true
}

// split cuts a run at a sign outside brackets.
func (r *reader) split(run ast.Run, sign string) (parts []ast.Run) {
	for from := run.From; from < run.To; {
		end := r.cellEnd(from, run.To, sign)
		parts, from = append(parts, ast.Run{From: from, To: end}), end+1
	}
	return parts
}

// readParts reads a body that is a list of rows, or statements with semicolons between them.
func (r *reader) readParts() bool {
	list, parts := r.body, r.split(r.body, ";")
	if first := &r.tokens[list.From]; len(parts) == 1 && list.To-list.From > 4 && (first.Is("[") || first.Is("(") || first.Is("{")) {
		if first.Is("[") && closers[r.tokens[list.From+1].Word] != "" && !r.tokens[list.From+2].Is("]") {
			list.From++
		}
		if last := list.To - 1; r.tokens[last].Is("]") && r.count("]", list.From, list.To) > 0 {
			list.To--
		}
		parts = r.split(list, ",")
	}
	if len(parts) == 1 && list == r.body {
		return false
	}
	joined := *r.form
	for _, part := range parts {
		probe := r.probe(part)
		probe.form.Hidden = joined.Hidden
		read := !part.Empty() && probe.readBody(true)
		r.asks |= probe.asks
		if !read || probe.form.Stmts[0].Kind == ast.Word {
			return false
		}
		if sign := part.From - 1; len(joined.Parts) > 0 && r.tokens[sign].Is(";") && r.tokens[sign].Gap != token.Touches && probe.form.Assign.Empty() && r.form.Semicolon.Empty() {
			r.fail(ast.Run{From: sign, To: part.To}, ast.Malformed, remarkOrStatement.With())
			return false
		}
		joined.add(probe.form, part)
	}
	if len(parts) == 1 { // the first or the last of a list
		r.body, joined.Parts = parts[0], nil
	}
	*r.form = joined
	return true
}

// add appends the statements of a part of the line.
func (f *Form) add(part *Form, at ast.Run) {
	before := len(f.Stmts)
	for _, s := range part.Stmts {
		if s.Target.Kind == ast.Skip {
			s.Target.Slot += before
		}
		s.Run = cmp.Or(s.Run, at)
		f.Stmts = append(f.Stmts, s)
	}
	if len(f.Parts) == 0 {
		f.Rule, f.Literals, f.Row, f.Assign = part.Rule, part.Literals, part.Row, part.Assign
	}
	f.Parts, f.Terms, f.Hidden = append(f.Parts, at), append(f.Terms, part.Terms...), part.Hidden
	f.ColonEquals = f.ColonEquals || part.ColonEquals
	f.Unsure, f.Variables = f.Unsure || part.Unsure, f.Variables|part.Variables
}

// numberSlots gives each part the index of its token among those with a text, which are all that is kept of a line.
func (r *reader) numberSlots() {
	slots, count := make([]int, len(r.tokens)), 0
	for i := range r.tokens {
		slots[i] = count
		if r.tokens[i].Kind.HasText() {
			count++
		}
	}
	number := func(p *ast.Part) {
		if p.InLine() {
			p.Slot = slots[p.Token]
		}
	}
	f := r.form
	number(&f.Number)
	number(&f.Divisor)
	for i := range f.Labels {
		number(&f.Labels[i].Part)
	}
	for i := range f.Stmts {
		f.Stmts[i].Parts(number)
	}
}

// blockColumn takes the B1 of "B1  1) i = 0" or "B1 (1) i = 0".
func (r *reader) blockColumn() ast.Run {
	digits := 1
	if r.peek(1).Is("(") {
		digits++
	}
	if r.at > 0 || r.peek(0).Kind != token.Name || r.peek(0).Word != "" || r.peek(1).Gap == token.Touches ||
		r.peek(digits).Kind != token.Integer && r.peek(digits).Kind != token.Primed || !r.peek(digits+1).Is(")") || digits+2 >= r.end {
		return ast.Run{}
	}
	r.at++
	return ast.Run{From: 0, To: 1}
}
