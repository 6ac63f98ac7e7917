package gen

import "slices"

// Shape is a kind of large program.
type Shape struct {
	Name string
	Text func(lines int) string // a program of about that many lines
}

// Shapes lists ordinary code in each family of notation, and then the shapes that make textbook methods quadratic.
var Shapes = []Shape{
	{"giant", func(lines int) string { return Functions.Ordinary(1, 1, lines) }},
	{"procedures", ordinary(Functions)},
	{"slides", ordinary(Slides)},
	{"notes", ordinary(Notes)},
	{"tuples", ordinary(Tuples)},
	{"table", ordinary(Table)},
	{"greek", ordinary(Greek)},
	{"nju", ordinary(NJU)},
	{"cs143", ordinary(CS143)},
	{"nested", hard((*builder).nested)},
	{"live", hard((*builder).manyLive)},
	{"block", hard((*builder).longBlock)},
	{"copies", hard((*builder).copyChain)},
	{"irreducible", hard((*builder).wideIrreducible)},
	{"tiny", hard((*builder).tinyProcedures)},
}

func ordinary(n Notation) func(int) string {
	return func(lines int) string { return n.Ordinary(1, max(1, lines/200), min(lines, 200)) }
}

func hard(build func(*builder, int)) func(int) string {
	return func(lines int) string {
		b := &builder{dice: newDice(1), Notation: Functions}
		b.beginWith("main", "a", "n")
		build(b, lines)
		return Functions.text(b.dice, &b.program, false)
	}
}

// beginWith begins a procedure with integer parameters.
func (b *builder) beginWith(name string, params ...string) {
	b.begin(name)
	b.params, b.data, b.returns = params, params, true
	for _, param := range params {
		b.declare(param, "int")
	}
}

// Ordinary gives nested loops and branches over a dozen variables and many temporaries, as a compiler writes them.
// A notation without procedures gets all the lines in one piece. The programs are not meant to be run.
func (n Notation) Ordinary(seed uint64, count, linesEach int) string {
	if !n.has(procedures) {
		count, linesEach = 1, count*linesEach
	}
	variables := make([]string, 12)
	for i := range variables {
		variables[i] = "v" + number(i)
	}
	b := &builder{dice: newDice(seed), Notation: n}
	for i := range count {
		if n.has(topLevel) {
			b.beginWith("", variables...)
		} else {
			b.beginWith("f"+number(i), variables...)
		}
		b.region(0, linesEach)
		for _, name := range variables {
			b.word("write", name)
		}
		b.word("return", variables[0])
	}
	return n.text(b.dice, &b.program, false)
}

func (b *builder) region(depth, lines int) {
	for end := len(b.code) + lines; len(b.code) < end; {
		order := b.Perm(len(b.data))
		x, y, z := b.data[order[0]], b.data[order[1]], b.data[order[2]]
		switch roll := b.IntN(100); {
		case roll < 12 && depth < 4:
			head := b.newLabel()
			b.place(head)
			done := b.skipIf(x, ">=", y)
			b.region(depth+1, b.between(4, 16))
			b.set(x, x, "+", "1")
			b.jump(head)
			b.place(done)
		case roll < 28 && depth < 4:
			done := b.skipIf(x, ">=", y)
			b.region(depth+1, b.between(2, 8))
			b.place(done)
		case roll < 33:
			b.word("write", x)
		default:
			b.set(x, x, b.pick("+", "-", "*"), b.set(b.private(), y, b.pick("+", "-", "*"), z))
		}
	}
}

// skipIf branches to a new label, and gives it.
func (b *builder) skipIf(x, relation, y string) string {
	target := b.newLabel()
	b.goIf(x, relation, y, target)
	return target
}

func (b *builder) goIf(x, relation, y, target string) {
	b.emit(statement{kind: branch, a: x, op: relation, b: y, target: target})
}

// nested is counted loops inside each other, with an invariant at the bottom.
func (b *builder) nested(lines int) {
	heads := make([]string, lines/4)
	for i := range heads {
		b.copy("i"+number(i), "0")
		heads[i] = b.newLabel()
		b.place(heads[i])
	}
	b.set("a", "a", "+", b.set("t1", "n", "*", "4"))
	for i, head := range slices.Backward(heads) {
		counter := "i" + number(i)
		b.goIf(b.set(counter, counter, "+", "1"), "<", "n", head)
	}
	b.word("return", "a")
}

// manyLive is as many variables as blocks, all live across all of them.
func (b *builder) manyLive(lines int) {
	count := lines / 5
	for i := range count {
		b.word("read", "x"+number(i))
	}
	for i := range count {
		done := b.skipIf("a", "<", number(i))
		b.set("x"+number(i), "x"+number(i), "+", "n")
		b.place(done)
	}
	for i := range count {
		b.word("write", "x"+number(i))
	}
}

// longBlock is straight-line code with repeated expressions, loads and stores.
func (b *builder) longBlock(lines int) {
	recent := []string{"a", "n", "a", "n", "a", "n"}
	for i := 0; len(b.code) < lines; i++ {
		x, y, t := b.pick(recent...), b.pick(recent...), b.private()
		switch roll := b.IntN(20); roll {
		case 0:
			b.emit(statement{kind: store, dst: x, a: "A", b: y})
			continue
		case 1:
			b.emit(statement{kind: load, dst: t, a: "A", b: y})
		case 2:
			b.word("write", x)
			continue
		default:
			b.set(t, x, b.pick("+", "-", "*"), y)
		}
		recent[i%len(recent)] = t
	}
	b.word("return", recent[0])
}

// copyChain hands one value on from copy to copy, across blocks.
func (b *builder) copyChain(lines int) {
	last := "a"
	for i := 1; len(b.code) < lines; i++ {
		if last = b.copy("x"+number(i), last); i%20 == 0 {
			done := b.skipIf("n", "<", number(i))
			b.word("write", last)
			b.place(done)
		}
	}
	b.word("return", last)
}

// wideIrreducible is one cycle that can be entered at each of its blocks, which also jump across it.
func (b *builder) wideIrreducible(lines int) {
	count := max(2, lines/4)
	for i := range count {
		b.goIf("n", "==", number(i), "E"+number(i))
	}
	for i := range count {
		b.place("E" + number(i))
		b.goIf(b.set("a", "a", "+", number(i+1)), "<", "n", "E"+number(b.IntN(count)))
	}
	b.goIf("a", "<", "n", "E0")
	b.word("return", "a")
}

// tinyProcedures is procedures that call each other as a binary tree.
func (b *builder) tinyProcedures(lines int) {
	count := max(1, lines/6)
	b.emit(statement{kind: call, dst: "a", op: "f1", args: []string{"a"}})
	b.word("return", "a")
	for i := 1; i <= count; i++ {
		b.beginWith("f"+number(i), "a")
		b.set("t1", "a", "+", number(i))
		for _, child := range []int{2 * i, 2*i + 1} {
			if child <= count {
				b.emit(statement{kind: call, dst: "t1", op: "f" + number(child), args: []string{"t1"}})
			}
		}
		b.word("return", b.set("t2", "t1", "*", "3"))
	}
}
