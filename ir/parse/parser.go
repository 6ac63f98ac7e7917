// Package parse reads the tokens of a line as statements, by a dialect's patterns.
package parse

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/dialect"
	"quad/ir/flatten"
	"quad/ir/token"
)

// Parser has the patterns of a grammar. It is safe for concurrent use.
type Parser struct {
	grammar   *dialect.Grammar
	Rules     []*Rule // in the order in which they are tried
	Questions []*Rule // those with several meanings
	words     []string
	led       map[string][]int // the indexes of the rules by the word that they start with, which is "" for a hole
	shapes    shapes
}

// Rule is a pattern, with its meanings read.
type Rule struct {
	*dialect.Pattern
	Question int  // its index in the parser's Questions, or -1
	base     bool // it is one of the textbooks'
	meanings func() []meaning
}

// Textbook reports whether the rule is one of the textbook dialect's.
func (r *Rule) Textbook() bool { return r.base }

// A meaning is the terms that a pattern stands for.
type meaning struct {
	terms  []*ast.Term
	flaw   message.Text
	order  Asks // the choice that may put the last field of the row first
	target int  // the piece that is a jump's target, or -1
	gives  bool // the value of a comparison
}

func (r *Rule) meaning() *meaning { return &r.meanings()[0] }

// Terms gives what the pattern means, with its holes.
func (r *Rule) Terms(c *Choices) []*ast.Term {
	if r.Question >= 0 {
		return r.meanings()[c.Meanings[r.Question]].terms
	}
	return r.meaning().terms
}

// EndsInResult reports whether the last field of the row is a result or a target, which has the last column.
func (r *Rule) EndsInResult() bool {
	m, last := r.meaning(), len(r.Pieces)-1
	return m.target == last || m.terms[0].Text == "label" || len(m.terms) == 1 && m.terms[0].Text == "set" && m.terms[0].Args[0].Text == r.Pieces[last].Hole && last > 0
}

// Order gives the choice that may put the last field of the row first, or 0.
func (r *Rule) Order() Asks { return r.meaning().order }

// Copies reports whether the pattern is a plain assignment, either side of which may be a cell.
func (r *Rule) Copies() bool {
	terms := r.meaning().terms
	return len(terms) == 1 && terms[0].Text == "set" && terms[0].Args[0].Kind == ast.Hole && terms[0].Args[1].Kind == ast.Hole
}

// Flaw says what is wrong with the pattern's meanings, if anything is.
func (r *Rule) Flaw() message.Text {
	for _, m := range r.meanings() {
		if !m.flaw.Empty() {
			return m.flaw
		}
	}
	return message.Text{}
}

var builtIn sync.Map // of parsers, by grammar

// For gives the parser of a grammar.
func For(g *dialect.Grammar) *Parser {
	if p, known := builtIn.Load(g); known {
		return p.(*Parser) //nolint:forcetypeassert // nothing else is stored
	}
	p := &Parser{grammar: g, words: make([]string, dialect.FirstWord+len(g.Words))}
	for word, number := range g.Words {
		p.words[number] = word
	}
	parent := &Parser{}
	if g.Parent != nil {
		parent = For(g.Parent)
	}
	p.Questions = slices.Clone(parent.Questions)
	base := g == dialect.Load(dialect.Textbook).Grammar
	for _, pattern := range g.Patterns {
		rule := &Rule{Pattern: pattern, Question: -1, base: base}
		rule.meanings = sync.OnceValue(rule.readMeanings)
		if len(pattern.Meanings) > 1 && len(p.Questions) < MostQuestions {
			rule.Question, p.Questions = len(p.Questions), append(p.Questions, rule)
		}
		p.Rules = append(p.Rules, rule)
	}
	p.Rules = append(p.Rules, parent.Rules...)
	p.led = map[string][]int{}
	for i, rule := range p.Rules {
		if first := &rule.Pieces[0]; first.Hole != "" || slices.ContainsFunc(first.Spellings, func(s dialect.Spelling) bool { return len(s.Tokens) == 0 }) {
			p.led[""] = append(p.led[""], i)
			continue
		}
		for _, s := range rule.Pieces[0].Spellings {
			p.led[s.Tokens[0].Word] = append(p.led[s.Tokens[0].Word], i)
		}
	}
	if g.BuiltIn {
		stored, _ := builtIn.LoadOrStore(g, p)
		return stored.(*Parser) //nolint:forcetypeassert // nothing else is stored
	}
	return p
}

// Grammar gives the grammar that the parser follows.
func (p *Parser) Grammar() *dialect.Grammar { return p.grammar }

