package report

import (
	"bufio"
	"context"
	"io"
	"strconv"
	"strings"

	"quad/analysis"
	"quad/analysis/cfg"
	"quad/analysis/dataflow"
	"quad/analysis/dom"
	"quad/analysis/loop"
	"quad/ir"
)

// JSON writes the facts for other programs. The dominator sets alone can be far larger than the file,
// so it streams them, one block a line, and works out only the parts that are shown.
func JSON(ctx context.Context, w io.Writer, snap *analysis.Snapshot, o Options) error {
	chosen, indexes, err := o.choose(snap)
	if err != nil {
		return err
	}
	j := &encoder{stream: stream{output: output{ctx, bufio.NewWriterSize(w, 1<<16)}}, shown: map[string]bool{}}
	for _, part := range chosen {
		j.shown[part.name] = true
	}
	j.open('{')
	j.lines("procedures", func() {
		for _, i := range indexes {
			j.encode(newProcedure(snap, i).nameAll())
		}
	})
	j.close('}')
	j.out.WriteByte('\n')
	return j.finish()
}

// encoder writes one procedure after another.
type encoder struct {
	stream
	shown map[string]bool

	*procedure
	nodeNames, varNames []string // as JSON
}

func (j *encoder) encode(p *procedure) {
	j.procedure, j.nodeNames = p, each(p.names, quote)
	j.varNames = each(p.Vars, func(v ir.Variable) string { return quote(v.Name) })
	j.object(func() {
		j.field("name", quote(p.Name))
		j.field("hasErrors", strconv.FormatBool(p.Broken))
		if j.shown["loops"] {
			j.field("reducible", strconv.FormatBool(len(p.Loops().Irreducible()) == 0))
		}
		if j.shown["dom"] {
			j.nodes("exitDom", p.exitDominators())
		}
		for _, list := range []struct {
			name  string
			shown bool
			items func()
		}{
			{"blocks", true, j.encodeBlocks},
			{"edges", j.shown["edges"], j.encodeEdges},
			{"loops", j.shown["loops"], j.encodeLoops},
			{"sccs", j.shown["sccs"], j.encodeComponents},
			{"chains", j.shown["chains"], j.encodeChains},
			{"statements", j.shown["statements"], j.encodeStatements},
			{"dags", j.shown["dag"], j.encodeDAGs},
		} {
			if list.shown {
				j.lines(list.name, list.items)
			}
		}
	})
}

func (j *encoder) nodes(name string, nodes []cfg.Block) { array(&j.stream, name, nodes, j.nodeNames) }
func (j *encoder) vars(name string, vars []ir.Var)      { array(&j.stream, name, vars, j.varNames) }
func (j *encoder) lineOf(name string, s ir.Stmt)        { j.field(name, strconv.Itoa(j.line(s)+1)) }

// block writes the name of a block, and null for anything else.
func (j *encoder) block(name string, b cfg.Block) {
	if j.g.IsBlock(b) {
		j.field(name, j.nodeNames[b])
	} else {
		j.field(name, "null")
	}
}

func (j *encoder) encodeBlocks() {
	groups := j.blockFields()
	for b := range j.blocks {
		more := j.object(func() {
			j.block("name", b)
			j.lineOf("firstLine", j.g.First(b))
			j.lineOf("lastLine", j.g.Last(b))
			j.field("reachable", strconv.FormatBool(j.Dom().Has(b)))
			j.nodes("succ", j.onlyBlocks(j.g.Succ.Of(b)))
			j.nodes("pred", j.onlyBlocks(j.g.Pred.Of(b)))
			for _, fields := range groups {
				fields(b)
			}
		})
		if !more {
			return
		}
	}
}

// blockFields gives a function for each part that adds fields to every block.
func (j *encoder) blockFields() []func(cfg.Block) {
	var groups []func(cfg.Block)
	if j.shown["dom"] {
		groups = append(groups, j.treeFields(j.Dom(), "dom", "strictDom", "idom", "domChildren"))
	}
	if j.shown["postdom"] {
		groups = append(groups, j.treeFields(j.PostDom(), "postDom", "", "ipdom", "postDomChildren"))
	}
	if j.shown["frontiers"] {
		frontiers := j.Frontiers()
		groups = append(groups, func(b cfg.Block) { j.nodes("frontier", frontiers.Of(b)) })
	}
	if j.shown["live"] {
		groups = append(groups, j.liveFields)
	}
	if j.shown["reaching"] {
		groups = append(groups, j.solvedFields("reaching", func() equations {
			e, definitions := j.reaching()
			e.spell = func(i int32) string { return strconv.Itoa(j.line(definitions[i]) + 1) }
			return e
		}))
	}
	if j.shown["available"] {
		groups = append(groups, j.solvedFields("available", func() equations {
			e := j.available()
			spell := e.spell
			e.spell = func(i int32) string { return quote(spell(i)) }
			return e
		}))
	}
	return groups
}

