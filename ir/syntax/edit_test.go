package syntax_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"quad/internal/gen"
	"quad/ir"
	"quad/ir/fix"
	"quad/ir/syntax"
)

// snippets are what the random edits insert: above all, what changes how other lines are read.
var snippets = []string{
	"", "\n", "\r", "\r\n", " ", "x", "1", ":", "//", "\"", "é", "，", "}", "{", "}\n", "func g(a) {\n", "func f1() { }\n", "FUNCTION main :\n", "PARAM a\n",
	"main:\n", "L3:\n", "call L3\n", "call f1, 2\n", "(main, _, _, _)\n", "(g, _, _, _)\n", "begin_block h\n", "end_block\n", "BeginFunc 4 (n)\n",
	".numbers int32\n", ".live-out v1\n", ".op frob a x means x := -a\n", "(frob, v1, _, v2)\n", ".params main p q\n", ".first 0\n", ".temps v*\n",
	"global v1, A\n", "v2 := A[v1]\n", "A = 2.5\n", "int v3\n", "goto 3\n", "(3) nop\n", "5: < a b 5\n", "(<, a, b, L1)\n", "par v1 REF _\n", "par t1 RET _\n",
	"op arg1 arg2 result\n", "Three address code\n", "try {\n", "} catch() {\n", "(wh,_,_,_)\n", "(we,_,_,_)\n", "(ie,_,_,_)\n", "if t1\n", "1 -> 2\n",
	"D: display {\nLa: int a;\n}\n", "k: func(D, int, @1) {\n", "VTable V =\n", ";\n", "call write\n", "x = a // v1\n", strings.Repeat("nop\r", 300),
}

func samples() []string {
	texts := []string{""}
	for _, name := range []string{"statements", "tuples", "table", "nju"} {
		texts = append(texts, dialects[name].generate(2, 5), dialects[name].generate(8, 60))
	}
	return texts
}

// exercise asks all that can be asked of a file, checks what must hold of any, and gives the answers.
func exercise(t *testing.T, f *syntax.File) []any {
	t.Helper()
	answers := []any{f.Text(), f.Problems(), f.Decisions(), f.HasErrors(), f.Examples()}
	broken := slices.ContainsFunc(f.Problems(), func(p syntax.Problem) bool { return p.IsError() })
	if broken != f.HasErrors() {
		t.Fatalf("HasErrors is %v with %v in %q", f.HasErrors(), f.Problems(), f.Text())
	}
	for i, p := range f.Problems() {
		textAt(f, p.Range)
		if p.Message.Empty() {
			t.Fatalf("%v has no message in %q", p, f.Text())
		}
		if i < 3 {
			answers = append(answers, fix.For(f, p))
		}
	}
	for proc, p := range f.Program().Procedures {
		bare := *p
		bare.Notation = nil
		answers = append(answers, bare, f.Extent(proc), f.RangeOf(proc, p.End()))
		for s, q := range p.Quads {
			answers = append(answers, f.LineOf(proc, ir.Stmt(s)))
			if q.Target > p.End() || q.Target < 0 && !p.Broken || (q.List != nil) != (q.Op == ir.Call || q.Op == ir.Write || q.Op == ir.Phi) {
				t.Fatalf("statement %d is %+v in %q", s, q, f.Text())
			}
		}
	}
	for line := range min(f.LineCount(), 40) {
		for _, token := range f.Tokens(line) {
			textAt(f, token.Range)
		}
		answers = append(answers, f.Tokens(line))
	}
	return answers
}

// offsetOf clamps a position as the protocol does.
func offsetOf(text string, p syntax.Pos) (at int) {
	for line := 0; ; line++ {
		length := strings.IndexAny(text[at:], "\r\n")
		switch {
		case length < 0 && line < p.Line:
			return len(text)
		case length < 0:
			return min(at+p.Col, len(text))
		case line == p.Line:
			return at + min(p.Col, length)
		case strings.HasPrefix(text[at+length:], "\r\n"):
			at++
		}
		at += length + 1
	}
}

func mustEditAsParse(t *testing.T, f *syntax.File, edits ...syntax.TextEdit) *syntax.File {
	t.Helper()
	before := f.Text()
	text := before
	for _, e := range slices.Backward(edits) {
		start, end := offsetOf(before, e.Range.Start), offsetOf(before, e.Range.End)
		text = text[:start] + e.Text + text[max(start, end):]
	}
	edited := f.Edit(edits...)
	got, want := exercise(t, edited), exercise(t, parse(text))
	for i := range want {
		if !reflect.DeepEqual(got[i], want[i]) {
			t.Fatalf("after %q on %q:\ngot  %+v\nwant %+v", fmt.Sprint(edits), before, got[i], want[i])
		}
	}
	return edited
}

