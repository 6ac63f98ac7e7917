package analysis

import (
	"slices"

	"quad/analysis/lint"
	"quad/analysis/opt/branches"
	"quad/analysis/opt/calls"
	"quad/analysis/opt/induction"
	"quad/analysis/opt/loops"
	"quad/analysis/opt/memory"
	"quad/analysis/opt/phis"
	"quad/analysis/opt/values"
	"quad/analysis/rule"
)

// Rules lists every rule. Findings, actions, near misses and passes all come from this list, and keep its order.
var Rules = []*rule.Rule{
	branches.Unreachable,
	values.Dead,

	loops.Hoist,
	loops.HoistAll,
	induction.Strength,
	induction.StrengthOfChains,
	induction.Eliminate,
	induction.EliminateIfItPays,
	induction.MergeCounters,
	loops.Rotate,
	loops.RotateToHoist,
	loops.Unroll,
	loops.Alternate,
	loops.Unswitch,
	loops.Fuse,
	induction.IdleLoop,
	induction.ClosedForm,
	induction.Regroup,

	values.DAG,
	values.DAGKeepingNames,
	values.DAGPass,
	values.Fold,
	branches.FoldBranch,
	values.CommonSubexpression,
	values.Available,
	values.LazyMotion,
	values.LazyMotionIfItPays,
	calls.PureCall,
	values.Constants,
	memory.ConstantCell,
	values.Results,
	values.Coalesce,
	values.ShareVariable,
	values.Copies,
	values.Algebra,
	values.Remainder,
	values.Divides,
	values.Reassociate,
	values.Collect,
	values.Sink,
	values.SinkToCopy,
	values.SinkPastCopy,

	memory.FoldAddress,
	memory.LoadOperand,
	memory.DeadStore,
	memory.CellsToVariables,
	loops.OwnName,

	branches.FuseBranch,
	branches.JumpToJump,
	branches.JumpToNext,
	branches.JumpOverJump,
	branches.ImpliedBranch,
	branches.BoundedBranch,
	branches.SplitBranch,
	branches.SettledBranch,
	branches.Thread,
	branches.BlockOrder,
	branches.DuplicateTail,
	branches.UnusedLabels,

	calls.UnusedProcedure,
	calls.Inline,
	calls.InlineRecursion,
	calls.TailCall,
	calls.Accumulate,

	phis.Into,
	phis.OutOf,
	phis.Reassigned,
	phis.Undominated,

	lint.Uninitialized,
	lint.MisspelledName,
	lint.DivisionByZero,
	lint.InfiniteLoop,
	lint.IrreducibleLoop,
	lint.AmbiguousDivision,
}

// Checks lists the rules that have a finding.
var Checks = RulesWhere(func(r *rule.Rule) bool { return r.Finding != nil })

// Actions lists the rules that an editor offers.
var Actions = RulesWhere(func(r *rule.Rule) bool { return r.Title != nil && !r.PassOnly })

// RulesWhere lists the rules that pass a test.
func RulesWhere(wanted func(*rule.Rule) bool) []*rule.Rule {
	return slices.DeleteFunc(slices.Clone(Rules), func(r *rule.Rule) bool { return !wanted(r) })
}
