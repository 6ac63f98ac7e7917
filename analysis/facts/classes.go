package facts

import (
	"math/bits"

	"quad/analysis/ssa"
	"quad/ir"
)

// Class is a set of values that are equal wherever both have been computed on every path. Constants and
// addresses of names have classes too. The zero Class is that of an absent operand.
type Class int32

// Classes numbers values, as Alpern, Wegman and Zadeck's method does but in one pass down the dominator tree.
// It is how available expressions are found without a set for each block.
type Classes struct {
	proc   *Proc
	form   *ssa.Form
	values *Values

	class    []Class // of each value
	literals []ir.Operand
	literal  map[ir.Operand]Class
	holder   []ssa.Value // of each statement's result, from before it
	source   []ir.Stmt   // of each load, the load or store whose value it gets again, plus one

	top, below []ssa.Value // each class's members as a stack, of which those that no longer dominate get popped
	table      []int32     // open addressing over entries, of which 0 is none
	entries    []entry
	accesses   map[cell]ir.Stmt
	shadowed   map[ir.Stmt]ir.Stmt // the access of the same cell before each
}

type entry struct {
	a, b  Class
	class Class
	op    ir.Op
}

// Len is one more than the last class.
func (c *Classes) Len() Class { return Class(len(c.class) + len(c.literals)) }

// Of gives the class of v.
func (c *Classes) Of(v ssa.Value) Class {
	if class := c.class[v]; class != 0 {
		return class
	}
	return Class(v)
}

// Operand gives the class of an operand of s, and false for *x, which has none.
func (c *Classes) Operand(s ir.Stmt, slot int) (Class, bool) {
	switch o := c.proc.Quads[s].Operand(slot); o.Kind {
	case ir.NameOperand:
		return c.Of(c.form.Use(s, slot)), true
	case ir.Absent, ir.DerefOperand:
		return 0, o.Kind == ir.Absent
	default:
		class, ok := c.literal[o]
		return class, ok
	}
}

// Literal gives the constant, address or text that a class stands for, if it does.
func (c *Classes) Literal(class Class) (ir.Operand, bool) {
	if i := int(class) - len(c.class); i >= 0 {
		return c.literals[i], true
	}
	return ir.Operand{}, false
}

// Holder gives a value that equals what s computes or loads, and that its variable still holds when s runs; or None.
func (c *Classes) Holder(s ir.Stmt) ssa.Value { return c.holder[s] }

// Source gives the earlier load or store whose value the load s gets again, or Nowhere.
func (c *Classes) Source(s ir.Stmt) ir.Stmt { return c.source[s] - 1 }

// Before gives the nearest value of the same class that is computed on every path to s, held or not; or None.
func (c *Classes) Before(s ir.Stmt) ssa.Value { return c.below[ssa.Def(s)] }

func findClasses(p *Proc) *Classes {
	form := p.SSA()
	c := &Classes{
		proc: p, form: form, values: p.Values(),
		class: make([]Class, form.Len()), top: make([]ssa.Value, form.Len()), below: make([]ssa.Value, form.Len()),
		holder: make([]ssa.Value, p.End()), source: make([]ir.Stmt, p.End()),
		table: make([]int32, 1<<bits.Len(uint(2*p.End()))), entries: make([]entry, 1, p.End()+1),
		literal: map[ir.Operand]Class{},
	}
	g := p.Graph()
	for _, b := range p.Dom().Order {
		for phi := range form.Phis(b) {
			c.merge(phi, ssa.Point{Block: b, Stmt: g.First(b)})
		}
		for s, end := g.First(b), g.End(b); s < end; s++ {
			c.statement(s, ssa.Point{Block: b, Stmt: s})
		}
	}
	c.top, c.table, c.entries, c.accesses, c.shadowed = nil, nil, nil, nil, nil
	return c
}

// merge gives a phi the class of its inputs if they agree. One that is yet to be numbered agrees with no other.
func (c *Classes) merge(phi ssa.Value, at ssa.Point) {
	var class Class
	for _, input := range c.form.Inputs(phi) {
		if input == ssa.None || input == phi {
			continue
		}
		if class != 0 && class != c.Of(input) {
			return
		}
		class = c.Of(input)
	}
	c.join(phi, class, at)
}

