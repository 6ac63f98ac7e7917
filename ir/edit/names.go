package edit

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"quad/ir"
	"quad/ir/ast"
	"quad/ir/namer"
	"quad/ir/print"
	"quad/ir/token"
)

func (d *draft) namer() *namer.Namer {
	if d.names == nil {
		d.names = namer.New(d.file)
	}
	return d.names
}

// nameVariables names the batch's new variables, and the hidden temporaries that come to stand in the text.
func (p *plan) nameVariables() {
	for _, x := range slices.Sorted(maps.Keys(p.renamed)) {
		p.renamed[x] = p.newTemp()
	}
	for _, v := range p.vars {
		switch {
		case v.Is(ir.Global):
			p.arrays[v.Name] = v.Is(ir.Array)
		case v.Name != "" && p.versions && !p.IsTemp(v.Name+"1"):
			v.Name = p.namer().Version(v.Name)
		case v.Name != "" && p.proc.Form == ir.Declared && !p.IsTemp(v.Name) && !strings.Contains(v.Name, "'") && p.Dialect.Value(".new-names") == "":
			v.Name = p.namer().After(v.Name)
		default:
			v.Name = p.newTemp()
		}
		p.variables = append(p.variables, v)
	}
	if slices.ContainsFunc(p.proc.Vars, func(v ir.Variable) bool { return v.OwnType != 0 }) {
		p.inferTypes()
	}
}

// inferTypes gives each new variable the dialect's own type for what it is given, or for how it is used.
func (p *plan) inferTypes() {
	var quads []ir.Quad
	for s := range p.proc.End() + 1 {
		for _, it := range slices.Concat(p.inserted[Ahead(s)], p.inserted[Before(s)], p.inserted[After(s)]) {
			quads = append(quads, it.quad)
		}
		if c := p.changes[s]; c.replaced {
			quads = append(quads, c.quad)
		}
	}
	untyped := func(x ir.Var) bool { return int(x) >= len(p.proc.Vars) && p.Variable(x).OwnType == 0 }
	// A statement whose operands all have types settles its result. Only then is a guess made for any other.
	for guess, found := false, true; found || !guess; {
		guess, found = !found, false
		for i := range quads {
			q, open := &quads[i], false
			for slot := range q.Slots() {
				open = open || untyped(q.Operand(slot).Mentions())
			}
			if !untyped(q.Dst) && !open || open && untyped(q.Dst) && !guess || q.Op == ir.Copy && q.A.Kind == ir.ConstOperand && !guess {
				continue
			}
			for x, name := range p.printer.Infer(q, p) {
				if untyped(x) && name != "" {
					p.variables[int(x)-len(p.proc.Vars)].OwnType, found, guess = print.TypeNumber(name), true, false
				}
			}
		}
	}
}

func (p *plan) newTemp() string {
	n, own := p.namer(), p.Dialect.List(".new-names")
	if p.tempStem == "" {
		p.tempStem = cmp.Or(p.Dialect.Value(".new-names"), p.stemIn(p.proc), p.usualStem)
	}
	for i := 0; p.tempStem == "" && i < len(p.Program.Procedures); i++ {
		p.tempStem = p.stemIn(p.Program.Procedures[i])
		p.usualStem = p.tempStem
	}
	p.tempStem = cmp.Or(p.tempStem, "t")
	name := n.Next(p.tempStem)
	if len(own) > 1 && whole(name[len(p.tempStem):]) > whole(own[1]) {
		p.refuse(noName.With())
	}
	return name
}

// stemIn gives what the names of a procedure's temporaries start with, or "".
func (p *plan) stemIn(proc *ir.Procedure) string {
	for _, v := range proc.Vars {
		if v.Is(ir.Temp) && token.StemOf(v.Name) != v.Name && p.IsTemp(token.StemOf(v.Name)+"99") {
			return token.StemOf(v.Name)
		}
	}
	return ""
}

// declareVariables declares the new variables that some statement mentions: those that have a type, and all
// in a dialect that declares every name.
func (p *plan) declareVariables() {
	if len(p.variables) == 0 || !p.Notation.OwnOnly && !slices.ContainsFunc(p.variables, func(v ir.Variable) bool { return v.Type != ir.Undeclared }) {
		return
	}
	mentioned := make([]bool, len(p.proc.Vars)+len(p.variables))
	for s := range p.quads {
		q := &p.quads[s]
		mentioned[q.Dst] = true
		for slot := range q.Slots() {
			mentioned[q.Operand(slot).Mentions()] = true
		}
	}
	p.growFrame(mentioned)
	typed := declarations{}
	for i, v := range p.variables {
		switch {
		case !mentioned[len(p.proc.Vars)+i] || v.Is(ir.Global):
		case p.Notation.OwnOnly:
			p.declareOwn(v)
		case v.Type != ir.Undeclared && p.index == 0:
			typed["temp "+v.Type.String()] = append(typed["temp "+v.Type.String()], v.Name)
		case v.Type != ir.Undeclared:
			typed[v.Type.String()] = append(typed[v.Type.String()], v.Name)
		}
	}
	p.declareAll(p.index, typed)
}

// growFrame raises the size on a line such as BeginFunc 24 until it has a word for each variable that may be local.
func (p *plan) growFrame(mentioned []bool) {
	const wordBytes = 4
	size := 0
	for x := ir.NoVar + 1; int(x) < len(mentioned); x++ {
		if mentioned[x] && !p.Variable(x).Is(ir.Param|ir.Global) {
			size += wordBytes
		}
	}
	for i := 0; i < len(p.rows) && !p.rows[i].isStmt; i++ {
		r := &p.rows[i]
		if form, _ := p.form(r); r.gone || !slices.ContainsFunc(form.Stmts, func(s ast.Stmt) bool { return s.Kind == ast.Prologue }) {
			continue
		}
		line := p.Read(p.text(r))
		if given := line.Tokens[min(line.Body.From+1, line.Body.To-1)]; given.Kind == token.Integer && whole(given.Text) < size {
			p.alter(r).text = print.Spliced(line.Text, print.Splice{Span: given.Span, Text: strconv.Itoa(size)})
		}
	}
}

// declareOwn declares a variable in the dialect's own words: in the list that the procedure has, or on a new line.
func (p *plan) declareOwn(v ir.Variable) {
	line := p.printer.Declaration(v.Name, print.TypeName(v.OwnType))
	if line == nil {
		return
	}
	for i := 0; line.Rule.Pieces[len(line.Rule.Pieces)-1].Many && i < len(p.rows) && !p.rows[i].isStmt; i++ {
		r := &p.rows[i]
		if r.gone {
			continue
		}
		if list := p.Read(p.text(r)); list.Rule == line.Rule {
			end, separator := list.Span(list.Body).End, ", "
			if len(list.Stmts[0].List) == 0 {
				separator = " "
			}
			p.alter(r).text = list.Text[:end] + separator + v.Name + list.Text[end:]
			return
		}
	}
	p.declare(p.index, line.Text)
}
