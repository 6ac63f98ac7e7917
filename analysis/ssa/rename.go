package ssa

import (
	"slices"

	"quad/analysis/cfg"
	"quad/internal/dense"
	"quad/ir"
)

// binding is the value that a variable has during the walk, and the epoch in which it got it.
type binding struct{ value, epoch Value }

type rebinding struct {
	x   ir.Var
	old binding
}

// renamer walks the dominator tree and keeps each variable's present value.
type renamer struct {
	*Chains
	block      cfg.Block
	time       int32
	mayBeStale bool // some variable is loose or exposed
	current    []binding
	latest     []int32 // of each variable, an index into events
	undo       []rebinding
	// A watcher marks only the variables that were bound since it last looked, which keeps many watchers cheap.
	pending [calls + 1][]ir.Var
	queued  []watchers
}

func (c *Chains) rename() {
	c.start = dense.Make[int32](c.arena, c.graph.Len())
	c.events = dense.Make[event](c.arena, len(c.vars)+len(c.phiBlock)+len(c.proc.Quads)/2)[:1]
	if c.tracksMemory || c.tracksEpochs {
		c.states = dense.Make[state](c.arena, len(c.proc.Quads))
	}
	r := &renamer{Chains: c, mayBeStale: c.hasLoose || c.tracksEpochs, current: dense.Make[binding](c.arena, len(c.vars)), queued: dense.Make[watchers](c.arena, len(c.vars))}
	r.latest, r.undo = dense.Make[int32](c.arena, len(c.vars)), dense.Room[rebinding](c.arena, len(c.proc.Quads)/2)
	for x := ir.NoVar + 1; int(x) < len(c.vars); x++ {
		if v := &c.vars[x]; v.plain() {
			r.current[x].value = v.only
		} else {
			r.set(x, binding{c.Initial(x), c.Initial(c.epochVar())})
		}
	}
	for b := range c.graph.Exit() {
		if !c.dom.Has(b) {
			clear(c.uses.Span(c.graph.First(b), c.graph.Last(b)))
		}
	}
	var marks []int // the length of undo on entering each ancestor
	for _, b := range c.dom.Order {
		if depth := int(c.dom.Depth(b)); depth < len(marks) {
			r.unwind(marks[depth])
			marks = marks[:depth]
		}
		marks = append(marks, len(r.undo))
		r.visit(b)
	}
}

// unwind gives each variable back the value that it had when undo was that long.
func (r *renamer) unwind(length int) {
	for _, change := range slices.Backward(r.undo[length:]) {
		r.set(change.x, change.old)
	}
	r.undo = r.undo[:length]
}

func (r *renamer) visit(b cfg.Block) {
	r.block, r.start[b] = b, r.time
	first := r.firstPhi + Value(r.phis.Offset(b))
	for i, x := range slices.Backward(r.phis.Of(b)) { // the epoch is last in the list, and must be bound first
		r.bind(x, first+Value(i))
	}
	for s, end := r.graph.First(b), r.graph.End(b); s < end; s++ {
		r.statement(s)
	}
	if how, ends := r.ending(b); ends {
		r.observe(how)
	}
	for _, to := range r.graph.Succ.Of(b) {
		if phis := r.phis.Of(to); len(phis) > 0 {
			preds := r.graph.Pred.Of(to)
			at, _ := slices.BinarySearch(preds, b)
			inputs := r.phiInputs[int(r.inputsAt[r.phis.Offset(to)])+at:]
			for i, x := range phis {
				inputs[i*len(preds)] = r.read(x)
			}
		}
	}
	r.time++
}

func (r *renamer) statement(s ir.Stmt) {
	uses, x := r.Uses(s), r.assigns[s]
	for slot, read := range uses {
		uses[slot] = r.read(ir.Var(read))
	}
	if r.states != nil {
		r.effects(s, &r.proc.Quads[s])
	}
	if r.catches && keepsOld(&r.proc.Quads[s]) {
		r.observed = append(r.observed, r.read(x))
	}
	r.time++
	if x != ir.NoVar && !r.vars[x].plain() {
		r.bind(x, Def(s))
		if r.vars[x].loose {
			r.observed = append(r.observed, Def(s))
		}
	}
}

func (r *renamer) effects(s ir.Stmt, q *ir.Quad) {
	memory, epoch := r.memoryVar(), r.epochVar()
	r.states[s] = state{memory: r.current[memory].value, epoch: r.current[epoch].value}
	if r.tracksEpochs && r.ReadsExposed(q) {
		r.observe(calls)
	}
	if r.tracksMemory && r.ChangesMemory(q) {
		r.change(memory, r.block, s)
	}
	if r.tracksEpochs && r.ChangesExposed(q) {
		r.change(epoch, r.block, s)
	}
	r.states[s].memoryAfter, r.states[s].epochAfter = r.current[memory].value, r.current[epoch].value
}

func (r *renamer) read(x ir.Var) Value {
	if r.mayBeStale {
		r.refresh(x)
	}
	return r.current[x].value
}

// refresh gives x a changed value if the one that it has may be out of date.
func (r *renamer) refresh(x ir.Var) {
	v := &r.vars[x]
	if v.loose && r.Block(r.current[x].value) != r.block {
		r.change(x, r.block, ir.Nowhere)
	}
	if v.watchers&byCalls != 0 {
		if epoch := r.current[r.epochVar()].value; epoch != r.current[x].epoch {
			cause := ir.Nowhere
			if r.Kind(epoch) == Changed {
				cause = r.Cause(epoch)
			}
			r.change(x, r.Block(epoch), cause)
		}
	}
}

func (r *renamer) change(x ir.Var, b cfg.Block, cause ir.Stmt) {
	v := r.Len()
	r.changes = append(r.changes, change{x, b, cause, [1]Value{r.current[x].value}, r.unchanged(r.current[x].value), r.current[r.epochVar()].value})
	r.bind(x, v)
}

func (r *renamer) bind(x ir.Var, v Value) {
	r.undo = append(r.undo, rebinding{x, r.current[x]})
	r.set(x, binding{v, r.current[len(r.current)-1].value})
}

func (r *renamer) set(x ir.Var, b binding) {
	if last := &r.events[r.latest[x]]; last.x == x && last.time == r.time { // nobody can ask for the value in between
		last.value = b.value
	} else {
		r.latest[x], r.events = int32(len(r.events)), append(r.events, event{x, moment{r.time, b.value}})
	}
	r.current[x] = b
	if r.vars[x].watchers != r.queued[x] {
		r.queue(x)
	}
}

func (r *renamer) queue(x ir.Var) {
	for watcher := range r.pending {
		if (r.vars[x].watchers&^r.queued[x])&(1<<watcher) != 0 {
			r.pending[watcher] = append(r.pending[watcher], x)
		}
	}
	r.queued[x] = r.vars[x].watchers
}

func (r *renamer) observe(watcher ir.Ending) {
	for _, x := range r.pending[watcher] {
		r.observed = append(r.observed, r.current[x].value)
		r.queued[x] &^= 1 << watcher
	}
	r.pending[watcher] = r.pending[watcher][:0]
}
