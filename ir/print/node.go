package print

import (
	"strconv"
	"strings"

	"quad/internal/bit"
	"quad/ir"
	"quad/ir/ast"
)

// Names gives the text for the parts of a statement that are only numbers in an [ir.Quad].
type Names interface {
	Variable(x ir.Var) ir.Variable
	// Alias gives the variable's other name, where a display gives it two.
	Alias(x ir.Var) string
	Text(index int) string
	Target(s ir.Stmt) string
}

// A node is what a part of a line is to say. Its kinds are those of [ast.Term], so that the two can be compared.
type node struct {
	kind ast.TermKind
	op   ir.Op
	args []*node
	text string // of a leaf or an action

	alias    string
	value    ir.Value
	variable ir.Var
	typeName string
	array    bool // a name that stands for its address, with or without a sign for that
	base     bool // of an index
	target   bool
	habit    bool // it is only said where the line has it already
}

func action(name string, args ...*node) *node {
	return &node{kind: ast.Action, text: name, args: args}
}
func name(text string) *node    { return &node{kind: ast.Name, text: text} }
func constant(v ir.Value) *node { return &node{kind: ast.Const, value: v} }
func callOf(callee string, args ...*node) *node {
	return &node{kind: ast.Call, args: append([]*node{name(callee)}, args...)}
}

func operation(op ir.Op, args ...*node) *node {
	if len(args) == 1 {
		return &node{kind: ast.Unary, op: op, args: args}
	}
	return &node{kind: ast.Binary, op: op, args: args}
}

// items counts the things in an action's list: its arguments, or those of its call.
func (n *node) items() int {
	if last := len(n.args) - 1; last >= 0 && n.args[last].kind == ast.Call {
		return len(n.args[last].args) - 1
	}
	return len(n.args) - int(bit.Of(n.text == "phi"))
}

func (n *node) isLeaf() bool {
	return n.kind == ast.Name || n.kind == ast.Const || n.kind == ast.Text
}

// A wording is one way to say a statement: some lines, each with its actions.
type wording struct {
	lines [][]*node
	// only is set where no pattern is to be sought: the wording serves if the file, or the very line, has it.
	only scope
}

type scope uint8

const (
	anyPattern scope = iota
	fileLines
	ownLine
)

func say(only scope, actions ...*node) wording { return wording{[][]*node{actions}, only} }

// inTwo is a wording that takes a line for each of two actions.
func inTwo(first, second *node) wording { return wording{[][]*node{{first}, {second}}, fileLines} }

// Statement is a quadruple to write.
type Statement struct {
	ir.Quad
	Names Names
	// Else is where a conditional jump goes when it does not go to its Target, if the line is to say that too.
	Else string
}

// A phrase makes the nodes of one statement.
type phrase struct {
	*Notation
	*Statement
}

func (p phrase) variable(x ir.Var) *node {
	v := p.Names.Variable(x)
	return &node{kind: ast.Name, text: v.Name, alias: p.Names.Alias(x), variable: x, typeName: TypeName(v.OwnType)}
}

func (p phrase) operand(o ir.Operand) *node {
	switch o.Kind {
	case ir.ConstOperand:
		return constant(o.Value())
	case ir.TextOperand:
		return &node{kind: ast.Text, text: p.Names.Text(o.TextIndex())}
	case ir.DerefOperand:
		return &node{kind: ast.Deref, args: []*node{p.variable(o.Var())}}
	}
	n := p.variable(o.Var())
	n.array = p.Names.Variable(o.Var()).Is(ir.Array)
	if o.Kind == ir.AddrOperand && !n.array {
		return &node{kind: ast.Addr, args: []*node{n}}
	}
	return n
}

func (p phrase) operands() (list []*node) {
	for _, o := range p.List.Args {
		list = append(list, p.operand(o))
	}
	return list
}

func (p phrase) cell() *node {
	base := p.operand(p.A)
	base.base = true
	if field := p.FieldName(p.B); field != "" {
		return &node{kind: ast.Field, args: []*node{base, name(field)}}
	}
	if p.B.Kind == ir.Absent {
		return &node{kind: ast.Deref, args: []*node{base}}
	}
	return &node{kind: ast.Index, args: []*node{base, p.operand(p.B)}}
}

