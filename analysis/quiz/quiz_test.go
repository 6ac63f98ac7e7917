package quiz_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"quad/analysis"
	"quad/analysis/quiz"
	"quad/analysis/report"
	"quad/analysis/report/topic"
	"quad/analysis/rule"
	"quad/ir/syntax"
)

const diamond = `(1) read a
(2) b := 2
(3) if a > b goto (6)
(4) c := a + b
(5) goto (7)
(6) c := -b
(7) write a, c
(8) if c < 9 goto (3)
(9) halt
`

func parse(text string) *analysis.Snapshot { return analysis.Parse(text, syntax.Options{}) }

func TestAnswers(t *testing.T) {
	for line, want := range map[string]string{
		"? leaders = {1, 3, 4, 6, 7, 9}":         "",
		"?leaders=(9),(7),(6),(4),(3),(1)":       "",
		"？ Ｄ（Ｂ５）＝｛B1，B2、B5｝。":                    "",
		"  ? dom[b5] = [B5 B2 В1 ENTRY] // easy": "",
		"? idom(B5) = {B2}":                      "",
		"? idom(B1) = none":                      "",
		"? loop(B5→B2) = 2; 3; 4; 5":             "",
		"? back-edges = (B5, B2)":                "",
		"? back edges = {B5 -> B2}":              "",
		"? live_in((4)) = (b a)":                 "",
		"? live-in(B1) = ∅":                      "",
		"? available-out(B3) = {b+a}":            "",
		"? constants-in(B2) = {b: 2, a: NAC}":    "",
		"? sccs = {B6}, {B5 B4 B3 B2}, {B1}":     "",
		"? class(B5 -> B2) = Back edge":          "",
		"? block(B5) = (7)-(8)":                  "",
		"? dfs-order = B1 B2 B4 B3 B5 B6":        "",
		"? dfs-order = B1 B2 B3 B4 B5 B6":        "dfs-order is not",
		"? D(B2) = {B1, B2":                      "",
		"? reducible = true":                     "",
		"? next-use(c, 7) = (8)":                 "",

		"? D(B5) =":                         "D(B5) has no answer yet",
		"? D(B5) = ?":                       "D(B5) has no answer yet",
		"? D(B5) = {B1, B2, B3, B5}":        "B3 does not dominate B5: the path B1 → B2 → B4 → B5 avoids it",
		"? D(B5) = {B1, B2, B9}":            "there is no block B9",
		"? idom(B5) = B1":                   "B1 dominates B5, but another dominator comes after it on the path B1 → B2 → B3 → B5",
		"? idom(B5) = B2, B1":               "idom(B5) has one value, not 2",
		"? live-out(B4) = {b, c}":           "a is live here: (7) reads it, by B4 → B5",
		"? live-in(B2) = {a, b, c}":         "c is not live here: no path from here reads it before it is assigned",
		"? available-in(B5) = {a + b}":      "a + b is not available here: the path B1 → B2 → B4 → B5 does not compute it",
		"? reaching-in(B2) = {d1, d2, d3}":  "d4 reaches here: after (6) nothing assigns c on the path B4 → B5 → B2",
		"? leaders = {1, 3, 4, 5, 6, 7, 9}": "(5) is no leader",
		"? constants-in(B2) = {b = 3}":      "b=3 does not belong in constants-in(B2): a variable is constant",
		"? constants-in(B2) = {}":           "constants-in(B2) lacks 1 member",
		"? D(B9) = {}":                      "D(B9) cannot be asked here; try D(B1), D(B2)",
		"? colour = red":                    `there is no set "colour" to ask for; there are leaders, `,
		"? f: D(B1) = {B1}":                 `there is no procedure "f"`,
		"? D(B1) = }}{{ )":                  "there is no block",
		"?":                                 "there is no set",
	} {
		q := quiz.Check(parse(diamond + line))[0]
		if got := q.Why.String(); !strings.HasPrefix(got, want) || (want == "") != (q.Code == "") {
			t.Errorf("%s\ngave %s\nwant %s", line, got, want)
		}
	}
}

func TestTextsAreJoinedInOneOrder(t *testing.T) {
	for answer, right := range map[string]bool{"a + b": true, "b + a": false} {
		q := quiz.Check(parse("a = \"x\"\nread b\nc = a + b\nL: write c\ngoto L\n? available-out(B1) = {" + answer + "}"))[0]
		if (q.Code == "") != right {
			t.Errorf("%s gave %q", answer, q.Why)
		}
	}
}

func withQuestions(t testing.TB, snap *analysis.Snapshot, key bool, topics ...string) *analysis.Snapshot {
	t.Helper()
	edits, err := quiz.Set(snap, topics, key)
	if err != nil {
		t.Fatal(err)
	}
	return snap.Edit(edits...)
}

