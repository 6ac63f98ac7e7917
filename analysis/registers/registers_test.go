package registers

import (
	"math/rand/v2"
	"slices"
	"testing"

	"quad/ir"
)

// colourable tries every way to give k registers to the nodes after those that have one.
func colourable(g *Graph, given []int, k int) bool {
	n := len(given)
	for r := 0; r < k && n < len(g.Vars); r++ {
		clash := slices.ContainsFunc(g.Neighbours[n], func(m int32) bool { return int(m) < n && given[m] == r })
		if !clash && colourable(g, append(given, r), k) {
			return true
		}
	}
	return n == len(g.Vars)
}

// wrongRemoval finds a step of simplifying that misstates its degree, or takes a candidate for spilling while
// another node is easy or costs less for its degree. It gives -1 if there is none.
func wrongRemoval(g *Graph, c Colouring) int {
	gone := map[int32]bool{}
	degree := func(n int32) int {
		return len(slices.DeleteFunc(slices.Clone(g.Neighbours[n]), func(m int32) bool { return gone[m] }))
	}
	for i, r := range c.Stack {
		better := func(other Removal) bool {
			d := degree(other.Node)
			return d < c.K || g.Cost[other.Node]*float64(r.Degree) < g.Cost[r.Node]*float64(d)
		}
		if r.Degree != degree(r.Node) || r.Degree >= c.K && slices.ContainsFunc(c.Stack[i:], better) {
			return i
		}
		gone[r.Node] = true
	}
	return -1
}

func TestColouringSpillsOnlyWhereItMust(t *testing.T) {
	searched := 0
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 0))
		n := int32(random.IntN(10))
		g := &Graph{Vars: make([]ir.Var, n), Neighbours: make([][]int32, n)}
		for a := range n {
			g.Cost = append(g.Cost, float64(random.IntN(5)))
			for b := range a {
				if random.IntN(2) == 0 {
					g.Neighbours[a], g.Neighbours[b] = append(g.Neighbours[a], b), append(g.Neighbours[b], a)
				}
			}
		}
		fewest, least := g.Fewest()
		if least != fewest.K || slices.Contains(fewest.Register, Spilled) || least > 0 && colourable(g, nil, least-1) {
			t.Fatalf("seed %d: at least %d, and %+v", seed, least, fewest)
		}
		for _, c := range []Colouring{fewest, g.Colour(1), g.Colour(2), g.Colour(3), g.Colour(4)} {
			clash := slices.ContainsFunc(g.Edges(), func(e [2]int32) bool { return c.Register[e[0]] == c.Register[e[1]] && c.Register[e[0]] != Spilled })
			if clash || n > 0 && slices.Max(c.Register) >= c.K || slices.Contains(c.Register, Spilled) != (c.K < least) || len(c.Stack) != int(n) {
				t.Fatalf("seed %d: %+v for %v", seed, c, g.Neighbours)
			}
			if at := wrongRemoval(g, c); at >= 0 {
				t.Fatalf("seed %d: removal %d of %+v for %v with the costs %v", seed, at, c, g.Neighbours, g.Cost)
			}
			if !slices.Equal(c.Register, c.Selected) {
				searched++
			}
		}
	}
	if searched == 0 {
		t.Error("no colouring needed the search")
	}
}
