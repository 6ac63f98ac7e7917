package syntax

import (
	"slices"
	"strings"

	"quad/ir"
)

// wordJoiner makes one word of JUMP FALSE, of j <= and of Markdown's \*.
var wordJoiner = strings.NewReplacer("j <", "j<", "j >", "j>", "j =", "j=", "j !=", "j!=", " ", "_", `\`, "")

// rowsOf gives the rows of an operator as it is written.
func (r *reader) rowsOf(word string) []*Row {
	taught := r.rows.byWord[string(r.lower(word))]
	switch {
	case word == "DIV" && !taught[0].Taught:
		return r.rows.byWord[word]
	case taught == nil && strings.ContainsAny(word, ` \`):
		return r.rows.byWord[wordJoiner.Replace(strings.ToLower(word))]
	}
	return taught
}

// teaches reports whether .op gives a meaning to the word that leads a body that is no assignment.
func (t *rowTable) teaches(r *reader) bool {
	if !t.rows[0].Taught || !r.Assign.Empty() {
		return false
	}
	rows := r.rowsOf(r.text[r.bodyStart:r.nameEnd(r.bodyStart)])
	return rows != nil && rows[0].Taught
}

// row reads the body as an operator and its fields.
func (r *reader) row() {
	if !r.splitCells() {
		return
	}
	head := r.Cells[0]
	word := r.text[head.from:head.to]
	r.Operator = r.span(head.from, head.to)
	var few [4]Cell
	fields := few[:0]
	for _, c := range r.Cells[1:] {
		if !c.Blank {
			fields = append(fields, c)
		}
	}
	if word == "=" && r.splitsAssignSign(len(fields)) {
		r.fail(Span{r.Labels[len(r.Labels)-1].Core.End, r.Operator.End}, malformed, "expected ':=' without a blank in it")
		return
	}
	rows := r.rowsOf(word)
	if len(fields) > 0 && r.Separator == ' ' && (rows == nil || rows[0].Kind != Statement && rows[0].Kind != Empty) {
		if joined := r.rowsOf(r.text[head.from:fields[0].to]); joined != nil { // func begin, end function
			rows, r.Operator, fields = joined, r.span(head.from, fields[0].to), fields[1:]
		}
	}
	for _, row := range rows {
		if r.fits(row, row.Fields, fields) {
			r.settle(fields)
			return
		}
	}
	if len(fields) == 0 && r.loneWord(head, rows) {
		return
	}
	for _, row := range rows { // a jump whose target was never filled in
		if row.Op.IsJump() && row.endsIn(Target) && r.lacksLast(fields) && r.fits(row, row.Fields[:len(row.Fields)-1], fields) {
			if last := r.Cells[len(r.Cells)-1]; last.Blank {
				r.Parts[Target].Span = last.Span
			}
			if infixOps[row.Word] != ir.Nop {
				r.Flags |= MayJump
			}
			return
		}
	}
	r.unmatched(word, rows, fields)
}

// splitsAssignSign reports whether a label and the row of a copy may be "x : = a" or "x : = a - b".
func (r *reader) splitsAssignSign(fields int) bool {
	if len(r.Labels) == 0 || r.Family == Tuples || r.Separator != ' ' {
		return false
	}
	return fields == 1 || len(r.Cells) == 4 && infixOps[r.text[r.Cells[2].from:r.Cells[2].to]] != ir.Nop
}

// lacksLast reports whether it is the last field that is missing.
func (r *reader) lacksLast(fields []Cell) bool {
	return len(fields) == 0 || r.Cells[len(fields)] == fields[len(fields)-1]
}

// fits fills the shape from a row, if the cells are what its fields want.
func (r *reader) fits(row *Row, want []Field, cells []Cell) bool {
	if len(want) != len(cells) && !row.Variadic {
		return false
	}
	r.Meaning, r.Row = row.Meaning, row
	ok := true
	for i, c := range cells {
		if row.Variadic {
			ok = ok && r.listField(c)
		} else {
			ok = ok && r.field(want[i], c)
		}
	}
	if !ok {
		r.Meaning, r.Parts, r.List, r.Row, r.Result = Meaning{}, [roles]Part{}, r.List[:0], nil, ir.Undeclared
		return false
	}
	for role, part := range row.Fixed {
		if part != nil {
			r.Parts[role] = *part
		}
	}
	return true
}

// field reads a cell into the roles that a field gives it.
func (r *reader) field(want Field, c Cell) bool {
	if want.Literal != "" {
		return string(r.lower(r.text[c.from:c.to])) == want.Literal
	}
	var p Part
	switch {
	case want.Typed:
		t, ok := typeNamed(r.text[c.from:c.to])
		if ok && r.Kind == Formal {
			r.Result = t
		}
		return ok
	case want.Has(Target):
		if !r.cellIs(c, func() bool { return r.target(&p) && (r.Kind != Empty || r.take(':') || true) }) {
			return false
		}
	case r.Op == ir.Copy && want.Form == Missing && r.memoryField(want, c):
		return true
	case r.Op == ir.If && len(r.Row.Fields) == 2 && want.Has(A) && !r.Row.Taught && r.comparisonField(c):
		return true
	case want.Form == Missing && len(want.Roles) == 0:
		return true
	case !r.cellIs(c, func() bool { return r.operand(&p) }):
		return false
	case want.Form == Constant:
		if p.Form != Constant || !isWhole(p.Text) {
			return false
		}
	case want.Form != Missing || want.Has(Dst) || want.Has(Name):
		if p.Form != Plain {
			return false
		}
		p.Form = max(want.Form, Plain)
	}
	for _, role := range want.Roles {
		if role == A && r.Op == ir.Store && r.Row.Op == ir.Copy {
			role = C
		}
		r.Parts[role] = p
	}
	return true
}

// comparisonField reads the test of (if, a < b, _, L).
func (r *reader) comparisonField(c Cell) bool {
	var a, b Part
	word, rel := r.Operator, ir.Nop
	ok := r.cellIs(c, func() bool {
		if r.operand(&a) {
			rel = r.infixOperator()
		}
		return rel.IsComparison() && r.operand(&b)
	})
	if r.Operator = word; ok {
		r.Rel, r.Parts[A], r.Parts[B] = rel, a, b
	}
	return ok
}

// memoryField reads a[i], (a|i), *p or [p] in a field of a copy, which makes a load or a store of it.
func (r *reader) memoryField(want Field, c Cell) bool {
	if c.from == c.to || r.text[c.from] != '*' && r.text[c.to-1] != ']' && r.text[c.to-1] != ')' {
		return false
	}
	before, base := r.Parts, &r.Parts[A]
	*base = Part{}
	if !r.cellIs(c, func() bool {
		switch {
		case r.cell():
			return true
		case r.take('*'):
			return r.operand(base)
		case r.take('['):
			return r.operand(base) && r.take(']')
		case r.take('('):
			return r.operand(base) && r.take('|') && r.operand(&r.Parts[B]) && r.take(')')
		}
		return r.operand(base) && r.cell()
	}) {
		r.Parts = before
		return false
	}
	if r.Op = ir.Load; want.Has(Dst) {
		r.Op, r.Parts[C] = ir.Store, before[A]
	}
	if r.Parts[B].Form != Missing {
		r.Flags |= Indexed
	}
	return true
}

// settle looks for a second reading of a row that fits.
func (r *reader) settle(fields []Cell) {
	blanks := len(r.Cells) - 1 - len(fields)
	trailing := blanks > 0 && r.Cells[len(r.Cells)-1].Blank
	switch {
	case r.Kind == Empty:
		label := r.Parts[Target]
		label.Span, r.Parts[Target] = r.Body, Part{}
		r.Labels = append(r.Labels, label)
	case r.Op == ir.Write && len(fields) > 1 && (r.Separator == ' ' || r.Separator == '\t') && r.Family != Tuples:
		r.fail(r.Body, malformed, "a write takes names, constants and quoted strings, with commas between them")
	case r.Kind == Declaration:
		r.declareRow()
	case r.Row.Taught:
	case r.rows.columns.resultFirst && r.Row.Op != ir.Arg:
		r.checkResultColumn(fields)
	case len(fields) == 2 && r.Row.Fields != nil && r.Row.Fields[0].Has(Dst) && r.Row.Fields[1].Has(A) && blanks > 0:
		r.fail(r.Body, unknownOperator, "expected "+quote(r.Row.Word+"(result, a)")+": in a row, the result may be either field")
	case r.Op == ir.Arg && len(fields) == 2 && r.Row.Fields[1].Literal == "" && blanks == 0:
		r.fail(fields[1].Span, malformed, "expected one argument a line")
	case r.Op == ir.Call && r.Parts[Dst].Form != Missing && len(fields) == 2 && (trailing || r.Family == Statements):
		r.fail(fields[1].Span, malformed, "expected the number of arguments; the result of a call stands in the last field")
	case r.Row.Op == ir.Copy && len(r.Cells) == 4 && trailing && !r.Cells[1].Blank && !r.Cells[2].Blank && r.Cells[3].from < r.Cells[3].to:
		r.Flags |= MayJump
		if r.Row.Word != "=" {
			r.unclearOrder()
		}
	case r.Row.endsIn(Dst) && len(fields) > 1 && r.Op != ir.Call && (r.Family == Statements && (r.Separator == ',' || r.Row.Word != "assign") || blanks == 0 && strings.HasPrefix(r.Row.Word, "mov")):
		r.unclearOrder()
	}
}

func (r *reader) unclearOrder() {
	r.fail(r.Body, fieldOrder, "the result of "+quote(r.text[r.Cells[0].from:r.Cells[0].to])+" may be its first field or its last")
}

// loneWord reads a row that is only a label, or only a name, which may turn out to be a procedure's or a label's.
func (r *reader) loneWord(head Cell, rows []*Row) bool {
	var name Part
	if r.cellIs(head, func() bool { return r.name(&name) && r.take(':') }) {
		name.Span = r.Body
		r.Meaning, r.Labels = Meaning{}, append(r.Labels, name)
		return true
	}
	for _, row := range rows {
		if row.Op == ir.Goto {
			return false
		}
	}
	if !r.cellIs(head, func() bool { return r.name(&name) }) {
		return false
	}
	r.Meaning, r.Parts[Name] = is(Word), name
	return true
}

var storeWords = []string{"[]=", "[]:=", "array_store", "array_set", "array_assign", "astore"}

// unmatched says why no row fits.
func (r *reader) unmatched(word string, rows []*Row, fields []Cell) {
	switch {
	case len(fields) == 3 && slices.Contains(storeWords, strings.ToLower(word)):
		r.fail(r.Operator, storeOrder, "compilers differ in the order of the array, the index and the value after "+quote(word))
		return
	case len(fields) == 3 && word == "[]":
		r.fail(r.Operator, cellOrValue, "'[]' may give the value of a cell or its address")
		return
	case rows == nil:
		r.fail(r.Operator, unknownOperator, "unknown operator "+quote(word))
		return
	case r.Family != Tuples && len(r.Cells) > 2 && r.hasInfixCell() && inName(word[0]):
		r.compound()
		return
	}
	for _, row := range rows {
		if len(row.Fields) == len(fields) && !slices.ContainsFunc(row.Fields, func(f Field) bool { return f.Typed }) || row.Variadic {
			r.misfit(row, fields)
			return
		}
	}
	r.fail(r.Body, unknownOperator, quote(word)+" takes other fields, as in "+quote(rows[0].usage()))
}

// hasInfixCell reports whether the fields read as an expression, as those of "return a + b" do.
func (r *reader) hasInfixCell() bool {
	c := r.Cells[2]
	return r.Separator == ' ' && infixOps[r.text[c.from:c.to]] != ir.Nop && !r.Cells[1].Blank && !r.Cells[len(r.Cells)-1].Blank
}

// misfit names the first cell that is not what the row wants.
func (r *reader) misfit(row *Row, cells []Cell) {
	for i, c := range cells {
		var want Field
		if r.Meaning, r.Row = row.Meaning, row; row.Variadic {
			want.Roles = []Role{A}
		} else {
			want = row.Fields[i]
		}
		if r.field(want, c) {
			continue
		}
		what, why := "a name or a constant", unknownOperator
		switch {
		case want.Literal != "":
			what = "a mode such as CV, REF or RET"
		case want.Has(Target):
			what = "a label or the number of a statement"
		case want.Has(Dst):
			what, why = "the name of a variable for the result", resultNotLast
		case want.Form == Constant:
			what = "a whole number"
		case want.Form != Missing || want.Has(Name):
			what = "a name"
		}
		r.fail(c.Span, why, "expected "+what+", found "+quote(r.text[c.from:c.to]))
		break
	}
	r.fail(r.Body, unknownOperator, "expected "+quote(row.usage()))
	r.Row = nil
}
