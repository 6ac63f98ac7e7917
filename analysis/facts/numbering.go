package facts

import (
	"quad/analysis/limits"
	"quad/analysis/ssa"
	"quad/internal/dense"
	"quad/ir"
)

// ValueNumber names a congruence class: values that are equal wherever both have been computed on every path.
// Constants and addresses of names have numbers too. The zero ValueNumber is that of an absent operand.
type ValueNumber int32

// Numbering is value numbering in one pass down the dominator tree, as in Briggs, Cooper and Simpson, "Value Numbering".
// It is how available expressions are found without a set for each block.
type Numbering struct {
	proc   *Proc
	chains *ssa.Chains
	values *Values

	class    []ValueNumber // of each value
	literals []ir.Operand
	literal  map[ir.Operand]ValueNumber
	holder   []ssa.Value // of each statement's result, from before it
	source   []ir.Stmt   // of each load, the load or store whose value it gets again, plus one; nil without loads

	top, below []ssa.Value // each class's members as a stack, of which those that no longer dominate get popped
	// An expression is listed under the later of its operands' classes, which is mostly near and has few.
	// A Go map for all is slower, by BenchmarkFact.
	latest   []ssa.Value                // of each class, the founder of the last on its list
	entries  []entry                    // by founder
	crowded  map[expression]ValueNumber // those for which such a list has no room
	accesses map[cell]ir.Stmt
	shadowed map[ir.Stmt]ir.Stmt // the access of the same cell before each
}

type expression struct {
	a, b ValueNumber
	op   ir.Op
}

type entry struct {
	expression
	next ssa.Value
}

// Len is one more than the last class.
func (n *Numbering) Len() ValueNumber { return ValueNumber(len(n.class) + len(n.literals)) }

// Of gives the value number of v.
func (n *Numbering) Of(v ssa.Value) ValueNumber {
	if class := n.class[v]; class != 0 {
		return class
	}
	return ValueNumber(v)
}

// Operand gives the value number of an operand of s, and false for *x, which has none.
func (n *Numbering) Operand(s ir.Stmt, slot int) (ValueNumber, bool) {
	switch o := n.proc.Quads[s].Operand(slot); o.Kind {
	case ir.NameOperand:
		return n.Of(n.chains.Use(s, slot)), true
	case ir.Absent, ir.DerefOperand:
		return 0, o.Kind == ir.Absent
	default:
		class, ok := n.literal[o]
		return class, ok
	}
}

// Literal gives the constant, address or text that a class stands for, if it does.
func (n *Numbering) Literal(class ValueNumber) (ir.Operand, bool) {
	if i := int(class) - len(n.class); i >= 0 {
		return n.literals[i], true
	}
	return ir.Operand{}, false
}

// Holder gives a value that equals what s computes or loads, and that its variable still holds when s runs; or None.
func (n *Numbering) Holder(s ir.Stmt) ssa.Value { return n.holder[s] }

// Source gives the earlier load or store whose value the load s gets again, or Nowhere.
func (n *Numbering) Source(s ir.Stmt) ir.Stmt {
	if n.source == nil {
		return ir.Nowhere
	}
	return n.source[s] - 1
}

// Before gives the nearest value of the same class that is computed on every path to s, held or not; or None.
func (n *Numbering) Before(s ir.Stmt) ssa.Value { return n.below[ssa.Def(s)] }

func numberValues(p *Proc) *Numbering {
	chains := p.SSA()
	n := &Numbering{
		proc: p, chains: chains, values: p.Values(),
		class: dense.Make[ValueNumber](p.Arena, chains.Len()), top: dense.Make[ssa.Value](p.Arena, chains.Len()), below: dense.Make[ssa.Value](p.Arena, chains.Len()),
		holder: dense.Make[ssa.Value](p.Arena, p.End()),
		latest: dense.Make[ssa.Value](p.Arena, chains.Len()), crowded: map[expression]ValueNumber{}, entries: dense.Make[entry](p.Arena, p.End()+1),
		literal: map[ir.Operand]ValueNumber{},
	}
	g := p.Graph()
	if g.Has(ir.Load) {
		n.source = dense.Make[ir.Stmt](p.Arena, p.End())
	}
	for _, b := range p.Dom().Order {
		for phi := range chains.Phis(b) {
			n.merge(phi, ssa.Point{Block: b, Stmt: g.First(b)})
		}
		for s, end := g.First(b), g.End(b); s < end; s++ {
			n.statement(s, ssa.Point{Block: b, Stmt: s})
		}
	}
	n.top, n.latest, n.entries, n.crowded, n.accesses, n.shadowed = nil, nil, nil, nil, nil, nil
	return n
}

// merge gives a phi the class of its inputs if they agree. One that is yet to be numbered agrees with no other.
func (n *Numbering) merge(phi ssa.Value, at ssa.Point) {
	var class ValueNumber
	for _, input := range n.chains.Inputs(phi) {
		if input == ssa.None || input == phi {
			continue
		}
		if class != 0 && class != n.Of(input) {
			return
		}
		class = n.Of(input)
	}
	n.join(phi, class, at)
}

