package pipeline

import (
	"context"
	"math/bits"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"quad/analysis"
	"quad/analysis/facts"
	"quad/analysis/limits"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/internal/parallel"
	"quad/ir"
	"quad/ir/edit"
	"quad/ir/syntax"
)

// Options says what to run.
type Options struct {
	Passes    []string // to run once each, in this order; without any, all up to Level run until nothing changes
	Level     Level
	Skip      []string // passes that are left out
	Exact     bool     // assume that arithmetic never overflows or rounds
	Procedure *string  // if set, only the procedure of this name is rewritten
	OnStep    func(Step)
	OnIdle    func(Pass, *analysis.Snapshot) // called for a named pass that changes nothing
	OnStop    func(why message.Text)         // is told if the run stops while some rule still applies
	// OnRefusal is told of each rewrite that the text could not take.
	OnRefusal func(of *rule.Rule, in *syntax.File, why error)
}

var (
	noSuchPass     = message.New("pipeline.no-such-pass", `there is no pass "{name}"; the passes are {all}`)
	textRepeats    = message.New("pipeline.repeats", "the optimiser stopped, since the pass {pass} led back to a text that it had made before; the result is right, but may not be finished")
	outOfSteps     = message.New("pipeline.out-of-steps", "the optimiser stopped after {n} steps; the result is right, and optimising it again may do more")
	passOutOfSteps = message.New("pipeline.pass-out-of-steps", "the pass {pass} stopped after {n} steps; the result is right, and optimising it again may do more")
)

type runner struct {
	Options
	snapshot *analysis.Snapshot
	file     *facts.File
	idle     []bitset.BitSet // for each procedure, the rules that have no site in it
	room     int
	steps    int
	stepsOf  map[*rule.Rule]int
	work     int // the statements that steps may still have read again
	longest  int // the most statements that the file may grow to

	earlier *syntax.File // a text that the run has had, and must not come back to
	stopped message.Text
}

