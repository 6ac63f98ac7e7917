package parse

import (
	"cmp"
	"slices"
	"strings"

	"quad/ir/ast"
	"quad/ir/dialect"
	"quad/ir/token"
)

// Family is a way to lay out a statement.
type Family uint8

// The families.
const (
	Statements Family = iota // x := a + b, and also jg a, b, L
	Tuples                   // (+, a, b, x)
	Table                    // +  a  b  x
)

// Row is a body that is cut into an operator and its fields.
type Row struct {
	Family    Family
	Separator byte    // ',', ';', '|', '~' or ' '
	Cells     []Cell  // in the order of the line, without the statement's number
	Number    ast.Run // where that is a cell too
	Label     *Cell   // likewise; it may be blank
	Note      ast.Run // the cells that mean nothing, such as a comment
	arranged  bool    // the header has said which cell is which
	order     []int   // of the cells, as the operator, the operands and the result
}

// Cell is one field as it is written.
type Cell struct {
	ast.Run         // without its quotes and its key
	Outer   ast.Run // with its quotes
	Blank   bool
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}", "<": ">"}

// cutRow cuts the body into cells, and gives nil if it cannot be a row.
func (r *reader) cutRow(numbered bool) *Row {
	row, from, to := &Row{}, r.body.From, r.body.To
	first, closer := &r.tokens[from], closers[r.tokens[from].Word]
	if closer != "" && r.tokens[to-1].Is(",") { // an element of a printed list
		to--
	}
	switch head := r.functor(from, to); {
	case closer != "" && to-from > 2 && r.tokens[to-1].Is(closer) && !r.tokens[from+1].Is("]"):
		row.Family, from, to = Tuples, from+1, to-1
	case first.Is("("):
		r.at, r.end, r.committed = to, to, true
		r.expect(expectedSign.With(")"))
		return nil
	case !head.Empty():
		row.Cells, row.Separator, from, to = []Cell{{Run: head, Outer: head}}, ',', head.To+1, to-1
	case first.Is("|") && r.count("|", from, to) > 3:
		row.Family, row.Separator, from = Table, '|', from+1
		if r.tokens[to-1].Is("|") {
			to--
		}
	}
	if row.Separator == 0 {
		row.Separator = r.separator(from, to)
	}
	r.cutCells(row, from, to)
	if lead := row.Cells[0]; !numbered && len(row.Cells) > 1 && (row.Separator != ' ' || row.Family == Tuples || lead.Outer != lead.Run) && r.isNumberCell(lead.Run) {
		row.Number, row.Cells = lead.Run, row.Cells[1:]
	}
	if from == r.body.From || row.Family != Statements { // and not f(a, b)
		r.cutLabel(row)
	}
	r.markBlanks(row)
	r.arrange(row, numbered)
	return row
}

// functor gives the operator of add(a, b, x) or of :=(a, , x), and nothing for another body.
func (r *reader) functor(from, to int) ast.Run {
	open := from + 1
	if r.tokens[from].Kind == token.Sign {
		for open < to && r.tokens[open].Kind == token.Sign && r.tokens[open].Gap == token.Touches && !r.tokens[open].Is("(") {
			open++
		}
		if r.count(",", open+1, to-1) == 0 { // *(p + 4), or - (3)
			return ast.Run{}
		}
	} else if r.tokens[from].Kind != token.Name {
		return ast.Run{}
	}
	if open+1 >= to || !r.tokens[open].Is("(") || !r.tokens[to-1].Is(")") || r.tokens[from].Kind == token.Sign && r.cellEnd(open+1, to, ")") != to-1 {
		return ast.Run{}
	}
	return ast.Run{From: from, To: open}
}

// cutLabel takes the first cell for a label, if the header says so or an operator follows in a row of five.
func (r *reader) cutLabel(row *Row) {
	if len(row.Cells) < 2 || r.template {
		return
	}
	lead, next := row.Cells[0], row.Cells[1]
	first := &r.tokens[min(lead.From, len(r.tokens)-1)]
	named := lead.To-lead.From == 1 && first.Kind == token.Name
	lead.Blank = lead.Empty() || lead.To-lead.From == 1 && (first.Kind == token.Blank || first.Is("-") && r.Labelled && row.Separator != ' ')
	leads := func(c Cell) bool {
		return !c.Empty() && r.tokens[c.From].Word != "" && r.led[r.tokens[c.From].Word] != nil
	}
	certain := r.Labelled && row.Separator != ' '
	if (lead.Blank || named) && (certain || (r.Labelled || row.Separator != ' ' && len(row.Cells) == 5) && leads(next) && (!named || !leads(lead))) {
		row.Label, row.Cells = &lead, row.Cells[1:]
	}
}

