package report

import (
	"slices"
	"strconv"

	"quad/analysis/cfg"
	"quad/analysis/dom"
	"quad/analysis/loop"
	"quad/ir"
)

const unreachable = "unreachable"

func (p *procedure) showBlocks(d *document) {
	d.table("Block", "Place", "Predecessors", "Successors")
	for b := range p.blocks {
		name := p.name(b)
		if !p.Dom().Has(b) {
			name += " (" + unreachable + ")"
		}
		d.row(name, p.span(b), p.list(p.g.Pred.Of(b)), p.list(slices.Sorted(slices.Values(p.g.Succ.Of(b)))))
	}
}

// edges yields the edges between blocks, in block order.
func (p *procedure) edges(yield func(from, to cfg.Block) bool) {
	for from := range p.blocks {
		for _, to := range p.onlyBlocks(p.g.Succ.Of(from)) {
			if !yield(from, to) {
				return
			}
		}
	}
}

// backEdges yields the back edges, ordered by their headers.
func (p *procedure) backEdges(yield func(latch, header cfg.Block) bool) {
	for header := range p.blocks {
		for _, from := range p.g.Pred.Of(header) {
			if p.Dom().Dominates(header, from) && !yield(from, header) {
				return
			}
		}
	}
}

// The conditions under which control takes an edge.
const (
	whenTrue      = "true"
	whenFalse     = "false"
	whenException = "exception"
)

// condition says when control takes an edge, or is "" if there is no choice.
func (p *procedure) condition(from, to cfg.Block) string {
	way := p.g.Way(from, to)
	switch {
	case way == cfg.Throws:
		return whenException
	case !p.hasCode() || from == cfg.Entry || way == cfg.Falls|cfg.Jumps || p.Quads[p.g.Last(from)].Op != ir.If:
		return ""
	case (way == cfg.Jumps) != p.Quads[p.g.Last(from)].Negated:
		return whenTrue
	}
	return whenFalse
}

func (p *procedure) showEdges(d *document) {
	var rows [][]string
	for from, to := range p.edges {
		class, why := p.Dom().Class(from, to), "neither dominates the other"
		switch {
		case !p.Dom().Has(from):
			why = p.name(from) + " is " + unreachable
		case class == dom.Back:
			why = p.name(to) + " dominates " + p.name(from)
		case class == dom.Forward:
			why = p.name(from) + " dominates " + p.name(to)
		}
		rows = append(rows, []string{p.arrow(from, to), class.String(), why, p.condition(from, to)})
	}
	d.tableOr("No edge joins two blocks.", rows, "Edge", "Class", "Because", "Taken on")
}

// children lists the nodes directly below b in a tree, in block order.
func children(t *dom.Tree, b cfg.Block) []cfg.Block {
	var below []cfg.Block
	for rest := t.Subtree(b); len(rest) > 1; rest = rest[len(t.Subtree(rest[1])):] {
		below = append(below, rest[1])
	}
	slices.Sort(below)
	return below
}

// setsOf gives a function that lists the set of a block in a tree, as [dom.Tree.Set] does. The sets are the bulk of
// a large report, and neighbours differ little, so it changes the last list, which it hands out again.
func setsOf(t *dom.Tree) func(cfg.Block) []cfg.Block {
	var set []cfg.Block
	last := t.Order[0]
	return func(b cfg.Block) []cfg.Block {
		const mostChanges = 16 // each may shift the whole list
		if !t.Has(b) || b == t.Order[0] {
			return nil
		}
		from, to := last, b
		last = b
		for changes := 0; from != to; changes++ {
			if changes == mostChanges {
				set = t.Set(b)
				break
			}
			if t.Depth(from) > t.Depth(to) {
				i, _ := slices.BinarySearch(set, from)
				set, from = slices.Delete(set, i, i+1), t.Idom(from)
			} else {
				i, _ := slices.BinarySearch(set, to)
				set, to = slices.Insert(set, i, to), t.Idom(to)
			}
		}
		return set
	}
}

func (p *procedure) showTree(d *document, t *dom.Tree, symbol, outside string) {
	sets := setsOf(t)
	d.table("Set", "Immediate", "Children in the tree")
	for b := range p.blocks {
		immediate := outside
		if t.Has(b) {
			immediate = p.name(t.Idom(b))
		}
		if !d.row(symbol+"("+p.name(b)+") = "+p.set(sets(b)), immediate, p.list(p.onlyBlocks(children(t, b)))) {
			return
		}
	}
}

// exitDominators lists the blocks that every path to the exit passes.
func (p *procedure) exitDominators() []cfg.Block { return p.onlyBlocks(p.Dom().Set(p.g.Exit())) }

func (p *procedure) showDominators(d *document) {
	p.showTree(d, p.Dom(), "D", unreachable)
	if exit := p.g.Exit(); p.Dom().Has(exit) {
		d.row("D(exit) = "+p.set(p.exitDominators()), p.name(p.Dom().Idom(exit)), "")
	}
}

const noExit = "No path leads to the exit, so no block has post-dominators."

func (p *procedure) showPostDominators(d *document) {
	if len(p.PostDom().Order) == 1 {
		d.say(noExit)
		return
	}
	p.showTree(d, p.PostDom(), "PD", "never reaches the exit")
}

func (p *procedure) showFrontiers(d *document) {
	frontiers := p.Frontiers()
	d.table("Block", "Frontier")
	for b := range p.blocks {
		if !d.row(p.name(b), p.set(frontiers.Of(b))) {
			return
		}
	}
}

// naturalLoop lists the natural loop of a back edge in block order.
func (p *procedure) naturalLoop(latch, header cfg.Block) []cfg.Block {
	loops := p.Loops()
	for _, from := range p.g.Pred.Of(header) {
		if from != latch && p.Dom().Dominates(header, from) {
			return loops.Natural(latch, header)
		}
	}
	return p.onlyBlocks(loops.Blocks(loops.Of(header)))
}

// outerHeader gives the header of the loop around the one that b heads, or None.
func (p *procedure) outerHeader(header cfg.Block) cfg.Block {
	loops := p.Loops()
	if parent := loops.Loops[loops.Of(header)].Parent; parent != loop.None {
		return loops.Loops[parent].Header
	}
	return cfg.None
}

// depth is the number of loops around b, where those with one header count once.
func (p *procedure) depth(b cfg.Block) int { return int(p.Loops().Loops[p.Loops().Of(b)].Depth) }

func (p *procedure) showLoops(d *document) {
	if p.Loops().Len() == 1 {
		d.say("There is no back edge, and so no natural loop.")
	} else {
		d.table("Back edge", "Header", "Depth", "Inside", "Blocks")
	}
	for latch, header := range p.backEdges {
		depth, blocks := strconv.Itoa(p.depth(header)), p.set(p.naturalLoop(latch, header))
		if !d.row(p.arrow(latch, header), p.name(header), depth, p.name(p.outerHeader(header)), blocks) {
			return
		}
	}
	if edges := p.Loops().Irreducible(); len(edges) > 0 {
		arrows := each(edges, func(e loop.Edge) string { return p.arrow(e.From, e.To) })
		d.say("The graph is irreducible: a cycle with more than one way in is closed by %s.", someOf(arrows))
	} else {
		d.say("The graph is reducible.")
	}
}

func (p *procedure) showComponents(d *document) {
	d.table("Cycle", "Blocks")
	for _, blocks := range loop.Components(p.g) {
		cycle := "no"
		if len(blocks) > 1 || slices.Contains(p.g.Succ.Of(blocks[0]), blocks[0]) {
			cycle = "yes"
		}
		d.row(cycle, p.set(blocks))
	}
}
