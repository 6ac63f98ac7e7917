package report

import "encoding/json"

// stream writes JSON piece by piece, and knows where commas go.
type stream struct {
	output
	scratch []byte
	follows bool   // a value has just ended
	indent  string // of the lines of the array that is open
}

func (s *stream) value(text string) {
	if s.follows {
		s.out.WriteString(", ")
	}
	s.out.WriteString(text)
	s.follows = true
}

func (s *stream) open(bracket byte) {
	s.value(string(bracket))
	s.follows = false
}

func (s *stream) close(bracket byte) {
	s.out.WriteByte(bracket)
	s.follows = true
}

func (s *stream) newLine() {
	if s.follows {
		s.out.WriteByte(',')
	}
	s.out.WriteByte('\n')
	s.out.WriteString(s.indent)
	s.follows = false
}

func (s *stream) key(name string) {
	s.open('"')
	s.out.WriteString(name)
	s.out.WriteString(`": `)
}

func (s *stream) field(name, value string) {
	s.key(name)
	s.value(value)
}

// lines writes an array whose items each start with [stream.newLine].
func (s *stream) lines(name string, items func()) {
	outer := s.indent
	if outer != "" {
		s.newLine()
	}
	s.key(name)
	s.open('[')
	s.indent += "  "
	items()
	s.indent = outer
	s.close(']')
}

// object writes an object on a line of its own, and reports whether there is a point in going on.
func (s *stream) object(fields func()) bool {
	s.newLine()
	s.open('{')
	fields()
	s.close('}')
	return !s.stopped()
}

// array writes the spellings of some items, as a field unless the name is "".
func array[T ~int32](s *stream, name string, items []T, spellings []string) {
	if name != "" {
		s.key(name)
	}
	s.open('[')
	text := s.scratch[:0]
	for _, item := range items {
		text = append(append(text, spellings[item]...), ", "...)
	}
	s.out.Write(text[:max(0, len(text)-len(", "))])
	s.scratch = text
	s.close(']')
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}

func (s *stream) strings(name string, texts []string) {
	s.key(name)
	s.open('[')
	for _, text := range texts {
		s.value(quote(text))
	}
	s.close(']')
}
