package equiv_test

import (
	"slices"
	"testing"

	"quad/internal/gen"
	"quad/ir"
	"quad/ir/equiv"
	"quad/ir/syntax"
)

func random(seed uint64) *ir.Program {
	return syntax.Parse(gen.Random(seed), syntax.Options{}).Program()
}

// rewritten gives a copy of a program in which a rule has seen each statement, or nil if it changed none.
func rewritten(p *ir.Program, rule func(quads []ir.Quad, s int)) *ir.Program {
	result, changed := &ir.Program{}, false
	for _, proc := range p.Procedures {
		clone := *proc
		clone.Quads = slices.Clone(proc.Quads)
		for s := range clone.Quads {
			rule(clone.Quads, s)
		}
		result.Procedures, changed = append(result.Procedures, &clone), changed || !slices.Equal(clone.Quads, proc.Quads)
	}
	if !changed {
		return nil
	}
	return result
}

func TestSoundRewritePasses(t *testing.T) {
	commute := func(quads []ir.Quad, s int) {
		if q := &quads[s]; q.Op.Commutes() {
			q.A, q.B = q.B, q.A
		} else if q.Op == ir.If && q.Rel != ir.Nop {
			q.A, q.B, q.Rel = q.B, q.A, q.Rel.Mirrored()
		}
	}
	for seed := range uint64(400) {
		if p := random(seed); rewritten(p, commute) != nil {
			if r := compare(t, p, rewritten(p, commute)); r.Difference != nil || r.Unfinished != nil {
				t.Fatalf("seed %d: %+v\n%s", seed, r, gen.Random(seed))
			}
		}
	}
}

// reuse replaces a statement by a copy from the same one earlier in straight code. It heeds assignments, and
// of the rest only what stops it.
func reuse(applies, stops func(ir.Op) bool) func([]ir.Quad, int) {
	return func(quads []ir.Quad, s int) {
		q := &quads[s]
		assigned := []ir.Var{}
		for i := s - 1; i >= 0 && applies(q.Op); i-- {
			e := quads[i]
			joined := slices.ContainsFunc(quads, func(j ir.Quad) bool { return int(j.Target) == i+1 })
			if joined || stops(e.Op) || e.Dst != ir.NoVar && (e.Dst == q.A.Reads() || e.Dst == q.B.Reads()) {
				return
			}
			if e.Op == q.Op && e.A == q.A && e.B == q.B && !slices.Contains(assigned, e.Dst) {
				*q = ir.Quad{Op: ir.Copy, Dst: q.Dst, A: ir.Name(e.Dst)}
				return
			}
			assigned = append(assigned, e.Dst)
		}
	}
}

func is(ops ...ir.Op) func(ir.Op) bool {
	return func(op ir.Op) bool { return slices.Contains(ops, op) }
}

// The random programs and the oracle together must soon catch the mistakes that optimisers are known for.
func TestUnsoundRewritesAreCaught(t *testing.T) {
	zero := ir.IntConst(0)
	for name, rule := range map[string]func([]ir.Quad, int){
		"x*0 is 0": func(quads []ir.Quad, s int) {
			if q := &quads[s]; q.Op == ir.Mul && q.B == zero {
				*q = ir.Quad{Op: ir.Copy, Dst: q.Dst, A: zero}
			}
		},
		"x+0 is x": func(quads []ir.Quad, s int) {
			if q := &quads[s]; q.Op == ir.Add && q.B == zero {
				q.Op, q.B = ir.Copy, ir.Operand{}
			}
		},
		"not < is >=": func(quads []ir.Quad, s int) {
			if q := &quads[s]; q.Op == ir.If && q.Rel != ir.Nop && q.Negated {
				q.Rel, q.Negated = q.Rel.Inverted(), false
			}
		},
		"a division moves ahead of a write": func(quads []ir.Quad, s int) {
			if q := quads[s]; s > 0 && q.Op == ir.Quo && quads[s-1].Op == ir.Write && !slices.Contains(quads[s-1].List.Args, ir.Name(q.Dst)) &&
				!slices.ContainsFunc(quads, func(j ir.Quad) bool { return int(j.Target) == s }) {
				quads[s-1], quads[s] = q, quads[s-1]
			}
		},
		"a load is reused across a store":  reuse(is(ir.Load), is(ir.Call)),
		"a load is reused across a call":   reuse(is(ir.Load), is(ir.Store)),
		"a value is reused across a store": reuse(is(ir.Add, ir.Sub, ir.Mul), is(ir.Call)),
		"a value is reused across a call":  reuse(is(ir.Add, ir.Sub, ir.Mul), is(ir.Store)),
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(2000) {
				p := random(seed)
				if other := rewritten(p, rule); other != nil && compare(t, p, other).Difference != nil {
					t.Log("caught by seed", seed)
					return
				}
			}
			t.Error("not caught")
		})
	}
}

func BenchmarkRandomProgram(b *testing.B) {
	programs := make([]*ir.Program, 200)
	for seed := range programs {
		programs[seed] = random(uint64(seed))
	}
	for i := 0; b.Loop(); i++ {
		compare(b, programs[i%len(programs)], programs[i%len(programs)])
	}
}

func BenchmarkShapes(b *testing.B) {
	for _, shape := range gen.Shapes {
		b.Run(shape.Name, func(b *testing.B) {
			p := syntax.Parse(shape.Text(10_000), syntax.Options{}).Program()
			for b.Loop() {
				if _, err := equiv.Check(b.Context(), p, p, equiv.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
