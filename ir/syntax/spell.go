package syntax

import (
	"slices"
	"strings"
	"unique"

	"quad/ir"
	"quad/ir/ast"
	"quad/ir/build"
	"quad/ir/parse"
	"quad/ir/print"
)

// Printer gives what writes statements as the file does.
func (f *File) Printer() *print.Printer { return f.printer() }

func (f *File) newPrinter() *print.Printer {
	habits := f.Habits().Value()
	return habits.notation.Printer(habits.examples)
}

// Habits is all that a printer follows, so versions with equal habits spell a statement alike.
type Habits = unique.Handle[habits]

type habits struct {
	notation *print.Notation
	examples string // one to a line
}

// Habits gives those of the file.
func (f *File) Habits() Habits { return f.habits() }

func (f *File) findHabits() Habits {
	var examples []string
	for _, line := range f.Examples() {
		examples = append(examples, f.Line(line))
	}
	return unique.Make(habits{f.Binding().Notation, strings.Join(examples, "\n")})
}

// A way is one way to say something: a pattern, and the kind of statement that it gave.
type way struct {
	rule         *parse.Rule
	kind         ast.Kind
	op, rel      ir.Op
	a, b, target ast.PartKind
	family       parse.Family
}

// Examples gives a line for each way in which the file says something, the most frequent first.
func (f *File) Examples() []int {
	b := f.Binding()
	ways, counts := make([]way, len(b.Forms)), map[way]int{}
	for shape, form := range b.Forms {
		if b.InCode[shape] > 0 && form.Rule != nil {
			s := &form.Stmts[len(form.Stmts)-1]
			ways[shape] = way{form.Rule, s.Kind, s.Op, s.Rel, s.A.Kind, s.B.Kind, s.Target.Kind, form.Family()}
			counts[ways[shape]] += int(b.InCode[shape])
		}
	}
	var lines []int
	frequency := map[int]int{}
	for line := range b.FirstOfEach(b.Code, func(shape int) bool { return ways[shape].rule != nil }) {
		if count := counts[ways[line.Shape]]; count > 0 {
			lines, frequency[line.Index] = append(lines, line.Index), count
			delete(counts, ways[line.Shape])
		}
	}
	slices.SortStableFunc(lines, func(x, y int) int { return frequency[y] - frequency[x] })
	return lines
}

// Spell writes a statement of a procedure, or one that could be, in the file's notation.
func (f *File) Spell(proc int, q ir.Quad) string {
	return f.Printer().Spell(&print.Statement{Quad: q, Names: shownNames{f, proc, &f.Binding().Units[proc]}})
}

// SpellValue writes the right side of a statement in infix, and of a conditional jump its test without the negation.
func (f *File) SpellValue(proc int, q ir.Quad) string {
	return f.Printer().SpellValue(&print.Statement{Quad: q, Names: shownNames{f, proc, &f.Binding().Units[proc]}})
}

// shownNames are the names that a procedure has in its file, and some for what it does not have yet.
type shownNames struct {
	file  *File
	index int
	unit  *build.Unit
}

func (n shownNames) Variable(x ir.Var) ir.Variable {
	vars := n.unit.Proc.Vars
	switch past := int(x) - len(vars); {
	case past == 0:
		return ir.Variable{Name: "t'"}
	case past > 0:
		return ir.Variable{Name: "t" + string(slices.Repeat([]byte("'"), past+1))}
	}
	return vars[x]
}

func (n shownNames) Alias(ir.Var) string   { return "" }
func (n shownNames) Text(index int) string { return n.unit.Proc.Texts[index] }

func (n shownNames) Target(s ir.Stmt) string {
	p := n.unit.Proc
	if s < 0 || s > p.End() {
		return "?"
	}
	if i, found := slices.BinarySearchFunc(p.Labels, s, func(l ir.Label, s ir.Stmt) int { return int(l.At - s) }); found {
		return p.Labels[i].Name
	}
	line := n.file.LineOf(n.index, s)
	switch number := n.file.NumberOn(line); {
	case s == p.End():
		return "exit"
	case number != "":
		return number
	}
	return PlaceOfLine(line)
}
