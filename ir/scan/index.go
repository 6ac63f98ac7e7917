package scan

// index finds the ref of a name. Compilers count their names up, so those that differ only in a last digit share
// an entry. Nearly all keys are then short, and as numbers they are quicker to find.
type index struct {
	short   map[uint64]uint32 // of each stem, its place in entries
	long    map[string]uint32
	entries []entry // the first is always empty
}

// entry has the ref, from 1, of the name with each last digit, and of that without one.
type entry [11]Ref

func newIndex() index { return index{map[uint64]uint32{}, map[string]uint32{}, make([]entry, 1)} }

// locate gives the entry of a name, or 0, and its place there.
func (x *index) locate(name string) (entry uint32, digit uint8) {
	stem, digit := cutDigit(name)
	if key, short := packed(stem); short {
		return x.short[key], digit
	}
	return x.long[stem], digit
}

func (x *index) find(name string) (ref Ref, known bool) {
	at, digit := x.locate(name)
	return x.entries[at][digit] - 1, x.entries[at][digit] != 0
}

func (x *index) put(name string, ref Ref) {
	at, digit := x.locate(name)
	if at == 0 {
		at, x.entries = uint32(len(x.entries)), append(x.entries, entry{})
		stem, _ := cutDigit(name)
		if key, short := packed(stem); short {
			x.short[key] = at
		} else {
			x.long[stem] = at
		}
	}
	x.entries[at][digit] = ref + 1
}

// cutDigit takes the last digit off a name, and gives 10 if there is none.
func cutDigit(name string) (stem string, digit uint8) {
	if last := len(name) - 1; last >= 0 && name[last]-'0' < 10 {
		return name[:last], name[last] - '0'
	}
	return name, 10
}

// packed gives the bytes of a short name behind its length.
func packed(name string) (key uint64, short bool) {
	key = uint64(len(name))
	for i := range min(len(name), 7) {
		key = key<<8 | uint64(name[i])
	}
	return key, len(name) <= 7
}
