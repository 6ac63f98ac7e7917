package gen

import (
	"slices"
	"strings"
)

// cell is base[index], or *base.
type cell struct{ base, index string }

// startMemory makes the procedure's objects, and pointers that may reach the same ones.
func (b *builder) startMemory() {
	if b.chance(30) {
		return
	}
	if b.has(arrays) && b.chance(70) {
		b.bases = append(b.bases, []string{"A", "B"}[:b.between(1, 2)]...)
		for _, array := range b.bases[len(b.cursors):] {
			b.access(cell{array, "0"}) // being indexed is what makes it an array
		}
	}
	if b.has(frames) && (b.has(derefs) || b.chance(20)) {
		b.emit(statement{kind: reserve, a: "v", b: "240"})
		b.point("r", "&v", "80")
		if b.chance(20) {
			b.data = append(b.data, "v")
		}
	}
	if b.has(heap) && b.chance(50) {
		b.point("s", b.set("h", "240", "alloc", ""), "80")
	}
	if !b.has(pointers) {
		return
	}
	for _, p := range []string{"p", "q"}[:b.between(1, 2)] {
		switch {
		case slices.Contains(b.params, p):
		case b.name == "" && b.chance(20): // an input
			b.put(cell{base: p}, b.holder())
			b.bases = append(b.bases, p)
		default:
			b.point(p, b.address(), "")
		}
	}
}

func (b *builder) point(p, base, offset string) {
	if offset == "" {
		b.copy(p, base)
	} else {
		b.set(p, base, "+", offset)
	}
	b.bases, b.cursors = append(b.bases, p), append(b.cursors, p)
}

// address gives an operand that points somewhere.
func (b *builder) address() string {
	if len(b.bases) > 0 && (!b.has(pointers) || b.has(derefs) && b.chance(50) || b.chance(55)) {
		return b.pick(b.bases...)
	}
	if !b.has(pointers) {
		return b.set(b.private(), "240", "alloc", "")
	}
	return "&" + b.variable()
}

func (b *builder) cell() cell {
	c := cell{b.pick(b.bases...), b.pick("0", "0", "4", "4", "8", "1", "-4")}
	switch {
	case c.base != strings.ToUpper(c.base) && b.chance(50):
		c.index = ""
	case len(b.counters) > 0 && b.chance(40):
		c.index = b.pick(b.counters...)
	case b.chance(15):
		c.index = b.limit
	}
	return c
}

// spell gives the cell as the notation can write it, now and then with the sum in a statement of its own.
func (b *builder) spell(c cell) cell {
	plain := b.has(arrays) || !b.has(derefs) && isConstant(c.index)
	if c.index == "" || plain && (!b.has(pointers) || b.chance(75)) {
		return c
	}
	if c.base == strings.ToUpper(c.base) {
		c.base = "&" + c.base
	}
	return cell{base: b.set(b.private(), c.base, "+", c.index)}
}

func (b *builder) get(dst string, c cell) string {
	c = b.spell(c)
	b.emit(statement{kind: load, dst: dst, a: c.base, b: c.index})
	return dst
}

func (b *builder) put(c cell, x string) {
	c = b.spell(c)
	b.emit(statement{kind: store, dst: x, a: c.base, b: c.index})
}

// fetch loads any cell, or computes if there is no memory.
func (b *builder) fetch(dst string) string {
	if len(b.bases) == 0 {
		return b.compute(dst, b.expression())
	}
	return b.get(dst, b.cell())
}

func (b *builder) access(c cell) {
	b.oneOf(
		func() { b.put(c, b.operand()) },
		func() { b.use(b.get(b.destination(), c)) },
		func() { b.put(c, b.set(b.temp(), b.get(b.temp(), c), "+", b.operand())) },
	)
}

func (b *builder) memory() {
	switch {
	case len(b.bases) == 0:
		b.arithmetic()
	case len(b.cursors) > 0 && b.chance(15):
		b.copy(b.pick(b.cursors...), b.address())
	case len(b.cursors) > 0 && b.chance(8): // an address escapes through memory
		spot := cell{b.pick(b.bases...), "102"}
		b.put(spot, b.address())
		b.access(cell{base: b.get(b.private(), spot)})
	default:
		b.access(b.cell())
	}
}

// forwarded is two accesses to one cell, around something that may reach it too.
func (b *builder) forwarded() {
	if len(b.bases) == 0 {
		return
	}
	c := b.cell()
	b.access(c)
	b.oneOf(b.memory, b.memory, b.anyCall, func() { b.disturb() })
	b.access(c)
}

// through changes a variable by way of its address.
func (b *builder) through(x string) {
	if !slices.Contains(b.data, x) {
		x = b.variable()
	}
	p := b.private()
	if b.chance(50) {
		b.copy(p, "&"+x)
	} else { // far from the store, so that only an analysis of pointers can tell
		b.code = slices.Insert(b.code, 0, statement{kind: assign, dst: p, a: "&" + x})
		b.size++
	}
	if b.chance(20) {
		b.when(b.condition(), func() { b.copy(p, "&"+b.variable()) })
	}
	b.put(cell{base: p}, b.operand())
}

// tightObject is a small object, loaded in a loop only where a guard says that the index fits, and then freed.
func (b *builder) tightObject() {
	h, trips, head := b.set(b.private(), "2", "alloc", ""), b.copy(b.private(), "0"), b.newLabel()
	b.put(cell{h, "1"}, b.operand())
	b.place(head)
	b.when(expression{b.limit, ">=", "0"}, func() {
		b.when(expression{b.limit, "<", "2"}, func() { b.use(b.get(b.temp(), cell{h, b.limit})) })
	})
	b.branch(expression{b.set(trips, trips, "+", "1"), "<", "2"}, true, head)
	x := b.get(b.temp(), cell{h, "1"})
	b.word("free", h)
	b.use(x)
}
