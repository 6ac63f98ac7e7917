package wire

import (
	"fmt"
	"io"
	"slices"
	"sync"

	"go.lsp.dev/jsonrpc2"
)

// keptBuffer is the largest buffer that is used again. It holds a full list of diagnostics.
const keptBuffer = 1 << 20

// outbox writes messages in order on a goroutine of its own.
type outbox struct {
	mu      sync.Mutex
	queued  []byte
	written chan struct{} // closed once all that was put so far is written
	wake    chan struct{}
	stopped chan struct{}
	stop    func()
}

func newOutbox(out io.Writer) *outbox {
	o := &outbox{written: make(chan struct{}), wake: make(chan struct{}, 1), stopped: make(chan struct{})}
	close(o.written)
	o.stop = sync.OnceFunc(func() { close(o.stopped) })
	go o.run(out)
	return o
}

func (o *outbox) put(message jsonrpc2.Message) (int64, error) {
	o.mu.Lock()
	for len(o.queued) > MaxMessage {
		written := o.written
		o.mu.Unlock()
		select {
		case <-written:
		case <-o.stopped:
			return 0, io.ErrClosedPipe
		}
		o.mu.Lock()
	}
	defer o.mu.Unlock()
	start := len(o.queued)
	o.queued = jsonrpc2.AppendMessage(o.queued, message)
	var header [40]byte
	o.queued = slices.Insert(o.queued, start, fmt.Appendf(header[:0], "Content-Length: %d\r\n\r\n", len(o.queued)-start)...)
	if start == 0 {
		o.written = make(chan struct{})
		o.wake <- struct{}{} // never full: the queue is only empty again once run has taken this
	}
	return int64(len(o.queued) - start), nil
}

func (o *outbox) drained() <-chan struct{} {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.written
}

func (o *outbox) run(out io.Writer) {
	defer o.stop()
	for {
		select {
		case <-o.wake:
		case <-o.stopped:
			return
		}
		o.mu.Lock()
		batch, written := o.queued, o.written
		o.queued = nil
		o.mu.Unlock()
		if _, err := out.Write(batch); err != nil {
			return
		}
		o.recycle(batch)
		close(written)
	}
}

func (o *outbox) recycle(buffer []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.queued == nil && cap(buffer) <= keptBuffer {
		o.queued = buffer[:0]
	}
}
