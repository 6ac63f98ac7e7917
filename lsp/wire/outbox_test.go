package wire

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"

	"go.lsp.dev/jsonrpc2"
)

func TestAnUnreadBacklogIsBoundedAndABrokenOutputEndsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, out := io.Pipe()
		stream := NewStream(strings.NewReader(""), out, Events{})
		message := jsonrpc2.NewNotification("m", jsonrpc2.RawMessage(`"`+strings.Repeat("x", MaxMessage/2)+`"`))
		queued, failure := make(chan struct{}, 10), make(chan error)
		go func() {
			for range cap(queued) {
				if _, err := stream.Write(context.Background(), message); err != nil {
					failure <- err
					return
				}
				queued <- struct{}{}
			}
			failure <- nil
		}()
		synctest.Wait()
		if len(queued) > 4 { // one batch is being written, and one waits
			t.Errorf("%d messages of 32 MB are held", len(queued))
		}
		client.Close()
		<-stream.Broken()
		if err := <-failure; !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("the waiting write gave %v", err)
		}
	})
}
