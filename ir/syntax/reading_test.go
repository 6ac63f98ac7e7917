package syntax_test

import (
	"slices"
	"strings"
	"testing"

	"quad/ir"
	"quad/ir/fix"
	"quad/ir/syntax"
)

func lines(text string) string { return strings.ReplaceAll(text, " ¦ ", "\n") }

// Each of these has a default reading that is not what its author meant.
func TestWhatIsReadWithoutAQuestion(t *testing.T) {
	for _, c := range []struct{ text, input, want string }{
		{".op sys write a means write a ¦ .op sys read a means read a ¦ (sys, read, x, _) ¦ (*, x, 2, y) ¦ (sys, write, y, _)", "4", "8"},
		{"Block 1 ¦ 1: x = 2 ¦ Block 2 ¦ 2: x = x * x ¦ 3: if x < 9 goto 2 ¦ Basic block 3: ¦ 4: write x", "", "16"},
		{"[x := 1]^1 ¦ [x := x * 3]^2 ¦ if [x < 5]^3 goto 2 ¦ write x", "", "9"},
		{"x = 0 ¦ scanf(x) ¦ t1 = x + 1 ¦ printf(t1)", "4", "5"},
		{`scanf("%d %d", &a, &b) ¦ t1 = a * b ¦ printf("%d!\n", t1) ¦ putchar(65)`, "4 5", "20!\nA"},
		{"a = read ¦ b = read ¦ t1 = a - b ¦ write t1", "7 2", "5"},
		{"a = input ¦ b = _ReadInteger ¦ t1 = a - b ¦ write t1", "7 2", "5"},
		{"func f ¦ a = popparam ¦ return a ¦ endfunc ¦ main: ¦ param 3 ¦ x = call f, 1 ¦ write x", "", "3"},
		{"func set(this, v) ¦ this.x = v ¦ return ¦ endfunc ¦ main: ¦ p = alloc 8 ¦ call set(p, 6) ¦ write p->x", "", "6"},
		{"var T0 ¦ f_set: ¦ T0 = 5 ¦ return ¦ main: ¦ call f_set ¦ write T0", "", "5"},
		{"unit, f, -, - ¦ +, 1, 2, $1 ¦ :=, $1, -, $$ ¦ endu, f, -, - ¦ unit, main, -, - ¦ par, $2, RET, - ¦ call, -, -, f ¦ out, $2, -, - ¦ endu, main, -, -", "", "3"},
		{".op par x cp means param x ¦ .params f a ¦ begin_block f _ _ ¦ retv a _ _ ¦ end_block f _ _ ¦ begin_block main _ _ ¦ par 4 cp _ ¦ par T_1 RET _ ¦ call f _ _ ¦ out T_1 _ _ ¦ end_block main _ _", "", "4"},
		{".arguments last-first ¦ func f(a, b) { ¦ t1 = a - b ¦ return t1 ¦ } ¦ param 2 ¦ param 7 ¦ x = call f, 2 ¦ write x", "", "5"},
		{"①t := 1 + 2 ¦ ②x := t * 2 ¦ ③if x < 7 goto ⑤ ¦ ④x := 0 ¦ ⑤write x", "", "6"},
		{"x := 3 ** 2 ¦ y := 2 ↑ 3 ¦ z := sqrt(16) ¦ write x, y, z", "", "9 8 4"},
		{"x = 1 + 64 >> 1 + 2 ¦ y = 1 + 1 << 1 + 2 ¦ z = 2 + 3 * 4 - 8 % 5 ¦ w = 1 | 6 & 12 >> 1 ¦ write x, y, z, w", "", "8 16 11 7"},
		{"write 1 ¦ goto 103 ¦ write 2", "", "1"},
		{"x = 6 & 3 ¦ y = x ^ 3 ¦ write y", "", "1"},
		{"c = 'a' ¦ d = c + 1 ¦ putchar(d)", "", "b"},
		{"FUNCTION main : ¦ READ n ¦ true := n * #2 ¦ WRITE true ¦ RETURN #0", "5", "10"},
		{"assign x true ¦ if_eq x true 4 ¦ assign x 7 ¦ write x ¦ assign y 1 ¦ .first 1", "", "1"},
		{"a[0] = 2 ¦ b[1] = 3 ¦ x = a[0] + b[1] ¦ p = &y ¦ *p = a[0] ¦ t = (x < y) ¦ write x, y, t", "", "5 2 0"},
		{"read a ¦ L: if a == 0 || 6 / a > 2 goto A else goto B ¦ A: write 1 ¦ B: write 2", "0", "1\n2"},
		{"Greatest common divisor ¦ Name: Ada ¦ x = 6 ¦ write x ¦ Symbol table ¦ x int 4", "", "6"},
		{"add: ¦ t1 = a + b ¦ return t1 ¦ twice: ¦ t2 = a + a ¦ return t2 ¦ main: ¦ write 1 ¦ return", "", "1"},
		{".library twice(a) means return a + a ¦ x = twice(4) ¦ write x", "", "8"},
		{"x = 1 ¦ write x ¦ Symbol table ¦ x int 4 ¦ x = 2 ¦ write x", "", "1\n2"},
		{"op arg2 arg1 result ¦ - 2 7 x ¦ write x", "", "5"},
		{"Output Quadruples ¦ (write, 1, _, _)", "", "1"},
		{"x = 4 ¦ readln(x) ¦ write x", "5", "5"},
		{".line abs {x} means if x >= 0 goto L1; x := -x; L1: ¦ a = -2 ¦ b = 3 ¦ abs a ¦ abs b ¦ write a, b", "", "2 3"},
		{`x = 0 ¦ param "%c %d" ¦ param &c ¦ param x ¦ call scanf, 3 ¦ param "%d" ¦ param y ¦ call scanf, 2 ¦ write x, c, y`, "a4 5", "4 97 5"},
		{`x = input("n? ") ¦ param "m? " ¦ y = call input, 1 ¦ write x, y`, "4 5", "n? m? 4 5"},
		{"a = ... ¦ b = … ¦ t1 = a - b ¦ ... = t1", "7 2", "5"},
		{".row-length 3 ¦ int a[2][3] ¦ a[1, 2] = 7 ¦ a[2][1] = 8 ¦ x = a[1][2] ¦ write x, a[7]", "", "7 8"},
		{"int a[2][3] ¦ declare b[4][2] ¦ a[1, 2] = 7 ¦ b[3][1] = 8 ¦ write a[5], b[7]", "", "7 8"},
		{"global int a[2][3] ¦ func f(int b[][5]) { ¦ a[1][1] = 7 ¦ b[1][0] = 8 ¦ } ¦ f(a) ¦ write a[4], a[5]", "", "7 8"},
		{"[x := 2]^1; ¦ [y := 1]^2; ¦ while [x > 0]^3 do ¦ [y := y * 3]^4; ¦ [x := x - 1]^5 ¦ od ¦ write y", "", "9"},
		{"if [1 > 0]^7 goto 4 ¦ [x := 2]^9 ¦ [x := x + 1]^4 ¦ write x", "", "1"},
		{"('', '=', '2', '', 'x') ¦ ('L1', 'write', 'x', '', '') ¦ ('', '-', 'x', '1', 'x') ¦ ('', 'BG', 'x', 'L1', '')", "", "2\n1"},
		{"Label Op Arg1 Arg2 Result ¦ = 2 - x ¦ L1 = x - y ¦ write y - - ¦ - x 1 x ¦ jnz x - L1", "", "2\n1"},
		{"1: assign 5 x ¦ 2: if_eq x true 4 ¦ 3: write 0 ¦ 4: write 1", "", "1"},
		{"1: write 1 ¦ 2: jump 5 ¦ 3: funcstart f ¦ 4: funcend f", "", "1"},
		{"func f int params: int a, int b ¦ t1 = a - b ¦ return t1 ¦ endfunc ¦ x = call f 7, 2 ¦ write x", "", "5"},
		{"f(int a, int b) { ¦ t1 = a - b ¦ return t1 ¦ } ¦ main() { ¦ x = f(7, 2) ¦ x ifz goto L1 ¦ write x ¦ L1: ¦ }", "", "5"},
		{"LDC t1, 4 ¦ LDC t2, 5 ¦ CMP_LT t3, t1, t2 ¦ write t3", "", "1"},
		{"Function Begin: main ¦ IF a TRUE GOTO L0 ELSE GOTO L1 ¦ L0: write 1 ¦ L1: write 2 ¦ Function End: main", "", "2"},
		{"function main: ¦ = 65536 NULL T0 ¦ * T0 T0 T1 ¦ write T1", "", "4294967296"},
		{"FUNCTION main: ¦ SUMA 65536, 0, t0 ¦ MUL t0, t0, t1 ¦ (t1 < 0) IFGOTO L1 ¦ PRINT t1 ¦ LABEL L1: ¦ .result last", "", "4294967296"},
		{"fn f(int a) -> int { ¦ %t = Sub a, 1 ¦ branch %t ? yes : no ¦ yes: return 1 ¦ no: return 2 ¦ } ¦ x = f(1) ¦ putint(x) ¦ putch(33)", "", "2!"},
		{"cin >> n ¦ L: cout << n ¦ n = n - 1 ¦ while n > 0 goto L", "2", "2\n1"},
		{"IMM 4 t1 ¦ STORE t1 x ¦ ADD x x t2 ¦ STORE t2 y ¦ MUL y y t3 ¦ disp t3", "", "64"},
		{"const_int,2, ,a ¦ const,int,3,b ¦ decl,4, ,c ¦ func,int, ,f ¦ para,int,0,n ¦ ret, , ,n ¦ end, , ,f ¦ push,c, , ¦ call,f,int,x ¦ *,a,b,y ¦ +,x,y,z ¦ write,z, ,", "", "10"},
		{"0. :x = 2 ¦ 1. :goto 3 ¦ 2. :x = 1 ¦ 3. :write x", "", "2"},
		{"(a) x = 2 ¦ (b) goto (d) ¦ c) x = 1 ¦ (d) write x", "", "2"},
		{"1. *(2, 3, T1) ¦ 2. :=(T1, , y) ¦ 3. <=(y, 7, T2) ¦ 4. write(y, T2)", "", "6 1"},
		{"1: * (2, 3) ¦ 2: + (^1, 4) ¦ 3: := (y, ^2) ¦ 4: write (y)", "", "10"},
		{"| 0 | + | 2 | 3 | ¦ | 1 | * | (0) | 4 | ¦ | 2 | write | (1) | |", "", "20"},
		{"(0) ([ ]=, v, 1) ¦ (1) (=, (0), 8) ¦ (2) (=[ ], v, 1) ¦ (3) (write, (2))", "", "8"},
		{"a = 5 ¦ x = a++ ¦ y = ++a ¦ z = a-- ¦ write x, y, z, a", "", "5 7 7 6"},
		{"a = scan ¦ b = readint ¦ t1 = a - b ¦ write t1", "7 2", "5"},
		{"pop = 4 ¦ new = pop ¦ x = new ¦ write x", "", "4"},
		{"(OP_READ,_,_,a) ¦ (IR_MUL,a,2,t1) ¦ (TAC_PRINT,t1,_,_)", "4", "8"},
		{"(=,1,_,i) ¦ (++,i,_,t1) ¦ (=,t1,_,i) ¦ (++,i,_,i) ¦ (write,i,_,_)", "", "3"},
		{"(para,int,,a) ¦ (para,int,,b) ¦ (func,int,,f) ¦ (-,a,b,t1) ¦ (ret,,,t1) ¦ (end,,,f) ¦ (push,7,,) ¦ (push,2,,) ¦ (call,f,,x) ¦ (write,x,,)", "", "5"},
		{"(fun,f,,) ¦ (ret,3,,) ¦ (end,f,,) ¦ (call,t1,f,0) ¦ (write,t1,,)", "", "3"},
		{".remark : {T:type} ¦ x = 1 + 2 : int ¦ if x goto L : bool ¦ L: write x : int [line 4]", "", "3"},
		{".line say {s:text} means write s ¦ .line {x} = {s:text} means x := s ¦ say Two plus two: ¦ L: t1 = 2 + 2 ¦ 7: t2 = is just ¦ write t2, t1", "", "Two plus two:\nis just 4"},
		{"v[0] = 3 ¦ t1 = v[0] ¦ L: write t1 ¦ t1 = 0 ¦ if k goto L", "", "3"},
		{"(=,2,_,sum) ¦ (call,f,_,_) ¦ (f,_,_,_) ¦ (write,sum,_,_) ¦ (ret,_,_,_)", "", "2"},
		{"SUB show() ¦ PRINT n ¦ END SUB ¦ LET n = 1 ¦ REM again ¦ n = n * 2 ¦ IF n < 5 THEN again ¦ CALL show()", "", "8"},
		{".procedure-ends early ¦ n = 2 ¦ func f ¦ return n ¦ L1: ¦ n = n + 1 ¦ if n < 4 goto L1 ¦ func g ¦ return 1 ¦ x = call f ¦ write x", "", "4"},
		{".op [] a i x means x := &a[i] ¦ .cells assigned ¦ ([],v,1,t1) ¦ (=,6,_,t1) ¦ (write,v[1],_,_)", "", "6"},
		{"less(a, b): ¦ t1 = a - b ¦ return t1 ¦ main(): ¦ x = less(7, 2) ¦ write x", "", "5"},
		{"func f ¦ a = param ¦ b = param ¦ return a - b ¦ endfunc ¦ x = f(7, 2) ¦ write x", "", "5"},
		{"(odd,5,_,t1) ¦ (#,t1,1,t2) ¦ (br,t2,A,B) ¦ A: write 1 ¦ B: if t1 goto C else A ¦ C: write 2", "", "2"},
		{"(=,2,_,x) ¦ (=,x,2,t1) ¦ (jz,t1,0,L) ¦ (jnz,x,t1,L) ¦ (write,1,_,_) ¦ L: (write,2,_,_)", "", "2"},
		{"= 5, => a ¦ - a, 2 => t1 ¦ MUL t1 t1 -> x ¦ write x", "", "9"},
		{"x = 1 ¦ write x ¦ Symbol table ¦ x int 4 ¦ Generated assembly code ¦ MOV R0, 1 ¦ MOV R1, R0 ¦ MOV x, R1", "", "1"},
		{"f: ¦   write 1 ¦ return ¦ main: ¦   call f ¦ return", "", "1"},
		{"x = arg ¦ y = param ¦ write x, y", "", "0 0"},
		{"v[0] = 3 ¦ t1 = v[0] ¦ x = t1 ¦ t1 = y ¦ write x", "", "3"},
		{"t1 = &v[1] ¦ *t1 = 3 ¦ t1 = 0 ¦ write v[1]", "", "3"},
		{".live-out t1 ¦ t1 = v[0] ¦ t2 = t1 + 1 ¦ t1 = t2 ¦ write t2", "", "1"},
		{"func f() { ¦ write 1 ¦ } ¦ call f ¦ x = reserve", "", "1"},
		{"proc count ¦ i = 0 ¦  ¦ L1: i = i + 1 ¦ if i < 3 goto L1 ¦ write i", "", "3"},
		{"(=,1,_,a) ¦ (=,a,1,t1) ¦ (=,a,2,t2) ¦ // either ¦ (or,t1,t2,t3) ¦ (write,t3,_,_)", "", "1"},
		{"x = 7 ¦ x = print(1) ¦ y = 7 ¦ param 2 ¦ call print, 1 ¦ y = RET ¦ write x, y", "", "1\n2\n0 0"},
		{`t1 = 7 ¦ t1 = printf("%d!", 10) ¦ n = printf("ab") ¦ write t1, n`, "", "10!ab3 2"},
		{"n = _ReadInteger ¦ PushParam n ¦ LCall _PrintInt ¦ PopParams 4", "6", "6"},
		{"print total", "", "0"},
		{"t1 = a + b ¦ x = t1 * 2 ¦ print salary", "", "0"},
		{"x = next_val ¦ write x", "", "0"},
		{"x = in ¦ y = in ¦ z = x * y", "", ""},
		{"endl = 5 ¦ print endl", "", "5"},
		{"func f(main) ¦ write main ¦ endfunc ¦ call f(3)", "", "3"},
		{"x = 7 DIV 2.0 ¦ y = 7 div 2.0 ¦ write x, y", "", "3.5 3.0"},
		{"x := 7 DIV 2 ¦ write x", "", "3"},
		{"x = ২০ + ٣ ¦ write x", "", "23"},
		{"intdcl(a) ¦ floatdcl(b) ¦ a = 2.5 ¦ b = 2 ¦ write a, b", "", "2 2.0"},
		{".alias by=+ ¦ .op by a b x means x := a * b ¦ (by,3,4,x) ¦ (write,x,_,_)", "", "12"},
		{".op by a b x means x := a * b ¦ .alias by=+ ¦ (by,3,4,x) ¦ (write,x,_,_)", "", "12"},
		{".alias by=- ¦ .op by {a:name} b x means x := a * b ¦ (by,3,_,a) ¦ (by,a,4,x) ¦ (write,x,_,_)", "", "-12"},
		{`write "a" ¦ write done`, "", "a\n0"},
		{"x = in ¦ y = reader ¦ z = read_count ¦ w = get_char + 1 ¦ write x, y, z, w", "", "0 0 0 1"},
		{"func f ¦ read_char = 2 ¦ endfunc ¦ call f ¦ x = read_char ¦ write x", "", "2"},
		{`n = 1 ¦ print n ¦ OUT \n ¦ cout << endl ¦ print_nl ¦ print 2`, "", "1\n\n\n\n2"},
		{`param ""a%d\tb"" ¦ param 1 ¦ call printf, 2`, "", "a1\tb"},
		{"x: int = 2.5 ¦ y: declare float ¦ declare z, float ¦ y = 1 ¦ z = 3 ¦ L: str = x ¦ write str, y / 2, z / 2", "", "2 0.5 1.5"},
		{`a = 1 .. 2 ¦ b = concat a, "!" ¦ (concat, 3, b, c) ¦ write c`, "", "312!"},
		{"t1 = CONST 5 ¦ STORE x = t1 ¦ t2 = MUL x x ¦ t3 = itof t2 ¦ write t3 ¦ exit 0 ¦ write 1", "", "25.0"},
		{"goto A if 1 < 2 ¦ write 1 ¦ A: unless 0 goto B ¦ write 2 ¦ B: write 3", "", "3"},
		{"define int f(int a, int b): ¦ return a - b ¦ end_procedure ¦ x = call f, 7, 2 ¦ call f(x, 1) -> y ¦ write y", "", "4"},
		{"fun f: ¦ a = param 0 ¦ fparam b ¦ return a - b ¦ leave ¦ endfun ¦ arg 0 = 7 ¦ aparam 2 ¦ call f, 2 -> x ¦ write x", "", "5"},
		{"func f(a) ¦ write a ¦ endfunc ¦ (param, 5, _, f) ¦ (call, f, 1, _)", "", "5"},
		{"func f ¦ return 4 ¦ endfunc ¦ call f, x ¦ write x ¦ call f, x ¦ write x", "", "4\n4"},
		{"x = 3 ¦ param x ¦ call print x ¦ write x", "", "3\n3"},
		{"f: ¦ readParam 0 a ¦ ifn a jmp L ¦ write a ¦ L: return ¦ main: ¦ writeParam 0 6 ¦ call f", "", "6"},
		{"func g ¦ write 2 ¦ endfunc ¦ function Start (main): ¦ write 1 ¦ endfunction", "", "1"},
		{"(read,a,_,_) ¦ (=,b,45,_) ¦ (<,a,4,L1) ¦ (+,a,b,t1) ¦ (=,b,t1,_) ¦ (label,L1,_,_) ¦ (write,b,_,_)", "5", "50"},
		{"read,a,, ¦ =,b,45, ¦ <,a,4,L1 ¦ +,a,b,t1 ¦ =,b,t1, ¦ label,L1,, ¦ write,b,,", "5", "50"},
		{"(fun,f,_,_) ¦ (arg,a,_,f) ¦ (arg,b,_,f) ¦ (-,a,b,t1) ¦ (ret,t1,_,_) ¦ (end,f,_,_) ¦ (arg,7,_,f) ¦ (arg,2,_,f) ¦ (call,f,_,x) ¦ (write,x,_,_)", "", "5"},
		{"func g(a) ¦ write a ¦ endfunc ¦ func f ¦ (arg,n,_,g) ¦ call g ¦ endfunc ¦ n = 4 ¦ call f", "", "4"},
		{"func main ¦ write 1 ¦ endfunc ¦ call main ¦ halt", "", "1"},
		{"goto main ¦ func main ¦ write 1 ¦ endfunc ¦ halt", "", "1"},
		{"write 2 ¦ halt ¦ func main ¦ write 1 ¦ endfunc", "", "2"},
		{"func f(a, b, c) ¦ write a ¦ endfunc ¦ x1 = 1 ¦ x2 = 2 ¦ x3 = 3 ¦ param x3 ¦ param x2 ¦ param x1 ¦ call f, 3", "", "3"},
		{".line show means write $t7 ¦ $t7 = 2 + 3 ¦ show", "", "5"},
		{".line acc {a} means t0 := a ¦ .line more {a} means t0 := t0 + a ¦ acc 4 ¦ more 2 ¦ write t0", "", "6"},
		{".line twice {a} means t1 := a * 2; write t1 ¦ t1 = 1 ¦ twice 4 ¦ write t1", "", "8\n1"},
		{"#note: a remark ¦ write 1 #note", "", "1"},
		{"DEC x 1 ¦ p = &x ¦ *p = 4 ¦ write x", "", "4"},
		{"(read,0,0,x) ¦ (write,x,0,0) ¦ (inc,x,1,_) ¦ (write,0,0,x) ¦ write x, 0, 0", "4", "4\n5\n5 0 0"},
		{"func f() { ¦ t1 = $zero - 2 ¦ if t1 != NULL goto L ¦ return falso ¦ L: return t1 + verdadero ¦ } ¦ write f()", "", "-1"},
		{"===== Function: f ===== ¦ return 3 ¦ --- function: main --- ¦ x = call f ¦ write x", "", "3"},
		{"t1 = const int 4 ¦ x = mov t1 ¦ p = addr x ¦ (CONST,2,,t2) ¦ write *p, t2", "", "4 2"},
		{`class Point ¦ IN a,0,0 ¦ (scanf, "%d", _, b) ¦ OUT a,0,0 ¦ OUT b\n`, "7 2", "7\n2"},
		{"(defFunc,_,_,f) ¦ (defpara,_,_,a) ¦ (jn>,a,5,L) ¦ (write,1,_,_) ¦ L: (write,a,_,_) ¦ (defFunc,_,_,main) ¦ f(5) ¦ f(6)", "", "5\n1\n6"},
		{"Arr,int,u,5 ¦ (alloc,v,4,main) ¦ (alloc,i,1,main) ¦ i = 2 ¦ p = u ¦ q = v ¦ p[i] = 3 ¦ q[i] = 4 ¦ write p[i], q[i]", "", "3 4"},
		{".op = CIN x t means read x ¦ .op = OUT a t means write a ¦ .op = x a t means x := a ¦ = CIN n T1 ¦ = m n T2 ¦ = OUT m T3", "4", "4"},
		{"var nil ¦ nil[1] = 2 ¦ write nil[1]", "", "2"},
		{"nil = 3 ¦ $zero = 4 ¦ write nil, $zero", "", "3 4"},
		{"(+,1,2,$0) ¦ (+,$0,$0,zero) ¦ (write,zero,_,_)", "", "6"},
		{".constants N=8 half=0.5 ¦ x = N * half ¦ write x", "", "4.0"},
		{"func f ¦ b = param 1 ¦ a = param 0 ¦ return a - b ¦ endfunc ¦ x = call f(7, 2) ¦ write x", "", "5"},
		{"func f(a, b) ¦ return a - b ¦ endfunc ¦ param 7, 0 ¦ param 2, 1 ¦ x = call f, 2 ¦ write x", "", "5"},
		{"func f(a, b) ¦ return a - b ¦ endfunc ¦ t1 = 1 + 1 ¦ write t1 ¦ t2 = 3 + 4 ¦ param t2 ¦ param t1 ¦ x = call f, 2 ¦ write x", "", "2\n5"},
		{`.arguments last-first ¦ param 3 ¦ param "%d!" ¦ call printf, 2`, "", "3!"},
		{`x = 2 ¦ (printf, "%d\n", x, _) ¦ print "x = %d.", x ¦ write "5% of", x ¦ write "10%off", x ¦ write "%increase", x`, "", "2\nx = 2.\n5% of 2\n10%off 2\n%increase 2"},
		{"nil[0] = 4 ¦ param &faux ¦ call scanf, 1 ¦ write nil[0], faux", "3", "4 3"},
		{"s = start ¦ write s", "", "0"},
		{"func f(a) ¦ t = a + 1 ¦ // main code ¦ t = t * 2 ¦ return t ¦ func main() ¦ write f(1)", "", "4"},
		{"s = total ¦ n = Width ¦ m = n + 1 ¦ write s, m", "", "0 1"},
		{"t1 = 1 < 2 ¦ t2 = ~t1 ¦ t3 = t2 & 3 ¦ write t3", "", "2"},
		{"x = 1 ¦ ? live-in(B1) = {x} ¦ write x", "", "1"},
	} {
		f := parse(lines(c.text))
		if f.HasErrors() {
			t.Errorf("%s: %v", c.text, f.Problems())
		} else if got := output(t, f, c.input); got != c.want {
			t.Errorf("%s writes %q, want %q: %s", c.text, got, c.want, describe(f.Program()))
		}
	}
}

