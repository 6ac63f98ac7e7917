package print

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"quad/internal/bit"
	"quad/internal/width"
	"quad/ir"
	"quad/ir/dialect"
	"quad/ir/parse"
)

// Layout is a notation in which [Program] can write.
type Layout uint8

// The layouts.
const (
	AsStatements Layout = iota // x := a + b, with labels and func
	AsNumbered                 // (3) T1:=4*I
	AsDisplays                 // displays, arrows and jg
	AsTuples                   // 100 (+, a, b, x)
	AsTable                    // the same fields in columns
	AsTriples                  // only the frame, around the lines of [Options.Body]
)

// layoutExamples are the lines that each layout follows.
var layoutExamples = [...][]string{
	AsStatements: {"x := a + b"},
	AsNumbered:   {"(1) x:=a+b", "(2) goto (1)", "(3) x:=addr(a)"},
	AsDisplays:   {"x <- a + b", "jmp L", "jl a, b, L", "jle a, b, L", "jg a, b, L", "jge a, b, L", "je a, b, L", "jne a, b, L"},
	AsTuples:     {"(+, a, b, x)", "(j, _, _, L)", "(jnz, a, _, L)", "(:=, *p, _, x)"},
	AsTriples:    nil,
	AsTable:      {"+       a       b       x", "j       _       _       L", "jnz     a       _       L", ":=      *p      _       x"},
}

// Options says how [Program] writes.
type Options struct {
	Layout Layout
	// Head is the lines that open the file, such as comments. A .numbers or a .live-out among them is not repeated.
	Head []string
	// Comments, if set, gives the lines of comment to put above a statement or the exit, without their "//".
	Comments func(proc int, s ir.Stmt) []string
	// Body, if set, gives the lines that stand for the statements of a procedure.
	Body func(proc int) []string
	// Remark, if set, gives the comment to put after a statement, without its "//".
	Remark func(proc int, s ir.Stmt) string
	// First, if set, is the number of the first statement. Numbered, if set, is told those of each procedure and its exit.
	First    *int
	Numbered func(proc int, numbers []int)
}

// Above and Below stand for a procedure's heading and for what follows its end, in [Options.Comments].
const (
	Above ir.Stmt = -1
	Below ir.Stmt = -2
)

// Program writes a whole program, with the directives and declarations that make it read back as it is.
// A row has no room for the arguments of a call, so there each gets a param of its own.
func Program(program *ir.Program, o Options) string {
	w := writer{Options: o, program: program, number: 1}
	w.teach()
	if o.Layout == AsTuples {
		w.number = 100
	}
	if o.First != nil {
		w.number = *o.First
	}
	w.reserveNames()
	w.hasTopLocals = len(namesOf(program.Procedures[0], func(v ir.Variable) bool { return !v.Is(ir.Global) })) > 0
	for i, p := range program.Procedures {
		w.index, w.proc = i, p
		w.procedure()
	}
	body := w.out.String()
	w.out.Reset()
	w.proc = nil
	w.directives()
	return w.out.String() + body
}

// A writer writes one program. It is the [Names] of the procedure that it is at.
type writer struct {
	Options
	printer      *Printer
	program      *ir.Program
	out          strings.Builder
	number       int             // of the next statement
	taught       []string        // the .op lines for rows that no built-in word spells
	called       map[string]bool // a label with such a name would open a procedure
	taken        map[string]bool // the labels and the variables so far
	hasTopLocals bool            // beside procedures that have only markers, they would be taken for globals
	usesParams   bool            // some procedure's parameters are given by .params
	serial       int             // of the last label made up

	index   int
	proc    *ir.Procedure
	numbers []int // by statement, with the exit
	labels  map[ir.Stmt][]string
	indent  string
}

func (w *writer) Variable(x ir.Var) ir.Variable { return w.proc.Vars[x] }
func (w *writer) Alias(ir.Var) string           { return "" }
func (w *writer) Text(index int) string         { return w.proc.Texts[index] }

func (w *writer) Target(s ir.Stmt) string {
	if labels := w.labels[s]; len(labels) > 0 {
		return labels[0]
	}
	return strconv.Itoa(w.numbers[s])
}

func (w *writer) inRows() bool   { return w.Layout == AsTuples || w.Layout == AsTable }
func (w *writer) numbered() bool { return w.Layout == AsNumbered || w.inRows() }

func (w *writer) line(parts ...string) {
	for _, part := range parts {
		w.out.WriteString(part)
	}
	w.out.WriteByte('\n')
}

