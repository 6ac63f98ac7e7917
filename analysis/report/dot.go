package report

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"
)

const (
	longestDrawnText = 72 // characters
	byteWidth        = 8  // points; Graphviz measures text that is not ASCII by its bytes
)

// dot writes the drawing for Graphviz. Users' text stands only in HTML-like labels, through [dotText].
func (d *drawing) dot() string {
	var w strings.Builder
	fmt.Fprintf(&w, "digraph %s {\n", d.view)
	fmt.Fprintf(&w, "  graph [bgcolor=transparent fontname=Helvetica fontsize=12 pad=0.1 %s]\n", d.spacing())
	fmt.Fprintf(&w, "  node [fontname=Helvetica fontsize=13 color=%q fontcolor=%[1]q fillcolor=white style=filled]\n", inkColour)
	fmt.Fprintf(&w, "  edge [fontname=Helvetica fontsize=11 color=%q fontcolor=%[1]q arrowsize=0.8]\n", inkColour)
	frames := 0
	d.root.dot(&w, "  ", &frames)
	if len(d.bottom) > 0 {
		fmt.Fprintf(&w, "  {rank=sink %s}\n", strings.Join(d.bottom, " "))
	}
	for _, l := range d.links {
		fmt.Fprintf(&w, "  %s\n", l.dot())
	}
	w.WriteString("}\n")
	return w.String()
}

func (d *drawing) spacing() string {
	if d.view == dagView {
		return "nodesep=0.15 ranksep=0.35 ordering=out"
	}
	if len(d.links) > 100 {
		return "nodesep=0.4 ranksep=0.3 nslimit=2 mclimit=0.5" // a little less tidy, and far quicker
	}
	return "nodesep=0.4 ranksep=0.3"
}

func (g *group) dot(w *strings.Builder, indent string, frames *int) {
	for _, n := range g.nodes {
		fmt.Fprintf(w, "%s%s [id=%[2]s %s]\n", indent, n.id, n.dot())
	}
	for _, inner := range g.groups {
		*frames++
		look := fmt.Sprintf("label=<<b>%s</b>> labeljust=l color=%q fontcolor=%q fillcolor=none", dotText(inner.title), fadedColour, inkColour)
		if inner.kind == loopGroup {
			look = fmt.Sprintf(`label="" color=%q fillcolor=%q`, loopColour, loopFill(inner.depth)) // edges would cross a title
		}
		fmt.Fprintf(w, "%ssubgraph cluster%d {\n", indent, *frames)
		fmt.Fprintf(w, "%s  graph [margin=12 style=\"rounded,filled\" %s]\n", indent, look)
		inner.dot(w, indent+"  ", frames)
		fmt.Fprintf(w, "%s}\n", indent)
	}
}

func (n node) dot() string {
	look := ""
	if n.faded {
		look = fmt.Sprintf("color=%q fontcolor=%[1]q fillcolor=%q ", fadedColour, fadedFill)
	} else if n.depth > 0 {
		look = fmt.Sprintf("fillcolor=%q ", loopFill(n.depth))
	}
	switch n.shape {
	case blockShape:
		return look + `class=block shape=box style="rounded,filled" width=0.6 margin="0.12,0.05" label=<` + n.blockLabel() + ">"
	case circleShape:
		if n.header {
			look += fmt.Sprintf("color=%q penwidth=2.5 ", loopColour)
		}
		return look + "class=block shape=ellipse width=0.5 height=0.5 margin=0 label=<" + dotText(n.name) + ">"
	case valueShape:
		return "class=block shape=circle fixedsize=shape width=0.42 fontsize=12 margin=0 label=<" + n.valueLabel() + ">"
	case stubShape:
		look = fmt.Sprintf("style=\"rounded,dashed\" color=%q ", fadedColour)
	case endShape:
		look = fmt.Sprintf("style=rounded color=%q ", softColour)
	}
	return fmt.Sprintf("%sshape=box width=0.3 height=0.28 margin=\"0.1,0\" fontsize=11 fontcolor=%q label=<%s>", look, softColour, dotText(n.name))
}

const dotTable = `<table border="0" cellspacing="0" cellpadding="1">`

func (n node) blockLabel() string {
	soft, accent := softColour, loopColour
	if n.faded {
		soft, accent = fadedColour, fadedColour
	}
	var w strings.Builder
	w.WriteString(dotTable + `<tr><td align="left"><b>` + dotText(n.name) + `</b></td><td align="right">`)
	if n.remark != "" {
		fmt.Fprintf(&w, `<font point-size="10" color=%q>%s</font>`, accent, n.remark)
	}
	w.WriteString("</td></tr>")
	labelled := slices.ContainsFunc(n.code, func(row codeRow) bool { return row.label != "" })
	for _, row := range n.code {
		w.WriteString("<tr>")
		if labelled {
			w.WriteString(codeCell(row.label, `align="right"`, fmt.Sprintf(" color=%q", soft)) + codeCell(" "+row.text, `align="left"`, ""))
		} else {
			w.WriteString(codeCell(row.text, `colspan="2" align="left"`, ""))
		}
		w.WriteString("</tr>")
	}
	return w.String() + "</table>"
}

func codeCell(text, cell, font string) string {
	return fmt.Sprintf(`<td %s><font face="Courier" point-size="12"%s>%s</font></td>`, cell, font, dotText(text))
}

// valueLabel is three cells by three, with the node's name in the middle, where the circle is.
func (n node) valueLabel() string {
	const label = `<td %s><font face="Courier" point-size="13"><b>%s</b></font></td>`
	cell := func(text, attributes string) string { return fmt.Sprintf(label, attributes, dotText(text)) }
	left, under := "", n.under
	if n.crowded {
		left, under = under, left
	}
	side := fmt.Sprintf(`width="%d"`, byteWidth*(1+max(len(shorten(left)), len(shorten(n.remark)))))
	return dotTable + `<tr><td colspan="3" height="20"></td></tr><tr>` + cell(left, `align="right" `+side) +
		`<td width="38" height="30">` + n.name + "</td>" + codeCell(n.remark, `align="left" `+side, fmt.Sprintf(" color=%q", loopColour)) +
		"</tr><tr>" + cell(under, `colspan="3" height="20"`) + "</tr></table>"
}

func (l link) dot() string {
	var look []string
	if l.label != "" {
		look = append(look, fmt.Sprintf(`label=" %s "`, l.label))
	}
	switch l.kind {
	case backLink:
		look = append(look, fmt.Sprintf("color=%q fontcolor=%[1]q penwidth=2", backColour))
	case exceptionLink:
		look = append(look, "style=dashed")
	case fadedLink:
		look = append(look, fmt.Sprintf("color=%q fontcolor=%[1]q", fadedColour))
	case treeLink:
		look = append(look, "dir=none")
	case flowLink:
	}
	if l.port != "" {
		look = append(look, "tailport="+l.port)
	}
	if l.straight {
		look = append(look, "weight=8")
	}
	if l.upward {
		l.from, l.to, look = l.to, l.from, append(look, "dir=back")
	}
	return strings.TrimSuffix(l.from+" -> "+l.to+" ["+strings.Join(look, " ")+"]", " []")
}

// shorten cuts text to what a picture has room for.
func shorten(text string) string {
	if runes := []rune(text); len(runes) > longestDrawnText {
		return string(runes[:longestDrawnText-1]) + "…"
	}
	return text
}

// dotText makes text safe in an HTML-like label, which may not be empty, and in which \N stands for the node's name.
func dotText(text string) string {
	return cmp.Or(strings.ReplaceAll(html.EscapeString(shorten(text)), `\`, `\\`), " ")
}
