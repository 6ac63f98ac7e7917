package dataflow

import (
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"

	"quad/analysis/cfg"
	"quad/internal/dense"
	"quad/ir"
)

// Live is the variables that are live where each block starts and ends, in the order of their names.
type Live struct {
	// Partial says that the search ran out of steps, so that the sets may lack members.
	Partial bool

	code    Code
	order   []ir.Var // by name, those that can be live between blocks, which few temporaries are
	index   []int32  // of each variable in order, or -1
	exposed []ir.Var
	words   dense.Lists[cfg.Block, liveWord]
}

// liveWord is 64 variables' part of the sets of a block. Words that are empty are not kept.
type liveWord struct {
	first   int32 // the index of its first variable
	block   cfg.Block
	in, out uint64
}

// In lists what is live where b starts.
func (l *Live) In(b cfg.Block) []ir.Var { return l.members(b, func(w liveWord) uint64 { return w.in }) }

// Out lists what is live where b ends.
func (l *Live) Out(b cfg.Block) []ir.Var {
	return l.members(b, func(w liveWord) uint64 { return w.out })
}

func (l *Live) members(b cfg.Block, side func(liveWord) uint64) []ir.Var {
	vars := make([]ir.Var, 0, 16*len(l.words.Of(b)))
	for _, word := range l.words.Of(b) {
		for rest := side(word); rest != 0; rest &= rest - 1 {
			vars = append(vars, l.order[int(word.first)+bits.TrailingZeros64(rest)])
		}
	}
	return vars
}

// At reports whether x is live where b starts, and where it ends.
func (l *Live) At(x ir.Var, b cfg.Block) (in, out bool) {
	words, bit := l.words.Of(b), l.index[x]&63
	i, found := slices.BinarySearchFunc(words, l.index[x]-bit, func(w liveWord, first int32) int { return int(w.first - first) })
	return found && words[i].in>>bit&1 != 0, found && words[i].out>>bit&1 != 0
}

// Before reports whether x is live just before s, which may be the exit.
func (l *Live) Before(x ir.Var, s ir.Stmt) bool {
	p, g := l.code.Proc, l.code.Graph
	b := g.BlockOf(s)
	if b == g.Exit() {
		return p.LiveAtEnd(x, ir.PlainEnd)
	}
	in, out := l.At(x, b)
	if s == g.First(b) {
		return in
	}
	for ; s < g.End(b); s++ {
		q := &p.Quads[s]
		if slices.Contains(l.readBy(q), x) {
			return true
		}
		if q.Overwrites() == x {
			return false
		}
	}
	return out
}

// readBy lists the variables that q may read.
func (l *Live) readBy(q *ir.Quad) []ir.Var {
	var vars []ir.Var
	for slot := range slotsRead(q) {
		if x := q.Operand(slot).Reads(); x != ir.NoVar {
			vars = append(vars, x)
		}
	}
	if l.code.SSA.ReadsExposed(q) {
		vars = append(vars, l.exposed...)
	}
	return vars
}

// liveWalker follows 64 variables at a time back from their reads, and so takes time in line with the sets.
type liveWalker struct {
	Live
	reads    dense.Lists[ir.Var, cfg.Block] // the blocks that read it before they assign it
	writes   dense.Lists[ir.Var, ir.Stmt]   // the first assignment of each block
	watchers []cfg.Block                    // those with a statement that may read every exposed variable
	feeds    map[ir.Var][]cfg.Block         // the blocks from which a φ takes it
	ends     [ir.Endings][]cfg.Block

	sets          []liveSets // of the present variables, by block
	touched, work []cfg.Block
	found         []liveWord
	steps         int // that are left
}

type liveSets struct {
	in, out, def uint64
	early        uint64  // assigned before the block's watcher
	watcher      ir.Stmt // its first statement that may read every exposed variable
	queued       bool
}

// Live finds what [Code.Liveness] does, without a bit for each variable and block.
func (c Code) Live() *Live { return c.LiveWithin(math.MaxInt) }

