package navigate

import (
	"math/bits"
	"slices"
	"strings"

	"quad/analysis/cfg"
	"quad/analysis/facts"
	"quad/ir"
)

// liveBudget bounds the statements that are visited for one set. Ordinary code needs a few dozen.
const liveBudget = 500_000

// crossing lists by name the variables that can be live between blocks, which few temporaries are.
var crossing = facts.Derive(func(p *facts.Proc) []ir.Var {
	g, form := p.Graph(), p.SSA()
	assignedIn, crosses := make([]cfg.Block, len(p.Vars)), make([]bool, len(p.Vars))
	for s := range p.End() {
		q, b := &p.Quads[s], g.BlockOf(s)
		for slot := range q.Slots() {
			if x := q.Operand(slot).Reads(); assignedIn[x] != b {
				crosses[x] = true
			}
		}
		assignedIn[q.Overwrites()] = b
	}
	var vars []ir.Var
	for x := ir.NoVar + 1; int(x) < len(p.Vars); x++ {
		if !p.Vars[x].Is(ir.Array) && (crosses[x] || form.Exposed(x) || p.LiveAtEnd(x, ir.PlainEnd)) {
			vars = append(vars, x)
		}
	}
	slices.SortFunc(vars, func(x, y ir.Var) int { return strings.Compare(p.Vars[x].Name, p.Vars[y].Name) })
	return vars
})

// liveWalk finds the live variables of one place without solving the procedure. It walks forward with 64 variables
// at a time, and each drops out at its first read or, on one path, when it is assigned.
type liveWalk struct {
	*facts.Proc
	graph  *cfg.Graph
	budget int

	slot    []uint8 // of each variable: one more than its bit, or 0
	exposed uint64
	atEnd   [ir.Endings]uint64
	live    uint64
	entered map[cfg.Block]uint64 // the variables with which each block has been entered
	work    []arrival
}

type arrival struct {
	block cfg.Block
	open  uint64
}

// liveAt lists by name the variables that are live where b starts or, if out is set, where it ends.
// If that takes too long it gives those found so far, and false.
func liveAt(p *facts.Proc, b cfg.Block, out bool) (live []ir.Var, whole bool) {
	w := &liveWalk{Proc: p, graph: p.Graph(), budget: liveBudget, slot: make([]uint8, len(p.Vars)), entered: map[cfg.Block]uint64{}}
	for group := range slices.Chunk(crossing(p), 64) {
		if all := w.start(group); out {
			w.leave(b, all)
		} else {
			w.enter(b, all)
		}
		for ; len(w.work) > 0 && w.budget > 0; w.work = w.work[1:] {
			w.cross(w.work[0].block, w.work[0].open)
		}
		for found := w.live; found != 0; found &= found - 1 {
			live = append(live, group[bits.TrailingZeros64(found)])
		}
		if len(w.work) > 0 {
			return live, false
		}
		for _, x := range group {
			w.slot[x] = 0
		}
	}
	return live, true
}

func (w *liveWalk) start(group []ir.Var) (all uint64) {
	w.live, w.exposed, w.atEnd = 0, 0, [ir.Endings]uint64{}
	clear(w.entered)
	for i, x := range group {
		w.slot[x] = uint8(i + 1)
		all |= 1 << i
		if w.SSA().Exposed(x) {
			w.exposed |= 1 << i
		}
		for how := range ir.Endings {
			if w.LiveAtEnd(x, how) {
				w.atEnd[how] |= 1 << i
			}
		}
	}
	return all
}

func (w *liveWalk) bit(x ir.Var) uint64 { return 1 << (w.slot[x] - 1) }

func (w *liveWalk) enter(b cfg.Block, open uint64) {
	const cost = 10 // of a step between blocks, in statements
	if open &^= w.live | w.entered[b]; open != 0 {
		w.entered[b] |= open
		w.work = append(w.work, arrival{b, open})
		w.budget -= cost
	}
}

func (w *liveWalk) cross(b cfg.Block, open uint64) {
	for s := w.graph.First(b); s < w.graph.End(b) && open&^w.live != 0; s++ {
		q := &w.Quads[s]
		for slot := range q.Slots() {
			w.live |= open & w.bit(q.Operand(slot).Reads())
		}
		if open&w.exposed != 0 && w.SSA().ReadsExposed(q) {
			w.live |= open & w.exposed
		}
		open &^= w.bit(q.Overwrites())
		w.budget--
	}
	w.leave(b, open)
}

func (w *liveWalk) leave(b cfg.Block, open uint64) {
	for _, to := range w.graph.Succ.Of(b) {
		if to == w.graph.Exit() {
			w.live |= open & w.atEnd[w.Quads[w.graph.Last(b)].Ending()]
		} else {
			w.enter(to, open)
		}
	}
}
