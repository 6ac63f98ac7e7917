package dense

import "unsafe"

// Arena hands out slices that are all taken back at once, so that work which is done many times over, and then
// forgotten, runs in the same memory each time. One goroutine uses it. The nil Arena is the heap.
type Arena struct {
	slabs map[any]interface{ reset() } // by a nil pointer to the type of their items
}

type slab[T any] struct{ items []T } // its length is what has been handed out

func (s *slab[T]) reset() {
	clear(s.items)
	s.items = s.items[:0]
}

// Make is make([]T, n).
func Make[T any, N ~int | ~int32](a *Arena, n N) []T {
	if a == nil {
		return written(make([]T, n))
	}
	s, known := a.slabs[(*T)(nil)].(*slab[T])
	if !known {
		s = &slab[T]{}
		a.slabs[(*T)(nil)] = s
	}
	if len(s.items)+int(n) > cap(s.items) {
		s.items = make([]T, 0, 2*(cap(s.items)+int(n)))
	}
	from, to := len(s.items), len(s.items)+int(n)
	s.items = s.items[:to]
	return s.items[from:to:to]
}

// written writes to each page of a new list. A fresh page that is read first costs the system twice as much.
func written[T any](list []T) []T {
	const pageBytes = 4096
	var zero T
	for i := 0; i < len(list); i += max(pageBytes/int(unsafe.Sizeof(zero)), 1) {
		list[i] = zero
	}
	return list
}

// Room is make([]T, 0, n).
func Room[T any, N ~int | ~int32](a *Arena, n N) []T {
	if a == nil {
		return make([]T, 0, n)
	}
	return Make[T](a, n)[:0]
}

// NewArena makes an empty arena.
func NewArena() *Arena { return &Arena{map[any]interface{ reset() }{}} }

// Reset takes back all that was handed out.
func (a *Arena) Reset() {
	for _, s := range a.slabs {
		s.reset()
	}
}
