package opt

import (
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/facts"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/ir"
	"quad/ir/edit"
)

// Dead removes assignments whose values can affect nothing, whole chains and cycles of them at once.
// Only the ends of chains are reported, since there the value is plainly never read.
//
//	B := A
//	B := T5*T6    →    B := T5*T6
var Dead = &rule.Rule{
	Doc:   "The value that a statement assigns is never used.",
	Title: "Remove dead assignment",
	Finding: &rule.Finding{
		Code: "dead-assignment", Severity: rule.Warning, Unnecessary: true,
		Find: func(c rule.Context) []ir.Stmt {
			var unread []ir.Stmt
			form := c.SSA()
			for s, op := range c.Ops() {
				if s := ir.Stmt(s); op.OnlyAssigns() && !form.Used(ssa.Def(s)) && c.Reachable(s) {
					unread = append(unread, s)
				}
			}
			return unread
		},
	},
	Applies: isDead,
	Explain: explainDead,
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		form, seen := c.SSA(), map[ssa.Value]bool{}
		var work []ssa.Value
		for _, s := range sites {
			work = append(work, ssa.Def(s))
		}
		// What reads a removed value must go too: it is not needed either, and might now fault.
		for ; len(work) > 0; work = work[1:] {
			if v := work[0]; !seen[v] {
				seen[v] = true
				if s := form.Stmt(v); s != ir.Nowhere {
					b.Delete(s)
				}
				if form.Used(v) {
					work = append(work, form.Users(v)...)
				}
			}
		}
	},
}

func isDead(c rule.Context, s ir.Stmt) bool {
	switch q := &c.Quads[s]; q.Op {
	case ir.Nop:
		return true
	case ir.Reserve:
		return c.Form == ir.Declared && !c.Shared(q.A.Var()) && addressings(c.Proc)[q.A.Var()] == 1
	default:
		return q.Op.OnlyAssigns() && (!c.SSA().Used(ssa.Def(s)) || !c.SSA().Needed(ssa.Def(s)))
	}
}

// addressings counts how often the address of each variable is taken.
var addressings = facts.Derive(func(p *facts.Proc) map[ir.Var]int {
	count := map[ir.Var]int{}
	for s := range p.Quads {
		for slot := range p.Quads[s].Slots() {
			if o := p.Quads[s].Operand(slot); o.Kind == ir.AddrOperand {
				count[o.Var()]++
			}
		}
	}
	return count
})

func explainDead(c rule.Context, s ir.Stmt) rule.Reason {
	q, form := &c.Quads[s], c.SSA()
	switch {
	case q.Dst == ir.NoVar && isDead(c, s):
		return rule.Because("%v has no effect", *q)
	case q.Dst == ir.NoVar:
		return rule.Reason{}
	case !q.Op.OnlyAssigns() && !form.Used(ssa.Def(s)):
		return rule.Nearly("not removed: %v is never read, but the %v has an effect of its own", q.Dst, q.Op)
	case !form.Used(ssa.Def(s)):
		if again := nextAssignment(c, s); again != ir.Nowhere {
			return rule.Because("%v is assigned again at %v before it is read", q.Dst, again)
		}
		return rule.Because("%v is not read after this assignment", q.Dst)
	case isDead(c, s):
		return rule.Because("%v is only read by assignments that are dead themselves", q.Dst)
	}
	if reader := firstReader(c, ssa.Def(s), func(ir.Stmt) bool { return true }); reader != ir.Nowhere {
		return rule.Because("%v is read at %v", q.Dst, reader)
	}
	return whyWatched(c, q.Dst, "")
}

// whyWatched says what may read x without naming it.
func whyWatched(c rule.Context, x ir.Var, prefix string) rule.Reason {
	if c.SSA().Exposed(x) {
		return rule.Because(prefix+"%v may be read by a call, through a pointer or after the end", x)
	}
	if !c.LiveAtEnd(x, ir.PlainEnd) {
		return rule.Because(prefix+"%v may be read later", x)
	}
	why := rule.Because(prefix+"%v is live at the end", x)
	if c.Form == ir.TopLevel {
		why.LiveAtEnd = x
	}
	return why
}

// stepsExplained bounds the walks that only serve a message.
const stepsExplained = 200

// firstReader gives a statement that may read v, directly or after paths have met, and is wanted; or Nowhere.
func firstReader(c rule.Context, v ssa.Value, wanted func(ir.Stmt) bool) ir.Stmt {
	form, seen := c.SSA(), map[ssa.Value]bool{ssa.None: true}
	for work := []ssa.Value{v}; len(work) > 0 && len(seen) < stepsExplained; work = work[1:] {
		for _, user := range form.Users(work[0]) {
			if s := form.Stmt(user); s != ir.Nowhere && wanted(s) {
				return s
			} else if s == ir.Nowhere && !seen[user] {
				seen[user], work = true, append(work, user)
			}
		}
	}
	return ir.Nowhere
}

// nextAssignment gives the nearest statement after s that assigns the same variable, or Nowhere.
func nextAssignment(c rule.Context, s ir.Stmt) ir.Stmt {
	g, x := c.Graph(), c.Quads[s].Dst
	if c.SSA().AssignedOnce(x) {
		return ir.Nowhere
	}
	var seen []cfg.Block
	for b, from, steps := g.BlockOf(s), s+1, 0; steps < stepsExplained; steps++ {
		for next := from; next < min(g.End(b), from+stepsExplained); next++ {
			if c.Quads[next].Dst == x && next != s {
				return next
			}
		}
		for _, to := range g.Succ.Of(b) {
			if !slices.Contains(seen, to) {
				seen = append(seen, to)
			}
		}
		if steps == len(seen) {
			break
		}
		b, from = seen[steps], g.First(seen[steps])
	}
	return ir.Nowhere
}
