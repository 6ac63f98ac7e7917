package loops

import (
	"quad/analysis/limits"
	"quad/analysis/loop"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Unswitch makes in front of a loop a test that comes out the same on every round, and gives each outcome a loop of its own.
//
//	L: if p goto S                   if p goto L
//	   write i                    M: write i
//	S: i := i + 1          →         i := i + 1
//	   if i < n goto L               if i < n goto M
//	                                 goto E
//	                              L: i := i + 1
//	                                 if i < n goto L
var Unswitch = &rule.Rule{
	Name:       "unswitch",
	Doc:        message.New("unswitch.doc", "A test in a loop comes out the same on every round."),
	Title:      message.New("unswitch.title", "Unswitch loop"),
	Passes:     []string{"unswitch"},
	On:         rule.Ops(ir.If),
	NearMisses: true,
	Cascades:   true,
	Offers:     unswitches,
	// A test that a round may skip might run less often than its copy in front of the loop.
	Applies: func(c rule.Context, s ir.Stmt) bool { return unswitches(c, s) && c.EveryRound(c.LoopOf(s), s) },
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if unswitches(c, s) {
			return rule.Because(unswitchSame, rule.Expr(c.Quads[s]))
		}
		_, why := planUnswitching(c, s)
		return why
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		copied, around := map[loop.ID]bool{}, map[loop.ID]bool{}
		for _, s := range rewrite.DeepestFirst(c, sites) {
			l := c.LoopOf(s)
			if around[l] || borders(c, l, copied) || !c.Room.Take(int(c.Summary(l).Statements)+2) {
				continue
			}
			unswitch(c, s, b)
			for inner := l; inner <= c.Loop(l).Last; inner++ {
				copied[inner] = true
			}
			for ; l != loop.None && !around[l]; l = c.Loop(l).Parent {
				around[l] = true
			}
		}
	},
}

var (
	unswitchSame       = message.New("unswitch.same", "{test} is the same on every round, so it can choose between two loops")
	unswitchVaries     = message.New("unswitch.varies", "{x} may change in the loop")
	unswitchTooLong    = message.New("unswitch.too-long", "not unswitched: the loop is too long to be copied")
	unswitchUncopiable = message.New("unswitch.uncopiable", "not unswitched: {reason}")
)

func unswitches(c rule.Context, s ir.Stmt) bool {
	test, why := planUnswitching(c, s)
	return test.Op == ir.If && why.Empty()
}

// planUnswitching gives the test s as it can be made in front of its loop.
func planUnswitching(c rule.Context, s ir.Stmt) (test ir.Quad, why rule.Reason) {
	l := c.LoopOf(s)
	if l == loop.None || c.Summary(l).Statements == 1 {
		return test, why
	}
	test = c.Quads[s].MapOperands(func(slot int, o ir.Operand) ir.Operand {
		fixed, ok := c.Invariant(l, s, slot)
		if !ok {
			why = rule.Because(unswitchVaries, o)
		}
		return fixed
	})
	if !why.Empty() {
		return test, why
	}
	switch _, constant := c.Values().Branch(s); {
	case constant || c.MayFault(s):
		return ir.Quad{}, why
	case c.Summary(l).Statements > limits.UnswitchedLoop:
		why = rule.Nearly(unswitchTooLong)
	case !copiable(c, l):
		why = rule.Because(unrollUncopiable).Within(unswitchUncopiable)
	}
	return test, why
}

// unswitch leaves the loop for where the jump s is taken, and puts a copy for where it is not in front.
func unswitch(c rule.Context, s ir.Stmt, b *edit.Batch) {
	l := c.LoopOf(s)
	rewrite.Preheader(c, b, l, func(at edit.Place) {
		test, _ := planUnswitching(c, s)
		test.Target = b.NewLabel("")
		b.InsertLike(at, test, s)
		again := b.NewLabel("")
		b.PutLabel(at, again)
		if (round{fromHeader(c, l), s, false, again, nil}).copyTo(c, at, b) {
			b.Insert(at, rewrite.Goto(again))
		}
		b.PutLabel(at, test.Target)
	})
	b.Replace(s, rewrite.Goto(c.Quads[s].Target))
}
