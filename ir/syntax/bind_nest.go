package syntax

import "quad/ir"

// An opening is a try, a handler, a loop or a branch that is not closed yet.
type opening struct {
	what    nested
	line    int
	start   ir.Stmt // of a loop
	exit    ir.Stmt // the jump or the Catch whose Target is the end, or Nowhere
	pending int     // how many of the binder's pending statements lie outside a try
}

type nested uint8

const (
	inTry nested = iota
	inHandler
	inLoop
	inBranch
	inElse
	inFlagTest
)

var closersWanted = [...]string{inTry: "'} catch() {'", inHandler: "'}'", inLoop: "'we'", inBranch: "'goto' or 'ie'", inElse: "'ie'", inFlagTest: "'BZ' or 'BNZ'"}

func (b *binder) begin(what nested, exit ir.Stmt) {
	b.nesting = append(b.nesting, opening{what, b.line, b.proc.End(), exit, len(b.pending)})
	if what == inTry {
		b.tries++
	}
}

// innermost gives the last opening, if it is of one of some sorts.
func (b *binder) innermost(sorts ...nested) *opening {
	for _, what := range sorts {
		if n := len(b.nesting); n > 0 && b.nesting[n-1].what == what {
			return &b.nesting[n-1]
		}
	}
	return nil
}

// end closes the last opening, whose exit leads to the next statement.
func (b *binder) end() {
	o := b.nesting[len(b.nesting)-1]
	b.nesting = b.nesting[:len(b.nesting)-1]
	if o.exit != ir.Nowhere {
		b.proc.Quads[o.exit].Target = b.proc.End()
	}
	if o.what == inTry {
		b.tries--
		b.closedTry = &o
	}
}

// nest follows braces and the markers that are no statements.
func (b *binder) nest(it *item) {
	if b.closedTry != nil && it.Kind != Catch && it.Kind != Empty {
		b.missCatch()
	}
	switch it.Kind {
	case Try:
		b.begin(inTry, ir.Nowhere)
	case Catch:
		b.catch(it)
	case Close:
		if b.innermost(inTry, inHandler) != nil {
			b.end()
		} else if !b.closesUnit() {
			b.fail(CodeSyntax, "", "this '}' closes nothing")
		}
	case Open:
		if b.unit.opener != byBraces || b.line != 1 {
			b.fail(CodeSyntax, "", "'{' stands only after the header of a procedure, 'try' or 'catch'")
		}
	case Footer:
		switch b.unit.opener {
		case byBraces:
			b.fail(CodeSyntax, "", "expected '}'")
		case topLevel:
			b.topFooters = append(b.topFooters, opening{line: b.line, start: b.proc.End()})
		}
	case LoopStart:
		b.begin(inLoop, ir.Nowhere)
	case BranchEnd:
		if b.innermost(inBranch, inElse) == nil {
			b.fail(CodeSyntax, "", "no 'if' is open here")
		} else {
			b.end()
		}
	}
}

func (b *binder) closesUnit() bool {
	u := b.unit
	return u.opener == byBraces && !u.unclosed && b.line == u.runs[0].to-u.runs[0].from-1
}

func (b *binder) catch(it *item) {
	if it.Flags.Has(Closes) && b.innermost(inTry) != nil {
		b.end()
	}
	catch := b.proc.End()
	if try := b.closedTry; try != nil {
		b.emit(ir.Catch)
		for _, s := range b.pending[try.pending:] {
			b.proc.Quads[s].Target = catch
		}
		b.pending, b.closedTry = b.pending[:try.pending], nil
	} else {
		b.invalid("no 'try' is open here")
		catch = ir.Nowhere
	}
	if b.begin(inHandler, catch); it.Flags.Has(Closed) {
		b.end()
	}
}

func (b *binder) missCatch() {
	line := b.line
	b.line = b.closedTry.line
	b.fail(CodeSyntax, "", "this 'try' has no 'catch'")
	b.line, b.pending, b.closedTry = line, b.pending[:b.closedTry.pending], nil
}

// mayThrow lets the handler of the innermost try, if any, claim the last statement.
func (b *binder) mayThrow() {
	if b.tries > 0 {
		b.pending = append(b.pending, b.proc.End()-1)
	}
}

// marker gives a structured jump, which is the last statement, its place in the nesting.
func (b *binder) marker(q *ir.Quad, it *item) {
	marker := it.Marker
	q.Target = ir.Nowhere
	s := b.proc.End() - 1
	loop, branch := b.innermost(inLoop), b.innermost(inBranch)
	switch {
	case marker == BranchTest:
		b.begin(inBranch, s)
	case marker == FlagTest:
		b.begin(inFlagTest, s)
	case marker == FlagClear || marker == FlagSet:
		q.Target = b.target(it.c)
		if test := b.innermost(inFlagTest); test != nil && test.exit == s-1 && !b.isLabelled(s) {
			b.proc.Quads[s-1].Negated = marker == FlagSet
			b.end()
		} else {
			b.fail(CodeSyntax, "", "expected a comparison such as 'a == b' just before this jump")
		}
	case marker == BranchElse && branch != nil:
		b.end()
		b.begin(inElse, s)
	case marker == BranchElse:
		b.fail(CodeSyntax, "", "no 'if' is open here")
	case marker == LoopTest && loop != nil && loop.exit == ir.Nowhere:
		loop.exit = s
	case marker == LoopEnd && loop != nil:
		q.Target = loop.start
		b.end()
	default:
		b.fail(CodeSyntax, "", "no 'wh' is open here")
	}
}

// closeShortBranch reads "if t" with "goto L" on the next line: the first skips the second unless t holds.
func (b *binder) closeShortBranch() {
	if branch := b.innermost(inBranch); branch != nil && branch.exit == b.proc.End()-2 {
		b.end()
	}
}

func (b *binder) closeNesting() {
	if b.closedTry != nil {
		b.missCatch()
	}
	for _, o := range b.nesting {
		b.line = o.line
		b.fail(CodeSyntax, "", "this is not closed: expected "+closersWanted[o.what])
		if o.what == inHandler && o.exit != ir.Nowhere {
			b.proc.Quads[o.exit].Target = b.proc.End()
		}
	}
	// An "end" after all the code is harmless. Before more of it, it might be a halt or the end of an unmarked procedure.
	for _, footer := range b.topFooters {
		if b.line = footer.line; footer.start < b.proc.End() {
			b.fail(CodeSyntax, "", "no procedure is open here")
		}
	}
}
