package dialect

import (
	"slices"
	"strings"

	"quad/internal/message"
	"quad/ir/text"
	"quad/ir/token"
)

// Directive describes one kind of directive.
type Directive struct {
	Name  string
	Usage string // an example of what follows the name; for one of a few words, those with | between them
	Help  *message.Message
	takes takes
}

// takes is what follows a directive's name.
type takes uint8

const (
	oneOf     takes = iota // one of the words of its usage
	oneWord                // any one word
	words                  // a list, which replaces an earlier one
	moreWords              // a list, which adds to an earlier one
	noWords
	lineRule // a rule for reading a line, for the grammar
	freeText
)

// Repeats reports whether several directives of the kind add up.
func (d *Directive) Repeats() bool { return d.takes == moreWords || d.takes >= lineRule }

// Choices lists the words of which the directive takes one. It gives nil for any other, and for nil.
func (d *Directive) Choices() []string {
	if d == nil || d.takes != oneOf {
		return nil
	}
	return strings.Split(d.Usage, "|")
}

func directive(name string, takes takes, usage, help string) Directive {
	return Directive{name, usage, message.New("directive"+name, help), takes}
}

// Directives lists the directives. A dialect's file is made of them, and so is a .quadrc.
var Directives = []Directive{
	directive(".numbers", oneOf, "real|int64|int32", "sets the file's arithmetic"),
	directive(".live-out", words, "R, H", "names the variables that are live at the end of the top level; * is all"),
	directive(".temps", moreWords, "r*", "makes temporaries of the names that match"),
	directive(".first", oneWord, "0", "gives the number of the first statement in a file without numbers"),
	directive(".params", freeText, "add x y", "declares the parameters of a procedure that has only a marker or a label"),
	directive(".procedure", moreWords, "f", "makes a procedure of a label that nothing calls"),
	directive(".no-procedure", moreWords, "idle", "says that a label that nothing names starts no procedure"),
	directive(".by-ref", noWords, "", "says that arguments may be passed by reference, as a 'par x REF' does"),
	directive(".disable", moreWords, "unused-label", "turns findings off"),

	directive(".dialect", oneWord, "iloc", "chooses a built-in dialect to start from, or none"),
	directive(".op", lineRule, "jfalse L c means ifFalse c goto L", "teaches an operator and its fields"),
	directive(".line", lineRule, "cbr {c} -> {A}, {B} means if c goto A; goto B", "teaches a line"),
	directive(".accept", lineRule, "skip means nop", "teaches a line that is read, and that no rewrite writes"),
	directive(".refuse", lineRule, "cload {rest...} as a byte operation", "names a line that quad cannot follow"),
	directive(".alias", lineRule, "2=+ 21=goto", "gives the operators of rows other words"),
	directive(".infix", lineRule, "plus=+", "gives other words to the operators between two operands"),
	directive(".operand", lineRule, "Res {n}", "teaches a way to spell a name"),
	directive(".type", lineRule, "entero means int", "teaches words that declare names"),
	directive(".comments", lineRule, "// ;", "lists the marks that start a comment"),
	directive(".remark", lineRule, ": {T:type}", "teaches what may end any line, and means nothing"),
	directive(".strings", lineRule, "double", "says that only double quotes enclose a string, so that a pattern may hold an apostrophe"),
	directive(".constants", lineRule, "$0=0", "gives the numbers for which some words stand, in a file that does not assign them"),
	directive(".yield", lineRule, "read", "lists words that lose their meaning in a file with a variable of that name"),
	directive(".library", freeText, "twice(a) means return a + a", "gives the meaning of a procedure that the file calls and does not define"),

	directive(".result", oneOf, "first|last", "says where a row has its result"),
	directive(".copy-result", oneOf, "first|last", "says where the row of a copy has its result, if that is elsewhere"),
	directive(".target", oneOf, "first|last", "says where the row of a conditional jump has its target"),
	directive(".columns", words, "op result arg1 arg2 note", "names the columns of a table that has no header row"),
	directive(".comparisons", oneOf, "jump|give", "says whether the row of a bare comparison jumps or gives a value"),
	directive(".caret", oneOf, "power|xor", "says what ^ means"),
	directive(".characters", oneOf, "numbers|text", "says whether 'a' is the number 97 or a text"),
	directive(".texts", moreWords, "done", "names words that are texts without quotes, or none"),
	directive(".cells", oneOf, "assigned|values", "says whether an assignment to a temporary that was loaded from a cell stores into that cell"),
	directive(".dots", oneOf, "fields|names", "says whether p.f is a field of the variable p or a name"),
	directive(".arguments", oneOf, "first-first|last-first", "gives the order in which arguments are pushed"),
	directive(".names", oneOf, "local|shared|unknown", "says whose the undeclared names are in a procedure with parameters"),
	directive(".shared", moreWords, "g", "names variables that all procedures share"),
	directive(".local", moreWords, "i", "names variables of which each procedure has its own"),
	directive(".returns", oneWord, "$$", "names the variable that holds a procedure's result at its end"),
	directive(".main", oneWord, "f_main", "names the procedure in which a run starts"),
	directive(".openers", oneOf, "any|headers", "says whether a label that is called opens a procedure, or only a header does, which then lists all the parameters"),
	directive(".procedure-ends", oneOf, "late|early", "says whether a procedure which no line ends runs on to the next one, or stops after its last return or its indented lines"),
	directive(".end-lines", oneOf, "return|mark", "says whether a procedure returns at its end line, or must have returned before it"),
	directive(".nesting", oneOf, "flat|nested", "says whether procedures in different scopes may have one name"),
	directive(".arrays", oneOf, "indexed|declared", "says what makes an array of a name"),
	directive(".row-length", oneWord, "10", "gives the number of cells in a row of a[i][j] or a[i, j]"),
	directive(".values", oneOf, "any|integers|real32", "says that there are no reals, or that they have 32 bits"),

	directive(".rewrites", oneOf, "any|own", "says whether a rewrite may write the textbooks' forms, or only the dialect's own"),
	directive(".labels", oneOf, "alone|attached", "says whether a new label gets a line of its own, or must stand before a statement"),
	directive(".new-names", words, "t 999", "gives the start of each name that a rewrite makes up, and the highest number"),
	directive(".new-labels", oneWord, "l", "gives the start of each label that a rewrite makes up"),
	directive(".constant-mark", oneWord, "#", "gives the sign that a rewrite writes before a constant"),

	directive(".about", freeText, "The IR of a course", "describes a dialect"),
	directive(".recognise", freeText, "FUNCTION {f} :", "gives a line by which a built-in dialect is recognised"),
	directive(".likely", freeText, "LABEL {L} :", "gives a line that speaks for a built-in dialect"),
	directive(".unlikely", freeText, "{x} = {rest...}", "gives a line that speaks against a built-in dialect"),
}

