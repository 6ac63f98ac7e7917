package loops

import (
	"cmp"
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/facts"
	"quad/analysis/limits"
	"quad/analysis/loop"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Fuse moves the body of a loop into the next loop, if the two go round equally often.
//
//	   i := 0                      i := 0
//	L: a[i] := i                   j := 0
//	   i := i + 1               M: i := j
//	   if i < 9 goto L             a[i] := i
//	   j := 0              →       i := i + 1
//	M: write a[j]                  write a[j]
//	   j := j + 1                  j := j + 1
//	   if j < 9 goto M             if j < 9 goto M
var Fuse = &rule.Rule{
	Name:       "fusion",
	Doc:        message.New("fusion.doc", "Two loops in a row go round equally often."),
	Title:      message.New("fusion.title", "Fuse loop with the next"),
	Passes:     []string{"fusion"},
	On:         rule.Ops(ir.If),
	NearMisses: true,
	Cascades:   true,
	Applies: func(c rule.Context, s ir.Stmt) bool {
		f, why := planFusion(c, s)
		return f != nil && why.Empty()
	},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		f, why := planFusion(c, s)
		if f != nil && why.Empty() {
			return rule.Because(fusionSame, f.second.Test)
		}
		return why
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		busy := map[ir.Stmt]bool{}
		for _, s := range sites {
			f, _ := planFusion(c, s)
			if all := slices.Concat(f.moved, f.passed); !slices.ContainsFunc(all, func(s ir.Stmt) bool { return busy[s] }) {
				for _, s := range all {
					busy[s] = true
				}
				f.fuse(c, b)
			}
		}
	},
}

var (
	fusionSame     = message.New("fusion.same", "the loop that {place} ends has as many rounds, and needs nothing from a later round of this one")
	fusionNoNext   = message.New("fusion.no-next", "no short loop follows that surely has as many rounds")
	fusionEffect   = message.New("fusion.effect", "not fused: {place} has an effect that must keep its turn")
	fusionVariable = message.New("fusion.variable", "not fused: this loop must be done with {x} before {place}")
	fusionCell     = message.New("fusion.cell", "not fused: {place} may reach a cell that {other} reaches in a later round")
)

// plainLoop is a loop whose only exit is the test of a counter, which is the first or the last thing in a round.
type plainLoop struct {
	facts.ExitTest
	body   cfg.Block // where a round starts that the test does not cut short
	taken  bool      // the jump stays in the loop
	rounds int64     // or 0 if that is no constant
}

func asPlainLoop(c rule.Context, l loop.ID) (p plainLoop, ok bool) {
	if l == loop.None || c.Loop(l).Exits != 1 || c.Summary(l).Statements > limits.FusedLoop {
		return p, false
	}
	g, header, tested := c.Graph(), c.Loop(l).Header, c.Loop(l).Exiting
	for _, counter := range c.Counters(l) {
		if endings := c.ExitTests(counter); len(endings) > 0 {
			p.ExitTest = endings[0]
		}
	}
	if p.Counter == nil {
		return p, false
	}
	p.taken = g.Succ.Of(tested)[0] == p.Exit
	p.body = g.Succ.Of(tested)[ir.Bool(p.taken).N]
	last := p.body == header
	if count, counted := c.TripCount(p.ExitTest); counted {
		p.rounds = count.Stays + ir.Bool(last).N
	}
	return p, last || p.Test == g.First(header) && len(g.Pred.Of(p.body)) == 1
}

// keepsPace reports whether two loops surely end, and after as many rounds.
func (p plainLoop) keepsPace(c rule.Context, other plainLoop) bool {
	if p.rounds > 0 || other.rounds > 0 {
		return p.rounds == other.rounds
	}
	return p.Rising() == ir.Lt && p.OneByOne() && p.Stay == other.Stay && p.Stepped == other.Stepped && p.countsLike(c, other) &&
		c.Loops().IsHeader(p.body) == c.Loops().IsHeader(other.body) && c.Wraps(p.Test) && c.SameValue(p.Test, 1-p.Slot, other.Test, 1-other.Slot)
}

// countsLike reports whether the counters of two loops are the same integer at the start of each round.
func (p plainLoop) countsLike(c rule.Context, other plainLoop) bool {
	start, otherStart := c.Entering(p.Counter), c.Entering(other.Counter)
	return p.Amount == other.Amount && start != ssa.None && otherStart != ssa.None && c.Numbering().Of(start) == c.Numbering().Of(otherStart) &&
		c.Values().Of(start).IsInt()
}

// fusion is two loops in a row.
type fusion struct {
	first, second plainLoop
	moved         []ir.Stmt // those of the first loop
	passed        []ir.Stmt // those of the second, and those between the two
	renamed       []ir.Var  // what the first loop assigns for itself alone, and the others mention too
}

