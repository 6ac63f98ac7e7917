package navigate

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"quad/analysis"
	"quad/analysis/report"
	"quad/internal/testkit"
	"quad/ir/syntax"
)

// cursor reads a text in which ‸ marks a place.
func cursor(text string) (*analysis.Snapshot, syntax.Pos) {
	before, after, _ := strings.Cut(text, "‸")
	at := syntax.Pos{Line: strings.Count(before, "\n"), Col: len(before) - strings.LastIndex(before, "\n") - 1}
	return analysis.Parse(before+after, syntax.Options{}), at
}

// quoted shows ranges as "line:text", with lines from 1.
func quoted(f *syntax.File, ranges []syntax.Range) string {
	var words []string
	for _, r := range ranges {
		words = append(words, fmt.Sprint(r.Start.Line+1, ":", textOf(f, r)))
	}
	return strings.Join(words, " ")
}

func equal[T any](t *testing.T, about string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s\n(-want +got):\n%s", about, diff)
	}
}

const displays = "L0: display {\n  Lm: int m;\n}\nf: func(L0, int, @1) {\n  @1 <- m + 1\n  write Lm\n}\n"

func TestDefinitions(t *testing.T) {
	for text, want := range map[string]string{
		"x = 1\nif a goto L\nx = 2\nL: write ‸x\nx = 3\n":                  "1:x 3:x",
		"x = 1\nx = 2\nwrite x‸\n":                                         "2:x",
		"func f(int n) {\n  if n goto L\n  n = 1\nL: return ‸n\n}\n":       "1:n 3:n",
		".live-out x\nx = 1\n‸x = 2\n":                                     "2:x",
		"global g\nfunc f() {\n  return ‸g\n}\n":                           "1:g",
		"func main() {\n  x = call ‸f(1)\n}\nfunc f(a) {\n  return a\n}\n": "4:f",
		"call ‸elsewhere()\n":                                              "",
		"A:\nB:\ngoto ‸A\n":                                                "1:A",
		"goto ‸nowhere\n":                                                  "",
		".first 0\n(in, _, _, x)\n(jnz, x, _, ‸0)\n":                       "2:(in, _, _, x)",
		"a -> ‸b\nb -> a\n":                                                "2:b",
		strings.Replace(displays, "write ", "write ‸", 1):                  "2:Lm",
		strings.Replace(displays, "(L0", "(‸L0", 1):                        "1:L0",
	} {
		s, at := cursor(text)
		equal(t, text, quoted(s.File, Definitions(s, at)), want)
	}
}

func TestReferences(t *testing.T) {
	for text, want := range map[string]string{
		"func f(x) {\n  return ‸x\n}\nfunc g(x) {\n  return x\n}\n":               "1:x 2:x",
		"global g\nfunc f() {\n  ‸g = 1\n}\nfunc h(g) {\n  write g\n}\nwrite g\n": "1:g 3:g 8:g",
		"func f() {\n‸L: goto L\n}\nfunc g() {\nL: goto L\n}\n":                   "2:L 2:L",
		"main:\nx = 1\ncall ‸f\nreturn\nf:\nwrite x\nreturn\n":                    "3:f 5:f",
		"main:\n‸x = 1\ncall f\nreturn\nf:\nwrite x\nreturn\n":                    "2:x 6:x",
		"‸x = 1 // x\nwrite \"x\", xx, x\n":                                       "1:x 2:x",
		"(3‘) x := 1\n(4) goto (‸3')\n":                                           "1:3‘ 2:3'",
		strings.Replace(displays, "<- ", "<- ‸", 1):                               "2:Lm 2:m 5:m 6:Lm",
	} {
		s, at := cursor(text)
		equal(t, text, quoted(s.File, References(s, at, true)), want)
	}
}

func TestRename(t *testing.T) {
	for _, test := range []struct{ text, to, want string }{
		{".live-out x\n‸x = 1 // x\n", "y", ".live-out y\ny = 1 // x\n"},
		{"‸L: if a goto L\n", "a", "a: if a goto a\n"},
		{"func ‸f() {\n}\nfunc main() {\n  call f()\n}\n", "g", "func g() {\n}\nfunc main() {\n  call g()\n}\n"},
		{"func f() {\n  ‸t1 = 1\n  return t1\n}\n", "one", "func f() {\n  one = 1\n  return one\n}\n"},
		{"1 -> ‸2\n2 -> 1\n", "7", "1 -> 7\n7 -> 1\n"},
		{strings.Replace(displays, "<- ", "<- ‸", 1), "n", strings.ReplaceAll(displays, " m", " n")},

		{"‸x = 1\ny = 2\n", "y", "y is already used on line 2"},
		{"‸A: goto B\nB: goto A\n", "B", "B is already used on line 1"},
		{"main:\n‸x = 1\ncall f\nreturn\nf:\nwrite y\nreturn\n", "y", "y is already used on line 6"},
		{"global g\nfunc f() {\n  ‸x = 1\n}\n", "g", "g is already used on line 1"},
		{"‸x = 1\ny = 2\n", "t1", "renaming x to t1 would change the program: t1 is the name of a temporary, so it would not be live at the end"},
		{"‸t1 = 1\ny = t1\n", "x", "renaming t1 to x would change the program: t1 is a temporary and x is not, so it would be live at the end; add '.temps x' first"},
		{"func ‸main() {\n}\nfunc f() {\n}\n", "g", "renaming main to g would change the program: a run would start elsewhere"},
		{"y = ‸x\n", "a + b", `"a + b" cannot stand as a name here`},
		{"y = ‸x\n", "true", `"true" cannot stand as a name here`},
		{"y = ‸x\n", "", `"" cannot stand as a name here`},
		{"y = ‸x\n", "a\nb", `"a\nb" cannot stand as a name here`},
		{"‸x = 1\ny = = x\n", "z", "line 2 may mention x but cannot be read: mend it first"},
		{"call ‸f()\n", "g", "f is not defined in this file"},
		{"(‸1) x := 1\n", "2", `statement numbers are changed by the action "Renumber statements"`},
		{"x = ‸1\n", "y", "only variables, labels and procedures can be renamed"},
	} {
		s, at := cursor(test.text)
		edits, err := Rename(s, at, test.to)
		got := s.File.Edit(edits...).Text()
		if err != nil {
			got = err.Error()
		}
		equal(t, test.text, got, test.want)
	}
}

