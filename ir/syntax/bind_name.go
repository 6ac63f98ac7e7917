package syntax

import (
	"cmp"
	"slices"

	"quad/ir"
)

// A variable is an [ir.Variable] in the making.
type variable struct {
	name      ref
	label     ref // in its display
	typ       ir.Type
	traits    ir.Traits
	indexed   bool
	pointer   bool // it is declared to hold an address, or is assigned by one who shares it
	local     bool // this unit declares it, so it hides a global
	ambiguous bool // two displays declare the name
}

// A remark is the lone word after x = a //.
type remark struct {
	line int
	word ref
}

func (b *binder) variable(name ref) ir.Var {
	s := b.slot(name)
	if s.v == ir.NoVar {
		s.v = ir.Var(len(b.vars))
		b.vars = append(b.vars, variable{name: name})
	} else if b.aliases != nil && b.vars[s.v].ambiguous && b.vars[s.v].name.index() != name.index() {
		b.fail(CodeAmbiguous, b.name(name), "two displays declare "+quote(b.name(name))+": write the label of the one that is meant")
	}
	return s.v
}

func (b *binder) assigned(name ref) ir.Var {
	if name == 0 {
		return ir.NoVar
	}
	x := b.variable(name)
	b.vars[x].traits |= ir.Assigned
	return x
}

func (b *binder) operand(r ref) ir.Operand {
	switch r.form() {
	case Plain:
		return ir.Name(b.variable(r))
	case Constant:
		return ir.Const(b.Numbers.Fit(b.chunk.constants[r.index()]))
	case Address:
		x := b.variable(r)
		b.vars[x].traits |= ir.Addressed
		return ir.Addr(x)
	case Pointee:
		return ir.Deref(b.variable(r))
	case Quoted:
		b.proc.Texts = append(b.proc.Texts, b.name(r))
		return ir.Text(len(b.proc.Texts) - 1)
	}
	return ir.Operand{}
}

// list makes the operands of a call or a write. Lists are cut from blocks, since a procedure may have thousands.
func (b *binder) list(entries []item) *ir.List {
	block := min(cap(b.proc.Quads)/16+1, 128)
	if len(b.spareLists) == 0 {
		b.spareLists = make([]ir.List, block)
	}
	list := &b.spareLists[0]
	b.spareLists = b.spareLists[1:]
	if n := len(entries); n > 0 {
		if len(b.spareOperands) < n {
			b.spareOperands = make([]ir.Operand, max(block, n))
		}
		list.Args, b.spareOperands = b.spareOperands[:n:n], b.spareOperands[n:]
	}
	for i := range entries {
		list.Args[i] = b.operand(entries[i].a)
	}
	return list
}

func (b *binder) declare(entry item) ir.Var {
	x := b.variable(entry.a)
	v, name := &b.vars[x], b.name(entry.a)
	if entry.traits.Is(ir.Global) && b.unit.opener != topLevel {
		if at := b.slot(entry.a).shared; at == 0 || !b.shared[at-1].Is(ir.Global) {
			b.fail(CodeSyntax, name, quote(name)+" must be declared global at the top level")
		}
		return x
	}
	if v.typ != ir.Undeclared && entry.typ != ir.Undeclared && v.typ != entry.typ {
		b.fail(CodeSyntax, name, quote(name)+" is already declared with another type")
	}
	v.typ, v.local = max(v.typ, entry.typ), b.proc.Form == ir.Declared
	v.traits |= entry.traits &^ ir.Assigned
	v.pointer = v.pointer || entry.traits.Is(ir.Assigned)
	b.hasArrays = b.hasArrays || entry.traits.Is(ir.Array)
	return x
}

func (b *binder) parameter(entry item) {
	if b.unit.opener == topLevel {
		b.fail(CodeSyntax, "", "only a procedure has parameters")
		return
	}
	entry.traits = ir.Param
	if name := b.name(entry.a); b.vars[b.variable(entry.a)].traits.Is(ir.Param) {
		b.fail(CodeSyntax, name, "there is already a parameter "+quote(name))
	}
	b.proc.Params = append(b.proc.Params, b.declare(entry))
}

func (b *binder) header(it *item, entries []item) {
	if it.Kind == Prologue && b.unit.opener == topLevel {
		b.fail(CodeSyntax, "", "expected the procedure's label on the line before")
		return
	}
	if !it.Flags.Has(Displayed) {
		for _, entry := range entries {
			b.parameter(entry)
		}
		return
	}
	for i, entry := range entries {
		if name := b.name(entry.a); i < len(b.unit.displays) && b.unit.displays[i] == (lines{}) {
			b.fail(CodeUndefinedLabel, name, "there is no display "+quote(name))
		}
	}
	if it.dst != 0 {
		b.proc.Result = b.declare(item{a: it.dst, typ: it.typ})
	}
}

// declareOutside declares the variables of the unit's displays and of its .params.
func (b *binder) declareOutside() {
	b.line = b.unit.headerLine
	if b.unit.paramsGiven {
		for _, name := range b.settings.params[b.unit.name] {
			b.parameter(item{a: b.directiveNames[name] | ref(Plain)})
		}
	}
	for i, display := range b.unit.displays {
		var label ref
		line := unknown
		for p := range b.pieces(display) {
			for _, it := range p.ownItems() {
				if at := p.first + int(it.line); it.role == labelItem {
					label, line = it.c, at
				} else if it.role == entryItem && it.a.names() {
					if at != line {
						label = it.a
					}
					b.displayed(it, label, i == 0)
					line = unknown
				} else if it.Kind == Broken || it.Kind == Prose {
					b.sawInvalid = true
				}
			}
		}
	}
}

