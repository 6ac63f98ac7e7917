package dataflow

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"quad/analysis/cfg"
	"quad/analysis/dom"
	"quad/analysis/loop"
	"quad/analysis/ssa"
	"quad/internal/gen"
	"quad/ir"
	"quad/ir/syntax"
)

func randomSketch(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	nodes := 1 + random.IntN(14)
	for from := range nodes {
		fmt.Fprintf(&text, "%d -> %d", from, random.IntN(nodes+1))
		for range random.IntN(3) {
			fmt.Fprintf(&text, ", %d", random.IntN(nodes+1))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func TestTheIterativeMethodsEndInTheFastAnswers(t *testing.T) {
	loops := 0
	for seed := range uint64(2000) {
		text := randomSketch(seed)
		g := cfg.New(syntax.Parse(text, syntax.Options{}).Program().Procedures[0])
		tree, problem := dom.New(g), Dominators(g)
		sets, forest := problem.Solve().Final().Out, loop.New(g, tree)
		for b := cfg.Entry + 1; b < g.Exit(); b++ {
			if sets[b] == nil {
				same(t, text, "whether a block is reachable", []bool{tree.Has(b)}, []bool{false})
				continue
			}
			same(t, text, "D", Members[cfg.Block](sets[b]), tree.Set(b))
			idom, _ := Immediate(sets, b)
			same(t, text, "idom", []cfg.Block{max(idom, cfg.Entry)}, []cfg.Block{tree.Idom(b)})
			for _, header := range g.Succ.Of(b) {
				if sets[b].Test(uint(header)) {
					members := slices.Compact([]cfg.Block{header, b})
					for _, step := range GrowLoop(g, sets, b, header) {
						members = append(members, step.Added...)
					}
					same(t, text, "a loop", slices.Sorted(slices.Values(members)), forest.Natural(b, header))
					loops++
				}
			}
		}
	}
	if loops < 1000 {
		t.Errorf("only %d loops were compared", loops)
	}
}

func same[T comparable](t *testing.T, text, what string, slow, fast []T) {
	t.Helper()
	if !slices.Equal(slow, fast) {
		t.Fatalf("%s: the iterative method gives %v, and the fast one %v, in\n%s", what, slow, fast, text)
	}
}

// eachCode calls check for each procedure of some random programs, and of one with more live variables than a word has bits.
func eachCode(check func(text string, c Code)) {
	texts := []string{gen.Shapes[slices.IndexFunc(gen.Shapes, func(s gen.Shape) bool { return s.Name == "live" })].Text(400)}
	for seed := range uint64(600) {
		texts = append(texts, gen.Random(seed))
	}
	for _, text := range texts {
		eachProcedure(text, check)
	}
}

func eachProcedure(text string, check func(text string, c Code)) {
	for _, p := range syntax.Parse(text, syntax.Options{}).Program().Procedures {
		g := cfg.New(p)
		check(text, Code{Proc: p, Graph: g, SSA: ssa.New(nil, p, flow{g, dom.New(g)})})
	}
}

type flow struct {
	graph *cfg.Graph
	tree  *dom.Tree
}

func (f flow) Graph() *cfg.Graph         { return f.graph }
func (f flow) Dom() *dom.Tree            { return f.tree }
func (f flow) Frontiers() *dom.Frontiers { return dom.NewFrontiers(f.graph, f.tree) }

func TestLiveness(t *testing.T) {
	eachCode(func(text string, c Code) {
		problem := c.Liveness()
		slow, fast := problem.Solve().Final(), c.Live()
		byName := func(set Set) []ir.Var { return slices.SortedFunc(slices.Values(Members[ir.Var](set)), c.byName) }
		for _, b := range c.blocks() {
			same(t, text, "live in "+c.Graph.Name(b), byName(slow.In[b]), fast.In(b))
			same(t, text, "live out "+c.Graph.Name(b), byName(slow.Out[b]), fast.Out(b))
			same(t, text, "live at the leader of "+c.Graph.Name(b), byName(slow.In[b]), fast.Within(b)(0))
			for i := range int(c.Graph.End(b) - c.Graph.First(b)) {
				before := c.variables(problem, func(x ir.Var) bool { return fast.Before(x, c.Graph.First(b)+ir.Stmt(i)) })
				same(t, text, "live within "+c.Graph.Name(b), fast.Within(b)(i), byName(before))
			}
		}
	})
}

func TestFindingsRestOnTheSameLiveness(t *testing.T) {
	eachCode(func(text string, c Code) {
		live := c.Live()
		for _, b := range c.Graph.Reachable() {
			within := live.Within(b)
			for s := c.Graph.First(b); s < c.Graph.End(b); s++ {
				after := within(int(s-c.Graph.First(b)) + 1)
				x := c.Proc.Quads[s].Dst
				// Findings take a call that may throw to read its Dst, so they may see more as live.
				mayKeep := func(q ir.Quad) bool { return q.Dst == x && q.Overwrites() != x }
				if x != ir.NoVar && (slices.Contains(after, x) || !slices.ContainsFunc(c.Proc.Quads, mayKeep)) {
					what := fmt.Sprintf("whether %s is live after statement %d of %q", c.Proc.Vars[x].Name, s, c.Proc.Name)
					same(t, text, what, []bool{slices.Contains(after, x)}, []bool{c.SSA.Used(ssa.Def(s))})
				}
			}
		}
	})
}

func TestChainsAreReachingDefinitions(t *testing.T) {
	eachCode(func(text string, c Code) {
		problem, definitions := c.Reaching()
		in := problem.Solve().Final().In
		for _, b := range problem.Blocks {
			s := c.Graph.First(b)
			for slot, v := range c.SSA.Uses(s) {
				var slow []ir.Stmt
				for d := range in[b].EachSet() {
					if c.Proc.Quads[definitions[d]].Dst == c.Proc.Quads[s].Operand(slot).Reads() {
						slow = append(slow, definitions[d])
					}
				}
				if chain := c.Chain(v); !chain.Partial {
					same(t, text, "the definitions at "+c.Graph.Name(b), slow, chain.Definitions)
				}
			}
		}
	})
}

// An expression is available unless some path back meets the entry, or a change, before it meets the expression.
func TestAvailableByItsDefinition(t *testing.T) {
	eachCode(func(text string, c Code) {
		problem, expressions := c.Available()
		in := problem.Solve().Final().In
		for _, b := range problem.Blocks {
			var want []int32
			for i, first := range expressions {
				if c.onEveryPath(&c.Proc.Quads[first], b, problem.Blocks, map[cfg.Block]bool{}) {
					want = append(want, int32(i))
				}
			}
			same(t, text, "available at "+c.Graph.Name(b), Members[int32](in[b]), want)
		}
	})
}

func (c Code) onEveryPath(e *ir.Quad, b cfg.Block, reached []cfg.Block, seen map[cfg.Block]bool) bool {
	return !slices.ContainsFunc(c.Graph.Pred.Of(b), func(from cfg.Block) bool {
		if seen[from] || !slices.Contains(reached, from) {
			return from == cfg.Entry
		}
		seen[from] = true
		for _, q := range slices.Backward(c.Proc.Quads[c.Graph.First(from):c.Graph.End(from)]) {
			if c.Spoils(&q, e) || q.Op == e.Op && q.A == e.A && q.B == e.B {
				return c.Spoils(&q, e)
			}
		}
		return !c.onEveryPath(e, from, reached, seen)
	})
}

func TestLivenessThatRunsOutOfStepsSaysSo(t *testing.T) {
	partial := 0
	eachCode(func(text string, c Code) {
		whole, some := c.Live(), c.LiveWithin(20)
		for _, b := range c.blocks() {
			found := slices.DeleteFunc(whole.In(b), func(x ir.Var) bool { return some.Partial && !slices.Contains(some.In(b), x) })
			same(t, text, "live in "+c.Graph.Name(b), found, some.In(b))
		}
		if some.Partial {
			partial++
		}
	})
	if partial == 0 {
		t.Error("no search ran out of steps")
	}
}
