package dataflow

import (
	"maps"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"quad/analysis/cfg"
	"quad/ir"
)

// Constant says that a variable has a value.
type Constant struct {
	Var   ir.Var
	Value ir.Value
}

// Constants is the problem of constant propagation, in which every branch may go both ways. A set holds the
// variables that are constant, each with its value; the function tells a member, once the problem is solved.
// Each member that is handled takes one from room. If that falls below 0, the solution is void.
func (c Code) Constants(room *int) (*Problem, func(member int32) Constant) {
	p := newProblem(c.Graph, nil, 0)
	p.Blocks = c.Graph.Reachable()
	all := &constants{Code: c, room: room, number: map[Constant]uint{}, of: make([][]uint, len(c.Proc.Vars))}
	p.transfer = all.transfer
	return p, func(i int32) Constant { return all.members[i] }
}

// constants numbers the members as they are found.
type constants struct {
	Code
	room    *int
	members []Constant
	number  map[Constant]uint
	of      [][]uint // by variable
}

func (c *constants) transfer(b cfg.Block, before Set, out []Set) Set {
	if *c.room < 0 {
		return nil
	}
	known := map[ir.Var]ir.Value{}
	for i := range before.EachSet() {
		known[c.members[i].Var] = c.members[i].Value
	}
	for s := c.Graph.First(b); s < c.Graph.End(b) && *c.room >= 0; s++ {
		q := &c.Proc.Quads[s]
		value, constant := c.evaluate(q, known)
		if q.Op == ir.Phi {
			value, constant = c.merge(q, c.Graph.Pred.Of(b), out)
		}
		if c.SSA.ChangesExposed(q) {
			*c.room -= len(known)
			maps.DeleteFunc(known, func(x ir.Var, _ ir.Value) bool { return c.SSA.Exposed(x) })
		}
		delete(known, q.Dst)
		if constant {
			known[q.Dst] = value
		}
	}
	*c.room -= len(known)
	after := bitset.New(0) // it grows to its last member, so equal sets have equal lengths
	for x, value := range known {
		after.Set(c.member(Constant{x, value}))
	}
	return after
}

func (c *constants) member(k Constant) uint {
	i, numbered := c.number[k]
	if !numbered {
		i = uint(len(c.members))
		c.number[k], c.members, c.of[k.Var] = i, append(c.members, k), append(c.of[k.Var], i)
	}
	return i
}

// merge gives what a φ assigns, if each predecessor that has been reached ends with its operand the same constant.
func (c *constants) merge(q *ir.Quad, preds []cfg.Block, out []Set) (merged ir.Value, constant bool) {
	if len(q.List.Args) != len(preds) {
		return merged, false
	}
	for i, from := range preds {
		if from != cfg.Entry && out[from] == nil {
			continue
		}
		value, known := c.valueIn(out[from], q.List.Args[i])
		if !known || constant && value != merged {
			return merged, false
		}
		merged, constant = value, true
	}
	return c.Proc.Numbers.Convert(c.Proc.Vars[q.Dst].Type, merged), constant
}

func (c *constants) valueIn(set Set, o ir.Operand) (ir.Value, bool) {
	if o.Kind == ir.NameOperand && set != nil {
		if i := slices.IndexFunc(c.of[o.Var()], set.Test); i >= 0 {
			return c.members[c.of[o.Var()][i]].Value, true
		}
	}
	return o.Value(), o.Kind == ir.ConstOperand
}

// evaluate gives what q assigns, if it computes that from constants without a fault.
func (c Code) evaluate(q *ir.Quad, known map[ir.Var]ir.Value) (ir.Value, bool) {
	var operands [2]ir.Value
	for i, o := range [...]ir.Operand{q.A, q.B} {
		value, constant := o.Value(), o.Kind == ir.ConstOperand || o.Kind == ir.Absent
		if o.Kind == ir.NameOperand {
			value, constant = known[o.Var()]
		}
		if !constant || !q.Op.Computes() {
			return ir.Value{}, false
		}
		operands[i] = value
	}
	value, err := ir.Eval(c.Proc.Numbers, q.Op, operands[0], operands[1])
	return c.Proc.Numbers.Convert(c.Proc.Vars[q.Dst].Type, value), err == nil
}
