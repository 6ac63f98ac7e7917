package interp

import (
	"math"

	"quad/ir"
)

// runFast runs the instructions whose operands are plain numbers or cells at hand, and stops with the
// first other one current. It makes no calls, so that the Go compiler keeps its state in registers.
// A test holds it equal to [ir.Eval].
//
//nolint:cyclop,funlen,gocognit,gocyclo // one flat switch is what makes it fast
func (m *Machine) runFast(f *frame, fuel int64) int64 {
	instrs, r, pc := f.code.instrs, f.registers, f.pc
	for {
		in := &instrs[pc]
		pc++
		fuel -= int64(in.cost)
		if fuel < 0 {
			break
		}
		in.count++
		a, b := &r[in.a], &r[in.b]
		x, y, integers := a.N, b.N, a.Kind|b.Kind == ir.IntKind
		switch in.op {
		case ir.Copy:
			if in.takes(a.Kind) {
				r[in.dst] = *a
				continue
			}
		case ir.Add:
			if n := x + y; b.Kind == ir.IntKind && a.Kind&^ir.AddressKind == 0 && (m.numbers != ir.Reals || (n^x)&(n^y) >= 0) {
				r[in.dst] = ir.Value{Kind: a.Kind, Object: a.Object, N: m.numbers.Wrap(n)}
				continue
			}
		case ir.Sub:
			if n := x - y; integers && (m.numbers != ir.Reals || (x^y)&(n^x) >= 0) {
				r[in.dst] = ir.Int(m.numbers.Wrap(n))
				continue
			}
		case ir.Mul:
			if integers && (m.numbers != ir.Reals || x == int64(int32(x)) && y == int64(int32(y))) {
				r[in.dst] = ir.Int(m.numbers.Wrap(x * y))
				continue
			}
		case ir.Quo:
			if integers && y > 0 && (m.numbers != ir.Reals && !in.flag || x%y == 0) {
				r[in.dst] = ir.Int(x / y)
				continue
			}
		case ir.Div:
			if integers && y > 0 {
				r[in.dst] = ir.Int(x / y)
				continue
			}
		case ir.Mod:
			if integers && y > 0 {
				r[in.dst] = ir.Int(x % y)
				continue
			}
		case ir.Lt, ir.Le, ir.Gt, ir.Ge, ir.Eq, ir.Ne:
			if integers {
				r[in.dst] = ir.Bool(in.holds&order(x, y) != 0)
				continue
			}
		case ir.BitAnd, ir.BitOr, ir.BitXor, ir.And, ir.Or, ir.Not:
			if integers {
				r[in.dst] = ir.Int(logic(in.op, x, y))
				continue
			}
		case opConvert:
			if a.Kind == ir.RealKind && in.declared == ir.RealType {
				r[in.dst] = *a
				continue
			}
		case ir.Load:
			if cell := m.state.near(a, b); cell != nil && in.takes(cell.Kind) {
				r[in.dst] = *cell
				continue
			}
		case opBase:
			if a.Kind == ir.AddressKind {
				continue
			}
		case ir.Store:
			if cell := m.state.nearToSet(a, b); cell != nil && r[in.c].Kind != ir.AddressKind {
				*cell = r[in.c]
				continue
			}
		case ir.Goto:
			pc = int(in.c)
			continue
		case ir.If:
			if integers {
				if in.holds&order(x, y) != 0 {
					pc = int(in.c)
				}
				continue
			}
		}
		if a.Kind|b.Kind != ir.RealKind || in.declared == ir.IntType {
			break
		}
		// NaN, and what the school mode might hold as an integer, are left to Eval.
		result := arithmetic(in.op, a.Float(), b.Float())
		if math.IsNaN(result) || m.numbers == ir.Reals && (math.Abs(result) > 0x1p53 || result == float64(int64(result))) {
			break
		}
		r[in.dst] = ir.Value{Kind: ir.RealKind, N: int64(math.Float64bits(result))}
	}
	f.pc = pc
	return fuel
}

func logic(op ir.Op, x, y int64) int64 {
	switch op {
	case ir.BitAnd:
		return x & y
	case ir.BitOr:
		return x | y
	case ir.BitXor:
		return x ^ y
	}
	if op == ir.Not && x == 0 || op == ir.Or && x|y != 0 || op == ir.And && x != 0 && y != 0 {
		return 1
	}
	return 0
}

// arithmetic gives NaN for any operation but the four basic ones.
func arithmetic(op ir.Op, x, y float64) float64 {
	switch op {
	case ir.Add:
		return x + y
	case ir.Sub:
		return x - y
	case ir.Mul:
		return x * y
	case ir.Quo:
		return x / y
	}
	return math.NaN()
}

func order(x, y int64) uint8 {
	o := equal
	if x < y {
		o = less
	}
	if x > y {
		o = greater
	}
	return o
}

// takes reports whether a value of some kind goes into dst as it is. A conversion to a real is an instruction of its own.
func (in *instr) takes(kind ir.Kind) bool {
	return in.declared == ir.Undeclared || kind != ir.TextKind && (kind != ir.RealKind || in.declared != ir.IntType)
}