// value gives the right side of an assignment, or the test of a jump.
func (p phrase) value() *node {
	switch op := p.Op; {
	case op == ir.If && p.Rel != ir.Nop:
		return operation(p.Rel, p.operand(p.A), p.operand(p.B))
	case op == ir.Copy || op == ir.If:
		return p.operand(p.A)
	case op == ir.Store:
		return p.operand(p.C)
	case op == ir.Load:
		return p.cell()
	case op == ir.Sqrt || op == ir.Abs:
		return callOf(op.String(), p.operand(p.A))
	case op == ir.ReadChar:
		return callOf(op.String())
	case op.IsBinary():
		return operation(op, p.operand(p.A), p.operand(p.B))
	case op.IsUnary() || op == ir.Alloc:
		return operation(op, p.operand(p.A))
	case op == ir.Call:
		return p.calls()[0]
	}
	return nil
}

// wordings lists the ways to say the statement, the most usual first.
func (p phrase) wordings() []wording {
	var a []*node
	if p.List == nil && p.A.Kind != ir.Absent {
		a = append(a, p.operand(p.A))
	}
	switch p.Op {
	case ir.Goto:
		return []wording{say(anyPattern, action("goto", p.label(p.Names.Target(p.Target)))), say(ownLine, action("endloop")), say(ownLine, action("else"))}
	case ir.If:
		return p.branches()
	case ir.Choose:
		return []wording{say(anyPattern, action([...]string{"choose", "decline"}[bit.Of(p.Negated)], p.label(p.Names.Target(p.Target))))}
	case ir.Phi:
		return []wording{say(anyPattern, action("phi", append([]*node{p.variable(p.Dst)}, p.operands()...)...))}
	case ir.Call:
		return p.withResult(p.calls())
	case ir.Write:
		return p.writes()
	case ir.Read, ir.ReadChar:
		return p.reads()
	case ir.Store:
		return []wording{say(anyPattern, action("set", p.cell(), p.value()))}
	case ir.Reserve:
		return []wording{say(anyPattern, action("reserve", p.variable(p.A.Var()), p.operand(p.B)))}
	case ir.Arg:
		if p.ByRef {
			return []wording{say(anyPattern, action("ref", p.variable(p.A.Var())))}
		}
		return []wording{say(anyPattern, action("arg", a...))}
	case ir.Nop, ir.Free, ir.Return, ir.Throw, ir.Halt:
		return []wording{say(anyPattern, action(p.Op.String(), a...))}
	case ir.Catch, ir.Invalid:
		return nil
	}
	x := p.variable(p.Dst)
	ways := []wording{say(anyPattern, action("set", x, p.value()))}
	if p.Op == ir.Add && p.A.Kind != ir.ConstOperand {
		ways = append(ways, say(ownLine, action("set", x, &node{kind: ast.Addr, args: []*node{p.cell()}, habit: true})))
	}
	return ways
}

func (p phrase) label(text string) *node { return &node{kind: ast.Name, text: text, target: true} }

func (p phrase) branches() []wording {
	test, to := p.value(), p.label(p.Names.Target(p.Target))
	sense, opposite := "if", "unless"
	if p.Negated {
		sense, opposite = opposite, sense
	}
	if p.Else != "" {
		other := p.label(p.Else)
		return []wording{say(anyPattern, action(sense, test, to), action("goto", other)), say(anyPattern, action(opposite, test, other), action("goto", to))}
	}
	denied := &node{kind: ast.Unary, op: ir.Not, args: []*node{test}, habit: true}
	ways := []wording{say(anyPattern, action(sense, test, to)), say(fileLines, action(opposite, denied, to))}
	if p.Rel != ir.Nop {
		onFlag := operation(p.Rel, name("flag"), constant(ir.Int(0)))
		ways = append(ways, inTwo(action("compare", test), action(sense, name("flag"), to)), inTwo(action("compare", test.args...), action(sense, onFlag, to)))
	}
	if p.Negated {
		ways = append(ways, say(ownLine, action("while", test)), say(ownLine, action("then", test)))
	}
	return ways
}

// ThroughAddress is the callee of a call whose first argument is the address of a procedure.
const ThroughAddress = "ACall"

// calls lists the ways to say a call, without its result.
func (p phrase) calls() []*node {
	list, word := p.List, "call"
	callee := strings.TrimRight(list.Callee, "'") // a prime tells nested procedures of one name apart
	if list.LastFirst && !p.LastFirst {
		word = "lcall"
	}
	args, named := p.operands(), name(callee)
	if callee == ThroughAddress && len(args) > 0 {
		named, args = args[0], args[1:]
	}
	listed := &node{kind: ast.Call, args: append([]*node{named}, args...)}
	listed.habit = true // x := f(a) is for files that leave out the word call
	switch {
	case callee == ThroughAddress && list.LastFirst && word == "lcall":
		return []*node{action("acall", named)}
	case list.Stacked == ir.Uncounted:
		return []*node{action(word, named)}
	case list.Stacked > 0 || len(args) == 0:
		counted := action(word, named, constant(ir.Int(int64(list.Stacked))))
		if list.Stacked > 0 {
			return []*node{counted}
		}
		return []*node{listed, counted}
	}
	return []*node{listed}
}

