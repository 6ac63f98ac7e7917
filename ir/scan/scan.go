// Package scan cuts each line of a document into its shape and its names.
//
// Lines that differ only in their names and numbers have one [parse.Shape], and each shape is parsed once,
// so a large file costs little more than cutting it into tokens.
package scan

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"quad/internal/parallel"
	"quad/ir/parse"
	"quad/ir/text"
	"quad/ir/token"
)

// Ref is the index of a name, a number or a string in [Scan.Names].
type Ref uint32

// Scan is a document with each line cut into its shape and its names. It never changes.
type Scan struct {
	*text.Document
	*parse.Parser
	Blocks []*Block // one for each chunk
	Names  []Entry
	Shapes []*parse.Shape
	Counts []int32 // how many lines have each shape

	lexicon *lexicon
}

// SilenceMark starts the list of the findings that a comment turns off.
const SilenceMark = "quad:ignore"

// Block is what is kept of the lines of one chunk.
type Block struct {
	chunk      *text.Chunk
	shapes     []uint32 // of each line
	starts     []uint32 // of each line's refs, and last their number
	refs       []Ref
	extents    []extent // of each line
	Has        Sieve
	Directives []uint8 // the lines that are
	Silences   bool    // some line may have the [SilenceMark]
	// The later stages keep here what they find in these lines.
	Looks, Landmarks atomic.Value
}

// extent is where the tokens of a line end, and where the first few start: a statement starts with one of those,
// after a label or a number. It is zero for a long line.
type extent struct {
	tokens, end uint8
	starts      [4]uint8
}

func extentOf(tokens []token.Token) (e extent) {
	if len(tokens) == 0 || tokens[len(tokens)-1].End > math.MaxUint8 {
		return e
	}
	for i := range min(len(tokens), len(e.starts)) {
		e.starts[i] = uint8(tokens[i].Start)
	}
	e.tokens, e.end = uint8(len(tokens)), uint8(tokens[len(tokens)-1].End)
	return e
}

// Sieve is a set of shapes that may have others besides. It lets a search pass most blocks by.
type Sieve uint64

// SieveOf gives the set of one shape.
func SieveOf(shape int) Sieve { return 1 << (shape % 64) }

// Shape gives the index in [Scan.Shapes] of a line's shape.
func (b *Block) Shape(line int) int { return int(b.shapes[line]) }

// Refs gives the names, numbers and strings of a line, which parts name by their Slot.
func (b *Block) Refs(line int) []Ref { return b.refs[b.starts[line]:b.starts[line+1]] }

// New reads all lines of a document. Each core takes a share, with a lexicon of its own.
func New(doc *text.Document, p *parse.Parser) *Scan {
	const leastChunks = 24
	s := &Scan{Document: doc, Parser: p, Blocks: make([]*Block, len(doc.Chunks))}
	size := max((len(doc.Chunks)-1)/runtime.GOMAXPROCS(0)+1, leastChunks)
	shares := slices.Collect(slices.Chunk(s.Blocks, size))
	lexicons := make([]*lexicon, len(shares))
	parallel.For(len(shares), func(i int) {
		lexicons[i] = newLexicon(p)
		for j := range shares[i] {
			shares[i][j] = lexicons[i].scan(doc.Chunks[i*size+j], nil)
		}
	})
	s.lexicon = lexicons[0]
	for i, other := range lexicons[1:] {
		s.lexicon.adopt(other, shares[i+1])
	}
	const spare = 4096
	s.Names, s.Shapes, s.Counts = s.lexicon.names, s.lexicon.shapes, make([]int32, len(s.lexicon.shapes))
	s.lexicon.limit = s.lexicon.size() + max(s.lexicon.size(), doc.LineCount()/2, spare)
	for _, b := range s.Blocks {
		s.count(b, 1)
	}
	return s
}

func (s *Scan) count(b *Block, by int32) {
	for _, shape := range b.shapes {
		s.Counts[shape] += by
	}
}

