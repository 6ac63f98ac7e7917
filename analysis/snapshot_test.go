package analysis_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"quad/analysis"
	"quad/analysis/action"
	"quad/analysis/navigate"
	"quad/analysis/rule"
	"quad/internal/gen"
	"quad/internal/testkit"
	"quad/ir/syntax"
)

func TestAllAfterEditsEqualsAFreshOpen(t *testing.T) {
	notations := slices.Concat(gen.Notations, gen.Dialects)
	for seed := range uint64(60) {
		text := notations[int(seed)%len(notations)].Random(seed)
		switch seed % 20 {
		case 0: // so many that their facts are not kept
			text = gen.Functions.Ordinary(seed, 30, 20)
		case 1: // so large that it is checked on all cores
			text = gen.Functions.Ordinary(seed, 1, 2800)
		}
		random := rand.New(rand.NewPCG(seed, 2))
		s := analysis.Parse(text, syntax.Options{})
		donor := strings.SplitAfter(text+gen.Functions.Random(seed)+".numbers real\n.live-out *\nx:=x*2\n", "\n")
		for step := range 25 {
			next := s.Edit(randomEdit(random, s.File, donor))
			switch {
			case step%4 == 1: // a version that nobody looks at
			case step%8 == 2: // and one that is overtaken
				var asked atomic.Int32
				next.Check(func() bool { return asked.Add(1) > int32(seed%8) })
			default:
				fresh, line := analysis.Parse(next.File.Text(), syntax.Options{}), random.IntN(next.File.LineCount())
				if diff := cmp.Diff(shown(fresh, line), shown(next, line)); diff != "" || next.Failure() != nil {
					t.Fatalf("seed %d, edit %d: %v\n%s\n%s", seed, step, next.Failure(), diff, next.File.Text())
				}
			}
			if seed%2 == 0 && next.File.Binding().HasErrors() { // the user takes it back, so that there is more to analyse
				next = next.Edit(next.File.Difference(s.File.Text()))
			}
			s = next
		}
	}
}

// shown gives the findings, and the hover and the actions on a line with their edits.
func shown(s *analysis.Snapshot, line int) (all []string) {
	for _, d := range s.Diagnostics() {
		all = append(all, fmt.Sprint(d.Range, d.Code, d.Message, d.Related))
	}
	at := syntax.Pos{Line: line, Col: len(s.File.Line(line))}
	hover, _ := navigate.Hover(s, at, true)
	all = append(all, hover)
	for i, a := range action.At(s, syntax.Range{Start: at, End: at}, true) {
		all = append(all, fmt.Sprint(a.Title, a.Disabled))
		if a.Edits != nil && i == 0 {
			all = append(all, fmt.Sprint(a.Edits(context.Background())))
		}
	}
	return all
}

// randomEdit mostly adds or removes a line, which tends to leave a program that can be analysed.
func randomEdit(random *rand.Rand, f *syntax.File, donor []string) syntax.TextEdit {
	line := random.IntN(f.LineCount())
	from, to := syntax.Pos{Line: line}, syntax.Pos{Line: line}
	switch text := donor[random.IntN(len(donor))]; random.IntN(10) {
	case 0:
		from.Col = random.IntN(len(f.Line(line)) + 1)
		to.Col = from.Col + random.IntN(2)
		return syntax.TextEdit{Range: syntax.Range{Start: from, End: to}, Text: text[:random.IntN(min(len(text), 2)+1)]}
	case 1, 2, 3, 4:
		return syntax.TextEdit{Range: syntax.Range{Start: from, End: to}, Text: text}
	}
	to.Line++
	return syntax.TextEdit{Range: syntax.Range{Start: from, End: to}}
}

// Many procedures are checked in memory that each takes over from the one before, and a few by facts of their own.
func TestFindingsInBulkEqualThoseOfOneAtATime(t *testing.T) {
	for seed := range uint64(5) {
		text := gen.Functions.Ordinary(seed, 40, 60)
		grown := analysis.Parse("", syntax.Options{})
		for procedure := range strings.SplitAfterSeq(text, "}\n") {
			grown = grown.Edit(syntax.TextEdit{Range: syntax.Span{}.On(grown.File.LineCount() - 1), Text: procedure})
			grown.Findings()
		}
		all := analysis.Parse(text, syntax.Options{}).Diagnostics()
		if diff := cmp.Diff(grown.Diagnostics(), all); diff != "" || len(all) < 40 {
			t.Errorf("seed %d, %d findings: %s", seed, len(all), diff)
		}
	}
}

