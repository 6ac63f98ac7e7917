//go:build unix

package main

import (
	"errors"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// Otherwise a reader that stops early could end the process halfway through writing a file.
func init() { signal.Ignore(syscall.SIGPIPE) }

// canReplace gives the temporary file the file's owner, and reports whether it can take the file's place with nothing lost.
func canReplace(temp string, file *os.File) bool {
	var stat syscall.Stat_t
	if syscall.Fstat(int(file.Fd()), &stat) != nil || stat.Nlink > 1 {
		return false
	}
	return os.Chown(temp, int(stat.Uid), int(stat.Gid)) == nil
}

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

func systemLocale() string { return "" }

// polled gives an input so that waiting for it takes no core from other work: the runtime counts a thread that is
// blocked in a read as busy for up to 10 ms. Only a pipe or a socket that is none of the outputs can be switched unnoticed.
func polled(in *os.File, outputs ...*os.File) (switched *os.File, restore func()) {
	input, err := in.Stat()
	isInput := func(f *os.File) bool {
		output, err := f.Stat()
		return err != nil || os.SameFile(input, output)
	}
	pollable := os.ModeSocket
	if runtime.GOOS == "linux" { // on macOS, polling a named pipe misses its end
		pollable |= os.ModeNamedPipe
	}
	if err != nil || input.Mode()&pollable == 0 || slices.ContainsFunc(outputs, isInput) || isPolled(in) {
		return in, func() {}
	}
	fd, err := syscall.Dup(int(in.Fd()))
	if err != nil || syscall.SetNonblock(fd, true) != nil {
		return in, func() {}
	}
	restore = func() { _ = syscall.SetNonblock(int(in.Fd()), false) }
	ending := make(chan os.Signal, 1)
	signal.Notify(ending, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	go func() {
		received, _ := (<-ending).(syscall.Signal)
		restore()
		signal.Stop(ending)
		_ = syscall.Kill(os.Getpid(), received)
	}()
	return os.NewFile(uintptr(fd), in.Name()), restore
}

func isPolled(f *os.File) bool { return f.SetReadDeadline(time.Time{}) == nil }
