package format

import (
	"slices"
	"sort"
	"strings"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/bind"
	"quad/ir/build"
	"quad/ir/dialect"
	"quad/ir/namer"
	"quad/ir/parse"
	"quad/ir/print"
	"quad/ir/syntax"
	"quad/ir/text"
	"quad/ir/token"
)

var (
	convertErrors  = message.New("convert.errors", "a file with errors cannot be converted")
	convertSketch  = message.New("convert.sketch", "a sketch has no statements to convert")
	convertOpen    = message.New("convert.open", "a file with open targets cannot be converted")
	convertUnread  = message.New("convert.unread", "'{line}' would not read in that notation: {problem}")
	convertMerged  = message.New("convert.procedures", "that notation cannot tell the procedures apart")
	convertLibrary = message.New("convert.library", "that notation lacks this dialect's library procedures")
	convertDiffers = message.New("convert.differs", "{place} would read differently in that notation")
)

// Convert gives the text of a file in another notation, with the same meaning, comments and line ends.
// Titles and notes become comments. The file must have no errors.
func Convert(f *syntax.File, to parse.Family) (string, error) {
	if err := convertible(f); err != nil {
		return "", err
	}
	if f.Family() == to && !f.Binding().Notation.OwnOnly && !f.Binding().HasMarkers() && !f.Dialect().Triples {
		return f.Text(), nil
	}
	program, options := withNames(f), gatherNotes(f).options()
	options.Layout = [...]print.Layout{parse.Statements: print.AsStatements, parse.Tuples: print.AsTuples, parse.Table: print.AsTable}[to]
	return finishConversion(f, program, print.Program(program, options))
}

func convertible(f *syntax.File) error {
	switch procs := f.Program().Procedures; {
	case f.HasErrors():
		return convertErrors.With()
	case procs[0].Sketch != nil:
		return convertSketch.With()
	case slices.ContainsFunc(procs, func(p *ir.Procedure) bool { return p.Broken }):
		return convertOpen.With()
	case slices.ContainsFunc(procs, func(p *ir.Procedure) bool { return strings.HasSuffix(p.Name, "'") }):
		return convertMerged.With()
	case callsOwnLibrary(f):
		return convertLibrary.With()
	}
	return nil
}

// finishConversion gives the text of a program what its file had besides, and checks it.
func finishConversion(f *syntax.File, program *ir.Program, converted string) (string, error) {
	converted = strings.ReplaceAll(converted, "\n", f.Newline())
	for _, line := range f.Questions() {
		converted += strings.TrimPrefix(f.Line(line), text.ByteOrderMark) + f.Newline()
	}
	plain := f.Options()
	plain.Dialect = ""
	for _, order := range []string{".result", ".copy-result", ".target"} {
		if said, _ := f.Dialect().Said(order); len(said) > 0 && said[0].Source == dialect.RC && said[0].Word == "first" { // it will still be there
			converted = order + " last" + f.Newline() + converted
		}
	}
	converted = Settled(syntax.Parse(converted, plain))
	if strings.HasPrefix(f.Line(0), text.ByteOrderMark) {
		converted = text.ByteOrderMark + converted
	}
	return converted, checkConverted(f, program, syntax.Parse(converted, plain))
}

// Settled gives a text that the printer wrote, with an answer to each question. The printer writes what is read by default.
func Settled(printed *syntax.File) string {
	settled := printed.Text()
	for _, d := range printed.Binding().Decisions {
		if d.Answers != nil {
			settled = d.Directive + printed.Newline() + settled
		}
	}
	return settled
}

// callsOwnLibrary reports whether a file calls a procedure that only its dialect has.
func callsOwnLibrary(f *syntax.File) bool {
	for _, p := range f.Program().Procedures {
		for _, q := range p.Quads {
			if q.List == nil || q.List.Defined || q.Op == ir.Write && q.List.Stacked == 0 {
				continue
			}
			if name := strings.ToLower(q.List.Callee); f.Dialect().Library[name] != dialect.Load(dialect.Textbook).Library[name] {
				return true
			}
		}
	}
	return false
}

