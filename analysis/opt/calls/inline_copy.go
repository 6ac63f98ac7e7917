package calls

import (
	"slices"

	"quad/analysis/facts"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/ir"
	"quad/ir/edit"
)

// inliner copies the statements of a callee in front of one call.
type inliner struct {
	*edit.Batch
	caller rule.Context
	callee *facts.Proc
	at     edit.Place
	vars   []ir.Var              // the caller's variable for each of the callee's
	labels map[ir.Stmt]ir.Stmt   // likewise for each target
	arrays map[ir.Var]ir.Operand // the argument for each parameter that it stands for
	result ir.Var
	end    ir.Stmt
}

func inline(c rule.Context, s ir.Stmt, callee *facts.Proc, b *edit.Batch) {
	in := &inliner{
		Batch: b, caller: c, callee: callee, at: edit.Before(s), vars: make([]ir.Var, len(callee.Vars)),
		labels: map[ir.Stmt]ir.Stmt{}, arrays: map[ir.Var]ir.Operand{}, result: c.Quads[s].Dst, end: b.NewLabel(callee.Name + "_end"),
	}
	in.pass(s)
	for _, x := range readUnset(callee) {
		in.Insert(in.at, rewrite.Copy(in.variable(x), ir.IntConst(0)))
	}
	for _, label := range callee.Labels {
		if _, named := in.labels[label.At]; label.Used && !named {
			in.labels[label.At] = b.NewLabel(callee.Name + "_" + label.Name)
		}
	}
	for _, q := range callee.Quads {
		if _, named := in.labels[q.Target]; q.Op.IsJump() && !named {
			in.labels[q.Target] = b.NewLabel(callee.Name + "_L")
		}
	}
	for at := range callee.End() + 1 {
		in.statement(at)
	}
	b.PutLabel(in.at, in.end)
	b.Delete(s)
}

// pass assigns the parameters, each where its argument was evaluated.
func (in *inliner) pass(call ir.Stmt) {
	c := in.caller
	args, _ := c.File.Arguments(c.Proc, call)
	for i, arg := range args {
		param := in.callee.Params[i]
		given, converts := c.Quads[arg.Stmt].Operand(arg.Slot), !c.Values().Operand(arg.Stmt, arg.Slot).Fits(c.Numbers, in.callee.Vars[param].Type)
		if arg.Stmt == call && !converts && in.standsFor(given, param) {
			in.arrays[param] = given
			continue
		}
		in.declare(param, converts)
		assignment := rewrite.Assign(in.vars[param], given)
		if arg.Stmt == call {
			in.Insert(in.at, assignment)
		} else {
			in.Replace(arg.Stmt, assignment)
		}
	}
}

// standsFor reports whether an argument must take its parameter's place, as an array does in a dialect that cannot copy one.
func (in *inliner) standsFor(arg ir.Operand, param ir.Var) bool {
	c := in.caller
	fixed := arg.Kind == ir.AddrOperand || arg.Kind == ir.NameOperand && !c.Vars[arg.Var()].Is(ir.Assigned) && !c.SSA().Exposed(arg.Var())
	return fixed && !in.callee.Vars[param].Is(ir.Assigned|ir.Addressed) && !in.callee.SSA().Derefs() && !c.Spells(rewrite.Copy(c.AnyTemp(), arg))
}

// declare makes the caller's variable for x. It only gets a type if that may convert something.
func (in *inliner) declare(x ir.Var, converts bool) {
	v := in.callee.Vars[x]
	if v.Is(ir.Global) {
		in.vars[x] = variablesByName(in.caller.Proc)[v.Name]
		if in.vars[x] == ir.NoVar {
			in.vars[x] = in.Global(v)
		}
		return
	}
	if !converts && !convertsLater(in.callee, x) {
		v.Type = ir.Undeclared
	}
	in.vars[x] = in.NewVarLike(in.callee.Name+"_"+v.Name, v)
}

// convertsLater reports whether the type of x may convert what p assigns to it, or the 0 with which a local starts.
func convertsLater(p *facts.Proc, x ir.Var) bool {
	v := &p.Vars[x]
	if v.Is(ir.Param) && !v.Is(ir.Assigned) {
		return false
	}
	return v.Type.IsReal() || slices.ContainsFunc(p.SSA().Assignments(x), p.Values().Converts)
}

func (in *inliner) variable(x ir.Var) ir.Var {
	if x != ir.NoVar && in.vars[x] == ir.NoVar {
		in.declare(x, false)
	}
	return in.vars[x]
}

func (in *inliner) operand(_ int, o ir.Operand) ir.Operand {
	if array, ok := in.arrays[o.Reads()]; ok {
		return array
	}
	switch o.Kind {
	case ir.NameOperand, ir.DerefOperand:
		return rewrite.Reading(o, in.variable(o.Var()))
	case ir.AddrOperand:
		return ir.Addr(in.variable(o.Var()))
	case ir.TextOperand:
		return in.NewText(in.callee.Texts[o.TextIndex()])
	}
	return o
}

func (in *inliner) statement(at ir.Stmt) {
	if label, ok := in.labels[at]; ok {
		in.PutLabel(in.at, label)
	}
	if !in.callee.Reachable(at) || at < in.callee.End() && in.callee.Quads[at].Op == ir.Reserve {
		return
	}
	if at == in.callee.End() {
		if rewrite.FallsOffEnd(in.callee) {
			in.leave(ir.Operand{})
		}
		return
	}
	q := in.callee.Quads[at].MapOperands(in.operand)
	q.Dst = in.variable(q.Dst)
	switch {
	case q.Op == ir.Return:
		in.leave(q.A)
		if at+1 < in.callee.End() || rewrite.FallsOffEnd(in.callee) {
			in.Insert(in.at, rewrite.Goto(in.end))
		}
		return
	case q.Op.IsJump():
		q.Target = in.labels[q.Target]
	}
	in.Insert(in.at, q)
}

// leave gives the call's Dst what a return gives back: its operand, the result variable @1, or else 0.
func (in *inliner) leave(value ir.Operand) {
	switch {
	case in.result == ir.NoVar:
		return
	case value.Kind != ir.Absent:
	case in.callee.Result != ir.NoVar:
		value = ir.Name(in.variable(in.callee.Result))
	default:
		value = ir.IntConst(0)
	}
	in.Insert(in.at, rewrite.Assign(in.result, value))
}

// readUnset lists the locals that may be read while they still hold the 0 that each call starts them with.
var readUnset = facts.Derive(func(p *facts.Proc) []ir.Var {
	var unset []ir.Var
	for x := ir.NoVar + 1; int(x) < len(p.Vars); x++ {
		if chains := p.SSA(); !p.Vars[x].Is(ir.Param|ir.Global|ir.Addressed) && (chains.Used(chains.Initial(x)) || chains.Loose(x)) {
			unset = append(unset, x)
		}
	}
	return unset
})