func (c *Classes) statement(s ir.Stmt, at ssa.Point) {
	q := &c.proc.Quads[s]
	uses := c.form.Uses(s)
	if q.List != nil || q.Derefs() {
		for slot, v := range uses {
			c.operand(q.Operand(slot), v) // gives each literal its class
		}
		return
	}
	a, b := c.operand(q.A, uses[0]), c.operand(q.B, uses[1])
	var class Class
	switch {
	case q.Op == ir.Copy:
		class = a
	case q.Op.Computes():
		class = c.expression(s, q.Op, a, b)
	case q.Op == ir.Load:
		class = c.load(s, at)
	case q.Op == ir.Store:
		c.operand(q.C, uses[2])
		c.access(s, at)
		return
	default:
		return
	}
	if class != Class(ssa.Def(s)) && int(class) < len(c.class) {
		c.holder[s] = c.findHolder(class, at)
	}
	if v, ok := c.values.Of(ssa.Def(s)).Const(); ok {
		c.class[ssa.Def(s)] = c.operand(ir.Const(v), ssa.None)
	} else if !c.values.Converts(s) {
		c.join(ssa.Def(s), class, at)
	}
}

func (c *Classes) operand(o ir.Operand, v ssa.Value) Class {
	if o.Kind == ir.Absent || o.Reads() != ir.NoVar {
		return c.Of(v)
	}
	class, ok := c.literal[o]
	if !ok {
		class = c.Len()
		c.literal[o], c.literals = class, append(c.literals, o)
	}
	return class
}

// expression gives the class of a op b, which s founds if it is the first to keep that result as it is.
func (c *Classes) expression(s ir.Stmt, op ir.Op, a, b Class) Class {
	switch {
	case op == ir.Gt || op == ir.Ge:
		op, a, b = op.Mirrored(), b, a
	case op.Commutes() && a > b:
		a, b = b, a
	}
	// The first slot goes by the later operand, which keeps nearby statements in the same part of the cache.
	hash := (uint64(a)<<32 | uint64(b)<<6 | uint64(op)) * 0x9E3779B97F4A7C15 >> 32
	for i, step := 2*int(max(a, b))+int(hash&7), int(hash>>3|1); ; i += step {
		slot := &c.table[i&(len(c.table)-1)]
		if *slot == 0 {
			if !c.values.Converts(s) {
				*slot, c.entries = int32(len(c.entries)), append(c.entries, entry{a, b, Class(ssa.Def(s)), op})
			}
			return Class(ssa.Def(s))
		}
		if e := &c.entries[*slot]; e.op == op && e.a == a && e.b == b {
			return e.class
		}
	}
}

func (c *Classes) join(v ssa.Value, class Class, at ssa.Point) {
	if c.class[v] = class; class != 0 && int(class) < len(c.class) {
		c.below[v], c.top[class] = c.nearest(class, at), v
	}
}

// nearest gives the last member of a class that dominates the point. Those after it will dominate nothing more.
func (c *Classes) nearest(class Class, at ssa.Point) ssa.Value {
	for c.top[class] != ssa.None && !c.proc.Dom().Dominates(c.form.Block(c.top[class]), at.Block) {
		c.top[class] = c.below[c.top[class]]
	}
	return c.top[class]
}

// holdersTried bounds the search among a class's members, of which there may be thousands.
const holdersTried = 8

// findHolder prefers the founder of the class, so that all repeats turn to one variable.
func (c *Classes) findHolder(class Class, at ssa.Point) ssa.Value {
	if founder := ssa.Value(class); c.form.Holds(founder, at) {
		return founder
	}
	holder := ssa.None
	for v, tried := c.nearest(class, at), 0; v != ssa.None && tried < holdersTried; v, tried = c.below[v], tried+1 {
		if c.form.Holds(v, at) {
			holder = v
		}
	}
	return holder
}

// load gives the class of what an earlier access left in the cell, if nothing may have changed it since.
func (c *Classes) load(s ir.Stmt, at ssa.Point) Class {
	earlier := c.access(s, at)
	if earlier == ir.Nowhere || c.WriterBetween(earlier, s) != ir.Nowhere {
		return Class(ssa.Def(s))
	}
	if c.proc.Quads[earlier].Op == ir.Store {
		c.source[s] = earlier + 1
		class, _ := c.Operand(earlier, 2)
		return class
	}
	if c.values.Converts(earlier) {
		return Class(ssa.Def(s))
	}
	c.source[s] = earlier + 1
	return c.Of(ssa.Def(earlier))
}

// access notes that s loads or stores its cell, and gives the nearest access of that cell on every path to s.
func (c *Classes) access(s ir.Stmt, at ssa.Point) ir.Stmt {
	if c.accesses == nil {
		c.accesses, c.shadowed = map[cell]ir.Stmt{}, map[ir.Stmt]ir.Stmt{}
	}
	cell := c.Location(s).cell
	earlier, found := c.accesses[cell]
	for found && !c.form.Precedes(earlier, at) {
		earlier, found = c.shadowed[earlier]
	}
	c.accesses[cell] = s
	if !found {
		return ir.Nowhere
	}
	c.shadowed[s] = earlier
	return earlier
}
