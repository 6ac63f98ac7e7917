package reading

import (
	"quad/internal/bit"
	"quad/internal/message"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/parse"
	"quad/ir/scan"
)

// sampled is how many statements are weighed. A compiler's conventions show long before.
const sampled = 400

// evidence is what speaks against one reading of a file.
type evidence struct {
	parse.Choices
	broken int // lines that cannot be read
	unset  int // names that are read before anything sets them
	unread int // results that nothing reads
	mixed  int // names that are both arrays or procedures and plain variables, and constants that are indexed
	lost   int // jumps to labels that the file does not have
}

func (e *evidence) silly() int { return e.unset + e.unread + 2*e.mixed + 2*e.lost }

// better orders readings: one that reads more lines comes first, and then the less silly.
func (e *evidence) better(other *evidence) bool {
	return e.broken < other.broken || e.broken == other.broken && e.silly() < other.silly()
}

// refutes reports whether another reading is out of the question beside this one.
func (e *evidence) refutes(other *evidence) bool {
	if more := other.broken - e.broken; more != 0 {
		return more > 0 && e.silly() < other.silly() || more > 1 && e.silly() <= other.silly()+2*more || more > 0 && e.broken == 0 && e.silly() <= 1 && other.lost > 0
	}
	return e.silly()+2 <= other.silly() && 3*e.silly() <= 2*other.silly()
}

// doubts reports whether another reading is suspect beside this one: it has results that nobody reads
// beside reads of names that nobody sets, and this one has far fewer of both.
func (e *evidence) doubts(other *evidence) bool {
	return e.broken <= other.broken && e.unset < other.unset && e.unread < other.unread && 2*e.silly() <= other.silly()
}

// What the statements so far have done with a name.
type history struct {
	set, read, indexed bool
	pending            int // the stretch of straight code in which it was last set, if nothing has read it since
}

// weigh reads the start of the code under some choices.
func (r *Reading) weigh(c parse.Choices) *evidence {
	e, forms := &evidence{Choices: c}, r.formsUnder(&c)
	for form, count := range r.usedOf(forms) {
		if form.Flaw != nil {
			e.broken += count
		}
	}
	w := weigher{evidence: e, Reading: r, names: map[scan.Ref]history{}, stretch: 1}
	for l := range r.Lines(r.Code...) {
		form := forms[l.Shape]
		w.refs = l.Refs
		if len(form.Labels) > 0 {
			w.stretch++
		}
		for i := range form.Stmts {
			w.statement(&form.Stmts[i])
		}
		if w.count > sampled {
			break
		}
	}
	e.broken += r.againstEquals(forms, &c)
	for ref, h := range w.names {
		if h.set && !h.read && w.count <= sampled {
			e.unread += w.weight(ref)
		}
		if h.indexed && h.set {
			e.mixed++
		}
	}
	return e
}

// againstEquals counts the rows like (=, a, b, _) that some choices read against the file, where comparisons jump.
// Beside other open jumps, or copies that fill their last field, such a row is an open jump. Elsewhere it is a copy,
// unless the jump for the other outcome follows it.
func (r *Reading) againstEquals(forms []*parse.Form, c *parse.Choices) (rows int) {
	isEither := func(f *parse.Form) bool {
		return f.Flaw == nil && f.Row != nil && f.Asks&parse.CopyOrder != 0 && (f.Stmts[0].Op == ir.If || f.Asks&parse.Comparison != 0)
	}
	if !c.Jumps {
		return 0
	}
	jumps := false
	for f, count := range r.usedOf(forms) {
		if isEither(f) {
			rows += count
		} else if f.Flaw == nil && f.Row != nil {
			s, last := &f.Stmts[0], f.Row.Cells[len(f.Row.Cells)-1]
			jumps = jumps || s.Target.Kind == ast.Blank || f.Asks&parse.CopyOrder != 0 && !last.Blank
		}
	}
	switch {
	case rows == 0 || jumps != c.CopyFirst:
		return 0
	case jumps:
		return rows
	}
	rows = 0
	seen, waits := 0, false
	for l := range r.Lines(r.Code...) {
		if f := forms[l.Shape]; len(f.Stmts) > 0 {
			rows += int(bit.Of(waits && f.Stmts[0].Op != ir.Goto))
			waits = isEither(f)
		}
		if seen++; seen > sampled {
			break
		}
	}
	return rows
}