// Edited reads the lines that some edits change.
func (s *Scan) Edited(edits []text.Edit) *Scan {
	doc := s.Document.Edited(edits)
	next := &Scan{Document: doc, Parser: s.Parser, Blocks: make([]*Block, len(doc.Chunks)), lexicon: s.lexicon}
	// Most edits leave all chunks but a few in the middle.
	old, from, to := s.Blocks, 0, len(doc.Chunks)
	for ; from < to && len(old) > 0 && old[0].chunk == doc.Chunks[from]; from++ {
		next.Blocks[from], old = old[0], old[1:]
	}
	for ; from < to && len(old) > 0 && old[len(old)-1].chunk == doc.Chunks[to-1]; to-- {
		next.Blocks[to-1], old = old[len(old)-1], old[:len(old)-1]
	}
	left := make(map[*text.Chunk]*Block, len(old))
	for _, b := range old {
		left[b.chunk] = b
	}
	var fresh []*Block
	earlier := &origins{Scan: s, edits: edits}
	s.lexicon.Lock()
	for i := from; i < to; i++ {
		next.Blocks[i] = left[doc.Chunks[i]]
		if next.Blocks[i] == nil {
			earlier.first = doc.First(i)
			next.Blocks[i] = s.lexicon.scan(doc.Chunks[i], earlier)
			fresh = append(fresh, next.Blocks[i])
		}
		delete(left, doc.Chunks[i])
	}
	next.Names, next.Shapes = s.lexicon.names, s.lexicon.shapes
	stale := s.lexicon.size() > s.lexicon.limit
	s.lexicon.Unlock()
	if stale {
		return New(doc, s.Parser)
	}
	next.Counts = append(make([]int32, 0, len(next.Shapes)), s.Counts...)[:len(next.Shapes)]
	for _, b := range left {
		next.count(b, -1)
	}
	for _, b := range fresh {
		next.count(b, 1)
	}
	return next
}

// origins finds the lines of an edited text in the version before, from the top down.
type origins struct {
	*Scan
	edits []text.Edit // that are still ahead
	added int         // lines, by those behind
	first int         // the line at which the chunk that is being read starts
}

// find gives the block and the index of an earlier line that has the same text as a line of the chunk, or nil.
func (o *origins) find(index int, line string) (*Block, int) {
	if o == nil {
		return nil, 0
	}
	for ; len(o.edits) > 0 && o.edits[0].Range.Start.Line+o.added <= o.first+index; o.edits = o.edits[1:] {
		e := &o.edits[0]
		o.added += strings.Count(e.Text, "\n") - (e.Range.End.Line - e.Range.Start.Line)
	}
	if was := o.first + index - o.added; was >= 0 && was < o.LineCount() {
		if b, i := o.At(was); b.Directives == nil && b.chunk.Line(i) == line {
			return b, i
		}
	}
	return nil, 0
}

// Lookup gives the ref of a name, if this version or an earlier one has it.
func (s *Scan) Lookup(name string) (ref Ref, found bool) {
	s.lexicon.Lock()
	defer s.lexicon.Unlock()
	ref, found = s.lexicon.refs.find(name)
	return ref, found && int(ref) < len(s.Names)
}

// At gives the block that holds a line, and the line's index in it.
func (s *Scan) At(line int) (b *Block, index int) {
	chunk, index := s.Find(line)
	return s.Blocks[chunk], index
}

var lexers = sync.Pool{New: func() any { return new(token.Lexer) }}

// Span gives the place of some tokens of a line, from the first up to the one after the last. It costs far less than Read.
func (s *Scan) Span(line, from, to int) text.Span {
	block, index := s.At(line)
	if e := &block.extents[index]; from < len(e.starts) && to == int(e.tokens) {
		return text.Span{Start: int(e.starts[from]), End: int(e.end)}
	}
	lexer := lexers.Get().(*token.Lexer) //nolint:forcetypeassert // nothing else is pooled
	defer lexers.Put(lexer)
	lexer.Rules = &s.Grammar().Rules
	lexer.Lex(s.Line(line))
	return text.Span{Start: lexer.Tokens[from].Start, End: lexer.Tokens[to-1].End}
}