// planFusion has nothing to say unless s is the only exit of a plain loop.
func planFusion(c rule.Context, s ir.Stmt) (*fusion, rule.Reason) {
	g, l := c.Graph(), c.LoopOf(s)
	if l == loop.None || c.Loop(l).Exiting != g.BlockOf(s) || !c.Reducible() {
		return nil, rule.Reason{}
	}
	first, ok := asPlainLoop(c, l)
	if !ok {
		return nil, rule.Reason{}
	}
	f, next := &fusion{first: first}, first.Exit
	for len(g.Pred.Of(next)) == 1 && len(g.Succ.Of(next)) == 1 && len(f.passed)+int(g.End(next)-g.First(next)) <= limits.FusedLoop {
		for s := g.First(next); s < g.End(next); s++ {
			f.passed = append(f.passed, s)
		}
		next = g.Succ.Of(next)[0]
	}
	second, between := c.Loops().Of(next), f.passed
	if f.second, ok = asPlainLoop(c, second); !ok || c.Loop(second).Header != next || c.Loops().Encloses(second, l) ||
		len(g.Pred.Of(next)) != len(c.Loops().Latches(second))+1 || !first.keepsPace(c, f.second) {
		return nil, rule.Because(fusionNoNext)
	}
	f.moved, f.passed = c.LoopStatements(l), slices.Concat(between, c.LoopStatements(second))
	if at := f.effect(c, len(between)); at != ir.Nowhere {
		return nil, rule.Nearly(fusionEffect, at)
	}
	if why := f.sortVariables(c); !why.Empty() {
		return nil, why
	}
	earlier := accessesOf(c, l)
	for _, later := range accessesOf(c, second) {
		if i := slices.IndexFunc(earlier, func(a access) bool { return overtakes(c, later, a, cmp.Or(first.rounds, limits.LongestRun)) }); i >= 0 {
			return nil, rule.Nearly(fusionCell, later.at, earlier[i].at)
		}
	}
	return f, rule.Reason{}
}

// effect gives a statement whose turn would show if the first loop waited, or Nowhere. That loop may not write or go on
// for ever, since a fault of the second could then come too early. Only one of the two may take input or write.
func (f *fusion) effect(c rule.Context, between int) ir.Stmt {
	const quiet = rewrite.Movable | 1<<ir.Goto | 1<<ir.If | 1<<ir.Nop
	const input = 1<<ir.Read | 1<<ir.ReadChar | 1<<ir.Choose
	allowed := quiet | 1<<ir.Store | input | 1<<ir.Write
	for _, s := range f.moved {
		q, l := &c.Quads[s], c.LoopOf(s)
		_, _, ends := c.Counted(l)
		if !(quiet | 1<<ir.Store | input).Has(q.Op) || !ends && l != f.first.Counter.Loop || !c.MayStand(q, c.Graph().First(f.second.body)) {
			return s
		}
		if rule.OpSet(input).Has(q.Op) {
			allowed = quiet | 1<<ir.Store
		}
	}
	for i, s := range f.passed {
		q := &c.Quads[s]
		if i >= between && !allowed.Has(q.Op) || i < between && (!(quiet|1<<ir.Alloc|1<<ir.Reserve).Has(q.Op) || q.Op == ir.Load || q.Derefs()) {
			return s
		}
	}
	return ir.Nowhere
}

// sortVariables finds the names that the first loop must give up, or why it needs one that the other statements use.
func (f *fusion) sortVariables(c rule.Context) rule.Reason {
	chains, l := c.SSA(), f.first.Counter.Loop
	reads := map[ir.Var]bool{}
	for i, s := range slices.Concat(f.moved, f.passed) {
		q := &c.Quads[s]
		for _, x := range rewrite.Variables(q) {
			assigned := len(c.AssignmentsIn(l, x)) > 0
			switch {
			case chains.InMemory(x) || chains.Loose(x) || c.HasHandlers():
			case i < len(f.moved):
				reads[x] = true
				continue
			case !assigned && (x != q.Dst || !reads[x]) || slices.Contains(f.renamed, x):
				continue
			case assigned && !chains.Exposed(x) && !slices.Contains(rewrite.ReadAfter(c, l), x):
				f.renamed = append(f.renamed, x)
				continue
			}
			return rule.Nearly(fusionVariable, x, s)
		}
	}
	return rule.Reason{}
}

func (f *fusion) fuse(c rule.Context, b *edit.Batch) {
	g, l := c.Graph(), f.first.Counter.Loop
	header, names := c.Loop(l).Header, map[ir.Var]ir.Var{}
	for _, x := range f.renamed {
		names[x] = b.NewVarLike(c.Vars[x].Name, c.Vars[x])
		if phi := c.SSA().Phi(x, header); phi != ssa.None && c.SSA().Used(phi) {
			b.Insert(edit.Before(g.First(header)), rewrite.Copy(names[x], ir.Name(x)))
		}
	}
	at, next := edit.Before(g.First(f.second.body)), b.NewLabel("")
	if x := f.first.Counter.Var; f.first.countsLike(c, f.second) {
		b.Insert(at, rewrite.Copy(cmp.Or(names[x], x), ir.Name(f.second.Counter.Var)))
	}
	round{fromHeader(c, l), f.first.Test, f.first.taken, next, names}.copyTo(c, at, b)
	b.PutLabel(at, next)
	rewrite.DropLoop(c, b, l, f.first.Exit)
}
