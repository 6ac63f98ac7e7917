package opt

import (
	"slices"

	"quad/analysis/facts"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/ir"
)

// Formula says what kind of induction variable a value is, and how it moves. It is empty for any other value.
func Formula(c rule.Context, v ssa.Value) rule.Reason {
	form := c.SSA()
	if v == ssa.None {
		return rule.Reason{}
	}
	if counter := c.CounterOf(c.Loops().Of(form.Block(v)), form.Var(v)); counter != nil && slices.Contains(counter.Values, v) {
		return counterFormula(c, counter)
	}
	if s := form.Stmt(v); s != ir.Nowhere {
		if counter, d := c.DerivedAt(s); d != nil {
			return derivedFormula(c, counter, d)
		}
	}
	return rule.Reason{}
}

// stepsNamed is how many of a counter's steps its formula lists.
const stepsNamed = 3

func counterFormula(c rule.Context, counter *facts.Counter) rule.Reason {
	says := rule.Because("%v is a basic induction variable of the loop at %v: it ", counter.Var, c.Loops().Loops[counter.Loop].Header)
	say := func(format string, args ...any) {
		says.Format, says.Args = says.Format+format, append(says.Args, args...)
	}
	if start, ok := c.Values().Of(c.Entering(counter)).Const(); ok && start.Finite() {
		say("starts at %v and ", ir.Const(start))
	}
	for i, step := range counter.Steps[:min(len(counter.Steps), stepsNamed)] {
		if i > 0 {
			say(", ")
		}
		q := positively(c.Numbers, ir.Quad{Op: c.Quads[step.Sum].Op, B: step.By})
		if q.Op == ir.Sub {
			say("goes down by %v at %v", q.B, step.At)
		} else {
			say("goes up by %v at %v", q.B, step.At)
		}
	}
	if more := len(counter.Steps) - stepsNamed; more > 0 {
		say(", and has %v more steps", more)
	}
	if twin, ok := leadingTwin(c, counter); ok {
		say("; %v = ", counter.Var)
		if twin.factor != 1 {
			say("%v*", twin.factor)
		}
		if say("%v", twin.of.Var); twin.offset > 0 {
			say(" + %v", twin.offset)
		} else if twin.offset < 0 {
			say(" - %v", -twin.offset)
		}
	}
	return says
}

// leadingTwin gives a counter as the stand-in of another, of which it is a plain multiple at the start of each round.
func leadingTwin(c rule.Context, counter *facts.Counter) (standIn, bool) {
	all := c.Counters(counter.Loop)
	for _, leader := range all[:min(len(all), twinsTried)] {
		if in, ok := asTwin(c, leader, counter); ok && in.plain && in.exact(c) {
			return in, true
		}
	}
	return standIn{}, false
}

func derivedFormula(c rule.Context, counter *facts.Counter, d *facts.Derived) rule.Reason {
	format, args, isSum := "%v", []any{counter.Var}, false
	for _, link := range d.Chain() {
		op := c.Quads[link.At].Op
		if op == ir.Copy {
			continue
		}
		if isSum && op != ir.Add && (op != ir.Sub || link.Slot == 1) {
			format = "(" + format + ")"
		}
		switch isSum = op == ir.Add || op == ir.Sub; {
		case op == ir.Neg:
			format, isSum = "-"+format, true
		case !isSum:
			format, args = "%v*"+format, slices.Insert(args, 0, any(link.Multiplier(c.Proc)))
		case link.Slot == 1:
			format, args = "%v "+op.String()+" "+format, slices.Insert(args, 0, any(link.Other))
		default:
			format, args = format+" "+op.String()+" %v", append(args, link.Other)
		}
	}
	args = slices.Concat([]any{c.Quads[d.At].Dst}, args, []any{c.Loops().Loops[counter.Loop].Header})
	return rule.Because("%v = "+format+", a derived induction variable of the loop at %v", args...)
}
