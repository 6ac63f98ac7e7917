package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"quad/analysis"
	"quad/analysis/report/markup"
	"quad/analysis/report/named"
	"quad/internal/gen"
	"quad/internal/testkit"
	"quad/internal/testkit/medley"
	"quad/ir/syntax"
)

// graphviz gives the SVG that dot makes of some graphs, and fails on any complaint.
func graphviz(t *testing.T, graphs string) string {
	t.Helper()
	if _, err := exec.LookPath("dot"); err != nil && os.Getenv("CI") == "" {
		t.Skip("Graphviz is not installed")
	}
	var complaints bytes.Buffer
	dot := exec.CommandContext(t.Context(), "dot", "-Tsvg")
	dot.Stdin, dot.Stderr = strings.NewReader(graphs), &complaints
	svg, err := dot.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("dot: %v\n%s", err, &complaints)
	}
	return string(svg)
}

func draw(t *testing.T, text string, o Options) Picture {
	t.Helper()
	picture, err := Draw(parse(text), o)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func parse(text string) *analysis.Snapshot { return analysis.Parse(text, syntax.Options{}) }

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func graphvizAccepts(t *testing.T, texts []string) {
	var graphs strings.Builder
	for _, text := range texts {
		for _, view := range Views() {
			graphs.WriteString(draw(t, text, Options{View: view}).Text)
		}
	}
	equal(t, "pictures", strings.Count(graphviz(t, graphs.String()), "<svg "), len(texts)*len(Views()))
}

func TestGraphvizAcceptsEveryNotation(t *testing.T) {
	texts := []string{"", "a -> a\n", "goto nowhere\n", twoLoops, foreign, "начало -> 判断\n判断 -> начало, конец\n"}
	for i, notation := range gen.Notations {
		texts = append(texts, notation.Random(uint64(i)))
	}
	for _, folder := range []string{"lectures", "exercises", "corpus/files", "programs/*"} {
		for _, path := range testkit.Further(t, folder+"/*.quad") {
			texts = append(texts, testkit.Read(t, path))
		}
	}
	graphvizAccepts(t, texts)
}

func TestALineOfSeveralQuadruplesIsDrawnAsThem(t *testing.T) {
	p := named.New(analysis.Parse("L: a[i] := i * i\ngoto L\n", syntax.Options{}), 0)
	first, product := p.Source(0)
	second, store := p.Source(1)
	if got := []string{first, product, second, store}; !slices.Equal(got, []string{"L:", "t'1 := i * i", "", "a[i] := t'1"}) {
		t.Errorf("got %q", got)
	}
}

const foreign = "счётчик := 数组 + 1\nwrite счётчик\n"

// A letter of Courier is 0.6 of the font's size wide, and a Chinese character all of it.
func TestOtherAlphabetsAreGivenTheirWidths(t *testing.T) {
	for _, c := range []struct{ text, view, want string }{
		{foreign, "cfg", `width="134"><font face="Courier,monospace" point-size="12">счётчик := 数组 + 1<`},      // (15 × 0.6 + 2) × 12, and padding
		{foreign, "dag", `width="64"><font face="Courier,monospace" point-size="12" color="#2563eb">счётчик<`}, // as for seven Latin letters
		{"counter := n + 1\n", "dag", `width="64"><font face="Courier" point-size="12" color="#2563eb">counter<`},
		{"判断条件 -> b\n", "dom", `width=0.94 height=0.5 margin=0 label="判断条件"`}, // 4 × 13 points, and margins
		{`write "` + strings.Repeat("长", 50) + `"`, "cfg", strings.Repeat("长", 32) + "…<"},
	} {
		if got := draw(t, c.text, Options{View: c.view}).Text; !strings.Contains(got, c.want) {
			t.Errorf("no %s in\n%s", c.want, got)
		}
	}
}

func TestThePostDominatorViewCarriesPostDominators(t *testing.T) {
	const diamond = "a -> b, c\nb -> d\nc -> d\n"
	for view, want := range map[string][]string{"dom": {"", "a", "a", "a"}, "postdom": {"d", "d", "d", ""}} {
		picture := draw(t, diamond, Options{View: view})
		equal(t, view, markup.Each(picture.Blocks, func(b Block) string { return b.Idom }), want)
		equal(t, view+" has a legend", strings.Contains(graphviz(t, picture.Text), "immediate post&#45;dominator"), view == "postdom")
	}
}

func TestEveryPictureSaysThatTheFileHasErrors(t *testing.T) {
	const code = "func f() {\n  return 1\n}\nfunc g() {\n  goto %s\nL: return\n}\n"
	for _, view := range Views() {
		for _, format := range Formats() {
			for target, want := range map[string]bool{"L": false, "nowhere": true} {
				text := draw(t, fmt.Sprintf(code, target), Options{View: view, Format: format, Proc: "f"}).Text
				equal(t, view+" as "+format, strings.Contains(text, "The file has errors"), want)
			}
		}
	}
}

// awkward is a statement with every sign that some format takes for markup.
const awkward = `write "<b>'变量'</b> &lt; \"\\N\" ` + "`x`" + ` a|b *c* #35; </script>"`

func TestTextStaysTextInDOT(t *testing.T) {
	for view, want := range map[string]string{"cfg": awkward, "dag": strings.TrimPrefix(awkward, "write ")} {
		var texts []string
		decoder := xml.NewDecoder(strings.NewReader(graphviz(t, draw(t, awkward, Options{View: view}).Text)))
		for {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatal(err)
			}
			if text, ok := token.(xml.CharData); ok {
				texts = append(texts, string(text))
			}
		}
		if !slices.Contains(texts, want) {
			t.Errorf("%s: no text is %s among %q", view, want, texts)
		}
	}
	graphviz(t, draw(t, "write \"\x01\xff\uffff\"", Options{}).Text)
}

