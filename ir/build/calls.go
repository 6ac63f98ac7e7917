package build

import (
	"slices"

	"quad/internal/bit"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/library"
	"quad/ir/print"
)

// arguments follows what is pushed for calls, in the order of the text.
type arguments struct {
	pushed     []ir.Stmt
	joined     bool      // control may have come from elsewhere since the first was pushed
	lastCall   *lastCall // if nothing was pushed since
	receiver   ir.Var    // of par T RET
	received   int32     // its line
	called     ir.Stmt   // the statement after the last call, or 0
	last       lastCall
	writeGives bool  // some write has a result
	nth        int64 // the place that the last argument or parameter had, where lines give it
	backwards  bool  // those places count down, or a format came last
}

type lastCall struct {
	line   int32
	callee string
	taken  int
}

// A Callee is what a call needs to know of the procedure that it names.
type Callee struct {
	Written, Name string
	defined       bool
	params        int
	routine       *library.Routine
}

// pushed is a call whose order of arguments may show, and the names that were pushed for it.
type pushed struct {
	Line      int32
	Callee    string
	Args      []ir.Operand
	Backwards bool
}

var (
	mismatch      = message.New("mismatch.count", "'{name}' takes {params} {params|argument|arguments}, but {given} {given|is|are} given")
	fewPushed     = message.New("mismatch.few-pushed", "this call of '{name}' takes {count} {count|argument|arguments}, but {given} {given|is|are} given before it")
	noCallFollows = message.New("mismatch.no-call", "no call follows that could give '{name}' its result")
	noCallBefore  = message.New("syntax.no-call-before", "expected a call without a result just before this line")
	badRoutine    = message.New("mismatch.bad-library", "the .library line for '{name}' cannot be read")
)

// calleeOf also records that the unit depends on the callee.
func (b *Binder) calleeOf(name *ast.Part) Callee {
	s := b.slot(name)
	if s.callee == 0 {
		b.Callees = append(b.Callees, b.Callee(b.text(name), b.unit))
		s.callee = int32(len(b.Callees))
	}
	return b.Callees[s.callee-1]
}

func (b *Binder) call(s *ast.Stmt) {
	callee, args := b.calleeOf(&s.Name), s.List
	if !callee.defined && len(args) == 1 && args[0].Kind == ast.Variable && args[0].InLine() {
		b.checkTypeTag(&args[0])
	}
	if b.form.Row != nil && s.Dst.InLine() {
		b.checkCallOrder(s, callee.defined)
	}
	if through := b.slot(&s.Name).v; !callee.defined && callee.routine == nil && b.vars[through].Is(ir.Assigned|ir.Param) {
		callee.Name, args = print.ThroughAddress, append([]ast.Part{s.Name}, args...)
	}
	if s.Dst.Kind != ast.Absent {
		b.checkReceiver()
	}
	q := ir.Quad{Op: ir.Call, Dst: max(b.assigned(&s.Dst), b.receiver)}
	q.List = b.list(args, callee.routine.Is("write") || callee.routine.Is("printf") && len(s.List) == 1)
	list := q.List
	list.Callee, list.Defined, list.Stacked, list.LastFirst = callee.Name, callee.defined, ir.Uncounted, s.LastFirst || b.Notation.LastFirst
	if s.Listed {
		list.Stacked = 0
	} else if s.Count.Kind != ast.Absent {
		list.Stacked = int(min(b.Whole(&s.Count, b.refs), 1<<30))
	}
	if callee.routine != nil {
		callee.params = b.standIn(&q, callee.routine)
	}
	if n := len(b.pushed); q.Op == ir.Write && b.form.Row != nil && n > 0 && b.quads[b.pushed[n-1]].A == ir.Name(q.Dst) {
		q.Dst = ir.NoVar // call print, x only repeats its argument
	}
	if q.List != nil || q.Op != ir.Call {
		*b.emit(q.Op) = q
	}
	if b.receiver != ir.NoVar {
		b.Companions, b.receiver = append(b.Companions, Companion{b.received, b.end() - 1}), ir.NoVar
	}
	b.called, b.writeGives = b.end(), b.writeGives || q.Op == ir.Write && q.Dst != ir.NoVar
	if q.Op == ir.Call && q.List != nil {
		b.mayThrow()
	}
	if q.List != nil {
		b.takeArguments(list, callee, s.Listed)
	}
}

