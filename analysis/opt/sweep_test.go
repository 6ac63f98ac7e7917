package opt_test

import (
	"slices"
	"sync"
	"testing"

	"quad/analysis"
	"quad/analysis/pipeline"
	"quad/internal/gen"
	"quad/internal/parallel"
	"quad/internal/testkit/contract"
	"quad/ir/syntax"
)

// generators take turns by seed. Their number is prime, so that each also meets every dialect.
var generators = []func(seed uint64) string{
	gen.Random, gen.Random, gen.Random, gen.Random, inDialect, inDialect, inDialect, inDialect,
	gen.Recurrences, gen.Recurrences, gen.Arrays, gen.Arrays, gen.Counters, gen.Texts, extreme, jumble, drawn,
}

// TestSweepLevels runs programs of every generator and dialect before and after opt and -O2.
func TestSweepLevels(t *testing.T) {
	var steps tally
	sweep(t, *firstSeed, *programs, generators, func(tr *trial, given *analysis.Snapshot, seed uint64) {
		tr.run(given, pipeline.Options{})
		tr.run(given, secondLevel(seed, &steps))
	})
	t.Log("steps:", steps.of)
}

// TestSweepActions does the same for every action on every line.
func TestSweepActions(t *testing.T) {
	sweep(t, *firstSeed, *programs, generators, (*trial).actionsOnTheWay)
}

// TestSweepReachesEveryRule holds that no rule of a level gets by the random programs for want of a chance.
func TestSweepReachesEveryRule(t *testing.T) {
	var steps tally
	sweep(t, 0, 1200, generators, func(tr *trial, given *analysis.Snapshot, seed uint64) { tr.run(given, secondLevel(seed, &steps)) })
	for _, pass := range pipeline.Passes() {
		for _, r := range pass.Rules {
			if pass.Level <= pipeline.O2 && steps.of[r.Name] == 0 {
				t.Errorf("the rule %s never applied", r.Name)
			}
		}
	}
}

// tally counts the steps of each rule.
type tally struct {
	sync.Mutex
	of map[string]int
}

// secondLevel is -O2. Every other run keeps the short loops, which would be gone before most rules about loops see them.
func secondLevel(seed uint64, steps *tally) pipeline.Options {
	return pipeline.Options{Level: pipeline.O2, Skip: []string{"unroll"}[:seed%2], OnStep: func(step pipeline.Step) {
		steps.Lock()
		defer steps.Unlock()
		if steps.of == nil {
			steps.of = map[string]int{}
		}
		steps.of[step.Rule.Name]++
	}}
}

// sweep checks the programs of some seeds, on all cores.
func sweep(t *testing.T, from, count uint64, generators []func(uint64) string, check func(tr *trial, given *analysis.Snapshot, seed uint64)) {
	parallel.For(int(count), func(i int) {
		seed := from + uint64(i)
		given := analysis.Parse(generators[seed%uint64(len(generators))](seed), syntax.Options{})
		if given.File.HasErrors() {
			// By chance, a few programs have two readings, and quad asks which is meant.
			if !slices.ContainsFunc(given.File.Problems(), func(p syntax.Problem) bool { return p.Code == "ambiguous-notation" }) {
				t.Errorf("seed %d: %v in\n%s", seed, given.File.Problems()[0], given.File.Text())
			}
			return
		}
		tr := &trial{T: t, original: contract.Of(given.File)}
		if check(tr, given, seed); tr.err != nil {
			t.Errorf("seed %d: %v", seed, tr.err)
		}
	})
}
