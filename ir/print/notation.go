package print

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"quad/internal/bit"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/dialect"
	"quad/ir/parse"
	"quad/ir/token"
)

// Habits is what a file's lines show of the forms that its compiler has. It is comparable.
type Habits struct {
	Family parse.Family // of most statements
	// Limited says that the file is in one compiler's own forms, so that a rewrite keeps to the tests and
	// the rarer operators that it shows.
	Limited   bool
	Tests     uint8  // a bit for each kind of conditional jump; see [TestBit]
	Operators uint64 // a bit for each operation
	HasFields bool
	TwoLines  bool // a comparison has a line of its own, before its jump
}

// TestBit tells the four kinds of conditional jump apart.
func TestBit(rel ir.Op, negated bool) uint8 { return 1 << (2*bit.Of(rel != ir.Nop) + bit.Of(negated)) }

// RareOperators are those that many compilers lack.
const RareOperators = 1<<ir.Mod | 1<<ir.Shl | 1<<ir.Shr | 1<<ir.BitAnd | 1<<ir.BitOr | 1<<ir.BitXor | 1<<ir.Complement | 1<<ir.Pow

// Reader is a library procedure that the file calls in order to read.
type Reader struct {
	Name string
	Op   ir.Op
}

// Notation is all that decides which statements a file can have. It is the [ir.Notation] of its procedures.
type Notation struct {
	Dialect *dialect.Dialect
	Parser  *parse.Parser
	Choices parse.Choices
	Habits
	Readers []Reader
	Numbers ir.Numbers

	OwnOnly   bool // only the dialect's own patterns are written
	LastFirst bool // every call takes its arguments so
	Real32    bool
	integers  bool

	bare   func() *Printer // follows no file
	latest atomic.Pointer[Printer]
	mutex  sync.RWMutex
	spells map[string]bool
}

// NewNotation completes a notation whose first fields are filled in.
func NewNotation(n *Notation) *Notation {
	d := n.Dialect
	n.OwnOnly, n.LastFirst = d.Value(".rewrites") == "own", d.Value(".arguments") == "last-first"
	n.Real32, n.integers, n.spells = d.Value(".values") == "real32", d.Value(".values") == "integers", map[string]bool{}
	n.bare = sync.OnceValue(func() *Printer {
		return newPrinter(n, map[parse.Family]string{parse.Tuples: "(nop, _, _, _)", parse.Table: "nop _ _ _"}[n.Family])
	})
	return n
}

func (n *Notation) read(line string) *parse.Line { return n.Parser.Read(line, &n.Choices) }

var textbook = sync.OnceValue(func() *Printer {
	d := dialect.Load(dialect.Textbook)
	return NewNotation(&Notation{Dialect: d, Parser: parse.For(d.Grammar), Numbers: ir.Int64}).bare()
})

// Constant gives the value of a number, a character, or a word such as true, and reports whether it is a whole number past 64 bits.
func (n *Notation) Constant(p *ast.Part, text string) (v ir.Value, huge bool) {
	switch {
	case p.Kind == ast.Char:
		c, _ := utf8.DecodeRuneInString(text)
		return ir.Int(int64(c)), false
	case p.Kind == ast.Truth || text[0] > '9':
		text = cmp.Or(n.Dialect.Constants[strings.ToLower(text)], "0")
	case p.Negative:
		text = "-" + text
	}
	if p.Real && token.IsWhole(strings.TrimPrefix(text, "-")) {
		text += ".0"
	}
	v, huge, _ = token.Value(text)
	if n.Real32 && v.Kind == ir.RealKind {
		v = ir.Real(v.Float32())
	}
	return n.Numbers.Fit(v), huge
}

// procedureNames are the variables of a procedure, and past them new temporaries. Nothing else has its real name.
type procedureNames struct{ *ir.Procedure }

// Of gives the names of a procedure, but for its targets.
func Of(p *ir.Procedure) Names { return procedureNames{p} }

func (n procedureNames) Variable(x ir.Var) ir.Variable {
	if int(x) < len(n.Vars) {
		return n.Vars[x]
	}
	return ir.Variable{Name: "t1", Traits: ir.Temp | ir.Assigned}
}
func (procedureNames) Alias(ir.Var) string     { return "" }
func (n procedureNames) Text(index int) string { return n.Texts[index] }
func (procedureNames) Target(ir.Stmt) string   { return "L1" }

// anonymous hides the names of variables, which a trial is not to depend on.
type anonymous struct{ Names }

func (n anonymous) Variable(x ir.Var) ir.Variable {
	v := n.Names.Variable(x)
	v.Name = "v" + strings.Repeat("_", int(x)%8) + "1"
	return v
}
func (anonymous) Text(int) string       { return "text" }
func (anonymous) Alias(ir.Var) string   { return "" }
func (anonymous) Target(ir.Stmt) string { return "L1" }

// Spells reports whether q can be written as one statement that reads back as q, and that the notation allows.
func (n *Notation) Spells(p *ir.Procedure, q *ir.Quad) bool {
	return n.keepsItsBase(p, q) && n.Allows(q, procedureNames{p})
}

// keepsItsBase reports whether the base of an access stays what it is: to index a name that nothing assigns makes an array of it.
func (n *Notation) keepsItsBase(p *ir.Procedure, q *ir.Quad) bool {
	if q.Op != ir.Load && q.Op != ir.Store || q.B.Kind == ir.Absent || q.A.Kind != ir.NameOperand {
		return true
	}
	x := q.A.Var()
	return int(x) >= len(p.Vars) || p.Vars[x].Is(ir.Assigned|ir.Param) || p.Shared(x) || n.Dialect.Value(".arrays") == "declared"
}

