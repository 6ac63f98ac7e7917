package edit

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"quad/internal/gen"
	"quad/internal/message"
	"quad/internal/odd"
	"quad/ir"
	"quad/ir/syntax"
)

var seeds = flag.Uint64("seeds", 40, "how many random cases to try of each kind")

func TestRandomBatchesOnGeneratedPrograms(t *testing.T) {
	for _, notation := range gen.Notations {
		t.Run(notation.Name, func(t *testing.T) {
			for seed := range *seeds {
				tryRandomBatches(t, syntax.Parse(notation.Random(seed), syntax.Options{}), seed)
			}
		})
	}
}

func TestRandomBatchesOnOddFiles(t *testing.T) {
	for _, path := range odd.Outside(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			f := odd.ParseOutside(t, path)
			for seed := range *seeds / 4 {
				tryRandomBatches(t, f, seed)
			}
		})
	}
	for _, file := range odd.Files() {
		t.Run(file.Name, func(t *testing.T) {
			f := syntax.Parse(string(file.Data), syntax.Options{})
			if f.HasErrors() {
				t.Fatal(f.Problems())
			}
			for seed := range *seeds {
				tryRandomBatches(t, f, seed)
			}
		})
	}
}

// tryRandomBatches rewrites a file twice over, and checks that it reads back as the batches say.
func tryRandomBatches(t *testing.T, f *syntax.File, seed uint64) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	if seed%2 == 1 {
		f = odd.AsSaved(f, random)
	}
	if top := f.Program().Procedures[0]; len(top.Labels) > 0 && top.Labels[0].Block {
		return // a block that becomes empty gets a nop, so the random rewrites compare such files by running them
	}
	for range 2 {
		var batches []*Batch
		var want [][]string
		for _, proc := range f.Program().Procedures {
			b := randomBatch(random, proc)
			batches, want = append(batches, b), append(want, describeBatch(b))
		}
		result, err := Apply(f, batches...)
		if why, refused := errors.AsType[message.Text](err); refused && (why.Message == rowsNamed && f.HasErrors() || why.Message == fallsIn) {
			return
		}
		next := syntax.Parse(f.Edit(result.Edits...).Text(), f.Options())
		var got [][]string
		for i, proc := range next.Program().Procedures {
			got = append(got, odd.Describe(proc, batches[min(i, len(batches)-1)].proc))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("seed %d (-want +got):\n%s\nbefore:\n%s\n%s", seed, diff, f.Text(), refusal(result, err))
		}
		if before, after := f.Program().Procedures[0], next.Program().Procedures[0]; before.Numbers != after.Numbers {
			t.Fatalf("seed %d: the numbers are now %v in\n%s", seed, after.Numbers, next.Text())
		}
		if diff := cmp.Diff(commentsOf(f), commentsOf(next)); diff != "" {
			t.Fatalf("seed %d: the comments changed:\n%s", seed, diff)
		}
		f = next
	}
}

// refusal shows why some batches were refused, and the text that they would have made.
func refusal(result Result, err error) string {
	if result.File == nil {
		return fmt.Sprint(err)
	}
	return fmt.Sprint(err, "\n", result.File.Text())
}

func commentsOf(f *syntax.File) (comments []string) {
	for line := range f.LineCount() {
		if comment := f.Read(line).Comment().Of(f.Line(line)); comment != "" {
			comments = append(comments, strings.TrimSpace(comment))
		}
	}
	slices.Sort(comments)
	return comments
}

// dice makes random changes that the notation can spell and that leave each call its arguments.
type dice struct {
	*rand.Rand
	*Batch
	operands []ir.Operand
	targets  []ir.Stmt
}

func randomBatch(random *rand.Rand, p *ir.Procedure) *Batch {
	d := dice{Rand: random, Batch: NewBatch(p)}
	if p.Broken || len(p.Quads) == 0 || random.IntN(6) == 0 {
		return d.Batch
	}
	d.operands = []ir.Operand{ir.IntConst(7), ir.IntConst(-2), ir.Const(p.Numbers.Fit(ir.Real(0.5))), ir.Name(d.NewVar("", 0)), ir.Name(d.NewVar("f_x", 0))}
	for s := range p.Quads {
		if p.Quads[s].List == nil && p.Quads[s].A.Kind != ir.Absent {
			d.operands = append(d.operands, p.Quads[s].A)
		}
	}
	for range 1 + random.IntN(1+len(p.Quads)/3) {
		d.change(ir.Stmt(random.IntN(len(p.Quads))))
	}
	if random.IntN(4) == 0 {
		d.DropUnusedLabels()
	}
	return d.Batch
}

func pick[T any](d *dice, among ...T) T { return among[d.IntN(len(among))] }

func (d *dice) change(s ir.Stmt) {
	q := d.proc.Quads[s]
	free := !d.Touched(s) && q.Op != ir.Arg && q.Op != ir.Halt && q.Op != ir.Catch && q.Op != ir.Throw && (q.List == nil || q.Op == ir.Write && q.List.Stacked == 0)
	switch fresh, roll := d.statement(), d.IntN(7); {
	case roll == 0 && free:
		d.Delete(s)
	case roll == 1 && free:
		d.Move(s, d.place())
	case roll == 2 && free && d.proc.Spells(fresh):
		d.Replace(s, fresh)
	case roll == 3 && d.proc.Spells(fresh):
		d.InsertLike(d.place(), fresh, pick(d, s, ir.Nowhere))
	case roll == 4 && free && d.proc.Spells(q):
		d.InsertLike(d.place(), q, pick(d, s, ir.Nowhere))
	case !d.Touched(s) && !q.ByRef && q.Op != ir.Reserve:
		q = d.vary(q)
		if d.proc.Spells(q) {
			d.Replace(s, q)
		}
	}
}

