package edit

import (
	"slices"

	"quad/ir"
	"quad/ir/syntax"
)

// jump is a jump whose target is looked at, and the name that is found for it.
type jump struct {
	goal     ir.Stmt
	line     int    // of the jump whose name for its target is tried first, or -1
	label    string // the name is this label,
	numbered *row   // or the number that this row has in the end
}

func (j *jump) name() string {
	if j.numbered != nil {
		return j.numbered.number
	}
	return j.label
}

func (p *plan) addJump(r *row, goal ir.Stmt) *jump {
	r.jump = &jump{goal: goal, line: -1}
	p.jumps = append(p.jumps, r.jump)
	return r.jump
}

func (p *plan) resolveJumps() {
	if !p.byPosition {
		p.numberNewRows()
	}
	p.findLandings()
	used := map[string]bool{}
	for _, j := range p.jumps {
		p.resolve(j)
		used[j.label] = true
	}
	p.dropLabelsBut(used)
	p.joinLabels()
}

// findLandings notes for each row the statement that it leads to, and for each statement the rows that name it.
func (p *plan) findLandings() {
	p.bearers = make(map[string]*row, len(p.jumps))
	landing, heading := &p.exit, false
	for _, r := range slices.Backward(p.sequence) {
		if r.isQuad && !r.gone {
			landing, heading = r, false
		}
		if r.landing = landing; !r.gone && len(p.jumps) > 0 {
			p.bearers[r.number] = r
			for _, label := range r.labels {
				p.bearers[label] = r
			}
		}
		if heading = heading || p.opens(r) && !r.isQuad; r.gone || heading {
			continue
		}
		if len(r.labels) > 0 && landing.labelled == nil {
			landing.labelled = r
		}
		if p.hasNumber(r) && (landing.numbered == nil || r.kind == syntax.Receiver) {
			landing.numbered = r
		}
	}
}

// resolve keeps the jump's name for its target if that still leads there. Else it takes another that does,
// of the same sort if it can, or puts a label there.
func (p *plan) resolve(j *jump) {
	anchor := p.anchors[j.goal]
	landing, byNumber := anchor.landing, p.pen.JumpsByNumber()
	if j.line >= 0 {
		_, shape := p.read(j.line)
		old := shape.JumpTarget()
		byNumber = old.Form == syntax.Numeral
		if r := p.bearer(j.line, old.Text, landing); r != nil {
			if j.label = old.Text; byNumber {
				j.label, j.numbered, r.named = "", r, true
			}
			return
		}
	}
	switch {
	case landing.numbered != nil && (byNumber || landing.labelled == nil && p.style.Positional):
		j.numbered, landing.numbered.named = landing.numbered, true
	case byNumber && landing == &p.exit && p.numberExit():
		j.numbered = landing
	case landing.labelled == nil:
		p.putLabel(anchor, j.goal)
		fallthrough
	default:
		j.label = landing.labelled.labels[0]
	}
}

// bearer gives the row that has the name which the jump on a line goes to, if that row leads to a landing.
func (p *plan) bearer(line int, name string, landing *row) *row {
	r := p.bearers[name]
	if r == nil && (p.style.Positional || p.index == 0 && landing == &p.exit) {
		at, ok := p.file.TargetLine(line)
		if !ok {
			return nil
		}
		r = p.row(at)
		if proc, _, _ := p.file.At(at); proc != p.index && landing == &p.exit {
			return r // the top level ends with a jump to main
		}
	}
	if r == nil || r.gone || r.landing != landing {
		return nil
	}
	return r
}

// putLabel makes a label of an anchor.
func (p *plan) putLabel(anchor *row, goal ir.Stmt) {
	hint := ""
	if goal > p.proc.End() {
		hint = p.labels[goal-p.proc.End()-1]
	}
	name := p.namer().label(hint)
	anchor.gone, anchor.labels, anchor.landing.labelled = false, []string{name}, anchor
	if line := p.namer().labelLine; line >= 0 {
		text, shape := p.read(line)
		if label := shape.Labels[0]; shape.Kind != syntax.Empty || shape.Number.Form == syntax.Missing {
			end := label.End
			if shape.Kind == syntax.Empty {
				end = max(end, shape.Body.End, shape.Semicolon.End)
			}
			anchor.text = shape.Indent.Of(text) + p.pen.Splice(text[:end], []syntax.Splice{{Span: label.Core, Text: name}})[label.Start:]
			anchor.inline = shape.Kind != syntax.Empty
		} else {
			anchor.source = line
			if !p.byPosition {
				anchor.number = p.namer().number(shape.Number.Text)
			}
		}
		return
	}
	anchor.text = p.pen.Label(name)
}

// dropLabelsBut removes the labels that have lost their last jump, and those that never had one if that was asked for.
func (p *plan) dropLabelsBut(used map[string]bool) {
	idle := map[string]bool{}
	for _, label := range p.proc.Labels {
		if p.marks[label.At]&shaken != 0 && (label.Used || p.dropLabels) && !used[label.Name] && label.Name != p.proc.Name {
			idle[label.Name] = true
		}
	}
	for _, r := range p.sequence {
		if len(r.labels) > 0 && len(idle) > 0 && !r.gone {
			had := len(r.labels)
			r.labels = slices.DeleteFunc(r.labels, func(name string) bool { return idle[name] })
			if r.stripped = len(r.labels) < had; r.stripped {
				_, s, _ := p.file.At(r.source)
				r.indent = p.plainIndent(p.index, s)
			}
			r.gone = len(r.labels) == 0 && (r.kind == syntax.Empty || r.kind == syntax.Word) && !r.named
		}
	}
}

// joinLabels puts a label that has no line of its own in front of the new statement that follows it.
func (p *plan) joinLabels() {
	var label *row
	for _, r := range p.sequence {
		switch {
		case r.gone && (label == nil || !p.hasComment(r)):
		case label != nil && r.isQuad && !r.gone && r.fresh && r.number == "" && !p.byPosition:
			r.lead, label.gone, label = label.text, true, nil
		case r.inline:
			label = r
		default:
			label = nil
		}
	}
}
