package syntax

import (
	"strings"
	"sync"

	"quad/ir"
)

// An item is what is kept of a line: one for its number, one for each label, one for its body and one for each
// entry of its list. It holds no pointer and no column. Whatever else an editor asks comes from reading the line again.
type item struct {
	Meaning
	role   itemRole
	line   uint8 // in its chunk
	row    uint16
	family Family
	isRow  bool      // the first item of a line that counts where jumps name rows by position
	traits ir.Traits // of an entry that declares
	typ    ir.Type   // likewise, or of a header's result

	// The parts. The target, the name or a label is in c, and the count or the number of entries in a.
	dst, a, b, c ref
}

type itemRole uint8

const (
	bodyItem itemRole = iota
	labelItem
	entryItem
	remarkItem // c is the lone word of a // comment that may be a divisor
	hugeItem   // the line has a whole number past 64 bits
)

// A ref is a part in four bytes: its form, and the index of its name or of its chunk's constant.
type ref uint32

const (
	formMask   = 1<<3 - 1
	tempBit    = 1 << 3 // the name is spelled as a temporary
	indexShift = 4
)

func (r ref) form() Form { return Form(r & formMask) }
func (r ref) index() int { return int(r >> indexShift) }

// names reports whether the part names a variable.
func (r ref) names() bool { return Plain <= r.form() && r.form() <= Pointee }

// A lexicon numbers the names, labels and strings of a file and of the versions edited from it. It only grows,
// so each version keeps the list as it then was; [File.Edit] starts afresh when too much of it may be stale.
type lexicon struct {
	sync.Mutex
	refs  map[string]ref
	names []string
	store strings.Builder // names are copied here, so that they keep no old text alive
	limit int
}

// intern gives a ref without a form.
func (l *lexicon) intern(name string) ref {
	r, ok := l.refs[name]
	if ok {
		return r
	}
	if l.store.Cap()-l.store.Len() < len(name) {
		l.store = strings.Builder{}
		l.store.Grow(max(len(name), min(256+8*len(l.names), 16<<10)))
	}
	l.store.WriteString(name)
	name = l.store.String()[l.store.Len()-len(name):]
	if r = ref(len(l.names)) << indexShift; IsTemporary(name) {
		r |= tempBit
	}
	l.refs[name], l.names = r, append(l.names, name)
	return r
}

// lookup gives the index of a name, or -1 where no version has it.
func (l *lexicon) lookup(name string) int {
	l.Lock()
	defer l.Unlock()
	if r, ok := l.refs[name]; ok {
		return r.index()
	}
	return -1
}
