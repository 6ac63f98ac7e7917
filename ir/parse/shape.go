package parse

import (
	"encoding/binary"
	"slices"
	"sync"
	"sync/atomic"

	"quad/ir/dialect"
	"quad/ir/token"
)

// Shape is the tokens of a line without the texts of its names and numbers, but for the dialect's words.
// Each is parsed once, so the patterns can be as general as they like.
type Shape struct {
	Key    string // a 32-bit class for each token
	parser *Parser

	mutex sync.Mutex
	forms []reading
	last  atomic.Pointer[reading]

	signatures sync.Once
	matches    []int
}

type reading struct {
	Choices
	form *Form
}

// The bits of a token's class, above its word.
const (
	kindShift = 16
	gapShift  = 24
	capsBit   = 1 << 28
)

// Class is what a shape keeps of a name or a number: its word, if it is one, and whether that is in capitals.
func Class(word uint16, caps bool) uint32 {
	if caps {
		return uint32(word) | capsBit
	}
	return uint32(word)
}

// AppendToken adds a token to the key of a shape.
func AppendToken(key []byte, t *token.Token, class uint32) []byte {
	if t.Kind == token.Sign {
		class = uint32(t.Text[0])
	} else if t.Kind > token.Integer {
		class = 0
	}
	return binary.LittleEndian.AppendUint32(key, class|uint32(t.Kind)<<kindShift|uint32(t.Gap)<<gapShift)
}

// shapes are those that a parser has met of late, in any file.
type shapes struct {
	sync.Mutex
	byKey map[string]*Shape
	bytes int // of the keys
}

// Shape gives the shape that has a key.
func (p *Parser) Shape(key []byte) *Shape {
	const mostBytes = 64 << 10
	all := &p.shapes
	all.Lock()
	defer all.Unlock()
	s := all.byKey[string(key)]
	if s == nil {
		if all.byKey == nil || all.bytes > mostBytes {
			all.byKey, all.bytes = map[string]*Shape{}, 0
		}
		s = &Shape{Key: string(key), parser: p}
		all.byKey[s.Key], all.bytes = s, all.bytes+len(key)
	}
	return s
}

// tokens gives the tokens, of which only words have a text.
func (s *Shape) tokens() []token.Token {
	tokens := make([]token.Token, len(s.Key)/4)
	for i := range tokens {
		class := binary.LittleEndian.Uint32([]byte(s.Key[4*i : 4*i+4]))
		t := token.Token{Kind: token.Kind(class >> kindShift), Gap: token.Gap(class >> gapShift & 3), Caps: class&capsBit != 0}
		switch t.Kind {
		case token.Sign:
			t.Word = string(rune(uint16(class)))
		case token.Blank:
			t.Word = "_"
		default:
			t.Word = s.parser.words[uint16(class)]
		}
		tokens[i] = t
	}
	return tokens
}

// Form gives what the lines of the shape say.
func (s *Shape) Form(c *Choices) *Form {
	if last := s.last.Load(); last != nil && last.Choices == *c {
		return last.form
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	i := slices.IndexFunc(s.forms, func(r reading) bool { return r.Choices == *c })
	if i < 0 {
		const kept = 16
		s.forms = append(s.forms[max(len(s.forms)-kept, 0):], reading{*c, s.parser.parse(s.tokens(), c)})
		i = len(s.forms) - 1
	}
	s.last.Store(new(s.forms[i]))
	return s.forms[i].form
}

// Signatures lists the indexes of the [dialect.Signatures] that the shape matches.
func (s *Shape) Signatures() []int {
	s.signatures.Do(func() { s.matches = For(dialect.Load(dialect.Textbook).Grammar).signatures(s.tokens()) })
	return s.matches
}
