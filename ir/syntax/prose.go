package syntax

import (
	"slices"
	"strings"
	"unicode"
)

var (
	// columnWords name the columns of a table, once their digits are left out.
	columnWords = strings.Fields(`op oper operator operation opcode opr arg args argument operand opnd result res dst dest destination
		src source target left right no num index idx id line label pos position addr address quad sr sl s first second
		operador operando resultado 序号 编号 行号 操作符 运算符 操作码 操作数 参数 结果 左操作数 右操作数 运算对象`)
	// titleWords are what compilers print around their code.
	titleWords = strings.Fields(`code codes quadruple quadruples quads quats quad tac ir icg intermediate generated generation generating
		total success successful successfully compiled compilation parsing parsed completed finished listing example exercise figure table address código codigo intermedio intermediário`)
	titlePhrases = []string{"四元式", "代码", "成功", "完成", "结果", "如下", "任意键", "етвер", "етрад", "ετράδ", "uádruplo", "uadruplet"}
)

// reconsider looks again at a line that could not be read, for it may be no statement at all.
func (r *reader) reconsider(start int) {
	line := r.text[start:r.end]
	words := wordsOf(line)
	switch {
	case r.Kind == Header || r.flaw.cause >= chained:
		return
	case isHeaderRow(line, words) && r.Number.Form == Missing && (r.Family != Tuples || !strings.Contains(line, ":")):
		r.Kind, r.flaw = HeaderRow, flaw{}
	case r.Number.Form == Missing && r.isTitle(line, words):
		if r.Kind == Word {
			r.flaw = flaw{r.Body, "unknown operator " + quote(line), unknownOperator}
			return
		}
		if r.Kind = Prose; r.flaw.cause != unknownOperator || len(r.Cells) > 4 {
			r.flaw = flaw{r.span(start, r.end), "expected a statement; text among the code needs '//' before it", prose}
		}
	default:
		return
	}
	r.Body, r.Number, r.Labels, r.Row = r.span(start, r.end), Part{}, r.Labels[:0], nil
}

func isTitleWord(word string) bool {
	return slices.Contains(titleWords, strings.ToLower(word)) || hasTitlePhrase(word)
}

func hasTitlePhrase(text string) bool {
	return slices.ContainsFunc(titlePhrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

func isHeaderRow(line string, words []string) bool {
	known := 0
	for _, word := range words {
		if slices.Contains(columnWords, word) || namesNote(word) {
			known++
		}
	}
	return known >= 3 && known >= len(words)-1 && !strings.ContainsAny(strings.ReplaceAll(line, "**", ""), "=+*<") &&
		slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "op") || word[0] >= 0x80 })
}

// wordsOf gives the runs of letters in a line, in lower case.
func wordsOf(line string) []string {
	return strings.FieldsFunc(strings.ToLower(line), func(c rune) bool { return !unicode.IsLetter(c) })
}

// isTitle reports whether a line is too unlike a statement to be a mistyped one.
func (r *reader) isTitle(line string, words []string) bool {
	if len(line) > 3 && line[0] == line[1] && strings.ContainsRune("=-*~<>+", rune(line[0])) && (line[1] == line[2] || line[len(line)-1] == line[0] || line[len(line)-1] == '>') {
		return true
	}
	if strings.HasPrefix(line, "$ ") && r.Assign.Empty() { // the command that printed the code
		return true
	}
	if len(words) == 0 || !r.Assign.Empty() && r.Kind != Word || r.Family == Tuples && r.Separator == ',' || strings.Contains(line, ":=") || slices.Contains(words, "goto") {
		return false
	}
	if hasTitlePhrase(line) {
		return true
	}
	titled := 0
	for _, word := range words {
		if slices.Contains(titleWords, word) {
			titled++
		}
	}
	switch {
	case len(words) == 1:
		return titled > 0
	case slices.ContainsFunc(r.Cells, func(c Cell) bool { return c.Blank && c.from < c.to && r.text[c.from] != '-' }) || r.isSign(line[0]):
		return false
	case titled > 1 || len(words) > 4 && len(strings.Fields(line)) > 4 && r.rowsOf(words[0]) == nil && !strings.ContainsAny(line, "=<>+*"):
		return true
	}
	// Operands are short or have digits; the words of a title are neither.
	wordy := titled > 0 || !slices.ContainsFunc(words, func(word string) bool { return len(word) < 2 }) &&
		!slices.ContainsFunc(strings.Fields(line), IsTemporary) && !strings.ContainsAny(line, "=<>+*[(")
	return wordy && (titled > 0 && words[0] == "output" || r.rowsOf(words[0]) == nil && r.rows.nearest(words[0]) == "")
}

// isSign reports whether an operator, and not a word, starts with the byte.
func (r *reader) isSign(c byte) bool { return !inName(c) && r.rows.byWord[string(c)] != nil }

// nearest gives the operator or keyword that a word may be a slip for, or "".
func (t *rowTable) nearest(word string) string {
	return nearest(word, func(yield func(string) bool) {
		for _, keyword := range [...]string{"goto", "ifFalse", "return", "write", "func", "global", "array", "display", "catch"} {
			yield(keyword)
		}
		for _, row := range t.rows {
			yield(row.Word)
		}
	})
}

// nearest gives the first candidate that is the fewest slips away from a word, if that is few for its length.
func nearest(word string, candidates func(yield func(string) bool)) string {
	best, least := "", min((len(word)+3)/4+1, 3)
	if len(word) > 64 {
		return ""
	}
	word = strings.ToLower(word)
	candidates(func(candidate string) bool {
		if max(len(candidate)-len(word), len(word)-len(candidate)) < least {
			if n := slips(word, strings.ToLower(candidate)); n < least && n < len(word) {
				best, least = candidate, n
			}
		}
		return true
	})
	return best
}

// slips counts the bytes to add, drop, change or swap with a neighbour to make one short word of another.
func slips(a, b string) int {
	var rows [3][72]int
	for i := 0; i <= len(a); i++ {
		row, above, twoAbove := &rows[i%3], &rows[(i+2)%3], &rows[(i+1)%3]
		for j := 0; j <= len(b); j++ {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = above[j-1]
			default:
				row[j] = 1 + min(above[j], row[j-1], above[j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					row[j] = min(row[j], 1+twoAbove[j-2])
				}
			}
		}
	}
	return rows[len(a)%3][len(b)]
}
