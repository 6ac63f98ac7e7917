package build

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"quad/internal/bit"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/library"
	"quad/ir/print"
	"quad/ir/reading"
	"quad/ir/token"
)

// A variable is an [ir.Variable] in the making.
type variable struct {
	ir.Variable
	width         int32 // of a row, where it is declared with two sizes
	indexed       bool
	pointer       bool   // it is declared to hold an address, or is assigned by one who shares it
	declared      bool   // by this unit
	ambiguous     bool   // two displays declare the name
	cell          bool   // a row made it the address of a cell
	uses, fetches int32  // as an operand of other than writes; of those, as a copy just after a call without a result
	copies        int32  // of those, as all that a line copies
	into          ir.Var // the last such copy's result
	textual       bool   // it is declared a string or a character
	shown         bool   // a write has it
	// A temporary that starts with a load and ends with a copy has those statements here, from 1.
	load, copy  ir.Stmt
	assignments int32
}

// A divisor is the lone word after x = a //.
type divisor struct {
	at   Origin
	word string
}

var (
	hugeNumber     = message.New("syntax.huge-number", "this whole number does not fit 64 bits")
	twoIndexes     = message.New("syntax.two-indexes", "the cell of a[i][j] depends on the length of a row: give it, as in '.row-length 10'")
	globalAtTop    = message.New("syntax.global-at-top", "'{name}' must be declared global at the top level")
	anotherType    = message.New("syntax.another-type", "'{name}' is already declared with another type")
	paramAtTop     = message.New("syntax.parameter-at-top", "only a procedure has parameters")
	paramTwice     = message.New("syntax.parameter-twice", "there is already a parameter '{name}'")
	paramLate      = message.New("syntax.parameter-late", "a parameter must stand between the start of its procedure and the first statement")
	prologueAlone  = message.New("syntax.prologue-alone", "expected the procedure's label on the line before")
	slashes        = message.New("ambiguous.slashes", "'//' may start a comment or divide")
	arrayDeref     = message.New("syntax.array-pointee", "load the first cell of the array '{name}' into a temporary first")
	arrayAssigned  = message.New("syntax.array-assigned", "'{name}' is declared an array, so only its cells can be assigned")
	resultRegister = message.New("ambiguous.result-register", "the next statement reads {name}, which may be a variable or the result of this call")
)

func (b *Binder) add(name string, traits ir.Traits) ir.Var {
	b.vars = append(b.vars, variable{Variable: ir.Variable{Name: name, Traits: traits}})
	return ir.Var(len(b.vars) - 1)
}

func (b *Binder) newHidden() ir.Var {
	b.hiddenCount++
	return b.add(hiddenStem+strconv.Itoa(b.hiddenCount), ir.Temp|ir.Assigned)
}

func (b *Binder) variable(p *ast.Part) ir.Var {
	if p.Kind == ast.Hidden {
		for len(b.hidden) <= p.Slot {
			b.hidden = append(b.hidden, b.newHidden())
		}
		return b.hidden[p.Slot]
	}
	if p.Slot >= 0 && b.aliases == nil { // most mentions are of a name that has been seen
		if s := &b.slots[b.refs[p.Slot]]; s.epoch == b.epoch && s.v != ir.NoVar {
			return s.v
		}
	}
	s := b.slot(p)
	switch {
	case s.v == ir.NoVar && b.Dialect.Triples && token.IsWhole(strings.TrimPrefix(b.text(p), "^")):
		s.v = b.add(TripleName(strings.TrimPrefix(b.text(p), "^")), ir.Temp)
	case s.v == ir.NoVar && p.Slot >= 0:
		entry := &b.Names[b.refs[p.Slot]]
		s.v = b.add(entry.Text, ir.Temp*ir.Traits(bit.Of(entry.Temporary)))
	case s.v == ir.NoVar:
		s.v = b.add(p.Fixed, 0)
	case b.aliases != nil && b.vars[s.v].ambiguous && b.vars[s.v].Name != b.text(p):
		b.fail(CodeAmbiguous, b.text(p), twoDisplays.With(b.text(p)))
	}
	return s.v
}

func (b *Binder) named(name string) ir.Var {
	return b.variable(&ast.Part{Kind: ast.Variable, Slot: -1, Fixed: name})
}

