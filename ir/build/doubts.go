package build

import (
	"slices"
	"strings"
	"unicode"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/library"
	"quad/ir/parse"
	"quad/ir/reading"
	"quad/ir/token"
)

var (
	rankAsked  = message.New("ambiguous.second-index", "this indexes the address of a cell, so it may be a second index into a row whose length the file does not give")
	typeTag    = message.New("ambiguous.type-tag", "'{type}' may be the type of this statement or an operand")
	cellAsked  = message.New("ambiguous.cell", "'{name}' was loaded from a cell and is not read again, so this may store into that cell")
	fetchAsked = message.New("ambiguous.fetched", "nothing sets '{name}', so it may be a variable or the result of the call before")
	inputAsked = message.New("ambiguous.input", "nothing sets '{name}', so it may be a variable or give a new value each time")
	passAsked  = message.New("ambiguous.call-field", "nothing has read '{name}' yet, so it may be the argument of this call or take its result")
	stepAsked  = message.New("ambiguous.step", "'{operator}' may change '{name}' too, or only give a result")
	zeroAsked  = message.New("ambiguous.zero", "nothing sets '{name}', so it may be a variable or a register that is always 0")
	callAsked  = message.New("ambiguous.call-order", "this may call '{last}' for the result '{first}', or call '{first}'")
)

// doubt notes a question about a line, unless the unit has one like it. The last answer is how it is read now.
func (b *Binder) doubt(line int32, why message.Text, answers ...string) *reading.Decision {
	now := answers[len(answers)-1]
	i := slices.IndexFunc(b.Doubts, func(d reading.Decision) bool { return d.Topic == now })
	if i < 0 {
		i, b.Doubts = len(b.Doubts), append(b.Doubts, reading.Decision{Topic: now, Directive: now, Why: why, Line: int(line), Answers: answers, Holds: reading.ItsProcedure})
	}
	return &b.Doubts[i]
}

// watch notes what a copy, an indexed statement or a step may be asked about. It is fresh if it first names its result.
func (b *Binder) watch(q *ir.Quad, s *ast.Stmt, fresh bool) {
	v := &b.vars[q.Dst]
	if s.Indexed && fresh && s.Dst.InLine() && v.Is(ir.Temp) {
		v.load, b.loaded = b.end(), append(b.loaded, q.Dst)
	}
	if s.Op == ir.Copy && q.A.Kind == ir.NameOperand && s.A.InLine() && s.Dst.InLine() {
		b.vars[q.A.Var()].copies, b.vars[q.A.Var()].into = b.vars[q.A.Var()].copies+1, q.Dst
	}
	switch {
	case s.Op == ir.Copy && b.called == b.end()-1 && b.called > 0 && b.quads[b.called-1].Op == ir.Call && b.quads[b.called-1].Dst == ir.NoVar:
		b.vars[q.A.Reads()].fetches++
		b.fetches = append(b.fetches, b.end()-1)
	case s.Op == ir.Copy && v.load > 0 && v.assignments == 2 && q.A.Reads() != q.Dst:
		v.copy = b.end()
	case s.Op == ir.Load && s.B.Kind == ast.Variable && s.B.InLine() && !b.vars[q.B.Reads()].Is(ir.Assigned):
		b.checkTypeTag(&s.B)
	case b.form.Row == nil || s.Op != ir.Add && s.Op != ir.Sub || !b.form.Rule.Textbook():
	case s.Indexed:
		b.checkRank(q)
	case q.A.Kind == ir.NameOperand && q.A.Var() != q.Dst:
		b.steps = append(b.steps, b.end()-1)
	}
}

// checkRank asks about (array, p, j, q) where an earlier such row made p: a[i][j] is no a[i + j].
func (b *Binder) checkRank(q *ir.Quad) {
	if x := q.A.Reads(); q.A.Kind == ir.NameOperand && b.vars[x].cell && b.form.Asks < parse.FirstQuestion {
		b.doubt(b.at.Line, rankAsked.With(), ".op array a i x means x := &a[i]")
	}
	b.vars[q.Dst].cell = true
}

