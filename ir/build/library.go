package build

import (
	"slices"
	"strings"

	"quad/internal/bit"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/library"
)

var (
	formatMismatch = message.New("mismatch.format", "the format takes {count} {count|argument|arguments}, but {given} {given|is|are} given")
	nothingPushed  = message.New("mismatch.nothing-pushed", "'{name}' is given no argument, and '{field}' stands where a result does: pass it by 'param {field}'")
)

// standIn puts the statement that a library procedure comes down to in the place of its call, where it can.
// It leaves q without a List if it has emitted all there is. It gives how many arguments the procedure takes.
func (b *Binder) standIn(q *ir.Quad, r *library.Routine) (params int) {
	list, params := q.List, len(r.Params)
	if r.Broken {
		b.fail(CodeCallMismatch, list.Callee, badRoutine.With(list.Callee))
	}
	listed := list.Stacked == 0 || list.Stacked == ir.Uncounted && (len(b.pushed) == 0 || r.Params != nil && params == 0)
	switch {
	case r.Is("read") || r.Is("scanf"):
		b.read(q, r, listed)
		return Unknown
	case (r.Is("write") || r.Is("printf")) && IsHidden(b.vars[q.Dst].Name): // its result is stored, so it stays a call
		return Unknown
	case r.Is("write"):
		if v := &b.vars[q.Dst]; q.Dst != ir.NoVar && !v.Is(ir.Temp) && list.Stacked == ir.Uncounted && len(b.pushed) == 0 {
			b.fail(CodeCallMismatch, v.Name, nothingPushed.With(list.Callee, v.Name))
		}
		q.Op = ir.Write
		return Unknown
	case r.Is("printf"):
		b.printf(q)
		return Unknown
	case r.Params == nil:
		params = int(bit.Of(r.Op.IsUnary()))
	}
	switch {
	case r.Op == ir.Write && q.Dst == ir.NoVar:
		q.Op, list.Format = ir.Write, r.Format
		if list.Stacked == ir.Uncounted {
			list.Stacked = params // it leaves what was pushed for a later call
		}
	case r.Op == ir.Halt && listed:
		*q = ir.Quad{Op: ir.Halt}
	case r.Op != ir.Nop && r.Op != ir.Write && r.Op != ir.Halt && listed && len(list.Args) == params && q.Dst != ir.NoVar:
		operands := append(slices.Clip(list.Args), ir.Operand{}, ir.Operand{})
		*q = ir.Quad{Op: r.Op, Dst: q.Dst, A: operands[0], B: operands[1]}
	case r.Procedure != nil:
		b.needs(r.Procedure())
	}
	return params
}

// needs notes that a call stays one, so that the program has the procedure to run.
func (b *Binder) needs(p *ir.Procedure) {
	if !slices.Contains(b.Routines, p) {
		b.Routines = append(b.Routines, p)
	}
}

// read binds x = read(), read(x), scanf("%d", &x), and the same with one argument pushed.
func (b *Binder) read(q *ir.Quad, r *library.Routine, listed bool) {
	args := q.List.Args
	switch {
	case listed && len(args) == 0 && q.Dst != ir.NoVar:
		*q = ir.Quad{Op: ir.Read, Dst: q.Dst}
		return
	case !listed:
		b.readPushed(q.List, r)
		return
	case len(args) == 1 && args[0].Kind == ir.TextOperand && q.Dst != ir.NoVar && r.Is("read"): // a prompt
		b.emit(ir.Write).List = &ir.List{Format: "%s", Args: args}
		*q = ir.Quad{Op: ir.Read, Dst: q.Dst}
		return
	case len(args) == 0 || q.Dst != ir.NoVar:
		return
	}
	format := ""
	if args[0].Kind == ir.TextOperand {
		format, args = b.Sound.Texts[args[0].TextIndex()], args[1:]
	}
	conversions := strings.Split(format, "%")[1:]
	if slices.ContainsFunc(args, func(o ir.Operand) bool { return o.Kind != ir.NameOperand && o.Kind != ir.AddrOperand }) || len(args) == 0 {
		return
	}
	for i, arg := range args {
		read := ir.Quad{Op: ir.Read, Dst: arg.Var()}
		if i < len(conversions) && strings.HasPrefix(conversions[i], "c") {
			read.Op = ir.ReadChar
		}
		if pointer := IsHidden(b.vars[read.Dst].Name) || format != "" && arg.Kind == ir.NameOperand && b.vars[read.Dst].Is(ir.Temp); pointer {
			read.Dst = b.newHidden()
			*b.emit(read.Op) = read
			*b.emit(ir.Store) = ir.Quad{Op: ir.Store, A: arg, C: ir.Name(read.Dst)}
			continue
		}
		*b.emit(read.Op) = read
		b.vars[read.Dst].Traits |= ir.Assigned
		b.unaddressed = append(b.unaddressed, read.Dst)
	}
	q.List = nil
}

