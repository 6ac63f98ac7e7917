package reading

import (
	"slices"
	"strings"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/dialect"
	"quad/ir/parse"
)

var (
	orderAsked      = message.New("ambiguous.result-order", "the result of '{operator}' may be its first field or its last")
	orderDoubted    = message.New("ambiguous.result-doubted", "the result of '{operator}' may be its first field: with the result last, values are read that nothing sets, and set that nothing reads")
	resultFirst     = message.New("reading.result-first", "rows such as line {line} have their result first, since the file makes no sense with it last")
	resultLast      = message.New("reading.result-last", "rows such as line {line} have their result last, since nothing in the file speaks against that")
	targetAsked     = message.New("ambiguous.target-order", "the target of this jump may be its first field or its last")
	targetFirst     = message.New("reading.target-first", "conditional jumps have their target first, since the last field of line {line} is no label")
	comparisonsJump = message.New("reading.comparisons-jump", "a bare comparison jumps, since line {line} has a target for its last field")
	comparisonsGive = message.New("reading.comparisons-give", "a bare comparison gives a value, since none has a target for its last field")
	meaningAsked    = message.New("ambiguous.meaning", "compilers differ in what they mean by '{operator}'")
	meaningChosen   = message.New("reading.meaning", "'{usage}' means '{meaning}', since the file makes no sense with another meaning")
)

// withJumps settles whether bare comparisons jump: where one has a number or a label for its target, they all do.
// It gives a line that shows it, or -1.
func (r *Reading) withJumps(c parse.Choices) (_ parse.Choices, line int) {
	if r.said(".comparisons") {
		return c, -1
	}
	c.Jumps = false
	forms, compares := r.formsUnder(&c), false
	line = r.firstLine(r.Code, func(shape int) bool {
		if r.InCode[shape] == 0 || forms[shape].Asks&parse.Comparison == 0 {
			return false
		}
		compares = true
		return slices.ContainsFunc(forms[shape].Stmts, func(s ast.Stmt) bool { return s.Target.Kind == ast.Numeral && s.Rel != ir.Nop })
	})
	seen := 0
	for l := range r.Lines(r.Code...) {
		seen++
		if line >= 0 || !compares || seen > 8*sampled {
			break
		}
		for _, s := range forms[l.Shape].Stmts {
			if forms[l.Shape].Asks&parse.Comparison != 0 && s.Op.IsComparison() && s.Dst.InLine() && r.labels()[l.Refs[s.Dst.Slot]] {
				line = l.Index
			}
		}
	}
	c.Jumps = line >= 0
	return c, line
}

// chooseOrders settles where rows have their results and their targets.
func (r *Reading) chooseOrders() {
	asks := r.asks()
	if asks&(parse.CopyOrder|parse.ResultOrder|parse.TargetOrder|parse.Comparison) == 0 {
		return
	}
	if r.Choices.Columns != "" && r.Choices.ResultFirst || r.said(".result") {
		asks &^= parse.CopyOrder | parse.ResultOrder
	} else if r.said(".copy-result") {
		asks &^= parse.CopyOrder
	}
	c := r.chooseResults(asks & (parse.CopyOrder | parse.ResultOrder))
	if asks&parse.TargetOrder != 0 && !r.said(".target") && !c.TargetFirst {
		c = r.chooseTargets(c)
	}
	c, line := r.withJumps(c)
	r.choose(c)
	switch {
	case line >= 0:
		r.decide(Decision{Topic: ".comparisons", Directive: ".comparisons jump", Line: line, Why: comparisonsJump.With(line + 1)})
	case asks&parse.Comparison != 0 && !r.said(".comparisons"):
		r.decide(Decision{Topic: ".comparisons", Directive: ".comparisons give", Line: -1, Why: comparisonsGive.With(), Quiet: true})
	}
}

func flipped(c parse.Choices, orders parse.Asks) parse.Choices {
	c.CopyFirst = c.CopyFirst != (orders&parse.CopyOrder != 0)
	c.ResultFirst = c.ResultFirst != (orders&parse.ResultOrder != 0)
	return c
}

