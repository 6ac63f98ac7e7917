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
	AsNumbered:   {assign: ":=", comma: ", ", arg: "param", addrCall: true},
	AsDisplays:   {assign: " <- ", gap: " ", comma: ", ", arg: "param", mnemonics: true},
	AsTuples:     {assign: ":=", comma: ", ", arg: "param", row: &rowStyle{open: "(", close: ")", separator: ", ", blank: "_"}},
	AsTable:      {assign: ":=", comma: " ", arg: "param", row: &rowStyle{separator: " ", blank: "_", width: 7}},
	AsNJU:        {assign: " := ", gap: " ", comma: ", ", arg: "arg", upper: true, hash: true},
}

// PrintOptions says how [Print] writes.
type PrintOptions struct {
	Layout Layout
	// Comments, if set, gives the lines of comment to put above a statement or the exit, without their "//".
	Comments func(proc int, s ir.Stmt) []string
}

// Print writes a whole program, with the directives and declarations that make it read back as it is.
func Print(program *ir.Program, o PrintOptions) string {
	pr := printer{PrintOptions: o, style: &layoutStyles[o.Layout], program: program, number: 1, taken: map[string]bool{}}
	if o.Layout == AsTuples {
		pr.number = 100
	}
	pr.reserveNames()
	pr.directives()
	for i, p := range program.Procedures {
		pr.index, pr.proc = i, p
		pr.procedure()
	}
	return pr.out.String()
}

// printer writes one program. It is the [Names] of the procedure that it is at.
type printer struct {
	PrintOptions
	style   *printStyle
	program *ir.Program
	out     strings.Builder
	number  int             // of the next statement
	taken   map[string]bool // the names that a new label must avoid
	serial  int             // of the last label made up

	index  int
	proc   *ir.Procedure
	first  int // the number of the procedure's first statement
	labels map[ir.Stmt][]string
	indent string
}

func (pr *printer) Variable(x ir.Var) ir.Variable { return pr.proc.Vars[x] }
func (pr *printer) Text(index int) string         { return pr.proc.Texts[index] }

func (pr *printer) Target(s ir.Stmt) string {
	switch labels := pr.labels[s]; {
	case len(labels) > 0:
		return labels[0]
	case pr.Layout == AsNumbered:
		return "(" + strconv.Itoa(pr.first+int(s)) + ")"
	}
	return strconv.Itoa(pr.first + int(s))
}

func (pr *printer) numbered() bool { return pr.Layout == AsNumbered || pr.style.row != nil }

func (pr *printer) line(parts ...string) {
	for _, part := range parts {
		pr.out.WriteString(part)
	}
	pr.out.WriteByte('\n')
}

func (pr *printer) reserveNames() {
	for _, p := range pr.program.Procedures {
		pr.taken[p.Name] = true
		for _, v := range p.Vars {
			pr.taken[v.Name] = true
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
			pr.labels[label.At] = append(pr.labels[label.At], pr.freshLabel(label.Name))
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
	pr.first = pr.number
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
		if pr.Comments != nil && pr.Layout != AsNJU {
			for _, comment := range pr.Comments(pr.index, s) {
				pr.line(pr.indent, strings.TrimSpace("// "+comment))
			}
		}
		pr.statement(s)
	}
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
	if plain {
		q := &p.Quads[s]
		pr.numberedLine(lead, pr.style.fill(pr.style.phrase(phraseKeyOf(q)), q, pr))
	} else if s < p.End() {
		pr.line(pr.indent[2:], "} catch() {")
		pr.number++
	}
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
		pr.line(lead, number, strings.Repeat(" ", max(5-len(number), 1)), text)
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
