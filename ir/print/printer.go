// Package print writes quadruples as lines, by the patterns that read them.
//
// A statement is written by changing as little as can be in a line that is known to read: its own, another of
// the file, or a sample of a pattern. The result is then read, and kept only if it says what was meant.
package print

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"quad/ir"
	"quad/ir/ast"
	"quad/ir/dialect"
	"quad/ir/parse"
	"quad/ir/token"
)

// Printer writes statements as one file writes them. It is safe for concurrent use.
type Printer struct {
	*Notation
	style
	examples string
	models   []*parse.Line // the file's own lines, the most usual first

	recipes  *sync.Map         // by the key of a statement
	inferred map[ir.Var]string // set to learn the types of variables that have none
}

// A recipe is the wording and the lines that served for a kind of statement.
type recipe struct {
	wording int
	models  []*parse.Line
}

// Printer gives a printer that follows the lines of a text, the most usual first.
func (n *Notation) Printer(examples string) *Printer {
	learnt := n.latest.Load()
	if learnt == nil || learnt.examples != examples {
		learnt = newPrinter(n, examples)
		n.latest.Store(learnt)
	}
	p := *learnt
	p.recipes = &sync.Map{} // what it writes is not to depend on earlier versions
	return &p
}

func newPrinter(n *Notation, examples string) *Printer {
	p := &Printer{Notation: n, examples: examples, recipes: &sync.Map{}}
	p.style = style{assign: " := ", gap: " ", operators: map[ir.Op]string{}, words: map[string]string{}, inner: map[string]bool{}, mark: n.Dialect.Value(".constant-mark")}
	for example := range strings.SplitSeq(examples, "\n") {
		if line := n.read(example); line.Rule != nil {
			p.models = append(p.models, line)
		}
	}
	if len(p.models) > 0 && p.Numbers != ir.Reals { // a first := would make the numbers real
		p.assign = " = "
	}
	if len(p.models) > 0 && p.Family == parse.Statements {
		p.bracketed = strings.HasSuffix(p.models[0].Of(p.models[0].NumberRun), ")")
	}
	for _, line := range slices.Backward(p.models) { // the most usual has the last word
		p.learn(line)
	}
	return p
}

// Models lists the lines that the printer follows.
func (p *Printer) Models() []*parse.Line { return p.models }

// Aligned reports whether the fields of the file's rows start in fixed columns.
func (p *Printer) Aligned() bool { return p.aligned }

// Lines writes a statement: most take one line, and "par x RET" with its call takes two. Of each line only the
// body counts. It changes as little of own as it can, which are the lines that the statement had, if it had any.
func (p *Printer) Lines(s *Statement, m Margins, own ...*parse.Line) []*parse.Line {
	phrase := phrase{p.Notation, s}
	wordings := phrase.wordings()
	for _, w := range wordings {
		if lines, _ := p.inLines(w, own, m); lines != nil {
			return lines
		}
	}
	m.Block = false // another line's label is not to be copied
	var buffer [64]byte
	key := string(phrase.key(buffer[:0]))
	if known, ok := p.recipes.Load(key); ok {
		r := known.(recipe) //nolint:forcetypeassert // nothing else is stored
		if lines := p.follow(wordings[r.wording], r.models, m); lines != nil {
			return lines
		}
	}
	r, lines := p.search(wordings, m)
	if lines != nil {
		p.recipes.Store(key, r)
	}
	return lines
}

// Rewords reports whether a statement can be said in some lines' own words.
func (p *Printer) Rewords(s *Statement, own []*parse.Line) bool {
	return slices.ContainsFunc(phrase{p.Notation, s}.wordings(), func(w wording) bool {
		lines, _ := p.inLines(w, own, Margins{})
		return lines != nil
	})
}

func (p *Printer) follow(w wording, models []*parse.Line, m Margins) (lines []*parse.Line) {
	for i, want := range w.lines {
		line, ok := p.reword(models[i], want, true, m)
		if !ok {
			return nil
		}
		lines = append(lines, line)
	}
	return lines
}

// inLines says each line of a wording in the first of some models that will do.
func (p *Printer) inLines(w wording, models []*parse.Line, m Margins) (lines, used []*parse.Line) {
	for _, want := range w.lines {
		found := len(lines)
		for _, model := range models {
			if model.Rule == nil || len(model.Parts) > 0 {
				continue
			}
			if line, ok := p.reword(model, want, false, m); ok {
				lines, used = append(lines, line), append(used, model)
				break
			}
		}
		if len(lines) == found {
			return nil, nil
		}
	}
	return lines, used
}

