package syntax

import (
	"slices"
	"strings"

	"quad/ir"
)

// teach follows ".op WORD FIELDS means STATEMENT". The reader has taken the directive's name.
func (s *settings) teach(r *reader, taught *[]*Row) flaw {
	bad := func(message string) flaw { return flaw{Span: r.Body, message: message} }
	text := strings.Clone(r.rest())
	words := strings.Fields(text)
	means := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, "means") })
	if means < 1 || means == len(words)-1 {
		return bad("expected an operator, its fields, 'means' and a statement, as in '.op jf L c means ifFalse c goto L'")
	}
	meaning := builtinRows().read(strings.Join(words[means+1:], " "))
	switch {
	case meaning.flaw.message != "":
		return bad("after 'means': " + meaning.flaw.message)
	case meaning.Kind == Empty && len(meaning.Labels) == 1:
		meaning.Parts[Target] = meaning.Labels[0]
	case !meaning.isRow() && meaning.Kind != Prologue || meaning.Kind == Declaration || meaning.Kind == Word || len(meaning.List) > 0 && meaning.Op != ir.Write:
		return bad("after 'means' stands one statement, label or marker; a call takes its arguments from 'param'")
	}
	names := slices.DeleteFunc(splitNames(strings.Join(words[1:means], " ")), func(name string) bool { return name == "_" })
	row, stray := taughtRow(strings.TrimSuffix(words[0], ","), names, &meaning.Shape)
	if stray != "" {
		return bad(stray)
	}
	*taught, s.taught = append(*taught, row), append(s.taught, text)
	return flaw{}
}

// taughtRow gives each field the roles that its name has in the meaning. A number there stands for itself,
// except as the count of a call, which a field named n gives.
func taughtRow(word string, names []string, meaning *Shape) (row *Row, complaint string) {
	row = &Row{Meaning: meaning.Meaning, Word: word, Fields: make([]Field, len(names)), Taught: true}
	row.Flags &^= MayJump | Listed
	if meaning.Op == ir.Write {
		row.Fields, row.Variadic = nil, true
		if !slices.EqualFunc(names, meaning.List, func(name string, d Declared) bool { return name == d.Text }) {
			return nil, "a write takes all the fields, in their order"
		}
		return row, ""
	}
	for role, part := range meaning.Parts {
		at := slices.Index(names, part.Text)
		switch {
		case part.Form == Missing:
		case at >= 0 && part.Form != Quoted:
			field := &row.Fields[at]
			field.Roles = append(field.Roles, Role(role))
			if part.Form == Address || part.Form == Pointee {
				field.Form = part.Form
			}
		case Role(role) == Target:
			return nil, "the target " + quote(part.Text) + " is not among the fields"
		default:
			row.Fixed[role] = &Part{Text: part.Text, Form: part.Form}
		}
	}
	if n := slices.Index(names, "n"); n >= 0 && meaning.Op == ir.Call && row.Fields[n].Roles == nil {
		row.Fields[n] = Field{Roles: []Role{Count}, Form: Constant}
	}
	return row, ""
}
