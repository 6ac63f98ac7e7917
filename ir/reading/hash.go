package reading

import (
	"regexp"
	"slices"
	"strings"

	"quad/internal/message"
	"quad/ir/dialect"
	"quad/ir/parse"
)

// Some compilers start the names of temporaries and labels with #. Read as comments, those would vanish unnoticed.

var (
	hashAsked = message.New("ambiguous.hash", "'{name}' may be a name, or start a comment")
	hashSets  = regexp.MustCompile(`^\s*(#[A-Za-z_]\w*)\s*(:?=[^=]|:\s*$)`)
	hashUses  = regexp.MustCompile(`^\s*[^#\s"][^#"]*(#[A-Za-z_]\w*)\s*($|[,;)\]])`)
)

// A hashed is a word such as #t1 that a line sets or uses, if it is a name.
type hashed struct {
	line         int // in its chunk
	word         string
	sets, needed bool // needed: the line does not read without it
}

func hashedIn(index int, line string, form *parse.Form) (h hashed, found bool) {
	if m := hashSets.FindStringSubmatch(line); m != nil {
		return hashed{line: index, word: m[1], sets: true}, true
	}
	if m := hashUses.FindStringSubmatch(line); m != nil && len(form.Stmts) > 0 {
		return hashed{line: index, word: m[1], needed: form.Flaw != nil}, true
	}
	return h, false
}

// doubtHashes asks about a # word that ends a statement, if another line sets it or another statement needs it too.
func (r *Reading) doubtHashes() {
	if slices.Contains(r.Grammar().Prefixes, "#") || slices.ContainsFunc(r.directives, func(d dialect.Line) bool { return strings.Contains(d.Text, ".comments") }) {
		return
	}
	seen := map[string]bool{}
	for chunk := range r.Blocks {
		for _, h := range r.looks[chunk].hashes {
			seen[h.word] = seen[h.word] || h.sets
		}
	}
	for chunk := range r.Blocks {
		for _, h := range r.looks[chunk].hashes {
			if line := r.Document.First(chunk) + h.line; !h.sets && seen[h.word] && r.IsCode(line) {
				d := Decision{Topic: ".comments", Directive: ".comments " + strings.Join(r.Dialect.Comments, " "), Line: line, Why: hashAsked.With(h.word), Holds: Everything}
				d.Answers = []string{".operand #{n}", d.Directive}
				r.decide(d)
				return
			}
			seen[h.word] = seen[h.word] || h.needed
		}
	}
}
