package parse

import (
	"slices"

	"quad/ir/ast"
	"quad/ir/dialect"
	"quad/ir/flatten"
	"quad/ir/token"
)

// readBody tries the patterns on the body, and fills in the form from the first that fits.
func (r *reader) readBody(numbered bool) bool {
	r.committed = false
	r.row = r.cutRow(numbered)
	for {
		if r.tryRules(false) || r.tryRules(true) {
			return true
		}
		// Where blanks part the cells, a short row's note cannot be told from a field but by trying.
		if r.row == nil || r.row.Separator != ' ' || len(r.row.Cells) < 2 || !slices.Contains([]byte(r.Columns), 'n') {
			return r.tryWordy() || r.loneWord()
		}
		r.row.dropNotes(len(r.row.Cells) - 1)
	}
}

func (r *reader) tryRules(unfilled bool) bool {
	if r.row != nil && !r.row.Number.Empty() && r.tryOwnWithoutNumber() {
		return true
	}
	var loose *match
	for _, i := range r.candidates() {
		rule := r.Rules[i]
		if rule.Wordy || r.primitive && rule.Meanings[0][0] != '@' || loose != nil && rule.literals() < 2 && (rule.base || !loose.strays) {
			continue
		}
		m := r.try(rule, unfilled)
		switch {
		case m == nil:
		case m.loose && (loose == nil || loose.strays && !m.strays):
			loose = m
		case !m.loose && m.accept():
			return true
		case r.worst != nil && r.worst.Cause >= ast.Chained:
			return false
		}
	}
	return loose != nil && loose.accept()
}

// tryWordy tries the patterns that take a text, unless the line may yet read without its number or its label.
func (r *reader) tryWordy() bool {
	probe := r.probe(r.body)
	probe.at, probe.end = r.body.From, r.body.To
	return !probe.margin() && slices.ContainsFunc(r.Rules, func(rule *Rule) bool {
		if !rule.Wordy {
			return false
		}
		m := r.try(rule, false)
		return m != nil && m.accept()
	})
}

// candidates lists the rules that may start as the body or its row does, in their order.
func (r *reader) candidates() []int {
	operator := r.body.From
	if r.row != nil {
		operator = min(r.row.Cells[r.row.order[0]].From, len(r.tokens)-1)
	}
	all := slices.Concat(r.led[""], r.led[r.tokens[r.body.From].Word], r.led[r.tokens[operator].Word])
	slices.Sort(all)
	return slices.Compact(all)
}

// tryOwnWithoutNumber lets a taught operator that is a number have the first cell.
func (r *reader) tryOwnWithoutNumber() bool {
	numbered := r.row
	r.row = r.cutRow(true)
	for _, i := range r.candidates() {
		rule := r.Rules[i]
		if rule.base {
			break
		}
		if m := r.try(rule, false); m != nil && m.cells != nil && m.accept() {
			return true
		}
	}
	r.row = numbered
	return false
}

func (r *Rule) literals() (n int) {
	for _, p := range r.Pieces {
		if p.Hole == "" {
			n++
		}
	}
	return n
}

// try matches a pattern with the line as it stands, and with its cells.
func (r *reader) try(rule *Rule, unfilled bool) *match {
	first := &rule.Pieces[0]
	asText := (!rule.Row || len(rule.Pieces) == 2 && first.Hole == "") && r.leads(first, r.body.From) && (r.row == nil || r.row.Label == nil)
	asRow := r.row != nil && (rule.Row || !rule.base) && r.leads(first, r.row.Cells[r.row.order[0]].From)
	if !asText && !asRow || first.Hole != "" && !r.hasLiterals(rule.Pattern) || unfilled && (!rule.Refusal.Empty() || rule.meaning().target < 0) {
		return nil
	}
	m := &match{reader: r, Rule: rule, filled: make([]*ast.Term, len(rule.Pieces)), literals: make([]ast.Run, len(rule.Pieces)), unfilled: unfilled}
	if unfilled {
		m.target = rule.meaning().target
	}
	// "return a - 1" is a statement before it is a row, except among rows.
	rowFirst := rule.Row && asRow && r.isPlainlyRow()
	switch {
	case rowFirst && m.asRow():
	case asText && (!rule.Row || r.row == nil || r.row.Family != Tuples && (!rowFirst || r.row.Separator == ' ')) && m.asText():
	case !rowFirst && asRow && m.asRow():
	default:
		return nil
	}
	return m
}