func (w *writer) reserveNames() {
	w.called, w.taken = map[string]bool{"main": true}, map[string]bool{"": true, "main": true}
	for _, p := range w.program.Procedures {
		w.taken[p.Name] = true
		for _, v := range p.Vars {
			w.taken[v.Name] = true
		}
		for s := range p.Quads {
			if q := &p.Quads[s]; q.List != nil {
				w.called[q.List.Callee], w.taken[q.List.Callee] = true, true
			}
		}
	}
}

// freshLabel gives the name if it is free, and else makes one up.
func (w *writer) freshLabel(name string) string {
	for w.taken[name] {
		name = "L" + strconv.Itoa(w.serial)
		w.serial++
	}
	w.taken[name] = true
	return name
}

// nameTargets gives a label to each target that a number cannot name.
func (w *writer) nameTargets() {
	p := w.proc
	w.labels = map[ir.Stmt][]string{}
	if !w.numbered() {
		for _, label := range p.Labels {
			name := label.Name
			if w.called[name] || w.Layout != AsStatements || p.Form != ir.Declared {
				name = w.freshLabel(name)
			}
			w.labels[label.At], w.taken[name] = append(w.labels[label.At], name), true
		}
	}
	var targets []ir.Stmt
	for s := range p.Quads {
		if q := &p.Quads[s]; q.Op.IsJump() && q.Target != ir.Nowhere && (!w.numbered() || q.Target < p.End() && p.Quads[q.Target].Op == ir.Catch) {
			targets = append(targets, q.Target)
		}
	}
	slices.Sort(targets)
	for _, s := range targets {
		if w.labels[s] == nil {
			w.serial = max(w.serial, 1)
			w.labels[s] = []string{w.freshLabel("")}
		}
	}
}

func (w *writer) body() {
	if w.Body != nil {
		for _, line := range w.Body(w.index) {
			w.line(strings.TrimRight(w.indent+line, " "))
		}
		return
	}
	p := w.proc
	w.numbers = make([]int, p.End()+1)
	w.numbers[0] = w.number
	for s := range p.Quads {
		w.numbers[s+1] = w.numbers[s] + w.lines(&p.Quads[s])
	}
	if w.Numbered != nil {
		w.Numbered(w.index, w.numbers)
	}
	w.nameTargets()
	opens, closes := tryBraces(p)
	for s := range p.End() + 1 {
		for range closes[s] {
			w.indent = w.indent[2:]
			w.line(w.indent, "}")
		}
		for range opens[s] {
			w.line(w.indent, "try {")
			w.indent += "  "
		}
		w.comments(s)
		w.statement(s)
	}
}

// lines gives how many numbers a statement takes.
func (w *writer) lines(q *ir.Quad) int {
	switch {
	case q.Op == ir.Catch:
		return 0
	case q.Op == ir.Call && w.inRows():
		return 1 + len(q.List.Args)
	}
	return 1
}

func (w *writer) comments(s ir.Stmt) {
	if w.Comments != nil {
		for _, comment := range w.Comments(w.index, s) {
			w.line(w.indent, AsComment(comment))
		}
	}
}

// AsComment makes a comment of a text.
func AsComment(remark string) string {
	if remark == "" || remark[0] == '/' {
		return "//" + remark
	}
	return "// " + remark
}

// statement writes s, or the exit, with its labels.
func (w *writer) statement(s ir.Stmt) {
	p, lead := w.proc, w.indent
	plain := s < p.End() && p.Quads[s].Op != ir.Catch
	for i, label := range w.labels[s] {
		switch {
		case w.Layout == AsDisplays && plain && i == len(w.labels[s])-1 && len(label)+2 <= len(lead):
			lead = label + ":" + lead[len(label)+1:]
		default:
			w.line(label, ":")
		}
	}
	remark := ""
	if w.Remark != nil && s < p.End() {
		remark = w.Remark(w.index, s)
	}
	if remark != "" && plain && p.Quads[s].Op == ir.Copy && !w.inRows() && len(strings.Fields(remark)) == 1 {
		w.line(w.indent, AsComment(remark)) // after x := a it could be a divisor
		remark = ""
	} else if remark != "" {
		remark = "  " + AsComment(remark)
	}
	switch {
	case plain && w.inRows() && p.Quads[s].Op == ir.Call && len(p.Quads[s].List.Args) > 0:
		for _, q := range Pushed(p.Quads[s]) {
			w.numberedLine(lead, w.text(q)+[]string{"", remark}[bit.Of(q.Op == ir.Call)])
		}
	case plain:
		w.numberedLine(lead, w.text(p.Quads[s])+remark)
	case s < p.End():
		w.line(w.indent[2:], "} catch() {", remark)
	}
}

