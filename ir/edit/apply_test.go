package edit

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"quad/ir"
	"quad/ir/syntax"
)

// changer is a batch on one procedure, with short ways to name its parts.
type changer struct{ *Batch }

func (c changer) v(name string) ir.Var {
	return ir.Var(slices.IndexFunc(c.proc.Vars, func(v ir.Variable) bool { return v.Name == name }))
}

func (c changer) name(name string) ir.Operand { return ir.Name(c.v(name)) }

func (c changer) set(dst ir.Var, a ir.Operand) ir.Quad { return ir.Quad{Op: ir.Copy, Dst: dst, A: a} }

func (c changer) alter(s ir.Stmt, how func(q *ir.Quad)) {
	q := c.Quad(s)
	how(&q)
	c.Replace(s, q)
}

func deleting(stmts ...ir.Stmt) func(changer) {
	return func(c changer) {
		for _, s := range stmts {
			c.Delete(s)
		}
	}
}

// hoisting moves a statement in front of another.
func hoisting(s, header ir.Stmt) func(changer) { return func(c changer) { c.Move(s, Ahead(header)) } }

// inserting puts "new := 7" at a place.
func inserting(at Place) func(changer) {
	return func(c changer) { c.Insert(at, c.set(c.NewVar("", ir.Undeclared), ir.IntConst(7))) }
}

type textCase struct {
	name, before string
	proc         int
	change       func(changer)
	after        string
}

func runCases(t *testing.T, cases []textCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			f := syntax.Parse(c.before, syntax.Options{})
			if f.HasErrors() {
				t.Fatal(f.Problems())
			}
			b := NewBatch(f.Program().Procedures[c.proc])
			c.change(changer{b})
			result, err := Apply(f, b)
			if diff := cmp.Diff(c.after, f.Edit(result.Edits...).Text()); diff != "" {
				t.Errorf("(-want +got):\n%s\n%s", diff, refusal(result, err))
			}
		})
	}
}

func lines(text ...string) string { return strings.Join(text, "\n") + "\n" }

func TestTheSlidesDotProduct(t *testing.T) {
	runCases(t, []textCase{{
		"reduced",
		lines("(1) P:=0", "(2) I:=1", "(3) T1:=4*I", "(4) T2:=addr(A)-4", "(5) T3:=T2[T1]", "(6) T4:=4*I", "(7) T5:=addr(B)-4",
			"(8) T6:=T5[T4]", "(9) T7:=T3*T6", "(10) P:=P+T7", "(11) I:=I+1", "(12) if I<=20 goto(3)"),
		0, func(c changer) {
			c.Replace(5, c.set(c.v("T4"), c.name("T1")))
			for _, s := range []ir.Stmt{3, 6, 2} {
				c.Move(s, Ahead(2))
			}
			c.InsertLike(After(10), ir.Quad{Op: ir.Add, Dst: c.v("T1"), A: c.name("T1"), B: ir.IntConst(4)}, 2)
		},
		lines("(1) P:=0", "(2) I:=1", "(4) T2:=addr(A)-4", "(7) T5:=addr(B)-4", "(3) T1:=4*I", "(5) T3:=T2[T1]", "(6) T4:=T1",
			"(8) T6:=T5[T4]", "(9) T7:=T3*T6", "(10) P:=P+T7", "(11) I:=I+1", "(3') T1:=T1+4", "(12) if I<=20 goto(5)"),
	}})
}

