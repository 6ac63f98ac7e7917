package opt

import (
	"slices"

	"quad/analysis/facts"
	"quad/analysis/loop"
	"quad/analysis/rule"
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
	Doc:        "The callee's statements can stand in the place of the call.",
	AcrossFile: true,
	Title:      "Inline call",
	Inlines:    true,
	On:         rule.Ops(ir.Call),
	Offers:     func(c rule.Context, s ir.Stmt) bool { return whyNotInline(c, s).Empty() },
	Applies: func(c rule.Context, s ir.Stmt) bool {
		callee := c.File.Callee(&c.Quads[s])
		return callee != nil && worthInlining(c, callee) && whyNotInline(c, s).Empty()
	},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if why := whyNotInline(c, s); !why.Empty() {
			return why
		}
		return rule.Because("the statements of %v can stand here, which saves the call and the return", c.Quads[s].List.Callee)
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		// Calls in loops get the room first.
		depth := func(s ir.Stmt) int { return int(c.Loops().Loops[c.LoopOf(s)].Depth) }
		for _, s := range slices.SortedStableFunc(slices.Values(sites), func(a, b ir.Stmt) int { return depth(b) - depth(a) }) {
			callee := c.File.Callee(&c.Quads[s])
			if c.Room.Take(len(callee.Quads)) {
				inline(c, s, callee, b)
			}
		}
	},
}

// longestInlined is the most statements that a procedure may have to be inlined without being asked.
const longestInlined = 300

func worthInlining(c rule.Context, callee *facts.Proc) bool {
	calls := c.File.Calls(callee)
	return !calls.Recursive && len(callee.Quads) <= longestInlined && c.File.Calls(c.Proc).Run && lowest(c.File)[callee]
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
		marked[p] = !grows && !f.Calls(p).Recursive && len(p.Quads) <= longestInlined
	}
	return marked
})

func whyNotInline(c rule.Context, s ir.Stmt) rule.Reason {
	q := &c.Quads[s]
	callee, name := c.File.Callee(q), q.List.Callee
	_, known := c.File.Arguments(c.Proc, s)
	switch _, caught := q.Handler(); {
	case callee == nil:
		return rule.Because("this file does not define %v", name)
	case callee.Broken:
		return rule.Because("%v has an error", name)
	case callee.Form != ir.Declared || c.PassesByRef:
		return rule.Because("the parameters of %v are not declared, or may be passed by reference", name)
	case name == "main":
		return rule.Because("main would run once more if nothing called it")
	case !known || !c.File.Passing(callee).Matched:
		return rule.Because("arguments are not all passed in the block of their call")
	case caught:
		return rule.Because("the call is inside a try")
	}
	return whyNotCopied(c, s, callee)
}

// whyNotCopied gives what in the callee would mean something else in the caller.
func whyNotCopied(c rule.Context, s ir.Stmt, callee *facts.Proc) rule.Reason {
	shape := shapeOf(callee)
	switch {
	case shape.catches:
		return rule.Because("%v has a try", callee.Name)
	case shape.hasArrays:
		return rule.Because("%v has an array of its own", callee.Name)
	case shape.hasObjects && (c.Form != ir.Declared || c.LoopOf(s) != loop.None || !reducible(c.Proc)):
		return rule.Because("%v takes the address of a variable that each call makes anew", callee.Name)
	case shape.reachesOut && c.Form != ir.Declared:
		return rule.Because("%v halts or calls out of the file, which means more outside a procedure", callee.Name)
	}
	for _, name := range shape.globals {
		if x := variablesByName(c.Proc)[name]; x != ir.NoVar && !c.Vars[x].Is(ir.Global) {
			return rule.Because("%v uses the global %v, which a name here hides", callee.Name, name)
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
			continue
		}
		s.hasArrays, s.hasObjects = s.hasArrays || v.Is(ir.Array), s.hasObjects || v.Is(ir.Addressed)
	}
	for _, q := range p.Quads {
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
