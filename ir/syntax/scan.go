package syntax

import (
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"quad/internal/parallel"
	"quad/ir"
)

// The number of lines in a chunk: few enough that an edit reads little, and that an item's line fits a byte.
const (
	chunkLines    = 192
	minChunkLines = 64
)

// A chunk is a run of lines with what was read from them. It never changes, and versions of a file share it.
type chunk struct {
	text       string
	starts     []uint32 // of each line in text
	items      []item
	firstItems []uint32 // of each line, and last the number of items
	flaws      []flaw   // of the lines that cannot be read
	constants  []ir.Value
	landmarks  []uint32 // the items that have a say in where procedures are
	labels     []uint32
	directives []uint8 // lines
	census     census
	silences   bool                  // some line may have a comment that silences a finding
	ways       atomic.Pointer[[]way] // counted when first asked for
}

// A scanner makes chunks of text.
type scanner struct {
	reader
	lexicon *lexicon // locked
	chunk            // being filled; its slices are used again
	line    uint8
	huge    bool
}

// scanInParallel gives each core a share of a large text and a lexicon of its own, and then merges those.
func scanInParallel(text string, rows *rowTable) ([]*chunk, *lexicon) {
	const leastShare = 64 << 10
	type share struct {
		text    string
		chunks  []*chunk
		lexicon *lexicon
	}
	var shares []*share
	size := max(len(text)/runtime.GOMAXPROCS(0), leastShare)
	for len(shares) == 0 || text != "" {
		own := text
		if len(text) > size+leastShare/2 {
			if end := strings.IndexByte(text[size:], '\n'); end >= 0 {
				own = text[:size+end+1]
			}
		}
		shares, text = append(shares, &share{text: own, lexicon: newLexicon()}), text[len(own):]
	}
	parallel.For(len(shares), func(i int) {
		s := shares[i]
		s.chunks = (&scanner{reader: reader{rows: rows}, lexicon: s.lexicon}).scan(nil, s.text, i == len(shares)-1)
	})
	all := shares[0]
	for _, s := range shares[1:] {
		all.lexicon.adopt(s.lexicon, s.chunks)
		all.chunks = append(all.chunks, s.chunks...)
	}
	return all.chunks, all.lexicon
}

// scan appends the chunks of a text that ends with a line end or, if final, with the file.
func (s *scanner) scan(chunks []*chunk, text string, final bool) []*chunk {
	for at, start := 0, 0; ; {
		end, seen := at, uint8(0)
		for ; end < len(text) && classes[text[end]]&lineEndByte == 0; end++ {
			seen |= classes[text[end]]
		}
		s.line = uint8(len(s.starts))
		s.starts = append(s.starts, uint32(at-start))
		s.firstItems = append(s.firstItems, uint32(len(s.items)))
		s.read(text[at:end], seen)
		s.keep(text[at:end])

		at = min(end+1, len(text))
		if strings.HasPrefix(text[end:], "\r\n") {
			at++
		}
		last := end == len(text) || at == len(text) && !final
		// A few lines that are left over stay with this chunk.
		if last || len(s.starts) == chunkLines+minChunkLines || len(s.starts) >= chunkLines && len(text)-at > (at-start)/4 {
			chunks, start = append(chunks, s.seal(text[start:at])), at
		}
		if last {
			return chunks
		}
	}
}

func (s *scanner) seal(text string) *chunk {
	c := &chunk{text: text, starts: slices.Clone(s.starts), items: slices.Clone(s.items), constants: slices.Clone(s.constants)}
	c.firstItems = slices.Clone(append(s.firstItems, uint32(len(s.items))))
	s.firstItems, c.silences = s.firstItems[:0], strings.Contains(text, silenceMark)
	for i := range c.items {
		switch it := &c.items[i]; {
		case it.role == labelItem && it.c.form() == Plain:
			c.labels = append(c.labels, uint32(i))
		case it.role != bodyItem:
		case it.Kind == Directive:
			c.directives = append(c.directives, it.line)
		case it.isLandmark():
			c.landmarks = append(c.landmarks, uint32(i))
		}
	}
	c.census, c.flaws, s.flaws = s.census, s.flaws, nil
	s.starts, s.items, s.constants, s.census = s.starts[:0], s.items[:0], s.constants[:0], census{}
	return c
}