// WordOf gives the number of a name or an integer among the grammar's words, or 0, and whether it is in capitals.
func (p *Parser) WordOf(text string) (number uint16, caps bool) {
	var buffer [32]byte
	if len(text) > len(buffer) || text[0] >= 0x80 {
		return p.grammar.Words[strings.ToLower(text)], false
	}
	lower, caps := buffer[:len(text)], true
	for i := range lower {
		c := text[i]
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		} else if 'a' <= c && c <= 'z' {
			caps = false
		}
		lower[i] = c
	}
	number = p.grammar.Words[string(lower)]
	if number == 0 && caps && len(text) > len("IR_") { // the name of a constant in the compiler's source
		switch stem, rest, _ := bytes.Cut(lower, []byte("_")); string(stem) {
		case "op", "ir", "tac", "quad":
			if word := p.grammar.Words[string(rest)]; word != 0 && rest[0] > '9' {
				number = word
			}
		}
	}
	return number, caps && number != 0
}

// Lex cuts a line into tokens that know their words.
func (p *Parser) Lex(line string) *token.Lexer {
	lexer := &token.Lexer{Tokens: make([]token.Token, 0, 12)}
	p.LexWith(lexer, line)
	return lexer
}

// LexWith is Lex in the memory of a lexer.
func (p *Parser) LexWith(lexer *token.Lexer, line string) {
	lexer.Rules = &p.grammar.Rules
	lexer.Lex(line)
	for i := range lexer.Tokens {
		switch t := &lexer.Tokens[i]; t.Kind {
		case token.Name, token.Integer:
			var number uint16
			number, t.Caps = p.WordOf(t.Text)
			t.Word = p.words[number]
		case token.Blank:
			t.Word = "_"
		}
	}
}

var (
	badMeaning   = message.New("pattern.bad-meaning", "after 'means': {why}")
	targetAbsent = message.New("pattern.target-absent", "the target '{name}' is not among the fields")
)

// readMeanings reads what stands after "means". That is said in the textbooks' notation, whose own patterns
// come down to the actions, such as @goto.
func (r *Rule) readMeanings() []meaning {
	textbook := For(dialect.Load(dialect.Textbook).Grammar)
	meanings := make([]meaning, len(r.Meanings))
	for i, text := range r.Meanings {
		m := &meanings[i]
		m.terms, m.flaw = textbook.readMeaning(text, r)
		m.describe(r)
	}
	return meanings
}

func (p *Parser) readMeaning(text string, of *Rule) ([]*ast.Term, message.Text) {
	if closer, aside := strings.CutPrefix(text, "text until "); aside {
		return []*ast.Term{{Kind: ast.Action, Text: "aside", Args: []*ast.Term{{Kind: ast.Text, Text: strings.Trim(closer, `"`)}}}}, message.Text{}
	}
	if action, known := map[string]string{"nothing": "nothing", "start of code": "above", "end of code": "below"}[text]; known {
		return []*ast.Term{{Kind: ast.Action, Text: action}}, message.Text{}
	}
	lexer := p.Lex(text)
	r := &reader{Parser: p, Choices: &Choices{}, tokens: lexer.Tokens, form: &Form{}, template: true, primitive: of.base}
	var terms []*ast.Term
	for _, part := range r.split(ast.Run{From: 0, To: len(r.tokens)}, ";") {
		said := r.meaningPart(part)
		if said == nil {
			return nil, badMeaning.With((&Line{Text: text, Tokens: r.tokens}).Say(r.flaw(part).Message))
		}
		for _, t := range said {
			if words := unquoted(t); !words.Empty() { // they may be meant as holes
				return nil, badMeaning.With((&Line{Text: text, Tokens: r.tokens}).Say(ast.ExpectedFound.With(ast.ExpectedOperand.With(), words)))
			}
			terms = append(terms, r.detach(t, of))
		}
	}
	if of.base {
		return terms, message.Text{}
	}
	return terms, checkMeaning(terms)
}

// unquoted finds the words of a cell that a term takes as a text without quotes.
func unquoted(t *ast.Term) (words ast.Run) {
	t.Walk(func(t *ast.Term) {
		if t.Kind == ast.Text && t.InLine() && t.Token < 0 {
			words = t.Run
		}
	})
	return words
}

