package flatten

import (
	"strconv"

	"quad/ir"
	"quad/ir/ast"
)

// An action is one of quad's own meanings. Every pattern comes down to some.
type action struct {
	least int // arguments
	do    func(f *flattener, args []*ast.Term)
}

var actions map[string]action

func init() { // the actions refer to the table through flatten
	value := action{1, func(f *flattener, _ []*ast.Term) { f.takes(nil, 1) }} // it stands only where a value does
	actions = map[string]action{
		"set":   two((*flattener).set),
		"do":    one(func(f *flattener, t *ast.Term) { f.emit(f.call(t)) }),
		"call":  value,
		"lcall": value,
		"acall": value,

		"goto":    jump(ir.Goto, false),
		"choose":  jump(ir.Choose, false),
		"decline": jump(ir.Choose, true),
		"if":      two(func(f *flattener, c, to *ast.Term) { f.branch(c, true, f.target(to)) }),
		"unless":  two(func(f *flattener, c, to *ast.Term) { f.branch(c, false, f.target(to)) }),
		"label":   one((*flattener).label),

		"phi":     {1, (*flattener).phi},
		"compare": {1, (*flattener).compare},
		"read":    {1, (*flattener).read},
		"write":   {0, func(f *flattener, a []*ast.Term) { f.emit(ast.Stmt{Op: ir.Write, List: f.operands(a)}) }},
		"words":   {2, (*flattener).words},
		"reserve": two(func(f *flattener, x, size *ast.Term) {
			f.emit(ast.Stmt{Op: ir.Reserve, A: f.addressOf(x), B: f.whole(size)})
		}),
		"ref": one(func(f *flattener, x *ast.Term) {
			f.emit(ast.Stmt{Op: ir.Arg, A: f.addressOf(x), Flags: ast.Flags{ByRef: true}})
		}),
		"place": one(func(f *flattener, n *ast.Term) { // of the argument or the parameter before
			if last := len(f.Stmts) - 1; last >= 0 && (f.Stmts[last].Op == ir.Arg || f.Stmts[last].Kind == ast.Formal) {
				f.Stmts[last].Count = f.whole(n)
			}
		}),
		"arg":    withOperand(ir.Arg, 1),
		"free":   withOperand(ir.Free, 1),
		"return": withOperand(ir.Return, 0),
		"throw":  withOperand(ir.Throw, 0),
		"halt":   withOperand(ir.Halt, 0),
		"nop":    withOperand(ir.Nop, 0),

		"while":   {1, marker(ast.While, ir.If)},
		"then":    {1, marker(ast.Then, ir.If)},
		"endloop": {0, marker(ast.EndLoop, ir.Goto)},
		"else":    {0, marker(ast.Else, ir.Goto)},

		"declare":   {1, func(f *flattener, a []*ast.Term) { f.declare(ast.Declare, a) }},
		"formal":    {1, func(f *flattener, a []*ast.Term) { f.declare(ast.Formal, a) }},
		"array":     two((*flattener).array),
		"begin":     {1, header(ast.Begin)},
		"displayed": {1, header(ast.Displayed)},
		"prologue":  {0, header(ast.Prologue)},
		"numbered":  {3, (*flattener).numbered},
		"node":      {1, (*flattener).sketchNode},
		"perform":   one(func(f *flattener, t *ast.Term) { f.emit(ast.Stmt{Kind: ast.Perform, Name: f.target(t)}) }),
		"display":   one(func(f *flattener, t *ast.Term) { f.emit(ast.Stmt{Kind: ast.Display, Name: f.name(t)}) }),
		"aside":     one(func(f *flattener, t *ast.Term) { f.emit(ast.Stmt{Kind: ast.Aside, Name: ast.LeafPart(t, f.Tokens)}) }),
	}
	for name, kind := range map[string]ast.Kind{"receive": ast.Receive, "fetch": ast.Fetch, "pop": ast.Pop} {
		actions[name] = one(func(f *flattener, t *ast.Term) { f.assign(t, ast.Stmt{Kind: kind}) })
	}
	for name, kind := range map[string]ast.Kind{
		"nothing": ast.Nothing, "popped": ast.Popped, "heading": ast.Heading, "end": ast.End, "above": ast.Above, "below": ast.Below,
		"open": ast.Open, "close": ast.Close, "try": ast.Try, "catch": ast.Catch, "loop": ast.Loop, "endif": ast.EndIf,
	} {
		actions[name] = action{0, func(f *flattener, _ []*ast.Term) { f.emit(ast.Stmt{Kind: kind}) }}
	}
}