// chooseResults weighs the result last against the result first, for copies and for the other rows.
func (r *Reading) chooseResults(orders parse.Asks) parse.Choices {
	if orders == 0 {
		return r.Choices
	}
	weigh := func(c parse.Choices) *evidence {
		c, _ = r.withJumps(c)
		return r.weigh(c)
	}
	usual := weigh(r.Choices)
	best, unsure := usual, r.unsure(r.Forms) != 0
	for _, flip := range slices.Compact([]parse.Asks{orders, orders & parse.CopyOrder, orders & parse.ResultOrder}) {
		if flip == 0 || !unsure && usual.broken == 0 && (usual.unset == 0 || usual.unread == 0) {
			continue
		}
		if other := weigh(flipped(r.Choices, flip)); other.better(best) {
			best = other
		}
	}
	chosen, open, why := usual, parse.Asks(0), orderAsked
	flips := orders & differences(&usual.Choices, &best.Choices)
	switch {
	case best == usual:
	case best.refutes(usual) && (best.broken+1 < usual.broken || best.broken < usual.broken && best.unset*best.unread == 0 || r.unsure(r.Forms)&flips != 0):
		chosen = best
	case best.doubts(usual):
		open, why = flips, orderDoubted
	case best.broken == 0 && best.silly() <= usual.silly()+3*usual.broken && usual.broken > 0:
		chosen, open = best, flips
	}
	for _, order := range []parse.Asks{parse.CopyOrder, parse.ResultOrder} {
		if orders&order&r.unsure(r.formsUnder(&chosen.Choices)) != 0 && !chosen.refutes(weigh(flipped(chosen.Choices, order))) && (chosen == usual || flips != orders) {
			open |= order
		}
	}
	r.sayResults(orders, open, &chosen.Choices, why)
	return chosen.Choices
}

func differences(a, b *parse.Choices) (orders parse.Asks) {
	if a.CopyFirst != b.CopyFirst {
		orders |= parse.CopyOrder
	}
	if a.ResultFirst != b.ResultFirst {
		orders |= parse.ResultOrder
	}
	return orders
}

// unsure gives the orders of which some line's layout suggests nothing.
func (r *Reading) unsure(forms []*parse.Form) (orders parse.Asks) {
	for form := range r.usedOf(forms) {
		if form.Unsure {
			orders |= form.Rule.Order()
		}
	}
	return orders
}

func (r *Reading) sayResults(orders, open parse.Asks, c *parse.Choices, why *message.Message) {
	r.Open |= open
	for _, order := range []parse.Asks{parse.ResultOrder, parse.CopyOrder} {
		topic, first := ".result", c.ResultFirst
		if order == parse.CopyOrder {
			topic, first = ".copy-result", c.CopyFirst
		}
		line := r.FirstLine(func(f *parse.Form) bool {
			return f.Asks&order != 0 && (f.Unsure || open&order == 0 || why != orderAsked || r.unsure(r.Forms)&order == 0)
		})
		if orders&order == 0 || line < 0 || order == parse.CopyOrder && open == orders && open&parse.ResultOrder != 0 {
			continue
		}
		d := Decision{Topic: topic, Directive: topic + " last", Line: line, Why: resultLast.With(line + 1), Quiet: !first}
		if first {
			d.Directive, d.Why = topic+" first", resultFirst.With(line+1)
		}
		if open&order != 0 {
			d.Why, d.Answers, d.Quiet = why.With(r.operatorOn(line)), []string{topic + " first", topic + " last"}, false
		}
		r.decide(d)
	}
}

func (r *Reading) operatorOn(line int) string {
	l := r.Read(r.Line(line))
	switch {
	case len(l.Literals) > 2 && !l.Assign.Empty(): // x = load a
		return l.Of(l.Literals[2])
	case len(l.Literals) > 0:
		return l.Of(l.Literals[0])
	case l.Row != nil:
		return parse.Excerpt(l.Of(l.Row.Cells[0].Run))
	}
	return parse.Excerpt(l.Of(l.Body))
}

