package syntax

import (
	"sort"

	"quad/ir"
)

// A unit is the lines of one procedure, or of the top level.
type unit struct {
	runs []run // the top level has one between each two procedures
	outline
	displays []lines // those that the header names, in its order; empty where there is no such display
	*boundUnit
}

// A run is some consecutive lines of a unit.
type run struct {
	lines
	before     int // the unit's lines in earlier runs
	row        int // the number of its first row, where jumps name rows by position
	rows       int
	rowsBefore int // in earlier runs
}

// An outline is what the layout knows of a unit. With its text and the context, it decides the unit's meaning.
type outline struct {
	name        string
	opener      opener
	declares    bool // a parameter or a local
	params      int  // declared, or unknown
	halts       bool
	duplicate   bool // an earlier procedure has its name
	unclosed    bool
	headerLine  int  // in the unit
	paramsGiven bool // by .params

	// The top level may jump to main, by its name or by its number.
	hasMain    bool
	mainNumber string
}

const unknown = -1

// An opener is the way in which a unit begins.
type opener uint8

const (
	topLevel opener = iota
	byBraces
	byFunction
	byMarker
	byLabel
)

func (u *unit) form() ir.Form {
	switch {
	case u.opener == topLevel:
		return ir.TopLevel
	case u.declares:
		return ir.Declared
	}
	return ir.Open
}

// runOfRow gives the last run that starts at a row or before it.
func (u *unit) runOfRow(n int) (r run, ok bool) {
	i := sort.Search(len(u.runs), func(i int) bool { return u.runs[i].row > n }) - 1
	if i < 0 {
		return r, false
	}
	return u.runs[i], true
}
