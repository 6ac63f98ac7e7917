package reading

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"quad/internal/spelling"
	"quad/ir/ast"
	"quad/ir/parse"
	"quad/ir/token"
)

// A look is what a line that is no statement seems to be.
type look uint8

const (
	mistyped    look = iota // it may be a statement with a slip in it
	prose                   // it is too unlike one
	codeHeading             // Three address code
	listing                 // Optimized code: it heads another text than the program
	table                   // Symbol table
	headerRow               // op, arg1, arg2, result
)

var (
	operatorColumns = strings.Fields("op oper operator operation opcode opr operador operacao operación 操作符 运算符 操作码 操作 операция")
	operandColumns  = strings.Fields("op arg args argument operand opnd opd operando src source left right first second 操作数 参数 左操作数 右操作数 运算对象 операнд аргумент")
	resultColumns   = strings.Fields("result res dst dest destination resultado 结果 результат")
	targetColumns   = strings.Fields("label target lbl")
	noteColumns     = strings.Fields("comment comments note notes remark remarks description meaning statement extra 备注 注释 说明")
	lineColumns     = strings.Fields("line lineno 行号")
	numberColumns   = strings.Fields("no num number index idx id pos position addr address quad sr sl s 序号 编号")

	// codeWords are what compilers print above their code, and titleWords what else they print around it.
	codeWords  = strings.Fields("quadruple quadruples quads quats quad tac ir icg intermediate address adress intermedio intermediário cuádruplos cuadruplos quádruplas") //nolint:misspell // as some dumps have it
	titleWords = strings.Fields(`code codes generated generation generating total success successful successfully compiled compilation parsing
		parsed completed finished listing example exercise figure table código codigo name date author student course class id group`)
	codePhrases    = []string{"四元式", "中间代码", "三地址", "етвер", "етрад", "ετράδ", "uádruplo", "uadruplet"}
	titlePhrases   = []string{"代码", "成功", "完成", "结果", "如下", "任意键"}
	tablePhrases   = []string{"symbol table", "symboltable", "symbol_table", "constant table", "tabla de s", "tabela de s", "符号表", "常数表", "tokens", "token list", "parse tree", "syntax tree", "scope #", "variable name"}
	listingPhrases = []string{"optimi", "assembl", "mips", "target code", "machine code", "source code", "triples", "优化", "汇编", "目标代码", "源程序", "源代码"}
)