func (b *Binder) takeArguments(list *ir.List, callee Callee, listed bool) {
	given, takes := len(list.Args)+list.Stacked, list.Stacked
	if list.Stacked == ir.Uncounted {
		given, takes = callee.params, callee.params
		if takes == Unknown {
			takes = len(b.pushed)
		}
	}
	switch {
	case callee.params != Unknown && given != callee.params:
		b.fail(CodeCallMismatch, callee.Written, mismatch.With(callee.Written, callee.params, given))
	case takes > len(b.pushed) && !b.sawInvalid && !listed:
		b.fail(CodeCallMismatch, callee.Written, fewPushed.With(callee.Written, takes, len(b.pushed)))
	case takes > 1 && takes <= len(b.pushed) && (callee.params == takes && callee.defined || b.backwards) && !list.LastFirst:
		call := pushed{Line: b.at.Line, Callee: callee.Name, Backwards: b.backwards}
		for _, s := range b.pushed[len(b.pushed)-takes:] {
			arg := b.quads[s].A
			if v := &b.vars[arg.Reads()]; v.Is(ir.Temp) && (v.uses > 1 || v.shown) { // it was not computed for this call
				arg = ir.IntConst(0)
			}
			call.Args = append(call.Args, arg)
		}
		b.Pushes = append(b.Pushes, call)
	}
	counts := len(list.Args) == 0 || len(list.Args) == 1 && list.Args[0] == ir.IntConst(int64(len(b.pushed))) // f() and f(2) may mean to take them
	if !listed || counts && len(b.pushed) > 0 {
		for _, s := range b.pushed[max(len(b.pushed)-takes, 0):] {
			if o := b.quads[s].A; o.Kind == ir.NameOperand && (callee.routine.Is("write") || callee.routine.Is("printf")) {
				b.vars[o.Var()].uses, b.vars[o.Var()].shown = b.vars[o.Var()].uses-1, true
			}
		}
		b.pushed = b.pushed[:max(len(b.pushed)-takes, 0)]
		b.joined = b.joined && len(b.pushed) > 0
		b.last = lastCall{b.at.Line, callee.Written, takes + len(list.Args)}
		b.lastCall = &b.last
	}
}

// stepsBack reports whether an argument or a parameter has a place, and that is one below the last.
func (b *Binder) stepsBack(s *ast.Stmt) bool {
	last := b.nth
	b.nth = -1
	if s.Count.Kind != ast.Absent {
		b.nth = b.Whole(&s.Count, b.refs)
	}
	return b.nth == last-1 && last > 0
}

// checkArguments reports arguments that straight code pushed for its last call, and that no call took.
func (b *Binder) checkArguments() {
	b.checkReceiver()
	if c := b.lastCall; len(b.pushed) > 0 && !b.joined && c != nil && !b.sawInvalid {
		b.failAt(c.line, CodeCallMismatch, c.callee, mismatch.With(c.callee, c.taken, c.taken+len(b.pushed)))
		b.pushed = nil
	}
}

func (b *Binder) checkReceiver() {
	if name := b.vars[b.receiver].Name; b.receiver != ir.NoVar {
		b.failAt(b.received, CodeCallMismatch, name, noCallFollows.With(name))
		b.receiver = ir.NoVar
	}
}

// companion binds a line that goes with a call.
func (b *Binder) companion(s *ast.Stmt) {
	afterCall := b.called == b.end() && b.called > 0 && !b.labelledSince(b.origins[b.called-1].Line)
	switch {
	case s.Kind == ast.Receive:
		b.checkReceiver()
		b.receiver, b.received = b.assigned(&s.Dst), b.at.Line
	case afterCall && (s.Kind == ast.Popped || b.quads[b.called-1].Dst == ir.NoVar):
		b.Companions = append(b.Companions, Companion{b.at.Line, b.called - 1})
		if call := &b.quads[b.called-1]; s.Kind != ast.Popped && (call.Op == ir.Call || call.Op == ir.Write) {
			call.Dst, b.writeGives = b.assigned(&s.Dst), b.writeGives || call.Op == ir.Write
			b.readInstead(call)
		}
	case afterCall && s.Kind == ast.Fetch: // the call has put its result somewhere already
		result := ir.Name(b.quads[b.called-1].Dst)
		b.vars[result.Var()].uses++
		q := b.emit(ir.Copy)
		q.Dst, q.A = b.assigned(&s.Dst), result
	case s.Kind == ast.Pop && (b.called == 0 || b.unit.Params > len(b.Sound.Params)):
		b.popped++
		b.parameter(b.declare(&s.Dst))
	case s.Kind == ast.Fetch && !b.form.Assign.Empty() && b.called == 0: // RET is a variable that nothing assigns
		q := b.emit(ir.Copy)
		q.Dst, q.A = b.assigned(&s.Dst), ir.Name(b.named(b.Names[b.refs[len(b.refs)-1-int(bit.Of(b.form.Divisor.Kind != ast.Absent))]].Text))
	case s.Kind != ast.Popped && !b.sawInvalid:
		b.fail(CodeSyntax, "", noCallBefore.With())
	}
}

// readInstead makes a read of "call read" once the next line has named its result.
func (b *Binder) readInstead(call *ir.Quad) {
	i := slices.IndexFunc(b.Callees, func(c Callee) bool { return c.Name == call.List.Callee })
	if i < 0 { // it goes through a variable
		return
	}
	if r := b.Callees[i].routine; r != nil && (r.Op == ir.Read || r.Op == ir.ReadChar) && len(call.List.Args) == 0 && b.last.taken == 0 {
		*call = ir.Quad{Op: r.Op, Dst: call.Dst}
	}
}
