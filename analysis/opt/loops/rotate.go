package loops

import (
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/limits"
	"quad/analysis/loop"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Rotate puts a copy of a loop's test in the place of the goto that leads to it. The first test is left as a guard.
//
//	L1: if i >= n goto L2              if i >= n goto L2
//	    i := i + 1            →    L3: i := i + 1
//	    goto L1                        if i < n goto L3
//	L2:                            L2:
var Rotate = &rule.Rule{
	Name:       "rotate",
	Doc:        message.New("rotate.doc", "A loop that tests at its top can test at its bottom, behind a guard."),
	Title:      message.New("rotate.title", "Rotate loop"),
	Passes:     []string{"rotate", "rotate/all"},
	NearMisses: true,
	Rounds:     limits.RotationRounds,
	Applies: func(c rule.Context, s ir.Stmt) bool {
		_, ok := rotationBy(c, s)
		return ok
	},
	Offers: func(c rule.Context, s ir.Stmt) bool {
		r, why := planRotation(c, loopAbout(c, s))
		return why.Empty() && (slices.Contains(r.gotos, s) || r.tests(c, s) || r.frees(c, s))
	},
	Explain: explainRotation,
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		for _, s := range sites {
			if r, _ := planRotation(c, loopAbout(c, s)); c.Room.Take(len(r.gotos) * int(r.last-r.first+1)) {
				for _, jump := range r.gotos {
					r.copyTo(c, jump, b)
				}
			}
		}
	},
}

var (
	rotateManyJumps  = message.New("rotate.many-jumps", "too many jumps lead to {place}")
	rotateNoGoto     = message.New("rotate.no-goto", "no goto leads to the start of the loop at {place}, so there is none to save")
	rotateNoTest     = message.New("rotate.no-test", "the loop does not start at {place} with a short test that leaves it")
	rotateNoGotoBack = message.New("rotate.no-goto-back", "no goto leads back to the test at {place}")
	rotateNoOpposite = message.New("rotate.no-opposite", "not rotated: the test at {place} would have to be turned round, and {reason}")
	rotateFrees      = message.New("rotate.frees", "behind the test at {test} the body surely runs, so {expr} at {place} can be hoisted")
	rotateSaves      = message.New("rotate.saves", "a copy of the test at {test} saves the goto at {place}")
)

// RotateToHoist is [Rotate] where that is what lets an invariant move.
var RotateToHoist = &rule.Rule{
	Name:     "rotate-to-hoist",
	Doc:      message.New("rotate-to-hoist.doc", "Behind a guard, an invariant can leave its loop."),
	Title:    Rotate.Title,
	Passes:   []string{"rotate/to-hoist"},
	PassOnly: true,
	Explain:  explainRotation,
	Rewrite:  Rotate.Rewrite,
	On:       rule.Ops(ir.Goto),
	Applies: func(c rule.Context, s ir.Stmt) bool {
		r, ok := rotationBy(c, s)
		return ok && r.freed(c) != ir.Nowhere
	},
}

// rotation is the text that decides whether a loop goes on, and the gotos that a copy of it replaces.
type rotation struct {
	loop        loop.ID
	first, last ir.Stmt // last is a conditional jump
	body, exit  ir.Stmt // where its two ways lead
	gotos       []ir.Stmt
	whole       bool // no other way leads back to the old test, so the body becomes the loop's header
}

// loopAbout gives the loop that a goto leads to the header of, and for any other statement the loop around it.
func loopAbout(c rule.Context, s ir.Stmt) loop.ID {
	if q := &c.Quads[s]; q.Op == ir.Goto && c.Loops().IsHeader(c.Graph().Landing(q.Target)) {
		return c.Loops().Of(c.Graph().Landing(q.Target))
	}
	return c.LoopOf(s)
}

// rotationBy gives the rotation whose first goto is s.
func rotationBy(c rule.Context, s ir.Stmt) (rotation, bool) {
	if c.Quads[s].Op != ir.Goto || !c.Loops().IsHeader(c.Graph().Landing(c.Quads[s].Target)) {
		return rotation{}, false
	}
	r, why := planRotation(c, loopAbout(c, s))
	return r, why.Empty() && r.gotos[0] == s
}