func (d *dice) vary(q ir.Quad) ir.Quad {
	q = q.MapOperands(func(_ int, o ir.Operand) ir.Operand { return pick(d, o, pick(d, d.operands...)) })
	if q.Op.IsJump() && d.IntN(2) == 0 {
		q.Target = d.target()
	}
	if q.Dst != ir.NoVar {
		q.Dst = pick(d, q.Dst, d.variable())
	}
	return q
}

func (d *dice) variable() ir.Var { return ir.Var(len(d.proc.Vars) + d.IntN(2)) }

func (d *dice) place() Place {
	s := ir.Stmt(d.IntN(len(d.proc.Quads) + 1))
	if s < d.proc.End() && d.IntN(3) == 0 {
		return After(s)
	}
	return pick(d, Ahead(s), Before(s))
}

func (d *dice) target() ir.Stmt {
	if d.IntN(4) == 0 {
		d.targets = append(d.targets, d.NewLabel(pick(d, "", "f_done")))
		d.PutLabel(d.place(), d.targets[len(d.targets)-1])
	}
	return pick(d, append(d.targets, ir.Stmt(d.IntN(len(d.proc.Quads)+1)))...)
}

func (d *dice) statement() ir.Quad {
	a, b, x := pick(d, d.operands...), pick(d, d.operands...), d.variable()
	switch d.IntN(9) {
	case 0:
		return ir.Quad{Op: ir.Goto, Target: d.target()}
	case 1:
		return ir.Quad{Op: ir.If, Rel: ir.Lt + ir.Op(d.IntN(6)), Negated: d.IntN(3) == 0, A: a, B: b, Target: d.target()}
	case 2:
		return ir.Quad{Op: ir.If, Negated: d.IntN(2) == 0, A: a, Target: d.target()}
	case 3:
		return ir.Quad{Op: pick(d, ir.Copy, ir.Copy, ir.Neg, ir.Not, ir.Complement, ir.ToInt, ir.Alloc), Dst: x, A: a}
	case 4:
		b = pick(d, b, ir.Operand{})
		return pick(d, ir.Quad{Op: ir.Load, Dst: x, A: a, B: b}, ir.Quad{Op: ir.Store, A: a, B: b, C: pick(d, d.operands...)})
	case 5:
		args := []ir.Operand{a, b, d.NewText("a, \"b\"\n"), a}[:1+d.IntN(4)]
		return pick(d, ir.Quad{Op: ir.Write, List: &ir.List{Args: args}}, ir.Quad{Op: ir.Read, Dst: x}, ir.Quad{Op: ir.Free, A: a}, ir.Quad{})
	}
	return ir.Quad{Op: ir.Add + ir.Op(d.IntN(int(ir.Ne-ir.Add)+1)), Dst: x, A: a, B: b}
}

// describeBatch lists the statements that a batch asks for, by the plainest method.
func describeBatch(b *Batch) []string {
	var quads []ir.Quad
	targets, catches, handled := map[ir.Stmt]ir.Stmt{ir.Nowhere: ir.Nowhere}, map[ir.Stmt]ir.Stmt{}, map[ir.Stmt]ir.Stmt{}
	here := func() ir.Stmt { return ir.Stmt(len(quads)) }
	put := func(at Place) {
		for _, it := range b.inserted[at] {
			switch it.kind {
			case labelItem:
				targets[it.stmt] = here()
			case movedItem:
				quads = append(quads, b.Quad(it.stmt))
			case newItem:
				quads = append(quads, it.quad)
			}
		}
	}
	for s := range b.proc.End() + 1 {
		handled[s] = here()
		put(Ahead(s))
		targets[s] = here()
		put(Before(s))
		if c := b.changes[s]; s < b.proc.End() && !c.deleted && !c.moved {
			catches[s] = here()
			quads = append(quads, b.Quad(s))
		}
		put(After(s))
	}
	for i := range quads {
		switch q := &quads[i]; {
		case q.Op.IsJump():
			q.Target = targets[q.Target]
		case q.Op == ir.Catch:
			q.Target = handled[q.Target]
		case q.Target > 0:
			q.Target = catches[q.Target]
		}
	}
	vars := slices.Clone(b.proc.Vars)
	for i := range b.vars {
		vars = append(vars, ir.Variable{Name: fmt.Sprint("?", i)})
	}
	return odd.Describe(&ir.Procedure{Name: b.proc.Name, Quads: quads, Vars: vars, Texts: slices.Concat(b.proc.Texts, b.texts)}, b.proc)
}

func TestNoBatchLetsControlFallIntoAProcedure(t *testing.T) {
	f := syntax.Parse("goto L\nfunc f\nwrite 1\nendfunc\nL: call f\n", syntax.Options{})
	b := NewBatch(f.Program().Procedures[0])
	b.Delete(0)
	_, err := Apply(f, b)
	if why, _ := errors.AsType[message.Text](err); why.Message != fallsIn {
		t.Errorf("deleting the jump gave %v", err)
	}
}