// setMargins notes the number and the label that a row has among its cells.
func (r *reader) setMargins(row *Row) {
	if row == nil {
		return
	}
	if !row.Number.Empty() {
		r.setNumber(row.Number)
	}
	if row.Label != nil && !row.Label.Blank {
		r.form.Labels = append(r.form.Labels, Label{ast.Part{Kind: ast.Variable, Token: row.Label.From}, row.Label.Run})
	}
}

func (r *reader) isNumberCell(cell ast.Run) bool {
	r.at, r.end = cell.From, cell.To
	return r.number() && r.at == r.end
}

// count counts a sign outside brackets and quotes.
func (r *reader) count(sign string, from, to int) (n int) {
	for from = r.cellEnd(from, to, sign); from < to; from = r.cellEnd(from+1, to, sign) {
		n++
	}
	return n
}

// cellEnd gives the first separator outside brackets and quotes. The separator " " is any gap.
func (r *reader) cellEnd(from, to int, separator string) int {
	depth, quoted := 0, false
	for i := from; i < to; i++ {
		t := &r.tokens[i]
		outside := depth <= 0 && !quoted
		switch {
		case outside && separator == " " && i > from && t.Gap != token.Touches, outside && t.Is(separator) && (i == 0 || !r.tokens[i-1].Is(`\`)):
			return i
		case t.Kind == token.Quote:
			quoted = !quoted
		case quoted:
		case t.Is("(") || t.Is("["):
			depth++
		case t.Is(")") || t.Is("]"):
			depth--
		}
	}
	return to
}

func (r *reader) separator(from, to int) byte {
	if r.count(",", from, to) > 0 {
		return ','
	}
	for _, sign := range [...]string{"|", "~", ";"} {
		least := 3
		if sign == ";" && to < len(r.tokens) && r.tokens[to].Is(";") {
			least-- // the margins have taken the last
		}
		if r.count(sign, from+1, to) >= least { // the first may be an operator
			return sign[0]
		}
	}
	return ' '
}

func (r *reader) cutCells(row *Row, from, to int) {
	for separator := string(row.Separator); ; {
		end := r.cellEnd(from, to, separator)
		if end == from && len(row.Cells) == 0 && end < to && row.Separator != ',' { // | is the operator
			end = r.cellEnd(from+1, to, separator)
		}
		row.Cells = append(row.Cells, r.cell(ast.Run{From: from, To: end}))
		from = end
		if end == to {
			break
		}
		if row.Separator != ' ' {
			from++
		}
	}
	if len(row.Cells) == 4 && row.Family == Tuples && !slices.ContainsFunc(row.Cells, func(c Cell) bool { return r.keyLength(c.Outer) == 0 }) {
		r.dropKeys(row)
	}
}

func (r *reader) cell(outer ast.Run) Cell {
	c := Cell{Run: outer, Outer: outer}
	if c.To-c.From >= 2 && r.tokens[c.From].Kind == token.Quote && r.tokens[c.To-1].Kind == token.Quote {
		c.Run = ast.Run{From: c.From + 1, To: c.To - 1}
	}
	if c.To-c.From > 1 && r.tokens[c.From].Is(`\`) && r.tokens[c.From+1].Kind != token.Name { // Markdown's \* and \|
		c.From++
	}
	return c
}

// keyLength measures the key of a cell such as arg1: a or "op": "+".
func (r *reader) keyLength(cell ast.Run) int {
	tokens, name := r.tokens[cell.From:cell.To], 0
	if len(tokens) > 0 && tokens[0].Kind == token.Quote {
		name = 1
	}
	sign := 1 + 2*name
	if len(tokens) <= sign || tokens[name].Kind != token.Name || !tokens[sign].Is(":") && !tokens[sign].Is("=") {
		return 0
	}
	return sign + 1
}

// dropKeys leaves the values of a record, if its keys are in the usual order.
func (r *reader) dropKeys(row *Row) {
	key := func(c Cell) string { return r.tokens[c.Outer.From+r.keyLength(c.Outer)/4].Word }
	if first := key(row.Cells[0]); first != "op" && first != "operator" || slices.Contains([]string{"result", "arg2", "operand2"}, key(row.Cells[1])) {
		return
	}
	for i, c := range row.Cells {
		row.Cells[i] = r.cell(ast.Run{From: c.Outer.From + r.keyLength(c.Outer), To: c.Outer.To})
	}
}

// markBlanks finds the fillers, and settles the family. A lone - or NULL is a filler only in a full row:
// "return - x" and "param NULL" have none.
func (r *reader) markBlanks(row *Row) {
	head := r.tokens[row.Cells[0].From:row.Cells[0].To]
	startsWithWord := len(head) > 1 && head[0].Kind == token.Name && head[1].Gap != token.Touches && head[1].Kind != token.Name || len(head) == 2 && head[1].Gap != token.Touches
	functional := row.Cells[0].To < r.body.To && r.tokens[row.Cells[0].To].Is("(")
	tabbed := slices.ContainsFunc(r.tokens[r.body.From+1:r.body.To], func(t token.Token) bool { return t.Gap == token.Tab })
	if row.Family == Statements && (row.Separator != ' ' && !startsWithWord && !functional || row.Separator == ' ' && (tabbed || len(row.Cells) >= 4) || len(head) > 0 && head[0].Kind == token.Sign) {
		row.Family = Table
	}
	for i := range row.Cells {
		c := &row.Cells[i]
		var text strings.Builder
		for _, t := range r.tokens[c.From:min(c.To, c.From+4)] {
			text.WriteString(cmp.Or(t.Word, "?"))
		}
		full := row.Family == Tuples || row.Family == Table && (len(row.Cells) >= 4 || row.Separator != ' ' || r.Tabular)
		full = full && (text.String() != "goto" || row.Separator != ' ' || c.To != r.body.To-1 || r.tokens[c.To].Kind != token.Blank) // an open jump
		c.Blank = c.Empty() || text.String() == "_" || full && i != r.operatorCell(row) && slices.Contains(dialect.Fillers, text.String())
	}
}

func (r *reader) operatorCell(row *Row) int {
	if len(row.Cells) < len(strings.TrimRight(r.Columns, "nl")) {
		return 0
	}
	return max(strings.IndexByte(r.Columns, 'o'), 0)
}

// arrange follows the header row. Where blanks part the cells an empty one cannot be seen, so only a full row is certain.
func (r *reader) arrange(row *Row, numbered bool) {
	fields, cells := len(strings.TrimRight(r.Columns, "nl")), len(row.Cells)
	last := row.Cells[cells-1]
	if row.Separator == ' ' && strings.HasSuffix(r.Columns, "l") && numbered && cells > 1 && cells <= fields+1 && r.isNumberCell(last.Run) {
		row.dropNotes(cells - 1)
	} else if fields < len(r.Columns) && cells > fields && row.Family != Statements {
		row.dropNotes(fields)
	}
	row.arranged = fields > 0 && len(row.Cells) == fields && row.Family != Statements
	for _, role := range []byte("oabrt") {
		for i := range row.Cells {
			if row.arranged && r.Columns[i] == role || !row.arranged && role == 'o' {
				row.order = append(row.order, i)
			}
		}
	}
}

func (row *Row) dropNotes(kept int) {
	row.Note = ast.Run{From: row.Cells[kept].Outer.From, To: max(row.Note.To, row.Cells[len(row.Cells)-1].Outer.To)}
	row.Cells, row.order = row.Cells[:kept], slices.DeleteFunc(row.order, func(i int) bool { return i >= kept })
}

// filled lists the operator and the fields that are not blank, in the usual order.
func (row *Row) filled() (runs []ast.Run) {
	for _, i := range row.order {
		if !row.Cells[i].Blank {
			runs = append(runs, row.Cells[i].Run)
		}
	}
	return runs
}

// endsBlank reports whether the row is like (=, a, b, _), of which either field may be the result.
func (row *Row) endsBlank() bool {
	return len(row.order) == 4 && row.Cells[row.order[3]].Blank && len(row.filled()) == 3 && (row.Family == Tuples || !row.Cells[row.order[3]].Outer.Empty())
}

// Arrange sets the operator and the three fields of a new row out in the order of the file's columns.
// The last field is a result, or a target, as the rule says.
func (c *Choices) Arrange(rule *Rule, fields []string) []string {
	if columns := strings.TrimRight(c.Columns, "nl"); columns != "" && len(fields) == 4 {
		arranged, operands := make([]string, len(columns)), fields[1:3]
		last := strings.IndexByte(columns, 'r')
		if rule.meaning().target >= 0 && strings.Contains(columns, "t") {
			last = strings.IndexByte(columns, 't')
		}
		for _, wanted := range "ab" {
			for i, role := range columns {
				if role == wanted && len(operands) > 0 {
					arranged[i], operands = operands[0], operands[1:]
				}
			}
		}
		arranged[max(strings.IndexByte(columns, 'o'), 0)], arranged[max(last, 0)] = fields[0], fields[3]
		return arranged
	}
	if last := len(fields) - 1; c.puts(rule.meaning().order) && (rule.base || rule.Aliased) {
		return slices.Concat(fields[:1], fields[last:], fields[1:last])
	}
	return fields
}
