package parse

import (
	"strings"

	"quad/internal/message"
	"quad/ir/ast"
	"quad/ir/text"
	"quad/ir/token"
)

// Line is one line with its tokens, for whoever needs columns or the text as it is written.
type Line struct {
	Text   string
	Tokens []token.Token
	*Form
	comment text.Span
}

// NewLine joins a line, the lexer that has just read it, and its form.
func NewLine(line string, lexer *token.Lexer, form *Form) *Line {
	return &Line{line, lexer.Tokens, form, lexer.Comment}
}

// Read takes any line apart.
func (p *Parser) Read(line string, c *Choices) *Line {
	lexer := p.Lex(line)
	key := make([]byte, 0, 64)
	for i := range lexer.Tokens {
		t := &lexer.Tokens[i]
		key = AppendToken(key, t, Class(p.grammar.Words[t.Word], t.Caps))
	}
	return NewLine(line, lexer, p.Shape(key).Form(c))
}

// Span gives the place of some tokens. That of none is in front of the next.
func (l *Line) Span(r ast.Run) text.Span {
	switch {
	case !r.Empty():
		return text.Span{Start: l.Tokens[r.From].Start, End: l.Tokens[r.To-1].End}
	case r.From < len(l.Tokens):
		return text.Span{Start: l.Tokens[r.From].Start, End: l.Tokens[r.From].Start}
	}
	end := len(strings.TrimRight(l.Text, " \t"))
	if !l.comment.Empty() {
		end = l.comment.Start
	}
	return text.Span{Start: end, End: end}
}

// Of gives the text of some tokens.
func (l *Line) Of(r ast.Run) string { return l.Span(r).Of(l.Text) }

// Comment gives the place of the comment, with its mark.
func (l *Line) Comment() text.Span {
	if !l.Remark.Empty() {
		return text.Span{Start: l.Span(l.Remark).Start, End: len(l.Text)}
	}
	return l.comment
}

// Untagged gives the comment without a tag such as [line 3], which goes with the statement.
func (l *Line) Untagged() text.Span {
	if l.Tagged {
		return l.comment
	}
	return l.Comment()
}

// Indent gives the blanks that start the line.
func (l *Line) Indent() text.Span {
	indent := text.Span{End: l.Span(ast.Run{}).Start}
	if strings.HasPrefix(l.Text, text.ByteOrderMark) {
		indent.Start = len(text.ByteOrderMark)
	}
	indent.End = max(indent.Start, indent.End)
	return indent
}

// LabelCell gives the place of the cell that holds a row's label, and reports whether the row has one.
func (l *Line) LabelCell() (at text.Span, has bool) {
	if l.Row == nil || l.Row.Label == nil {
		return at, false
	}
	return l.Span(l.Row.Label.Run), true
}

// Label gives one of the line's labels with its colon, which one in a cell lacks.
func (l *Line) Label(label Label) string {
	if label.Run.From >= l.Body.From && label.Run.From < l.Body.To {
		return l.Of(label.Run) + ":"
	}
	return l.Of(label.Run)
}

// Say gives a flaw's message the texts of the line that it speaks of.
func (l *Line) Say(why message.Text) message.Text {
	args := make([]any, len(why.Args))
	for i, arg := range why.Args {
		args[i] = arg
		if run, inLine := arg.(ast.Run); inLine {
			args[i] = Excerpt(l.Of(run))
		}
	}
	return message.Text{Message: why.Message, Args: args}
}

// Excerpt makes a piece of the user's text fit for a message.
func Excerpt(text string) string {
	const most = 40
	if len(text) > most {
		text = text[:most] + "…"
	}
	return strings.Map(func(c rune) rune { return max(c, ' ') }, strings.ToValidUTF8(text, ""))
}

// CopyPattern gives the start of a directive for lines like this one, which copies a name to x.
func (l *Line) CopyPattern(name string) string {
	return l.Pattern(".accept", name, "{"+name+"|"+name+"}")
}

// Pattern gives the start of a directive for lines like this one, which makes x of one operand.
// A statement then has a value after its sign, and a row has a field.
func (l *Line) Pattern(directive, value, field string) string {
	switch {
	case l.Row == nil:
		return directive + " {x} {:=|=|<-} " + value
	case l.Stmts[0].Dst.Token < l.Stmts[0].A.Token:
		return ".op " + l.Of(l.Literals[0]) + " x " + field
	}
	return ".op " + l.Of(l.Literals[0]) + " " + field + " x"
}
