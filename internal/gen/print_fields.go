package gen

import (
	"cmp"
	"slices"
	"strings"
)

// fields gives the operator, the two arguments and the result of a statement whose arguments are stacked.
func fields(s statement, assignment string) [4]string {
	switch s.kind {
	case assign:
		if s.op == "-" && s.b == "" {
			s.op = "uminus"
		}
		return [4]string{cmp.Or(s.op, assignment), s.a, s.b, s.dst}
	case load:
		return [4]string{"=[]", s.a, cmp.Or(s.b, "0"), s.dst}
	case store:
		return [4]string{assignment, s.dst, "", s.a + "[" + cmp.Or(s.b, "0") + "]"}
	case label:
		return [4]string{"label", "", "", s.target}
	case jump:
		return [4]string{"j", "", "", s.target}
	case branch:
		if s.op != "" {
			s = compared(s)
			return [4]string{"j" + s.op, s.a, s.b, s.target}
		}
		if s.negated {
			return [4]string{"jz", s.a, "", s.target}
		}
		return [4]string{"jnz", s.a, "", s.target}
	case call:
		return [4]string{"call", s.op, s.b, s.dst}
	}
	return [4]string{s.op, s.a}
}

func join(row [4]string, blank, separator string) string {
	for i := range row {
		row[i] = cmp.Or(row[i], blank)
	}
	return strings.Join(row[:], separator)
}

func (w *printer) tuples(program *program) {
	w.stacked = true
	first, blank, assignment := 100, w.vary("_", "_", "-", ""), w.vary(":=", "=")
	if w.sometimes(40) {
		first = w.IntN(2)
	}
	for i, s := range numberTargets(w.calling(program.procedures[0].code), first) {
		w.line("%d (%s)", first+i, join(fields(s, assignment), blank, ", "))
	}
}

func (w *printer) table(program *program) {
	w.stacked = true
	code, assignment := w.calling(program.procedures[0].code), w.vary("=", ":=")
	switch layout := w.vary("tabs", "aligned", "pipes"); {
	case layout == "tabs":
		w.line("#\top\targ1\targ2\tresult")
		for i, s := range numberTargets(code, 0) {
			w.line("%d\t%s", i, join(fields(s, assignment), "_", "\t"))
		}
	case layout == "aligned" || slices.ContainsFunc(code, func(s statement) bool { return s.op == "|" }):
		w.line("%-8s %-10s %-10s %s", "op", "arg1", "arg2", "result")
		for _, s := range code {
			row := fields(s, assignment)
			w.line("%-8s %-10s %-10s %s", row[0], cmp.Or(row[1], "_"), cmp.Or(row[2], "_"), cmp.Or(row[3], "_"))
		}
	default:
		w.line("| # | op | arg1 | arg2 | result |")
		w.line("| --- | --- | --- | --- | --- |")
		for i, s := range numberTargets(code, 1) {
			w.line("| %d | %s |", i+1, join(fields(s, assignment), "", " | "))
		}
	}
}

var greekWords = map[string]string{"read": "in", "write": "out", "return": "retv", "==": "=", "!=": "<>"}

func (w *printer) greek(program *program) {
	var code []statement
	for _, p := range program.procedures {
		code = append(code, statement{kind: word, op: "begin_block", a: p.name})
		code = append(code, expand(p.code, w.splitGreek)...)
		code = append(code, statement{kind: word, op: "end_block", a: p.name})
	}
	separator := w.vary(", ", " ")
	for i, s := range numberTargets(code, 1) {
		row := fields(s, ":=")
		switch s.kind {
		case jump:
			row[0] = "jump"
		case branch:
			s = compared(s)
			row = [4]string{s.op, s.a, s.b, s.target}
		case word:
			row[2] = s.b
		}
		row[0] = cmp.Or(greekWords[row[0]], row[0])
		w.line("%d: %s", i+1, join(row, "_", separator))
	}
}

func (w *printer) splitGreek(s statement) []statement {
	if s.kind != call {
		return []statement{s}
	}
	var code []statement
	for _, arg := range s.args {
		mode := "CV"
		if arg[0] == '&' {
			arg, mode = arg[1:], "REF"
		}
		code = append(code, statement{kind: word, op: "par", a: arg, b: mode})
	}
	code = slices.Insert(code, min(1, len(code)), s.between...)
	if s.dst != "" {
		code = append(code, statement{kind: word, op: "par", a: s.dst, b: "RET"})
	}
	return append(code, statement{kind: call, op: s.op})
}