func TestTextStaysTextInMermaidAndHTML(t *testing.T) {
	const want = `write #34;#60;b#62;#39;变量#39;#60;/b#62; #38;lt#59; #92;#34;#92;#92;N#92;#34; #96;x#96; a#124;b #42;c#42; #35;35#59; #60;/script#62;#34;"]`
	if text := draw(t, awkward, Options{Format: "mermaid"}).Text; !strings.Contains(text, want) {
		t.Errorf("Mermaid:\n%s", text)
	}
	page := draw(t, awkward, Options{Format: "html", Title: "</title></script>"}).Text
	equal(t, "ends of scripts", strings.Count(page, "</script"), 2)
	equal(t, "ends of titles", strings.Count(page, "</title></script>"), 0)
}

const twoLoops = `i := 0
outer: j := 0
inner: j := j + 1
if j < 9 goto inner
ifFalse i goto outer
halt
i := 1
`

func TestPlainGivesNoAnswerAway(t *testing.T) {
	for view, marks := range map[string][]string{
		"cfg":   {backColour, "loop header", loopFill(2), "unreachable", fadedFill},
		"loops": {backColour, "cluster", fadedFill},
		"dag":   {">j</font>"},
	} {
		marked, plain := draw(t, twoLoops, Options{View: view, Block: "B2"}), draw(t, twoLoops, Options{View: view, Block: "B2", Plain: true})
		for _, mark := range marks {
			if !strings.Contains(marked.Text, mark) || strings.Contains(plain.Text, mark) {
				t.Errorf("%s: %q is not in the marked picture alone", view, mark)
			}
		}
		if slices.ContainsFunc(plain.Blocks, func(b Block) bool { return b.Idom != "" }) {
			t.Errorf("%s: a plain picture names dominators", view)
		}
	}
}

func TestThePictureFollowsTheLine(t *testing.T) {
	text := "func f(n) {\n  t1 := n + 1\nL:\n  t2 := n + 1\n  return t2\n  goto L\n}\n\nfunc g() {\n  return\n}\n"
	for _, c := range []struct {
		line                int
		view, proc, current string
	}{{1, "cfg", "f", "B1"}, {2, "dom", "f", "B2"}, {3, "dag", "f", "n3"}, {6, "cfg", "f", ""}, {7, "cfg", "g", ""}, {9, "loops", "g", "B1"}, {99, "dag", "g", ""}} {
		picture := draw(t, text, Options{View: c.view, Line: &c.line})
		equal(t, fmt.Sprint("line ", c.line), []string{picture.Proc, picture.Current}, []string{c.proc, c.current})
	}
	equal(t, "blocks", draw(t, text, Options{Proc: "f"}).Blocks, []Block{
		{"B1", "p1b1", 1, 1, "", "", 0}, {"B2", "p1b2", 3, 4, "B1", "L:", 0}, {"U1", "p1b3", 5, 5, "", "", 0},
	})
}