func (j *encoder) treeFields(t *dom.Tree, set, strict, immediate, below string) func(cfg.Block) {
	sets := setsOf(t)
	return func(b cfg.Block) {
		j.nodes(set, sets(b))
		if strict != "" {
			j.nodes(strict, sets(max(t.Idom(b), cfg.Entry)))
		}
		j.block(immediate, t.Idom(b))
		j.nodes(below, j.onlyBlocks(children(t, b)))
	}
}

func (j *encoder) liveFields(b cfg.Block) {
	var in, out []ir.Var
	if j.hasCode() {
		in, out = j.live().In(b), j.live().Out(b)
	}
	j.vars("liveIn", in)
	j.vars("liveOut", out)
}

// solvedFields writes the in and out sets of a problem whose members are spelled as JSON, or null where there are none.
func (j *encoder) solvedFields(name string, pose func() equations) func(cfg.Block) {
	var e equations
	var sets dataflow.Round
	if j.hasCode() && j.unsolvable() == "" {
		e = pose()
		sets = e.Solve().Final()
	}
	write := func(name string, sets []dataflow.Set, b cfg.Block) {
		if sets == nil || sets[b] == nil {
			j.field(name, "null")
		} else {
			j.field(name, "["+strings.Join(e.members(sets[b]), ", ")+"]")
		}
	}
	return func(b cfg.Block) {
		write(name+"In", sets.In, b)
		write(name+"Out", sets.Out, b)
	}
}

func (j *encoder) encodeEdges() {
	for from, to := range j.edges {
		j.object(func() {
			j.block("from", from)
			j.block("to", to)
			j.field("kind", `"`+j.Dom().Class(from, to).String()+`"`)
			if on := j.condition(from, to); on != "" {
				j.field("on", `"`+on+`"`)
			}
		})
	}
}

func (j *encoder) encodeLoops() {
	for latch, header := range j.backEdges {
		more := j.object(func() {
			j.block("header", header)
			j.nodes("backEdge", []cfg.Block{latch, header})
			j.nodes("blocks", j.naturalLoop(latch, header))
			j.field("depth", strconv.Itoa(j.depth(header)))
			j.block("inside", j.outerHeader(header))
		})
		if !more {
			return
		}
	}
}

func (j *encoder) encodeComponents() {
	for _, blocks := range loop.Components(j.g) {
		j.nodes("", blocks)
	}
}

func (j *encoder) encodeChains() {
	if !j.hasCode() {
		return
	}
	lines := make([]string, j.End())
	for s := range j.End() {
		lines[s] = strconv.Itoa(j.line(s) + 1)
	}
	for c := range j.chains {
		more := j.object(func() {
			j.field("line", lines[c.use])
			j.field("variable", j.varNames[c.x])
			array(&j.stream, "definitions", c.Definitions, lines)
			j.field("entry", strconv.FormatBool(c.Entry))
			if c.Partial {
				j.field("partial", "true")
			}
		})
		if !more {
			return
		}
	}
}

func (j *encoder) encodeStatements() {
	if !j.hasCode() {
		return
	}
	for s, sets := range j.liveStatements {
		more := j.object(func() {
			j.lineOf("line", s)
			j.block("block", j.g.BlockOf(s))
			j.vars("liveIn", sets[0])
			j.vars("liveOut", sets[1])
		})
		if !more {
			return
		}
	}
}

func (j *encoder) encodeDAGs() {
	if !j.hasCode() {
		return
	}
	for b := range j.blocks {
		g := j.dag(b)
		j.object(func() {
			j.block("block", b)
			j.lines("nodes", func() {
				for n := range nodesOf(g) {
					j.object(func() {
						j.field("name", quote(nodeName(n)))
						j.field("label", quote(j.nodeLabel(&g.Nodes[n])))
						j.strings("operands", each(operands(&g.Nodes[n]), kidName))
						j.vars("names", g.Names(n))
					})
				}
			})
		})
	}
}
