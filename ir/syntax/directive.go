package syntax

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"quad/ir"
)

// DirectiveHelp describes a directive.
type DirectiveHelp struct {
	Name, Usage, Help string
	repeats           bool // several of them add up
}

// Directives lists the directives.
var Directives = []DirectiveHelp{
	{".numbers", "real|int64|int32", "sets the file's arithmetic", false},
	{".live-out", "R, H", "names the variables that are live at the end of the top level; * is all", false},
	{".temps", "r*", "makes temporaries of the names that match", true},
	{".op", "jfalse L c means ifFalse c goto L", "teaches an operator", true},
	{".first", "0", "gives the number of the first statement in a file without numbers", false},
	{".params", "add x y", "declares the parameters of a procedure that has only a marker or a label", true},
	{".procedure", "f", "makes a procedure of a label that nothing calls", true},
	{".by-ref", "", "says that arguments may be passed by reference, as a 'par x REF' does", false},
	{".disable", "unused-label", "turns findings off", true},
}

func directiveNamed(name string) *DirectiveHelp {
	for i := range Directives {
		if strings.EqualFold(Directives[i].Name, name) {
			return &Directives[i]
		}
	}
	return nil
}

// settings are what the options, the file's directives and its .quadrc say, in that order of strength.
// Versions with the same directives share them.
type settings struct {
	directives []string
	taught     []string // the text of each .op
	rows       *rowTable

	numbers      ir.Numbers
	liveOut      []string
	liveOutGiven bool
	temps        []string
	first        int
	firstGiven   bool
	params       map[string][]string
	procedures   []string
	byRef        bool
	disabled     []string

	flaws   map[int]flaw // by index in directives
	rcFlaws []string
}

func (s *settings) readFrom(directives []string, c columns) bool {
	return slices.Equal(s.directives, directives) && s.rows.columns == c
}

func readSettings(directives []string, c columns, o Options) *settings {
	s := &settings{params: map[string][]string{}, flaws: map[int]flaw{}}
	var taught []*Row
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(o.RC), "\n") {
		if bad := s.apply(line, &taught); bad.message != "" {
			s.rcFlaws = append(s.rcFlaws, "line "+strconv.Itoa(i+1)+" of .quadrc: "+bad.message)
		}
	}
	for i, line := range directives {
		s.directives = append(s.directives, strings.Clone(line))
		if bad := s.apply(line, &taught); bad.message != "" {
			s.flaws[i] = bad
		}
	}
	slices.Reverse(taught) // the last to be said wins
	s.rows = c.table(taught)
	if o.Numbers != 0 {
		s.numbers = o.Numbers
	}
	if o.LiveOut != "" {
		s.liveOut, s.liveOutGiven = splitNames(o.LiveOut), true
	}
	return s
}

func splitNames(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return c == ',' || c == ' ' || c == '\t' })
}

// apply follows one directive, or says why it cannot.
func (s *settings) apply(line string, taught *[]*Row) flaw {
	r := builtinRows().read(line)
	if r.Kind == Empty && r.Body.Empty() && len(r.Labels) == 0 {
		return flaw{}
	}
	if r.Kind != Directive {
		return flaw{Span: r.Body, message: "expected a directive"}
	}
	name := r.Parts[Name]
	directive := directiveNamed(name.Text)
	if directive == nil {
		return flaw{Span: name.Span, message: "unknown directive " + quote(name.Text) + didYouMean(nearestDirective(name.Text))}
	}
	value := strings.Clone(r.rest())
	if directive.Name == ".op" {
		return s.teach(r, taught)
	}
	if !s.set(directive.Name, splitNames(value)) {
		return flaw{Span: r.Body, message: "expected " + quote(directive.Name+" "+directive.Usage) + " or the like"}
	}
	return flaw{}
}

func nearestDirective(name string) string {
	return nearest(name, func(yield func(string) bool) {
		for _, d := range Directives {
			yield(d.Name)
		}
	})
}

func (s *settings) set(directive string, values []string) (ok bool) {
	if directive == ".by-ref" {
		s.byRef = true
		return len(values) == 0
	}
	if len(values) == 0 && directive != ".live-out" {
		return false
	}
	switch directive {
	case ".numbers":
		s.numbers, ok = ir.ParseNumbers(strings.ToLower(values[0]))
		return ok && len(values) == 1
	case ".live-out":
		s.liveOut, s.liveOutGiven = values, true
	case ".temps":
		s.temps = append(s.temps, values...)
		return !slices.ContainsFunc(values, func(pattern string) bool { _, err := path.Match(pattern, ""); return err != nil })
	case ".first":
		first, err := strconv.ParseUint(values[0], 10, 30)
		s.first, s.firstGiven = int(first), err == nil
		return err == nil && len(values) == 1
	case ".params":
		s.params[values[0]] = values[1:]
	case ".procedure":
		s.procedures = append(s.procedures, values...)
	case ".disable":
		s.disabled = append(s.disabled, values...)
	}
	return true
}

// isTemp reports whether .temps makes a temporary of a name.
func (s *settings) isTemp(name string) bool {
	for _, pattern := range s.temps {
		if ok, _ := path.Match(pattern, name); ok {
			return true
		}
	}
	return false
}

// IsTemp reports whether a name is a temporary in this file, by its spelling or by .temps.
func (f *File) IsTemp(name string) bool { return IsTemporary(name) || f.settings.isTemp(name) }

// NumbersGiven reports whether a directive or an option sets the number mode.
func (f *File) NumbersGiven() bool { return f.settings.numbers != 0 }

const silenceMark = "quad:ignore"

// Silenced reports whether findings with a code are off on a line: by .disable, or by a comment
// "quad:ignore CODE, CODE" there.
func (f *File) Silenced(code string, line int) bool {
	if slices.Contains(f.settings.disabled, code) {
		return true
	}
	if !f.silences {
		return false
	}
	text := f.Line(line)
	if !strings.Contains(text, silenceMark) {
		return false
	}
	_, codes, _ := strings.Cut(f.Shape(line).Comment.Of(text), silenceMark)
	return slices.Contains(splitNames(codes), code)
}

// directiveLines lists the lines that settings.directives came from.
func (f *File) directiveLines() (found []int) {
	for i, c := range f.chunks {
		for _, line := range c.directives {
			found = append(found, int(f.firsts[i])+int(line))
		}
	}
	return found
}

// SetDirective gives the fix that adds a directive, such as ".numbers" with "real", or replaces the one that it
// contradicts. The dot may be left out.
func (f *File) SetDirective(name, value string) Fix {
	name = "." + strings.TrimPrefix(name, ".")
	text := strings.TrimSpace(name + " " + value)
	fix := Fix{Title: "Add '" + text + "'"}
	at := Pos{}
	if strings.HasPrefix(f.Line(0), byteOrderMark) {
		at.Col = len(byteOrderMark)
	}
	help := directiveNamed(name)
	for _, line := range slices.Backward(f.directiveLines()) {
		if shape := f.Shape(line); help != nil && !help.repeats && strings.EqualFold(shape.Parts[Name].Text, name) {
			fix.Edits = []TextEdit{{shape.Body.On(line), text}}
			return fix
		}
	}
	for at.Line+1 < f.lineCount() && f.Shape(at.Line).Kind == Directive {
		at = Pos{Line: at.Line + 1}
	}
	fix.Edits = []TextEdit{{Range{at, at}, text + f.usualLineEnd()}}
	return fix
}

func (f *File) usualLineEnd() string {
	if end := f.LineEnd(0); end != "" {
		return end
	}
	return "\n"
}
