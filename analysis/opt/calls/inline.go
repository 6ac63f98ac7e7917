package calls

import (
	"slices"

	"quad/analysis/facts"
	"quad/analysis/limits"
	"quad/analysis/loop"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Inline puts a copy of a procedure in the place of a call. Its names and labels start with the procedure's.
//
//	func square(x) {
//	  t := x * x
//	  return t                square_x := n
//	}                         square_t := square_x * square_x
//	y := call square(n)   →   y := square_t
var Inline = &rule.Rule{
	Name:       "inline",
	Doc:        message.New("inline.doc", "The callee's statements can stand in the place of the call."),
	Title:      message.New("inline.title", "Inline call"),
	Passes:     []string{"inline"},
	AcrossFile: true,
	Inlines:    true,
	On:         rule.Ops(ir.Call),
	Offers:     func(c rule.Context, s ir.Stmt) bool { return whyNotInline(c, s).Empty() },
	Applies: func(c rule.Context, s ir.Stmt) bool {
		callee := c.File.Callee(&c.Quads[s])
		return callee != nil && worthInlining(c, callee) && whyNotInline(c, s).Empty()
	},
	Explain: explainInline,
	Rewrite: inlineAll,
}

// InlineRecursion is [Inline] for one level of a recursion, which halves the number of its calls.
var InlineRecursion = &rule.Rule{
	Name:       "recursion",
	Doc:        message.New("recursion.doc", "One level of a recursion can stand in the place of its call."),
	Title:      Inline.Title,
	Passes:     []string{"recursion"},
	PassOnly:   true,
	AcrossFile: true,
	Rounds:     1,
	On:         Inline.On,
	Applies: func(c rule.Context, s ir.Stmt) bool {
		callee := c.File.Callee(&c.Quads[s])
		return callee != nil && c.File.Calls(callee).Recursive && len(callee.Quads) <= limits.InlinedRecursion &&
			c.File.Calls(c.Proc).Run && whyNotInline(c, s).Empty()
	},
	Explain: explainInline,
	Rewrite: inlineAll,
}

func explainInline(c rule.Context, s ir.Stmt) rule.Reason {
	if why := whyNotInline(c, s); !why.Empty() {
		return why
	}
	return rule.Because(inlineSaves, c.Quads[s].List.Callee)
}

func inlineAll(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
	for _, s := range rewrite.DeepestFirst(c, sites) {
		callee := c.File.Callee(&c.Quads[s])
		if c.Room.Take(len(callee.Quads)) {
			inline(c, s, callee, b)
		}
	}
}

var (
	inlineSaves        = message.New("inline.saves", "the statements of {callee} can stand here, which saves the call and the return")
	inlineUndefined    = message.New("inline.undefined", "this file does not define {callee}")
	inlineBroken       = message.New("inline.broken", "{callee} has an error")
	inlineUndeclared   = message.New("inline.undeclared", "the parameters of {callee} are not declared, or may be passed by reference")
	inlineMain         = message.New("inline.main", "main would run once more if nothing called it")
	inlineArguments    = message.New("inline.arguments", "arguments are not all passed in the block of their call")
	inlineInTry        = message.New("inline.in-try", "the call is inside a try")
	inlineHasPhi       = message.New("inline.has-phi", `{callee} has a φ, so use "Convert out of SSA" there first`)
	inlineHasTry       = message.New("inline.has-try", "{callee} has a try")
	inlineHasArray     = message.New("inline.has-array", "{callee} has an array of its own")
	inlineHasObjects   = message.New("inline.has-objects", "{callee} takes the address of a variable that each call makes anew")
	inlineReachesOut   = message.New("inline.reaches-out", "{callee} halts or calls out of the file, which means more outside a procedure")
	inlineHiddenGlobal = message.New("inline.hidden-global", "{callee} uses the global {global}, which a name here hides")
)

func worthInlining(c rule.Context, callee *facts.Proc) bool {
	calls := c.File.Calls(callee)
	return !calls.Recursive && len(callee.Quads) <= limits.InlinedCallee && c.File.Calls(c.Proc).Run && lowest(c.File)[callee]
}

// lowest marks the procedures that are inlined in this round: every other one along each chain of calls,
// starting from the bottom. So none is copied while it grows, and chains halve with each round.
var lowest = facts.DeriveForFile(func(f *facts.File) map[*facts.Proc]bool {
	marked := map[*facts.Proc]bool{}
	for _, p := range slices.SortedFunc(slices.Values(f.Procs), func(a, b *facts.Proc) int { return f.Calls(a).Height - f.Calls(b).Height }) {
		c, grows := rule.Context{Proc: p, File: f}, false
		for s := ir.Stmt(0); s < p.End() && !grows && !p.Broken; s++ {
			if q := &p.Quads[s]; q.Op == ir.Call && marked[f.Callee(q)] && p.Reachable(s) {
				grows = whyNotInline(c, s).Empty()
			}
		}
		marked[p] = !grows && !f.Calls(p).Recursive && len(p.Quads) <= limits.InlinedCallee
	}
	return marked
})

func whyNotInline(c rule.Context, s ir.Stmt) rule.Reason {
	q := &c.Quads[s]
	callee, name := c.File.Callee(q), q.List.Callee
	_, known := c.File.Arguments(c.Proc, s)
	switch _, caught := q.Handler(); {
	case callee == nil:
		return rule.Because(inlineUndefined, name)
	case callee.Broken:
		return rule.Because(inlineBroken, name)
	case callee.HasPhis:
		return rule.Because(inlineHasPhi, name)
	case callee.Form != ir.Declared || c.PassesByRef:
		return rule.Because(inlineUndeclared, name)
	case name == c.MainName():
		return rule.Because(inlineMain)
	case !known || !c.File.Passing(callee).Matched:
		return rule.Because(inlineArguments)
	case caught:
		return rule.Because(inlineInTry)
	}
	return whyNotCopied(c, s, callee)
}

// whyNotCopied gives what in the callee would mean something else in the caller.
func whyNotCopied(c rule.Context, s ir.Stmt, callee *facts.Proc) rule.Reason {
	shape := shapeOf(callee)
	switch {
	case shape.catches:
		return rule.Because(inlineHasTry, callee.Name)
	case shape.hasArrays:
		return rule.Because(inlineHasArray, callee.Name)
	case shape.hasObjects && (c.Form != ir.Declared || c.LoopOf(s) != loop.None || !c.Reducible()):
		return rule.Because(inlineHasObjects, callee.Name)
	case shape.reachesOut && c.Form != ir.Declared:
		return rule.Because(inlineReachesOut, callee.Name)
	}
	for _, name := range shape.globals {
		if x := variablesByName(c.Proc)[name]; x != ir.NoVar && !c.Vars[x].Is(ir.Global) {
			return rule.Because(inlineHiddenGlobal, callee.Name, name)
		}
	}
	return rule.Reason{}
}

type shape struct {
	catches, hasArrays, hasObjects, reachesOut bool
	globals                                    []string
}

var shapeOf = facts.Derive(func(p *facts.Proc) (s shape) {
	for _, v := range p.Vars {
		if v.Is(ir.Global) {
			s.globals = append(s.globals, v.Name)
		}
	}
	uses := func(x ir.Var) {
		if v := &p.Vars[x]; !v.Is(ir.Global) {
			s.hasArrays, s.hasObjects = s.hasArrays || v.Is(ir.Array) || p.Reserved(x), s.hasObjects || v.Is(ir.Addressed)
		}
	}
	for _, x := range p.Params {
		uses(x)
	}
	for _, q := range p.Quads {
		s.hasArrays = s.hasArrays || q.Op == ir.Reserve && p.Vars[q.A.Var()].Is(ir.Global)
		uses(q.Dst)
		for slot := range q.Slots() {
			if q.Op != ir.Reserve { // a DEC whose name nothing uses is not copied, and is in nobody's way
				uses(q.Operand(slot).Mentions())
			}
		}
		s.catches = s.catches || q.Op == ir.Catch
		s.reachesOut = s.reachesOut || q.Op == ir.Halt || q.Op == ir.Call && !q.List.Defined
	}
	return s
})

var variablesByName = facts.Derive(func(p *facts.Proc) map[string]ir.Var {
	byName := make(map[string]ir.Var, len(p.Vars))
	for x, v := range p.Vars {
		byName[v.Name] = ir.Var(x)
	}
	return byName
})
