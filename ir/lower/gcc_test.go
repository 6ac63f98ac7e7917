package lower_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"quad/analysis/pipeline"
	"quad/ir/lower"
	"quad/ir/lower/scan"
	"quad/ir/syntax"
)

type program struct{ name, source, input string }

func programs(t testing.TB) []program {
	archive, err := txtar.ParseFile("testdata/programs.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var list []program
	for _, file := range archive.Files {
		p := program{name: file.Name, source: string(file.Data)}
		if rest, reads := strings.CutPrefix(p.source, "// input:"); reads {
			p.input, _, _ = strings.Cut(rest, "\n")
		}
		list = append(list, p)
	}
	return list
}

func TestProgramsAgreeWithGCC(t *testing.T) { compareWithGCC(t, programs(t)) }

// TestRandomProgramsAgreeWithGCC tries more of them if LOWER_SEEDS gives a number.
func TestRandomProgramsAgreeWithGCC(t *testing.T) {
	seeds, err := strconv.Atoi(os.Getenv("LOWER_SEEDS"))
	if err != nil {
		seeds = 12
	}
	var list []program
	for seed := range seeds {
		list = append(list, program{name: strconv.Itoa(seed), source: randomProgram(seed), input: fmt.Sprint(seed%9-2, 2147483000, seed, 1.25)})
	}
	compareWithGCC(t, list)
}

func compareWithGCC(t *testing.T, list []program) {
	t.Parallel()
	for i, output := range runByGCC(t, list) {
		p, want := list[i], numbersIn(output)
		if len(want) == 0 {
			t.Fatalf("%s writes no number", p.name)
		}
		check := func(t *testing.T, file *syntax.File) {
			same := func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }
			if got := numbersIn(run(t, file, p.input)); !slices.EqualFunc(got, want, same) {
				t.Errorf("wrote %v\nwant  %v\n%s\n%s", got, want, p.source, file.Text())
			}
		}
		for n, form := range lower.Forms() {
			t.Run(p.name+"/"+form, func(t *testing.T) {
				o := lower.Options{Language: "c", To: form, Fold: (i+n)%2 == 0, Comments: (i+n)%3 == 0}
				file := read(t, lowered(t, p.source, o))
				check(t, file)
				if form == "func" || n == i%len(lower.Forms()) {
					check(t, optimised(t, file, pipeline.Default))
					check(t, optimised(t, file, pipeline.O2))
				}
			})
		}
	}
}

var number = regexp.MustCompile(`(?i)-?inf\b|\bnan\b|-?\d+(\.\d+)?(e[-+]?\d+)?`)

func numbersIn(output string) []float64 {
	var numbers []float64
	for _, text := range number.FindAllString(output, -1) {
		f, _ := strconv.ParseFloat(text, 64)
		numbers = append(numbers, f)
	}
	return numbers
}

var (
	cToken = regexp.MustCompile(`#include.*|#define|"(\\.|[^"])*"|'(\\.|[^'])*'|\w+`)
	cWords = scan.Set(`int double void char const static if else while do for switch case default break continue goto return
		sizeof printf scanf puts putchar NULL INT_MAX INT_MIN`)
)

// runByGCC gives the output of each program. They are built as one, with the names of each kept apart.
func runByGCC(t *testing.T, list []program) []string {
	if _, err := exec.LookPath("gcc"); err != nil && os.Getenv("CI") == "" {
		t.Skip("no gcc")
	}
	var source, calls, input strings.Builder
	source.WriteString("#include <stdio.h>\n")
	for i, p := range list {
		source.WriteString(cToken.ReplaceAllStringFunc(p.source, func(token string) string {
			if cWords[token] || !scan.IsLetter(rune(token[0])) {
				return token
			}
			return fmt.Sprintf("p%d_%s", i, token)
		}))
		args := ""
		if strings.Contains(p.source, "argv") {
			args = "0, 0"
		}
		fmt.Fprintf(&calls, "p%d_main(%s); putchar('@');\n", i, args)
		input.WriteString(p.input + "\n")
	}
	binary := filepath.Join(t.TempDir(), "programs.exe")
	gcc := exec.CommandContext(t.Context(), "gcc", "-std=gnu11", "-fwrapv", "-ffp-contract=off", "-w", "-o", binary, "-xc", "-")
	gcc.Stdin = strings.NewReader(source.String() + "int main() {\n" + calls.String() + "}\n")
	if out, err := gcc.CombinedOutput(); err != nil {
		t.Fatalf("gcc: %v\n%s", err, out)
	}
	built := exec.CommandContext(t.Context(), binary)
	built.Stdin = strings.NewReader(input.String())
	out, err := built.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(out), "@")[:len(list)]
}
