package gen

import (
	"cmp"
	"slices"
	"strings"
)

var jumpWords = map[string]string{"<": "jl", "<=": "jle", ">": "jg", ">=": "jge", "==": "je", "!=": "jne"}

// notes writes the one procedure with displays and arrows. Its result is @1.
func (w *printer) notes(program *program) {
	p := program.procedures[0]
	locals := slices.DeleteFunc(slices.Clone(p.typed), func(name string) bool { return slices.Contains(p.params, name) })
	for i, names := range [][]string{p.params, locals} {
		w.line("D%d: display {", i)
		for _, name := range names {
			w.line("  L%s: %s %[1]s;", name, cmp.Or(p.types[name], "int"))
		}
		w.line("}")
	}
	w.assign, w.stacked = "<-", false
	w.line("%s: func(D0, D1, int, @1) {", p.name)
	code := expand(w.calling(p.code), func(s statement) []statement {
		if s.kind == word && s.op == "return" && s.a != "" {
			return []statement{{kind: assign, dst: "@1", a: s.a}, {kind: jump, target: "End"}}
		}
		return []statement{s}
	})
	w.labelled(append(code[:len(code)-1], statement{kind: label, target: "End"}), func(s statement) string {
		if p.types[s.a] != "" && w.sometimes(40) {
			s.a = "L" + s.a
		}
		return w.spellNote(s)
	})
	w.line("}")
}

func (w *printer) spellNote(s statement) string {
	switch {
	case s.kind == jump:
		return "jmp " + s.target
	case s.kind == branch:
		s = compared(s)
		return jumpWords[s.op] + " " + s.a + ", " + s.b + ", " + s.target
	case s.kind == assign && s.op == "+" && s.b == "1":
		return "incr(" + s.dst + ", " + s.a + ")"
	case s.kind == call && s.dst == "":
		return s.op + "(" + strings.Join(s.args, ", ") + ");"
	}
	return w.spell(s)
}

func (w *printer) nju(program *program) {
	for _, p := range program.procedures {
		w.line("FUNCTION %s :", p.name)
		for _, name := range p.params {
			w.line("PARAM %s", name)
		}
		for _, s := range expand(p.code, splitNJU) {
			w.line("%s", w.spellNJU(s))
		}
	}
}

func splitNJU(s statement) []statement { return stack(s, "arg", true, splitNJU) }

func (w *printer) spellNJU(s statement) string {
	value := func(operand string) string {
		if isConstant(operand) {
			return "#" + operand
		}
		return operand
	}
	switch s.kind {
	case assign:
		return words(s.dst, ":=", value(s.a), s.op, value(s.b))
	case load:
		return s.dst + " := *" + s.a
	case store:
		return "*" + s.a + " := " + value(s.dst)
	case label:
		return "LABEL " + s.target + " :"
	case jump:
		return "GOTO " + s.target
	case branch:
		s = compared(s)
		return words("IF", value(s.a), s.op, value(s.b), "GOTO", s.target)
	case call:
		return words(cmp.Or(s.dst, w.temp()), ":= CALL", s.op)
	case reserve:
		return words("DEC", s.a, s.b)
	}
	return words(strings.ToUpper(s.op), value(s.a))
}

func (w *printer) cs143(program *program) {
	w.assign = "="
	for _, p := range program.procedures {
		w.line("%s:", p.name)
		w.line("\tBeginFunc 40 (%s) ;", strings.Join(p.params, ", "))
		for _, s := range expand(p.code, w.splitCS143) {
			if s.kind == label {
				w.line("%s:", s.target)
			} else {
				w.line("\t%s ;", w.spellCS143(s))
			}
		}
		w.line("\tEndFunc ;")
	}
}

func (w *printer) splitCS143(s statement) []statement {
	switch {
	case s.kind == branch && (s.op != "" || !s.negated):
		s = compared(s)
		t := w.temp()
		return []statement{{kind: assign, dst: t, a: s.a, op: opposite[s.op], b: s.b}, {kind: branch, a: t, target: s.target}}
	case s.kind == word && s.op == "read":
		s = statement{kind: call, dst: s.a, op: "_ReadInteger"}
	case s.kind == word && s.op == "write":
		s = statement{kind: call, op: "_PrintInt", args: []string{s.a}}
	case s.kind == word && s.op == "halt":
		s = statement{kind: call, op: "_Halt"}
	}
	code := stack(s, "PushParam", true, w.splitCS143)
	if len(s.args) > 0 {
		code = append(code, statement{kind: word, op: "PopParams", a: number(4 * len(s.args))})
	}
	return code
}

func (w *printer) spellCS143(s statement) string {
	if (s.kind == load || s.kind == store) && s.b != "" {
		s.a, s.b = "("+s.a+" + "+s.b+")", ""
	}
	switch {
	case s.kind == jump:
		return "Goto " + s.target
	case s.kind == branch:
		return words("IfZ", s.a, "Goto", s.target)
	case s.kind == call && s.dst == "":
		return "LCall " + s.op
	case s.kind == call:
		return s.dst + " = LCall " + s.op
	case s.op == "return":
		s.op = "Return"
	}
	return w.spell(s)
}
