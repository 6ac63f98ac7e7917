package syntax

import (
	"slices"
	"strconv"
	"strings"

	"quad/ir"
)

// Fix is a way to mend a problem.
type Fix struct {
	Title  string
	Edits  []TextEdit
	RCLine string // set instead of Edits: the line to add to the .quadrc
}

// Fixes gives the fixes of one of the file's problems.
func (f *File) Fixes(p Problem) (fixes []Fix) {
	line := p.Range.Start.Line
	r := f.settings.rows.read(f.Line(line))
	if p.meant != "" {
		fixes = append(fixes, Fix{Title: "Change to " + quote(p.meant), Edits: []TextEdit{{p.Range, p.meant}}})
	}
	switch p.cause {
	case malformed, tooMuch:
		if p.Code == CodeSyntax && r.Kind == Broken {
			fixes = append(fixes, f.splitFixes(line, r)...)
		}
	case unknownOperator, resultNotLast, targetFirst, storeOrder, cellOrValue, fieldOrder, ifSense:
		for _, row := range r.lessons(p.cause) {
			fixes = append(fixes, f.directiveFixes(".op", row)...)
		}
	case unknownFirst:
		for _, first := range slices.Sorted(slices.Values(f.bound().starts)) {
			fixes = append(fixes, f.directiveFixes(".first", strconv.Itoa(first))...)
		}
	case chained:
		fixes = f.chainFixes(line, r)
	case slashes:
		slash := Span{r.Comment.Start, r.Comment.Start + len("//")}
		fixes = []Fix{
			{Title: "Divide: write 'div'", Edits: []TextEdit{{Span{r.Body.End, slash.End}.On(line), " div "}}},
			{Title: "Keep the comment: end the statement with ';'", Edits: []TextEdit{{Span{r.Body.End, r.Body.End}.On(line), ";"}}},
		}
		if isBlank(f.line(line)[slash.End]) {
			fixes[0].Edits[0].Text = " div"
		}
	case implicitResult:
		fixes = f.resultFixes(line, r)
	case prose:
		fixes = append(fixes, Fix{Title: "Make it a comment", Edits: []TextEdit{{Range{p.Range.Start, p.Range.Start}, "// "}}})
	}
	return fixes
}

// resultFixes make a call assign the name that the next statement copies.
func (f *File) resultFixes(line int, r *reader) (fixes []Fix) {
	proc, s, _ := f.At(line)
	p := f.Program().Procedures[proc]
	name := p.Vars[p.Quads[s+1].A.Var()].Name
	if !r.Flags.Has(Listed) && !r.Operator.Empty() {
		word, fields := r.Operator.Of(f.line(line)), " f"
		if r.Parts[Count].Form != Missing {
			fields = " f n"
		}
		if r.Flags.Has(LastFirst) {
			return f.directiveFixes(".op", word+fields+" means "+name+" := LCall f")
		}
		fixes = f.directiveFixes(".op", word+fields+" means "+name+" := call f")
	}
	if start := (Span{r.Body.Start, r.Body.Start}); r.Family == Statements {
		fixes = append(fixes, Fix{Title: "Assign the result to " + name, Edits: []TextEdit{{start.On(line), name + " = "}}})
	}
	return fixes
}

// directiveFixes offers a directive in the file, and in the .quadrc for a file that is generated.
func (f *File) directiveFixes(name, value string) []Fix {
	inFile := f.SetDirective(name, value)
	return []Fix{inFile, {Title: inFile.Title + " in .quadrc", RCLine: name + " " + value}}
}

// lessons gives the .op lines, one for each reading, that would settle a row.
func (r *reader) lessons(why cause) []string {
	if len(r.Cells) == 0 {
		return nil
	}
	word := strings.ReplaceAll(r.text[r.Cells[0].from:r.Cells[0].to], " ", "_")
	fields := 0
	for _, c := range r.Cells[1:] {
		if !c.Blank {
			fields++
		}
	}
	switch why {
	case storeOrder:
		return []string{word + " x i a means a[i] := x", word + " x a i means a[i] := x", word + " a i x means a[i] := x", word + " i x a means a[i] := x"}
	case cellOrValue:
		return []string{word + " a i x means x := a[i]", word + " a i x means x := &a[i]"}
	case targetFirst:
		if r.Rel != ir.Nop {
			return []string{word + " L a b means if a " + Infix(r.Rel)[0] + " b goto L"}
		}
		return targetFirstLessons(word)
	case ifSense:
		return []string{word + " c L means if c goto L", word + " c L means ifFalse c goto L"}
	case fieldOrder, resultNotLast:
		value, operands := valuePattern(r.rowsOf(r.text[r.Cells[0].from:r.Cells[0].to]), fields)
		orders := []string{word + " x " + operands + " means x := " + value, word + " " + operands + " x means x := " + value}
		if why == resultNotLast {
			return orders[:1]
		}
		return orders
	}
	if fields == 2 && isWhole(r.text[r.Cells[1].from:r.Cells[1].to]) && (word[0]|' ' == 'j' || word[0]|' ' == 'b') {
		return targetFirstLessons(word)
	}
	// What the operator means is for the user to write: the line is an error until then.
	return []string{strings.Join(append([]string{word}, []string{"a", "b", "c", "d"}[:min(fields, 4)]...), " ") + " means "}
}

func targetFirstLessons(word string) []string {
	return []string{word + " L c means ifFalse c goto L", word + " L c means if c goto L"}
}

func valuePattern(rows []*Row, fields int) (value, operands string) {
	op := ir.Copy
	if i := slices.IndexFunc(rows, func(row *Row) bool { return len(row.Fields) == fields && row.endsIn(Dst) }); i >= 0 {
		op = rows[i].Op
	}
	switch {
	case op == ir.Load && fields == 3:
		return "a[b]", "a b"
	case op == ir.Load:
		return "*a", "a"
	case op.IsBinary() && fields == 2:
		return "x " + Infix(op)[0] + " a", "a"
	case op.IsBinary():
		return "a " + Infix(op)[0] + " b", "a b"
	case op == ir.Copy:
		return "a", "a"
	}
	return op.String() + " a", "a"
}

func (f *File) chainFixes(line int, r *reader) []Fix {
	text := f.line(line)
	first, second, value := r.Parts[Dst].Of(text), r.Parts[A].Of(text), r.Parts[B].Of(text)
	fixes := []Fix{{Title: "Compare: write '=='", Edits: []TextEdit{{r.Operator.On(line), "=="}}}}
	if r.Parts[A].Form == Plain {
		both := f.spread(line, r, []string{second + " = " + value, first + " = " + second})
		fixes = append(fixes, Fix{Title: "Assign both " + second + " and " + first, Edits: both})
	}
	return fixes
}
