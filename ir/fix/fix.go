// Package fix has the quick fixes for what reading finds wrong, and drafts the lines that teach a dump's forms.
package fix

import (
	"slices"
	"strings"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/edit"
	"quad/ir/parse"
	"quad/ir/reading"
	"quad/ir/syntax"
)

var (
	changeTo     = message.New("fix.change-to", "Change to '{word}'")
	intoQuads    = message.New("fix.split-quadruples", "Split into quadruples")
	intoLines    = message.New("fix.split-lines", "Split into one statement a line")
	intoComment  = message.New("fix.comment", "Make it a comment")
	divide       = message.New("fix.divide", "Divide: write 'div'")
	keepComment  = message.New("fix.keep-comment", "Keep the comment: end the statement with ';'")
	compare      = message.New("fix.compare", "Compare: write '=='")
	assignBoth   = message.New("fix.assign-both", "Assign both {second} and {first}")
	assignResult = message.New("fix.assign-result", "Assign the result to {name}")
	startHere    = message.New("fix.start-procedure", "Start the procedure '{name}' here")
	endHere      = message.New("fix.end-procedure", "End the procedure above this line")
	teachAll     = message.New("fix.teach-all", "Draft the lines for all {count} unread forms")
	teachAllInRC = message.New("fix.teach-all-in-rc", "Draft the lines for all {count} unread forms in .quadrc")
)

// For gives the fixes of one of a file's problems. None of them makes an error where there was none.
func For(f *syntax.File, p syntax.Problem) (fixes []syntax.Fix) {
	number := p.Range.Start.Line
	x := fixer{f, number, f.Read(number)}
	if p.Meant != "" {
		fixes = append(fixes, syntax.Fix{Title: changeTo.With(p.Meant), Edits: []syntax.TextEdit{{Range: p.Range, Text: p.Meant}}})
	}
	for _, answer := range p.Answers {
		fixes = append(fixes, x.directive(answer)...)
	}
	switch flaw := x.line.Flaw; {
	case p.Code == syntax.CodeCompound:
		fixes = x.split()
	case p.Cause == reading.Slashes:
		fixes = x.slashes()
	case p.Cause == reading.ImplicitResult:
		fixes = x.result()
	case p.Cause == reading.Unnamed:
		fixes = slices.Insert(fixes, 0, x.lineAbove(startHere.With(f.Binding().Main), f.Binding().Main+":"))
	case p.Cause == reading.Unended:
		fixes = slices.Insert(fixes, 0, x.lineAbove(endHere.With(), "endfunc"))
	case p.Cause == reading.UnknownWord:
		fixes = append(fixes, x.teach()...)
	case flaw == nil || p.Code == syntax.CodeUnknownName || flaw.Cause > ast.Chained || strings.HasPrefix(strings.TrimSpace(x.line.Text), "."):
	case flaw.Cause == ast.Chained:
		fixes = x.chain()
	case f.Pasted(x.line) != nil:
		whole := x.line.Span(ast.Run{To: max(x.line.Body.To, x.line.Semicolon.To)})
		fixes = append(fixes, x.replace(intoLines.With(), whole, strings.Join(f.Pasted(x.line), f.Newline()+x.line.Indent().Of(x.line.Text))))
	case f.Binding().IsProse(number):
		start := x.line.Indent().End
		fixes = append(fixes, x.replace(intoComment.With(), syntax.Span{Start: start, End: start}, "// "))
	default:
		fixes = append(fixes, x.teach()...)
	}
	return slices.DeleteFunc(fixes, func(fix syntax.Fix) bool { return harms(f, fix, number) })
}

// largest is the most lines for which each fix is tried out before it is offered.
const largest = 2000

// harms reports whether a fix would put an error on a line that has none, or leave its own line unread.
func harms(f *syntax.File, fix syntax.Fix, line int) bool {
	if fix.Unfinished != "" || f.LineCount() > largest {
		return false
	}
	next := f.Edit(fix.Edits...)
	if options := f.Options(); fix.RCLine != "" {
		options.RC += "\n" + fix.RCLine
		next = syntax.Parse(f.Text(), options)
	}
	before, _, _ := f.Binding().Foreign()
	after, _, _ := next.Binding().Foreign()
	return after > before || after == before && f.Read(line).Flaw != nil || len(next.Binding().Flaws) > len(f.Binding().Flaws)
}

// A fixer works on one line.
type fixer struct {
	*syntax.File
	number int
	line   *parse.Line
}

// lineAbove puts a new line above this one, with its indentation.
func (x fixer) lineAbove(title message.Text, text string) syntax.Fix {
	indent := x.line.Indent()
	return x.replace(title, syntax.Span{Start: indent.End, End: indent.End}, text+x.Newline()+indent.Of(x.line.Text))
}

func (x fixer) replace(title message.Text, at syntax.Span, text string) syntax.Fix {
	return syntax.Fix{Title: title, Edits: []syntax.TextEdit{{Range: at.On(x.number), Text: text}}}
}