func TestMargins(t *testing.T) {
	runCases(t, []textCase{
		{"a deleted statement leaves its comment", "x = 1\n  y = 2 // two\nz = 3\n", 0, deleting(1), "x = 1\n  // two\nz = 3\n"},
		{"a moved one takes it along", "x = 1\ny = 2 # two\n", 0, hoisting(1, 0), "y = 2 # two\nx = 1\n"},
		{"a new one has none", "\tx = 1; // one\n", 0, inserting(After(0)), "\tx = 1; // one\n\tt1 = 7;\n"},
		{"CRLF", "x = 1\r\ny = 2\r\n", 0, inserting(After(0)), "x = 1\r\nt1 = 7\r\ny = 2\r\n"},
		{"mixed line ends", "x = 1\ny = 2\r\nz = 3\rw = 4\n", 0, deleting(1), "x = 1\nz = 3\rw = 4\n"},
		{"no final line end, deleting", "x = 1\ny = 2", 0, deleting(1), "x = 1"},
		{"no final line end, adding", "x = 1\ny = 2", 0, inserting(After(1)), "x = 1\ny = 2\nt1 = 7"},
		{"no final line end, moving", "x = 1\ny = 2", 0, hoisting(1, 0), "y = 2\nx = 1"},
		{"a tag goes with its statement", "x = 1 [line 4]\ny = 2 [line 5]\n", 0, deleting(0), "y = 2 [line 5]\n"},
		{"a comment after a tag stays", "x = 1 [line 4] // why\ny = 2\n", 0, deleting(0), "// why\ny = 2\n"},
		{"the byte order mark stays first", "\uFEFFx = 1\ny = 2\n", 0, hoisting(1, 0), "\uFEFFy = 2\nx = 1\n"},
		{"bytes that are no UTF-8", "x = 1 // \xb5\xc4\ny = 2\n", 0, deleting(0), "// \xb5\xc4\ny = 2\n"},
		{
			"comments stay in their column", "x = a + b    // sum\n", 0,
			func(c changer) { c.Replace(0, c.set(c.v("x"), ir.IntConst(100))) }, "x = 100      // sum\n",
		},
		{
			"a comment is not made a divisor", "x = a + b // b\n", 0,
			func(c changer) {
				c.Replace(0, c.set(c.v("x"), c.name("a")))
				c.Insert(After(0), c.set(c.v("b"), c.name("a")))
			},
			"// b\nx = a\nb = a\n",
		},
		{
			"a preheader goes above the comment on its loop", lines("i = 0", "// loop", "L:", "  x = 1", "  goto L"), 0, hoisting(1, 1),
			lines("i = 0", "x = 1", "// loop", "L:", "  goto L"),
		},
	})
}

