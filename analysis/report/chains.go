package report

import (
	"slices"
	"strings"

	"quad/analysis/dataflow"
	"quad/analysis/ssa"
	"quad/ir"
)

// chain is one variable that a statement reads, and where its value may come from.
type chain struct {
	use ir.Stmt
	x   ir.Var
	*dataflow.Chain
}

// chains yields the chains of the reachable statements, in the order of the text.
func (p *procedure) chains(yield func(chain) bool) {
	form := p.SSA()
	known := make([]*dataflow.Chain, form.Len())
	for s := range p.End() {
		uses := form.Uses(s)
		for slot, v := range uses {
			if v == ssa.None || slices.Contains(uses[:slot], v) {
				continue
			}
			if known[v] == nil {
				known[v] = p.code().Chain(v)
			}
			if !yield(chain{s, p.Quads[s].Operand(slot).Reads(), known[v]}) {
				return
			}
		}
	}
}

func (p *procedure) showChains(d *document) {
	places := make([]string, p.End())
	place := func(s ir.Stmt) string {
		if places[s] == "" {
			places[s] = p.place(s)
		}
		return places[s]
	}
	empty := true
	for c := range p.chains {
		if empty {
			d.table("Place", "Reads", "Assigned at")
		}
		empty = false
		from := each(c.Definitions, place)
		if c.Entry {
			from = slices.Insert(from, 0, "entry")
		}
		if c.Partial {
			from = append(from, "perhaps others")
		}
		if !d.row(place(c.use), p.varName(c.x), strings.Join(from, ", ")) {
			return
		}
	}
	if empty {
		d.say("No variable is read.")
	}
}
