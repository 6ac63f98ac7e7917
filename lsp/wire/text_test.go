package wire

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzText(f *testing.F) {
	for _, seed := range []string{
		``, `x := 1\r\n\t\"\\\/\b\f`, `\u4e2d\u00E9`, `\ud83d\ude00 😀`, `\ud83d`, `\ude00\ud83d\ude00`, `\ud83d\n`, `\u12`, `\`, `\q`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		quoted := []byte(`"` + body + `"`)
		var got Text
		if err := got.UnmarshalJSON(quoted); err != nil {
			t.Fatal(err)
		}
		var want string
		if json.Unmarshal(quoted, &want) == nil && utf8.ValidString(body) && string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestTextKeepsBytesThatAreNotUTF8(t *testing.T) {
	var got Text
	if err := got.UnmarshalJSON([]byte("\"// caf\xe9\\n\"")); err != nil || got != "// caf\xe9\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestRemainsIgnoreWhatStandsInsideStrings(t *testing.T) {
	remains := Remains(`{"text":"\"uri\": \"no\" ` + strings.Repeat("x", 100) + `","uri" : "file:\/\/\/a.quad"`)
	if got := remains.Field("uri"); got != "file:///a.quad" {
		t.Errorf("got %q", got)
	}
}
