package gen

import (
	"slices"
	"strings"
)

// callee adds a procedure that later ones may call. A parameter p or q is a pointer, and n is a small count.
func (b *builder) callee(name string) {
	b.begin(name)
	b.params, b.returns = []string{"a", "b"}[:b.between(1, 2)], true
	b.data, b.steady = slices.Concat(b.params, []string{"x"}, b.globals[:b.IntN(len(b.globals)+1)]), "a"
	if b.has(open) {
		b.openCallee()
		return
	}
	if b.has(types) && b.chance(50) {
		b.declare(b.pick(b.data[:len(b.params)+1]...), b.pick("int", "int", "real"))
	}
	if len(b.globals) > 0 && b.chance(35) {
		g := b.pick(b.globals...)
		b.set(g, g, "+", b.pick("1", "a"))
	}
	b.oneOf(b.pure, b.pure, b.general, b.general, b.recursive, b.recursive, b.pointerTaker, b.stateful)
}

func (b *builder) openCallee() {
	b.returns = b.chance(50)
	switch {
	case b.has(byRef) && b.chance(30):
		b.directives = append(b.directives, ".params "+b.name+" "+strings.Join(b.params, " "))
	case b.chance(60):
		b.params = nil
	}
	if b.has(arrays) && b.chance(40) {
		b.bases = []string{"A", "B"}
		b.access(cell{"A", "0"})
		b.access(cell{"B", "0"})
	}
	if b.some(2); b.returns {
		b.word("return", b.holder())
	}
}

func (b *builder) pure() {
	for range b.IntN(3) / 2 * b.between(6, 12) { // too long to inline
		b.set("x", b.set(b.private(), "x", "*", "3"), "+", b.pick(b.params...))
	}
	if b.chance(40) {
		b.when(b.condition(), func() { b.word("return", b.operand()) })
	}
	if b.chance(40) {
		b.compute(b.pick(b.params...), b.expression()) // the caller's argument must not change
	}
	b.word("return", b.compute(b.temp(), b.expression()))
}

func (b *builder) general() {
	b.params = append(slices.Clone(b.params), "n")
	b.steady, b.returns = "c", !b.has(types) || b.chance(75)
	if b.body(b.between(2, 10)); b.returns {
		b.word("return", b.holder())
	}
}

// stateful has a local that must start as 0 in each call, and an effect.
func (b *builder) stateful() {
	b.set("x", "x", "+", "a")
	b.oneOf(b.effect, b.escape, b.division, func() { b.use("x") }, func() { b.startMemory(); b.memory() })
	b.word("return", b.holder())
}

func (b *builder) pointerTaker() {
	if !b.has(pointers) && !b.has(heap) {
		b.pure()
		return
	}
	b.bases = []string{"p", "q"}[:b.between(1, 2)]
	b.params, b.cursors = slices.Concat(b.bases, b.params), slices.Clone(b.bases)
	b.oneOf(b.forwarded, b.memory, func() { b.fetch("x") })
	b.word("return", b.holder())
}

// recursive counts n down. The call is a tail call, or is followed by work.
func (b *builder) recursive() {
	args := slices.Clone(b.params)
	b.params = append(slices.Clone(b.params), "n")
	b.when(expression{"n", "<=", "0"}, func() { b.word("return", b.pick("a", "a", "1", "1", "x")) })
	b.oneOf(func() {}, b.effect, func() { b.set("x", "x", "+", "a") }, func() { b.some(1) })
	b.Shuffle(len(args), func(i, j int) { args[i], args[j] = args[j], args[i] })
	if b.chance(70) {
		args[0] = b.set(b.private(), "a", b.pick("+", "*"), b.pick("n", "x", "2"))
	}
	result := b.temp()
	b.emit(statement{kind: call, dst: result, op: b.name, args: append(args, b.set(b.private(), "n", "-", "1"))})
	switch {
	case b.chance(40):
		result = b.set(b.temp(), result, b.pick("+", "*", "-"), b.holder())
	case b.chance(25): // a tail call only if every return gives this
		result = "1"
	}
	b.word("return", result)
}

// someCall gives a call to an earlier procedure or to an undefined one, if there can be any.
func (b *builder) someCall(dst string) (s statement, ok bool) {
	s = statement{kind: call, dst: dst}
	earlier := b.procedures[:len(b.procedures)-1]
	switch {
	case len(earlier) > 0 && (!b.has(undefined) || b.chance(80)):
		callee := earlier[b.IntN(len(earlier))]
		if s.op, b.called[callee.name] = callee.name, true; !callee.returns {
			s.dst = ""
		}
		for _, param := range callee.params {
			s.args = append(s.args, b.argument(param))
		}
	case b.has(undefined):
		s.op = b.pick("ext", "use")
		if s.op == "use" {
			s.args = []string{b.argument("a")}
		} else if b.has(pointers) && b.chance(40) {
			s.op, s.args = "touch", []string{b.address()}
		}
	}
	return s, s.op != ""
}

func (b *builder) someUncalled() bool {
	return slices.ContainsFunc(b.procedures[:len(b.procedures)-1], func(p *procedure) bool { return !b.called[p.name] })
}

func (b *builder) argument(param string) string {
	switch {
	case param == "p" || param == "q":
		return b.address()
	case param == "n":
		return b.pick("0", "1", "2", "3", b.limit)
	case b.has(byRef) && b.chance(40):
		return "&" + b.variable()
	}
	return b.operand()
}

// callInto assigns dst, by a call if there can be one.
func (b *builder) callInto(dst string) {
	s, ok := b.someCall(dst)
	if ok {
		b.emit(s)
	}
	if !ok || s.dst == "" {
		b.compute(dst, b.expression())
	}
}

func (b *builder) anyCall() {
	s, ok := b.someCall(b.pick(b.destination(), b.destination(), ""))
	if !ok {
		return
	}
	if len(s.args) > 0 && b.chance(30) {
		s.between = b.amidArguments(s)
	}
	if b.emit(s); s.dst != "" && b.chance(70) {
		b.use(s.dst)
	}
}

// amidArguments gives code that changes a variable already passed, or makes a call of its own.
func (b *builder) amidArguments(s statement) []statement {
	start, x := len(b.code), b.pick(s.args...)
	if !slices.Contains(b.data, x) {
		x = b.variable()
	}
	defer func(all features) { b.features = all }(b.features)
	if b.features&(open|undefined) != 0 { // a call of those may take all that was passed
		b.features &^= procedures | undefined
	}
	change := func() { b.set(x, x, "+", "1") }
	switch {
	case b.chance(40) && b.has(procedures):
		b.callInto(x)
	case b.chance(25):
		b.when(expression{b.variable(), "<", b.constant()}, change)
	default:
		change()
	}
	between := slices.Clone(b.code[start:])
	b.code = b.code[:start]
	return between
}

// calls makes the same call twice, which is one value only if the callee is pure.
func (b *builder) calls() {
	s, ok := b.someCall(b.temp())
	if !ok {
		return
	}
	b.emit(s)
	b.disturb(s.args...)
	if first := s.dst; first != "" {
		s.dst = b.temp()
		b.emit(s)
		b.use(b.set(b.destination(), first, "+", s.dst))
	}
}