func TestRandomEditsGiveWhatAFreshParseGives(t *testing.T) {
	for seed, text := range samples() {
		rng := rand.New(rand.NewPCG(uint64(seed), 7))
		f := parse(text)
		for round := range 75 {
			if round%25 == 0 {
				f = parse(text)
			}
			var edits []syntax.TextEdit
			for line := rng.IntN(f.LineCount() + 1); len(edits) == 0 || rng.IntN(3) == 0; line += 1 + rng.IntN(200) {
				start := syntax.Pos{Line: line, Col: rng.IntN(3) / 2 * rng.IntN(25)}
				end := start
				switch rng.IntN(20) {
				case 0, 1, 2:
					end.Col += rng.IntN(5)
				case 3, 4, 5:
					end = syntax.Pos{Line: line + 1}
				case 6:
					end.Line += rng.IntN(400)
				}
				edits = append(edits, syntax.TextEdit{Range: syntax.Range{Start: start, End: end}, Text: snippets[rng.IntN(len(snippets))]})
				line = end.Line
			}
			f = mustEditAsParse(t, f, edits...)
		}
	}
}

func TestJoiningCRToLFOnEveryLine(t *testing.T) {
	f := parse(strings.Repeat("nop\r", 420))
	for line := range f.LineCount() {
		if edited := f.Edit(insert(line, "\n")); line > 0 && edited.LineCount() != f.LineCount() {
			t.Fatalf("an LF after the CR of line %d makes a new line", line)
		}
	}
}

func TestALargeFileReadsAsItsPartsDo(t *testing.T) {
	text := dialects["statements"].generate(100, 150)
	mustEditAsParse(t, parse(""), insert(0, text)) // Parse shares the text among the cores, and Edit does not
}

func TestAnEditKeepsTheOtherProcedures(t *testing.T) {
	f := parse("x := 1\n" + dialects["statements"].generate(20, 50))
	before := f.Program().Procedures
	inside := f.Edit(insert(f.LineOf(7, 0), "t0 := 1\n")).Edit(insert(f.LineOf(7, 0), "t0 := 2\n"))
	for i, p := range inside.Program().Procedures {
		if (p == before[i]) != (i != 7) {
			t.Errorf("procedure %d: same pointer is %v", i, p == before[i])
		}
	}
	if added := f.Edit(insert(1, "func g() { }\n")).Program().Procedures; !slices.Equal(added[2:], before[1:]) {
		t.Error("a new procedure binds the others again")
	}
}

func TestAWholeNewTextKeepsTheProceduresThatAreTheSame(t *testing.T) {
	text := gen.Functions.Ordinary(1, 40, 50)
	before := syntax.Parse(text, syntax.Options{})
	for _, next := range []string{text, "", text + "// end", "\r" + text, text + text, text[:len(text)/3] + text[len(text)/2:]} {
		if got := before.Edit(before.Difference(next)).Text(); got != next {
			t.Errorf("a text of %d bytes came out as one of %d", len(next), len(got))
		}
	}
	old, middle := before.Program().Procedures, len(text)/2+strings.Index(text[len(text)/2:], " * ")
	edit := before.Difference(text[:middle] + " + " + text[middle+3:])
	changed := slices.DeleteFunc(before.Edit(edit).Program().Procedures, func(p *ir.Procedure) bool { return slices.Contains(old, p) })
	if len(changed) != 1 || len(edit.Text) > len(text)/8 {
		t.Errorf("one sign changed %d procedures, by an edit of %d bytes", len(changed), len(edit.Text))
	}
}

func TestMemoryIsFlatWhileTyping(t *testing.T) {
	f := parse("func f() {\n}\nx := 1\n")
	kept := f.Program().Procedures[1]
	typeNames := func(from, to int) int {
		for i := from; i < to; i++ {
			f = read(f.Edit(syntax.TextEdit{Range: syntax.Span{End: 99}.On(2), Text: fmt.Sprintf("a%d := b%[1]d + c%[1]d", i)}))
		}
		return heap()
	}
	if before, after := typeNames(0, 2000), typeNames(2000, 30_000); after-before > 1<<20 || f.Program().Procedures[1] != kept {
		t.Errorf("the heap grew by %d bytes, or an untouched procedure was bound again", after-before)
	}
}

func TestVersionsAreSafeToShare(t *testing.T) {
	f := parse(dialects["statements"].generate(3, 50))
	var users sync.WaitGroup
	for i := range 8 {
		users.Go(func() {
			name := fmt.Sprint("new", i)
			if got := f.Edit(insert(0, name+" := 1\n")).Program().Procedures[0].Vars[1].Name; got != name || f.HasErrors() {
				t.Errorf("got %s, want %s", got, name)
			}
		})
	}
	users.Wait()
}

func addSeeds(add func(text string)) {
	for _, row := range readings {
		for _, text := range row[1:] {
			add(text)
		}
	}
	add(strings.Join(snippets[:len(snippets)-1], ""))
}

func FuzzParse(f *testing.F) {
	addSeeds(func(text string) { f.Add(text) })
	f.Fuzz(func(t *testing.T, text string) {
		file := parse(text)
		exercise(t, file)
		if file.Text() != text {
			t.Fatalf("the text comes back as %q", file.Text())
		}
	})
}

func FuzzEdit(f *testing.F) {
	addSeeds(func(text string) { f.Add(text, "}\n", uint8(1), uint8(0), uint8(0), uint8(2)) })
	f.Fuzz(func(t *testing.T, text, typed string, line, col, lines, cols uint8) {
		start := syntax.Pos{Line: int(line), Col: int(col)}
		end := syntax.Pos{Line: start.Line + int(lines), Col: start.Col + int(cols)}
		mustEditAsParse(t, read(parse(text)), syntax.TextEdit{Range: syntax.Range{Start: start, End: end}, Text: typed})
	})
}