func hasAny(text string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

func count(words, among []string) (n int) {
	for _, word := range words {
		if slices.Contains(among, word) {
			n++
		}
	}
	return n
}

// wordsOf gives the runs of letters in a line, in lower case.
func wordsOf(line string) []string {
	return strings.FieldsFunc(strings.ToLower(line), func(c rune) bool { return !unicode.IsLetter(c) })
}

// columnRoles gives a letter for each word of a header row; see [parse.Choices]. It is # for the number and ? for any other.
func columnRoles(header string) []byte {
	var roles []byte
	for _, word := range wordsOf(header) {
		role := byte('?')
		for i, words := range [...][]string{operatorColumns, operandColumns, resultColumns, targetColumns, noteColumns, lineColumns, numberColumns} {
			if role == '?' && slices.Contains(words, word) && (i > 0 || !slices.Contains(roles, 'o')) {
				role = "oartnl#"[i]
			}
		}
		roles = append(roles, role)
	}
	return roles
}

func isHeaderRow(line string) bool {
	roles := string(columnRoles(line))
	unknown := strings.Count(roles, "?")
	return len(roles)-unknown >= 3 && unknown <= 1 && strings.Contains(roles, "o") && strings.ContainsAny(roles, "ar") &&
		!strings.ContainsAny(strings.ReplaceAll(line, "**", ""), "=+*<") && strings.Count(line, ":") < 3
}

var secondFirst = regexp.MustCompile(`(?i)2.*1|right.*left|second.*first|右.*左`)

// columnsOf gives the columns that a header row names, or "" if they are the usual four.
func columnsOf(header string) string {
	roles := strings.TrimLeft(strings.ReplaceAll(string(columnRoles(header)), "#", ""), "l?t")
	switch {
	case !strings.Contains(roles, "r"):
		roles = strings.Replace(roles, "t", "r", 1)
	case strings.HasSuffix(roles, "r?"):
		roles = strings.TrimSuffix(roles, "?") + "n"
	}
	if secondFirst.MatchString(header) && strings.Count(roles, "a") == 2 && strings.Count(roles, "r") == 1 && !strings.Contains(roles, "?") {
		return strings.Replace(roles, "a", "b", 1)
	}
	if roles == "oaar" || roles == "oaart" || strings.Contains(roles, "?") || strings.Count(roles, "a") != 2 || strings.Count(roles, "r") != 1 {
		return ""
	}
	return roles
}

func startsWithLabels(header string) bool {
	return strings.HasPrefix(strings.TrimLeft(string(columnRoles(header)), "#l"), "t")
}

// lookOf judges a line that cannot be read, or that is a word or a label alone.
func (r *Reading) lookOf(l *parse.Line) look {
	line := strings.TrimSpace(token.Plain(l.Text))
	lower, words := strings.ToLower(line), wordsOf(line)
	switch {
	case isHeaderRow(line) && l.Number.Kind == ast.Absent:
		return headerRow
	case l.Flaw != nil && l.Flaw.Cause >= ast.Chained || !r.isProse(l, line, words):
		return mistyped
	case hasAny(lower, tablePhrases):
		return table
	case hasAny(lower, listingPhrases) && !hasAny(lower, []string{"unoptimi", "before", "优化前", "未优化"}):
		return listing
	case len(words) < 9 && (count(words, codeWords) > 0 || hasAny(line, codePhrases)):
		return codeHeading
	}
	return prose
}

// isTitleCase reports whether a line that reads as a statement is a title, as "Program Output" is.
func isTitleCase(line string) bool {
	words := strings.Fields(line)
	capitalised := func(word string) bool {
		return len(word) > 1 && unicode.IsUpper(rune(word[0])) && unicode.IsLower(rune(word[1]))
	}
	return len(words) == 2 && capitalised(words[0]) && capitalised(words[1]) &&
		count(wordsOf(words[1]), append(slices.Clip(codeWords), "code", "output", "listing")) > 0
}

// isProse reports whether a line is too unlike a statement to be a mistyped one.
func (r *Reading) isProse(l *parse.Line, line string, words []string) bool {
	if strings.HasPrefix(line, "<<<<<<< ") || strings.HasPrefix(line, ">>>>>>> ") { // two versions, as git leaves them
		return false
	}
	ruled := len(line) > 3 && line[0] == line[1] && strings.ContainsRune("=-*~<>+_", rune(line[0]))
	if ruled && (line[1] == line[2] || line[len(line)-1] == line[0] || line[len(line)-1] == '>') || strings.HasPrefix(line, "$ ") && !strings.Contains(line, "=") {
		return true
	}
	body := l.Tokens[l.Body.From:l.Body.To]
	titled := count(words, codeWords) + count(words, titleWords)
	if hasAny(line, codePhrases) || hasAny(line, titlePhrases) || hasAny(strings.ToLower(line), tablePhrases) {
		titled += 2
	}
	assigns := len(body) > 1 && (body[1].Is("=") || body[1].Is(":") && strings.Contains(line, ":=") || body[1].Is("["))
	switch {
	case len(words) == 0 || assigns || l.Family() == parse.Tuples && l.Row.Separator == ',' || slices.Contains(words, "goto") || strings.HasPrefix(line, "."):
		return false
	case len(words) == 1 && len(body) <= 1 || l.Flaw == nil && len(l.Labels) == 0:
		return titled > 0
	case l.Flaw == nil: // Name: Ada
		return len(body) == 1 && count(words[:1], titleWords) > 0
	case l.Row != nil && slices.ContainsFunc(l.Row.Cells, func(c parse.Cell) bool { return c.Blank && strings.ContainsAny(l.Of(c.Run), "_N") }):
		return false
	case titled == 0 && l.Row != nil && l.Row.Separator == ',' && len(l.Row.Cells) == 4: // a row, with an operator to be taught
		return false
	case titled > 1 || len(words) > 4 && len(strings.Fields(line)) > 4 && !r.isOperator(body[0].Word) && !strings.ContainsAny(line, "=<>+*"):
		return true
	case l.Number.Kind != ast.Absent || body[0].Kind == token.Sign && r.isOperator(body[0].Word):
		return false
	case len(l.Labels) > 0 && count(words[:1], titleWords) > 0: // Date: 2024-05-01
		return true
	}
	// Operands are short or have digits; the words of a title are neither.
	wordy := titled > 0 || !slices.ContainsFunc(words, func(word string) bool { return len(word) < 2 }) &&
		!slices.ContainsFunc(body, func(t token.Token) bool { return token.IsTemporary(t.Text) }) && !strings.ContainsAny(line, "=<>+*[(")
	first := strings.ToLower(body[0].Text)
	return wordy && (titled > 0 && first == "output" || !r.isOperator(first) && (len(words) > 2 && !strings.Contains(line, ",") || !r.isNearWord(first)))
}

func (r *Reading) isOperator(word string) bool {
	return word != "" && slices.ContainsFunc(r.Rules, func(rule *parse.Rule) bool { return rule.Leads(word) })
}

func (r *Reading) isNearWord(word string) bool { return r.NearestWord(word) != "" }

// NearestWord gives the operator or the keyword that a word may be a slip for, or "".
func (r *Reading) NearestWord(word string) string {
	return spelling.Nearest(word, func(yield func(string) bool) {
		for _, usual := range [...]string{"goto", "ifFalse", "return", "write", "func", "global", "array", "display", "catch"} {
			if r.isOperator(usual) || r.Dialect.Types[usual].Traits != 0 {
				if !yield(usual) {
					return
				}
			}
		}
		for _, rule := range r.Rules {
			for _, s := range rule.Pieces[0].Spellings {
				if !yield(s.Text) {
					return
				}
			}
		}
	})
}
