package syntax

import (
	"strings"

	"quad/ir"
)

// assignment reads the body if it starts with a destination and an assignment sign, even where the rest is wrong.
func (r *reader) assignment() bool {
	base := &r.Parts[A]
	switch first := r.peek(); {
	case r.name(&r.Parts[Dst]):
		if r.peek() != '[' {
			if r.assignSign() {
				r.Kind = Statement
				_ = r.value() && r.finishValue()
				return true
			}
			return r.compoundAssignment()
		}
		*base, r.Parts[Dst] = r.Parts[Dst], Part{}
		r.cell()
	case first == '&' && inName(r.byteAt(r.at+1)) && r.operand(base):
		if !r.cell() {
			return r.notThis()
		}
	case first != '*':
		return false
	case !r.cell():
		if r.take('*'); r.peek() == ',' || !r.operand(base) {
			return r.notThis()
		}
	}
	if r.flaw.message != "" {
		return strings.ContainsAny(r.text[r.bodyStart:r.end], "=<") || r.notThis()
	}
	if !r.assignSign() {
		return r.notThis()
	}
	r.Kind, r.Op = Statement, ir.Store
	if r.isCall() {
		return !r.compound()
	}
	_ = r.operand(&r.Parts[C]) && r.finishValue()
	return true
}

// notThis gives the body back for another reading.
func (r *reader) notThis() bool {
	r.restart()
	return false
}

func (r *reader) assignSign() bool {
	end := r.at + 2
	switch first, second := r.peek(), r.byteAt(r.at+1); {
	case first == ':' && second == '=', first == '<' && second == '-':
	case first == '=' && second != '=':
		end--
	default:
		return false
	}
	r.Assign = r.span(r.at, end)
	r.advance(end)
	return true
}

// compoundAssignment reads the rest of x += a, x++ and x--.
func (r *reader) compoundAssignment() bool {
	op, second := signOps[r.peek()], r.byteAt(r.at+1)
	steps := (op == ir.Add || op == ir.Sub) && second == r.peek() && r.at+2 == r.end
	if op == ir.Nop || op.IsComparison() || second != '=' && !steps {
		r.Parts[Dst], r.at = Part{}, r.bodyStart
		return false
	}
	r.Kind, r.Op, r.Parts[A], r.Operator = Statement, op, r.Parts[Dst], r.span(r.at, r.at+2)
	if r.advance(r.at + 2); steps {
		r.Parts[B] = Part{Text: "1", Form: Constant}
	} else {
		_ = r.operand(&r.Parts[B]) && r.finishValue()
	}
	return true
}

// finishValue checks that no operation follows the one that was read.
func (r *reader) finishValue() bool {
	if !r.done() && !r.startsNumber() && (r.peek() == '[' || r.peek() == '(' || r.infixOperator() != ir.Nop && !r.done()) {
		return r.compound()
	}
	return r.finish()
}

// value reads the right side of an assignment.
func (r *reader) value() bool {
	a := &r.Parts[A]
	r.Op = ir.Copy
	switch {
	case r.unary():
		return r.flaw.message == ""
	case r.isCall():
		return r.call()
	case r.cell():
		r.Op = ir.Load
		return r.flaw.message == ""
	case r.peek() == '(':
		return r.compound()
	case !r.operand(a):
		return false
	}
	if r.cell() {
		if r.Op = ir.Load; a.Form == Address {
			r.Op, a.Form, a.Span = ir.Add, Plain, a.Core
		}
		return r.flaw.message == ""
	}
	op := r.infixOperator()
	if op == ir.Nop {
		if a.Form == Pointee {
			r.Op, a.Form, a.Span = ir.Load, Plain, a.Core
		}
		return true
	}
	r.Op = op
	if next := r.peek(); next == '(' || (next == '-' || next == '!') && r.numberEnd(r.at) == r.at && r.at+1 < r.end {
		return r.compound()
	}
	if !r.operand(&r.Parts[B]) {
		return false
	}
	if op == ir.Eq && r.done() && r.isLoneEquals(r.Operator) && r.isLoneEquals(r.Assign) {
		return r.fail(r.Body, chained, "the second '=' may assign or compare")
	}
	return true
}

func (r *reader) isLoneEquals(sign Span) bool {
	size := sign.End - sign.Start
	return size == 1 || r.origin != nil && size == len("＝")
}

// unaryOps are the words and signs that take one operand on the right of an assignment.
var unaryOps = map[string]ir.Op{
	"-": ir.Neg, "minus": ir.Neg, "uminus": ir.Neg, "neg": ir.Neg, "!": ir.Not, "not": ir.Not, "~": ir.Complement,
	"int": ir.ToInt, "realtoint": ir.ToInt, "floattoint": ir.ToInt,
	"real": ir.ToReal, "float": ir.ToReal, "double": ir.ToReal, "inttoreal": ir.ToReal, "inttofloat": ir.ToReal,
	"alloc": ir.Alloc,
}

