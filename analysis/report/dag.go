package report

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"quad/analysis/cfg"
	"quad/analysis/dag"
	"quad/ir"
)

// mostRedrawn is the length of the longest block whose whole DAG is written out after each statement.
const mostRedrawn = 20

func (p *procedure) dag(b cfg.Block) *dag.Graph {
	return dag.Build(p.Procedure, p.g.First(b), p.g.End(b), p.SSA())
}

func nodesOf(g *dag.Graph) iter.Seq[dag.ID] {
	return func(yield func(dag.ID) bool) {
		for n := dag.None + 1; int(n) < len(g.Nodes) && yield(n); {
			n++
		}
	}
}

func nodeName(n dag.ID) string { return "n" + strconv.Itoa(int(n)) }

func kidName(kid dag.Kid) string {
	if kid.Deref {
		return "*" + nodeName(kid.Node)
	}
	return nodeName(kid.Node)
}

func operands(node *dag.Node) []dag.Kid {
	return slices.DeleteFunc(slices.Clone(node.Kids), func(kid dag.Kid) bool { return kid.Node == dag.None })
}

// nodeLabel is what the slides write under a node: a leaf's name or constant, or an operator.
func (p *procedure) nodeLabel(node *dag.Node) string {
	if x := node.Leaf.Mentions(); p.Vars[x].Is(ir.Array) {
		return p.varName(x)
	} else if node.IsLeaf() {
		return printable(p.file.SpellValue(p.index, ir.Quad{Op: ir.Copy, A: node.Leaf}))
	}
	switch q := &p.Quads[node.Stmt]; {
	case node.Op == ir.Call:
		return "call " + q.List.Callee
	case node.Op == ir.If && q.Negated && q.Rel == ir.Nop:
		return "ifFalse"
	case node.Op == ir.If && q.Negated:
		return "ifFalse " + q.Rel.String()
	case node.Op == ir.If && q.Rel != ir.Nop:
		return "if " + q.Rel.String()
	}
	return node.Op.String()
}

// nodeValue writes a node over the names of its operands: "n3 + n4".
func (p *procedure) nodeValue(node *dag.Node) string {
	label, kids := p.nodeLabel(node), each(operands(node), kidName)
	if node.Op.IsBinary() {
		return kids[0] + " " + label + " " + kids[1]
	}
	if word, relation, compares := strings.Cut(label, " "); compares && node.Op == ir.If {
		return word + " " + kids[0] + " " + relation + " " + kids[1]
	}
	return strings.TrimSpace(label + " " + strings.Join(kids, ", "))
}

// attached lists the names on a node. A jump has its target there, as on the slides.
func (p *procedure) attached(g *dag.Graph, n dag.ID) []string {
	node := &g.Nodes[n]
	if target := p.Quads[node.Stmt].Target; node.Op.IsJump() && target != ir.Nowhere {
		return []string{"→ " + p.name(p.g.Landing(target))}
	}
	return each(g.Names(n), p.varName)
}

func (p *procedure) nodeRow(g *dag.Graph, n dag.ID) []string {
	return []string{nodeName(n), p.nodeValue(&g.Nodes[n]), strings.Join(p.attached(g, n), ", ")}
}

func (p *procedure) showDAGs(d *document) {
	for b := range p.blocks {
		if d.stopped() {
			return
		}
		d.heading(3, p.name(b))
		g := dag.New(p.Procedure, p.g.First(b), p.g.End(b), p.SSA())
		redrawn := d.steps && p.g.End(b)-p.g.First(b) <= mostRedrawn
		if d.steps {
			d.table("Quadruple", "Type", "Step", "Node", "Value", "Names")
		}
		known := dag.ID(len(g.Nodes))
		for step := range g.Steps() {
			if d.steps {
				p.showStep(d, g, step, known, redrawn)
			}
			known = dag.ID(len(g.Nodes))
		}
		if !redrawn {
			d.table("Node", "Value", "Names")
			for n := range nodesOf(g) {
				d.row(p.nodeRow(g, n)...)
			}
		}
		p.showCode(d, g, b)
	}
}

// showStep writes what a statement did, beside the whole DAG or only the nodes that are new from known on.
func (p *procedure) showStep(d *document, g *dag.Graph, step dag.Step, known dag.ID, whole bool) {
	q := &p.Quads[step.Stmt]
	label, text := p.source(step.Stmt)
	words := stepWords(g, step, known)
	if step.Left != dag.None && step.Left != step.Node {
		words += "; " + p.varName(q.Dst) + " leaves " + nodeName(step.Left)
	}
	lead := []string{strings.TrimSpace(label + " " + text), strconv.Itoa(dag.Type(q)), words}
	if whole {
		known = dag.None + 1
	} else if int(known) == len(g.Nodes) {
		d.row(append(lead, nodeName(step.Node), p.nodeValue(&g.Nodes[step.Node]), "…, "+p.varName(q.Dst))...)
	}
	for n := known; int(n) < len(g.Nodes); n++ {
		d.row(append(lead, p.nodeRow(g, n)...)...)
		lead = make([]string, len(lead))
	}
}

func stepWords(g *dag.Graph, step dag.Step, known dag.ID) string {
	name := nodeName(step.Node)
	switch isNew := step.Node >= known; {
	case step.Outcome == dag.Folded && isNew:
		return "folded: new leaf " + name
	case step.Outcome == dag.Folded:
		return "folded: shares " + name
	case step.Outcome == dag.Shared:
		return "shares " + name
	case !isNew:
		return "attached to " + name
	case g.Nodes[step.Node].IsLeaf():
		return "new leaf " + name
	}
	return "new node " + name
}

// showCode writes the block again from its DAG, where that is an improvement.
func (p *procedure) showCode(d *document, g *dag.Graph, b cfg.Block) {
	if p.Broken || !p.Dom().Has(b) {
		return
	}
	all, live := g.Code(dag.AllNames), g.Code(g.LiveAfter)
	if g.Improves(all) {
		p.showLines(d, "Written again, keeping all names", all)
	}
	if g.Improves(live) && (len(live.Lines) < len(all.Lines) || !g.Improves(all)) {
		p.showLines(d, "Written again for the names that are live after "+p.name(b), live)
	}
}

func (p *procedure) showLines(d *document, title string, code dag.Code) {
	if len(code.Lines) == 0 {
		d.say("%s, the block is empty.", title)
		return
	}
	d.table(title)
	for _, line := range code.Lines {
		d.row(printable(p.file.Spell(p.index, line.Quad)))
	}
}
