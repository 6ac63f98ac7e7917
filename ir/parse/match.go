package parse

import (
	"slices"

	"quad/internal/message"
	"quad/ir/ast"
	"quad/ir/dialect"
	"quad/ir/token"
)

var (
	expectedEnd   = message.New("expected.end", "the end of the statement")
	expectedConst = message.New("expected.constant", "a constant")
	expectedType  = message.New("expected.type", "a type")
)

// A match is one try of a pattern on the body of a line.
type match struct {
	*reader
	*Rule
	cells    []ast.Run   // the operator and the fields of a row; nil where the line is matched as it stands
	filled   []*ast.Term // by piece
	literals []ast.Run   // likewise
	unfilled bool        // the target may be empty
	target   int         // its piece
	exact    bool        // the margins are still on the line
	loose    bool        // a field was skipped that another pattern may know
	strays   bool        // and the pattern has another word for it
}

// spells reports whether a literal stands at a place. Signs that touch in the pattern must touch in the line.
func (r *reader) spells(piece *dialect.Piece, s dialect.Spelling, at int) bool {
	if at+len(s.Tokens) > r.end {
		return false
	}
	for i := range s.Tokens {
		want, have := &s.Tokens[i], &r.tokens[at+i]
		joined := i > 0 && want.Gap == token.Touches && want.Kind == token.Sign && s.Tokens[i-1].Kind == token.Sign
		if want.Word != have.Word || piece.Caps && !have.Caps || joined && have.Gap != token.Touches {
			return false
		}
	}
	return true
}

// from matches the pieces from one on, with the tokens from a place on. In a row it has reached a cell.
func (m *match) from(piece, at, cell int) bool {
	m.at, m.end = at, m.body.To
	if m.cells != nil {
		for cell < len(m.cells) && m.at >= m.cells[cell].To {
			overran := m.at > m.cells[cell].To // as the words of JUMP FALSE do
			cell++
			if cell < len(m.cells) && !overran {
				m.at = m.cells[cell].From
			}
		}
		if cell == len(m.cells) {
			m.at = m.body.To
		} else {
			m.end = m.cells[cell].To
		}
	}
	if piece == len(m.Pieces) {
		if m.at < m.end {
			m.expect(expectedEnd.With())
		}
		return m.at == m.end
	}
	p := &m.Pieces[piece]
	switch {
	case p.Hole == "":
		return m.literal(piece, m.at, cell)
	case m.cells != nil && m.at < m.end && m.at != m.cells[cell].From && m.tokens[m.at].Gap == token.Touches:
		return false // a hole takes a whole cell
	case p.Many:
		return m.list(piece, m.at, cell)
	}
	at = m.at
	m.filled[piece] = m.hole(piece)
	if m.filled[piece] != nil {
		return m.from(piece+1, m.at, cell)
	}
	m.at = at
	if m.unfilled && piece == m.target && (at == m.end || m.peek(0).Kind == token.Blank || m.peek(0).Is("?")) {
		m.filled[piece] = &ast.Term{Kind: ast.Unfilled, Run: ast.Run{From: at, To: min(at+1, m.end)}, Piece: p}
		return m.from(piece+1, min(at+1, m.end), cell)
	}
	return false
}

func (m *match) literal(piece, at, cell int) bool {
	p := &m.Pieces[piece]
	first := p.Spellings[len(p.Spellings)-1]
	if m.cells != nil && len(first.Tokens) == 1 && (first.Tokens[0].Is(",") || first.Tokens[0].Is("_")) {
		return m.from(piece+1, at, cell)
	}
	end := m.end
	for _, s := range p.Spellings {
		m.end = end
		if m.cells != nil && len(s.Tokens) > 1 {
			m.end = m.body.To // the words of JUMP FALSE may be cells of their own
		}
		if !m.spells(p, s, at) || piece > 0 && !m.Row && len(s.Tokens) == 1 && m.isVariable(s.Tokens[0].Word) {
			continue
		}
		was := m.committed
		m.literals[piece], m.committed = ast.Run{From: at, To: at + len(s.Tokens)}, was || len(s.Tokens) > 0
		if m.from(piece+1, at+len(s.Tokens), cell) {
			return true
		}
		m.committed = was
	}
	m.at, m.end = at, end
	switch {
	case p.Spellings[0].Text == ";" && at == end && !m.exact: // the margins have taken it
		return m.from(piece+1, at, cell)
	case p.Loose && m.cells != nil && at < end:
		m.loose, m.strays = true, true
		return m.from(piece+1, end, cell)
	case p.Spellings[0].Text != "":
		m.expect(expectedSign.With(p.Spellings[0].Text))
	}
	return false
}

// list matches a hole that takes any number of things, and gives some back if the rest of the pattern needs them.
func (m *match) list(piece, at, cell int) bool {
	type state struct{ at, cell int }
	p, states := &m.Pieces[piece], []state{{at, cell}}
	var items []*ast.Term
	for m.at < m.end && !m.full(p, len(items)) {
		if len(items) > 0 && m.cells == nil && !m.take(",") && m.base && p.Kind != dialect.Anything {
			m.expect(expectedSign.With(","))
			break
		}
		item := m.hole(piece)
		if item == nil || m.cells != nil && m.at < m.end {
			break
		}
		items, states = append(items, item), append(states, state{m.at, cell})
		if m.cells != nil && cell+1 < len(m.cells) {
			cell++
			m.at, m.end = m.cells[cell].From, m.cells[cell].To
		}
	}
	for n, s := range slices.Backward(states) {
		m.filled[piece] = &ast.Term{Kind: ast.List, Args: items[:n], Run: ast.Run{From: at, To: s.at}, Piece: p}
		if m.from(piece+1, s.at, s.cell) {
			return true
		}
	}
	return false
}

