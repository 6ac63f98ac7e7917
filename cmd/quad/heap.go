package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
)

// collectWhenIdle makes garbage collections rare during the server's work, and gives the function that starts
// them between keystrokes. Neither half pays without the other: see docs/performance.md.
func collectWhenIdle() (idle func()) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	return func() {
		const slack = 1 << 20 // a small heap is not worth it
		heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}}
		metrics.Read(heap)
		used, live := heap[0].Value.Uint64(), heap[1].Value.Uint64()
		if used > live+live/3+slack {
			go runtime.GC()
		}
	}
}

// growHeap has another core fetch the memory that a large text will need. The analyses read much of theirs before
// they write it, and a fresh page that is read first costs the system ten times as much.
func growHeap(textBytes int) {
	const largeText, heapPerByte, mostBytes = 512 << 10, 14, 64 << 20
	if textBytes < largeText {
		return
	}
	held := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(held)
	wanted := min(heapPerByte*textBytes, mostBytes)
	if held[0].Value.Uint64() > uint64(wanted) {
		return
	}
	go func() {
		room := make([]byte, wanted)
		for page := range slices.Chunk(room, os.Getpagesize()) {
			page[0] = 1
		}
		runtime.GC()
	}()
}
