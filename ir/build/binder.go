// Package build makes one procedure of the lines of a unit: its variables, labels, jumps and calls.
package build

import (
	"slices"
	"strings"
	"sync"

	"quad/internal/bit"
	"quad/internal/dense"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/parse"
	"quad/ir/reading"
	"quad/ir/scan"
)

// The codes of faults. All but the last three are errors.
const (
	CodeSyntax         = "syntax"
	CodeUndefinedLabel = "undefined-label"
	CodeDuplicateLabel = "duplicate-label"
	CodeCallMismatch   = "call-mismatch"
	CodeAmbiguous      = "ambiguous-notation"
	CodeUnknownName    = "unknown-name"
	CodePhiMismatch    = "phi-mismatch"
	CodeOpenTarget     = "open-target"
	CodeUnusedLabel    = "unused-label"
	CodeCompound       = "compound-statement"
)

// IsError reports whether a fault keeps its procedure from being analysed.
func IsError(code string) bool {
	return code != CodeUnusedLabel && code != CodeCompound && code != CodeOpenTarget
}

// Fault is something that binding found wrong. A unit keeps its own with its lines counted within the unit.
type Fault struct {
	Line    int
	Code    string
	Name    string       // of the part that is at fault; "" for the body
	Message message.Text // empty for a line that cannot be read, whose form says why
	Related int          // a line, from 1
	Answers []string     // the directives that would settle it
	Cause   reading.Cause
}

// A slot is what a name means in the unit that is being bound.
type slot struct {
	epoch  uint32 // the rest is stale unless this is the binder's
	v      ir.Var
	label  int32 // index in the binder's places, from 1
	callee int32 // index in the unit's callees, from 1
}

// A Binder makes procedures of units. Its arrays are scratch, and serve again and again.
type Binder struct {
	*File
	slots   []slot           // by ref
	fixed   map[string]*slot // for the names that only patterns and directives have
	epoch   uint32
	vars    []variable
	places  []place
	jumps   []jump
	rows    []ir.Stmt
	nesting []opening
	pending []ir.Stmt // the calls and throws of the open try blocks
	quads   []ir.Quad
	origins []Origin

	unit *Unit
	*Bound
	form *parse.Form
	refs []scan.Ref
	at   Origin
	unitState
}

// unitState starts from zero in each unit.
type unitState struct {
	arguments
	blocks
	valued        map[*slot]bool // among triples, the names and the numbers that are operands
	spareLists    dense.Spare[ir.List]
	spareOperands dense.Spare[ir.Operand]
	hidden        []ir.Var // of the line
	hiddenCount   int
	skips         []jump // within the line
	twoWay        []ir.Stmt
	compared      *comparison
	hasArrays     bool
	sawInvalid    bool
	closedTry     *opening // it waits for its catch
	divisors      []divisor
	tries         int // that are open
	topEnds       []opening
	unaddressed   []ir.Var
	loaded        []ir.Var  // temporaries that start with a load
	steps         []ir.Stmt // rows such as (++, a, _, x)
	fetches       []ir.Stmt // copies just after a call without a result
	popped        int       // parameters, which come last first
}

var binders = sync.Pool{New: func() any { return new(Binder) }}

// NewBinder gives a binder for the units of a file. Release gives it back.
func NewBinder(of *File) *Binder {
	b := binders.Get().(*Binder) //nolint:forcetypeassert // nothing else is pooled
	b.File, b.fixed = of, map[string]*slot{}
	if len(b.slots) < len(of.Names) || b.epoch > 1<<31 {
		b.slots, b.epoch = dense.Make[slot](nil, len(of.Names)+len(of.Names)/8), 0
	}
	return b
}

// Release ends the binder's use. The arrays of a large unit are not kept, since its facts can use the memory.
func (b *Binder) Release() {
	const large = 4096
	if cap(b.vars) > large {
		return
	}
	clear(b.vars)
	b.File, b.unit, b.Bound, b.form, b.refs, b.quads, b.origins, b.unitState = nil, nil, nil, nil, nil, nil, nil, unitState{}
	binders.Put(b)
}

func (b *Binder) slot(p *ast.Part) *slot {
	if p.Slot < 0 {
		return b.slotNamed(p.Fixed)
	}
	if b.valued != nil && p.Names() && strings.HasPrefix(b.text(p), "^") { // the value of a triple
		return b.slotNamed(b.text(p)[1:])
	}
	return b.fresh(&b.slots[b.refs[p.Slot]])
}

