package interp

import (
	"maps"
	"slices"
	"unsafe"

	"quad/ir"
)

// Checkpoint is a stopped run, but for its input and output. It shares its memory with the run
// and with other checkpoints, as far as that does not change.
type Checkpoint struct {
	result Result
	state  State
	frames []frame
	pushed []argument
	entry  int
	counts [][]int64 // of each instruction of each procedure
}

// Save keeps the run as it is now.
func (m *Machine) Save() *Checkpoint {
	m.state.share()
	c := Checkpoint{result: *m.result, state: *m.state, frames: m.frames, pushed: m.pushed, entry: m.entry}.clone()
	c.counts = make([][]int64, len(m.codes))
	for proc, code := range m.codes {
		if code != nil {
			c.counts[proc] = make([]int64, len(code.instrs))
			for i := range code.instrs {
				c.counts[proc][i] = code.instrs[i].count
			}
		}
	}
	return c
}

// Restore puts the run back as it was saved, any number of times.
func (m *Machine) Restore(saved *Checkpoint) {
	*m.state, m.frames = State{}, nil // garbage, which need not wait for the copy
	c := saved.clone()
	*m.result, *m.state, m.frames, m.pushed, m.entry = c.result, c.state, c.frames, c.pushed, c.entry
	for proc, code := range m.codes {
		for i := 0; code != nil && i < len(code.instrs); i++ {
			code.instrs[i].count = 0
		}
		for i, count := range saved.counts[proc] {
			code.instrs[i].count = count
		}
	}
}

// clone copies all but the objects.
func (c Checkpoint) clone() *Checkpoint {
	s := &c.state
	c.frames, c.pushed = slices.Clone(c.frames), slices.Clone(c.pushed)
	s.registers, s.objects, s.released = slices.Clone(s.registers), slices.Clone(s.objects), slices.Clone(s.released)
	s.foreign, s.joined = maps.Clone(s.foreign), slices.Clip(s.joined)
	total := 0
	for i := range c.frames {
		total += len(c.frames[i].registers)
	}
	registers := make([]ir.Value, 0, total) // one allocation, however deep the stack
	for i := range c.frames {
		f, start := &c.frames[i], len(registers)
		registers = append(registers, f.registers...)
		f.registers, f.objects = slices.Clip(registers[start:]), slices.Clone(f.objects)
		if f.code.index == 0 {
			s.registers = f.registers
		}
	}
	return &c
}

// Beyond measures roughly what a checkpoint holds and another does not: its bytes, and the frames, objects and pages that they are in.
func (c *Checkpoint) Beyond(other *Checkpoint) (bytes, pieces int64) {
	pieces = int64(len(c.frames))
	bytes = bytesOf(c.frames) + bytesOf(c.pushed) + bytesOf(c.counts) + bytesOf(c.state.objects) + bytesOf(c.state.released)
	for i := range c.frames {
		bytes += bytesOf(c.frames[i].registers) + bytesOf(c.frames[i].objects)
	}
	for _, counts := range c.counts {
		bytes += bytesOf(counts)
	}
	for id, o := range c.state.objects {
		twin := freed
		if id < len(other.state.objects) {
			twin = other.state.objects[id]
		}
		if o != twin {
			bytes, pieces = bytes+o.bytesBeyond(twin), pieces+1
			if o.far != nil {
				pieces += int64(len(o.pages) / 2) // a page is one allocation, and an object two
			}
		}
	}
	return bytes, pieces
}

func (o *object) bytesBeyond(other *object) int64 {
	n := int64(unsafe.Sizeof(*o))
	if unsafe.SliceData(o.near) != unsafe.SliceData(other.near) {
		n += bytesOf(o.near)
	}
	if o.far == nil {
		return n
	}
	for i, s := range o.slabs {
		if other.far == nil || i >= len(other.slabs) || s != other.slabs[i] {
			n += s.low.bytes() + s.high.bytes() + s.object.bytes() + s.kind.bytes()
		}
	}
	// To compare the pages would take longer than to copy their map, so they all count.
	return n + bytesOf(o.slabs) + int64(len(o.pages))*int64(unsafe.Sizeof(page{}))
}

func bytesOf[T any](items []T) int64 { return int64(len(items)) * int64(unsafe.Sizeof(items[0])) }
