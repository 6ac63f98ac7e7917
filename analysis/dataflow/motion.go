package dataflow

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"quad/analysis/cfg"
	"quad/internal/dense"
	"quad/ir"
)

// Motion is lazy code motion, as the Dragon book has it after Knoop, Rüthing and Steffen. Its problems and sets
// are by node, and their members index Expressions.
type Motion struct {
	Nodes       []Node    // the entry first, and the exit last
	Expressions []ir.Stmt // the first statement that computes each

	Anticipated, Available, Postponable, Used Solved
	Use, Kill, Earliest, Latest               []Set

	expressions *expressions
}

// Node is a run of statements of one block, or an empty block on an edge into a join. A block is cut before each
// computation that could not stand at the start of its node.
type Node struct {
	Block, To  cfg.Block // To is None but for an edge
	First, End ir.Stmt
}

// Solved is a problem with its answer.
type Solved struct {
	*Problem
	Round
}

// Motion solves the four problems.
func (c Code) Motion() *Motion {
	m := &Motion{expressions: c.expressions()}
	m.Expressions = m.expressions.first
	g, barriers := m.split(c)
	var nodes []cfg.Block
	for n := cfg.Entry + 1; n < g.exit; n++ {
		nodes = append(nodes, n)
	}
	full := bitset.New(uint(len(m.Expressions))).Complement()
	solve := func(backward bool, all Set, transfer func(n cfg.Block) (gen, kill Set)) Solved {
		p := g.problem(nil, len(m.Expressions))
		p.Blocks, p.backward, p.all = nodes, backward, all
		for _, n := range nodes {
			p.Gen[n], p.Kill[n] = transfer(n)
		}
		return Solved{p, p.Answer()}
	}
	m.Anticipated = solve(true, full, func(n cfg.Block) (gen, kill Set) { return m.Use[n], barriers[n] })
	m.Available = solve(false, full, func(n cfg.Block) (gen, kill Set) { return m.Anticipated.In[n].Difference(m.Kill[n]), m.Kill[n] })
	m.Earliest, m.Latest = make([]Set, len(m.Nodes)), make([]Set, len(m.Nodes))
	m.Postponable = solve(false, full, func(n cfg.Block) (gen, kill Set) {
		m.Earliest[n] = m.Anticipated.In[n].Difference(m.Available.In[n])
		return m.Earliest[n].Difference(m.Use[n]), m.Use[n]
	})
	possible := make([]Set, len(m.Nodes))
	for _, n := range nodes {
		possible[n] = m.Earliest[n].Union(m.Postponable.In[n])
	}
	m.Used = solve(true, nil, func(n cfg.Block) (gen, kill Set) {
		later := m.Anticipated.meet(n, g.succ.Of(n), possible)
		m.Latest[n] = possible[n].Difference(cmp.Or(later, full).Difference(m.Use[n]))
		return m.Use[n].Difference(m.Latest[n]), m.Latest[n]
	})
	return m
}

// Insert is the expressions that node n is to compute into their temporaries.
func (m *Motion) Insert(n cfg.Block) Set { return m.Latest[n].Intersection(m.Used.Out[n]) }

// Replace is those whose computation in n is to read the temporary.
func (m *Motion) Replace(n cfg.Block) Set {
	return m.Use[n].Difference(m.Latest[n].Difference(m.Used.Out[n]))
}

// At gives the number of the expression that s computes.
func (m *Motion) At(s ir.Stmt) (i uint, ok bool) { return m.expressions.at(s) }

// split makes the nodes and their edges. It also gives the barriers of each node: its kill, and besides that all
// that may fault if it writes, calls or closes a cycle, since a fault must not come ahead of output or of an endless loop.
func (m *Motion) split(c Code) (_ edges, barriers []Set) {
	g, search, size := c.Graph, Search(c.Graph), uint(len(m.Expressions))
	faulting := bitset.New(size)
	for i, s := range m.Expressions {
		faulting.SetTo(uint(i), mayFault(&c.Proc.Quads[s]))
	}
	var n cfg.Block
	add := func(node Node) {
		n, m.Nodes = cfg.Block(len(m.Nodes)), append(m.Nodes, node)
		m.Use, m.Kill, barriers = append(m.Use, bitset.New(size)), append(m.Kill, bitset.New(size)), append(barriers, bitset.New(size))
	}
	type link struct{ from, to cfg.Block }
	var inner, outer []link // to a node, and to the first node of a block
	first := make([]cfg.Block, g.Len())
	for _, b := range slices.Concat([]cfg.Block{cfg.Entry}, g.Reachable(), []cfg.Block{g.Exit()}) {
		add(Node{b, cfg.None, g.First(b), g.First(b)})
		first[b] = n
		empty := b != cfg.Entry && len(g.Succ.Of(b)) == 1
		for s := g.First(b); s < g.End(b); s++ {
			if i, computes := m.At(s); computes {
				if m.Use[n].Test(i) || m.Kill[n].Test(i) || barriers[n].Test(i) {
					add(Node{b, cfg.None, s, s})
					inner = append(inner, link{n - 1, n})
				}
				m.Use[n].Set(i)
			}
			m.expressions.spoil(s, m.Kill[n])
			op := c.Proc.Quads[s].Op
			if op == ir.Write || op == ir.Call {
				barriers[n].InPlaceUnion(faulting)
			}
			m.Nodes[n].End, empty = s+1, empty && (op == ir.Nop || op == ir.Goto)
		}
		last := n
		for _, to := range g.Succ.Of(b) {
			from := last
			if !empty && g.IsBlock(to) && len(g.Pred.Of(to)) > 1 {
				add(Node{Block: b, To: to})
				inner, from = append(inner, link{last, n}), n
			}
			if b != cfg.Entry && g.IsBlock(to) && search.Kind(b, to) == BackEdge {
				barriers[from].InPlaceUnion(faulting)
			}
			outer = append(outer, link{from, to})
		}
	}
	for _, l := range outer {
		inner = append(inner, link{l.from, first[l.to]})
	}
	for i, kill := range m.Kill {
		barriers[i].InPlaceUnion(kill)
	}
	succ := dense.Group(nil, n+1, func(group *dense.Grouper[cfg.Block, cfg.Block]) {
		for _, l := range inner {
			group.Add(l.from, l.to)
		}
	})
	return edges{&succ, new(cfg.Reversed(nil, &succ, n+1)), n}, barriers
}

// mayFault reports whether an expression faults for some numbers.
func mayFault(q *ir.Quad) bool {
	switch q.Op {
	case ir.Quo, ir.Div, ir.Mod:
		return q.Derefs() || q.B.Kind != ir.ConstOperand || !q.B.Value().True()
	case ir.Load, ir.Pow, ir.Complement, ir.Shl, ir.Shr, ir.BitAnd, ir.BitOr, ir.BitXor:
		return true
	}
	return q.Derefs()
}
