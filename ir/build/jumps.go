package build

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"quad/internal/bit"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/parse"
	"quad/ir/reading"
	"quad/ir/token"
)

// A place is a label or a number, and the statement that it stands before.
type place struct {
	name     string
	at       ir.Stmt
	line     int32
	numeral  bool
	used     bool
	block    bool
	opens    bool // it is the procedure's own name
	doubtful bool // it is a word alone, which is a label only if a jump names it
}

// A jump is one whose target is not known yet.
type jump struct {
	stmt ir.Stmt
	line int32
	slot *slot
	part *ast.Part
	name string
}

// A comparison stands on a line of its own, and waits for its jump.
type comparison struct {
	ir.Quad
	line int32
}

var (
	labelTwice    = message.New("duplicate.label", "the label '{name}' is already defined")
	numberTwice   = message.New("duplicate.number", "another statement has the number {number}")
	unfilled      = message.New("undefined.unfilled", "the target of this jump is not filled in")
	openTarget    = message.New("open.target", "the target of this jump is still open, so its procedure is not analysed")
	noLabel       = message.New("undefined.label", "there is no label '{name}'")
	noLabelIn     = message.New("undefined.label-in", "there is no label '{name}' in '{procedure}'")
	noStatement   = message.New("undefined.statement", "there is no statement {number}")
	noStatementIn = message.New("undefined.statement-in", "there is no statement {number} in '{procedure}'")
	unusedLabel   = message.New("hint.unused-label", "no jump goes to '{name}'")
	unknownWord   = message.New("syntax.unknown-word", "unknown operator '{word}'")
	noComparison  = message.New("syntax.no-comparison", "expected a comparison just before this jump: 'a == b' before 'BZ L', or 'cmp a, b' before 'je L'")
	noFlagJump    = message.New("syntax.no-flag-jump", "this comparison is for nothing: expected a jump such as 'BZ L' on the next line")
	ifSense       = message.New("ambiguous.if-sense", "beside 'ie', an 'if' with a target may jump when its test holds or when it fails")
)

func (b *Binder) place(p *ast.Part) {
	s, name := b.slot(p), b.text(p)
	opens := len(b.quads) == 0 && p.Kind != ast.Numeral && name == strings.TrimRight(b.unit.Name, "'")
	switch {
	case s.label == 0:
		block := b.startsBlock(s, name)
		b.places = append(b.places, place{block: block, name: name, at: b.end(), line: b.at.Line, numeral: p.Kind == ast.Numeral, opens: opens})
		s.label = int32(len(b.places))
	case p.Kind == ast.Numeral:
		b.fail(CodeDuplicateLabel, name, numberTwice.With(name)).Related = int(b.places[s.label-1].line) + 1
	case s == b.open && b.form.Number.Kind != ast.Absent: // a column has the block on each of its lines
	case !opens:
		b.fail(CodeDuplicateLabel, name, labelTwice.With(name)).Related = int(b.places[s.label-1].line) + 1
	}
	if p.Kind != ast.Numeral {
		b.joined = len(b.pushed) > 0
	}
}

// word binds a name alone on its line.
func (b *Binder) word(s *ast.Stmt) {
	b.place(&s.Name)
	if p := &b.places[b.slot(&s.Name).label-1]; p.line == b.at.Line {
		p.doubtful = !p.opens && !p.block && !LooksLikeLabel(p.name)
	}
}

// LooksLikeLabel reports whether a word is spelled as L1 or label_2 is.
func LooksLikeLabel(word string) bool {
	stem := token.StemOf(word)
	return stem != word && slices.Contains([]string{"l", "lab", "lbl", "label"}, strings.ToLower(strings.Trim(stem, "_$.")))
}

func (b *Binder) compare(s *ast.Stmt) {
	if b.compared != nil {
		b.missFollower()
	}
	b.compared = &comparison{ir.Quad{Rel: s.Rel, A: b.operand(&s.A), B: b.operand(&s.B)}, b.at.Line}
}

// missFollower reports a try without its catch, or a comparison without its jump.
func (b *Binder) missFollower() {
	if b.closedTry != nil {
		b.missCatch()
	}
	if b.compared != nil && !b.sawInvalid {
		b.failAt(b.compared.line, CodeSyntax, "", noFlagJump.With())
	}
	b.compared = nil
}

func (b *Binder) jump(s *ast.Stmt) {
	b.joined = len(b.pushed) > 0
	if s.Op == ir.Goto && s.Marker == 0 && !b.BranchEnds && b.closeShortBranch() {
		b.aim(&s.Target)
		return
	}
	q := b.emit(s.Op)
	q.Rel, q.Negated, q.A, q.B, q.Target = s.Rel, s.Negated, b.operand(&s.A), b.operand(&s.B), ir.Nowhere
	switch {
	case s.Marker != 0:
		b.marker(q, s.Marker)
		return
	case s.OnFlag:
		b.takeComparison(q)
	case b.BranchEnds && s.Op == ir.If && s.Rel == ir.Nop && !s.Negated && b.form.Row != nil && b.form.Rule.Textbook():
		b.checkIfSense()
	}
	b.aim(&s.Target)
}

func (b *Binder) takeComparison(q *ir.Quad) {
	c := b.compared
	b.compared = nil
	if c == nil || (c.Rel == ir.Nop) == (q.Rel == ir.Nop) || b.labelledSince(c.line) {
		b.fail(CodeSyntax, "", noComparison.With())
		return
	}
	q.Rel, q.A, q.B = max(q.Rel, c.Rel), c.A, c.B
	b.Companions = append(b.Companions, Companion{c.line, b.end() - 1})
}