func (w *writer) text(q ir.Quad) string {
	if q.Op.IsJump() && q.Target == ir.Nowhere {
		return w.openJump(q)
	}
	if steps := q.Op == ir.Add || q.Op == ir.Sub; w.Layout == AsDisplays && steps && q.B == ir.IntConst(1) && q.A == ir.Name(q.Dst) {
		name := w.Variable(q.Dst).Name
		return map[ir.Op]string{ir.Add: "incr", ir.Sub: "decr"}[q.Op] + "(" + name + ", " + name + ")"
	}
	s := &Statement{Quad: q, Names: w}
	lines := w.printer.Lines(s, Margins{})
	if lines == nil {
		return w.printer.Spell(s)
	}
	return lines[0].Of(lines[0].Body)
}

// openJump writes a jump that has no target yet as books do: goto _, or 0 in a row.
func (w *writer) openJump(q ir.Quad) string {
	q.Target = w.proc.End()
	closed, target := w.text(q), w.Target(q.Target)
	at := strings.LastIndex(closed, target)
	if w.inRows() {
		return closed[:at] + "0" + closed[at+len(target):]
	}
	return strings.TrimSuffix(closed[:at], "(") + "_"
}

// teach makes the printer, with a .op line for each row that no built-in word spells.
func (w *writer) teach() {
	for _, p := range w.program.Procedures {
		for s := 0; w.inRows() && s < len(p.Quads); s++ {
			switch q := &p.Quads[s]; {
			case q.Op == ir.If && q.Negated && q.Rel != ir.Nop:
				w.taught = append(w.taught, ".op jnot"+q.Rel.String()+" a b L means ifFalse a "+q.Rel.String()+" b goto L")
			case q.List != nil && q.List.LastFirst && q.List.Stacked != 0:
				fields := []string{"f", "f n"}[bit.Of(q.List.Stacked > 0)] + []string{" means LCall f", " x means x := LCall f"}[bit.Of(q.Dst != ir.NoVar)]
				w.taught = append(w.taught, ".op lcall "+fields)
			}
		}
	}
	slices.Sort(w.taught)
	w.taught = slices.Compact(w.taught)
	d := dialect.Load(dialect.Textbook).With(dialect.Lines(dialect.File, strings.Join(w.taught, "\n")), nil)
	n := &Notation{Dialect: d, Parser: parse.For(d.Grammar), Numbers: cmp.Or(w.program.Procedures[0].Numbers, ir.Int64)}
	n.Family = map[Layout]parse.Family{AsTuples: parse.Tuples, AsTable: parse.Table}[w.Layout]
	n.Choices.Tabular = w.Layout == AsTable
	examples := layoutExamples[w.Layout]
	if slices.ContainsFunc(w.program.Procedures, func(p *ir.Procedure) bool { return p.Form == ir.Open && len(p.Quads) > 0 && p.Quads[0].Op == ir.Arg }) {
		examples = append(slices.Clip(examples), []string{"arg a", "(arg, a, _, _)", "arg     a       _       _"}[n.Family]) // a param there would receive
	}
	w.printer = newPrinter(NewNotation(n), strings.Join(examples, "\n"))
}

// row writes a row that is no statement.
func (w *writer) row(fields ...string) {
	w.numberedLine(w.indent, w.printer.Row(fields))
}

func (w *writer) numberedLine(lead, body string) {
	number := strconv.Itoa(w.number)
	w.number++
	switch w.Layout {
	case AsNumbered:
		w.line(lead, "(", number, ") ", body)
	case AsTuples:
		w.line(lead, number, " ", body)
	case AsTable:
		w.line(lead, width.Pad(number, 4), " ", body)
	default:
		w.line(lead, body)
	}
}

// tryBraces counts the "try {" and the closing braces that go before each statement.
func tryBraces(p *ir.Procedure) (opens, closes map[ir.Stmt]int) {
	opens, closes = map[ir.Stmt]int{}, map[ir.Stmt]int{}
	first := map[ir.Stmt]ir.Stmt{} // for each handler, the first statement that throws to it
	for s := p.End() - 1; s >= 0; s-- {
		if catch, ok := p.Quads[s].Handler(); ok {
			first[catch] = s
		}
	}
	type construct struct{ start, end ir.Stmt }
	var earlier []construct
	for s := range p.End() {
		if p.Quads[s].Op != ir.Catch {
			continue
		}
		start, throws := first[s]
		if !throws {
			start = s
		}
		for len(earlier) > 0 && earlier[len(earlier)-1].end > start && earlier[len(earlier)-1].end <= s {
			start, earlier = min(start, earlier[len(earlier)-1].start), earlier[:len(earlier)-1] // it must enclose them
		}
		earlier = append(earlier, construct{start, p.Quads[s].Target})
		opens[start]++
		closes[p.Quads[s].Target]++
	}
	return opens, closes
}