// keep makes the items of the line that was just read.
func (s *scanner) keep(line string) {
	first := len(s.items)
	s.keepParts(line)
	if s.census.count(&s.Shape, line); s.isRow() {
		s.items[first].isRow = true
	}
}

func (s *scanner) keepParts(line string) {
	if s.Number.Form != Missing {
		s.items = append(s.items, item{role: labelItem, line: s.line, c: s.ref(&s.Number)})
	}
	for i := range s.Labels {
		s.items = append(s.items, item{role: labelItem, line: s.line, c: s.ref(&s.Labels[i])})
	}
	switch {
	case s.Kind == Empty && s.Body.Empty() && s.Semicolon.Empty():
		return
	case s.Kind == Broken || s.Kind == Prose:
		s.keepFlaw(s.Kind)
		return
	case s.Kind == Directive:
		s.items = append(s.items, item{Meaning: Meaning{Kind: s.Kind}, line: s.line})
		return
	}
	s.huge = false
	s.keepBody()
	if s.Kind == Header && s.flaw.message != "" {
		s.keepFlaw(Broken)
	}
	if s.huge {
		s.items = append(s.items, item{role: hugeItem, line: s.line})
	}
	if word, ok := s.divisor(line); ok {
		s.items = append(s.items, item{role: remarkItem, line: s.line, c: s.ref(&word)})
	}
}

func (s *scanner) keepFlaw(kind Kind) {
	s.items = append(s.items, item{Meaning: is(kind), line: s.line, row: uint16(len(s.flaws))})
	s.flaws = append(s.flaws, s.flaw)
}

func (s *scanner) keepBody() {
	parts := &s.Parts
	it := item{Meaning: s.Meaning, line: s.line, typ: s.Result, family: s.Family}
	it.dst, it.a, it.b, it.c = s.ref(&parts[Dst]), s.ref(&parts[A]), s.ref(&parts[B]), s.ref(&parts[C])
	switch {
	case parts[Target].Form != Missing:
		it.c = s.ref(&parts[Target])
	case parts[Name].Form != Missing:
		it.c, it.b = s.ref(&parts[Name]), s.ref(&parts[Count])
	}
	if s.Row != nil {
		it.row = s.Row.id
	}
	s.items = append(s.items, it)
	for i := range s.List {
		entry := &s.List[i]
		s.items = append(s.items, item{role: entryItem, line: s.line, a: s.ref(&entry.Part), typ: entry.Type, traits: entry.Traits})
	}
}

func (s *scanner) ref(p *Part) ref {
	switch p.Form {
	case Missing:
		return 0
	case Constant:
		value, huge, _ := constantValue(p.Text)
		s.huge = s.huge || huge
		s.constants = append(s.constants, value)
		return ref(len(s.constants)-1)<<indexShift | ref(Constant)
	}
	return s.lexicon.intern(p.Text) | ref(p.Form)
}

// divisor gives the b of x = a // b, which is a comment here and a divisor in Python.
func (r *reader) divisor(line string) (word Part, ok bool) {
	if r.Comment.Empty() || r.Op != ir.Copy || r.Assign.Empty() || !r.Semicolon.Empty() || r.Parts[A].Form == Quoted {
		return word, false
	}
	text, slashed := strings.CutPrefix(r.Comment.Of(line), "//")
	probe := reader{cursor: cursor{text: text, end: len(text)}}
	probe.advance(0)
	return word, slashed && probe.operand(&word) && (probe.take(';') || true) && probe.done() && (word.Form == Plain || word.Form == Constant)
}

// isLandmark reports whether the body of a line has a say in where procedures are, or in what they share.
func (it *item) isLandmark() bool {
	switch it.Kind {
	case Statement:
		return it.Op == ir.Call || it.Op == ir.Halt || it.Flags.Has(MayReceive)
	case Broken, Prose, HeaderRow, Decoration, Receiver, Ignored, Node, LoopStart, BranchEnd:
		return false
	}
	return it.Kind != Empty || it.row == 0
}
