package syntax

import (
	"slices"
	"strconv"
	"strings"
)

// The codes of problems. All but the last are errors.
const (
	CodeSyntax         = "syntax"
	CodeUndefinedLabel = "undefined-label"
	CodeDuplicateLabel = "duplicate-label"
	CodeCallMismatch   = "call-mismatch"
	CodeAmbiguous      = "ambiguous-notation"
	CodeUnusedLabel    = "unused-label"
)

// Problem is something that reading found wrong. [File.Fixes] gives its fixes.
type Problem struct {
	Range         Range
	Code, Message string
	Related       *Range // the first definition of a duplicate, or the procedure that a call does not match

	cause cause
	meant string // what the text of Range may be a slip for
}

// A fault is a problem as a unit keeps it: without columns, and with its lines counted within the unit.
type fault struct {
	line    int
	code    string
	name    string // of the part that is at fault; "" for the body
	message string // "" for a line that cannot be read, whose chunk says why
	related int    // a line, from 1
	cause   cause
}

// Past these, a file is taken for something else than quadruples, and a slip is no longer worth looking for.
const (
	manyErrors  = 20
	shownErrors = 5
	suggestions = 50
)

// HasErrors reports whether the file has a problem other than an unused label.
func (f *File) HasErrors() bool {
	b := f.bound()
	return len(b.strays) > 0 || slices.ContainsFunc(b.units, func(u unit) bool { return u.proc.Broken })
}

// Problems lists the errors and the unused labels, in the order of their lines.
func (f *File) Problems() []Problem {
	f.problemsOnce.Do(func() {
		faults, unread := f.bound().allFaults()
		var summary []Problem
		if unread > manyErrors && 2*unread > f.codeLines() {
			faults, summary = f.summarize(faults, unread)
		}
		problems := slices.Grow(f.directiveProblems(), len(faults)+len(summary))
		errors := 0
		for _, fault := range faults {
			if fault.code != CodeUnusedLabel {
				errors++
			}
			problems = append(problems, f.problemOf(fault, errors <= suggestions && fault.code != CodeUnusedLabel))
		}
		problems = append(problems, summary...)
		f.problems = problems
		slices.SortStableFunc(f.problems, func(x, y Problem) int { return x.Range.Start.Line - y.Range.Start.Line })
	})
	return f.problems
}

// allFaults gives those of all units with the file's lines, and counts the syntax errors among them.
func (b *binding) allFaults() (faults []fault, unread int) {
	faults = slices.Clone(b.strays)
	for i := range b.units {
		u := &b.units[i]
		for _, fault := range u.faults {
			if fault.line = u.lineOf(fault.line); fault.related > 0 {
				fault.related = u.lineOf(fault.related-1) + 1
			} else if proc, ok := b.byName[fault.name]; ok && (fault.code == CodeCallMismatch || fault.code == CodeDuplicateLabel) {
				fault.related = b.units[proc].runs[0].from + 1
			}
			if faults = append(faults, fault); fault.code == CodeSyntax {
				unread++
			}
		}
	}
	slices.SortStableFunc(faults, func(x, y fault) int { return x.line - y.line })
	return faults, unread
}

func (f *File) codeLines() (count int) {
	for p := range f.pieces(f.bound().code) {
		last := unknown
		for _, it := range p.ownItems() {
			if int(it.line) != last && it.isCode() && it.Kind != Close && it.Kind != Open {
				count, last = count+1, int(it.line)
			}
		}
	}
	return count
}

// summarize keeps the first few errors that differ, and puts one in the stead of all the others.
func (f *File) summarize(faults []fault, unread int) (kept []fault, summary []Problem) {
	var messages []string
	rest := unknown
	for i, fault := range faults {
		if fault.code != CodeSyntax {
			continue
		}
		if rest = i; len(kept) == shownErrors || i > 10*suggestions {
			break
		}
		if message := f.problemOf(fault, false).Message; !slices.Contains(messages, message) {
			kept, messages = append(kept, fault), append(messages, message)
		}
	}
	line := faults[rest].line
	return kept, []Problem{{
		Range: f.Shape(line).Body.On(line), Code: CodeSyntax,
		Message: strconv.Itoa(unread) + " of " + strconv.Itoa(f.codeLines()) + " lines cannot be read, and only the first errors are shown: " +
			"this file may not be quadruples, or may need .op lines for its operators",
	}}
}

