package report

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"quad/analysis"
)

// Options says what a report holds.
type Options struct {
	Show     []string // names of [Parts], or "all"; by default the usual ones
	Proc     string   // only the procedure of this name
	Line     *int     // only the procedure at this line, from 0
	Steps    bool     // work each answer out by the lectures' method
	Markdown bool
}

// part is one section of a report.
type part struct {
	name, title string
	when        occasion
	needsCode   bool // a sketch has no such part
	steps, show func(*procedure, *document)
}

// occasion says when a part is shown without being named.
type occasion uint8

const (
	always occasion = iota
	withSteps
	never
)

var parts = []part{
	{"blocks", "Blocks", always, false, (*procedure).leaderSteps, (*procedure).showBlocks},
	{"edges", "Edges", always, false, nil, (*procedure).showEdges},
	{"dom", "Dominators", always, false, (*procedure).dominatorSteps, (*procedure).showDominators},
	{"postdom", "Post-dominators", always, false, nil, (*procedure).showPostDominators},
	{"frontiers", "Dominance frontiers", always, false, nil, (*procedure).showFrontiers},
	{"loops", "Natural loops", always, false, (*procedure).loopSteps, (*procedure).showLoops},
	{"sccs", "Strongly connected components", always, false, nil, (*procedure).showComponents},
	{"live", "Live variables", always, true, (*procedure).liveSteps, (*procedure).showLive},
	{"statements", "Live variables at each statement", never, true, nil, (*procedure).showStatements},
	{"reaching", "Reaching definitions", withSteps, true, nil, (*procedure).showReaching},
	{"available", "Available expressions", withSteps, true, nil, (*procedure).showAvailable},
	{"chains", "Use-definition chains", always, true, nil, (*procedure).showChains},
	{"dag", "DAGs", withSteps, true, nil, (*procedure).showDAGs},
}

// Parts lists the names that [Options.Show] may hold.
func Parts() []string {
	return append(each(parts, func(p part) string { return p.name }), "all")
}

// choose gives the parts to show, and the indexes of the procedures.
func (o Options) choose(snap *analysis.Snapshot) ([]part, []int, error) {
	for _, name := range o.Show {
		if !slices.Contains(Parts(), name) {
			return nil, nil, fmt.Errorf("there is no part %q; choose from %s", name, strings.Join(Parts(), ", "))
		}
	}
	indexes, err := choose(snap, o.Proc, o.Line)
	return slices.DeleteFunc(slices.Clone(parts), func(p part) bool {
		if len(o.Show) == 0 {
			return p.when == never || p.when == withSteps && !o.Steps
		}
		return !slices.Contains(o.Show, p.name) && !slices.Contains(o.Show, "all")
	}), indexes, err
}

// Analyze writes the readable report. It works out only what it shows.
func Analyze(ctx context.Context, w io.Writer, snap *analysis.Snapshot, o Options) error {
	chosen, indexes, err := o.choose(snap)
	if err != nil {
		return err
	}
	d := &document{output: output{ctx, bufio.NewWriter(w)}, markdown: o.Markdown, steps: o.Steps}
	for _, i := range indexes {
		newProcedure(snap, i).nameAll().show(d, chosen, len(o.Show) > 0)
	}
	d.flush()
	return d.finish()
}

func (p *procedure) show(d *document, chosen []part, byName bool) {
	if p.Name != "" || len(p.file.Program().Procedures) > 1 {
		d.heading(1, title(p.Procedure))
	}
	if p.Broken {
		d.say("This code has errors, so what follows may be incomplete.")
	}
	if p.blockCount() == 0 {
		d.say("There are no statements.")
		return
	}
	for _, part := range chosen {
		switch possible := p.hasCode() || !part.needsCode; {
		case d.stopped():
			return
		case possible:
			d.heading(2, part.title)
			if d.steps && part.steps != nil {
				part.steps(p, d)
			}
			part.show(p, d)
		case byName:
			d.heading(2, part.title)
			d.say("A sketch has no code.")
		}
	}
}
