package induction

import (
	"slices"

	"quad/analysis/facts"
	"quad/analysis/limits"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/message"
	"quad/ir"
)

// Formula says what kind of induction variable a value is, and how it moves. It is empty for any other value.
func Formula(c rule.Context, v ssa.Value) rule.Reason {
	chains := c.SSA()
	if v == ssa.None {
		return rule.Reason{}
	}
	if counter := c.CounterOf(c.Loops().Of(chains.Block(v)), chains.Var(v)); counter != nil && slices.Contains(counter.Values, v) {
		return counterFormula(c, counter)
	}
	if s := chains.Stmt(v); s != ir.Nowhere {
		if counter, d := c.DerivedAt(s); d != nil {
			return derivedFormula(c, counter, d)
		}
	}
	return rule.Reason{}
}

// stepsNamed is how many of a counter's steps its formula lists.
const stepsNamed = 3

var (
	formulaBasic    = message.New("formula.basic", "{x} is a basic induction variable of the loop at {header}: {moves}")
	formulaDerived  = message.New("formula.derived", "{x} = {formula}, a derived induction variable of the loop at {header}")
	formulaUp       = message.New("formula.up", "it goes up by {amount} at {place}")
	formulaDown     = message.New("formula.down", "it goes down by {amount} at {place}")
	formulaUpFrom   = message.New("formula.up-from", "it starts at {start} and goes up by {amount} at {place}")
	formulaDownFrom = message.New("formula.down-from", "it starts at {start} and goes down by {amount} at {place}")
	formulaMore     = message.New("formula.more", "it has {n} more {n|step|steps}")
	formulaBoth     = message.New("formula.both", "{first}; {second}")
)

func counterFormula(c rule.Context, counter *facts.Counter) rule.Reason {
	moves := stepFormula(c, counter.Steps[0], c.Entering(counter))
	for _, step := range counter.Steps[1:min(len(counter.Steps), stepsNamed)] {
		moves = formulaBoth.With(moves, stepFormula(c, step, ssa.None))
	}
	if more := len(counter.Steps) - stepsNamed; more > 0 {
		moves = formulaBoth.With(moves, formulaMore.With(more))
	}
	if twin, ok := leadingTwin(c, counter); ok {
		moves = formulaBoth.With(moves, twinFormula(twin))
	}
	return rule.Because(formulaBasic, counter.Var, c.Loop(counter.Loop).Header, moves)
}

// stepFormula says what a step does, and names the value that it starts from if that is a constant.
func stepFormula(c rule.Context, step facts.Step, from ssa.Value) message.Text {
	q := positively(c.Numbers, ir.Quad{Op: c.Quads[step.Sum].Op, B: step.By})
	plain, withStart := formulaUp, formulaUpFrom
	if q.Op == ir.Sub {
		plain, withStart = formulaDown, formulaDownFrom
	}
	if start, ok := c.Values().Of(from).Const(); ok && start.Finite() {
		return withStart.With(ir.Const(start), q.B, step.At)
	}
	return plain.With(q.B, step.At)
}

func twinFormula(in standIn) rule.Formula {
	formula := rule.Formula{in.twin.Var, " = "}
	if in.factor != 1 {
		formula = append(formula, in.factor, "*")
	}
	formula = append(formula, in.of.Var)
	switch {
	case in.offset > 0:
		return append(formula, " + ", in.offset)
	case in.offset < 0:
		return append(formula, " - ", -in.offset)
	}
	return formula
}

// leadingTwin gives a counter as the stand-in of another, of which it is a plain multiple at the start of each round.
func leadingTwin(c rule.Context, counter *facts.Counter) (standIn, bool) {
	all := c.Counters(counter.Loop)
	for _, leader := range all[:min(len(all), limits.TwinsTried)] {
		if in, ok := asTwin(c, leader, counter); ok && in.plain && in.exact(c) {
			return in, true
		}
	}
	return standIn{}, false
}

func derivedFormula(c rule.Context, counter *facts.Counter, d *facts.Derived) rule.Reason {
	formula, isSum := rule.Formula{counter.Var}, false
	for _, link := range d.Chain() {
		op := c.Quads[link.At].Op
		if op == ir.Copy {
			continue
		}
		if isSum && op != ir.Add && (op != ir.Sub || link.Slot == 1) {
			formula = rule.Formula{"(", formula, ")"}
		}
		isSum = op == ir.Add || op == ir.Sub || op == ir.Neg
		switch {
		case op == ir.Neg:
			formula = rule.Formula{"-", formula}
		case !isSum:
			formula = rule.Formula{link.Multiplier(c.Proc), "*", formula}
		case link.Slot == 1:
			formula = rule.Formula{link.Other, " ", op, " ", formula}
		default:
			formula = rule.Formula{formula, " ", op, " ", link.Other}
		}
	}
	return rule.Because(formulaDerived, c.Quads[d.At].Dst, formula, c.Loop(counter.Loop).Header)
}
