package loops

import (
	"quad/analysis/facts"
	"quad/analysis/limits"
	"quad/analysis/loop"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Unroll writes out the rounds of a short loop with constant ends, without their tests.
//
//	   i := 0                      i := 0
//	L: write i                     write i
//	   i := i + 1         →        i := i + 1
//	   if i < 2 goto L             write i
//	                               i := i + 1
var Unroll = &rule.Rule{
	Name:     "unroll",
	Doc:      message.New("unroll.doc", "A short loop goes round a constant number of times."),
	Title:    message.New("unroll.title", "Unroll loop"),
	Passes:   []string{"unroll"},
	On:       rule.Ops(ir.If),
	Cascades: true,
	Applies:  unrolls,
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		_, count, why := planUnrolling(c, s)
		if unrolls(c, s) {
			return rule.Because(unrollCounted, count.Stays)
		}
		return why
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		unrolled := map[loop.ID]bool{}
		for _, s := range rewrite.DeepestFirst(c, sites) {
			ending, count, _ := planUnrolling(c, s)
			if l := c.LoopOf(s); !borders(c, l, unrolled) && c.Room.Take(int(count.Stays)*int(c.Summary(l).Statements-1)) {
				unroll(c, ending, count.Stays, b)
				unrolled[l] = true
			}
		}
	},
}

var (
	unrollCounted    = message.New("unroll.counted", "this test ends the loop once it has passed {n} {n|time|times}, so the rounds can be written out")
	unrollNested     = message.New("unroll.nested", "the loop holds another, at {place}")
	unrollTooLong    = message.New("unroll.too-long", "the loop is too long to be written out")
	unrollUncounted  = message.New("unroll.uncounted", "no counter of this loop goes from a constant to a constant")
	unrollTooMany    = message.New("unroll.too-many", "the test at {place} lets the loop go on {n} {n|time|times}, which is too much to write out")
	unrollUncopiable = message.New("unroll.uncopiable", "a loop is not copied if it holds or precedes a DEC of its names, or its procedure has a try")
)

// unrolls reports whether s is the test that ends a loop which can be unrolled.
func unrolls(c rule.Context, s ir.Stmt) bool {
	ending, _, why := planUnrolling(c, s)
	return ending.Counter != nil && ending.Test == s && why.Empty()
}

func planUnrolling(c rule.Context, s ir.Stmt) (ending facts.ExitTest, count facts.TripCount, why rule.Reason) {
	l := c.LoopOf(s)
	if l == loop.None {
		return ending, count, why
	}
	if c.Loop(l).Last != l {
		return ending, count, rule.Because(unrollNested, c.Graph().First(c.Loop(l+1).Header))
	}
	if c.Summary(l).Statements > limits.UnrolledStatements {
		return ending, count, rule.Because(unrollTooLong)
	}
	ending, count, ok := c.Counted(l)
	switch {
	case !ok:
		why = rule.Because(unrollUncounted)
	case count.Stays > limits.UnrolledRounds || count.Stays*int64(c.Summary(l).Statements) > limits.UnrolledStatements:
		why = rule.Because(unrollTooMany, ending.Test, count.Stays)
	case !copiable(c, l):
		why = rule.Because(unrollUncopiable)
	}
	return ending, count, why
}

// unroll puts the rounds that pass the test in front of the loop, and leaves of the loop the one that fails it.
func unroll(c rule.Context, ending facts.ExitTest, stays int64, b *edit.Batch) {
	g, l := c.Graph(), ending.Counter.Loop
	blocks := fromHeader(c, l)
	rewrite.Preheader(c, b, l, func(at edit.Place) {
		for range stays {
			next := b.NewLabel("")
			round{blocks, ending.Test, g.BlockOf(ending.Test+1) == ending.Exit, next, nil}.copyTo(c, at, b)
			b.PutLabel(at, next)
		}
	})
	next := ending.Test + 1
	for _, block := range blocks {
		if tested := g.BlockOf(ending.Test); block != tested && c.Dom().Dominates(tested, block) {
			for s := g.First(block); s < g.End(block); s++ {
				b.Delete(s)
				if s == next {
					next++
				}
			}
		}
	}
	if exit := g.First(ending.Exit); exit == next {
		b.Delete(ending.Test)
	} else {
		b.Replace(ending.Test, rewrite.Goto(exit))
	}
}
