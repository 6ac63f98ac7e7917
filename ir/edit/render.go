package edit

import (
	"slices"
	"strings"

	"quad/ir"
	"quad/ir/syntax"
)

// render gives the text of a row, without a line end.
func (sh *sheet) render(r *row) string {
	switch {
	case r.text != "":
		return r.text
	case r.gone && !sh.hasComment(r):
		return ""
	case r.gone:
		text, shape := sh.read(r.source)
		return shape.Indent.Of(text) + shape.Comment.Of(text)
	case !r.fresh && !r.stripped && !r.opened && r.quad == nil && r.jump == nil:
		if line, ok := sh.withNumber(r); ok {
			return line
		}
	}
	text, shape, body := sh.body(r)
	splices := sh.margins(sh.splices[:0], r, text, shape)
	switch {
	case body != "":
		splices = append(splices, syntax.Splice{Span: shape.Body, Text: body})
	case r.opened:
		brace := strings.LastIndexAny(text[:shape.Body.End], "}｝")
		splices = append(splices, syntax.Splice{Span: syntax.Span{Start: len(strings.TrimRight(text[:brace], " ")), End: shape.Body.End}})
	case r.jump != nil:
		splices = append(splices, sh.pen.Retarget(shape, r.jump.name()))
	}
	if number := shape.Number; number.Form != syntax.Missing && number.Text != r.number && (body == "" || number.Start < shape.Body.Start) {
		splices = append(splices, renumbered(number, text, r.number))
	}
	if sh.splices = splices; len(splices) == 0 {
		return text
	}
	line := sh.pen.Splice(text, splices)
	if !shape.Comment.Empty() && r.quad != nil && r.quad.Op == ir.Copy {
		return sh.keepComment(line)
	}
	return line
}

// withNumber gives a line in which at most the number changes, if that takes no more than a swap of digits.
func (sh *sheet) withNumber(r *row) (line string, ok bool) {
	line, old := sh.file.Line(r.source), sh.file.NumberOn(r.source)
	if old == r.number || old == "" || r.number == "" {
		return line, true
	}
	at := strings.IndexAny(line, "0123456789")
	if len(old) != len(r.number) || at < 0 || !strings.HasPrefix(line[at:], old) || line[at] == '0' {
		return "", false
	}
	return line[:at] + r.number + line[at+len(old):], true
}

// renumbered gives the splice that changes a statement's number, which keeps the zeros that lead it.
func renumbered(old syntax.Part, text, number string) syntax.Splice {
	if number == "" {
		return syntax.Splice{Span: old.Span}
	}
	if written := old.Core.Of(text); len(written) > 1 && written[0] == '0' {
		number = strings.Repeat("0", max(len(written)-len(number), 0)) + number
	}
	return syntax.Splice{Span: old.Core, Text: number}
}

// margins appends the splices for what stands around the body of a row: indentation, labels and comment.
func (sh *sheet) margins(splices []syntax.Splice, r *row, text string, shape *syntax.Shape) []syntax.Splice {
	first := len(splices)
	for _, label := range shape.Labels {
		switch {
		case r.fresh && r.kind == syntax.Empty:
			splices = append(splices, syntax.Splice{Span: label.Core, Text: r.labels[0]})
		case !slices.Contains(r.labels, label.Text):
			label.End = len(text) - len(strings.TrimLeft(text[label.End:], " \t"))
			splices = append(splices, syntax.Splice{Span: label.Span})
		}
	}
	if shape.Number.Form == syntax.Missing && len(r.labels) == 0 && (r.fresh && r.kind != syntax.Ignored || r.stripped) {
		splices = append(splices, syntax.Splice{Span: shape.Indent, Text: withLead(r.indent, r.lead)})
		slices.Reverse(splices[first:]) // an empty indentation stands where the first label does, and comes first
	}
	if r.fresh && !r.moved && !shape.Comment.Empty() {
		splices = append(splices, syntax.Splice{Span: syntax.Span{Start: len(strings.TrimRight(text[:shape.Comment.Start], " \t")), End: len(text)}})
	}
	return splices
}

// withLead puts a label into an indentation.
func withLead(indent, label string) string {
	switch {
	case label == "":
		return indent
	case strings.HasPrefix(indent, "\t"):
		return label + indent
	}
	return label + strings.Repeat(" ", max(len(indent)-width(label), 1))
}

// keepComment moves the comment of "x = a // b" to a line above, where b could be taken for a divisor.
func (sh *sheet) keepComment(line string) string {
	shape := sh.scanner.Scan(line)
	if word, doubtful := sh.scanner.Divisor(line); !doubtful || word.Form != syntax.Constant && !sh.namer().has(word.Text) {
		return line
	}
	return shape.Indent.Of(line) + shape.Comment.Of(line) + sh.newline + strings.TrimRight(line[:shape.Comment.Start], " \t")
}

// body takes the source of a row apart, and gives its new body, or "" if it keeps its own.
func (sh *sheet) body(r *row) (text string, shape *syntax.Shape, body string) {
	p, read := r.plan, -1
	if r.quad != nil {
		p.current = r
		var model *syntax.Model
		if r.model != ir.Nowhere {
			read = sh.file.LineOf(p.index, r.model)
			if text, shape = sh.read(read); shape.Kind == syntax.Statement && (shape.Marker == 0 || !r.fresh) {
				model = &syntax.Model{Shape: shape, Text: text, Quad: &p.proc.Quads[r.model], Near: true}
			}
		}
		if r.kind == syntax.Receiver {
			body = sh.pen.ReceiverBody(p.Variable(r.quad.Dst).Name, r.number)
		} else {
			body = sh.pen.Body(r.quad, p, model, r.number)
		}
	}
	if read != r.source {
		text, shape = sh.read(r.source)
	}
	return text, shape, body
}

// Variable, Text and Target make the plan the [syntax.Names] of the row that is being rendered.

func (p *plan) Variable(x ir.Var) ir.Variable {
	if int(x) < len(p.proc.Vars) {
		return p.proc.Vars[x]
	}
	i := int(x) - len(p.proc.Vars)
	return ir.Variable{Name: p.varNames[i], Traits: p.vars[i].traits}
}

func (p *plan) Text(index int) string {
	if index < len(p.proc.Texts) {
		return p.proc.Texts[index]
	}
	return p.texts[index-len(p.proc.Texts)]
}

func (p *plan) Target(ir.Stmt) string { return p.current.jump.name() }
