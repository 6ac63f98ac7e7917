package facts

import (
	"sync"
	"sync/atomic"
)

// lazy holds a value that is computed once. If computing it panics, the next caller tries again.
type lazy[T any] struct {
	done  atomic.Bool
	mutex sync.Mutex
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	if !l.done.Load() {
		l.fill(compute)
	}
	return l.value
}

func (l *lazy[T]) fill(compute func() T) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.done.Load() {
		l.value = compute()
		l.done.Store(true)
	}
}

var procSlots, fileSlots int

// Derive declares a fact of a rule's own, to be kept with each procedure. Call it only to set a package variable.
func Derive[T any](compute func(*Proc) T) func(*Proc) T {
	slot := procSlots
	procSlots++
	return func(p *Proc) T { return p.derived[slot].get(func() any { return compute(p) }).(T) }
}

// DeriveForFile is [Derive] for a fact that rests on several procedures. It lasts for one version of the file.
func DeriveForFile[T any](compute func(*File) T) func(*File) T {
	slot := fileSlots
	fileSlots++
	return func(f *File) T { return f.derived[slot].get(func() any { return compute(f) }).(T) }
}

// DeriveInFile is [DeriveForFile] for a fact about each procedure, worked out only for those that are asked about.
func DeriveInFile[T any](compute func(*File, *Proc) T) func(*File, *Proc) T {
	all := DeriveForFile(func(*File) *sync.Map { return &sync.Map{} })
	return func(f *File, p *Proc) T {
		entry, found := all(f).Load(p)
		if !found {
			entry, _ = all(f).LoadOrStore(p, &lazy[T]{})
		}
		return entry.(*lazy[T]).get(func() T { return compute(f, p) })
	}
}
