package facts

import (
	"slices"

	"quad/ir"
)

// File is the procedures of one version of a file, for the facts that rest on several.
type File struct {
	Procs []*Proc // as in [ir.Program]

	byName  lazy[map[string]*Proc]
	whole   lazy[*File]
	derived []lazy[any]
}

// NewFile gathers procedures.
func NewFile(procs []*Proc) *File { return &File{Procs: procs, derived: make([]lazy[any], fileSlots)} }

// Callee gives the procedure that a call runs, or nil if the file does not define it.
func (f *File) Callee(call *ir.Quad) *Proc {
	if !call.List.Defined {
		return nil
	}
	return f.byName.get(func() map[string]*Proc {
		byName := make(map[string]*Proc, len(f.Procs))
		for _, p := range f.Procs {
			byName[p.Name] = p
		}
		return byName
	})[call.List.Callee]
}

// Entry gives the procedure that runs after the top level, or nil.
func (f *File) Entry() *Proc {
	program := &ir.Program{Procedures: make([]*ir.Procedure, len(f.Procs))}
	for i, p := range f.Procs {
		program.Procedures[i] = p.Procedure
	}
	if entry := program.Entry(); entry > 0 {
		return f.Procs[entry]
	}
	return nil
}

// AsWhole gives the facts that hold if the file is a whole program, run from its entry and called from nowhere else.
// If then nothing makes or takes in a real, even loads and the results of calls are integers.
func (f *File) AsWhole() *File {
	return f.whole.get(func() *File {
		if !f.runsOnIntegers() {
			return f
		}
		procs := make([]*Proc, len(f.Procs))
		for i, p := range f.Procs {
			procs[i] = p.integers.get(func() *Proc {
				whole := New(p.Procedure)
				whole.OnlyIntegers = true
				p.ownControl()
				whole.Succeed(p)
				return whole
			})
		}
		return NewFile(procs)
	})
}

// runsOnIntegers reports whether the file is a whole program in which no real can arise, though its notation has them.
func (f *File) runsOnIntegers() bool {
	entry := f.Entry()
	if entry == nil || entry.OnlyIntegers || entry.Numbers == ir.Reals || len(f.Procs[0].Quads) > 0 {
		return false
	}
	// Without a main, a procedure that the entry never calls is kept, and can only be meant to be called from outside.
	isLibrary := entry.Name != entry.MainName() && slices.ContainsFunc(f.Procs, func(p *Proc) bool { return !f.Calls(p).Run })
	takesReals := slices.ContainsFunc(entry.Params, func(x ir.Var) bool { return entry.Vars[x].Type != ir.IntType })
	// Even a parameter that is declared int may be given the address of an array, whose cells may hold reals.
	takesReals = takesReals || len(entry.Params) > 0 && slices.ContainsFunc(f.Procs, loadsUnknown)
	return !isLibrary && !takesReals && !slices.ContainsFunc(f.Procs, makesReals)
}

// makesReals reports whether a real or a text may come to be in p, or come in from outside the program.
var makesReals = Derive(func(p *Proc) bool {
	for s := range p.Quads {
		q := &p.Quads[s]
		if q.Op == ir.ToReal || q.Op == ir.Sqrt || q.Op == ir.Read && p.Vars[q.Dst].Type != ir.IntType || q.Op == ir.Call && !q.List.Defined {
			return true
		}
		for slot := range q.Slots() {
			if o := q.Operand(slot); o.Value().Kind == ir.RealKind || o.Kind == ir.TextOperand && q.Op != ir.Write && p.HoldsTexts {
				return true
			}
		}
	}
	return p.Broken || p.Form == ir.Open ||
		slices.ContainsFunc(p.Vars, func(v ir.Variable) bool { return v.Type.IsReal() || v.Is(ir.Global) })
})

// loadsUnknown reports whether p loads from an object that it does not know.
var loadsUnknown = Derive(func(p *Proc) bool {
	for s := range p.End() {
		if q := &p.Quads[s]; (q.Derefs() || q.Op == ir.Load) && p.Reachable(s) && (q.Derefs() || p.Numbering().Location(s).Address.Object() == NoObject) {
			return true
		}
	}
	return false
})