func (b *Binder) slotNamed(name string) *slot {
	if b.fixed[name] == nil {
		b.fixed[name] = &slot{}
		if ref, known := b.Lookup(name); known {
			b.fixed[name] = &b.slots[ref]
		}
	}
	return b.fresh(b.fixed[name])
}

func (b *Binder) fresh(s *slot) *slot {
	if s.epoch != b.epoch {
		*s = slot{epoch: b.epoch}
	}
	return s
}

func (b *Binder) text(p *ast.Part) string { return b.Spelling(p, b.refs) }

// readLine takes the current line apart, for the few cases that need its tokens.
func (b *Binder) readLine() *parse.Line { return b.Read(b.Line(b.unit.LineOf(int(b.at.Line)))) }

func (b *Binder) end() ir.Stmt { return ir.Stmt(len(b.quads)) }

var (
	procedureTwice = message.New("duplicate.procedure", "the procedure '{name}' is already defined")
	bodyOpen       = message.New("syntax.body-not-closed", "the body of '{name}' is not closed: expected '}'")
	asideOpen      = message.New("syntax.text-not-closed", "this is not closed: expected a line with only '{closer}'")
	compound       = message.New("hint.compound", "this line does the work of {count} quadruples")
)

// Bind makes the procedure of a unit.
func (b *Binder) Bind(u *Unit, size Size) *Bound {
	b.epoch++
	b.unit, b.unitState = u, unitState{}
	b.vars, b.places, b.jumps, b.rows = append(b.vars[:0], variable{}), b.places[:0], b.jumps[:0], b.rows[:0]
	b.nesting, b.pending = b.nesting[:0], b.pending[:0]
	p := &ir.Procedure{Name: u.Name, Form: u.Scope(), Reading: b.Facts, Notation: b.Notation}
	b.Bound = &Bound{Sound: p, Held: sync.OnceValue(func() *ir.Procedure {
		held := *p
		held.Broken = true
		return &held
	})}
	statements := size.Quads + size.Flaws
	p.Drawn = size.Nodes > 0 && size.Quads > 0
	b.quads, b.origins = make([]ir.Quad, 0, statements), make([]Origin, 0, statements)
	b.vars, b.places, b.jumps = slices.Grow(b.vars, min(statements, max(len(b.Names)-size.Places, 0))), slices.Grow(b.places, size.Places), slices.Grow(b.jumps, size.Jumps)
	if size.Nodes > 0 && !p.Drawn {
		b.bindSketch()
	} else {
		b.at = Origin{Line: int32(u.HeaderLine)}
		b.declareOutside()
		b.readEdges()
		if b.Dialect.Triples {
			b.bindTriples()
		} else {
			b.walk(b.line)
		}
		b.endBlock(nil)
		b.closeNesting()
		b.checkArguments()
		b.resolveJumps()
		b.checkSteps()
		b.checkFetches()
		b.straighten(b.checkCells())
	}
	b.finishVariables()
	b.usePhiLabels()
	b.listLabels()
	p.Quads, b.Origins = b.quads, b.origins
	b.markImplied()
	b.orderPhis()
	b.at.Line = int32(u.HeaderLine)
	if u.Duplicate {
		b.fail(CodeDuplicateLabel, u.Name, procedureTwice.With(u.Name))
	}
	if u.Unclosed {
		b.fail(CodeSyntax, u.Name, bodyOpen.With(u.Name))
	}
	slices.SortStableFunc(b.Faults, func(x, y Fault) int { return x.Line - y.Line })
	p.Broken = b.sawInvalid || b.asks&b.Open != 0 || slices.ContainsFunc(b.Faults, func(f Fault) bool { return IsError(f.Code) })
	b.Unfinished = !p.Broken && slices.ContainsFunc(b.Faults, func(f Fault) bool { return f.Code == CodeOpenTarget })
	p.Broken = p.Broken || b.Unfinished
	if p.Form == ir.TopLevel {
		p.MarkLiveOut(b.Dialect.List(".live-out"))
	}
	return b.Bound
}

// walk visits the unit's lines that hold anything.
func (b *Binder) walk(visit func()) {
	for _, r := range b.unit.Runs {
		for p := range b.Pieces(r.Lines) {
			block, shift := b.Blocks[p.Chunk], p.First-r.From+r.Before
			for i := p.From; i < p.To; i++ {
				b.form, b.refs, b.at = b.Forms[block.Shape(i)], block.Refs(i), Origin{Line: int32(i + shift)}
				visit()
			}
		}
	}
}

