package interp

import "quad/ir"

// instr is one step of the machine. Most statements are one; operands in memory add loads and a store.
type instr struct {
	op       ir.Op
	rel      ir.Op   // If: the comparison; opWatchpoint: the true op
	holds    uint8   // a comparison: the orders, as bits, for which it is true or jumps
	declared ir.Type // of dst
	flag     bool    // If: negated; Arg: by reference; Quo: may be ambiguous; Return: has a value
	cost     int32   // 1 in the first instruction of a statement, or trapCost
	dst      int32
	a, b, c  int32 // registers; for a jump c is an instruction, and for a call or write a site
	stmt     ir.Stmt
	count    int64
}

// The instructions that no statement has: three call the machine's hooks.
const (
	opObserve = ir.Invalid + 1 + iota
	opAssigned
	opWatch
	opConvert    // to the declared type of dst
	opBase       // before an access through what was loaded
	opWatchpoint // stands in for one that may write a watched cell
)

// The orders of two integers.
const (
	less uint8 = 1 << iota
	equal
	greater
)

var orders = [...]uint8{ir.Lt: less, ir.Le: less | equal, ir.Gt: greater, ir.Ge: greater | equal, ir.Eq: equal, ir.Ne: less | greater}

// zero is the register that always holds 0, and stands for an absent operand.
const zero = int32(ir.NoVar)

// code is a translated procedure.
type code struct {
	index    int
	proc     *ir.Procedure
	instrs   []instr
	starts   []int32    // the first instruction of each statement, and of the exit
	template []ir.Value // a fresh frame: variables, then constants and scratch registers
	locals   []ir.Var   // the variables that get an object in each frame
	reserved []*ir.Quad // the DECs, which take effect whether they run or not
	sites    []site
	watchers []func(a, b ir.Value)
}

// site is the operands of a call or a write.
type site struct {
	*ir.List
	callee    int // 0 if undefined
	registers []int32
	format    ir.Format
	badFormat error
}

type compiler struct {
	*code
	layout    *layout
	library   bool // the procedure is not in the file, so nothing is told about its statements
	watch     func(Place, *ir.Quad) func(a, b ir.Value)
	constants map[ir.Value]int32
	scratch   []int32
	inUse     int // scratch registers of the current statement
	stmt      ir.Stmt
	loaded    []bool // of each variable: its last assignment in the text so far is a load, or a copy of one
	phis
}

func (m *Machine) code(index int) *code {
	if m.codes[index] == nil {
		m.codes[index] = m.compile(index)
	}
	return m.codes[index]
}

func (m *Machine) compile(index int) *code {
	p := m.layout.all[index]
	c := compiler{layout: m.layout, watch: m.Watch, library: m.inLibrary(index), constants: map[ir.Value]int32{{}: zero}, code: &code{
		index: index, proc: p, instrs: make([]instr, 0, len(p.Quads)+2), starts: make([]int32, len(p.Quads)+1),
	}}
	c.variables()
	c.loaded = make([]bool, len(p.Vars))
	c.preparePhis()
	for ; c.stmt < p.End(); c.stmt++ {
		q := &p.Quads[c.stmt]
		c.starts[c.stmt], c.inUse = int32(len(c.instrs)), 0
		if q.Op == ir.Reserve {
			c.reserved = append(c.reserved, q)
		}
		if q.Op == ir.Catch {
			c.emit(instr{op: ir.Goto, c: int32(q.Target)})
			continue
		}
		if !c.library && m.Observe != nil {
			c.emit(instr{op: opObserve})
		}
		c.feedPhis(q.Op.IsJump())
		c.statement(q)
		c.feedPhis(!q.Op.IsJump())
		if !c.library && m.Assigned != nil && q.Dst != ir.NoVar {
			c.emit(instr{op: opAssigned, a: c.operand(ir.Name(q.Dst))})
		}
		if m.CountsFalls && (q.Op.IsBranch() || q.Op == ir.Call) {
			c.emit(instr{op: ir.Goto, c: int32(c.stmt + 1)})
		}
		c.instrs[c.starts[c.stmt]].cost = 1
	}
	c.starts[c.stmt] = int32(len(c.instrs))
	c.leave(ir.Operand{})
	c.link()
	return c.code
}

func (c *compiler) variables() {
	p := c.proc
	c.template = make([]ir.Value, max(1, len(p.Vars)), len(p.Vars)+8)
	for x := ir.NoVar + 1; int(x) < len(p.Vars); x++ {
		switch {
		case !inMemory(p, x):
			c.template[x] = p.Numbers.Convert(p.Vars[x].Type, ir.Int(0))
		case named(p, x):
			c.template[x] = ir.Value{Kind: ir.AddressKind, Object: c.layout.names[p.Vars[x].Name].object}
		default:
			c.locals = append(c.locals, x)
		}
	}
}

// link turns the targets of jumps from statements into instructions.
func (c *compiler) link() {
	for i := range c.instrs {
		switch in := &c.instrs[i]; {
		case in.op.IsJump() && ir.Stmt(in.c) == ir.Nowhere:
			in.op = ir.Invalid
		case in.op.IsJump():
			in.c = c.starts[in.c]
		}
	}
}

