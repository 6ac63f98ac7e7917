package source_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"quad/internal/disk"
	"quad/ir/source"
)

func TestBytesComeBackAsTheyWere(t *testing.T) {
	for _, c := range []struct{ encoding, data, text string }{
		{"", "x // caf\xe9\r\n", "x // caf\xe9\r\n"},
		{"", "\xff\xfex\x00\xb1\x03", "\ufeffxα"},
		{"", "\xfe\xff\x00x\x03\xb1", "\ufeffxα"},
		{"GBK", "\xcb\xc4", "四"},
		{"gbk", "\ufeff四", "\ufeff四"},
		{"gbk", "总和 := 1", "总和 := 1"},
		{"gbk", "α := 1", "α := 1"},
		{"gbk", "\xd6\xb5 := 1", "值 := 1"}, // these two bytes are UTF-8 too
		{"windows-1251", "сумма", "сумма"},
		{"windows-1251", "\xf1\xf3\xec\xec\xe0", "сумма"},
		{"utf-16le", "x\x00", "x"},
	} {
		named, err := source.EncodingNamed(c.encoding)
		if err != nil {
			t.Fatal(err)
		}
		text, used, _ := named.Decode([]byte(c.data))
		if data, err := used.Encode(text); text != c.text || string(data) != c.data || err != nil {
			t.Errorf("%q reads as %q and is written as %q: %v", c.data, text, data, err)
		}
	}
	if _, err := source.EncodingNamed("morse"); err == nil {
		t.Error("an unknown encoding is accepted")
	}
}

func TestAFileIsReadWholeUpToTheLimitAndRefusedPastIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large.quad")
	for size, want := range map[int]error{0: nil, source.MaxBytes: nil, source.MaxBytes + 1: source.ErrTooLarge} {
		if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, int64(size))); err != nil {
			t.Fatal(err)
		}
		if text, _, err := (source.Encoding{}).ReadFile(disk.Files{}, path); !errors.Is(err, want) || err == nil && len(text) != size {
			t.Errorf("%d bytes gave %d, %v", size, len(text), err)
		}
	}
}

func TestTheNearestRCIsFound(t *testing.T) {
	top := t.TempDir()
	near, below := filepath.Join(top, "a", source.RCName), filepath.Join(top, "a", "b")
	if err := errors.Join(os.MkdirAll(below, 0o700), os.WriteFile(filepath.Join(top, source.RCName), []byte(".first 0"), 0o600),
		os.WriteFile(near, []byte(".first 1"), 0o600)); err != nil {
		t.Fatal(err)
	}
	rc, err := source.Encoding{}.FindRC(disk.Files{}, filepath.Join(below, "x.quad"))
	if rc.Path != near || rc.Text != ".first 1" || err != nil {
		t.Errorf("got %+v: %v", rc, err)
	}
}
