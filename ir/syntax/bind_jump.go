package syntax

import (
	"slices"
	"strconv"
	"strings"

	"quad/ir"
)

// A place is a label or a number, and the statement that it stands before.
type place struct {
	name     ref
	at       ir.Stmt
	line     int32
	used     bool
	opens    bool // it is the procedure's own name
	doubtful bool // it is a word alone, which is a label only if a jump names it
}

// placeLabels finds each label's statement, and counts the statements.
func (b *binder) placeLabels() (count ir.Stmt) {
	broken := ir.Stmt(0)
	b.walk(func(items []item, shift int) {
		for i := range items {
			it := &items[i]
			if it.isRow && b.Positional {
				b.rows = append(b.rows, count)
			}
			switch {
			case it.role == labelItem || it.role == bodyItem && it.Kind == Word:
				b.line = int(it.line) + shift
				b.place(it, count)
			case it.role != bodyItem:
			case b.makesQuad(it):
				count++
				if it.Kind != Statement {
					broken++
				}
			case it.Kind == Node:
				b.nodes++
			}
		}
	})
	if b.nodes > 0 && broken == count {
		return 0
	}
	if b.mayCompare && !b.comparesJump {
		b.walk(func(items []item, _ int) {
			for i := range items {
				b.comparesJump = b.comparesJump || items[i].Flags.Has(MayJump) && items[i].dst != 0 && b.slot(items[i].dst).label != 0
			}
		})
	}
	return count
}

// opens reports whether a label or a word on the current line is the one that opens the unit.
func (b *binder) opens(it *item) bool { return b.line == 0 && b.unit.name == b.name(it.c) }

func (b *binder) place(it *item, at ir.Stmt) {
	s := b.slot(it.c)
	if s.label != 0 {
		what := "the label " + quote(b.name(it.c)) + " is already defined"
		if it.c.form() == Numeral {
			what = "another statement has the number " + b.name(it.c)
		}
		b.fail(CodeDuplicateLabel, b.name(it.c), what).related = int(b.places[s.label-1].line) + 1
		return
	}
	b.places = append(b.places, place{name: it.c, at: at, line: int32(b.line), opens: b.opens(it)})
	s.label = int32(len(b.places))
}

// isLabelled reports whether a label stands before a statement.
func (b *binder) isLabelled(s ir.Stmt) bool {
	i, found := slices.BinarySearchFunc(b.places, s, func(p place, s ir.Stmt) int { return int(p.at - s) })
	return found && b.places[i].name.form() != Numeral
}

func (b *binder) passLabel(it *item) {
	if it.c.form() != Numeral || b.places[b.slot(it.c).label-1].used {
		b.joined = b.pushed > 0
	}
}

func (b *binder) jump(q *ir.Quad, it *item) {
	q.Rel, q.Negated, q.A, q.B = it.Rel, it.Flags.Has(Negated), b.operand(it.a), b.operand(it.b)
	b.joined = b.pushed > 0
	if it.Marker != 0 {
		b.marker(q, it)
		return
	}
	if it.Flags.Has(MayJump) && !b.comparesJump { // (=, x, 5, _)
		if q.Target = ir.Nowhere; it.Rel == ir.Eq {
			b.unclearCopy()
		} else {
			b.fail(CodeSyntax, "", "expected a result or a target in the last field")
		}
		return
	}
	if q.Target = b.target(it.c); q.Target == ir.Nowhere && it.a.form() == Constant && (it.c&tempBit != 0 && it.b == 0 || it.c.form() == Plain && it.b != 0 && it.row != 0) {
		b.faults[len(b.faults)-1].cause = targetFirst
	}
	if it.Op == ir.Goto && !b.branchEnds {
		b.closeShortBranch()
	} else if it.Op == ir.If && b.branchEnds && it.Rel == ir.Nop && b.settings.rows.isPlainIf(it.row) {
		b.fail(CodeAmbiguous, "", "beside 'ie', an 'if' with a target may jump when its test holds or when it fails").cause = ifSense
	}
}

