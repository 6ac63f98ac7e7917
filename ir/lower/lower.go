// Package lower turns C and Pascal into quadruples. A front end (c, pascal) builds a checked tree,
// this package lowers that to an [ir.Program], and [syntax.Print] writes it.
package lower

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/format"
	"quad/ir/lower/c"
	"quad/ir/lower/pascal"
	"quad/ir/lower/scan"
	"quad/ir/lower/tree"
	"quad/ir/print"
	"quad/ir/syntax"
	"quad/ir/token"
)

var (
	msgLanguage   = message.New("lower.language", `the language "{language}" is none of {languages}`)
	msgUnnumbered = message.New("lower.unnumbered", "backpatching and a first number need numbered statements, so choose the form statements or tuples")
	msgNumeric    = message.New("lower.numeric-backpatch", "backpatching makes jumps of conditions, so it cannot compute them as numbers")
	msgUnsized    = message.New("lower.unsized", "a program that reads or writes must declare an array of several ranks, with its lengths")
	msgForm       = message.New("lower.form", `the form "{form}" is none of {forms}`)
)

// Error says where and why a source cannot be lowered. Its Line and Col count from 0, and Col in bytes.
type Error = scan.Error

// Options says what [Source] reads and writes.
type Options struct {
	Language string // one of [Languages]
	To       string // one of [Forms], or "" for the usual one of the language
	Fold     bool   // fold constants on the tree
	Comments bool   // put each source line above its quadruples
	Tree     bool   // give the tree in place of the quadruples

	Conditions string // one of [Conditions], or "" for jumps
	Width      int    // the bytes of an element of an undeclared array, or 0 for the usual 4

	Backpatch bool // give the textbooks' jumping code, with its lists in comments
	Steps     bool // with Backpatch, tell of every list and every patch
	First     *int // the number of the first statement, if not the usual one
}

type language struct {
	parse             func(text string) (*tree.Unit, error)
	form, patchedForm string
	temp              string // what its temporaries start with
}

var (
	languages = map[string]language{"c": {c.Parse, "func", "statements", "t"}, "pascal": {pascal.Parse, "statements", "tuples", "T"}}
	layouts   = map[string]print.Layout{
		"statements": print.AsNumbered, "func": print.AsStatements, "displays": print.AsDisplays,
		"tuples": print.AsTuples,
	}
)

// Languages lists the values of [Options.Language].
func Languages() []string { return slices.Sorted(maps.Keys(languages)) }

// Triples lists the further values of [Options.To], which no rewrite can work on.
func Triples() []string { return []string{"triples", "indirect-triples"} }

// Forms lists the values of [Options.To].
func Forms() []string { return slices.Sorted(maps.Keys(layouts)) }

// Result is a source as quadruples.
type Result struct {
	Text  string           `json:"text"`  // of a .quad file
	Lists []map[string]any `json:"lists"` // what its comments say of backpatching, in their order
}

// Source lowers a source text to the text of a .quad file. A fault of the source is an [*Error].
func Source(text string, o Options) (string, error) {
	result, err := Translate(text, o)
	return result.Text, err
}

// Translate is [Source], and also gives the lists of backpatching as data.
func Translate(text string, o Options) (Result, error) {
	if err := o.complete(); err != nil {
		return Result{}, err
	}
	lang := languages[o.Language]
	unit, err := lang.parse(text)
	if err != nil {
		return Result{}, err
	}
	unit.Rename(misread)
	if o.Fold {
		unit.Fold()
	}
	if o.Tree {
		return Result{unit.String(), []map[string]any{}}, nil
	}
	s := style{temp: lang.temp, result: layouts[o.To] == print.AsDisplays, backpatch: o.Backpatch, conditions: o.Conditions, width: int64(o.Width)}
	var builders []*builder
	for _, f := range slices.Concat([]*tree.Func{unit.Top}, unit.Funcs) {
		if f.Body != nil {
			builders = append(builders, lowerFunc(unit, f, s))
		}
	}
	if unit.Unsized != nil && slices.ContainsFunc(builders, func(b *builder) bool { return meantToRun(b.proc) }) {
		return Result{}, &Error{Pos: *unit.Unsized, Message: msgUnsized.With()}
	}
	result := o.print(text, builders)
	if slices.Contains(Triples(), o.To) {
		result.Text, err = format.ToTriples(syntax.Parse(result.Text, syntax.Options{}), o.To != "triples")
	}
	return result, err
}

// complete fills in the defaults, and refuses what does not go together.
func (o *Options) complete() error {
	lang, ok := languages[o.Language]
	if !ok {
		return msgLanguage.With(o.Language, strings.Join(Languages(), ", "))
	}
	if o.Backpatch {
		o.To, o.First = cmp.Or(o.To, lang.patchedForm), cmp.Or(o.First, new(100))
	}
	o.To, o.Conditions = cmp.Or(o.To, lang.form), cmp.Or(o.Conditions, byJumps)
	switch layout, ok := layouts[o.To]; {
	case !ok && !slices.Contains(Triples(), o.To):
		return msgForm.With(o.To, strings.Join(append(Forms(), Triples()...), ", "))
	case o.First != nil && layout != print.AsNumbered && layout != print.AsTuples:
		return msgUnnumbered.With()
	case o.Backpatch && o.Conditions != byJumps:
		return msgNumeric.With()
	}
	return nil
}

func (o *Options) print(source string, builders []*builder) Result {
	program, result := &ir.Program{}, Result{Lists: []map[string]any{}}
	var spans [][]scan.Span
	for _, b := range builders {
		program.Procedures, spans = append(program.Procedures, b.proc), append(spans, b.spans)
	}
	var notes strings.Builder
	options := print.Options{Layout: layouts[o.To], First: o.First, Numbered: func(proc int, numbers []int) {
		for _, n := range builders[proc].notes {
			if o.Steps || !n.step {
				notes.WriteString(print.AsComment(n.say(numbers)) + "\n")
				result.Lists = append(result.Lists, n.fields(builders[proc].proc.Name, numbers))
			}
		}
	}}
	if o.Comments {
		options.Comments = sourceComments(source, spans)
	}
	quadruples := print.Program(program, options)
	result.Text = format.Settled(syntax.Parse(quadruples+notes.String(), syntax.Options{}))
	return result
}

// misread reports whether a .quad file would take a name for something other than the user's own.
func misread(name string) bool { return syntax.IsReserved(name) || token.IsTemporary(name) }