func TestWording(t *testing.T) {
	second := func(name string) func(changer) {
		return func(c changer) { c.alter(0, func(q *ir.Quad) { q.B = c.name(name) }) }
	}
	runCases(t, []textCase{
		{"only the operand changes", "x ：= 0.50  ×b\n", 0, second("x"), "x ：= 0.50  ×x\n"},
		{"a labelled block keeps its brackets", "[x := a + b]^1;\n", 0, second("a"), "[x := a + a]^1;\n"},
		{"and so does a loop's", "while [x < b]^1 do\nod\n", 0, second("x"), "while [x < x]^1 do\nod\n"},
		{"+= holds", "x += y\n", 0, second("x"), "x += x\n"},
		{"incr gives way", "incr(i, i)\nx <- a*b\n", 0, second("a"), "i <- i+a\nx <- a*b\n"},
		{
			"a sign does not run into another", "x:=a<b\n", 0,
			func(c changer) { c.alter(0, func(q *ir.Quad) { q.B = ir.IntConst(-1) }) }, "x:=a< -1\n",
		},
		{
			"an inverted test", "1) IF a≥b GOTO(1)\n", 0,
			func(c changer) { c.alter(0, func(q *ir.Quad) { q.Rel = ir.Lt }) }, "1) IF a<b GOTO(1)\n",
		},
		{
			"the notes' jumps", "L: jg a, b, L\n", 0,
			func(c changer) { c.alter(0, func(q *ir.Quad) { q.Rel = ir.Le }) }, "L: jle a, b, L\n",
		},
		{
			"words in capitals", "(ADD, a, b, x)\n", 0,
			func(c changer) { c.alter(0, func(q *ir.Quad) { q.Op = ir.Mul }) }, "(MUL, a, b, x)\n",
		},
		{
			"a taught word", lines(".op jf L c means ifFalse c goto L", "1 + a b x", "2 := x _ y"), 0,
			func(c changer) { c.Replace(1, ir.Quad{Op: ir.If, Negated: true, A: c.name("x")}) },
			lines(".op jf L c means ifFalse c goto L", "1 + a b x", "2 jf 1 x _"),
		},
		{
			"columns", lines("+     a     b     x", "=     x     -     y"), 0,
			func(c changer) { c.Replace(0, ir.Quad{Op: ir.Neg, Dst: c.v("x"), A: ir.IntConst(100)}) },
			lines("minus 100   -     x", "=     x     -     y"),
		},
		{
			"a Markdown table", lines("| 1 | + | a | b | x |", "| 2 | j | _ | _ | 2 |"), 0, inserting(After(0)),
			lines("| 1 | + | a | b | x |", "| 2 | := | 7 | _ | t1 |", "| 3 | j | _ | _ | 3 |"),
		},
		{
			"NJU", lines("FUNCTION main :", "PARAM v1", "t1 := v1 + #1", "RETURN t1"), 1,
			func(c changer) {
				c.Insert(Ahead(0), ir.Quad{Op: ir.If, Rel: ir.Eq, A: ir.Deref(c.v("v1")), B: ir.IntConst(-1), Target: 1})
				c.Insert(Before(1), c.set(c.NewVar("f.x", ir.IntType), ir.Addr(c.v("t1"))))
			},
			lines("FUNCTION main :", "PARAM v1", "IF *v1 == #-1 GOTO label1", "t1 := v1 + #1", "LABEL label1 :", "f_x := &t1", "RETURN t1"),
		},
	})
}

func TestLabelsAndNumbers(t *testing.T) {
	runCases(t, []textCase{
		{"a label outlives its statement", lines("L1: x = 1", "    y = 2", "    goto L1"), 0, deleting(0), lines("L1:", "    y = 2", "    goto L1")},
		{"it goes with its last jump", lines("L1: x = 1", "    y = 2", "    goto L1"), 0, deleting(2), lines("    x = 1", "    y = 2")},
		{"one that had no jump stays", lines("idle:", "x = 1", "y = 2"), 0, deleting(0), lines("idle:", "y = 2")},
		{"unless that is asked for", lines("idle: // c", "x = 1"), 0, func(c changer) { c.DropUnusedLabels() }, lines("// c", "x = 1")},
		{"it leads what comes before", lines("L1: x = 1", "    goto L1"), 0, inserting(Before(0)), lines("L1: t1 = 7", "    x = 1", "    goto L1")},
		{
			"a new one is like the file's", lines("_L7 :", "x = 1", "goto _L7"), 0, func(c changer) { c.Retarget(1, 1) },
			lines("x = 1", "_L8 :", "goto _L8"),
		},
		{"a jump to a deleted number", lines("1: x = 1", "2: y = 2", "3: goto 1"), 0, deleting(0), lines("2: y = 2", "3: goto 2")},
		{"the number after the last", lines("(1) if a goto (4)", "(2) x = 1", "(3) y = 2"), 0, deleting(2), lines("(1) if a goto (3)", "(2) x = 1")},
		{
			"primes run out", lines("(1) x = 1"), 0,
			func(c changer) {
				for range 4 {
					c.Insert(After(0), c.Quad(0))
				}
			},
			lines("(1) x = 1", "(1') x = 1", "(1'') x = 1", "(1''') x = 1", "(2) x = 1"),
		},
		{
			"tuples are renumbered", lines("100 (j<, a, b, 103)", "101 (:=, 1, , x)", "102 (:=, 2, , y)", "103 (j, , , 104)"), 0, deleting(1),
			lines("100 (j<, a, b, 102)", "101 (:=, 2, , y)", "102 (j, , , 103)"),
		},
		{
			"in every procedure", lines("1: begin_block f _ _", "2: := 1 _ x", "3: end_block f _ _", "4: begin_block main _ _", "5: < a b 6", "6: end_block main _ _"), 1, deleting(0),
			lines("1: begin_block f _ _", "2: end_block f _ _", "3: begin_block main _ _", "4: < a b 5", "5: end_block main _ _"),
		},
		{
			"and so are positions", lines(".first 1", "x = 1", "y = 2", "goto 2"), 0, inserting(Ahead(1)),
			lines(".first 1", "x = 1", "t1 = 7", "y = 2", "goto 3"),
		},
	})
}

