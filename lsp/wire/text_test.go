package wire

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/jsonrpc2"
)

func FuzzUnmarshal(f *testing.F) {
	for _, seed := range []string{
		`[]`, `["", "x := 1\r\n\t\"\\\/\b\f"]`, `["\u4e2d\u00E9" , "\\", "\\\"", ":"]`, `["\ud83d\ude00 😀"]`, `["\ud83d"]`,
		`["\ude00\ud83d\ude00"]`, `["\ud83d\n"]`, `["\u12"]`, `["\`, `["\q"]`, `["a", 0]`, `["a"`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var got, want []*string
		err, wantErr := Unmarshal(data, &got), json.Unmarshal(data, &want)
		if !utf8.Valid(data) || slices.ContainsFunc(data, func(b byte) bool { return b < ' ' }) {
			return // it lets both pass inside strings
		}
		same := func(a, b *string) bool { return a == b || a != nil && b != nil && *a == *b }
		if (err == nil) != (wantErr == nil) || err == nil && !slices.EqualFunc(got, want, same) {
			t.Errorf("got %v and %v, want %v and %v", got, err, want, wantErr)
		}
	})
}

type opened struct {
	Text string `json:"text"`
}

func TestBytesThatAreNotUTF8AreKept(t *testing.T) {
	var got opened
	if err := Unmarshal([]byte("{\"text\" : \"// caf\xe9\\n\"}"), &got); err != nil || got.Text != "// caf\xe9\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestRemainsIgnoreWhatStandsInsideStrings(t *testing.T) {
	remains := Remains(`{"text":"\"uri\": \"no\"","uri" : "file:\/\/\/a.quad"`)
	if got := remains.Field("uri"); got != "file:///a.quad" {
		t.Errorf("got %q", got)
	}
}

// BenchmarkReadDocument reads a message of 2 MB, from its header to its text.
func BenchmarkReadDocument(b *testing.B) {
	body := `{"jsonrpc":"2.0","method":"open","params":{"text":"` + strings.Repeat(`  t1234 := v1 + v2\n`, 100_000) + `"}}`
	framed := "Content-Length: " + strconv.Itoa(len(body)) + "\r\n\r\n" + body
	b.ReportAllocs()
	for b.Loop() {
		stream := NewStream(strings.NewReader(framed), io.Discard, Events{Idle: func() {}})
		message, _, _ := stream.Read(context.Background())
		if err := Unmarshal(message.(*jsonrpc2.Notification).Params(), new(opened)); err != nil {
			b.Fatal(err)
		}
		stream.Close()
	}
}
