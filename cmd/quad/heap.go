package main

import (
	"os"
	"runtime"
	"runtime/metrics"
	"slices"
)

// heap collects the server's garbage when a core is to spare, in place of when the runtime would.
// docs/performance.md has what each part gains.
type heap struct {
	ballast []byte // it counts as live, which puts the runtime's collections off; nothing touches it, so it takes no memory
}

func newHeap() *heap { return &heap{make([]byte, 32<<20)} }

// size gives a measure of the runtime's, without the ballast.
func (h *heap) size(measure string) int {
	sample := []metrics.Sample{{Name: measure}}
	metrics.Read(sample)
	return max(int(sample[0].Value.Uint64())-len(h.ballast), 0)
}

// Coming has another core fetch the memory that a large text will need. The analyses read much of theirs before
// they write it, and a fresh page that is read first costs the system twice as much.
func (h *heap) Coming(textBytes int) {
	const largeText, heapPerByte, mostBytes = 512 << 10, 10, 64 << 20
	wanted := min(heapPerByte*textBytes, mostBytes)
	if textBytes < largeText || h.size("/memory/classes/total:bytes") > wanted {
		return
	}
	go func() {
		for page := range slices.Chunk(make([]byte, wanted), os.Getpagesize()) {
			page[0] = 1
		}
		runtime.GC()
	}()
}

// Checking frees the facts of the version before, so that the new ones can take their place.
// The first of them are worked out on one core.
func (*heap) Checking(statements int) {
	const many = 20_000
	if statements > many {
		go runtime.GC()
	}
}

// Idle collects between keystrokes.
func (h *heap) Idle() {
	const slack = 1 << 20 // a small heap is not worth it
	if live := h.size("/gc/heap/live:bytes"); h.size("/memory/classes/heap/objects:bytes") > live+live/8+slack {
		go runtime.GC()
	}
}
