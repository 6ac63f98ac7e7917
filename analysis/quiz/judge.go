package quiz

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quad/analysis"
	"quad/analysis/cfg"
	"quad/analysis/dataflow"
	"quad/analysis/report/markup"
	"quad/analysis/report/model"
	"quad/internal/message"
	"quad/ir"
)

var (
	notAMember   = message.New("quiz.extra", "{member} does not belong in {question}")
	lacksMember  = message.New("quiz.missing", "{question} lacks {n} {n|member|members}")
	notTheAnswer = message.New("quiz.wrong", "{question} is not {answer}")
	onlyOne      = message.New("quiz.only-one", "{question} has one value, not {n}")
	withRule     = message.New("quiz.with-rule", "{mistake}: {rule}")

	unknown = map[sort]*message.Message{
		blocks:      message.New("quiz.no-block", "there is no block {name}"),
		edges:       message.New("quiz.no-edge", "there is no edge {name}"),
		variables:   message.New("quiz.no-variable", "there is no variable {name}"),
		places:      message.New("quiz.no-place", "there is no statement at {name}"),
		definitions: message.New("quiz.no-definition", "there is no definition {name}; the assignments are d1, d2 and so on, in the order of the text"),
		expressions: message.New("quiz.no-expression", "no statement computes {name}"),
	}
)

// sort is what an answer is made of.
type sort uint8

const (
	words sort = iota
	blocks
	edges
	groups // sets of blocks
	variables
	places
	definitions
	expressions
	bindings
)

func sortOf(v model.Value) sort {
	switch v := v.(type) {
	case model.Block, model.Boundary:
		return blocks
	case model.Edge:
		return edges
	case model.Set:
		return groups
	case model.Name:
		return variables
	case model.Code:
		return expressions
	case model.Binding:
		return bindings
	case model.Place:
		if strings.HasPrefix(v.Label, "d") {
			return definitions
		}
		return places
	}
	return words
}

// member is one part of an answer.
type member struct {
	id    string // the same for all its spellings
	text  string
	known bool // the procedure has it

	block, to cfg.Block // a block, or the ends of an edge
	x         ir.Var
	at        ir.Stmt // a place, a definition, or a statement that computes an expression; Nowhere for the entry
}

// index has all that the answers about a procedure can name.
type index [bindings + 1]map[string]member

var squeezed = strings.NewReplacer(" ", "", "#", "")

func (p *procedure) newIndex() *index {
	var all index
	for i := range all {
		all[i] = map[string]member{}
	}
	// A spelling stands for the first thing that has it, so the exact ones are added first.
	add := func(s sort, spelling string, m member) {
		m.id, m.known = squeezed.Replace(m.text), true
		if !all[s][squeezed.Replace(spelling)].known {
			all[s][squeezed.Replace(spelling)] = m
		}
	}
	for _, loosely := range []func(string) string{strings.Clone, word, func(name string) string { return strings.TrimPrefix(name, "B") }} {
		for b := range p.Graph().Len() {
			add(blocks, loosely(p.NameOf(b)), member{text: p.NameOf(b), block: b})
		}
	}
	add(places, "entry", member{text: "entry", at: ir.Nowhere})
	for x := ir.NoVar + 1; int(x) < len(p.Vars); x++ {
		add(variables, p.VarName(x), member{text: p.VarName(x), x: x})
	}
	var computing []ir.Stmt
	for s := range p.End() {
		add(places, subjectID(p.Place(s)), member{text: p.Place(s), at: s})
		if name := "d" + strconv.Itoa(len(all[definitions])+1); p.Quads[s].Dst != ir.NoVar {
			add(definitions, name, member{text: name, at: s})
		}
		if _, computes := dataflow.Expression(&p.Quads[s]); computes {
			text := p.File.SpellValue(p.Index, p.Quads[s])
			add(expressions, plain(text), member{text: text, at: s})
			computing = append(computing, s)
		}
	}
	for _, s := range computing {
		if q := p.Quads[s]; q.Op.Commutes() && !p.Values().Joins(s) {
			q.A, q.B = q.B, q.A
			add(expressions, plain(p.File.SpellValue(p.Index, q)), member{text: p.File.SpellValue(p.Index, p.Quads[s]), at: s})
		}
	}
	return &all
}

var bindingSign = regexp.MustCompile(`:=|[=:→,]`)

// resolve finds what a text names. Its line numbers are too high by shift.
func (p *procedure) resolve(s sort, text string, shift int) member {
	if p.index == nil {
		p.index = p.newIndex()
	}
	m, bare := member{id: squeezed.Replace(text), text: shown(text)}, squeezed.Replace(text)
	if isBracketed(bare) {
		bare = bare[1 : len(bare)-1]
	}
	if line, err := strconv.Atoi(bare); err == nil && s == places && !p.File.Numbered() {
		bare = strconv.Itoa(line - shift)
	}
	switch s {
	case words:
		m.id = word(bare)
		if _, err := strconv.Atoi(bare); err == nil {
			m.id = bare
		}
	case edges:
		from, to, _ := strings.Cut(subjectID(bare), "→")
		a, b := p.resolve(blocks, from, 0), p.resolve(blocks, to, 0)
		m.id, m.block, m.to = a.id+"→"+b.id, a.block, b.block
		m.known = a.known && b.known && slices.Contains(p.Graph().Succ.Of(a.block), b.block)
	case groups:
		ids := markup.Each(members(text, true), func(name string) string { return p.resolve(blocks, name, 0).id })
		m.id = strings.Join(slices.Compact(slices.Sorted(slices.Values(ids))), ",")
	case bindings:
		if parts := bindingSign.Split(bare, 2); len(parts) == 2 {
			m.id = parts[0] + "=" + strings.TrimSuffix(parts[1], ".0")
			if word(parts[1]) == word("NAC") {
				m.id = "" // the table of a textbook also lists what is not constant
			}
		}
	case variables, expressions:
		m = cmp.Or(p.index[s][m.id], p.index[s][bare], m)
	default:
		m = cmp.Or(p.index[s][bare], p.index[s][word(subjectID(bare))], m)
	}
	return m
}

