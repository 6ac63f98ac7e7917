// Package limits states every bound on the analyses and the rewrites. They keep the cost in line with the input.
// Reaching one can lose a finding or a rewrite, and never makes a wrong one.
package limits

// The facts.
const (
	// A variable whose phis would take more steps to place than it has left is followed only within blocks.
	PhiSteps              = 200_000 // for all variables together
	PhiStepsPerStatement  = 16      // more for all of them
	PhiStepsPerAssignment = 32      // more for one, for each block that assigns it

	SolvedStatements = 5000 // of a procedure that gets worked steps, questions and lazy code motion

	LiveSteps = 2_000_000 // of the search for live variables, for hover and the rules

	HoldersTried   = 8   // variables that may still hold a value that is computed again
	AddressTerms   = 6   // additions that are taken apart to compare two addresses
	MemoryStates   = 200 // stores, calls and joins through which a load is followed back
	DominatorTests = 12  // dominators whose conditional jumps may decide a later one
	WaysIn         = 8   // edges into one of those

	CounterValues  = 32  // steps and phis of one basic induction variable
	CounterReaders = 64  // its readers among which the loop's test is looked for
	DerivedChain   = 6   // statements from it to a derived induction variable
	RangeSteps     = 200 // values that are looked at for one question about ranges
)

// Colouring the interference graph. Past these it may take more registers, or spill more, than it must.
const (
	ColouringSteps  = 2_000_000 // of the search for a colouring, and of that for a clique
	SpillCandidates = 256       // nodes among which the cheapest is chosen
)

// LongestRun is the number of statements past which the contract of a rewrite says nothing. It bounds an induction
// variable that no test bounds.
const LongestRun = 1 << 40

// How far the rules look.
const (
	StepsExplained = 200 // of a walk that only serves a message
	LoopTestDepth  = 4   // statements through which the test of a loop is followed, to see if it ever changes

	CoalesceReach = 100  // statements from a copy back to its source
	StoresApart   = 50   // statements from a store on to the one that makes it dead
	RepeatsTried  = 16   // earlier computations of an available expression, and ways into one block
	JoinsTried    = 4    // meetings of paths above it
	DAGRounds     = 5    // times that a block is written again from its DAG in one step
	DAGPreviewed  = 2000 // statements of a block whose DAG is built for a menu; a longer one is offered unseen

	TwinsTried    = 32   // counters of a loop that are compared with one
	OriginSteps   = 3    // statements through which the start of a counter is followed back
	LargestFamily = 64   // readers and derived variables of a counter that is eliminated
	IdleLoop      = 2000 // statements of a loop that is removed
	SummedLoop    = 60   // statements of a loop whose sums get a closed form
	FusedLoop     = 100  // statements of each of two loops that become one, and of the code between them

	AfterCall      = 16 // statements from a recursive call to the return, which an accumulator takes over
	SharedVariable = 32 // assignments of variables that become one
)

// How much the rules copy.
const (
	InlinedCallee    = 300 // statements of a procedure that a pass inlines
	InlinedRecursion = 60  // of one that calls itself
	UnswitchedLoop   = 100 // statements of a loop that is copied for each outcome of a test
	DuplicatedTail   = 12  // statements that are copied to save a goto
	ThreadedBlock    = 4   // statements that are copied to skip a test

	RotatedTest  = 16 // statements of a loop's test
	RotatedJumps = 8  // ways into its header
	// Each round rotates all loops. Where the copy of a test is then decided, it is a goto again, and the loop could turn for ever.
	RotationRounds = 3

	UnrolledRounds     = 16
	UnrolledStatements = 200 // of all rounds together

	AlternatedLoop      = 24 // statements of a loop whose variables take turns
	AlternatedVariables = 6
	AlternatedRounds    = 3
)

// A run of the optimiser. Each step is right by itself, so it is safe to stop after any.
const (
	Steps        = 2000
	CascadeSteps = 24 // of a rule that makes way for itself, as along a nest of loops
	BatchParts   = 8  // into which a step is split if the text cannot take it whole
)

// Grown gives the most statements that a run may make of a program. With its labels that is at most three times
// as many lines, but a small program may always grow by a screenful.
func Grown(statements int) int { return max(statements*5/2, statements+60) }

// Work gives the most statements that the steps of a run may read again, each the procedures that it changes.
// So a large procedure gets fewer than Steps, and the time stays in line with its size.
func Work(statements int) int { return 1_000_000 + 200*statements }
