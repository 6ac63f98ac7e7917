package navigate

import (
	"strings"

	"quad/analysis"
	"quad/analysis/quiz"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/internal/parallel"
	"quad/ir"
	"quad/ir/syntax"
)

var questionOpen = message.New("hover.question-open", "The analysis is hidden until the questions on this code are answered")

// shownRefusals is the most reasons why not that one hover gives.
const shownRefusals = 3

// Hover tells what is known at a place, the most particular first, and gives the range that it is about.
// It is "" where there is nothing to say.
func Hover(s *analysis.Snapshot, at syntax.Pos, markdown bool) (text string, about syntax.Range) {
	c := &card{markdown: markdown}
	c.Grow(512)
	proc, stmt, onCode := s.File.At(at.Line)
	p := procedureOf(s, proc)
	name, onName := nameAt(s.File, at)
	if veil := quiz.Check(s).Veil(proc); onCode && (veil.Control || veil.Data) {
		if !veil.Blocks {
			c.line(strong(p.NameOf(p.Graph().BlockOf(stmt))))
		}
		c.line(questionOpen.With())
		return c.String(), trimmedLine(s.File, at.Line)
	} else if veil.Control || veil.Data {
		return "", about
	}
	switch {
	case !onName:
		name.Range = trimmedLine(s.File, at.Line)
	case name.Kind == syntax.VariableToken && name.Var != ir.NoVar:
		procedureOf(s, name.Proc).describeVariable(c, name)
	case name.Kind == syntax.ProcedureToken && name.Proc >= 0:
		procedureOf(s, name.Proc).describeProcedure(c)
	case p.Sketch != nil && name.Stmt != ir.Nowhere:
		stmt = name.Stmt
	}
	switch {
	case onCode:
		p.describeStatement(c, stmt, at.Line)
	case c.Len() > 0:
	case !p.empty() && at.Line == p.Line(p.End())+1 && name.Range.Start == name.Range.End:
		p.describeExit(c)
	case proc > 0 && at.Line == s.File.Extent(proc).Start.Line:
		p.describeProcedure(c)
	case s.File.Directive(at.Line) != nil:
		d := s.File.Directive(at.Line)
		c.line(directiveHelp.With(code(d.Name+" "+d.Usage), d.Help.With()))
	}
	return c.String(), name.Range
}

// Prepare works out the facts that a hover near a line needs and findings do not.
func Prepare(s *analysis.Snapshot, line int) {
	p := procedureOf(s, ProcedureAt(s.File, line))
	work := []func(){func() { p.PostDom() }}
	if p.Sketch == nil {
		work = append([]func(){func() { p.Live() }, func() { p.SSA().Needed(ssa.None) }}, work...) // the longest first
	}
	parallel.For(len(work), func(i int) { work[i]() })
}

func trimmedLine(f *syntax.File, line int) syntax.Range {
	text := strings.TrimRight(f.Line(line), " \t")
	return syntax.Span{Start: len(text) - len(strings.TrimLeft(text, " \t")), End: len(text)}.On(line)
}

func (p procedure) describeStatement(c *card, s ir.Stmt, line int) {
	g := p.Graph()
	b := g.BlockOf(s)
	if !g.IsBlock(b) {
		p.describeExit(c)
		return
	}
	if p.Sketch == nil && p.Line(s) == line {
		if _, throws := p.Quads[s].Handler(); throws || p.Quads[s].Op.IsJump() && p.Quads[s].Target != ir.Nowhere {
			p.describeEdges(c, b)
		}
		reasons := p.snapshot.WhyNot(p.Index, s)
		for _, reason := range reasons[:min(len(reasons), shownRefusals)] {
			c.line(reason.Sentence())
		}
	}
	c.paragraph()
	p.describeBlock(c, b)
	c.paragraph()
	if p.Sketch != nil {
		p.describeEdges(c, b)
	}
	c.paragraph()
	if line == p.Line(p.End()) {
		p.describeExit(c)
	}
}

var (
	procedureSize = message.New("hover.procedure-size",
		"{statements} {statements|statement|statements}, {blocks} {blocks|block|blocks}, {loops} {loops|loop|loops}")
	openProcedure = message.New("hover.open-procedure", "It declares no parameters, so it shares all names but temporaries; {directive} declares them")
	directiveHelp = message.New("hover.directive", "{directive} {help}")
)

func (p procedure) describeProcedure(c *card) {
	c.line(code(p.Name+p.signature()), procedureSize.With(len(p.Quads), p.BlockCount(), int(p.Loops().Len()-1)))
	if p.Form == ir.Open {
		c.line(openProcedure.With(code(".params " + p.Name + " x y")))
	}
}
