package dialect

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"quad/internal/message"
	"quad/ir/token"
)

// Pattern is one way to write a line, and what the line then means.
type Pattern struct {
	Text     string // as the directive has it
	Pieces   []Piece
	Meanings []string     // one; or several, between which the file must choose
	Refusal  message.Text // set in place of Meanings: why such a line is not read
	Draft    bool         // it is refused only until its meaning is written
	Row      bool         // it is an operator and its fields, however those are laid out
	Written  bool         // a rewrite may write it
	Wordy    bool         // it has a hole for a text, so it is tried only where no other pattern fits
	Aliased  bool         // it is another pattern under a new word, so its fields may have the same orders
	Origin   Origin
}

// Piece is a literal or a hole.
type Piece struct {
	Before    string     // the blanks in front of it
	Spellings []Spelling // of a literal, the usual one first
	Caps      bool       // the literal must be in capitals
	Loose     bool       // the literal may also be the name of a field that the meaning leaves out

	Hole string
	Kind HoleKind
	Many bool   // it takes a list
	Used bool   // the meaning has it
	Type string // what a rewrite may put here, such as "float" or "ptr<T>"; a capital stands for any one type
}

// Spelling is the tokens of a literal.
type Spelling struct {
	Text   string
	Tokens []token.Token
}

// HoleKind is what a hole takes.
type HoleKind uint8

// The kinds of hole, in the order of [holeKinds].
const (
	Operand      HoleKind = iota // a name, a constant, a string, &x, *p or a[i]
	Name                         // x
	Const                        // 5 or 2.5
	Whole                        // 5
	Real                         // a constant, which is a real even if it has no point
	Value                        // a name or a constant
	Term                         // a value, &x or *p
	Expression                   // a + b * c
	Word                         // any one name or number
	TypeName                     // int, or ptr<int>
	Declared                     // a name with what declares it: int *p, a[10] or n: int
	Declarations                 // int i, n = 5
	Incoming                     // an operand of a φ: x1, or B1: x1
	Prose                        // all up to the next literal, as a text without quotes
	Anything                     // a hole that the meaning leaves out
)

var holeKinds = []string{"operand", "name", "const", "whole", "real", "value", "term", "expression", "word", "type", "declared", "declarations", "incoming", "text"}

var (
	noMeans     = message.New("pattern.no-means", "expected a pattern, 'means' and a statement, as in '.op jf L c means ifFalse c goto L'")
	badHole     = message.New("pattern.bad-hole", "'{hole}' is no hole: write a name, and after a colon one of {kinds}")
	badLiteral  = message.New("pattern.bad-literal", "a pattern cannot hold {text}; a hole such as {{text...} takes it")
	holeTwice   = message.New("pattern.hole-twice", "the pattern has '{hole}' twice")
	manyChoices = message.New("pattern.many-operators", "a pattern has at most one list of operators")
)