func TestAFileWithTwoReadingsIsAskedOnce(t *testing.T) {
	const less = "func f(a, b) ¦ return a - b ¦ endfunc ¦ "
	backwards := map[string]string{".arguments last-first": "5", ".arguments first-first": "-5"}
	const greek = ".params inc ¦ begin_block inc _ _ ¦ := 5 _ g ¦ end_block inc _ _ ¦ begin_block main _ _ ¦ := 1 _ g ¦ call inc _ _ ¦ out g _ _ ¦ end_block main _ _"
	for _, c := range []struct {
		text, input string
		answers     map[string]string // what the program writes under each
	}{
		{"(read,_,_,a) ¦ (*,a,4,t1) ¦ (=,c,_,t1) ¦ (write,c,_,_)", "2", map[string]string{".copy-result first": "8", ".copy-result last": "0"}},
		{"read n ¦ n > 0 ¦ BNZ L ¦ write 1 ¦ L: ¦ write 2 ¦ n > 1 ¦ BNZ M ¦ M:", "5",
			map[string]string{".op BNZ L means if flag goto L": "2", ".op BNZ L means ifFalse flag goto L": "1\n2"}},
		{"read a ¦ read b ¦ sub c a b ¦ write c", "7 2", map[string]string{".result first": "5", ".result last": "0"}},
		{"(=,5,0,x) ¦ (write,x,_,_)", "", map[string]string{".op = a z x means x := a": "5", ".op = a b x means x := a == b": "0"}},
		{"(read,_,_,a) ¦ (read,_,_,b) ¦ (+=,a,b,_) ¦ (write,a,_,_)", "5 3", map[string]string{".copy-result first": "8", ".copy-result last": "5"}},
		{"x = 1 ¦ y = 1 ¦ x.v = 3 ¦ y.v = 4 ¦ write x.v", "", map[string]string{".dots names": "3", ".dots fields": "4"}},
		{"read x ¦ y = x ^ 2 ¦ z = x ^ 3 ¦ write y", "3", map[string]string{".caret power": "9", ".caret xor": "1"}},
		{greek, "", map[string]string{".shared g": "5", ".local g": "1", ".names shared": "5", ".names local": "1"}},
		{"inc: ¦ BeginFunc 4 (n) ; ¦ g = n ; ¦ EndFunc ; ¦ main: ¦ BeginFunc 4 ; ¦ PushParam 5 ; ¦ LCall inc ; ¦ PopParams 4 ; ¦ PushParam g ; ¦ LCall _PrintInt ; ¦ EndFunc ;", "",
			map[string]string{".shared g": "5", ".local g": "0", ".names shared": "5", ".names local": "0"}},
		{"func f(a, b) { ¦ t1 = a - b ¦ return t1 ¦ } ¦ a = 7 ¦ b = 2 ¦ param b ¦ param a ¦ x = call f, 2 ¦ write x", "",
			map[string]string{".arguments last-first": "5", ".arguments first-first": "-5"}},
		{"f: ¦ write 1 ¦ g: ¦ write 2 ¦ main: ¦ call f ¦ return", "", map[string]string{".procedure g": "1", ".no-procedure g": "1\n2"}},
		{"n = 1 ¦ g: ¦ n = 2 ¦ return ¦ main: ¦ write n", "", map[string]string{".procedure g": "1", ".no-procedure g": "2"}},
		{"f: ¦ if a goto L1 ¦ return ¦ L1: ¦ g: ¦ write 2 ¦ return ¦ main: ¦ a = 1 ¦ call f", "", map[string]string{".procedure g": "", ".no-procedure g": "2"}},
		{"write 1 ¦ g: ¦ write 2 ¦ return ¦ h: ¦ return", "", map[string]string{".procedure g": "1", ".no-procedure g": "1\n2"}},
		{"main: ¦ write 1 ¦ halt ¦ g: ¦ write 2", "", map[string]string{".procedure g": "1", ".no-procedure g": "1"}},
		{"goto L1 ¦ g: ¦ write 2 ¦ return ¦ L1: ¦ write 1", "", map[string]string{".procedure g": "1", ".no-procedure g": "1"}},
		{"goto main ¦ g: ¦ write 2 ¦ return ¦ main: ¦ write 1", "", map[string]string{".procedure g": "1", ".no-procedure g": "1"}},
		{"L1: ¦ return ¦ L2: ¦ write 2 ¦ return ¦ main: ¦ call L1 ¦ write 1", "", map[string]string{".procedure L2": "1", ".no-procedure L2": "1"}},
		{"write 1 ¦ return ¦ write 2 ¦ halt ¦ call f", "", map[string]string{".openers headers": "1", "main:": "1\n2"}},
		{"function f: ¦ write 1 ¦ return ¦ write 2", "", map[string]string{".procedure-ends late": "1", ".procedure-ends early": "2", "endfunc": "2"}},
		{"function f: ¦   write 1 ¦ x = 2 ¦ write x", "", map[string]string{".procedure-ends late": "1\n2", ".procedure-ends early": "2", "endfunc": "2"}},
		{"x = 0 ¦ function f: ¦ if x goto L1 ¦ write 1 ¦ L1: ¦ call f", "", map[string]string{".procedure-ends late": "", "endfunc": "1"}},
		{"f: ¦   if a goto L1 ¦   return 1 ¦   goto L2 ¦ L1: ¦   return 2 ¦ L2: ¦   x = call f ¦   write x", "", map[string]string{".procedure-ends late": "", ".procedure-ends early": "1", "endfunc": "1"}},
		{".procedure f ¦ f: ¦ write 1 ¦ return ¦ param 2 ¦ call print, 1", "", map[string]string{".procedure-ends late": "1", ".procedure-ends early": "2", "endfunc": "2"}},
		{"f: ¦ return ¦ g = 4 ¦ main: ¦ call f ¦ write g", "", map[string]string{".procedure-ends late": "0", ".procedure-ends early": "4", "endfunc": "4"}},
		{"func main: ¦ write 1 ¦ return ¦ call main", "", map[string]string{".procedure-ends late": "1", ".procedure-ends early": "1", "endfunc": "1"}},
		{"read a ¦ #t1 = a + 1 ¦ write a ¦ write #t1", "4", map[string]string{".operand #{n}": "4\n5", ".comments // # /*": "4"}},
		{"a = 7 ¦ p = &a ¦ x = load p ¦ t1 = x == 7 ¦ write t1", "",
			map[string]string{".line {x} {:=|=|<-} load {a} means x := a": "0", ".line {x} {:=|=|<-} load {a} means x := *a": "1"}},
		{"1: array, a, 1, $1 ¦ 2: array, $1, 2, $2 ¦ 3: :=, 7, -, [$2] ¦ 4: out, a[3], -, -", "", map[string]string{".op array a i x means x := &a[i]": "7"}},
		{"=,3,,n ¦ printf,hello,, ¦ printf,n,, ¦ printf,bye,,", "", map[string]string{".texts hello bye": "hello\n3\nbye", ".texts none": "0\n3\n0"}},
		{"n = 3 ¦ print done ¦ print n", "", map[string]string{".texts done": "done\n3", ".texts none": "0\n3"}},
		{"main: ¦ param Hello ¦ call print, 1", "", map[string]string{".texts Hello": "Hello", ".texts none": "0"}},
		{"x = READ_NUM ¦ y = READ_NUM ¦ write x - y", "7 2", map[string]string{".accept {x} {:=|=|<-} READ_NUM means read x": "5", ".local READ_NUM": "0"}},
		{"x = in ¦ y = in ¦ write x - y", "7 2", map[string]string{".accept {x} {:=|=|<-} in means read x": "5", ".local in": "0"}},
		{"c = getchar ¦ write c", "a", map[string]string{".accept {x} {:=|=|<-} getchar means x := call getchar()": "97", ".local getchar": "0"}},
		{"n = 0 ¦ func f(n) ¦ if n goto L1 ¦ return ¦ L1: write n ¦ x = 3 ¦ param x ¦ call f, 1", "", map[string]string{".procedure-ends late": "", "endfunc": "3"}},
		{"k = 0 ¦ func f(n) ¦ write n ¦ func g(m) ¦ write m ¦ f(3)", "", map[string]string{".procedure-ends late": "", "endfunc": "3"}},
		{"y = call f ¦ f: ¦ return 1 ¦ write y", "", map[string]string{".procedure-ends late": "", ".procedure-ends early": "1", "endfunc": "1"}},
		{"func f ¦ return 4 ¦ endfunc ¦ (call,f,_,_) ¦ (=,f_ret,_,x) ¦ (write,x,_,_)", "", map[string]string{".op = {f_ret|f_ret} x means x := RET": "4", ".local f_ret": "0"}},
		{"write 1 ¦ halt ¦ x = 9 ¦ call f, x", "", map[string]string{".accept call {f:name}{,|} {a:name} means call f(a)": "1", ".op call {f:name} x means x := call f": "1"}},
		{"x = 7 ¦ param 0, x ¦ call print ¦ write x", "", map[string]string{".op param a b means param a": "0\n7", ".op param a b means param b": "7\n7", ".op param a b means param a; param b": "0 7\n7"}},
		{"f: ¦ t0 = 4 ¦ return ¦ main: ¦ call f ¦ write t0", "", map[string]string{".shared t0": "4", ".local t0": "0"}},
		{"v[2] = 1 ¦ t1 = v[2] ¦ t2 = 3 + 4 ¦ t1 = t2 ¦ write v[2]", "", map[string]string{".cells assigned": "7", ".cells values": "1"}},
		{"v[2] = 1 ¦ t1 = v[2] ¦ t2 = t1 + 4 ¦ t1 = t2 ¦ write v[2]", "", map[string]string{".cells assigned": "5", ".cells values": "1"}},
		{"a = 5 ¦ x = --a ¦ write x, a", "",
			map[string]string{".line {x} {:=|=|<-} --{a:name} means a := a - 1; x := a": "4 4", ".line {x} {:=|=|<-} --{a:name} means x := a": "5 5"}},
		{"(=,5,_,a) ¦ (++,a,_,x) ¦ (write,x,a,_)", "",
			map[string]string{".op ++ a x means a := a + 1; x := a": "6 6", ".op ++ a x means x := a; a := a + 1": "5 6", ".op ++ a x means x := a + 1": "6 5"}},
		{"func f ¦ write 1 ¦  ¦ write 2", "", map[string]string{".procedure-ends late": "1\n2", "endfunc": "2"}},
		{"func f() ¦ return 3 ¦ endfunc ¦ call f ¦ x = $v0 ¦ write x", "", map[string]string{".accept {x} {:=|=|<-} $v0 means x := RET": "3", ".local $v0": "0"}},
		{"(=,0,_,c) ¦ (jz,c,A,B) ¦ A: (write,1,_,_) ¦ B: (write,2,_,_)", "",
			map[string]string{".op jz a b L means if a == b goto L": "2", ".op jz a b L means ifFalse a goto b; goto L": "1\n2"}},
		{"(=,4,_,i) ¦ (=,v,i,x) ¦ (write,i,_,_)", "",
			map[string]string{".op = a i x means x := a[i]": "4", ".op = x i a means a[i] := x": "4", ".op = a b x means x := a == b": "4"}},
		{"write 1 ¦ halt ¦ old = new", "", map[string]string{".line {x} {:=|=|<-} new means x := (new)": "1", ".line {x} {:=|=|<-} new means x := call new()": "1"}},
		{"g = 1 ¦ func main ¦ write g ¦ endfunc ¦ halt", "", map[string]string{".op halt means nothing": "1", ".op halt means halt": ""}},
		{"(write,2,_,_) ¦ (func,main,_,_) ¦ (write,1,_,_) ¦ (endfunc,_,_,_) ¦ (exit,0,_,_)", "", map[string]string{".op exit {status:whole} means nothing": "2\n1", ".op exit {status:whole} means halt": "2"}},
		{"write 2 ¦ func main ¦ write 1 ¦ endfunc ¦ exit 0", "", map[string]string{".line exit 0 means nothing": "2\n1", ".line exit 0 means halt": "2"}},
		{"write 2 ¦ func main ¦ halt ¦ endfunc ¦ halt", "", map[string]string{".op halt means halt": "2"}},
		{"func f(a, b, c) ¦ write a ¦ endfunc ¦ x1 = 1 ¦ x2 = 2 ¦ x3 = 3 ¦ param x3 ¦ param x2 ¦ param x1 ¦ call f, 3 ¦ param x3 ¦ param x2 ¦ param x1 ¦ call f, 3", "",
			map[string]string{".arguments last-first": "1\n1", ".arguments first-first": "3\n3"}},
		{"(func,f,,) ¦ (write,1,,) ¦ (exit,,,f) ¦ (func,main,,) ¦ (call,f,,) ¦ (write,2,,)", "", map[string]string{".op exit f means end_block": "1\n2", ".op exit f means halt": "1"}},
		{"(=,5,_,x) ¦ (dec,x,1,_) ¦ (write,x,_,_)", "", map[string]string{".op dec x {1|1} means x := x - 1": "4", ".op dec x {1|1} means DEC x 1": "5"}},
		{"start_function f ¦ void f() ¦ int-list: ¦ array_store, A, 1, 7 ¦ end_function f ¦ start_function main ¦ void main() ¦ int-list: x, A[2] ¦ call, f ¦ array_load, x, A, 1 ¦ call, printi, x ¦ end_function main",
			"", map[string]string{".shared A": "7", ".names shared": "7", ".local A": "0", ".names local": "0"}},
		{"_f: ¦ BeginFunc 0 (v) ; ¦ *(g + 4) = v ; ¦ EndFunc ; ¦ main: ¦ BeginFunc 8 () ; ¦ g = _Alloc(8) ¦ PushParam 7 ; ¦ LCall _f ; ¦ t1 = *(g + 4) ; ¦ write t1 ¦ EndFunc ;",
			"", map[string]string{".shared g": "7", ".names shared": "7", ".local g": "0", ".names local": "0"}},
		{"x = $0 + 1 ¦ write x", "", map[string]string{".constants $0=0": "1", ".local $0": "1"}},
		{"s = hello ¦ print s", "", map[string]string{".texts hello": "hello", ".texts none": "0"}},
		{"(=,John,_,t1) ¦ (=,t1,_,who) ¦ (print,who,_,_)", "", map[string]string{".texts John": "John", ".texts none": "0"}},
		{"string a ¦ a = good ¦ print a", "", map[string]string{".texts good": "good", ".texts none": "0"}},
		{"(=,read,_,x) ¦ (write,x,_,_)", "4", map[string]string{".op = {read|read} x means read x": "4", ".local read": "0"}},
		{"t1 = 1 < 2 ¦ t2 = ~ t1 ¦ write t2", "", map[string]string{".line {x} {:=|=|<-} ~{a} means x := not a": "0", ".line {x} {:=|=|<-} ~{a} means x := ~a": "-2"}},
		{"m = ~a ¦ t1 = 1 < 2 ¦  ¦ // negate ¦ t2 = ~t1 ¦ write t2", "", map[string]string{".line {x} {:=|=|<-} ~{a} means x := not a": "0", ".line {x} {:=|=|<-} ~{a} means x := ~a": "-2"}},
		{"(<,1,2,t1) ¦ (~,t1,_,t2) ¦ (write,t2,_,_)", "", map[string]string{".op ~ a x means x := not a": "0", ".op ~ a x means x := ~a": "-2"}},
		{less + "t1 = 3 + 4 ¦ t2 = 1 + 1 ¦ param t2 ¦ param t1 ¦ x = call f, 2 ¦ write x", "", backwards},
		{less + "param 2, 1 ¦ param 7, 0 ¦ x = call f, 2 ¦ write x", "", backwards},
		{less + "arg 1 = 2 ¦ arg 0 = 7 ¦ x = call f, 2 ¦ write x", "", backwards},
		{"func f(int a, float b) ¦ write a ¦ endfunc ¦ param 2.5 ¦ param 7 ¦ call f, 2", "", map[string]string{".arguments last-first": "7", ".arguments first-first": "2"}},
		{"func f(p, b) ¦ *p = b ¦ endfunc ¦ param 2 ¦ param &x ¦ call f, 2 ¦ write x", "", map[string]string{".arguments last-first": "2", ".arguments first-first": "0"}},
		{"x = 1 ¦ = x y z ¦ write z", "", map[string]string{".op = a z x means x := a": "1", ".op = a b x means x := a == b": "0"}},
		{"1-(=,4,,i) ¦ 2-(BGE,5,i,3) ¦ 3-(WRITE,i,,) ¦ 4-(BR,5,,) ¦ 5-(WRITE,0,,)", "", map[string]string{".target first": "0", ".target last": "4\n0"}},
	} {
		f := parse(lines(c.text))
		asked := slices.DeleteFunc(slices.Clone(f.Problems()), func(p syntax.Problem) bool { return !p.IsError() })
		if len(asked) != 1 || asked[0].Code != syntax.CodeAmbiguous {
			t.Errorf("%s has %v, and reads as %s", c.text, asked, describe(f.Program()))
			continue
		}
		fixes := slices.DeleteFunc(fix.For(f, asked[0]), func(fix syntax.Fix) bool { return fix.RCLine != "" })
		if len(fixes) != len(c.answers) {
			t.Errorf("%s has the fixes %v", c.text, fixes)
		}
		for _, fix := range fixes {
			answered := f.Edit(fix.Edits...)
			answer := strings.TrimSpace(fix.Edits[0].Text)
			if want, known := c.answers[answer]; !known || answered.HasErrors() || output(t, answered, c.input) != want {
				t.Errorf("%s under %q has %v, or does not write %q", c.text, answer, answered.Problems(), want)
			}
		}
	}
}

