package report

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"quad/analysis"
	"quad/analysis/report/topic"
	"quad/internal/gen"
	"quad/internal/testkit/medley"
)

type writer = func(context.Context, io.Writer, *analysis.Snapshot, Options) error

func write(t *testing.T, format writer, text string, o Options) string {
	t.Helper()
	var out strings.Builder
	if err := format(t.Context(), &out, parse(text), o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%.3000s", want, text)
		}
	}
}

// wellFormed reads a fragment strictly, and gives its ids and its text.
func wellFormed(t *testing.T, fragment string) (ids []string, text string) {
	t.Helper()
	tags := strings.Fields("section h1 h2 h3 p table thead tbody tr th td span code")
	decoder := xml.NewDecoder(strings.NewReader(fragment))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return ids, text
		} else if err != nil {
			t.Fatalf("%v in\n%s", err, fragment)
		}
		switch token := token.(type) {
		case xml.CharData:
			text += string(token)
		case xml.StartElement:
			if !slices.Contains(tags, token.Name.Local) {
				t.Errorf("the fragment has a %s", token.Name.Local)
			}
			for _, attribute := range token.Attr {
				if attribute.Name.Local == "id" {
					ids = append(ids, attribute.Value)
				}
			}
		}
	}
}

func TestHTML(t *testing.T) {
	const statement = `write "<script>alert('&lt;')</script>", 变量`
	fragment := write(t, HTML, "read 变量\n\n"+statement+"\n", Options{})
	ids, text := wellFormed(t, fragment)
	contains(t, text, statement)
	contains(t, fragment, `<tr data-line="2"><td>B1</td><td><span class="place" data-line="2">line 3</span></td><td><code data-line="2">write `,
		`<tr data-line="0"><td><span class="set">D(B1) = {B1}</span></td>`)
	for _, topic := range topic.All() {
		if !slices.Contains(ids, "p0-"+topic.Name) {
			t.Errorf("no heading for %s among %v", topic.Name, ids)
		}
	}
}

func TestEveryProgramHasEveryReport(t *testing.T) {
	texts := []string{"", "\n", "func f() {\n}\n", "a -> a\n", "goto nowhere\nx := := 1\n", "L: goto L\n", "L: jge L\n", "try {\n} catch() { }\n"}
	for seed := range uint64(20) {
		text := gen.Random(seed)
		texts = append(texts, text, text[:len(text)*2/3], medley.Sound(seed))
	}
	for i, text := range texts {
		decode(t, text)
		write(t, Analyze, text, Options{Show: []string{"all"}, Steps: true})
		if i < 12 {
			ids, _ := wellFormed(t, write(t, HTML, text, Options{Steps: true}))
			equal(t, "distinct ids", len(slices.Compact(slices.Sorted(slices.Values(ids)))), len(ids))
		}
	}
}

func TestEveryReportNamesTheFirstError(t *testing.T) {
	const text = "func f() {\n  return 1\n}\nfunc g() {\n  goto nowhere\n}\n"
	contains(t, write(t, Analyze, text, Options{Proc: "f"}), "The file has 1 error", "Line 5: ", "nowhere")
	contains(t, write(t, Analyze, text, Options{Proc: "f", Markdown: true}), "The file has 1 error")
	contains(t, write(t, HTML, text, Options{Proc: "f"}), `<p class="errors" data-line="4">The file has 1 error`)
	contains(t, write(t, JSON, text, Options{Proc: "f"}), `{"line": 5, "code": "undefined-label"}`)
	if sound := write(t, Analyze, "unused: return 1\n", Options{}); strings.Contains(sound, "error") {
		t.Errorf("an unused label is taken for an error in\n%s", sound)
	}
}

func TestWorkedLivenessStatesTheExitSet(t *testing.T) {
	const text = "x := 1\nif p goto L\nreturn x\nL: y := 2\n"
	contains(t, write(t, Analyze, text, Options{Show: []string{"live"}, Steps: true}), "in(exit) = {p, x, y}", "For B2 it is {}")
}

func TestColumnsLineUpInEveryAlphabet(t *testing.T) {
	contains(t, write(t, Analyze, "判断 -> ка\u0301ша\nка\u0301ша -> end\n", Options{Show: []string{"frontiers"}}),
		"  Block  Frontier\n  判断   {}\n  ка\u0301ша   {}\n  end    {}\n")
}

func TestLargeSetsAreCutWithACount(t *testing.T) {
	const blocks = 1000
	text, o := chainOfTests(blocks-1), Options{Show: []string{"dom"}}
	for _, format := range []writer{Analyze, HTML} {
		cut := write(t, format, text, o)
		count := regexp.MustCompile(`(\d+) more rows are left out\. The command \S*quad analyze --full`).FindStringSubmatch(cut)
		if count == nil {
			t.Fatal("nothing is cut")
		}
		equal(t, "rows left out", count[1], strconv.Itoa(blocks+1-strings.Count(cut, "D(")))
	}
	equal(t, "sets in JSON", strings.Count(write(t, JSON, text, o), `"dom"`), blocks)
	contains(t, write(t, HTML, text, Options{Show: []string{"dag"}}), "900 more sections are left out")
	o.Full = true
	equal(t, "rows in full", strings.Count(write(t, Analyze, text, o), "D("), blocks+1)
}

