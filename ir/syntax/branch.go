package syntax

import "quad/ir"

// branch reads if a < b goto L.
func (r *reader) branch(flags Flags) {
	r.takeKeyword()
	r.Meaning = does(ir.If, flags)
	_ = r.test() && r.branchTarget()
}

// test reads a condition, with any brackets and negations around it.
func (r *reader) test() bool {
	brackets, negatesOperand := 0, false
	for more := true; more; {
		switch {
		case r.take('('):
			brackets, negatesOperand = brackets+1, false
		case r.take('!'):
			r.Flags, negatesOperand = r.Flags^Negated, true
		case r.negates():
			r.Flags ^= Negated
		default:
			more = false
		}
	}
	if !r.operand(&r.Parts[A]) {
		return false
	}
	if r.keyword("false") { // if t false goto L
		r.Flags ^= Negated
	} else if !r.keyword("true") {
		r.Rel = r.infixOperator()
	}
	if r.Rel != ir.Nop {
		if !r.Rel.IsComparison() || negatesOperand { // !a < b is (!a) < b
			return r.compound()
		}
		if !r.operand(&r.Parts[B]) {
			return false
		}
	}
	for brackets > 0 && r.take(')') {
		brackets--
	}
	if r.peek() == '[' || r.infixOperator() != ir.Nop {
		return r.compound()
	}
	return brackets == 0 || r.expected("')'")
}

func (r *reader) branchTarget() bool {
	_ = r.keyword("then") || r.take(':') || r.take(',')
	if !r.gotoWord() {
		return r.expected("'goto'")
	}
	if !r.done() && !r.target(&r.Parts[Target]) {
		return false
	}
	if start := r.at; r.keyword("else") {
		return r.fail(r.span(start, r.end), tooMuch, "a statement has one target: the other jump goes on the next line")
	}
	return r.finish()
}

// flagTest reads a comparison that stands alone, for the BZ or BNZ on the next line.
func (r *reader) flagTest() {
	var a, b Part
	word, rel := r.Operator, ir.Nop
	if !r.cellIs(Cell{from: r.bodyStart, to: r.end}, func() bool {
		if r.operand(&a) && (r.peek() != '=' || r.byteAt(r.at+1) == '=') {
			rel = r.infixOperator()
		}
		return rel.IsComparison() && r.operand(&b)
	}) {
		r.Operator = word
		return
	}
	sign := r.Operator
	r.restart()
	r.Meaning, r.Operator = Meaning{Kind: Statement, Op: ir.If, Rel: rel, Marker: FlagTest}, sign
	r.Parts[A], r.Parts[B], r.Family, r.Row, r.Cells = a, b, Statements, nil, r.Cells[:0]
}

// negates takes "not", or the "false" of "if false t", unless that is the name of what is tested.
func (r *reader) negates() bool {
	before, keywords := r.cursor, r.Keywords
	if (r.keyword("not") || r.keyword("false")) && r.startsOperand(r.at, true) && !r.continuesTest() {
		return true
	}
	r.cursor, r.Keywords = before, keywords
	return false
}

// continuesTest reports whether the next word follows an operand, rather than being one.
func (r *reader) continuesTest() bool {
	switch word := string(r.word()); word {
	case "goto", "go", "then", "jmp", "jump":
		return true
	default:
		return comparisonWords[word] != ir.Nop
	}
}

func (r *reader) gotoWord() bool {
	return r.keyword("goto") || r.keyword("jmp") || r.keyword("jump") || r.keyword("go") && r.keyword("to")
}
