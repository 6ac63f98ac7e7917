// Package dom finds dominators, post-dominators and dominance frontiers.
package dom

import (
	"iter"
	"slices"

	"quad/analysis/cfg"
	"quad/internal/dense"
)

// Tree is a dominator or post-dominator tree. It holds the nodes that its root reaches, and only those.
type Tree struct {
	// Order lists the tree in preorder, children in reverse postorder of the graph. So a block
	// comes after its dominators and, cycles aside, after its predecessors.
	Order []cfg.Block
	nodes []node
}

type node struct {
	idom  cfg.Block
	index int32 // in Order
	size  int32 // of the subtree; 0 for a node that is not in the tree
	depth int32
}

// New finds the dominators of g.
func New(g *cfg.Graph) *Tree { return build(g, cfg.Entry, &g.Succ, &g.Pred) }

// NewPost finds the post-dominators of g. A block from which no path leads to the exit has none.
func NewPost(g *cfg.Graph) *Tree { return build(g, g.Exit(), &g.Pred, &g.Succ) }

func build(g *cfg.Graph, root cfg.Block, succ, pred *cfg.Edges) *Tree {
	s := depthFirst(g, root, succ)
	s.findIdoms(pred)
	t := &Tree{Order: dense.Make[cfg.Block](g.Arena, len(s.postorder)), nodes: dense.Make[node](g.Arena, g.Len())}
	for b := range t.nodes {
		t.nodes[b] = node{idom: cfg.None, index: -1}
	}
	below := s.postorder[:len(s.postorder)-1]
	for _, b := range below {
		me := &t.nodes[b]
		me.idom = s.vertices[s.vertices[s.numberOf[b]].idom].block
		me.size++
		t.nodes[me.idom].size += me.size
	}
	t.nodes[root].size++
	t.nodes[root].index, t.Order[0] = 0, root
	placed := dense.Make[int32](g.Arena, g.Len()) // how much of each subtree has its index
	for _, b := range slices.Backward(below) {
		me := &t.nodes[b]
		parent := &t.nodes[me.idom]
		me.index, me.depth = parent.index+1+placed[me.idom], parent.depth+1
		placed[me.idom] += me.size
		t.Order[me.index] = b
	}
	return t
}

// Has reports whether b is in the tree: for dominators, whether it is reachable.
func (t *Tree) Has(b cfg.Block) bool { return t.nodes[b].size > 0 }

// Dominates reports whether every path from the root to b passes a. It is false unless both are in the tree.
func (t *Tree) Dominates(a, b cfg.Block) bool {
	return uint32(t.nodes[b].index-t.nodes[a].index) < uint32(t.nodes[a].size)
}

// Idom gives the immediate dominator of b: the root for the first block, None for the root and outside the tree.
func (t *Tree) Idom(b cfg.Block) cfg.Block { return t.nodes[b].idom }

// Depth is the number of dominators of b, itself counted and the root not.
func (t *Tree) Depth(b cfg.Block) int32 { return t.nodes[b].depth }

// Index is the position of b in Order.
func (t *Tree) Index(b cfg.Block) int32 { return t.nodes[b].index }

// Subtree lists the nodes that b dominates, b first.
func (t *Tree) Subtree(b cfg.Block) []cfg.Block {
	if !t.Has(b) {
		return nil
	}
	return t.Order[t.nodes[b].index:][:t.nodes[b].size]
}

// Up yields the dominators of b from b upward, without the root.
func (t *Tree) Up(b cfg.Block) iter.Seq[cfg.Block] {
	return func(yield func(cfg.Block) bool) {
		for d := b; t.Idom(d) != cfg.None && yield(d); {
			d = t.Idom(d)
		}
	}
}

// Set gives D(b) in block order, without the root.
func (t *Tree) Set(b cfg.Block) []cfg.Block {
	if !t.Has(b) {
		return nil
	}
	set := slices.AppendSeq(make([]cfg.Block, 0, t.Depth(b)), t.Up(b))
	slices.Sort(set)
	return set
}

// Class sorts edges by dominance, and so needs no depth-first order.
type Class uint8

// The classes of an edge a→b.
const (
	Cross   Class = iota
	Forward       // a dominates b
	Back          // b dominates a, as it does when they are one
)

func (c Class) String() string { return [...]string{"cross", "forward", "back"}[c] }

// Class gives the class of an edge.
func (t *Tree) Class(from, to cfg.Block) Class {
	switch {
	case t.Dominates(to, from):
		return Back
	case t.Dominates(from, to):
		return Forward
	}
	return Cross
}
