// Package quiz checks the answers on the lines that start with a question mark, sets such questions, and marks
// what students hand in. Whatever has a name in a report can be asked.
package quiz

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quad/analysis"
	"quad/analysis/cfg"
	"quad/analysis/limits"
	"quad/analysis/report"
	"quad/analysis/report/markup"
	"quad/analysis/report/model"
	"quad/analysis/report/named"
	"quad/analysis/report/topic"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir/syntax"
)

var (
	noAnswer     = message.New("quiz.unanswered", "{question} has no answer yet")
	noSuchSet    = message.New("quiz.no-set", `there is no set "{name}" to ask for; there are {names}`)
	noSubject    = message.New("quiz.no-subject", "{question} cannot be asked here; try {questions}")
	brokenCode   = message.New("quiz.broken", "questions are not checked while the program has errors")
	tooLargeCode = message.New("quiz.too-large", "questions are checked in procedures of up to {most} statements")
)

// Question is a line that asks, with the verdict on its answer.
type Question struct {
	Line int
	Proc int
	Verdict
	written
	*cell // nil if there is no such set
}

// Verdict is what became of an answer.
type Verdict struct {
	Code string       // of its finding; "" if it is right
	Why  message.Text // it is not right
	Path []cfg.Block  // that shows it, if one does
}

// cell is something that can be asked.
type cell struct {
	model.Question
	of    *procedure
	topic *topic.Topic
}

// procedure finds the cells of one procedure's report.
type procedure struct {
	named.Facts
	answers *report.Answers
	cells   map[string]*cell // by name and subject, of the topics that were looked at
	listed  []*cell
	unseen  []*topic.Topic
	index   *index
}

func newProcedure(snap *analysis.Snapshot, p named.Facts) *procedure {
	return &procedure{Facts: p, answers: report.NewAnswers(snap, p.Index), cells: map[string]*cell{}, unseen: topic.All()}
}

func (p *procedure) cellsOf(t *topic.Topic) (cells []*cell) {
	for q := range p.answers.Questions(t) {
		cells = append(cells, &cell{q, p, t})
	}
	return cells
}

func (p *procedure) find(w written) (*cell, message.Text) {
	switch {
	case p.Broken:
		return nil, brokenCode.With()
	case p.End() > limits.SolvedStatements:
		return nil, tooLargeCode.With(limits.SolvedStatements)
	}
	w.proc = ""
	for ; p.cells[w.id()] == nil && len(p.unseen) > 0; p.unseen = p.unseen[1:] {
		for _, c := range p.cellsOf(p.unseen[0]) {
			switch old := p.cells[c.id()]; {
			case old == nil:
				p.cells[c.id()], p.listed = c, append(p.listed, c)
			case old.topic == c.topic && !c.looksBack(): // a line may hold several statements
				*old = *c
			}
		}
	}
	if c := p.cells[w.id()]; c != nil {
		return c, message.Text{}
	}
	var names, others []string
	for _, c := range p.listed {
		if strings.EqualFold(c.id(), w.id()) {
			return c, message.Text{}
		}
		if word(c.Name) == word(w.name) {
			others = append(others, c.String())
		} else if !slices.Contains(names, c.Name) {
			names = append(names, c.Name)
		}
	}
	if others == nil {
		return nil, noSuchSet.With(shown(w.name), strings.Join(names, ", "))
	}
	return nil, noSubject.With(shown(w.question), markup.SomeOf(others))
}

// looksBack reports whether a question about a line means its first statement, and not its last.
func (c *cell) looksBack() bool { return strings.HasSuffix(c.Name, "-in") || c.Name == "ud" }

func (c *cell) id() string { return read(c.String()).id() }

// String writes the question.
func (c *cell) String() string {
	if c.Subject == nil {
		return c.Name
	}
	return c.Name + "(" + spell(c.Subject) + ")"
}

// Key writes the right answer.
func (c *cell) Key() string {
	if list, ok := c.Answer().(model.List); ok {
		return spell(model.Set(list))
	}
	return spell(c.Answer())
}

// spell writes a value as it is easiest to type, and alike in every language, since it goes into the file.
func spell(v model.Value) string {
	switch v := v.(type) {
	case nil:
		return "none"
	case *message.Message:
		return v.With().In(message.English)
	case message.Text:
		return v.Message.With(markup.Each(v.Args, inEnglish)...).In(message.English)
	case model.Term:
		return v.ID
	case model.Flag:
		return map[model.Flag]string{true: "yes", false: "no"}[v]
	case model.Place:
		return strings.Trim(fmt.Sprint(inEnglish(v)), "()")
	case model.Edge:
		return spell(v.From) + " -> " + spell(v.To)
	case model.List:
		return strings.Join(markup.Each(v, spell), ", ")
	case model.Set:
		return "{" + spell(model.List(v)) + "}"
	}
	return v.String()
}

