package report

import (
	"slices"
	"strconv"
	"strings"

	"quad/analysis"
	"quad/analysis/cfg"
	"quad/analysis/dataflow"
)

// The lectures' methods take quadratic space and more, so they are run up to these sizes only.
const (
	mostWorkedBlocks     = 200
	mostSolvedStatements = 5000
)

// workable reports whether the procedure is small enough for worked steps, and says so if it is not.
func (p *procedure) workable(d *document) bool {
	if p.blockCount() > mostWorkedBlocks || p.End() > mostSolvedStatements {
		d.say("Steps are worked for up to %d blocks and %d statements, so here is the answer alone.", mostWorkedBlocks, mostSolvedStatements)
		return false
	}
	return true
}

func (p *procedure) leaderSteps(d *document) {
	if !p.hasCode() {
		return
	}
	d.table("Leader", "Block", "Because")
	for b := range p.blocks {
		d.row(p.place(p.g.First(b)), p.name(b), strings.Join(p.leaderReasons(b), "; "))
	}
}

// LeaderReasons says which rules make the first statement of a block a leader. A sketch must not be asked.
func LeaderReasons(snap *analysis.Snapshot, proc int, b cfg.Block) []string {
	return newProcedure(snap, proc).leaderReasons(b)
}

func (p *procedure) leaderReasons(b cfg.Block) []string {
	why, before := p.g.Leader(b), p.g.First(b)-1
	if why == 0 {
		return []string{"no leader: nothing jumps here, and " + p.place(before) + " does not go on"}
	}
	var reasons []string
	if why&cfg.FirstStatement != 0 {
		reasons = append(reasons, "the first statement")
	}
	if why&cfg.JumpTarget != 0 {
		jumps := slices.DeleteFunc(slices.Clone(p.g.Pred.Of(b)), func(from cfg.Block) bool { return p.g.Way(from, b)&cfg.Jumps == 0 })
		places := each(jumps[:min(len(jumps), 3)], func(from cfg.Block) string { return p.place(p.g.Last(from)) })
		reasons = append(reasons, "the target of the jump at "+cutList(places, len(jumps)))
	}
	if why&cfg.AfterBranch != 0 {
		reasons = append(reasons, "follows the conditional jump at "+p.place(before))
	}
	if why&cfg.AfterCall != 0 {
		reasons = append(reasons, "follows the call at "+p.place(before)+", which may throw")
	}
	if why&cfg.Handler != 0 {
		reasons = append(reasons, "opens a handler")
	}
	if why&cfg.AfterHandler != 0 {
		reasons = append(reasons, "follows a handler")
	}
	return reasons
}

func (p *procedure) blockSet(set dataflow.Set) string {
	return p.set(dataflow.Members[cfg.Block](set))
}

func (p *procedure) dominatorSteps(d *document) {
	if !p.workable(d) {
		return
	}
	problem := dataflow.Dominators(p.g)
	rounds := problem.Solve()
	if len(problem.Blocks) == 0 {
		return
	}
	d.say("D(n) = {n} ∪ (∩ D(p) over the predecessors p of n). N is the set of all reachable blocks.")
	head := []string{"n", "Predecessors", "Start"}
	for i := 1; i < len(rounds); i++ {
		head = append(head, "Round "+strconv.Itoa(i))
	}
	d.table(head...)
	for _, b := range problem.Blocks {
		row := []string{p.name(b), p.list(p.g.Pred.Of(b)), "N"}
		if p.g.Pred.Of(b)[0] == cfg.Entry {
			row[2] = p.set([]cfg.Block{b})
		}
		for _, round := range rounds[1:] {
			row = append(row, p.blockSet(round.Out[b]))
		}
		d.row(row...)
	}
	d.say("Round %d changes nothing.", len(rounds)-1)
	p.immediateSteps(d, problem.Blocks, rounds.Final().Out)
}

func (p *procedure) immediateSteps(d *document, blocks []cfg.Block, dominators []dataflow.Set) {
	d.say("The immediate dominator is what is left of D(n) − {n} when each member has struck out its own strict dominators.")
	d.table("n", "D(n) − {n}", "Left", "Struck out")
	for _, b := range blocks {
		idom, strikes := dataflow.Immediate(dominators, b)
		struck := each(strikes, func(s dataflow.Strike) string { return p.list(s.Struck) + " by " + p.name(s.By) })
		d.row(p.name(b), p.blockSet(dominators[b].Clone().Clear(uint(b))), p.name(idom), strings.Join(struck, "; "))
	}
}

func (p *procedure) loopSteps(d *document) {
	if p.Loops().Len() == 1 || !p.workable(d) {
		return
	}
	dominators := dataflow.Dominators(p.g).Solve().Final().Out
	for latch, header := range p.backEdges {
		d.caption("%s is a back edge: %s is in D(%s) = %s.", p.arrow(latch, header), p.name(header), p.name(latch), p.blockSet(dominators[latch]))
		members := slices.Compact([]cfg.Block{header, latch})
		d.table("Step", "Adds", "Loop")
		d.row("the edge's ends", p.list(members), p.set(p.onlyBlocks(members)))
		for _, step := range dataflow.GrowLoop(p.g, dominators, latch, header) {
			members = append(members, step.Added...)
			if !d.row("predecessors of "+p.name(step.From), p.list(step.Added), p.set(p.onlyBlocks(members))) {
				return
			}
		}
	}
}