// unary reads -x, minus x, (float) x and the like. A word that no operand follows is a name.
func (r *reader) unary() bool {
	start, end := r.at, r.nameEnd(r.at)
	worded, cast := end > start, r.peek() == '('
	if worded && end-start < len("not") {
		return false
	}
	if next := r.skip(end, blankByte); worded && !r.startsOperand(next, next > end) || r.numberEnd(start) > start {
		return false
	}
	before := r.cursor
	if cast {
		r.take('(')
		end = r.nameEnd(r.at)
	} else if !worded {
		end = min(start+1, r.end)
	}
	op := unaryOps[string(r.lower(r.text[r.at:end]))]
	r.advance(end)
	if op == ir.Nop || cast && !r.take(')') || worded && r.continuesBinary() {
		r.cursor = before
		return false
	}
	r.Op, r.Operator = op, r.since(start)
	bracketed := r.take('(')
	if r.operand(&r.Parts[A]) && bracketed && !r.take(')') {
		r.compound()
	}
	return true
}

// startsOperand reports whether what stands at i is an operand rather than an operator. A sign is part of an
// operand only where it is apart from what precedes and touches what follows: int -3.
func (r *reader) startsOperand(i int, apart bool) bool {
	switch c := r.byteAt(i); c {
	case '-', '&', '*':
		return apart && inName(r.byteAt(i+1))
	default:
		return inName(c) || c == '(' || c == '#' || c == '"'
	}
}

// continuesBinary reports whether a word such as mod is next, with an operand after it.
func (r *reader) continuesBinary() bool {
	return infixOps[string(r.word())] != ir.Nop && r.nameEnd(r.at) < r.end
}

// isCall reports whether "call f" or "f(" is next.
func (r *reader) isCall() bool {
	end := r.nameEnd(r.at)
	after := r.skip(end, blankByte)
	if end == r.at || r.byteAt(after) != '(' && classes[r.byteAt(after)]&nameByte == 0 {
		return false
	}
	switch string(r.word()) {
	case "call", "lcall", "acall":
		return true
	case "addr":
		return false
	}
	before := r.cursor
	r.at = after
	numbered := r.startsNumber()
	r.cursor = before
	return r.byteAt(after) == '(' && !numbered
}

// call reads call f(a, b), f(a, b), call f, 2, call(f, 2) and CS143's LCall and ACall.
func (r *reader) call() bool {
	r.Kind, r.Op = Statement, ir.Call
	start, callee := r.at, &r.Parts[Name]
	switch {
	case r.keyword("acall"):
		r.Flags |= LastFirst | Indirect
		r.Operator, *callee = r.since(start), Part{Text: "ACall", Form: Plain}
		return r.operand(r.listed())
	case r.keyword("lcall"):
		r.Flags |= LastFirst
		fallthrough
	case r.keyword("call"):
		r.Operator = r.since(start)
	}
	bracketed := r.take('(')
	if !r.name(callee) {
		return r.expected("the name of a procedure")
	}
	if !bracketed && r.take('(') {
		return r.arguments()
	}
	if r.take(',') || isDigit(r.peek()) {
		if !r.numeral(&r.Parts[Count]) {
			return r.expected("the number of arguments")
		}
		r.Parts[Count].Form = Constant
	}
	return !bracketed || r.take(')') || r.expected("')'")
}

// arguments reads the operands of a call and its closing bracket.
func (r *reader) arguments() bool {
	r.Flags |= Listed
	for !r.take(')') {
		if len(r.List) > 0 && !r.take(',') {
			return (r.done() || r.finishValue()) && r.expected("',' or ')'")
		}
		if !r.operand(r.listed()) {
			return false
		}
	}
	return true
}

// worded reads a body that starts with a keyword and is no row, or a call. Like assignment, it says whether it is one.
func (r *reader) worded() bool {
	switch string(r.word()) {
	case "":
		return r.brace()
	case "if", "elif", "iftrue", "if_true", "ifnz":
		r.branch(0)
	case "iffalse", "if_false", "ifz", "ifnot", "if_not":
		r.branch(Negated)
	case "goto", "go":
		if !r.gotoWord() {
			return r.notThis()
		}
		r.Meaning = does(ir.Goto, 0)
		if r.target(&r.Parts[Target]) {
			r.take(':')
			r.finish()
		}
	case "return", "write", "read", "param", "arg", "free", "incr", "decr", "throw", "halt", "jmp", "out", "in":
		return false // rows, even with brackets
	default:
		if r.structure() {
			return true
		}
		if !r.isCall() {
			return false
		}
		_ = r.call() && r.finishValue()
	}
	return true
}
