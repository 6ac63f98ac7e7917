package syntax

import (
	"slices"
	"strconv"
	"strings"

	"quad/ir"
)

// Layout is a notation in which [Print] can write a program.
type Layout uint8

// The layouts.
const (
	AsStatements Layout = iota // x := a + b, with labels and func
	AsNumbered                 // the slides' (3) T1:=4*I
	AsDisplays                 // the notes' displays, arrows and jg
	AsTuples                   // 100 (+, a, b, x)
	AsTable                    // the same fields in columns
	AsNJU                      // for programs within NJU IR's subset
)

var layoutStyles = [...]printStyle{
	AsStatements: {assign: " := ", gap: " ", comma: ", ", arg: "param"},
	AsNumbered:   {assign: ":=", comma: ", ", arg: "param", addrCall: true, bracketed: true},
	AsDisplays:   {assign: " <- ", gap: " ", comma: ", ", arg: "param", mnemonics: true},
	AsTuples:     {assign: " := ", gap: " ", comma: ", ", arg: "param"},
	AsTable:      {assign: " := ", gap: " ", comma: ", ", arg: "param"},
	AsNJU:        {assign: " := ", gap: " ", comma: ", ", arg: "arg", upper: true, hash: true},
}

// PrintOptions says how [Print] writes.
type PrintOptions struct {
	Layout Layout
	// Head is the lines that open the file, such as comments. A .numbers or a .live-out among them is not repeated.
	Head []string
	// Comments, if set, gives the lines of comment to put above a statement or the exit, without their "//".
	Comments func(proc int, s ir.Stmt) []string
	// Remark, if set, gives the comment to put after a statement, without its "//".
	Remark func(proc int, s ir.Stmt) string
}

// Above and Below stand for a procedure's heading and for what follows its end, in [PrintOptions.Comments].
const (
	Above ir.Stmt = -1
	Below ir.Stmt = -2
)

// Print writes a whole program, with the directives and declarations that make it read back as it is.
// A row has no room for the arguments of a call, so there each gets a param of its own.
func Print(program *ir.Program, o PrintOptions) string {
	pr := printer{PrintOptions: o, style: &layoutStyles[o.Layout], program: program, number: 1, rows: map[phraseKey]phrase{}}
	if o.Layout == AsTuples {
		pr.number = 100
	}
	pr.reserveNames()
	pr.hasTopLocals = len(namesOf(program.Procedures[0], func(v ir.Variable) bool { return !v.Is(ir.Global) })) > 0
	for i, p := range program.Procedures {
		pr.index, pr.proc = i, p
		pr.procedure()
	}
	body := pr.out.String()
	pr.out.Reset()
	pr.directives()
	return pr.out.String() + body
}

// printer writes one program. It is the [Names] of the procedure that it is at.
type printer struct {
	PrintOptions
	style        *printStyle
	program      *ir.Program
	out          strings.Builder
	number       int // of the next statement
	rows         map[phraseKey]phrase
	taught       []string        // the .op lines for rows that no built-in word spells
	called       map[string]bool // a label with such a name would open a procedure
	taken        map[string]bool // the labels and the variables so far
	hasTopLocals bool            // beside procedures that have only markers, they would be taken for globals
	serial       int             // of the last label made up

	index   int
	proc    *ir.Procedure
	numbers []int // by statement, with the exit
	labels  map[ir.Stmt][]string
	indent  string
}

func (pr *printer) Variable(x ir.Var) ir.Variable { return pr.proc.Vars[x] }
func (pr *printer) Text(index int) string         { return pr.proc.Texts[index] }

func (pr *printer) Target(s ir.Stmt) string {
	if labels := pr.labels[s]; len(labels) > 0 {
		return labels[0]
	}
	return strconv.Itoa(pr.numbers[s])
}

func (pr *printer) inRows() bool   { return pr.Layout == AsTuples || pr.Layout == AsTable }
func (pr *printer) numbered() bool { return pr.Layout == AsNumbered || pr.inRows() }

func (pr *printer) line(parts ...string) {
	for _, part := range parts {
		pr.out.WriteString(part)
	}
	pr.out.WriteByte('\n')
}

func (pr *printer) reserveNames() {
	pr.called, pr.taken = map[string]bool{"main": true}, map[string]bool{"": true, "main": true}
	for _, p := range pr.program.Procedures {
		pr.taken[p.Name] = true
		for _, v := range p.Vars {
			pr.taken[v.Name] = true
		}
		for s := range p.Quads {
			if q := &p.Quads[s]; q.List != nil {
				pr.called[q.List.Callee], pr.taken[q.List.Callee] = true, true
			}
		}
	}
}

// freshLabel gives the name if it is free, and else makes one up.
func (pr *printer) freshLabel(name string) string {
	for pr.taken[name] {
		name = "L" + strconv.Itoa(pr.serial)
		pr.serial++
	}
	pr.taken[name] = true
	return name
}

