package syntax

import (
	"iter"
	"slices"
	"strings"
)

// A document is the chunks of one version of a file.
type document struct {
	chunks   []*chunk
	firsts   []int32 // the first line of each chunk, and last the number of lines
	silences bool    // any chunk does
}

// lines is a run of whole lines, to the one before to.
type lines struct{ from, to int }

func newDocument(chunks []*chunk) document {
	d := document{chunks: chunks, firsts: make([]int32, len(chunks)+1)}
	for i, c := range chunks {
		d.firsts[i+1], d.silences = d.firsts[i]+int32(len(c.starts)), d.silences || c.silences
	}
	return d
}

func (d *document) lineCount() int { return int(d.firsts[len(d.chunks)]) }

// chunkOf gives the index of the chunk that holds a line.
func (d *document) chunkOf(line int) int {
	// Chunks are of much the same size, so a guess is often right.
	i := min(int(int64(line)*int64(len(d.chunks))/int64(d.lineCount())), len(d.chunks)-1)
	if int(d.firsts[i]) <= line && line < int(d.firsts[i+1]) {
		return i
	}
	i, exact := slices.BinarySearch(d.firsts, int32(line))
	if !exact {
		i--
	}
	return i
}

// offset gives where a line of the chunk starts, or the end of its text for the line after its last.
func (c *chunk) offset(line int) int {
	if line >= len(c.starts) {
		return len(c.text)
	}
	return int(c.starts[line])
}

// line gives a line of the chunk without its line end.
func (c *chunk) line(i int) string {
	return strings.TrimSuffix(strings.TrimSuffix(c.text[c.starts[i]:c.offset(i+1)], "\n"), "\r")
}

func (d *document) line(i int) string {
	at := d.chunkOf(i)
	return d.chunks[at].line(i - int(d.firsts[at]))
}

// A piece is the part of a run of lines that lies in one chunk.
type piece struct {
	*chunk
	first    int // the line of the file at which the chunk starts
	from, to int // lines of the chunk
}

func (p piece) ownItems() []item { return p.items[p.firstItems[p.from]:p.firstItems[p.to]] }
func (p piece) ownText() string  { return p.text[p.offset(p.from):p.offset(p.to)] }

// pieceAt gives the first piece of a run that is not empty.
func (d *document) pieceAt(run lines) piece {
	at := d.chunkOf(run.from)
	c, first := d.chunks[at], int(d.firsts[at])
	return piece{c, first, run.from - first, min(run.to-first, len(c.starts))}
}

func (d *document) pieces(runs ...lines) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		for _, run := range runs {
			for run.from < run.to {
				p := d.pieceAt(run)
				if !yield(p) {
					return
				}
				run.from = p.first + p.to
			}
		}
	}
}

// itemsOn gives the items of one line.
func (d *document) itemsOn(line int) []item { return d.pieceAt(lines{line, line + 1}).ownItems() }

// sameText reports whether a run of this document reads as a run of another. Shared chunks compare at once.
func (d *document) sameText(run lines, other *document, otherRun lines) bool {
	if run.to-run.from != otherRun.to-otherRun.from {
		return false
	}
	for run.from < run.to {
		p, q := d.pieceAt(run), other.pieceAt(otherRun)
		n := min(p.to-p.from, q.to-q.from)
		if p.to, q.to = p.from+n, q.from+n; (p.chunk != q.chunk || p.from != q.from) && p.ownText() != q.ownText() {
			return false
		}
		run.from, otherRun.from = run.from+n, otherRun.from+n
	}
	return true
}

// A spot is a place in the text of a chunk.
type spot struct{ chunk, offset int }

// spotOf clamps a position to the text.
func (d *document) spotOf(p Pos) spot {
	switch last := len(d.chunks) - 1; {
	case p.Line < 0:
		return spot{}
	case p.Line >= d.lineCount():
		return spot{last, len(d.chunks[last].text)}
	}
	at := d.chunkOf(p.Line)
	c, line := d.chunks[at], p.Line-int(d.firsts[at])
	return spot{at, c.offset(line) + min(max(p.Col, 0), len(c.line(line)))}
}

func (s spot) before(other spot) bool {
	return s.chunk < other.chunk || s.chunk == other.chunk && s.offset < other.offset
}

// edited gives the chunks after some edits. Those that an edit touches are scanned again, and the others shared.
func (d *document) edited(s *scanner, edits []TextEdit) []*chunk {
	chunks := make([]*chunk, 0, len(d.chunks)+2)
	var at spot // all before it is in chunks or in text
	var text strings.Builder
	copyTo := func(to spot) {
		for ; at.chunk < to.chunk; at = (spot{at.chunk + 1, 0}) {
			text.WriteString(d.chunks[at.chunk].text[at.offset:])
		}
		if at.before(to) {
			text.WriteString(d.chunks[at.chunk].text[at.offset:to.offset])
			at = to
		}
	}
	for len(edits) > 0 {
		first := d.spotOf(edits[0].Range.Start).chunk
		chunks = append(chunks, d.chunks[at.chunk:max(first, at.chunk)]...)
		at = spot{max(first, at.chunk), 0}
		text.Reset()
		// The chunk before is scanned too if it is short, or if its CR may meet an LF.
		if n := len(chunks) - 1; n >= 0 && (len(chunks[n].starts) < minChunkLines || strings.HasSuffix(chunks[n].text, "\r")) {
			text.WriteString(chunks[n].text)
			chunks = chunks[:n]
		}
		for ; len(edits) > 0 && d.spotOf(edits[0].Range.Start).chunk <= at.chunk; edits = edits[1:] {
			copyTo(d.spotOf(edits[0].Range.Start))
			text.WriteString(edits[0].Text)
			if end := d.spotOf(edits[0].Range.End); at.before(end) {
				at = end
			}
		}
		copyTo(spot{at.chunk + 1, 0})
		chunks = s.scan(chunks, text.String(), at.chunk == len(d.chunks))
	}
	return append(chunks, d.chunks[at.chunk:]...)
}