// LiveWithin is Live in about so many steps, of which each follows an edge or finds a member of a set.
func (c Code) LiveWithin(steps int) *Live {
	w := &liveWalker{Live: Live{code: c}, sets: dense.Make[liveSets](nil, c.Graph.Len()), steps: steps}
	w.touched, w.work = make([]cfg.Block, 0, len(w.sets)), make([]cfg.Block, 0, 2*len(w.sets))
	w.survey()
	w.index = slices.Repeat([]int32{-1}, len(c.Proc.Vars))
	for x := ir.NoVar + 1; int(x) < len(c.Proc.Vars); x++ {
		if !c.Proc.Vars[x].Is(ir.Array) && (len(w.reads.Of(x)) > 0 || w.feeds[x] != nil || c.SSA.Exposed(x) || c.Proc.LiveAtEnd(x, ir.PlainEnd)) {
			w.order = append(w.order, x)
		}
	}
	slices.SortFunc(w.order, c.byName)
	for first := 0; first < len(w.order) && !w.Partial; first += 64 {
		w.follow(int32(first), w.order[first:min(first+64, len(w.order))])
	}
	w.words = dense.Group(nil, c.Graph.Len(), func(group *dense.Grouper[cfg.Block, liveWord]) {
		for _, word := range w.found {
			group.Add(word.block, word)
		}
	})
	return new(w.Live) // without the walker's lists
}

// byName orders variables by their names.
func (c Code) byName(x, y ir.Var) int {
	return strings.Compare(c.Proc.Vars[x].Name, c.Proc.Vars[y].Name)
}

func (w *liveWalker) survey() {
	p, g := w.code.Proc, w.code.Graph
	type read struct {
		x  ir.Var
		in cfg.Block
	}
	reads, writes := make([]read, 0, len(p.Quads)*3/2), make([]ir.Stmt, 0, len(p.Quads))
	assignedIn := dense.Make[cfg.Block](nil, len(p.Vars))
	for b := cfg.Entry + 1; b < g.Exit(); b++ {
		watched := !w.code.SSA.HasExposed()
		for s := g.First(b); s < g.End(b); s++ {
			q := &p.Quads[s]
			for slot := range slotsRead(q) {
				if x := q.Operand(slot).Reads(); x != ir.NoVar && assignedIn[x] != b {
					reads = append(reads, read{x, b})
				}
			}
			if !watched && w.code.SSA.ReadsExposed(q) {
				watched, w.sets[b].watcher, w.watchers = true, s, append(w.watchers, b)
			}
			if x := q.Overwrites(); x != ir.NoVar && assignedIn[x] != b {
				assignedIn[x], writes = b, append(writes, s)
			}
		}
	}
	for _, b := range g.Pred.Of(g.Exit()) {
		if b != cfg.Entry {
			how := p.Quads[g.Last(b)].Ending()
			w.ends[how] = append(w.ends[how], b)
		}
	}
	w.feeds = map[ir.Var][]cfg.Block{}
	for b := cfg.Entry + 1; p.HasPhis && b < g.Exit(); b++ {
		for _, x := range w.code.readByPhis(b) {
			w.feeds[x] = append(w.feeds[x], b)
		}
	}
	w.reads = dense.Group(nil, ir.Var(len(p.Vars)), func(group *dense.Grouper[ir.Var, cfg.Block]) {
		for _, r := range reads {
			group.Add(r.x, r.in)
		}
	})
	w.writes = dense.Group(nil, ir.Var(len(p.Vars)), func(group *dense.Grouper[ir.Var, ir.Stmt]) {
		for _, s := range writes {
			group.Add(p.Quads[s].Dst, s)
		}
	})
}

