// Package dense holds containers keyed by small consecutive integers, laid out flat.
package dense

import "slices"

// Lists holds one list for each key, all in one slice.
type Lists[K ~int32, V any] struct {
	start []int32
	items []V
}

// Group builds the lists for keys below n. It calls each twice, and each must add the same items both times.
func Group[K ~int32, V any](a *Arena, n K, each func(g *Grouper[K, V])) Lists[K, V] {
	g := &Grouper[K, V]{next: Make[int32](a, n+1)}
	each(g)
	var total int32
	for key, count := range g.next {
		g.next[key], total = total, total+count
	}
	g.items = Make[V](a, total)
	each(g)
	return Lists[K, V]{g.next, g.items}
}

// Grouper takes the items of a [Group]: the first time to count them, and the second to place them.
type Grouper[K ~int32, V any] struct {
	next  []int32 // where the next item of each key goes, under the key after it
	items []V
}

// Add puts an item on the list of a key.
func (g *Grouper[K, V]) Add(key K, item V) {
	next := &g.next[key+1]
	if g.items != nil {
		g.items[*next] = item
	}
	*next++
}

// Of gives the list of a key, in the order in which it was added. The caller must not change it.
func (l *Lists[K, V]) Of(key K) []V { return l.Span(key, key) }

// Span gives the lists of the keys from first to last, joined.
func (l *Lists[K, V]) Span(first, last K) []V { return l.items[l.start[first]:l.start[last+1]] }

// Offset is the number of items under smaller keys, so Offset(key)+i numbers every item.
func (l *Lists[K, V]) Offset(key K) int32 { return l.start[key] }

// All gives every item, by key.
func (l *Lists[K, V]) All() []V { return l.items }

// NewLists starts lists that are filled key by key, with [Lists.Add] and [Lists.Close]. The sizes are hints.
func NewLists[K ~int32, V any](a *Arena, keys K, items int) Lists[K, V] {
	return Lists[K, V]{Make[int32](a, keys+1)[:1], Room[V](a, items)}
}

// Add puts an item on the list of the first key that is not closed.
func (l *Lists[K, V]) Add(item V) { l.items = append(l.items, item) }

// Close ends the list of a key.
func (l *Lists[K, V]) Close() { l.start = append(l.start, int32(len(l.items))) }

// Equal reports whether both have the same lists.
func Equal[K ~int32, V comparable](a, b *Lists[K, V]) bool {
	return slices.Equal(a.start, b.start) && slices.Equal(a.items, b.items)
}
