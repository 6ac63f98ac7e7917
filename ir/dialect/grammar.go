package dialect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/token"
)

// Grammar is the part of a dialect that decides how a single line is read.
type Grammar struct {
	Parent   *Grammar   // whose patterns are tried after these; nil if none are
	Patterns []*Pattern // in the order in which they are tried
	Remarks  []*Pattern // what may end a line, and means nothing
	token.Rules
	Words map[string]uint16 // numbers every word that a pattern has, and that an expression may have
	Types map[string]Declarator
	Infix map[string]ir.Op // the words that stand between two operands
	// Constants has the number for which each word such as true stands.
	Constants map[string]string
	// Yielding are the words that have a meaning only while the file has no variable of that name.
	Yielding []string

	Triples bool // a pattern runs a triple, so a whole number in brackets is the value of one
	BuiltIn bool
	lines   []string          // the directives that made it of the one before
	forms   map[string]Origin // where each form of pattern was taught last
}

// Declarator is what a word such as int or global says of the names after it.
type Declarator struct {
	Type    ir.Type
	Traits  ir.Traits
	Boolean bool // the variable is written as true or false
	Nothing bool // the word is no type: var, const
}

var declarators = map[string]Declarator{
	"int": {Type: ir.IntType}, "real": {Type: ir.RealType}, "real32": {Type: ir.Real32Type}, "boolean": {Boolean: true}, "any": {},
	"nothing": {Nothing: true}, "array": {Traits: ir.Array, Nothing: true}, "global": {Traits: ir.Global, Nothing: true},
	"temporary": {Traits: ir.Temp, Nothing: true},
	"pointer":   {Traits: ir.Assigned, Nothing: true}, // it holds an address, so indexing does not make an array of it
}

// Signs are the operators that stand between two operands in every dialect, the usual one first.
var Signs = map[ir.Op][]string{
	ir.Add: {"+"}, ir.Sub: {"-"}, ir.Mul: {"*"}, ir.Quo: {"/"}, ir.Div: {"div"}, ir.Mod: {"mod", "%"}, ir.Pow: {"**"},
	ir.Shl: {"<<"}, ir.Shr: {">>"}, ir.BitAnd: {"&"}, ir.BitOr: {"|"}, ir.BitXor: {"^", "xor"}, ir.And: {"and", "&&"}, ir.Or: {"or", "||"},
	ir.Lt: {"<"}, ir.Le: {"<="}, ir.Gt: {">"}, ir.Ge: {">="}, ir.Eq: {"==", "="}, ir.Ne: {"!=", "<>"},
}

// Prefixes are the words and signs that take one operand.
var Prefixes = map[string]ir.Op{
	"-": ir.Neg, "minus": ir.Neg, "uminus": ir.Neg, "neg": ir.Neg, "!": ir.Not, "not": ir.Not, "~": ir.Complement,
	"int": ir.ToInt, "realtoint": ir.ToInt, "floattoint": ir.ToInt, "alloc": ir.Alloc,
	"real": ir.ToReal, "float": ir.ToReal, "double": ir.ToReal, "inttoreal": ir.ToReal, "inttofloat": ir.ToReal,
}

// Fillers are what a row has in a field that it does not use, besides underscores and nothing at all.
var Fillers = []string{"-", "--", "---", "/", `\_`, "$", "n/a", "null", "(null)", "none", "nil", "empty", "goto"}

// coreGrammar has no patterns: only the words of expressions and rows.
func coreGrammar() *Grammar {
	g := &Grammar{Words: make(map[string]uint16, 1024), Types: map[string]Declarator{}, Infix: map[string]ir.Op{}}
	g.Constants = map[string]string{"true": "1", "false": "0"}
	for op, signs := range Signs {
		for _, sign := range signs {
			g.Infix[sign] = op
		}
	}
	for _, word := range slices.Concat(slices.Sorted(maps.Keys(g.Infix)), slices.Sorted(maps.Keys(Prefixes)), Fillers,
		[]string{"addr", "true", "false", "flag", "n", "a", "op", "operator", "result", "arg2", "operand2"}) {
		g.addWord(word)
	}
	return g
}