// search tries the file's lines, and then the patterns of its family, and then the others.
func (p *Printer) search(wordings []wording, m Margins) (recipe, []*parse.Line) {
	models := slices.DeleteFunc(slices.Clone(p.models), func(line *parse.Line) bool {
		if len(line.Terms) == 0 || line.Hidden > 0 || p.OwnOnly && !p.writes(line.Rule) && line.Stmts[0].Kind == ast.Quad {
			return true
		}
		return line.Terms[0].Text == "set" && (!line.Rule.Written || p.layout != nil && line.Row == nil) // x += 1 is no habit to follow
	})
	for i, w := range wordings {
		if lines, used := p.inLines(w, models, m); lines != nil && w.only != ownLine {
			return recipe{i, used}, lines
		}
	}
	// Among statements, one row such as "jg a, b, L" shows how the file's other tests would look.
	rows := p.layout != nil || slices.ContainsFunc(p.models, func(m *parse.Line) bool {
		return m.Row != nil && m.Stmts[0].Rel != ir.Nop && len(wordings) > 0 && wordings[0].lines[0][0].text == m.Terms[0].Text
	})
	for _, pass := range []struct{ rows, loose bool }{{rows, false}, {rows, true}, {!rows, false}, {!rows, true}} {
		for i, w := range wordings {
			if model, line := p.inSample(w, pass.rows, pass.loose, m); line != nil {
				return recipe{i, []*parse.Line{model}}, []*parse.Line{line}
			}
		}
	}
	return recipe{}, nil
}

// writes reports whether a rewrite may use a pattern.
func (p *Printer) writes(rule *parse.Rule) bool {
	return rule.Written && (!p.OwnOnly || !rule.Textbook())
}

// suits reports whether a pattern is one to write among rows, or among statements.
func (p *Printer) suits(rule *parse.Rule, rows bool) bool {
	inFamily := rule.Row == rows || !rows && (!rule.Textbook() || len(rule.Pieces) <= 2)
	typed := rule.Row && rule.Textbook() && slices.ContainsFunc(rule.Pieces, func(piece dialect.Piece) bool { return piece.Kind == dialect.TypeName })
	// Where a bare comparison jumps, there is no need for a word such as j<.
	needless := p.Choices.Jumps && rule.Row && rule.Textbook() && len(rule.Pieces) == 4 && rule.Pieces[0].Hole == "" && rule.Pieces[0].Spellings[0].Text[0] == 'j'
	return inFamily && !typed && !needless && (!rule.Row || rule.Pieces[0].Hole == "") && p.writes(rule) && rule.Question < 0 && rule.Flaw().Empty()
}

// Samples gives a line for each pattern that suits the file.
func (p *Printer) Samples() (lines []*parse.Line) {
	for _, rule := range p.Parser.Rules {
		if !p.suits(rule, p.layout != nil) {
			continue
		}
		if line := p.read(p.sample(rule, 1)); line.Rule == rule {
			lines = append(lines, line)
		}
	}
	return lines
}

func (p *Printer) inSample(w wording, rows, loose bool, m Margins) (model, line *parse.Line) {
	if w.only != anyPattern {
		return nil, nil
	}
	want := w.lines[0]
	for _, rule := range p.Parser.Rules {
		if !p.suits(rule, rows) {
			continue
		}
		if terms := rule.Terms(&p.Choices); len(terms) != len(want) || terms[0].Text != want[0].text {
			continue
		}
		model = p.read(p.sample(rule, want[0].items()))
		if model.Rule != rule {
			continue
		}
		if line, ok := p.reword(model, want, loose, m); ok {
			return model, line
		}
	}
	return nil, nil
}

// Action writes a line that is no quadruple, such as a label, and gives nil if no line or pattern will do.
// A number among the arguments is a constant.
func (p *Printer) Action(what string, args ...string) *parse.Line {
	want := action(what)
	for _, arg := range args {
		n := name(arg)
		if value, _, ok := token.Value(arg); ok && isNumeral(arg) {
			n = constant(value)
		}
		want.args = append(want.args, n)
	}
	_, lines := p.search([]wording{say(anyPattern, want)}, Margins{})
	if lines == nil {
		return nil
	}
	return lines[0]
}