// checkTypeTag asks about x = a + b (int), which reads as a call of b, and x = a [int], which reads as a load.
func (b *Binder) checkTypeTag(arg *ast.Part) {
	name := b.text(arg)
	if _, isType := b.Dialect.Types[name]; !isType || b.vars[b.slot(arg).v].Is(ir.Assigned|ir.Param) || arg.Token < 2 || b.form.Row != nil {
		return
	}
	if tokens := b.readLine().Tokens[arg.Token-1:]; len(tokens) > 2 && tokens[0].Kind == token.Sign && tokens[0].Gap != token.Touches {
		b.fail(CodeAmbiguous, "", typeTag.With(name)).Answers = []string{".remark " + tokens[0].Text + "{T:type}" + tokens[2].Text}
	}
}

// checkCallOrder asks about (call, t1, _, f), where nothing has set t1; and about call f, x, which would lose the value of x unread.
func (b *Binder) checkCallOrder(s *ast.Stmt, defined bool) {
	first, last, x := b.text(&s.Name), b.text(&s.Dst), &b.vars[b.slot(&s.Dst).v]
	switch {
	case !b.form.Rule.Textbook() || s.Count.Kind != ast.Absent:
	case b.form.Family() == parse.Statements && len(b.pushed) == 0 && x.Is(ir.Assigned|ir.Param) && x.uses == 0 && !x.shown:
		b.doubt(b.at.Line, passAsked.With(last), ".accept call {f:name}{,|} {a:name} means call f(a)", ".op call {f:name} x means x := call f")
	case !defined && b.IsTemp(first) && !b.IsTemp(last) && !b.vars[b.slot(&s.Name).v].Is(ir.Assigned|ir.Param):
		line := b.readLine()
		word := ".op " + line.Of(line.Literals[0])
		b.doubt(b.at.Line, callAsked.With(last, first), word+" {x:name} {f:name} means x := call f", word+" {f:name} {x:name} means x := call f")
	}
}

// checkFetches asks about a name that nothing assigns, and that is only ever copied just after calls: a register, perhaps.
func (b *Binder) checkFetches() {
	for _, s := range b.fetches {
		v := &b.vars[b.quads[s].A.Reads()]
		unexplained := v.fetches > 1 || v.Is(ir.Temp) || b.Sound.Form == ir.Declared || library.IsLikeResult(v.Name, b.quads[s-1].List.Callee)
		if b.quads[s].A.Kind == ir.NameOperand && unexplained && v.fetches == v.uses && !v.shown && !v.declared && !v.Is(ir.Assigned|ir.Param) && !b.Shared[v.Name].Is(ir.Global) {
			b.doubtName(b.quads[s].A.Var(), fetchAsked, func(l *parse.Line) string { return l.CopyPattern(v.Name) + " means x := RET" })
		}
	}
}

// checkSteps asks about (++, a, _, x), unless the next statement copies x to a, which makes all readings agree.
func (b *Binder) checkSteps() {
	for _, s := range b.steps {
		q := &b.quads[s]
		if s+1 < b.end() && b.quads[s+1].Op == ir.Copy && b.quads[s+1].Dst == q.A.Var() && b.quads[s+1].A == ir.Name(q.Dst) {
			continue
		}
		b.at = b.origins[s]
		line := b.readLine()
		word, step := line.Of(line.Literals[0]), "a "+q.Op.String()+" 1"
		means := ".op " + word + " a x means "
		if b.Choices.ResultFirst {
			means = ".op " + word + " x a means "
		}
		if len(line.Stmts) == 1 && line.Stmts[0].B.Fixed != "" && !token.InName(word[0]) {
			b.doubt(b.at.Line, stepAsked.With(word, b.vars[q.A.Var()].Name), means+"a := "+step+"; x := a", means+"x := a; a := "+step, means+"x := "+step)
		}
	}
}