func TestSignsOfAnotherReadingAreHeeded(t *testing.T) {
	for text, answer := range map[string]string{
		`param 3 ¦ param "%d" ¦ call printf, 2`:                       ".arguments last-first",
		"func f(a) ¦ write a ¦ # end of function f ¦ x = 3 ¦ write x": ".procedure-ends early",
		"func f(a) ¦ write a ¦ // Main program ¦ x = 3 ¦ write x":     ".procedure-ends early",
	} {
		if problems := parse(lines(text)).Problems(); len(problems) != 1 || !slices.Contains(problems[0].Answers, answer) {
			t.Errorf("%s has %v", text, problems)
		} else if got := output(t, parse(lines(answer+" ¦ "+text)), ""); got != "3" {
			t.Errorf("%s writes %q", text, got)
		}
	}
	if !parse(lines("func f(a) ¦ write a ¦ x = 3 ¦ write x ¦ halt")).HasErrors() {
		t.Error("a halt did not raise the question")
	}
}

func TestAnOpenComparisonIsNoCopy(t *testing.T) {
	for _, text := range []string{
		"100 (=,a,b,_) ¦ 101 (j,_,_,102) ¦ 102 (=,c,d,_) ¦ 103 (j,_,_,104) ¦ 104 (<,a,c,100) ¦ 105 (j,_,_,_)",
		"100 (=,a,b,_) ¦ 101 (<,a,c,100) ¦ 102 (:=,a,_,x)",
		"100 (=,a,b,_) ¦ 101 (j,_,_,102) ¦ 102 (<,a,c,100)",
	} {
		f := parse(lines(text))
		if f.HasErrors() || f.Program().Procedures[0].Quads[0].Op != ir.If {
			t.Errorf("%s has %v, and reads as %s", text, f.Problems(), describe(f.Program()))
		}
	}
}

