package opt_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"sync/atomic"
	"testing"

	"quad/analysis"
	"quad/analysis/action"
	"quad/analysis/pipeline"
	"quad/analysis/rule"
	"quad/internal/gen"
	"quad/internal/message"
	"quad/internal/testkit/contract"
	"quad/internal/testkit/medley"
	"quad/ir/syntax"
)

var (
	firstSeed = flag.Uint64("from", 0, "the seed of the first random program")
	programs  = flag.Uint64("programs", 60, "the number of random programs")
	strict    = flag.Bool("strict", false, "fail on a rewrite that the text could not take")
)

// TestRandomPrograms runs each program before and after every action that is offered, every pass, and both levels.
func TestRandomPrograms(t *testing.T) { rewriteSample(t, gen.Random) }

// TestRandomCounters does the same for programs that are all induction variables.
func TestRandomCounters(t *testing.T) { rewriteSample(t, gen.Counters) }

// TestRandomRecurrences does the same for programs of recursions and sums.
func TestRandomRecurrences(t *testing.T) { rewriteSample(t, gen.Recurrences) }

// TestRandomArrays does the same for loops in a row over arrays.
func TestRandomArrays(t *testing.T) { rewriteSample(t, gen.Arrays) }

// TestRandomDialects does the same in each dialect that has forms of its own, which the contract holds it to.
func TestRandomDialects(t *testing.T) { rewriteSample(t, inDialect) }

func inDialect(seed uint64) string { return gen.Dialects[seed%uint64(len(gen.Dialects))].Random(seed) }

// TestRandomMedleys does the same for files of all the patterns that a dialect has.
// Such a mixture of notations cannot take every rewrite, so a few may be refused.
func TestRandomMedleys(t *testing.T) {
	var actions, refused atomic.Int64
	sweep(t, *firstSeed, *programs, []func(uint64) string{medley.Sound}, func(tr *trial, given *analysis.Snapshot, seed uint64) {
		tr.mayRefuse, tr.original.AnyForms = true, true
		tr.run(given, pipeline.Options{})
		tr.actionsOnTheWay(given, seed)
		actions.Add(tr.actions)
		refused.Add(tr.refused)
	})
	if actions.Load() < int64(*programs) || refused.Load()*50 > actions.Load() {
		t.Errorf("%d of %d actions were refused", refused.Load(), actions.Load())
	}
}

var counterConstant = regexp.MustCompile(`(?m)([-+*] )\d+$`)

// TestRandomExtremes gives those programs steps, factors and offsets that overflow whatever a rule computes from them.
func TestRandomExtremes(t *testing.T) { rewriteSample(t, extreme) }

func extreme(seed uint64) string {
	extremes := []int64{math.MaxInt64, math.MinInt64, math.MinInt64 + 1, 1<<62 + 1, 1<<60 + 1, 1 << 32, math.MaxInt32, math.MinInt32, 1<<30 + 1}
	random := rand.New(rand.NewPCG(seed, 3))
	return counterConstant.ReplaceAllStringFunc(gen.Counters(seed), func(old string) string {
		if random.IntN(3) > 0 {
			return old
		}
		return fmt.Sprint(old[:2], extremes[random.IntN(len(extremes))])
	})
}

func rewriteSample(t *testing.T, generate func(seed uint64) string) {
	failures := 0
	for seed := *firstSeed; seed < *firstSeed+*programs && failures < 3; seed++ {
		if err := rewriteEveryWay(t, seed, generate); err != nil {
			t.Errorf("seed %d: %v", seed, err)
			failures++
		}
	}
}

// FuzzRewrites changes the text of random programs, and holds to the contract whatever still reads.
func FuzzRewrites(f *testing.F) {
	for seed := range uint64(30) {
		f.Add(gen.Random(seed))
	}
	f.Fuzz(func(t *testing.T, text string) {
		given := analysis.Parse(text, syntax.Options{})
		if given.File.HasErrors() || given.File.Program().Procedures[0].Sketch != nil {
			t.Skip()
		}
		if err := rewriteEveryWay(t, 0, func(uint64) string { return text }); err != nil {
			t.Fatal(err)
		}
	})
}

