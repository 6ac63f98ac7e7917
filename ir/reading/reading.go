package reading

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/dialect"
	"quad/ir/parse"
	"quad/ir/scan"
	"quad/ir/text"
)

// Reading is a source with all that the whole file decides about its lines.
type Reading struct {
	*Source
	Choices parse.Choices
	Code    []text.Lines  // what lies between the titles, the tables and the trailers
	Forms   []*parse.Form // by shape; nil for one that no line has
	InCode  []int32       // how many lines of code have each shape

	Numbered   bool // statements have numbers
	Positional bool // they have none, and jumps name rows by their position
	First      int  // the position of the first row
	Decisions  []Decision
	// Open is what the file is asked about. No line that depends on it is analysed.
	Open parse.Asks

	header     int      // the line of the header row, or -1
	looks      []*looks // of each chunk
	marks      []mark
	plainForms []*parse.Form // under no choice
	labelled   map[scan.Ref]bool
	named      map[scan.Ref]bool // by some jump or call
}

// Decision is one thing that was settled about a file, or that it is asked.
type Decision struct {
	Topic     string // the directive that settles it
	Directive string // the line that would settle it as it is read now
	Why       message.Text
	Line      int      // that shows it, or -1
	Word      string   // the part of that line; "" for its body
	Answers   []string // set for a question: a directive for each reading, the likeliest first
	Quiet     bool     // it is the default, and not worth telling
	Holds     Reach    // what a question holds back
	Cause     Cause
}

// Reach is how much of a file a question keeps from being analysed.
type Reach uint8

// The reaches.
const (
	ItsOwn       Reach = iota // whoever asks it knows what depends on the answer
	ItsProcedure              // the one that holds its line
	Everything
)

// Cause tells the faults and the questions apart that have fixes of their own.
type Cause uint8

// The causes.
const (
	Slashes        Cause = iota + 1 // x = a // b
	ImplicitResult                  // x = RET + 1 after a call
	UnknownWord
	Unnamed // a procedure may start here
	Unended // or end
)

// OfPosition is what a jump to a position depends on.
const OfPosition parse.Asks = 1 << 31

var (
	chosenDialect     = message.New("reading.dialect-chosen", "the dialect is {name}, as .dialect or an option says")
	recognisedDialect = message.New("reading.dialect-recognised", "the dialect is {name}, as line {line} shows")
	defaultDialect    = message.New("reading.dialect-default", "the dialect is {name}, since no line shows another")
	textLines         = message.New("reading.text-lines", "lines {first} to {last} are text, and no code")
	textLine          = message.New("reading.text-line", "line {line} is text, and no code")
	headerColumns     = message.New("reading.columns", "the columns are those that line {line} names")
)

// New decides how to read a source.
func New(s *Source) *Reading {
	r := &Reading{Source: s, header: -1}
	r.sayDialect()
	r.followDirectives()
	r.choose(r.Choices)
	r.findCode()
	r.InCode = slices.Clone(s.Counts)
	for _, lines := range r.Texts() {
		r.sayText(lines)
		for l := range r.Lines(lines) {
			r.InCode[l.Shape]--
		}
	}
	r.chooseLayout()
	r.chooseOrders()
	r.chooseVariables()
	r.chooseMeanings()
	r.chooseCaret()
	r.doubtEquals()
	r.doubtHashes()
	r.doubtTilde()
	r.chooseFirst()
	return r
}

func (r *Reading) decide(d Decision) { r.Decisions = append(r.Decisions, d) }

func (r *Reading) sayDialect() {
	name := r.Dialect.Name
	d := Decision{Topic: ".dialect", Directive: ".dialect " + name, Line: -1, Why: defaultDialect.With(name)}
	switch {
	case r.signature >= 0:
		d.Line = r.firstLine([]text.Lines{{To: r.LineCount()}}, func(shape int) bool {
			return r.Counts[shape] > 0 && slices.Contains(r.Shapes[shape].Signatures(), r.signature)
		})
		d.Why = recognisedDialect.With(name, d.Line+1)
	case dialect.Chosen(r.directives) != "":
		d.Why = chosenDialect.With(name)
	}
	r.decide(d)
}

func (r *Reading) sayText(lines text.Lines) {
	for lines.Len() > 1 && strings.TrimSpace(r.Line(lines.To-1)) == "" {
		lines.To--
	}
	if lines.Len() == 1 {
		r.decide(Decision{Line: lines.From, Why: textLine.With(lines.To)})
	} else {
		r.decide(Decision{Line: lines.From, Why: textLines.With(lines.From+1, lines.To)})
	}
}

func (r *Reading) followDirectives() {
	d, c := r.Dialect, &r.Choices
	c.ResultFirst, c.TargetFirst = d.Value(".result") == "first", d.Value(".target") == "first"
	c.CopyFirst = cmp.Or(d.Value(".copy-result"), d.Value(".result")) == "first"
	c.Jumps, c.Power = d.Value(".comparisons") == "jump", d.Value(".caret") == "power"
}

