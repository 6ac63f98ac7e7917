package fix

import (
	"slices"
	"strings"

	"quad/ir"
	"quad/ir/dialect"
	"quad/ir/syntax"
	"quad/ir/token"
)

// A role is what all uses of a form show of one of its holes.
type role uint8

const (
	operand role = iota
	source       // some use has a constant there, so it is not assigned
	result
	target
	procedure
	typeName
)

// toResult is what stands before the result, as in "a, b => x" or "Add{to=x, from=a}".
var toResult = dialect.LazyRegexp(`(?i)(=>|->|\b(to|dst|dest|res|result) ?=) ?\{?\x00`)

// assignedFirst matches a pattern whose first hole stands before an assignment sign.
var assignedFirst = dialect.LazyRegexp(`^[^\x00]*\x00\} ?(=|:=|<-)`)

// guess names the holes of a draft by their roles, and gives it the meanings that those and its words suggest.
func (u *usage) guess(d *Draft, uses []use) {
	w := wordsOf(strings.NewReplacer("-{"+hole+"}", " ", "{"+hole+"}", " ", hole, " ").Replace(strings.SplitN(d.Pattern, " ", 2)[1]))
	var f form
	for i := range uses[0].fields {
		f.add(u.roleOf(d.Pattern, w, uses, i))
	}
	if f.target != "" && len(f.values) == 1 {
		f.names[slices.Index(f.names, "a")], f.values[0] = "c", "c"
	}
	for _, name := range f.names {
		d.Pattern = strings.Replace(d.Pattern, hole, name, 1)
	}
	if len(f.values) < len(operandNames) {
		d.Meanings = f.meanings(w, d.Pattern)
	}
}

// keepReadable drops the meanings under which a draft's first line still cannot be read.
func (u *usage) keepReadable(d *Draft) {
	d.Meanings = slices.DeleteFunc(d.Meanings, func(meaning string) bool {
		taught := syntax.Parse(d.Pattern+" means "+meaning+"\n"+u.Line(d.Lines[0]), syntax.Options{Dialect: u.Dialect().Name})
		return taught.Binding().Flaws != nil || taught.Read(1).Flaw != nil
	})
}

func (u *usage) roleOf(pattern string, w words, uses []use, i int) role {
	all := func(is func(t *token.Token, line int) bool) bool {
		return !slices.ContainsFunc(uses, func(one use) bool { return !is(&one.fields[i], one.line+1) })
	}
	byNumber := (u.Numbered() || u.Binding().Positional) && w.have(jumping) && i == len(uses[0].fields)-1
	marked := toResult().FindStringIndex(pattern)
	switch {
	case marked != nil && i == strings.Count(pattern[:marked[0]], hole), i == 0 && assignedFirst().MatchString(pattern):
		return result
	case all(func(t *token.Token, _ int) bool { return u.labels[t.Text] || byNumber && t.Kind == token.Integer }):
		return target
	case all(func(t *token.Token, _ int) bool { return u.isType(t) && t.Word != "global" }):
		return typeName
	case all(func(t *token.Token, _ int) bool {
		return u.procedures[t.Text] && !u.IsTemp(t.Text) || t.Word == "global"
	}):
		return procedure
	case marked == nil && all(func(t *token.Token, line int) bool {
		return u.IsTemp(t.Text) && u.first[t.Text] == line && u.last[t.Text] > line
	}):
		return result
	case !all(func(t *token.Token, _ int) bool { return t.Kind == token.Name }):
		return source
	}
	return operand
}

const operandNames = "abcdeghijkmopqrsuvwyz"

// A form is the holes of a pattern by their roles. Each role but the operands' goes to the first hole that has it.
type form struct {
	names                               []string // of all holes
	values                              []string // the operands and sources
	sources                             []string
	result, target, procedure, typeName string
}

func (f *form) add(r role) {
	claim := func(field *string, name string) bool {
		free := *field == ""
		if free {
			*field, f.names = name, append(f.names, name)
		}
		return free
	}
	if r == result && claim(&f.result, "x") || r == target && claim(&f.target, "L") || r == procedure && claim(&f.procedure, "f") || r == typeName && claim(&f.typeName, "T") {
		return
	}
	name := string(operandNames[len(f.values)%len(operandNames)])
	f.names, f.values = append(f.names, name), append(f.values, name)
	if r == source {
		f.sources = append(f.sources, name)
	}
}