func TestStructure(t *testing.T) {
	loop := lines("(wh, _, _, _)", "(<, a, b, t1)", "(do, t1, _, _)", "(=, 1, _, x)", "(we, _, _, _)")
	greek := lines("1: begin_block main _ _", "2: jump _ _ 3", "3: par T_1 RET _", "4: call f _ _", "5: end_block main _ _")
	cs143 := lines("main:", "\tBeginFunc 0 () ;", "\tPushParam n ;", "\tx = LCall f ;", "\tPopParams 4 ;", "\tEndFunc ;")
	runCases(t, []textCase{
		{"markers stay where they can", loop, 0, hoisting(2, 0), lines("(=, 1, _, x)", "(wh, _, _, _)", "(<, a, b, t1)", "(do, t1, _, _)", "(we, _, _, _)")},
		{"and else become jumps", loop, 0, deleting(3), lines("(<, a, b, t1)", "(jz, t1, _, L1)", "(=, 1, _, x)", "(label, _, _, L1)")},
		{"par RET goes with its call", greek, 1, deleting(1), lines("1: begin_block main _ _", "2: jump _ _ 3", "3: end_block main _ _")},
		{
			"and names its result", greek, 1, func(c changer) { c.alter(1, func(q *ir.Quad) { q.Dst = c.NewVar("", 0) }) },
			strings.Replace(greek, "T_1", "T_2", 1),
		},
		{"PopParams goes with its call", cs143, 1, deleting(0, 1), lines("main:", "\tBeginFunc 0 () ;", "\tEndFunc ;")},
		{
			"and follows a new one", cs143, 1, func(c changer) { c.Insert(After(1), c.Quad(0)); c.Insert(After(1), c.Quad(1)) },
			strings.Replace(cs143, "\tEndFunc", "\tPushParam n ;\n\tx = LCall f ;\n\tPopParams 4 ;\n\tEndFunc", 1),
		},
		{
			"a handler goes with its braces", lines("try {", "  x = 1", "} catch() {", "  y = 2", "}", "z = 3"), 0, deleting(1, 2),
			lines("  x = 1", "z = 3"),
		},
		{
			"a procedure goes with a blank line", lines("func f() {", "  return // none", "}", "", "func main() {", "}"), 1,
			func(c changer) { c.DropProcedure() }, lines("  // none", "func main() {", "}"),
		},
		{
			"new names follow the hint in a procedure", lines("func main(f_x) {", "  return", "}"), 1,
			func(c changer) {
				c.Insert(Ahead(0), c.set(c.NewVar("f_x", ir.RealType), ir.Name(c.NewVar("f_y", ir.Undeclared))))
			},
			lines("func main(f_x) {", "  real f_x_2", "  f_x_2 = f_y", "  return", "}"),
		},
		{
			"and are temporaries at the top level", lines("x = _tmp4"), 0,
			func(c changer) { c.Insert(After(0), c.set(c.NewVar("f_x", ir.IntType), c.name("x"))) },
			lines("temp int _tmp5", "x = _tmp4", "_tmp5 = x"),
		},
	})
}