func planRotation(c rule.Context, l loop.ID) (r rotation, why rule.Reason) {
	if l == loop.None {
		return r, rule.Because(rewrite.NoLoop)
	}
	header := c.Loop(l).Header
	r = rotation{loop: l, first: c.Graph().First(header), last: ir.Nowhere}
	if len(c.Graph().Pred.Of(header)) > limits.RotatedJumps {
		return r, rule.Because(rotateManyJumps, r.first)
	}
	if !slices.ContainsFunc(c.Graph().Pred.Of(header), func(b cfg.Block) bool { return b != cfg.Entry && c.Quads[c.Graph().Last(b)].Op == ir.Goto }) {
		return r, rule.Because(rotateNoGoto, r.first)
	}
	r.findCondition(c)
	if r.last == ir.Nowhere {
		return r, rule.Because(rotateNoTest, r.first)
	}
	r.findGotos(c)
	if len(r.gotos) == 0 {
		return r, rule.Because(rotateNoGotoBack, r.last)
	}
	if _, ok := r.branch(c, r.gotos[0]); !ok {
		return r, rule.Nearly(rotateNoOpposite, r.last, rewrite.WhyNotInverted(c, r.last).Text)
	}
	return r, why
}

// findCondition reads on from the header to a test that leaves the loop, and over further tests that do nothing else.
func (r *rotation) findCondition(c rule.Context) {
	g, loops := c.Graph(), c.Loops()
	for s := r.first; s < min(c.End(), r.first+limits.RotatedTest); s++ {
		q, b := &c.Quads[s], g.BlockOf(s)
		if loops.Of(b) != r.loop || !rewrite.CanCopy(c, s, s+1, c.Top(r.loop)) || !q.Op.FallsThrough() || c.Land(s+1) != s+1 ||
			r.last != ir.Nowhere && q.Op != ir.If && (!q.Op.OnlyAssigns() || !c.ReadOnce(s)) {
			return
		}
		if q.Op == ir.Call && q.List.Callee == c.Name { // its copy could become a tail call, and that a loop to rotate again
			return
		}
		if q.Op != ir.If {
			continue
		}
		body, exit := s+1, c.Land(q.Target)
		if loops.Contains(r.loop, g.BlockOf(exit)) {
			body, exit = exit, c.Destination(body)
		}
		if !loops.Contains(r.loop, g.BlockOf(exit)) && (r.last == ir.Nowhere || exit == r.exit) && r.endsAt(c, s, body) {
			r.last, r.body, r.exit = s, body, exit
		}
	}
}

// endsAt reports whether the text up to last has one way into the rest of the loop, so that the loop keeps one entry.
func (r *rotation) endsAt(c rule.Context, last, body ir.Stmt) bool {
	for s := r.first; s < last; s++ {
		if target := c.Quads[s].Target; c.Quads[s].Op == ir.If && target != body && (target <= s || target > last) &&
			c.Loops().Contains(r.loop, c.Graph().Landing(target)) {
			return false
		}
	}
	return (body < r.first || body > last) && c.Quads[body].Op != ir.Goto
}

// findGotos takes those that end a round. Failing that, it takes the one by which the loop is entered at its bottom.
func (r *rotation) findGotos(c rule.Context) {
	g := c.Graph()
	var entries []cfg.Block
	r.whole = true
	for _, from := range g.Pred.Of(g.BlockOf(r.first)) {
		switch {
		case !c.Loops().Contains(r.loop, from):
			entries = append(entries, from)
		case c.Quads[g.Last(from)].Op == ir.Goto && !r.testsAtBottom(c, g.Last(from)):
			r.gotos = append(r.gotos, g.Last(from))
		default:
			r.whole = false
		}
	}
	if entry := entries[0]; len(r.gotos) == 0 && len(entries) == 1 && entry != cfg.Entry && c.Quads[g.Last(entry)].Op == ir.Goto && g.End(entry) == r.body {
		r.gotos, r.whole = []ir.Stmt{g.Last(entry)}, true
	}
}

// testsAtBottom reports whether a goto is only the other way of a test that leaves the loop, as in ILOC's cbr.
// Rotating there would leave just such a pair again.
func (r rotation) testsAtBottom(c rule.Context, jump ir.Stmt) bool {
	g := c.Graph()
	return jump > 0 && c.Quads[jump-1].Op == ir.If && len(g.Pred.Of(g.BlockOf(jump))) == 1 &&
		!c.Loops().Contains(r.loop, g.Landing(c.Quads[jump-1].Target))
}

