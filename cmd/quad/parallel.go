package main

import (
	"iter"
	"runtime"
)

// inParallel does the work for each path on all cores, and yields the results in the order of the paths.
func inParallel[T any](paths []string, work func(path string) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		cores := make(chan struct{}, runtime.GOMAXPROCS(0))
		var pending []chan T // a bounded window, so that results do not pile up behind a slow file
		for len(paths)+len(pending) > 0 {
			for len(paths) > 0 && len(pending) < 8*cap(cores) {
				path, result := paths[0], make(chan T, 1)
				paths, pending = paths[1:], append(pending, result)
				go func() {
					cores <- struct{}{}
					result <- work(path)
					<-cores
				}()
			}
			if !yield(<-pending[0]) {
				return
			}
			pending = pending[1:]
		}
	}
}
