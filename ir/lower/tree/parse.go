package tree

import (
	"strings"
	"unicode"

	"quad/ir/lower/scan"
)

// Nested reads an expression one level deeper.
func Nested(tokens *scan.Tokens, read func() *Expr) *Expr {
	tokens.Enter()
	defer tokens.Leave()
	return read()
}

// IfChain reads "if … else if … else …" in a loop, so that a long chain does not count as nesting.
func IfChain(tokens *scan.Tokens, statement func() *Stmt, test func() *Expr) *Stmt {
	root := &Stmt{}
	for last, links := root, 0; ; links++ {
		first := tokens.Take()
		if links > scan.MaxChain {
			scan.Exceed(first.Pos, "this chain has more than %d of else if", scan.MaxChain)
		}
		s := &Stmt{Kind: If, X: test(), Span: tokens.Since(first)}
		s.Body = []*Stmt{statement()}
		last.Body, last = append(last.Body, s), s
		if !tokens.Accept("else") {
			return root.Body[0]
		}
		if !tokens.At("if") {
			s.Body = append(s.Body, statement())
			return root.Body[0]
		}
	}
}

// AppendText adds the lines of a text, without the blanks around each, since write puts its own between values.
func AppendText(items []*Expr, at scan.Pos, text string) []*Expr {
	for i, line := range strings.Split(text, "\n") {
		if i > 0 && len(items) > 0 && items[len(items)-1].Kind != LineEnd {
			items = append(items, Node(LineEnd, at, Void))
		}
		line = strings.TrimSpace(line)
		if strings.ContainsFunc(line, func(c rune) bool { return unicode.IsControl(c) && c != '\t' }) {
			scan.Refuse(at, "writing a control character")
		}
		if line != "" {
			items = append(items, NewString(at, line))
		}
	}
	return items
}
