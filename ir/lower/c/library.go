package c

import (
	"regexp"
	"strings"

	"quad/ir/lower/scan"
	"quad/ir/lower/tree"
)

// library holds the functions of C's library that quadruples have a statement for.
var library = map[string]func(p *parser, name scan.Token, args []*tree.Expr) *tree.Expr{
	"printf":  (*parser).printf,
	"scanf":   (*parser).scanf,
	"puts":    (*parser).puts,
	"putchar": (*parser).putchar,
	"exit":    (*parser).exit,
}

// conversion matches one conversion of a format: its layout, its size and its letter.
var conversion = regexp.MustCompile(`%([-+ #0-9.*]*)([hlLjzt]*)(?s:.?)`)

// piece is a conversion of a format, with the text before it.
type piece struct{ before, whole, layout, kind string }

// splitFormat gives the conversions of a call's first argument, one for each further argument, and the text after them.
func splitFormat(name scan.Token, args []*tree.Expr) (pieces []piece, rest string) {
	if len(args) == 0 || args[0].Kind != tree.String {
		scan.Fail(name.Pos, "%s needs a string as its first argument", name.Text)
	}
	format, from := args[0].Text, 0
	for _, m := range conversion.FindAllStringSubmatchIndex(format, -1) {
		rest += format[from:m[0]]
		from = m[1]
		if whole := format[m[0]:m[1]]; whole == "%%" {
			rest += "%"
		} else if layout := format[m[2]:m[3]]; strings.Contains(layout, "*") {
			scan.Refuse(args[0].Pos, whole+" in "+name.Text)
		} else {
			pieces, rest = append(pieces, piece{rest, whole, layout, format[m[3]:m[1]]}), ""
		}
	}
	if len(pieces) != len(args)-1 {
		scan.Fail(args[0].Pos, "the number of values in this format is %d, but %s is given %d", len(pieces), name.Text, len(args)-1)
	}
	return pieces, rest + format[from:]
}

// formatTypes are the types that printf and scanf take for each size and letter.
var formatTypes = map[string]*tree.Type{
	"d": tree.Int, "i": tree.Int,
	"f": tree.Real, "lf": tree.Real, "e": tree.Real, "le": tree.Real, "g": tree.Real, "lg": tree.Real,
	"F": tree.Real, "E": tree.Real, "G": tree.Real,
}

// printf writes the numbers and the words of a format. Widths and precisions are layout, which write has not.
func (p *parser) printf(name scan.Token, args []*tree.Expr) *tree.Expr {
	pieces, rest := splitFormat(name, args)
	var items []*tree.Expr
	text := ""
	for i, piece := range pieces {
		text += piece.before
		switch arg := args[i+1]; {
		case piece.kind == "s" && arg.Kind == tree.String && !strings.Contains(piece.layout, "."):
			text += arg.Text
		case piece.kind == "c" && arg.Known && arg.Type == tree.Int:
			text += character(arg)
		default:
			items, text = append(tree.AppendText(items, name.Pos, text), p.printed(piece, arg, args[0].Pos)), ""
		}
	}
	return libraryCall(tree.Write, name, tree.AppendText(items, name.Pos, text+rest))
}

func (p *parser) printed(piece piece, arg *tree.Expr, format scan.Pos) *tree.Expr {
	wanted := formatTypes[piece.kind]
	switch piece.kind {
	case "ld", "td": // for a difference of pointers
		wanted = tree.Int
	case "zu", "lu":
		if isSize(arg) {
			wanted = tree.Int
		}
	}
	if wanted == nil {
		scan.Refuse(format, piece.whole+" in printf")
	}
	if arg = p.value(narrow(arg, nil)); arg.Type != wanted && arg.Type != tree.Number {
		scan.Fail(arg.Pos, "%s cannot print this %s", piece.whole, arg.Type)
	}
	return arg
}

func (p *parser) scanf(name scan.Token, args []*tree.Expr) *tree.Expr {
	pieces, text := splitFormat(name, args)
	var targets []*tree.Expr
	for i, piece := range pieces {
		text += piece.before
		wanted := formatTypes[piece.kind]
		if wanted == nil || piece.layout != "" || piece.kind == "i" { // %i would read 010 as 8
			scan.Refuse(args[0].Pos, piece.whole+" in scanf")
		}
		address := p.value(args[i+1])
		if !address.Type.IsPointer() || address.Type.Elem != wanted && address.Type.Elem != tree.Number {
			scan.Fail(address.Pos, "%s needs a pointer to %s, not this %s", piece.whole, wanted, address.Type)
		}
		target := p.deref(address.Pos, address)
		if address.Kind == tree.Address && address.Args[0].Type == target.Type {
			target = address.Args[0]
		}
		tree.Store(target)
		targets = append(targets, target)
	}
	if strings.TrimSpace(text) != "" {
		scan.Refuse(args[0].Pos, "text between the numbers of scanf")
	}
	return libraryCall(tree.Read, name, targets)
}

func (p *parser) puts(name scan.Token, args []*tree.Expr) *tree.Expr {
	if len(args) != 1 || args[0].Kind != tree.String {
		scan.Fail(name.Pos, "puts needs one string")
	}
	return libraryCall(tree.Write, name, tree.AppendText(nil, name.Pos, args[0].Text))
}

func (p *parser) putchar(name scan.Token, args []*tree.Expr) *tree.Expr {
	if len(args) != 1 || !args[0].Known || args[0].Type != tree.Int {
		scan.Refuse(name.Pos, "putchar of anything but a constant")
	}
	return libraryCall(tree.Write, name, tree.AppendText(nil, name.Pos, character(args[0])))
}

func character(code *tree.Expr) string { return string([]byte{byte(code.Value.N)}) }

func (p *parser) exit(name scan.Token, args []*tree.Expr) *tree.Expr {
	if len(args) != 1 {
		scan.Fail(name.Pos, "exit needs one argument")
	}
	return libraryCall(tree.Halt, name, []*tree.Expr{p.convert(args[0], tree.Int)})
}

// libraryCall makes a statement of the library, which has no value. Its Text is for the message if one is asked of it.
func libraryCall(kind tree.ExprKind, name scan.Token, args []*tree.Expr) *tree.Expr {
	if n := len(args); n > 0 && args[n-1].Kind == tree.LineEnd {
		args = args[:n-1]
	}
	e := tree.Node(kind, name.Pos, tree.Void, args...)
	e.Text = name.Text
	return e
}
