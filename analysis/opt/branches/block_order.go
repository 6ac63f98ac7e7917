package branches

import (
	"cmp"
	"slices"

	"quad/analysis/facts"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// BlockOrder moves code that nothing falls into behind a goto that leads to it, and drops the goto.
//
//	    goto L2                    write a
//	L1: return 0          →        return 1
//	L2: write a                L1: return 0
//	    return 1
var BlockOrder = &rule.Rule{
	Name:    "order",
	Doc:     message.New("order.doc", "A goto leads to code that could follow it."),
	Title:   message.New("order.title", "Simplify jump: move its target here"),
	Passes:  []string{"order"},
	On:      rule.Ops(ir.Goto),
	Applies: func(c rule.Context, s ir.Stmt) bool { return layouts(c.Proc).follower(s) > 0 },
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if layouts(c.Proc).follower(s) == 0 {
			return rule.Reason{}
		}
		return rule.Because(orderCanFollow, c.Quads[s].Target)
	},
	Rewrite: reorder,
}

var orderCanFollow = message.New("order.can-follow", "nothing falls into {place}, so the code there can follow here")

// layout cuts a procedure into stretches of text that each end in a goto, return or halt, and puts them in a new order.
type layout struct {
	starts []ir.Stmt // of each stretch, and the procedure's End
	next   []int     // of each stretch, the one that its last goto can make way for, or 0
}

func (y *layout) stretchOf(s ir.Stmt) int {
	i, found := slices.BinarySearch(y.starts, s)
	if !found {
		i--
	}
	return i
}

// follower gives the stretch that can take the place of the goto s, or 0.
func (y *layout) follower(s ir.Stmt) int {
	if y.next == nil {
		return 0
	}
	return y.next[y.stretchOf(s)]
}

var layouts = facts.Derive(func(p *facts.Proc) *layout {
	y := &layout{starts: []ir.Stmt{0}}
	// Outside declared procedures, code behind a return or halt may be a procedure that the notation does not mark.
	if p.HasHandlers() || p.Form != ir.Declared && slices.ContainsFunc(p.Quads[:p.End()-1], func(q ir.Quad) bool { return q.Op == ir.Return || q.Op == ir.Halt }) {
		return y
	}
	var gotos []ir.Stmt
	for s := range p.End() {
		if q := &p.Quads[s]; !q.Op.FallsThrough() {
			y.starts = append(y.starts, s+1)
			if q.Op == ir.Goto && p.Reachable(s) {
				gotos = append(gotos, s)
			}
		}
	}
	y.next = make([]int, len(y.starts))
	depth := func(s ir.Stmt) int32 {
		return min(p.Loop(p.LoopOf(s)).Depth, p.Loop(p.LoopOf(p.Quads[s].Target)).Depth)
	}
	slices.SortStableFunc(gotos, func(a, b ir.Stmt) int { return cmp.Compare(depth(b), depth(a)) })
	y.link(p, gotos)
	return y
})

// link joins stretches by the gotos that come first. The first stretch stays first, and what runs off the end stays last.
// A stretch may land just behind the first, so it stays if it holds or needs a DEC that comes later.
func (y *layout) link(p *facts.Proc, gotos []ir.Stmt) {
	otherEnd, taken := make([]int, len(y.starts)), make([]bool, len(y.starts))
	for i := range otherEnd {
		otherEnd[i] = i
	}
	for _, s := range gotos {
		from, to := y.stretchOf(s), y.stretchOf(p.Quads[s].Target)
		if to == 0 || to == len(y.starts)-1 || y.starts[to] != p.Quads[s].Target || taken[to] || otherEnd[from] == to ||
			slices.ContainsFunc(p.Quads[y.starts[to]:y.starts[to+1]], func(q ir.Quad) bool { return !p.MayStand(&q, y.starts[1]) }) {
			continue
		}
		head, tail := otherEnd[from], otherEnd[to]
		y.next[from], taken[to], otherEnd[head], otherEnd[tail] = to, true, tail, head
	}
}

func reorder(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
	y, g := layouts(c.Proc), c.Graph()
	next, follows := map[int]int{}, map[int]bool{}
	for _, s := range sites {
		next[y.stretchOf(s)], follows[y.follower(s)] = y.follower(s), true
		b.Delete(s)
	}
	labels := map[ir.Stmt]ir.Stmt{}
	for _, s := range sites {
		if follows[y.stretchOf(s)] {
			continue
		}
		for stretch := y.follower(s); stretch != 0; stretch = next[stretch] {
			for moved := y.starts[stretch]; moved < y.starts[stretch+1]; moved++ {
				if g.First(g.BlockOf(moved)) == moved {
					labels[moved] = b.NewLabel("")
					b.PutLabel(edit.After(s), labels[moved])
				}
				if !b.Touched(moved) {
					b.Move(moved, edit.After(s))
				}
			}
		}
	}
	for s := range c.End() {
		if q := &c.Quads[s]; q.Op.IsJump() && labels[q.Target] != 0 && (q.Op != ir.Goto || next[y.stretchOf(s)] == 0) {
			b.Retarget(s, labels[q.Target])
		}
	}
}
