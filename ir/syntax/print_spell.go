package syntax

import (
	"maps"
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
		if fuses(infix[len(infix)-1], b) {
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
	if int(x) >= len(n.proc.Vars) {
		return ir.Variable{Name: "t'"}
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

// NumberOn gives the number of a line, or "".
func (f *File) NumberOn(line int) string {
	if items := f.itemsOn(min(line, f.lineCount()-1)); len(items) > 0 && items[0].role == labelItem && items[0].c.form() == Numeral {
		return f.names[items[0].c.index()]
	}
	return ""
}

// EachName yields every name, label, statement number and string that the file has, some more than once.
func (f *File) EachName(yield func(string) bool) {
	present := make([]bool, len(f.names))
	for _, c := range f.chunks {
		for i := range c.items {
			for _, r := range [...]ref{c.items[i].dst, c.items[i].a, c.items[i].b, c.items[i].c} {
				if form := r.form(); form != Missing && form != Constant {
					present[r.index()] = true
				}
			}
		}
	}
	for i, name := range f.names {
		if present[i] && !yield(name) {
			return
		}
	}
	for _, names := range append(slices.Collect(maps.Values(f.settings.params)), f.settings.liveOut, f.settings.procedures) {
		for _, name := range names {
			if !yield(name) {
				return
			}
		}
	}
}

// Scanner takes one line after another apart, without making garbage.
type Scanner struct{ reader }

// Scanner gives a scanner that knows the file's operators.
func (f *File) Scanner() *Scanner { return &Scanner{reader{rows: f.settings.rows}} }

// Scan takes a line apart. The shape is good until the next call.
func (s *Scanner) Scan(line string) *Shape {
	s.read(line, classesOf(line))
	return &s.Shape
}

// HasPosition reports whether the line counts where jumps name lines by their position.
func (s *Shape) HasPosition() bool { return s.isRow() }

// Divisor gives the b of the line last scanned, if that is x = a // b.
func (s *Scanner) Divisor(line string) (word Part, ok bool) { return s.divisor(line) }

// JumpTarget gives the target of a line that is a jump. That of (<, a, b, L) stands where a result would.
func (s *Shape) JumpTarget() Part {
	if s.Flags.Has(MayJump) {
		return s.Parts[Dst]
	}
	return s.Parts[Target]
}
