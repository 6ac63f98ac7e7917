package bind

import (
	"slices"

	"quad/internal/bit"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/build"
	"quad/ir/parse"
	"quad/ir/reading"
	"quad/ir/scan"
	"quad/ir/text"
)

// landmarks are the lines of a chunk that have a say in where procedures are, or in what they share.
type landmarks struct {
	choices       parse.Choices
	marks, labels []uint8
	build.Size
}

// outlook is what the lines of one shape add to the landmarks.
type outlook struct {
	marks, labels bool
	build.Size
}

func outlookOf(form *parse.Form) (o outlook) {
	o.labels, o.Rows = len(form.Labels) > 0, reading.Rows(form)
	for i := range form.Stmts {
		s := &form.Stmts[i]
		o.labels = o.labels || s.Kind == ast.Labelled
		o.Jumps += int(bit.Of(s.Op.IsJump()))
		o.marks = o.marks || s.Kind >= ast.Word && s.Kind != ast.Node || s.Kind == ast.Nothing || s.Op == ir.Call || s.Op == ir.Arg
	}
	o.Places = int(bit.Of(o.labels) + bit.Of(form.Number.Kind != ast.Absent))
	if len(form.Stmts) > 0 {
		switch form.Stmts[0].Kind {
		case ast.Quad:
			o.Quads = len(form.Stmts)
		case ast.Node:
			o.Nodes = 1
		case ast.Broken:
			o.Flaws = 1
		}
	}
	return o
}

func (b *Binding) findOutlooks() {
	b.outlooks = make([]outlook, len(b.Forms))
	for shape, form := range b.Forms {
		if form != nil {
			b.outlooks[shape] = outlookOf(form)
		}
	}
}

func (b *Binding) landmarks(chunk int) *landmarks {
	block := b.Blocks[chunk]
	if known, ok := block.Landmarks.Load().(*landmarks); ok && known.choices == b.Choices {
		return known
	}
	found := &landmarks{choices: b.Choices}
	for i := range b.Chunks[chunk].Len() {
		o := &b.outlooks[block.Shape(i)]
		found.Add(&o.Size)
		if o.marks {
			found.marks = append(found.marks, uint8(i))
		} else if o.labels {
			found.labels = append(found.labels, uint8(i))
		}
	}
	block.Landmarks.Store(found)
	return found
}

// sizeOf counts what some lines hold.
func (b *Binding) sizeOf(runs ...text.Lines) (size build.Size) {
	for _, run := range runs {
		for p := range b.Pieces(run) {
			if p.Len() == b.Chunks[p.Chunk].Len() {
				size.Add(&b.landmarks(p.Chunk).Size)
				continue
			}
			for i, block := p.From, b.Blocks[p.Chunk]; i < p.To; i++ {
				size.Add(&b.outlooks[block.Shape(i)].Size)
			}
		}
	}
	return size
}

// eachMark visits the landmarks of some lines; and their labels too while withLabels says so.
func (b *Binding) eachMark(run text.Lines, withLabels func() bool, visit func(line int, form *parse.Form, refs []scan.Ref)) {
	for p := range b.Pieces(run) {
		block, found := b.Blocks[p.Chunk], b.landmarks(p.Chunk)
		on := func(i uint8) {
			if p.Has(int(i)) {
				visit(p.First+int(i), b.Forms[block.Shape(int(i))], block.Refs(int(i)))
			}
		}
		labels := found.labels
		for n := 0; n <= len(found.marks); n++ {
			passed := len(labels)
			if n < len(found.marks) {
				passed, _ = slices.BinarySearch(labels, found.marks[n])
			}
			for i := 0; i < passed && withLabels(); i++ {
				on(labels[i])
			}
			labels = labels[passed:]
			if n < len(found.marks) {
				on(found.marks[n])
			}
		}
	}
}

func never() bool { return false }
