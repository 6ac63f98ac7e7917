// Package library has the procedures that a dialect supplies.
package library

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"quad/ir"
	"quad/ir/dialect"
	"quad/ir/token"
)

// A Library has the procedures that a dialect supplies, each read when it is first called.
type Library struct {
	dialect  *dialect.Dialect
	program  func(source string) *ir.Program
	routines sync.Map // by name as it is written
	readers  sync.Map // the procedures that read into pushed arguments
}

// New makes the library of a dialect, given a way to read the textbooks' notation.
func New(d *dialect.Dialect, program func(source string) *ir.Program) *Library {
	return &Library{dialect: d, program: program}
}

// A Routine is a library procedure. Where it comes down to one statement, that takes the place of a call.
type Routine struct {
	*dialect.Routine
	Op        ir.Op                // of that statement, or Nop
	Format    string               // of that statement, if it writes
	Procedure func() *ir.Procedure // for a call that stays one; nil if there is nothing to run
	Broken    bool
	Writes    bool
}

// Is reports whether the routine is one of quad's own, such as "write".
func (r *Routine) Is(own string) bool { return r != nil && r.Params == nil && r.Body == own }

// own has the meaning of quad's own procedures, and a body for when their arguments are pushed.
var own = map[string]struct {
	op           ir.Op
	params, body string
}{
	"read": {op: ir.Read}, "scanf": {op: ir.Read}, "write": {op: ir.Write}, "printf": {op: ir.Write},
	"getchar": {op: ir.ReadChar}, "sqrt": {ir.Sqrt, "a", "return sqrt(a)"}, "abs": {ir.Abs, "a", "return abs(a)"},
}

// Named gives a library procedure, or nil.
func (l *Library) Named(name string) *Routine {
	known, ok := l.routines.Load(name)
	if !ok {
		entry := l.dialect.Library[strings.ToLower(name)]
		if entry == nil {
			return nil
		}
		known, _ = l.routines.LoadOrStore(name, l.read(name, entry))
	}
	return known.(*Routine) //nolint:forcetypeassert // nothing else is stored
}

func (l *Library) read(name string, entry *dialect.Routine) *Routine {
	r, params, body := &Routine{Routine: entry}, strings.Join(entry.Params, ", "), entry.Body
	if entry.Params == nil {
		r.Op, params, body = own[body].op, own[body].params, own[body].body
		r.Writes = r.Op == ir.Write
	}
	if body != "" {
		r.Procedure = sync.OnceValue(func() *ir.Procedure { return l.bind(name, params, body) })
	}
	if entry.Params == nil {
		return r
	}
	quads := r.Procedure().Quads
	r.Broken, r.Writes = r.Procedure().Broken, slices.ContainsFunc(quads, func(q ir.Quad) bool { return q.Op == ir.Write })
	if r.Broken || len(quads) == 0 {
		return r
	}
	q := &quads[0]
	var operands []ir.Var
	for slot := range q.Slots() {
		if o := q.Operand(slot); o.Kind != ir.Absent {
			operands = append(operands, o.Reads())
		}
	}
	returned := len(quads) == 2 && q.Dst != ir.NoVar && quads[1].Op == ir.Return && quads[1].A == ir.Name(q.Dst) && q.Op != ir.Call
	if len(quads) == 1 && q.Op == ir.Halt || slices.Equal(operands, r.Procedure().Params) && (returned || len(quads) == 1 && q.Op == ir.Write) {
		r.Op = q.Op
		if q.List != nil {
			r.Format = q.List.Format
		}
	}
	return r
}

// bind reads the body of a library procedure, which is in the textbooks' notation.
func (l *Library) bind(name, params, body string) *ir.Procedure {
	lexer := token.Lexer{Rules: &token.Rules{}}
	lexer.Lex(body)
	lines := []byte(body)
	for _, t := range lexer.Tokens {
		if t.Is(";") {
			lines[t.Start] = '\n'
		}
	}
	source := "func library(" + params + ") {\n" + string(lines) + "\n}"
	procedures := l.program(source).Procedures
	p := *procedures[len(procedures)-1]
	p.Name, p.Broken = name, p.Broken || procedures[0].Broken || len(procedures) != 2
	return &p
}

