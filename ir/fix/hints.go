package fix

import (
	"cmp"
	"slices"
	"strings"

	"quad/ir"
	"quad/ir/dialect"
)

// words are the parts of an operator that quad does not know: def and func in defFunc, or j and <= in j<=.
type words []string

var wordPart = dialect.LazyRegexp(`[A-Z]?[a-z]+|[A-Z]+|\d+|[<>=!]+|[-+*/%]|&&|\|\|`)

// notOperators are the signs that only lead to a result or enclose a word.
var notOperators = dialect.LazyRegexp(`=>|->|<-|<\w*>`)

func wordsOf(text string) words {
	text = notOperators().ReplaceAllStringFunc(text, func(signs string) string { return " " + strings.Trim(signs, "<>=-: ") + " " })
	parts := wordPart().FindAllString(text, -1)
	for i := range parts {
		parts[i] = strings.ToLower(parts[i])
	}
	return parts
}

// A hint is the stems that compilers have for one meaning. A short one must be a whole word, and one that
// ends in a dot must start a word; any other may stand anywhere, as in STOREVAR.
type hint string

const (
	jumping   hint = "j. if. br. goto jump branch"
	onFalse   hint = "false z zero jz ifz f jf 0"
	onTrue    hint = "true nz jnz nonzero notzero"
	denying   hint = "not non"
	labelling hint = "lab. label lbl"
	opening   hint = "fun. func proc def. begin entry"
	closing   hint = "end. exit fe leave"
	passing   hint = "par. para arg. push"
	receiving hint = "def. decl formal get. recv"
	declaring hint = "decl alloc var dec def. df"
	calling   hint = "call invoke"
	returning hint = "ret."
	writing   hint = "print writ out. put. show disp. escr. impr. say"
	inputting hint = "read scan in inp. get lee. lei."
	storing   hint = "stor. sw st save"
	loading   hint = "load ld lw"
	assigning hint = "assi asig att atrib mov. copy set"
	negating  hint = "neg. uminus"
	pointing  hint = "indir deref ptr"
	locating  hint = "addr"
	indexing  hint = "subscr index array elem"
	nesting   hint = "loop while else if for"
	bitwise   hint = "bit."
)

func (w words) have(h hint) bool {
	return slices.ContainsFunc(strings.Fields(string(h)), func(stem string) bool {
		return slices.ContainsFunc(w, func(word string) bool {
			start, leads := strings.CutSuffix(stem, ".")
			return word == stem || leads && strings.HasPrefix(word, start) || len(stem) > 3 && strings.Contains(word, stem)
		})
	})
}

// operations are tried in order, so that less_eq is no less.
var operations = []struct {
	op   ir.Op
	hint hint
}{
	{ir.Le, "<= le leq lte let lesseq"}, {ir.Ge, ">= ge geq gte greatereq"}, {ir.Ne, "!= <> ne neq noteq dif."},
	{ir.Lt, "< less lt lss"}, {ir.Gt, "> great gt gtr"}, {ir.Eq, "== eq. equal"},
	{ir.Add, "add. aadd plus sum. som. +"}, {ir.Sub, "sub. minus rest. -"}, {ir.Quo, "div. /"}, {ir.Mul, "mul. times *"},
	{ir.Mod, "mod. rem %"}, {ir.And, "and &&"}, {ir.Or, "or ||"},
}

// What some further words make of an operation, as in less_or_equal and bit_and.
var (
	orEqual = map[ir.Op]ir.Op{ir.Lt: ir.Le, ir.Gt: ir.Ge}
	onBits  = map[ir.Op]ir.Op{ir.And: ir.BitAnd, ir.Or: ir.BitOr}
)

// operation gives the one that the words suggest, or Nop.
func (w words) operation() (op ir.Op) {
	if w.have(locating) || w.have(indexing) { // an address is no add, and a subscript no sub
		return ir.Nop
	}
	both := append(slices.Clip(w), strings.Join(w, "")) // for not_eq
	for _, each := range slices.Backward(operations) {
		if both.have(each.hint) {
			op = each.op
		}
	}
	if w.have("eq. equal") {
		op = cmp.Or(orEqual[op], op)
	}
	if w.have(denying) && op.IsComparison() && op != ir.Ne {
		op = op.Inverted()
	}
	if w.have(bitwise) {
		op = cmp.Or(onBits[op], op)
	}
	return op
}