// Knows reports whether there is an action of a name, and it can do with so many arguments.
func Knows(name string, args int) bool {
	a, known := actions[name]
	return known && args >= a.least
}

// takes fails unless a list has left an action so many arguments.
func (f *flattener) takes(args []*ast.Term, n int) bool {
	if len(args) != n {
		f.refuse(&ast.Term{}, ast.OtherFields, ast.TakesOthers.With(ast.Run{From: f.Body.From, To: f.Body.From + 1}, f.Pattern.Usage("")))
	}
	return len(args) == n
}

func one(do func(f *flattener, a *ast.Term)) action {
	return action{1, func(f *flattener, args []*ast.Term) {
		if f.takes(args, 1) {
			do(f, args[0])
		}
	}}
}

func two(do func(f *flattener, a, b *ast.Term)) action {
	return action{2, func(f *flattener, args []*ast.Term) {
		if f.takes(args, 2) {
			do(f, args[0], args[1])
		}
	}}
}

func jump(op ir.Op, negated bool) action {
	return one(func(f *flattener, to *ast.Term) {
		f.emit(ast.Stmt{Op: op, Target: f.target(to), Flags: ast.Flags{Negated: negated}})
	})
}

func withOperand(op ir.Op, least int) action {
	return action{least, func(f *flattener, args []*ast.Term) {
		s := ast.Stmt{Op: op}
		if len(args)+least > 0 && f.takes(args, 1) {
			s.A = f.operand(args[0])
		}
		f.emit(s)
	}}
}

func marker(m ast.Marker, op ir.Op) func(*flattener, []*ast.Term) {
	return func(f *flattener, args []*ast.Term) {
		s := ast.Stmt{Op: op, Marker: m}
		if op == ir.If && f.takes(args, 1) {
			s.Negated = true
			if args[0].Kind == ast.Binary && args[0].Op.IsComparison() {
				s.Rel, s.A, s.B = args[0].Op, f.operand(args[0].Args[0]), f.operand(args[0].Args[1])
			} else {
				s.A = f.operand(args[0])
			}
		}
		f.emit(s)
	}
}

func (f *flattener) compare(args []*ast.Term) {
	s := ast.Stmt{Kind: ast.Compare}
	if len(args) == 1 && args[0].Kind == ast.Binary && args[0].Op.IsComparison() && !f.isLoneEquals(args[0]) {
		s.Rel, args = args[0].Op, args[0].Args
	}
	if len(args) != 2 || !args[0].IsOperand() || !args[1].IsOperand() {
		f.failed = true
		return
	}
	s.A, s.B = f.operand(args[0]), f.operand(args[1])
	f.emit(s)
}

func (f *flattener) read(args []*ast.Term) {
	if len(args) == 0 {
		f.takes(nil, 1)
	}
	for _, t := range args {
		f.assign(t, ast.Stmt{Op: ir.Read})
	}
}

// words stores constants in cells, from an address on and with a step between them.
func (f *flattener) words(args []*ast.Term) {
	step, _ := strconv.Atoi(args[1].Text)
	for i, value := range args[2:] {
		offset := ast.Part{Kind: ast.Constant, Slot: -1, Fixed: strconv.Itoa(i * step)}
		f.emit(ast.Stmt{Op: ir.Store, A: f.operand(args[0]), B: offset, C: f.operand(value), Run: value.Run})
	}
}

// addressOf gives the part for a name that stands for its address.
func (f *flattener) addressOf(name *ast.Term) ast.Part {
	if !f.isName(name) {
		return f.misplaced(name, ast.ExpectedName)
	}
	p := f.variable(name)
	p.Kind = ast.Address
	return p
}

