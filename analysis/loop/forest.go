// Package loop finds natural loops, their nesting, and the cycles that are no natural loops.
package loop

import (
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/dom"
	"quad/internal/dense"
)

// ID is a loop of a [Forest]. Loops are numbered in preorder, so the loops inside one follow it.
type ID int32

// None stands for the procedure outside all loops. It contains every block.
const None ID = 0

// Loop is the natural loops of all back edges to one header, taken as one.
type Loop struct {
	Header cfg.Block
	Parent ID
	Depth  int32 // 1 for an outermost loop
	Last   ID    // the last loop inside it, or itself
	Exits  int32 // the edges that leave it
	// Exiting is the block from which the edge leaves, where there is just one.
	Exiting cfg.Block
	skip    ID // an ancestor, spaced so that searching upward takes logarithmic time
}

// Edge is an edge of the flow graph.
type Edge struct{ From, To cfg.Block }

// Forest is the nest of a procedure's loops.
type Forest struct {
	Loops []Loop // indexed by ID; Loops[None] is the root
	// Irreducible lists the edges that close a cycle and yet are no back edges, because the cycle has
	// another way in. The graph is reducible if there is none.
	Irreducible []Edge

	graph     *cfg.Graph
	dom       *dom.Tree
	innermost []ID
	members   dense.Lists[ID, cfg.Block]
}

// New finds the loops of g, whose dominator tree is t.
func New(g *cfg.Graph, t *dom.Tree) *Forest {
	f := &Forest{graph: g, dom: t, innermost: dense.Make[ID](g.Arena, g.Len())}
	f.number(collapse(g, t))
	f.members = dense.Group(g.Arena, f.Len(), func(group *dense.Grouper[ID, cfg.Block]) {
		for _, b := range t.Order {
			group.Add(f.innermost[b], b)
		}
	})
	f.survey()
	return f
}

// survey goes over the edges for the exits of each loop, and for the cycles that are no loops.
func (f *Forest) survey() {
	leave := func(l ID, exits int32, from cfg.Block) {
		f.Loops[l].Exits += exits
		f.Loops[l].Exiting ^= from // a block that comes twice cancels, so one exit leaves just its own
	}
	for _, from := range f.dom.Order {
		l := f.Of(from)
		for _, to := range f.graph.Succ.Of(from) {
			if f.dom.Index(to) < f.dom.Index(from) && !f.dom.Dominates(to, from) {
				f.Irreducible = append(f.Irreducible, Edge{from, to})
			}
			if !f.Contains(l, to) { // it counts up to the outermost loop that it leaves, above which it is taken off again
				leave(l, 1, from)
				leave(f.Loops[f.Outermost(l, func(l ID) bool { return !f.Contains(l, to) })].Parent, -1, from)
			}
		}
	}
	for l := f.Len() - 1; l > None; l-- {
		leave(f.Loops[l].Parent, f.Loops[l].Exits, f.Loops[l].Exiting)
	}
}

// collapse walks back from each back edge, inner loops first, and shrinks each finished loop to its header.
// It gives the header of the loop directly around each block (Entry for none), and for each
// header the number of loops in its nest.
func collapse(g *cfg.Graph, t *dom.Tree) (around []cfg.Block, loops []ID) {
	around, loops = dense.Make[cfg.Block](g.Arena, g.Len()), dense.Make[ID](g.Arena, g.Len())
	merged := dense.Make[cfg.Block](g.Arena, g.Len()) // like around, with paths shortened
	var work []cfg.Block
	for _, header := range slices.Backward(t.Order) {
		for _, from := range g.Pred.Of(header) {
			if t.Dominates(header, from) {
				work, loops[header] = append(work, from), 1
			}
		}
		for len(work) > 0 {
			b := outermost(merged, work[len(work)-1])
			work = work[:len(work)-1]
			if b != header && t.Has(b) {
				around[b], merged[b] = header, header
				loops[header] += loops[b]
				work = append(work, g.Pred.Of(b)...)
			}
		}
	}
	return around, loops
}

func outermost(merged []cfg.Block, b cfg.Block) cfg.Block {
	for merged[b] != cfg.Entry {
		if above := merged[merged[b]]; above != cfg.Entry {
			merged[b] = above
		}
		b = merged[b]
	}
	return b
}

func (f *Forest) number(around []cfg.Block, loops []ID) {
	total := ID(1)
	for b, count := range loops {
		if around[b] == cfg.Entry {
			total += count
		}
	}
	f.Loops = dense.Make[Loop](f.graph.Arena, total)
	for _, b := range f.dom.Order {
		l := f.innermost[around[b]]
		if loops[b] > 0 {
			parent := &f.Loops[l]
			me := Loop{Header: b, Parent: l, Depth: parent.Depth + 1, skip: l}
			if skip := &f.Loops[parent.skip]; parent.Depth-skip.Depth == skip.Depth-f.Loops[skip.skip].Depth {
				me.skip = skip.skip
			}
			l = parent.Last + 1
			parent.Last += loops[b]
			me.Last = l
			f.Loops[l] = me
		}
		f.innermost[b] = l
	}
}

// Len is one more than the number of loops.
func (f *Forest) Len() ID { return ID(len(f.Loops)) }

// Of gives the innermost loop that contains b.
func (f *Forest) Of(b cfg.Block) ID { return f.innermost[b] }

// IsHeader reports whether a back edge leads to b.
func (f *Forest) IsHeader(b cfg.Block) bool { return f.Of(b) != None && f.Loops[f.Of(b)].Header == b }

// Encloses reports whether inner is l or lies inside it.
func (f *Forest) Encloses(l, inner ID) bool { return l <= inner && inner <= f.Loops[l].Last }

// Contains reports whether b is in l.
func (f *Forest) Contains(l ID, b cfg.Block) bool { return f.Encloses(l, f.innermost[b]) }

// Blocks lists the blocks of l, the header first, at no cost. The caller must not change the list.
func (f *Forest) Blocks(l ID) []cfg.Block { return f.members.Span(l, f.Loops[l].Last) }

// OwnBlocks lists the blocks of l that are in no inner loop, in the order of the dominator tree.
func (f *Forest) OwnBlocks(l ID) []cfg.Block { return f.members.Of(l) }

// Latches lists the blocks from which a back edge leads to the header of l.
func (f *Forest) Latches(l ID) []cfg.Block {
	return slices.DeleteFunc(slices.Clone(f.graph.Pred.Of(f.Loops[l].Header)), func(b cfg.Block) bool { return !f.Contains(l, b) })
}

// Outermost gives the outermost of l and the loops around it for which ok holds, or None if it fails for l.
// Where ok fails for a loop, it must fail for all around that one.
func (f *Forest) Outermost(l ID, ok func(ID) bool) ID {
	if l == None || !ok(l) {
		return None
	}
	for {
		switch me := &f.Loops[l]; {
		case me.skip != None && me.skip != me.Parent && ok(me.skip):
			l = me.skip
		case me.Parent != None && ok(me.Parent):
			l = me.Parent
		default:
			return l
		}
	}
}

// Natural lists in block order the natural loop of the one back edge from latch to header.
func (f *Forest) Natural(latch, header cfg.Block) []cfg.Block {
	blocks, seen := []cfg.Block{header}, map[cfg.Block]bool{header: true}
	for work := []cfg.Block{latch}; len(work) > 0; work = work[1:] {
		if b := work[0]; !seen[b] && f.dom.Has(b) {
			seen[b], blocks = true, append(blocks, b)
			work = append(work, f.graph.Pred.Of(b)...)
		}
	}
	slices.Sort(blocks)
	return blocks
}
