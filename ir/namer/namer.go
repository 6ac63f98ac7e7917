// Package namer makes up names, labels and numbers that a file does not have. It is the one place that does.
package namer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"quad/ir/bind"
	"quad/ir/syntax"
	"quad/ir/text"
	"quad/ir/token"
)

// A Namer remembers what it has given, so it serves one rewrite.
type Namer struct {
	*bind.Binding
	names []string
	// The maps are filled on demand, each by one pass over the names.
	highest  map[string]int // for a stem, the highest number that follows it in a name
	versions map[string]int
	taken    map[string]bool
	primes   map[string]int // for a number, the most primes that it has

	LabelLine int // a line with a label of the file's own, or -1
	labelStem string
}

// New makes a namer for a file.
func New(f *syntax.File) *Namer {
	n := &Namer{Binding: f.Binding(), highest: map[string]int{}, versions: map[string]int{}}
	n.gather()
	n.findLabel(f)
	return n
}

// gather lists every name, label, number and string that the file has, also in its directives and unread lines.
// Where all names are live at the end, so are those that earlier versions had: each still stands for its last value.
func (n *Namer) gather() {
	present := make([]bool, len(n.Names))
	for l := range n.Lines(text.Lines{To: n.LineCount()}) {
		for _, ref := range l.Refs {
			present[ref] = true
		}
	}
	all := slices.Contains(n.Dialect.List(".live-out"), "*")
	n.names = make([]string, 0, len(n.Names))
	for ref, entry := range n.Names {
		if all || present[ref] {
			n.names = append(n.names, entry.Text)
		}
	}
	for _, directive := range [...]string{".live-out", ".procedure", ".shared", ".local"} {
		n.names = append(n.names, n.Dialect.List(directive)...)
	}
	for _, params := range n.Dialect.Params {
		for _, said := range params {
			n.names = append(n.names, said.Word)
		}
	}
}

// findLabel finds a line with a label for new ones to look like, and the stem of their names.
func (n *Namer) findLabel(f *syntax.File) {
	own := n.Dialect.Value(".new-labels")
	n.LabelLine, n.labelStem = -1, cmp.Or(own, "L")
	for index, proc := range n.Program.Procedures {
		for i, label := range proc.Labels {
			line := f.LabelLine(index, i)
			if form, _ := n.At(line); len(form.Labels) > 1 || label.Name == proc.Name {
				continue
			}
			if stem := token.StemOf(label.Name); stem != label.Name && len(stem) <= len("_label") && (own == "" || strings.EqualFold(stem[:1], own[:1])) {
				n.labelStem = stem
			}
			n.LabelLine = line
			return
		}
	}
}

func (n *Namer) has(name string) bool {
	if n.taken == nil {
		n.taken = make(map[string]bool, len(n.names))
		for _, name := range n.names {
			n.taken[name] = true
			if strings.Contains(name, "_") {
				n.note(name)
			}
		}
	}
	return n.taken[name]
}

// note keeps the count of a stem that ends in "_" above the name's. There are too many of those for a pass each.
func (n *Namer) note(name string) {
	if stem := token.StemOf(name); strings.HasSuffix(stem, "_") {
		n.highest[stem] = max(n.highest[stem], count(name[len(stem):]))
	}
}

// countedBits leaves room to count on from any number. Longer ones are stepped over.
const countedBits = 62

func count(digits string) int {
	if number, err := strconv.ParseUint(digits, 10, countedBits); err == nil {
		return int(number)
	}
	return 0
}

// Next gives the stem with a number above all that it has.
func (n *Namer) Next(stem string) string {
	highest, known := n.highest[stem]
	if !known && (n.taken == nil || !strings.HasSuffix(stem, "_")) {
		for _, name := range n.names {
			if digits, ok := strings.CutPrefix(name, stem); ok && digits != "" && digits[0] <= '9' {
				highest = max(highest, count(digits))
			}
		}
	}
	highest++
	for highest >= 1<<countedBits && n.has(stem+strconv.Itoa(highest)) {
		highest++
	}
	n.highest[stem] = highest
	return n.give(stem + strconv.Itoa(highest))
}

func (n *Namer) give(name string) string {
	n.names = append(n.names, name)
	if n.taken != nil {
		n.taken[name] = true
	}
	return name
}

// After gives the hint itself if it is free, and else with a number.
func (n *Namer) After(hint string) string {
	hint = strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c) {
			return c
		}
		return '_'
	}, hint)
	if n.Notation.OwnOnly { // such dialects want a letter first
		hint = strings.TrimLeft(hint, "_0123456789")
	}
	if hint == "" || unicode.IsDigit(rune(hint[0])) {
		hint = "v" + hint
	}
	stem := token.StemOf(hint)
	_, counted := n.highest[stem]
	if !n.has(hint) && (stem == hint || !counted) && !syntax.IsReserved(hint) {
		n.note(hint)
		return n.give(hint)
	}
	n.highest[hint+"_"] = max(n.highest[hint+"_"], 1)
	return n.Next(hint + "_")
}

// Version gives the first of x1, x2 and so on that is free; for x1 those are x1_1 and x1_2.
func (n *Namer) Version(x string) string {
	stem := x
	if token.StemOf(x) != x {
		stem += "_"
	}
	if strings.ContainsAny(x, "@$.%^ ") {
		return n.After(x)
	}
	for {
		n.versions[stem]++
		if name := stem + strconv.Itoa(n.versions[stem]); !n.has(name) {
			n.note(name)
			return n.give(name)
		}
	}
}

// Label gives a label, after the hint where the dialect allows.
func (n *Namer) Label(hint string) string {
	if hint == "" || n.Dialect.Value(".new-labels") != "" {
		return n.Next(n.labelStem)
	}
	return n.After(hint)
}

// mostPrimes is as many as can be told apart at a glance.
const mostPrimes = 3

// Number gives a number like another: with a prime more, or one past all of the file's.
func (n *Namer) Number(like string) string {
	if n.primes == nil {
		n.primes = map[string]int{}
		for _, name := range n.names {
			if base := strings.TrimRight(name, "'"); base != name {
				n.primes[base] = max(n.primes[base], len(name)-len(base))
			}
		}
	}
	base := strings.TrimRight(like, "'")
	n.primes[base]++
	if n.primes[base] > mostPrimes {
		return n.Next("")
	}
	return base + strings.Repeat("'", n.primes[base])
}