// declared lists the names of a declaration. A type among its arguments holds for all.
func (f *flattener) declared(args []*ast.Term) (names []ast.Part, values [][2]*ast.Term) {
	said := &ast.Declaration{}
	if last := len(args) - 1; last >= 0 && args[last].Kind == ast.Type {
		said, args = args[last].Declaration, args[:last]
	} else if last >= 0 && !args[last].InLine() && f.Grammar.Types[args[last].Text].Type != ir.Undeclared {
		said, args = &ast.Declaration{Declarator: f.Grammar.Types[args[last].Text], TypeName: f.Tokens[f.Body.From].Word}, args[:last]
	}
	var add func(t *ast.Term, said *ast.Declaration)
	add = func(t *ast.Term, said *ast.Declaration) {
		switch {
		case t.Kind == ast.Declared:
			for _, inner := range ast.Spread(t.Args[:1]) {
				add(inner, said.With(t.Declaration))
			}
			if len(t.Args) > 1 {
				values = append(values, [2]*ast.Term(t.Args))
			}
		case t.Kind == ast.Index && t.Args[1].Kind == ast.Const:
			var sizes *ast.Declaration
			for ; t.Kind == ast.Index && t.Args[1].Kind == ast.Const; t = t.Args[0] {
				sizes = ast.ArrayOf(t.Args[1]).With(sizes)
			}
			add(t, said.With(sizes))
		case f.isName(t):
			name := f.variable(t)
			name.Declaration = said
			if said.Size != nil {
				name.Length = new(ast.LeafPart(said.Size, f.Tokens))
			}
			if said.Row != nil {
				name.Width = new(ast.LeafPart(said.Row, f.Tokens))
			}
			names = append(names, name)
		default:
			f.misplaced(t, ast.ExpectedName)
		}
	}
	for _, t := range args {
		add(t, said)
	}
	return names, values
}

func (f *flattener) declare(kind ast.Kind, args []*ast.Term) {
	names, values := f.declared(args)
	f.emit(ast.Stmt{Kind: kind, List: names})
	for _, v := range values {
		f.set(v[0], v[1])
	}
}

func (f *flattener) array(name, size *ast.Term) {
	f.whole(size)
	f.declare(ast.Declare, []*ast.Term{{Kind: ast.Index, Args: []*ast.Term{name, size}}})
}

func header(kind ast.Kind) func(*flattener, []*ast.Term) {
	return func(f *flattener, args []*ast.Term) {
		s := ast.Stmt{Kind: kind}
		if kind != ast.Prologue && len(args) > 0 {
			s.Name, args = f.name(args[0]), args[1:]
		}
		for _, t := range f.Terms {
			s.Listed = s.Listed || t.Text != "nothing" && len(t.Args) > 0 && t.Args[len(t.Args)-1].Kind == ast.List
		}
		s.List, _ = f.declared(args)
		f.emit(s)
	}
}

// numbered opens a procedure whose parameters are a stem with the numbers from 0.
func (f *flattener) numbered(args []*ast.Term) {
	if f.takes(args, 3) {
		s := ast.Stmt{Kind: ast.Begin, Name: f.name(args[0]), A: ast.LeafPart(args[1], f.Tokens), Count: f.whole(args[2])}
		s.Listed = true
		f.emit(s)
	}
}

func (f *flattener) sketchNode(args []*ast.Term) {
	s := ast.Stmt{Kind: ast.Node, Name: f.name(args[0])}
	for _, t := range args[1:] {
		s.List = append(s.List, f.name(t))
	}
	f.emit(s)
}

func (f *flattener) phi(args []*ast.Term) {
	s := ast.Stmt{Op: ir.Phi}
	for _, t := range args[1:] {
		if t.Kind == ast.Field && t.Args[1].From < t.Args[0].From {
			t, s.From = t.Args[0], append(s.From, f.name(t.Args[1]))
		}
		if !t.IsOperand() || t.Kind == ast.Deref {
			f.misplaced(t, ast.ExpectedOperand)
		}
		s.List = append(s.List, f.operand(t))
	}
	switch {
	case s.From != nil && len(s.From) < len(s.List):
		f.refuse(&ast.Term{}, ast.Refused, someNamed.With())
	case !f.isName(args[0]):
		f.misplaced(args[0], expectedResult)
	}
	f.assign(args[0], s)
}