func (b *Binder) line() {
	form := b.form
	for i := range form.Labels { // first, since the block before may end with a jump
		b.place(&form.Labels[i].Part)
	}
	if form.Number.Kind != ast.Absent {
		b.place(&form.Number)
	}
	b.asks |= form.Asks
	if form.Row != nil && len(form.Stmts) > 0 && form.Stmts[0].Op == ir.Eq { // its '=' may be a copy
		b.asks |= parse.Comparison
	}
	if len(form.Stmts) == 1 && form.Stmts[0].Kind == ast.Quad && form.Divisor.Kind == ast.Absent && !b.Positional && !form.Loose {
		b.hidden = b.hidden[:0]
		b.statement(&form.Stmts[0])
		return
	}
	b.hidden = b.hidden[:0]
	starts, faults := make([]ir.Stmt, 0, 8), len(b.Faults)
	for i := range form.Stmts {
		s := &form.Stmts[i]
		b.at.Part, starts = uint16(i), append(starts, b.end())
		if s.Row && b.Positional {
			b.rows = append(b.rows, b.end())
		}
		if s.Kind == ast.Quad {
			b.statement(s)
		} else {
			b.other(s)
		}
	}
	for _, j := range b.skips {
		b.quads[j.stmt].Target = append(starts, b.end())[j.part.Slot]
	}
	b.skips = b.skips[:0]
	if len(starts) > 0 {
		b.checkLine(starts[0], len(b.Faults) == faults)
	}
}

// checkLine looks at a line as a whole, once its statements are made.
func (b *Binder) checkLine(first ir.Stmt, sound bool) {
	form, last := b.form, b.end()-1
	for first <= last && b.origins[first].implied { // by a label, for the block before
		first++
	}
	twoWay := last > first && b.quads[last].Op == ir.Goto && b.quads[last-1].Op == ir.If && len(form.Parts) == 0
	if twoWay {
		b.twoWay = append(b.twoWay, last)
	}
	if count := int(last - first + 1); count > 1+int(bit.Of(twoWay)) && sound && form.Rule.Textbook() {
		b.fail(CodeCompound, "", compound.With(count))
	}
	if form.Divisor.Kind != ast.Absent && last >= first && !form.Assign.Empty() && b.quads[last].Op == ir.Copy && b.quads[last].A.Kind != ir.TextOperand {
		b.divisors = append(b.divisors, divisor{b.at, b.text(&form.Divisor)})
	}
	if form.Loose && b.isLiteral(form.Rule) {
		b.fail(CodeSyntax, "", otherWord.With(form.Rule.Usage("")))
	}
}

var otherWord = message.New("syntax.other-word", "expected '{usage}', as on other lines")

// isLiteral reports whether some line has the very word that a taught row has for a field which its meaning leaves out.
// Then that word is a literal, and no name for just any field.
func (b *Binder) isLiteral(rule *parse.Rule) bool {
	for form := range b.Used() {
		if form.Rule == rule && !form.Loose {
			return true
		}
	}
	return false
}

// emit adds a statement, for the caller to fill in.
func (b *Binder) emit(op ir.Op) *ir.Quad {
	n := len(b.quads)
	if n == cap(b.quads) {
		b.quads = slices.Grow(b.quads, 1)
	}
	b.quads = b.quads[:n+1] // it is still zero, and to write it whole would wake the collector's barrier
	b.origins = append(b.origins, b.at)
	b.quads[n].Op = op
	return &b.quads[n]
}

