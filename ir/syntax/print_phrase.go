package syntax

import (
	"strings"

	"quad/ir"
)

// A phrase is how one kind of statement is written: the fields of a tuple, or the single field of a statement.
// Its text has holes for the parts of a [ir.Quad], and an empty field is a blank one.
type phrase []string

// The holes of a phrase.
const (
	holeDst    = "{d}"
	holeA      = "{a}"
	holeB      = "{b}"
	holeC      = "{c}"
	holeTarget = "{L}"
	holeCallee = "{f}"
	holeCount  = "{n}"
	holeArgs   = "{*}"
)

// phraseKey is all of a statement that its phrase depends on: everything but the operands and the target.
type phraseKey struct {
	op, rel             ir.Op
	negated, byRef      bool
	dst, a, b           bool
	args                int // written in the statement itself
	stacked, counted    bool
	lastFirst, sameLine bool
}

func phraseKeyOf(q *ir.Quad) phraseKey {
	k := phraseKey{
		op: q.Op, rel: q.Rel, negated: q.Negated, byRef: q.ByRef,
		dst: q.Dst != ir.NoVar, a: q.A.Kind != ir.Absent, b: q.B.Kind != ir.Absent,
	}
	if l := q.List; l != nil {
		k.args, k.stacked, k.counted = len(l.Args), l.Stacked != 0, l.Stacked > 0
		k.lastFirst, k.sameLine = l.LastFirst && k.stacked, l.SameLine
	}
	return k
}

// statementPhrase is the plain spelling of a statement, for a file that shows none of its own.
func (st *printStyle) statementPhrase(k phraseKey) phrase {
	text := st.actionPhrase(k)
	if k.dst && k.op != ir.Read {
		text = holeDst + st.assign + text
	}
	return phrase{text + st.end}
}

// actionPhrase is a statement without its destination.
func (st *printStyle) actionPhrase(k phraseKey) string {
	switch k.op {
	case ir.Copy:
		return holeA
	case ir.Neg:
		return "minus {a}"
	case ir.Complement:
		return "~{a}"
	case ir.Load:
		return cellPhrase(k)
	case ir.Store:
		return cellPhrase(k) + st.assign + holeC
	case ir.Reserve:
		return "DEC {a} {b}"
	case ir.Goto, ir.If:
		return st.jumpPhrase(k)
	case ir.Call:
		return st.keyword("call") + " " + callPhrase(k)
	case ir.Read:
		return st.keyword("read") + " {d}"
	case ir.Write:
		return st.writePhrase(k)
	case ir.Catch:
		return "} catch() {"
	case ir.Arg:
		if k.byRef {
			return "par {a} REF"
		}
		return st.keyword(st.arg) + " {a}"
	}
	switch {
	case k.op.IsBinary():
		return holeA + st.infix(k.op) + holeB
	case k.a:
		return st.keyword(k.op.String()) + " {a}"
	}
	return st.keyword(k.op.String())
}

func cellPhrase(k phraseKey) string {
	if k.b {
		return "{a}[{b}]"
	}
	return "*{a}"
}

func callPhrase(k phraseKey) string {
	switch {
	case k.counted:
		return "{f}, {n}"
	case k.stacked:
		return holeCallee
	}
	return "{f}({*})"
}

func (st *printStyle) writePhrase(k phraseKey) string {
	switch {
	case k.stacked:
		return st.keyword("call") + " " + callPhrase(k)
	case k.args == 0:
		return st.keyword("write")
	}
	return st.keyword("write") + " {*}"
}

var jumpMnemonics = map[ir.Op]string{ir.Lt: "jl", ir.Le: "jle", ir.Gt: "jg", ir.Ge: "jge", ir.Eq: "je", ir.Ne: "jne"}

func (st *printStyle) jumpPhrase(k phraseKey) string {
	jump, test := st.keyword("goto")+" {L}", holeA
	switch {
	case k.op == ir.Goto && st.mnemonics:
		return "jmp {L}"
	case k.op == ir.Goto:
		return jump
	case k.b && st.mnemonics && !k.negated:
		return jumpMnemonics[k.rel] + " {a}" + st.comma + holeB + st.comma + holeTarget
	case k.b:
		test += st.infix(k.rel) + holeB
	}
	if k.negated {
		return st.keyword("ifFalse") + " " + test + " " + jump
	}
	return st.keyword("if") + " " + test + " " + jump
}

// tuplePhrase is the plain spelling of a tuple, for a file that shows none of its own.
func (st *printStyle) tuplePhrase(k phraseKey) phrase {
	present := func(hole string, has bool) string {
		if has {
			return hole
		}
		return ""
	}
	word, a, b, result := k.op.String(), present(holeA, k.a), present(holeB, k.b), present(holeDst, k.dst)
	switch k.op {
	case ir.Copy:
		word = strings.TrimSpace(st.assign)
	case ir.Load:
		if !k.b {
			word, a = strings.TrimSpace(st.assign), cellPhrase(k)
		}
	case ir.Store:
		word, a, b, result = strings.TrimSpace(st.assign), holeC, "", cellPhrase(k)
	case ir.Goto, ir.If:
		word, result = tupleJump(k), holeTarget
	case ir.Arg:
		if word = st.arg; k.byRef {
			word, b = "par", "REF"
		}
	case ir.Read:
		a, result = holeDst, ""
	case ir.Call, ir.Write:
		if a = holeArgs; k.op == ir.Call || k.stacked {
			word, a, b = "call", holeCallee, present(holeCount, k.counted || !k.stacked)
		}
	}
	return phrase{word, a, b, result}
}

func tupleJump(k phraseKey) string {
	switch {
	case k.op == ir.Goto:
		return "j"
	case k.b && k.negated:
		return "jn" + k.rel.String()
	case k.b:
		return "j" + k.rel.String()
	case k.negated:
		return "jz"
	}
	return "jnz"
}
