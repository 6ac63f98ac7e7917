package edit

import (
	"slices"
	"strconv"

	"quad/ir"
	"quad/ir/ast"
	"quad/ir/print"
	"quad/ir/token"
)

// declareVariables declares the new variables that some statement mentions: those that have a type, and all
// in a dialect that declares every name.
func (p *plan) declareVariables() {
	if !p.Notation.OwnOnly && !slices.ContainsFunc(p.variables, func(v ir.Variable) bool { return v.Type != ir.Undeclared }) {
		return
	}
	first := make([]int32, len(p.proc.Vars)+len(p.variables)) // the statement that mentions each, from 1
	for s := len(p.quads) - 1; s >= 0; s-- {
		q := &p.quads[s]
		first[q.Dst] = int32(s + 1)
		for slot := range q.Slots() {
			first[q.Operand(slot).Mentions()] = int32(s + 1)
		}
	}
	if p.Notation.OwnOnly {
		p.mendDeclarations(first)
	}
	typed := declarations{}
	for i, v := range p.variables {
		switch {
		case first[len(p.proc.Vars)+i] == 0 || v.Is(ir.Global):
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

// mendDeclarations moves a declaration to the top once a mention has come above it, and lets a frame grow.
func (p *plan) mendDeclarations(first []int32) {
	for i := range p.rows {
		r := &p.rows[i]
		if r.isStmt || r.gone || r.source < 0 {
			continue
		}
		switch form, spell := p.form(r); {
		case len(form.Stmts) != 1:
		case form.Stmts[0].Kind == ast.Prologue && len(p.variables) > 0:
			p.growFrame(r, first)
		case form.Stmts[0].Kind == ast.Declare && len(form.Stmts[0].List) == 1 && r.landing > 0:
			if s := first[p.unit.Var(spell(&form.Stmts[0].List[0]))]; s > 0 && s <= r.landing {
				p.declare(p.index, p.text(r))
				r.gone, p.alter(r).silent = true, true
			}
		}
	}
}

// growFrame raises the size on a line such as BeginFunc 24 until it has a word for each variable that may be local.
func (p *plan) growFrame(r *row, first []int32) {
	const wordBytes = 4
	size := 0
	for x := ir.NoVar + 1; int(x) < len(first); x++ {
		if first[x] > 0 && !p.Variable(x).Is(ir.Param|ir.Global) {
			size += wordBytes
		}
	}
	line := p.Read(p.text(r))
	if given := line.Tokens[min(line.Body.From+1, line.Body.To-1)]; given.Kind == token.Integer && whole(given.Text) < size {
		p.alter(r).text = print.Spliced(line.Text, print.Splice{Span: given.Span, Text: strconv.Itoa(size)})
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
