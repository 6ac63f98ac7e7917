package cfg

import (
	"slices"

	"quad/internal/dense"
	"quad/ir"
)

// New builds the flow graph of p. A jump to an undefined label has no edge.
func New(p *ir.Procedure) *Graph { return NewIn(nil, p) }

// NewIn is New for a graph that lasts only until an arena is reset.
func NewIn(a *dense.Arena, p *ir.Procedure) *Graph { return build(&Graph{Arena: a, proc: p}) }

func build(g *Graph) *Graph {
	p := g.proc
	if p.Sketch != nil {
		g.split(slices.Repeat([]Leader{JumpTarget}, len(p.Sketch)+1))
		g.Succ = dense.Group(g.Arena, g.Len(), g.sketchEdges)
	} else {
		g.split(g.withOwnBlocks(g.leaders()))
		g.nameBlocks()
		g.Succ = g.codeEdges()
	}
	g.Pred = Reversed(g.Arena, &g.Succ, g.Len())
	return g
}

// Reversed turns round the edges among n nodes.
func Reversed(a *dense.Arena, edges *Edges, n Block) Edges {
	return dense.Group(a, n, func(group *dense.Grouper[Block, Block]) {
		for from := range n {
			for _, to := range edges.Of(from) {
				group.Add(to, from)
			}
		}
	})
}

// afterEnd marks a statement that nothing falls into. It starts a block, but that is no leader's reason.
const afterEnd = Named << 1

// leaders gives the reasons to start a block at each statement, and a last entry for the exit.
// It notes the operations on its way.
func (g *Graph) leaders() []Leader {
	p := g.proc
	why, ops := dense.Make[Leader](g.Arena, p.End()+1), dense.Make[ir.Op](g.Arena, p.End()+1)
	why[0], g.ops = FirstStatement, ops
	for s := range p.End() {
		ops[s] = p.Quads[s].Op
		g.present |= 1 << ops[s]
	}
	for s, op := range ops {
		if op < ir.Goto {
			continue
		}
		q := &p.Quads[s]
		if q.Op.IsJump() && q.Target != ir.Nowhere {
			why[g.land(q.Target)] |= JumpTarget
		}
		switch _, caught := q.Handler(); {
		case !q.Op.FallsThrough():
			why[s+1] |= afterEnd
		case q.Op.IsBranch():
			why[s+1] |= AfterBranch
		case caught:
			why[s+1] |= AfterCall
		case q.Op == ir.Catch:
			why[s] |= Handler
			why[q.Target] |= AfterHandler
		}
	}
	return why
}

func (g *Graph) split(why []Leader) {
	end, nodes := ir.Stmt(len(why)-1), 2
	for _, reasons := range why[:end] {
		if reasons != 0 {
			nodes++
		}
	}
	g.first, g.leader, g.number = dense.Make[ir.Stmt](g.Arena, nodes+1), dense.Make[Leader](g.Arena, nodes), dense.Make[int32](g.Arena, nodes)
	g.blockOf = dense.Make[Block](g.Arena, end+1)
	var b Block
	var blocks, runs int32
	for s := range end {
		if why[s] != 0 {
			b++
			g.first[b], g.leader[b] = s, why[s]&^afterEnd
			count := &blocks
			if g.leader[b] == 0 {
				count = &runs
			}
			*count++
			g.number[b] = *count
		}
		g.blockOf[s] = b
	}
	g.first[b+1], g.first[b+2], g.blockOf[end] = end, end, b+1
}

// exits gives the node that block b falls into, and the one that it reaches in another way. Either may be None.
func (g *Graph) exits(b Block) (next, other Block, way Way) {
	if g.ops[g.Last(b)] < ir.Goto {
		return g.Landing(g.End(b)), None, 0
	}
	q := &g.proc.Quads[g.Last(b)]
	next, other = None, None
	if q.Op.FallsThrough() {
		next = g.Landing(g.End(b))
	}
	switch catch, caught := q.Handler(); {
	case q.Op.IsJump() && q.Target != ir.Nowhere:
		return next, g.Landing(q.Target), Jumps
	case caught:
		return next, g.blockOf[catch], Throws
	case q.Op == ir.Throw:
		return next, g.Exit(), Throws
	case q.Op == ir.Return || q.Op == ir.Halt:
		return next, g.Exit(), Ends
	}
	return next, other, 0
}

func (g *Graph) codeEdges() Edges {
	edges := dense.NewLists[Block, Block](g.Arena, g.Len(), 2*int(g.Len()))
	edges.Add(g.Landing(0))
	edges.Close()
	for b := Entry + 1; b < g.Exit(); b++ {
		if g.drawn {
			g.addDrawnEdges(b, &edges)
			continue
		}
		next, other, _ := g.exits(b)
		if next != None {
			edges.Add(next)
		}
		if other != None && other != next {
			edges.Add(other)
		}
		edges.Close()
	}
	edges.Close()
	return edges
}

// sketchEdges links a node without successors to the exit.
func (g *Graph) sketchEdges(edges *dense.Grouper[Block, Block]) {
	edges.Add(Entry, Entry+1)
	lastFrom := make([]Block, g.Len())
	for i, node := range g.proc.Sketch {
		from := Block(i + 1)
		for _, j := range node.Succ {
			if to := Block(j + 1); lastFrom[to] != from {
				lastFrom[to] = from
				edges.Add(from, to)
			}
		}
		if len(node.Succ) == 0 {
			edges.Add(from, g.Exit())
		}
	}
}

// Reachable lists in block order the blocks that a path from the entry reaches.
func (g *Graph) Reachable() []Block {
	seen, found := make([]bool, g.Len()), []Block{Entry}
	for i := 0; i < len(found); i++ {
		for _, to := range g.Succ.Of(found[i]) {
			if !seen[to] && g.IsBlock(to) {
				seen[to], found = true, append(found, to)
			}
		}
	}
	slices.Sort(found)
	return found[1:]
}
