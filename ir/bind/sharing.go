package bind

import (
	"maps"
	"slices"

	"quad/internal/message"
	"quad/ir"
	"quad/ir/build"
	"quad/ir/reading"
)

var (
	nameAsked    = message.New("ambiguous.shared-name", "'{name}' may be one variable that '{writer}' and '{reader}' share, or each may have its own")
	topNameAsked = message.New("ambiguous.shared-with-top", "'{name}' may be one variable that '{procedure}' and the top level share, or each may have its own")
	namesLocal   = message.New("reading.names-local", "a procedure that has parameters has its own names, since none that it assigns could reach another")
)

// askAboutNames asks about a name that one procedure assigns and another may read, where the notation has no word
// for a global and one of the two has its parameters declared. Such a procedure's other names are read as its own.
func (b *Binding) askAboutNames(held []bool) {
	undecided := func(u build.Unit) bool { return u.Scope() == ir.Declared && !u.Braced() }
	if b.Local || b.ShareAll || !slices.ContainsFunc(b.Units, undecided) {
		return
	}
	users := map[string][]int{}
	for i := range b.Units {
		for name := range b.Units[i].Uses() {
			if !b.Units[i].Braced() && !b.Dialect.Matches(".local", name) {
				users[name] = append(users[name], i)
			}
		}
	}
	d := reading.Decision{Topic: ".names", Directive: ".names local", Line: -1, Why: namesLocal.With(), Quiet: true}
	for _, name := range slices.Sorted(maps.Keys(users)) {
		writer, reader := b.mayShare(name, users[name])
		if writer < 0 {
			continue
		}
		for _, i := range users[name] {
			held[i] = true
		}
		if u := &b.Units[writer]; d.Answers == nil {
			d.Line, d.Word, d.Quiet = u.LineOf(int(u.Origins[u.Uses()[name].Assigned-1].Line)), name, false
			d.Why = nameAsked.With(name, u.Name, b.Units[reader].Name)
			if min(writer, reader) == 0 {
				d.Why = topNameAsked.With(name, b.Units[max(writer, reader)].Name)
			}
			d.Answers = []string{".shared " + name, ".local " + name, ".names shared", ".names local"}
		}
	}
	b.Decisions = append(b.Decisions, d)
}

// findUses says what a procedure does with each name that it may share unannounced.
func findUses(u *build.Bound, alsoDeclared bool) map[string]build.Use {
	p := u.Sound
	uses, calls := make([]build.Use, len(p.Vars)), slices.ContainsFunc(p.Quads, func(q ir.Quad) bool { return q.Op == ir.Call && q.List.Defined })
	fresh := make([]int, len(p.Vars)) // the stretch without calls or jumps in which each was last assigned
	stretch := 1
	for s := range p.Quads {
		q := &p.Quads[s]
		for slot := range q.Slots() {
			x := q.Operand(slot).Mentions()
			use := &uses[x]
			// To store into an array assigns it, and so does to give it a size. A store through a pointer reads that.
			assigns := p.Vars[x].Is(ir.Array) && (q.Op == ir.Store && slot == 0 || p.Vars[x].Size > 0)
			use.ReadFirst = use.ReadFirst || use.Assigned == 0 && !assigns
			use.Read, use.ReadAfterCall = true, use.ReadAfterCall || calls && fresh[x] != stretch
			if assigns && use.Assigned == 0 {
				use.Assigned, use.Read = ir.Stmt(s+1), use.ReadFirst
			}
		}
		if q.Op == ir.Call && q.List.Defined || q.Op.IsJump() {
			stretch++
		}
		fresh[q.Dst] = stretch
		if uses[q.Dst].Assigned == 0 {
			uses[q.Dst].Assigned = ir.Stmt(s + 1)
		}
	}
	byName := map[string]build.Use{}
	for x, v := range p.Vars {
		if x > 0 && !v.Is(ir.Temp|ir.Param|ir.Global) && (alsoDeclared || !u.DeclaredNames[v.Name]) && ir.Var(x) != p.Result {
			byName[v.Name] = uses[x]
		}
	}
	return byName
}

// mayShare finds a procedure that assigns a name and another for which it matters whether that is the same variable.
func (b *Binding) mayShare(name string, users []int) (writer, reader int) {
	const tried = 50 // procedures; more would add no new kind of use
	users = users[:min(len(users), tried)]
	for _, w := range users {
		for _, r := range users {
			x, y := &b.Units[w], &b.Units[r]
			writes, reads := x.Uses()[name], y.Uses()[name]
			if w == r || writes.Assigned == 0 || !reads.Read || x.Scope() != ir.Declared && y.Scope() != ir.Declared {
				continue
			}
			// Where the file itself lists the parameters, its names are likely to be local, and only silliness speaks against that.
			unknown := x.ParamsGiven || y.ParamsGiven || b.Dialect.Value(".names") == "unknown"
			if reads.ReadFirst || reads.ReadAfterCall && (unknown || !writes.Read) && b.isCalled(x.Name) {
				return w, r
			}
		}
	}
	return -1, -1
}

func (b *Binding) isCalled(name string) bool {
	return slices.ContainsFunc(b.Units, func(u build.Unit) bool {
		return slices.ContainsFunc(u.Callees, func(c build.Callee) bool { return c.Name == name })
	})
}
