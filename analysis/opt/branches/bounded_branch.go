package branches

import (
	"cmp"

	"quad/analysis/facts"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
)

// BoundedBranch decides a conditional jump by how far apart its operands are.
//
//	end := &a + 40                  end := &a + 40
//	if &a >= end goto E        →
var BoundedBranch = deciding(rule.Rule{
	Name:   "bounded",
	Doc:    message.New("bounded.doc", "The ranges of its operands decide a conditional jump."),
	Title:  message.New("bounded.title", "Simplify jump: the ranges of its operands decide it"),
	Passes: []string{"ranges"},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if taken, sure := bounded(c, s); sure {
			return rule.Because(boundedDecided, outcome(c.Quads[s], taken))
		}
		return rule.Reason{}
	},
}, bounded)

var boundedDecided = message.New("bounded.decided", "for all values that its operands can have, {outcome}")

func bounded(c rule.Context, s ir.Stmt) (taken, sure bool) {
	t, ok := c.ConditionOf(s)
	if _, constant := c.Values().Branch(s); !ok || constant {
		return false, false
	}
	d := difference(c, s)
	at := func(n int64) bool { return t.Holds(c.Numbers, [2]ir.Value{ir.Int(n), ir.Int(0)}) }
	return at(d.Low), d.Known && at(d.Low) == at(d.High) && at(d.Low) == at(min(max(d.Low, 0), d.High))
}

// difference gives the range of the first operand of a test less the second. For == and != only its being 0 is sure.
func difference(c rule.Context, s ir.Stmt) facts.Range {
	ranges, a, b := c.Ranges(), c.Values().Operand(s, 0), c.Values().Operand(s, 1)
	if c.SameValue(s, 0, s, 1) && a.IsInt() {
		return ranges.Int(0)
	}
	for slot, sign := range [...]int64{1, -1} {
		def := c.Producer(s, slot)
		if def == ir.Nowhere || !c.Wraps(def) {
			continue
		}
		sum, ok := rewrite.AsLinear(&c.Quads[def])
		if !ok || sum.Factor != 1 || !c.SameValue(def, int(ir.Bool(c.Quads[def].B == sum.X).N), s, 1-slot) {
			continue
		}
		// A sum that wraps lands on the other side.
		if rel := cmp.Or(c.Quads[s].Rel, ir.Ne); rel == ir.Eq || rel == ir.Ne || ranges.Operand(s, slot).Known {
			return ranges.Int(sign * sum.Offset)
		}
	}
	if !facts.Comparable(a, b) {
		return facts.Range{}
	}
	return ranges.Operand(s, 0).Compute(c.Numbers, ir.Sub, ranges.Operand(s, 1))
}