func (b *Binder) assigned(p *ast.Part) ir.Var {
	if p.Kind == ast.Absent {
		return ir.NoVar
	}
	x := b.variable(p)
	b.vars[x].Traits |= ir.Assigned
	b.vars[x].assignments++
	if p.Declaration != nil && b.vars[x].OwnType == 0 {
		b.vars[x].OwnType = print.TypeNumber(p.TypeName)
	}
	return x
}

func (b *Binder) used(p *ast.Part) ir.Var {
	x := b.variable(p)
	v := &b.vars[x]
	v.uses, v.copy = v.uses+1, 0
	return x
}

func (b *Binder) isText(p *ast.Part) bool {
	return b.HasTexts && p.InLine() && b.text(p) != "none" && b.Dialect.Matches(".texts", b.text(p))
}

func (b *Binder) operand(p *ast.Part) ir.Operand {
	switch p.Kind {
	case ast.Variable, ast.Hidden:
		if b.HasTexts && b.isText(p) {
			return b.textOperand(b.text(p))
		}
		return ir.Name(b.used(p))
	case ast.Address:
		x := b.used(p)
		b.vars[x].Traits |= ir.Addressed
		return ir.Addr(x)
	case ast.Pointee:
		return ir.Deref(b.used(p))
	case ast.Offset:
		b.Sound.HasFields = true
		return ir.Const(print.FieldOffset(b.text(p)))
	case ast.RowLength:
		return ir.IntConst(b.rowLength(p))
	case ast.Absent:
		return ir.Operand{}
	case ast.Sentence:
		return b.textOperand(b.readLine().Of(p.Run))
	case ast.String:
		return b.textOperand(b.text(p))
	}
	if p.Kind == ast.Char && b.CharsText {
		return b.textOperand(b.text(p))
	}
	value, huge := b.Notation.Constant(p, b.text(p))
	if huge && b.Facts.Numbers != ir.Reals {
		b.fail(CodeSyntax, "", hugeNumber.With())
	}
	return ir.Const(value)
}

// rowLength gives the n of a[i * n + j]: the directive's, or else that of the array's declaration.
func (b *Binder) rowLength(array *ast.Part) int64 {
	n, _ := strconv.ParseInt(b.Dialect.Value(".row-length"), 10, 64)
	if n == 0 && array.InLine() {
		if v := &b.vars[b.variable(array)]; v.declared {
			n = int64(v.width)
		} else {
			n = int64(b.Shared[v.Name].Width)
		}
	}
	if last := len(b.Faults) - 1; n == 0 && (last < 0 || b.Faults[last].Line != int(b.at.Line)) {
		b.fail(CodeSyntax, b.text(array), twoIndexes.With())
	}
	return n
}

func (b *Binder) textOperand(text string) ir.Operand {
	b.Sound.Texts = append(b.Sound.Texts, text)
	return ir.Text(len(b.Sound.Texts) - 1)
}

// list makes the operands of a call or a write. A character that is written as it stands is a text.
func (b *Binder) list(parts []ast.Part, written bool) *ir.List {
	list := &b.spareLists.Take(1)[0]
	if len(parts) > 0 {
		list.Args = b.spareOperands.Take(len(parts))
	}
	for i := range parts {
		switch p := &parts[i]; {
		case written && p.Kind == ast.Char:
			list.Args[i] = b.textOperand(b.text(p))
		case written && p.Kind == ast.Variable && !b.isText(p):
			x := b.variable(p)
			list.Args[i], b.vars[x].shown, b.vars[x].copy = ir.Name(x), true, 0
		default:
			list.Args[i] = b.operand(p)
		}
	}
	return list
}

func (b *Binder) declare(entry *ast.Part) ir.Var {
	x, said := b.variable(entry), cmp.Or(entry.Declaration, &ast.Declaration{})
	v := &b.vars[x]
	if said.Traits.Is(ir.Global) && b.unit.Opener != topLevel {
		if !b.Shared[v.Name].Is(ir.Global) {
			b.fail(CodeSyntax, v.Name, globalAtTop.With(v.Name))
		}
		return x
	}
	typ := said.Type
	if said.Traits.Is(ir.Array) {
		typ, b.hasArrays, v.Size, v.width = ir.Undeclared, true, b.SizeOf(entry, b.refs), b.WidthOf(entry, b.refs)
	}
	if v.Type != ir.Undeclared && typ != ir.Undeclared && v.Type != typ {
		b.fail(CodeSyntax, v.Name, anotherType.With(v.Name))
	}
	if b.unit.Opener == topLevel && !said.Traits.Is(ir.Temp|ir.Assigned) { // what the top level declares is no temporary
		v.Traits &^= ir.Temp
	}
	if b.HasTypes {
		v.OwnType = print.TypeNumber(said.TypeName)
	}
	if !b.Local && !b.unit.Braced() {
		if b.DeclaredNames == nil {
			b.DeclaredNames = map[string]bool{}
		}
		b.DeclaredNames[v.Name] = true
	}
	v.Type, v.declared, v.pointer = max(v.Type, typ), true, v.pointer || said.Traits.Is(ir.Assigned)
	v.Traits, v.textual = v.Traits|said.Traits&^ir.Assigned, library.IsTextType(said.TypeName)
	return x
}

