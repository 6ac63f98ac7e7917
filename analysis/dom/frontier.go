package dom

import (
	"slices"
	"sort"
	"sync"

	"quad/analysis/cfg"
	"quad/internal/dense"
)

// Frontiers holds the dominance frontier of every block; the exit is in none.
//
// Listed one by one, frontiers take quadratic space in deep nests and ladders. But a block's frontier is that
// of its children, less the deepest members, so each is a leftist heap by depth that shares their nodes.
type Frontiers struct {
	root  []int32 // of each block's heap; 0 is the empty heap
	nodes []heapNode
	arena *dense.Arena

	// These heaps hold a block once for each edge to it. In those of distinct it stands once, for listing.
	distinct func() *Frontiers
}

type heapNode struct {
	block       cfg.Block
	depth, rank int32
	left, right int32
}

// NewFrontiers finds the frontiers of g, whose dominator tree is t.
func NewFrontiers(g *cfg.Graph, t *Tree) *Frontiers {
	f := newHeaps(g, t, func(_, to cfg.Block) int32 { return t.Depth(to) })
	f.distinct = sync.OnceValue(func() *Frontiers { return newHeaps(g, t, distinctDepths(g, t)) })
	return f
}

// distinctDepths keeps an edge below the first dominator that it shares with an earlier edge to the same block.
func distinctDepths(g *cfg.Graph, t *Tree) func(from, to cfg.Block) int32 {
	depths := map[[2]cfg.Block]int32{}
	earlier := make([]cfg.Block, g.Len()) // by target: the source of the last edge in preorder, or else the entry
	var path []cfg.Block                  // the dominators of from, by depth
	for _, from := range t.Order {
		path = append(path[:t.Depth(from)], from)
		for _, to := range g.Succ.Of(from) {
			shared := sort.Search(len(path), func(depth int) bool { return !t.Dominates(path[depth], earlier[to]) })
			depths[[2]cfg.Block{from, to}], earlier[to] = max(t.Depth(to), int32(shared)), from
		}
	}
	return func(from, to cfg.Block) int32 { return depths[[2]cfg.Block{from, to}] }
}

// newHeaps puts the target of each edge in the heaps of the source's dominators, up to the depth that least gives.
func newHeaps(g *cfg.Graph, t *Tree, least func(from, to cfg.Block) int32) *Frontiers {
	f := &Frontiers{arena: g.Arena, root: dense.Make[int32](g.Arena, g.Len()), nodes: dense.Make[heapNode](g.Arena, g.Len())[:1]}
	for _, b := range slices.Backward(t.Order[1:]) {
		heap := f.root[b] // its children have left theirs
		for f.nodes[heap].depth > t.Depth(b) {
			heap = f.merge(f.nodes[heap].left, f.nodes[heap].right)
		}
		for _, to := range g.Succ.Of(b) {
			if to != g.Exit() && t.Idom(to) != b {
				heap = f.merge(heap, f.add(heapNode{block: to, depth: least(b, to), rank: 1}))
			}
		}
		f.root[b] = heap
		f.root[t.Idom(b)] = f.merge(f.root[t.Idom(b)], heap)
	}
	f.root[cfg.Entry] = 0
	return f
}

func (f *Frontiers) add(n heapNode) int32 {
	f.nodes = append(f.nodes, n)
	return int32(len(f.nodes) - 1)
}

func (f *Frontiers) merge(a, b int32) int32 {
	if a == 0 || b == 0 {
		return a + b
	}
	if f.nodes[a].depth < f.nodes[b].depth {
		a, b = b, a
	}
	top := f.nodes[a]
	top.right = f.merge(top.right, b)
	if f.nodes[top.left].rank < f.nodes[top.right].rank {
		top.left, top.right = top.right, top.left
	}
	top.rank = f.nodes[top.right].rank + 1
	return f.add(top)
}

// Of lists the frontier of b in block order.
func (f *Frontiers) Of(b cfg.Block) []cfg.Block {
	f = f.distinct()
	var blocks []cfg.Block
	for work := []int32{f.root[b]}; len(work) > 0; work = work[1:] {
		if n := f.nodes[work[0]]; work[0] != 0 {
			blocks = append(blocks, n.block)
			work = append(work, n.left, n.right)
		}
	}
	slices.Sort(blocks)
	return blocks
}

// Iterator finds iterated frontiers, one set of blocks after another.
type Iterator struct {
	*Frontiers
	round             int32
	nodeSeen, reached []int32 // the round in which a heap node or a block was last met
	work              []int32
}

// Iterator makes an Iterator.
func (f *Frontiers) Iterator() *Iterator {
	return &Iterator{Frontiers: f, nodeSeen: dense.Make[int32](f.arena, len(f.nodes)), reached: dense.Make[int32](f.arena, len(f.root))}
}

// Append adds to blocks the iterated frontier of seeds, as far as it lies deeper in the tree than floor.
// Each step takes one from the budget; when that runs out, it stops and reports false.
func (it *Iterator) Append(blocks, seeds []cfg.Block, floor int32, budget *int) ([]cfg.Block, bool) {
	it.round++
	it.work = it.work[:0]
	push := func(i int32) {
		if it.nodes[i].depth > floor && it.nodeSeen[i] != it.round {
			it.nodeSeen[i] = it.round
			it.work = append(it.work, i)
		}
	}
	for _, b := range seeds {
		push(it.root[b])
	}
	for ; len(it.work) > 0 && *budget > 0; *budget-- {
		n := &it.nodes[it.work[len(it.work)-1]]
		it.work = it.work[:len(it.work)-1]
		push(n.left)
		push(n.right)
		if it.reached[n.block] != it.round {
			it.reached[n.block] = it.round
			blocks = append(blocks, n.block)
			push(it.root[n.block])
		}
	}
	return blocks, len(it.work) == 0
}
