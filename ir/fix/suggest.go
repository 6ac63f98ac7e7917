package fix

import (
	"cmp"
	"slices"
	"strings"

	"quad/ir"
	"quad/ir/ast"
	"quad/ir/parse"
	"quad/ir/reading"
	"quad/ir/syntax"
	"quad/ir/token"
)

// Draft is a directive for one form of line that a file leaves unread.
type Draft struct {
	Pattern  string   // ".op jf L c" or ".line {x} = VTBL <{a}>"
	Meanings []string // that its use suggests, the likeliest first; none if it suggests nothing
	Whole    bool     // the pattern is all of the directive
	Lines    []int    // that have the form
}

// Directives gives the line for each meaning, or one that ends in "means ", for the user to complete.
func (d *Draft) Directives() (lines []string) {
	for _, meaning := range d.Meanings {
		lines = append(lines, d.Pattern+" means "+meaning)
	}
	switch {
	case d.Whole:
		return []string{d.Pattern}
	case lines == nil:
		return []string{d.Pattern + " means "}
	}
	return lines
}

const (
	mostLines = 2000 // that are unread, and looked at
	mostTried = 30   // drafts, whose meanings are tried on their lines
)

// Suggest drafts a directive for each form of line that cannot be read, in the order of the text.
func Suggest(f *syntax.File) (drafts []Draft) {
	var lines []*parse.Line
	var numbers []int
	for _, fault := range f.Binding().Faults() {
		line := f.Read(fault.Line)
		if unread := fault.Message.Empty() && line.Flaw.Cause < ast.Malformed || fault.Cause == reading.UnknownWord; unread && len(lines) < mostLines {
			lines, numbers = append(lines, line), append(numbers, fault.Line)
		}
	}
	u := newUsage(f)
	var uses [][]use
	for i, line := range lines {
		key, fields := u.wholeFor(line), []token.Token(nil)
		whole := key != ""
		if !whole {
			key, fields = u.formOf(line)
		}
		at := slices.IndexFunc(drafts, func(d Draft) bool { return d.Pattern == key })
		if at < 0 {
			at, drafts, uses = len(drafts), append(drafts, Draft{Pattern: key, Whole: whole}), append(uses, nil)
		}
		drafts[at].Lines, uses[at] = append(drafts[at].Lines, numbers[i]), append(uses[at], use{numbers[i], fields})
	}
	for i := range drafts {
		if !drafts[i].Whole {
			u.guess(&drafts[i], uses[i])
			if i < mostTried {
				u.keepReadable(&drafts[i])
			}
		}
	}
	return drafts
}

// A use is one line of a form, and what stands in its holes.
type use struct {
	line   int
	fields []token.Token
}

// usage is what the whole file shows of its names.
type usage struct {
	*syntax.File
	labels, variables map[string]bool
	procedures        map[string]bool
	first, last       map[string]int // the lines on which each name stands first and last
}

func newUsage(f *syntax.File) *usage {
	u := &usage{File: f, labels: map[string]bool{}, variables: map[string]bool{}, procedures: map[string]bool{"main": true}, first: map[string]int{}, last: map[string]int{}}
	for _, p := range f.Program().Procedures {
		u.procedures[p.Name] = true
		for _, label := range p.Labels {
			u.labels[label.Name] = true
		}
		for _, v := range p.Vars {
			u.variables[v.Name] = true
		}
	}
	b := f.Binding()
	for l := range b.Lines(b.Code...) {
		for _, ref := range l.Refs {
			name := b.Names[ref].Text
			u.first[name], u.last[name] = cmp.Or(u.first[name], l.Index+1), l.Index+1
		}
		for _, s := range b.Forms[l.Shape].Stmts {
			if s.Op.IsJump() && s.Target.Kind != ast.Numeral {
				u.labels[b.Spelling(&s.Target, l.Refs)] = true
			} else if s.Op == ir.Call {
				u.procedures[b.Spelling(&s.Name, l.Refs)] = true
			}
		}
	}
	return u
}

// hole stands for each hole of a pattern until their names are known.
const hole = "\x00"

// wholeFor gives the directive for a line with another spelling of a name or an operator, a type at its end or a text without quotes.
func (u *usage) wholeFor(line *parse.Line) string {
	for i := 1; line.Row != nil && line.Row.Separator != ' ' && i < len(line.Row.Cells); i++ {
		if c := line.Row.Cells[i]; c.To-c.From == 2 && line.Tokens[c.From].Kind == token.Name && line.Tokens[c.From+1].Kind == token.Integer {
			return ".operand " + line.Tokens[c.From].Text + " {n}"
		}
	}
	if at := line.Flaw; at != nil && at.Cause == ast.Misplaced && at.To == at.From+2 && line.Tokens[at.From].Is("#") {
		return ".operand #{n}" // a result, so #3 is no constant
	}
	body := line.Tokens[line.Body.From:line.Body.To]
	if len(body) > 3 && body[0].Kind == token.Sign && !body[0].Is("(") && body[1].Kind == token.Name && body[1].Gap == token.Touches && (body[2].Is("=") || body[2].Is(":")) {
		return ".operand " + body[0].Text + "{n}"
	}
	if at := line.Flaw; at != nil && at.Cause == ast.Expected && at.From > line.Body.From+1 && at.To < line.Body.To && line.Tokens[at.From].Kind == token.Name {
		word := &line.Tokens[at.From]
		op := wordsOf(word.Text).operation()
		if op != ir.Nop && strings.ToLower(word.Text) != word.Text && u.Binding().Read(line.Text[:word.Start]+"+"+line.Text[word.End:]).Flaw == nil {
			return ".infix " + word.Text + "=" + op.String()
		}
	}
	for tag := len(body) - 2; tag >= max(len(body)-3, 1); tag-- {
		word := body[tag+1]
		_, isType := u.Dialect().Types[word.Word]
		bracketed := tag+3 == len(body) && word.Kind == token.Name && body[tag].Is("[")
		if (isType || bracketed) && body[tag].Kind == token.Sign && body[tag].Gap != token.Touches && u.Binding().Read(line.Text[:body[tag].Start]).Flaw == nil {
			if isType {
				word.Text = "{T:type}"
			}
			return ".remark " + line.Text[body[tag].Start:word.Start] + word.Text + line.Text[word.End:body[len(body)-1].End]
		}
	}
	isWord := func(i int) bool {
		return i < len(body) && body[i].Kind == token.Name && !u.variables[body[i].Text] && !u.IsTemp(body[i].Text) && len(body[i].Text) > 1
	}
	switch {
	case len(body) > 3 && body[1].Is("=") && isWord(2) && isWord(3) && !u.mayCompute(body[2:]):
		return ".line {x} = {s:text} means x := s"
	case isWord(1) && (isWord(2) || isWord(3)) && wordsOf(body[0].Text).have(writing):
		return ".line " + body[0].Text + " {s:text} means write s"
	}
	return ""
}