func TestWhatCannotBeFollowedIsAnError(t *testing.T) {
	for _, text := range []string{".op io GET x t means read x ¦ io GET n T1 ¦ io PUT n T2", "1: goto +2 ¦ 2: write 1", "if_false goto L ¦ L:", "a = pop ¦ b = pop", "param x ¦ call print()", "param a ¦ param b ¦ x = call f(2)", "func f ¦ return ¦ endfunc: ¦ write 1", "(call,t1,,f) ¦ (write,t1,,)", "int a[2][3][4] ¦ x = a[1][1][1]", "int a[2][4294967297] ¦ x = a[1][1]"} {
		if f := parse(lines(text)); !f.HasErrors() {
			t.Errorf("%s reads as %s", text, describe(f.Program()))
		}
	}
}

func TestSpellingsTagsAndTextsAreDrafted(t *testing.T) {
	var got []string
	text := strings.Repeat("x = y\n", 20) + lines("x = 1 : int ¦ y = x + 1 [float] ¦ print Give a number ¦ t1 = Well done! ¦ (+,x,1,#2) ¦ ~v = 1 ¦ t2 = x IS_LESS y ¦ Plus{to=w, left=x, right=2} ¦ ")
	for _, draft := range fix.Suggest(parse(text)) {
		got = append(got, draft.Directives()...)
	}
	want := []string{
		".remark : {T:type}", ".remark [{T:type}]", ".line print {s:text} means write s", ".line {x} = {s:text} means x := s", ".operand #{n}",
		".operand ~{n}", ".infix IS_LESS=<", ".line Plus{ to={x}, left={a}, right={b}} means x := a + b",
	}
	if taught := parse(text + strings.Join(got, "\n")); !slices.Equal(got, want) || taught.HasErrors() {
		t.Errorf("the drafts are %q, which leave %v", got, taught.Problems())
	}
}