// meanings lists what the form may mean, the likeliest first. A meaning leaves out a type, and the name of the scope.
func (f *form) meanings(w words, pattern string) []string {
	v, op := f.values, w.operation()
	switch {
	case strings.HasSuffix(pattern, "{"):
		return []string{`text until "}"`}
	case f.target != "" && !w.have(writing):
		return f.jumps(w, op)
	case w.have(closing) && w.have(nesting):
		return nil
	case w.have("exit") && w.have("prog.") && len(f.names) == 0:
		return []string{"halt"}
	case w.have(closing) && len(v) <= 1 && f.result == "":
		return []string{"end_block"}
	case w.have(calling) && !w.have(writing) && !w.have(inputting) || f.result != "" && len(v) <= 1 && w.have(opening):
		return f.calls()
	case len(v) == 2 && f.result != "" && op != ir.Nop:
		return []string{"x := a " + op.String() + " b"}
	case len(v) == 3 && f.result == "" && op != ir.Nop:
		return f.possible("c := a "+op.String()+" b", "a := b "+op.String()+" c")
	case len(v) == 1 && f.result != "" && w.have(negating):
		return []string{"x := -a"}
	case len(v) == 1 && f.result != "" && w.have(pointing):
		return []string{"x := *a"}
	case len(v) == 1 && f.result != "" && w.have(locating):
		return []string{"x := &a"}
	case len(v) == 2 && f.result == "" && w.have(pointing) && w.have(storing):
		return []string{"*b := a", "*a := b"}
	case len(v) == 2 && f.result != "" && w.have(locating):
		return []string{"x := &a[b]"}
	case len(v) == 1 && f.result != "" && (w.have(loading) || w.have(assigning)):
		return []string{"x := a"}
	case len(v) == 2 && f.result != "" && (w.have(loading) || w.have(indexing)):
		return []string{"x := a[b]"}
	case len(v) == 3 && f.result == "" && w.have(storing):
		return []string{"a[b] := c", "b[c] := a", "a[c] := b", "c[b] := a"}
	case len(v) == 2 && f.result == "" && w.have(loading):
		return f.possible("a := b", "b := a")
	case len(v) == 2 && f.result == "" && (w.have(storing) || w.have(assigning)):
		return f.possible("b := a", "a := b")
	case len(v) == 0 && f.result != "" && w.have(passing):
		return []string{"formal x"}
	case len(v) == 0 && f.result != "" && w.have(returning):
		return []string{"x := RET"}
	case len(v) == 0 && f.result != "" && w.have(inputting):
		return []string{"read x"}
	case len(v) == 0 && f.procedure != "" && w.have(opening):
		return []string{"func f"}
	case len(v) == 1 && f.result == "":
		return f.ofOneOperand(w)
	case len(v) == 2 && w.have(passing) && f.result == "":
		if slices.Contains(f.sources, "a") {
			return []string{"param b", "param a"}
		}
		return []string{"param a", "param b"}
	case len(v) > 1 && w.have(declaring) && f.typeName != "":
		return []string{"var " + v[len(v)-1]}
	}
	return nil
}

// possible drops the meanings that assign what is sometimes a constant.
func (f *form) possible(meanings ...string) []string {
	return slices.DeleteFunc(meanings, func(meaning string) bool { return slices.Contains(f.sources, meaning[:1]) })
}

func (f *form) jumps(w words, op ir.Op) []string {
	switch {
	case len(f.values) == 0 && w.have(labelling) && !w.have(jumping):
		return []string{"L:"}
	case len(f.values) == 0 && (w.have(onFalse) || w.have(onTrue) || w.have(denying) || w.have("if")): // the line before compares
		return bySense(w, "flag", w.have(denying))
	case len(f.values) == 0 && f.result == "":
		return []string{"goto L"}
	case len(f.values) == 1:
		return bySense(w, "c", w.have(denying))
	case len(f.values) == 2 && op.IsComparison():
		return bySense(w, "a "+op.String()+" b", false) // any "not" is in the operation
	}
	return nil
}

// bySense gives the jumps on a test and on its failure, in the order that the words suggest.
func bySense(w words, test string, denies bool) []string {
	both := []string{"if " + test + " goto L", "ifFalse " + test + " goto L"}
	if (w.have(onFalse) && !w.have(onTrue)) != denies {
		slices.Reverse(both)
	}
	return both
}

func (f *form) calls() []string {
	callee := f.procedure
	if callee == "" && len(f.values) > 0 && !slices.Contains(f.sources, "a") {
		callee = "a"
	}
	mayBeArgument := func(name string) bool { return name != callee && !slices.Contains(f.sources, name) }
	switch {
	case callee == "" || slices.ContainsFunc(f.values, mayBeArgument):
		return nil
	case f.result != "":
		return []string{"x := call " + callee}
	}
	return []string{"call " + callee}
}

func (f *form) ofOneOperand(w words) []string {
	named := f.sources == nil
	switch {
	case w.have(passing) && named && (w.have(receiving) || f.typeName != ""):
		return []string{"formal a", "param a"}
	case w.have(passing):
		return []string{"param a"}
	case w.have(writing):
		return []string{"write a"}
	case w.have(returning):
		return []string{"return a"}
	case !named:
		return nil
	case w.have(inputting):
		return []string{"read a"}
	case w.have(labelling):
		return []string{"a:"}
	case w.have(opening):
		return []string{"func a"}
	case w.have(declaring):
		return []string{"var a"}
	}
	return nil
}
