package interp

import (
	"cmp"
	"math"
	"slices"

	"quad/internal/message"
	"quad/ir"
)

var msgGone = message.New("cell.gone", "it does not exist at this point of the run")

// trapCost is more fuel than a run is ever given, so a breakpoint needs no test of its own in runFast.
const trapCost = 1 << 30

// Cell is where one value of a run is kept: in a register of one frame, or in memory.
type Cell struct {
	Address  ir.Value // of one in memory
	register ir.Var
	depth    int
	proc     int
	serial   uint32 // of its frame or its object
}

// InMemory reports whether the cell has an Address.
func (c Cell) InMemory() bool { return c.register == ir.NoVar }

// Frame gives the statement at which a procedure under way is. The outermost has the depth 0.
func (m *Machine) Frame(depth int) Place {
	f := &m.frames[depth]
	return Place{f.code.index, f.current().stmt}
}

// CellOf gives the cell of a variable of a frame, which for an array is its first.
func (m *Machine) CellOf(depth int, x ir.Var) Cell {
	if f := &m.frames[depth]; inMemory(f.code.proc, x) {
		return m.state.cellAt(f.registers[x])
	}
	return m.register(depth, x)
}

func (m *Machine) register(depth int, x ir.Var) Cell {
	f := &m.frames[depth]
	return Cell{register: x, depth: depth, proc: f.code.index, serial: f.serial}
}

// Element gives the cell a[b].
func (s *State) Element(a, b ir.Value) (Cell, error) {
	address, err := s.index(a, b)
	return s.cellAt(address), err
}

func (s *State) cellAt(address ir.Value) Cell {
	return Cell{Address: address, serial: s.objects[address.Object].serial}
}

func (m *Machine) exists(c Cell) bool {
	if c.InMemory() {
		return int(c.Address.Object) < len(m.state.objects) && m.state.cellAt(c.Address) == c
	}
	return c.depth < len(m.frames) && m.register(c.depth, c.register) == c
}

// Get gives the value in a cell.
func (m *Machine) Get(c Cell) (ir.Value, error) {
	switch {
	case !m.exists(c):
		return ir.Value{}, msgGone.With()
	case c.InMemory():
		return m.state.Load(c.Address)
	}
	return m.frames[c.depth].registers[c.register], nil
}

// Registers gives the variables of a frame that are not in memory, by their [ir.Var]. It is a quick way to read them.
func (m *Machine) Registers(depth int) []ir.Value { return m.frames[depth].registers }

// Set puts a value in a cell that exists.
func (m *Machine) Set(c Cell, v ir.Value) error {
	if c.InMemory() {
		return m.state.Store(c.Address, v)
	}
	m.state.escape(v)
	m.frames[c.depth].registers[c.register] = v
	return nil
}

// Owner gives the name of the local variable that an address points into, or "".
func (m *Machine) Owner(address ir.Value) string {
	above, _ := slices.BinarySearchFunc(m.frames, m.state.cellAt(address).serial, func(f frame, serial uint32) int {
		return cmp.Compare(f.serial, serial)
	})
	if above > 0 {
		f := &m.frames[above-1]
		if i := slices.Index(f.objects, address.Object); i >= 0 {
			return f.code.proc.Vars[f.code.locals[i]].Name
		}
	}
	return ""
}

// Rows says which cells of an address's object are worth a look: all up to its size or its last that is set,
// every fourth where only those are used, and of a sparse object only those that are set.
func (s *State) Rows(address ir.Value) (n int64, offset func(row int64) int64) {
	o := s.objects[address.Object]
	var first, bits, set int64
	last, step := o.size-1, int64(1)
	for i := range o.offsets {
		first, last, bits, set = min(first, i), max(last, i), bits|i, set+1
	}
	if bits != 0 && bits%4 == 0 {
		step = 4
	}
	if o.size == unbounded && uint64(max(last, 0)-first) > uint64(64*set+1024) {
		offsets := s.Offsets(address)
		return set, func(row int64) int64 { return offsets[row] }
	}
	return max(0, last-first+step) / step, func(row int64) int64 { return first + row*step }
}

// Watchpoint is a cell at whose writing [Machine.Advance] stops. To make its frame or its object is to write it too.
type Watchpoint struct {
	Cell
	Written bool // the machine only ever sets it
}

// Trap is a statement before which [Machine.Advance] stops, whenever Springs is true.
type Trap struct {
	Place
	Springs func() bool
	first   *instr
}

func (m *Machine) springs(in *instr) bool {
	for i := range m.traps {
		if t := &m.traps[i]; t.first == in && t.Springs() {
			return true
		}
	}
	return false
}

// Arm makes [Machine.Advance] stop before some statements and after writes to some cells, and at no earlier ones.
func (m *Machine) Arm(traps []Trap, watches []*Watchpoint) {
	m.traps, m.watches = traps, watches
	for proc := range m.codes {
		c := m.code(proc)
		for i := range c.instrs {
			in := &c.instrs[i]
			in.cost = min(in.cost, 1)
			if in.op == opWatchpoint {
				in.op = in.rel
			}
			mayWrite := func(w *Watchpoint) bool {
				if w.InMemory() {
					return in.op == ir.Store || w.serial != 0 && (in.op == ir.Call || in.op == ir.Alloc)
				}
				return w.proc == proc && in.dst == int32(w.register) || in.op == ir.Call && c.sites[in.c].callee == w.proc
			}
			if slices.ContainsFunc(watches, mayWrite) {
				in.op, in.rel = opWatchpoint, in.op
			}
		}
	}
	for i, t := range traps {
		in := m.first(t.Place)
		traps[i].first, in.cost = in, min(in.cost, 1)*trapCost
	}
}

func (m *Machine) stepWatchpoint(f *frame, in instr) error {
	in.op = in.rel
	written, made := m.register(len(m.frames)-1, ir.Var(in.dst)), m.state.made
	if in.op == ir.Store {
		written, _ = m.state.Element(f.registers[in.a], f.registers[in.b]) // step gives the error
	}
	err := m.step(f, &in)
	if in.op != ir.Call { // the result of a call is written by the return
		m.wrote(written)
	}
	for _, w := range m.watches {
		if made < w.serial && w.serial <= m.state.made {
			m.wrote(w.Cell)
		}
	}
	return err
}

func (m *Machine) wrote(c Cell) {
	for _, w := range m.watches {
		// Under Config.Same one cell has two addresses.
		if w.Cell == c || c.InMemory() && w.InMemory() && w.Address.N == c.Address.N && m.exists(w.Cell) &&
			m.state.objects[w.Address.Object] == m.state.objects[c.Address.Object] {
			w.Written, m.floor = true, math.MaxInt
		}
	}
}
