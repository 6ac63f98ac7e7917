package induction

import (
	"slices"

	"quad/analysis/facts"
	"quad/analysis/loop"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Strength multiplies an induction variable once, in front of its loop, and from then on adds.
//
//	(3) T1:=4*I                    (3) T1:=4*I
//	(5) T3:=T2[T1]                 (5) T3:=T2[T1]
//	(11) I:=I+1               →    (11) I:=I+1
//	(12) if I<=20 goto(3)          (3') T1:=T1+4
//	                               (12) if I<=20 goto(5)
var Strength = &rule.Rule{
	Name:       "strength",
	Doc:        message.New("strength.doc", "A multiplication of an induction variable can become an addition."),
	Title:      message.New("strength.title", "Reduce strength"),
	Passes:     []string{"strength"},
	NearMisses: true,
	Finding: &rule.Finding{
		Code: "strength-reduction", Severity: rule.Hint,
		Find: func(c rule.Context) []ir.Stmt {
			var found []ir.Stmt
			for _, counter := range c.AllCounters() {
				for i := range counter.Derived {
					d := &counter.Derived[i]
					if owner, _ := c.DerivedAt(d.At); owner == counter && multiplying.Has(c.Quads[d.At].Op) && reduces(c, counter, d) {
						found = append(found, d.At)
					}
				}
			}
			return found
		},
	},
	On:        multiplying,
	UsesExact: true,
	Applies: func(c rule.Context, s ir.Stmt) bool {
		counter, d := c.DerivedAt(s)
		return d != nil && reduces(c, counter, d)
	},
	Explain: explainStrength,
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		u := newPreheaders(c, b)
		for _, s := range sites {
			counter, d := c.DerivedAt(s)
			u.reduce(counter, d)
			for link := d.From; link != nil && c.ReadOnce(link.At) && !b.Touched(link.At); link = link.From {
				b.Delete(link.At)
			}
		}
		u.finish()
	},
}

const multiplying rule.OpSet = 1<<ir.Mul | 1<<ir.Shl

// reduces reports whether a derived variable can be kept up by additions.
func reduces(c rule.Context, counter *facts.Counter, d *facts.Derived) bool {
	return rewrite.HasRoomForPreheader(c, counter.Loop) && (c.Exact && !shifts(c, d) || addsUp(c, counter, d))
}

// shifts reports whether d is derived by a shift, which faults on a fraction however exact arithmetic is.
func shifts(c rule.Context, d *facts.Derived) bool {
	return slices.ContainsFunc(d.Chain(), func(link *facts.Derived) bool { return c.Quads[link.At].Op == ir.Shl })
}

// addsUp reports whether sums come to just what the products would: wrapping integers do, and school numbers while they are whole.
func addsUp(c rule.Context, counter *facts.Counter, d *facts.Derived) bool {
	if c.Numbers == ir.Reals {
		ranges := c.Ranges()
		return ranges.Derived(d, ranges.Counter(counter)).Known
	}
	for link := d; link != nil; link = link.From {
		if !c.Values().Operand(link.At, 1-link.Slot).IsInt() {
			return false
		}
	}
	return countsExactly(c, counter)
}

// countsExactly reports whether a counter is always an integer, and its steps never round.
func countsExactly(c rule.Context, counter *facts.Counter) bool {
	if c.Numbers == ir.Reals {
		return c.Ranges().Counter(counter).Known
	}
	return !slices.ContainsFunc(counter.Values, func(v ssa.Value) bool { return !c.Values().Of(v).IsInt() })
}

// reduce makes a variable that equals d throughout the loop, and gives it.
func (u *preheaders) reduce(counter *facts.Counter, d *facts.Derived) ir.Var {
	l, chain := counter.Loop, d.Chain()
	input := ir.Name(counter.Var)
	if d.From != nil {
		input = u.replay(l, chain[:len(chain)-1], u.start(counter))
	}
	first := preheaderStatement{quad: d.Apply(u.Proc, input), model: d.At, moved: keepsItself(u.Context, l, d)}
	if !first.moved {
		first.quad.Dst = u.NewVar("", ir.Undeclared)
		u.Replace(d.At, rewrite.Copy(u.Quads[d.At].Dst, ir.Name(first.quad.Dst)))
	}
	u.add(l, first)
	x := first.quad.Dst
	amounts := map[ir.Operand]ir.Operand{}
	for _, step := range counter.Steps {
		if _, known := amounts[step.By]; !known {
			amounts[step.By] = u.scaled(l, chain, step.By)
		}
		update := ir.Quad{Op: u.Quads[step.Sum].Op, Dst: x, A: ir.Name(x), B: amounts[step.By]}
		u.InsertLike(edit.After(step.At), positively(u.Numbers, update), d.At)
	}
	return x
}

// scaled gives by how much the end of a chain changes when its counter changes by an amount.
func (u *preheaders) scaled(l loop.ID, chain []*facts.Derived, amount ir.Operand) ir.Operand {
	for _, link := range chain {
		amount = u.compute(l, ir.Mul, amount, link.Multiplier(u.Proc))
	}
	return amount
}

// readInStep reports whether all that reads d does so before its counter changes, so that it needs no copy of its own.
func readInStep(c rule.Context, d *facts.Derived) bool {
	chains := c.SSA()
	all, direct := c.Readers(d.At)
	return direct && !slices.ContainsFunc(all, func(s ir.Stmt) bool { return !chains.Holds(d.Source, chains.Before(s)) })
}

// keepsItself reports whether the variable of d can be the one that is kept up, since nothing would see it change early.
func keepsItself(c rule.Context, l loop.ID, d *facts.Derived) bool {
	chains, x := c.SSA(), c.Quads[d.At].Dst
	phi := chains.Phi(x, c.Loop(l).Header)
	return readInStep(c, d) && !chains.Exposed(x) && (phi == ssa.None || !chains.Used(phi)) && (chains.AssignedOnce(x) || len(c.AssignmentsIn(l, x)) == 1)
}
