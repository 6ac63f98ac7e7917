package print

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"quad/internal/bit"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/dialect"
	"quad/ir/parse"
	"quad/ir/token"
)

// A sample is a line that a pattern reads, with placeholders in its holes. It stands in for a line of the file's own.

// placeholders gives what fills a hole: so many things if it takes a list, or none if that list means nothing.
func placeholders(piece *dialect.Piece, index, items int) (texts []string) {
	if !piece.Many {
		items = 1
	} else if !piece.Used {
		items = 0
	}
	for i := range items {
		switch piece.Kind {
		case dialect.Const, dialect.Whole, dialect.Real:
			texts = append(texts, cmp.Or(map[string]string{"bool": "true"}[piece.Type], "1"))
		case dialect.TypeName:
			texts = append(texts, "int")
		default:
			texts = append(texts, "z"+strconv.Itoa(index)+"_"+strconv.Itoa(i))
		}
	}
	return texts
}

func (p *Printer) sample(rule *parse.Rule, items int) string {
	if rule.Row {
		return p.rowSample(rule, items)
	}
	var line strings.Builder
	for i := range rule.Pieces {
		piece := &rule.Pieces[i]
		var text string
		switch {
		case piece.Hole != "" && !rule.Textbook() && (i == 0 || rule.Pieces[i-1].Hole != "" || !strings.ContainsAny(rule.Pieces[i-1].Spellings[0].Text, ",(:")):
			text = strings.Join(placeholders(piece, i, items), " ")
		case piece.Hole != "":
			text = strings.Join(placeholders(piece, i, items), ", ")
		case rule.Textbook() && piece.Spellings[0].Text == ":=":
			line.WriteString(p.assign)
			continue
		default:
			text = p.spelling(piece, i == 0)
		}
		if text != "" && (i != 2 || !rule.Textbook() || !strings.HasSuffix(line.String(), p.assign)) {
			line.WriteString(piece.Before)
		}
		line.WriteString(text)
	}
	return line.String()
}

// rowSample sets a row's fields out in three columns: a result or a target goes in the last.
func (p *Printer) rowSample(rule *parse.Rule, items int) string {
	fields := []string{p.word(rule)}
	for i := 1; i < len(rule.Pieces); i++ {
		if piece := &rule.Pieces[i]; piece.Hole == "" {
			fields = append(fields, p.spelling(piece, false))
		} else {
			fields = append(fields, placeholders(piece, i, items)...)
		}
	}
	if p.layout == nil {
		return statementRow(rule, fields)
	}
	at := len(fields)
	if rule.EndsInResult() {
		at--
	}
	fields = slices.Insert(fields, at, make([]string, max(4-len(fields), 0))...)
	if p.layout.Row.Separator == ' ' && p.layout.Row.Family != parse.Tuples && items > 1 && rule.Pieces[len(rule.Pieces)-1].Many {
		return statementRow(rule, slices.DeleteFunc(fields, func(field string) bool { return field == "" })) // blanks cannot part a list
	}
	return p.Row(p.Choices.Arrange(rule, fields))
}

func statementRow(rule *parse.Rule, fields []string) string {
	separator := " "
	if rule.Pieces[len(rule.Pieces)-1].Many || rule.Textbook() && len(fields) > 2 && rule.EndsInResult() {
		separator = ", "
	}
	return strings.TrimSpace(fields[0] + " " + strings.Join(fields[1:], separator))
}

