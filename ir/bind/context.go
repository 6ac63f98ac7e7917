package bind

import (
	"fmt"
	"slices"
	"strings"

	"quad/internal/bit"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/build"
	"quad/ir/dialect"
	"quad/ir/library"
	"quad/ir/parse"
	"quad/ir/print"
	"quad/ir/reading"
	"quad/ir/scan"
	"quad/ir/text"
)

var (
	numbersGiven   = message.New("reading.numbers-given", "numbers are {mode}, as the dialect, a directive or an option says")
	numbersDefault = message.New("reading.numbers-default", "numbers are {mode}, the default for this notation")
	charsAreText   = message.New("reading.characters-text", "a character such as 'a' is a text, since the file writes them and does not compute with them")
	charsAreCodes  = message.New("reading.characters-numbers", "a character such as 'a' is its number")
)

// signs are the things of which one in the code is enough.
type signs struct {
	colonEquals, reals, writes, refs, indexing, chars, strings, sentences bool
	keepsText, passesText                                                 bool
}

// settle works out the context that all units share.
func (l *layout) settle(before *Binding) {
	d, seen := l.Dialect, l.readSigns()
	_, liveOut := d.Said(".live-out")
	_, byRef := d.Said(".by-ref")
	l.Facts = ir.Reading{
		Numbers: l.numbers(seen), Writes: seen.writes, PassesByRef: seen.refs || byRef, LiveOutGiven: liveOut, Main: d.Value(".main"),
		HasOpen: slices.ContainsFunc(l.Units, func(u build.Unit) bool { return u.Scope() == ir.Open }),
	}
	l.Facts.OnlyIntegers = d.Value(".values") == "integers" && l.Facts.Numbers != ir.Reals && !seen.reals
	l.dialect, l.choices, l.asked, l.positional = d, l.Choices, l.Open, l.Positional
	l.Library = before.Library
	if before.dialect != d || before.Facts.Numbers != l.Facts.Numbers {
		l.Library = library.New(d, readRoutine(l.Facts.Numbers))
	}
	l.CharsText = seen.chars && l.areCharsText()
	l.Facts.HoldsTexts = !l.Facts.OnlyIntegers && (seen.keepsText || seen.passesText && len(l.Units) > 1 || l.CharsText || l.HasTexts && d.Value(".texts") != "none")
	l.MayLackQuotes = (seen.sentences || !seen.strings && !l.HasTypes) && !slices.Contains(d.List(".texts"), "none")
	readers := l.readLibrary()
	l.findShared(seen.indexing)
	l.sharing, l.readers = fmt.Sprint(l.Shared), fmt.Sprint(readers)
	l.Notation = before.Notation
	if !l.sameContext(before) {
		l.Notation = print.NewNotation(&print.Notation{
			Dialect: d, Parser: l.Parser, Choices: l.Choices, Habits: l.habits, Readers: readers, Numbers: l.Facts.Numbers,
		})
	}
}

func (l *layout) readSigns() (seen signs) {
	h := &l.habits
	h.Family = l.Family()
	h.Limited = h.Family != parse.Statements
	for form := range l.Used() {
		seen.colonEquals = seen.colonEquals || form.ColonEquals
		for i := range form.Stmts {
			s := &form.Stmts[i]
			seen.writes, seen.refs, seen.indexing = seen.writes || s.Op == ir.Write, seen.refs || s.ByRef, seen.indexing || s.Indexed
			seen.reals = seen.reals || s.Op == ir.ToReal
			l.BranchEnds = l.BranchEnds || s.Kind == ast.EndIf
			s.Parts(func(p *ast.Part) {
				seen.chars, h.HasFields = seen.chars || p.Kind == ast.Char, h.HasFields || p.Kind == ast.Offset
				seen.strings, seen.sentences = seen.strings || p.Kind == ast.String, seen.sentences || p.Kind == ast.Sentence
				if p.Kind == ast.String || p.Kind == ast.Sentence || p.Declaration != nil && strings.HasPrefix(p.TypeName, "str") {
					passes := s.Op == ir.Call && s.Dst.Kind == ast.Absent || s.Op == ir.Arg
					seen.keepsText, seen.passesText = seen.keepsText || !passes && s.Op != ir.Write, seen.passesText || passes
				}
				seen.reals = seen.reals || p.Real || p.Declaration != nil && p.Type.IsReal()
			})
			h.Operators |= 1 << s.Op & print.RareOperators
			h.TwoLines = h.TwoLines || s.OnFlag
			if s.Op == ir.If && s.Marker == 0 {
				h.Tests |= print.TestBit(max(s.Rel, ir.Op(bit.Of(s.OnFlag))), s.Negated)
				h.Limited = h.Limited || s.OnFlag || !form.Rule.Textbook() && l.Dialect.Value(".rewrites") != "own"
			}
		}
	}
	if !h.Limited { // so that typing a new kind of statement binds nothing else again
		h.Tests, h.Operators = 0, 0
	}
	return seen
}