// follow finds the words of some variables, of which the first has an index.
func (w *liveWalker) follow(first int32, vars []ir.Var) {
	g := w.code.Graph
	w.seed(first, vars)
	for ; len(w.work) > 0 && w.steps > 0; w.work = w.work[1:] {
		sets := &w.sets[w.work[0]]
		sets.queued = false
		for _, from := range g.Pred.Of(w.work[0]) {
			w.add(from, 0, sets.in)
		}
	}
	w.Partial = w.steps <= 0
	w.found = slices.Grow(w.found, len(w.touched))
	for _, b := range w.touched {
		w.found = append(w.found, liveWord{first, b, w.sets[b].in, w.sets[b].out})
		w.sets[b].in, w.sets[b].out = 0, 0
	}
	w.touched = w.touched[:0]
	for _, x := range vars {
		for _, s := range w.writes.Of(x) {
			w.sets[g.BlockOf(s)].def, w.sets[g.BlockOf(s)].early = 0, 0
		}
	}
}

// seed notes where the variables are assigned, and makes them live where they are read.
func (w *liveWalker) seed(first int32, vars []ir.Var) {
	var exposed uint64
	var atEnd [ir.Endings]uint64
	for i, x := range vars {
		bit := uint64(1) << i
		w.index[x] = first + int32(i)
		for _, s := range w.writes.Of(x) {
			sets := &w.sets[w.code.Graph.BlockOf(s)]
			sets.def |= bit
			if s < sets.watcher {
				sets.early |= bit
			}
		}
		for _, b := range w.reads.Of(x) {
			w.add(b, bit, 0)
		}
		for _, b := range w.feeds[x] {
			w.add(b, 0, bit)
		}
		if w.code.SSA.Exposed(x) {
			exposed, w.exposed = exposed|bit, append(w.exposed, x)
		}
		for how := range ir.Endings {
			if w.code.Proc.LiveAtEnd(x, how) {
				atEnd[how] |= bit
			}
		}
	}
	for i := 0; exposed != 0 && i < len(w.watchers); i++ {
		w.add(w.watchers[i], exposed&^w.sets[w.watchers[i]].early, 0)
	}
	for how, live := range atEnd {
		for i := 0; live != 0 && i < len(w.ends[how]); i++ {
			w.add(w.ends[how][i], 0, live)
		}
	}
}

// add makes variables live where b starts and ends, by in = use ∪ (out − def).
func (w *liveWalker) add(b cfg.Block, use, out uint64) {
	w.steps--
	sets := &w.sets[b]
	if b == cfg.Entry || use|out == 0 {
		return
	}
	if sets.in|sets.out == 0 {
		w.touched = append(w.touched, b)
	}
	in := sets.in | use | out&^sets.def
	w.steps -= bits.OnesCount64(in &^ sets.in)
	if in != sets.in && !sets.queued {
		sets.queued, w.work = true, append(w.work, b)
	}
	sets.in, sets.out = in, sets.out|out
}

// Within gives a function that lists what is live before the i-th statement of b, or past the last what is live after b.
// It keeps only what each statement changes, since the sets of a long block could fill the memory.
func (l *Live) Within(b cfg.Block) func(i int) []ir.Var {
	g, live := l.code.Graph, map[ir.Var]bool{}
	flip := func(vars []ir.Var) {
		for _, x := range vars {
			if live[x] {
				delete(live, x)
			} else {
				live[x] = true
			}
		}
	}
	flip(l.Out(b))
	changes := make([][]ir.Var, g.End(b)-g.First(b))
	for i := len(changes) - 1; i >= 0; i-- {
		set := func(x ir.Var, isLive bool) {
			if x != ir.NoVar && live[x] != isLive {
				changes[i] = append(changes[i], x)
				flip([]ir.Var{x})
			}
		}
		q := &l.code.Proc.Quads[g.First(b)+ir.Stmt(i)]
		set(q.Overwrites(), false)
		for _, x := range l.readBy(q) {
			set(x, true)
		}
	}
	at := 0 // live is the set before this statement
	return func(i int) []ir.Var {
		for _, changed := range changes[min(at, i):max(at, i)] {
			flip(changed)
		}
		at = i
		return slices.SortedFunc(maps.Keys(live), l.code.byName)
	}
}
