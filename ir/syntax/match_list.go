package syntax

import (
	"slices"
	"strings"

	"quad/ir"
)

// listField reads one operand of a write. In a table, several words in one cell can only be text.
func (r *reader) listField(c Cell) bool {
	text, inRow := r.text[c.from:c.to], r.Op == ir.Write && r.Family != Statements && len(r.Cells) == 4
	if inRow && r.filledCells() > 2 {
		if _, typed := typeNamed(text); typed {
			return true // (print, _, x, int)
		}
	}
	p := r.listed()
	if r.cellIs(c, func() bool { return r.operand(p) }) {
		return true
	}
	*p = Part{Span: c.Span, Core: c.Span, Text: text, Form: Quoted}
	return strings.Contains(text, " ") && (r.Separator == '~' || inRow && isSentence(text))
}

func (r *reader) filledCells() (n int) {
	for _, c := range r.Cells {
		if !c.Blank {
			n++
		}
	}
	return n
}

// isSentence reports whether some words are too unlike an expression to be one.
func isSentence(text string) bool {
	words := wordsOf(text)
	return len(words) > 1 && !strings.ContainsAny(text, `+-*/%<>=&|^[("'`) && !slices.ContainsFunc(words, func(word string) bool { return infixOps[word] != ir.Nop })
}

// declareRow reads (int, _, _, x) and (declare, x, int, _), whose fields are in the list.
func (r *reader) declareRow() {
	like := declarators[r.Row.Word]
	r.List = slices.DeleteFunc(r.List, func(d Declared) bool {
		said, isType := declarators[strings.ToLower(d.Text)]
		if t, typed := typeNamed(d.Text); typed {
			said, isType = Declared{Type: t}, true
		}
		if isType {
			like = said
			r.Keywords = append(r.Keywords, d.Span)
		}
		return isType
	})
	if len(r.List) != 1 || r.List[0].Form != Plain {
		r.fail(r.Body, unknownOperator, "expected a type and one name")
		return
	}
	r.List[0].Type, r.List[0].Traits = like.Type, like.Traits
}

// typeNamed gives the type that a field of a row names. INTTK and the like are the names of Beihang's tokens.
func typeNamed(word string) (t ir.Type, ok bool) {
	switch strings.TrimSuffix(strings.ToLower(word), "tk") {
	case "int", "integer":
		return ir.IntType, true
	case "real", "float", "double":
		return ir.RealType, true
	case "char", "bool", "boolean", "string", "void":
		return ir.Undeclared, true
	}
	return t, false
}
