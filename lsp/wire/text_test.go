package wire

import (
	"context"
	"encoding/json"
	"fmt"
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
		var got []*Text
		var want []*string
		err, wantErr := Unmarshal(data, &got), json.Unmarshal(data, &want)
		if !utf8.Valid(data) {
			return // encoding/json replaces such bytes
		}
		same := func(a *Text, b *string) bool { return a == nil && b == nil || a != nil && b != nil && string(*a) == *b }
		if (err == nil) != (wantErr == nil) || err == nil && !slices.EqualFunc(got, want, same) {
			t.Errorf("got %v and %v, want %v and %v", got, err, want, wantErr)
		}
	})
}

type opened struct {
	Text Text `json:"text"`
}

func TestBytesThatAreNotUTF8AreKept(t *testing.T) {
	pieces := map[string]string{ // as sent, and as meant
		"a": "a", `\n`: "\n", `\"`: `"`, `\u4e2d`: "中", "é": "é", "\ufffd": "\ufffd", "\xe9": "\xe9", "\xe4\xb8": "\xe4\xb8", "\xff": "\xff",
	}
	for a := range pieces {
		for b := range pieces {
			for c := range pieces {
				var got opened
				if err := Unmarshal([]byte(`{"text" : "`+a+b+c+`"}`), &got); err != nil || string(got.Text) != pieces[a]+pieces[b]+pieces[c] {
					t.Errorf("%q gave %q, %v", a+b+c, got, err)
				}
			}
		}
	}
}

func TestAnEnvelopeIsReadUpToTheDamage(t *testing.T) {
	got := ReadEnvelope([]byte(`{"method":"m","params":{"textDocument":{"text":"\"uri\": \"no\"","uri" : "file:\/\/\/a.quad","version":7,"`))
	if got != (Envelope{Method: "m", URI: "file:///a.quad", Version: 7}) {
		t.Errorf("got %+v", got)
	}
}

func TestTheEndsOfALargeMessageNameItWhereverItIsCut(t *testing.T) {
	const escapes = `x\n\"\\\u4e2d`
	for shift := range len(escapes) {
		var kept ends
		padding := strings.Repeat(" ", shift)
		fmt.Fprint(&kept, `{"params":{"text":"`+padding+strings.Repeat(escapes, keptBytes)+padding+`"},"method":"m"}`)
		if got := ReadEnvelope(kept.joined()); got.Method != "m" {
			t.Errorf("shifted by %d, it gives %+v", shift, got)
		}
	}
}

// BenchmarkReadDocument reads a message of 2 MB, from its header to its text.
func BenchmarkReadDocument(b *testing.B) {
	body := `{"jsonrpc":"2.0","method":"open","params":{"text":"` + strings.Repeat(`  t1234 := v1 + v2\n`, 100_000) + `"}}`
	framed := "Content-Length: " + strconv.Itoa(len(body)) + "\r\n\r\n" + body
	b.ReportAllocs()
	for b.Loop() {
		stream := NewStream(strings.NewReader(framed), io.Discard, Events{Idle: func() {}, Params: func(_ string, params []byte) []byte { return params }})
		message, _, _ := stream.Read(context.Background())
		if err := Unmarshal(message.(*jsonrpc2.Notification).Params(), new(opened)); err != nil {
			b.Fatal(err)
		}
		stream.Close()
	}
}
