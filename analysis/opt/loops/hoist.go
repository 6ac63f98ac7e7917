package loops

import (
	"maps"
	"slices"

	"quad/analysis/facts"
	"quad/analysis/loop"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/analysis/ssa"
	"quad/internal/dense"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Hoist moves a statement whose value is the same on every round in front of the outermost loop that it can leave.
//
//	(3) T1:=4*I                    (4) T2:=addr(A)-4
//	(4) T2:=addr(A)-4         →    (3) T1:=4*I
//	    …                              …
//	(12) if I<=20 goto(3)          (12) if I<=20 goto(3)
var Hoist = &rule.Rule{
	Name:       "hoist",
	Doc:        message.New("hoist.doc", "A statement in a loop computes the same value on every round."),
	Title:      message.New("hoist.title", "Hoist invariant"),
	Passes:     []string{"hoist"},
	NearMisses: true,
	Finding:    &rule.Finding{Code: "loop-invariant", Severity: rule.Information},
	On:         rewrite.Movable,
	Among: func(c rule.Context) []ir.Stmt {
		leaving := leaves(c.Proc)
		return c.Where(func(s ir.Stmt) bool { return leaving[s] != loop.None })
	},
	Applies: func(c rule.Context, s ir.Stmt) bool { return leaves(c.Proc)[s] != loop.None },
	Explain: explainHoist,
	Rewrite: hoist,
}

// HoistAll is the action that hoists every invariant of a loop. It is offered on them, and on the loop's jumps.
var HoistAll = &rule.Rule{
	Name:  "hoist-all",
	Doc:   message.New("hoist-all.doc", "Several statements of a loop compute the same values on every round."),
	Title: message.New("hoist-all.title", "Hoist invariants of this loop"),
	Applies: func(c rule.Context, s ir.Stmt) bool {
		invariant := leaves(c.Proc)[s] != loop.None
		return invariant && len(invariantsAround(c, s)) > 1 || c.Quads[s].Op.IsJump() && len(invariantsAround(c, s)) > 0
	},
	Explain: func(rule.Context, ir.Stmt) rule.Reason { return rule.Reason{} },
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) { hoist(c, invariantsAround(c, sites[0]), b) },
}

func invariantsAround(c rule.Context, s ir.Stmt) []ir.Stmt {
	if c.LoopOf(s) == loop.None {
		return nil
	}
	return slices.DeleteFunc(c.LoopStatements(c.LoopOf(s)), func(s ir.Stmt) bool { return leaves(c.Proc)[s] == loop.None })
}

// obstacle is a condition of hoisting that fails.
type obstacle uint8

const (
	noObstacle obstacle = iota
	operandVaries
	cellVaries
	assignedTwice
	changedUnseen
	liveAtHeader
	mayFaultEarly
	declaredLater
	noPreheader
)

// motion judges statements in the order of the dominator tree, so that it knows where their operands will be.
type motion struct {
	rule.Context
	chains        *ssa.Chains
	loops         *loop.Forest
	homes, leaves []loop.ID
}

// leaves gives for each statement the outermost loop that it can be moved out of, or None.
var leaves = facts.Derive(func(p *facts.Proc) []loop.ID {
	m := motion{rule.Context{Proc: p}, p.SSA(), p.Loops(), p.Homes(), dense.Make[loop.ID](p.Arena, len(p.Quads))}
	g := p.Graph()
	for _, b := range p.Dom().Order {
		l := m.loops.Of(b)
		for s := g.First(b); l != loop.None && s < g.End(b); s++ {
			if rewrite.Movable.Has(g.Op(s)) && m.varying(s, l) < 0 {
				m.leaves[s] = m.outermost(s, l)
			}
		}
	}
	return m.leaves
})

func (m *motion) outermost(s ir.Stmt, l loop.ID) loop.ID {
	left := m.loops.Outermost(l, func(l loop.ID) bool { return m.obstacle(s, l) == noObstacle })
	if left != loop.None && !rewrite.HasRoomForPreheader(m.Context, left) {
		return loop.None
	}
	return left
}

// varying gives the slot of an operand of s that may differ between rounds of l, or -1.
func (m *motion) varying(s ir.Stmt, l loop.ID) int {
	for slot, v := range m.chains.Uses(s) {
		if v == ssa.None {
			continue
		}
		home := m.homes[v]
		if def := m.chains.Stmt(v); def != ir.Nowhere && m.leaves[def] != loop.None {
			home = m.Loop(m.leaves[def]).Parent
		}
		if m.loops.Encloses(l, home) || m.chains.Derefs() && m.Quads[s].Operand(slot).Kind == ir.DerefOperand {
			return slot
		}
	}
	return -1
}

// obstacle gives the first condition that keeps s in l. What keeps it in a loop keeps it in those around.
func (m *motion) obstacle(s ir.Stmt, l loop.ID) obstacle {
	x := m.Quads[s].Dst
	switch {
	case m.varying(s, l) >= 0:
		return operandVaries
	case m.Quads[s].Op == ir.Load && m.Numbering().WriterIn(l, s) != ir.Nowhere:
		return cellVaries
	case !m.chains.AssignedOnce(x) && len(m.AssignmentsIn(l, x)) > 1:
		return assignedTwice
	case m.chains.Loose(x) || m.chains.Exposed(x) && m.Summary(l).Clobbers > 0:
		return changedUnseen
	}
	// With one assignment, x is live at the header just if the loop reads it first, or an exit passes the assignment by.
	if phi := m.chains.Phi(x, m.Loop(l).Header); phi != ssa.None && m.chains.Used(phi) {
		return liveAtHeader
	}
	if m.MayFault(s) && !m.SurelyRuns(s, l) {
		return mayFaultEarly
	}
	if !m.MayStand(&m.Quads[s], m.Top(l)) {
		return declaredLater
	}
	return noObstacle
}

// hoistObstacle gives the condition that keeps s in its own loop.
func hoistObstacle(c rule.Context, s ir.Stmt) (*motion, obstacle) {
	m := &motion{c, c.SSA(), c.Loops(), c.Homes(), leaves(c.Proc)}
	why := m.obstacle(s, c.LoopOf(s))
	if why == noObstacle && m.leaves[s] == loop.None {
		why = noPreheader
	}
	return m, why
}

func hoist(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
	chains, leaving := c.SSA(), leaves(c.Proc)
	moving, seen := map[loop.ID][]ir.Stmt{}, map[ir.Stmt]bool{}
	for work := slices.Clone(sites); len(work) > 0; work = work[1:] {
		if s := work[0]; !seen[s] {
			seen[s], moving[leaving[s]] = true, append(moving[leaving[s]], s)
			for _, v := range chains.Uses(s) {
				if def := chains.Stmt(v); def != ir.Nowhere && c.Loops().Encloses(leaving[s], c.LoopOf(def)) {
					work = append(work, def)
				}
			}
		}
	}
	for _, l := range slices.Sorted(maps.Keys(moving)) {
		slices.SortFunc(moving[l], c.Compare)
		rewrite.Preheader(c, b, l, func(at edit.Place) {
			for _, s := range moving[l] {
				b.Move(s, at)
			}
		})
	}
}
