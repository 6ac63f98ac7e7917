package scan

import (
	"slices"
	"strings"
	"sync"

	"quad/ir/dialect"
	"quad/ir/parse"
	"quad/ir/text"
	"quad/ir/token"
)

// Entry is a name, a number or a string that some line has.
type Entry struct {
	Text      string
	class     uint32 // see [parse.Class]
	Temporary bool   // by its spelling
}

// A lexicon numbers the names and the shapes of a file and of the versions edited from it. It only grows,
// so each version keeps its lists as they then were.
type lexicon struct {
	sync.Mutex
	parser  *parse.Parser
	names   []Entry
	refs    index
	shapes  []*parse.Shape
	indexes map[string]uint32
	store   strings.Builder // names are copied here, so that they keep no old text alive
	limit   int             // of its size, past which too much of it may be stale

	lexer   token.Lexer
	key     []byte
	scratch []Ref
}

func newLexicon(p *parse.Parser) *lexicon {
	return &lexicon{parser: p, refs: newIndex(), indexes: map[string]uint32{}, lexer: token.Lexer{Rules: &p.Grammar().Rules}}
}

// size counts a shape as many names, since it keeps its forms.
func (l *lexicon) size() int { return len(l.names) + 16*len(l.shapes) }

func (l *lexicon) ref(name string) Ref {
	if ref, known := l.refs.find(name); known {
		return ref
	}
	if l.store.Cap()-l.store.Len() < len(name) {
		l.store = strings.Builder{}
		l.store.Grow(max(len(name), min(256+8*len(l.names), 16<<10)))
	}
	l.store.WriteString(name)
	entry := Entry{Text: l.store.String()[l.store.Len()-len(name):], Temporary: token.IsTemporary(name)}
	if name != "" {
		entry.class = parse.Class(l.parser.WordOf(name))
	}
	return l.add(entry)
}

func (l *lexicon) add(entry Entry) Ref {
	l.refs.put(entry.Text, Ref(len(l.names)))
	l.names = append(l.names, entry)
	return Ref(len(l.names) - 1)
}

func (l *lexicon) shape(key []byte) uint32 {
	index, known := l.indexes[string(key)]
	if !known {
		index, l.shapes = uint32(len(l.shapes)), append(l.shapes, l.parser.Shape(key))
		l.indexes[l.shapes[index].Key] = index
	}
	return index
}

// scan reads the lines of a chunk, but for those that it finds in an earlier version, which may be nil.
func (l *lexicon) scan(c *text.Chunk, earlier *origins) *Block {
	both := make([]uint32, 2*c.Len()+1)
	b := &Block{chunk: c, shapes: both[:c.Len()], starts: both[c.Len():], extents: make([]extent, c.Len()), Silences: strings.Contains(c.Text, SilenceMark)}
	l.scratch = l.scratch[:0]
	for i := range c.Len() {
		if old, at := earlier.find(i, c.Line(i)); old != nil {
			b.shapes[i], b.extents[i], l.scratch = old.shapes[at], old.extents[at], append(l.scratch, old.Refs(at)...)
		} else {
			l.scanLine(b, i)
		}
		b.starts[i+1], b.Has = uint32(len(l.scratch)), b.Has|SieveOf(b.Shape(i))
	}
	b.refs = slices.Clone(l.scratch)
	return b
}

func (l *lexicon) scanLine(b *Block, i int) {
	line, key, refs := b.chunk.Line(i), l.key[:0], l.scratch
	l.lexer.Lex(line)
	tokens := l.lexer.Tokens
	if len(tokens) > 0 && tokens[0].Kind == token.Name && tokens[0].Text[0] == '.' {
		if directive, _ := dialect.Cut(line); directive != nil {
			b.Directives, tokens = append(b.Directives, uint8(i)), nil
		}
	}
	for j := range tokens {
		t, class := &tokens[j], uint32(0)
		if t.Kind.HasText() {
			ref := l.ref(t.Text)
			refs, class = append(refs, ref), l.names[ref].class
		}
		key = parse.AppendToken(key, t, class)
	}
	b.shapes[i], b.extents[i], l.key, l.scratch = l.shape(key), extentOf(tokens), key, refs
}

// adopt takes over the names and the shapes of another lexicon, and renumbers them in the blocks that it made.
func (l *lexicon) adopt(other *lexicon, blocks []*Block) {
	refs, shapes := make([]Ref, len(other.names)), make([]uint32, len(other.shapes))
	l.names = slices.Grow(l.names, len(other.names))
	for i, entry := range other.names {
		var known bool
		refs[i], known = l.refs.find(entry.Text)
		if !known {
			refs[i] = l.add(entry)
		}
	}
	for i, shape := range other.shapes {
		shapes[i] = l.shape([]byte(shape.Key))
	}
	for _, b := range blocks {
		for i, ref := range b.refs {
			b.refs[i] = refs[ref]
		}
		b.Has = 0
		for i, shape := range b.shapes {
			b.shapes[i] = shapes[shape]
			b.Has |= SieveOf(b.Shape(i))
		}
	}
}