func TestACallThroughAVariableReadsIt(t *testing.T) {
	mustRead(t, "t1 = p[8]\nparam p\nx = call t1, 1", "t1 = =[] &p 8; param &p; x = call ACall t1 /1")
	mustRead(t, "t1 = p[8]\ncall t1\ngetretval x", "t1 = =[] &p 8; x = call ACall t1 /?")
	mustRead(t, "func apply(f, a) {\nx = f(a)\n}", "apply(f, a) {x = call ACall f a}")
}

func TestALabelInTheMiddleOfAProcedureIsNone(t *testing.T) {
	mustRead(t, "if a goto L1\nreturn 1\nidle:\nx = 1\nL1: return 2", "if a @3; return 1; x = 1; return 2")
	mustRead(t, lines("f: ¦ BeginFunc 4 ¦ Return ¦ EndFunc ¦ main: ¦ BeginFunc 4 ¦ EndFunc"), "f {return} main {}")
	mustRead(t, lines("func f ¦ idle: ¦ return ¦ func main ¦ return"), "f {return} main {return}")
	for _, label := range []string{"L7", "while_cond_2", "main_end", "again2"} {
		mustRead(t, lines("main: ¦ again1: ¦ if a goto again1 ¦ "+label+": ¦ return"), "main {if a @0; return}")
	}
}

