// Package rule is the shape that every check and every optimisation has. Findings, code actions,
// hover's "why not", the passes of `quad opt` and their explanations all come from these values.
package rule

import (
	"slices"

	"quad/analysis/facts"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/edit"
)

// Context is what a rule may look at. Rules never see a sketch's code or a procedure with an error.
type Context struct {
	*facts.Proc
	// File is for the rules that are AcrossFile. What the others say is kept for as long as their procedure is unchanged.
	File *facts.File
	// Exact lets a rewrite assume that arithmetic never overflows or rounds.
	Exact bool
	// Room is for Rewrite alone.
	Room *Room
}

// CanPut reports whether q can be written as one statement just in front of the statement at, or in its place.
// A rule whose whole gain is a new form of statement must ask, or it would apply for ever.
func (c Context) CanPut(q ir.Quad, at ir.Stmt) bool { return c.MayStand(&q, at) && c.Spells(q) }

// AnyTemp stands for a temporary that is yet to be made, in a statement that is only asked about.
func (c Context) AnyTemp() ir.Var { return ir.Var(len(c.Vars)) }

// Rule is one check, one optimisation, or both.
type Rule struct {
	Name string           // unique, and the same in every language
	Doc  *message.Message // one sentence

	// On is the operations that the rule is about; by default, all. It is only asked about statements with
	// one of them, and only about reachable ones unless OnUnreachable is set.
	On            OpSet
	OnUnreachable bool
	// Among, if set, lists in the order of the text the only statements that are worth asking about.
	Among func(c Context) []ir.Stmt
	// Applies reports whether the rule holds at s. It is asked of every statement, so it must be quick.
	Applies func(c Context, s ir.Stmt) bool
	// Explain says why the rule applies at s, or why not. It is empty where the question makes no sense.
	Explain func(c Context, s ir.Stmt) Reason

	// NearMisses says that Explain may give a reason that is Near, which hover then shows.
	NearMisses bool

	Title *message.Message // of the code action, and of a step of a pass
	// Passes names the rows of the pipeline's table that run the rule.
	Passes   []string
	PassOnly bool // it has a title but is no action
	// Rewrite changes the sites, statements at which the rule applies, given in the order of the dominator tree.
	// An action gives one site and a pass gives all. It may leave some for the next round, or for want of Room.
	Rewrite func(c Context, sites []ir.Stmt, b *edit.Batch)
	// Offers says where the action is offered, if that is not where the rule applies. Rewrite gets those sites too.
	Offers     func(c Context, s ir.Stmt) bool
	UsesExact  bool // Context.Exact makes it apply in more places
	Inlines    bool // editors list the action among their inline refactorings
	AcrossFile bool // it needs Context.File, so it can have no Finding
	Whole      bool // it is about a procedure as a whole, and its one site is [facts.Proc.Opening]
	KnowsPhis  bool // it may be asked about a procedure that has a φ
	Cascades   bool // each rewrite may let it apply once more, so a run only gives it so many steps
	Rounds     int  // if it could apply for ever: the steps after which its work is done

	Finding *Finding // set if users are told where it applies
}

// Finding is how a rule is reported.
type Finding struct {
	Code        string
	Severity    Severity
	Unnecessary bool // editors fade the code
	// Find lists the statements to report; by default, the sites. It runs at every keystroke, so it must be quick.
	Find func(c Context) []ir.Stmt
	// Last gives the last statement of a finding that starts at s; by default, s.
	Last func(c Context, s ir.Stmt) ir.Stmt
	// Directives are the fixes of a finding that no rewrite mends, such as ".numbers real".
	Directives []string
	// InSketches says that Find, Last and Explain need only the flow graph. A sketch's statements are its nodes.
	InSketches bool
}

// Severity is how much a finding matters. The values are those of the Language Server Protocol.
type Severity uint8

// The severities, most severe first.
const (
	Error Severity = iota + 1
	Warning
	Information
	Hint
)

// SeverityNames is indexed by Severity.
var SeverityNames = []string{"off", "error", "warning", "information", "hint"}

func (s Severity) String() string { return SeverityNames[s] }

// OpSet is a set of operations. The zero OpSet has them all.
type OpSet uint64

// Computing is the operations that compute something: all that [ir.Eval] knows but the copy.
const Computing OpSet = 1<<(ir.Ne+1) - 1<<ir.Neg

// Ops makes a set.
func Ops(ops ...ir.Op) (set OpSet) {
	for _, op := range ops {
		set |= 1 << op
	}
	return set
}

// Has reports whether op is in the set.
func (set OpSet) Has(op ir.Op) bool { return set == 0 || set&(1<<op) != 0 }

// InSSAForm is why a rule is held back.
var InSSAForm = message.New("rule.in-ssa-form", `this procedure has a φ, so use "Convert out of SSA" first`)

// HeldBack reports whether the procedure has a φ that the rule does not know of. Its operands are read on the edges
// into its block, and by their order, which hardly a rewrite would leave alone.
func (r *Rule) HeldBack(c Context) bool { return c.HasPhis && !r.KnowsPhis }

// Covers reports whether the rule may be asked about s.
func (r *Rule) Covers(c Context, s ir.Stmt) bool {
	return s < c.End() && !c.Broken && !c.IsImplied(s) && !r.HeldBack(c) && r.On.Has(c.Quads[s].Op) && c.Reachable(s) != r.OnUnreachable
}

// Found lists in the order of the text the statements at which the rule applies.
func (r *Rule) Found(c Context) []ir.Stmt {
	if r.HeldBack(c) || r.On != 0 && r.On&OpSet(c.Graph().Ops()) == 0 {
		return nil
	}
	if r.Among != nil {
		return slices.DeleteFunc(r.Among(c), func(s ir.Stmt) bool { return !r.Covers(c, s) || !r.Applies(c, s) })
	}
	var found []ir.Stmt
	g, tree := c.Graph(), c.Dom()
	for s := range c.End() {
		if r.On.Has(g.Op(s)) && tree.Has(g.BlockOf(s)) != r.OnUnreachable && !c.IsImplied(s) && r.Applies(c, s) {
			found = append(found, s)
		}
	}
	return found
}

// Where lists the statements that pass a test. It is small enough to be inlined with the test, which suits Among.
func (c Context) Where(passes func(ir.Stmt) bool) (found []ir.Stmt) {
	for s := range c.End() {
		if passes(s) {
			found = append(found, s)
		}
	}
	return found
}

// Sites lists the same in the order of the dominator tree.
func (r *Rule) Sites(c Context) []ir.Stmt {
	sites := r.Found(c)
	slices.SortFunc(sites, c.Compare)
	return sites
}

// Offered reports whether the rule's action is offered at s, which it must cover.
func (r *Rule) Offered(c Context, s ir.Stmt) bool {
	if r.Offers != nil {
		return r.Offers(c, s)
	}
	return r.Applies(c, s)
}