// pushedFor gives the statements that push a call's arguments, the first argument first. There must be enough.
func (b *Binder) pushedFor(list *ir.List) []ir.Stmt {
	pushed := b.pushed
	if list.Stacked != ir.Uncounted {
		pushed = pushed[len(pushed)-list.Stacked:]
	}
	if list.LastFirst {
		pushed = slices.Clone(pushed)
		slices.Reverse(pushed)
	}
	return pushed
}

// readPushed reads into the arguments, however they are passed. The list's Format gets a letter for each,
// which with the callee's name names the procedure to run.
func (b *Binder) readPushed(list *ir.List, r *library.Routine) {
	if list.Stacked > len(b.pushed) {
		return
	}
	pushed := b.pushedFor(list)
	var conversions []string
	for i, s := range pushed {
		arg, letter := &b.quads[s], "d"
		switch {
		case arg.A.Kind == ir.TextOperand && r.Is("scanf"):
			letter, conversions = "s", strings.Split(b.Sound.Texts[arg.A.TextIndex()], "%")[1:]
		case arg.A.Kind == ir.TextOperand, i == 0 && len(pushed) > 1 && r.Is("scanf") && b.vars[arg.A.Reads()].Is(ir.Temp):
			letter = "s"
		case len(conversions) > 0:
			if strings.HasPrefix(conversions[0], "c") {
				letter = "c"
			}
			conversions = conversions[1:]
		}
		if arg.A.Kind == ir.NameOperand && !b.vars[arg.A.Var()].Is(ir.Temp) {
			arg.A, arg.ByRef = ir.Addr(arg.A.Var()), true
			b.vars[arg.A.Var()].Traits |= ir.Addressed
		}
		list.Format += letter
	}
	b.needs(b.Library.Reader(list.Callee, list.Format))
}

// printf binds a call with a format, and one with a value alone, which student compilers print for a write.
func (b *Binder) printf(q *ir.Quad) {
	list := q.List
	count, first := len(list.Args), ir.Operand{}
	switch {
	case list.Stacked == 0 && count > 0:
		first = list.Args[0]
	case list.Stacked != 0 && len(b.pushed) >= max(list.Stacked, 1):
		pushed := b.pushedFor(list)
		count, first = len(pushed), b.quads[pushed[0]].A
		b.backwards = b.backwards || first.Kind != ir.TextOperand && b.quads[pushed[count-1]].A.Kind == ir.TextOperand
	}
	if first.Kind != ir.TextOperand {
		if count == 1 && list.Stacked == 0 {
			q.Op = ir.Write
		}
		return
	}
	format := b.Sound.Texts[first.TextIndex()]
	takes, err := ir.CheckFormat(format)
	switch why, _ := err.(message.Text); { //nolint:errorlint // it is one
	case count == 1 && (err != nil || takes > 0 || format == "") && list.Stacked == 0: // a text with a % in it
		q.Op = ir.Write
	case err != nil:
		b.fail(CodeSyntax, "", why)
	case takes != count-1:
		b.fail(CodeCallMismatch, list.Callee, formatMismatch.With(takes, count-1))
	case list.Stacked == 0:
		q.Op, list.Format, list.Args = ir.Write, format, list.Args[1:]
	default: // the format is pushed too, and prints as nothing
		q.Op, list.Format = ir.Write, "%.0s"+format
	}
}

// finishLibrary takes the trait Addressed from the variables whose address only a scanf had,
// and from each write a result that is a temporary which nothing reads.
func (b *Binder) finishLibrary() {
	for s := 0; b.writeGives && s < len(b.quads); s++ {
		if q, v := &b.quads[s], &b.vars[b.quads[s].Dst]; q.Op == ir.Write && b.IsTemp(v.Name) && v.uses == 0 && !v.shown {
			q.Dst = ir.NoVar
		}
	}
	for _, x := range b.unaddressed {
		b.vars[x].Traits &^= ir.Addressed
	}
	for s := 0; b.unaddressed != nil && s < len(b.quads); s++ {
		for slot := range b.quads[s].Slots() {
			if o := b.quads[s].Operand(slot); o.Kind == ir.AddrOperand {
				b.vars[o.Var()].Traits |= ir.Addressed
			}
		}
	}
}