// displayed declares a variable that both its name and its label denote. Where two have one name, each goes by its label.
func (b *binder) displayed(entry item, label ref, isParam bool) {
	if b.aliases == nil {
		b.aliases = map[string]ir.Var{}
	}
	name, x := entry.a, ir.Var(len(b.vars))
	if b.slot(label).v != ir.NoVar {
		b.fail(CodeDuplicateLabel, "", "the displays of "+quote(b.unit.name)+" have "+quote(b.name(label))+" twice")
	}
	b.vars = append(b.vars, variable{name: label, label: label})
	b.slot(label).v, b.aliases[b.name(label)] = x, x
	if entry.a = label; isParam {
		b.parameter(entry)
	} else {
		b.declare(entry)
	}
	switch other := b.slot(name).v; {
	case other == ir.NoVar:
		b.slot(name).v, b.vars[x].name = x, name
	case other != x:
		v := &b.vars[other]
		v.ambiguous, v.name = true, cmp.Or(v.label, v.name)
	}
}

// finishVariables settles each variable's traits, and makes an address of each array's name.
func (b *binder) finishVariables() {
	p := b.proc
	p.Vars = make([]ir.Variable, len(b.vars))
	for x := 1; x < len(b.vars); x++ {
		v := &b.vars[x]
		name := b.name(v.name)
		if v.name&tempBit != 0 || b.settings.temps != nil && b.settings.isTemp(name) {
			v.traits |= ir.Temp
		}
		if len(b.shared) > 0 {
			b.share(v)
		}
		if v.indexed && !v.pointer && !v.traits.Is(ir.Assigned|ir.Param) {
			v.traits |= ir.Array
		}
		if v.traits.Is(ir.Param) {
			v.traits &^= ir.Array
		}
		p.Vars[x] = ir.Variable{Name: name, Type: v.typ, Traits: v.traits}
	}
	if b.hasArrays {
		b.addressArrays()
	}
	for _, r := range b.remarks {
		if r.word.form() == Constant || b.slot(r.word).v != ir.NoVar || b.slot(r.word).shared != 0 {
			b.line = r.line
			b.fail(CodeAmbiguous, "", "'//' may start a comment or divide").cause = slashes
		}
	}
}

// share adds what the rest of the file says of a variable that this unit has in common with it.
func (b *binder) share(v *variable) {
	at := b.slot(v.name).shared
	if at == 0 || v.local {
		return
	}
	known := b.shared[at-1]
	if !known.Is(ir.Global) && (b.proc.Form == ir.Declared || v.traits.Is(ir.Temp)) {
		return
	}
	if known.Is(ir.Global) {
		v.traits &^= ir.Temp
	}
	v.typ, v.traits = cmp.Or(v.typ, known.Type), v.traits|known.Traits&(ir.Global|ir.Array)
	v.pointer = v.pointer || known.Is(ir.Assigned)
	b.hasArrays = b.hasArrays || known.Is(ir.Array)
}

func (b *binder) addressArrays() {
	p := b.proc
	if !slices.ContainsFunc(p.Vars, func(v ir.Variable) bool { return v.Is(ir.Array) }) {
		return
	}
	address := func(o *ir.Operand) {
		if x := o.Reads(); p.Vars[x].Is(ir.Array) {
			p.Vars[x].Traits |= ir.Addressed
			if o.Kind == ir.DerefOperand {
				b.fail(CodeSyntax, p.Vars[x].Name, "load the first cell of the array "+quote(p.Vars[x].Name)+" into a temporary first")
			}
			*o = ir.Addr(x)
		}
	}
	for s := range p.Quads {
		q := &p.Quads[s]
		b.line = int(b.stmtLines[s])
		address(&q.A)
		address(&q.B)
		address(&q.C)
		for i := 0; q.List != nil && i < len(q.List.Args); i++ {
			address(&q.List.Args[i])
		}
		if v := &p.Vars[q.Dst]; v.Is(ir.Array) {
			b.fail(CodeSyntax, v.Name, quote(v.Name)+" is declared an array, so only its cells can be assigned")
			*q = ir.Quad{Op: ir.Invalid}
		}
	}
}

// varNamed finds a variable by a name or a display's label.
func (u *boundUnit) varNamed(name string) ir.Var {
	if x, ok := u.aliases[name]; ok {
		return x
	}
	u.varsOnce.Do(func() {
		u.vars = make(map[string]ir.Var, len(u.proc.Vars))
		for x, v := range u.proc.Vars {
			u.vars[v.Name] = ir.Var(x)
		}
		for n, node := range u.proc.Sketch {
			u.vars[node.Name] = ir.Var(n)
		}
	})
	return u.vars[name]
}

func (u *boundUnit) nodeNamed(name string) ir.Stmt {
	if u.proc.Sketch == nil {
		return ir.Nowhere
	}
	return ir.Stmt(u.varNamed(name))
}
