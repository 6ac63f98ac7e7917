package analysis

import (
	"slices"
	"strings"

	"quad/analysis/cfg"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
)

// Text gives a reason about a procedure in the file's own names and numbers, ready to be worded in any language.
func (s *Snapshot) Text(proc int, why rule.Reason) message.Text { return s.resolve(proc, why.Text) }

// Say words a reason.
func (s *Snapshot) Say(proc int, why rule.Reason) string { return s.Text(proc, why).String() }

func (s *Snapshot) resolve(proc int, t message.Text) message.Text {
	args := make([]any, len(t.Args))
	for i, arg := range t.Args {
		if inner, isText := arg.(message.Text); isText {
			args[i] = s.resolve(proc, inner)
		} else {
			args[i] = s.spell(proc, arg)
		}
	}
	return message.Text{Message: t.Message, Args: args}
}

// spell words an argument of a reason as the file does.
func (s *Snapshot) spell(proc int, arg any) string {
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
	case rule.Formula:
		var text strings.Builder
		for _, part := range arg {
			text.WriteString(s.spell(proc, part))
		}
		return text.String()
	}
	return message.Plain(arg)
}

// WhyNot says, for each rewrite that nearly applies at a statement, which condition fails and where.
func (s *Snapshot) WhyNot(proc int, at ir.Stmt) []message.Text {
	c := s.Context(proc)
	var reasons []message.Text
	for _, r := range Rules {
		if !r.NearMisses || !r.Covers(c, at) {
			continue
		}
		if why := r.Explain(c, at); why.Near {
			reasons = append(reasons, s.Text(proc, why))
		}
	}
	return slices.CompactFunc(reasons, func(a, b message.Text) bool { return a.String() == b.String() })
}
