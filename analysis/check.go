package analysis

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"quad/analysis/facts"
	"quad/analysis/rule"
	"quad/internal/dense"
	"quad/internal/parallel"
	"quad/ir"
)

// verdicts is what the checks say of one procedure.
type verdicts struct {
	found        []Finding                     // without their procedure, and with its own lines
	grounds      []grounds                     // of each, if the facts were not kept
	explanations []atomic.Pointer[explanation] // of each that has been shown
	failure      error                         // of the checks that panicked, and so found nothing
}

// grounds is all that describing a finding needs of the facts.
type grounds struct {
	why  rule.Reason
	last ir.Stmt
}

func groundsOf(r *rule.Rule, c rule.Context, s ir.Stmt) grounds {
	g := grounds{r.Explain(c, s), s}
	if r.Finding.Last != nil {
		g.last = r.Finding.Last(c, s)
	}
	return g
}

const (
	// largeProcedure is the size from which one procedure's checks are spread over the cores.
	largeProcedure = 2000
	// fewProcedures is the most that keep the facts for which they were checked together. The user will look
	// at few of any more, and their facts would take more memory than all else.
	fewProcedures = 16
)

// UncheckedLarge counts the statements of the large procedures that are yet to be checked.
func (s *Snapshot) UncheckedLarge() (statements int) {
	s.Facts()
	for _, p := range *s.procs.Load() {
		if len(p.Quads) >= largeProcedure && p.checked.Load() == nil {
			statements += len(p.Quads)
		}
	}
	return statements
}

// Check runs the checks on each procedure that has no verdicts yet, and reports whether it got through.
// It gives up soon after stopped reports true; what is done by then serves later versions too.
func (s *Snapshot) Check(stopped func() bool) bool {
	s.Facts()
	var small []*procedure
	for _, p := range *s.procs.Load() {
		switch {
		case p.checked.Load() != nil:
		case len(p.Quads) >= largeProcedure:
			p.checkLarge(stopped)
		default:
			small = append(small, p)
		}
	}
	parallel.For(len(small), func(i int) {
		switch p := small[i]; {
		case stopped():
		case len(small) > fewProcedures:
			p.checkInPassing()
		default:
			p.check(p.Proc, inTurn)
		}
	})
	return !stopped()
}

var arenas = sync.Pool{New: func() any { return dense.NewArena() }}

// checkInPassing checks a procedure by facts that are not kept, and so can all use the same memory.
func (p *procedure) checkInPassing() {
	arena := arenas.Get().(*dense.Arena) //nolint:forcetypeassert // nothing else is pooled
	p.check(facts.NewIn(arena, p.Procedure), inTurn)
	arena.Reset()
	arenas.Put(arena)
}

// stages are the facts that most checks of a large procedure wait for, in an order that keeps two cores busy.
var stages = []func(*facts.Proc){
	func(p *facts.Proc) { p.SSA() },
	func(p *facts.Proc) { p.Frontiers() },
	func(p *facts.Proc) { p.Loops() },
	func(p *facts.Proc) { p.SSA().Prepare() },
	func(p *facts.Proc) { p.Numbering() },
}

func (p *procedure) checkLarge(stopped func() bool) {
	p.check(p.Proc, func(checks int, check func(int)) bool {
		var skipped atomic.Bool
		parallel.For(len(stages)+checks, func(i int) {
			switch {
			case stopped():
				skipped.Store(true)
			case i >= len(stages):
				check(i - len(stages))
			case !p.HasPhis:
				defer func() { _ = recover() }() // a check will meet the same fault, and report it
				stages[i](p.Proc)
			}
		})
		return !skipped.Load()
	})
}

func inTurn(checks int, check func(int)) bool {
	for i := range checks {
		check(i)
	}
	return true
}

// outcome is what one check says of one procedure.
type outcome struct {
	found   []ir.Stmt
	grounds []grounds
	failure error
}

// check gives a procedure its verdicts, by its own facts or by some that are not kept; unless run reports that it left a check out.
func (p *procedure) check(by *facts.Proc, run func(checks int, check func(int)) bool) {
	outcomes := dense.Make[outcome](by.Arena, len(Checks))
	check := func(i int) { outcomes[i] = find(Checks[i], rule.Context{Proc: by}, by != p.Proc) }
	if !p.Broken && (len(p.Quads) > 0 || p.Sketch != nil) && !run(len(Checks), check) {
		return
	}
	found, grounded := 0, 0
	for _, o := range outcomes {
		found, grounded = found+len(o.found), grounded+len(o.grounds)
	}
	v := &verdicts{found: make([]Finding, 0, found), grounds: slices.Grow([]grounds(nil), grounded)}
	for i, o := range outcomes {
		v.grounds, v.failure = append(v.grounds, o.grounds...), errors.Join(v.failure, o.failure)
		for _, s := range o.found {
			v.found = append(v.found, Finding{Line: p.bound.Origins[s].Line, Severity: Checks[i].Finding.Severity, check: int8(i), stmt: s, index: int32(len(v.found))})
		}
	}
	v.explanations = make([]atomic.Pointer[explanation], len(v.found))
	p.checked.CompareAndSwap(nil, v)
}

func find(r *rule.Rule, c rule.Context, withGrounds bool) (o outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			o = outcome{failure: fmt.Errorf("the check %s failed in procedure %q: %v\n%s", r.Finding.Code, c.Name, cause, debug.Stack())} // not a message: for the log
		}
	}()
	switch {
	case (c.Sketch != nil || r.HeldBack(c)) && !r.Finding.InSketches:
		return o
	case r.Finding.Find != nil:
		o.found = r.Finding.Find(c)
	default:
		o.found = r.Found(c)
	}
	slices.Sort(o.found)
	if withGrounds {
		o.grounds = dense.Make[grounds](c.Arena, len(o.found))
		for i, s := range o.found {
			o.grounds[i] = groundsOf(r, c, s)
		}
	}
	return o
}