// Reader gives the procedure that reads into pushed arguments, of which each has a letter:
// s for a format or a prompt, c for a character and d for a number.
func (l *Library) Reader(callee, letters string) *ir.Procedure {
	known, ok := l.readers.Load(callee + letters)
	if !ok {
		says := map[rune]string{'d': "read t1; *P := t1", 'c': "t1 = getchar(); *P := t1"}
		if !l.Named(callee).Is("scanf") {
			says['s'] = `printf("%s", P)`
			if letters == "s" {
				says['s'] += "; read t1; return t1"
			}
		}
		var params, body []string
		for i, letter := range letters {
			p := "p" + strconv.Itoa(i)
			params, body = append(params, p), append(body, strings.ReplaceAll(says[letter], "P", p))
		}
		known, _ = l.readers.LoadOrStore(callee+letters, l.bind(callee+letters, strings.Join(params, ", "), strings.Join(body, ";")))
	}
	return known.(*ir.Procedure) //nolint:forcetypeassert // nothing else is stored
}

// inputLike has the words for an input. Its group has those that an exercise may well give a variable.
var inputLike = dialect.LazyRegexp(`(?i)^[_$@]*(?:(?:op|ir|tac|quad|sys|user|std)_?)?(?:(in|inp|get|rd|rand|random)|cin|read|scan|input|leer|leia|ler|lire|` +
	`next_?(?:int|long|float|double|line)|(?:read|scan|input|get|leer|ler)_?(?:[ifc]|int|integer|long|num|number|float|real|double|ch|char|str|string|bool|line|ln|val|input))$`)

// Input gives what x = name means if that name is the word for an input, or "" if it is not like one.
// A word that may well be a variable counts only where the code is suspect.
func (l *Library) Input(name string, suspect bool) string {
	switch word := inputLike().FindStringSubmatch(name); {
	case word == nil || word[1] == name && !suspect:
		return ""
	case l.Named(name).Is("getchar") || len(word[1]) >= len("rand"):
		return "x := call " + name + "()"
	}
	return "read x"
}

var resultLike = dialect.LazyRegexp(`(?i)^([$%@_]|res(ult)?(\d|_|$)|ret(urn)?_?(v|reg|$)|rv|[er]?ax$|[rv]0$)|_(ret|return|result)$`)

// IsLikeResult reports whether a name is one under which compilers leave the result of a call.
func IsLikeResult(name, callee string) bool { return name == callee || resultLike().MatchString(name) }

var quantityLike = dialect.LazyRegexp(`(?i)^(sum|total|count(er)?|res(ult)?|ans(wer)?|val(ue)?|num(ber)?|min|max|avg|average|prod(uct)?|fact|area|size|len(gth)?|index|limit|rate|price)$`)

// IsLikeQuantity reports whether a word is one that exercises give their variables.
func IsLikeQuantity(word string) bool { return quantityLike().MatchString(word) }

// IsLikeZero reports whether a name is one that machines give the register that is always 0.
func IsLikeZero(name string) bool {
	return name == "$0" || name == "$r0" || strings.EqualFold(name, "zero")
}

// IsTextType reports whether a type holds a text or a character.
func IsTextType(name string) bool {
	return strings.HasPrefix(name, "str") || strings.HasPrefix(name, "char")
}

var (
	textLike   = dialect.LazyRegexp(`^(\p{Lu}\p{Ll}{2,}|(?i:hello\w*|hi|hola|ola|world|bye|yes|abc))$`)
	holderLike = dialect.LazyRegexp(`(?i)^(str(ing)?|text[eo]?|name|nom(bre|e)?|msg|message|mensa[jg]em?|greeting|word|title|cadena)\d*$`)
)

// IsLikeText reports whether a word that is copied to a variable looks like a text, by its own spelling or by that variable's.
func IsLikeText(word, holder string) bool {
	return len(word) > 1 && !strings.ContainsAny(word, "_.$0123456789") && !IsLikeQuantity(word) && (textLike().MatchString(word) || holderLike().MatchString(holder))
}