type weigher struct {
	*evidence
	*Reading
	names          map[scan.Ref]history
	refs           []scan.Ref
	stretch, count int
}

// weight is more for a temporary, which is neither an input nor a result.
func (w *weigher) weight(name scan.Ref) int {
	if w.Names[name].Temporary {
		return 2
	}
	return 1
}

func (w *weigher) statement(s *ast.Stmt) {
	w.count++
	for _, p := range [...]*ast.Part{&s.A, &s.B, &s.C} {
		if p == &s.A && s.Indexed {
			w.index(p)
		} else {
			w.read(p)
		}
	}
	for i := range s.List {
		if s.Kind == ast.Quad {
			w.read(&s.List[i])
		} else if s.Kind != ast.Declare {
			w.set(&s.List[i])
		}
	}
	w.set(&s.Dst)
	if s.Op == ir.Call && s.Name.InLine() {
		h := w.names[w.refs[s.Name.Slot]]
		w.mixed += int(bit.Of(h.read && !h.set))
	}
	switch {
	case s.Target.Kind == ast.Blank && !w.Jumps:
		w.broken++
		w.lost++
	case s.Target.Kind == ast.Variable && s.Target.InLine() && !w.labels()[w.refs[s.Target.Slot]]:
		w.lost++
	}
	if s.Kind != ast.Quad || !s.Op.OnlyAssigns() && s.Op != ir.Read && s.Op != ir.Write {
		w.stretch++
	}
}

func (w *weigher) index(p *ast.Part) {
	if !p.Names() || !p.InLine() {
		w.mixed++
		return
	}
	h := w.names[w.refs[p.Slot]]
	h.indexed, h.read, h.pending = true, true, 0
	w.names[w.refs[p.Slot]] = h
}

func (w *weigher) read(p *ast.Part) {
	if !p.Names() || !p.InLine() {
		return
	}
	name := w.refs[p.Slot]
	h := w.names[name]
	if !h.set && (!h.read || h.indexed) && p.Kind != ast.Address {
		w.unset += w.weight(name)
	}
	h.read, h.pending = true, 0
	w.names[name] = h
}

func (w *weigher) set(p *ast.Part) {
	if !p.Names() || !p.InLine() {
		return
	}
	name := w.refs[p.Slot]
	h := w.names[name]
	if h.pending == w.stretch {
		w.unread += w.weight(name)
	}
	h.set, h.pending = true, w.stretch
	w.names[name] = h
}

var tildeAsked = message.New("ambiguous.tilde", "the complement of a comparison is never 0, so this may be a logical not")

// doubtTilde asks about t2 = ~t1 under t1 = a < b, in a file that has neither a not nor another operation on bits.
func (r *Reading) doubtTilde() {
	isTilde := func(f *parse.Form) bool {
		return len(f.Stmts) == 1 && f.Stmts[0].Op == ir.Complement && f.Rule.Textbook()
	}
	if r.FirstLine(isTilde) < 0 || r.Has(func(s *ast.Stmt) bool { return s.Op == ir.Not || ir.Shl <= s.Op && s.Op <= ir.BitXor }) {
		return
	}
	compared := "" // what the statement above assigns, if it compares
	for l := range r.Lines(r.Code...) {
		switch form := r.Forms[l.Shape]; {
		case len(form.Stmts) == 0:
		case compared != "" && isTilde(form) && r.Spelling(&form.Stmts[0].A, l.Refs) == compared:
			means := r.Read(r.Line(l.Index)).Pattern(".line", "~{a}", "a") + " means x := "
			r.decide(Decision{Topic: "~", Directive: means + "~a", Line: l.Index, Why: tildeAsked.With(), Answers: []string{means + "not a", means + "~a"}, Holds: Everything})
			return
		case form.Stmts[0].Op.IsComparison():
			compared = r.Spelling(&form.Stmts[0].Dst, l.Refs)
		default:
			compared = ""
		}
	}
}

// labels gives the names that some line of the file makes labels of.
func (r *Reading) labels() map[scan.Ref]bool {
	if r.labelled != nil {
		return r.labelled
	}
	r.labelled = map[scan.Ref]bool{}
	for chunk := range r.Blocks {
		for _, name := range r.looks[chunk].labels {
			r.labelled[name] = true
		}
	}
	return r.labelled
}
