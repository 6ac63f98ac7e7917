package analysis

import (
	"strconv"
	"strings"

	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/build"
	"quad/ir/syntax"
)

// Diagnostic is a finding as it is shown.
type Diagnostic struct {
	Range       syntax.Range
	Severity    rule.Severity
	Code        string
	Message     string
	Related     *syntax.Range // the other place that the message names
	Unnecessary bool
}

// Describe gives a finding its words and its range.
func (s *Snapshot) Describe(f Finding) Diagnostic {
	if f.check == isProblem {
		p := &s.findings().problems[f.proc]
		return Diagnostic{p.Range, f.Severity, p.Code, p.Message.String(), p.Related, p.Code == syntax.CodeUnusedLabel}
	}
	kind, e, unit := Checks[f.check].Finding, s.explanation(f), &s.File.Binding().Units[f.proc]
	rangeOf := func(at columns) syntax.Range {
		return syntax.Span{Start: int(at.start), End: int(at.end)}.On(unit.LineOf(int(at.line)))
	}
	d := Diagnostic{Severity: f.Severity, Code: kind.Code, Message: e.message(unit), Unnecessary: kind.Unnecessary}
	d.Range = syntax.Range{Start: rangeOf(e.first).Start, End: rangeOf(e.last).End}
	if e.related {
		d.Related = new(rangeOf(e.other))
	}
	return d
}

// explanation is the part of a diagnostic that holds wherever its procedure stands, and so outlasts edits elsewhere.
type explanation struct {
	habits             syntax.Habits // by which its code is spelled
	language           *message.Language
	said               string // the message without its line numbers
	gaps               []gap
	first, last, other columns
	related            bool // other is set
}

// ownLine is a line as its procedure counts it.
type ownLine int32

// gap is where a line number goes in a message.
type gap struct {
	at   int32
	line ownLine
}

// columns is where a statement stands.
type columns struct {
	line       ownLine
	start, end int32
}

func (e *explanation) message(u *build.Unit) string {
	if e.gaps == nil {
		return e.said
	}
	var said strings.Builder
	var digits [10]byte
	var from int32
	said.Grow(len(e.said) + len(digits)*len(e.gaps))
	for _, g := range e.gaps {
		said.WriteString(e.said[from:g.at])
		said.Write(strconv.AppendInt(digits[:0], int64(u.LineOf(int(g.line))+1), 10))
		from = g.at
	}
	said.WriteString(e.said[from:])
	return said.String()
}

func (s *Snapshot) explanation(f Finding) *explanation {
	proc, p := int(f.proc), (*s.procs.Load())[f.proc]
	v := p.checked.Load()
	kept := &v.explanations[f.index]
	if e := kept.Load(); e != nil && e.habits == s.File.Habits() && e.language == message.Current() {
		return e
	}
	var g grounds
	if v.grounds != nil {
		g = v.grounds[f.index]
	} else {
		g = groundsOf(Checks[f.check], rule.Context{Proc: p.Proc}, f.stmt)
	}
	e := &explanation{habits: s.File.Habits(), language: message.Current(), first: s.columnsOf(proc, f.stmt)}
	e.last = e.first
	if g.last != f.stmt {
		e.last = s.columnsOf(proc, g.last)
	}
	if other := g.why.Place(); other != ir.Nowhere {
		e.other, e.related = s.columnsOf(proc, other), true
	}
	if s.word(e, proc, g.why.Text) {
		kept.Store(e)
	}
	return e
}

var onSomeLine = syntax.OnLine.With(nil)

// word gives an explanation its message, and reports whether that holds wherever the procedure stands.
func (s *Snapshot) word(e *explanation, proc int, why message.Text) (lasts bool) {
	var said strings.Builder
	lasts = true
	why.Write(&said, func(arg any) {
		switch arg := arg.(type) {
		case ir.Quad:
			lasts = lasts && !arg.Op.IsJump() // its target may be spelled as a line
		case ir.Stmt:
			if s.File.NumberOf(proc, arg) == "" {
				onSomeLine.Write(&said, func(any) {
					e.gaps = append(e.gaps, gap{int32(said.Len()), s.ownLine(s.File.LineOf(proc, arg))})
				})
				return
			}
		}
		said.WriteString(s.spell(proc, arg))
	})
	e.said = said.String()
	return lasts
}

func (s *Snapshot) columnsOf(proc int, at ir.Stmt) columns {
	r := s.File.RangeOf(proc, at)
	return columns{s.ownLine(r.Start.Line), int32(r.Start.Col), int32(r.End.Col)}
}

func (s *Snapshot) ownLine(line int) ownLine {
	_, own, _ := s.File.Binding().UnitAt(line)
	return ownLine(own)
}

// Diagnostics describes every finding, in order.
func (s *Snapshot) Diagnostics() []Diagnostic {
	all := make([]Diagnostic, len(s.Findings()))
	for i, f := range s.InOrder() {
		all[i] = s.Describe(f)
	}
	return all
}
