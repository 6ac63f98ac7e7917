package syntax

import (
	"slices"
	"strings"
	"unicode"

	"quad/ir"
)

// wording is a row of the table of spellings with its word as it is to be written.
type wording struct {
	*Row
	word string
}

// rowMeaning gives the meaning and the roles of the row that spells a kind of statement. A store, and a load
// without an index, are copies that have the cell in a field.
func rowMeaning(k phraseKey) (m Meaning, has [roles]bool) {
	m = Meaning{Kind: Statement, Op: k.op, Rel: k.rel}
	has[Dst], has[A], has[B], has[Target] = k.dst, k.a, k.b, k.op.IsJump()
	switch {
	case k.op == ir.Store || k.op == ir.Load && !k.b:
		m.Op, has[Dst], has[B] = ir.Copy, true, false
	case k.op == ir.Call || k.stacked:
		m.Op, has[Name], has[Count] = ir.Call, true, k.counted || !k.stacked
		if k.lastFirst {
			m.Flags = LastFirst
		}
	case k.negated:
		m.Flags = Negated
	case k.byRef:
		m.Flags = ByRef
	}
	return m, has
}

// spells reports whether the row has a meaning, and a plain field of its own for each of some roles and no other.
func (r *Row) spells(m Meaning, want [roles]bool) bool {
	if r.Kind != m.Kind || r.Op != m.Op || r.Rel != m.Rel || r.Marker != 0 || r.Flags&(Negated|ByRef|LastFirst) != m.Flags || r.Fixed != [roles]*Part{} {
		return false
	}
	if r.Op == ir.Add && r.Flags.Has(Indexed) { // it would make an array of its first operand
		return false
	}
	var has [roles]bool
	for _, field := range r.Fields {
		if len(field.Roles) != 1 && field.Literal == "" || field.Form == Pointee || field.Form == Address && m.Op == ir.Copy {
			return false
		}
		for _, role := range field.Roles {
			has[role] = true
		}
	}
	return has == want
}

