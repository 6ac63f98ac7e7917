package edit

import (
	"slices"
	"strconv"
	"strings"

	"quad/ir"
	"quad/ir/syntax"
)

// numberNewRows gives each new statement a number after its model's, where numbers are labels.
func (p *plan) numberNewRows() {
	for _, r := range p.sequence {
		if r.fresh && !r.moved && !r.gone && p.hasNumber(r) {
			like := p.file.NumberOn(r.source)
			if r.model != ir.Nowhere && r.isQuad && p.file.NumberOn(p.file.LineOf(p.index, r.model)) != "" {
				like = p.file.NumberOn(p.file.LineOf(p.index, r.model))
			}
			r.number = p.namer().number(like)
		}
	}
}

// numberExit finds a number for the exit, which has no line with one, and reports whether there is such a number.
func (p *plan) numberExit() bool {
	if p.byPosition {
		p.exits = append(p.exits, p)
		return true
	}
	if p.exit.number == "" {
		p.exit.number = p.numberAfter()
	}
	return p.exit.number != ""
}

// numberAfter gives the number after the last of the procedure, or "" if it has none.
func (p *plan) numberAfter() string {
	highest := -1
	for line := p.skipOthers(p.first); line <= p.last; line = p.skipOthers(line + 1) {
		if p.rows[line] == nil {
			highest = max(highest, whole(p.file.NumberOn(line)))
			continue
		}
		for _, r := range p.withHung(line) {
			highest = max(highest, whole(r.number))
		}
	}
	if highest < 0 {
		return ""
	}
	return strconv.Itoa(highest + 1)
}

// whole gives a statement's number without its primes, or -1.
func whole(number string) int {
	if number == "" {
		return -1
	}
	n, err := strconv.Atoi(strings.TrimRight(number, "'"))
	if err != nil {
		return -1
	}
	return n
}

// renumber numbers the rows by their position, from a first number on. Where the file starts to count
// again with a procedure, it still does.
func (sh *sheet) renumber(first int) {
	next, last := first, -1
	ends := map[int]int{} // of each procedure, by its first line
	for proc := 1; proc < len(sh.program.Procedures); proc++ {
		extent := sh.file.Extent(proc)
		ends[extent.Start.Line] = extent.End.Line
	}
	for line := range sh.rows {
		r := sh.row(line)
		if end, opens := ends[line]; opens {
			if again := sh.lowestNumber(line, end); again >= 0 && again <= last {
				next = again
			}
		}
		last = max(last, whole(r.number))
		if r.above == nil && r.below == nil {
			next = sh.count(r, next)
			continue
		}
		for _, r := range sh.withHung(line) {
			next = sh.count(r, next)
		}
	}
	for _, p := range slices.Compact(sh.exits) {
		p.exit.number = p.numberAfter()
	}
}

func (sh *sheet) count(r *row, next int) int {
	if r.gone || !sh.hasNumber(r) {
		return next
	}
	r.number = strconv.Itoa(next)
	return next + 1
}

// firstPosition gives the number with which the file starts to count.
func (sh *sheet) firstPosition() int {
	if sh.style.Positional {
		return sh.style.First
	}
	return sh.lowestNumber(0, len(sh.rows)-1)
}

// lowestNumber gives the lowest number on some lines, or -1.
func (sh *sheet) lowestNumber(first, last int) int {
	lowest := -1
	for line := first; line <= last; line++ {
		if n := whole(sh.file.NumberOn(line)); n >= 0 && (lowest < 0 || n < lowest) && !sh.file.IsText(line) {
			lowest = n
		}
	}
	return lowest
}

// hasNumber reports whether a jump can name the row by a number, once all rows have theirs.
func (sh *sheet) hasNumber(r *row) bool {
	switch {
	case r.text != "":
		return false
	case sh.style.Positional:
		return r.counts || r.fresh
	}
	return r.number != "" || r.fresh && sh.file.NumberOn(r.source) != ""
}

// Renumber gives the edits that number the statements in order, and make the jumps follow. It gives none
// for a file with an error that leaves it in doubt where a jump goes.
func Renumber(f *syntax.File) []syntax.TextEdit {
	if !f.Style().Numbered || !CanRenumber(f) {
		return nil
	}
	sh := newSheet(f)
	first := sh.firstPosition()
	if !sh.byPosition {
		first = roundStart(first)
	}
	sh.byPosition = true
	sh.lay(nil, true)
	sh.renumber(first)
	return sh.edits()
}

// CanRenumber reports whether it is clear where each jump goes. A number that stands twice is fine while no jump names it.
func CanRenumber(f *syntax.File) bool {
	twice := map[string]bool{}
	for _, problem := range f.Problems() {
		switch problem.Code {
		case syntax.CodeSyntax, syntax.CodeUndefinedLabel, syntax.CodeAmbiguous:
			return false
		case syntax.CodeDuplicateLabel:
			twice[f.NumberOn(problem.Range.Start.Line)] = true
		}
	}
	scanner := f.Scanner()
	for line := 0; line < f.LineCount() && len(twice) > 0; line++ {
		if target := scanner.Scan(f.Line(line)).Parts[syntax.Target]; target.Form == syntax.Numeral && twice[target.Text] {
			return false
		}
	}
	return true
}

// roundStart gives the number with which the statements started before any was removed: 0, 1, 100 or 101.
func roundStart(lowest int) int {
	const hundred = 100
	switch {
	case lowest%hundred <= 1:
		return lowest
	case lowest < hundred:
		return 1
	}
	return lowest - lowest%hundred
}
