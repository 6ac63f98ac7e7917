package syntax

import (
	"slices"
	"strings"
)

// WordHelp is a word that may start a statement or a row, and how it is used.
type WordHelp struct{ Word, Usage string }

var statementWords = []WordHelp{
	{"goto", "goto L"}, {"if", "if a < b goto L"}, {"ifFalse", "ifFalse a goto L"},
	{"call", "x := call f(a, b)"}, {"param", "param a"}, {"return", "return a"},
	{"read", "read x"}, {"write", "write a, b"}, {"halt", "halt"}, {"nop", "nop"},
	{"alloc", "p := alloc n"}, {"free", "free p"}, {"throw", "throw"}, {"try", "try { … } catch() { … }"},
	{"func", "func name(int n, real x) { … }"}, {"int", "int i, n"}, {"real", "real x"}, {"array", "array A"}, {"global", "global g"},
}

var njuWords = []WordHelp{
	{"FUNCTION", "FUNCTION f :"}, {"PARAM", "PARAM x"}, {"LABEL", "LABEL l :"}, {"GOTO", "GOTO l"}, {"IF", "IF a < b GOTO l"},
	{"ARG", "ARG a"}, {"CALL", "x := CALL f"}, {"RETURN", "RETURN a"}, {"DEC", "DEC x size"}, {"READ", "READ x"}, {"WRITE", "WRITE a"},
}

// Words lists what may be offered at the start of a statement: the operators that the file uses or is taught,
// and the usual word for every other meaning in its notation.
func (f *File) Words() []WordHelp {
	style := f.Style()
	if style.NJU {
		return njuWords
	}
	var words []WordHelp
	covered := map[Meaning]bool{}
	add := func(word string, row *Row) {
		if covered[row.Meaning] = true; !slices.ContainsFunc(words, func(w WordHelp) bool { return strings.EqualFold(w.Word, word) }) {
			words = append(words, WordHelp{word, word + strings.TrimPrefix(row.usage(), row.Word)})
		}
	}
	if style.Family == Statements {
		words = slices.Clone(statementWords)
	}
	for _, line := range f.Examples() {
		if shape := f.Shape(line); shape.Row != nil {
			add(shape.Operator.Of(f.line(line)), shape.Row)
		}
	}
	for _, row := range f.Rows() {
		if row.Taught || style.Family != Statements && !covered[row.Meaning] {
			add(row.Word, row)
		}
	}
	return words
}
