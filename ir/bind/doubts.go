package bind

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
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
	"quad/ir/token"
)

var (
	nameAsked      = message.New("ambiguous.shared-name", "'{name}' may be one variable that '{writer}' and '{reader}' share, or each may have its own")
	topNameAsked   = message.New("ambiguous.shared-with-top", "'{name}' may be one variable that '{procedure}' and the top level share, or each may have its own")
	temporaryAsked = message.New("ambiguous.shared-temporary", "this procedure never reads '{name}', and that of line {line} reads it and never sets it, so they may share it")
	wordAsked      = message.New("ambiguous.bare-word", "nothing sets '{name}', so it may be a variable or a text without quotes")
	namesLocal     = message.New("reading.names-local", "a procedure that has parameters has its own names, since none that it assigns could reach another")
	argumentsAsked = message.New("ambiguous.argument-order", "the arguments of '{name}' seem to be pushed last first")
	argumentsUsual = message.New("reading.arguments", "arguments are pushed first first")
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

// askAboutNames asks about a name that one procedure assigns and another may read, where the notation has no word
// for a global and one of the two has its parameters declared. Such a procedure's other names are read as its own.
func (b *Binding) askAboutNames(held []bool) {
	undecided := func(u build.Unit) bool { return u.Scope() == ir.Declared && !u.Braced() }
	if b.Local || b.ShareAll || !slices.ContainsFunc(b.Units, undecided) {
		return
	}
	users := map[string][]int{}
	for i := range b.Units {
		for name := range usesOf(&b.Units[i]) {
			if !b.Units[i].Braced() && !b.Dialect.Matches(".local", name) {
				users[name] = append(users[name], i)
			}
		}
	}
	d := reading.Decision{Topic: ".names", Directive: ".names local", Line: -1, Why: namesLocal.With(), Quiet: true}
	for _, name := range slices.Sorted(maps.Keys(users)) {
		writer, reader := b.mayShare(name, users[name])
		if writer < 0 {
			continue
		}
		for _, i := range users[name] {
			held[i] = true
		}
		if u := &b.Units[writer]; d.Answers == nil {
			d.Line, d.Word, d.Quiet = u.LineOf(int(u.Origins[usesOf(u)[name].Assigned-1].Line)), name, false
			d.Why = nameAsked.With(name, u.Name, b.Units[reader].Name)
			if min(writer, reader) == 0 {
				d.Why = topNameAsked.With(name, b.Units[max(writer, reader)].Name)
			}
			d.Answers = []string{".shared " + name, ".local " + name, ".names shared", ".names local"}
		}
	}
	b.Decisions = append(b.Decisions, d)
}

// usesOf says what a procedure does with each name that it may share unannounced.
func usesOf(u *build.Unit) map[string]build.Use {
	u.UsesOnce.Do(func() {
		p := u.Sound
		uses, calls := make([]build.Use, len(p.Vars)), slices.ContainsFunc(p.Quads, func(q ir.Quad) bool { return q.Op == ir.Call && q.List.Defined })
		fresh := make([]int, len(p.Vars)) // the stretch without calls or jumps in which each was last assigned
		stretch := 1
		for s := range p.Quads {
			q := &p.Quads[s]
			for slot := range q.Slots() {
				x := q.Operand(slot).Mentions()
				use := &uses[x]
				use.ReadFirst = use.ReadFirst || use.Assigned == 0 && (q.Op != ir.Store || slot > 0)
				use.Read, use.ReadAfterCall = true, use.ReadAfterCall || calls && fresh[x] != stretch
				if q.Op == ir.Store && slot == 0 && p.Vars[x].Is(ir.Array) && use.Assigned == 0 {
					use.Assigned, use.Read = ir.Stmt(s+1), use.ReadFirst
				}
			}
			if q.Op == ir.Call && q.List.Defined || q.Op.IsJump() {
				stretch++
			}
			fresh[q.Dst] = stretch
			if uses[q.Dst].Assigned == 0 {
				uses[q.Dst].Assigned = ir.Stmt(s + 1)
			}
		}
		u.Uses = map[string]build.Use{}
		for x, v := range p.Vars {
			if x > 0 && !v.Is(ir.Temp|ir.Param|ir.Global) && !u.DeclaredNames[v.Name] && ir.Var(x) != p.Result {
				u.Uses[v.Name] = uses[x]
			}
		}
	})
	return u.Uses
}

// mayShare finds a procedure that assigns a name and another for which it matters whether that is the same variable.
func (b *Binding) mayShare(name string, users []int) (writer, reader int) {
	const tried = 50 // procedures; more would add no new kind of use
	users = users[:min(len(users), tried)]
	for _, w := range users {
		for _, r := range users {
			x, y := &b.Units[w], &b.Units[r]
			writes, reads := usesOf(x)[name], usesOf(y)[name]
			if w == r || writes.Assigned == 0 || !reads.Read || x.Scope() != ir.Declared && y.Scope() != ir.Declared {
				continue
			}
			// Where the file itself lists the parameters, its names are likely to be local, and only silliness speaks against that.
			unknown := x.ParamsGiven || y.ParamsGiven || b.Dialect.Value(".names") == "unknown"
			if reads.ReadFirst || reads.ReadAfterCall && (unknown || !writes.Read) && b.isCalled(x.Name) {
				return w, r
			}
		}
	}
	return -1, -1
}

func (b *Binding) isCalled(name string) bool {
	return slices.ContainsFunc(b.Units, func(u build.Unit) bool {
		return slices.ContainsFunc(u.Callees, func(c build.Callee) bool { return c.Name == name })
	})
}

// askAboutArguments asks about the order of arguments where the calls, all told, speak for the last being pushed first.
func (b *Binding) askAboutArguments(held []bool) {
	if b.Dialect.Value(".arguments") != "" {
		return
	}
	d := reading.Decision{Topic: ".arguments", Directive: ".arguments first-first", Line: -1, Why: argumentsUsual.With(), Quiet: true}
	votes, calls, most, best := 0, 0, 0, d
	for i := range b.Units {
		u := &b.Units[i]
		for _, call := range u.Pushes {
			vote := telling
			if !call.Backwards {
				vote = backwardness(u.Sound, &b.Units[b.ByName[call.Callee]], call.Args)
			}
			votes, calls = votes+vote, calls+1
			if vote > most {
				most, best.Line, best.Word = vote, u.LineOf(int(call.Line)), call.Callee
			}
		}
	}
	if votes >= telling {
		d = best
		d.Why, d.Quiet, d.Answers = argumentsAsked.With(d.Word), false, []string{".arguments last-first", d.Directive}
		for i := range b.Units {
			held[i] = held[i] || b.Units[i].Pushes != nil
		}
	}
	if calls > 0 {
		b.Decisions = append(b.Decisions, d)
	}
}

// telling is as many votes as raise the question.
const telling = 3

// backwardness gives a call's votes for the last argument being pushed first. A sign against that counts double.
func backwardness(caller *ir.Procedure, callee *build.Unit, args []ir.Operand) int {
	forwards, backwards := fit(caller, callee.Sound, args, 1), fit(caller, callee.Sound, args, -1)
	switch temps, names := trend(caller, args, ir.Temp), trend(caller, args, 0); {
	case forwards > backwards || temps > 0 && backwards == 0:
		return -2 * telling
	case forwards == 0 && backwards > 1 || temps < 0 && !callee.ParamsGiven: // most compute from the left; quad lower, which writes .params, may not
		return telling
	case names == 1-len(args):
		return min(len(args), telling) - 1
	case forwards == 0:
		return backwards
	}
	return 0
}

// trend counts how often the numbers go up among arguments such as x3, x2 and x1, which are all temporaries or all none.
// It is below 0 if they go down, and 0 if they do both.
func trend(caller *ir.Procedure, args []ir.Operand, temp ir.Traits) (steps int) {
	stem, last := "", 0
	for _, arg := range args {
		v := &caller.Vars[arg.Reads()]
		own := token.StemOf(v.Name)
		if own == v.Name || v.Traits&ir.Temp != temp {
			continue
		}
		n, _ := strconv.Atoi(v.Name[len(own):])
		if step := cmp.Compare(n, last); own == stem && step*steps >= 0 {
			steps += step
		} else if stem != "" {
			return 0
		}
		stem, last = own, n
	}
	return steps
}

// fit scores how well arguments suit the parameters, taken forwards or backwards. The middle one tells nothing,
// and neither do the names in a procedure's call of itself.
func fit(caller, callee *ir.Procedure, args []ir.Operand, step int) (score int) {
	for i, param := range callee.Params {
		at := i
		if step < 0 {
			at = len(args) - 1 - i
		}
		if len(args) != len(callee.Params) || 2*i == len(args)-1 {
			continue
		}
		arg, formal := args[at], &callee.Vars[param]
		isBase := func(q ir.Quad) bool { return (q.Op == ir.Load || q.Op == ir.Store) && q.A == ir.Name(param) }
		switch v := &caller.Vars[arg.Mentions()]; {
		case (v.Is(ir.Array) || arg.Kind == ir.AddrOperand) && slices.ContainsFunc(callee.Quads, isBase),
			formal.Type.IsReal() && (v.Type.IsReal() || arg.Mentions() == ir.NoVar && arg.Kind != ir.TextOperand && arg.Value().Kind == ir.RealKind):
			score += 2
		case v.Name == formal.Name && !v.Is(ir.Temp) && caller != callee:
			score++
		}
	}
	return score
}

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
