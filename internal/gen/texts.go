package gen

// Texts is like [Random], but joins texts with + among its sums, so that a law of sums would show in the output.
func Texts(seed uint64) string {
	often := []Notation{Slides, Labels, Mixed, Mixed, Functions, Functions}
	return often[newDice(^seed).IntN(len(often))].random(seed, func(b *builder) {
		for range len(b.menu) / 2 {
			b.menu = append(b.menu, idiom{nests: true, add: (*builder).joining})
		}
		if b.has(procedures) {
			b.joiner()
		}
	})
}

// joiner adds a recursion that would be a sum, if it were given a number.
func (b *builder) joiner() {
	b.begin("join")
	b.params, b.returns = []string{"a", "n"}, true
	b.when(expression{"n", "<=", "0"}, func() { b.word("return", "a") })
	rest := b.private()
	b.emit(statement{kind: call, dst: rest, op: "join", args: []string{"a", b.set(b.private(), "n", "-", "1")}})
	b.word("return", b.join(b.private(), rest, b.pick("n", "1", "a")))
}

// join adds two operands in either order.
func (b *builder) join(dst, x, y string) string {
	if b.chance(40) {
		x, y = y, x
	}
	return b.set(dst, x, "+", y)
}

// joining takes a text through sums, cells, calls and loops. Only private names hold it, since all else would fault.
func (b *builder) joining() {
	s := b.copy(b.private(), b.pick(`"a"`, `"b "`, `""`))
	piece := func() string { return b.pick("0", "1", "2", "1.5", `"c"`, b.limit, b.variable()) }
	for range b.between(1, 3) {
		b.oneOf(
			func() { s = b.join(b.private(), b.join(b.private(), s, piece()), piece()) },
			func() {
				other := piece()
				b.word("write", b.set(b.private(), other, "+", s))
				s = b.set(b.private(), s, "+", other)
			},
			func() { b.when(b.condition(), func() { b.copy(s, piece()) }) },
			func() { b.put(cell{"S", "0"}, s); s = b.get(b.private(), cell{"S", b.pick("0", "0", b.limit)}) },
			func() {
				b.loop(func(c counting, _ string) {
					b.oneOf(func() { b.join(s, s, b.pick(c.counter, piece())) },
						func() { b.word("write", b.join(b.private(), b.join(b.private(), s, c.counter), piece())) })
					b.advance(c)
				})
			},
			func() {
				if b.has(procedures) {
					b.emit(statement{kind: call, dst: s, op: "join", args: []string{s, b.pick("1", "3")}})
				}
			},
		)
	}
	b.word("write", s)
}
