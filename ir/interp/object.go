package interp

import (
	"slices"

	"quad/ir"
)

const (
	pageBits  = 4
	pageSize  = 1 << pageBits
	maxNear   = 1 << 22 // beyond it, doubling would cost too much memory at once
	unbounded = -1
	headCells = 4 // what an object costs before it has a cell
)

// object is an array, a variable in memory, or what alloc gave. The cells from 0 up are one slice,
// as far as they are densely used, and the rest are in pages.
type object struct {
	near    []ir.Value
	pages   map[int64]*page
	recent  *page  // the last one stored to
	name    string // "" unless it outlives every frame under that name
	size    int64
	heap    bool
	filled  bool // cells never set come from Config.Fill, so all cells are in pages
	escaped bool // its address was stored or returned, so it outlives its frame
}

// page is a few cells in a row. While they hold integers it takes half the room of as many values.
type page struct {
	number   int64
	integers [pageSize]int64
	values   *[pageSize]ir.Value // in place of integers, once a cell holds anything else
	set      uint16
}

func (p *page) get(i int64) ir.Value {
	if p.values != nil {
		return p.values[i]
	}
	return ir.Int(p.integers[i])
}

func (p *page) put(i int64, v ir.Value) {
	if p.values == nil && v.Kind != ir.IntKind {
		p.values = new([pageSize]ir.Value)
		for j, n := range p.integers {
			p.values[j] = ir.Int(n)
		}
	}
	if p.set |= 1 << i; p.values != nil {
		p.values[i] = v
	} else {
		p.integers[i] = v.N
	}
}

// freed takes the place of each object that was freed.
var freed = &object{}

// cost is what the object counts toward the limit of cells.
func (o *object) cost() int64 {
	if o.size != unbounded {
		return headCells + o.size
	}
	return int64(headCells + len(o.near) + pageSize*len(o.pages))
}

func (o *object) get(offset int64) (v ir.Value, set bool) {
	if uint64(offset) < uint64(len(o.near)) {
		return o.near[offset], true
	}
	if p, i := o.page(offset), offset&(pageSize-1); p != nil {
		return p.get(i), p.set>>i&1 != 0
	}
	return ir.Value{}, false
}

func (o *object) put(offset int64, v ir.Value) {
	used := int64(len(o.near) + pageSize*len(o.pages))
	if !o.filled && int64(len(o.near)) <= offset && offset < min(2*used+16*pageSize, maxNear) {
		o.grow(offset)
	}
	if uint64(offset) < uint64(len(o.near)) {
		o.near[offset] = v
		return
	}
	if o.recent = o.page(offset); o.recent == nil {
		if o.recent = (&page{number: offset >> pageBits}); o.pages == nil {
			o.pages = map[int64]*page{}
		}
		o.pages[o.recent.number] = o.recent
	}
	o.recent.put(offset&(pageSize-1), v)
}

func (o *object) page(offset int64) *page {
	if o.recent != nil && o.recent.number == offset>>pageBits {
		return o.recent
	}
	return o.pages[offset>>pageBits]
}

// grow makes the slice reach an offset, and moves the pages that it now covers into it.
func (o *object) grow(offset int64) {
	old := int64(len(o.near))
	length := min(max(2*old, offset|(pageSize-1)+1), maxNear)
	if o.size != unbounded {
		length = min(length, o.size)
	}
	o.near = append(o.near, make([]ir.Value, length-old)...)
	for start := old; start < length && len(o.pages) > 0; start += pageSize {
		if p := o.pages[start>>pageBits]; p != nil {
			for i := range min(pageSize, length-start) {
				o.near[start+i] = p.get(i)
			}
			delete(o.pages, start>>pageBits)
		}
	}
}

// offsets lists, in order, the cells that may differ from one never set.
func (o *object) offsets() []int64 {
	var offsets []int64
	for i, v := range o.near {
		if v != (ir.Value{}) {
			offsets = append(offsets, int64(i))
		}
	}
	for number, p := range o.pages {
		for i := range int64(pageSize) {
			if p.set>>i&1 != 0 {
				offsets = append(offsets, number<<pageBits+i)
			}
		}
	}
	slices.Sort(offsets)
	return offsets
}
