//go:build unix

package main

import (
	"io"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestOnlyAnInputOfItsOwnIsPolled(t *testing.T) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		t.Fatal(err)
	}
	in, client := os.NewFile(uintptr(ends[0]), "in"), os.NewFile(uintptr(ends[1]), "client")
	blocks := func() bool {
		flags, _ := unix.FcntlInt(uintptr(ends[0]), unix.F_GETFL, 0)
		return flags&unix.O_NONBLOCK == 0
	}
	if same, _ := polled(in, in); same != in || !blocks() {
		t.Error("a socket that is also the output was switched, so writes to it may fail")
	}
	switched, restore := polled(in, os.Stdout)
	go func() {
		_, _ = client.WriteString("text")
		_ = client.Close()
	}()
	if text, err := io.ReadAll(switched); string(text) != "text" || err != nil || !isPolled(switched) {
		t.Errorf("read %q, %v; polled: %v", text, err, isPolled(switched))
	}
	if restore(); !blocks() {
		t.Error("the input was left switched for whoever reads it next")
	}
}