// directive offers a directive in the file and in the .quadrc. For a file that a compiler wrote, and will write
// again, the .quadrc comes first.
func (x fixer) directive(directive string) []syntax.Fix {
	name, value, _ := strings.Cut(directive, " ")
	fixes := []syntax.Fix{x.SetDirective(name, value), syntax.InRC(directive)}
	if x.isGenerated() {
		slices.Reverse(fixes)
	}
	return fixes
}

// isGenerated reports whether the file looks like a compiler's output: it has no directive, and is not in the
// textbooks' statements, or is too long to have been typed.
func (x fixer) isGenerated() bool {
	const typed = 40 // lines
	b := x.Binding()
	return len(b.DirectiveLines) == 0 && (x.Options().RC != "" || x.LineCount() > typed || x.Family() != parse.Statements && x.LineCount() > typed/4)
}

func (x fixer) split() []syntax.Fix {
	if len(x.line.Parts) > 0 {
		return []syntax.Fix{{Title: intoLines.With(), Edits: edit.SplitParts(x.File, x.number)}}
	}
	proc, s, _ := x.At(x.number)
	b := edit.NewBatch(x.Program().Procedures[proc])
	b.Replace(s, b.Quad(s))
	result, err := edit.Apply(x.File, b)
	if err != nil {
		return nil
	}
	return []syntax.Fix{{Title: intoQuads.With(), Edits: result.Edits}}
}

func (x fixer) slashes() []syntax.Fix {
	end, slashes := x.line.Span(x.line.Body).End, x.line.Comment().Start+len("//")
	word := " div "
	if strings.HasPrefix(x.line.Text[slashes:], " ") {
		word = " div"
	}
	return []syntax.Fix{x.replace(divide.With(), syntax.Span{Start: end, End: slashes}, word), x.replace(keepComment.With(), syntax.Span{Start: end, End: end}, ";")}
}

// result makes a call assign the name that the next statement reads.
func (x fixer) result() (fixes []syntax.Fix) {
	proc, s, _ := x.At(x.number)
	p, call, name := x.Program().Procedures[proc], &x.line.Stmts[len(x.line.Stmts)-1], ""
	for q, slot := &p.Quads[s+1], 0; slot < q.Slots(); slot++ {
		if v := &p.Vars[q.Operand(slot).Reads()]; strings.Contains(strings.ToLower(v.Name), "ret") && !v.Is(ir.Assigned) {
			name = v.Name
		}
	}
	if !call.Listed && !x.line.Literals[0].Empty() {
		fields, word := " f", "call"
		if call.Count.Kind != ast.Absent {
			fields = " f n"
		}
		if call.LastFirst {
			word = "LCall"
		}
		fixes = x.directive(".op " + x.line.Of(x.line.Literals[0]) + fields + " means " + name + " := " + word + " f")
	}
	if start := x.line.Span(x.line.Body).Start; x.line.Family() == parse.Statements {
		fixes = append(fixes, x.replace(assignResult.With(name), syntax.Span{Start: start, End: start}, name+" = "))
	}
	return fixes
}

// chain mends a = b = c.
func (x fixer) chain() []syntax.Fix {
	var signs []int
	for i := x.line.Body.From; i < x.line.Body.To; i++ {
		if x.line.Tokens[i].Is("=") {
			signs = append(signs, i)
		}
	}
	if len(signs) != 2 {
		return nil
	}
	line := x.line
	first, second := line.Of(ast.Run{From: line.Body.From, To: signs[0]}), line.Of(ast.Run{From: signs[0] + 1, To: signs[1]})
	fixes := []syntax.Fix{x.replace(compare.With(), line.Tokens[signs[1]].Span, "==")}
	if signs[1] == signs[0]+2 { // the two share the line until it is split, so that no row moves
		both := line.Of(ast.Run{From: signs[0] + 1, To: line.Body.To}) + "; " + first + " = " + second
		if !x.Binding().Positional && !x.Numbered() {
			both = strings.Replace(both, "; ", line.Of(line.Semicolon)+x.Newline()+line.Indent().Of(line.Text), 1)
		}
		if !x.Binding().Positional {
			fixes = append(fixes, x.replace(assignBoth.With(second, first), line.Span(line.Body), both))
		}
	}
	return fixes
}

// teach offers the lines that would read this line, and those for every form that the file leaves unread.
func (x fixer) teach() (fixes []syntax.Fix) {
	drafts := Suggest(x.File)
	for _, d := range drafts {
		if slices.Contains(d.Lines, x.number) {
			for _, directive := range d.Directives() {
				fixes = append(fixes, x.directive(directive)...)
			}
		}
	}
	if len(drafts) < 2 {
		return fixes
	}
	var lines []string
	for _, d := range drafts {
		lines = append(lines, d.Directives()[0])
	}
	at, inRC := x.AfterDirectives(), syntax.InRC(strings.Join(lines, "\n"))
	inRC.Title = teachAllInRC.With(len(drafts))
	inFile := syntax.Fix{Title: teachAll.With(len(drafts)), Unfinished: inRC.Unfinished}
	inFile.Edits = []syntax.TextEdit{{Range: syntax.Range{Start: at, End: at}, Text: strings.Join(lines, x.Newline()) + x.Newline()}}
	if x.isGenerated() {
		return append(fixes, inRC, inFile)
	}
	return append(fixes, inFile, inRC)
}