// checkCells looks at t = a[i] before t = x in straight code, where nothing reads t again. Many compilers mean a store.
// Where the file says so, it makes one, and gives the loads that were only there for that.
func (b *Binder) checkCells() (dropped map[ir.Stmt]bool) {
	dropped = map[ir.Stmt]bool{}
	var entered []bool
	for _, x := range b.loaded {
		v := &b.vars[x]
		if v.copy == 0 || v.assignments > 2 || b.Cells == "values" || b.Notation.OwnOnly || b.Dialect.Triples {
			continue
		}
		if entered == nil {
			entered = make([]bool, len(b.quads)+1)
			for _, j := range b.jumps {
				entered[max(b.quads[j.stmt].Target, 0)] = true
			}
		}
		load, store := &b.quads[v.load-1], &b.quads[v.copy-1]
		const farthest = 64
		if v.copy-v.load > farthest || slices.Contains(entered[v.load:v.copy], true) || slices.ContainsFunc(b.quads[v.load:v.copy-1], func(q ir.Quad) bool {
			return q.Op.IsJump() || q.Dst != ir.NoVar && (q.Dst == load.A.Reads() || q.Dst == load.B.Reads())
		}) {
			continue
		}
		if b.Cells == "" {
			// A temporary that has served is merely used again, unless it gets what was just computed, as for a[i] += 1.
			updates := store.A.Kind == ir.NameOperand && b.quads[v.copy-2].Dst == store.A.Var() && b.vars[store.A.Var()].Is(ir.Temp)
			if (v.uses == 0 && !v.shown || updates) && !b.Dialect.Matches(".live-out", v.Name) {
				b.doubt(b.origins[v.copy-1].Line, cellAsked.With(v.Name), ".cells assigned", ".cells values")
			}
			continue
		}
		*store = ir.Quad{Op: ir.Store, A: load.A, B: load.B, C: store.A}
		if v.uses == 0 && !v.shown {
			dropped[v.load-1], b.Companions = true, append(b.Companions, Companion{b.origins[v.load-1].Line, v.copy - 1})
		}
	}
	return dropped
}

// doubtName asks about a name that nothing in the unit sets, at its first use.
func (b *Binder) doubtName(x ir.Var, why *message.Message, answer func(*parse.Line) string) {
	name := b.vars[x].Name
	asked := slices.ContainsFunc(b.Doubts, func(d reading.Decision) bool { return d.Word == name })
	if !asked && !b.Shared[name].Declared && !b.Dialect.Matches(".local", name) {
		b.at = b.origins[ir.FirstRead(b.quads, x)]
		b.doubt(b.at.Line, why.With(name), answer(b.readLine()), ".local "+name).Word = name
	}
}

// isTextCopied reports whether s = hello may copy a text: nothing computes with s, and its type or a name hints at one.
func (b *Binder) isTextCopied(word *variable) bool {
	to := &b.vars[word.into]
	if to.Is(ir.Temp) && to.into != ir.NoVar {
		to = &b.vars[to.into]
	}
	return to.textual || to.uses == to.copies && library.IsLikeText(word.Name, to.Name)
}

// noteOneSided lists a variable that the unit does not both assign and use, if the rest of the file may explain that.
func (b *Binder) noteOneSided(x ir.Var) {
	switch v := &b.vars[x]; {
	case v.declared || v.Is(ir.Param|ir.Global|ir.Array|ir.Addressed):
	case v.uses > 0 && !v.Is(ir.Assigned) && library.IsLikeZero(v.Name):
		b.doubtName(x, zeroAsked, func(*parse.Line) string { return ".constants " + v.Name + "=0" })
	case v.copies == v.uses && v.uses > 0 && !v.Is(ir.Assigned|ir.Temp):
		if means := b.Library.Input(v.Name, v.uses > 1 && b.Facts.Writes); means != "" && !v.shown { // an exercise seldom writes
			b.doubtName(x, inputAsked, func(l *parse.Line) string { return l.CopyPattern(v.Name) + " means " + means })
		} else if b.MayLackQuotes && b.isTextCopied(v) {
			b.Words = append(b.Words, x)
		}
	case v.Is(ir.Temp) && !v.Is(ir.Assigned):
		b.Unset = append(b.Unset, x)
	case v.Is(ir.Temp) && !v.shown:
		b.Idle = append(b.Idle, x)
	case v.shown && v.uses == 0 && !v.Is(ir.Assigned) && len(v.Name) > 1 && !strings.ContainsFunc(v.Name, unicode.IsDigit):
		b.Words = append(b.Words, x)
	}
}
