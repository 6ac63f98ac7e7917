//go:build unix

package main

import (
	"os"
	"syscall"
)

// canStandIn gives the spare the file's owner, and reports whether it can take the file's place with nothing lost.
func canStandIn(spare string, file *os.File) bool {
	var stat syscall.Stat_t
	if syscall.Fstat(int(file.Fd()), &stat) != nil || stat.Nlink > 1 {
		return false
	}
	return os.Chown(spare, int(stat.Uid), int(stat.Gid)) == nil
}
