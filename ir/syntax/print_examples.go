package syntax

import "slices"

// A way is one way to spell a statement, with the first line that has it and how many do.
type way struct {
	spelled
	line, count int
}

type spelled struct {
	Meaning
	row    uint16
	family Family
	parts  uint8 // which of Dst, A and B it has
}

// ways tallies lines by their spelling, in the order in which each first appears.
type ways struct {
	list  []way
	index map[spelled]int
}

func (w *ways) add(more way) {
	if i, seen := w.index[more.spelled]; seen {
		w.list[i].count += more.count
		return
	}
	if w.index == nil {
		w.index = map[spelled]int{}
	}
	w.index[more.spelled], w.list = len(w.list), append(w.list, more)
}

// waysOf tallies the statements of a piece, and the lines that go with calls. A chunk remembers its own,
// so an edit does not count the whole file again.
func waysOf(p piece) []way {
	whole := p.from == 0 && p.to == len(p.starts)
	if known := p.ways.Load(); whole && known != nil {
		return *known
	}
	var found ways
	for _, it := range p.ownItems() {
		if it.role == bodyItem && (it.Kind == Statement || it.Kind == Receiver || it.Kind == Ignored) {
			parts := uint8(min(it.dst, 1) | min(it.a, 1)<<1 | min(it.b, 1)<<2)
			found.add(way{spelled{it.Meaning, it.row, it.family, parts}, int(it.line), 1})
		}
	}
	if whole {
		p.ways.Store(new(slices.Clip(found.list)))
	}
	return found.list
}

// Examples gives a line for each way in which the file spells a statement, the most frequent first.
func (f *File) Examples() (lines []int) {
	for _, w := range f.ways() {
		if w.Kind == Statement {
			lines = append(lines, w.line)
		}
	}
	return lines
}

func (f *File) ways() []way {
	f.examplesOnce.Do(func() {
		var all ways
		for p := range f.pieces(f.bound().code) {
			for _, w := range waysOf(p) {
				w.line += p.first
				all.add(w)
			}
		}
		slices.SortStableFunc(all.list, func(x, y way) int { return y.count - x.count })
		f.examples = all.list
	})
	return f.examples
}