// extended gives a grammar to add to, which reads what g reads or else nothing.
func (g *Grammar) extended(inherits bool) *Grammar {
	next := &Grammar{
		Rules: token.Rules{Comments: g.Comments, Prefixes: slices.Clone(g.Prefixes), PlainApostrophe: g.PlainApostrophe}, Words: maps.Clone(g.Words), Constants: maps.Clone(g.Constants),
		Types: maps.Clone(g.Types), Infix: maps.Clone(g.Infix), Yielding: slices.Clone(g.Yielding), Triples: g.Triples, Remarks: slices.Clip(g.Remarks), forms: map[string]Origin{},
	}
	if inherits {
		next.Parent = g
	}
	return next
}

// FirstWord is the number of the first word. A sign's number is its character.
const FirstWord = 128

func (g *Grammar) addWord(word string) {
	if _, known := g.Words[word]; !known && token.InName(word[0]) && word != "_" {
		g.Words[word] = uint16(FirstWord + len(g.Words))
	}
}

func (g *Grammar) addWordsOf(p *Pattern) {
	for _, piece := range p.Pieces {
		for _, s := range piece.Spellings {
			for _, t := range s.Tokens {
				g.addWord(t.Word)
			}
		}
	}
}

// mostWords keeps a word's number within 16 bits.
const mostWords = 60_000

var (
	tooManyWords = message.New("dialect.too-many-words", "a dialect has at most {most} words")
	noSuchRow    = message.New("dialect.no-such-row", "'{word}' is no operator of a row")
	noSuchInfix  = message.New("dialect.no-such-infix", "'{sign}' is no operator that stands between two operands")
	noSuchType   = message.New("dialect.no-such-type", "after 'means' stands one of {types}")
	refused      = message.New("syntax.refused", "quad does not follow {what}")
	unfinished   = message.New("dialect.unfinished", "line {line} of .quadrc has this form, and still lacks its meaning after 'means'")
	noPairs      = message.New("dialect.no-pairs", "expected pairs such as 'plus=+'")
	badOperand   = message.New("dialect.bad-operand", "expected one sign or a word before the hole, as in '^{{n}' or 'Res {{n}'")
)

// add takes a pattern. One that a later source says comes first, and one that is said again is replaced.
// What an alias brings along yields to what the same source spells out.
func (g *Grammar) add(p *Pattern) error {
	g.addWordsOf(p)
	if len(g.Words) > mostWords {
		return tooManyWords.With(mostWords)
	}
	g.Triples = g.Triples || strings.HasPrefix(p.Meanings[0], "@perform")
	at := len(g.Patterns)
	if p.Origin.Source != BuiltIn {
		form := fmt.Sprint(p.Aliased, p.form())
		if old, said := g.forms[form]; said && old != p.Origin {
			g.Patterns = slices.DeleteFunc(g.Patterns, func(other *Pattern) bool { return other.Origin == old && other.form() == p.form() })
		}
		g.forms[form] = p.Origin
		at = sort.Search(len(g.Patterns), func(i int) bool {
			other := g.Patterns[i]
			return other.Origin.Source < p.Origin.Source || other.Origin.Source == p.Origin.Source && other.Aliased && !p.Aliased
		})
	}
	g.Patterns = slices.Insert(g.Patterns, at, p)
	return nil
}