func (r *Reading) said(directive string) bool { return r.Dialect.Value(directive) != "" }

// choose reads every shape under some choices.
func (r *Reading) choose(c parse.Choices) {
	if r.Forms == nil || c != r.Choices {
		r.Choices, r.Forms = c, r.formsUnder(&c)
	}
}

func (r *Reading) formsUnder(c *parse.Choices) []*parse.Form {
	forms := make([]*parse.Form, len(r.Shapes))
	for i, count := range r.Counts {
		if count > 0 {
			forms[i] = r.Shapes[i].Form(c)
		}
	}
	return forms
}

// Used yields the form of each shape that the code has, and how many lines have it.
func (r *Reading) Used() iter.Seq2[*parse.Form, int] { return r.usedOf(r.Forms) }

func (r *Reading) usedOf(forms []*parse.Form) iter.Seq2[*parse.Form, int] {
	return func(yield func(*parse.Form, int) bool) {
		for i, count := range r.InCode {
			if count > 0 && !yield(forms[i], int(count)) {
				return
			}
		}
	}
}

// Has reports whether some statement of the code is of a sort.
func (r *Reading) Has(is func(*ast.Stmt) bool) bool {
	for form := range r.Used() {
		for i := range form.Stmts {
			if is(&form.Stmts[i]) {
				return true
			}
		}
	}
	return false
}

// asks gives the choices on which some line of the code depends.
func (r *Reading) asks() (all parse.Asks) {
	for form := range r.Used() {
		all |= form.Asks
	}
	return all
}

// Line is a line of the file, as it was scanned.
type Line struct {
	Index, Shape int
	Refs         []scan.Ref
}

// Lines yields the lines of some runs.
func (r *Reading) Lines(runs ...text.Lines) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for _, run := range runs {
			for p := range r.Pieces(run) {
				b := r.Blocks[p.Chunk]
				for i := p.From; i < p.To; i++ {
					if !yield(Line{p.First + i, b.Shape(i), b.Refs(i)}) {
						return
					}
				}
			}
		}
	}
}

// At gives a line's form and its names.
func (r *Reading) At(line int) (*parse.Form, []scan.Ref) {
	b, i := r.Scan.At(line)
	return r.Forms[b.Shape(i)], b.Refs(i)
}

// Read takes any line apart, as it would be read in this file.
func (r *Reading) Read(line string) *parse.Line { return r.Parser.Read(line, &r.Choices) }

// Spelling gives the text of a part of a line.
func (r *Reading) Spelling(p *ast.Part, refs []scan.Ref) string {
	if !p.InLine() {
		return p.Fixed
	}
	return r.Names[refs[p.Slot]].Text
}

// FirstLine gives the first line of code whose form is of a sort, or -1.
func (r *Reading) FirstLine(is func(*parse.Form) bool) int {
	return r.firstLine(r.Code, func(shape int) bool { return r.InCode[shape] > 0 && is(r.Forms[shape]) })
}

func (r *Reading) firstLine(runs []text.Lines, is func(shape int) bool) int {
	for l := range r.FirstOfEach(runs, is) {
		return l.Index
	}
	return -1
}

// FirstOfEach yields the first line that some runs have of each shape of a sort.
func (r *Reading) FirstOfEach(runs []text.Lines, is func(shape int) bool) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		wanted, left := make([]bool, len(r.Shapes)), map[scan.Sieve]int{}
		var sieve scan.Sieve
		for shape := range wanted {
			if is(shape) {
				wanted[shape], sieve = true, sieve|scan.SieveOf(shape)
				left[scan.SieveOf(shape)]++
			}
		}
		for _, run := range runs {
			for p := range r.Pieces(run) {
				if sieve == 0 {
					return
				}
				b := r.Blocks[p.Chunk]
				for i := p.From; i < p.To && b.Has&sieve != 0; i++ {
					shape := b.Shape(i)
					if !wanted[shape] {
						continue
					}
					if !yield(Line{p.First + i, shape, b.Refs(i)}) {
						return
					}
					wanted[shape] = false
					left[scan.SieveOf(shape)]--
					if left[scan.SieveOf(shape)] == 0 {
						sieve &^= scan.SieveOf(shape)
					}
				}
			}
		}
	}
}

// chooseLayout settles the columns, and whether the file is a table.
func (r *Reading) chooseLayout() {
	c := r.Choices
	if names := r.Dialect.List(".columns"); names != nil {
		c.Columns, c.Labelled = columnsOf(strings.Join(names, " ")), startsWithLabels(strings.Join(names, " "))
	} else if r.header >= 0 {
		c.Columns, c.Labelled = columnsOf(r.Line(r.header)), startsWithLabels(r.Line(r.header))
		if c.Columns != "" || c.Labelled {
			r.decide(Decision{Line: r.header, Why: headerColumns.With(r.header + 1)})
		}
	}
	if result := strings.IndexByte(c.Columns, 'r'); result >= 0 && result < strings.LastIndexByte(c.Columns, 'a') {
		c.CopyFirst, c.ResultFirst, c.TargetFirst = true, true, !strings.Contains(c.Columns, "t")
	}
	c.Tabular = r.Family() == parse.Table
	r.choose(c)
}