// cutWord cuts a text around the first or last place where a word stands alone.
func cutWord(text, word string) (before, after string, found bool) {
	for at := 0; at+len(word) <= len(text); at++ {
		end := at + len(word)
		if strings.EqualFold(text[at:end], word) && at > 0 && isBlank(text[at-1]) && (end == len(text) || isBlank(text[end])) {
			return strings.TrimSpace(text[:at]), strings.TrimSpace(text[end:]), true
		}
	}
	return text, "", false
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// readPatterns reads "PATTERN means STATEMENTS". A list of operators, {op in add:+ sub:-}, gives a pattern for each.
func readPatterns(text string, row bool) ([]*Pattern, error) {
	from := strings.Index(text, "{op in ")
	if from < 0 {
		p, err := readPattern(text, row)
		return []*Pattern{p}, err
	}
	list, rest, _ := strings.Cut(text[from+len("{op in "):], "}")
	if strings.Contains(rest, "{op in ") {
		return nil, manyChoices.With()
	}
	var patterns []*Pattern
	for entry := range strings.FieldsSeq(list) {
		word, sign, renamed := strings.Cut(entry, ":")
		if !renamed {
			sign = word
		}
		p, err := readPattern(text[:from]+word+strings.ReplaceAll(rest, "{op}", sign), row)
		if err != nil {
			return nil, err
		}
		patterns = append(patterns, p)
	}
	return patterns, nil
}

func readPattern(text string, row bool) (*Pattern, error) {
	pattern, meaning, found := cutWord(text, "means")
	meaning = withoutComment(meaning)
	if !found || meaning == "" || strings.TrimSpace(pattern) == "" {
		return nil, noMeans.With()
	}
	p := &Pattern{Text: pattern, Row: row}
	for more := true; more; {
		var one string
		one, meaning, more = strings.Cut(meaning, " or means ")
		p.Meanings = append(p.Meanings, one)
	}
	if row {
		return p, p.readFields()
	}
	return p, p.readPieces(pattern)
}

// countedCall matches a meaning that ends in a call of a field, with or without a count.
var countedCall = LazyRegexp(`(?i)(call \w+)(, *\d+)?$`)

// keywords start statements, so in ".op call write a means write a" the word write is no field.
var keywords = []string{"read", "write", "call", "param", "return", "goto", "if", "ifFalse", "halt", "func", "formal", "var", "int", "real", "nothing"}

// readFields reads the short form: an operator and the names of its fields.
func (p *Pattern) readFields() error {
	var fields []string
	for rest := p.Text; rest != ""; {
		end := strings.IndexAny(rest+" ", " \t,")
		if rest[0] == '{' {
			end = max(end, strings.IndexByte(rest, '}')+1)
		}
		fields, rest = append(fields, rest[:max(end, 1)]), strings.TrimLeft(rest[max(end, 1):], " \t,")
	}
	if slices.Contains(fields[1:], "n") && !p.mentions("n") {
		p.Meanings[0] = countedCall().ReplaceAllString(p.Meanings[0], "$1, n")
	}
	for i, field := range fields {
		loose := false
		switch {
		case i > 0 && strings.Trim(field, "_") == "":
			continue
		case i == 0 || field[0] == '{' || p.mentions(field) && slices.Contains(keywords, field):
		case p.mentions(field) || len(token.StemOf(field)) == 1 && token.InName(field[0]):
			field = "{" + field + "}"
		default:
			loose = true
		}
		err := p.readPieces(" " + field)
		if err != nil {
			return err
		}
		p.Pieces[len(p.Pieces)-1].Loose = loose
	}
	p.Pieces[0].Before = ""
	return nil
}

// mentions reports whether a meaning has a name.
func (p *Pattern) mentions(name string) bool {
	return slices.ContainsFunc(p.Meanings, func(meaning string) bool {
		for word := range strings.FieldsFuncSeq(meaning, func(c rune) bool { return c < 0x80 && !token.InName(byte(c)) }) {
			if word == name {
				return true
			}
		}
		return false
	})
}

func (p *Pattern) readPieces(text string) error {
	for text != "" {
		rest := strings.TrimLeft(text, " \t")
		piece := Piece{Before: text[:len(text)-len(rest)]}
		var err error
		if end := braced(rest); end > 0 {
			err, text = p.readBraced(&piece, rest[1:end-1]), rest[end:]
		} else {
			end = 1
			for end < len(rest) && !isBlank(rest[end]) && rest[end] != ';' && braced(rest[end:]) == 0 {
				end++
			}
			err, text = piece.addSpelling(rest[:end]), rest[end:]
		}
		if err != nil {
			return err
		}
		p.Pieces = append(p.Pieces, piece)
	}
	return nil
}

// braced measures the hole or the choice that starts a text. A brace before a blank is only a brace.
func braced(text string) int {
	if len(text) < 3 || text[0] != '{' || isBlank(text[1]) || text[1] == '{' || text[1] == '}' {
		return 0
	}
	return strings.IndexByte(text, '}') + 1
}

func (p *Pattern) readBraced(piece *Piece, text string) error {
	if word, caps := strings.CutSuffix(text, ":caps"); caps || strings.Contains(text, "|") {
		piece.Caps = caps
		for spelling := range strings.SplitSeq(strings.ReplaceAll(word, `\|`, "\x00"), "|") {
			err := piece.addSpelling(strings.ReplaceAll(spelling, "\x00", "|"))
			if err != nil {
				return err
			}
		}
		return nil
	}
	bare, many := strings.CutSuffix(text, "...")
	parts := append(strings.SplitN(bare, ":", 3), "operand", "")
	kind := slices.Index(holeKinds, parts[1])
	if kind < 0 || parts[0] == "" || strings.IndexFunc(parts[0], func(c rune) bool { return c < 0x80 && !token.InName(byte(c)) }) >= 0 {
		return badHole.With("{"+text+"}", strings.Join(holeKinds, ", "))
	}
	if slices.ContainsFunc(p.Pieces, func(other Piece) bool { return other.Hole == parts[0] }) {
		return holeTwice.With(parts[0])
	}
	piece.Hole, piece.Kind, piece.Many, piece.Used = parts[0], HoleKind(kind), many, p.mentions(parts[0])
	p.Wordy = p.Wordy || piece.Kind == Prose
	if strings.Count(bare, ":") == 2 {
		piece.Type = parts[2]
	}
	if !piece.Used && !strings.Contains(bare, ":") {
		piece.Kind = Anything
	}
	return nil
}

func (piece *Piece) addSpelling(text string) error {
	s := Spelling{Text: text}
	if isPlainWord(text) { // most are, and a dialect has hundreds
		s.Tokens = []token.Token{{Word: strings.ToLower(text)}}
	} else {
		lexer := token.Lexer{Rules: &token.Rules{PlainApostrophe: true}}
		lexer.Lex(text)
		s.Tokens = lexer.Tokens
	}
	for i := range s.Tokens {
		switch t := &s.Tokens[i]; {
		case t.Kind == token.Blank:
			t.Word = "_"
		case t.Kind > token.Number && t.Kind != token.Sign:
			return badLiteral.With(text)
		case t.Word == "":
			t.Word = strings.ToLower(t.Text)
		}
	}
	piece.Spellings = append(piece.Spellings, s)
	return nil
}

func isPlainWord(text string) bool {
	return text != "" && text[0] >= 'a' && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz_") == ""
}

// withOperator gives the same row under another word.
func (p *Pattern) withOperator(word string) (*Pattern, error) {
	alias := *p
	alias.Pieces = slices.Clone(p.Pieces)
	alias.Pieces[0] = Piece{}
	return &alias, alias.Pieces[0].addSpelling(word)
}

// Leads reports whether a word is a spelling of the pattern's first piece.
func (p *Pattern) Leads(word string) bool {
	return slices.ContainsFunc(p.Pieces[0].Spellings, func(s Spelling) bool { return strings.EqualFold(s.Text, word) })
}

// form is the same for two patterns that differ at most in the names of their holes.
func (p *Pattern) form() string {
	form := fmt.Append(nil, p.Row)
	for _, piece := range p.Pieces {
		form = fmt.Append(form, "\n", piece.Kind, piece.Many)
		for _, s := range piece.Spellings {
			form = fmt.Append(form, "\t", s.Text)
		}
	}
	return strings.ToLower(string(form))
}

// Usage shows how such a line is written, under one of its operator's words.
func (p *Pattern) Usage(word string) string {
	var text strings.Builder
	for i, piece := range p.Pieces {
		text.WriteString(piece.Before)
		switch {
		case i == 0 && piece.Hole == "" && word != "":
			text.WriteString(word)
		case piece.Hole == "":
			text.WriteString(piece.Spellings[0].Text)
		default:
			text.WriteString(piece.Hole)
		}
	}
	return text.String()
}

// LazyRegexp compiles an expression when it is first used, which spares every start.
func LazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
