//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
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

func TestASignalLeavesTheInputAsItWas(t *testing.T) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		t.Fatal(err)
	}
	in, client := os.NewFile(uintptr(ends[0]), "in"), os.NewFile(uintptr(ends[1]), "client")
	defer in.Close()
	defer client.Close()
	server := exec.CommandContext(t.Context(), "quad", "lsp")
	server.Stdin = in
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = client.WriteString("Content-Length: 1\r\n\r\n?")
	_, _ = out.Read(make([]byte, 1)) // once it answers, it is polling
	_ = server.Process.Signal(unix.SIGTERM)
	err = server.Wait()
	if flags, _ := unix.FcntlInt(uintptr(ends[0]), unix.F_GETFL, 0); flags&unix.O_NONBLOCK != 0 || server.ProcessState.Exited() {
		t.Errorf("the server ended with %v, and left the flags %#x", err, flags)
	}
}