func (r *reader) meaningPart(part ast.Run) (terms []*ast.Term) {
	r.at, r.end = part.From, part.To
	for label := r.label(); !label.Empty(); label = r.label() {
		terms = append(terms, &ast.Term{Kind: ast.Action, Text: "label", Args: []*ast.Term{{Kind: ast.Name, Run: label, Token: label.From}}})
	}
	r.body = ast.Run{From: r.at, To: r.end}
	switch {
	case r.body.Empty():
		return terms
	case strings.HasPrefix(r.peek(0).Text, "@") && r.peek(1).Is("("):
		if t := r.expression(1); t != nil && t.Kind == ast.Call && t.To == part.To {
			return append(terms, t)
		}
	case r.readBody(true):
		return append(terms, r.form.Terms...)
	}
	return nil
}

// detach frees a term of the tokens of the meaning, and finds its holes and its actions.
func (r *reader) detach(t *ast.Term, of *Rule) *ast.Term {
	free := *t
	free.Run, free.Sign, free.Piece, free.Args = ast.Run{}, ast.Run{}, nil, make([]*ast.Term, len(t.Args))
	for i, arg := range t.Args {
		free.Args[i] = r.detach(arg, of)
	}
	if t.IsLeaf() && t.InLine() {
		free.Text = r.tokens[t.Token].Text
	}
	switch {
	case t.Kind == ast.Name && slices.ContainsFunc(of.Pieces, func(p dialect.Piece) bool { return p.Hole == free.Text }):
		free.Kind = ast.Hole
	case t.Kind == ast.Call && strings.HasPrefix(free.Args[0].Text, "@"):
		free.Kind, free.Text, free.Args = ast.Action, free.Args[0].Text[1:], free.Args[1:]
	}
	return &free
}

// checkMeaning finds what is wrong with a meaning that a user wrote, whatever fills its holes.
func checkMeaning(terms []*ast.Term) (flaw message.Text) {
	isLabel := func(name string) bool {
		return slices.ContainsFunc(terms, func(t *ast.Term) bool { return t.Text == "label" && len(t.Args) == 1 && t.Args[0].Text == name })
	}
	for _, t := range terms {
		t.Walk(func(t *ast.Term) {
			switch last := len(t.Args) - 1; {
			case t.Kind != ast.Action:
			case !flatten.Knows(t.Text, len(t.Args)):
				flaw = badMeaning.With(unknownOperator.With("@" + t.Text))
			case (t.Text == "goto" || t.Text == "if" || t.Text == "unless") && t.Args[last].Kind != ast.Hole && !isLabel(t.Args[last].Text):
				flaw = targetAbsent.With(t.Args[last].Text)
			}
		})
	}
	return flaw
}

func (m *meaning) describe(r *Rule) {
	m.target = -1
	if len(m.terms) != 1 || len(m.terms[0].Args) == 0 {
		return
	}
	t, last := m.terms[0], len(r.Pieces)-1
	switch t.Text {
	case "goto", "if", "unless", "choose", "decline":
		m.target = slices.IndexFunc(r.Pieces, func(p dialect.Piece) bool { return p.Hole == t.Args[len(t.Args)-1].Text })
		if t.Text != "goto" && m.target == last && last > 1 && r.Pieces[last-1].Hole != "" {
			m.order = TargetOrder
		}
	case "set":
		value := t.Args[1]
		m.gives = value.Kind == ast.Binary && value.Op.IsComparison()
		switch {
		case last < 2 || t.Args[0].Kind != ast.Hole || t.Args[0].Text != r.Pieces[last].Hole || value.Kind == ast.Action || len(r.Meanings) > 1:
		case value.Kind == ast.Hole || value.Kind == ast.Binary && value.Args[0].Text == t.Args[0].Text: // also x += a
			m.order = CopyOrder
		default:
			m.order = ResultOrder
		}
	}
}

// substitute fills the holes of a meaning. A list takes the place of its hole among the arguments.
func (m *match) substitute(t *ast.Term) *ast.Term {
	if t.Kind == ast.Hole {
		return m.filled[slices.IndexFunc(m.Pieces, func(p dialect.Piece) bool { return p.Hole == t.Text })]
	}
	filled := *t
	filled.Args = make([]*ast.Term, len(t.Args))
	for i, arg := range t.Args {
		filled.Args[i] = m.substitute(arg)
	}
	if filled.Op == ir.Neg && filled.Args[0].Piece != nil && filled.Args[0].Piece.Kind == dialect.Whole { // -offset is a constant
		filled = *filled.Args[0]
		filled.Negative = !filled.Negative
	}
	if filled.Op == ir.BitXor && m.base && m.Row && m.tokens[m.literals[0].From].Is("^") {
		m.asks |= Caret
		if m.Power {
			filled.Op = ir.Pow
		}
	}
	return &filled
}