func (b *Binder) parameter(x ir.Var) {
	switch v := &b.vars[x]; {
	case b.unit.Opener == topLevel:
		b.fail(CodeSyntax, "", paramAtTop.With())
	case v.Is(ir.Param):
		b.fail(CodeSyntax, v.Name, paramTwice.With(v.Name))
	default:
		v.Traits, v.declared, v.Size = v.Traits|ir.Param, true, 0
		b.Sound.Params = append(b.Sound.Params, x)
	}
}

// declaration binds a line that declares names.
func (b *Binder) declaration(s *ast.Stmt) {
	switch {
	case s.Kind == ast.Displayed:
		b.displayHeader(s)
		return
	case s.Kind == ast.Prologue && b.unit.Opener == topLevel:
		b.fail(CodeSyntax, "", prologueAlone.With())
		return
	case s.Kind == ast.Formal && len(b.quads) > 0 && b.unit.Opener != topLevel && !b.sawInvalid && b.quads[b.end()-1].Op != ir.Reserve:
		b.fail(CodeSyntax, "", paramLate.With())
	case s.Count.Kind != ast.Absent && s.Kind != ast.Formal:
		for n := range b.unit.Params {
			b.parameter(b.named(b.text(&s.A) + strconv.Itoa(n)))
		}
	}
	for i := range s.List {
		if x := b.declare(&s.List[i]); s.Kind != ast.Declare {
			b.parameter(x)
		}
	}
	if p := b.Sound.Params; s.Kind == ast.Formal && b.stepsBack(s) && len(p) > 0 {
		b.Sound.Params = slices.Concat(p[len(p)-1:], p[:len(p)-1])
	}
}

// declareOutside declares the variables of the unit's displays and of its .params.
func (b *Binder) declareOutside() {
	if b.unit.ParamsGiven {
		for _, said := range b.Dialect.Params[b.unit.Name][1:] {
			b.parameter(b.named(said.Word))
		}
	}
	b.declareDisplayed()
}

// finishVariables settles each variable's traits, and makes an address of each array's name.
func (b *Binder) finishVariables() {
	p, dotted := b.Sound, false
	b.finishLibrary()
	if b.popped > 1 && !b.Notation.LastFirst {
		slices.Reverse(p.Params)
	}
	for x := 1; x < len(b.vars); x++ {
		v := &b.vars[x]
		if b.HasTemps && b.Dialect.Matches(".temps", v.Name) && (!v.declared || b.unit.Opener != topLevel) {
			v.Traits |= ir.Temp
		}
		if len(b.Shared) > 0 || b.ShareAll {
			b.share(v)
		}
		if v.indexed && !v.pointer && !v.Is(ir.Assigned|ir.Param) {
			v.Traits |= ir.Array
		}
		if v.Is(ir.Param) {
			v.Traits &^= ir.Array
		}
		if !v.Is(ir.Temp) {
			dotted = dotted || !b.DotsName && strings.Contains(v.Name, ".")
			b.noteResult(ir.Var(x))
		}
		if !v.Is(ir.Assigned) || v.uses == 0 {
			b.noteOneSided(ir.Var(x))
		}
	}
	if dotted {
		b.findFields()
	}
	p.Vars = make([]ir.Variable, len(b.vars))
	for x := range b.vars {
		p.Vars[x] = b.vars[x].Variable
	}
	if b.hasArrays {
		b.addressArrays()
	}
	b.finishWrites()
	b.checkResultRegisters()
	for _, d := range b.divisors {
		_, _, isNumber := token.Value(d.word)
		if _, isShared := b.Shared[d.word]; isNumber && d.word[len(d.word)-1] <= '9' || isShared || b.slotNamed(d.word).v != ir.NoVar {
			b.failAt(d.at.Line, CodeAmbiguous, "", slashes.With()).Cause = reading.Slashes
		}
	}
}

