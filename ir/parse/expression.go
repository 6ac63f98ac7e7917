package parse

import (
	"slices"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/dialect"
	"quad/ir/token"
)

// maxBrackets is how deep brackets may nest.
const maxBrackets = 256

var (
	expectedSign = message.New("expected.sign", "'{sign}'")
	tooDeep      = message.New("syntax.too-deep", "brackets are nested more than 256 deep, the limit")
	notClosed    = message.New("syntax.string-not-closed", "this string is not closed")
	notANumber   = message.New("syntax.not-a-number", "'{text}' is not a number that fits 64 bits, and a name cannot start with a digit")
	tooLong      = message.New("syntax.too-long", "this line is longer than 64 KB, the limit")
)

// precedence says how tightly each operator binds, as in C.
var precedence = [...]int{
	ir.Or: 1, ir.And: 2, ir.BitOr: 3, ir.BitXor: 4, ir.BitAnd: 5, ir.Eq: 6, ir.Ne: 6, ir.Lt: 7, ir.Le: 7, ir.Gt: 7, ir.Ge: 7,
	ir.Shl: 8, ir.Shr: 8, ir.Add: 9, ir.Sub: 9, ir.Mul: 10, ir.Quo: 10, ir.Div: 10, ir.Mod: 10, ir.Pow: 11,
}

// peek gives the token so many past the next, or one that is nothing.
func (r *reader) peek(ahead int) *token.Token {
	if r.at+ahead < r.end {
		return &r.tokens[r.at+ahead]
	}
	return &token.Token{Kind: token.Strange, Gap: token.Space}
}

func (r *reader) take(word string) bool {
	if !r.peek(0).Is(word) {
		return false
	}
	r.at++
	return true
}

func (r *reader) need(sign string) bool {
	if r.take(sign) {
		return true
	}
	r.expect(expectedSign.With(sign))
	return false
}

// touching gives the signs that are next, as long as they touch, up to two.
func (r *reader) touching() (one, two string) {
	one = r.peek(0).Word
	if second := r.peek(1); r.peek(0).Kind == token.Sign && second.Kind == token.Sign && second.Gap == token.Touches {
		two = one + second.Word
	}
	return one, two
}

// stops reports whether the literal that follows the hole being read is next.
func (r *reader) stops() bool {
	return r.depth == 0 && r.next != nil && slices.ContainsFunc(r.next.Spellings, func(s dialect.Spelling) bool {
		return len(s.Tokens) > 0 && r.spells(r.next, s, r.at)
	})
}

func (r *reader) node(kind ast.TermKind, from int, args ...*ast.Term) *ast.Term {
	if slices.Contains(args, nil) {
		return nil
	}
	return &ast.Term{Kind: kind, Args: args, Run: ast.Run{From: from, To: r.at}}
}

// infix gives the binary operator that is next, and its length.
func (r *reader) infix() (op ir.Op, length int) {
	one, two := r.touching()
	switch {
	case r.stops() || two == "->":
		return ir.Nop, 0
	case r.grammar.Infix[two] != ir.Nop:
		return r.grammar.Infix[two], 2
	case one == "^":
		r.asks |= Caret
		if r.Power {
			return ir.Pow, 1
		}
	}
	return r.grammar.Infix[one], 1
}

// expression reads operations that bind at least so tightly. It gives nil where there is none.
func (r *reader) expression(least int) *ast.Term {
	from := r.at
	left := r.unary(true)
	for left != nil {
		op, length := r.infix()
		if op == ir.Nop || precedence[op] < least {
			break
		}
		sign, tighter := ast.Run{From: r.at, To: r.at + length}, precedence[op]+1
		if op == ir.Pow {
			tighter--
		}
		r.at += length
		left = r.node(ast.Binary, from, left, r.nested(func() *ast.Term { return r.expression(tighter) }, 0))
		if left != nil {
			left.Op, left.Sign = op, sign
		}
	}
	return left
}

// nested reads a part of an expression, within so many more brackets.
func (r *reader) nested(read func() *ast.Term, brackets int) *ast.Term {
	if r.depth+brackets > maxBrackets || r.recursion > 4*maxBrackets {
		r.fail(r.body, ast.Limit, tooDeep.With())
		return nil
	}
	r.depth, r.recursion = r.depth+brackets, r.recursion+1
	t := read()
	r.depth, r.recursion = r.depth-brackets, r.recursion-1
	return t
}

