package bind

import (
	"cmp"
	"slices"
	"strconv"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/build"
	"quad/ir/reading"
	"quad/ir/token"
)

var (
	argumentsAsked = message.New("ambiguous.argument-order", "the arguments of '{name}' seem to be pushed last first")
	argumentsUsual = message.New("reading.arguments", "arguments are pushed first first")
)

// askAboutArguments asks about the order of arguments where the calls, all told, speak for the last being pushed first.
func (b *Binding) askAboutArguments(held []bool) {
	if b.Dialect.Value(".arguments") != "" {
		return
	}
	d := reading.Decision{Topic: ".arguments", Directive: ".arguments first-first", Line: -1, Why: argumentsUsual.With(), Quiet: true}
	votes, calls, most, best := 0, 0, 0, d
	for i := range b.Units {
		u := &b.Units[i]
		for _, call := range u.Pushes {
			vote := telling
			if !call.Backwards {
				vote = backwardness(u.Sound, &b.Units[b.ByName[call.Callee]], call.Args)
			}
			votes, calls = votes+vote, calls+1
			if vote > most {
				most, best.Line, best.Word = vote, u.LineOf(int(call.Line)), call.Callee
			}
		}
	}
	if votes >= telling {
		d = best
		d.Why, d.Quiet, d.Answers = argumentsAsked.With(d.Word), false, []string{".arguments last-first", d.Directive}
		for i := range b.Units {
			held[i] = held[i] || b.Units[i].Pushes != nil
		}
	}
	if calls > 0 {
		b.Decisions = append(b.Decisions, d)
	}
}

// telling is as many votes as raise the question.
const telling = 3

// backwardness gives a call's votes for the last argument being pushed first. A sign against that counts double.
func backwardness(caller *ir.Procedure, callee *build.Unit, args []ir.Operand) int {
	forwards, backwards := fit(caller, callee.Sound, args, 1), fit(caller, callee.Sound, args, -1)
	switch temps, names := trend(caller, args, ir.Temp), trend(caller, args, 0); {
	case forwards > backwards || temps > 0 && backwards == 0:
		return -2 * telling
	case forwards == 0 && backwards > 1 || temps < 0 && !callee.ParamsGiven: // most compute from the left; quad lower, which writes .params, may not
		return telling
	case names == 1-len(args):
		return min(len(args), telling) - 1
	case forwards == 0:
		return backwards
	}
	return 0
}

// trend counts how often the numbers go up among arguments such as x3, x2 and x1, which are all temporaries or all none.
// It is below 0 if they go down, and 0 if they do both.
func trend(caller *ir.Procedure, args []ir.Operand, temp ir.Traits) (steps int) {
	stem, last := "", 0
	for _, arg := range args {
		v := &caller.Vars[arg.Reads()]
		own := token.StemOf(v.Name)
		if own == v.Name || v.Traits&ir.Temp != temp {
			continue
		}
		n, _ := strconv.Atoi(v.Name[len(own):])
		if step := cmp.Compare(n, last); own == stem && step*steps >= 0 {
			steps += step
		} else if stem != "" {
			return 0
		}
		stem, last = own, n
	}
	return steps
}

// fit scores how well arguments suit the parameters, taken forwards or backwards. The middle one tells nothing,
// and neither do the names in a procedure's call of itself.
func fit(caller, callee *ir.Procedure, args []ir.Operand, step int) (score int) {
	for i, param := range callee.Params {
		at := i
		if step < 0 {
			at = len(args) - 1 - i
		}
		if len(args) != len(callee.Params) || 2*i == len(args)-1 {
			continue
		}
		arg, formal := args[at], &callee.Vars[param]
		isBase := func(q ir.Quad) bool { return (q.Op == ir.Load || q.Op == ir.Store) && q.A == ir.Name(param) }
		switch v := &caller.Vars[arg.Mentions()]; {
		case (v.Is(ir.Array) || arg.Kind == ir.AddrOperand) && slices.ContainsFunc(callee.Quads, isBase),
			formal.Type.IsReal() && (v.Type.IsReal() || arg.Mentions() == ir.NoVar && arg.Kind != ir.TextOperand && arg.Value().Kind == ir.RealKind):
			score += 2
		case v.Name == formal.Name && !v.Is(ir.Temp) && caller != callee:
			score++
		}
	}
	return score
}
