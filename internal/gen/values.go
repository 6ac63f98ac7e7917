package gen

// The idioms of straight-line code.

func (b *builder) arithmetic() {
	dst := b.compute(b.destination(), b.expression())
	if b.chance(40) {
		b.use(dst)
	}
}

func (b *builder) effect() {
	switch {
	case b.chance(20):
		b.word("read", b.destination())
	case b.has(types) && b.chance(6):
		b.word("nop", "")
	case b.has(types) && b.chance(10):
		b.word("write", b.pick(`"x ="`, b.holder())+", "+b.operand())
	default:
		b.word("write", b.holder())
	}
}

// repeated computes an expression twice.
func (b *builder) repeated() {
	e := b.expression()
	first := b.compute(b.destination(), e)
	b.disturb(first, e.x, e.y)
	if e.y != "" && b.chance(25) {
		e.x, e.y = e.y, e.x // the same only if the operation commutes
	}
	b.use(b.compute(b.destination(), e))
	if b.chance(50) {
		b.use(first)
	}
}

func (b *builder) copies() {
	x, y, t := b.variable(), b.variable(), b.temp()
	b.oneOf(
		func() { b.copy(t, x); b.copy(x, y); b.copy(y, t) },
		func() { b.copy(x, b.copy(t, y)); b.disturb(x, y, t); b.use(x) },
		func() { b.copy(t, x); b.set(x, x, "+", "1"); b.use(t) },
		func() { b.copy(x, y); b.disturb(x, y); b.copy(y, x) },
		func() { b.compute(t, b.expression()); b.disturb(x, t); b.copy(x, t) },
		func() { b.compute(t, b.expression()); b.use(x); b.copy(x, t) },
		func() { b.copy(x, b.compute(t, b.expression())); b.disturb(x); b.use(t) },
	)
}

func (b *builder) constants() {
	x, value := b.destination(), b.constant()
	if b.chance(30) {
		other := b.pick(value, value, b.constant())
		b.either(b.condition(), func() { b.copy(x, value) }, func() { b.copy(x, other) })
	} else {
		b.copy(x, value)
	}
	b.disturb(x)
	e := b.expression()
	if e.x = x; e.y != "" && !isConstant(e.y) {
		e.y = b.constant()
	}
	result := b.compute(b.destination(), e)
	if b.chance(40) {
		b.when(expression{result, b.pick(relations...), b.constant()}, b.arithmetic)
	} else {
		b.use(result)
	}
}

// identity is one that holds for integers, and often not for reals or at the extremes.
func (b *builder) identity() {
	x := b.holder()
	all := []expression{
		{x, "+", "0"}, {"0", "+", x}, {x, "-", "0"}, {"0", "-", x}, {x, "*", "1"}, {"1", "*", x}, {x, "*", "0"}, {x, "*", "2"},
		{x, "*", "-1"}, {x, "-", x}, {x, "+", x}, {x, "/", "1"}, {x, "/", "-1"}, {x, "/", "2"}, {x, "*", "8"},
	}
	if b.has(truths) {
		all = append(all, expression{x, b.pick(relations...), x}, expression{x, "!=", "0"})
	}
	if b.has(reals) {
		all = append(all, expression{x, b.pick("+", "-", "*"), "0.0"}, expression{x, b.pick("*", "/"), b.pick("1.0", "2.0")})
	}
	if b.has(operators) {
		all = append(all, expression{x, b.pick("div", "mod"), b.pick("1", "-1", "2", "4")},
			expression{x, b.pick("and", "or"), b.pick("0", "1", x)})
	}
	if b.has(operators) && !b.has(reals) {
		all = append(all, expression{x, b.pick("&", "|", "^"), b.pick("0", "-1", x)},
			expression{x, b.pick("<<", ">>"), b.pick("0", "1", "32", "64")})
	}
	b.use(b.compute(b.destination(), all[b.IntN(len(all))]))
}

// chain is two operations that reassociation or cancelling would make one.
func (b *builder) chain() {
	x, y, t := b.holder(), b.operand(), b.destination()
	first, second := expression{x, b.pick("+", "-", "*"), b.constant()}, expression{t, b.pick("+", "-", "*"), b.constant()}
	switch {
	case b.chance(25):
		first, second = expression{x, "+", y}, expression{t, "-", b.pick(x, y)}
	case b.chance(15):
		first, second = expression{x, "*", "4"}, expression{t, "/", b.pick("4", "2")}
	case b.has(operators) && b.chance(25):
		op := b.pick("-", "not", "int")
		first, second = expression{x, op, ""}, expression{t, op, ""}
	case b.has(truths) && b.chance(25):
		first, second = expression{x, b.pick(relations...), y}, expression{t, b.pick("==", "!="), b.pick("0", "1")}
	}
	b.compute(t, first)
	b.disturb(x, y)
	b.use(b.compute(b.destination(), second))
}

// remainder is x - x/y*y, or a test of whether that is 0.
func (b *builder) remainder() {
	x, y := b.holder(), b.pick("2", "3", "10", "-4", b.holder())
	steps := func() {
		quotient := b.set(b.temp(), x, "/", y)
		product := b.set(b.temp(), quotient, "*", y)
		if b.chance(30) {
			b.disturb(x, y)
		}
		if b.chance(30) {
			b.when(expression{product, b.pick("==", "!="), x}, b.effect)
		} else {
			b.use(b.set(b.destination(), x, "-", product))
		}
	}
	if isConstant(y) {
		steps()
	} else {
		b.when(expression{y, "!=", "0"}, steps)
	}
}

// overwritten is an assignment that is dead, unless what stands between reads it.
func (b *builder) overwritten() {
	x := b.variable()
	b.oneOf(func() { b.compute(x, b.expression()) }, func() { b.word("read", x) }, func() { b.callInto(x) })
	b.oneOf(b.arithmetic, b.anyCall, b.memory, b.escape, func() { b.when(b.condition(), func() { b.use(x) }) })
	b.compute(x, b.expression())
}

func (b *builder) partlyRedundant() {
	e := b.expression()
	if b.chance(60) {
		e = expression{b.steady, b.pick("+", "-", "*"), b.pick(b.limit, b.variable(), "3")}
	}
	compute := func() { b.word("write", b.compute(b.pick(b.private(), b.private(), b.destination()), e)) }
	side := func() {
		if compute(); b.chance(40) {
			b.disturb(e.x, e.y)
		}
	}
	if b.chance(50) {
		b.when(b.condition(), side)
	} else {
		b.either(b.condition(), side, []func(){side, side, b.effect}[b.IntN(3)])
	}
	compute()
}

// division may fault, and mostly has a guard.
func (b *builder) division() {
	e := expression{b.operand(), b.divider(), b.variable()}
	divide := func() {
		if b.chance(30) {
			b.effect()
		}
		if t := b.compute(b.destination(), e); b.chance(85) {
			b.use(t)
		}
	}
	switch b.IntN(10) {
	case 0:
		divide()
	case 1:
		e.y = "0"
		b.when(expression{b.holder(), "==", b.constant()}, divide)
	case 2:
		e.x, e.y = b.extreme(), "-1"
		divide()
	default:
		b.when(expression{e.y, b.pick("!=", "!=", ">"), "0"}, divide)
	}
}

// oddReal makes -0.0, an infinity or NaN.
func (b *builder) oddReal() {
	x := b.variable()
	if b.chance(35) {
		b.set(x, "0.0", "*", "-1.5")
		return
	}
	if b.set(x, "1e300", "*", b.pick("1e300", "-1e300")); b.chance(65) {
		b.set(x, x, "-", x)
	}
}