// mayCompute reports whether some words may be an operator and its fields, as in "cast int a" or "NEW Node", and so no text.
func (u *usage) mayCompute(value []token.Token) bool {
	first := value[0].Text
	return first == strings.ToUpper(first) && first != strings.ToLower(first) || wordsOf(first).have(calling+" new alloc cast") ||
		slices.ContainsFunc(value, func(t token.Token) bool { return u.IsTemp(t.Text) || u.variables[t.Text] })
}

// formOf gives the pattern of a line, and the tokens in its holes.
func (u *usage) formOf(line *parse.Line) (pattern string, fields []token.Token) {
	if row := line.Row; row != nil && !row.Cells[0].Blank && u.isRow(line) {
		pattern = ".op " + line.Of(row.Cells[0].Run)
		if operator := pattern[len(".op "):]; strings.Contains(operator, " ") { // only a list of spellings may have a blank
			pattern = ".op {" + operator + "|" + operator + "}"
		}
		for _, c := range row.Cells[1:] {
			switch t := line.Tokens[c.To-1]; {
			case c.Blank:
			case fields == nil && u.isKeyword(&t): // as in (call, write, x)
				pattern += " " + t.Text
			default:
				pattern, fields = pattern+" "+hole, append(fields, t)
			}
		}
		return pattern, fields
	}
	pattern = ".line "
	for i := line.Body.From; i < line.Body.To; i++ {
		t := line.Tokens[i]
		if t.Gap != token.Touches && i > line.Body.From {
			pattern += " "
		}
		if u.isOperand(line, i) {
			pattern, fields = pattern+"{"+hole+"}", append(fields, t)
		} else {
			pattern += strings.Replace(t.Text, "{", "{ ", 1) // which opens no hole
		}
	}
	return strings.TrimSpace(pattern), fields
}

// isKeyword reports whether a field is a word of the dialect that stands for no name and no type.
func (u *usage) isKeyword(t *token.Token) bool {
	return t.Kind == token.Name && len(t.Word) > 2 && !u.isType(t) && !u.variables[t.Text] && !u.labels[t.Text] && !u.procedures[t.Text]
}

func (u *usage) isType(t *token.Token) bool {
	_, is := u.Dialect().Types[t.Word]
	return is || t.Word == "void"
}

// isRow reports whether a line is an operator and single fields.
func (u *usage) isRow(line *parse.Line) bool {
	row := line.Row
	head := line.Tokens[row.Cells[0].From:row.Cells[0].To]
	return (row.Family == parse.Tuples || len(head) == 1 && !u.isOperand(line, row.Cells[0].From) || u.Family() != parse.Statements) &&
		!slices.ContainsFunc(row.Cells[1:], func(c parse.Cell) bool {
			return !c.Blank && row.Family != parse.Tuples && !line.Tokens[c.To-1].Kind.HasText()
		})
}

// isOperand tells the names and numbers of a line from its keywords.
func (u *usage) isOperand(line *parse.Line, i int) bool {
	t := &line.Tokens[i]
	if t.Kind != token.Name {
		return t.Kind.HasText() && (i > line.Body.From || t.Kind != token.Integer)
	}
	assigned := i+1 < len(line.Tokens) && (line.Tokens[i+1].Is("=") || line.Tokens[i+1].Is(":"))
	if before := &line.Tokens[max(i-1, 0)]; i > line.Body.From+1 && (before.Is("{") || before.Is("(") || before.Is(",")) && assigned && !u.variables[t.Text] {
		return false // the key of a field
	} else if i > line.Body.From+2 && (before.Is("=") && line.Tokens[i-2].Kind == token.Name && i-2 > line.Body.From || before.Is(">") && (line.Tokens[i-2].Is("=") || line.Tokens[i-2].Is("-"))) {
		return true
	}
	known := u.labels[t.Text] || u.variables[t.Text] || u.IsTemp(t.Text) || len(t.Text) == 1 || strings.ContainsAny(t.Text, "0123456789._")
	return assigned || i > line.Body.From && (known || t.Word == "" && i+1 == line.Body.To && line.Body.To-line.Body.From == 2) || known && u.variables[t.Text]
}