func TestLargeGraphsAreNarrowed(t *testing.T) {
	for _, shape := range gen.Shapes {
		snap, middle := parse(shape.Text(6000)), 3000
		for _, view := range Views() {
			for _, line := range []*int{nil, &middle} {
				picture, err := Draw(snap, Options{View: view, Line: line})
				if err != nil || len(picture.Blocks) == 0 && view != interferenceView || len(picture.Blocks) > mostDrawnBlocks || picture.Narrowed && picture.Message == "" {
					t.Errorf("%s as %s: %v, %d blocks, %q", shape.Name, view, err, len(picture.Blocks), picture.Message)
				}
			}
		}
	}
	if picture := draw(t, strings.Repeat("if x goto end\n", 200)+"end:\n", Options{}); !picture.Narrowed {
		t.Error("200 long edges to the exit are drawn, which takes Graphviz minutes")
	}
	text := strings.Repeat("if x goto end\n", 600) + twoLoops + "end:\n"
	equal(t, "message", draw(t, text, Options{}).Message, "The graph of the top level, with 606 blocks, is too large to draw: this is the loop at B602.")
	equal(t, "message", draw(t, text, Options{Block: "B70"}).Message, "The graph of the top level, with 606 blocks, is too large to draw: this is B65 to B128.")
}

func TestTheDepthFirstTreeAndTheInterferenceGraph(t *testing.T) {
	const text = "L: a = 1\nif p goto M\nb = a + p\nM: if b goto L\nreturn a\n"
	for _, c := range []struct {
		Options
		marks []string
	}{
		{Options{View: "dfs"}, []string{"B3 #35;3", `p0b1 -.->|"forward"| p0b3`, `p0b3 ==>|"back"| p0b1`}},
		{Options{View: "interference", Registers: 2}, []string{"R0", "R1", "spilled"}},
	} {
		c.Format = "mermaid"
		marked := draw(t, text, c.Options).Text
		c.Plain = true
		for _, mark := range c.marks {
			equal(t, mark+" in "+marked, []bool{strings.Contains(marked, mark), strings.Contains(draw(t, text, c.Options).Text, mark)}, []bool{true, false})
		}
	}
	equal(t, "edges", strings.Count(draw(t, text, Options{View: "interference"}).Text, "dir=none"), 3)
}

func TestALargeProcedureLeavesRoomOnThePageForTheOthers(t *testing.T) {
	text := "func main() {\n"
	for i := range 2000 {
		text += fmt.Sprintf("L%d: if x > 0 goto L%[1]d\n", i)
	}
	page := draw(t, text+"}\nfunc last() {\n  return\n}\n", Options{Format: "html", Plain: true}).Text
	equal(t, "sheets", []bool{strings.Contains(page, `"label":"L900:"`), strings.Contains(page, `"subject":"last"`)}, []bool{true, true})
}

func TestEveryProgramHasEveryPicture(t *testing.T) {
	texts := []string{"", "\n", "func f() {\n}\n", "a -> a\n", "goto nowhere\nx := := 1\n", "L: goto L\n", "try {\n} catch() { }\n"}
	for seed := range uint64(60) {
		text := gen.Random(seed)
		texts = append(texts, text, text[:len(text)*2/3], medley.Sound(seed))
	}
	for _, text := range texts {
		for _, view := range Views() {
			draw(t, text, Options{View: view, Format: "mermaid", Line: new(len(text) % 30)})
		}
	}
	for _, text := range texts[:12] {
		for _, view := range Views() {
			draw(t, text, Options{View: view, Format: "html"})
		}
	}
}
