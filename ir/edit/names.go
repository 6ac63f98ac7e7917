package edit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"quad/ir"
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
