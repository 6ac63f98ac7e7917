// Package pipeline runs the optimisations over a file, once each or until nothing changes, and tells each step.
package pipeline

import (
	"slices"

	"quad/analysis/opt"
	"quad/analysis/rule"
)

// Pass is a name for some rules, which run until none of them applies.
type Pass struct {
	Name  string
	Rules []*rule.Rule
	Level Level
}

// Level says when a pass runs without being named.
type Level uint8

// The levels.
const (
	Default Level = iota // it keeps the program recognisable
	O2                   // it copies code, or moves it far
	ByName               // never: other passes do as much of it as pays
)

// stages is the order of the passes. A stage only runs when all before it have nothing left to do,
// so the costly and the irreversible see clean code. Where two passes have one name, naming it runs the first.
var stages = [][]Pass{
	{
		{"unreachable", rules(opt.Unreachable), Default},
		{"fold", rules(opt.Fold, opt.FoldBranch), Default},
		{"constants", rules(opt.Constants, opt.Fold, opt.FoldBranch), Default},
		{"algebra", rules(opt.Algebra, opt.Remainder, opt.Divides, opt.Reassociate), Default},
		{"cse", rules(opt.CommonSubexpression), Default},
		{"copies", rules(opt.Coalesce, opt.Copies), Default},
		{"jumps", rules(opt.FoldBranch, opt.FuseBranch, opt.JumpToJump, opt.JumpToNext, opt.JumpOverJump, opt.ImpliedBranch, opt.SplitBranch), Default},
		{"dag", rules(opt.DAGPass), ByName},
		{"dead", rules(opt.Dead), Default},
	},
	{
		{"tail-calls", rules(opt.TailCall), O2},
		{"inline", rules(opt.UnusedProcedure, opt.Inline), O2},
	},
	{
		{"available", rules(opt.Available, opt.PureCall), Default},
		{"memory", rules(opt.DeadStore, opt.CellsToVariables), Default},
		{"thread", rules(opt.Thread), O2},
	},
	{
		{"hoist", rules(opt.Hoist), Default},
		{"rename", rules(opt.OwnName), Default},
	},
	{
		{"idle", rules(opt.IdleLoop), O2},
		{"unroll", rules(opt.Unroll), O2},
	},
	{
		{"rotate", rules(opt.Rotate), ByName},
		{"rotate", rules(opt.RotateToHoist), Default},
	},
	{
		{"index", rules(opt.FoldAddress), Default},
		{"partial", rules(opt.PartlyAvailable), O2},
		{"sink", rules(opt.Sink), O2},
	},
	{
		{"strength", rules(opt.Strength), ByName},
		{"induction", rules(opt.Induction), ByName},
		{"merge", rules(opt.MergeCounters), O2},
		{"induction", rules(opt.InductionThatPays), Default},
		{"strength", rules(opt.StrengthOfChains), Default},
	},
	{
		{"rotate", rules(opt.Rotate), O2},
	},
	{
		{"alternate", rules(opt.Alternate), O2},
	},
	{
		{"order", rules(opt.BlockOrder), O2},
		{"duplicate", rules(opt.DuplicateTail), O2},
		{"operands", rules(opt.LoadOperand), Default},
	},
	{
		{"labels", rules(opt.UnusedLabels), Default},
	},
}

func rules(list ...*rule.Rule) []*rule.Rule { return list }

// Passes lists every pass, in the order in which they run.
func Passes() []Pass { return slices.Concat(stages...) }

// ruleNumbers gives each rule of the passes a small number.
var ruleNumbers = func() map[*rule.Rule]uint {
	numbers := map[*rule.Rule]uint{}
	for _, pass := range Passes() {
		for _, r := range pass.Rules {
			if _, known := numbers[r]; !known {
				numbers[r] = uint(len(numbers))
			}
		}
	}
	return numbers
}()