// trial holds the rewrites of one program to the contract, and keeps the first failure.
type trial struct {
	*testing.T
	original         *contract.Original
	mayRefuse        bool
	actions, refused int64
	err              error
}

func rewriteEveryWay(t *testing.T, seed uint64, generate func(seed uint64) string) error {
	given := analysis.Parse(generate(seed), syntax.Options{})
	for _, p := range given.File.Problems() {
		if p.Answers != nil { // by chance, a few programs have two readings
			given = analysis.Parse(p.Answers[len(p.Answers)-1]+"\n"+given.File.Text(), syntax.Options{})
		}
	}
	if given.File.HasErrors() {
		return fmt.Errorf("%v in\n%s", given.File.Problems()[0], given.File.Text())
	}
	tr := &trial{T: t, original: contract.Of(given.File)}
	for _, name := range pipeline.Names() {
		tr.run(given, pipeline.Options{Passes: []string{name}})
	}
	once := tr.run(given, pipeline.Options{})
	if twice := tr.run(once, pipeline.Options{}); twice != once {
		tr.fail("optimising twice", once, twice, fmt.Errorf("it changes the program again"))
	}
	tr.actionsOnTheWay(given, seed)
	return tr.err
}

// actionsOnTheWay gives the actions a program that is half optimised too, since that has shapes that the generator does not make.
func (tr *trial) actionsOnTheWay(given *analysis.Snapshot, seed uint64) {
	stops := []*analysis.Snapshot{given}
	tr.run(given, pipeline.Options{Level: pipeline.O2, OnStep: func(step pipeline.Step) { stops = append(stops, step.After) }})
	if len(stops) > 500 {
		tr.fail("-O2", stops[len(stops)-2], stops[len(stops)-1], fmt.Errorf("it does not settle"))
	}
	tr.everyAction(stops[rand.New(rand.NewPCG(seed, 0)).IntN(len(stops))*int(seed%2)])
}

func (tr *trial) fail(what string, before, after *analysis.Snapshot, err error) {
	if tr.err == nil && err != nil {
		tr.err = fmt.Errorf("%s: %w\n%s\n%s", what, err, before.File.Text(), pipeline.Step{Before: before, After: after}.Diff("program"))
	}
}

// run checks the end of a run and, only if that is wrong, looks for the step to blame.
func (tr *trial) run(given *analysis.Snapshot, o pipeline.Options) *analysis.Snapshot {
	o.OnStop = func(why message.Text) { tr.fail(fmt.Sprint(o.Passes, o.Level), given, given, why) }
	o.OnRefusal = func(of *rule.Rule, in *syntax.File, why error) {
		if text, _ := errors.AsType[message.Text](why); *strict && text.Message.ID != "edit.no-change" {
			tr.fail(of.Name, analysis.New(in, nil), analysis.New(in, nil), why)
		}
	}
	result, err := pipeline.Run(tr.Context(), given, o)
	if err != nil {
		tr.Fatal(err)
	}
	if result == given || tr.err != nil {
		return result
	}
	if err := tr.original.Check(result.File); err != nil {
		o.OnStep = func(step pipeline.Step) {
			tr.fail(step.Title(), step.Before, step.After, tr.original.Check(step.After.File))
		}
		_, _ = pipeline.Run(tr.Context(), given, o)
		tr.fail(fmt.Sprint(o.Passes, o.Level), given, result, err)
	}
	return result
}

func (tr *trial) everyAction(given *analysis.Snapshot) {
	given.Diagnostics()
	tr.fail("checking", given, given, given.Failure())
	for line := 0; line < given.File.LineCount() && tr.err == nil; line++ {
		at := syntax.Pos{Line: line}
		for _, a := range action.At(given, syntax.Range{Start: at, End: at}, true) {
			if wide := a.Kind == action.Source || a.Kind == action.CleanUp; !contract.Covers(a) || wide && line != given.File.LineCount()/2 {
				continue
			}
			edits, err := a.Edits(tr.Context())
			after := given.Edit(edits...)
			tr.actions++
			if err == nil {
				err = tr.original.Check(after.File)
			} else if tr.mayRefuse {
				tr.refused++
				continue
			}
			tr.fail(fmt.Sprintf("%s on line %d", a.Title, line+1), given, after, err)
		}
	}
}