func (c *compiler) statement(q *ir.Quad) {
	in := instr{op: q.Op}
	switch {
	case q.Op == ir.Return:
		c.leave(q.A)
		return
	case q.Op == ir.Phi && c.proc.Broken:
		in.op = ir.Invalid
	case q.Op == ir.Phi:
		in.op, in.a = ir.Copy, c.incoming[c.stmt]
	case q.Op == ir.Choose:
		in.op, in.a = ir.If, c.temporary()
		c.emit(instr{op: ir.Read, dst: in.a})
	case q.List != nil:
		in.c = c.site(q)
	default:
		in.a, in.b, in.c = c.operand(q.A), c.operand(q.B), c.operand(q.C)
	}
	if c.watch != nil && !c.library && (q.Op == ir.If || q.Op.Computes()) {
		if watcher := c.watch(Place{c.index, c.stmt}, q); watcher != nil {
			c.emit(instr{op: opWatch, a: in.a, b: in.b, c: int32(len(c.watchers))})
			c.watchers = append(c.watchers, watcher)
		}
	}
	switch {
	case q.Op.IsJump():
		in.c, in.rel, in.flag = int32(q.Target), q.Rel, q.Negated
		in.holds = orders[ir.Ne]
		if q.Rel != ir.Nop {
			in.holds = orders[q.Rel]
		}
		if q.Negated {
			in.holds = ^in.holds
		}
	case q.Op.IsComparison():
		in.holds = orders[q.Op]
	case q.Op == ir.Arg:
		in.flag = q.ByRef && !c.proc.Vars[q.A.Mentions()].Is(ir.Array) // an array is its address already
	case q.Op == ir.Quo:
		in.flag = !c.library && c.ambiguous(q)
	case (q.Op == ir.Load || q.Op == ir.Store) && c.loaded[q.A.Reads()] && !c.proc.OnlyIntegers: // where 0 is an address like any other
		c.emit(instr{op: opBase, a: in.a})
	}
	c.loaded[q.Dst] = q.Op == ir.Load || q.Op == ir.Copy && c.loaded[q.A.Reads()]
	c.assign(q.Dst, in)
}

// ambiguous reports whether no declaration says which division is meant.
func (c *compiler) ambiguous(q *ir.Quad) bool {
	declared := func(x ir.Var) ir.Type { return c.proc.Vars[x].Type }
	return c.layout.undeclared && declared(q.Dst) != ir.IntType &&
		declared(q.A.Reads()) == ir.Undeclared && declared(q.B.Reads()) == ir.Undeclared
}

// assign emits an instruction whose result goes to x.
func (c *compiler) assign(x ir.Var, in instr) {
	if x == ir.NoVar {
		if in.op == ir.Call || in.op == ir.Write || in.op == ir.Read || in.op == ir.ReadChar {
			in.dst = c.temporary()
		}
		c.emit(in)
		return
	}
	stored := inMemory(c.proc, x)
	in.dst, in.declared = int32(x), c.proc.Vars[x].Type
	if stored {
		in.dst = c.temporary()
	}
	c.emit(in)
	if in.declared == ir.Real32Type || in.declared == ir.RealType && c.layout.numbers != ir.Reals {
		c.emit(instr{op: opConvert, dst: in.dst, a: in.dst, declared: in.declared}) // the fast paths only convert to int
	}
	if stored {
		c.emit(instr{op: ir.Store, a: int32(x), c: in.dst})
	}
}

func (c *compiler) leave(result ir.Operand) {
	if result.Kind == ir.Absent && c.proc.Result != ir.NoVar {
		result = ir.Name(c.proc.Result)
	}
	c.emit(instr{op: ir.Return, a: c.operand(result), flag: result.Kind != ir.Absent})
}

func (c *compiler) site(q *ir.Quad) int32 {
	list := q.List
	s := site{List: list, callee: c.layout.procedures[list.Callee], registers: make([]int32, len(list.Args))}
	if q.Op == ir.Call && s.callee == 0 {
		s.callee = c.layout.library[list.Callee+list.Format]
	}
	s.format, s.badFormat = ir.ParseFormat(list.Format)
	for i, o := range list.Args {
		s.registers[i] = c.operand(o)
	}
	c.sites = append(c.sites, s)
	return int32(len(c.sites) - 1)
}

// operand gives the register that holds an operand, after any loads that it needs.
func (c *compiler) operand(o ir.Operand) int32 {
	switch o.Kind {
	case ir.NameOperand:
		if inMemory(c.proc, o.Var()) {
			return c.load(int32(o.Var()))
		}
		return int32(o.Var())
	case ir.AddrOperand:
		return int32(o.Var())
	case ir.DerefOperand:
		return c.load(c.operand(ir.Name(o.Var())))
	case ir.TextOperand:
		return c.constant(ir.Value{Kind: ir.TextKind, Object: int32(c.index), N: int64(o.TextIndex())})
	}
	return c.constant(o.Value())
}

func (c *compiler) load(address int32) int32 {
	dst := c.temporary()
	c.emit(instr{op: ir.Load, dst: dst, a: address})
	return dst
}

func (c *compiler) constant(v ir.Value) int32 {
	register, ok := c.constants[v]
	if !ok {
		register = c.register(v)
		c.constants[v] = register
	}
	return register
}

func (c *compiler) temporary() int32 {
	if c.inUse == len(c.scratch) {
		c.scratch = append(c.scratch, c.register(ir.Value{}))
	}
	c.inUse++
	return c.scratch[c.inUse-1]
}

func (c *compiler) register(v ir.Value) int32 {
	c.template = append(c.template, v)
	return int32(len(c.template) - 1)
}

func (c *compiler) emit(in instr) {
	in.stmt = c.stmt
	c.instrs = append(c.instrs, in)
}
