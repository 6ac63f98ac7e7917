package bind

import (
	"slices"

	"quad/ir"
	"quad/ir/build"
)

// findGuards looks at each place where a unit's text gives way to another procedure's. A machine that takes the file
// line by line falls in there, unless the statement above guards against it.
func (b *Binding) findGuards(u *build.Unit) (guards []ir.Stmt, falls int) {
	p, runs := u.Sound, u.Runs
	if p.Sketch != nil || p.Implied != nil {
		return nil, 0
	}
	unended := u.Unended() || u.Ended && b.Dialect.Value(".end-lines") == "mark"
	if !unended && !u.Followed {
		runs = runs[:max(len(runs)-1, 0)]
	}
	toEnd := func(q ir.Quad) bool { return q.Op.IsJump() && q.Target == p.End() }
	label, before := 0, ir.Nowhere
	if u.Preceded {
		falls, before = 1, 0
	}
	for _, run := range runs {
		edge := run.Before + run.Len()
		next := u.StmtFrom(edge)
		for label < len(p.Labels) && (p.Labels[label].At < next || !p.Labels[label].Used) {
			label++
		}
		passed := label < len(p.Labels) && int(u.LabelLines[label]) < edge || unended && next == p.End() && slices.ContainsFunc(p.Quads, toEnd)
		switch {
		case next == before:
		case next == 0 || p.Quads[next-1].Op.FallsThrough() || passed:
			falls++
		default:
			guards = append(guards, next-1)
		}
		before = next
	}
	return guards, falls
}
