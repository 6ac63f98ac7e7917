package topic

import (
	"strconv"
	"strings"

	"quad/analysis/cfg"
	"quad/analysis/dag"
	"quad/analysis/report/markup"
	"quad/analysis/report/model"
	"quad/analysis/report/named"
	"quad/internal/message"
	"quad/ir"
)

var (
	_ = register(Topic{Name: "dag", Title: message.New("topic.dag", "DAGs"), Rank: 130, WithSteps: true, NeedsCode: true, Items: dags})

	quadrupleTitle = message.New("dag.quadruple", "Quadruple")
	typeTitle      = message.New("dag.type", "Type")
	dagNodeTitle   = message.New("dag.node", "Node")
	valueTitle     = message.New("dag.value", "Value")
	namesTitle     = message.New("dag.names", "Names")

	foldedToNew    = message.New("dag.folded-new", "folded: new leaf {node}")
	foldedToShared = message.New("dag.folded-shared", "folded: shares {node}")
	sharesNode     = message.New("dag.shares", "shares {node}")
	attachedToNode = message.New("dag.attached", "attached to {node}")
	newLeaf        = message.New("dag.new-leaf", "new leaf {node}")
	newNode        = message.New("dag.new-node", "new node {node}")
	leavesNode     = message.New("dag.leaves", "{name} leaves {node}")

	allNamesCode   = message.New("dag.all-names", "Written again, keeping all names")
	allNamesEmpty  = message.New("dag.all-names-empty", "Written again, keeping all names, the block is empty.")
	liveNamesCode  = message.New("dag.live-names", "Written again for the names that are live after {block}")
	liveNamesEmpty = message.New("dag.live-names-empty", "Written again for the names that are live after {block}, the block is empty.")
)

// mostRedrawn is the length of the longest block whose whole DAG is written out after each statement.
const mostRedrawn = 20

func dags(p *Procedure) []model.Item {
	return []model.Item{model.Series{Key: "dags", Sections: func(yield func(model.Section) bool) {
		for _, b := range p.Blocks() {
			if !p.HasCode() || !yield(model.Section{ID: strconv.Itoa(int(b)), Title: p.node(b), Items: func() []model.Item { return p.blockDAG(b) }}) {
				return
			}
		}
	}}}
}

func (p *Procedure) blockDAG(b cfg.Block) []model.Item {
	g := dag.New(p.Procedure, p.g.First(b), p.WrittenEnd(b), p.SSA())
	redrawn := p.Steps && p.g.End(b)-p.g.First(b) <= mostRedrawn
	var steps [][]model.Value
	known := dag.ID(len(g.Nodes))
	for step := range g.Steps() {
		if p.Steps {
			steps = append(steps, p.stepRows(g, step, known, redrawn)...)
		}
		known = dag.ID(len(g.Nodes))
	}
	items := []model.Item{model.Fact{Key: "block", Value: func() model.Value { return p.node(b) }}}
	if p.Steps {
		items = append(items, model.Grid(steps, quadrupleTitle, typeTitle, stepTitle, dagNodeTitle, valueTitle, namesTitle))
	}
	if !redrawn {
		items = append(items, model.Table[dag.ID]{Key: "nodes", Rows: named.Nodes(g), Columns: []model.Column[dag.ID]{
			{Title: dagNodeTitle, Key: "name", Value: nodeName},
			{Title: valueTitle, Value: func(n dag.ID) model.Value { return p.nodeValue(&g.Nodes[n]) }},
			{Title: namesTitle, Value: func(n dag.ID) model.Value { return names(p.Attached(g, n)) }},
			{Key: "label", Value: func(n dag.ID) model.Value { return model.Code(p.NodeLabel(&g.Nodes[n])) }},
			{Key: "operands", Value: func(n dag.ID) model.Value { return names(operandNames(&g.Nodes[n])) }},
			{Key: "names", Value: func(n dag.ID) model.Value { return p.varSet(g.Names(n)) }},
		}})
	}
	return append(items, p.rewritten(g, b)...)
}

