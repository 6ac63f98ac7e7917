package dag

import (
	"iter"
	"slices"

	"quad/analysis/ssa"
	"quad/ir"
)

// Outcome is how a statement found its node.
type Outcome uint8

// The outcomes.
const (
	Made   Outcome = iota // it is a new operation
	Copied                // it is the node of the statement's one operand
	Folded                // the operands are constants, and so is the result
	Shared                // an earlier statement computes the same
)

// Step is what one statement did to the DAG.
type Step struct {
	Stmt    ir.Stmt
	Node    ID
	Outcome Outcome
	Left    ID // the node from which the assigned name was taken, if any
}

// key identifies a value. Two statements with one key share a node.
type key struct {
	leaf     ir.Operand
	op       ir.Op
	converts ir.Type
	a, b     Kid
	memory   int32 // for a read of memory, the stretch after the last write that it may see
}

// New gives the empty DAG of the statements from first up to end. [Graph.Steps] fills it.
func New(p *ir.Procedure, first, end ir.Stmt, chains *ssa.Chains) *Graph {
	return (&Graph{proc: p, chains: chains, quads: p.Quads, first: first, end: end}).start()
}

func (g *Graph) start() *Graph {
	block := g.quads[g.first:g.end]
	g.Nodes, g.next = make([]Node, 1, 1+len(block)), g.first
	g.vars, g.shared = map[ir.Var]*variable{}, map[key]ID{}
	g.usesPointers = slices.ContainsFunc(block, g.usesPointer)
	for _, q := range block {
		for slot := range q.Slots() {
			o := q.Operand(slot)
			if o.Kind == ir.DerefOperand || o.Kind == ir.NameOperand && slot == 0 && (q.Op == ir.Load || q.Op == ir.Store) {
				g.variable(o.Var()).indexed = true
			}
		}
	}
	return g
}

// Build gives the finished DAG of the statements from first up to end.
func Build(p *ir.Procedure, first, end ir.Stmt, chains *ssa.Chains) *Graph {
	return New(p, first, end, chains).finish()
}

func (g *Graph) finish() *Graph {
	for g.next < g.end {
		g.add()
	}
	return g
}

// Steps adds the statements one by one, and yields after each.
func (g *Graph) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for more := true; more && g.next < g.end; {
			more = yield(g.add())
		}
	}
}

func (g *Graph) add() Step {
	q := &g.quads[g.next]
	step := Step{Stmt: g.next}
	var dst *variable
	if q.Dst != ir.NoVar {
		dst = g.variable(q.Dst)
	}
	if (q.Op.Computes() || q.Op == ir.Load) && dst.exposure < toPointers {
		step.Node, step.Outcome = g.value(q, dst)
	} else {
		step.Node = g.pin(q, dst)
	}
	if dst != nil {
		step.Left = g.attach(dst, step.Node)
	}
	g.next++
	return step
}

// value finds or makes the node of a statement whose only effect is to assign dst.
func (g *Graph) value(q *ir.Quad, dst *variable) (ID, Outcome) {
	if v, ok := g.fold(q, dst); ok {
		if q.Op == ir.Copy {
			return g.copy(g.leaf(ir.Const(v)), dst, Copied)
		}
		return g.copy(g.leaf(ir.Const(v)), dst, Folded)
	}
	a, b := g.kid(q.A), g.kid(q.B)
	if q.Op == ir.Copy && !a.Deref {
		return g.copy(a.Node, dst, Copied)
	}
	if n := g.shared[g.key(q.Op, a, b, ir.Undeclared)]; n != None {
		return g.copy(n, dst, Shared)
	}
	return g.operation(q.Op, a, b, dst)
}

// fold evaluates a statement whose operands are constants, unless that faults or gives no number to write down.
// It makes no leaves, so an operand that only this statement uses leaves no trace in the drawing.
func (g *Graph) fold(q *ir.Quad, dst *variable) (ir.Value, bool) {
	a, b := g.known(q.A), g.known(q.B)
	if !q.Op.Computes() || a.Kind != ir.ConstOperand || b.Kind != ir.ConstOperand && b.Kind != ir.Absent {
		return ir.Value{}, false
	}
	v, err := ir.Eval(g.proc.Numbers, q.Op, a.Value(), b.Value())
	v = g.proc.Numbers.Convert(dst.typ, v)
	return v, err == nil && v.Finite()
}

// known gives the constant that an operand is known to be, or else the operand.
func (g *Graph) known(o ir.Operand) ir.Operand {
	if o.Kind == ir.NameOperand {
		if leaf := g.Nodes[g.variable(o.Var()).value].Leaf; leaf.Kind == ir.ConstOperand {
			return leaf
		}
	}
	return o
}

