package syntax

import "quad/ir"

// bindSketch makes a node of each name, in the order of their lines and then of their mention.
func (b *binder) bindSketch() {
	p := b.proc
	node := func(name ref) int32 {
		s := b.slot(name)
		if s.v == ir.NoVar {
			p.Sketch, b.stmtLines = append(p.Sketch, ir.Node{Name: b.name(name)}), append(b.stmtLines, int32(b.line))
			s.v = ir.Var(len(p.Sketch))
		}
		return int32(s.v - 1)
	}
	b.walk(func(items []item, shift int) {
		for _, it := range items {
			switch b.line = int(it.line) + shift; {
			case it.role != bodyItem:
			case it.Kind == Node:
				node(it.c)
			case it.Kind == Broken || it.Kind == Prose:
				b.fail(CodeSyntax, "", "")
			case it.Kind != Directive && it.Kind != Decoration && it.Kind != Empty:
				b.fail(CodeSyntax, "", "expected a node and its successors, as in '4 -> 2, 5'")
			}
		}
	})
	listed := len(p.Sketch)
	edges := map[[2]int32]bool{}
	b.walk(func(items []item, shift int) {
		for i, it := range items {
			if b.line = int(it.line) + shift; it.role != bodyItem || it.Kind != Node {
				continue
			}
			for _, entry := range entriesAfter(items, i) {
				if edge := [2]int32{node(it.c), node(entry.a)}; !edges[edge] {
					edges[edge] = true
					p.Sketch[edge[0]].Succ = append(p.Sketch[edge[0]].Succ, edge[1])
				}
			}
		}
	})
	b.leaves = len(p.Sketch) - listed
}
