package bind

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"quad/internal/message"
	"quad/internal/spelling"
	"quad/ir"
	"quad/ir/build"
	"quad/ir/dialect"
	"quad/ir/library"
	"quad/ir/parse"
	"quad/ir/reading"
)

var (
	temporaryAsked = message.New("ambiguous.shared-temporary", "this procedure never reads '{name}', and that of line {line} reads it and never sets it, so they may share it")
	wordAsked      = message.New("ambiguous.bare-word", "nothing sets '{name}', so it may be a variable or a text without quotes")
	noLiveOut      = message.New("unknown.live-out", "the top level has no variable '{name}'")
	noSuchProc     = message.New("unknown.procedure", "the file has no procedure or label '{name}'")
	noSuchShared   = message.New("unknown.variable", "the file has no variable '{name}'")
)

// hold holds back what the questions reach.
func (b *Binding) hold(held []bool) {
	for _, d := range b.Decisions {
		switch d.Holds {
		case reading.ItsProcedure:
			proc, _, _ := b.UnitAt(d.Line)
			held[proc] = true
		case reading.Everything:
			for i := range held {
				held[i] = true
			}
		}
	}
}

// NewlyAsked gives the directives that keep the present reading where this version is asked, and an earlier was not.
func (b *Binding) NewlyAsked(before *Binding) (directives []string) {
	for _, now := range b.Decisions {
		if now.Holds != reading.ItsOwn && !slices.ContainsFunc(before.Decisions, func(was reading.Decision) bool { return was.Topic == now.Topic }) {
			directives = append(directives, now.Directive)
		}
	}
	return directives
}

// askForUnits asks each question once that some units have, and holds back all that have one.
// One about a name lapses if some unit assigns that.
func (b *Binding) askForUnits(held []bool) {
	for i := range b.Units {
		u := &b.Units[i]
		for _, d := range u.Doubts {
			sets := func(other build.Unit) bool {
				return other.Sound.Sketch == nil && other.Sound.Vars[other.Var(d.Word)].Is(ir.Assigned)
			}
			if d.Word != "" && slices.ContainsFunc(b.Units, sets) {
				continue
			}
			d.Line, held[i] = u.LineOf(d.Line), true
			if !slices.ContainsFunc(b.Decisions, func(other reading.Decision) bool { return other.Topic == d.Topic }) {
				b.Decisions = append(b.Decisions, d)
			}
		}
	}
}

// askAboutTemporaries asks about those that one procedure only assigns and another only reads: registers, perhaps.
func (b *Binding) askAboutTemporaries() {
	readers := map[string]*build.Unit{}
	for i := range b.Units {
		for _, x := range b.Units[i].Unset {
			if v := &b.Units[i].Sound.Vars[x]; !b.Units[i].Braced() && !b.Dialect.Matches(".local", v.Name) {
				readers[v.Name] = &b.Units[i]
			}
		}
	}
	var names []string
	d := reading.Decision{Topic: ".shared", Holds: reading.Everything}
	for i := 0; i < len(b.Units) && len(readers) > 0 && !b.Local; i++ {
		u := &b.Units[i]
		for _, x := range u.Idle {
			name := u.Sound.Vars[x].Name
			if readers[name] == nil || u.Braced() {
				continue
			}
			s := slices.IndexFunc(u.Sound.Quads, func(q ir.Quad) bool { return q.Dst == x && q.Op != ir.Call })
			if s >= 0 && names == nil {
				d.Line, d.Word, d.Why = u.LineOf(int(u.Origins[s].Line)), name, temporaryAsked.With(name, firstRead(readers[name], name)+1)
			}
			if s >= 0 {
				names, readers[name] = append(names, name), nil
			}
		}
	}
	if names != nil {
		d.Directive = ".local " + strings.Join(names, " ")
		d.Answers = []string{".shared " + strings.Join(names, " "), d.Directive}
		b.Decisions = append(b.Decisions, d)
	}
}

// firstRead gives the line on which a unit first reads a name.
func firstRead(u *build.Unit, name string) int {
	return u.LineOf(int(u.Origins[ir.FirstRead(u.Sound.Quads, u.Var(name))].Line))
}

// askAboutWords asks about the words that are only ever written, or copied as texts are, where a text may have lost its quotes.
func (b *Binding) askAboutWords() {
	var words []string
	d := reading.Decision{Topic: ".texts", Directive: ".texts none", Holds: reading.Everything}
	for i := 0; i < len(b.Units) && b.MayLackQuotes && len(words) < mostWords; i++ {
		u := &b.Units[i]
		byHand := b.habits.Family == parse.Statements
		if byHand && len(b.Units) == 1 && u.Words != nil && computesWithInput(u.Sound) { // an exercise, and the words are inputs too
			return
		}
		for _, x := range u.Words {
			word := u.Sound.Vars[x].Name
			elsewhere := func(other build.Unit) bool {
				y := other.Var(word)
				return y != ir.NoVar && !slices.Contains(other.Words, y)
			}
			if _, isProcedure := b.ByName[word]; isProcedure || slices.Contains(words, word) || slices.ContainsFunc(b.Units, elsewhere) ||
				byHand && (isLikeName(word, u) || i == 0 && library.IsLikeQuantity(word)) {
				continue
			}
			if words == nil {
				d.Line, d.Word, d.Why = firstRead(u, word), word, wordAsked.With(word)
			}
			words = append(words, word)
		}
	}
	if words != nil {
		d.Answers = []string{".texts " + strings.Join(words, " "), d.Directive}
		b.Decisions = append(b.Decisions, d)
	}
}