func TestJSONMakesLargeSetsNullAndSaysSo(t *testing.T) {
	const blocks = 2600
	o := Options{Show: []string{"dom"}}
	report := write(t, JSON, chainOfTests(blocks-1), o)
	nulls := strings.Count(report, `"dom": null`)
	contains(t, report, fmt.Sprintf(`{"what": "blocks.dom", "rows": %d, "message": `, nulls), "--full")
	equal(t, "rows", strings.Count(report, `"idom": "B`), blocks-1)
	o.Full = true
	if full := write(t, JSON, chainOfTests(blocks-1), o); nulls == 0 || strings.Contains(full, `"dom": null`) || strings.Contains(full, `"cut"`) {
		t.Errorf("%d sets are cut, or --full cuts some", nulls)
	}
}

func TestALongProcedureGetsTheSetsOfItsFirstExpressions(t *testing.T) {
	var text strings.Builder
	for i := range 12_000 {
		fmt.Fprintf(&text, "x = a + %d\n", i)
	}
	text.WriteString("k = 7\n")
	contains(t, write(t, Analyze, text.String(), Options{Show: []string{"busy", "constants", "lcm"}}),
		"a + 11999}", "{k = 7}", "the first 11183 expressions, and leave out 817 more")
	contains(t, write(t, JSON, text.String(), Options{Show: []string{"lcm"}}), `"lcm": null`, `{"what": "lcm"`)
}

func TestTheStepsOfADeepNestAreCutWithACount(t *testing.T) {
	var text strings.Builder
	for i := range 60 {
		fmt.Fprintf(&text, "%d -> %d, %d\n", i+1, i+2, max(i, 1))
	}
	o := Options{Show: []string{"loops"}, Steps: true}
	report := write(t, Analyze, text.String(), o)
	contains(t, report, fmt.Sprintf("The steps of %d more loops", 60-strings.Count(report, "is a back edge")))
	o.Full = true
	equal(t, "loops in full", strings.Count(write(t, Analyze, text.String(), o), "is a back edge"), 60)
}

func TestMillionsOfLiveVariablesAreLeftOutAndNotListedInPart(t *testing.T) {
	var text strings.Builder
	for i := range 7000 {
		fmt.Fprintf(&text, "if v%d goto end\n", i)
	}
	report := write(t, Analyze, text.String()+"end: halt\n", Options{Show: []string{"live"}})
	contains(t, report, "The sets of these 7001 blocks", "--full")
	equal(t, "sets", strings.Count(report, "{"), 0)
}

func TestAReportGrowsInLineWithItsProgram(t *testing.T) {
	for name, program := range map[string]func(n int) string{
		"tests": chainOfTests,
		"try": func(n int) string {
			return "try {\n" + strings.Repeat("x = call f()\n", n) + "} catch() {\nwrite x\n}\n"
		},
		"live": func(n int) (text string) {
			for i := range n {
				text += fmt.Sprintf("read v%d\n", i)
			}
			return text
		},
	} {
		size := func(n int) int { return len(write(t, Analyze, program(n), Options{Show: []string{"all"}})) }
		if small, large := size(600), size(2400); large > 5*small {
			t.Errorf("%s: four times the lines give %d bytes for %d", name, large, small)
		}
	}
}

func TestThePanelHoldsTheStepsOfEveryTopic(t *testing.T) {
	if size := len(write(t, HTML, gen.Shapes[0].Text(1000), Options{Steps: true})); size > 7<<19 {
		t.Errorf("%d bytes leave no room under the server's limit of 4 MB", size)
	}
}

func TestJumpsAreListedByTheirTarget(t *testing.T) {
	const text = "100 if a goto 104\n101 goto 102\n102 if b goto 104\n103 goto _\n104 if c goto 100\n"
	contains(t, write(t, JSON, text, Options{Show: []string{"backpatch"}}),
		`"openJumps": [4]`, `{"target": 3, "jumps": [2]},`, `{"target": 5, "jumps": [1, 3]}]`)
}

func TestAVariableThatIsUsedAgainMayNeedFewerRegistersIfSplit(t *testing.T) {
	const text = "read a\nread b\nwrite a\nread c\nwrite b\nread a\nwrite c, a\n.live-out\n"
	contains(t, write(t, Analyze, text, Options{Show: []string{"interference"}}), "need no spill are 3", "At most 2 variables are live at once")
}

func TestAReportCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, format := range []writer{Analyze, HTML, JSON} {
		if err := format(ctx, io.Discard, parse("x := 1\n"), Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}
