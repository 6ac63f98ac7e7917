package interp

import "quad/ir"

// Many compilers write t = m[i] and t[j] = x for m[i][j] = x, and never make the rows. Through a cell of 0
// all rows would be one, so a load that goes on to serve as a base first gives such a cell a row of its own.

// farthest is how far from a load its use is looked for.
const farthest = 256

// leadsToBase reports whether the next use of a statement's result, in the order of the text, is as the base of a cell.
// It follows copies, and sums with a scaled index. Past a jump, it gives up on what may be a null pointer.
func (c *compiler) leadsToBase(from int) bool {
	quads := c.proc.Quads
	x := quads[from].Dst
	for s := from + 1; s < min(len(quads), from+farthest); s++ {
		q, read := &quads[s], false
		for slot := range q.Slots() {
			if q.Operand(slot) == ir.Deref(x) {
				return true
			}
			read = read || q.Operand(slot).Reads() == x
		}
		switch {
		case !read && q.Dst == x, (q.Op.IsJump() || !q.Op.FallsThrough()) && c.mayBeTested(x):
			return false
		case !read:
		case q.Op == ir.Load || q.Op == ir.Store:
			return q.A == ir.Name(x) && q.B.Kind != ir.AddrOperand
		case q.Op == ir.Copy || q.Op == ir.Add && (isScaled(quads[:s], q.A) && q.A.Reads() != x || isScaled(quads[:s], q.B) && q.B.Reads() != x):
			x = q.Dst
		default:
			return false
		}
	}
	return false
}

// mayBeTested reports whether the procedure does anything with x but index it and add to it.
func (c *compiler) mayBeTested(x ir.Var) bool {
	if c.tested == nil {
		c.tested = make([]bool, len(c.proc.Vars))
		for s := range c.proc.Quads {
			q := &c.proc.Quads[s]
			for slot := range q.Slots() {
				isBase := slot == 0 && (q.Op == ir.Load || q.Op == ir.Store)
				if o := q.Operand(slot); o.Kind == ir.NameOperand && !isBase && q.Op != ir.Add {
					c.tested[o.Var()] = true
				}
			}
		}
	}
	return c.tested[x] || c.proc.Vars[x].Is(ir.Global)
}

// isScaled reports whether an operand is a constant or a product, and so no address.
func isScaled(before []ir.Quad, o ir.Operand) bool {
	for s := len(before) - 1; o.Kind == ir.NameOperand && s >= max(len(before)-farthest, 0); s-- {
		if before[s].Dst == o.Var() {
			return before[s].Op == ir.Mul || before[s].Op == ir.Shl
		}
	}
	return o.Mentions() == ir.NoVar
}

// makeRow points the cell a[b] of an unbounded object to a new object, if it holds 0. A fault is left to the load.
func (m *Machine) makeRow(a, b ir.Value) error {
	s := m.state
	address, _ := s.index(a, b)
	if address.Kind != ir.AddressKind || s.objects[address.Object].filled || s.objects[address.Object].size != unbounded {
		return nil
	}
	if v, err := s.Load(address); err != nil || v != ir.Int(0) {
		return nil //nolint:nilerr // the load follows
	}
	row, err := s.newObject()
	if err != nil {
		return err
	}
	m.result.Uncovered = true
	return s.Store(address, row)
}