// Spell writes a statement for a message. Its names need not be ones that would read back, such as t' or "line 3".
func (p *Printer) Spell(s *Statement) string {
	if s.Op == ir.Catch {
		return "} catch() {"
	}
	names := &standIns{Names: s.Names}
	standing := &Statement{Quad: s.Quad, Names: names}
	lines := p.Lines(standing, Margins{})
	if len(lines) != 1 {
		lines = textbook().Lines(standing, Margins{})
	}
	if lines == nil {
		return s.Op.String() + " …" // which reads as no statement
	}
	return strings.NewReplacer(names.pairs...).Replace(squeeze(lines[0]))
}

// standIns gives a name that reads in place of each that does not, and keeps the pairs.
type standIns struct {
	Names
	pairs []string
}

func (n *standIns) of(name string) string {
	if isNumeral(name) || !strings.ContainsAny(name, "' ?") {
		return name
	}
	if i := slices.Index(n.pairs, name); i > 0 {
		return n.pairs[i-1]
	}
	n.pairs = append(n.pairs, "z"+strconv.Itoa(len(n.pairs))+"_z", name)
	return n.pairs[len(n.pairs)-2]
}

func (n *standIns) Variable(x ir.Var) ir.Variable {
	v := n.Names.Variable(x)
	v.Name = n.of(v.Name)
	return v
}

func (n *standIns) Target(s ir.Stmt) string { return n.of(n.Names.Target(s)) }

// SpellValue writes the right side of a statement in infix, and of a conditional jump its test without the negation.
func (p *Printer) SpellValue(s *Statement) string {
	if value := (phrase{p.Notation, s}).value(); value != nil {
		return p.text(value)
	}
	return p.Spell(s)
}

// squeeze gives a line's body with one space for each run of blanks, for a row that is shown without its table.
func squeeze(line *parse.Line) string {
	var text strings.Builder
	body := line.Body
	if line.Row != nil && line.Row.Separator == ' ' && !line.Row.Note.Empty() {
		body.To = line.Row.Note.From
	}
	for i, end := body.From, 0; i < body.To; i++ {
		t := &line.Tokens[i]
		if i > body.From && t.Start > end {
			text.WriteByte(' ')
		}
		if t.Start >= end {
			text.WriteString(t.Of(line.Text))
		}
		end = t.End
	}
	return text.String()
}

// Infer gives the types that a statement implies for those of its variables that have none.
func (p *Printer) Infer(q *ir.Quad, names Names) map[ir.Var]string {
	trial := *p.bare()
	trial.inferred, trial.recipes = map[ir.Var]string{}, &sync.Map{}
	quads, temps := p.Expand(*q, names, 1<<30)
	for _, part := range quads {
		s := &Statement{Quad: part, Names: anonymous{&expansion{Names: names, first: 1 << 30, temps: temps}}}
		if p.TwoWay(&part, s.Names) {
			s.Else = "L2"
		}
		trial.Lines(s, Margins{})
	}
	maps.DeleteFunc(trial.inferred, func(x ir.Var, _ string) bool { return x >= 1<<30 })
	return trial.inferred
}

// Retarget gives the splice that makes a jump on a line go to a label or a number.
func (p *Printer) Retarget(line *parse.Line, old *ast.Part, name string) Splice {
	if isNumeral(name) == (old.Kind == ast.Numeral) {
		return Splice{line.Tokens[old.Token].Span, name}
	}
	return Splice{line.Span(old.Run), p.text(&node{kind: ast.Name, text: name, target: true})}
}

// Declaration gives the dialect's own line that declares a variable of one of its types, or nil if it has none.
func (p *Printer) Declaration(name, typeName string) *parse.Line {
	for _, rule := range p.Parser.Rules {
		if !p.OwnOnly || !p.writes(rule) || rule.Terms(&p.Choices)[0].Text != "declare" {
			continue
		}
		line := p.read(p.sample(rule, 1))
		if entry := &line.Stmts[0].List[0]; entry.TypeName == "" || entry.TypeName == typeName {
			return p.read(Spliced(line.Text, Splice{line.Span(entry.Run), name}))
		}
	}
	return nil
}
