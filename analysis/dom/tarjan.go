package dom

import (
	"quad/analysis/cfg"
	"quad/internal/dense"
)

// This file follows Lengauer and Tarjan, "A Fast Algorithm for Finding Dominators in a Flowgraph" (1979),
// in the version with path compression alone. Vertices are depth-first numbers from 1; 0 is none.

type vertex struct {
	block    cfg.Block
	parent   int32 // in the depth-first tree
	semi     int32
	idom     int32
	ancestor int32 // in the forest of vertices done so far
	label    int32 // the vertex of least semi on the compressed path to ancestor
	bucket   int32 // the first vertex whose semidominator this is
	next     int32 // in the same bucket
}

type search struct {
	vertices  []vertex
	numberOf  []int32 // of each block
	postorder []cfg.Block
	path      []int32
}

// depthFirst takes successors last first, so that reverse postorder stays close to the order of the text.
func depthFirst(g *cfg.Graph, root cfg.Block, succ *cfg.Edges) *search {
	n := g.Len()
	s := &search{vertices: dense.Make[vertex](g.Arena, n+1)[:1], numberOf: dense.Make[int32](g.Arena, n), postorder: dense.Room[cfg.Block](g.Arena, n)}
	left := dense.Make[int32](g.Arena, n+1) // successors that each vertex has yet to try
	visit := func(b cfg.Block, parent int32) int32 {
		v := int32(len(s.vertices))
		s.numberOf[b], left[v] = v, int32(len(succ.Of(b)))
		s.vertices = append(s.vertices, vertex{block: b, parent: parent, semi: v, label: v})
		return v
	}
	for v := visit(root, 0); v != 0; {
		b := s.vertices[v].block
		if left[v] == 0 {
			s.postorder = append(s.postorder, b)
			v = s.vertices[v].parent
			continue
		}
		left[v]--
		if to := succ.Of(b)[left[v]]; s.numberOf[to] == 0 {
			v = visit(to, v)
		}
	}
	return s
}

func (s *search) findIdoms(pred *cfg.Edges) {
	vs := s.vertices
	for w := int32(len(vs)) - 1; w > 1; w-- {
		for _, from := range pred.Of(vs[w].block) {
			if v := s.numberOf[from]; v != 0 {
				vs[w].semi = min(vs[w].semi, vs[s.eval(v)].semi)
			}
		}
		semi, parent := vs[w].semi, vs[w].parent
		vs[w].next, vs[semi].bucket = vs[semi].bucket, w
		vs[w].ancestor = parent
		for v := vs[parent].bucket; v != 0; v = vs[v].next {
			vs[v].idom = s.eval(v)
			if vs[vs[v].idom].semi >= vs[v].semi {
				vs[v].idom = parent
			}
		}
		vs[parent].bucket = 0
	}
	for w := 2; w < len(vs); w++ {
		if vs[w].idom != vs[w].semi {
			vs[w].idom = vs[vs[w].idom].idom
		}
	}
}

// eval gives the vertex of least semi between v and the root of its tree in the forest, that root aside.
func (s *search) eval(v int32) int32 {
	vs := s.vertices
	if vs[vs[v].ancestor].ancestor == 0 {
		return vs[v].label
	}
	s.path = s.path[:0]
	for u := v; vs[vs[u].ancestor].ancestor != 0; u = vs[u].ancestor {
		s.path = append(s.path, u)
	}
	for i := len(s.path) - 1; i >= 0; i-- {
		u := &vs[s.path[i]]
		above := &vs[u.ancestor]
		if vs[above.label].semi < vs[u.label].semi {
			u.label = above.label
		}
		u.ancestor = above.ancestor
	}
	return vs[v].label
}
