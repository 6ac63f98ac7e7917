// Package markup writes sets in the lectures' notation, and keeps users' text as text in Markdown.
package markup

import (
	"strconv"
	"strings"
	"unicode"
)

// Set writes {a, b, c}.
func Set(members []string) string { return CutSet(members, len(members)) }

// CutSet writes the first members of a set of total members, and counts the rest: {a, b, … 40 more}.
func CutSet(first []string, total int) string {
	text := strings.Join(first, ", ")
	if total > len(first) {
		text += ", … " + strconv.Itoa(total-len(first)) + " more"
	}
	return "{" + strings.TrimPrefix(text, ", ") + "}"
}

// Escape makes text safe inside a line of Markdown, a table's cell included.
func Escape(text string) string {
	var out strings.Builder
	previous := ' '
	for _, r := range text {
		inWord := unicode.IsLetter(previous) || unicode.IsDigit(previous) // where _ cannot open emphasis
		if strings.ContainsRune("\\`*[]<>|&~$#", r) || r == '_' && !inWord {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
		previous = r
	}
	return out.String()
}

// Code makes a Markdown code span of one line of text, whatever backticks it holds.
func Code(text string) string {
	fence := Fence(text, 1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Fence gives a run of backticks, of the least length or more, that the text does not hold.
func Fence(text string, least int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}