func TestARefusedRenameNamesTheSettingThatHoldsIt(t *testing.T) {
	const rc = "// course settings\n.numbers int32\n.live-out r\n.temps q*\n.params add x y\n"
	for _, test := range []struct {
		options        syntax.Options
		text, to, want string
	}{
		{syntax.Options{RC: rc}, "‸r = 1\ns = 2\n", "u", "line 3 of .quadrc says '.live-out r'"},
		{syntax.Options{RC: ".temps q*\r\n"}, "‸r = 1\ns = r\n", "q1", "line 1 of .quadrc says '.temps q*'"},
		{syntax.Options{RC: rc}, "r = call add(1, 2)\nhalt\nadd:\nt1 = ‸x + y\nreturn t1\n", "z", "line 5 of .quadrc says '.params add x y'"},
		{syntax.Options{LiveOut: "r"}, "‸r = 1\ns = 2\n", "u", "the setting liveOut is 'r'"},
		{syntax.Options{RC: ".temps q*\n"}, "‸r = 1\ns = 2\n", "t1", "t1 is the name of a temporary"},
	} {
		s, at := cursor(test.text)
		_, err := Rename(analysis.Parse(s.File.Text(), test.options), at, test.to)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %q in it", test.text, err, test.want)
		}
	}
}

func TestTheLensAndTheWorkedLivenessHaveOneExitSet(t *testing.T) {
	s := analysis.Parse(testkit.Read(t, filepath.Join(testkit.Root(), "examples", "dot-product.quad")), syntax.Options{})
	lenses := Lenses(s)
	equal(t, "lens", lenses[len(lenses)-2].Title.String(), "Live at the end: A, B, I, P")
	equal(t, "lens", lenses[len(lenses)-1].Title.String(), "Read as textbook, real")
	var steps strings.Builder
	if err := report.Analyze(t.Context(), &steps, s, report.Options{Show: []string{"live"}, Steps: true}); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(steps.String(), "in(exit) = {A, B, I, P}") {
		t.Errorf("the exit's set is not in\n%s", &steps)
	}
}

func TestCompletion(t *testing.T) {
	for text, want := range map[string]string{
		"total = 1\nt1 = 2\ny = t‸\n":                   "total t1",
		"total = 1\nif total < to‸\n":                   "total",
		"n = 1\nnn = n‸\n":                              "n nn",
		"x = 1\ny = ‸\n":                                "x call",
		"A: x = 1\nB: goto ‸\n":                         "A B",
		"A: x = 1\nif x < 2 GOTO A\nif x < 1 ‸\n":       "GOTO",
		"(1) x := 1\n(2) write x\n(3) goto ‸\n":         "(1) (2) (3)",
		"(1) x := 1\n(2) write x\n(3) goto (‸\n":        "1 2 3",
		"1 (=, 1, _, x)\n2 (j<, x, 2, ‸\n":              "1 2",
		"func f(a) {\n}\nfunc g() {\n  x = call ‸\n}\n": "f g",
		"global g\nfunc f(a) {\n  write ‸\n}\n":         "a g",
		"A: x = 1\nif x < 2 goto A\ni‸\n":               "if«a» < «b» goto «L» ifFalse«a» goto «L» int ifelse",
		"1 (=, 1, _, x)\n2 (jnz, x, _, 1)\n3 (jn‸)\n":   "jnz«a», _, «L» jne«a», «b», «L»",
		"FUNCTION main :\nRETURN #0\nGO‸\n":             "GOTO«L»",
		".op twice a x means x := a * 2\nx = 1\ntw‸\n":  "twice«a» «x»",
		"x = 1\n  whi‸\n":                               "while",
		"x = 1\ny = whi‸\n":                             "",
		"1 (=, 1, _, x)\nwhi‸\n":                        "",
		".liv‸\n":                                       ".live-out",
		".numbers i‸\n":                                 "int64 int32",
		"x = 1 // quad:ignore dead-‸\n":                 "dead-assignment",
		"x = 1 // ‸\n":                                  "",
		"x = 1\nwrite \"‸\"\n":                          "",
		"a -> b\nb -> ‸\n":                              "a b",
	} {
		var got []string
		for _, s := range Complete(cursor(text)).Suggestions {
			for i, piece := range s.Template {
				if s.Outline {
					break
				}
				if piece.Blank > 0 {
					s.Text += "«" + piece.Text + "»"
				} else if i > 0 {
					s.Text += piece.Text
				}
			}
			got = append(got, s.Text)
		}
		equal(t, text, strings.Join(got, " "), want)
	}
}

func TestFolds(t *testing.T) {
	s, _ := cursor("// a\n// b\nfunc f() {\n  try {\n    call g()\n  } catch() {\n    nop\n  }\nL:\n  if a goto E\n  goto L\nE:\n}\n")
	equal(t, "all", Folds(s, 0), []Fold{{0, 1, true}, {2, 11, false}, {3, 4, false}, {5, 6, false}, {8, 10, false}})
	equal(t, "the longest", Folds(s, 2), []Fold{{2, 11, false}, {8, 10, false}})
}
