package syntax

import "slices"

// findCode leaves out the titles, the trailers and all above the first header row, and takes the census of the rest.
func (l *layout) findCode() {
	l.code = lines{0, l.lineCount()}
	if header := l.headerLine(); header != unknown {
		l.code.from = header + 1
		l.checkHeaderRow(header)
	}
	l.trimText()
	for p := range l.pieces(l.code) {
		l.census.add(l.censusOf(p))
	}
	l.nju = l.census.signs.has(surelyNJU) || !l.census.signs.has(unlikeNJU)
}

// checkHeaderRow reports an order of columns that cannot be read.
func (l *layout) checkHeaderRow(line int) {
	words := wordsOf(l.line(line))
	operator := slices.IndexFunc(words, namesOperator)
	if before := words[:max(operator, 0)]; slices.ContainsFunc(before, namesResult) || slices.ContainsFunc(before, namesOperand) {
		l.strays = append(l.strays, fault{line: line, code: CodeSyntax, message: "the operator's column must come before those of the operands and the result"})
	}
}

// trimText moves the ends of the code past the prose around it. Where there is only prose, nothing makes a title of it.
func (l *layout) trimText() {
	code := l.code
	for line := code.from; ; line++ {
		if line == code.to {
			return
		}
		if isCode, isText := l.sortOf(line); isCode {
			break
		} else if isText {
			code.from = line + 1
		}
	}
	for line := code.to - 1; ; line-- {
		if isCode, isText := l.sortOf(line); isCode {
			l.code = code
			return
		} else if isText {
			code.to = line
		}
	}
}

// sortOf tells code from text. A blank line, a comment, a rule and a directive are neither.
func (l *layout) sortOf(line int) (isCode, isText bool) {
	items := l.itemsOn(line)
	if len(items) == 0 {
		return false, false
	}
	switch it := &items[0]; it.Kind {
	case Empty:
		if len(items) == 1 && it.role == labelItem && isTitleWord(l.names[it.c.index()]) {
			isText = !l.isNamed(it.c) // Quadruples:
			return !isText, isText
		}
	case Prose, HeaderRow:
		return false, true
	case Word:
		isText = l.Shape(line).flaw.message != "" && !l.isNamed(it.c)
		return !isText, isText
	}
	return items[0].Kind != Decoration && items[0].Kind != Directive, false
}

// isNamed reports whether some jump or call names a label.
func (l *layout) isNamed(label ref) bool {
	if l.targets == nil {
		l.targets = make([]bool, len(l.names))
		for _, c := range l.chunks {
			for i := range c.items {
				if name := c.items[i].target(); name != 0 {
					l.targets[name.index()] = true
				}
			}
		}
	}
	return l.called[label.index()] || l.targets[label.index()]
}

// censusOf counts the lines of a piece. Only a whole chunk has that at hand.
func (l *layout) censusOf(p piece) census {
	if p.from == 0 && p.to == len(p.starts) {
		return p.census
	}
	var c census
	r := reader{rows: l.settings.rows}
	for line := p.from; line < p.to; line++ {
		text := p.line(line)
		r.read(text, classesOf(text))
		c.count(&r.Shape, text)
	}
	return c
}