// labelledSince reports whether a label stands after a line, by which control could come from elsewhere.
func (b *Binder) labelledSince(line int32) bool {
	for _, p := range slices.Backward(b.places) {
		if p.line <= line || !p.numeral {
			return p.line > line
		}
	}
	return false
}

func (b *Binder) checkIfSense() {
	line := b.readLine()
	if word := line.Of(line.Literals[0]); strings.EqualFold(word, "if") {
		b.fail(CodeAmbiguous, "", ifSense.With()).Answers = []string{".op " + word + " c L means if c goto L", ".op " + word + " c L means ifFalse c goto L"}
	}
}

// aim notes the target of the last statement.
func (b *Binder) aim(target *ast.Part) {
	j := jump{stmt: b.end() - 1, line: b.at.Line, part: target}
	switch target.Kind {
	case ast.Skip:
		b.skips = append(b.skips, j)
	case ast.Blank:
		blank := b.readLine().Of(target.Run)
		if len(blank) != 1 && b.form.Family() == parse.Statements { // a label is left out, as in "jmp __"
			b.fail(CodeUndefinedLabel, "", unfilled.With())
		} else {
			b.fail(CodeOpenTarget, "", openTarget.With())
		}
	default:
		j.slot, j.name = b.slot(target), b.text(target)
		b.jumps = append(b.jumps, j)
	}
}

func (b *Binder) resolveJumps() {
	highest := sync.OnceValue(b.highestNumber)
	for i := range b.jumps {
		j := &b.jumps[i]
		var target ir.Stmt
		if j.slot.label != 0 {
			p := &b.places[j.slot.label-1]
			target, p.used = p.at, true
		} else {
			target = b.unlabelled(j, highest)
			if target == ir.Nowhere {
				b.missTarget(j)
			}
		}
		b.quads[j.stmt].Target = target
	}
}

// unlabelled gives the statement that a jump names if no label or number of the unit does.
func (b *Binder) unlabelled(j *jump, highest func() int) ir.Stmt {
	n, err := strconv.Atoi(j.name)
	if b.Positional && err == nil {
		b.asks |= reading.OfPosition
	}
	for entry := range strings.FieldsSeq(b.unit.Inner) {
		switch where, name, _ := strings.Cut(entry, "="); {
		case name != j.name:
		case where == "main": // a run goes on from the end of the top level to main
			return b.end()
		default:
			line, _ := strconv.Atoi(where)
			return ir.Stmt(slices.IndexFunc(append(b.origins, Origin{Line: int32(line)}), func(o Origin) bool { return int(o.Line) >= line }))
		}
	}
	switch {
	case b.Sound.Drawn && strings.EqualFold(j.name, "exit"):
		return b.end()
	case err != nil:
	case b.Positional:
		r, found := b.unit.RunOfRow(n)
		if row := r.RowsBefore + n - r.Row; found && n <= r.Row+r.Rows {
			return append(b.rows, b.end())[row]
		}
	case n == highest()+1:
		return b.end()
	}
	return ir.Nowhere
}

func (b *Binder) highestNumber() int {
	highest := -2
	for _, p := range b.places {
		if n, err := strconv.Atoi(strings.TrimRight(p.name, "'")); p.numeral && err == nil {
			highest = max(highest, n)
		}
	}
	return highest
}

func (b *Binder) missTarget(j *jump) {
	if j.name == "0" && b.Numbered { // the end of a chain that is yet to be backpatched
		b.failAt(j.line, CodeOpenTarget, j.name, openTarget.With())
		return
	}
	why := [...]message.Text{noLabel.With(j.name), noLabelIn.With(j.name, b.unit.Name), noStatement.With(j.name), noStatementIn.With(j.name, b.unit.Name)}
	b.failAt(j.line, CodeUndefinedLabel, j.name, why[2*bit.Of(j.part.Kind == ast.Numeral)+bit.Of(b.unit.Name != "")])
}

// straighten makes one statement of a jump with two targets, where one of them is the next statement.
// It drops the other, and those that were dropped before.
func (b *Binder) straighten(dropped map[ir.Stmt]bool) {
	for _, s := range b.twoWay {
		if Straighten(&b.quads[s-1], &b.quads[s], s) {
			dropped[s] = true
		}
	}
	if len(dropped) > 0 {
		b.rebuild(func(s ir.Stmt, q ir.Quad) {
			if !dropped[s] {
				*b.emit(q.Op) = q
			}
		})
	}
}

// Straighten reports whether the goto at s, which shares its line with the conditional jump before it, is needless.
// It turns that jump round where that makes it so.
func Straighten(test, jump *ir.Quad, s ir.Stmt) bool {
	if test.Target == s+1 && jump.Target != s+1 {
		test.Negated, test.Target = !test.Negated, jump.Target
		return true
	}
	return jump.Target == s+1
}

func (b *Binder) listLabels() {
	p, count := b.Sound, 0
	for i := range b.places {
		count += int(bit.Of(!b.places[i].numeral))
	}
	p.Labels, b.LabelLines = slices.Grow(p.Labels, count), slices.Grow(b.LabelLines, count)
	for i := range b.places {
		switch place := &b.places[i]; {
		case place.numeral && !place.block || place.opens && !place.used:
		case place.doubtful && !place.used:
			b.failAt(place.line, CodeSyntax, "", unknownWord.With(parse.Excerpt(place.name))).Cause = reading.UnknownWord
			b.Unread = append(b.Unread, unreadLine{Names: []string{place.name}})
		default:
			p.Labels, b.LabelLines = append(p.Labels, ir.Label{Name: place.name, At: place.at, Used: place.used || place.block, Block: place.block}), append(b.LabelLines, place.line)
			if !place.used && !place.block && !b.sawInvalid {
				b.failAt(place.line, CodeUnusedLabel, place.name, unusedLabel.With(place.name))
			}
		}
	}
}
