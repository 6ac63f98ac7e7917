package build

import (
	"sort"
	"sync"

	"quad/ir"
	"quad/ir/parse"
	"quad/ir/reading"
	"quad/ir/text"
)

// Unit is the lines of one procedure, or of the top level.
type Unit struct {
	Runs []Run // the top level has one between each two procedures, and so has a procedure with others inside
	Outline
	Displays []text.Lines // those that the header names, in its order; empty where there is no such display
	Proc     *ir.Procedure
	*Bound
}

// Run is some consecutive lines of a unit.
type Run struct {
	text.Lines
	Before     int // the unit's lines in earlier runs
	Row        int // the position of its first row, where jumps name rows by position
	Rows       int
	RowsBefore int
}

// Size counts what some lines hold.
type Size struct{ Rows, Quads, Nodes, Flaws, Jumps, Places int }

// Add counts more lines in.
func (s *Size) Add(more *Size) {
	s.Rows, s.Quads, s.Nodes = s.Rows+more.Rows, s.Quads+more.Quads, s.Nodes+more.Nodes
	s.Flaws, s.Jumps, s.Places = s.Flaws+more.Flaws, s.Jumps+more.Jumps, s.Places+more.Places
}

// An Outline is what the layout knows of a unit. With its text and the context, it decides the unit's meaning.
type Outline struct {
	Name        string
	Opener      Opener
	Declares    bool // a parameter or a local
	Params      int  // declared, or unknown
	Leading     int  // how many of those are 'param' lines, which elsewhere pass arguments
	Duplicate   bool // an earlier procedure has its name
	Unclosed    bool
	Ended       bool   // a line of its own ends it
	Preceded    bool   // it is the top level, and a procedure stands above all of it
	Followed    bool   // likewise, below
	HeaderLine  int    // in the unit
	ParamsGiven bool   // by .params
	Inner       string // the names and numbers by which jumps may name the procedures inside it
}

// Unknown stands for a count of parameters that the file does not give.
const Unknown = -1

// An Opener is the way in which a unit begins.
type Opener uint8

// The openers.
const (
	topLevel Opener = iota
	ByBraces
	ByMarker
	ByLabel
)

// Scope says whose names the unit uses.
func (u *Unit) Scope() ir.Form {
	switch {
	case u.Opener == topLevel:
		return ir.TopLevel
	case u.Declares:
		return ir.Declared
	}
	return ir.Open
}

// Unended reports whether the unit is a procedure that no line ends.
func (u *Unit) Unended() bool { return u.Opener != topLevel && !u.Ended && !u.Braced() }

// Braced reports whether the unit is a procedure in braces.
func (u *Unit) Braced() bool { return u.Opener == ByBraces }

// Bound is what binding makes of a unit. It holds lines as counted within the unit, so it serves wherever the
// same text stands in a later version.
type Bound struct {
	// Origins has the line of each statement or node, and which of that line's statements it comes from.
	Origins    []Origin
	LabelLines []int32 // of each of Proc.Labels
	// Companions are the lines that go with a statement on another: "par x RET" above a call, or "PopParams 4" below.
	Companions []Companion
	Leaves     int // the last nodes, which have no line of their own

	Faults             []Fault
	Callees            []Callee
	Routines           []*ir.Procedure   // of the library, that its calls run
	aliases            map[string]ir.Var // the labels and names that displays give
	DeclaredNames      map[string]bool   // kept only where a question may need them
	Unread             []unreadLine
	Pushes             []pushed
	Seam               Seam
	Doubts             []reading.Decision // its questions, with its own lines
	Unset, Idle, Words []ir.Var           // the temporaries that it only reads, those that it only assigns, and the names that it only writes
	asks               parse.Asks
	Uses               func() map[string]Use // of the names that it may share unannounced
	Unfinished         bool                  // it has open targets, and no error
	Sound              *ir.Procedure
	Held               func() *ir.Procedure // the same, for when a line elsewhere holds it back

	varsOnce, labelsOnce sync.Once
	labels               map[string]ir.Stmt
	vars                 map[string]ir.Var // or the nodes of a sketch
}

// Seam is where a procedure that no line ends may give way to the top level.
type Seam struct {
	At     ir.Stmt // 0 if nowhere
	Shown  bool    // by the layout, or by a call of main
	Exact  bool    // if the top level goes on, it is here and not further up
	Likely bool    // if the file has no main
	Gap    ir.Stmt // failing that, the statement after its only empty line
}

// Origin is where a statement comes from.
type Origin struct {
	Line    int32
	Part    uint16
	implied bool
}

// Companion is a line that belongs to a statement on another line.
type Companion struct {
	Line int32
	Stmt ir.Stmt
}

// LineOf turns a line of the unit into one of the file.
func (u *Unit) LineOf(own int) int {
	if len(u.Runs) == 1 {
		return u.Runs[0].From + own
	}
	i := sort.Search(len(u.Runs), func(i int) bool { return u.Runs[i].Before > own }) - 1
	if i < 0 {
		return 0
	}
	return u.Runs[i].From + own - u.Runs[i].Before
}

// StmtFrom gives the first statement on a line of the unit or after it.
func (u *Unit) StmtFrom(own int) ir.Stmt {
	return ir.Stmt(sort.Search(len(u.Origins)-u.Leaves, func(s int) bool { return int(u.Origins[s].Line) >= own }))
}

// StmtAfter gives the first statement after a line of the unit, given the first on it.
func (u *Unit) StmtAfter(own int, s ir.Stmt) ir.Stmt {
	for int(s) < len(u.Origins)-u.Leaves && int(u.Origins[s].Line) <= own {
		s++
	}
	return s
}

// RunOfRow gives the last run that starts at a position or before it.
func (u *Unit) RunOfRow(n int) (r Run, ok bool) {
	i := sort.Search(len(u.Runs), func(i int) bool { return u.Runs[i].Row > n }) - 1
	if i < 0 {
		return r, false
	}
	return u.Runs[i], true
}

// Var finds a variable by a name or a display's label. In a sketch it finds a node.
func (u *Bound) Var(name string) ir.Var {
	if x, ok := u.aliases[name]; ok {
		return x
	}
	u.varsOnce.Do(func() {
		u.vars = make(map[string]ir.Var, len(u.Sound.Vars))
		for x, v := range u.Sound.Vars {
			u.vars[v.Name] = ir.Var(x)
		}
		for n, node := range u.Sound.Sketch {
			u.vars[node.Name] = ir.Var(n)
		}
	})
	return u.vars[name]
}

// Alias gives the label that a display gives a variable, or "".
func (u *Bound) Alias(x ir.Var) string {
	for label, y := range u.aliases {
		if x == y {
			return label
		}
	}
	return ""
}

// AllLines lists the lines of each run.
func (u *Unit) AllLines() (runs []text.Lines) {
	for _, r := range u.Runs {
		runs = append(runs, r.Lines)
	}
	return runs
}

// A Use is what one procedure does with a name that it neither declares nor is known to share.
type Use struct {
	Read, ReadFirst, ReadAfterCall bool
	Assigned                       ir.Stmt // the first statement that assigns it, from 1
}

// An unreadLine is a line that cannot be read, and so may mean anything that its words allow.
type unreadLine struct {
	Line      int32
	Names     []string
	Assigns   bool // it starts as an assignment does, so it declares nothing and ends nothing
	Directive bool // it starts with a dot
}
