package syntax

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync"
)

// A lexicon numbers the names, labels and strings of a file and of the versions edited from it. It only grows,
// so each version keeps the list as it then was; [File.Edit] starts afresh when too much of it may be stale.
type lexicon struct {
	sync.Mutex
	names []string
	table []bucket        // open addressing, which is faster and smaller than a map
	store strings.Builder // names are copied here, so that they keep no old text alive
	limit int             // of names, before starting afresh
}

type bucket struct {
	hash uint32 // 0 in an empty bucket
	ref  ref
}

func newLexicon() *lexicon { return &lexicon{table: make([]bucket, 256)} }

var seed = maphash.MakeSeed()

func hashOf(name string) uint32 { return uint32(maphash.String(seed, name)) | 1<<31 }

// find gives the bucket of a name, or the empty one where it would go.
func (l *lexicon) find(name string, hash uint32) *bucket {
	for i := hash; ; i++ {
		if b := &l.table[i&uint32(len(l.table)-1)]; b.hash == 0 || b.hash == hash && l.names[b.ref.index()] == name {
			return b
		}
	}
}

func (l *lexicon) resize(size int) {
	old := l.table
	l.table = make([]bucket, size)
	for _, b := range old {
		if b.hash == 0 {
			continue
		}
		i := b.hash
		for l.table[i&uint32(size-1)].hash != 0 {
			i++
		}
		l.table[i&uint32(size-1)] = b
	}
}

// intern gives a ref without a form.
func (l *lexicon) intern(name string) ref {
	hash := hashOf(name)
	b := l.find(name, hash)
	if b.hash != 0 {
		return b.ref
	}
	r := ref(len(l.names)) << indexShift
	if IsTemporary(name) {
		r |= tempBit
	}
	*b, l.names = bucket{hash, r}, append(l.names, l.keep(name))
	if 2*len(l.names) > len(l.table) {
		l.resize(2 * len(l.table))
	}
	return r
}

func (l *lexicon) keep(name string) string {
	if l.store.Cap()-l.store.Len() < len(name) {
		l.store = strings.Builder{}
		l.store.Grow(max(len(name), min(256+8*len(l.names), 16<<10)))
	}
	l.store.WriteString(name)
	return l.store.String()[l.store.Len()-len(name):]
}

// lookup gives the index of a name, or unknown where no version has it.
func (l *lexicon) lookup(name string) int {
	l.Lock()
	defer l.Unlock()
	if b := l.find(name, hashOf(name)); b.hash != 0 {
		return b.ref.index()
	}
	return unknown
}

// adopt takes over the names of another lexicon, and renumbers them in the new chunks that were made with it.
func (l *lexicon) adopt(other *lexicon, chunks []*chunk) {
	refs := make([]ref, len(other.names))
	l.names = slices.Grow(l.names, len(other.names))
	for i, name := range other.names {
		refs[i] = l.intern(name)
	}
	renumber := func(r *ref) {
		if form := r.form(); form != Missing && form != Constant {
			*r = refs[r.index()] | ref(form)
		}
	}
	for _, c := range chunks {
		for i := range c.items {
			it := &c.items[i]
			renumber(&it.dst)
			renumber(&it.a)
			renumber(&it.b)
			renumber(&it.c)
		}
	}
}
