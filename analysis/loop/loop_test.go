package loop_test

import (
	"slices"
	"testing"

	"quad/analysis/cfg"
	"quad/analysis/dom"
	"quad/analysis/loop"
	"quad/internal/testkit/graphs"
)

func TestLoopsMatchTheDefinition(t *testing.T) {
	graphs.Each(t, func(g *cfg.Graph) {
		tree := dom.New(g)
		forest := loop.New(g, tree)
		depth := make([]int32, g.Len())
		for header := range g.Len() {
			var union []cfg.Block
			for _, latch := range graphs.Where(g, func(b cfg.Block) bool { return tree.Dominates(header, b) && slices.Contains(g.Succ.Of(b), header) }) {
				want := graphs.Where(g, func(b cfg.Block) bool { return b == header || tree.Has(b) && graphs.Reaches(&g.Succ, b, latch, header) })
				graphs.Same(t, "natural loop", latch, forest.Natural(latch, header), want)
				union = append(union, want...)
			}
			var listed, contained []cfg.Block
			if forest.IsHeader(header) {
				listed = slices.Sorted(slices.Values(forest.Blocks(forest.Of(header))))
				contained = graphs.Where(g, func(b cfg.Block) bool { return forest.Contains(forest.Of(header), b) })
			}
			slices.Sort(union)
			graphs.Same(t, "loop", header, listed, slices.Compact(union))
			graphs.Same(t, "Contains", header, contained, listed)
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
	graphs.Each(t, func(g *cfg.Graph) {
		var all []cfg.Block
		for _, component := range loop.Components(g) {
			a := component[0]
			graphs.Same(t, "component", a, component, graphs.Where(g, func(b cfg.Block) bool {
				return graphs.Reaches(&g.Succ, a, b, cfg.None) && graphs.Reaches(&g.Succ, b, a, cfg.None)
			}))
			all = append(all, component...)
		}
		graphs.Same(t, "blocks in components", 0, slices.Sorted(slices.Values(all)), graphs.Where(g, g.IsBlock))

		// Reducible means that no cycle is left once the back edges are gone, so peeling sources takes all.
		tree := dom.New(g)
		left := graphs.Where(g, tree.Has)
		for range g.Len() {
			before := slices.Clone(left)
			left = slices.DeleteFunc(left, func(b cfg.Block) bool {
				return !slices.ContainsFunc(g.Pred.Of(b), func(p cfg.Block) bool { return slices.Contains(before, p) && !tree.Dominates(b, p) })
			})
		}
		if edges := loop.New(g, tree).Irreducible; (len(edges) == 0) != (len(left) == 0) {
			t.Errorf("irreducible edges %v, but cycles remain among %v", edges, left)
		}
	})
}
