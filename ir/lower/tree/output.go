package tree

import (
	"slices"
	"strings"
	"unicode"

	"quad/ir"
	"quad/ir/lower/scan"
)

// Output collects what one statement prints.
type Output struct {
	pieces []piece
	args   []*Expr
}

// piece is fixed text, or a conversion of the next arguments.
type piece struct {
	text       string
	conversion bool
	plain      bool // the conversion prints what write would
}

// Text adds fixed text. A control character becomes an argument, since a string in a .quad file has no escape for it.
func (o *Output) Text(at scan.Pos, text string) {
	for text != "" {
		n := strings.IndexFunc(text, isUnwritable)
		if n < 0 {
			o.pieces = append(o.pieces, piece{text: text})
			return
		}
		o.pieces = append(o.pieces, piece{text: text[:n]})
		o.Formatted("%c", NewConst(at, Int, ir.Int(int64(text[n]))))
		text = text[n+1:]
	}
}

func isUnwritable(c rune) bool {
	return c <= unicode.MaxASCII && unicode.IsControl(c) && !strings.ContainsRune("\t\r\n", c)
}

// Plain adds a number whose conversion prints it as write does.
func (o *Output) Plain(conversion string, number *Expr) {
	o.pieces, o.args = append(o.pieces, piece{conversion, true, true}), append(o.args, number)
}

// Formatted adds any other conversion.
func (o *Output) Formatted(conversion string, args ...*Expr) {
	o.pieces, o.args = append(o.pieces, piece{conversion, true, false}), append(o.args, args...)
}

// Node makes a Write if that prints the same bytes, and otherwise a Print.
func (o *Output) Node(at scan.Pos) *Expr {
	items, ok := o.lines(at)
	if ok && (len(items) < 2 || !strings.Contains(items[0].Text, "%")) { // which a write may take for a format
		return Node(Write, at, Void, items...)
	}
	var format strings.Builder
	for _, p := range o.pieces {
		if !p.conversion {
			p.text = strings.ReplaceAll(p.text, "%", "%%")
		}
		format.WriteString(p.text)
	}
	e := Node(Print, at, Void, o.args...)
	e.Text = format.String()
	scan.CheckText(at, e.Text)
	return e
}

// lines gives the arguments of a Write, if the output is whole lines in which a blank stands beside each number.
func (o *Output) lines(at scan.Pos) (items []*Expr, ok bool) {
	const number = "\x00" // Text keeps it out of the fixed text
	var all strings.Builder
	for _, p := range o.pieces {
		switch {
		case p.plain:
			all.WriteString(number)
		case p.conversion:
			return nil, false
		default:
			all.WriteString(p.text)
		}
	}
	args := o.args
	for line := range strings.Lines(all.String()) {
		line, ended := strings.CutSuffix(line, "\n")
		if !ended {
			return nil, false
		}
		for words := strings.Split(line, " "); len(words) > 0; {
			n := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, number) })
			switch {
			case n < 0:
				items, words = append(items, NewString(at, strings.Join(words, " "))), nil
			case n > 0:
				items, words = append(items, NewString(at, strings.Join(words[:n], " "))), words[n:]
			case words[0] == number:
				items, args, words = append(items, args[0]), args[1:], words[1:]
			default:
				return nil, false
			}
		}
		items = append(items, Node(LineEnd, at, Void))
	}
	return items[:max(0, len(items)-1)], len(items) <= maxArgs
}
