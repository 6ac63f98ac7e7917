package calls

import (
	"slices"

	"quad/analysis/facts"
	"quad/analysis/limits"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Accumulate turns a recursion into a loop where the result of the call is only added to or multiplied.
// Integers wrap, so that work can be done on the way down.
//
//	func fact(n) {                     func fact(n) {
//	  if n > 1 goto R                    product := 1
//	  return 1                         start:
//	R: m := n - 1             →          if n > 1 goto R
//	  r := call fact(m)                  return product
//	  t := n * r                       R: product := product * n
//	  return t                           n := n - 1
//	                                     goto start
var Accumulate = &rule.Rule{
	Name:       "accumulate",
	Doc:        message.New("accumulate.doc", "A procedure only adds to or multiplies what its call of itself returns."),
	Title:      message.New("accumulate.title", "Turn recursion into a loop with an accumulator"),
	Passes:     []string{"accumulate"},
	AcrossFile: true,
	On:         rule.Ops(ir.Call),
	Applies: func(c rule.Context, s ir.Stmt) bool {
		work, _ := planAccumulation(c, s)
		return len(work.pending) > 0
	},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		work, why := planAccumulation(c, s)
		if len(work.pending) > 0 {
			return rule.Because(accumulateEarly, c.Name, work.pending[0].at)
		}
		return why
	},
	Rewrite: accumulate,
}

var (
	accumulateEarly    = message.New("accumulate.early", "what {name} does with the result from {place} on can be done before the call, so it can start again instead")
	accumulateMayRound = message.New("accumulate.may-round", "{name} may return a real, which would round otherwise in another order")
	accumulateOther    = message.New("accumulate.other", "the call is followed by {place}, which neither adds to its result nor can run before it")
)

// afterCall is the statements between a call and the return of what comes of its result.
type afterCall struct {
	aside   []ir.Stmt // they do not read the result
	pending []operation
}

// operation is a sum, a difference or a product, with the result so far in one slot.
type operation struct {
	at   ir.Stmt
	slot int
}

var accumulable = rule.Ops(ir.Copy, ir.Add, ir.Sub, ir.Mul)

// takesAddress reports whether s may subtract an address from one that an earlier operation added, as in r + p - a.
// The accumulator takes the operations last first, and a number less an address means nothing.
func (work afterCall) takesAddress(c rule.Context, s ir.Stmt) bool {
	return c.Quads[s].Op == ir.Sub && !c.Values().Operand(s, 1).IsNumber() && slices.ContainsFunc(work.pending, func(o operation) bool {
		return c.Quads[o.at].Op == ir.Add && !c.Values().Operand(o.at, 1-o.slot).IsNumber()
	})
}

func planAccumulation(c rule.Context, s ir.Stmt) (work afterCall, why rule.Reason) {
	q := &c.Quads[s]
	if q.List.Callee != c.Name || q.Dst == ir.NoVar || c.SSA().Exposed(q.Dst) {
		return work, why
	}
	if why := whyNotRestart(c, s); !why.Empty() {
		return work, why
	}
	if returnsNothing(c.Proc) {
		return work, rule.Because(tailCallNoResult, c.Name)
	}
	if !returnsIntegers(c.Proc) {
		return work, rule.Because(accumulateMayRound, c.Name)
	}
	result, spent := q.Dst, []ir.Var{q.Dst} // spent holds what is made of the result, and will not be computed
	for at, n := c.Destination(s+1), 0; at < c.End(); at, n = c.Destination(at+1), n+1 {
		q := &c.Quads[at]
		if q.Op == ir.Return && q.A == ir.Name(result) {
			return work, why
		}
		isSpent := func(slot int) bool { return slices.Contains(spent, q.Operand(slot).Reads()) }
		slot := int(ir.Bool(q.B == ir.Name(result)).N)
		switch {
		case n == limits.AfterCall || !q.Op.Computes() || mentionsExposed(c, q):
		case !isSpent(0) && !isSpent(1) && q.Dst != result && !c.MayFault(at) && !c.Values().Converts(at):
			work.aside, spent = append(work.aside, at), slices.DeleteFunc(spent, func(x ir.Var) bool { return x == q.Dst })
			continue
		case q.Operand(slot) == ir.Name(result) && !isSpent(1-slot) && accumulable.Has(q.Op) && !work.takesAddress(c, at):
			if result, spent = q.Dst, append(spent, q.Dst); q.Op != ir.Copy {
				work.pending = append(work.pending, operation{at, slot})
			}
			continue
		}
		return afterCall{}, rule.Because(accumulateOther, at)
	}
	return afterCall{}, why
}

// mentionsExposed reports whether q touches anything that a call may read or change.
func mentionsExposed(c rule.Context, q *ir.Quad) bool {
	return q.Derefs() || slices.ContainsFunc(rewrite.Variables(q), c.SSA().Exposed)
}

