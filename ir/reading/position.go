package reading

import (
	"slices"
	"strconv"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/parse"
)

var (
	firstAsked   = message.New("ambiguous.first", "the statements have no numbers, so {target} depends on where the count starts")
	firstOnly    = message.New("reading.first-only", "the count of statements starts at {first}, since only then does every target exist")
	firstLikely  = message.New("reading.first-likely", "the count of statements starts at {first}, since otherwise the jumps leave much code unreachable")
	usualFirsts  = [...]int{1, 0, 100}
	clearlyFewer = 3 // unreachable statements, for one start to be taken without asking
)

// Rows counts the rows of a line, which are what jumps name in a file without numbers.
func Rows(form *parse.Form) (rows int) {
	for i := range form.Stmts {
		if form.Stmts[i].Row {
			rows++
		}
	}
	return rows
}

// IsNumberedBlock reports whether a statement is the label of a block such as [x := 1]^3.
func IsNumberedBlock(s *ast.Stmt) bool { return s.Kind == ast.Labelled && s.Name.Kind == ast.Numeral }

// chooseFirst settles the position of the first row, in a file whose jumps name numbers that its statements lack.
func (r *Reading) chooseFirst() {
	for form := range r.Used() {
		r.Numbered = r.Numbered || form.Number.Kind != ast.Absent && form.Flaw == nil
	}
	r.Positional = !r.Numbered && r.Has(func(s *ast.Stmt) bool { return s.Target.Kind == ast.Numeral }) && !r.Has(IsNumberedBlock)
	if first, err := strconv.Atoi(r.Dialect.Value(".first")); !r.Positional || err == nil {
		r.First = first
		return
	}
	p := r.positions()
	firsts := slices.DeleteFunc(slices.Clone(usualFirsts[:]), func(first int) bool { return p.least < first || first+p.rows < p.most })
	slices.SortStableFunc(firsts, func(a, b int) int { return p.unreachable(a) - p.unreachable(b) })
	r.First = append(firsts, 1)[0]
	d := Decision{Topic: ".first", Directive: ".first " + strconv.Itoa(r.First), Line: p.line, Word: p.word, Why: firstOnly.With(r.First)}
	switch {
	case len(firsts) == 0:
		d.Quiet = true
	case len(firsts) == 1:
	case p.unreachable(r.First)+clearlyFewer <= p.unreachable(firsts[1]) && 3*p.unreachable(r.First) <= p.unreachable(firsts[1]):
		d.Why = firstLikely.With(r.First)
	default:
		for _, first := range firsts {
			d.Answers = append(d.Answers, ".first "+strconv.Itoa(first))
		}
		d.Why, r.Open = firstAsked.With(p.word), r.Open|OfPosition
	}
	r.decide(d)
}

// positions is what the jumps of a file without numbers name.
type positions struct {
	rows, least, most int
	targets           map[int]bool
	afterGoto         []int // the rows, from 0, that only a jump can reach
	line              int   // of the first such jump
	word              string
}

func (r *Reading) positions() *positions {
	p := &positions{targets: map[int]bool{}, line: -1}
	stopped := false
	for l := range r.Lines(r.Code...) {
		form := r.Forms[l.Shape]
		for i := range form.Stmts {
			s := &form.Stmts[i]
			if s.Row {
				if stopped && len(p.afterGoto) < sampled {
					p.afterGoto = append(p.afterGoto, p.rows)
				}
				p.rows++
			}
			stopped = s.Op == ir.Goto
			if s.Target.Kind != ast.Numeral {
				continue
			}
			word := r.Spelling(&s.Target, l.Refs)
			n, _ := strconv.Atoi(word)
			if p.line < 0 {
				p.line, p.word, p.least = l.Index, word, n
			}
			p.least, p.most = min(p.least, n), max(p.most, n)
			if len(p.targets) < 4*sampled {
				p.targets[n] = true
			}
		}
	}
	return p
}

func (p *positions) unreachable(first int) (count int) {
	for _, row := range p.afterGoto {
		if !p.targets[first+row] {
			count++
		}
	}
	return count
}