// Named gives the directive of a name, or nil.
func Named(name string) *Directive {
	if i := slices.IndexFunc(Directives, func(d Directive) bool { return strings.EqualFold(d.Name, name) }); i >= 0 {
		return &Directives[i]
	}
	return nil
}

// Cut takes a line apart if it is a directive, and gives nil if it is not.
func Cut(line string) (d *Directive, value string) {
	start := strings.TrimLeft(line, " \t")
	if start == "" || start[0] != '.' && start[0] < 0x80 || start[0] != '.' && !strings.ContainsAny(start[:min(len(start), 12)], ".．。") {
		return nil, ""
	}
	if strings.IndexFunc(line, func(c rune) bool { return c >= 0x80 }) >= 0 {
		start = strings.TrimSpace(token.Plain(line))
	}
	end := strings.IndexAny(start+" ", " \t;")
	d, value = Named(start[:end]), strings.TrimSpace(start[end:])
	if d == nil || strings.HasPrefix(value, ":") && d.takes != lineRule { // a label such as .first :
		return nil, ""
	}
	if d.takes < lineRule && d.Name != ".constant-mark" || d.Name == ".params" {
		value = withoutComment(value)
	}
	return d, value
}

// withoutComment also leaves out a closing semicolon.
func withoutComment(value string) string {
	lexer := token.Lexer{Rules: &token.Rules{Comments: []string{"//", "#", "/*"}}}
	if strings.ContainsAny(value, "/#") {
		lexer.Lex("x " + value)
	}
	if !lexer.Comment.Empty() {
		value = value[:lexer.Comment.Start-len("x ")]
	}
	return strings.TrimRight(value, " \t;")
}

// Place finds a word of a directive's line, or else all but its indentation.
func Place(line, word string) text.Span {
	for at := 0; word != "" && at+len(word) <= len(line); at++ {
		end := at + len(word)
		if line[at:end] == word && (at == 0 || !inWord(line[at-1])) && (end == len(line) || !inWord(line[end])) {
			return text.Span{Start: at, End: end}
		}
	}
	return text.Span{Start: len(line) - len(strings.TrimLeft(line, " \t"+text.ByteOrderMark)), End: len(strings.TrimRight(line, " \t"))}
}

func inWord(c byte) bool { return c < 0x80 && token.InName(c) || c == '-' }

func splitNames(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return c == ',' || c == ' ' || c == '\t' })
}
