package syntax

import (
	"slices"
	"strings"
)

// Row is one spelling: an operator, its fields and what they mean. The same row reads a tuple (j<, a, b, L),
// a line of a table and a statement such as "jl a, b, L".
type Row struct {
	Meaning
	Word     string // in lower case, but as written where it is Taught
	Fields   []Field
	Fixed    [roles]*Part // the operands that no field gives: the 1 of ++
	Variadic bool         // its fields are any number of operands
	Taught   bool         // by .op

	id uint16 // tells the rows of one table apart; 0 is no row
}

// Field is what one field of a row is for.
type Field struct {
	Roles   []Role // none, if it means nothing
	Form    Form   // Address or Pointee where a plain name stands for that; Constant where only a number fits
	Typed   bool   // the name of a type must stand here
	Literal string // the word that must stand here, in lower case
}

// rowTable finds rows by their word.
type rowTable struct {
	rows    []*Row
	byWord  map[string][]*Row
	columns columns
}

func newRowTable(taught, builtin []*Row) *rowTable {
	t := &rowTable{rows: slices.Concat(taught, builtin), byWord: make(map[string][]*Row, len(builtin))}
	for i, row := range t.rows {
		word := row.Word
		if row.Taught {
			word, row.id = strings.ToLower(word), uint16(len(builtin)+i+1)
		} else if taught == nil {
			row.id = uint16(i + 1)
		}
		t.byWord[word] = append(t.byWord[word], row)
	}
	return t
}

// parseFields makes the row for the fields of a [spelling].
func parseFields(meaning Meaning, fields string) Row {
	const letters = "xabcLfn"
	row := Row{Meaning: meaning}
	for text := range strings.FieldsSeq(fields) {
		var field Field
		switch role, value, fixed := strings.Cut(text, "="); {
		case fixed:
			part := &Part{Text: value, Form: Plain}
			if isDigit(value[0]) {
				part.Form = Constant
			}
			row.Fixed[strings.Index(letters, role)] = part
			continue
		case text == "...":
			row.Variadic = true
			continue
		case text[0] == '\'':
			field.Literal, text = text[1:], ""
		case text == "T":
			field.Typed = true
		case text[0] == '&':
			field.Form = Address
		case strings.HasSuffix(text, "#") || text == "n":
			field.Form = Constant
		}
		for _, letter := range text {
			if role := strings.IndexRune(letters, letter); role >= 0 {
				field.Roles = append(field.Roles, Role(role))
			}
		}
		row.Fields = append(row.Fields, field)
	}
	return row
}

// Has reports whether the field plays the role.
func (f Field) Has(role Role) bool { return slices.Contains(f.Roles, role) }

// endsIn reports whether the row's last field plays the role.
func (r *Row) endsIn(role Role) bool { return len(r.Fields) > 0 && r.Fields[len(r.Fields)-1].Has(role) }

// usage shows how the row is written, for messages.
func (r *Row) usage() string {
	words := []string{r.Word}
	for _, field := range r.Fields {
		switch {
		case field.Literal != "":
			words = append(words, strings.ToUpper(field.Literal))
		case field.Typed:
			words = append(words, "type")
		case len(field.Roles) > 0:
			words = append(words, [roles]string{"result", "a", "b", "c", "target", "name", "count"}[field.Roles[0]])
		default:
			words = append(words, "n")
		}
	}
	return strings.Join(words, " ")
}

// isPlainIf reports whether a row is the built-in "if" with a target.
func (t *rowTable) isPlainIf(id uint16) bool {
	return slices.ContainsFunc(t.byWord["if"], func(row *Row) bool { return row.id == id && !row.Taught })
}