// parse reads the members of an answer.
func (p *procedure) parse(s sort, answer string, shift int) (all []member) {
	texts := members(answer, s != expressions && s != words)
	if s == edges && len(texts) == 2 && !strings.Contains(answer, "→") && !isBracketed(texts[0]) {
		texts = []string{answer} // one pair
	}
	seen := map[string]bool{"": true}
	add := func(m member) {
		if !seen[m.id] && (m.known || word(m.text) != "none") {
			seen[m.id], all = true, append(all, m)
		}
	}
	for _, text := range texts {
		from, to, _ := strings.Cut(strings.ReplaceAll(text, "–", "-"), "-")
		if first, last := p.resolve(places, from, shift), p.resolve(places, to, shift); s == places && first.known && last.known && 0 <= first.at && first.at < last.at {
			for at := first.at; at <= last.at; at++ {
				add(p.resolve(places, subjectID(p.Place(at)), 0))
			}
			continue
		}
		add(p.resolve(s, text, shift))
	}
	return all
}

// without lists the members that another list lacks.
func without(all, others []member) []member {
	has := map[string]bool{}
	for _, m := range others {
		has[m.id] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(m member) bool { return has[m.id] })
}

// judge compares an answer with the key, and explains the first mistake.
func (c *cell) judge(answer string, shift int) Verdict {
	if answer == "" {
		return Verdict{Code: analysis.CodeUnanswered, Why: noAnswer.With(c)}
	}
	key, keyText, how := c.Answer(), c.Key(), witnesses[c.Name]
	s, single := cmp.Or(how.sort, sortOf(key)), true
	switch key := key.(type) {
	case model.Flag, model.Term:
		if means(answer, keyText) {
			return Verdict{}
		}
	case model.Set, model.List, model.Map:
		s, single = how.sort, false
		if all := model.Members(key); s == words && len(all) > 0 {
			s = sortOf(all[len(all)-1])
		} else if _, isMap := key.(model.Map); isMap {
			s = bindings
		}
	case *message.Message: // it says why there is none
		if slices.ContainsFunc(message.Languages(), func(l *message.Language) bool { return means(answer, key.With().In(l)) }) {
			return Verdict{}
		}
		keyText = ""
	}
	given, wanted := c.of.parse(s, answer, shift), c.of.parse(s, plain(keyText), 0)
	if how.mayAdd != "" { // some books count the entry and the exit as blocks
		given = without(given, []member{{id: how.mayAdd}})
		wanted = without(wanted, []member{{id: how.mayAdd}})
	}
	extra, missing := without(given, wanted), without(wanted, given)
	if len(extra)+len(missing) == 0 && (!how.ordered || slices.Equal(given, wanted)) {
		return Verdict{}
	}
	v := c.explain(s, single, extra, missing)
	v.Code = analysis.CodeWrongAnswer
	switch {
	case single && len(given) > 1:
		return Verdict{Code: v.Code, Why: onlyOne.With(c, len(given))}
	case !v.Why.Empty():
		return v
	case single || len(extra)+len(missing) == 0:
		v.Why = notTheAnswer.With(c, shown(answer))
	case len(extra) > 0:
		v.Why = notAMember.With(extra[0].text, c)
	default:
		v.Why = lacksMember.With(c, len(missing))
	}
	if how.rule != nil {
		v.Why = withRule.With(v.Why, how.rule.With())
	}
	return v
}

// explain looks for a witness. Where the answer is one value, only the student's is spoken of.
func (c *cell) explain(s sort, single bool, extra, missing []member) Verdict {
	w := &witness{procedure: c.of, g: c.of.Graph(), ofPlaces: s == places}
	w.locate(c.Subject)
	if first := slices.Concat(extra, missing); s == places && len(first) > 0 && first[0].known && first[0].at != ir.Nowhere {
		from, to := w.File.Statements(w.Index, first[0].at)
		w.vague = w.vague || to > from+1
	}
	switch show := witnesses[c.Name].show; {
	case len(extra) > 0 && !extra[0].known && unknown[s] != nil:
		w.Why = unknown[s].With(extra[0].text)
	case show == nil || w.vague:
	case len(extra) > 0:
		w.member, w.extra = extra[0], true
		show(w)
	case !single && len(missing) > 0 && missing[0].known:
		w.member = missing[0]
		show(w)
	}
	return w.Verdict
}