// comparison makes a jump of (<, a, b, L), and of (=, a, b, _), in a file whose comparisons jump.
func (b *binder) comparison(q *ir.Quad, it *item) bool {
	jump := item{Meaning: Meaning{Op: ir.If, Rel: it.Op}, a: it.a, b: it.b, c: it.dst}
	switch {
	case it.Op == ir.Copy && b.comparesJump:
		jump.Rel, jump.b, jump.c = ir.Eq, it.dst, 0
	case it.Op == ir.Copy:
		b.unclearCopy()
		return false
	case !b.comparesJump:
		return false
	}
	q.Op = ir.If
	b.jump(q, &jump)
	return true
}

func (b *binder) unclearCopy() {
	b.fail(CodeAmbiguous, "", "with a blank last field, the result of '=' may be either of the others").cause = fieldOrder
}

// target gives the statement that a jump names.
func (b *binder) target(label ref) ir.Stmt {
	if label == 0 {
		b.fail(CodeUndefinedLabel, "", "the target of this jump is not filled in")
		return ir.Nowhere
	}
	if s := b.slot(label); s.label != 0 {
		p := &b.places[s.label-1]
		p.used = true
		return p.at
	}
	name, end := b.name(label), ir.Stmt(cap(b.proc.Quads))
	// A run goes on from the end of the top level to main.
	if b.unit.hasMain && (name == "main" || name == b.unit.mainNumber) {
		return end
	}
	if label.form() != Numeral {
		b.fail(CodeUndefinedLabel, name, "there is no label "+quote(name)+b.scope())
		return ir.Nowhere
	}
	n, err := strconv.Atoi(name)
	switch {
	case err != nil:
	case b.Positional:
		if at, ok := b.row(n, name); ok {
			return at
		}
	case n == b.highestNumber()+1:
		return end
	}
	b.fail(CodeUndefinedLabel, name, "there is no statement "+name+b.scope())
	return ir.Nowhere
}

func (b *binder) scope() string {
	if b.unit.name == "" {
		return ""
	}
	return " in " + quote(b.unit.name)
}

func (b *binder) highestNumber() int {
	if b.highest == 0 {
		b.highest = -2
		for _, p := range b.places {
			if n, err := strconv.Atoi(strings.TrimRight(b.name(p.name), "'")); err == nil {
				b.highest = max(b.highest, n)
			}
		}
	}
	return b.highest
}

// row gives the statement at a position of the file, if the unit has it or ends just before it.
func (b *binder) row(n int, name string) (at ir.Stmt, ok bool) {
	if b.unknownFirst && !b.askedFirst {
		b.askedFirst = true
		b.fail(CodeAmbiguous, name, "the statements have no numbers, so "+name+" depends on where the count starts").cause = unknownFirst
	}
	switch r, ok := b.unit.runOfRow(n); {
	case ok && n < r.row+r.rows:
		return b.rows[r.rowsBefore+n-r.row], true
	case ok && n == r.row+r.rows && r.rowsBefore+r.rows == len(b.rows):
		return ir.Stmt(cap(b.proc.Quads)), true
	}
	return 0, false
}

// looksLikeLabel reports whether a word is spelled as L1 or label_2 is.
func looksLikeLabel(word string) bool {
	stem := strings.TrimRight(word, "0123456789")
	switch strings.ToLower(strings.Trim(stem, "_$.")) {
	case "l", "lab", "lbl", "label":
		return stem != word
	}
	return false
}

func (b *binder) listLabels() {
	named := 0
	for i := range b.places {
		if b.places[i].name.form() != Numeral {
			named++
		}
	}
	if named == 0 {
		return
	}
	p := b.proc
	p.Labels, b.labelLines = make([]ir.Label, 0, named), make([]int32, 0, named)
	for i := range b.places {
		place := &b.places[i]
		if place.name.form() == Numeral || place.opens && !place.used {
			continue
		}
		name := b.name(place.name)
		b.line = int(place.line)
		if place.doubtful && !place.used {
			b.fail(CodeSyntax, "", "unknown operator "+quote(name)).cause = unknownOperator
			continue
		}
		p.Labels = append(p.Labels, ir.Label{Name: name, At: place.at, Used: place.used})
		b.labelLines = append(b.labelLines, place.line)
		if !place.used && !b.sawInvalid {
			b.fail(CodeUnusedLabel, name, "no jump goes to "+quote(name))
		}
	}
}