// noteResult makes the procedure's result of $$, and as in Pascal of its own name where only markers bound it.
func (b *Binder) noteResult(x ir.Var) {
	v, p := &b.vars[x], b.Sound
	if p.Result == ir.NoVar && p.Form != ir.TopLevel && v.Is(ir.Assigned) && !v.Is(ir.Param|ir.Global) &&
		(v.Name == b.Returns || v.Name == p.Name && b.unit.Opener != ByBraces && !b.Headed && !v.declared) {
		p.Result = x
	}
}

// share adds what the rest of the file says of a variable that this unit has in common with it.
func (b *Binder) share(v *variable) {
	scope := b.Sound.Form
	if v.declared && scope == ir.Declared && (!b.MayListGlobals(b.unit) || !b.Shared[v.Name].Declared || v.Is(ir.Param)) {
		return
	}
	known := b.Shared[v.Name]
	if b.ShareAll && !v.Is(ir.Temp) && b.unit.Opener != ByBraces && !b.Dialect.Matches(".local", v.Name) {
		known.Traits |= ir.Global
	}
	if known.Is(ir.Global) || known.Declared && scope == ir.Open && !v.declared {
		v.Traits &^= ir.Temp
	}
	if !known.Is(ir.Global) && (scope == ir.Declared || v.Is(ir.Temp)) {
		return
	}
	v.Type, v.Size, v.Traits = cmp.Or(v.Type, known.Type), known.Size, v.Traits|known.Traits&(ir.Global|ir.Array)
	v.pointer = v.pointer || known.Is(ir.Assigned)
	b.hasArrays = b.hasArrays || known.Is(ir.Array)
}

func (b *Binder) addressArrays() {
	vars := b.Sound.Vars
	if !slices.ContainsFunc(vars, func(v ir.Variable) bool { return v.Is(ir.Array) }) {
		return
	}
	for s := range b.quads {
		q := &b.quads[s]
		address := func(o *ir.Operand) {
			if x := o.Reads(); vars[x].Is(ir.Array) {
				vars[x].Traits |= ir.Addressed
				if o.Kind == ir.DerefOperand {
					b.failAt(b.origins[s].Line, CodeSyntax, vars[x].Name, arrayDeref.With(vars[x].Name))
				}
				*o = ir.Addr(x)
			}
		}
		address(&q.A)
		address(&q.B)
		address(&q.C)
		for i := 0; q.List != nil && i < len(q.List.Args); i++ {
			address(&q.List.Args[i])
		}
		if v := &vars[q.Dst]; v.Is(ir.Array) {
			b.failAt(b.origins[s].Line, CodeSyntax, v.Name, arrayAssigned.With(v.Name))
			*q = ir.Quad{Op: ir.Invalid}
		}
	}
}

// finishWrites makes a write print true or false for a variable whose type says so.
func (b *Binder) finishWrites() {
	variable := func(x ir.Var) ir.Variable { return b.Sound.Vars[x] }
	for s := 0; b.HasTypes && s < len(b.quads); s++ {
		if q := &b.quads[s]; q.Op == ir.Write && q.List.Format == "" {
			q.List.Format = print.TruthFormat(q, variable, b.Dialect)
		}
	}
}

// checkResultRegisters reports the read of a name such as RET that nothing assigns, after a call without a result.
func (b *Binder) checkResultRegisters() {
	for s := 1; b.Choices.Variables != 0 && s < len(b.quads); s++ {
		q, call := &b.quads[s], &b.quads[s-1]
		for slot := 0; call.Op == ir.Call && call.Dst == ir.NoVar && slot < q.Slots(); slot++ {
			v := &b.vars[q.Operand(slot).Reads()]
			if word := strings.ToLower(v.Name); strings.Contains(word, "ret") && slices.Contains(b.Dialect.Yielding, word) && !v.Is(ir.Assigned|ir.Param|ir.Global) {
				b.failAt(b.origins[s-1].Line, CodeAmbiguous, "", resultRegister.With(v.Name)).Cause = reading.ImplicitResult
				break
			}
		}
	}
}
