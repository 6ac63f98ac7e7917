package dataflow

import (
	"slices"
	"strings"

	"quad/analysis/cfg"
	"quad/internal/dense"
	"quad/ir"
)

// Live is the variables that are live where each block starts and ends, in the order of their names.
type Live struct {
	In, Out [][]ir.Var // by block

	code    Code
	exposed []ir.Var
}

// liveWalker follows one variable after another back from its reads, and so takes time in line with the sets.
type liveWalker struct {
	Live
	reads, writes dense.Lists[ir.Var, ir.Stmt]
	watchers      []ir.Stmt // the first statement of each block that may read every exposed variable
	ends          [ir.Endings][]cfg.Block
	firstWrite    []ir.Stmt // by block: its first assignment to the present variable, or its end
	work          []cfg.Block
}

// Live finds what [Code.Liveness] does, without a bit for each variable and block.
func (c Code) Live() *Live {
	n := c.Graph.Len()
	w := &liveWalker{Live: Live{In: make([][]ir.Var, n), Out: make([][]ir.Var, n), code: c}, firstWrite: make([]ir.Stmt, n)}
	w.survey()
	var order []ir.Var
	for x := ir.NoVar + 1; int(x) < len(c.Proc.Vars); x++ {
		if !c.Proc.Vars[x].Is(ir.Array) {
			order = append(order, x)
		}
	}
	slices.SortFunc(order, c.byName)
	for _, x := range order {
		w.follow(x)
	}
	return &w.Live
}

// byName orders variables by their names.
func (c Code) byName(x, y ir.Var) int {
	return strings.Compare(c.Proc.Vars[x].Name, c.Proc.Vars[y].Name)
}

func (w *liveWalker) survey() {
	p, g := w.code.Proc, w.code.Graph
	w.reads = dense.Group(ir.Var(len(p.Vars)), func(add func(ir.Var, ir.Stmt)) {
		for s := range p.End() {
			for slot := range p.Quads[s].Slots() {
				add(p.Quads[s].Operand(slot).Reads(), s)
			}
		}
	})
	w.writes = dense.Group(ir.Var(len(p.Vars)), func(add func(ir.Var, ir.Stmt)) {
		for s := range p.End() {
			add(overwrites(&p.Quads[s]), s)
		}
	})
	for _, b := range w.code.blocks() {
		w.firstWrite[b] = g.End(b)
		for s := g.First(b); s < g.End(b); s++ {
			if w.code.Form.ReadsExposed(&p.Quads[s]) {
				w.watchers = append(w.watchers, s)
				break
			}
		}
		if how := p.Quads[g.Last(b)].Ending(); slices.Contains(g.Succ.Of(b), g.Exit()) {
			w.ends[how] = append(w.ends[how], b)
		}
	}
}

func (w *liveWalker) follow(x ir.Var) {
	g := w.code.Graph
	for _, s := range slices.Backward(w.writes.Of(x)) {
		w.firstWrite[g.BlockOf(s)] = s
	}
	w.readAt(x, w.reads.Of(x))
	if w.code.Form.Exposed(x) {
		w.exposed = append(w.exposed, x)
		w.readAt(x, w.watchers)
	}
	for how := range ir.Endings {
		if w.code.Proc.LiveAtEnd(x, how) {
			w.work = append(w.work, w.ends[how]...)
		}
	}
	for len(w.work) > 0 {
		b := w.work[len(w.work)-1]
		w.work = w.work[:len(w.work)-1]
		if g.IsBlock(b) && join(&w.Out[b], x) && w.firstWrite[b] == g.End(b) {
			w.liveIn(x, b)
		}
	}
	for _, s := range w.writes.Of(x) {
		w.firstWrite[g.BlockOf(s)] = g.End(g.BlockOf(s))
	}
}

func (w *liveWalker) readAt(x ir.Var, reads []ir.Stmt) {
	for _, s := range reads {
		if b := w.code.Graph.BlockOf(s); s <= w.firstWrite[b] {
			w.liveIn(x, b)
		}
	}
}

func (w *liveWalker) liveIn(x ir.Var, b cfg.Block) {
	if join(&w.In[b], x) {
		w.work = append(w.work, w.code.Graph.Pred.Of(b)...)
	}
}

// join puts x, the latest variable, in a set, and reports whether it is new there.
func join(set *[]ir.Var, x ir.Var) bool {
	if n := len(*set); n > 0 && (*set)[n-1] == x {
		return false
	}
	*set = append(*set, x)
	return true
}

// Within lists what is live before each statement of b, and last what is live after the block.
func (l *Live) Within(b cfg.Block) [][]ir.Var {
	g := l.code.Graph
	sets := make([][]ir.Var, g.End(b)-g.First(b)+1)
	sets[len(sets)-1] = l.Out[b]
	for i := len(sets) - 2; i >= 0; i-- {
		q := &l.code.Proc.Quads[g.First(b)+ir.Stmt(i)]
		live := slices.DeleteFunc(slices.Clone(sets[i+1]), func(x ir.Var) bool { return x == overwrites(q) })
		for slot := range q.Slots() {
			if x := q.Operand(slot).Reads(); x != ir.NoVar {
				live = append(live, x)
			}
		}
		if l.code.Form.ReadsExposed(q) {
			live = append(live, l.exposed...)
		}
		slices.SortFunc(live, l.code.byName)
		sets[i] = slices.Compact(live)
	}
	return sets
}
