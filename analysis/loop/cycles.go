package loop

import (
	"slices"

	"quad/analysis/cfg"
)

// Components gives the strongly connected components of the blocks, unreachable ones too.
// Each is in block order, and they are ordered by their first blocks.
func Components(g *cfg.Graph) [][]cfg.Block {
	components := ComponentsInOrder(g)
	slices.SortFunc(components, func(a, b []cfg.Block) int { return int(a[0] - b[0]) })
	return components
}

// ComponentsInOrder gives the components so that no edge leads to an earlier one, by Kosaraju's method.
func ComponentsInOrder(g *cfg.Graph) [][]cfg.Block {
	taken := make([]bool, g.Len())
	blocks := make([]cfg.Block, 0, g.Len())
	var components [][]cfg.Block
	for _, root := range slices.Backward(postorder(g)) {
		if taken[root] || !g.IsBlock(root) {
			continue
		}
		start := len(blocks)
		taken[root], blocks = true, append(blocks, root)
		for i := start; i < len(blocks); i++ {
			for _, from := range g.Pred.Of(blocks[i]) {
				if !taken[from] && g.IsBlock(from) {
					taken[from], blocks = true, append(blocks, from)
				}
			}
		}
		slices.Sort(blocks[start:])
		components = append(components, slices.Clip(blocks[start:]))
	}
	return components
}

// postorder searches from every node in turn.
func postorder(g *cfg.Graph) []cfg.Block {
	order := make([]cfg.Block, 0, g.Len())
	seen, tried := make([]bool, g.Len()), make([]int32, g.Len())
	var path []cfg.Block
	for root := range g.Len() {
		if !seen[root] {
			seen[root], path = true, append(path, root)
		}
		for len(path) > 0 {
			b := path[len(path)-1]
			if int(tried[b]) == len(g.Succ.Of(b)) {
				order, path = append(order, b), path[:len(path)-1]
				continue
			}
			if to := g.Succ.Of(b)[tried[b]]; !seen[to] {
				seen[to], path = true, append(path, to)
			}
			tried[b]++
		}
	}
	return order
}
