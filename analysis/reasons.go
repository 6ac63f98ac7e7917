package analysis

import (
	"fmt"
	"slices"
	"strings"

	"quad/analysis/cfg"
	"quad/analysis/opt"
	"quad/analysis/rule"
	"quad/ir"
)

// Say words a reason about a procedure in the file's own names and numbers.
func (s *Snapshot) Say(proc int, why rule.Reason) string {
	var text strings.Builder
	text.Grow(len(why.Format) + 12*len(why.Args))
	rest := why.Format
	for _, arg := range why.Args {
		var before string
		before, rest, _ = strings.Cut(rest, "%v")
		text.WriteString(before)
		text.WriteString(s.word(proc, arg))
	}
	text.WriteString(rest)
	return text.String()
}

func (s *Snapshot) word(proc int, arg any) string {
	p := s.Facts().Procs[proc]
	switch arg := arg.(type) {
	case ir.Var:
		return p.Vars[arg].Name
	case ir.Stmt:
		return s.File.PlaceOf(proc, arg)
	case cfg.Block:
		return p.Graph().Name(arg)
	case ir.Quad:
		return s.File.Spell(proc, arg)
	case rule.Expr:
		return s.File.SpellValue(proc, ir.Quad(arg))
	case ir.Operand:
		return s.File.SpellValue(proc, ir.Quad{Op: ir.Copy, A: arg})
	}
	return fmt.Sprint(arg)
}

// WhyNot says, for each rewrite that nearly applies at a statement, which condition fails and where.
func (s *Snapshot) WhyNot(proc int, at ir.Stmt) []string {
	c := s.Context(proc)
	var reasons []string
	for _, r := range opt.NearMisses {
		if r.Covers(c, at) {
			if why := r.Explain(c, at); why.Near {
				reasons = append(reasons, s.Say(proc, why))
			}
		}
	}
	return slices.Compact(reasons)
}