// inEnglish gives a place that is named by its line in English, and leaves all else.
func inEnglish(value any) any {
	if place, ok := value.(model.Place); ok && place.Label == syntax.PlaceOfLine(place.Line-1) {
		return "line " + strconv.Itoa(place.Line) // not a message: a word of the questions' own
	}
	return value
}

// shown makes a student's text fit for a message.
func shown(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return markup.Printable(text)
}

// Sheet is the questions of a file, in order. It is not safe for concurrent use.
type Sheet []*Question

// Check judges the answers in a file. A question is about the procedure that it names, or else the one at its line.
func Check(snap *analysis.Snapshot) Sheet {
	var sheet Sheet
	procs := map[int]*procedure{}
	for _, line := range snap.File.Questions() {
		q := &Question{Line: line, written: read(snap.File.Line(line)), Verdict: Verdict{Code: analysis.CodeUnknownQuestion}}
		sheet = append(sheet, q)
		chosen, err := named.Choose(snap, q.proc, &line)
		if err != nil {
			q.Why, _ = err.(message.Text) //nolint:errorlint // it is not wrapped
			continue
		}
		q.Proc = chosen[0].Index
		if procs[q.Proc] == nil {
			procs[q.Proc] = newProcedure(snap, chosen[0])
		}
		q.cell, q.Why = procs[q.Proc].find(q.written)
		if q.cell != nil {
			q.Verdict = q.judge(q.answer, 0)
		}
	}
	return sheet
}

// At gives the question on a line, or nil.
func (s Sheet) At(line int) *Question {
	if i := slices.IndexFunc(s, func(q *Question) bool { return q.Line == line }); i >= 0 {
		return s[i]
	}
	return nil
}

// End is the place after the answer.
func (q *Question) End() syntax.Pos { return syntax.Pos{Line: q.Line, Col: q.end} }

// Open reports whether the question still waits for its right answer.
func (q *Question) Open() bool { return q.cell != nil && q.Code != "" }

// Reveal puts the right answer in place of the student's.
func (q *Question) Reveal() syntax.TextEdit {
	return syntax.TextEdit{Range: syntax.Span{Start: q.equals, End: q.end}.On(q.Line), Text: " = " + q.Key()}
}

// Diagnostics gives a finding for each question that is not answered rightly, unless the file silences it.
func (s Sheet) Diagnostics(file *syntax.File) (found []analysis.Diagnostic) {
	for _, q := range s {
		d := analysis.Diagnostic{Range: syntax.Span{Start: q.start, End: q.end}.On(q.Line), Severity: rule.Warning, Code: q.Code, Message: q.Why.String()}
		if q.Code == analysis.CodeUnanswered {
			d.Severity = rule.Hint
		}
		if q.Code != "" && !file.Silenced(q.Code, q.Line) {
			found = append(found, d)
		}
	}
	return found
}

// Veil is what an editor must keep to itself about a procedure. Facts of one sort lead to each other, so they go together.
type Veil struct {
	Blocks  bool // where they begin
	Edges   bool
	Control bool // dominators, loops and the like
	Data    bool
}

// Veil covers the answers to a procedure's open questions.
func (s Sheet) Veil(proc int) (v Veil) {
	for _, q := range s {
		if q.Open() && q.Proc == proc {
			v.Blocks = v.Blocks || q.Name == "leaders" || q.Name == "block"
			v.Edges = v.Edges || q.topic.Name == "blocks"
			v.Control, v.Data = v.Control || !q.topic.NeedsCode, v.Data || q.topic.NeedsCode
		}
	}
	return v
}

// telling says of each finding that may give an answer away whether that is one of data flow.
var telling = map[string]bool{
	"dead-assignment": true, "common-subexpression": true, "constant-expression": true, "constant-condition": true,
	"unreachable-block": false, "irreducible-loop": false, "loop-invariant": false,
}

// Withhold gives the findings but for those that would answer an open question.
func (s Sheet) Withhold(snap *analysis.Snapshot, findings []analysis.Finding) []analysis.Finding {
	if len(s) == 0 {
		return findings
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f analysis.Finding) bool {
		data, tells := telling[snap.Code(f)]
		proc, _, _ := snap.File.At(int(f.Line))
		return tells && (data && s.Veil(proc).Data || !data && s.Veil(proc).Control)
	})
}
