package facts

import (
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/ssa"
	"quad/internal/dense"
	"quad/ir"
)

// Values is what is known of every value, by the conditional constant propagation of Wegman and Zadeck:
// a branch whose condition is constant lets nothing flow down its other side.
type Values struct {
	proc     *ir.Procedure
	chains   *ssa.Chains
	grades   []grade // of each value
	nAt      []int32 // of each that is a constant or an address, where its n is
	ns       []int64
	unknown  Lattice
	converts []bool   // of each statement that runs
	status   []status // of each block
}

// Of tells what is known of v.
func (vs *Values) Of(v ssa.Value) Lattice {
	if vs.grades[v].shape == unseen {
		return vs.unknown
	}
	return vs.known(v)
}

func (vs *Values) known(v ssa.Value) Lattice {
	k := Lattice{0, vs.grades[v].shape, vs.grades[v].kinds}
	if k.shape == constant || k.shape == address {
		k.n = vs.ns[vs.nAt[v]]
	}
	return k
}

func (vs *Values) set(v ssa.Value, k Lattice) {
	vs.grades[v] = grade{k.shape, k.kinds}
	if k.shape == constant || k.shape == address {
		vs.nAt[v], vs.ns = int32(len(vs.ns)), append(vs.ns, k.n)
	}
}

// Operand tells what is known of an operand of s. An absent one is the constant 0.
func (vs *Values) Operand(s ir.Stmt, slot int) Lattice {
	return vs.operand(vs.proc.Quads[s].Operand(slot), vs.chains.Use(s, slot))
}

func (vs *Values) operand(o ir.Operand, v ssa.Value) Lattice {
	switch o.Kind {
	case ir.NameOperand:
		return vs.Of(v)
	case ir.Absent, ir.ConstOperand:
		return constantOf(o.Value())
	case ir.AddrOperand:
		return addressOf(Named(o.Var()))
	case ir.TextOperand:
		return textConstant
	}
	return vs.unknown
}

// Result tells what is known of the value that s assigns, before a declared Dst converts it.
func (vs *Values) Result(s ir.Stmt) Lattice {
	q := &vs.proc.Quads[s]
	switch {
	case q.Op.Computes():
		uses := vs.chains.Uses(s)
		return compute(vs.proc.Numbers, q.Op, vs.operand(q.A, uses[0]), vs.operand(q.B, uses[1]))
	case q.Op == ir.Alloc:
		return addressOf(Allocated(s))
	case q.Op == ir.ReadChar, q.Op == ir.Read && vs.proc.OnlyIntegers:
		return Lattice{0, number, integers}
	case q.Op == ir.Read && !vs.proc.HoldsTexts: // even a program that makes no real may be given one
		return Lattice{0, number, both}
	}
	return vs.unknown
}

// Joins reports whether s is a + that may have a text, for which no law of sums holds.
func (vs *Values) Joins(s ir.Stmt) bool {
	mayBeText := func(k Lattice) bool { return k.shape == anything && !k.IsInt() }
	return vs.proc.HoldsTexts && vs.proc.Quads[s].Op == ir.Add && (mayBeText(vs.Operand(s, 0)) || mayBeText(vs.Operand(s, 1)))
}

// Runs reports whether b may run, as far as constant conditions tell.
func (vs *Values) Runs(b cfg.Block) bool { return vs.status[b]&runs != 0 }

// IsConst reports whether s always assigns the same number.
func (vs *Values) IsConst(s ir.Stmt) bool { return vs.grades[ssa.Def(s)].shape == constant }

// Converts reports whether s may change its result in assigning it to a declared variable.
func (vs *Values) Converts(s ir.Stmt) bool {
	if vs.grades[ssa.Def(s)].shape != unseen {
		return vs.converts[s]
	}
	return !vs.Result(s).Fits(vs.proc.Numbers, vs.proc.Vars[vs.proc.Quads[s].Dst].Type)
}

// Branch reports whether the conditional jump s always goes the same way, and whether it is then taken.
func (vs *Values) Branch(s ir.Stmt) (taken, sure bool) {
	uses := vs.chains.Uses(s)
	if uses[0] != ssa.None && vs.grades[uses[0]].shape != constant {
		return false, false
	}
	q := &vs.proc.Quads[s]
	test := vs.operand(q.A, uses[0])
	if q.Rel != ir.Nop && test.shape == constant {
		test = compute(vs.proc.Numbers, q.Rel, test, vs.operand(q.B, uses[1]))
	}
	v, sure := test.Const()
	return v.True() != q.Negated, sure
}

// propagator visits each block once it is found to run, and then only the users of values that turn out less sure.
type propagator struct {
	*Values
	graph   *cfg.Graph
	late    []cfg.Block // found to run after the sweep had passed them
	lowered []ssa.Value
}

type status uint8