func (r *reader) enclosed(closer string) *ast.Term {
	t := r.nested(func() *ast.Term { return r.expression(1) }, 1)
	if t == nil || !r.need(closer) {
		return nil
	}
	return t
}

// unary reads an operand with what stands before and after it. Unless full is set, it takes no operation and no call.
func (r *reader) unary(full bool) *ast.Term {
	from, first := r.at, r.peek(0)
	operand := func() *ast.Term { return r.nested(func() *ast.Term { return r.unary(full) }, 0) }
	if op, length := r.prefix(); full && op != ir.Nop {
		r.at += length
		var t *ast.Term
		switch {
		case first.Is("not"):
			t = r.node(ast.Unary, from, r.nested(func() *ast.Term { return r.expression(precedence[ir.Eq]) }, 0))
		case op == ir.Neg:
			t = r.node(ast.Unary, from, r.nested(func() *ast.Term { return r.expression(precedence[ir.Pow]) }, 0))
		default:
			t = r.node(ast.Unary, from, operand())
		}
		if t != nil {
			t.Op, t.Sign = op, ast.Run{From: from, To: from + length}
		}
		return t
	}
	switch {
	case r.take("*"):
		t := r.node(ast.Deref, from, operand())
		if t != nil && t.Args[0].Kind == ast.Binary && t.Args[0].Op == ir.Add {
			t.Kind, t.Args = ast.Index, t.Args[0].Args
		}
		return t
	case r.take("&"):
		if r.peek(0).Kind == token.Name && r.grammar.Constants[r.peek(0).Word] != "" { // a constant has no address
			return r.node(ast.Addr, from, r.postfix(from+1, r.leaf(ast.Name, from+1), full))
		}
		return r.node(ast.Addr, from, operand())
	}
	return r.postfix(from, r.primary(), full)
}

// prefix gives the unary operator that is next, and its length. A word that no operand follows is a name.
func (r *reader) prefix() (op ir.Op, length int) {
	first, second := r.peek(0), r.peek(1)
	switch {
	case first.Is("(") && second.Kind == token.Name && r.peek(2).Is(")") && r.startsOperand(3):
		return dialect.Prefixes[second.Word], 3
	case first.Is("-") && (r.startsNumber() && !r.peek(2).Is("*") || second.Is("-") && second.Gap != token.Touches && r.peek(2).Gap != token.Touches):
		return ir.Nop, 0 // the second is a table's "- -", which are blank fields
	case first.Is("-") && second.Is("-") && second.Gap == token.Touches && r.peek(2).Kind == token.Name:
		return ir.Nop, 0 // --a may change a
	case first.Is("-") && r.startsNumber() && (!r.peek(3).Is("*") || r.peek(3).Gap != token.Touches):
		return ir.Nop, 0 // but -2 ** 2 is -(2 ** 2)
	case first.Kind == token.Name && (!r.startsOperand(1) || r.grammar.Infix[second.Word] != ir.Nop && second.Kind == token.Name && r.at+2 < r.end):
		return ir.Nop, 0
	}
	r.at++
	isName := first.Kind == token.Name && (r.stops() || second.Is("goto"))
	r.at--
	if isName {
		return ir.Nop, 0
	}
	return dialect.Prefixes[first.Word], 1
}

// startsOperand reports whether a token is an operand rather than an operator. A sign is part of an operand only
// where it is apart from what precedes and touches what follows: int -3.
func (r *reader) startsOperand(ahead int) bool {
	t := r.peek(ahead)
	if t.Is("-") || t.Is("&") || t.Is("*") {
		return t.Gap != token.Touches && r.peek(ahead+1).Gap == token.Touches
	}
	return t.Kind <= token.Char || t.Is("(") || t.Is("#") || t.Is("!") && !r.peek(ahead+1).Is("=")
}

func isNumber(t *token.Token) bool {
	return t.Kind == token.Integer || t.Kind == token.Dotted || t.Kind == token.Number
}

// startsNumber reports whether a sign and a number that touches it are next.
func (r *reader) startsNumber() bool { return isNumber(r.peek(1)) && r.peek(1).Gap == token.Touches }

func (r *reader) leaf(kind ast.TermKind, from int) *ast.Term {
	r.at++
	return &ast.Term{Kind: kind, Run: ast.Run{From: from, To: r.at}, Token: r.at - 1}
}