// hasLiterals reports whether the body has a pattern's first literal, and each of its words. A pattern that starts
// with a hole is tried on every line, and that spares most of them.
func (r *reader) hasLiterals(p *dialect.Pattern) bool {
	first := true
	for i := range p.Pieces {
		piece := &p.Pieces[i]
		if piece.Hole != "" || piece.Loose || !first && !slices.ContainsFunc(piece.Spellings, isWord) {
			continue
		}
		first = false
		found := false
		for at := r.body.From; at < r.body.To && !found; at++ {
			found = r.leads(piece, at)
		}
		if !found && piece.Spellings[0].Text != ";" && piece.Spellings[0].Text != "," {
			return false
		}
	}
	return true
}

func isWord(s dialect.Spelling) bool { return len(s.Tokens) > 0 && s.Tokens[0].Kind == token.Name }

// leads reports whether a pattern's first piece may stand at a place.
func (r *reader) leads(first *dialect.Piece, at int) bool {
	if at >= len(r.tokens) {
		return false
	}
	word := r.tokens[at].Word
	return first.Hole != "" || slices.ContainsFunc(first.Spellings, func(s dialect.Spelling) bool { return len(s.Tokens) == 0 || s.Tokens[0].Word == word })
}

func (m *match) asText() bool {
	m.cells, m.committed = nil, false
	return m.from(0, m.body.From, 0)
}

func (m *match) asRow() bool {
	m.cells, m.committed = m.row.filled(), false
	if len(m.cells) == 0 || m.row.Cells[m.row.order[0]].Blank {
		return false
	}
	head, last := m.cells[0], m.row.Cells[m.row.order[len(m.row.order)-1]]
	if m.unfilled && len(m.cells) < len(m.row.Cells) && !last.Blank && m.target == len(m.Pieces)-1 && !m.TargetFirst {
		return false // the blank is another field's
	}
	if m.unfilled && len(m.cells) > 1 && len(m.cells) == len(m.row.Cells) && m.row.Separator != ' ' && m.row.Family != Statements && len(m.cells) < len(m.Pieces) {
		return false // it has no cell for a target
	}
	if m.Row && m.Pieces[0].Hole == "" && !m.template {
		m.end = m.body.To
		i := slices.IndexFunc(m.Pieces[0].Spellings, func(s dialect.Spelling) bool {
			return m.spells(&m.Pieces[0], s, head.From) && m.endsWord(head.From+len(s.Tokens), head)
		})
		if i < 0 || !m.follows() {
			return false
		}
		m.fail(m.body, ast.OtherFields, ast.TakesOthers.With(ast.Run{From: head.From, To: m.cellEnd(head.From, head.To, " ")}, m.Usage(m.Pieces[0].Spellings[i].Text)))
	}
	furthest, wanted := m.furthest, m.wanted
	fits := m.from(0, head.From, 0)
	if len(m.cells) != len(m.Pieces) && m.row.Family != Statements { // that it has other fields says more
		m.furthest, m.wanted = furthest, wanted
	}
	return fits
}

// endsWord reports whether an operator that ends at a token is not just the start of a longer one.
func (m *match) endsWord(end int, head ast.Run) bool {
	return end >= head.To || m.tokens[end].Gap != token.Touches
}

// follows applies the file's choices to one of the textbooks' rows, and reports whether the row still may be one.
func (m *match) follows() bool {
	if !m.base && !m.Aliased {
		return true
	}
	meaning := m.meaning()
	if meaning.gives && len(m.cells) == len(m.Pieces) || meaning.order == CopyOrder && m.row.endsBlank() && m.tokens[m.cells[0].From].Is("=") {
		m.asks |= Comparison
		if m.Jumps && !meaning.gives {
			m.asks |= CopyOrder
		}
		if m.Jumps && (meaning.gives || !m.CopyFirst) {
			return false
		}
	}
	if last := len(m.cells) - 1; meaning.order != 0 && last == len(m.Pieces)-1 && !m.row.arranged && m.isWhole(m.cells[0]) {
		m.asks |= meaning.order
		if m.puts(meaning.order) {
			m.cells = slices.Concat(m.cells[:1], m.cells[2:], m.cells[1:2])
		}
	} else if meaning.order != 0 && !m.row.arranged && !m.isWhole(m.cells[0]) && last == len(m.Pieces)-2 { // add x, a, b
		word := m.cellEnd(m.cells[0].From, m.cells[0].To, " ")
		m.cells = slices.Concat([]ast.Run{{From: m.cells[0].From, To: word}, {From: word, To: m.cells[0].To}}, m.cells[1:])
		return m.follows()
	}
	return true
}