func (n *Numbering) statement(s ir.Stmt, at ssa.Point) {
	q := &n.proc.Quads[s]
	uses := n.chains.Uses(s)
	if q.List != nil || q.Derefs() {
		for slot, v := range uses {
			n.operand(q.Operand(slot), v) // gives each literal its class
		}
		return
	}
	a, b := n.operand(q.A, uses[0]), n.operand(q.B, uses[1])
	var class ValueNumber
	switch {
	case q.Op == ir.Copy:
		class = a
	case q.Op.Computes():
		class = n.expression(s, q.Op, a, b)
	case q.Op == ir.Load:
		class = n.load(s, at)
	case q.Op == ir.Store:
		n.operand(q.C, uses[2])
		n.access(s, at)
		return
	default:
		return
	}
	if class != ValueNumber(ssa.Def(s)) && int(class) < len(n.class) {
		n.holder[s] = n.findHolder(class, at)
	}
	if v, ok := n.values.Of(ssa.Def(s)).Const(); ok {
		n.class[ssa.Def(s)] = n.operand(ir.Const(v), ssa.None)
	} else if !n.values.Converts(s) {
		n.join(ssa.Def(s), class, at)
	}
}

func (n *Numbering) operand(o ir.Operand, v ssa.Value) ValueNumber {
	if o.Kind == ir.Absent || o.Reads() != ir.NoVar {
		return n.Of(v)
	}
	class, ok := n.literal[o]
	if !ok {
		class = n.Len()
		n.literal[o], n.literals = class, append(n.literals, o)
	}
	return class
}

// expression gives the class of a op b, which s founds if it is the first to keep that result as it is.
func (n *Numbering) expression(s ir.Stmt, op ir.Op, a, b ValueNumber) ValueNumber {
	switch {
	case op == ir.Gt || op == ir.Ge:
		op, a, b = op.Mirrored(), b, a
	case op.Commutes() && a > b && !n.values.Joins(s):
		a, b = b, a
	}
	const room = 6
	e, owner, listed := expression{a, b, op}, max(a, b), 0
	if int(owner) >= len(n.class) { // a literal
		owner = min(a, b) % ValueNumber(len(n.class))
	}
	for i := n.latest[owner]; i != 0; i, listed = n.entries[i].next, listed+1 {
		if n.entries[i].expression == e {
			return ValueNumber(i)
		}
	}
	class := ValueNumber(ssa.Def(s))
	switch {
	case listed == room && n.crowded[e] != 0:
		return n.crowded[e]
	case n.values.Converts(s):
	case listed == room:
		n.crowded[e] = class
	default:
		n.entries[class], n.latest[owner] = entry{e, n.latest[owner]}, ssa.Def(s)
	}
	return class
}

func (n *Numbering) join(v ssa.Value, class ValueNumber, at ssa.Point) {
	n.class[v] = class
	if class != 0 && int(class) < len(n.class) {
		n.below[v], n.top[class] = n.nearest(class, at), v
	}
}

// nearest gives the last member of a class that dominates the point. Those after it will dominate nothing more.
func (n *Numbering) nearest(class ValueNumber, at ssa.Point) ssa.Value {
	for n.top[class] != ssa.None && !n.proc.Dom().Dominates(n.chains.Block(n.top[class]), at.Block) {
		n.top[class] = n.below[n.top[class]]
	}
	return n.top[class]
}

// findHolder prefers the founder of the class, so that all repeats turn to one variable.
func (n *Numbering) findHolder(class ValueNumber, at ssa.Point) ssa.Value {
	if founder := ssa.Value(class); n.chains.Holds(founder, at) {
		return founder
	}
	holder := ssa.None
	for v, tried := n.nearest(class, at), 0; v != ssa.None && tried < limits.HoldersTried; v, tried = n.below[v], tried+1 {
		if n.chains.Holds(v, at) {
			holder = v
		}
	}
	return holder
}

// load gives the class of what an earlier access left in the cell, if nothing may have changed it since.
func (n *Numbering) load(s ir.Stmt, at ssa.Point) ValueNumber {
	earlier := n.access(s, at)
	if earlier == ir.Nowhere || n.WriterBetween(earlier, s) != ir.Nowhere {
		return ValueNumber(ssa.Def(s))
	}
	if n.proc.Quads[earlier].Op == ir.Store {
		n.source[s] = earlier + 1
		class, _ := n.Operand(earlier, 2)
		return class
	}
	if n.values.Converts(earlier) {
		return ValueNumber(ssa.Def(s))
	}
	n.source[s] = earlier + 1
	return n.Of(ssa.Def(earlier))
}

// access notes that s loads or stores its cell, and gives the nearest access of that cell on every path to s.
func (n *Numbering) access(s ir.Stmt, at ssa.Point) ir.Stmt {
	if n.accesses == nil {
		n.accesses, n.shadowed = map[cell]ir.Stmt{}, map[ir.Stmt]ir.Stmt{}
	}
	cell := n.Location(s).cell
	earlier, found := n.accesses[cell]
	for found && !n.chains.Precedes(earlier, at) {
		earlier, found = n.shadowed[earlier]
	}
	n.accesses[cell] = s
	if !found {
		return ir.Nowhere
	}
	n.shadowed[s] = earlier
	return earlier
}
