package main

import (
	"runtime"
	"syscall"
)

// preferHugePages makes a large file's first analysis take dozens of page faults instead of ten thousand.
// Go's heap never asks for huge pages, so this asks for a stretch of it, untouched, and hands that back.
func preferHugePages() {
	stretch := make([]byte, 128<<20)
	_ = syscall.Madvise(stretch, syscall.MADV_HUGEPAGE) // only a hint
	runtime.GC()
}
