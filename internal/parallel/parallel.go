// Package parallel spreads independent work over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work(0) to work(n-1), starting them in that order, and waits for all.
// A panic in any of them goes on in the caller.
func For(n int, work func(i int)) {
	var (
		next     atomic.Int64
		others   sync.WaitGroup
		panicked atomic.Pointer[any]
	)
	drain := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panicked.Store(&cause)
				}
			}()
			drain()
		})
	}
	drain()
	others.Wait()
	if cause := panicked.Load(); cause != nil {
		panic(*cause)
	}
}