// withNames gives the file's program with a name for each hidden temporary, and for each that only its dialect can spell.
func withNames(f *syntax.File) *ir.Program {
	names, program := namer.New(f), &ir.Program{Library: f.Program().Library}
	for _, p := range f.Program().Procedures {
		named := *p
		named.Vars = slices.Clone(p.Vars)
		for x := range named.Vars {
			if v := &named.Vars[x]; build.IsHidden(v.Name) || v.Is(ir.Temp) && strings.ContainsAny(v.Name, " #.(") {
				v.Name = names.Next("t")
			}
		}
		program.Procedures = append(program.Procedures, &named)
	}
	return program
}

// carried are the directives that mean the same in every notation. The others are written afresh where needed.
var carried = []string{".numbers", ".live-out", ".temps", ".by-ref", ".disable"}

type spot struct {
	proc int
	stmt ir.Stmt
}

// notes are the comments and the directives of a file, by where they go in a conversion.
type notes struct {
	head    []string
	above   map[spot][]string
	remarks map[spot]string
}

func (n notes) options() print.Options {
	return print.Options{
		Head:     n.head,
		Comments: func(proc int, s ir.Stmt) []string { return n.above[spot{proc, s}] },
		Remark:   func(proc int, s ir.Stmt) string { return n.remarks[spot{proc, s}] },
	}
}

func gatherNotes(f *syntax.File) notes {
	n := notes{above: map[spot][]string{}, remarks: map[spot]string{}}
	if temps, _ := f.Dialect().Said(".temps"); len(temps) > 0 && temps[0].Source == dialect.BuiltIn && hasOwnTemps(f) {
		n.head = []string{".temps " + strings.Join(f.Dialect().List(".temps"), " ")}
	}
	procs, started := f.Program().Procedures, false
	var waiting []string // the comments since the last line of code
	for number := range f.LineCount() {
		line, directive := f.Read(number), f.Directive(number)
		comment := commentText(line.Comment().Of(line.Text))
		if line.Row != nil && !strings.HasSuffix(f.Binding().Choices.Columns, "l") {
			comment = strings.TrimSpace(line.Of(line.Row.Note) + " " + comment)
		}
		if !line.Ignored.Empty() {
			comment = strings.TrimSpace(line.Of(line.Ignored) + " " + comment)
		}
		switch {
		case line.Question:
			continue
		case f.IsText(number):
			comment = strings.TrimSpace(strings.TrimPrefix(line.Text, text.ByteOrderMark))
			if f.Kind(number) == ast.Decoration || f.Binding().IsHeaderRow(number) {
				comment = ""
			}
		case directive != nil && slices.Contains(carried, directive.Name):
			if !started {
				n.head, waiting = append(n.head, asComments(waiting)...), nil
			}
			n.head = append(n.head, strings.TrimSpace(strings.TrimPrefix(line.Text, text.ByteOrderMark)))
			continue
		case directive != nil:
			comment = commentText(f.Binding().Lex(line.Text).Comment.Of(line.Text))
		case !line.Body.Empty() || len(line.Labels) > 0:
			proc, s, _ := f.At(number)
			at := spot{proc, s}
			if proc > 0 && number == f.Extent(proc).Start.Line && f.LineOf(proc, 0) != number {
				at.stmt = print.Above
			} else if proc == 0 && s == procs[0].End() && f.Kind(number) != ast.Labelled {
				at = nextProcedure(f, number) // a display or a declaration
			}
			if !started && len(n.head) == 0 {
				n.head, waiting = asComments(waiting), nil
			}
			started = true
			if at.stmt == s && s < procs[proc].End() && f.LineOf(proc, s) == number {
				n.remarks[at] = comment
				at.stmt, _ = f.Statements(proc, s)
			} else if comment != "" {
				waiting = append(waiting, comment)
			}
			if len(waiting) > 0 {
				n.above[at], waiting = append(n.above[at], waiting...), nil
			}
			continue
		}
		if comment != "" || !line.Comment().Empty() && !f.IsText(number) {
			waiting = append(waiting, comment)
		}
	}
	n.above[spot{len(procs) - 1, print.Below}] = waiting
	return n
}