// copy gives the node that dst is attached to when it is assigned n: n itself, unless the assignment
// converts, or dst is indexed and n's own label could not be.
func (g *Graph) copy(n ID, dst *variable, outcome Outcome) (ID, Outcome) {
	node := &g.Nodes[n]
	indexable := !node.IsLeaf() || !node.immediate() && g.declaration(node.Leaf.Var()).Is(ir.Assigned|ir.Param)
	if conversion(node.is, dst) != ir.Undeclared || dst.indexed && !indexable {
		return g.operation(ir.Copy, Kid{Node: n}, Kid{}, dst)
	}
	return n, outcome
}

func (g *Graph) operation(op ir.Op, a, b Kid, dst *variable) (ID, Outcome) {
	node := Node{Op: op, Kids: []Kid{a, b}, is: g.resultType(op, a, b), object: g.resultObject(op, a, b)}
	node.Converts = conversion(node.is, dst)
	if node.Converts != ir.Undeclared {
		node.is = node.Converts
	}
	k := g.key(op, a, b, node.Converts)
	if n := g.shared[k]; n != None {
		return n, Shared
	}
	n := g.make(node)
	g.shared[k] = n
	return n, Made
}

func (g *Graph) key(op ir.Op, a, b Kid, converts ir.Type) key {
	if op.Commutes() && a.Node > b.Node && !g.mayJoin(op, a, b) {
		a, b = b, a
	}
	k := key{op: op, a: a, b: b, converts: converts}
	switch {
	case a.Deref || b.Deref:
		k.memory = g.memory.lastWrite(ir.NoVar)
	case op == ir.Load:
		k.memory = g.memory.lastWrite(g.Nodes[a.Node].object)
	}
	return k
}

// pin makes the node of a statement with an effect, and ends the stretch.
func (g *Graph) pin(q *ir.Quad, dst *variable) ID {
	node := Node{Op: q.Op, Pinned: true, Kids: make([]Kid, q.Slots())}
	for slot := range node.Kids {
		node.Kids[slot] = g.kid(q.Operand(slot))
	}
	if dst != nil {
		node.Converts = dst.typ
	}
	if dst != nil && dst.exposure < toPointers {
		node.is = dst.typ
	}
	n := g.make(node)
	g.pinned = append(g.pinned, n)
	g.effect(n, dst)
	return n
}

func (g *Graph) kid(o ir.Operand) Kid {
	switch o.Kind {
	case ir.Absent:
		return Kid{}
	case ir.NameOperand, ir.DerefOperand:
		return Kid{g.read(g.variable(o.Var())), o.Kind == ir.DerefOperand}
	}
	return Kid{Node: g.leaf(o)}
}

// leaf finds or makes the leaf of a constant, an address or a text.
func (g *Graph) leaf(o ir.Operand) ID {
	k := key{leaf: o}
	if g.shared[k] == None {
		node := Node{Leaf: o, is: constantType(o)}
		if o.Kind == ir.AddrOperand && g.isOwnObject(o.Var()) {
			node.object = o.Var()
		}
		g.shared[k] = g.make(node)
	}
	return g.shared[k]
}

// read gives the node of a variable's value, which is a new leaf if the block does not know it.
func (g *Graph) read(v *variable) ID {
	if v.value == None {
		g.know(v, g.make(Node{Leaf: ir.Name(v.id), is: g.heldType(v)}))
		g.Nodes[v.value].stretch = g.memory.forgotten[v.exposure]
	}
	return v.value
}

func (g *Graph) make(node Node) ID {
	node.Stmt, node.stretch = g.next, g.stretch()
	g.Nodes = append(g.Nodes, node)
	return ID(len(g.Nodes) - 1)
}

func (g *Graph) stretch() int32 { return int32(len(g.pinned)) }

// attach puts a name on a node, and gives the node that it was on.
func (g *Graph) attach(v *variable, n ID) (left ID) {
	a := &assignment{to: v, node: n, stmt: g.next, previous: ir.Nowhere, until: forever, stretch: g.stretch()}
	if v.last != nil {
		a.previous = v.last.stmt
		if _, caught := g.quads[g.next].Handler(); caught && v.last.until == forever {
			v.last.observed = true // a call that throws assigns nothing
		}
	}
	left = g.detach(v)
	v.last = a
	g.Nodes[n].names = append(g.Nodes[n].names, a)
	g.know(v, n)
	return left
}

func (g *Graph) detach(v *variable) (left ID) {
	if v.last == nil || v.last.until != forever {
		return None
	}
	v.last.until = g.next
	return v.last.node
}

func (g *Graph) variable(x ir.Var) *variable {
	v := g.vars[x]
	if v == nil {
		v = &variable{id: x, index: len(g.vars), exposure: g.exposure(x), typ: g.declaredType(x)}
		g.vars[x] = v
	}
	return v
}
