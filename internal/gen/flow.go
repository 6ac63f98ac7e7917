package gen

// The idioms of control flow other than counted loops.

func (b *builder) condition() expression {
	switch {
	case b.chance(4):
		return expression{b.constant(), b.pick(relations...), b.constant()}
	case b.chance(12):
		return expression{x: b.holder()}
	case b.has(operators|truths) && b.chance(10):
		first := b.set(b.temp(), b.holder(), b.pick(relations...), b.operand())
		return expression{x: b.set(b.temp(), first, b.pick("and", "or"), b.holder())}
	}
	return expression{b.holder(), b.pick(relations...), b.operand()}
}

// branch jumps if the condition has the given truth, in one of the ways in which compilers write that.
func (b *builder) branch(c expression, truth bool, target string) {
	switch {
	case c.op != "" && b.has(truths) && b.chance(25):
		t := b.compute(b.destination(), c)
		if b.chance(15) {
			b.disturb(c.x, c.y)
		}
		c = expression{x: t}
	case b.chance(10):
		over := b.newLabel()
		b.branch(c, !truth, over)
		b.jump(target)
		b.place(over)
		return
	case c.op != "" && !truth && b.chance(60):
		c.op, truth = opposite[c.op], true
	}
	b.emit(statement{kind: branch, a: c.x, op: c.op, b: c.y, negated: !truth, target: target})
}

// mark emits a structured marker that tests a condition.
func (b *builder) mark(op string, c expression) {
	if c.op != "" {
		c.x = b.compute(b.temp(), c)
	}
	b.emit(statement{kind: marker, op: op, a: c.x})
}

func (b *builder) when(c expression, then func()) { b.either(c, then, nil) }

func (b *builder) either(c expression, then, otherwise func()) {
	if !b.has(jumps) {
		b.mark("if", c)
		if then(); otherwise != nil {
			b.mark("el", expression{})
			otherwise()
		}
		b.mark("ie", expression{})
		return
	}
	skip := b.newLabel()
	b.branch(c, false, skip)
	if then(); otherwise != nil {
		end := b.newLabel()
		b.jump(end)
		b.place(skip)
		otherwise()
		skip = end
	}
	b.place(skip)
}

func (b *builder) conditional() {
	c, side := b.condition(), func() { b.some(2) }
	switch {
	case b.chance(20): // the outer test may decide the inner one
		b.when(c, func() {
			b.disturb(c.x, c.y)
			if c.op != "" {
				c.op = b.pick(c.op, opposite[c.op], b.pick(relations...))
			}
			b.when(c, func() { b.use(c.x) })
		})
	case b.chance(35):
		b.either(c, side, side)
	default:
		b.when(c, side)
	}
}

// flag sets a variable by a branch and then branches on it.
func (b *builder) flag() {
	t := b.destination()
	b.copy(t, "0")
	b.when(b.condition(), func() { b.copy(t, b.pick("1", "1", b.operand())) })
	b.disturb(t)
	b.when(expression{t, b.pick("!=", "=="), "0"}, b.arithmetic)
}

// escape leaves a loop, the procedure or the program early.
func (b *builder) escape() {
	c := b.condition()
	switch {
	case len(b.exits) > 0 && b.chance(80):
		b.branch(c, b.chance(50), b.pick(b.exits...))
	case b.has(exceptions) && (b.guarded || b.name != "" && b.name != "main") && b.chance(70):
		b.when(c, func() { b.word("throw", "") })
	case b.has(halts) && b.chance(40):
		b.when(expression{c.x, "==", b.constant()}, func() { b.word("halt", "") })
	case b.returns:
		b.when(c, func() { b.word("return", b.operand()) })
	case b.name != "" && b.has(types):
		b.when(c, func() { b.word("return", "") })
	}
}

func (b *builder) jumpChain() {
	first, second, end := b.newLabel(), b.newLabel(), b.newLabel()
	b.branch(b.condition(), true, first)
	b.arithmetic()
	b.jump(b.pick(first, second, end))
	b.place(first)
	if b.chance(30) {
		b.branch(b.condition(), true, b.pick(second, end))
	} else {
		b.jump(b.pick(second, end))
	}
	b.place(second)
	if b.chance(70) {
		b.arithmetic()
	}
	b.place(end)
}

func (b *builder) unreachable() {
	end := b.newLabel()
	b.jump(end)
	b.some(1)
	if len(b.exits) > 0 && b.chance(50) {
		b.jump(b.pick(b.exits...))
	}
	b.place(end)
}

// endless is a loop without an exit, behind a test that seldom holds.
func (b *builder) endless() {
	b.when(expression{b.variable(), "==", b.pick("3", "5", "-2")}, func() {
		head, other := b.newLabel(), b.newLabel()
		b.place(head)
		b.oneOf(func() {}, b.arithmetic, b.effect, func() { b.jump(other); b.place(other) })
		if b.chance(30) {
			b.branch(expression{b.limit, "==", b.limit}, true, head)
		} else {
			b.jump(head)
		}
	})
}

// tangle is blocks that jump among each other at random. Each jump back uses up fuel, so it ends.
func (b *builder) tangle() {
	fuel, blocks := b.copy(b.private(), number(b.between(2, 7))), make([]string, b.between(3, 5))
	for i := range blocks {
		blocks[i] = b.newLabel()
	}
	last := len(blocks) - 1
	b.branch(b.condition(), true, b.pick(blocks...))
	for i, block := range blocks[:last] {
		b.place(block)
		b.some(1)
		target := b.IntN(len(blocks))
		if target <= i {
			b.branch(expression{b.set(fuel, fuel, "-", "1"), "<", "0"}, true, blocks[last])
		}
		if b.chance(25) {
			b.jump(blocks[target])
		} else {
			b.branch(b.condition(), true, blocks[target])
		}
	}
	b.place(blocks[last])
}

// irreducible is a cycle with two ways in, and what would be an invariant in a loop.
func (b *builder) irreducible() {
	fuel, first, second := b.copy(b.private(), "0"), b.newLabel(), b.newLabel()
	b.branch(b.condition(), true, second)
	b.place(first)
	b.invariant()
	b.place(second)
	b.some(1)
	b.branch(expression{b.set(fuel, fuel, "+", "1"), "<", "3"}, true, first)
}

func (b *builder) try() {
	outer, x := b.guarded, b.variable()
	b.copy(x, b.operand())
	b.emit(statement{kind: bracket, op: "try {"})
	b.guarded = true
	b.oneOf(b.arithmetic, func() { b.some(1) })
	b.oneOf(b.anyCall, func() { b.callInto(x) }, func() { b.when(b.condition(), func() { b.word("throw", "") }) })
	if b.compute(x, b.expression()); b.chance(40) {
		b.anyCall()
	}
	b.guarded = outer
	b.emit(statement{kind: bracket, op: "} catch() {"})
	if b.chance(75) {
		b.use(x)
	}
	b.emit(statement{kind: bracket, op: "}"})
}