func (l *layout) numbers(seen signs) ir.Numbers {
	mode, given := ir.ParseNumbers(l.Dialect.Value(".numbers"))
	why := numbersGiven
	if !given {
		mode, why = ir.Int64, numbersDefault
		if seen.colonEquals && len(l.Units) == 1 {
			mode = ir.Reals
		}
	}
	l.Decisions = append(l.Decisions, reading.Decision{Topic: ".numbers", Directive: ".numbers " + mode.String(), Line: -1, Why: why.With(mode)})
	return mode
}

// areCharsText reports whether the file writes a variable that it gave a character, and computes with none.
func (l *layout) areCharsText() bool {
	if said := l.Dialect.Value(".characters"); said != "" {
		return said == "text"
	}
	holders := map[string]bool{}
	written, computed := false, false
	for line := range l.Lines(l.Code...) {
		for _, s := range l.Forms[line.Shape].Stmts {
			isChar := func(p ast.Part) bool {
				return p.Kind == ast.Char || p.Kind == ast.Variable && holders[l.Spelling(&p, line.Refs)]
			}
			switch uses := isChar(s.A) || isChar(s.B) || isChar(s.C) || slices.ContainsFunc(s.List, isChar); {
			case !uses || s.Kind != ast.Quad && s.Kind != ast.Compare:
			case s.Op == ir.Copy || s.Op == ir.Load && !isChar(s.B):
				holders[l.Spelling(&s.Dst, line.Refs)] = true
			case s.Op == ir.Store && !isChar(s.B):
				holders[l.Spelling(&s.A, line.Refs)] = true
			case s.Op == ir.Write || s.Op == ir.Call && l.Library.Named(l.Spelling(&s.Name, line.Refs)).Is("write"):
				written = written || slices.ContainsFunc(s.List, func(p ast.Part) bool { return p.Kind != ast.Char && isChar(p) })
			case s.Op == ir.Arg:
				written = true
			default:
				computed = computed || s.Op != ir.Return
			}
		}
	}
	d := reading.Decision{Topic: ".characters", Directive: ".characters numbers", Line: -1, Why: charsAreCodes.With()}
	if written && !computed {
		d.Directive, d.Why = ".characters text", charsAreText.With()
	}
	l.Decisions = append(l.Decisions, d)
	return written && !computed
}

// readLibrary notes whether a library procedure that the file calls writes, and lists those that read.
func (l *layout) readLibrary() (readers []print.Reader) {
	for name := range l.called {
		_, defined := l.ByName[name]
		if r := l.Library.Named(name); r != nil && !defined {
			l.Facts.Writes = l.Facts.Writes || r.Writes
			if r.Op == ir.Read || r.Op == ir.ReadChar {
				readers = append(readers, print.Reader{Name: name, Op: r.Op})
			}
		}
	}
	slices.SortFunc(readers, func(a, b print.Reader) int { return strings.Compare(a.Name, b.Name) })
	return readers
}