func task(t testing.TB, snap *analysis.Snapshot) *quiz.Task {
	t.Helper()
	task, err := quiz.NewTask(snap)
	if err != nil {
		t.Fatal(err)
	}
	return task
}

func TestKeyGetsFullMarksAndBlanksNone(t *testing.T) {
	for _, text := range []string{diamond, "read a\nx := a * b + a * c\nif x > a + 1 goto L\nx := x - 1\nL: write x\n", "x := 1\r\nfunc f(a) {\r\n L: a := a - 1\r\n if a goto L\r\n}", "a -> b\nb -> a, A\nA -> c\n"} {
		blank := withQuestions(t, parse(text), false, "all")
		key, marker := withQuestions(t, blank, true, "all"), task(t, blank)
		if m := marker.Mark(key.File.Text()); m.Right != m.Total || m.Total != marker.Mark("").Total || marker.Mark(blank.File.Text()).Right != 0 {
			t.Errorf("%+v for\n%s", m, key.File.Text())
		}
		if key.File.Text() != withQuestions(t, parse(text), true, "all").File.Text() {
			t.Errorf("the key of a quiz differs from that of its program:\n%s", key.File.Text())
		}
	}
}

func TestMarkingTrustsOnlyTheTask(t *testing.T) {
	const program = "read a\nif a goto L\na := 1\nL: write a\n"
	marker := task(t, parse(program+"? leaders =\n? D(B3) = {B9}\n"))
	for answer, want := range map[string]int{
		program + "? leaders = {1, 3, 4}\n? D(B3) = {B1, B3}":                          2,
		"\ufeff王小明 2024\r\r？D（B3）＝｛B1，B3｝\rleaders = 1 3 4\r":                          2,
		"1. ? leaders =\n  {1, 3, 4}\n2) ? D(B3) = {B1,\n  B3}\nThank you":             2,
		"Ann Lee\n\n" + program + "? leaders = {line 3, line 5, line 6}":               1,
		"read a\na := 1\nwrite a\n? leaders = {1}\n? D(B1) = {B1}\n? D(B3) = {B9}":     0,
		program + "? D(B3) = {B1, B3}\n? D(B3) = {B1, B2, B3}\n// ? leaders = 1, 3, 4": 0,
	} {
		if m := marker.Mark(answer); m.Right != want || m.Total != 2 || len(m.Mistakes) != 2-want {
			t.Errorf("%q gave %+v", answer, m)
		}
	}
	for gbk, refused := range map[string]bool{
		"\xcd\xf5\n? D(B3) = {B1}":                              false,
		"? D(B3) = {B1} // \xcd\xf5":                            false,
		"\xa3\xbfD(B3) = {B1\xa3\xacB3}":                        true,
		"? leaders = {1, 3, 4}\n? D(B3) = {B1, B3}\n? \xcd\xf5": false, // it cost no mark
		"? leaders = {1, 3, 4}\n? D(B3) = {B1}\n? \xcd\xf5":     true,
	} {
		if m := marker.Mark(gbk); strings.Contains(m.Error, "--encoding") != refused {
			t.Errorf("%q gave %+v", gbk, m)
		}
	}
}

func TestInventedProgramsShowTheirTopic(t *testing.T) {
	for seed := range uint64(40) {
		blocks, name := 5+int(seed%12), []string{"loops", "reaching", "available", "constants"}[seed%4]
		snap, err := quiz.Invent(seed, blocks, []string{name})
		if err != nil {
			t.Fatal(err)
		}
		shown := map[string]bool{}
		for _, topic := range topic.All() {
			for q := range report.NewAnswers(snap, 0).Questions(topic) {
				key := fmt.Sprint(q.Answer())
				shown["loops"] = shown["loops"] || q.Name == "depth" && key == "2"
				shown[topic.Name] = shown[topic.Name] || key != "{}" && slices.Contains([]string{"reaching-kill", "available-in", "constants-in"}, q.Name)
			}
		}
		for _, d := range snap.Diagnostics() {
			shown[name] = shown[name] && d.Severity > rule.Warning
		}
		if got := int(snap.Facts().Procs[0].Graph().Len()) - 2; got != blocks || !shown[name] {
			t.Errorf("seed %d has %d of %d blocks, and shows %s: %v\n%s", seed, got, blocks, name, shown[name], snap.File.Text())
		}
	}
}

func BenchmarkMark(b *testing.B) {
	snap, _ := quiz.Invent(1, 0, nil)
	key := withQuestions(b, snap, true)
	marker, answer := task(b, key), strings.ReplaceAll(key.File.Text(), "B3,", "B4,")
	for b.Loop() {
		marker.Mark(answer)
	}
}
