//go:build unix

package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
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

// polledInput gives the standard input so that waiting for it takes no core from other work: the runtime counts a thread
// that is blocked in a read as busy for up to 10 ms. Only a pipe or a socket of the input's own can be switched unnoticed.
func polledInput() (in *os.File, restore func()) {
	input, err := os.Stdin.Stat()
	shares := func(f *os.File) bool {
		other, err := f.Stat()
		return err != nil || os.SameFile(input, other)
	}
	if err != nil || input.Mode()&(os.ModeNamedPipe|os.ModeSocket) == 0 || shares(os.Stdout) || shares(os.Stderr) {
		return os.Stdin, func() {}
	}
	flags, err := unix.FcntlInt(uintptr(syscall.Stdin), unix.F_GETFL, 0)
	if err != nil || flags&unix.O_NONBLOCK != 0 || syscall.SetNonblock(syscall.Stdin, true) != nil {
		return os.Stdin, func() {}
	}
	return os.NewFile(uintptr(syscall.Stdin), os.Stdin.Name()), func() { _ = syscall.SetNonblock(syscall.Stdin, false) }
}