// isWhole reports whether the first cell is only the operator.
func (m *match) isWhole(head ast.Run) bool {
	return slices.ContainsFunc(m.Pieces[0].Spellings, func(s dialect.Spelling) bool {
		return len(s.Tokens) == head.To-head.From && m.spells(&m.Pieces[0], s, head.From)
	})
}

// accept makes the statements of a match, and reports whether what filled its holes can stand in them.
func (m *match) accept() bool {
	if !m.Refusal.Empty() {
		cause := ast.Refused
		if m.Draft {
			cause = ast.Misplaced
		}
		m.fail(m.body, cause, m.Refusal)
		return false
	}
	if !m.Rule.Flaw().Empty() || m.takesLabel() {
		return false
	}
	f := *m.form
	f.Rule, f.Literals, f.Terms, f.Stmts, f.Row, f.Loose = m.Rule, m.literals, nil, nil, nil, m.strays
	if m.Question >= 0 {
		m.asks |= FirstQuestion << m.Question
	}
	for _, t := range m.Terms(m.Choices) {
		f.Terms = append(f.Terms, m.substitute(t))
	}
	for i, piece := range m.Pieces {
		if piece.Many && !piece.Used && !m.base {
			f.Ignored = m.filled[i].Run
		}
	}
	f.Receives = m.base && f.Terms[0].Text == "arg" && m.tokens[m.literals[0].From].Is("param")
	if m.cells != nil {
		f.Row, f.Unsure = m.row, m.unsure()
	} else if len(m.Pieces) > 1 && m.Pieces[0].Hole != "" && m.Pieces[1].Hole == "" && m.Pieces[1].Spellings[0].Text == ":=" {
		f.Assign, f.ColonEquals = m.literals[1], m.tokens[m.literals[1].From].Is(":")
	}
	if !m.template && (m.splitsAssignSign(&f) || m.mistakesArgument(&f) || !m.flatten(&f)) {
		return false
	}
	*m.form = f
	m.setMargins(f.Row)
	return true
}

// flatten fills in the statements of a form, and reports whether its terms can stand where they do.
func (m *match) flatten(f *Form) bool {
	l := flatten.Line{Grammar: m.grammar, Pattern: m.Pattern, Tokens: m.tokens, Terms: f.Terms, Body: m.body, Assign: f.Assign, Hidden: f.Hidden}
	for _, t := range m.filled {
		if t != nil && t.Kind == ast.Type {
			l.TypeWord, f.Type = t.TypeName, t.Run
		}
	}
	if !l.Flatten() {
		m.worst = m.worst.Worse(l.Flaw)
		return false
	}
	f.Stmts, f.Hidden, f.Variables = l.Stmts, l.Hidden, f.Variables|l.Variables
	switch first := &f.Stmts[0]; first.Kind {
	case ast.Labelled, ast.Declare, ast.Prologue, ast.Nothing:
		first.Row = f.Family() != Statements
	case ast.Begin:
		first.Row = m.Row
	default:
		first.Row = first.Kind < ast.Heading && first.Kind != ast.Node || first.Kind == ast.End || first.Kind >= ast.Loop
	}
	return true
}

// takesLabel reports whether the operator of a row is really a label or a number, as in "end: halt".
func (m *match) takesLabel() bool {
	m.at, m.end = m.body.From+1, m.body.To
	one, two := m.touching()
	return m.Row && m.literals[0] == ast.Run{From: m.body.From, To: m.at} && one == ":" && two != ":="
}

