// Package cfg splits a procedure into basic blocks and links them into its flow graph.
package cfg

import (
	"strconv"

	"quad/internal/dense"
	"quad/ir"
)

// Block is a node of the graph. [Entry] comes first, then the blocks in the order of the text, then [Graph.Exit].
type Block int32

// The node before the first block, and no node at all.
const (
	Entry Block = 0
	None  Block = -1
)

// Edges lists the neighbours of each node, each of them once.
type Edges = dense.Lists[Block, Block]

// Graph is a procedure's flow graph.
type Graph struct {
	Succ Edges // falling through comes before jumping
	Pred Edges // in block order
	// Arena has the memory of the graph, and of what is worked out from it.
	Arena *dense.Arena

	proc    *ir.Procedure
	ops     []ir.Op   // of each statement, packed for those who pass most statements by
	present uint64    // a bit for each of those
	first   []ir.Stmt // of each node, and one more; in a sketch, the index of its node
	blockOf []Block   // of each statement and of the exit
	leader  []Leader  // of each node
	number  []int32   // n of Bn or Un
	names   []string  // of each node, if the text names some
	drawn   bool
}

// Leader is the set of reasons for which a statement starts a block. It is empty for an unreachable run.
type Leader uint8

// The reasons.
const (
	FirstStatement Leader = 1 << iota
	JumpTarget
	AfterBranch  // it follows a conditional jump
	AfterCall    // it follows a call inside try
	Handler      // it opens a handler
	AfterHandler // the end of a try goes on here
	Named        // the text starts a block here
)

// Len is the number of nodes, entry and exit included.
func (g *Graph) Len() Block { return Block(len(g.leader)) }

// Exit is the node after the last block.
func (g *Graph) Exit() Block { return g.Len() - 1 }

// Bare gives the nodes and edges alone, which keep no code in memory. It must not be asked about statements or names.
func (g *Graph) Bare() *Graph {
	return &Graph{Succ: g.Succ, Pred: g.Pred, Arena: g.Arena, leader: g.leader}
}

// SameEdges reports whether two graphs have the same nodes and edges.
func (g *Graph) SameEdges(other *Graph) bool { return dense.Equal(&g.Succ, &other.Succ) }

// IsBlock reports whether b is a block, rather than the entry or the exit.
func (g *Graph) IsBlock(b Block) bool { return Entry < b && b < g.Exit() }

// First is the first statement of b; for the exit, the procedure's End.
func (g *Graph) First(b Block) ir.Stmt { return g.first[b] }

// End is the statement after the last of b.
func (g *Graph) End(b Block) ir.Stmt { return g.first[b+1] }

// Last is the last statement of a block.
func (g *Graph) Last(b Block) ir.Stmt { return g.first[b+1] - 1 }

// BlockOf gives the block of a statement, or the exit for the procedure's End.
func (g *Graph) BlockOf(s ir.Stmt) Block { return g.blockOf[s] }

// Leader says why b is a block.
func (g *Graph) Leader(b Block) Leader { return g.leader[b] }

// Name is "B3", "U1" for unreachable statements that have no leader, the text's own name, "entry" or "exit".
func (g *Graph) Name(b Block) string {
	switch {
	case b == Entry:
		return "entry"
	case b == g.Exit():
		return "exit"
	case g.proc.Sketch != nil:
		return g.proc.Sketch[b-1].Name
	case g.names != nil:
		return g.names[b]
	case g.leader[b] == 0:
		return "U" + strconv.Itoa(int(g.number[b]))
	}
	return "B" + strconv.Itoa(int(g.number[b]))
}

// Landing is the node that runs when control falls or jumps to s.
func (g *Graph) Landing(s ir.Stmt) Block { return g.blockOf[g.land(s)] }

func (g *Graph) land(s ir.Stmt) ir.Stmt {
	if !g.Has(ir.Catch) { // which spares a look at a statement that may be far away
		return s
	}
	return g.proc.Land(s)
}

// Op is the operation of a statement. A sketch has none.
func (g *Graph) Op(s ir.Stmt) ir.Op { return g.ops[s] }

// Ops has a bit for each operation of some statement.
func (g *Graph) Ops() uint64 { return g.present }

// Has reports whether some statement has an operation.
func (g *Graph) Has(op ir.Op) bool { return g.present&(1<<op) != 0 }

// Way is the set of ways in which control passes along an edge.
type Way uint8

// The ways. A conditional jump to the next line both Falls and Jumps.
const (
	Falls  Way = 1 << iota // to the next statement; after a conditional jump, because it was not taken
	Jumps                  // by goto, or by a conditional jump that is taken
	Throws                 // by an exception
	Ends                   // by return or halt
)

// Way says how control gets from one node to its successor.
func (g *Graph) Way(from, to Block) Way {
	if from == Entry || g.proc.Sketch != nil {
		return Falls
	}
	var ways Way
	next, other, way := g.exits(from)
	if next == to {
		ways |= Falls
	}
	if other == to {
		ways |= way
	}
	for s := g.Test(from); s < g.Last(from); s++ {
		if target := g.proc.Quads[s].Target; target != ir.Nowhere && g.Landing(target) == to {
			ways |= Jumps
		}
	}
	return ways
}