// Run optimises a file. Procedures that have an error stay as they are.
func Run(ctx context.Context, snapshot *analysis.Snapshot, o Options) (*analysis.Snapshot, error) {
	size := length(snapshot.Facts())
	r := &runner{Options: o, stepsOf: map[*rule.Rule]int{}, longest: limits.Grown(size), work: limits.Work(size)}
	r.moveTo(snapshot)
	if err := o.Check(); err != nil {
		return nil, err
	}
	passes, _ := named(o.Passes)
	for _, pass := range passes {
		before := r.snapshot
		r.earlier = nil // one named pass may well undo another
		r.pass(ctx, pass)
		if r.snapshot == before && o.OnIdle != nil && !slices.Contains(o.Skip, pass.Name) {
			o.OnIdle(pass, before)
		}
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
	if r.stopped.Empty() && ctx.Err() == nil {
		r.stopped = r.unfinished()
	}
	if !r.stopped.Empty() && o.OnStop != nil {
		o.OnStop(r.stopped)
	}
	return r.snapshot, ctx.Err()
}

// Check says if the options name a pass that does not exist.
func (o *Options) Check() error {
	_, err := named(slices.Concat(o.Passes, o.Skip))
	return err
}

// named looks up passes.
func named(names []string) ([]Pass, error) {
	var passes []Pass
	all := Passes()
	for _, name := range names {
		i := slices.IndexFunc(all, func(p Pass) bool { return p.Name == name })
		if i < 0 {
			return nil, noSuchPass.With(name, strings.Join(Names(), ", "))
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
	if slices.Contains(r.Skip, pass.Name) {
		return
	}
	for i, idle := 0, 0; idle < len(pass.Rules) && r.stopped.Empty() && ctx.Err() == nil; {
		next := pass.Rules[i%len(pass.Rules)]
		if r.mayStep(next) && r.step(pass.Name, next) {
			r.stepsOf[next]++
			if next.Rounds > 0 { // it has one round less, so the same text is no longer a circle
				r.earlier = nil
			}
			r.watch(pass.Name)
			idle = 0
		} else {
			i, idle = i+1, idle+1
		}
	}
}

func (r *runner) mayStep(next *rule.Rule) bool {
	steps := r.stepsOf[next]
	return (next.Rounds == 0 || steps < next.Rounds) && (!next.Cascades || steps < limits.CascadeSteps)
}

// unfinished names a pass with a rule that has used up its steps, and would still change something.
func (r *runner) unfinished() message.Text {
	for _, spent := range analysis.RulesWhere(func(next *rule.Rule) bool { return next.Cascades && !r.mayStep(next) }) {
		room := &rule.Room{Statements: r.room}
		in := r.contexts(spent, room)
		for _, found := range r.findSites(spent, in) {
			batch := edit.NewBatch(r.file.Procs[found.proc].Procedure)
			if spent.Rewrite(in(found.proc), found.sites, batch); !batch.Empty() {
				return passOutOfSteps.With(spent.Passes[0], r.stepsOf[spent])
			}
		}
	}
	return message.Text{}
}

// watch stops a run that goes round in a circle or takes too long. As in Brent's method, it keeps one earlier text
// and renews it at each power of two.
func (r *runner) watch(pass string) {
	now := r.snapshot.File
	switch {
	case r.earlier != nil && r.earlier.LineCount() == now.LineCount() && r.earlier.Text() == now.Text():
		r.stopped = textRepeats.With(pass)
	case r.steps >= limits.Steps || r.work < 0:
		r.stopped = outOfSteps.With(r.steps)
	case r.earlier == nil || bits.OnesCount(uint(r.steps)) == 1:
		r.earlier = now
	}
}

// step applies one rule wherever it applies, in all procedures at once, and reports whether the text changed.
func (r *runner) step(pass string, applied *rule.Rule) bool {
	file, room := r.file, &rule.Room{Statements: r.room}
	step := Step{Pass: pass, Rule: applied, Before: r.snapshot, context: r.contexts(applied, room)}
	// If the text cannot take all the sites together, the others should not wait for the one at fault.
	untried := [][]sitesIn{r.findSites(applied, step.context)}
	for tries := 0; len(untried) > 0 && tries < limits.BatchParts; tries++ {
		step.sites, untried = untried[0], untried[1:]
		var batches []*edit.Batch
		room.Statements = r.room
		for i := range step.sites {
			found := &step.sites[i]
			found.batch = edit.NewBatch(file.Procs[found.proc].Procedure)
			applied.Rewrite(step.context(found.proc), found.sites, found.batch)
			batches = append(batches, found.batch)
		}
		step.sites = slices.DeleteFunc(step.sites, func(found sitesIn) bool { return found.batch.Empty() })
		if len(step.sites) == 0 {
			continue
		}
		result, err := edit.Apply(r.snapshot.File, batches...)
		if err != nil {
			untried = append(untried, halves(step.sites)...)
			if r.OnRefusal != nil {
				r.OnRefusal(applied, r.snapshot.File, err)
			}
			continue
		}
		r.steps++
		for _, found := range step.sites {
			r.work -= len(file.Procs[found.proc].Quads)
		}
		r.moveTo(analysis.New(result.File, r.snapshot))
		step.After = r.snapshot
		if r.OnStep != nil {
			r.OnStep(step)
		}
		return true
	}
	return false
}

// contexts gives what a rule sees of each procedure of the present version.
func (r *runner) contexts(applied *rule.Rule, room *rule.Room) func(proc int) rule.Context {
	file := r.file
	return func(proc int) rule.Context {
		c := rule.Context{Proc: file.Procs[proc], Exact: r.Exact, Room: room}
		if applied.AcrossFile {
			c.File = file
		}
		return c
	}
}

// halves cuts some sites in two, by procedure if there are several. It gives nothing for a single site.
func halves(all []sitesIn) [][]sitesIn {
	if len(all) > 1 {
		return [][]sitesIn{slices.Clone(all[:len(all)/2]), slices.Clone(all[len(all)/2:])}
	}
	proc, sites := all[0].proc, all[0].sites
	if len(sites) == 1 {
		return nil
	}
	return [][]sitesIn{{{proc: proc, sites: sites[:len(sites)/2]}}, {{proc: proc, sites: sites[len(sites)/2:]}}}
}

// sitesIn is where a rule applies in one procedure.
type sitesIn struct {
	proc  int
	sites []ir.Stmt
	batch *edit.Batch // the rewrite of them
}

// findSites asks a rule about each procedure in which it has not already found nothing.
func (r *runner) findSites(applied *rule.Rule, context func(proc int) rule.Context) []sitesIn {
	var asked []sitesIn
	number := uint(slices.Index(analysis.Rules, applied))
	for i, p := range r.file.Procs {
		if !p.Broken && len(p.Quads) > 0 && (r.Procedure == nil || p.Name == *r.Procedure) && !r.idle[i].Test(number) {
			asked = append(asked, sitesIn{proc: i})
		}
	}
	parallel.For(len(asked), func(i int) {
		asked[i].sites = applied.Sites(context(asked[i].proc))
		if len(asked[i].sites) == 0 && !applied.AcrossFile {
			r.idle[asked[i].proc].Set(number)
		}
	})
	return slices.DeleteFunc(asked, func(s sitesIn) bool { return len(s.sites) == 0 })
}

// moveTo goes on with another version, and keeps what is known of the procedures that it shares with the last.
func (r *runner) moveTo(snapshot *analysis.Snapshot) {
	idle := make(map[*facts.Proc]bitset.BitSet, len(r.idle))
	for i := range r.idle {
		idle[r.file.Procs[i]] = r.idle[i]
	}
	r.snapshot, r.file = snapshot, snapshot.Facts()
	if r.Level == O2 {
		r.file = r.file.AsWhole()
	}
	r.room, r.idle = r.longest-length(r.file), make([]bitset.BitSet, len(r.file.Procs))
	for i, p := range r.file.Procs {
		r.idle[i] = idle[p]
	}
}

func length(f *facts.File) (statements int) {
	for _, p := range f.Procs {
		statements += len(p.Quads)
	}
	return statements
}
