package lsp

import (
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func TestADiagnosticHasItsTagAndItsOtherPlace(t *testing.T) {
	b := start(t, setup{}).open("(1) B := 1\n(2) B := 2\n")
	d := b.diagnostics()[0]
	equal(t, []any{d.Severity, d.Tags.Slice()}, []any{protocol.DiagnosticSeverityWarning, []protocol.DiagnosticTag{protocol.DiagnosticTagUnnecessary}})
	equal(t, b.quote(d.RelatedInformation[0].Location.Range), "2:B := 2")
}

// manyFindings has an unused label on each of its first lines, and then dead assignments.
func manyFindings(hints, warnings int) string {
	var text strings.Builder
	for i := range hints {
		fmt.Fprintf(&text, "L%d: write 0\n", i)
	}
	for i := range warnings {
		fmt.Fprintf(&text, "t%d := 0\n", i)
	}
	return text.String()
}

func TestTheMostSevereAndNearestFindingsArePublished(t *testing.T) {
	b := start(t, setup{}).open(manyFindings(3000, 600))
	b.replace("L2000: write 0", "L2000: write 1")
	found := b.diagnostics()
	equal(t, len(found), 1000)
	for i, d := range found[:999] {
		want := 3000 + i
		if near := i - 600; near >= 0 {
			want = 2000 + (near+1)/2*(1-near%2*2)
		}
		equal(t, int(d.Range.Start.Line), want)
	}
	equal(t, fmt.Sprint(found[999].Code, " ", found[999].Message), "more-findings 2601 more findings are not shown; `quad check` lists them all")
}

func TestAFindingThatIsNotPublishedHasItsFix(t *testing.T) {
	b := start(t, setup{}).open(manyFindings(1, 2000))
	contains(t, string(b.action("t1999", "Remove dead assignment")), "quickfix")
}

func TestAThousandFindingsNeedNoCut(t *testing.T) {
	c := start(t, setup{})
	for _, text := range []string{manyFindings(400, 600), ".disable more-findings\n" + manyFindings(500, 600)} {
		found := c.open(text).diagnostics()
		equal(t, fmt.Sprint(len(found), " ", found[999].Code), "1000 unused-label")
	}
}

func TestACommentSilencesOneFinding(t *testing.T) {
	b := start(t, setup{}).open("t1 := 1 // quad:ignore dead-assignment\nt2 := 2\nwrite 0\n")
	equal(t, b.findings(), []string{"dead-assignment 2:t2 := 2"})
}