// returnsIntegers reports whether all that p returns is made of integers that wrap, given that its calls of itself return such.
var returnsIntegers = facts.Derive(func(p *facts.Proc) bool {
	chains, seen := p.SSA(), map[ssa.Value]bool{ssa.None: true}
	var work []ssa.Value
	follow := func(s ir.Stmt) bool {
		work = append(work, chains.Uses(s)...)
		isInt := func(slot int) bool {
			return p.Quads[s].Operand(slot).Kind == ir.NameOperand || p.Values().Operand(s, slot).IsInt()
		}
		return isInt(0) && isInt(1)
	}
	for s, q := range chains.Statements() {
		if q.Op == ir.Return && !follow(s) {
			return false
		}
	}
	for ; len(work) > 0; work = work[1:] {
		v := work[0]
		if seen[v] {
			continue
		}
		seen[v] = true
		s := chains.Stmt(v)
		switch {
		case chains.Kind(v) == ssa.Phi:
			work = append(work, chains.Inputs(v)...)
		case s != ir.Nowhere && p.Vars[chains.Var(v)].Type.IsReal():
			return false
		case s != ir.Nowhere && p.Quads[s].Op == ir.Call && p.Quads[s].List.Callee == p.Name:
		case s != ir.Nowhere && accumulable.Has(p.Quads[s].Op):
			if !follow(s) {
				return false
			}
		case !p.Values().Of(v).IsInt():
			return false
		}
	}
	return p.Numbers != ir.Reals
})

// accumulators holds what the calls so far would do to a result r: they would make it product*r + sum.
// Each is NoVar where no call needs it.
type accumulators struct {
	*edit.Batch
	product, sum ir.Var
}

func accumulate(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
	a, plans := accumulators{Batch: b}, make([]afterCall, len(sites))
	for i, s := range sites {
		plans[i], _ = planAccumulation(c, s)
		for _, o := range plans[i].pending {
			op := c.Quads[o.at].Op
			if op == ir.Mul || op == ir.Sub && o.slot == 1 {
				a.start(&a.product, "product", 1)
			}
			if op != ir.Mul {
				a.start(&a.sum, "sum", 0)
			}
		}
	}
	start := b.NewLabel(c.Name + "_start")
	b.PutLabel(edit.Ahead(0), start)
	for i, s := range sites {
		restart(c, s, start, a.early(c, s, plans[i]), b)
	}
	for s, q := range c.SSA().Statements() {
		if q.Op == ir.Return {
			a.finish(s)
		}
	}
}

func (a *accumulators) start(x *ir.Var, name string, value int64) {
	if *x == ir.NoVar {
		*x = a.NewVar(name, ir.Undeclared)
		a.Insert(edit.Ahead(0), rewrite.Copy(*x, ir.IntConst(value)))
	}
}

// early gives the statements that do before the call s what followed it. The last operation is the outermost, so it comes first.
func (a *accumulators) early(c rule.Context, s ir.Stmt, work afterCall) []ir.Quad {
	var code, updates []ir.Quad
	renamed := map[ir.Var]ir.Var{}
	for at := c.Destination(s + 1); c.Quads[at].Op != ir.Return; at = c.Destination(at + 1) {
		q := rewrite.WithNames(c.Quads[at], renamed)
		if slices.Contains(work.aside, at) {
			q.Dst = a.NewVar("", ir.Undeclared)
			code, renamed[c.Quads[at].Dst] = append(code, q), q.Dst
		} else if i := slices.IndexFunc(work.pending, func(o operation) bool { return o.at == at }); i >= 0 {
			slot := work.pending[i].slot
			updates = append(a.update(q.Op, slot, q.Operand(1-slot)), updates...)
		}
	}
	return append(code, updates...)
}

// update takes over one operation, which has the result in a slot and x in the other.
func (a *accumulators) update(op ir.Op, slot int, x ir.Operand) (code []ir.Quad) {
	product := ir.Name(a.product)
	if op == ir.Mul {
		return []ir.Quad{{Op: ir.Mul, Dst: a.product, A: product, B: x}}
	}
	if a.product != ir.NoVar {
		code = append(code, ir.Quad{Op: ir.Mul, Dst: a.NewVar("", ir.Undeclared), A: product, B: x})
		x = ir.Name(code[0].Dst)
	}
	if op == ir.Sub && slot == 1 {
		op, code = ir.Add, append(code, ir.Quad{Op: ir.Sub, Dst: a.product, A: ir.IntConst(0), B: product})
	}
	return append(code, ir.Quad{Op: op, Dst: a.sum, A: ir.Name(a.sum), B: x})
}

// finish lets the return s apply the accumulators.
func (a *accumulators) finish(s ir.Stmt) {
	q := a.Quad(s)
	apply := func(op ir.Op, x ir.Var) {
		if x != ir.NoVar {
			t := a.NewVar("", ir.Undeclared)
			a.Insert(edit.Before(s), ir.Quad{Op: op, Dst: t, A: ir.Name(x), B: q.A})
			q.A = ir.Name(t)
		}
	}
	apply(ir.Mul, a.product)
	apply(ir.Add, a.sum)
	a.Replace(s, q)
}
