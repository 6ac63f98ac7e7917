package format

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"quad/internal/gen"
	"quad/internal/odd"
	"quad/internal/testkit"
	"quad/internal/testkit/medley"
	"quad/ir"
	"quad/ir/equiv"
	"quad/ir/parse"
	"quad/ir/syntax"
)

func TestConversionsKeepFlowAndBehaviour(t *testing.T) {
	for _, notation := range gen.Notations {
		t.Run(notation.Name, func(t *testing.T) {
			for seed := range *seeds / 10 {
				convertAround(t, syntax.Parse(notation.Random(seed), syntax.Options{}), seed)
			}
		})
	}
}

func TestOddFilesConvertAndFormat(t *testing.T) {
	for _, path := range odd.Outside(t) {
		f := odd.ParseOutside(t, path)
		checkFormat(t, f)
		if convertible(f) == nil {
			t.Run(filepath.Base(path), func(t *testing.T) { convertAround(t, f, 0) })
		}
	}
	for _, file := range odd.Files() {
		t.Run(file.Name, func(t *testing.T) {
			f := odd.AsSaved(syntax.Parse(string(file.Data), syntax.Options{}), rand.New(rand.NewPCG(1, 2)))
			convertAround(t, f, 0)
			checkFormat(t, f)
		})
	}
}

// convertAround converts a file to each notation, and each result to the next.
func convertAround(t *testing.T, original *syntax.File, seed uint64) {
	t.Helper()
	reference, err := equiv.NewReference(t.Context(), original.Program(), equiv.Options{Seed: seed, Trials: 4, MaxSteps: 5000})
	if err != nil {
		t.Fatal(err)
	}
	checkTriples(t, original, reference, seed%2 == 1)
	for _, route := range [][]parse.Family{{parse.Tuples, parse.Statements}, {parse.Table, parse.Tuples}, {parse.Statements, parse.Table}} {
		f := original
		for _, family := range route {
			text, err := Convert(f, family)
			if err != nil {
				t.Fatalf("seed %d, to %d: %v\n%s", seed, family, err, f.Text())
			}
			f = syntax.Parse(text, original.Options())
			if diff := cmp.Diff(flowOf(original), flowOf(f)); diff != "" {
				t.Fatalf("seed %d: the flow changed:\n%s\n%s\n%s", seed, diff, original.Text(), text)
			}
			if want, got := strings.Count(original.Text(), "// on line"), strings.Count(text, "// on line"); got != want {
				t.Fatalf("%d of %d comments are left in\n%s", got, want, text)
			}
			if result, err := reference.Check(t.Context(), f.Program()); err != nil || result.Difference != nil {
				t.Fatalf("seed %d: %v %v\n%s\n%s", seed, err, result.Difference, original.Text(), text)
			}
		}
	}
}

// flowOf lists each statement but the params with where it may lead. A jump to a call's first param is one to the call.
func flowOf(f *syntax.File) (flow [][2]int) {
	for _, p := range f.Program().Procedures {
		index := make([]int, len(p.Quads)+1)
		for s, q := range p.Quads {
			index[s+1] = index[s]
			if q.Op != ir.Arg {
				index[s+1]++
			}
		}
		for _, q := range p.Quads {
			if q.Op != ir.Arg {
				flow = append(flow, [2]int{int(q.Op), index[q.Target]})
			}
		}
	}
	return flow
}

func TestFormatKeepsGeneratedPrograms(t *testing.T) {
	for _, notation := range gen.Notations {
		for seed := range *seeds / 2 {
			checkFormat(t, syntax.Parse(notation.Random(seed), syntax.Options{}))
		}
	}
}

// A mixture of notations may have no form in another, but must not get one that means something else.
func TestMedleysFormatAndConvert(t *testing.T) {
	var compared uint64
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			checkFormat(t, syntax.Parse(medley.Any(seed), syntax.Options{}))
			f := syntax.Parse(medley.Sound(seed), syntax.Options{})
			checkFormat(t, f)
			text, err := Convert(f, []parse.Family{parse.Statements, parse.Tuples, parse.Table}[seed%3])
			if err != nil {
				return
			}
			reference, err := equiv.NewReference(t.Context(), f.Program(), equiv.Options{Seed: seed, Trials: 4, MaxSteps: 2000})
			if err != nil {
				return
			}
			compared++
			converted := syntax.Parse(text, syntax.Options{})
			if result, err := reference.Check(t.Context(), converted.Program()); err != nil || result.Difference != nil || converted.HasErrors() {
				t.Errorf("%v %v\n%s\n%s", err, result.Difference, f.Text(), text)
			}
		})
	}
	if compared < *seeds/2 {
		t.Errorf("only %d of %d files were converted and compared", compared, *seeds)
	}
}

func FuzzFormat(f *testing.F) {
	examples, _ := filepath.Glob(filepath.Join(testkit.Root(), "examples", "*.quad"))
	for _, path := range examples {
		f.Add(testkit.Read(f, path))
	}
	for _, notation := range gen.Notations {
		f.Add(notation.Random(1))
	}
	f.Add("\uFEFFL:x = a-  -1 ; // a\r\n\twrite  “a  b” ,'c  d'# e\r( + ,a,b ,t1)")
	f.Fuzz(func(t *testing.T, text string) { checkFormat(t, syntax.Parse(text, syntax.Options{})) })
}

// checkFormat checks that formatting changes only blanks, keeps the program, and then has nothing left to do.
func checkFormat(t *testing.T, f *syntax.File) {
	t.Helper()
	once := syntax.Parse(f.Edit(File(f)...).Text(), f.Options())
	if diff := cmp.Diff(describeFile(f), describeFile(once)); diff != "" {
		t.Fatalf("the program changed:\n%s\n%q\n%q", diff, f.Text(), once.Text())
	}
	if solid(f.Text()) != solid(once.Text()) {
		t.Fatalf("more than blanks changed:\n%q\n%q", f.Text(), once.Text())
	}
	if twice := once.Edit(File(once)...); twice.Text() != once.Text() {
		t.Fatalf("formatting again changes more:\n%s\n%q", cmp.Diff(once.Text(), twice.Text()), f.Text())
	}
}

func describeFile(f *syntax.File) (lines []string) {
	for _, p := range f.Program().Procedures {
		lines = slices.Concat(lines, []string{p.Numbers.String()}, odd.Describe(p, p))
	}
	return lines
}
