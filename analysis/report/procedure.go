// Package report shows the facts of a file as text, Markdown, JSON and pictures, with the steps that lead to them.
package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"quad/analysis"
	"quad/analysis/cfg"
	"quad/analysis/dataflow"
	"quad/analysis/facts"
	"quad/analysis/report/markup"
	"quad/ir"
	"quad/ir/syntax"
)

// procedure is a procedure's facts, and the text that gives them their names and places.
type procedure struct {
	*facts.Proc
	file  *syntax.File
	index int
	g     *cfg.Graph
	names []string // of the nodes, once [procedure.nameAll] has made them
	live  func() *dataflow.Live
}

func newProcedure(snap *analysis.Snapshot, index int) *procedure {
	p := &procedure{Proc: snap.Facts().Procs[index], file: snap.File, index: index}
	p.g = p.Graph()
	p.live = sync.OnceValue(func() *dataflow.Live { return p.code().Live() })
	return p
}

// nameAll makes the name of every node once, for output that repeats them.
func (p *procedure) nameAll() *procedure {
	p.names = make([]string, p.g.Len())
	for b := range p.g.Len() {
		p.names[b] = p.g.Name(b)
	}
	return p
}

// listed gives the indexes of the procedures worth showing: all but an empty top level beside others.
func listed(snap *analysis.Snapshot) []int {
	var indexes []int
	all := snap.File.Program().Procedures
	for i, p := range all {
		if i > 0 || len(all) == 1 || p.End() > 0 || p.Sketch != nil {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// choose gives the procedure of a name or else the one at a line, or all that are listed if neither is given.
func choose(snap *analysis.Snapshot, name string, line *int) ([]int, error) {
	indexes, all := listed(snap), snap.File.Program().Procedures
	switch {
	case name != "":
		var names []string
		for _, i := range indexes {
			if all[i].Name == name || i == 0 && name == topLevel {
				return []int{i}, nil
			}
			names = append(names, title(all[i]))
		}
		return nil, fmt.Errorf("there is no procedure %q; the file has %s", name, someOf(names))
	case line != nil:
		return []int{nearest(snap.File, indexes, *line)}, nil
	}
	return indexes, nil
}

// nearest gives the procedure at a line. Between procedures it gives the top level, or else the one that follows.
func nearest(file *syntax.File, indexes []int, line int) int {
	if index, _, ok := file.At(line); ok && slices.Contains(indexes, index) {
		return index
	}
	for _, i := range indexes {
		if extent := file.Extent(i); i > 0 && line <= extent.End.Line && (line >= extent.Start.Line || indexes[0] > 0) {
			return i
		}
	}
	if indexes[0] == 0 {
		return 0
	}
	return indexes[len(indexes)-1]
}

const topLevel = "top level"

func title(p *ir.Procedure) string {
	if p.Name == "" {
		return topLevel
	}
	return p.Name
}

// someOf lists the first few names for a message.
func someOf(names []string) string {
	const few = 8
	if len(names) == 0 {
		return "none"
	}
	return cutList(names[:min(few, len(names))], len(names))
}

func cutList(first []string, total int) string {
	set := markup.CutSet(first, total)
	return set[1 : len(set)-1]
}

func (p *procedure) code() dataflow.Code {
	return dataflow.Code{Proc: p.Procedure, Graph: p.g, Form: p.SSA()}
}

func (p *procedure) hasCode() bool { return p.Sketch == nil }

// blocks yields the blocks in order.
func (p *procedure) blocks(yield func(cfg.Block) bool) {
	for b := cfg.Entry + 1; b < p.g.Exit() && yield(b); {
		b++
	}
}

func (p *procedure) blockCount() int { return int(p.g.Len()) - 2 }

// onlyBlocks gives in block order the nodes that are neither entry nor exit.
func (p *procedure) onlyBlocks(nodes []cfg.Block) []cfg.Block {
	blocks := slices.DeleteFunc(slices.Clone(nodes), func(b cfg.Block) bool { return !p.g.IsBlock(b) })
	slices.Sort(blocks)
	return blocks
}

// name is the name of a node, and "" for none.
func (p *procedure) name(b cfg.Block) string {
	switch {
	case b == cfg.None:
		return ""
	case p.names != nil:
		return p.names[b]
	}
	return p.g.Name(b)
}

func (p *procedure) varName(x ir.Var) string { return p.Vars[x].Name }

func (p *procedure) list(nodes []cfg.Block) string { return strings.Join(each(nodes, p.name), ", ") }
func (p *procedure) set(blocks []cfg.Block) string { return markup.Set(each(blocks, p.name)) }
func (p *procedure) varSet(vars []ir.Var) string   { return markup.Set(each(vars, p.varName)) }
func (p *procedure) arrow(a, b cfg.Block) string   { return p.name(a) + " → " + p.name(b) }
func (p *procedure) line(s ir.Stmt) int            { return p.file.LineOf(p.index, s) }
func (p *procedure) place(s ir.Stmt) string        { return p.file.PlaceOf(p.index, s) }

// span is the place of a block's statements: "(3)-(4)" or "lines 13-15".
func (p *procedure) span(b cfg.Block) string {
	first, last := p.place(p.g.First(b)), p.place(p.g.Last(b))
	switch {
	case first == last:
		return first
	case strings.HasPrefix(first, "(") && strings.HasPrefix(last, "("):
		return first + "-" + last
	}
	return "lines " + strconv.Itoa(p.line(p.g.First(b))+1) + "-" + strconv.Itoa(p.line(p.g.Last(b))+1)
}

// source gives a statement as its author wrote it, and the number or label in front of it.
func (p *procedure) source(s ir.Stmt) (label, text string) {
	r := p.file.RangeOf(p.index, s)
	line := p.file.Line(r.Start.Line)
	return printable(strings.Trim(line[:r.Start.Col], " \t|\ufeff")), printable(line[r.Start.Col:r.End.Col])
}

func (p *procedure) text(s ir.Stmt) string {
	_, text := p.source(s)
	return text
}

func each[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

// printable replaces what would steer a terminal, or what no XML file can hold.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Noncharacter_Code_Point):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
