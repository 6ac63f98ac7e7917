package branches

import (
	"slices"

	"quad/analysis/facts"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// JumpToJump sends a jump to where it ends up, and puts a return or halt for a goto that leads to one.
//
//	    goto L1            goto L2
//	L1: goto L2   →    L1: goto L2
var JumpToJump = rewrite.Replacing(rule.Rule{
	Name:   "jump-to-jump",
	Doc:    message.New("jump-to-jump.doc", "A jump leads to another jump, a return or a halt."),
	Title:  message.New("jump-to-jump.title", "Simplify jump: go straight to its end"),
	Passes: []string{"jumps"},
	On:     rule.Ops(ir.Goto, ir.If),
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if _, ok := shortened(c, s); !ok {
			return rule.Reason{}
		}
		next := c.Land(c.Quads[s].Target)
		return rule.Because(jumpToJump, c.Quads[next].Op, next)
	},
}, shortened)

var (
	jumpToJump     = message.New("jump.to-jump", "this jump leads to the {op} at {place}")
	jumpToNext     = message.New("jump.to-next", "this {op} leads to where control would go anyway")
	jumpNoOpposite = message.New("jump.no-opposite", "not turned round: {reason}")
	jumpOverGoto   = message.New("jump.over-goto", "this jump only skips the goto at {place}")
	labelsUnused   = message.New("labels.unused", "some labels of this procedure have no jump")
)

func shortened(c rule.Context, s ir.Stmt) (ir.Quad, bool) {
	q := c.Quads[s]
	first := c.Land(q.Target)
	q.Target = c.Destination(first)
	if q.Target < c.End() && !needlessJumps(c.Proc)[s] {
		switch end := c.Quads[q.Target]; {
		case q.Op == ir.Goto && (end.Op == ir.Return || end.Op == ir.Halt):
			// Dead code after a return may be taken for a procedure, and would then stay.
			if c.Form == ir.Declared || s+1 == c.End() || c.Reachable(s+1) {
				return end, true
			}
		case end.Op == ir.Return && end.A.Kind == ir.Absent && c.Form == ir.Declared && !c.IsGuard(c.End()-1):
			q.Target = c.End()
		}
	}
	return q, q.Target != first
}

// JumpToNext removes a jump that skips nothing.
//
//	   goto L
//	L: write x    →    write x
var JumpToNext = &rule.Rule{
	Name:    "jump-to-next",
	Doc:     message.New("jump-to-next.doc", "A jump leads to the statement that follows anyway."),
	Title:   message.New("jump-to-next.title", "Simplify jump: remove it"),
	Passes:  []string{"jumps"},
	On:      rule.Ops(ir.Goto, ir.If, ir.Return),
	Applies: func(c rule.Context, s ir.Stmt) bool { return needlessJumps(c.Proc)[s] },
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if !needlessJumps(c.Proc)[s] {
			return rule.Reason{}
		}
		return rule.Because(jumpToNext, c.Quads[s].Op)
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		for _, s := range sites {
			b.Delete(s)
			// The jumps that it skipped would run now, and go one a step.
			for s++; s < c.End() && needlessJumps(c.Proc)[s] && !c.Reachable(s) && !c.IsImplied(s); s++ {
				b.Delete(s)
			}
		}
	},
}

// needlessJumps marks the jumps that skip only other such jumps, so that a nest of empty branches goes at once.
var needlessJumps = facts.Derive(func(p *facts.Proc) []bool {
	needless := make([]bool, len(p.Quads))
	next := p.End() // the first statement after s that does something
	for s := p.End() - 1; s >= 0; s-- {
		q := &p.Quads[s]
		lastReturn := q.Op == ir.Return && q.A.Kind == ir.Absent && next == p.End() && p.Form == ir.Declared
		needless[s] = (lastReturn || (q.Op == ir.Goto || q.Op == ir.If) && s < q.Target && q.Target <= next) && !p.IsGuard(s)
		if needless[s] {
			continue
		}
		// A conditional jump to where the goto after it leads decides nothing.
		needless[s] = q.Op == ir.If && next < p.End() && p.Quads[next].Op == ir.Goto && p.Quads[next].Target == q.Target
		if !needless[s] {
			next = s
		}
	}
	return needless
})

// JumpOverJump turns a condition round to save the goto that it skips.
//
//	    if a < b goto L1
//	    goto L2             →    if a >= b goto L2
//	L1: …
var JumpOverJump = &rule.Rule{
	Name:       "jump-over-jump",
	Doc:        message.New("jump-over-jump.doc", "A conditional jump skips one goto."),
	Title:      message.New("jump-over-jump.title", "Simplify jump: turn the condition round"),
	Passes:     []string{"jumps"},
	NearMisses: true,
	On:         rule.Ops(ir.If),
	Applies: func(c rule.Context, s ir.Stmt) bool {
		if !skipsGoto(c, s) {
			return false
		}
		_, ok := rewrite.InvertedBranch(c, s, c.Quads[s+1].Target)
		return ok
	},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if !skipsGoto(c, s) {
			return rule.Reason{}
		}
		if _, ok := rewrite.InvertedBranch(c, s, c.Quads[s+1].Target); !ok {
			return rewrite.WhyNotInverted(c, s).Within(jumpNoOpposite)
		}
		return rule.Because(jumpOverGoto, s+1)
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		for _, s := range sites {
			q, _ := rewrite.InvertedBranch(c, s, c.Quads[s+1].Target)
			b.Replace(s, q)
			b.Delete(s + 1)
		}
	},
}

func skipsGoto(c rule.Context, s ir.Stmt) bool {
	g := c.Graph()
	return c.Quads[s].Target == s+2 && c.Quads[s+1].Op == ir.Goto && !c.IsGuard(s+1) && len(g.Pred.Of(g.BlockOf(s+1))) == 1
}

// UnusedLabels removes the labels to which no jump leads. In NJU IR each costs a step.
var UnusedLabels = &rule.Rule{
	Name:   "labels",
	Doc:    message.New("labels.doc", "No jump names the label."),
	Passes: []string{"labels"},
	Applies: func(c rule.Context, s ir.Stmt) bool {
		unused := func(l ir.Label) bool { return !l.Used }
		mayNameProcedure := func(l ir.Label) bool { return !l.Used && mayBeProcedure(c.Proc)[c.Graph().BlockOf(l.At)] }
		return s == c.Land(0) && slices.ContainsFunc(c.Labels, unused) && !slices.ContainsFunc(c.Labels, mayNameProcedure)
	},
	Explain: func(rule.Context, ir.Stmt) rule.Reason {
		return rule.Because(labelsUnused)
	},
	Rewrite: func(_ rule.Context, _ []ir.Stmt, b *edit.Batch) { b.DropUnusedLabels() },
}