// Allows reports whether the notation has a line for a statement.
func (n *Notation) Allows(q *ir.Quad, names Names) bool {
	if q.Op == ir.Invalid || q.Op == ir.Catch || q.Dst != ir.NoVar && names.Variable(q.Dst).Is(ir.Array) {
		return false
	}
	for slot := range q.Slots() {
		if !n.allowsOperand(q, slot, names) {
			return false
		}
	}
	switch {
	case n.Limited && q.Op == ir.If && n.Tests != 0:
		if n.Tests&TestBit(q.Rel, q.Negated) == 0 || n.TwoLines && q.Rel != ir.Nop {
			return n.Tests&TestBit(q.Rel, q.Negated) != 0
		}
	case n.Limited && (RareOperators&^n.Operators)&(1<<q.Op) != 0:
		return false
	}
	if n.Family == parse.Statements && !n.OwnOnly {
		return true
	}
	return n.tries(&Statement{Quad: *q, Names: anonymous{names}}) || q.Op == ir.If && n.TwoWay(q, names)
}

// TwoWay reports whether a conditional jump can only be written with both its targets.
func (n *Notation) TwoWay(q *ir.Quad, names Names) bool {
	s := &Statement{Quad: *q, Names: anonymous{names}}
	if !n.OwnOnly || n.tries(s) {
		return false
	}
	s.Else = "L2"
	return n.tries(s)
}

func (n *Notation) allowsOperand(q *ir.Quad, slot int, names Names) bool {
	switch o := q.Operand(slot); o.Kind {
	case ir.ConstOperand:
		v := o.Value()
		if isIndex := slot == 1 && (q.Op == ir.Load || q.Op == ir.Store); n.HasFields && v.Kind == ir.IntKind && v.N >= leastOffset/2 && (!isIndex || n.FieldName(o) == "") {
			return false // the offset of a field is no number that the author wrote
		}
		return v.Finite() && n.Numbers.Fit(v) == v && (v.Kind == ir.IntKind || !n.integers && (!n.Real32 || v.IsReal32()))
	case ir.DerefOperand:
		return n.OwnOnly && q.Op != ir.Copy && !names.Variable(o.Var()).Is(ir.Array)
	case ir.NameOperand:
		return !names.Variable(o.Var()).Is(ir.Array)
	}
	return true
}

// tries writes a statement by the patterns alone, once for each kind.
func (n *Notation) tries(s *Statement) bool {
	var buffer [64]byte
	key := phrase{n, s}.key(buffer[:0])
	n.mutex.RLock()
	can, known := n.spells[string(key)]
	n.mutex.RUnlock()
	if known {
		return can
	}
	lines := n.bare().Lines(s, Margins{})
	can = lines != nil && (n.Family == parse.Statements || lines[0].Row != nil || !lines[0].Rule.Textbook())
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.spells[string(key)] = can
	return can
}

// TruthFormat gives the format of a write that has a variable of a type that prints as true or false, or "".
func TruthFormat(q *ir.Quad, variable func(ir.Var) ir.Variable, d *dialect.Dialect) string {
	conversions := make([]string, q.Slots())
	for slot := range conversions {
		conversions[slot] = "%V"
		if x := q.Operand(slot).Reads(); x != ir.NoVar && d.Types[TypeName(variable(x).OwnType)].Boolean {
			conversions[slot] = "%B"
		}
	}
	if !slices.Contains(conversions, "%B") {
		return ""
	}
	return strings.Join(conversions, " ") + "\n"
}

// A registry numbers the few texts that a quadruple has no room for. The numbers hold for every file.
type registry struct {
	sync.RWMutex
	texts map[int64]string
}

var types, fields registry

// mostTexts bounds a registry, which is never emptied.
const mostTexts = 50_000

func (r *registry) text(number int64) string {
	r.RLock()
	defer r.RUnlock()
	return r.texts[number]
}

// number gives a text the first free number from its hash on, so that it seldom depends on what else was read.
func (r *registry) number(text string, least, count int64) int64 {
	hash := fnv.New32a()
	hash.Write([]byte(text))
	r.Lock()
	defer r.Unlock()
	if r.texts == nil {
		r.texts = map[int64]string{}
	}
	for n := int64(hash.Sum32()); ; n++ {
		number := least + n%count
		if r.texts[number] == "" && len(r.texts) < mostTexts {
			r.texts[number] = strings.Clone(text)
		}
		if r.texts[number] == text || r.texts[number] == "" {
			return number
		}
	}
}

// TypeNumber gives the [ir.Variable.OwnType] for the name of a type.
func TypeNumber(name string) uint16 {
	if name == "" {
		return 0
	}
	return uint16(types.number(name, 1, 1<<16-1))
}

// TypeName is the inverse of [TypeNumber].
func TypeName(number uint16) string {
	if number == 0 {
		return ""
	}
	return types.text(int64(number))
}

// The offsets of fields fit 32 bits.
const leastOffset, offsets = ir.FirstField, 1 << 29

// FieldOffset gives the offset of a field: p.f is the cell p[offset]. No file says how its records are laid out,
// and all that matters is that different fields are different cells.
func FieldOffset(field string) ir.Value { return ir.Int(fields.number(field, leastOffset, offsets)) }

// FieldName gives the field whose offset an operand is, or "".
func (*Notation) FieldName(o ir.Operand) string {
	if v := o.Value(); o.Kind == ir.ConstOperand && v.Kind == ir.IntKind && v.N >= leastOffset {
		return fields.text(v.N)
	}
	return ""
}
