package loops

import (
	"maps"
	"slices"

	"quad/analysis/limits"
	"quad/analysis/loop"
	"quad/analysis/opt/rewrite"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Alternate writes a straight loop out two or three times, so that its variables take turns instead of being copied.
//
//	L: c := a + b              L: a := a + b
//	   a := b                     write a
//	   b := c           →         if a >= n goto E
//	   write b                    b := b + a
//	   if b < n goto L            write b
//	                              if b < n goto L
//	                           E:
var Alternate = &rule.Rule{
	Name:   "alternate",
	Doc:    message.New("alternate.doc", "A loop passes values on from one variable to the next on every round."),
	Title:  message.New("alternate.title", "Unroll loop so that its variables take turns"),
	Passes: []string{"alternate"},
	On:     rule.Ops(ir.If, ir.Goto),
	Applies: func(c rule.Context, s ir.Stmt) bool {
		_, ok := planTurns(c, s)
		return ok
	},
	Explain: func(c rule.Context, s ir.Stmt) rule.Reason {
		if t, ok := planTurns(c, s); ok {
			return rule.Because(alternateCopy, t.copies[0])
		}
		return rule.Reason{}
	},
	Rewrite: func(c rule.Context, sites []ir.Stmt, b *edit.Batch) {
		for _, s := range sites {
			if t, _ := planTurns(c, s); c.Room.Take(len(t.rounds) * int(t.last-t.first)) {
				t.write(b)
			}
		}
	},
}

var alternateCopy = message.New("alternate.copy", "the copy at {place} only passes a value on to the next round, which could read it where it is")

// turns is a loop that is one run of text, and the rounds that take its place.
type turns struct {
	rule.Context
	first, last ir.Stmt
	copies      []ir.Stmt
	vars        []ir.Var // those that the copies join
	rounds      [][]turn
	carried     uint // those of vars that are live at the header, by index
}

// turn is what becomes of one statement in one round.
type turn struct {
	quad  ir.Quad
	moves map[ir.Var]ir.Var // of a test: where the variables that are live on its way out are held, if elsewhere
}

// planTurns takes the jump that closes the loop.
func planTurns(c rule.Context, s ir.Stmt) (*turns, bool) {
	l, first := c.LoopOf(s), c.Quads[s].Target
	if l == loop.None || first > s || s-first > limits.AlternatedLoop || !isStraightLoop(c, l, first, s) {
		return nil, false
	}
	t := &turns{Context: c, first: first, last: s}
	t.findCopies(l)
	if len(t.copies) == 0 || len(t.vars) > limits.AlternatedVariables || !t.interchangeable() || c.Live().Partial {
		return nil, false
	}
	t.carried = t.liveBefore(first)
	held := map[ir.Var]ir.Var{}
	for _, x := range t.vars {
		held[x] = x
	}
	for len(t.rounds) < limits.AlternatedRounds {
		t.rounds = append(t.rounds, t.round(held))
		if len(t.displaced(held, t.carried)) == 0 {
			return t, t.pays()
		}
	}
	return nil, false
}

// isStraightLoop reports whether l is the text from first to last, and all its other jumps leave it.
func isStraightLoop(c rule.Context, l loop.ID, first, last ir.Stmt) bool {
	if c.Graph().First(c.Loop(l).Header) != first || c.Summary(l).Statements != int32(last-first+1) || c.HasHandlers() {
		return false
	}
	for s := first; s < last; s++ {
		q := &c.Quads[s]
		if c.LoopOf(s) != l || !rewrite.Copiable(c, q) || q.Op == ir.Goto || q.Op == ir.Choose || q.Op == ir.If && first <= q.Target && q.Target <= last {
			return false
		}
	}
	return true
}

func (t *turns) findCopies(l loop.ID) {
	chains := t.SSA()
	for s := t.first; s < t.last; s++ {
		q := &t.Quads[s]
		if q.Op != ir.Copy || q.A.Kind != ir.NameOperand || len(t.AssignmentsIn(l, q.A.Var())) == 0 {
			continue
		}
		pair := []ir.Var{q.Dst, q.A.Var()}
		if !slices.ContainsFunc(pair, func(x ir.Var) bool { return chains.Exposed(x) || chains.Loose(x) }) {
			t.copies, t.vars = append(t.copies, s), append(t.vars, pair...)
		}
	}
	slices.Sort(t.vars)
	t.vars = slices.Compact(t.vars)
}

// interchangeable reports whether each of the variables can hold, unchanged, whatever the loop gives any of them.
func (t *turns) interchangeable() bool {
	for s := t.first; s < t.last; s++ {
		converts := func(x ir.Var) bool { return !t.Values().Result(s).Fits(t.Numbers, t.Vars[x].Type) }
		if t.bit(t.Quads[s].Dst) != 0 && slices.ContainsFunc(t.vars, converts) {
			return false
		}
	}
	return true
}

func (t *turns) bit(x ir.Var) uint {
	if i := slices.Index(t.vars, x); i >= 0 {
		return 1 << i
	}
	return 0
}

// liveBefore gives the set of the variables that are live just before s.
func (t *turns) liveBefore(s ir.Stmt) (set uint) {
	for _, x := range t.vars {
		if t.Live().Before(x, s) {
			set |= t.bit(x)
		}
	}
	return set
}

// liveOut gives those that are live where s leaves the loop, if it can.
func (t *turns) liveOut(s ir.Stmt) uint {
	switch {
	case t.Quads[s].Op != ir.If:
		return 0
	case s == t.last:
		return t.liveBefore(s + 1)
	}
	return t.liveBefore(t.Quads[s].Target)
}

// round goes through the loop once. For each variable, held tells which one has its value.
func (t *turns) round(held map[ir.Var]ir.Var) []turn {
	var round []turn
	for s := t.first; s <= t.last; s++ {
		q := rewrite.WithNames(t.Quads[s], held)
		if x := t.Quads[s].Dst; slices.Contains(t.copies, s) {
			held[x], q = q.A.Var(), ir.Quad{}
		} else if t.bit(x) != 0 {
			q.Dst = t.vacant(held, s)
			held[x] = q.Dst
		}
		round = append(round, turn{q, t.displaced(held, t.liveOut(s))})
	}
	return round
}

// vacant picks a free variable for the result of s. It prefers the one that the copies would pass the result to,
// and then one that the next round reads.
func (t *turns) vacant(held map[ir.Var]ir.Var, s ir.Stmt) ir.Var {
	x, free := t.Quads[s].Dst, ^uint(0)
	for _, other := range t.vars {
		if other != x && t.Live().Before(other, s+1) {
			free &^= t.bit(held[other])
		}
	}
	heirs := t.bit(x)
	for later := s + 1; later < t.last; later++ {
		q := &t.Quads[later]
		inherits := slices.Contains(t.copies, later) && heirs&t.bit(q.A.Var()) != 0
		heirs &^= t.bit(q.Dst)
		if inherits {
			heirs |= t.bit(q.Dst)
		}
	}
	for _, preferred := range [...]uint{heirs & t.carried, t.carried} {
		if free&preferred != 0 {
			free &= preferred
			break
		}
	}
	return t.vars[slices.IndexFunc(t.vars, func(y ir.Var) bool { return free&t.bit(y) != 0 })]
}

// displaced gives those of a set of variables that are held elsewhere, and where.
func (t *turns) displaced(held map[ir.Var]ir.Var, set uint) map[ir.Var]ir.Var {
	moves := maps.Clone(held)
	maps.DeleteFunc(moves, func(x, holder ir.Var) bool { return x == holder || set&t.bit(x) == 0 })
	return moves
}

// pays reports whether each way out needs fewer copies than two rounds save, and the notation can write its test.
func (t *turns) pays() bool {
	for _, round := range t.rounds {
		for i, turn := range round {
			s := t.first + ir.Stmt(i)
			if len(turn.moves) == 0 {
				continue
			}
			if _, ok := rewrite.SpelledBranch(t.Context, negated(turn.quad), s); !ok && s != t.last || len(turn.moves) >= 2*len(t.copies) {
				return false
			}
		}
	}
	return true
}

func negated(branch ir.Quad) ir.Quad {
	branch.Negated = !branch.Negated
	return branch
}
