package syntax

import (
	"slices"
	"strings"

	"quad/internal/message"
	"quad/internal/spelling"
	"quad/ir/ast"
	"quad/ir/build"
	"quad/ir/dialect"
	"quad/ir/parse"
	"quad/ir/reading"
	"quad/ir/token"
)

// The codes of problems.
const (
	CodeSyntax         = build.CodeSyntax
	CodeUndefinedLabel = build.CodeUndefinedLabel
	CodeDuplicateLabel = build.CodeDuplicateLabel
	CodeCallMismatch   = build.CodeCallMismatch
	CodeAmbiguous      = build.CodeAmbiguous
	CodeUnknownName    = build.CodeUnknownName
	CodeUnusedLabel    = build.CodeUnusedLabel
	CodeCompound       = build.CodeCompound
	CodePhiMismatch    = build.CodePhiMismatch
	CodeOpenTarget     = build.CodeOpenTarget
	CodeUnknownCode    = "unknown-code"
)

// Codes lists them.
var Codes = []string{
	CodeSyntax, CodeUndefinedLabel, CodeDuplicateLabel, CodeCallMismatch, CodeAmbiguous, CodeUnknownName, CodeUnusedLabel, CodeCompound, CodeUnknownCode,
	CodePhiMismatch, CodeOpenTarget,
}

// Problem is something that reading found wrong, or worth a hint. Package fix has its fixes.
type Problem struct {
	Range   Range
	Code    string
	Message message.Text
	Related *Range // the first definition of a duplicate, or the procedure that a call does not match

	Meant   string   // what the text of Range may be a slip for
	Answers []string // the directives that would settle it
	Cause   reading.Cause
	Foreign bool // it stands for all the lines that cannot be read
}

// IsError reports whether the problem keeps some procedure from being analysed.
func (p *Problem) IsError() bool { return build.IsError(p.Code) && p.Code != CodeUnknownCode }

// HasErrors reports whether some problem is an error.
func (f *File) HasErrors() bool { return f.Binding().HasErrors() }

// Problems lists the errors and the hints of the text, in the order of their lines.
func (f *File) Problems() []Problem { return f.problems() }

// suggestions bounds the errors for which a slip is looked for.
const suggestions = 50

var (
	meantWord   = message.New("problem.did-you-mean", "{problem}; did you mean '{word}'?")
	inRC        = message.New("problem.in-rc", "line {line} of .quadrc: {problem}")
	inOption    = message.New("problem.in-option", "in an option or a setting: {problem}")
	proseInCode = message.New("syntax.prose", "expected a statement; text among the code needs '//' before it")
	several     = message.New("syntax.several", "this line seems to hold several statements: split it, or write '//' before a comment")
	foreign     = message.New("syntax.foreign", "{unread} of {lines} lines cannot be read, so nothing is analysed: this file may not be quadruples, or its forms may need teaching ('quad dialects --suggest' drafts the lines); the first is this one: {problem}")
)

func didYouMean(problem message.Text, word string) message.Text {
	if word == "" {
		return problem
	}
	return meantWord.With(problem, word)
}

func (f *File) findProblems() (problems []Problem) {
	b := f.Binding()
	for _, flaw := range b.Flaws {
		p := Problem{Range: b.Place(flaw.Origin, flaw.Word), Code: CodeSyntax, Message: didYouMean(flaw.Message, flaw.Meant), Meant: flaw.Meant}
		if flaw.OfName {
			p.Code = CodeUnknownName
		}
		problems = append(problems, elsewhere(p, flaw.Origin))
	}
	faults, errors := b.Faults(), 0
	if unread, lines, is := b.Foreign(); is {
		p := f.problemOf(faults[slices.IndexFunc(faults, func(fault build.Fault) bool { return fault.Code == CodeSyntax })], false)
		p.Code, p.Message, p.Foreign = CodeSyntax, foreign.With(unread, lines, p.Message), true
		faults, problems = nil, append(problems, p)
	}
	for _, fault := range faults {
		if build.IsError(fault.Code) {
			errors++
		}
		problems = append(problems, f.problemOf(fault, errors <= suggestions && build.IsError(fault.Code)))
	}
	slices.SortStableFunc(problems, func(x, y Problem) int { return x.Range.Start.Line - y.Range.Start.Line })
	return problems
}

// elsewhere says where a directive stands that the file does not hold.
func elsewhere(p Problem, origin dialect.Origin) Problem {
	switch origin.Source {
	case dialect.RC:
		p.Message, p.Meant = inRC.With(origin.Index+1, p.Message), ""
	case dialect.Option:
		p.Message, p.Meant = inOption.With(p.Message), ""
	}
	return p
}

