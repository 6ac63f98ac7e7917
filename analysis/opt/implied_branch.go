package opt

import (
	"cmp"
	"iter"
	"math"

	"quad/analysis/cfg"
	"quad/analysis/facts"
	"quad/analysis/rule"
	"quad/ir"
	"quad/ir/edit"
)

// ImpliedBranch decides a conditional jump by one that every path to it has passed.
//
//	if x <= 0 goto E         if x <= 0 goto E
//	if x == 0 goto L    →
var ImpliedBranch = &rule.Rule{
	Doc:     "An earlier test has already decided a conditional jump.",
	Title:   "Simplify jump: an earlier test decides it",
	On:      rule.Ops(ir.If),
	Applies: func(c rule.Context, s ir.Stmt) bool { _, by := implied(c, s); return by != ir.Nowhere },
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if taken, by := implied(c, s); by != ir.Nowhere {
			return rule.Because("after the test at %v, %v is always %v", by, rule.Expr(c.Quads[s]), taken != c.Quads[s].Negated)
		}
		return rule.Reason{}
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		for _, s := range sites {
			taken, _ := implied(c, s)
			decide(c, s, taken, b)
		}
	},
}

func implied(c rule.Context, s ir.Stmt) (taken bool, by ir.Stmt) {
	g := c.Graph()
	t, ok := testOf(c, s)
	if !ok {
		return false, ir.Nowhere
	}
	return t.decidedAbove(c, g.BlockOf(s))
}

// test is a comparison of two classes of values, under which a jump is taken or, if negated, is not.
type test struct {
	rel      ir.Op
	negated  bool
	operands [2]facts.Class
	known    [2]facts.Known
}

func testOf(c rule.Context, s ir.Stmt) (t test, ok bool) {
	q := &c.Quads[s]
	t = test{rel: cmp.Or(q.Rel, ir.Ne), negated: q.Negated}
	for slot := range 2 {
		t.operands[slot], _ = c.Classes().Operand(s, slot)
		t.known[slot] = c.Values().Operand(s, slot)
	}
	return t, !q.Derefs()
}

// testsConsulted is how far up the dominator tree earlier tests are looked for.
const testsConsulted = 12

// decidedAbove looks for a branch, on every path to b, whose way settles t.
func (t test) decidedAbove(c rule.Context, b cfg.Block) (taken bool, by ir.Stmt) {
	for step := 0; step < testsConsulted && b != cfg.Entry; step, b = step+1, c.Dom().Idom(b) {
		if from := c.Graph().Pred.Of(b); len(from) == 1 {
			if taken, ok := t.decidedAlong(c, from[0], b); ok {
				return taken, c.Graph().Last(from[0])
			}
		}
	}
	return false, ir.Nowhere
}

// decidedAlong reports whether going from one block to the next settles t.
func (t test) decidedAlong(c rule.Context, from, to cfg.Block) (taken, ok bool) {
	g := c.Graph()
	if len(g.Succ.Of(from)) != 2 || c.Quads[g.Last(from)].Op != ir.If {
		return false, false
	}
	passed, ok := testOf(c, g.Last(from))
	if !ok {
		return false, false
	}
	passed.negated = passed.negated != (g.Way(from, to) == cfg.Falls)
	var outcomes [2]bool
	for first, second := range t.cases(passed) {
		if passed.holds(c.Numbers, first) {
			outcomes[ir.Bool(t.holds(c.Numbers, second)).N] = true
		}
	}
	return outcomes[1], outcomes[0] != outcomes[1]
}

func (t test) holds(m ir.Numbers, v [2]ir.Value) bool {
	return ir.Compare(m, t.rel, v[0], v[1]) != t.negated
}

// cases yields operands for an earlier test and for t that stand for every way in which the two can come out.
// It yields none if they are about different values.
func (t test) cases(earlier test) iter.Seq2[[2]ir.Value, [2]ir.Value] {
	return func(yield func(first, second [2]ir.Value) bool) {
		a, constantA := earlier.known[1].Const()
		b, constantB := t.known[1].Const()
		swapped := t.operands == [2]facts.Class{earlier.operands[1], earlier.operands[0]}
		switch {
		case t.operands == earlier.operands || swapped:
			others := []ir.Value{ir.Int(-1), ir.Int(0), ir.Int(1), ir.Real(math.NaN())}
			if t.known[0].IsInt() && t.known[1].IsInt() {
				others = others[:3]
			}
			for _, x := range others {
				first := [2]ir.Value{x, ir.Int(0)}
				second := first
				if swapped {
					second[0], second[1] = second[1], second[0]
				}
				if !yield(first, second) {
					return
				}
			}
		case t.operands[0] == earlier.operands[0] && constantA && constantB && t.known[0].IsInt() && t.known[1].IsInt() && earlier.known[1].IsInt():
			for _, n := range []int64{a.N - 1, a.N, a.N + 1, b.N - 1, b.N, b.N + 1} {
				if !yield([2]ir.Value{ir.Int(n), a}, [2]ir.Value{ir.Int(n), b}) {
					return
				}
			}
		}
	}
}