func TestAQuestionNamesTheTopLevel(t *testing.T) {
	problems := parse(lines("func f(a) ¦ g = a ¦ endfunc ¦ call f(1) ¦ write g")).Problems()
	if len(problems) != 1 || !strings.Contains(problems[0].Message.String(), "'f' and the top level") {
		t.Error(problems)
	}
}

func TestAProcedureKeepsWhatIsPlainlyItsOwn(t *testing.T) {
	for _, text := range []string{
		"function f: ¦   return 1 ¦   x = 2",
		"func f(n) ¦ x = n ¦ // main loop ¦ write x ¦ # end of function ¦ return",
		"func f(n) ¦ if n > 0 goto L1 ¦ return ¦ L1: t1 = n - 1 ¦ param t1 ¦ call f, 1 ¦ write 0",
		"func f(n) ¦   write n ¦ func g(m) ¦   write m ¦   f(3)",
		"function f: ¦ return 1 ¦ goto L1 ¦ L1: ¦ return",
		"function f: ¦ return 1 ¦ x = 2 ¦ function main: ¦ call f",
		"function f: ¦   if n goto L1 ¦   return 1 ¦ L1: x = call f ¦   return x",
	} {
		if f := parse(lines(text)); f.HasErrors() {
			t.Errorf("%s: %v", text, f.Problems())
		}
	}
}

