// Package opt holds the optimisations, one file each. Every file opens with a before and after.
package opt

import "quad/analysis/rule"

// Rules lists those that have a finding or an action, in the order in which an editor offers them.
var Rules = []*rule.Rule{
	Unreachable,
	Dead,
	Hoist,
	HoistAll,
	Strength,
	Induction,
	MergeCounters,
	Rotate,
	Unroll,
	Alternate,
	IdleLoop,
	DAG,
	DAGKeepingNames,
	Fold,
	FoldBranch,
	CommonSubexpression,
	Available,
	PureCall,
	Constants,
	Coalesce,
	Copies,
	Algebra,
	Reassociate,
	Remainder,
	Divides,
	FoldAddress,
	LoadOperand,
	DeadStore,
	OwnName,
	FuseBranch,
	JumpToJump,
	JumpToNext,
	JumpOverJump,
	ImpliedBranch,
	SplitBranch,
	Thread,
	BlockOrder,
	Inline,
	TailCall,
}

// NearMisses lists the rules that can nearly apply, in the order in which hover says why they do not.
var NearMisses = []*rule.Rule{Hoist, Strength, Induction, Rotate, CommonSubexpression, Fold, Algebra, Dead, JumpOverJump}
