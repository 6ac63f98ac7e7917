package syntax

import (
	"slices"
	"strings"

	"quad/ir"
)

var printedTypes = [...]string{ir.IntType: "int", ir.RealType: "real"}

// directives writes what concerns the whole program.
func (pr *printer) directives() {
	if pr.Layout == AsNJU {
		return
	}
	top := pr.program.Procedures[0]
	if top.Numbers != 0 && !pr.impliesNumbers(top.Numbers) {
		pr.line(".numbers ", top.Numbers.String())
	}
	if top.LiveOutGiven {
		pr.line(strings.TrimSpace(".live-out " + strings.Join(namesOf(top, func(v ir.Variable) bool { return v.Is(ir.LiveOut) }), ", ")))
	}
	var globals []string
	for _, p := range pr.program.Procedures {
		globals = append(globals, namesOf(p, func(v ir.Variable) bool { return v.Is(ir.Global) })...)
	}
	slices.Sort(globals)
	pr.declare("global", slices.Compact(globals))
}

// impliesNumbers reports whether the printed program has that mode by default, with no division left in doubt.
func (pr *printer) impliesNumbers(mode ir.Numbers) bool {
	assigns := false
	for _, p := range pr.program.Procedures {
		for s := range p.Quads {
			q := &p.Quads[s]
			if q.Op == ir.Quo && p.Form != ir.Declared {
				return false
			}
			assigns = assigns || q.Op.Computes()
		}
	}
	if len(pr.program.Procedures) == 1 && pr.Layout <= AsNumbered {
		return mode == ir.Reals && assigns
	}
	return mode == ir.Int64
}

func namesOf(p *ir.Procedure, wanted func(ir.Variable) bool) []string {
	var names []string
	for _, v := range p.Vars[min(1, len(p.Vars)):] {
		if wanted(v) {
			names = append(names, v.Name)
		}
	}
	return names
}

// declare writes a declaration, on several lines if it is long.
func (pr *printer) declare(word string, names []string) {
	for some := range slices.Chunk(names, 16) {
		pr.line(pr.indent, word, " ", strings.Join(some, ", "))
	}
}

func (pr *printer) procedure() {
	p := pr.proc
	if p.Form != ir.TopLevel && pr.out.Len() > 0 && pr.style.row == nil {
		pr.line()
	}
	typed := func(v ir.Variable) bool { return p.Form == ir.TopLevel || !v.Is(ir.Global|ir.Param) }
	switch {
	case p.Sketch != nil:
		pr.sketch()
	case pr.Layout == AsNJU:
		pr.njuFunction()
	case p.Form == ir.TopLevel:
		pr.declaredBody("", typed)
	case p.Result != ir.NoVar || pr.Layout == AsDisplays && p.Form == ir.Declared:
		pr.displayFunction()
	case pr.style.row != nil:
		pr.block()
	case p.Form == ir.Open:
		pr.line(p.Name, ":")
		pr.declaredBody("  ", typed)
	default:
		params := make([]string, len(p.Params))
		for i, x := range p.Params {
			params[i] = typedName(p.Vars[x])
		}
		pr.line("func ", p.Name, "(", strings.Join(params, ", "), ") {")
		pr.declaredBody("  ", typed)
		pr.line("}")
	}
}

func typedName(v ir.Variable) string { return strings.TrimSpace(printedTypes[v.Type] + " " + v.Name) }

// declaredBody writes the declarations, of types only for the variables that typed picks, and the statements.
func (pr *printer) declaredBody(indent string, typed func(ir.Variable) bool) {
	p := pr.proc
	pr.indent = indent
	for _, typ := range []ir.Type{ir.IntType, ir.RealType} {
		pr.declare(printedTypes[typ], namesOf(p, func(v ir.Variable) bool { return v.Type == typ && typed(v) }))
	}
	pr.body()
	pr.indent = ""
}

func (pr *printer) block() {
	p := pr.proc
	if p.Form == ir.Declared {
		words := []string{".params", p.Name}
		for _, x := range p.Params {
			words = append(words, p.Vars[x].Name)
		}
		pr.line(strings.Join(words, " "))
	}
	pr.numberedLine("", pr.style.row.join([]string{"begin_block", p.Name, "", ""}))
	pr.declaredBody("", func(v ir.Variable) bool { return !v.Is(ir.Global) })
	pr.numberedLine("", pr.style.row.join([]string{"end_block", p.Name, "", ""}))
}

func (pr *printer) displayFunction() {
	p := pr.proc
	var params, locals []ir.Variable
	for _, x := range p.Params {
		params = append(params, p.Vars[x])
	}
	for x, v := range p.Vars {
		if v.Type != ir.Undeclared && !v.Is(ir.Global|ir.Param) && ir.Var(x) != p.Result {
			locals = append(locals, v)
		}
	}
	header := []string{pr.display(params), pr.display(locals)}
	if p.Result != ir.NoVar {
		header = append(header, strings.Fields(typedName(p.Vars[p.Result]))...)
	}
	pr.line(p.Name, ": func(", strings.Join(header, ", "), ") {")
	pr.declaredBody("    ", func(ir.Variable) bool { return false })
	pr.line("}")
}

// display writes a display of the variables and gives its label.
func (pr *printer) display(vars []ir.Variable) string {
	label := pr.freshLabel("")
	pr.line(label, ": display {")
	for _, v := range vars {
		pr.line("  ", pr.freshLabel("L"+v.Name), ": ", typedName(v), ";")
	}
	pr.line("}\n")
	return label
}

func (pr *printer) njuFunction() {
	p := pr.proc
	if p.Form != ir.TopLevel {
		pr.line("FUNCTION ", p.Name, " :")
	}
	for _, x := range p.Params {
		pr.line("PARAM ", p.Vars[x].Name)
	}
	pr.body()
}

func (pr *printer) sketch() {
	for _, node := range pr.proc.Sketch {
		next := make([]string, len(node.Succ))
		for i, n := range node.Succ {
			next[i] = pr.proc.Sketch[n].Name
		}
		pr.line(strings.TrimSpace(node.Name + " -> " + strings.Join(next, ", ")))
	}
}
