package syntax

import (
	"slices"
	"strings"

	"quad/ir"
)

// A sharedName is what the whole file says of a name that several procedures may use.
type sharedName struct {
	ir.Variable
	index             int // in the file's names
	indexed, assigned bool
}

// sharedNames are in the order of their names, so that equal sets print alike.
type sharedNames []sharedName

func (names sharedNames) String() string {
	var text strings.Builder
	for _, n := range names {
		text.WriteString(n.Name)
		text.Write([]byte{' ', byte(n.Type), byte(n.Traits)})
	}
	return text.String()
}

// sharedNames finds the globals and, where procedures are open, the names that the top level declares or that some
// procedure indexes. Whether such a name is an array depends on all who share it.
func (l *layout) sharedNames(hasOpen bool) sharedNames {
	found := map[int]*sharedName{}
	add := func(name ref) *sharedName {
		if found[name.index()] == nil {
			found[name.index()] = &sharedName{Variable: ir.Variable{Name: l.names[name.index()]}, index: name.index()}
		}
		return found[name.index()]
	}
	for _, entry := range l.shared {
		if entry.traits.Is(ir.Global) {
			add(entry.a)
		}
	}
	l.eachImpliedGlobal(func(name ref) { add(name).Traits |= ir.Global })
	for _, entry := range l.shared {
		if hasOpen || found[entry.a.index()] != nil {
			n := add(entry.a)
			n.Type, n.Traits = max(n.Type, entry.typ), n.Traits|entry.traits
		}
	}
	if l.census.signs.has(indexingSeen) && (hasOpen || len(found) > 0) {
		l.findSharedArrays(found, add, hasOpen)
	}
	names := make(sharedNames, 0, len(found))
	for _, n := range found {
		if n.indexed && !n.Is(ir.Assigned|ir.Array) {
			if n.assigned {
				n.Traits |= ir.Assigned
			} else {
				n.Traits |= ir.Array
			}
		}
		names = append(names, *n)
	}
	slices.SortFunc(names, func(x, y sharedName) int { return strings.Compare(x.Name, y.Name) })
	return names
}

// eachImpliedGlobal visits what the top level declares or assigns, in a file whose procedures declare their parameters
// but have only markers: such notations have no word for a global.
func (l *layout) eachImpliedGlobal(visit func(ref)) {
	procedures := l.units[1:]
	if slices.ContainsFunc(procedures, func(u unit) bool { return u.opener < byMarker }) ||
		!slices.ContainsFunc(procedures, func(u unit) bool { return u.declares }) {
		return
	}
	for _, entry := range l.shared {
		visit(entry.a)
	}
	for _, r := range l.units[0].runs {
		for p := range l.pieces(r.lines) {
			for _, it := range p.ownItems() {
				if it.dst.names() && it.dst&tempBit == 0 && !l.settings.isTemp(l.names[it.dst.index()]) {
					visit(it.dst)
				}
			}
		}
	}
}

func (l *layout) findSharedArrays(found map[int]*sharedName, add func(ref) *sharedName, hasOpen bool) {
	const global, indexed, assigned = 1, 2, 4
	facts := make([]uint8, len(l.names))
	for index, n := range found {
		if n.Is(ir.Global) {
			facts[index] = global
		}
	}
	hiddenIn := make([]int32, len(l.names)) // the last unit that declared a name of its own
	for i := range l.units {
		u := &l.units[i]
		sharesAll := hasOpen && u.form() != ir.Declared
		shares := func(name ref) bool {
			return name.names() && (i == 0 || hiddenIn[name.index()] != int32(i)) && (facts[name.index()]&global != 0 || sharesAll && name&tempBit == 0)
		}
		l.eachOwnName(u, func(name ref) { hiddenIn[name.index()] = int32(i) })
		for _, r := range u.runs {
			for p := range l.pieces(r.lines) {
				for _, it := range p.ownItems() {
					if shares(it.dst) {
						facts[it.dst.index()] |= assigned
					}
					if it.Flags.Has(Indexed) && it.a.form() == Plain && shares(it.a) && facts[it.a.index()]&indexed == 0 {
						facts[it.a.index()] |= indexed
						add(it.a).indexed = true
					}
				}
			}
		}
	}
	for index, n := range found {
		n.assigned = facts[index]&assigned != 0
	}
}

// eachOwnName visits the parameters and the locals that a procedure declares.
func (l *layout) eachOwnName(u *unit, visit func(ref)) {
	if u.form() != ir.Declared {
		return
	}
	for p := range l.pieces(append([]lines{u.runs[0].lines}, u.displays...)...) {
		for _, i := range p.landmarks {
			switch it := &p.items[i]; {
			case !p.holds(it):
			case it.Kind == Formal:
				visit(it.dst)
			case it.Flags.Has(MayReceive) && u.opener == byFunction && it.a.names():
				visit(it.a)
			case it.Kind != Statement:
				for _, entry := range entriesAfter(p.items, int(i)) {
					if !entry.traits.Is(ir.Global) && entry.a.names() {
						visit(entry.a)
					}
				}
			}
		}
	}
}
