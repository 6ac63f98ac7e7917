package quiz_test

import (
	"strings"
	"testing"

	"quad/analysis/quiz"
)

// FuzzQuestion asks anything. A question that has an answer must take that answer, once it is revealed.
func FuzzQuestion(f *testing.F) {
	edits, err := quiz.Set(parse(diamond), quiz.Topics(), true)
	if err != nil {
		f.Fatal(err)
	}
	for i, line := range strings.Split(edits[0].Text, "\n") {
		if i%5 == 0 {
			f.Add(strings.TrimPrefix(line, "?"))
		}
	}
	f.Add(" Ｄ（Ｂ５）＝｛B1，B2、B5｝。")
	f.Fuzz(func(t *testing.T, asked string) {
		s := parse(diamond + "?" + asked + "\n")
		sheet := quiz.Check(s)
		for _, d := range sheet.Diagnostics(s.File) {
			if d.Message == "" || d.Range.End.Col > len(s.File.Line(d.Range.End.Line)) || d.Range.Start.Col > d.Range.End.Col {
				t.Fatalf("%q is told %q at %v", asked, d.Message, d.Range)
			}
		}
		if len(sheet) != 1 || sheet[0].Code != "wrong-answer" && sheet[0].Code != "unanswered" {
			return
		}
		revealed := s.Edit(sheet[0].Reveal())
		if again := quiz.Check(revealed); len(again) != 1 || again[0].Code != "" {
			t.Fatalf("%q is revealed as %q, which is not taken", asked, revealed.File.Line(sheet[0].Line))
		}
	})
}