// full reports whether a list can take no more. Blanks part the cells of a table, so they do not part its lists.
func (m *match) full(p *dialect.Piece, items int) bool {
	return items > 0 && p.Used && m.base && m.cells != nil && m.row.Separator == ' ' && m.row.Family != Tuples
}

// hole reads one thing for a hole, and gives nil if what is next does not suit it.
func (m *match) hole(piece int) *ast.Term {
	p, from := &m.Pieces[piece], m.at
	m.next, m.inCell = nil, m.cells != nil
	if piece+1 < len(m.Pieces) && m.Pieces[piece+1].Hole == "" {
		m.next = &m.Pieces[piece+1]
	}
	t := m.read(p, piece)
	switch {
	case t == nil:
		return nil
	case !m.suits(p, t):
		m.at = from
		m.expect(wanted(p.Kind))
		return nil
	}
	if m.inCell && t.Kind == ast.Name && m.at+1 == m.end && m.row.Family == Tuples && !m.template && m.meaning().target == piece {
		m.take(":") // (jz, t1, _, L0:)
	}
	t.Piece, t.Real = p, p.Kind == dialect.Real
	return t
}

func (m *match) read(p *dialect.Piece, piece int) *ast.Term {
	from := m.at
	switch p.Kind {
	case dialect.TypeName:
		if m.cells != nil && m.base && m.row.Family == Statements && piece > 0 && m.row.Separator == ',' {
			return nil // write a, real
		}
		return m.typeName(piece == 0)
	case dialect.Declared:
		return m.declared(nil, false)
	case dialect.Declarations:
		return m.declarations()
	case dialect.Incoming:
		return m.incoming()
	case dialect.Word:
		if m.peek(0).Kind > token.Primed {
			return nil
		}
		return m.leaf(ast.Name, from)
	case dialect.Anything:
		return m.anything(p)
	}
	if p.Kind == dialect.Prose || m.cells != nil && m.isSentence() && p.Many {
		return m.sentence()
	}
	if p.Kind == dialect.Expression || m.cells != nil || m.Row {
		return m.expression(1)
	}
	return m.unary(false)
}

// anything skips what a hole takes that means nothing: a cell, an operand, or for a list one token.
func (m *match) anything(p *dialect.Piece) *ast.Term {
	from := m.at
	switch {
	case from == m.end:
		return nil
	case m.cells != nil:
		m.at, m.loose = m.end, !m.base
	case p.Many || m.unary(false) == nil:
		m.at = from + 1
	}
	return &ast.Term{Kind: ast.Unfilled, Run: ast.Run{From: from, To: m.at}}
}

// sentence takes all up to the next literal, or the last such, as a text.
func (m *match) sentence() *ast.Term {
	from := m.at
	if from == m.end || from+1 == m.end && m.peek(0).Kind == token.String {
		return m.primary()
	}
	if m.cells != nil && m.row.Separator == ' ' && m.next == nil {
		return nil // its cell is only the first word
	}
	m.at = m.end - 1
	for m.at > from && (m.inCell || !m.stops()) {
		m.at--
	}
	if m.at == from {
		m.at = m.end
	}
	return &ast.Term{Kind: ast.Text, Run: ast.Run{From: from, To: m.at}, Token: -1}
}

// isSentence reports whether a cell is some words, which can only be text: (write, Your turn:, , ).
func (m *match) isSentence() bool {
	cell := m.tokens[m.at:m.end]
	return len(cell) > 1 && m.row.Family != Statements && cell[0].Kind == token.Name && cell[1].Kind == token.Name &&
		!slices.ContainsFunc(cell, func(t token.Token) bool { return m.grammar.Infix[t.Word] != 0 || t.Is("[") || t.Is("(") })
}

func (m *match) suits(p *dialect.Piece, t *ast.Term) bool {
	isHole := t.Kind == ast.Name && m.template // a name in a meaning may stand for anything
	switch p.Kind {
	case dialect.Name:
		return t.Kind == ast.Name || t.Kind == ast.Const && m.tokens[t.Token].Kind == token.Name // true may be a variable's name
	case dialect.Const, dialect.Real:
		return t.Kind == ast.Const || isHole
	case dialect.Whole:
		return t.Kind == ast.Const && m.tokens[t.Token].Kind == token.Integer || isHole
	case dialect.Value:
		return t.IsLeaf()
	case dialect.Term:
		return t.IsOperand() && t.Kind != ast.Text
	}
	return true
}

func wanted(kind dialect.HoleKind) message.Text {
	switch kind {
	case dialect.Name:
		return ast.ExpectedName.With()
	case dialect.Const, dialect.Real:
		return expectedConst.With()
	case dialect.Whole:
		return ast.ExpectedWhole.With()
	case dialect.TypeName:
		return expectedType.With()
	}
	return ast.ExpectedOperand.With()
}