func TestTheRestReadsAsBefore(t *testing.T) {
	halting := lines("(begin_block, f, _, _)", "(end_block, f, _, _)", "(begin_block, g, _, _)", "(halt, _, _, _)", "(end_block, g, _, _)")
	runCases(t, []textCase{
		{"the number mode", lines("t1 := 1", "x = 3 / 2"), 0, deleting(0), lines(".numbers real", "x = 3 / 2")},
		{"an array", lines("t1 = A[0]", "p = A + 4"), 0, deleting(0), lines("array A", "p = A + 4")},
		{"one that procedures share", lines("main:", "t1 = A[0]", "p = A"), 1, deleting(0), lines("array A", "main:", "p = A")},
		{"but not for its address alone", lines("t1 = A[0]", "p = &A"), 0, deleting(0), lines("p = &A")},
		{"a pointer", lines("x = p[0]", "return", "p = 0"), 0, deleting(2), lines("pointer p", "x = p[0]", "return")},
		{"the lone result", lines("t1 = a", "t2 = b"), 0, hoisting(1, 0), lines(".live-out t2", "t2 = b", "t1 = a")},
		{"halt after the last write", lines("x = 1", "halt", "write x"), 0, deleting(2), lines(".live-out", "x = 1", "halt")},
		{"the first position", lines("goto 0", "x = 1", "goto 2"), 0, deleting(0), lines(".first 0", "x = 1", "goto 1")},
		{"a label in a cell", lines("(L1,=,1,,x)", "(,=,2,,y)", "(,jnz,x,,L1)"), 0, deleting(0), lines("(L1,=,2,,y)", "(,jnz,x,,L1)")},
		{
			"a label in a column", lines("label op  arg1 arg2 result", "L1    =   1    -    x", "      =   2    -    y", "      jnz x    -    L1"), 0, deleting(0),
			lines("label op  arg1 arg2 result", "L1    =   2    -    y", "      jnz x    -    L1"),
		},
		{"a cell that is no longer read", lines("t1 = a[0]", "t1 = 2", "write t1"), 0, deleting(2), lines(".cells values", ".live-out", "t1 = a[0]", "t1 = 2")},
		{"code that loses its last jump", lines("1 if a goto 3", "2 return", "3 call f"), 0, deleting(0), lines(".openers headers", "2 return", "3 call f")},
		{
			"a label that is no longer called", lines("x = 1", "f:", "return", "main:", "return", "call f"), 2, deleting(1),
			lines(".procedure f", "x = 1", "f:", "return", "main:", "return"),
		},
		{
			"passing by REF", lines("(begin_block, f, _, _)", "(par, x, REF, _)", "(call, f, _, _)", "(end_block, f, _, _)"), 1, deleting(0, 1),
			lines(".by-ref", "(begin_block, f, _, _)", "(end_block, f, _, _)"),
		},
		{
			"a global that only its assignment made one", lines(".params main", "(=, 1, _, g)", "(pro, main, _, _)", "(out, g, _, _)", "(ep, _, _, _)"), 0, deleting(0),
			lines(".params main", "global g", "(pro, main, _, _)", "(out, g, _, _)", "(ep, _, _, _)"),
		},
		{"where a run starts cannot be said, so nothing changes", halting, 2, deleting(0), halting},
	})
}

func TestANameThatWasLiveIsNotUsedAgain(t *testing.T) {
	f := syntax.Parse(lines(".live-out *", "x = 1", "halt", "t1 = 2"), syntax.Options{})
	for _, change := range []func(changer){deleting(2), inserting(Before(0))} {
		b := NewBatch(f.Program().Procedures[0])
		change(changer{b})
		result, err := Apply(f, b)
		if err != nil {
			t.Fatal(err)
		}
		f = result.File
	}
	if want := lines(".live-out *", "t2 = 7", "x = 1", "halt"); f.Text() != want {
		t.Errorf("got %q, want %q", f.Text(), want)
	}
}
