package interp

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"

	"quad/internal/message"
	"quad/ir"
)

var (
	msgNoInteger = message.New("input.no-integer", "the input {value} is no integer, as every value of this program must be")
	msgNoRow     = message.New("fault.no-row", "this address was loaded from a cell that holds 0; if it is a row of an array, write a[i][j] or allocate the row")
)

// execute runs until the stack is down to floor, a statement faults, or the next one costs more fuel than is left.
func (m *Machine) execute(fuel int64, floor int) (left int64, err error) {
	for m.floor = floor; err == nil && len(m.frames) > m.floor; {
		f := m.top()
		fuel = m.runFast(f, fuel)
		in := f.current()
		if fuel >= 0 {
			err = m.step(f, in)
			continue
		}
		fuel += int64(in.cost)
		if fuel == 0 || m.springs(in) {
			return fuel, errOutOfFuel
		}
		f.pc, fuel = f.pc-1, fuel+trapCost-1
	}
	return fuel, err
}

// step runs any one instruction.
func (m *Machine) step(f *frame, in *instr) error {
	a, b := f.registers[in.a], f.registers[in.b]
	var v ir.Value
	var err error
	switch in.op {
	case ir.Nop:
		return nil
	case opObserve:
		return m.Observe(m.At())
	case opAssigned:
		m.Assigned(m.At(), a)
		return nil
	case opWatch:
		f.code.watchers[in.c](a, b)
		return nil
	case opWatchpoint:
		return m.stepWatchpoint(f, *in)
	case opBase: // with made-up memory, a 0 says nothing about the program
		if a == ir.Int(0) && m.state.fill == nil {
			return msgNoRow.With()
		}
		return nil
	case ir.If:
		return m.branch(f, in, a, b)
	case ir.Arg:
		m.pushed = append(m.pushed, argument{a, in.flag})
		return m.state.charge(argumentCells)
	case ir.Call:
		return m.call(f, in)
	case ir.Return:
		m.leave(a, in.flag)
		return nil
	case ir.Throw:
		return m.throw()
	case ir.Halt:
		m.halt()
		return nil
	case ir.Invalid:
		if f.code.proc.Quads[in.stmt].Op.IsJump() {
			return errOpen
		}
		return errInvalid
	case ir.Store:
		return m.state.storeAt(a, b, f.registers[in.c])
	case ir.Free:
		return m.state.free(a)
	case ir.Reserve:
		return m.state.reserve(a, b)
	case opConvert:
		v = a
	case ir.Load:
		v, err = m.state.loadAt(a, b)
	case ir.Alloc:
		v, err = m.state.alloc(a)
	case ir.Read:
		v, err = m.read()
	case ir.ReadChar:
		v, err = m.readChar()
	case ir.Write:
		site := &f.code.sites[in.c]
		if err = m.write(f, site); site.format != nil {
			v = ir.Int(int64(len(m.line)))
		}
	default:
		v, err = m.compute(in, a, b)
	}
	if err == nil {
		f.registers[in.dst] = m.numbers.Convert(in.declared, v)
	}
	return err
}

func (m *Machine) compute(in *instr, a, b ir.Value) (ir.Value, error) {
	v, err := ir.Eval(m.numbers, in.op, a, b)
	switch {
	case a.Kind == ir.AddressKind || b.Kind == ir.AddressKind:
		m.result.Uncovered = m.result.Uncovered || v.Kind != ir.AddressKind && showsAddress(in.op, a, b)
	case in.op == ir.Add && err != nil && m.program.Procedures[0].HoldsTexts:
		return m.state.join(a, b)
	case in.flag && err == nil && a.Kind|b.Kind == ir.IntKind && a.N%b.N != 0 && m.result.Uneven == nil:
		m.result.Uneven = new(m.At())
	}
	return v, err
}

// showsAddress reports whether the number that an operation makes of an address depends on where its object lies.
func showsAddress(op ir.Op, a, b ir.Value) bool {
	switch op {
	case ir.Eq, ir.Ne, ir.Not, ir.And, ir.Or:
		return a.Kind == ir.RealKind || b.Kind == ir.RealKind
	case ir.Sub, ir.Lt, ir.Le, ir.Gt, ir.Ge:
		return a.Kind != b.Kind || a.Object != b.Object
	}
	return true
}

func (m *Machine) branch(f *frame, in *instr, a, b ir.Value) error {
	holds := a.True()
	switch {
	case a.Kind == ir.TextKind || b.Kind == ir.TextKind:
		return ir.ErrText
	case in.rel != ir.Nop:
		holds = ir.Compare(m.numbers, in.rel, a, b)
		if (a.Kind == ir.AddressKind || b.Kind == ir.AddressKind) && showsAddress(in.rel, a, b) {
			m.result.Uncovered = true
		}
	}
	if holds != in.flag {
		f.pc = int(in.c)
	}
	return nil
}

func (m *Machine) read() (ir.Value, error) {
	if m.config.Read == nil {
		return ir.Value{}, errNoInput
	}
	v, err := m.config.Read()
	if errors.Is(err, io.EOF) {
		err = errNoInput
	}
	if err == nil && v.Kind == ir.RealKind && m.program.Procedures[0].OnlyIntegers {
		err = msgNoInteger.With(v)
	}
	return m.numbers.Fit(v), err
}

func (m *Machine) readChar() (ir.Value, error) {
	if m.config.ReadChar == nil {
		return ir.Int(-1), nil
	}
	char, err := m.config.ReadChar()
	if errors.Is(err, io.EOF) {
		return ir.Int(-1), nil
	}
	return ir.Int(int64(char)), err
}

func (m *Machine) write(f *frame, s *site) error {
	args, err := m.arguments(f, s)
	if err != nil {
		return err
	}
	m.values = m.values[:0]
	for _, arg := range args {
		m.values = append(m.values, arg.value)
		m.result.Uncovered = m.result.Uncovered || arg.value.Kind == ir.AddressKind
	}
	m.line, err = m.print(m.line[:0], s, m.values)
	if err == nil && m.config.Output != nil {
		_, err = m.config.Output.Write(m.line)
	}
	return err
}

func (m *Machine) print(line []byte, s *site, values []ir.Value) ([]byte, error) {
	switch {
	case s.badFormat != nil:
		return line, s.badFormat
	case s.format != nil:
		return s.format.Append(line, values, m.state.text)
	case len(values) > 1 && values[0].Kind == ir.TextKind:
		if filled, fits := m.fillIn(line, m.state.text(values[0]), values[1:]); fits {
			return filled, nil
		}
	}
	for i, v := range values {
		if i > 0 {
			line = append(line, ' ')
		}
		line = m.state.appendValue(line, v)
	}
	return append(line, '\n'), nil
}

// plainFormat has only the usual conversions, each at the end of a word. In "5% of" and "10%off", the % starts none.
var plainFormat = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([^%]|%%|%[-0-9.l]*[difgsc]\b)*$`)
})

// fillIn prints print "x = %d", x as one line, and reports whether the text is a format for just those values.
func (m *Machine) fillIn(line []byte, text string, values []ir.Value) (_ []byte, fits bool) {
	if !strings.Contains(text, "%") || !plainFormat().MatchString(text) {
		return line, false
	}
	format, err := ir.ParseFormat(strings.TrimSuffix(text, "\n") + "\n")
	if err == nil {
		line, err = format.Append(line, values, m.state.text)
	}
	return line, err == nil
}
