package lower

import (
	"strings"
	"unicode"

	"quad/ir"
	"quad/ir/lower/scan"
)

// The most of one statement's source that a comment repeats.
const (
	commentWidth = 200
	commentLines = 20
)

// Lines cuts a source into the lines that an [Error] counts.
func Lines(text string) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
}

// sourceComments gives the source lines to show above a statement: its own, unless they stand just above already.
func sourceComments(text string, spans [][]scan.Span) func(proc int, s ir.Stmt) []string {
	lines := Lines(text)
	for i, line := range lines {
		lines[i] = asComment(line)
	}
	return func(proc int, s ir.Stmt) []string {
		if s < 0 || int(s) == len(spans[proc]) {
			return nil
		}
		span := spans[proc][s]
		if s > 0 {
			if above := spans[proc][s-1]; above.First <= span.First && span.First <= above.Last {
				span.First = min(above.Last, span.Last) + 1
			}
		}
		return lines[span.First : min(span.Last, span.First+commentLines-1)+1]
	}
}

func asComment(line string) string {
	line = strings.TrimFunc(line, scan.IsSpace)
	if len(line) > commentWidth {
		line = strings.ToValidUTF8(line[:commentWidth], "") + " …"
	}
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, line)
}