// hasOwnTemps reports whether some name is a temporary only by the dialect.
func hasOwnTemps(f *syntax.File) bool {
	return slices.ContainsFunc(f.Program().Procedures, func(p *ir.Procedure) bool {
		return slices.ContainsFunc(p.Vars, func(v ir.Variable) bool { return f.IsTemp(v.Name) && !token.IsTemporary(v.Name) })
	})
}

// nextProcedure gives the heading of the first procedure after a line, or else the end of the file.
func nextProcedure(f *syntax.File, line int) spot {
	count := len(f.Program().Procedures)
	if next := 1 + sort.Search(count-1, func(i int) bool { return f.Extent(i+1).Start.Line > line }); next < count {
		return spot{next, print.Above}
	}
	return spot{count - 1, ir.Stmt(len(f.Program().Procedures[count-1].Quads))}
}

// commentText gives what a comment says, without its marks.
func commentText(comment string) string {
	if inner, closed := strings.CutSuffix(strings.TrimSpace(comment), "*/"); closed && strings.HasPrefix(inner, "/*") {
		return strings.TrimSpace(inner[len("/*"):])
	}
	for _, mark := range [...]string{"//", "#", ";", "／／", "＃"} {
		if text, ok := strings.CutPrefix(comment, mark); ok {
			return strings.TrimRight(strings.TrimPrefix(text, " "), " \t")
		}
	}
	return comment
}

func asComments(texts []string) []string {
	lines := make([]string, len(texts))
	for i, text := range texts {
		lines[i] = print.AsComment(text)
	}
	return lines
}

// checkConverted makes sure that each procedure has the statements and the names that it had. A name such as NULL or
// true may be a variable in one notation and not in another.
func checkConverted(from *syntax.File, program *ir.Program, to *syntax.File) error {
	for _, problem := range to.Problems() {
		if problem.IsError() {
			return convertUnread.With(strings.TrimSpace(to.Line(problem.Range.Start.Line)), problem.Message)
		}
	}
	after := to.Program()
	switch {
	case len(program.Procedures) != len(after.Procedures):
		return convertMerged.With()
	case len(program.Library) != len(after.Library):
		return convertLibrary.With()
	}
	for i, p := range program.Procedures {
		quads, origins := p.Quads, []ir.Stmt(nil)
		if to.Family() != parse.Statements {
			if s := slices.IndexFunc(quads, listsAndPushes); s >= 0 {
				return convertDiffers.With(from.PlaceOf(i, ir.Stmt(s)))
			}
			quads, origins = pushed(p.Quads)
		}
		now := after.Procedures[i]
		s, alike := bind.SameQuads(quads, print.Of(p), now)
		if origins != nil {
			s = origins[s]
		}
		if !alike || p.Form != now.Form || p.Numbers != now.Numbers || p.Result == ir.NoVar && now.Result != ir.NoVar || !sameTraits(p, &to.Binding().Units[i]) {
			return convertDiffers.With(from.PlaceOf(i, s))
		}
	}
	return nil
}

// pushed gives statements with a param for each argument that a call lists, and the old statement that each comes from.
func pushed(old []ir.Quad) (quads []ir.Quad, origins []ir.Stmt) {
	starts := make([]ir.Stmt, len(old)+1)
	for s, q := range old {
		if q.Op == ir.Call && len(q.List.Args) > 0 {
			quads = append(quads, print.Pushed(q)...)
		} else {
			quads = append(quads, q)
		}
		for starts[s+1] = ir.Stmt(len(quads)); len(origins) < len(quads); {
			origins = append(origins, ir.Stmt(s))
		}
	}
	for s := range quads {
		quads[s].Target = starts[quads[s].Target]
	}
	return quads, append(origins, ir.Stmt(len(old)))
}

func sameTraits(p *ir.Procedure, now *build.Unit) bool {
	const kept = ir.Temp | ir.Param | ir.Global | ir.Array
	return !slices.ContainsFunc(p.Vars[1:], func(v ir.Variable) bool {
		x := now.Var(v.Name)
		return x != ir.NoVar && now.Proc.Vars[x].Traits&kept != v.Traits&kept
	})
}

// listsAndPushes reports whether a call has arguments of both kinds, as a virtual one does. A row can only push them.
func listsAndPushes(q ir.Quad) bool {
	return q.Op == ir.Call && len(q.List.Args) > 0 && q.List.Stacked != 0
}
