package text

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
	"strings"
)

// A chunk has few enough lines that an edit copies little, and that a line's index in it fits a byte.
const (
	usualLines = 160
	fewLines   = 48
)

// Chunk is a run of lines. It never changes, so versions of a file share it, and with it all that was read from it.
type Chunk struct {
	Text   string
	starts []uint32
	Wide   bool // it has a byte above ASCII
}

// Len counts the lines.
func (c *Chunk) Len() int { return len(c.starts) }

// offset gives where a line starts, or the end of the text for the line after the last.
func (c *Chunk) offset(line int) int {
	if line >= len(c.starts) {
		return len(c.Text)
	}
	return int(c.starts[line])
}

// Line gives a line without its line end.
func (c *Chunk) Line(i int) string {
	return strings.TrimSuffix(strings.TrimSuffix(c.Text[c.starts[i]:c.offset(i+1)], "\n"), "\r")
}

// Document is one version of a text. Lines end at LF, CRLF or a lone CR.
type Document struct {
	Chunks []*Chunk
	Wide   bool    // some chunk is
	firsts []int32 // the first line of each chunk, and last the number of lines
}

// New cuts a text into lines.
func New(text string) *Document { return of(appendChunks(nil, text, true)) }

func of(chunks []*Chunk) *Document {
	d := &Document{Chunks: chunks, firsts: make([]int32, len(chunks)+1)}
	for i, c := range chunks {
		d.firsts[i+1] = d.firsts[i] + int32(c.Len())
		d.Wide = d.Wide || c.Wide
	}
	return d
}

// appendChunks cuts a text that ends with a line end or, if final, with the file.
func appendChunks(chunks []*Chunk, text string, final bool) []*Chunk {
	hasCR := strings.Contains(text, "\r")
	starts := make([]uint32, 0, usualLines+fewLines)
	for at, start := 0, 0; ; {
		starts = append(starts, uint32(at-start))
		length := lineLength(text[at:], hasCR)
		if length < 0 {
			at = len(text)
		} else {
			at += length
		}
		last := length < 0 || at == len(text) && !final
		fewLeft := len(text)-at <= (at-start)/4
		if last || len(starts) == cap(starts) || len(starts) >= usualLines && !fewLeft {
			chunks = append(chunks, &Chunk{text[start:at], slices.Clone(starts), isWide(text[start:at])})
			start, starts = at, starts[:0]
		}
		if last {
			return chunks
		}
	}
}

// isWide looks at eight bytes at a time.
func isWide(text string) bool {
	var bits uint64
	for ; len(text) >= 8; text = text[8:] {
		bits |= binary.LittleEndian.Uint64([]byte(text[:8]))
	}
	for i := range len(text) {
		bits |= uint64(text[i])
	}
	return bits&0x8080808080808080 != 0
}

// lineLength counts the bytes of the first line with its line end, and gives -1 if it has none.
func lineLength(text string, hasCR bool) int {
	var end int
	if hasCR {
		end = strings.IndexAny(text, "\r\n")
	} else {
		end = strings.IndexByte(text, '\n')
	}
	switch {
	case end < 0:
		return -1
	case hasCR && strings.HasPrefix(text[end:], "\r\n"):
		return end + 2
	}
	return end + 1
}

// LineCount counts the lines, of which the last has no line end and may be empty.
func (d *Document) LineCount() int { return int(d.firsts[len(d.Chunks)]) }

// First gives the first line of a chunk.
func (d *Document) First(chunk int) int { return int(d.firsts[chunk]) }

// Find gives the chunk that holds a line, and the line's index in it.
func (d *Document) Find(line int) (chunk, index int) {
	// Chunks are of much the same size, so a guess is often right.
	chunk = min(int(int64(line)*int64(len(d.Chunks))/int64(d.LineCount())), len(d.Chunks)-1)
	if line < d.First(chunk) || d.First(chunk+1) <= line {
		chunk, _ = slices.BinarySearch(d.firsts, int32(line+1))
		chunk--
	}
	return chunk, line - d.First(chunk)
}

// Line gives a line without its line end, and "" for one that the text does not have.
func (d *Document) Line(i int) string {
	if i < 0 || i >= d.LineCount() {
		return ""
	}
	chunk, index := d.Find(i)
	return d.Chunks[chunk].Line(index)
}

// LineEnd gives the end of a line: "\n", "\r\n", "\r", or "" for the last.
func (d *Document) LineEnd(i int) string {
	chunk, index := d.Find(i)
	c := d.Chunks[chunk]
	return c.Text[c.offset(index)+len(c.Line(index)) : c.offset(index+1)]
}

// Newline gives the line end for new lines.
func (d *Document) Newline() string { return cmp.Or(d.LineEnd(0), "\n") }

// Text gives the whole text.
func (d *Document) Text() string {
	texts := make([]string, len(d.Chunks))
	for i, c := range d.Chunks {
		texts[i] = c.Text
	}
	return strings.Join(texts, "")
}

// Piece is the part of a run of lines that lies in one chunk.
type Piece struct {
	Chunk int
	First int // the line of the file at which the chunk starts
	Lines     // of the chunk
}

func (d *Document) firstPiece(run Lines) Piece {
	chunk, index := d.Find(run.From)
	return Piece{chunk, d.First(chunk), Lines{index, min(index+run.Len(), d.Chunks[chunk].Len())}}
}

// Pieces cuts a run of lines at the ends of chunks.
func (d *Document) Pieces(run Lines) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for run.From < run.To {
			p := d.firstPiece(run)
			if !yield(p) {
				return
			}
			run.From += p.Len()
		}
	}
}

// SameText reports whether a run of lines reads as a run of another document. Shared chunks compare at once.
func (d *Document) SameText(run Lines, other *Document, otherRun Lines) bool {
	if run.Len() != otherRun.Len() {
		return false
	}
	for run.From < run.To {
		p, q := d.firstPiece(run), other.firstPiece(otherRun)
		a, b, n := d.Chunks[p.Chunk], other.Chunks[q.Chunk], min(p.Len(), q.Len())
		if (a != b || p.From != q.From) && a.Text[a.offset(p.From):a.offset(p.From+n)] != b.Text[b.offset(q.From):b.offset(q.From+n)] {
			return false
		}
		run.From += n
		otherRun.From += n
	}
	return true
}