// findShared finds the globals and, where procedures are open, the names that the top level declares or that some
// procedure indexes. Whether such a name is an array depends on all who share it.
func (l *layout) findShared(indexing bool) {
	l.Shared = map[string]build.SharedName{}
	global := func(name string) {
		n := l.Shared[name]
		n.Traits |= ir.Global
		l.Shared[name] = n
	}
	for _, name := range l.Dialect.List(".shared") {
		global(name)
	}
	implied := l.impliesGlobals()
	for _, d := range l.declared {
		if d.Traits.Is(ir.Global) || implied && !d.Traits.Is(ir.Temp) {
			global(d.name)
		}
	}
	for line := range l.Lines(l.Units[0].AllLines()...) {
		if !implied {
			break
		}
		for _, s := range l.Forms[line.Shape].Stmts {
			if name := l.Spelling(&s.Dst, line.Refs); s.Dst.Names() && !l.IsTemp(name) {
				global(name)
			}
		}
	}
	for _, d := range l.declared {
		if n, known := l.Shared[d.name]; known || l.Facts.HasOpen && !d.Traits.Is(ir.Temp) {
			n.Type, n.Traits, n.Size, n.Declared = max(n.Type, d.Type), n.Traits|d.Traits, max(n.Size, d.size), true
			if n.Is(ir.Array) {
				n.Type, n.Width = ir.Undeclared, d.width
			}
			l.Shared[d.name] = n
		}
	}
	if indexing && !l.DeclaredArrays && (l.Facts.HasOpen || l.ShareAll || len(l.Shared) > 0) {
		l.findSharedArrays()
	}
}

// impliesGlobals reports whether what the top level declares or assigns is global. That is so in a file whose
// procedures declare their parameters but have only markers, for such notations have no word for a global;
// and in one whose top level only declares, which would else be for nothing.
func (l *layout) impliesGlobals() bool {
	procedures := l.Units[1:]
	if !slices.ContainsFunc(procedures, func(u build.Unit) bool { return u.Declares }) {
		return false
	}
	if !slices.ContainsFunc(procedures, func(u build.Unit) bool { return u.Opener == build.ByBraces }) {
		return true
	}
	for line := range l.Lines(l.Units[0].AllLines()...) {
		if stmts := l.Forms[line.Shape].Stmts; len(l.declared) == 0 || len(stmts) > 0 && stmts[0].Kind == ast.Quad {
			return false
		}
	}
	return true
}

func (l *layout) findSharedArrays() {
	const global, indexed, assigned = 1, 2, 4
	facts := make([]uint8, len(l.Names))
	for name, n := range l.Shared {
		if ref, known := l.Lookup(name); known && n.Is(ir.Global) {
			facts[ref] = global
		}
	}
	hiddenIn := make([]int32, len(l.Names)) // the last unit that declared a name of its own
	bases := map[scan.Ref]bool{}
	for i := range l.Units {
		u := &l.Units[i]
		sharesAll := l.Facts.HasOpen && u.Scope() != ir.Declared || l.ShareAll
		hides := u.Scope() == ir.Declared
		for line := range l.Lines(append(slices.Clip(u.Displays), u.AllLines()...)...) {
			shared := func(p *ast.Part) (scan.Ref, bool) {
				if !p.Names() || p.Slot < 0 {
					return 0, false
				}
				name := line.Refs[p.Slot]
				return name, (!hides || hiddenIn[name] != int32(i)) && (facts[name]&global != 0 || sharesAll && !l.Names[name].Temporary)
			}
			stmts := l.Forms[line.Shape].Stmts
			for j := range stmts {
				s := &stmts[j]
				for k := 0; hides && s.Kind != ast.Quad && k < len(s.List); k++ {
					if entry := &s.List[k]; entry.InLine() && entry.Declaration != nil && !entry.Traits.Is(ir.Global) {
						hiddenIn[line.Refs[entry.Slot]] = int32(i)
					}
				}
				if name, is := shared(&s.Dst); is {
					facts[name] |= assigned
				}
				if !s.Indexed || s.A.Kind != ast.Variable {
					continue
				}
				if name, is := shared(&s.A); is && facts[name]&indexed == 0 {
					facts[name], bases[name] = facts[name]|indexed, true
				}
			}
		}
	}
	for ref := range bases {
		n := l.Shared[l.Names[ref].Text]
		switch {
		case n.Is(ir.Assigned | ir.Array):
		case facts[ref]&assigned != 0:
			n.Traits |= ir.Assigned
		default:
			n.Traits |= ir.Array
		}
		l.Shared[l.Names[ref].Text] = n
	}
}

// readRoutine gives the reader of library procedures.
func readRoutine(numbers ir.Numbers) func(source string) *ir.Program {
	options := reading.Options{Dialect: dialect.Textbook, Numbers: numbers}
	return func(source string) *ir.Program {
		return New(reading.New(reading.Open(text.New(source), options)), nil).Program
	}
}