// chooseVariables finds the words that are variables here. What a row assigns is known only once its order is.
func (r *Reading) chooseVariables() {
	c := r.Choices
	for form := range r.Used() {
		c.Variables |= form.Variables
	}
	receives := func(s *ast.Stmt) bool { return s.Kind == ast.Formal }
	ofProcedure := func(s *ast.Stmt) bool { return s.Kind == ast.Begin || s.Op == ir.Call || s.Op == ir.Return }
	if r.Has(receives) && !r.Has(ofProcedure) { // x = arg copies an input where nothing can have parameters
		c.Variables |= r.Dialect.YieldingBit("arg") | r.Dialect.YieldingBit("param")
	}
	r.choose(c)
}

// Family gives the way in which most statements are laid out.
func (r *Reading) Family() parse.Family {
	var lines [3]int
	assigns := false
	for form, count := range r.Used() {
		if len(form.Stmts) > 0 && form.Stmts[0].Kind == ast.Quad {
			lines[form.Family()] += count
			assigns = assigns || !form.Assign.Empty() || form.Row == nil && form.Stmts[0].Dst.Kind != ast.Absent && !form.Rule.Row
		}
	}
	family := parse.Family(slices.Index(lines[:], slices.Max(lines[:])))
	if family == parse.Statements && lines[parse.Table] > 0 && !assigns {
		return parse.Table // goto L and write x fit either
	}
	return family
}

var (
	caretAsked  = message.New("ambiguous.caret", "'^' may be a power or an exclusive or, and the file has no other operation on bits")
	equalsAsked = message.New("ambiguous.equals", "no row of the file is a copy, so '=' may be one, with a filler in its unused field")
	equalsIndex = message.New("ambiguous.equals-index", "'=' copies in other rows, so with a further field it may index and not compare")
	caretXor    = message.New("reading.caret", "'^' is an exclusive or, since the file has other operations on bits")
)

// isTested reports whether a jump or a logical operation follows a line, perhaps after comments and further comparisons.
func (r *Reading) isTested(line int) bool {
	for line++; line < r.LineCount(); line++ {
		if next, _ := r.At(line); len(next.Stmts) > 0 && !next.Stmts[0].Op.IsComparison() {
			return slices.ContainsFunc(next.Stmts, func(s ast.Stmt) bool { return s.Op == ir.If || s.Op == ir.And || s.Op == ir.Or || s.Op == ir.Not })
		}
	}
	return false
}

// doubtEquals asks about (=, 5, 0, x) in a file that has no copy, since its 0 may stand for a blank;
// and about (=, a, i, x) where = is also the copy, unless a test follows.
func (r *Reading) doubtEquals() {
	line := r.FirstLine(func(f *parse.Form) bool {
		return f.Row != nil && f.Flaw == nil && f.Stmts[0].Op == ir.Eq && f.Rule.Textbook() && f.Literals[0].To-f.Literals[0].From == 1
	})
	if line < 0 || r.operatorOn(line) != "=" {
		return
	}
	d := Decision{Topic: "=", Directive: ".op = a b x means x := a == b", Line: line, Word: "=", Why: equalsAsked.With(), Quiet: true}
	switch copies := r.FirstLine(func(f *parse.Form) bool { return f.Row != nil && f.Stmts[0].Op == ir.Copy }); {
	case copies < 0:
		d.Answers = []string{".op = a z x means x := a", d.Directive}
	case !r.isTested(line) && r.operatorOn(copies) == "=":
		d.Why, d.Answers = equalsIndex.With(), []string{".op = a i x means x := a[i]", ".op = x i a means a[i] := x", d.Directive}
	}
	if d.Answers != nil {
		r.Open |= parse.Comparison
	}
	r.decide(d)
}

func (r *Reading) chooseCaret() {
	if r.said(".caret") || r.asks()&parse.Caret == 0 {
		return
	}
	d := Decision{Topic: ".caret", Directive: ".caret xor", Why: caretXor.With(), Word: "^"}
	d.Line = r.FirstLine(func(f *parse.Form) bool { return f.Asks&parse.Caret != 0 && f.Flaw == nil })
	if d.Line < 0 {
		return
	}
	if !r.Has(func(s *ast.Stmt) bool { return ir.Shl <= s.Op && s.Op <= ir.BitOr || s.Op == ir.Complement }) {
		d.Why, d.Answers = caretAsked.With(), []string{".caret power", ".caret xor"}
		r.Open |= parse.Caret
	}
	r.decide(d)
}