// isLikeName reports whether a word is more like a name than a text, in statements that may be written by hand:
// it is one letter, a word such as nil, or a slip for a name that the procedure has.
func isLikeName(word string, u *build.Unit) bool {
	return utf8.RuneCountInString(word) == 1 || slices.Contains(dialect.Fillers, word) || spelling.Nearest(word, func(yield func(string) bool) {
		for _, v := range u.Sound.Vars {
			if v.Is(ir.Assigned|ir.Param) && len(v.Name) > 2 && !strings.EqualFold(v.Name, word) && !yield(v.Name) {
				return
			}
		}
	}) != ""
}

// computesWithInput reports whether an operation or a test reads a variable that nothing sets.
func computesWithInput(p *ir.Procedure) bool {
	isInput := func(o ir.Operand) bool { return o.Kind == ir.NameOperand && !p.Vars[o.Var()].Is(ir.Assigned|ir.Temp) }
	return slices.ContainsFunc(p.Quads, func(q ir.Quad) bool {
		return (q.Op.Computes() && q.Op != ir.Copy || q.Op == ir.If) && (isInput(q.A) || isInput(q.B))
	})
}

// mostWords is about how many one question lists.
const mostWords = 100

// checkDirectives checks the names in directives like any others. A .quadrc or a setting serves many files,
// so there only a near miss is a fault.
func (b *Binding) checkDirectives(held []bool) {
	b.Flaws = slices.Clone(b.Dialect.Flaws)
	for _, rule := range b.Rules {
		if rule.Origin.Source == dialect.BuiltIn {
			break
		}
		if why := rule.Flaw(); !why.Empty() {
			b.Flaws = append(b.Flaws, dialect.Flaw{Origin: rule.Origin, Message: why})
		}
	}
	all := len(b.Flaws) > 0
	if !slices.ContainsFunc(b.Units, func(u build.Unit) bool { return u.Unread != nil }) {
		liveOut, _ := b.Dialect.Said(".live-out")
		held[0] = b.checkNames(liveOut, noLiveOut, true, b.variables(true)) || held[0]
		shared, _ := b.Dialect.Said(".shared")
		all = b.checkNames(shared, noSuchShared, false, b.variables(false)) || all
		procedures, _ := b.Dialect.Said(".procedure")
		for _, name := range slices.Sorted(maps.Keys(b.Dialect.Params)) {
			procedures = append(slices.Clip(procedures), b.Dialect.Params[name][0])
		}
		all = b.checkNames(procedures, noSuchProc, false, b.procedures) || all
	}
	for i := range held {
		held[i] = held[i] || all
	}
}

func (b *Binding) variables(ofTop bool) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for i := range b.Units {
			p := b.Units[i].Sound
			for x := 1; x < len(p.Vars); x++ {
				if (i == 0 || !ofTop || p.Shared(ir.Var(x))) && !yield(p.Vars[x].Name) {
					return
				}
			}
		}
	}
}

func (b *Binding) procedures(yield func(string) bool) {
	for i := range b.Units {
		if i > 0 && !yield(b.Units[i].Name) {
			return
		}
		for _, label := range b.Units[i].Sound.Labels {
			if !label.Used && !yield(label.Name) {
				return
			}
		}
	}
}

// checkNames reports whether one of some words is at fault for being none of the file's names.
func (b *Binding) checkNames(words []dialect.Said, why *message.Message, strict bool, names func(yield func(string) bool)) (faulty bool) {
	if len(words) == 0 {
		return false
	}
	missing := map[string]bool{}
	for _, said := range words {
		missing[said.Word] = said.Word != "*"
	}
	var others []string
	for name := range names {
		if _, said := missing[name]; said {
			missing[name] = false
		} else {
			others = append(others, name)
		}
	}
	for _, said := range words {
		if !missing[said.Word] {
			continue
		}
		meant := spelling.Nearest(said.Word, slices.Values(others))
		if own := said.Source == dialect.File || said.Source == dialect.Option && !b.Options.ForMany; meant != "" || strict && own {
			b.Flaws, faulty = append(b.Flaws, dialect.Flaw{Origin: said.Origin, Message: why.With(said.Word), Word: said.Word, Meant: meant, OfName: true}), true
		}
	}
	return faulty
}

// Faults lists those of all units with the file's lines, and the questions.
func (b *Binding) Faults() []build.Fault {
	faults := slices.Clone(b.strays)
	for i := range b.Units {
		u := &b.Units[i]
		for _, fault := range u.Faults {
			fault.Line = u.LineOf(fault.Line)
			if fault.Related > 0 {
				fault.Related = u.LineOf(fault.Related-1) + 1
			} else if proc, defined := b.ByName[fault.Name]; defined && (fault.Code == build.CodeCallMismatch || fault.Code == build.CodeDuplicateLabel) {
				fault.Related = b.Units[proc].LineOf(b.Units[proc].HeaderLine) + 1
			}
			faults = append(faults, fault)
		}
	}
	for _, d := range b.Decisions {
		if d.Answers != nil {
			faults = append(faults, build.Fault{Line: d.Line, Code: build.CodeAmbiguous, Name: d.Word, Message: d.Why, Answers: d.Answers, Cause: d.Cause})
		}
	}
	slices.SortStableFunc(faults, func(x, y build.Fault) int { return x.Line - y.Line })
	return faults
}

// HasErrors reports whether the file has a fault that is an error, or a question.
func (b *Binding) HasErrors() bool {
	return len(b.strays) > 0 || slices.ContainsFunc(b.Units, func(u build.Unit) bool { return u.Proc.Broken && (u.Proc != u.Sound || !u.Unfinished) })
}
