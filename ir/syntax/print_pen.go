package syntax

import (
	"cmp"
	"strings"
	"sync"

	"quad/ir"
)

// Pen writes statements as a file writes them. It takes the file's own lines as models, and the table of
// spellings where there is none.
type Pen struct {
	printStyle
	file     *File
	examples []*Model
	models   map[phraseKey]*Model
	wordings sync.Map // by phraseKey
	layout   *Model   // of tuples or a table: the row whose columns a new row takes
	blank    string
	aligned  bool // fields start in fixed columns

	host, receiver, pop int // a line with a statement, with par T RET and with PopParams, or -1
	byNumber            bool
}

// Model is a line whose wording a statement may follow.
type Model struct {
	*Shape
	Text string
	Quad *ir.Quad
	Near bool // Quad has the same variables as the statement, so operands that stay can stay as typed
}

// Pen gives the file's pen.
func (f *File) Pen() *Pen {
	f.penOnce.Do(func() { f.pen = newPen(f) })
	return f.pen
}

func newPen(f *File) *Pen {
	style := f.Style()
	p := &Pen{printStyle: layoutStyles[AsStatements], file: f, models: map[phraseKey]*Model{}, host: -1, receiver: -1, pop: -1}
	if style.NJU {
		p.printStyle = layoutStyles[AsNJU]
	}
	p.words, p.byNumber = map[ir.Op]string{}, style.Numbered || style.Positional
	for _, w := range f.ways() {
		p.takeExample(w.line)
	}
	if len(p.examples) > 0 && style.Family == Statements {
		p.bracketed = strings.HasSuffix(p.examples[0].Number.Of(p.examples[0].Text), ")")
	}
	for i := len(p.examples) - 1; i >= 0; i-- { // the most frequent has the last word
		p.learn(p.examples[i], style.Family != Statements)
	}
	return p
}

func (p *Pen) takeExample(line int) {
	f := p.file
	proc, s, ok := f.At(line)
	switch shape, quads := f.Shape(line), f.Program().Procedures[proc].Quads; {
	case shape.Kind == Receiver:
		p.receiver = line
	case shape.Kind == Ignored:
		p.pop = line
	case ok && int(s) < len(quads) && f.LineOf(proc, s) == line:
		if p.examples = append(p.examples, &Model{Shape: shape, Text: f.Line(line), Quad: &quads[s]}); p.host < 0 {
			p.host = line
		}
	}
}

// learn takes up the habits that a line shows.
func (p *Pen) learn(m *Model, rows bool) {
	if key := m.key(); m.Marker == 0 && !m.isRigid() {
		p.models[key] = m
		if m.Row == nil && !m.Operator.Empty() {
			p.models[key.anyOperator()] = m
		}
	}
	if target := m.JumpTarget(); m.Quad.Op.IsJump() && target.Form != Missing {
		p.byNumber, p.bracketed = target.Form == Numeral, target.Span != target.Core
	}
	for _, part := range m.Parts[A : C+1] {
		text := part.Of(m.Text)
		p.hash = p.hash || strings.HasPrefix(text, "#")
		p.addrCall = p.addrCall || part.Form == Address && strings.HasSuffix(text, ")")
	}
	if rows {
		p.learnRow(m)
	} else if m.Family == Statements {
		p.learnStatement(m)
	}
}

func (p *Pen) learnStatement(m *Model) {
	op, word := m.Quad.Op, m.Operator.Of(m.Text)
	if !m.Assign.Empty() {
		p.assign = blanksBefore(m.Text, m.Assign.Start) + m.Assign.Of(m.Text) + blanksAfter(m.Text, m.Assign.End)
		if len(p.assign) > len(m.Assign.Of(m.Text))+2 {
			p.assign = " " + m.Assign.Of(m.Text) + " " // a column of signs is no habit that one line can keep
		}
		if len(p.words) == 0 {
			p.gap = blanksAfter(p.assign, len(strings.TrimRight(p.assign, " \t")))
		}
	}
	switch {
	case op == ir.If && m.Row != nil:
		p.mnemonics = p.mnemonics || m.Rel != ir.Nop && m.Separator == ','
	case m.Row == nil && (op.IsBinary() || m.Rel != ir.Nop) && !m.isRigid() && word != "":
		if p.words[cmp.Or(m.Rel, op)] = word; !inName(word[0]) {
			p.gap = blanksAfter(m.Text, m.Operator.End)
		}
	case op == ir.Goto && m.Row == nil && len(m.Keywords) == 1:
		p.words[op] = m.Keywords[0].Of(m.Text)
	case m.Row != nil && !m.Row.Taught && m.Marker == 0 && m.Op == op && (op == ir.Write || op == ir.Return):
		p.words[op] = word
	}
}

func (p *Pen) learnRow(m *Model) {
	if m.Row == nil {
		return
	}
	filled := func(m *Model) (n int) {
		for _, c := range m.Cells {
			if n++; !c.Blank {
				n++
			}
		}
		return n
	}
	if len(m.Cells) > 1 && (p.layout == nil || filled(m) >= filled(p.layout)) {
		p.layout = m
	}
	for _, c := range m.Cells[:min(len(m.Cells), 4)] {
		if c.Blank && c.Of(m.Text) != "goto" {
			p.blank = c.Of(m.Text)
		}
	}
	p.aligned = p.aligned || strings.Contains(m.Body.Of(m.Text), "   ") && (m.Separator != ' ' || p.blank != "" || len(m.Cells) > 3) ||
		strings.Contains(m.Body.Of(m.Text), "     ")
}

func blanksBefore(text string, at int) string {
	return text[len(strings.TrimRight(text[:at], " \t")):at]
}

func blanksAfter(text string, at int) string {
	return text[at : len(text)-len(strings.TrimLeft(text[at:], " \t"))]
}

// key gives the kind of statement that the line spells.
func (m *Model) key() phraseKey {
	k := phraseKeyOf(m.Quad, m.Parts[A].Form == Plain)
	k.dst = k.dst && m.Parts[Dst].Form != Missing
	return k
}

// isRigid reports whether the line's spelling only fits some operands, as x += 1 and incr(x, y) do.
func (m *Model) isRigid() bool {
	for role, part := range m.Parts[:Target] {
		if part.Form != Missing && (part.Empty() || Role(role) != Dst && part.Span == m.Parts[Dst].Span) {
			return true
		}
	}
	return m.Op == ir.Add && m.Flags.Has(Indexed) || m.Flags.Has(Indirect) || m.namesAddress() && m.Op == ir.Copy
}

// namesAddress reports whether the plain name in A stands for its address.
func (m *Model) namesAddress() bool {
	return m.Parts[A].Form == Address && m.Parts[A].Span == m.Parts[A].Core
}

// Host gives a line with an ordinary statement, or -1.
func (p *Pen) Host() int { return p.host }

// Receives reports whether the file names the result of a call on a line before it: par T RET.
func (p *Pen) Receives() bool { return p.receiver >= 0 }

// Pop gives a line that pops the arguments of a call, if the file has any.
func (p *Pen) Pop() (line int, ok bool) { return p.pop, p.pop >= 0 }

// JumpsByNumber reports whether the file's jumps would rather name a number than a label.
func (p *Pen) JumpsByNumber() bool { return p.byNumber }

// Aligned reports whether the fields of the file's rows start in fixed columns.
func (p *Pen) Aligned() bool { return p.aligned }