// Row sets fields out as the file's rows are, margins and all. An empty field is a blank one.
func (p *Printer) Row(fields []string) string {
	line, cells := p.layout, p.layout.Row.Cells
	blank, quote := p.blank, ""
	if first := cells[0]; first.Outer != first.Run && line.Tokens[first.Outer.From].Kind == token.Quote {
		quote = line.Of(ast.Run{From: first.Outer.From, To: first.Outer.From + 1})
		blank = cmp.Or(blank, quote+quote)
	}
	if blank == "" && line.Row.Separator == ' ' && !strings.Contains(line.Of(line.Body), "\t") && token.InName(fields[0][0]) && len(fields) > 3 && fields[1] != "" && fields[3] != "" {
		blank = "_" // "neg a x" would be a statement whose result may be a
	}
	texts := make([]string, len(fields))
	for i, field := range fields {
		texts[i] = blank
		if field != "" {
			texts[i] = quote + field + quote
		}
	}
	splices, last := make([]Splice, len(cells)), len(cells)-1
	for i, c := range cells {
		splices[i].Span = line.Span(c.Outer)
		switch {
		case i >= len(texts):
			splices[i].Text = blank
		case i == last:
			splices[i].Text = strings.Join(texts[i:], line.Text[line.Span(cells[i-1].Outer).End:splices[i].Start])
		default:
			splices[i].Text = texts[i]
		}
	}
	return splice(line.Text, splices, p.aligned)
}

// word picks the spelling of a row's operator that is most like the one which the file has for a related statement.
func (p *Printer) word(rule *parse.Rule) string {
	first := &rule.Pieces[0]
	kin := p.kin(rule)
	switch {
	case kin == "" || !rule.Textbook():
		return p.spelling(first, true)
	case kin == "j": // beside j, the books have j< and jnz
		return first.Spellings[0].Text
	}
	best, most := "", -1
	asInC := p.words["=="] != "" || p.words["!="] != "" || slices.ContainsFunc(p.models, func(m *parse.Line) bool {
		return m.Row != nil && m.Stmts[0].Op == ir.Copy && m.Of(m.Literals[0]) == "="
	})
	for _, s := range first.Spellings {
		misread := s.Text == "//" || p.layout != nil && strings.IndexByte(s.Text, p.layout.Row.Separator) >= 0
		if score := 2*likeness(s.Text, strings.ToLower(kin)) + int(bit.Of(asInC && (s.Text == "==" || s.Text == "!="))); score > most && !misread {
			best, most = s.Text, score
		}
	}
	if best != "div" && strings.ContainsFunc(kin, unicode.IsUpper) && !strings.ContainsFunc(kin, unicode.IsLower) {
		return strings.ToUpper(best)
	}
	if rule.Pieces[0].Caps {
		return best
	}
	return strings.ToLower(best)
}

// kin gives the operator of the file's row that is most like a rule's.
func (p *Printer) kin(rule *parse.Rule) string {
	mine := rule.Terms(&p.Choices)[0]
	jumps := func(t *ast.Term) bool { return t.Text == "goto" || t.Text == "if" || t.Text == "unless" }
	computes := func(t *ast.Term) bool { return t.Text == "set" && t.Args[1].Kind == ast.Binary }
	for _, related := range []func(t *ast.Term) bool{
		func(t *ast.Term) bool {
			return t.Text == mine.Text && jumps(t) && (t.Args[0].Kind == ast.Binary) == (mine.Args[0].Kind == ast.Binary)
		},
		func(t *ast.Term) bool { return jumps(t) && jumps(mine) || computes(t) && computes(mine) },
	} {
		if i := slices.IndexFunc(p.models, func(m *parse.Line) bool { return m.Row != nil && related(m.Terms[0]) }); i >= 0 {
			return p.models[i].Of(p.models[i].Literals[0])
		}
	}
	if p.layout == nil {
		return ""
	}
	if word := p.layout.Of(p.layout.Literals[0]); strings.ToUpper(word) == word && strings.ToLower(word) != word {
		return "?A" // only its case is to be followed
	}
	return "?"
}

func likeness(word, kin string) (score int) {
	if kin[0] == '?' {
		return 0
	}
	endsInSign := func(word string) bool { return !token.InName(word[len(word)-1]) }
	if endsInSign(word) == endsInSign(kin) {
		score += 2
	}
	for i := 0; i < min(len(word), len(kin), 3) && word[i] == kin[i] && token.InName(word[i]); i++ {
		score++
	}
	if token.InName(word[0]) == token.InName(kin[0]) {
		score += 2
	}
	return score
}
