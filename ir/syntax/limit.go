package syntax

// PastLimit reports whether a problem is on a line that is refused for its length or its depth of brackets.
func (f *File) PastLimit(p Problem) bool {
	line := f.Line(p.Range.Start.Line)
	return p.Code == CodeSyntax && pastLimit(line, classesOf(line)) != ""
}
