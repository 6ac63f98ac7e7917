package calls

import (
	"slices"

	"quad/analysis/facts"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// TailCall turns a procedure's call of itself, when nothing but the return follows, into a jump to its start.
//
//	func gcd(a, b) {                   func gcd(a, b) {
//	  if b == 0 goto E                 start:
//	  r := a mod b                       if b == 0 goto E
//	  t := call gcd(b, r)        →       r := a mod b
//	  return t                           a := b
//	                                     b := r
//	                                     goto start
var TailCall = &rule.Rule{
	Name:       "tail-call",
	Doc:        message.New("tail-call.doc", "A procedure calls itself just before it returns."),
	Title:      message.New("tail-call.title", "Turn tail call into a loop"),
	Passes:     []string{"tail-calls"},
	AcrossFile: true,
	On:         rule.Ops(ir.Call),
	Applies: func(c rule.Context, s ir.Stmt) bool {
		return c.Quads[s].List.Callee == c.Name && whyNotTail(c, s).Empty()
	},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if c.Quads[s].List.Callee != c.Name {
			return rule.Reason{}
		} else if why := whyNotTail(c, s); !why.Empty() {
			return why
		}
		return rule.Because(tailCallRestarts, c.Name)
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		start := b.NewLabel(c.Name + "_start")
		b.PutLabel(edit.Ahead(0), start)
		for _, s := range sites {
			restart(c, s, start, nil, b)
		}
	},
}

var (
	tailCallRestarts    = message.New("tail-call.restarts", "{name} returns right after calling itself, so it can start again instead")
	tailCallArguments   = message.New("tail-call.arguments", "its arguments are not all known")
	tailCallOwnState    = message.New("tail-call.own-state", "each call of {name} has memory, a try or a result variable of its own")
	tailCallFollowed    = message.New("tail-call.followed", "the call is followed by {place}")
	tailCallOtherResult = message.New("tail-call.other-result", "what {name} returns after the call is not the call's result")
	tailCallNoResult    = message.New("tail-call.no-result", "{name} does not always return a value")
)

// whyNotRestart gives what keeps a jump to the start from doing as the call s of the procedure itself does.
func whyNotRestart(c rule.Context, s ir.Stmt) rule.Reason {
	_, known := c.File.Arguments(c.Proc, s)
	switch shape := shapeOf(c.Proc); {
	case !known || c.PassesByRef || !c.File.Passing(c.Proc).Matched:
		return rule.Because(tailCallArguments)
	case shape.catches || shape.hasArrays || shape.hasObjects || c.Result != ir.NoVar:
		return rule.Because(tailCallOwnState, c.Name)
	}
	return rule.Reason{}
}

func whyNotTail(c rule.Context, s ir.Stmt) rule.Reason {
	if why := whyNotRestart(c, s); !why.Empty() {
		return why
	}
	q, next := &c.Quads[s], c.Destination(s+1)
	if next < c.End() && c.Quads[next].Op != ir.Return {
		return rule.Because(tailCallFollowed, next)
	}
	returnsIt := q.Dst != ir.NoVar && next < c.End() && c.Quads[next].A == ir.Name(q.Dst) && !c.Values().Converts(s)
	if c.SSA().Exposed(q.Dst) || !returnsIt && !alwaysReturnsTheSame(c.Proc) {
		return rule.Because(tailCallOtherResult, c.Name)
	}
	if returnsIt && returnsNothing(c.Proc) {
		return rule.Because(tailCallNoResult, c.Name)
	}
	return rule.Reason{}
}

// results lists the operand of each return, and an absent one if control can run off the end.
var results = facts.Derive(func(p *facts.Proc) []ir.Operand {
	var operands []ir.Operand
	if rewrite.FallsOffEnd(p) {
		operands = append(operands, ir.Operand{})
	}
	for _, q := range p.SSA().Statements() {
		if q.Op == ir.Return {
			operands = append(operands, q.A)
		}
	}
	return slices.Compact(operands)
})

func alwaysReturnsTheSame(p *facts.Proc) bool {
	all := results(p)
	return len(all) == 1 && (all[0].Kind == ir.Absent || all[0].Kind == ir.ConstOperand)
}

func returnsNothing(p *facts.Proc) bool { return slices.Contains(results(p), ir.Operand{}) }

// restart assigns all parameters at once: each argument goes through a new variable, which propagation then removes.
// The statements of first run before the parameters change.
func restart(c rule.Context, s, start ir.Stmt, first []ir.Quad, b *edit.Batch) {
	chains, at := c.SSA(), edit.Before(s)
	args, _ := c.File.Arguments(c.Proc, s)
	var assignments []ir.Quad
	for i, arg := range args {
		param, o := c.Params[i], c.Quads[arg.Stmt].Operand(arg.Slot)
		if v := chains.Use(arg.Stmt, arg.Slot); o == ir.Name(param) && v != ssa.None && chains.Holds(v, chains.Before(s)) {
			if arg.Stmt != s {
				b.Delete(arg.Stmt)
			}
			continue
		}
		next := b.NewVarLike("next_"+c.Vars[param].Name, ir.Variable{OwnType: c.Vars[param].OwnType})
		assignments = append(assignments, rewrite.Copy(param, ir.Name(next)))
		if arg.Stmt == s {
			b.Insert(at, rewrite.Assign(next, o))
		} else {
			b.Replace(arg.Stmt, rewrite.Assign(next, o))
		}
	}
	for _, x := range readUnset(c.Proc) {
		assignments = append(assignments, rewrite.Copy(x, ir.IntConst(0)))
	}
	for _, q := range slices.Concat(first, assignments) {
		b.Insert(at, q)
	}
	b.Replace(s, rewrite.Goto(start))
}
