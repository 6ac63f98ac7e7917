// Package medley makes files of a dialect's own patterns, filled in at random. They put side by side lines that no
// one compiler would, and cover a new pattern with no more work.
package medley

import (
	"math/rand/v2"
	"slices"
	"strings"

	"quad/ir/dialect"
	"quad/ir/syntax"
)

// Any gives a file that may have errors. It uses few names, and each for anything.
func Any(seed uint64) string {
	m := newMedley(seed)
	m.anyName = true
	for range 2 + m.IntN(10) {
		m.lines = append(m.lines, m.line())
	}
	return m.text(m.lines)
}

// Sound gives a file without errors, by leaving out each line that would cause one.
func Sound(seed uint64) string {
	m := newMedley(seed)
	for _, start := range [][]string{{"read a", "read b", "L1:", "L2:", "write a", "write b"}, {"L1:", "L2:"}} {
		if m.lines == nil && m.reads(start) {
			m.lines = start
		}
	}
	if m.dialect == "tiger" { // a rewrite takes the types from the declarations, which it must have
		m.lines = []string{"void main():", "int-list: a, b, c, t1, t2", "L1:", "L2:"}
	}
	for range 24 {
		if longer := slices.Insert(slices.Clone(m.lines), m.IntN(len(m.lines)+1), m.line()); m.reads(longer) {
			m.lines = longer
		}
	}
	return m.text(m.lines)
}

type medley struct {
	*rand.Rand
	dialect  string
	patterns []*dialect.Pattern
	tuples   bool
	anyName  bool
	lines    []string
}

func newMedley(seed uint64) *medley {
	m := &medley{Rand: rand.New(rand.NewPCG(seed, 5)), dialect: dialect.Textbook}
	if m.IntN(3) == 0 {
		m.dialect = m.pick(dialect.Names()...)
	}
	// A few of them, so that lines of one kind meet.
	all := dialect.Load(m.dialect).Patterns
	for range 4 + m.IntN(20) {
		m.patterns = append(m.patterns, all[m.IntN(len(all))])
	}
	m.tuples = m.IntN(2) == 0
	return m
}

func (m *medley) pick(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m *medley) text(lines []string) string {
	text := strings.Join(lines, "\n") + "\n"
	if m.dialect != dialect.Textbook {
		return ".dialect " + m.dialect + "\n" + text
	}
	return text
}

func (m *medley) reads(lines []string) bool {
	return !syntax.Parse(m.text(lines), syntax.Options{}).HasErrors()
}

func (m *medley) line() string {
	if m.IntN(4) == 0 {
		return m.name() + " = " + m.value() + m.pick("", " + 1", " * b", " - "+m.value())
	}
	p := m.patterns[m.IntN(len(m.patterns))]
	var parts []string
	for i := range p.Pieces {
		parts = append(parts, m.fill(&p.Pieces[i]))
	}
	switch {
	case p.Row && m.tuples:
		return "(" + strings.Join(append(parts, "_", "_", "_")[:max(len(parts), 4)], ", ") + ")"
	case p.Row:
		return strings.Join(parts, " ")
	}
	for i := range parts {
		parts[i] = p.Pieces[i].Before + parts[i]
	}
	return strings.Join(parts, "")
}

func (m *medley) fill(piece *dialect.Piece) string {
	switch {
	case piece.Hole == "":
		return piece.Spellings[m.IntN(len(piece.Spellings))].Text
	case piece.Many && m.IntN(3) == 0:
		return ""
	case m.anyName && m.IntN(4) == 0:
		return m.pick("a", "t1", "L1", "f", "main", "read", "print", "printf", "1", "2", "int", `"s"`)
	case piece.Hole == "L" || piece.Hole == "A" || piece.Hole == "B":
		return m.pick("L1", "L2")
	case piece.Hole == "f":
		return m.pick("f", "g", "main", "print", "read", "a")
	}
	switch piece.Kind {
	case dialect.Const, dialect.Whole, dialect.Real:
		return m.pick("0", "1", "2", "4")
	case dialect.Name, dialect.Word, dialect.Declared:
		return m.name()
	case dialect.TypeName:
		return m.pick("int", "float", "void")
	case dialect.Declarations:
		return "int " + m.name()
	case dialect.Expression:
		return m.value() + m.pick("", " + b", " < "+m.value(), " == 0")
	case dialect.Operand:
		return m.pick(m.name(), m.name(), m.value(), m.value(), m.value(), m.value(), m.pick("&a", "*t1", "A[b]"))
	}
	return m.value()
}

func (m *medley) name() string { return m.pick("a", "b", "c", "t1", "t2") }

func (m *medley) value() string { return m.pick(m.name(), m.name(), m.pick("0", "1", "3")) }
