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
	name    string // "" unless it outlives every frame under that name
	size    int64
	heap    bool
	filled  bool // cells never set come from Config.Fill, so all cells are in pages
	escaped bool // its address was stored or returned, so it outlives its frame
}

type page struct {
	cells [pageSize]ir.Value
	set   uint16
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
	if p, i := o.pages[offset>>pageBits], offset&(pageSize-1); p != nil {
		return p.cells[i], p.set>>i&1 != 0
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
	p, i := o.pages[offset>>pageBits], offset&(pageSize-1)
	if p == nil {
		if p = new(page); o.pages == nil {
			o.pages = map[int64]*page{}
		}
		o.pages[offset>>pageBits] = p
	}
	p.cells[i] = v
	p.set |= 1 << i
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
			copy(o.near[start:], p.cells[:])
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