// branch gives the copy of the last test that stands at a goto: it jumps to the body, unless that comes next.
func (r rotation) branch(c rule.Context, jump ir.Stmt) (ir.Quad, bool) {
	target := r.body
	if jump+1 == r.body {
		target = r.exit
	}
	if c.Land(c.Quads[r.last].Target) == target {
		return c.Quads[r.last], true
	}
	return rewrite.InvertedBranch(c, r.last, target)
}

func (r rotation) copyTo(c rule.Context, jump ir.Stmt, b *edit.Batch) {
	at, labels := edit.Before(jump), map[ir.Stmt]ir.Stmt{}
	for s := r.first; s < r.last; s++ {
		q := c.Quads[s]
		if q.Op == ir.If && s < q.Target && q.Target <= r.last {
			if labels[q.Target] == 0 {
				labels[q.Target] = b.NewLabel("")
			}
			q.Target = labels[q.Target]
		}
		b.InsertLike(at, q, s)
		if labels[s+1] != 0 {
			b.PutLabel(at, labels[s+1])
		}
	}
	q, ok := r.branch(c, jump)
	if !ok { // only another goto than the first can need the opposite test
		q = c.Quads[r.last]
	}
	b.InsertLike(at, q, r.last)
	otherwise := r.body + r.exit - c.Land(q.Target)
	if otherwise == jump+1 {
		b.Delete(jump)
	} else {
		b.Retarget(jump, otherwise)
	}
}

// tests reports whether s is one of the jumps that are copied.
func (r rotation) tests(c rule.Context, s ir.Stmt) bool {
	return r.first <= s && s <= r.last && c.Quads[s].Op == ir.If
}

// frees reports whether s is an invariant that stays in the loop only because the first test may skip it.
func (r rotation) frees(c rule.Context, s ir.Stmt) bool {
	q := &c.Quads[s]
	if !r.whole || !rewrite.Movable.Has(q.Op) || c.LoopOf(s) != r.loop || r.first <= s && s <= r.last {
		return false
	}
	if _, why := hoistObstacle(c, s); why != liveAtHeader && why != mayFaultEarly || !r.surelyRuns(c, s) || !c.MayStand(q, c.Top(r.loop)) {
		return false
	}
	old := c.SSA().Phi(q.Dst, c.Loop(r.loop).Header)
	return old == ssa.None || c.FirstReader(old, func(reader ir.Stmt) bool { return c.Loops().Encloses(r.loop, c.LoopOf(reader)) }) == ir.Nowhere
}

// surelyRuns reports whether s will run before the rotated loop can be left and, if s may fault, before anything is written.
func (r rotation) surelyRuns(c rule.Context, s ir.Stmt) bool {
	if c.Graph().BlockOf(s) == c.Graph().BlockOf(r.body) {
		writes := func(q ir.Quad) bool { return q.Op == ir.Write || q.Op == ir.Call }
		return !c.MayFault(s) || s-r.body < limits.StepsExplained && !slices.ContainsFunc(c.Quads[r.body:s], writes)
	}
	return !c.MayFault(s) && c.Loop(r.loop).Exits == 1 && c.EveryRound(r.loop, s)
}

// freed gives an invariant that can move once the loop is rotated, or Nowhere.
func (r rotation) freed(c rule.Context) ir.Stmt {
	for _, b := range c.Loops().OwnBlocks(r.loop) {
		for s := c.Graph().First(b); s < c.Graph().End(b); s++ {
			if r.frees(c, s) {
				return s
			}
		}
	}
	return ir.Nowhere
}

func explainRotation(c rule.Context, s ir.Stmt) rule.Reason {
	r, why := planRotation(c, loopAbout(c, s))
	isJump := c.Quads[s].Op.IsJump() && r.loop != loop.None
	switch {
	case !why.Empty() && isJump:
		return why
	case !why.Empty() || !isJump && !r.frees(c, s):
		return rule.Reason{}
	case isJump && c.Summary(r.loop).Statements < limits.StepsExplained:
		s = r.freed(c)
	}
	if s != ir.Nowhere && !c.Quads[s].Op.IsJump() {
		return rule.Because(rotateFrees, r.last, rule.Expr(c.Quads[s]), s)
	}
	return rule.Because(rotateSaves, r.last, r.gotos[0])
}
