package bind

import (
	"slices"
	"strings"

	"quad/internal/bit"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/build"
	"quad/ir/token"
)

// Foreign is how much of a file cannot be read before it is taken for something else than quadruples.
func (b *Binding) Foreign() (unread, lines int, foreign bool) {
	const least = 8
	for form, count := range b.Used() {
		if len(form.Stmts) > 0 && form.Stmts[0].Kind != ast.Decoration {
			lines += count
		}
	}
	for i := range b.Units {
		for _, fault := range b.Units[i].Faults {
			unread += int(bit.Of(fault.Code == build.CodeSyntax))
		}
	}
	return unread, lines, unread >= least && 3*unread > lines
}

// holdForUnread holds back each procedure whose meaning an unread line of another may change. Outside a procedure
// that has its own names, such a line may declare a name or be the header of a procedure. Anywhere, it may call a
// label, which would make a procedure of it, or pass by reference. Where no brace or marker ends its procedure,
// it may be that end.
func (b *Binding) holdForUnread(held []bool) {
	_, _, all := b.Foreign()
	declared, named := map[string]bool{}, map[string]bool{}
	for i := range b.Units {
		u := &b.Units[i]
		for _, line := range u.Unread {
			all = all || line.Directive
			held[0] = held[0] || !line.Assigns && !u.Ended
			for _, name := range line.Names {
				named[name] = true
				if i == 0 && (!line.Assigns || !slices.ContainsFunc(b.Units, func(u build.Unit) bool { return u.Braced() })) || !u.Ended && !line.Assigns {
					declared[name] = true
				}
				all = all || strings.EqualFold(name, "ref") && !b.Facts.PassesByRef
			}
		}
	}
	for i := 0; (all || len(named) > 0) && i < len(b.Units); i++ {
		u := &b.Units[i]
		p := u.Sound
		held[i] = held[i] || all || declared[p.Name] && p.Form == ir.Open ||
			!u.Braced() && !b.Headed && slices.ContainsFunc(p.Labels, func(l ir.Label) bool { return named[l.Name] && !l.Used })
		for name := range named {
			if x := u.Var(name); !held[i] && x != ir.NoVar && p.Sketch == nil {
				// Whether a shared name is an array depends on who indexes it and who assigns it.
				held[i] = declared[name] && !p.Vars[x].Is(ir.Param) && !p.Vars[x].Is(ir.Global) || p.Shared(x) && (declared[name] || p.Vars[x].Is(ir.Array) || !p.Vars[x].Is(ir.Assigned))
			}
		}
	}
}

// MayNameRows gives a line with an error that may name a row by its position or its number, if the file has one.
// Where the numbers are positions, any such line may; elsewhere one that has a number and no assignment.
func (b *Binding) MayNameRows(byPosition bool) (line int, may bool) {
	for i := range b.Units {
		u := &b.Units[i]
		for _, fault := range u.Faults {
			if byPosition && (fault.Code == build.CodeSyntax || fault.Code == build.CodeUndefinedLabel) {
				return u.LineOf(fault.Line), true
			}
		}
		for _, unread := range u.Unread {
			if !b.Numbered && !b.Notation.OwnOnly && !unread.Assigns && slices.ContainsFunc(unread.Names, token.IsWhole) {
				return u.LineOf(int(unread.Line)), true
			}
		}
	}
	return 0, false
}