const (
	runs status = 1 << iota
	passed
	visited
	firstEdge // and the next bit: control flows along that edge
)

func findValues(p *Proc) *Values {
	chains := p.SSA()
	vs := &Values{proc: p.Procedure, chains: chains, unknown: anyNumber}
	vs.grades, vs.nAt = dense.Make[grade](p.Arena, chains.Len()), dense.Make[int32](p.Arena, chains.Len())
	if p.OnlyIntegers {
		vs.unknown.kinds = integers
	}
	for x := range ir.Var(len(p.Vars)) {
		vs.set(chains.Initial(x), vs.initial(x))
	}
	w := &propagator{Values: vs, graph: p.Graph()}
	w.status, w.converts = dense.Make[status](p.Arena, w.graph.Len()), dense.Make[bool](p.Arena, p.End())
	w.status[cfg.Entry] = runs
	for _, b := range p.Dom().Order {
		w.status[b] |= passed
		if w.status[b]&runs != 0 {
			w.visit(b)
			w.settle()
		}
	}
	return vs
}

func (vs *Values) initial(x ir.Var) Lattice {
	p, v := vs.proc, &vs.proc.Vars[x]
	switch {
	case p.Form == ir.TopLevel || vs.chains.Exposed(x):
		if v.Type == ir.IntType && !vs.chains.InMemory(x) {
			return vs.unknown.converted(p.Numbers, v.Type)
		}
		return vs.unknown
	case v.Is(ir.Param):
		return vs.unknown.converted(p.Numbers, v.Type)
	case v.Type.IsReal():
		return Lattice{0, number, both}
	}
	return Lattice{0, number, integers} // it is 0, but folding a read that was never set would hide the mistake
}

func (w *propagator) visit(b cfg.Block) {
	w.status[b] |= visited
	for s, end := w.graph.First(b), w.graph.End(b); s < end; s++ {
		if w.proc.Quads[s].Dst != ir.NoVar {
			w.set(ssa.Def(s), w.assigned(s))
		}
	}
	w.leave(b)
}

func (w *propagator) assigned(s ir.Stmt) Lattice {
	q := &w.proc.Quads[s]
	result, t := w.Result(s), w.proc.Vars[q.Dst].Type
	w.converts[s] = !result.Fits(w.proc.Numbers, t)
	if _, caught := q.Handler(); caught || !w.converts[s] {
		return result // a handler sees the old value, which may be anything
	}
	return result.converted(w.proc.Numbers, t)
}

// leave follows the edges out of b that are newly found to be taken.
func (w *propagator) leave(b cfg.Block) {
	succ := w.graph.Succ.Of(b)
	closed := -1
	if last := w.graph.Last(b); len(succ) == 2 && w.graph.Op(last) == ir.If {
		if taken, sure := w.Branch(last); sure && taken {
			closed = 0
		} else if sure {
			closed = 1
		}
	}
	for i, to := range succ {
		if i == closed || w.status[b]&(firstEdge<<i) != 0 {
			continue
		}
		w.status[b] |= firstEdge << i
		at, _ := slices.BinarySearch(w.graph.Pred.Of(to), b)
		for phi, input := range w.chains.Incoming(to, at) {
			if w.chains.Used(phi) {
				w.lower(phi, w.Of(input), to)
			}
		}
		if w.status[to]&(runs|passed) == passed {
			w.late = append(w.late, to)
		}
		w.status[to] |= runs
	}
}

func (w *propagator) lower(v ssa.Value, k Lattice, in cfg.Block) {
	if met := w.known(v).meet(k); met != w.known(v) {
		w.set(v, met)
		if w.status[in]&visited != 0 {
			w.lowered = append(w.lowered, v)
		}
	}
}

func (w *propagator) settle() {
	for len(w.lowered)+len(w.late) > 0 {
		if last := len(w.lowered) - 1; last >= 0 {
			v := w.lowered[last]
			w.lowered = w.lowered[:last]
			w.revisitUsers(v)
			continue
		}
		b := w.late[len(w.late)-1]
		w.late = w.late[:len(w.late)-1]
		w.visit(b)
	}
}

func (w *propagator) revisitUsers(v ssa.Value) {
	for _, user := range w.chains.Users(v) {
		if user == ssa.None {
			continue
		}
		switch b, s := w.chains.Block(user), w.chains.Stmt(user); {
		case w.chains.Kind(user) == ssa.Phi:
			// Asking whether its edge is taken would cost a search, and almost never gain a constant.
			w.lower(user, w.known(v), b)
		case s == ir.Nowhere || w.status[b]&visited == 0:
		case w.graph.Op(s) == ir.If:
			w.leave(b)
		case w.proc.Quads[s].Dst != ir.NoVar:
			w.lower(user, w.assigned(s), b)
		}
	}
}
