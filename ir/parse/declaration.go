package parse

import (
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/token"
)

// typeName reads int, ptr<int> or float[8]. A word such as var or global is taken too if anyWord is set.
func (r *reader) typeName(anyWord bool) *ast.Term {
	from, word := r.at, r.peek(0).Word
	declarator, known := r.grammar.Types[word]
	if !known || declarator.Nothing && !anyWord {
		return nil
	}
	r.at++
	d := &ast.Declaration{Declarator: declarator}
	if !declarator.Nothing {
		d.TypeName = word
	}
	if r.take("<") {
		inner := r.nested(func() *ast.Term { return r.typeName(false) }, 1)
		if inner == nil || !r.take(">") {
			return nil
		}
		d.TypeName += "<" + inner.TypeName + ">"
	}
	t := &ast.Term{Kind: ast.Type, Declaration: d.With(r.size())}
	t.Run = ast.Run{From: from, To: r.at}
	return t
}

// size reads [10] or [], and gives nil if neither is next.
func (r *reader) size() *ast.Declaration {
	from := r.at
	if r.stops() || !r.take("[") {
		return nil
	}
	d := ast.ArrayOf(nil)
	if r.peek(0).Kind == token.Integer {
		d.Size = r.leaf(ast.Const, r.at)
	}
	if !r.need("]") {
		r.at = from
		return nil
	}
	return d
}

// typeWords reads the words that declare a name, as long as a name is left to follow them.
func (r *reader) typeWords() (d *ast.Declaration) {
	for {
		from := r.at
		t := r.typeName(true)
		if t == nil || r.peek(0).Kind != token.Name && !r.peek(0).Is("*") {
			r.at = from
			return d
		}
		d = d.With(t.Declaration)
	}
}

// declared reads one name with all that is said of it. Earlier words of the line may have said something too.
func (r *reader) declared(said *ast.Declaration, initialised bool) *ast.Term {
	from := r.at
	said = said.With(r.typeWords()).With(&ast.Declaration{})
	if r.take("*") {
		said = &ast.Declaration{TypeName: said.TypeName + "*", Declarator: said.Declarator}
		said.Type, said.Traits = ir.Undeclared, said.Traits|ir.Assigned
	}
	if r.peek(0).Kind != token.Name {
		r.expect(ast.ExpectedName.With())
		return nil
	}
	args := []*ast.Term{r.leaf(ast.Name, r.at)}
	for size := r.size(); size != nil; size = r.size() {
		said = said.With(size)
	}
	if before := r.at; !r.stops() && r.take(":") {
		if t := r.typeName(true); t != nil {
			said = said.With(t.Declaration)
		} else if r.peek(0).Kind == token.Integer { // its offset in the frame
			r.at++
		} else {
			r.at = before
		}
	}
	if _, two := r.touching(); initialised && (two == ":=" && r.take(":") || two != "==") && r.take("=") {
		args = append(args, r.expression(1))
	}
	t := r.node(ast.Declared, from, args...)
	if t != nil {
		t.Declaration = said
	}
	return t
}

// declarations reads int i, n = 5.
func (r *reader) declarations() *ast.Term {
	from := r.at
	said := r.typeWords()
	if said == nil {
		return nil
	}
	r.committed = true
	var list []*ast.Term
	for more := true; more; more = list[len(list)-1] != nil && r.take(",") {
		list = append(list, r.declared(said, true))
	}
	return r.node(ast.List, from, list...)
}

// incoming reads an operand of a φ. With the name of its block in front, it is that field of the operand.
func (r *reader) incoming() *ast.Term {
	from := r.at
	if r.peek(0).Kind > token.Primed || !r.peek(1).Is(":") {
		return r.unary(false)
	}
	block := r.leaf(ast.Name, from)
	r.at++
	return r.node(ast.Field, from, r.unary(false), block)
}