func (b *Binder) statement(s *ast.Stmt) {
	if b.closedTry != nil || b.compared != nil && !s.OnFlag {
		b.missFollower()
	}
	switch {
	case s.Op.IsJump():
		b.jump(s)
	case s.Op == ir.Call && b.isIdle(&s.Dst):
		call := *s
		call.Dst = ast.Part{}
		b.call(&call)
	case s.Op == ir.Call:
		b.call(s)
	case s.Op == ir.Phi:
		b.phi(s)
	case s.Op == ir.Write:
		b.emit(ir.Write).List = b.list(s.List, true)
	case s.Op == ir.Arg && len(b.Sound.Params) < b.unit.Leading:
		b.parameter(b.declare(&s.A))
	default:
		q, known := b.emit(s.Op), len(b.vars)
		q.Dst = b.assigned(&s.Dst)
		if s.A.Kind != ast.Absent {
			q.A = b.operand(&s.A)
		}
		if s.B.Kind != ast.Absent {
			q.B = b.operand(&s.B)
		}
		if s.C.Kind != ast.Absent {
			q.C = b.operand(&s.C)
		}
		if s.Indexed && s.A.Kind == ast.Variable && !b.DeclaredArrays {
			b.vars[q.A.Var()].indexed, b.hasArrays = true, true
		}
		if s.Indexed || s.Op == ir.Copy || s.B.Slot < 0 {
			b.watch(q, s, int(q.Dst) == known)
		}
		if s.Op > ir.Reserve {
			b.control(q, s)
		}
	}
}

// control follows the statements that bear on calls and exceptions.
func (b *Binder) control(q *ir.Quad, s *ast.Stmt) {
	switch s.Op {
	case ir.Arg:
		b.backwards = b.stepsBack(s) && len(b.pushed) > 0
		q.ByRef, b.pushed, b.lastCall = s.ByRef, append(b.pushed, b.end()-1), nil
	case ir.Throw:
		b.mayThrow()
	case ir.Return, ir.Halt:
		b.checkArguments()
	}
}

// other binds what is no quadruple, or cannot be read.
func (b *Binder) other(s *ast.Stmt) {
	switch s.Kind {
	case ast.Broken:
		b.invalid(message.Text{})
	case ast.Aside:
		b.invalid(asideOpen.With(s.Name.Fixed))
	case ast.Node, ast.Perform:
	case ast.Labelled:
		b.place(&s.Name)
	case ast.Word:
		b.word(s)
	case ast.Declare, ast.Formal, ast.Begin, ast.Prologue, ast.Displayed:
		b.declaration(s)
	case ast.Compare:
		b.compare(s)
	case ast.Receive, ast.Fetch, ast.Pop, ast.Popped:
		b.companion(s)
	default:
		b.nest(s)
	}
}

func (b *Binder) invalid(why message.Text) {
	b.emit(ir.Invalid)
	b.sawInvalid = true
	b.fail(CodeSyntax, "", why)
	b.noteUnread()
}

// fail reports a fault on the current line, at the part that is spelled name or else at the body.
func (b *Binder) fail(code, name string, why message.Text) *Fault {
	return b.failAt(b.at.Line, code, name, why)
}

func (b *Binder) failAt(line int32, code, name string, why message.Text) *Fault {
	b.Faults = append(b.Faults, Fault{Line: int(line), Code: code, Name: name, Message: why})
	return &b.Faults[len(b.Faults)-1]
}

// rebuild makes the statements anew: expand emits none, one or several for each. Jumps and labels follow.
func (b *Binder) rebuild(expand func(s ir.Stmt, q ir.Quad)) {
	quads, origins := b.quads, b.origins
	b.quads, b.origins = make([]ir.Quad, 0, len(quads)), make([]Origin, 0, len(quads))
	starts := make([]ir.Stmt, len(quads)+1)
	for s, q := range quads {
		starts[s], b.at = b.end(), origins[s]
		expand(ir.Stmt(s), q)
	}
	starts[len(quads)] = b.end()
	for s := range b.quads {
		if q := &b.quads[s]; q.Target > 0 {
			q.Target = starts[q.Target]
		}
	}
	for i := range b.places {
		b.places[i].at = starts[b.places[i].at]
	}
	for i, c := range b.Companions {
		b.Companions[i].Stmt = max(starts[c.Stmt+1]-1, 0)
	}
}

func (b *Binder) noteUnread() {
	u := unreadLine{Line: b.at.Line}
	for _, ref := range b.refs {
		u.Names = append(u.Names, b.Names[ref].Text)
	}
	line := b.readLine()
	if body := line.Tokens[line.Body.From:line.Body.To]; len(body) > 0 {
		u.Assigns = len(body) > 2 && body[0].Word == "" && (body[1].Is("=") || body[1].Is(":") && body[2].Is("=") || body[1].Is("<") && body[2].Is("-"))
		u.Directive = line.Body.From == 0 && strings.HasPrefix(body[0].Text, ".") && !u.Assigns
	}
	b.Unread = append(b.Unread, u)
}
