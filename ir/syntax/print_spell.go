package syntax

import (
	"slices"
	"strconv"

	"quad/ir"
)

// Spell writes a statement of a procedure, or one that could be, in the file's notation.
func (f *File) Spell(proc int, q ir.Quad) string {
	pen, names := f.Pen(), &fileNames{f, proc, f.Program().Procedures[proc]}
	if q.Op == ir.Call && q.Dst != ir.NoVar && pen.Receives() {
		return pen.fill(pen.statementPhrase(phraseKeyOf(&q, plainBase(&q, names))), &q, names)
	}
	return squeeze(pen.Body(&q, names, nil, ""))
}

// SpellValue writes the right side of a statement in infix, and of a conditional jump its test without the negation.
func (f *File) SpellValue(proc int, q ir.Quad) string {
	pen, names := f.Pen(), &fileNames{f, proc, f.Program().Procedures[proc]}
	switch {
	case q.Op == ir.If && q.Rel != ir.Nop:
		q.Op = q.Rel
		fallthrough
	case q.Op.IsBinary():
		a, infix, b := pen.slot(&q, 0, names), pen.infix(q.Op, false), pen.slot(&q, 1, names)
		if fuses([]byte(infix), b) {
			infix += " "
		}
		return a + infix + b
	case q.Op == ir.If || q.Op == ir.Copy:
		return pen.slot(&q, 0, names)
	case q.Op == ir.Store:
		return pen.slot(&q, 2, names)
	case q.Op == ir.Neg && q.A.Kind == ir.NameOperand:
		return "-" + pen.slot(&q, 0, names)
	}
	return pen.fill(pen.actionPhrase(phraseKeyOf(&q, plainBase(&q, names))), &q, names)
}

// squeeze makes one space of each run of blanks outside strings, for a row that is shown without its table.
func squeeze(text string) string {
	out := make([]byte, 0, len(text))
	for c := (cursor{text: text, end: len(text)}); c.at < c.end; c.at++ {
		switch b := text[c.at]; {
		case b == '"':
			end := max(c.stringEnd(c.at), c.at+1)
			out, c.at = append(out, text[c.at:end]...), end-1
		case !isBlank(b):
			out = append(out, b)
		case len(out) > 0 && out[len(out)-1] != ' ':
			out = append(out, ' ')
		}
	}
	return string(out)
}

// fileNames are the names that a procedure has in its file.
type fileNames struct {
	file  *File
	index int
	proc  *ir.Procedure
}

func (n *fileNames) Variable(x ir.Var) ir.Variable {
	if past := int(x) - len(n.proc.Vars); past == 0 {
		return ir.Variable{Name: "t'"}
	} else if past > 0 {
		return ir.Variable{Name: "t'" + strconv.Itoa(past+1)}
	}
	return n.proc.Vars[x]
}

func (n *fileNames) Text(index int) string { return n.proc.Texts[index] }

func (n *fileNames) Target(s ir.Stmt) string {
	if s < 0 || s > n.proc.End() {
		return "?"
	}
	if i, found := slices.BinarySearchFunc(n.proc.Labels, s, func(l ir.Label, s ir.Stmt) int { return int(l.At - s) }); found {
		return n.proc.Labels[i].Name
	}
	line := n.file.LineOf(n.index, s)
	if number := n.file.NumberOn(line); number != "" && s < n.proc.End() {
		return number
	}
	if s == n.proc.End() {
		return "exit"
	}
	return "line " + strconv.Itoa(line+1)
}