// unsure reports whether the layout of a row gives no reason to think that its result is last: add x, a, b.
func (m *match) unsure() bool {
	order, word := m.meaning().order, m.tokens[m.cells[0].From].Word
	return (m.base || m.Aliased) && !m.row.arranged && (order == CopyOrder || order == ResultOrder) &&
		(m.row.Family == Statements && (m.row.Separator == ',' || word != "assign") || order == CopyOrder && m.row.endsBlank() ||
			len(m.row.Cells) == len(m.cells) && (word == "mov" || word == "move"))
}

// splitsAssignSign fails on a label and the row of a copy that may be "x : = a - b".
func (m *match) splitsAssignSign(f *Form) bool {
	from := m.body.From
	if f.Row == nil || f.Row.Separator != ' ' || f.Row.Family == Tuples || len(f.Labels) == 0 || !m.tokens[from].Is("=") ||
		len(f.Row.Cells) != 4 || m.grammar.Infix[m.tokens[f.Row.Cells[2].From].Word] == 0 || m.Tabular {
		return false
	}
	m.fail(ast.Run{From: from - 1, To: from + 1}, ast.Malformed, splitAssign.With())
	return true
}

// mistakesArgument fails on (call, f, x, _), whose x may be an argument as well as the result.
func (m *match) mistakesArgument(f *Form) bool {
	t := f.Terms[0]
	if !m.base || f.Row == nil || t.Text != "set" || t.Args[1].Text != "call" || !f.Row.endsBlank() {
		return false
	}
	m.fail(m.cells[2], ast.Misplaced, countOrResult.With())
	return true
}

// loneWord reads a body that is only a label, or only a name, which may turn out to be a procedure's or a label's.
func (r *reader) loneWord() bool {
	if r.row == nil || len(r.row.filled()) != 1 || r.template || !r.inherits() {
		return false
	}
	cell := r.row.filled()[0]
	r.at, r.end = cell.From, cell.To
	stmt := ast.Stmt{Kind: ast.Word, Name: ast.Part{Kind: ast.Variable, Token: cell.From}, Row: true}
	switch {
	case r.label() == cell && cell != r.body:
		stmt.Kind = ast.Labelled
	case cell.To-cell.From != 1 || r.tokens[cell.From].Kind != token.Name:
		return false
	}
	r.form.Stmts, r.form.Row = []ast.Stmt{stmt}, r.row
	r.setMargins(r.row)
	return true
}

// inherits reports whether the dialect has the textbooks' lines.
func (p *Parser) inherits() bool { return len(p.Rules) > 0 && p.Rules[len(p.Rules)-1].base }

// plainly gives a match for a pattern that has no meaning, on a line that still has its margins.
func (r *reader) plainly(p *dialect.Pattern) *match {
	return &match{reader: r, Rule: &Rule{Pattern: p}, filled: make([]*ast.Term, len(p.Pieces)), literals: make([]ast.Run, len(p.Pieces)), exact: true}
}

// signatures lists the indexes of the [dialect.Signatures] that a line fits.
func (p *Parser) signatures(tokens []token.Token) (matches []int) {
	r, choices, form := &reader{}, &Choices{}, &Form{}
	for i, sign := range dialect.Signatures() {
		*r, *form = reader{Parser: p, Choices: choices, tokens: tokens, form: form, end: len(tokens)}, Form{}
		if r.fits(sign.Pattern) {
			matches = append(matches, i)
		}
	}
	return matches
}

// fits reports whether the line fits a pattern, after any number and labels.
func (r *reader) fits(pattern *dialect.Pattern) bool {
	if r.end > 0 && (r.tokens[r.end-1].Kind == token.Hash || r.tokens[r.end-1].Kind == token.Divisor) {
		r.end--
	}
	r.body = ast.Run{From: 0, To: r.end}
	if !r.hasLiterals(pattern) {
		return false
	}
	m := r.plainly(pattern)
	for !r.body.Empty() {
		if r.leads(&pattern.Pieces[0], r.body.From) && m.asText() {
			return true
		}
		r.at, r.end = r.body.From, r.body.To
		r.take("|")
		if r.peek(0).Kind == token.Integer && (r.peek(1).Is(",") || r.peek(1).Is("|")) {
			r.at += 2
		} else if !r.margin() {
			break
		}
		r.take("|")
		r.body.From = r.at
	}
	return false
}