// nameTargets gives a label to each target that a number cannot name.
func (pr *printer) nameTargets() {
	p := pr.proc
	pr.labels = map[ir.Stmt][]string{}
	if !pr.numbered() {
		for _, label := range p.Labels {
			name := label.Name
			if pr.called[name] || pr.Layout != AsStatements || p.Form != ir.Declared {
				name = pr.freshLabel(name)
			}
			pr.labels[label.At], pr.taken[name] = append(pr.labels[label.At], name), true
		}
	}
	var targets []ir.Stmt
	for s := range p.Quads {
		if q := &p.Quads[s]; q.Op.IsJump() && (!pr.numbered() || q.Target < p.End() && p.Quads[q.Target].Op == ir.Catch) {
			targets = append(targets, q.Target)
		}
	}
	slices.Sort(targets)
	for _, s := range targets {
		if pr.labels[s] == nil {
			pr.serial = max(pr.serial, 1)
			pr.labels[s] = []string{pr.freshLabel("")}
		}
	}
}

func (pr *printer) body() {
	p := pr.proc
	pr.numbers = make([]int, p.End()+1)
	pr.numbers[0] = pr.number
	for s := range p.Quads {
		pr.numbers[s+1] = pr.numbers[s] + pr.lines(&p.Quads[s])
	}
	pr.nameTargets()
	opens, closes := tryBraces(p)
	for s := range p.End() + 1 {
		for range closes[s] {
			pr.indent = pr.indent[2:]
			pr.line(pr.indent, "}")
		}
		for range opens[s] {
			pr.line(pr.indent, "try {")
			pr.indent += "  "
		}
		pr.comments(s)
		pr.statement(s)
	}
}

// lines gives how many numbers a statement takes.
func (pr *printer) lines(q *ir.Quad) int {
	switch {
	case q.Op == ir.Catch:
		return 0
	case q.Op == ir.Call && pr.inRows():
		return 1 + len(q.List.Args)
	}
	return 1
}

func (pr *printer) comments(s ir.Stmt) {
	if pr.Comments != nil && pr.Layout != AsNJU {
		for _, comment := range pr.Comments(pr.index, s) {
			pr.line(pr.indent, AsComment(comment))
		}
	}
}

// AsComment makes a comment of a text.
func AsComment(text string) string {
	if text == "" || text[0] == '/' {
		return "//" + text
	}
	return "// " + text
}

// statement writes s, or the exit, with its labels.
func (pr *printer) statement(s ir.Stmt) {
	p, lead := pr.proc, pr.indent
	plain := s < p.End() && p.Quads[s].Op != ir.Catch
	for i, label := range pr.labels[s] {
		switch {
		case pr.Layout == AsNJU:
			pr.line("LABEL ", label, " :")
		case pr.Layout == AsDisplays && plain && i == len(pr.labels[s])-1 && len(label)+2 <= len(lead):
			lead = label + ":" + lead[len(label)+1:]
		default:
			pr.line(label, ":")
		}
	}
	remark := ""
	if pr.Remark != nil && s < p.End() {
		remark = pr.Remark(pr.index, s)
	}
	if remark != "" && plain && p.Quads[s].Op == ir.Copy && !pr.inRows() && len(strings.Fields(remark)) == 1 {
		pr.line(pr.indent, AsComment(remark)) // after x := a it could be a divisor
		remark = ""
	} else if remark != "" {
		remark = "  " + AsComment(remark)
	}
	switch {
	case plain && pr.inRows():
		pr.rowsOf(p.Quads[s], remark)
	case plain:
		q := &p.Quads[s]
		pr.numberedLine(lead, pr.statementText(q)+remark)
	case s < p.End():
		pr.line(pr.indent[2:], "} catch() {", remark)
	}
}

func (pr *printer) statementText(q *ir.Quad) string {
	text := pr.style.statementPhrase(phraseKeyOf(q, plainBase(q, pr)))
	if steps := q.Op == ir.Add || q.Op == ir.Sub; pr.Layout == AsDisplays && steps && q.B == ir.IntConst(1) && q.A == ir.Name(q.Dst) {
		text = map[ir.Op]string{ir.Add: "incr", ir.Sub: "decr"}[q.Op] + "({d}, {a})"
	} else if q.Op == ir.Neg && q.A.Kind == ir.NameOperand {
		text = holeDst + pr.style.assign + "-{a}"
	}
	return pr.style.fill(text, q, pr)
}

func (pr *printer) numberedLine(lead, text string) {
	number := strconv.Itoa(pr.number)
	pr.number++
	switch pr.Layout {
	case AsNumbered:
		pr.line(lead, "(", number, ") ", text)
	case AsTuples:
		pr.line(lead, number, " ", text)
	case AsTable:
		pr.line(lead, padded(number, numberWidth), text)
	default:
		pr.line(lead, text)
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