func (r *reader) primary() *ast.Term {
	from := r.at
	if r.peek(0).Is("#") && r.peek(1).Gap == token.Touches {
		r.at++
	}
	negative := r.peek(0).Is("-")
	if (negative || r.peek(0).Is("+")) && r.startsNumber() {
		r.at++
	}
	switch t := r.peek(0); {
	case isNumber(t) || t.Kind == token.Primed || t.Kind == token.Char && r.at == from:
		constant := r.leaf(ast.Const, from)
		constant.Negative = negative
		return constant
	case t.Kind == token.Malformed || t.Kind == token.Unclosed:
		r.failToken()
		return nil
	case r.at > from:
	case t.Kind == token.String:
		return r.leaf(ast.Text, from)
	case t.Kind == token.Name && r.grammar.Constants[t.Word] != "" && !r.isVariable(t.Word) && !r.peek(1).Is("["):
		return r.leaf(ast.Const, from)
	case t.Is("addr") && r.peek(1).Is("(") && r.peek(2).Kind == token.Name && r.peek(3).Is(")"):
		r.at += 2
		name := r.leaf(ast.Name, r.at)
		r.at++
		return r.node(ast.Addr, from, name)
	case t.Kind == token.Name:
		return r.leaf(ast.Name, from)
	case t.Is("(") || t.Is("[") && r.inCell:
		return r.bracketed()
	}
	r.at = from
	r.expect(ast.ExpectedOperand.With())
	return nil
}

func (r *reader) failToken() {
	if r.peek(0).Kind == token.Unclosed {
		r.fail(ast.Run{From: r.at, To: r.at + 1}, ast.Malformed, notClosed.With())
	} else {
		r.fail(ast.Run{From: r.at, To: r.at + 1}, ast.Malformed, notANumber.With(ast.Run{From: r.at, To: r.at + 1}))
	}
}

// bracketed reads (a + b); and in a cell of a row (a|i) for a[i], and [p] for *p.
func (r *reader) bracketed() *ast.Term {
	from := r.at
	if r.take("[") {
		return r.node(ast.Deref, from, r.enclosed("]"))
	}
	r.at++
	t := r.enclosed(")")
	switch {
	case t == nil:
		return nil
	case r.grammar.Triples && r.at == from+3 && r.tokens[from+1].Kind == token.Integer:
		t.Kind = ast.Name
	case r.inCell && t.Kind == ast.Binary && t.Op == ir.BitOr && t.Args[0].Kind == ast.Name:
		return r.node(ast.Index, from, t.Args...)
	}
	t.Run = ast.Run{From: from, To: r.at}
	return t
}

func (r *reader) postfix(from int, t *ast.Term, full bool) *ast.Term {
	for t != nil && !r.stops() {
		_, two := r.touching()
		switch {
		case t.Kind != ast.Const && r.take("["):
			t = r.indexes(from, t)
		case two == "->" && r.peek(2).Kind == token.Name && t.Kind != ast.Const:
			r.at += 2
			t = r.node(ast.Field, from, t, r.leaf(ast.Name, r.at))
		case full && t.Kind == ast.Name && t.To-t.From == 1 && !r.tokens[t.Token].Is("call") && r.take("("):
			t = r.node(ast.Call, from, r.arguments(t)...)
		default:
			return t
		}
	}
	return t
}

// indexes reads up to the closing bracket. It gives a[i, j] as a[i][j].
func (r *reader) indexes(from int, t *ast.Term) *ast.Term {
	for {
		index := r.nested(func() *ast.Term { return r.expression(1) }, 1)
		more := index != nil && r.take(",")
		if index == nil || !more && !r.need("]") {
			return nil
		}
		t = r.node(ast.Index, from, t, index)
		if !more {
			return t
		}
	}
}

// arguments reads up to the closing bracket, and gives the callee with them.
func (r *reader) arguments(callee *ast.Term) []*ast.Term {
	args := []*ast.Term{callee}
	for !r.take(")") {
		if len(args) > 1 && !r.need(",") {
			return append(args, nil)
		}
		arg := r.nested(func() *ast.Term { return r.expression(1) }, 1)
		args = append(args, arg)
		if arg == nil {
			break
		}
	}
	return args
}
