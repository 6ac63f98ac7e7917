package syntax

import (
	"cmp"

	"quad/ir"
)

// keyword takes a word, in any letter case.
func (r *reader) keyword(word string) bool {
	if r.peek()|' ' != word[0] || string(r.word()) != word {
		return false
	}
	r.takeKeyword()
	return true
}

// takeKeyword takes the next name as a keyword.
func (r *reader) takeKeyword() {
	end := r.nameEnd(r.at)
	r.Keywords = append(r.Keywords, r.span(r.at, end))
	r.advance(end)
}

// operand reads a name, a constant, a string, &x, addr(x) or *x.
func (r *reader) operand(p *Part) bool {
	start := r.at
	switch first := r.peek(); {
	case r.name(p):
		r.keywordOperand(p, start)
	case first == '&' || first == '*':
		if r.take(first); !r.name(p) {
			return r.expected("a name")
		}
		if p.Form = Address; first == '*' {
			p.Form = Pointee
		}
		p.Span = r.since(start)
	case first == '[' && r.probing: // a row's [p] is *p
		if r.take('['); !r.name(p) || !r.take(']') {
			return r.expected("a name and ']'")
		}
		p.Form, p.Span = Pointee, r.since(start)
	case first == '"' || first == '\'':
		end := r.stringEnd(start)
		if end == start {
			return r.fail(r.span(start, r.end), malformed, "this string is not closed")
		}
		r.part(p, Quoted, end)
		p.Text = escapes.Replace(p.Text[1 : len(p.Text)-1])
	default:
		return r.constant(p)
	}
	return true
}

// keywordOperand makes a constant of true and false, and an address of addr(x).
func (r *reader) keywordOperand(p *Part, start int) {
	if len(p.Text) != len("true") && len(p.Text) != len("false") {
		return
	}
	switch string(r.lower(p.Text)) {
	case "true", "false":
		p.Form = Constant
	case "addr":
		before, word := r.cursor, *p
		if r.take('(') && r.name(p) && r.take(')') {
			p.Form, p.Span = Address, r.since(start)
			r.Keywords = append(r.Keywords, word.Span)
		} else {
			r.cursor, *p = before, word
		}
	}
}

func (r *reader) constant(p *Part) bool {
	start := r.at
	if r.peek() == '#' {
		r.at++
	}
	end := r.numberEnd(r.at)
	if end == r.at {
		r.at = start
		return r.expected("a name or a constant")
	}
	r.part(p, Constant, end)
	p.Span = r.since(start)
	if len(p.Text) < 10 && isWhole(p.Text) {
		return true
	}
	if _, _, ok := constantValue(p.Text); !ok {
		return r.fail(p.Span, malformed, quote(p.Text)+" is not a number that fits 64 bits, and a name cannot start with a digit")
	}
	return true
}

// cell reads the rest of a[i], whose name is in A, or all of *(p + 4), as A and B. It gives false for anything else.
func (r *reader) cell() bool {
	switch a, b := &r.Parts[A], &r.Parts[B]; {
	case a.Form != Missing && r.take('['):
		if !r.operand(b) {
			return true
		}
		if r.peek() != ']' && r.infixOperator() != ir.Nop {
			r.compound()
		} else if !r.take(']') {
			r.expected("']'")
		}
	case a.Form == Missing && r.peek() == '*' && r.byteAt(r.skip(r.at+1, blankByte)) == '(':
		r.take('*')
		r.take('(')
		if r.operand(a) && (!r.take('+') || r.operand(b)) && !r.take(')') {
			r.expected("'+' or ')'")
		}
	default:
		return false
	}
	if r.Parts[B].Form != Missing {
		r.Flags |= Indexed
	}
	return true
}

// infixOperator takes a binary operator, and gives Nop if none is next.
func (r *reader) infixOperator() ir.Op {
	end := r.nameEnd(r.at)
	var op ir.Op
	if end > r.at && r.peek() != '%' {
		op = cmp.Or(infixOps[string(r.word())], comparisonWords[string(r.word())])
	} else if !r.done() {
		if end = r.at + 2; end <= r.end && !isBlank(r.text[end-1]) && !inName(r.text[end-1]) {
			op = infixOps[r.text[r.at:end]]
		}
		if op == ir.Nop {
			end, op = r.at+1, signOps[r.peek()]
		}
	}
	if op != ir.Nop {
		r.Operator = r.span(r.at, end)
		r.advance(end)
	}
	return op
}

// signOps is [infixOps] for single signs, which most statements use.
var signOps = func() (ops [256]ir.Op) {
	for sign, op := range infixOps {
		if len(sign) == 1 {
			ops[sign[0]] = op
		}
	}
	return ops
}()

// target reads a label or a statement's number, in brackets or not.
func (r *reader) target(p *Part) bool {
	start := r.at
	bracketed := r.take('(')
	if !r.name(p) && !r.numeral(p) {
		return r.expected("a label or the number of a statement")
	}
	if bracketed && !r.take(')') {
		return r.expected("')'")
	}
	p.Span = r.since(start)
	return true
}

// compound fails on a statement that does the work of several.
func (r *reader) compound() bool {
	return r.fail(r.Body, tooMuch, "a quadruple does one operation: compute each part into a temporary")
}
