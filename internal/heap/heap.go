// Package heap collects the server's garbage when a core is to spare, in place of when the runtime would.
// docs/performance.md has what each part gains.
package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Pace follows the server's work.
type Pace struct{}

// Postpone puts off the runtime's own collections for the rest of the process.
func Postpone() {
	leaveRoom(0)
	debug.SetGCPercent(10_000) // so the limit decides; with none at all, a server that is left alone would never collect
}

// leaveRoom sets the size at which the runtime collects by itself, and runs again after each collection. The limit holds
// still while it can: each time that it fell, the runtime would give pages back that the next keystroke needs.
func leaveRoom(limit int) {
	const room = 48 << 20
	if wanted := 2*measure("/gc/heap/live:bytes") + room; wanted > limit || wanted < limit/2 {
		limit = wanted + wanted/8
		debug.SetMemoryLimit(int64(limit))
	}
	runtime.AddCleanup(new(*byte), leaveRoom, limit)
}

func measure(name string) int {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}

// Checking frees the facts of the version before, so that the new ones can take their place.
// The first of those are worked out on one core, so the other is free to collect.
func (Pace) Checking(statements int) {
	const many = 20_000
	if statements > many {
		go runtime.GC()
	}
}

// Idle collects between keystrokes.
func (Pace) Idle() {
	const slack = 1 << 20 // a small heap is not worth it
	if live := measure("/gc/heap/live:bytes"); measure("/memory/classes/heap/objects:bytes") > live+live/8+slack {
		go runtime.GC()
	}
}
