package syntax

import (
	"slices"
	"strings"
	"unicode"
)

// columns are what the first header row says about the rows below it. The zero value is the usual table.
type columns struct {
	resultFirst bool // the result stands before the operands
	ownTarget   bool // and a jump's target has a later column of its own
	fields      int  // the columns after the operator's, if the last of them are notes
	notes       int  // the last columns, such as a comment or the line in the source, which mean nothing here
	lineLast    bool // the very last is that line
}

func namesOperator(column string) bool {
	return slices.Contains([]string{"op", "oper", "operator", "operation", "opcode", "operador", "操作符", "运算符", "操作码"}, column)
}

// namesOperand also takes "op", since the columns after the operator's may be op1 and op2.
func namesOperand(column string) bool {
	return slices.Contains([]string{"op", "arg", "argument", "operand", "opnd", "operando", "src", "source", "left", "right", "操作数", "参数"}, column)
}

func namesResult(column string) bool {
	return slices.Contains([]string{"result", "res", "dst", "dest", "destination", "resultado", "结果"}, column)
}

func namesTarget(column string) bool { return column == "label" || column == "target" }

func namesNote(column string) bool {
	return slices.Contains(strings.Fields("line lineno comment comments note notes remark remarks description meaning statement extra 行号 备注 注释 说明"), column)
}

func columnsOf(header string) (c columns) {
	words := wordsOf(header)
	words = words[slices.IndexFunc(words, namesOperator)+1:]
	if result := slices.IndexFunc(words, namesResult); result >= 0 && slices.ContainsFunc(words[result:], namesOperand) {
		c.resultFirst, c.ownTarget = true, slices.ContainsFunc(words[result:], namesTarget)
	}
	if n := len(words); n > 1 && namesResult(words[n-2]) && !slices.Contains(columnWords, words[n-1]) && !namesNote(words[n-1]) {
		c.notes, c.fields = 1, n
		return c
	}
	for c.notes < len(words) && namesNote(words[len(words)-1-c.notes]) {
		c.notes, c.fields = c.notes+1, len(words)
		c.lineLast = strings.HasPrefix(words[len(words)-1], "line")
	}
	return c
}

// headerLine gives the line of the first header row, or unknown.
func (d *document) headerLine() int {
	for i, c := range d.chunks {
		if c.census.signs.has(headerRowSeen) {
			return int(d.firsts[i]) + int(c.items[slices.IndexFunc(c.items, func(it item) bool { return it.Kind == HeaderRow })].line)
		}
	}
	return unknown
}

// table gives the rows that read such columns.
func (c columns) table(taught []*Row) *rowTable {
	if c == (columns{}) && taught == nil {
		return builtinRows()
	}
	rows := slices.Clone(builtinRows().rows)
	for i, row := range rows {
		own := *row
		if last := len(row.Fields) - 1; c.resultFirst && (row.endsIn(Dst) || row.endsIn(Target) && !c.ownTarget) {
			own.Fields = slices.Concat(row.Fields[last:], row.Fields[:last])
		}
		rows[i] = &own
	}
	t := newRowTable(taught, rows)
	t.columns = c
	return t
}

// numbersColumn reports whether the # at i heads the column of numbers. At the start of a line it may as well
// open a comment, which is the safer reading unless the columns are unusual.
func (r *reader) numbersColumn(i int) bool {
	line := r.rest()
	if !strings.Contains(line, "op") && !strings.Contains(line, "Op") && !strings.Contains(line, "OP") {
		return false
	}
	before := wordsOf(r.text[r.at:i])
	return isHeaderRow(line, wordsOf(line)) && !slices.ContainsFunc(before, namesOperator) &&
		(len(before) == 1 && slices.Contains(columnWords, before[0]) || len(before) == 0 && columnsOf(line) != columns{})
}

// dropNotes leaves out the cells of the last columns. Where blanks part the cells, an empty one cannot be seen,
// so only the line number at the end of a numbered row is certain.
func (r *reader) dropNotes() {
	c, last := r.rows.columns, len(r.Cells)-1
	switch spaced := r.Separator == ' ' || r.Separator == '\t'; {
	case !spaced && last == c.fields && r.Family != Statements:
		r.Cells = r.Cells[:len(r.Cells)-c.notes]
	case spaced && c.notes == 1 && last > 0 && r.Number.Form != Missing && isWhole(r.text[r.Cells[last].from:r.Cells[last].to]) && c.lineLast:
		r.Cells = r.Cells[:last]
	}
}

// checkResultColumn fails on a row of a table with the result first whose first field may be no result.
func (r *reader) checkResultColumn(fields []Cell) {
	if len(fields) < 2 || r.Row.Variadic || !r.Row.Fields[0].Has(Dst) {
		return
	}
	if r.Cells[1].Blank || r.rows.columns.ownTarget && r.Op.IsComparison() && len(r.Cells) < 5 {
		r.unclearOrder()
	}
}

// dropKeys leaves the values of (op: +, arg1: a, arg2: b, result: x), which may be printed as a record or as JSON.
func (r *reader) dropKeys() {
	wanted := [...]func(string) bool{namesOperator, namesOperand, namesOperand, namesResult}
	var values [len(wanted)]int
	for i, c := range r.Cells {
		sign := strings.IndexAny(r.text[c.from:c.to], ":=")
		if sign < 0 || !wanted[i](strings.ToLower(strings.TrimFunc(r.text[c.from:c.from+sign], func(c rune) bool { return !unicode.IsLetter(c) }))) {
			return
		}
		values[i] = c.from + sign + 1
	}
	cells := r.Cells
	r.Cells = cells[:0]
	for i, c := range cells {
		r.addCell(values[i], c.to)
	}
}

// isKey reports whether a word in brackets names the field that follows it.
func (r *reader) isKey(from, to int) bool {
	return r.Family == Tuples && to > from && r.text[to-1] == ':'
}