func TestARowWithAnUnknownOperatorIsNoTitle(t *testing.T) {
	if f := parse(lines("set_limit,10, ,limit ¦ write,limit, ,")); !f.HasErrors() {
		t.Errorf("it reads as %s", describe(f.Program()))
	}
}

func TestNamesInDirectivesAreChecked(t *testing.T) {
	for _, c := range []struct {
		text    string
		options syntax.Options
		says    string // "" where all is well
	}{
		{".live-out rr\nr := a + b", syntax.Options{}, "did you mean 'r'?"},
		{".live-out total\nr := a + b", syntax.Options{}, "no variable 'total'"},
		{"r := a + b", syntax.Options{LiveOut: "rr"}, "did you mean 'r'?"},
		{"r := a + b", syntax.Options{RC: ".live-out rr"}, "line 1 of .quadrc"},
		{"r := a + b", syntax.Options{RC: ".live-out total"}, ""},
		{"r := a + b", syntax.Options{LiveOut: "total", ForMany: true}, ""},
		{".params ad x\nadd:\nreturn x\nmain:\ncall add", syntax.Options{}, "did you mean 'add'?"},
		{".dialect ilok\nnop", syntax.Options{}, "did you mean 'iloc'?"},
		{"x = 1", syntax.Options{RC: ".op frob a means "}, ""},
		{"frob 1", syntax.Options{RC: ".op frob a means "}, "still lacks its meaning"},
	} {
		f := syntax.Parse(c.text, c.options)
		says := slices.ContainsFunc(f.Problems(), func(p syntax.Problem) bool { return p.IsError() && strings.Contains(p.Message.String(), c.says) })
		if says != (c.says != "") || f.Program().Procedures[0].Broken != says {
			t.Errorf("%q with %+v has %v", c.text, c.options, f.Problems())
		}
	}
	unknown := parse(".disable dead-asignment\nx = 1").UnknownCodes([]string{"dead-assignment"})
	if len(unknown) != 1 || unknown[0].Meant != "dead-assignment" {
		t.Errorf("got %v", unknown)
	}
}

