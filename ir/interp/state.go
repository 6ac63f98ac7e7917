package interp

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"quad/ir"
)

// State is the memory of a run and its named variables: those of the top level, and the shared ones.
// A name that the program lacks is an object like any other, so two programs can be given the same input.
type State struct {
	layout    *layout
	registers []ir.Value // of the top level
	objects   []*object
	released  []int32
	aliases   []int32          // the objects that Config.Same gave a second name
	foreign   map[string]int32 // the objects of names that the layout has no object for
	joined    []string         // the texts that + has made
	fill      func(name string, offset int64) ir.Value

	cells, maxCells int64
	made            uint32
}

func newState(l *layout, maxCells int64, fill func(string, int64) ir.Value) *State {
	s := &State{layout: l, fill: fill, maxCells: maxCells, objects: make([]*object, len(l.objects), len(l.objects)+4)}
	objects := make([]object, len(l.objects))
	for id, name := range l.objects {
		objects[id] = object{name: name, size: unbounded, filled: fill != nil}
		s.objects[id] = &objects[id]
	}
	return s
}

// Address gives the address of the object with a name, and makes the object if there is none.
func (s *State) Address(name string) ir.Value {
	if name == Plain {
		return ir.Int(0)
	}
	id := s.layout.names[name].object
	if id == 0 {
		id = s.foreign[name]
	}
	if id == 0 {
		if s.foreign == nil {
			s.foreign = map[string]int32{}
		}
		id = int32(len(s.objects))
		s.foreign[name] = id
		s.objects = append(s.objects, &object{name: name, size: unbounded, filled: s.fill != nil})
	}
	return ir.Value{Kind: ir.AddressKind, Object: id}
}

// Variable gives the value of a named variable.
func (s *State) Variable(name string) ir.Value {
	if x := s.layout.names[name].register; x != ir.NoVar {
		return s.registers[x]
	}
	v, _ := s.Load(s.Address(name)) // an empty object has no value
	return v
}

// SetVariable assigns to a named variable.
func (s *State) SetVariable(name string, v ir.Value) error {
	h := s.layout.names[name]
	v = s.layout.numbers.Convert(h.declared, v)
	if h.register == ir.NoVar {
		return s.Store(s.Address(name), v)
	}
	s.escape(v)
	s.registers[h.register] = v
	return nil
}

// Names lists the named variables and objects in the order of the text, and then those that only the input names.
func (s *State) Names() []string {
	return slices.Concat(s.layout.order, slices.Sorted(maps.Keys(s.foreign)), []string{Plain})
}

// Traits gives what all the procedures that have a name say of it. It is false for a name that the program lacks.
func (s *State) Traits(name string) (traits ir.Traits, known bool) {
	h, known := s.layout.names[name]
	return h.traits, known
}

// Cells is the memory that the run holds, as its limit counts it.
func (s *State) Cells() int64 { return s.cells }

// Name gives the name of the object that an address points into, or "" if it has none.
func (s *State) Name(address ir.Value) string { return s.objects[address.Object].name }

// Freed reports whether an address points into an object that was freed.
func (s *State) Freed(address ir.Value) bool { return s.objects[address.Object] == freed }

// Offsets lists in order the cells of an address's object that may differ from cells never set.
func (s *State) Offsets(address ir.Value) []int64 {
	return slices.Sorted(s.objects[address.Object].offsets)
}

// Show gives a value for people: text in quotes, and an address as its object and offset, as in &A-4.
func (s *State) Show(v ir.Value) string {
	switch {
	case v.Kind == ir.TextKind:
		return strconv.Quote(s.text(v))
	case v.Kind != ir.AddressKind:
		return v.String()
	case s.Name(v) == "":
		return Datum{ir.Int(v.N), fmt.Sprintf("object%d", v.Object)}.String()
	}
	return Datum{ir.Int(v.N), s.Name(v)}.String()
}

// text gives the string of a text value, which holds its procedure and its index there.
// Those that were joined count as of a procedure after the last.
func (s *State) text(v ir.Value) string {
	if v.N &^= ir.AsNumber; int(v.Object) == len(s.layout.all) {
		return s.joined[v.N]
	}
	return s.layout.all[v.Object].Texts[v.N]
}

// join makes one text of two values, as write prints each. It takes a cell for every byte.
func (s *State) join(a, b ir.Value) (ir.Value, error) {
	if a.Kind == ir.TextKind && a.N&ir.AsNumber != 0 || b.Kind == ir.TextKind && b.N&ir.AsNumber != 0 {
		return ir.Value{}, ir.ErrTextAsNumber
	}
	text := s.appendValue(s.appendValue(nil, a), b)
	if err := s.charge(int64(len(text)) + 1); err != nil {
		return ir.Value{}, err
	}
	s.joined = append(s.joined, string(text))
	return ir.Value{Kind: ir.TextKind, Object: int32(len(s.layout.all)), N: int64(len(s.joined) - 1)}, nil
}

// appendValue prints a value as write does.
func (s *State) appendValue(line []byte, v ir.Value) []byte {
	switch v.Kind {
	case ir.IntKind:
		return strconv.AppendInt(line, v.N, 10)
	case ir.TextKind:
		return append(line, s.text(v)...)
	}
	return append(line, v.String()...)
}

func (s *State) resolve(d Datum) ir.Value {
	v := s.layout.numbers.Fit(d.Number)
	if d.Object == "" {
		return v
	}
	address := s.Address(d.Object)
	address.N = v.N
	return address
}

func (s *State) apply(setting Setting) error {
	if setting.Step == 0 {
		return s.SetVariable(setting.Name, s.resolve(setting.Values[0]))
	}
	address := s.Address(setting.Name)
	if h, known := s.layout.names[setting.Name]; known && !h.traits.Is(ir.Array|ir.Addressed) {
		address = s.Address(Plain + setting.Name) // a list for a plain variable makes it a pointer
		if err := s.SetVariable(setting.Name, address); err != nil {
			return err
		}
	}
	for i, d := range setting.Values {
		address.N = setting.Start + int64(i)*setting.Step
		if err := s.Store(address, s.resolve(d)); err != nil {
			return err
		}
	}
	return nil
}