// problemOf gives a fault its columns and, for the first few, a guess at what was meant.
func (f *File) problemOf(fault build.Fault, suggest bool) Problem {
	line := f.Read(fault.Line)
	p := Problem{Range: spanOf(line, fault).On(fault.Line), Code: fault.Code, Message: fault.Message, Answers: fault.Answers, Cause: fault.Cause}
	if fault.Related > 0 {
		p.Related = new(spanOf(f.Read(fault.Related-1), fault).On(fault.Related - 1))
	}
	switch {
	case fault.Message.Empty():
		f.unread(&p, line, suggest)
	case !suggest:
	case fault.Cause == reading.UnknownWord:
		p.Meant = f.nearestWord(line.Tokens[line.Stmts[0].Name.Token].Text)
	case p.Code == CodeUndefinedLabel && fault.Name != "" && !token.IsWhole(fault.Name[:1]):
		p.Meant = f.nearestLabel(fault)
	}
	p.Message = didYouMean(p.Message, p.Meant)
	return p
}

// unread says why a line cannot be read.
func (f *File) unread(p *Problem, line *parse.Line, suggest bool) {
	b, number, flaw := f.Binding(), p.Range.Start.Line, line.Flaw
	p.Range, p.Message = line.Span(flaw.Run).On(number), line.Say(flaw.Message)
	switch first := &line.Tokens[line.Body.From]; {
	case flaw.Cause == ast.Chained:
		p.Code = CodeAmbiguous
	case flaw.Cause > ast.Chained:
	case line.Body.From == 0 && strings.HasPrefix(first.Text, ".") && first.Kind == token.Name && flaw.Cause == ast.UnknownOperator:
		unknown := dialect.Unknown(line.Text)
		p.Range, p.Message, p.Meant = dialect.Place(line.Text, unknown.Word).On(number), unknown.Message, unknown.Meant
	case b.IsProse(number) && (flaw.Cause != ast.UnknownOperator || len(line.Tokens) > 4):
		p.Range, p.Message = line.Span(ast.Run{To: line.Body.To}).On(number), proseInCode.With()
	case !suggest:
	case f.Pasted(line) != nil:
		p.Range, p.Message = line.Span(line.Body).On(number), several.With()
	case flaw.Cause == ast.Expected && line.Tokens[flaw.From].Kind == token.Name:
		p.Meant = f.nearestKeyword(line, flaw.Run)
	case flaw.Cause == ast.UnknownOperator && line.Tokens[flaw.From].Kind == token.Name:
		p.Meant = f.nearestWord(line.Of(flaw.Run))
	}
}

func (f *File) nearestWord(word string) string {
	if meant := f.Binding().NearestWord(word); !strings.EqualFold(meant, word) {
		return meant
	}
	return ""
}

// nearestKeyword gives the word that a name within a line is a slip for, if the line reads with that word.
func (f *File) nearestKeyword(line *parse.Line, name ast.Run) string {
	at, meant := line.Span(name), f.nearestWord(line.Of(name))
	if meant == "" || f.Binding().Read(line.Text[:at.Start]+meant+line.Text[at.End:]).Flaw != nil {
		return ""
	}
	return meant
}

func (f *File) nearestLabel(fault build.Fault) string {
	proc, _, _ := f.Binding().UnitAt(fault.Line)
	labels := f.Program().Procedures[proc].Labels
	return spelling.Nearest(fault.Name, func(yield func(string) bool) {
		for _, used := range [...]bool{false, true} { // one that no jump names is the likelier
			for _, label := range labels {
				if label.Used == used && !yield(label.Name) {
					return
				}
			}
		}
	})
}

// spanOf finds the part of a line that a fault is about.
func spanOf(line *parse.Line, fault build.Fault) Span {
	if fault.Cause == reading.Slashes {
		return line.Comment()
	}
	for _, s := range line.Stmts {
		blank := s.Target.Run
		if line.Row != nil && line.Row.Cells[len(line.Row.Cells)-1].Blank {
			blank = line.Row.Cells[len(line.Row.Cells)-1].Run
		}
		if fault.Code == CodeUndefinedLabel && s.Target.Kind == ast.Blank && !blank.Empty() {
			return line.Span(blank)
		}
	}
	margins := fault.Code == CodeUnusedLabel || fault.Code == CodeDuplicateLabel
	for i := range line.Tokens {
		if !margins {
			i = len(line.Tokens) - 1 - i
		}
		if t := &line.Tokens[i]; fault.Name != "" && t.Text == fault.Name && t.Kind != token.String && t.Kind != token.Divisor {
			return t.Span
		}
	}
	if !line.Body.Empty() && len(line.Literals) > 0 && fault.Name != "" && line.Of(line.Literals[0]) == fault.Name {
		return line.Span(line.Literals[0])
	}
	return line.Span(line.Body)
}

// PastLimit reports whether a problem is on a line that is refused for its length or its depth of brackets.
func (f *File) PastLimit(p Problem) bool {
	flaw := f.Read(p.Range.Start.Line).Flaw
	return p.Code == CodeSyntax && flaw != nil && flaw.Cause == ast.Limit
}
