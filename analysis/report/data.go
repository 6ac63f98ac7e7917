package report

import (
	"fmt"
	"slices"
	"strconv"

	"quad/analysis/dataflow"
	"quad/analysis/report/markup"
	"quad/ir"
)

// equations is a data-flow problem with the words for it.
type equations struct {
	*dataflow.Problem
	gen, kill, result string
	law, start        string
	spell             func(member int32) string
	sorted            bool // members are listed by their spelling, not by their number
}

func (e equations) members(set dataflow.Set) []string {
	members := each(dataflow.Members[int32](set), e.spell)
	if e.sorted {
		slices.Sort(members)
	}
	return members
}

const forwardRounds = "; a round goes from the first block to the last."

func (p *procedure) liveness() equations {
	return equations{
		Problem: p.code().Liveness(), gen: "use", kill: "def", result: "in",
		law:   "out(B) = ∪ in(S) over the successors S of B, and in(B) = use(B) ∪ (out(B) − def(B)).",
		start: "Sets start empty; a round goes from the last block to the first.",
		spell: func(x int32) string { return p.Vars[x].Name }, sorted: true,
	}
}

func definitionName(index int32) string { return "d" + strconv.Itoa(int(index)+1) }

// reaching also gives the statement of each definition.
func (p *procedure) reaching() (equations, []ir.Stmt) {
	problem, definitions := p.code().Reaching()
	return equations{
		Problem: problem, gen: "gen", kill: "kill", result: "out",
		law:   "in(B) = ∪ out(P) over the predecessors P of B, and out(B) = gen(B) ∪ (in(B) − kill(B)).",
		start: "Sets start empty" + forwardRounds,
		spell: definitionName,
	}, definitions
}

func (p *procedure) available() equations {
	problem, first := p.code().Available()
	spelled := each(first, func(s ir.Stmt) string { return p.file.SpellValue(p.index, p.Quads[s]) })
	return equations{
		Problem: problem, gen: "gen", kill: "kill", result: "out",
		law:   "in(B) = ∩ out(P) over the predecessors P of B, and out(B) = gen(B) ∪ (in(B) − kill(B)).",
		start: "Sets start full, and nothing is available at the entry" + forwardRounds,
		spell: func(i int32) string { return spelled[i] },
	}
}

// showRounds writes the equations and their rounds.
func (p *procedure) showRounds(d *document, e equations, rounds dataflow.Solution) {
	d.caption("%s", e.law)
	d.say("%s", e.start)
	p.showSets(d, e, e.gen, e.kill, e.Gen, e.Kill)
	for i := 1; i < len(rounds); i++ {
		if round := rounds[i]; i == len(rounds)-1 {
			d.caption("Round %d changes no %s set, so it is the answer:", i, e.result)
		} else {
			d.caption("Round %d:", i)
			p.showSets(d, e, "in", "out", round.In, round.Out)
		}
	}
}

func (p *procedure) showSets(d *document, e equations, left, right string, lefts, rights []dataflow.Set) {
	d.table("Block", left, right)
	for _, b := range e.Blocks {
		if !d.row(p.name(b), markup.Set(e.members(lefts[b])), markup.Set(e.members(rights[b]))) {
			return
		}
	}
}

func (p *procedure) solve(d *document, e equations) {
	rounds := e.Solve()
	if d.steps && p.workable(d) {
		p.showRounds(d, e, rounds)
	}
	p.showSets(d, e, "in", "out", rounds.Final().In, rounds.Final().Out)
}

// unsolvable says why the procedure gets no sets of definitions or expressions, or is "".
func (p *procedure) unsolvable() string {
	if p.End() <= mostSolvedStatements {
		return ""
	}
	return fmt.Sprintf("These sets are listed for up to %d statements, and there are %d.", mostSolvedStatements, p.End())
}

func (p *procedure) liveSteps(d *document) {
	if p.workable(d) {
		e := p.liveness()
		p.showRounds(d, e, e.Solve())
	}
}

func (p *procedure) showLive(d *document) {
	d.table("Block", "in", "out")
	for b := range p.blocks {
		if !d.row(p.name(b), p.varSet(p.live().In(b)), p.varSet(p.live().Out(b))) {
			return
		}
	}
}

// liveStatements yields each statement with what is live before it and after it.
func (p *procedure) liveStatements(yield func(s ir.Stmt, sets [][]ir.Var) bool) {
	for b := range p.blocks {
		sets := p.live().Within(b)
		for i := range len(sets) - 1 {
			if !yield(p.g.First(b)+ir.Stmt(i), sets[i:i+2]) {
				return
			}
		}
	}
}

func (p *procedure) showStatements(d *document) {
	d.table("Block", "Place", "Statement", "in", "out")
	for s, sets := range p.liveStatements {
		if !d.row(p.name(p.g.BlockOf(s)), p.place(s), p.text(s), p.varSet(sets[0]), p.varSet(sets[1])) {
			return
		}
	}
}

func (p *procedure) showReaching(d *document) {
	if why := p.unsolvable(); why != "" {
		d.say("%s The use-definition chains have no such limit.", why)
		return
	}
	e, definitions := p.reaching()
	var rows [][]string
	for i, s := range definitions {
		rows = append(rows, []string{definitionName(int32(i)), p.name(p.g.BlockOf(s)), p.place(s), p.text(s)})
	}
	if d.tableOr("Nothing is assigned.", rows, "Definition", "Block", "Place", "Statement"); len(rows) > 0 {
		p.solve(d, e)
	}
}

func (p *procedure) showAvailable(d *document) {
	if why := p.unsolvable(); why != "" {
		d.say("%s", why)
		return
	}
	p.solve(d, p.available())
}