func (f *File) directiveProblems() (problems []Problem) {
	for _, message := range f.settings.rcFlaws {
		problems = append(problems, Problem{Range: Span{0, len(f.line(0))}.On(0), Code: CodeSyntax, Message: message})
	}
	if len(f.settings.flaws) == 0 {
		return problems
	}
	for i, line := range f.directiveLines() {
		if flaw, bad := f.settings.flaws[i]; bad {
			problem := Problem{Range: flaw.On(line), Code: CodeSyntax, Message: flaw.message}
			if name := f.Shape(line).Parts[Name]; flaw.Span == name.Span {
				problem.meant = nearestDirective(name.Text)
			}
			problems = append(problems, problem)
		}
	}
	return problems
}

// problemOf gives a fault its columns and, for the first few, a guess at what was meant.
func (f *File) problemOf(fault fault, suggest bool) Problem {
	p := Problem{Code: fault.code, Message: fault.message, cause: fault.cause}
	if fault.message == "" {
		flaw := f.flawOn(fault.line)
		if p.Range, p.Message, p.cause = flaw.On(fault.line), flaw.message, flaw.cause; p.cause >= chained {
			p.Code = CodeAmbiguous
		}
	} else {
		p.Range = f.rangeOf(fault, fault.line)
	}
	if fault.related > 0 {
		first := f.rangeOf(fault, fault.related-1)
		p.Related = &first
	}
	if !suggest {
		return p
	}
	r := f.borrow(fault.line)
	defer readers.Put(r)
	if r.Kind == Broken && p.Code == CodeSyntax && r.pasted(f.line(fault.line)) != nil {
		p.Range, p.Message, p.cause = r.Body.On(fault.line), "a line holds one statement, and this one has several", tooMuch
	}
	p.meant = f.meant(p, fault, r)
	p.Message += didYouMean(p.meant)
	return p
}

// flawOn gives what is wrong with a line that cannot be read.
func (d *document) flawOn(line int) flaw {
	p := d.pieceAt(lines{line, line + 1})
	items := p.ownItems()
	return p.flaws[items[slices.IndexFunc(items, func(it item) bool { return it.Kind == Broken || it.Kind == Prose })].row]
}

func (f *File) rangeOf(fault fault, line int) Range {
	r := f.borrow(line)
	defer readers.Put(r)
	return r.spanOf(fault).On(line)
}

// spanOf finds the part of a line that a fault is about.
func (s *Shape) spanOf(fault fault) Span {
	if fault.code == CodeUndefinedLabel && !s.Parts[Target].Empty() {
		if s.Parts[Target].Core.Empty() {
			return s.Parts[Target].Span
		}
		return s.Parts[Target].Core
	}
	if fault.cause == slashes {
		return s.Comment
	}
	parts := append(append(append(make([]Part, 0, 12), s.Labels...), s.Number), s.Parts[:]...)
	if fault.code != CodeUnusedLabel && fault.code != CodeDuplicateLabel {
		slices.Reverse(parts)
	}
	for _, entry := range s.List {
		parts = append(parts, entry.Part)
	}
	for _, p := range parts {
		if p.Text == fault.name && !p.Core.Empty() && p.Form != Quoted && p.Form != Constant {
			return p.Core
		}
	}
	return s.Body
}

// meant gives the label or the operator that the text at fault may be a slip for.
func (f *File) meant(p Problem, fault fault, r *reader) string {
	switch {
	case p.Code == CodeUndefinedLabel && fault.name != "" && !isDigit(fault.name[0]):
		proc, _, _ := f.bound().unitAt(fault.line)
		labels := f.Program().Procedures[proc].Labels
		return nearest(fault.name, func(yield func(string) bool) {
			for _, used := range [...]bool{false, true} { // one that no jump names is the likelier
				for _, label := range labels {
					if label.Used == used {
						yield(label.Name)
					}
				}
			}
		})
	case p.cause == unknownOperator && strings.HasPrefix(p.Message, "unknown operator") && len(r.Cells) > 0:
		if word := r.text[r.Cells[0].from:r.Cells[0].to]; r.rowsOf(word) == nil {
			return r.rows.nearest(word)
		}
	}
	return ""
}

func didYouMean(word string) string {
	if word == "" {
		return ""
	}
	return "; did you mean " + quote(word) + "?"
}
