package syntax

import (
	"slices"
	"sync"

	"quad/ir"
)

// A boundUnit is what binding makes of a unit. It holds lines as counted within the unit, and no index of a
// lexicon, so it serves wherever the same text stands in a later version.
type boundUnit struct {
	proc       *ir.Procedure
	stmtLines  []int32 // of each statement, or node
	labelLines []int32 // of each of proc.Labels
	leaves     int     // the last nodes, which have no line of their own
	faults     []fault
	callees    []callee
	aliases    map[string]ir.Var // the labels and names that displays give

	varsOnce sync.Once
	vars     map[string]ir.Var // or the nodes of a sketch
}

// A slot is what a name means in the unit that is being bound.
type slot struct {
	epoch  uint32 // the rest is stale unless this is the binder's
	v      ir.Var
	label  int32 // index in the binder's places, from 1
	callee int32 // index in the unit's callees, from 1
	shared int32 // index in the binder's shared names, from 1; it outlasts the epoch
}

// A binder makes procedures of units. Its arrays are scratch, and serve again and again.
type binder struct {
	*binding
	names          []string
	directiveNames map[string]ref
	shared         sharedNames
	slots          []slot // by index in names
	epoch          uint32

	vars    []variable
	places  []place
	rows    []ir.Stmt
	nesting []opening
	pending []ir.Stmt // the calls and throws of the open try blocks

	unit *unit
	*boundUnit
	chunk *chunk
	line  int // in the unit
	unitState
}

// unitState starts from zero in each unit.
type unitState struct {
	arguments
	spareLists    []ir.List
	spareOperands []ir.Operand
	highest       int // of the statements' numbers
	comparesJump  bool
	hasArrays     bool
	sawInvalid    bool
	askedFirst    bool
	closedTry     *opening // it waits for its catch
	remarks       []remark
	nodes         int
	tries         int // that are open
	topFooters    []opening
}

var binders = sync.Pool{New: func() any { return new(binder) }}

func newBinder(f *File, b *binding, shared sharedNames) *binder {
	n := binders.Get().(*binder)
	n.binding, n.names, n.directiveNames, n.shared = b, f.names, f.directiveNames, shared
	if len(n.slots) < len(f.names) || n.epoch > 1<<31 {
		n.slots, n.epoch = make([]slot, len(f.names)+len(f.names)/8), 0
	}
	for i, name := range shared {
		n.slots[name.index].shared = int32(i + 1)
	}
	return n
}

func (b *binder) release() {
	for _, name := range b.shared {
		b.slots[name.index].shared = 0
	}
	b.binding, b.names, b.shared, b.unit, b.boundUnit, b.chunk = nil, nil, nil, nil, nil, nil
	b.unitState = unitState{}
	binders.Put(b)
}

func (b *binder) slot(name ref) *slot {
	s := &b.slots[name.index()]
	if s.epoch != b.epoch {
		s.epoch, s.v, s.label, s.callee = b.epoch, ir.NoVar, 0, 0
	}
	return s
}

func (b *binder) name(r ref) string { return b.names[r.index()] }

// bind goes over a unit twice: to place its labels, and to make its statements.
func (b *binder) bind(u *unit) *boundUnit {
	b.epoch++
	b.unit, b.unitState = u, unitState{comparesJump: b.Compares}
	b.vars, b.places, b.rows = append(b.vars[:0], variable{}), b.places[:0], b.rows[:0]
	b.nesting, b.pending = b.nesting[:0], b.pending[:0]
	b.boundUnit = &boundUnit{proc: &ir.Procedure{Name: u.name, Form: u.form(), Reading: b.Reading}}
	p := b.proc

	count := b.placeLabels()
	p.Notation = notation{b.settings.rows, b.Family, b.NJU, b.comparesJump}
	if b.nodes > 0 && count == 0 {
		b.bindSketch()
	} else {
		p.Quads, b.stmtLines = make([]ir.Quad, 0, count), make([]int32, 0, count)
		b.declareOutside()
		b.walk(b.bindItems)
		b.closeNesting()
		b.checkArguments()
	}
	b.finishVariables()
	b.listLabels()
	b.checkOutline()
	slices.SortStableFunc(b.faults, func(x, y fault) int { return x.line - y.line })
	p.Broken = len(b.settings.flaws)+len(b.settings.rcFlaws) > 0 || b.sawInvalid ||
		slices.ContainsFunc(b.faults, func(f fault) bool { return f.code != CodeUnusedLabel })
	if p.Form == ir.TopLevel {
		p.MarkLiveOut(b.settings.liveOut)
	}
	return b.boundUnit
}

// walk visits the unit's items, a chunk's worth at a time. shift turns an item's line into the unit's.
func (b *binder) walk(visit func(items []item, shift int)) {
	for _, r := range b.unit.runs {
		for p := range b.pieces(r.lines) {
			b.chunk = p.chunk
			visit(p.ownItems(), p.first-r.from+r.before)
		}
	}
}

