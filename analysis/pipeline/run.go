package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"quad/analysis"
	"quad/analysis/facts"
	"quad/analysis/rule"
	"quad/internal/parallel"
	"quad/ir"
	"quad/ir/edit"
)

// Options says what to run.
type Options struct {
	Passes    []string // to run once each, in this order; without any, all up to Level run until nothing changes
	Level     Level
	Exact     bool    // assume that arithmetic never overflows or rounds
	Procedure *string // if set, only the procedure of this name is rewritten
	OnStep    func(Step)
}

// stepsAllowed stops rules that would undo each other for ever. Each step is right by itself, so stopping is safe.
const stepsAllowed = 2000

// cascadeAllowed keeps a run linear where each step of a rule makes way for one more, as along a nest of loops.
const cascadeAllowed = 24

type runner struct {
	Options
	snapshot *analysis.Snapshot
	steps    int
	stepsOf  map[*rule.Rule]int
	longest  int // the most statements that the file may grow to
}

// A program grows to at most three times its length. Labels are lines too, so statements get less, but a small
// program may always grow by a screenful.
func longest(statements int) int { return max(statements*5/2, statements+60) }

// Run optimises a file. Procedures that have an error stay as they are.
func Run(ctx context.Context, snapshot *analysis.Snapshot, o Options) (*analysis.Snapshot, error) {
	r := &runner{Options: o, snapshot: snapshot, stepsOf: map[*rule.Rule]int{}, longest: longest(length(snapshot.Facts()))}
	passes, err := Named(o.Passes)
	if err != nil {
		return nil, err
	}
	for _, pass := range passes {
		r.pass(ctx, pass)
	}
	for stage := 0; stage < len(stages) && len(passes) == 0; stage++ {
		before := r.steps
		for _, pass := range stages[stage] {
			if pass.Level <= o.Level {
				r.pass(ctx, pass)
			}
		}
		if r.steps > before {
			stage = -1
		}
	}
	return r.snapshot, ctx.Err()
}

// Named looks up passes.
func Named(names []string) ([]Pass, error) {
	var passes []Pass
	all := Passes()
	for _, name := range names {
		i := slices.IndexFunc(all, func(p Pass) bool { return p.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no pass %q; the passes are %s", name, strings.Join(Names(), ", "))
		}
		passes = append(passes, all[i])
	}
	return passes, nil
}

// Names lists the names of the passes.
func Names() []string {
	var names []string
	for _, pass := range Passes() {
		if !slices.Contains(names, pass.Name) {
			names = append(names, pass.Name)
		}
	}
	return names
}

// pass goes round the rules of a pass until each has had a turn without changing anything.
func (r *runner) pass(ctx context.Context, pass Pass) {
	for i, idle := 0, 0; idle < len(pass.Rules) && r.steps < stepsAllowed && ctx.Err() == nil; {
		next := pass.Rules[i%len(pass.Rules)]
		if (!next.Cascades || r.stepsOf[next] < cascadeAllowed) && r.step(pass.Name, next) {
			r.stepsOf[next]++
			idle = 0
		} else {
			i, idle = i+1, idle+1
		}
	}
}

// step applies one rule wherever it applies, in all procedures at once, and reports whether the text changed.
func (r *runner) step(pass string, applied *rule.Rule) bool {
	before, file := r.snapshot, r.snapshot.Facts()
	if r.Level == O2 {
		file = file.AsWhole()
	}
	room := &rule.Room{Statements: r.longest - length(file)}
	step := Step{Pass: pass, Rule: applied, Before: before, sites: make([][]ir.Stmt, len(file.Procs))}
	step.context = func(proc int) rule.Context {
		return rule.Context{Proc: file.Procs[proc], File: file, Exact: r.Exact, Room: room}
	}
	parallel.For(len(file.Procs), func(i int) {
		if c := step.context(i); !c.Broken && len(c.Quads) > 0 && (r.Procedure == nil || c.Name == *r.Procedure) {
			step.sites[i] = applied.Sites(c)
		}
	})
	var batches []*edit.Batch
	for i, sites := range step.sites {
		if len(sites) > 0 {
			batch := edit.NewBatch(file.Procs[i].Procedure)
			if applied.Rewrite(step.context(i), sites, batch); batch.Empty() {
				step.sites[i] = nil
			} else {
				batches = append(batches, batch)
			}
		}
	}
	if len(batches) == 0 {
		return false
	}
	edits := edit.TextEdits(before.File, batches...)
	if len(edits) == 0 {
		return false
	}
	r.snapshot = before.Edit(edits...)
	r.steps++
	if step.After = r.snapshot; r.OnStep != nil {
		r.OnStep(step)
	}
	return true
}

func length(f *facts.File) (statements int) {
	for _, p := range f.Procs {
		statements += len(p.Quads)
	}
	return statements
}