func TestDecisionsSayHowAFileWasRead(t *testing.T) {
	var reasons []string
	for _, d := range parse("Quadruples\nassign x 1\nassign y 2\nadd z x y\nwrite z").Decisions() {
		reasons = append(reasons, d.Why.String())
	}
	for _, want := range []string{"the dialect is textbook", "line 1 is text", "have their result first", "numbers are int64"} {
		if !strings.Contains(strings.Join(reasons, "\n"), want) {
			t.Errorf("%q lacks %q", reasons, want)
		}
	}
}

func TestDraftsAloneMakeADumpRun(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"1 (openFunc,_,_,twice) ¦ 2 (declPar,_,int,k) ¦ 3 (*,k,2,t1) ¦ 4 (ret,t1,_,_) ¦ 5 (openFunc,_,_,main) ¦ 6 (=,3,_,n) ¦ 7 (jump>,n,5,11) ¦ " +
			"8 (param,n,_,_) ¦ 9 (call,twice,1,n) ¦ 10 (j,_,_,7) ¦ 11 (write,n,_,_)", "6"},
		{"(STORE_IT, 4, v, main) ¦ (FETCH_LW, t1, v, _) ¦ (+, t1, 1, t2) ¦ (*, t2, t2, t3) ¦ (-, t3, 1, t4) ¦ (+, t4, t1, t5) ¦ (=, t5, _, w) ¦ " +
			"(=, w, _, y) ¦ (=, y, _, z) ¦ (sys, write, z, int)", "28"},
	} {
		text := lines(c.text) + "\n"
		for _, draft := range fix.Suggest(parse(text)) {
			text = draft.Directives()[0] + "\n" + text
		}
		if got := output(t, parse(text), ""); got != c.want {
			t.Errorf("got %q, want %q from\n%s", got, c.want, text)
		}
	}
}

func TestADraftHeedsAllTheWordsOfAnOperator(t *testing.T) {
	for line, want := range map[string]string{
		"JUMP_NOT_EQUAL a b L1":          "if a != b goto L",
		"JUMP_IF_NOT_LESS a b L1":        "if a >= b goto L",
		"BRANCH_ZERO a L1":               "ifFalse c goto L",
		"BRANCH_IF_NOT_ZERO a L1":        "if c goto L",
		"JUMP_NONZERO a L1":              "if c goto L",
		"JUMP_NOT_TRUE a L1":             "ifFalse c goto L",
		"(GREATER_OR_EQUAL, a, b, t1)":   "x := a >= b",
		"(LESS_THAN_OR_EQUAL, a, b, t1)": "x := a <= b",
		"(BIT_AND, a, b, t1)":            "x := a & b",
		"(SUBSCRIPT, a, b, t1)":          "x := a[b]",
		"(ADDRESS_AT, a, b, t1)":         "x := &a[b]",
		"(LOAD_ADDRESS, a, _, t1)":       "x := &a",
		"(LOAD_INDIRECT, a, _, t1)":      "x := *a",
		"(STORE_INDIRECT, a, _, b)":      "*b := a",
		"(GET_ARG, _, _, t1)":            "formal x",
		"(FETCH_RETURNED, _, _, t1)":     "x := RET",
		"(EXIT_PROGRAM, _, _, _)":        "halt",
		"(END_LOOP, _, _, _)":            "",
		"CALL_FUNC foo a":                "",
		"t1 = CREATE Node":               "",
		"t1 = convert int a":             "",
	} {
		drafts := fix.Suggest(parse(strings.Repeat("a = b\n", 9) + "L1:\n" + line + "\nwrite t1"))
		if len(drafts) != 1 || !strings.HasSuffix(drafts[0].Directives()[0], " means "+want) {
			t.Errorf("%s is drafted as %v, want %q", line, drafts, want)
		}
	}
}

func TestSuggestDraftsALineForEachForm(t *testing.T) {
	f := parse("read a\nL1:\nt1 = a + 1\nmultiplica a t1 t2\njump_when_false t2 L1\nshowme t2\nshowme a\nt3 = VTBL <a>\nwrite t3")
	var got []string
	for _, d := range fix.Suggest(f) {
		got = append(got, d.Directives()[0])
	}
	want := []string{".op multiplica a b x means x := a * b", ".op jump_when_false c L means ifFalse c goto L", ".op showme a means write a", ".line {x} = VTBL <{a}> means "}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