func TestATitleIsOneHoweverLongTheCommentsAboveItWere(t *testing.T) {
	long := analysis.Parse(strings.Repeat("// c\n", 400)+"Return Code\n"+strings.Repeat("x := x + 1\n", 100), syntax.Options{})
	long.Findings()
	for _, s := range []*analysis.Snapshot{long, long.Edit(syntax.TextEdit{Range: syntax.Range{End: syntax.Pos{Line: 350}}})} {
		if found := s.Diagnostics(); len(found) > 0 {
			t.Errorf("of %d lines: %v", s.File.LineCount(), found)
		}
	}
}

func TestAnEditKeepsTheFactsOfOtherProcedures(t *testing.T) {
	before := analysis.Parse("func f(a) {\n  t1 := a\n}\nfunc g(a) {\n  t1 := a\n}\n", syntax.Options{})
	before.Findings()
	at := syntax.Pos{Line: 1}
	after := before.Edit(syntax.TextEdit{Range: syntax.Range{Start: at, End: at}, Text: "  nop\n"})
	if old, now := before.Facts().Procs, after.Facts().Procs; old[1] == now[1] || old[2] != now[2] {
		t.Error("f should have new facts, and g its old ones")
	}
	if found := after.InOrder(); len(found) != 2 || found[0].Line != 2 || found[1].Line != 5 {
		t.Errorf("findings %v, want them on lines 2 and 5", found)
	}
}

func TestACommentKeepsTheFactsAndMovesTheFindings(t *testing.T) {
	before := analysis.Parse("func f(a) {\n  write a, 1\n  t1 := a\n}\n", syntax.Options{})
	before.Diagnostics()
	after := before.Edit(syntax.TextEdit{Range: syntax.Span{}.On(2), Text: "  // why\n  "})
	if before.Facts().Procs[1] != after.Facts().Procs[1] {
		t.Error("f should have its old facts")
	}
	if found := after.Diagnostics(); len(found) != 1 || found[0].Range != (syntax.Span{Start: 4, End: 11}).On(3) {
		t.Errorf("findings %v, want one on line 3 from column 4", found)
	}
	changed := after.Edit(syntax.TextEdit{Range: syntax.Span{Start: 11, End: 12}.On(1), Text: "2"})
	if changed.Facts().Procs[1] == after.Facts().Procs[1] {
		t.Error("another argument should make another procedure")
	}
}

func TestAnEditKeepsTheDominatorsUnlessItChangesAnEdge(t *testing.T) {
	first := analysis.Parse("L: x := x + 1\nif x < 9 goto L\nwrite x\n", syntax.Options{})
	insert := func(s *analysis.Snapshot, text string) *analysis.Snapshot {
		s.Findings()
		return s.Edit(syntax.TextEdit{Range: syntax.Span{}.On(1), Text: text})
	}
	second := insert(first, "write x\n")
	third := insert(second, "if x < 5 goto L\n")
	a, b, c := first.Facts().Procs[0], second.Facts().Procs[0], third.Facts().Procs[0]
	if a.Dom() != b.Dom() || a.Loops() != b.Loops() {
		t.Error("a new write should keep the dominators and the loops")
	}
	if len(c.Dom().Order) != len(b.Dom().Order)+1 {
		t.Errorf("a new jump should add a block to %v, not give %v", b.Dom().Order, c.Dom().Order)
	}
}

func TestAFindingFollowsItsLinesAndTheFilesHabits(t *testing.T) {
	s := analysis.Parse("func f(a, b) {\nL: t1 := a * b\nwrite t1\nif t1 < 9 goto L\n}\n", syntax.Options{})
	says := func(want string) {
		t.Helper()
		if got := s.Diagnostics()[0].Message; !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
	says("line 4")
	s = s.Edit(syntax.TextEdit{Text: "\n"})
	says("line 5")
	says("t1 < 9")
	s = s.Edit(syntax.TextEdit{Range: syntax.Span{}.On(6), Text: "func g(a) {\na:=a+1\na:=a+1\nreturn a\n}\n"})
	says("t1<9")
}

func TestExamplesHaveNoWarning(t *testing.T) {
	for _, name := range []string{"gcd", "fib", "dot-product", "dot-product-reduced", "seven-nodes", "try-catch"} {
		for _, d := range analysis.Parse(testkit.Read(t, "../examples/"+name+".quad"), syntax.Options{}).Diagnostics() {
			if d.Severity <= rule.Warning {
				t.Errorf("%s: %s", name, d.Message)
			}
		}
	}
}
