package topic

import (
	"slices"

	"quad/analysis/cfg"
	"quad/analysis/dataflow"
	"quad/analysis/loop"
	"quad/analysis/report/markup"
	"quad/analysis/report/model"
	"quad/internal/message"
)

var (
	_ = register(Topic{Name: "loops", Title: message.New("topic.loops", "Natural loops"), Rank: 60, Usual: true, Items: loops})

	backEdgeTitle = message.New("loops.back-edge", "Back edge")
	headerTitle   = message.New("loops.header", "Header")
	depthTitle    = message.New("loops.depth", "Depth")
	insideTitle   = message.New("loops.inside", "Inside")
	noLoops       = message.New("loops.none", "There is no back edge, and so no natural loop.")
	reducible     = message.New("loops.reducible", "The graph is reducible.")
	irreducible   = message.New("loops.irreducible", "The graph is irreducible: a cycle with more than one way in is closed by {edges}.")

	isBackEdge     = message.New("loops.is-back-edge", "{edge} is a back edge: {header} is in D({latch}) = {set}.")
	addsTitle      = message.New("loops.adds", "Adds")
	loopTitle      = message.New("loops.loop", "Loop")
	edgeEnds       = message.New("loops.ends", "the edge's ends")
	predecessorsOf = message.New("loops.predecessors", "predecessors of {block}")
	loopStepsCut   = message.New("loops.steps-cut", "The steps of {n} more {n|loop|loops} are left out. The command 'quad analyze --steps --full' writes them.")
)

func loops(p *Procedure) (items []model.Item) {
	forest := p.Loops()
	var backEdges []edge
	for _, header := range p.Blocks() {
		for _, latch := range p.g.Pred.Of(header) {
			if p.Dom().Dominates(header, latch) {
				backEdges = append(backEdges, edge{latch, header})
			}
		}
	}
	if len(backEdges) > 0 {
		items = p.worked(func() []model.Item { return p.loopSteps(backEdges) })
	}
	verdict := model.Say(reducible)
	if closing := forest.Irreducible; len(closing) > 0 {
		verdict = model.Say(irreducible, markup.SomeOf(markup.Each(closing, func(e loop.Edge) string { return p.edge(edge{e.From, e.To}).String() })))
	}
	return append(items,
		model.Table[edge]{Key: "loops", Rows: backEdges, Subject: p.edge, Empty: noLoops, Columns: []model.Column[edge]{
			{Title: backEdgeTitle, Key: "backEdge", Value: p.edge},
			{Title: headerTitle, Key: "header", Name: "header", Value: func(e edge) model.Value { return p.node(e.to) }},
			{Title: depthTitle, Key: "depth", Name: "depth", Value: func(e edge) model.Value { return model.Number(p.LoopDepth(e.to)) }},
			{Title: insideTitle, Key: "inside", Name: "inside", Value: p.outerHeader},
			{Title: blocksTitle, Key: "blocks", Name: "loop", Value: p.naturalLoop},
		}},
		verdict,
		model.Fact{Key: "reducible", Name: "reducible", Value: func() model.Value { return model.Flag(len(forest.Irreducible) == 0) }},
		model.Fact{Name: "back-edges", Value: func() model.Value { return model.Set(markup.Each(backEdges, p.edge)) }},
	)
}

func (p *Procedure) naturalLoop(e edge) model.Value {
	forest := p.Loops()
	if l := forest.Of(e.to); len(forest.Latches(l)) == 1 {
		return p.set(p.OnlyBlocks(forest.Blocks(l)))
	}
	return p.set(forest.Natural(e.from, e.to))
}

// outerHeader gives the header of the loop around that of a back edge, or nil.
func (p *Procedure) outerHeader(e edge) model.Value {
	forest := p.Loops()
	if parent := forest.Loops[forest.Of(e.to)].Parent; parent != loop.None {
		return p.node(forest.Loops[parent].Header)
	}
	return nil
}

// mostLoopSteps bounds the rows of all loops together. Each lists its loop so far, so a deep nest takes cubic space.
const mostLoopSteps = 500

func (p *Procedure) loopSteps(backEdges []edge) (items []model.Item) {
	dominators := dataflow.Dominators(p.g).Solve().Final().Out
	room := mostLoopSteps
	for i, e := range backEdges {
		if room <= 0 && !p.Full {
			return append(items, model.Omit(loopStepsCut, len(backEdges)-i))
		}
		room -= len(model.Members(p.naturalLoop(e)))
		// A section, so that only one loop's steps are held at a time.
		items = append(items, model.Section{Items: func() []model.Item {
			members := slices.Compact([]cfg.Block{e.to, e.from})
			rows := [][]model.Value{{edgeEnds, p.list(members), p.set(p.OnlyBlocks(members))}}
			for _, step := range dataflow.GrowLoop(p.g, dominators, e.from, e.to) {
				members = append(members, step.Added...)
				rows = append(rows, []model.Value{predecessorsOf.With(p.node(step.From)), p.list(step.Added), p.set(p.OnlyBlocks(members))})
			}
			why := model.Introduce(isBackEdge, p.edge(e), p.node(e.to), p.node(e.from), p.blockSet(dominators[e.from]))
			return []model.Item{why, model.Grid(rows, stepTitle, addsTitle, loopTitle)}
		}})
	}
	return items
}