func nodeName(n dag.ID) model.Value { return model.Name(named.NodeName(n)) }

func names(texts []string) model.List {
	return markup.Each(texts, func(text string) model.Value { return model.Name(text) })
}

func operandNames(node *dag.Node) []string {
	return markup.Each(named.Operands(node), func(kid dag.Kid) string {
		if kid.Deref {
			return "*" + named.NodeName(kid.Node)
		}
		return named.NodeName(kid.Node)
	})
}

// nodeValue writes a node over the names of its operands: "n3 + n4".
func (p *Procedure) nodeValue(node *dag.Node) model.Code {
	label, kids := p.NodeLabel(node), operandNames(node)
	if node.Op.IsBinary() {
		return model.Code(kids[0] + " " + label + " " + kids[1])
	}
	if word, relation, compares := strings.Cut(label, " "); compares && node.Op == ir.If && len(kids) == 2 { // a jump with an error may have none
		return model.Code(word + " " + kids[0] + " " + relation + " " + kids[1])
	}
	return model.Code(strings.TrimSpace(label + " " + strings.Join(kids, ", ")))
}

// stepRows says what a statement did, beside the whole DAG or only the nodes that are new from known on.
func (p *Procedure) stepRows(g *dag.Graph, step dag.Step, known dag.ID, whole bool) (rows [][]model.Value) {
	q := &p.Quads[step.Stmt]
	label, text := p.Source(step.Stmt)
	words := model.Clauses{outcome(g, step, known).With(nodeName(step.Node))}
	if step.Left != dag.None && step.Left != step.Node {
		words = append(words, leavesNode.With(p.variable(q.Dst), nodeName(step.Left)))
	}
	lead := []model.Value{model.Statement{Text: strings.TrimSpace(label + " " + text), Line: p.Line(step.Stmt) + 1}, model.Number(dag.Type(q)), words}
	if whole {
		known = dag.None + 1
	} else if int(known) == len(g.Nodes) {
		rows = append(rows, append(lead, nodeName(step.Node), p.nodeValue(&g.Nodes[step.Node]), model.List{model.Name("…"), p.variable(q.Dst)}))
	}
	for n := known; int(n) < len(g.Nodes); n++ {
		rows = append(rows, append(lead, nodeName(n), p.nodeValue(&g.Nodes[n]), names(p.Attached(g, n))))
		lead = make([]model.Value, len(lead))
	}
	return rows
}

func outcome(g *dag.Graph, step dag.Step, known dag.ID) *message.Message {
	switch isNew := step.Node >= known; {
	case step.Outcome == dag.Folded && isNew:
		return foldedToNew
	case step.Outcome == dag.Folded:
		return foldedToShared
	case step.Outcome == dag.Shared:
		return sharesNode
	case !isNew:
		return attachedToNode
	case g.Nodes[step.Node].IsLeaf():
		return newLeaf
	}
	return newNode
}

// rewritten writes the block again from its DAG, where that is an improvement.
func (p *Procedure) rewritten(g *dag.Graph, b cfg.Block) (items []model.Item) {
	if p.Broken || !p.Dom().Has(b) {
		return nil
	}
	add := func(code dag.Code, title, empty *message.Message, args ...any) {
		if len(code.Lines) == 0 {
			items = append(items, model.Say(empty, args...))
			return
		}
		items = append(items, model.Table[dag.Line]{Rows: code.Lines, Columns: []model.Column[dag.Line]{
			{Title: title.With(args...), Value: func(l dag.Line) model.Value { return model.Code(markup.Printable(p.File.Spell(p.Index, l.Quad))) }},
		}})
	}
	all, live := g.Code(dag.AllNames), g.Code(g.LiveAfter)
	if g.Improves(all) {
		add(all, allNamesCode, allNamesEmpty)
	}
	if g.Improves(live) && (len(live.Lines) < len(all.Lines) || !g.Improves(all)) {
		add(live, liveNamesCode, liveNamesEmpty, p.node(b))
	}
	return items
}
