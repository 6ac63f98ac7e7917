package syntax

import "quad/ir"

// An item is what is kept of a line: one for its number, one for each label, one for its body and one for each
// entry of its list. It holds no pointer and no column. Whatever else an editor asks comes from reading the line again.
type item struct {
	Meaning
	role   itemRole
	line   uint8  // in its chunk
	row    uint16 // the id of its spelling or, if it cannot be read, the index of its chunk's flaw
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

// target gives what a body names if it is a jump, or may be one.
func (it *item) target() ref {
	switch {
	case it.Op.IsJump():
		return it.c
	case it.Flags.Has(MayJump):
		return it.dst
	}
	return 0
}
