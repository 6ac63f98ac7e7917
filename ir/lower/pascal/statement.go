package pascal

import (
	"quad/ir"
	"quad/ir/lower/scan"
	"quad/ir/lower/tree"
)

// statements reads a list. As on the slides, the end of a line may stand for a semicolon.
func (p *parser) statements() []*tree.Stmt {
	var list []*tree.Stmt
	for !p.atListEnd() {
		if p.Accept(";") {
			continue
		}
		if p.At("else") {
			scan.Fail(p.Token.Pos, "this else has no if: Pascal has no ';' before else")
		}
		list = append(list, p.statement())
		if p.refuseKeyword(); !p.At(";") && !p.atListEnd() && p.onSameLine() {
			p.Missing("';'")
		}
	}
	return list
}

func (p *parser) atListEnd() bool { return p.Token.Kind == scan.End || p.At("end", "until", ".") }

func (p *parser) onSameLine() bool { return p.Token.Line == p.Last.Line }

func (p *parser) statement() *tree.Stmt {
	p.Enter()
	defer p.Leave()
	first := p.Token
	switch {
	case p.At(";", "else") || p.atListEnd():
		return &tree.Stmt{}
	case p.Accept("begin"):
		block := &tree.Stmt{Body: p.statements()}
		if !p.Accept("end") {
			scan.Fail(first.Pos, "this begin has no end")
		}
		return block
	case p.At("if"):
		return tree.IfChain(&p.Tokens, p.statement, func() *tree.Expr {
			test := p.truth(p.expression())
			p.Expect("then")
			return test
		})
	case p.Accept("while"):
		s := &tree.Stmt{Kind: tree.While, X: p.truth(p.expression()), Span: p.Since(first)}
		p.Expect("do")
		s.Body = []*tree.Stmt{p.statement()}
		return s
	case p.Accept("repeat"):
		body := &tree.Stmt{Body: p.statements()}
		until := p.Expect("until")
		again := p.unit.Operate(until.Pos, ir.Not, tree.Bool, p.truth(p.expression()))
		return &tree.Stmt{Kind: tree.Repeat, X: again, Body: []*tree.Stmt{body}, Span: p.Since(until)}
	case p.At("for"):
		return p.forLoop()
	}
	return p.simple()
}

// simple reads an assignment, a read or a write.
func (p *parser) simple() *tree.Stmt {
	first := p.Token
	if p.refuseKeyword(); !p.atName() {
		p.Missing("a statement")
	}
	isCall := p.Second().Key != ":=" && p.Second().Key != "[" && p.variables[first.Key] == nil
	switch {
	case isCall && p.At("read", "readln"):
		return p.read()
	case isCall && p.At("write", "writeln"):
		return p.write()
	case isCall && p.Accept("halt"):
		return &tree.Stmt{Kind: tree.Do, X: tree.Node(tree.Halt, first.Pos, tree.Void), Span: p.Since(first)}
	case isCall && p.Second().Key != "=":
		scan.Refuse(first.Pos, first.Text)
	}
	target := p.operand()
	at := p.Expect(":=").Pos
	assign := tree.NewAssign(at, target, p.convert(p.expression(), target.Type))
	return &tree.Stmt{Kind: tree.Do, X: assign, Span: p.Since(first)}
}

func (p *parser) forLoop() *tree.Stmt {
	first, counter := p.Take(), p.operand()
	if counter.Kind != tree.Name || !counter.Type.IsWhole() {
		scan.Fail(counter.Pos, "a for loop counts with an integer variable")
	}
	p.Expect(":=")
	s := &tree.Stmt{Kind: tree.Count, Var: counter.Var, X: p.convert(p.expression(), tree.Int)}
	if s.Down = p.Accept("downto"); !s.Down {
		p.Expect("to")
	}
	s.Limit = p.convert(p.expression(), tree.Int)
	p.Expect("do")
	s.Span = p.Since(first)
	stores := func() int {
		if s.Limit.Kind != tree.Name {
			return 0
		}
		return s.Limit.Var.Stores
	}
	before := stores()
	tree.Store(counter)
	s.Var.Fixed = true
	s.Body = []*tree.Stmt{p.statement()}
	s.Var.Fixed = false
	s.KeepLimit = stores() != before
	return s
}

// items reads what follows read or write: a list in brackets or, as on the slides, a bare one.
func (p *parser) items(item func()) {
	bracketed := p.Accept("(")
	if bracketed && p.Accept(")") || !bracketed && (!p.onSameLine() || p.At(";", "else") || p.atListEnd()) {
		return
	}
	for item(); p.Accept(","); {
		item()
	}
	if bracketed {
		p.Expect(")")
	}
}

// read makes a statement of each target, so that read(i, A[i]) uses the new i.
func (p *parser) read() *tree.Stmt {
	first, block := p.Take(), &tree.Stmt{}
	p.items(func() {
		target := p.operand()
		if tree.Store(target); !target.Type.IsNumber() {
			scan.Fail(target.Pos, "only numbers can be read")
		}
		block.Body = append(block.Body, &tree.Stmt{Kind: tree.Do, X: tree.Node(tree.Read, first.Pos, tree.Void, target)})
	})
	for _, s := range block.Body {
		s.Span = p.Since(first)
	}
	return block
}

func (p *parser) write() *tree.Stmt {
	first := p.Take()
	var items []*tree.Expr
	p.items(func() {
		if t := p.Token; t.Kind != scan.String {
			items = append(items, p.scalar(p.expression()))
		} else {
			items = tree.AppendText(items, t.Pos, p.Take().Text)
		}
		for p.Accept(":") { // a width or a precision is layout, which write has not
			p.convert(p.expression(), tree.Int)
		}
	})
	return &tree.Stmt{Kind: tree.Do, X: tree.Node(tree.Write, first.Pos, tree.Void, items...), Span: p.Since(first)}
}