// makesQuad reports whether a body becomes a statement.
func (b *binder) makesQuad(it *item) bool {
	switch it.Kind {
	case Statement:
		return !it.Flags.Has(MayReceive) || b.unit.opener != byFunction
	case Broken, Prose, Catch:
		return true
	}
	return false
}

func (b *binder) bindItems(items []item, shift int) {
	for i := range items {
		it := &items[i]
		b.line = int(it.line) + shift
		switch {
		case it.role == labelItem:
			b.passLabel(it)
		case it.role == remarkItem:
			b.remarks = append(b.remarks, remark{b.line, it.c})
		case it.role == hugeItem && b.Numbers != ir.Reals:
			b.fail(CodeSyntax, "", "this whole number does not fit 64 bits")
		case it.role != bodyItem:
		case it.Kind == Statement && b.makesQuad(it):
			b.statement(it, items, i)
		default:
			b.other(it, entriesAfter(items, i))
		}
	}
}

// emit adds a statement, for the caller to fill in.
func (b *binder) emit(op ir.Op) *ir.Quad {
	p := b.proc
	p.Quads = p.Quads[:len(p.Quads)+1]
	b.stmtLines = append(b.stmtLines, int32(b.line))
	q := &p.Quads[len(p.Quads)-1]
	q.Op = op
	return q
}

func (b *binder) statement(it *item, items []item, i int) {
	if b.closedTry != nil {
		b.missCatch()
	}
	q := b.emit(it.Op)
	switch {
	case it.Op.IsJump():
		b.jump(q, it)
	case it.Op == ir.Call:
		b.call(q, it, entriesAfter(items, i))
	case it.Op == ir.Write:
		q.List = b.list(entriesAfter(items, i))
	case it.Flags.Has(MayJump) && b.comparison(q, it):
	default:
		q.Dst, q.A, q.B, q.C = b.assigned(it.dst), b.operand(it.a), b.operand(it.b), b.operand(it.c)
		if it.Flags.Has(Indexed) && it.a.form() == Plain {
			b.vars[q.A.Var()].indexed, b.hasArrays = true, true
		}
		if it.Op == ir.Copy || it.Op > ir.Reserve {
			b.control(q, it)
		}
	}
}

// control follows the statements that bear on calls and exceptions.
func (b *binder) control(q *ir.Quad, it *item) {
	switch it.Op {
	case ir.Copy:
		b.checkResultRegister(it)
	case ir.Arg:
		q.ByRef = it.Flags.Has(ByRef)
		b.pushed++
		b.lastCall = 0
	case ir.Throw:
		b.mayThrow()
	case ir.Return, ir.Halt:
		b.checkArguments()
	}
}

// other binds a body that is no statement, or cannot be read.
func (b *binder) other(it *item, entries []item) {
	switch it.Kind {
	case Broken, Prose:
		b.invalid("")
	case Statement: // NJU's PARAM
		if it.a.form() != Plain {
			b.fail(CodeSyntax, "", "expected a name: after FUNCTION, PARAM receives a parameter and ARG passes one")
			return
		}
		b.parameter(item{a: it.a})
	case Formal:
		if it.row != 0 && len(b.proc.Quads) > 0 && b.unit.opener != topLevel && !b.sawInvalid {
			b.fail(CodeSyntax, "", "a parameter must stand between the start of its procedure and the first statement")
		}
		b.parameter(item{a: it.dst, typ: it.typ})
	case Declaration:
		for _, entry := range entries {
			b.declare(entry)
		}
	case Header, Prologue:
		b.header(it, entries)
	case Receiver:
		b.checkReceiver()
		b.receiver, b.receiverLine = it.dst, b.line
	case Word:
		if !b.opens(it) && !b.places[b.slot(it.c).label-1].used && !looksLikeLabel(b.name(it.c)) {
			b.places[b.slot(it.c).label-1].doubtful = true
		}
	case Node:
		b.fail(CodeSyntax, "", "a sketch of a flow graph cannot stand among statements")
	default:
		b.nest(it)
	}
}

func (b *binder) invalid(message string) {
	b.emit(ir.Invalid)
	b.sawInvalid = true
	b.fail(CodeSyntax, "", message)
}

// fail reports an error on the current line, at the part that is spelled name or else at the body.
func (b *binder) fail(code, name, message string) *fault {
	b.faults = append(b.faults, fault{line: b.line, code: code, name: name, message: message})
	return &b.faults[len(b.faults)-1]
}

func (b *binder) checkOutline() {
	u := b.unit
	b.line = u.headerLine
	if u.duplicate {
		b.fail(CodeDuplicateLabel, u.name, "the procedure "+quote(u.name)+" is already defined")
	}
	if u.unclosed {
		b.fail(CodeSyntax, u.name, "the body of "+quote(u.name)+" is not closed: expected '}'")
	}
}