// follow takes a directive that bears on how a line is read.
func (g *Grammar) follow(name, value string, origin Origin) error {
	switch name {
	case ".comments":
		g.Comments = slices.DeleteFunc(strings.Fields(value), func(mark string) bool { return mark == "none" })
	case ".strings":
		g.PlainApostrophe = value == "double"
	case ".operand":
		prefix, _, found := strings.Cut(value, "{")
		word, spaced := strings.CutSuffix(prefix, " ")
		if !found || word == "" || spaced != (token.InName(word[0]) && word != "@") || !spaced && len(word) > 1 {
			return badOperand.With()
		}
		g.Prefixes = append(g.Prefixes, prefix)
	case ".yield", ".constants":
		for _, pair := range splitNames(strings.ToLower(value)) {
			word, number, paired := strings.Cut(pair, "=")
			if _, huge, ok := token.Value(number); name == ".constants" && (!ok || huge || word == "" || strings.Trim(number, "-.0123456789") != "") {
				return badValue.With(".constants $0=0")
			} else if paired {
				g.Constants[word] = number
			}
			g.addWord(cmp.Or(word, pair))
			g.Yielding = append(g.Yielding, word)
		}
	case ".remark":
		if value == "" {
			return badValue.With(".remark : {T:type}")
		}
		p, err := readPattern(value+" means nothing", false)
		if err != nil {
			return err
		}
		g.addWordsOf(p)
		g.Remarks = append(g.Remarks, p)
	case ".type":
		return g.addTypes(value)
	case ".alias", ".infix":
		return g.addAliases(name == ".infix", value, origin)
	default:
		return g.addPatterns(name, value, origin)
	}
	return nil
}

func (g *Grammar) addPatterns(directive, value string, origin Origin) error {
	var refusal message.Text
	switch {
	case directive == ".refuse":
		pattern, what, _ := cutWord(value, "as")
		refusal, value = refused.With(Words(cmp.Or(what, pattern))), pattern+" means nothing"
	case origin.Source == RC && strings.HasSuffix(value, " means"): // a draft, which should not stop the files that do not need it
		refusal, value = unfinished.With(origin.Index+1), value+" nothing"
	}
	patterns, err := readPatterns(value, directive == ".op")
	for i := 0; err == nil && i < len(patterns); i++ {
		p := patterns[i]
		p.Draft = refusal.Message == unfinished
		p.Refusal, p.Origin, p.Written = refusal, origin, (directive == ".op" || directive == ".line") && !p.Wordy
		err = g.add(p)
	}
	return err
}

func (g *Grammar) addTypes(value string) error {
	words, meaning, _ := cutWord(value, "means")
	declarator, known := declarators[meaning]
	if !known {
		return noSuchType.With(strings.Join(slices.Sorted(maps.Keys(declarators)), ", "))
	}
	for _, word := range splitNames(strings.ToLower(words)) {
		g.addWord(word)
		g.Types[word] = declarator
	}
	return nil
}

// addAliases follows pairs such as 2=+ or plus=+, which give an operator another word.
func (g *Grammar) addAliases(infix bool, value string, origin Origin) error {
	for pair := range strings.FieldsSeq(value) {
		word, old, found := strings.Cut(pair[1:], "=")
		word = pair[:1] + word
		if !found || old == "" {
			return noPairs.With()
		}
		var err error
		switch op := g.Infix[old]; {
		case !infix:
			err = g.addAlias(word, old, origin)
		case op == ir.Nop:
			err = noSuchInfix.With(old)
		default:
			g.addWord(strings.ToLower(word))
			g.Infix[strings.ToLower(word)] = op
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (g *Grammar) addAlias(word, old string, origin Origin) error {
	rows := slices.DeleteFunc(g.All(), func(p *Pattern) bool { return !p.Row || !p.Leads(old) })
	for _, row := range rows {
		alias, err := row.withOperator(word)
		if err != nil {
			return err
		}
		alias.Origin, alias.Aliased = origin, true
		if err := g.add(alias); err != nil {
			return err
		}
	}
	if len(rows) == 0 {
		return noSuchRow.With(old)
	}
	return nil
}

// All lists the patterns with those of the parents, in the order in which they are tried.
func (g *Grammar) All() (patterns []*Pattern) {
	for ; g != nil; g = g.Parent {
		patterns = append(patterns, g.Patterns...)
	}
	return patterns
}

// YieldingBit gives the bit of a word in a set of the yielding ones, or 0.
func (g *Grammar) YieldingBit(word string) uint64 {
	if i := slices.Index(g.Yielding, word); i >= 0 && i < 64 {
		return 1 << i
	}
	return 0
}
