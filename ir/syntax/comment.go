package syntax

import "strings"

// cutComment leaves the comment and the closing semicolon out of what is read.
func (r *reader) cutComment() {
	for i := r.at; i < r.end; i++ {
		if r.opensString(i) {
			i = max(i, r.stringEnd(i)-1)
		} else if classes[r.text[i]]&commentByte != 0 && r.opensComment(i) {
			r.Comment, r.end = r.span(i, r.end), i
		}
	}
	if end := r.trimmed(r.at, r.end); end > r.at && r.text[end-1] == ';' {
		r.Semicolon, r.end = r.span(end-1, end), end-1
	}
}

func (r *reader) opensComment(i int) bool {
	next := r.byteAt(i + 1)
	switch {
	case r.text[i] == ';':
		return r.opensRemark(i)
	case r.text[i] == '#':
		return r.numberEnd(i+1) == i+1 && (next != ',' || i == r.at) && !r.numbersColumn(i)
	case next == '*':
		return strings.Index(r.text[i+2:], "*/") == r.trimmed(i, r.end)-i-4 && r.trimmed(i, r.end)-i >= 4
	}
	return next == '/' && !r.divides(i)
}

// opensRemark reports whether the semicolon at i starts a comment as in assembly code: at the start of the line,
// or set well apart from the statement and followed by what is no statement.
func (r *reader) opensRemark(i int) bool {
	if !isBlank(r.byteAt(i + 1)) {
		return false
	}
	remark := strings.TrimSpace(r.text[i+1 : r.end])
	if remark == "" || remark[0] == '/' || remark[0] == '#' {
		return false
	}
	if i == r.at {
		return true
	}
	apart := r.text[i-1] == '\t' || i-r.trimmed(0, i) > 1
	return apart && !strings.ContainsAny(remark, ";=") && r.rows.read(remark).Kind != Statement
}

// divides reports whether the // at i is the operator of a row, as in (//, a, b, t1) or 5: // a b t1.
func (r *reader) divides(i int) bool {
	lead := r.text[r.at:i]
	if strings.Trim(lead, "0123456789 \t:.,()[]|~") != "" {
		return false
	}
	fields := strings.FieldsFunc(r.text[i+2:r.end], func(c rune) bool { return strings.ContainsRune(" \t,)|~", c) })
	separated := r.byteAt(r.skip(i+2, blankByte)) == ',' || strings.HasSuffix(strings.TrimSpace(lead), "(")
	return len(fields) == 3 && (separated || (lead != "" || r.byteAt(i+2) == '\t') && IsTemporary(fields[2]))
}
