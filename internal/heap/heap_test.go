package heap_test

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"quad/internal/heap"
)

// A limit that stayed below what is live would make the runtime collect without end.
func TestTheLimitFollowsWhatIsLive(t *testing.T) {
	const large = 256 << 20
	await := func(what string, holds func(limit int64) bool) {
		for range 1000 {
			if runtime.GC(); holds(debug.SetMemoryLimit(-1)) {
				return
			}
			time.Sleep(time.Millisecond)
		}
		t.Fatalf("the limit did not %s: it is %d", what, debug.SetMemoryLimit(-1))
	}
	heap.Postpone()
	live := make([]byte, large)
	await("rise", func(limit int64) bool { return limit > 2*large })
	runtime.KeepAlive(live)
	await("fall", func(limit int64) bool { return limit < large/2 })
}