// chooseTargets puts the target first where no conditional jump has one last.
func (r *Reading) chooseTargets(c parse.Choices) parse.Choices {
	line := -1
	for l := range r.Lines(r.Code...) {
		form := r.Shapes[l.Shape].Form(&c)
		if form.Asks&parse.TargetOrder == 0 || form.Row == nil || form.Flaw == nil && form.Stmts[0].Op != ir.If {
			continue
		}
		if target := &form.Stmts[len(form.Stmts)-1].Target; target.Kind == ast.Variable && r.labels()[l.Refs[target.Slot]] {
			return c
		}
		line = l.Index
		break
	}
	other := c
	other.TargetFirst = true
	if line < 0 {
		return c
	}
	usual := r.weigh(c)
	hinted := r.FirstLine(hasTargetFirst) >= 0
	if usual.lost+usual.broken == 0 && !hinted {
		return c
	}
	first := r.weigh(other)
	if first.lost > 0 || first.broken > usual.broken || first.broken == usual.broken+usual.lost && !hinted {
		return c
	}
	d := Decision{Topic: ".target", Directive: ".target first", Line: line, Why: targetFirst.With(line + 1)}
	if first.unset > usual.unset && usual.lost < 3 || !first.better(usual) {
		d.Why, d.Answers, r.Open = targetAsked.With(), []string{d.Directive, ".target last"}, r.Open|parse.TargetOrder
	}
	r.decide(d)
	return other
}

// hasTargetFirst reports whether a line is like (BR, 3, , ), beside which (BGE, 9, i, 10) may go to 9.
func hasTargetFirst(f *parse.Form) bool {
	return f.Row != nil && len(f.Row.Cells) == 4 && f.Stmts[0].Op == ir.Goto && !f.Row.Cells[1].Blank
}

// chooseMeanings settles, or asks about, each pattern that has several meanings.
func (r *Reading) chooseMeanings() {
	asks := r.asks()
	for question, rule := range r.Questions {
		bit := parse.FirstQuestion << question
		line := -1
		if asks&bit != 0 {
			line = r.FirstLine(func(f *parse.Form) bool { return f.Rule == rule })
		}
		if line < 0 {
			continue
		}
		weights, word := make([]*evidence, len(rule.Meanings)), r.operatorOn(line)
		order := make([]int, len(weights))
		for i := range weights {
			c := r.Choices
			c.Meanings[question] = uint8(i)
			weights[i], order[i] = r.weigh(c), i
		}
		slices.SortStableFunc(order, func(a, b int) int { return weights[a].silly() - weights[b].silly() })
		best := order[0]
		d := Decision{Topic: rule.Text, Directive: lesson(rule, word, best), Line: line, Word: word, Why: meaningChosen.With(rule.Usage(word), rule.Meanings[best])}
		if next := weights[order[1]]; weights[best].silly()+2 > next.silly() {
			for _, i := range order {
				d.Answers = append(d.Answers, lesson(rule, word, i))
			}
			d.Why, r.Open = meaningAsked.With(word), r.Open|bit
		}
		r.choose(weights[best].Choices)
		r.decide(d)
	}
}

// lesson gives the directive that leaves a pattern one of its meanings. In a store, the fields get telling names.
func lesson(rule *parse.Rule, word string, meaning int) string {
	if !rule.Row {
		return ".line " + rule.Text + " means " + rule.Meanings[meaning]
	}
	usage, says := rule.Usage(strings.ReplaceAll(word, " ", "_")), rule.Meanings[meaning]
	if len(says) == len("a[i] := x") && says[1] == '[' && rule.Origin.Source == dialect.BuiltIn {
		names := strings.NewReplacer(says[:1], "a", says[2:3], "i", says[8:], "x")
		return ".op " + word + names.Replace(strings.TrimPrefix(usage, word)) + " means a[i] := x"
	}
	if last := rule.Pieces[len(rule.Pieces)-1]; len(rule.Pieces) > 1 && last.Hole == "" { // on its own, it would name a field
		literal := last.Spellings[0].Text
		usage = strings.TrimSuffix(usage, literal) + "{" + literal + "|" + literal + "}"
	}
	return ".op " + usage + " means " + says
}
