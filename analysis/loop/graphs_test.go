package loop_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/flow"
	"gonum.org/v1/gonum/graph/simple"

	"quad/analysis/cfg"
	"quad/analysis/dom"
	"quad/analysis/loop"
	"quad/ir"
)

// eachGraph calls check on thousands of graphs: sparse and dense, irreducible, with unreachable parts and endless loops.
func eachGraph(t *testing.T, check func(g *cfg.Graph)) {
	t.Helper()
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 1))
		nodes := make([]ir.Node, 1+random.IntN(14))
		for i := range nodes {
			if i+1 < len(nodes) && random.IntN(4) > 0 {
				nodes[i].Succ = append(nodes[i].Succ, int32(i+1))
			}
			for range random.IntN(2 + int(seed%2)) {
				nodes[i].Succ = append(nodes[i].Succ, random.Int32N(int32(len(nodes))))
			}
		}
		check(cfg.New(&ir.Procedure{Sketch: nodes}))
		if t.Failed() {
			t.Fatalf("seed %d: %v", seed, nodes)
		}
	}
}

// reaches is the one plain search on which the definitions below rest.
func reaches(edges *cfg.Edges, from, to, avoiding cfg.Block) bool {
	seen := map[cfg.Block]bool{avoiding: true}
	for work := []cfg.Block{from}; len(work) > 0; work = work[1:] {
		if b := work[0]; !seen[b] {
			if b == to {
				return true
			}
			seen[b], work = true, append(work, edges.Of(b)...)
		}
	}
	return false
}

func where(g *cfg.Graph, holds func(cfg.Block) bool) []cfg.Block {
	var blocks []cfg.Block
	for b := range g.Len() {
		if g.IsBlock(b) && holds(b) {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

func same(t *testing.T, what string, b cfg.Block, got, want []cfg.Block) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s of %d = %v, want %v", what, b, got, want)
	}
}

func TestDominatorsMatchTheDefinition(t *testing.T) {
	eachGraph(t, func(g *cfg.Graph) {
		tree, post := dom.New(g), dom.NewPost(g)
		for b := cfg.Entry + 1; b < g.Exit(); b++ {
			cuts := func(edges *cfg.Edges, root cfg.Block) []cfg.Block {
				return where(g, func(d cfg.Block) bool { return reaches(edges, root, b, cfg.None) && !reaches(edges, root, b, d) })
			}
			same(t, "dominators", b, tree.Set(b), cuts(&g.Succ, cfg.Entry))
			same(t, "Dominates", b, where(g, func(d cfg.Block) bool { return tree.Dominates(d, b) }), tree.Set(b))
			same(t, "post-dominators", b, post.Set(b), cuts(&g.Pred, g.Exit()))
		}
	})
}

func TestImmediateDominatorsMatchGonum(t *testing.T) {
	eachGraph(t, func(g *cfg.Graph) {
		peer := simple.NewDirectedGraph()
		for from := range g.Len() {
			for _, to := range g.Succ.Of(from) {
				if from != to {
					peer.SetEdge(simple.Edge{F: simple.Node(from), T: simple.Node(to)})
				}
			}
		}
		tree, want := dom.New(g), flow.Dominators(simple.Node(cfg.Entry), peer)
		for _, b := range tree.Order[1:] {
			same(t, "idom", b, []cfg.Block{tree.Idom(b)}, []cfg.Block{cfg.Block(want.DominatorOf(int64(b)).ID())})
		}
	})
}

func TestFrontiersMatchTheDefinition(t *testing.T) {
	eachGraph(t, func(g *cfg.Graph) {
		tree := dom.New(g)
		frontiers := dom.NewFrontiers(g, tree)
		iterator := frontiers.Iterator()
		for b := cfg.Entry + 1; b < g.Exit(); b++ {
			same(t, "frontier", b, frontiers.Of(b), where(g, func(v cfg.Block) bool {
				dominated := func(p cfg.Block) bool { return tree.Dominates(b, p) }
				return slices.ContainsFunc(g.Pred.Of(v), dominated) && (v == b || !dominated(v))
			}))
			closure := frontiers.Of(b)
			for i := 0; i < len(closure); i++ {
				closure = append(closure, slices.DeleteFunc(frontiers.Of(closure[i]), func(v cfg.Block) bool { return slices.Contains(closure, v) })...)
			}
			got, _ := iterator.Append(nil, []cfg.Block{b}, 0, new(1000))
			same(t, "iterated frontier", b, slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(closure)))
		}
	})
}

func TestLoopsMatchTheDefinition(t *testing.T) {
	eachGraph(t, func(g *cfg.Graph) {
		tree := dom.New(g)
		forest := loop.New(g, tree)
		depth := make([]int32, g.Len())
		for header := range g.Len() {
			var union []cfg.Block
			for _, latch := range where(g, func(b cfg.Block) bool { return tree.Dominates(header, b) && slices.Contains(g.Succ.Of(b), header) }) {
				want := where(g, func(b cfg.Block) bool { return b == header || tree.Has(b) && reaches(&g.Succ, b, latch, header) })
				same(t, "natural loop", latch, forest.Natural(latch, header), want)
				union = append(union, want...)
			}
			var listed, contained []cfg.Block
			if forest.IsHeader(header) {
				listed = slices.Sorted(slices.Values(forest.Blocks(forest.Of(header))))
				contained = where(g, func(b cfg.Block) bool { return forest.Contains(forest.Of(header), b) })
			}
			slices.Sort(union)
			same(t, "loop", header, listed, slices.Compact(union))
			same(t, "Contains", header, contained, listed)
			for _, b := range listed {
				depth[b]++
			}
		}
		for b := range g.Len() {
			inner := forest.Outermost(forest.Of(b), func(l loop.ID) bool { return forest.Loops[l].Depth > 1 })
			if got := forest.Loops[forest.Of(b)].Depth; got != depth[b] || got > 1 && forest.Loops[inner].Depth != 2 {
				t.Errorf("depth of %d = %d, want %d; found loop %d for depth 2", b, got, depth[b], inner)
			}
		}
	})
}

func TestComponentsAndReducibilityMatchTheDefinitions(t *testing.T) {
	eachGraph(t, func(g *cfg.Graph) {
		var all []cfg.Block
		for _, component := range loop.Components(g) {
			a := component[0]
			same(t, "component", a, component, where(g, func(b cfg.Block) bool {
				return reaches(&g.Succ, a, b, cfg.None) && reaches(&g.Succ, b, a, cfg.None)
			}))
			all = append(all, component...)
		}
		same(t, "blocks in components", 0, slices.Sorted(slices.Values(all)), where(g, g.IsBlock))

		// Reducible means that no cycle is left once the back edges are gone, so peeling sources takes all.
		tree := dom.New(g)
		left := where(g, tree.Has)
		for range g.Len() {
			before := slices.Clone(left)
			left = slices.DeleteFunc(left, func(b cfg.Block) bool {
				return !slices.ContainsFunc(g.Pred.Of(b), func(p cfg.Block) bool { return slices.Contains(before, p) && !tree.Dominates(b, p) })
			})
		}
		if edges := loop.New(g, tree).Irreducible(); (len(edges) == 0) != (len(left) == 0) {
			t.Errorf("irreducible edges %v, but cycles remain among %v", edges, left)
		}
	})
}