// rowsFor lists the rows that spell a kind of statement and that no .op has overridden, the most usual first.
func (t *rowTable) rowsFor(k phraseKey) []*Row {
	m, has := rowMeaning(k)
	var rows []*Row
	for _, row := range t.rows {
		overrides := func(other *Row) bool { return other.Taught && other != row && len(other.Fields) == len(row.Fields) }
		if row.spells(m, has) {
			same := t.byWord[strings.ToLower(row.Word)]
			if before := slices.Index(same, row); !slices.ContainsFunc(same[:max(before, 0)], overrides) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// rowFor picks the word that is most like the one which the file has for a related statement.
func (p *Pen) rowFor(k phraseKey) wording {
	if w, ok := p.wordings.Load(k); ok {
		return w.(wording) //nolint:forcetypeassert // nothing else is stored
	}
	kin := p.kin(k)
	var best wording
	most := -1
	for _, row := range p.file.settings.rows.rowsFor(k) {
		bare := row.Op == ir.If && infixOps[row.Word] == row.Rel && row.Rel != ir.Nop
		misread := row.Word == "//" || strings.IndexByte(row.Word, p.layout.Separator) >= 0
		if score := likeness(row, kin.Row); score > most && !misread && (!bare || kin.Op == ir.If && infixOps[kin.Row.Word] != ir.Nop) {
			best, most = wording{row, p.cased(row.Word, kin)}, score
		}
	}
	p.wordings.Store(k, best)
	return best
}

func (p *Pen) kin(k phraseKey) *Model {
	meaning, _ := rowMeaning(k)
	related := []func(*Model) bool{
		func(m *Model) bool { return m.Row.Op == meaning.Op && (m.Rel == ir.Nop) == (k.rel == ir.Nop) },
		func(m *Model) bool { return m.Op.IsJump() && k.op.IsJump() || m.Op.IsBinary() && k.op.Computes() },
	}
	for _, is := range related {
		if i := slices.IndexFunc(p.examples, func(m *Model) bool { return m.Row != nil && m.Marker == 0 && is(m) }); i >= 0 {
			return p.examples[i]
		}
	}
	return p.layout
}

func likeness(row, kin *Row) (score int) {
	if row.Taught {
		return 100
	}
	if row.inTextbooks() {
		score++
	}
	signs := func(word string) bool { return !inName(word[len(word)-1]) }
	if signs(row.Word) == signs(kin.Word) && (row.Op.IsBinary() || row.Op == kin.Op) {
		score += 2
	}
	if row.Op.IsJump() == kin.Op.IsJump() && row.Op.IsJump() || row.Op == kin.Op {
		for i := 0; i < min(len(row.Word), len(kin.Word), 3) && row.Word[i] == kin.Word[i] && (inName(row.Word[i]) || row.Word == kin.Word); i++ {
			score++
		}
		if inName(row.Word[0]) == inName(kin.Word[0]) {
			score += 2
		}
	}
	return score
}

// cased writes a word in capitals where another line's operator is.
func (p *Pen) cased(word string, like *Model) string {
	other := like.Operator.Of(like.Text)
	if word != "div" && strings.ContainsFunc(other, unicode.IsUpper) && !strings.ContainsFunc(other, unicode.IsLower) {
		return strings.ToUpper(word)
	}
	return word
}

// rowPhrase sets a row's fields out in the three columns: a result or a target goes in the last.
func rowPhrase(k phraseKey, w wording) phrase {
	const columns = 3
	holes := [roles]string{holeDst, holeA, holeB, holeC, holeTarget, holeCallee, holeCount}
	if k.op == ir.Store {
		holes[Dst], holes[A] = cellPhrase(k), holeC
	} else if k.op == ir.Load && !k.b {
		holes[A] = cellPhrase(k)
	}
	var fields phrase
	for _, field := range w.Fields {
		if field.Literal != "" {
			fields = append(fields, strings.ToUpper(field.Literal))
		} else {
			fields = append(fields, holes[field.Roles[0]])
		}
	}
	if w.Variadic && k.args > 0 {
		fields = phrase{holeArgs}
	}
	at := len(fields)
	if w.endsIn(Target) || w.endsIn(Dst) && k.op != ir.Read {
		at--
	}
	fields = slices.Insert(fields, at, make(phrase, max(columns-max(len(fields), k.args), 0))...)
	return append(phrase{w.word}, fields...)
}

// Row sets fields out as the file's rows are. An empty field is a blank one.
func (p *Pen) Row(fields []string, number string) string {
	m := p.layout
	spaced := m.Separator == ' ' || m.Separator == '\t'
	if list := splitList(fields[1]); len(list) > 1 && spaced && m.Family != Tuples {
		return fields[0] + " " + strings.Join(list, ", ") // blanks cannot part the operands of a write
	} else if len(list) > 1 {
		fields = slices.Concat(fields[:1], list, fields[2:])
	}
	blank, first := p.blank, m.Cells[0]
	if blank == "" && m.Separator == ' ' && inName(fields[0][0]) && fields[1] != "" {
		blank = "_" // "neg a x" would be a statement whose result may be a
	}
	quote := m.Text[first.Start:m.Operator.Start]
	cells := make([]string, len(fields))
	for i, field := range fields {
		if cells[i] = blank; field != "" {
			cells[i] = quote + field + quote
		}
	}
	splices := make([]Splice, len(m.Cells))
	for i, c := range m.Cells {
		switch last := len(m.Cells) - 1; {
		case i >= len(cells):
			splices[i] = Splice{c.Span, blank}
		case i == last:
			splices[i] = Splice{c.Span, strings.Join(cells[i:], m.Text[m.Cells[last-1].End:c.Start])}
		default:
			splices[i] = Splice{c.Span, cells[i]}
		}
	}
	return strings.TrimRight(p.spliceBody(m, splices, number), " \t")
}

// listSeparator parts the operands of a write while they are one field. No text holds it.
const listSeparator = "\n"

func splitList(field string) []string { return strings.Split(field, listSeparator) }