func (p phrase) withResult(calls []*node) (ways []wording) {
	for _, call := range calls {
		if p.Dst == ir.NoVar {
			ways = append(ways, say(anyPattern, action("do", call)))
			continue
		}
		x := p.variable(p.Dst)
		ways = append(ways, say(anyPattern, action("set", x, call)), inTwo(action("receive", x), action("do", call)),
			inTwo(action("do", call), action("fetch", x)), inTwo(action("do", call), action("pop", x)))
	}
	return ways
}

func (p phrase) writes() (ways []wording) {
	list, args := p.List, p.operands()
	switch {
	case list.Stacked != 0:
		ways = p.withResult(p.calls())
		if routine := p.Dialect.Library[strings.ToLower(list.Callee)]; routine != nil && routine.Params != nil && p.Dst == ir.NoVar { // it needs no count
			ways = append(ways, say(anyPattern, action("do", action("call", name(list.Callee)))), say(anyPattern, action("do", action("lcall", name(list.Callee)))))
		}
		return ways
	case p.Dst != ir.NoVar && list.Format != "" && strings.EqualFold(list.Callee, "printf"):
		return p.withResult([]*node{callOf(list.Callee, append([]*node{{kind: ast.Text, text: list.Format}}, args...)...)})
	case p.Dst != ir.NoVar:
		return p.withResult(p.calls())
	case list.Format == TruthFormat(&p.Quad, p.Names.Variable, p.Dialect):
		ways = append(ways, say(anyPattern, action("write", args...)))
	case list.Format == "%c":
		ways = append(ways, say(anyPattern, action("do", callOf("putchar", args...))))
	}
	if list.Callee != "" && (list.Format == "" || !strings.EqualFold(list.Callee, "printf")) {
		ways = append(ways, say(fileLines, action("do", callOf(list.Callee, args...))))
	}
	if list.Format != "" {
		format := &node{kind: ast.Text, text: list.Format}
		ways = append(ways, say(anyPattern, action("do", callOf("printf", append([]*node{format}, args...)...))))
	}
	return ways
}

func (p phrase) reads() []wording {
	x := p.variable(p.Dst)
	ways := []wording{say(anyPattern, action("read", x))}
	if p.Op == ir.ReadChar {
		ways = []wording{say(anyPattern, action("set", x, p.value()))}
	}
	for _, reader := range p.Readers {
		if reader.Op != p.Op {
			continue
		}
		address, zero := &node{kind: ast.Addr, args: []*node{x}}, constant(ir.Int(0))
		ways = append(ways, say(anyPattern, action("set", x, action("call", name(reader.Name)))))
		for _, call := range []*node{action("lcall", name(reader.Name)), action("call", name(reader.Name), zero), callOf(reader.Name)} {
			ways = append(ways, say(fileLines, action("set", x, call)))
		}
		ways = append(ways, say(fileLines, action("do", callOf(reader.Name, x))), say(fileLines, action("do", callOf(reader.Name, &node{kind: ast.Text, text: "%d"}, address))))
	}
	return ways
}

// key tells statements apart that may need different patterns.
func (p phrase) key(key []byte) []byte {
	q := &p.Quad
	key = append(key, byte(q.Op), byte(q.Rel), bit.Of(q.Negated)|bit.Of(q.ByRef)<<1|bit.Of(p.Else != "")<<2|bit.Of(p.FieldName(q.B) != "")<<3)
	add := func(o ir.Operand) {
		key = append(key, byte(o.Kind))
		switch o.Kind {
		case ir.ConstOperand:
			key = append(key, byte(o.Value().Kind), bit.Of(o.Value() == ir.Int(0) || o.Value() == ir.Int(1)))
		case ir.NameOperand, ir.AddrOperand, ir.DerefOperand:
			v := p.Names.Variable(o.Var())
			key = append(key, byte(v.OwnType), byte(v.OwnType>>8), bit.Of(v.Is(ir.Array)))
		}
	}
	if q.Dst != ir.NoVar {
		add(ir.Name(q.Dst))
	}
	key = append(key, '=')
	for slot := range q.Slots() {
		add(q.Operand(slot))
	}
	if list := q.List; list != nil {
		key = append(strconv.AppendInt(key, int64(min(list.Stacked, 1)), 10), bit.Of(list.LastFirst))
		if q.Op == ir.Write || !list.Defined {
			key = append(append(append(key, list.Callee...), 0), list.Format...)
		}
	}
	return key
}
