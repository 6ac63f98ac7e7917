package syntax

import (
	"strconv"
	"strings"
	"unicode"

	"quad/ir"
)

// printStyle is the habits of a notation that hold for all its statements.
type printStyle struct {
	assign    string    // ":=" with the blanks around it
	gap       string    // on each side of an operator
	comma     string    // between arguments
	end       string    // " ;"
	arg       string    // the word that passes an argument
	upper     bool      // keywords are in capitals
	hash      bool      // #5
	mnemonics bool      // jg a, b, L
	addrCall  bool      // addr(A) rather than &A
	row       *rowStyle // nil for statements
}

func (st *printStyle) keyword(word string) string {
	if st.upper {
		return strings.ToUpper(word)
	}
	return word
}

func (st *printStyle) infix(op ir.Op) string {
	word := op.String()
	if unicode.IsLetter(rune(word[0])) {
		return " " + st.keyword(word) + " "
	}
	return st.gap + word + st.gap
}

func (st *printStyle) phrase(k phraseKey) phrase {
	if st.row != nil {
		return st.tuplePhrase(k)
	}
	return st.statementPhrase(k)
}

// Names gives the text for the parts of a statement that are only numbers in a [ir.Quad].
type Names interface {
	Variable(x ir.Var) ir.Variable
	Text(index int) string
	Target(s ir.Stmt) string
}

// fill writes q with a phrase.
func (st *printStyle) fill(p phrase, q *ir.Quad, names Names) string {
	if st.row == nil {
		return st.fillField(p[0], q, names)
	}
	fields := make([]string, len(p))
	for i, field := range p {
		fields[i] = st.fillField(field, q, names)
	}
	return st.row.join(fields)
}

func (st *printStyle) fillField(field string, q *ir.Quad, names Names) string {
	var text strings.Builder
	for {
		i := strings.IndexByte(field, '{')
		if i < 0 || i+len(holeA) > len(field) {
			return text.String() + field
		}
		part := st.part(field[i:i+len(holeA)], q, names)
		text.WriteString(field[:i])
		if i > 0 && fuses(field[i-1], part) {
			text.WriteByte(' ')
		}
		text.WriteString(part)
		field = field[i+len(holeA):]
	}
}

// fuses reports whether an operand would run into the operator before it, as in a<-1 or a&&x.
func fuses(before byte, operand string) bool {
	return operand != "" && strings.IndexByte("+-*/&<", before) >= 0 && strings.IndexByte("-*&", operand[0]) >= 0
}

func (st *printStyle) part(hole string, q *ir.Quad, names Names) string {
	switch hole {
	case holeDst:
		return names.Variable(q.Dst).Name
	case holeA:
		if q.A.Kind == ir.AddrOperand && (q.Op == ir.Reserve || q.ByRef) {
			return names.Variable(q.A.Var()).Name
		}
		return st.operand(q.A, names, q.Op == ir.Load || q.Op == ir.Store)
	case holeB:
		if q.Op == ir.Reserve {
			return q.B.Value().String()
		}
		return st.operand(q.B, names, false)
	case holeC:
		return st.operand(q.C, names, false)
	case holeTarget:
		return names.Target(q.Target)
	case holeCallee:
		if q.List.Callee == "" {
			return "write"
		}
		return q.List.Callee
	case holeCount:
		return strconv.Itoa(q.List.Stacked)
	}
	args := make([]string, len(q.List.Args))
	for i, arg := range q.List.Args {
		args[i] = st.operand(arg, names, false)
	}
	return strings.Join(args, st.comma)
}

// operand writes o. An array that is the base of an access needs no sign for its address.
func (st *printStyle) operand(o ir.Operand, names Names, base bool) string {
	switch o.Kind {
	case ir.ConstOperand:
		if st.hash {
			return "#" + o.Value().String()
		}
		return o.Value().String()
	case ir.TextOperand:
		return `"` + textEscapes.Replace(names.Text(o.TextIndex())) + `"`
	case ir.Absent:
		return ""
	}
	switch v := names.Variable(o.Var()); {
	case o.Kind == ir.DerefOperand:
		return "*" + v.Name
	case o.Kind == ir.NameOperand || v.Is(ir.Array) && base:
		return v.Name
	case st.addrCall:
		return "addr(" + v.Name + ")"
	default:
		return "&" + v.Name
	}
}

var textEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

// rowStyle is how the fields of a tuple or of a table's row are set out.
type rowStyle struct {
	open, close string
	separator   string
	blank       string
	width       int // to which each field but the last is padded
}

func (r *rowStyle) join(fields []string) string {
	var text strings.Builder
	text.WriteString(r.open)
	for i, field := range fields {
		if field == "" {
			field = r.blank
		}
		text.WriteString(field)
		if i < len(fields)-1 {
			text.WriteString(strings.Repeat(" ", max(r.width-len(field), 0)) + r.separator)
		}
	}
	return text.String() + r.close
}
