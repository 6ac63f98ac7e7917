package build

import (
	"strings"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/print"
	"quad/ir/token"
)

// findFields makes memory of each name p.f whose p is a variable. Any other name with a dot stays a name.
func (b *Binder) findFields() {
	bases := map[ir.Var]ir.Var{}
	for x := range ir.Var(len(b.vars)) {
		base := token.FieldBase(b.vars[x].Name)
		if _, own := b.Shared[b.vars[x].Name]; base == "" || b.vars[x].declared || own {
			continue
		}
		if _, shared := b.Shared[base]; shared && b.slotNamed(base).v == ir.NoVar {
			p := b.named(base)
			b.share(&b.vars[p])
		}
		if p := b.slotNamed(base).v; p != ir.NoVar {
			bases[x], b.vars[x].Traits = p, ir.Temp
		}
	}
	if len(bases) == 0 {
		return
	}
	b.doubtFields(bases)
	for _, p := range bases {
		if v := &b.vars[p]; !v.pointer && !v.Is(ir.Assigned|ir.Param) && !b.DeclaredArrays {
			v.Traits, b.hasArrays = v.Traits|ir.Array, true
		}
	}
	f := fielder{b, bases}
	b.Sound.HasFields = true
	b.rebuild(f.expand)
}

var dotsAsked = message.New("ambiguous.dots", "'{name}' is used as a value here, so a name such as '{name}.f' may be a variable of its own, or a field that '{name}' points to")

// doubtFields asks where a base seems to be no pointer: it is given a number, or it is a whole record that is copied.
func (b *Binder) doubtFields(fields map[ir.Var]ir.Var) {
	isBase := map[ir.Var]bool{}
	for _, p := range fields {
		isBase[p] = true
	}
	for s := 0; s < len(b.quads) && b.Dialect.Value(".dots") == ""; s++ {
		q := &b.quads[s]
		number := q.A.Kind == ir.ConstOperand && q.A.Value().True()
		record := isBase[q.A.Reads()] && !b.vars[q.A.Reads()].Is(ir.Assigned|ir.Param)
		if name := b.vars[q.Dst].Name; q.Op == ir.Copy && isBase[q.Dst] && (number || record) {
			b.failAt(b.origins[s].Line, CodeAmbiguous, name, dotsAsked.With(name)).Answers = []string{".dots names", ".dots fields"}
			return
		}
	}
}

type fielder struct {
	*Binder
	bases map[ir.Var]ir.Var // for each name that is a field
}

// cell gives the base and the offset of a field, and first loads the fields that lead to it.
func (f fielder) cell(x ir.Var) (base, offset ir.Operand) {
	base = ir.Name(f.bases[x])
	for i, field := range strings.Split(f.vars[x].Name, ".")[1:] {
		if i > 0 {
			base = f.compute(ir.Load, base, offset)
		}
		offset = ir.Const(print.FieldOffset(field))
	}
	return base, offset
}

func (f fielder) compute(op ir.Op, a, b ir.Operand) ir.Operand {
	x := f.newHidden()
	*f.emit(op) = ir.Quad{Op: op, Dst: x, A: a, B: b}
	return ir.Name(x)
}

func (f fielder) operand(_ int, o ir.Operand) ir.Operand {
	if f.bases[o.Mentions()] == ir.NoVar {
		return o
	}
	base, offset := f.cell(o.Var())
	switch o.Kind {
	case ir.AddrOperand:
		return f.compute(ir.Add, base, offset)
	case ir.DerefOperand:
		return ir.Deref(f.compute(ir.Load, base, offset).Var())
	}
	return f.compute(ir.Load, base, offset)
}

func (f fielder) expand(_ ir.Stmt, q ir.Quad) {
	stored := f.bases[q.Dst] != ir.NoVar
	if q.Op == ir.Copy && !stored && q.A.Kind == ir.NameOperand && f.bases[q.A.Var()] != ir.NoVar {
		q.Op = ir.Load
		q.A, q.B = f.cell(q.A.Var())
	} else {
		q = q.MapOperands(f.operand)
	}
	if !stored {
		*f.emit(q.Op) = q
		return
	}
	field, value := q.Dst, q.A
	if q.Op != ir.Copy {
		q.Dst = f.newHidden()
		value = ir.Name(q.Dst)
		*f.emit(q.Op) = q
	}
	base, offset := f.cell(field)
	*f.emit(ir.Store) = ir.Quad{Op: ir.Store, A: base, B: offset, C: value}
}
